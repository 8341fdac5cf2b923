"""The commands `status`, `do`, `play`, `record`, `undo`, `auto` and `umpire`."""

from collections.abc import Iterable, Mapping
from json import loads
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option

from hotwash.adapters.cli import PART_USED, run
from hotwash.adapters.cli.options import As, Author, Branch, GameFile, Json, Quiet, Reason, no_stray_flags
from hotwash.adapters.storage import files
from hotwash.adapters.storage.sqlite_store import open_log
from hotwash.adapters.terminal.prompt import ask, await_logs, score, whose_dice
from hotwash.adapters.terminal.screen import command, complain, say, say_json
from hotwash.adapters.terminal.story import tell_notices, tell_since
from hotwash.domain.engine.umpire import USAGE
from hotwash.domain.errors import Refused
from hotwash.domain.model import known
from hotwash.projections.secrecy import keeps_secrets
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.journal import GAME_MASTER, MAIN
from hotwash.replays.log.lines import Line
from hotwash.replays.play import answering, branching
from hotwash.replays.play.bots import BOTS
from hotwash.replays.play.edit_checks import NearMiss, new_name_notice
from hotwash.replays.play.imported import last_log
from hotwash.replays.play.status import status as status_of
from hotwash.replays.play.undo_preview import UndoPreview, What, preview_undo

LONGEST_TOLD = 400
"""Events past which `auto` leaves the story to `log`."""

Expect = Annotated[
    str | None,
    Option("--expect", metavar="RECEIPT", help="Refuse if the game has moved on since this receipt or question_id."),
]


def bots_by_side(flags: Iterable[str] | None) -> dict[str, str]:
    return {side: bot or "sensible" for side, _, bot in (flag.partition("=") for flag in flags or ())}


def tell_play(line: Line, start: int, side: str | None) -> None:
    """What bots have done since event `start`, unless it is too much to read."""
    if len(line) - start > LONGEST_TOLD:
        say(f"The bot played events {start + 1} to {len(line)}. `hotwash log` tells the story.")
    else:
        tell_since(line, start, side)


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
    if (file := last_log(line)) and not now["over"]:
        await_logs(line.state().opening, now, file)
    else:
        ask(line.state().opening, now)
    if now["receipt"]:
        say((f"Receipt: {now['receipt']}", "dim"))


def status(game: GameFile, branch: Branch = MAIN, side: As = None, json: Json = False) -> None:
    """Say where the game stands, and what it is waiting for."""
    with open_log(game) as log:
        line = log.line(branch)
        if not json and last_log(line):
            say((line.opening.title, "bold"), f" | {len(line)} events on {line.name}")
        elif not json:
            points = score(line.opening, line.state().vp)
            say((line.opening.title, "bold"), f" | {len(line)} events on {line.name} | {points}")
            say((whose_dice(status_of(log, line)), "dim"))
        show_status(log, line, line.side(side), json=json)


def do(
    game: GameFile,
    words: Annotated[list[str], Argument(metavar="WORD...", help="Answers to successive questions.")],
    expect: Expect = None,
    plan: Annotated[
        str | None, Option(metavar="JSON", help="Go on with the `plan` that the last `do --json` gave.")
    ] = None,
    branch: Branch = MAIN,
    side: As = None,
    json: Json = False,
) -> None:
    """Answer the open question, and those after it."""
    no_stray_flags(words)
    with open_log(game) as log:
        line = log.line(branch)
        viewer = line.side(side)
        played = answering.do(log, line, words, expect=expect, side=viewer, plan=_read_json(plan))
        if not json:
            tell_since(line, played.start, viewer)
            tell_notices(played.notices)
        if played.plan and not json:
            tell_notices([f"Still to do: {played.plan['text']}. `do` forgets that, and `hotwash play` would keep it."])
        more = {"unused": played.unused, "plan": played.plan, "notices": played.notices}
        show_status(log, line, viewer, json=json, more=more)
    if played.refusal:
        complain(f"{played.refusal}\nPlay up to there is kept, as the engine had rolled or revealed something.")
        complain(f"Not used: {' '.join(played.unused)}")
        raise Exit(PART_USED)


def _read_json(text: str | None) -> Any:
    try:
        return None if text is None else loads(text)
    except (ValueError, RecursionError):
        raise Refused("--plan is not JSON. Give it the `plan` that the last `do --json` printed.") from None


def play(
    game: GameFile,
    bot: Annotated[
        list[str] | None, Option(metavar="SIDE[=BOT]", help="A side for a bot to play: sensible, random or strong.")
    ] = None,
    branch: Branch = MAIN,
    side: As = None,
) -> None:
    """Play at a prompt, with Tab completion."""
    from hotwash.adapters.terminal.play import PlayPrompt

    with open_log(game) as log:
        line = log.line(branch)
        sides = line.opening.rulebook.sides
        seats = {known("side", seat, sides): known("bot", name, BOTS) for seat, name in bots_by_side(bot).items()}
        answering.check_seats(line, seats, line.side(side))
        seated = log.journal.settings.bots
        people = [name for name in sides if name not in {*seats, *seated} and not sides[name].automatic]
        # One person against bots should not be shown their secrets.
        against_bots = people[0] if len(people) == 1 and (seated or (seats and line.opening.dice == "engine")) else None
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
        answering.resume(log, log.line(branch))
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
    die: Annotated[bool, Option("--die", help="Take back the last roll that was typed in, and not an order.")] = False,
    preview: Annotated[bool, Option("--preview", help="Say what would be taken back, and write nothing.")] = False,
    expect: Expect = None,
    author: Author = GAME_MASTER,
    branch: Branch = MAIN,
    side: As = None,
    quiet: Quiet = False,
    json: Json = False,
) -> None:
    """Take back the last order or edit that a person chose, or the last die. The old line is kept."""
    with open_log(game) as log:
        viewer = log.line(branch).side(side)
        what: What = "die" if die else "order"
        if preview:
            found = preview_undo(log, log.line(branch), what, viewer)
            if json:
                say_json(found)
            else:
                _show_preview(found)
            return
        undone = branching.undo(log, log.line(branch), why, author, viewer, what=what, expect=expect)
        if not json:
            say(f"Took back '{undone.words}' (event {undone.n}). The old line is kept as {undone.kept_as}.")
            say((f"To restore it: {command('promote', game, undone.kept_as)}", "dim"))
        if json or not quiet:
            show_status(log, log.line(branch), viewer, json=json, more={"undone": undone.data()})


def _show_preview(found: UndoPreview) -> None:
    say(f"This would take back {found['text']} (event {found['n']}){', and with it:' if found['also'] else '.'}")
    for event in found["also"]:
        say((f"{event['n']:>6}  ", "dim"), event["text"])
    flags = f"--expect {found['expect']}" + ' --why "..."' * found["needs_reason"]
    say((f"Nothing was written. To go ahead, give {flags} in place of --preview.", "dim"))


def auto(
    game: GameFile,
    bot: Annotated[str, Option(metavar="random|sensible|strong", help="The bot.")] = "sensible",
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
        if not json:
            tell_play(line, start, viewer)
        show_status(log, line, viewer, json=json)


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
