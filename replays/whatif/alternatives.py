"""What-ifs: plays games on from one position for each order or plan tried, and saves any of them as a branch."""

import re
from collections.abc import Iterable, Sequence
from typing import TypedDict

from hotwash.domain import limits
from hotwash.domain.engine.questions import Question
from hotwash.domain.errors import Refused
from hotwash.domain.events import GameStarted
from hotwash.domain.model import known, new_word, plain
from hotwash.domain.state import State
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.journal import GAME_MASTER
from hotwash.replays.log.lines import Line
from hotwash.replays.play.answering import look_ahead
from hotwash.replays.play.status import open_question
from hotwash.replays.play.words import split
from hotwash.replays.whatif.counts import TallyWork
from hotwash.replays.whatif.findings import Findings, check_trials, findings
from hotwash.replays.whatif.players import assign_bots, signed_again
from hotwash.replays.whatif.playouts import SEED, Trial, check_games
from hotwash.replays.whatif.results import bots_text, fault_text
from hotwash.replays.whatif.runner import Runner
from hotwash.replays.whatif.trials import check_position, check_trial, position_at, read_trial

GAMES = 200
BOT_CHOICE = "the bot's choice"
NAMED_RUNS = ("median", "best", "worst")


# `as` is a keyword, so it cannot be declared in a class.
Viewpoint = TypedDict("Viewpoint", {"branch": str, "as": str | None, "redealt": bool})
"""The branch played from, the side whose knowledge was used, and whether its unknowns were dealt afresh."""


class WhatIf(Viewpoint, Findings):
    """The findings for the orders tried just after event `n`."""

    n: int
    question: str | None


class SavedRun(TypedDict):
    """A generated game that is now the branch `name`."""

    name: str
    tried: str
    run: int
    vp: dict[str, int]


def whatif(
    line: Line,
    n: int,
    tries: Sequence[str] = (),
    games: int = GAMES,
    side: str | None = None,
    *,
    scored_for: str | None = None,
    bots: Iterable[str] = (),
    seed: int = SEED,
    runner: Runner | None = None,
) -> WhatIf:
    """Play on from just after event `n`, knowing only what `side` knew. An empty try leaves the order to the bot."""
    check_games(games)
    check_trials(len(tries))
    ahead = look_ahead(line, n)
    check_position(line, n)
    start = position_at(line, n, line.playing_side(side))
    base = Trial(start, assign_bots(line.opening, bots), seed, side=side)
    texts = [" ".join(split(text)) if text.strip("; ") else "" for text in tries or [""]]
    trials = [read_trial(line, n, base, text) for text in texts]
    asked = [check_trial(line, n, trial) for trial in trials]
    whose = line.playing_side(scored_for) or asked[0] or base.dry_run(line.referee, 1)[0] or first_player(line.opening)
    work = TallyWork(trials, whose, side)
    return {
        "branch": line.name,
        "n": n,
        "as": side,
        "redealt": start.redeal is not None,
        "question": _question(ahead.question, ahead.state, side),
        **findings(work, [text or BOT_CHOICE for text in texts], games, runner),
    }


def _question(question: Question | None, state: State, side: str | None) -> str | None:
    """What is asked at the position. Where that is for another side, it also says what the tries answer."""
    asked = open_question(question, state.view(side) if side else state, side)
    if side and question and not asked["side"]:
        name = state.opening.rulebook.sides[side].name
        return f"{asked['prompt']} The bot plays on, and each try is for the next order of {name}."
    return asked["prompt"]


def first_player(opening: GameStarted) -> str:
    """The first side that is not automatic, or else the first side."""
    sides = opening.rulebook.sides
    return min(sides, key=lambda side: sides[side].automatic)


def branch_names(log: GameLog, tries: int, runs: Iterable[str], stem: str) -> dict[str, tuple[int, str]]:
    """The branch that each try's run would be saved as. It refuses at once, before any game has been played."""
    names = {}
    for run in map(_run_word, runs):
        for index in range(max(tries, 1)):
            name = new_word(f"{stem}-{index + 1}-{run}" if tries > 1 else f"{stem}-{run}")
            if name in log.journal.names:
                raise Refused(f"There is already a branch called {name}. Give these another name with --name.")
            names[name] = index, run
    return names


def save_run(
    log: GameLog, line: Line, found: WhatIf, index: int, run: str, name: str, author: str = GAME_MASTER
) -> SavedRun:
    """Keep one game of a what-if's result number `index`: the `median`, `best` or `worst`, or any by its number."""
    result, run = found["results"][index], _run_word(run)
    number = result["runs"][run]["run"] if run in NAMED_RUNS else int(run)
    start = position_at(line, found["n"], found["as"])
    base = Trial(start, found["bots"], found["seed"], side=found["as"])
    trial = read_trial(line, found["n"], base, "" if result["tried"] == BOT_CHOICE else result["tried"])
    playout = trial.play(line.referee, number)
    if not playout.events:
        cause = f" {fault_text(str(playout.fault))}" if playout.fault else ""
        raise Refused(f"The rules broke down in game {number}, so it cannot be saved.{cause}") from playout.fault
    which = f"the {run} of {found['games']:,}" if run in NAMED_RUNS else "one of the"
    reason = (
        f"What if {result['tried']}: {which} generated games (number {number}, seed {found['seed']}), "
        f"played by {bots_text(line.opening, found['bots'])}"
    )
    events = signed_again(playout.events, line.events[start.n : found["n"]])
    made = log.fork(line, start.n, name, events, why="what-if", author=author, reason=reason)
    return {"name": made.name, "tried": result["tried"], "run": number, "vp": playout.state.vp}


def _run_word(run: str) -> str:
    if re.fullmatch(r"[0-9]{1,9}", run.strip()) and 1 <= int(run) <= limits.GAMES:
        return str(int(run))
    return known("run to save", plain(run), [*NAMED_RUNS, "or a game's number"])
