"""The commands `status`, `do`, `play`, `record`, `undo`, `auto` and `umpire`."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from hotwash.adapters.cli import PART_USED, run
from hotwash.adapters.cli.options import As, Author, Branch, GameFile, Json, Quiet, Reason, no_stray_flags
from hotwash.adapters.storage import files
from hotwash.adapters.storage.sqlite_store import open_log
from hotwash.adapters.terminal.prompt import ask, score, whose_dice
from hotwash.adapters.terminal.screen import command, complain, say, say_json
from hotwash.adapters.terminal.story import tell_since
from hotwash.domain.engine.bots import BOTS
from hotwash.domain.engine.umpire import USAGE
from hotwash.domain.errors import Refused
from hotwash.domain.model import known
from hotwash.projections.secrecy import keeps_secrets
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.journal import GAME_MASTER, MAIN
from hotwash.replays.log.lines import Line
from hotwash.replays.play import answering, branching
from hotwash.replays.play.edit_checks import NearMiss, new_name_notice
from hotwash.replays.play.status import status as status_of

LONGEST_TOLD = 400
"""Events past which `auto` leaves the story to `log`."""


def show_status(
    log: GameLog,
    line: Line,
    side: str | None = None,
    *,
    since: int | None = None,
    json: bool = False,
    more: Mapping[str, object] | None = None,
) -> None:
    """What has just happened, the open question, and the receipt. The JSON has the keys of `more` too."""
    now = status_of(log, line, side)
    if json:
        say_json({**now, **(more or {})})
        return
    if since is not None:
        tell_since(line, since, side)
    say()
    ask(line.opening, now)
    if now["receipt"]:
        say((f"Receipt: {now['receipt']}", "dim"))


def status(game: GameFile, branch: Branch = MAIN, side: As = None, json: Json = False) -> None:
    """Say where the game stands, and what it is waiting for."""
    with open_log(game) as log:
        line = log.line(branch)
        if not json:
            points = score(line.opening, line.state().vp)
            say((line.opening.title, "bold"), f" | {len(line)} events on {line.name} | {points}")
            say((whose_dice(status_of(log, line)), "dim"))
        show_status(log, line, line.side(side), json=json)


def do(
    game: GameFile,
    words: Annotated[list[str], Argument(metavar="WORD...", help="Answers to successive questions.")],
    expect: Annotated[str | None, Option(metavar="RECEIPT", help="Refuse if the game has moved on since.")] = None,
    branch: Branch = MAIN,
    side: As = None,
    json: Json = False,
) -> None:
    """Answer the open question, and those after it."""
    no_stray_flags(words)
    with open_log(game) as log:
        line = log.line(branch)
        played = answering.do(log, line, words, expect=expect, side=line.side(side))
        show_status(log, line, line.side(side), since=played.start, json=json, more={"unused": played.unused})
    if played.refusal:
        complain(f"{played.refusal}\nPlay up to there is kept, as the engine had rolled or revealed something.")
        complain(f"Not used: {' '.join(played.unused)}")
        raise Exit(PART_USED)


def play(
    game: GameFile,
    bot: Annotated[
        list[str] | None, Option(metavar="SIDE[=BOT]", help="A side for a bot to play: sensible, or random.")
    ] = None,
    branch: Branch = MAIN,
    side: As = None,
) -> None:
    """Play at a prompt, with Tab completion."""
    from hotwash.adapters.terminal.play import PlayPrompt

    with open_log(game) as log:
        line = log.line(branch)
        sides = line.opening.rulebook.sides
        seats = {
            known("side", seat, sides): known("bot", name or "sensible", BOTS)
            for seat, _, name in (given.partition("=") for given in bot or ())
        }
        answering.check_seats(line, seats, line.side(side))
        people = [name for name in sides if name not in seats and not sides[name].automatic]
        # One person against bots should not be shown their secrets.
        against_bots = people[0] if seats and len(people) == 1 and line.opening.dice == "engine" else None
        PlayPrompt(log, line.name, seats, line.side(side) or against_bots, run).play()


def record(
    game: GameFile,
    transcript: Annotated[Path, Argument(metavar="TRANSCRIPT")],
    branch: Branch = MAIN,
    side: As = None,
    json: Json = False,
) -> None:
    """Play a transcript: all of it, or nothing. One that names its scenario can start a new game."""
    _record(game, transcript, branch, side)
    with open_log(game) as log:
        if not json:
            say(f"Recorded {transcript}. The game now has {len(log.line(branch))} events.")
        show_status(log, log.line(branch), log.line().side(side), json=json)


def _record(game: Path, source: Path, branch: str, side: str | None) -> None:
    from hotwash.adapters.storage.games import record_file
    from hotwash.replays.play.recording import record_as
    from hotwash.replays.play.transcripts import read_transcript

    if side and files.exists(game):
        with open_log(game) as log:
            line = log.line(branch)
            if (viewer := line.side(side)) and keeps_secrets(line.events, viewer):
                record_as(log, line, read_transcript(files.read_text(source), str(source)), viewer)
                return
    record_file(game, source, branch, side)


def undo(
    game: GameFile,
    why: Reason = None,
    author: Author = GAME_MASTER,
    branch: Branch = MAIN,
    side: As = None,
    quiet: Quiet = False,
    json: Json = False,
) -> None:
    """Take back the last order or edit that a person chose. The old line is kept."""
    with open_log(game) as log:
        viewer = log.line(branch).side(side)
        undone = branching.undo(log, log.line(branch), why, author, viewer)
        if not json:
            say(f"Took back '{undone.words}' (event {undone.n}). The old line is kept as {undone.kept_as}.")
            say((f"To restore it: {command('promote', game, undone.kept_as)}", "dim"))
        if json or not quiet:
            show_status(log, log.line(branch), viewer, json=json, more={"undone": undone.data()})


def auto(
    game: GameFile,
    bot: Annotated[str, Option(metavar="random|sensible", help="The bot.")] = "sensible",
    turns: Annotated[int | None, Option(metavar="N", help="Stop after so many turns.")] = None,
    seat: Annotated[list[str] | None, Option("--side", metavar="SIDE", help="Play only this side.")] = None,
    branch: Branch = MAIN,
    side: As = None,
    json: Json = False,
) -> None:
    """Let a bot play, with engine dice."""
    with open_log(game) as log:
        line = log.line(branch)
        viewer = line.side(side)
        start = answering.auto(log, line, answering.bot_seats(line, bot, seat or (), viewer), turns).start
        told = len(line) - start <= LONGEST_TOLD
        if not json and not told:
            say(f"The bot played events {start + 1} to {len(line)}. `hotwash log` tells the story.")
        show_status(log, line, viewer, since=start if told else None, json=json)


def umpire(
    game: GameFile,
    edit: Annotated[list[str], Argument(metavar="EDIT...", help="One of: " + "; ".join(USAGE).replace("[", r"\["))],
    why: Annotated[str, Option(metavar="TEXT", help="The reason, for the record.")],
    new: Annotated[bool, Option("--new", help="Add a trait or marker, though its name looks misspelt.")] = False,
    author: Author = GAME_MASTER,
    branch: Branch = MAIN,
    side: As = None,
    quiet: Quiet = False,
    json: Json = False,
) -> None:
    """Change the board by hand, whatever the rules say."""
    no_stray_flags(edit)
    with open_log(game) as log:
        line = log.line(branch)
        viewer = line.side(side)
        try:
            played = answering.umpire(log, line, edit, why, author, side=viewer, insist=new)
        except NearMiss as refusal:
            raise Refused(f"{refusal} If the name is meant, add --new.") from None
        start = played.start
        for name in () if json else played.new:
            say((new_name_notice(name), "yellow"))
        if not json and line.state(start).over:
            say(
                (
                    "The game was already over, so its verdict stands as given. `branch` goes back before the end.",
                    "yellow",
                )
            )
        if quiet and not json:
            tell_since(line, start, viewer)
        else:
            show_status(log, line, viewer, since=start, json=json, more={"new": played.new})
