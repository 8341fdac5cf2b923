"""The commands `why`, `audit` and `correct`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from hotwash.adapters.cli import FOUND
from hotwash.adapters.cli.options import As, Author, Branch, GameFile, Json, Readings, Reason, no_stray_flags
from hotwash.adapters.cli.play import show_status
from hotwash.adapters.storage.rule_files import amendment_for
from hotwash.adapters.storage.sqlite_store import open_log
from hotwash.adapters.terminal.audit import show_audit
from hotwash.adapters.terminal.correction import show_correction
from hotwash.adapters.terminal.prompt import score, show_question
from hotwash.adapters.terminal.screen import command, say, say_json
from hotwash.adapters.terminal.why import show_why
from hotwash.domain.scenarios.amendments import typed_values
from hotwash.projections.why import why as explain_event
from hotwash.replays.correction.correct import Correction
from hotwash.replays.correction.correct import correct as correct_event
from hotwash.replays.disputes.audit import audit as audit_line
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.journal import GAME_MASTER, MAIN
from hotwash.replays.log.lines import Line
from hotwash.replays.play.positions import position
from hotwash.replays.play.words import settings

Event = Annotated[str, Argument(metavar="N", help="An event number, or a bookmark.")]
Then = Annotated[
    list[str] | None, Option("--then", metavar="WORDS", help="Answers for what cannot be carried forward. Repeatable.")
]
Bot = Annotated[
    str | None,
    Option("--bot", metavar="random|sensible|strong", help="A bot to give the orders that cannot be carried."),
]
Values = Annotated[
    list[str] | None, Option("--set", metavar="KEY=VALUE", help="Another value for a scenario's key. Repeatable.")
]
RulesFile = Annotated[
    Path | None, Option("--rules", metavar="FILE.toml", help="Other rules: a whole scenario, or only what changes.")
]


def why(game: GameFile, n: Event, branch: Branch = MAIN, side: As = None, json: Json = False) -> None:
    """Explain an event: its causes, dice, table, rule and readings, and what followed."""
    with open_log(game) as log:
        line = log.line(branch)
        viewer = line.side(side)
        at = position(log, line, n, viewer)
    line.state()
    found = explain_event(line.events, at, viewer)
    if json:
        say_json(found)
    else:
        show_why(line.opening, found)


def audit(
    game: GameFile,
    reading: Readings = None,
    assigned: Values = None,
    rules: RulesFile = None,
    branch: Branch = MAIN,
    side: As = None,
    json: Json = False,
) -> None:
    """Judge every step again, by the rules or under another reading, number or table. It writes nothing."""
    with open_log(game) as log:
        line = log.line(branch)
        amendment = amendment_for(line, typed_values(assigned or ()), rules)
        found = audit_line(log, line, readings=settings(reading or ()), amendment=amendment, side=line.side(side))
    if json:
        say_json(found)
    else:
        show_audit(found)
    raise Exit(FOUND if found["findings"] else 0)


def correct(
    game: GameFile,
    n: Event,
    words: Annotated[list[str], Argument(metavar="WORD...", help="The right faces, card or order.")],
    name: Annotated[str, Option("--name", metavar="NAME", help="The new branch.")],
    preview: Annotated[bool, Option("--preview", help="Say what would happen, and write nothing.")] = False,
    then: Then = None,
    bot: Bot = None,
    every: Annotated[bool, Option("--all", help="List everything, what stays included.")] = False,
    why: Reason = None,
    author: Author = GAME_MASTER,
    branch: Branch = MAIN,
    side: As = None,
    json: Json = False,
) -> None:
    """Change one old die or order on a new branch, and carry later play forward."""
    no_stray_flags(words)
    with open_log(game) as log:
        line = log.line(branch)
        viewer = line.side(side)
        at = position(log, line, n, viewer)
        found = correct_event(
            log,
            line,
            at,
            words,
            name,
            then=then or (),
            bot=bot,
            preview=preview,
            author=author,
            reason=why,
            side=viewer,
        )
        report_carried(log, line, found, viewer, json=json, every=every)
        if not json and not preview and line.name == MAIN:
            say((f"To make it the game: {command('promote', game, found['name'])}", "dim"))


def report_carried(
    log: GameLog, old: Line, found: Correction, side: str | None, *, json: bool, every: bool = False
) -> None:
    """What was carried forward, and where the new line stands."""
    name, written = found["name"], found["written"]
    if not json:
        leaves = f"{name} {'leaves' if written else 'would leave'} {old.name} after event {found['fork']}."
        say(leaves, f" Play it with --branch {name}." if written else " Nothing is written.")
        show_correction(found, old.name, every=every)
    if written:
        show_status(log, log.line(name), side, json=json, more=found)
    elif json:
        say_json(found)
    else:
        say()
        if found["stops_at"]:
            show_question(old.opening, found["turn"], found["phase"], found["stops_at"])
        else:
            say(f"The game would be over. {score(old.opening, found['vp'])}.")
        if not found["repeatable"]:
            say(("This game has no seed, so what is rolled afresh will be rolled again, and may differ.", "yellow"))
