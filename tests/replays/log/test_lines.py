import random

import pytest

from hotwash.adapters.testing.generated import generated
from hotwash.adapters.testing.stored import log_of
from hotwash.domain.errors import Refused
from hotwash.projections.views import fold
from hotwash.replays.log.journal import NoteAdded
from hotwash.replays.play.positions import position


@pytest.fixture(scope="module")
def log():
    return log_of(generated("gothic-serpent"))


def test_seeking_in_any_order_gives_what_a_fold_from_the_start_gives(log):
    line = log.line()
    for n in [*random.Random(1).sample(range(1, len(line)), 25), 1, 128, 129, 130, len(line)]:
        assert line.state(n) == fold(line.events[:n])


def test_changing_a_state_does_not_change_the_line(log):
    line = log.line()
    for unit in line.state(129).units.values():
        unit.strength = 99
    assert line.state(129) == fold(line.events[:129])


@pytest.mark.parametrize(
    ("typed", "kind", "turn", "phase"),
    [
        ("T3", "turn_started", 3, "us"),
        ("t3:Support", "phase_started", 3, "support"),
        ("t0", "game_started", 0, "setup"),
    ],
)
def test_a_turn_or_phase_is_the_event_that_starts_it(log, typed, kind, turn, phase):
    n = position(log, log.line(), typed)
    state = log.line().state(n)
    assert (log.line().events[n - 1].type, state.turn) == (kind, turn)
    assert state.phase == phase


def test_numbers_end_and_bookmarks(log):
    line = log.line()
    mark = NoteAdded(kind="bookmark", n=40, hash=line.hashes[39], text="ambush", author="a", seen_by=("us",))
    log.record(lambda: [mark])
    assert [position(log, line, typed) for typed in (" 212 ", "END", None, "Ambush")] == [212, len(line), len(line), 40]
    with pytest.raises(Refused, match="not a position"):
        position(log, line, "ambush", "militia")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("0", "There is no event 0"),
        ("-4", "There is no event -4"),
        ("999999", "has events 1 to"),
        ("t999", "has not reached turn 999"),
        ("t2:lunch", "It has: us, militia, support, reinforcements"),
        ("", "not a position"),
    ],
)
def test_a_bad_position_says_why(log, typed, cause):
    with pytest.raises(Refused, match=cause):
        position(log, log.line(), typed)


def test_a_position_that_its_caller_changes_is_sought_again_as_it_was(log):
    line = log.line()
    for n in (200, 200, 203, 190, 230, 203):
        state = line.state(n)
        assert state == fold(line.events[:n])
        state.units.clear()
