"""The conformance suite's checks of stored games: the file, the transcript and the export."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from hotwash.adapters.storage.sqlite_store import open_log
from hotwash.adapters.testing.commands import hotwash
from hotwash.adapters.testing.conformance.cases import Options, cases_of, every_scenario
from hotwash.adapters.testing.conformance.invariants import check_men_conserved, check_vocabulary
from hotwash.adapters.testing.generated import generated, play_out, referee_for
from hotwash.adapters.testing.stored import file_of, log_of
from hotwash.domain import events as ev
from hotwash.domain.engine.bots import Automatic
from hotwash.domain.engine.questions import Question, Unanswered
from hotwash.domain.state import State
from hotwash.projections.board import board
from hotwash.projections.casualties import histories
from hotwash.projections.narrative import narrate, story
from hotwash.projections.points import ledger
from hotwash.projections.views import opening_of
from hotwash.replays.log.gamelog import GameLog, first_rows
from hotwash.replays.play import answering

REOPENINGS = 25


class OneAnswer(Automatic):
    """Bots that answer one question, and then leave the table."""

    spent = False

    def chance(self, question: Question, state: State) -> tuple[str | None, object]:
        if self.spent:
            raise Unanswered(question)
        self.spent = True
        return super().chance(question, state)


def answer_one(log: GameLog) -> Question | None:
    line = log.line()
    progress = answering.play_on(line, OneAnswer(line.referee, answering.bot_seats(line, "random")))
    log.extend(line, progress.events)
    return progress.question


@pytest.mark.slow
@every_scenario
def test_stopping_and_resuming_at_every_question_gives_the_same_log(
    scenario: str, options: Options, tmp_path: Path
) -> None:
    """The file is closed and opened at each of the first questions, and the long test does it at all of them."""
    events = generated(scenario, "random", 2, options)
    path = file_of(tmp_path / "game.hotwash", events[:2])
    for _ in range(REOPENINGS):
        with open_log(path) as log:
            answer_one(log)
    log = log_of(log.line().events)
    while answer_one(log):
        pass
    assert log.line().hashes == log_of(events).line().hashes


@pytest.mark.long
@every_scenario
def test_closing_and_reopening_the_file_at_every_question_gives_the_same_log(
    scenario: str, options: Options, tmp_path: Path
) -> None:
    events = generated(scenario, "random", 2, options)
    path, waiting = file_of(tmp_path / "game.hotwash", events[:2]), True
    while waiting:
        with open_log(path) as log:
            waiting = answer_one(log) is not None
    assert log.line().hashes == log_of(events).line().hashes


@pytest.mark.slow
def test_the_same_seed_gives_the_same_game_in_another_process() -> None:
    cases = cases_of(each_option=False)
    script = (
        "from hotwash.adapters.testing.generated import generated\n"
        "from hotwash.replays.log.gamelog import first_rows\n"
        f"for scenario, options in {cases!r}:\n"
        "    for bot, seed in ('sensible', 1), ('random', 2):\n"
        "        print(first_rows(generated(scenario, bot, seed, options))[-1].hash)"
    )
    elsewhere = subprocess.run(
        [sys.executable, "-c", script],
        env=os.environ | {"PYTHONHASHSEED": "12345"},
        capture_output=True,
        text=True,
        check=True,
    )
    here = [
        first_rows(generated(scenario, bot, seed, options))[-1].hash
        for scenario, options in cases
        for bot, seed in (("sensible", 1), ("random", 2))
    ]
    assert elsewhere.stdout.split() == here


@every_scenario
def test_the_state_rebuilt_from_the_file_equals_the_live_state(scenario: str, options: Options, tmp_path: Path) -> None:
    events, last = play_out(scenario, "sensible", 1, options)
    with open_log(file_of(tmp_path / "game.hotwash", events)) as log:
        assert log.line().events == events
        assert log.line().state() == last


@every_scenario
def test_the_ledger_the_casualty_histories_and_the_story_agree_with_the_board(scenario: str, options: Options) -> None:
    events = generated(scenario, "sensible", 1, options)
    state = log_of(events).line().state()
    assert {side: sum(line.points for line in ledger(events) if line.side == side) for side in state.vp} == state.vp
    assert {name: history.latest.status for name, history in histories(events).items()} == {
        name: casualty.status for name, casualty in state.casualties.items()
    }
    for side in (None, *state.vp):
        for passage in story(narrate(events, side)):
            assert "{" not in passage.text and "None" not in passage.text.split() and " ." not in passage.text, passage


@pytest.mark.slow
@every_scenario
def test_an_export_imports_to_the_same_hashes_and_a_transcript_to_the_same_board(
    scenario: str, options: Options, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.chdir(tmp_path)
    events = generated(scenario, "sensible", 1, options)
    file_of(tmp_path / "game.hotwash", events)
    for command in ("export game.hotwash -o game.jsonl", "import game.jsonl copy.hotwash"):
        hotwash(command)
    for command in ("export game.hotwash -o game.txt", "record retyped.hotwash game.txt"):
        hotwash(command)
    with open_log(Path("game.hotwash")) as game, open_log(Path("copy.hotwash")) as copy:
        assert copy.rows() == game.rows()
    with open_log(Path("retyped.hotwash")) as retyped:
        assert board(retyped.line().state()) | {"n": 0} == board(game.line().state()) | {"n": 0}
        assert len(retyped.line()) == len([event for event in events if not isinstance(event, ev.DiceKeyed)])


@pytest.mark.slow
@every_scenario
def test_the_board_can_be_shown_to_every_side(
    scenario: str, options: Options, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.chdir(tmp_path)
    events = generated(scenario, "sensible", 1, options)
    file_of(tmp_path / "game.hotwash", events)
    middle = len(events) // 2
    for side in opening_of(events).rulebook.sides:
        drawn = hotwash(f"show game.hotwash --at {middle} --as {side}").out.split()
        state = log_of(events).line().state(middle)
        for unit in state.units.values():
            assert (unit.id in drawn) or not (unit.seen_by is None or side in unit.seen_by)


@pytest.mark.long
@every_scenario
@pytest.mark.parametrize("hundred", range(10))
def test_a_thousand_random_games_end_and_keep_the_invariants(scenario: str, options: Options, hundred: int) -> None:
    """A game that fails is saved in failures/, as far as it got, to be opened like any other."""
    opening, referee = referee_for(scenario, options)
    for seed in range(100 * hundred, 100 * hundred + 100):
        bots = Automatic(referee, dict.fromkeys(opening.rulebook.sides, "random"))
        table = referee.table(State.start(opening), bots, answering.seed_key(seed))
        try:
            while not table.state.over:
                referee.step(table)
                assert table.state.n < 200_000, "the game does not end"
            check_vocabulary([opening, *table.events])
            check_men_conserved([opening, *table.events])
        except Exception as failure:
            path = Path("failures") / f"{scenario}-{seed}.hotwash"
            path.parent.mkdir(exist_ok=True)
            path.unlink(missing_ok=True)
            failure.add_note(f"Saved as {file_of(path, [opening, *table.events])}")
            raise
