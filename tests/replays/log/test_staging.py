import pytest

from hotwash.adapters.storage.sqlite_store import open_log
from hotwash.adapters.testing.stored import file_of
from hotwash.domain.errors import Stale
from hotwash.replays.log.staging import all_or_nothing
from hotwash.replays.play import answering, branching
from tests.disputed_games import played


def replace_main(log):
    branching.promote(log, branching.branch(log, log.line(), 3, "other"))


def test_staged_writes_reach_the_file_together_or_not_at_all_if_someone_else_wrote(tmp_path):
    path = file_of(tmp_path / "g.hotwash", played("move blue-1 c3").line().events)
    with open_log(path) as log, open_log(path) as other:

        def race():
            with all_or_nothing(log) as staged:
                replace_main(staged)
                answering.do(other, other.line(), "end-phase")

        with pytest.raises(Stale):
            race()
        assert not other.refresh()
        with all_or_nothing(log) as staged:
            replace_main(staged)
            assert not other.refresh()
        other.refresh()
        assert list(other.journal.names) == ["main", "other", "old-main-1"]
