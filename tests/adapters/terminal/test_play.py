"""The two interactive screens: `play` and `replay`."""

import re
from pathlib import Path

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from hotwash.adapters.terminal import keyboard
from hotwash.adapters.testing.commands import hotwash
from hotwash.adapters.testing.generated import generated
from hotwash.adapters.testing.stored import file_of


@pytest.fixture
def table(folder):
    hotwash("new g.hotwash --scenario gothic-serpent --dice typed --seed 1")


def status():
    return hotwash("status g.hotwash --json").json()


def answers():
    events = hotwash("log g.hotwash --json").lines()
    return [e.get("choice") or e["faces"] for e in events if "person" in e.values() or e.get("source") == "typed"]


@pytest.fixture
def at_a_terminal(monkeypatch):
    """Run a command with these keys pressed at a real prompt."""

    def press(command, keys):
        monkeypatch.setattr(keyboard, "is_terminal", lambda: True)
        with create_pipe_input() as pipe, create_app_session(pipe, DummyOutput()):
            pipe.send_text(keys + "\x03")
            return hotwash(command)

    return press


def test_enter_takes_each_default_and_two_digits_resolve_a_check(table):
    played = hotwash("play g.hotwash", typed="\n\n\n\n11\n").out
    assert answers() == ["front", "front", "back", "back", [1, 1]]
    assert "Chalk 1 Alpha treats its casualty, needing 4 or less: roll 2d6." in played


def test_a_typo_loses_nothing_and_quitting_mid_question_resumes_there(table):
    ran = hotwash("play g.hotwash", typed="front front back back 11\nchalk-2-alfa\nchalk-2-alpha move\n47\nquit\n")
    assert "Did you mean chalk-2-alpha?" in ran.err
    assert "'47' is not a roll" in ran.err
    assert (status()["asks"], status()["unit"]) == ("dice", "chalk-2-alpha")
    assert "Chalk 2 Alpha tries to move" in hotwash("play g.hotwash", typed="66\n").out
    assert answers()[-1] == [6, 6]


def test_commands_work_from_the_prompt(table):
    lines = ["front", "undo", "back", 'umpire points us 5 --why "For style"', "note 3 it's -3 too", "show"]
    typed = "\n".join([*lines, "rules medic", "help", "log --trun 1"])
    ran = hotwash("play g.hotwash", typed=typed)
    assert (answers(), status()["vp"]["us"]) == (["back"], 5)
    assert all(text in ran.out for text in ("Took back 'front'", "Olympic Hotel", "Tab completes", "it's -3 too"))
    assert "--trun" in ran.err


def test_a_bot_can_take_a_side_and_its_secrets_stay_hidden(folder):
    hotwash("new g.hotwash --scenario angola --seed 1")
    shown = hotwash("play g.hotwash --bot anti-communist", typed="\n\n\nshow\nlog\n").out
    assert status()["side"] == "communist"
    every, seen = (hotwash(f"show g.hotwash --json {view}").json()["units"] for view in ("", "--as communist"))
    hidden = {unit["id"] for unit in every if unit not in seen}
    assert hidden
    assert seen[0]["id"] in shown.split()
    assert not hidden & set(shown.split())
    hotwash("auto g.hotwash --turns 1")
    secret = next(e for e in hotwash("log g.hotwash --json").lines() if e["seen_by"] == ["anti-communist"])
    noted = hotwash("play g.hotwash --bot anti-communist", typed=f"note {secret['n']} Hmm\n")
    assert "Hmm" in noted.out
    assert secret["story"] not in noted.out


def test_bots_on_every_side_play_the_game_out(folder):
    hotwash("new g.hotwash --scenario gothic-serpent --seed 1")
    assert "The game is over" in hotwash("play g.hotwash --bot us=random").out


def test_tab_completes_each_word_of_a_line(table, at_a_terminal):
    hotwash("do g.hotwash front front back back 1 1")
    at_a_terminal("play g.hotwash", "chalk-2-a\tmo\t66\r")
    assert answers()[-3:] == ["chalk-2-alpha", "move", [6, 6]]


def test_a_refused_line_comes_back_to_be_mended(table, at_a_terminal):
    at_a_terminal("play g.hotwash", "front back bakc\r\x7f\x7fck\r")
    assert answers() == ["front", "back", "back"]


def stops(printed):
    return [int(n) for n in re.findall(r"^Event (\d+) of", printed, re.MULTILINE)]


def test_replay_steps_both_ways_by_event_step_phase_and_turn(folder, at_a_terminal):
    events = generated("gothic-serpent")
    file_of(Path("g.hotwash"), events)
    turns, phases, steps = (
        [n for n, e in enumerate(events, 1) if e.type == kind]
        for kind in ("turn_started", "phase_started", "step_ended")
    )
    after = next(n for n in steps if n > phases[5])
    ran = hotwash("replay g.hotwash", typed="t\n\np\n\ns\ne\n-e\n-p\n-t\nt99\nend\nt\nq\n")
    assert "The step ends" not in ran.out
    forward = [1, turns[0], turns[1], phases[4], phases[5], after, after + 1]
    assert stops(ran.out) == [*forward, after - 1, phases[4], turns[1], len(events), len(events)]
    assert "has not reached turn 99" in ran.err
    right, left, page_down = "\x1b[C", "\x1b[D", "\x1b[6~"
    pressed = at_a_terminal("replay g.hotwash --at 10", right + right + left + page_down)
    assert stops(pressed.out) == [10, 11, 12, 11, turns[0]]
