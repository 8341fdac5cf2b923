"""The animated replay."""

from pathlib import Path

import pytest
from PIL import Image

from hotwash.adapters.reports import animation
from hotwash.adapters.storage.sqlite_store import create_file
from hotwash.adapters.testing.commands import hotwash
from hotwash.adapters.testing.stored import log_of, new_log
from hotwash.domain import events as ev
from tests.adapters.vassal.river import LOGS, imported
from tests.adapters.web.games import skirmish, with_a_secret


@pytest.fixture(autouse=True)
def small_frames(folder, monkeypatch):
    monkeypatch.setattr(animation, "WIDTH", 240)


def replay(log, name="replay.gif", *flags):
    create_file(Path("game.hotwash"), log.rows(), force=True)
    hotwash("report", "game.hotwash", "--force", "-o", name, *flags)
    return Path(name).read_bytes()


@pytest.mark.parametrize(("name", "kind"), [("replay.gif", "GIF"), ("replay.WEBP", "WEBP")])
def test_a_game_of_two_turns_has_a_frame_for_set_up_and_for_each(name, kind):
    replay(skirmish(), name)
    with Image.open(name) as picture:
        assert (picture.format, picture.n_frames, picture.width) == (kind, 3, 240)


def test_a_replay_that_would_be_too_large_to_post_is_shrunk(monkeypatch):
    limit = len(replay(skirmish())) // 2
    monkeypatch.setattr(animation, "MOST_BYTES", limit)
    assert len(replay(skirmish())) <= limit


@pytest.mark.slow
def test_a_sides_replay_does_not_depend_on_what_it_never_saw():
    logs = with_a_secret("zebra", "b6", 5), with_a_secret("yak", "k8", 2)
    assert len({replay(log, "replay.gif", "--as", "blue") for log in logs}) == 1
    assert len({replay(log, "replay.gif", "--as", "red") for log in logs}) == 2


@pytest.mark.parametrize("turns", [31, 32, 33, 200])
def test_a_long_game_has_few_frames_and_ends_at_its_end(turns):
    events = list(new_log().line().events)
    for turn in range(2, turns + 1):
        events += [ev.UnitMoved(unit="red-1", place=f"a{1 + turn % 2}"), ev.TurnStarted(turn=turn)]
    found = animation.moments(log_of([*events, ev.StepEnded()]).line(), None)
    assert 16 <= len(found) <= 32
    assert found[-1] == len(events) + 1


@pytest.mark.slow
def test_a_game_with_no_map_is_refused_with_the_remedy():
    imported(LOGS[0], module=None)[1].close()
    assert "with its module" in hotwash("report game.hotwash -o replay.gif", code=2).err
    assert not Path("replay.gif").exists()


def test_a_frames_caption_is_of_what_happened_since_the_last_frame(folder, monkeypatch):
    captions, banner = [], animation._banner
    monkeypatch.setattr(animation, "_banner", lambda *given: captions.append(given[-1]) or banner(*given))
    shot = {"casualty": "c", "unit": "red-1", "side": "red", "name": "Red 1", "status": "dead", "men": 1}
    turns = ev.TurnStarted(turn=2), ev.CasualtyChanged(**shot, hit_by="blue-1"), ev.TurnStarted(turn=3)
    replay(log_of([*new_log().line().events, *turns, ev.StepEnded()]))
    assert [caption.endswith("Blue 1 killed a man of Red 1.") for caption in captions] == [False, True, False]
