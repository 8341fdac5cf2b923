"""The commands `show`, `log` and `replay`."""

from typing import Annotated

from typer import Option

from hotwash.adapters.cli.options import As, At, Branch, GameFile, Json
from hotwash.adapters.storage.sqlite_store import open_log
from hotwash.adapters.terminal.board import show_board
from hotwash.adapters.terminal.screen import say_json
from hotwash.adapters.terminal.story import notes_for, tell
from hotwash.projections.board import board
from hotwash.projections.entries import Filter
from hotwash.projections.narrative import Passage, narrate, story
from hotwash.replays.disputes.annotations import log_entries
from hotwash.replays.log.journal import MAIN
from hotwash.replays.play.positions import position


def show(game: GameFile, at: At = None, branch: Branch = MAIN, side: As = None, json: Json = False) -> None:
    """Draw the map, with the roster, the casualties and the score."""
    with open_log(game) as opened:
        line = opened.line(branch)
        viewer = line.side(side)
        n = position(opened, line, at, viewer)
    if json:
        say_json(board(line.state(n, viewer)))
    else:
        show_board(line, n, viewer)


def log(
    game: GameFile,
    turn: Annotated[list[int] | None, Option(metavar="N", help="Only this turn. Filters are repeatable.")] = None,
    unit: Annotated[list[str] | None, Option(metavar="ID", help="Only what involves this unit.")] = None,
    rule: Annotated[list[str] | None, Option(metavar="ID", help="Only what follows this rule.")] = None,
    kind: Annotated[list[str] | None, Option("--type", metavar="TYPE", help="Only such events: dice_rolled.")] = None,
    every: Annotated[bool, Option("--all", help="A line for each event, bookkeeping too.")] = False,
    at: At = None,
    branch: Branch = MAIN,
    side: As = None,
    json: Json = False,
) -> None:
    """Tell the story, or list the events."""
    with open_log(game) as opened:
        line = opened.line(branch)
        viewer = line.side(side)
        stop = position(opened, line, at, viewer)
    line.state(stop)
    wanted = Filter.typed(line.events[:stop], viewer, turn or (), unit or (), rule or (), kind or ())
    if json:
        for entry in log_entries(opened, line, viewer, wanted, stop):
            say_json(entry)
        return
    narrated = narrate(line.events, viewer, stop=stop)
    passages = [Passage(told.text, (told,)) for told in narrated] if every or kind else list(story(narrated))
    notes = notes_for(opened, line, viewer, passages, stop)
    tell(
        line.opening, (p for p in passages if any(map(wanted.passes, p.told))), notes, headings_too=every or bool(kind)
    )


def replay(game: GameFile, at: At = "1", branch: Branch = MAIN, side: As = None) -> None:
    """Step forward and back by event, step, phase and turn."""
    from hotwash.adapters.terminal.replay import step_through

    with open_log(game) as opened:
        line = opened.line(branch)
        step_through(opened, line, position(opened, line, at, line.side(side)), line.side(side))
