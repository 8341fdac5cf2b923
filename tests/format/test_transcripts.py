"""A transcript plays under the rules that it was exported from. Those in version-1-transcripts are release 1's."""

import json
import lzma
from pathlib import Path

import pytest

from hotwash.adapters import api
from hotwash.adapters.testing.commands import hotwash

HERE = Path(__file__).parent
KEPT = sorted(HERE.glob("version-*-transcripts/*.json"))


def board(path):
    with api.Game(path) as game:
        return game.show() | {"n": 0}


def as_kept(shown, kept):
    """Later releases may add keys."""
    if isinstance(kept, dict):
        return {key: as_kept(shown.get(key), value) for key, value in kept.items()}
    if isinstance(kept, list) and len(shown) == len(kept):
        return list(map(as_kept, shown, kept))
    return shown


@pytest.mark.slow
@pytest.mark.parametrize("kept", KEPT, ids=lambda kept: kept.stem)
def test_a_kept_transcript_gives_the_board_that_its_release_showed_and_exports_again(kept, folder):
    expected = json.loads(kept.read_text("utf-8")) | {"n": 0}
    Path("kept.txt").write_text(kept.with_suffix(".txt").read_text("utf-8"), "utf-8")
    hotwash("record first.hotwash kept.txt")
    assert as_kept(board("first.hotwash"), expected) == expected
    hotwash("export first.hotwash -o again.txt")
    hotwash("record second.hotwash again.txt")
    assert board("second.hotwash") == board("first.hotwash")


def test_an_older_game_exports_a_transcript_that_states_its_version(folder):
    Path("old.hotwash").write_bytes(
        lzma.decompress((HERE / "version-1/gothic-serpent-half-played.hotwash.xz").read_bytes())
    )
    hotwash("export old.hotwash -o old.txt")
    assert "\n!scenario gothic-serpent\n!version 1\n" in Path("old.txt").read_text("utf-8")
    hotwash("record again.hotwash old.txt")
    assert board("again.hotwash") == board("old.hotwash")


@pytest.mark.parametrize(("version", "cause"), [("99", "Upgrade it"), ("0", "!version cannot be"), ("two", "NUMBER")])
def test_a_version_that_is_not_installed_is_refused(version, cause, folder):
    Path("new.txt").write_text(f"!scenario freeform\n!version {version}\n")
    assert cause in hotwash("record game.hotwash new.txt", code=2).err
    assert not Path("game.hotwash").exists()
