"""The commands `note`, `bookmark`, `dispute`, `ruling` and `notes`."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from hotwash.adapters.cli.disputes import RulesFile, Values
from hotwash.adapters.cli.options import As, Author, Branch, GameFile, Json
from hotwash.adapters.storage.rule_files import amendment_for
from hotwash.adapters.storage.sqlite_store import open_log
from hotwash.adapters.terminal.note import show_note
from hotwash.adapters.terminal.screen import command, say, say_json
from hotwash.domain.errors import Refused
from hotwash.domain.scenarios.amendments import typed_values
from hotwash.replays.disputes.notes import add, rule
from hotwash.replays.disputes.notes import notes as list_notes
from hotwash.replays.disputes.remedies import Remedy
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.journal import GAME_MASTER, MAIN
from hotwash.replays.log.lines import Line
from hotwash.replays.log.receipts import receipt

Event = Annotated[str, Argument(metavar="N", help="An event number, or any other position.")]
Text = Annotated[str, Argument(metavar="TEXT")]
For = Annotated[
    list[str] | None,
    Option("--for", metavar="SIDE", help="Who may read it: a side, umpire or all. Default: whoever saw the event."),
]


def note(
    game: GameFile,
    n: Event,
    text: Text,
    audience: For = None,
    author: Author = GAME_MASTER,
    branch: Branch = MAIN,
    side: As = None,
    json: Json = False,
) -> None:
    """Attach a note to an event."""
    _add(game, "note", n, text, audience, author, branch, side, json)


def bookmark(
    game: GameFile,
    n: Event,
    name: Annotated[str, Argument(metavar="NAME")],
    audience: For = None,
    author: Author = GAME_MASTER,
    branch: Branch = MAIN,
    side: As = None,
    json: Json = False,
) -> None:
    """Name an event, so that --at can find it."""
    _add(game, "bookmark", n, name, audience, author, branch, side, json)


def dispute(
    game: GameFile,
    n: Event,
    text: Text,
    audience: For = None,
    author: Author = GAME_MASTER,
    branch: Branch = MAIN,
    side: As = None,
    json: Json = False,
) -> None:
    """Put an objection to an event on the record. Play can go on."""
    _add(game, "dispute", n, text, audience, author, branch, side, json)


def ruling(
    game: GameFile,
    number: Annotated[str, Argument(metavar="DISPUTE", help="The dispute's number.")],
    text: Text,
    stand: Annotated[bool, Option("--stand", help="Remedy: play stands.")] = False,
    edit: Annotated[str | None, Option(metavar="N", help="Remedy: the umpire's edit at this event.")] = None,
    corrected: Annotated[str | None, Option(metavar="NAME", help="Remedy: this corrected branch.")] = None,
    reading: Annotated[str | None, Option(metavar="ID=VALUE", help="Remedy: play by this reading from now on.")] = None,
    assigned: Values = None,
    rules: RulesFile = None,
    author: Author = GAME_MASTER,
    branch: Branch = MAIN,
    side: As = None,
    json: Json = False,
) -> None:
    """Settle a dispute, and say what the remedy is."""
    remedies = [Remedy("stand")] * stand
    remedies += [] if edit is None else [Remedy("edit", edit)]
    remedies += [] if corrected is None else [Remedy("branch", corrected)]
    remedies += [] if reading is None else [Remedy("reading", reading)]
    if len(remedies) + bool(assigned or rules) > 1:
        raise Refused(
            "A ruling has one remedy: --stand, --edit, --corrected, --reading, or --set and --rules. "
            "Rule again to add another."
        )
    with open_log(game) as log:
        line = log.line(branch)
        viewer = line.side(side)
        if amendment := amendment_for(line, typed_values(assigned or ()), rules):
            remedies = [Remedy("rules", amendment=amendment)]
        settled = rule(log, line, number, text, next(iter(remedies), None), author=author, side=viewer)
        if json:
            say_json(settled)
            return
        show_note(line, settled)
        if corrected and log.line(corrected).stream != log.line().stream:
            say((f"To play on from it: {command('promote', game, log.line(corrected).name)}", "dim"))
        _show_receipt(log, line, viewer)


def notes(
    game: GameFile,
    every: Annotated[bool, Option("--all", help="Those on other lines too.")] = False,
    branch: Branch = MAIN,
    side: As = None,
    json: Json = False,
) -> None:
    """List notes, bookmarks, and disputes with their rulings."""
    with open_log(game) as log:
        line = log.line(branch)
        listed = list_notes(log, line, line.side(side), every=every)
        elsewhere = len(list_notes(log, line, line.side(side), every=True)) - len(listed)
    if json:
        say_json(listed)
        return
    for found in listed:
        show_note(line, found)
    if not listed:
        say(f"There are no notes, bookmarks or disputes on {line.name}.")
    if elsewhere:
        say((f"On other lines: {elsewhere}. --all lists them.", "dim"))


def _add(
    game: Path,
    kind: Literal["note", "bookmark", "dispute"],
    n: str,
    text: str,
    audience: list[str] | None,
    author: str,
    branch: str,
    side: str | None,
    json: bool,
) -> None:
    with open_log(game) as log:
        line = log.line(branch)
        viewer = line.side(side)
        added = add(log, line, kind, n, text, author=author, audience=audience or (), side=viewer)
        if json:
            say_json(added)
        else:
            show_note(line, added)
            _show_receipt(log, line, viewer)


def _show_receipt(log: GameLog, line: Line, side: str | None) -> None:
    if side is None:
        say((f"Receipt: {receipt(log, line)}", "dim"))
