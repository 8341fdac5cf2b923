"""The commands `branch`, `branches`, `promote` and `diff`."""

from typing import Annotated

from typer import Argument, Option

from hotwash.adapters.cli.disputes import Bot, RulesFile, Then, Values, report_carried
from hotwash.adapters.cli.options import As, Author, Branch, GameFile, Json, Readings, Reason
from hotwash.adapters.cli.play import show_status
from hotwash.adapters.storage.rule_files import amendment_for
from hotwash.adapters.storage.sqlite_store import open_log
from hotwash.adapters.terminal.diff import show_diff
from hotwash.adapters.terminal.prompt import score
from hotwash.adapters.terminal.screen import say, say_json, table
from hotwash.adapters.terminal.story import moment
from hotwash.domain.errors import Refused
from hotwash.domain.scenarios.amendments import typed_values
from hotwash.replays.correction import correct
from hotwash.replays.disputes.cautions import promotion_cautions
from hotwash.replays.log.journal import GAME_MASTER, MAIN
from hotwash.replays.play import branching
from hotwash.replays.play.diff import diff as diff_lines
from hotwash.replays.play.positions import position
from hotwash.replays.play.words import settings

Name = Annotated[str, Argument(metavar="NAME")]


def branch(
    game: GameFile,
    name: Name,
    at: Annotated[str, Option(metavar="POS", help="The last event that it shares: a number, t3, t3:PHASE, end.")],
    reading: Readings = None,
    assigned: Values = None,
    rules: RulesFile = None,
    same_dice: Annotated[bool, Option("--same-dice", help="Carry later orders and dice forward.")] = False,
    then: Then = None,
    bot: Bot = None,
    why: Reason = None,
    author: Author = GAME_MASTER,
    branch: Branch = MAIN,
    side: As = None,
    json: Json = False,
) -> None:
    """Start another line from any event."""
    if (then or bot) and not same_dice:
        raise Refused("--then and --bot answer what --same-dice cannot carry forward. Add --same-dice.")
    with open_log(game) as log:
        line = log.line(branch)
        viewer = line.side(side)
        n = position(log, line, at, viewer)
        readings, amendment = settings(reading or ()), amendment_for(line, typed_values(assigned or ()), rules)
        if same_dice:
            found = correct.same_dice(
                log,
                line,
                n,
                name,
                readings=readings,
                amendment=amendment,
                then=then or (),
                bot=bot,
                author=author,
                reason=why,
                side=viewer,
            )
            report_carried(log, line, found, viewer, json=json)
            return
        made = branching.branch(log, line, n, name, readings=readings, amendment=amendment, author=author, reason=why)
        if not json:
            say(f"{made.name} leaves {line.name} after event {n}. Play it with --branch {made.name}.")
        show_status(log, made, viewer, json=json, more={"fork": n})


def branches(
    game: GameFile,
    every: Annotated[bool, Option("--all", help="List undone lines too.")] = False,
    side: As = None,
    json: Json = False,
) -> None:
    """List the lines of play."""
    with open_log(game) as log:
        listed, opening = [b.data(log.line().side(side)) for b in branching.branches(log)], log.line().opening
    if json:
        say_json(listed)
        return
    rows = (
        (
            b["name"],
            b["parent"] and f"{b['parent']} after {b['fork']}",
            b["n"],
            "over" if b["over"] else moment(opening, b["turn"], b["phase"]),
            score(opening, b["vp"]).removeprefix("Score: "),
            b["reason"],
        )
        for b in listed
        if every or not b["undone"]
    )
    table(("Branch", "Leaves", "Events>", "Now", "Score", "Why"), rows)
    if not every and (folded := sum(b["undone"] for b in listed)):
        say((f"Undone lines: {folded}. --all lists them.", "dim"))


def promote(game: GameFile, name: Name, side: As = None, json: Json = False) -> None:
    """Make a branch the main line. The old main line is kept."""
    with open_log(game) as log:
        viewer = log.line().side(side)
        warnings = promotion_cautions(log, log.line(name), viewer)
        left = branching.promote(log, log.line(name))
        if not json:
            say(f"{name} is now the main line. The old main line is kept as {left}.")
            for caution in warnings:
                say((f"  {caution}", "yellow"))
        show_status(log, log.line(), viewer, json=json, more={"kept_as": left, "cautions": warnings})


def diff(
    game: GameFile,
    a: Annotated[str, Argument(metavar="A")],
    b: Annotated[str, Argument(metavar="B")],
    every: Annotated[bool, Option("--all", help="List the units and casualties of automatic sides too.")] = False,
    side: As = None,
    json: Json = False,
) -> None:
    """Compare two lines: the fork, the first different answer, units, casualties and score."""
    with open_log(game) as log:
        first = log.line(a)
        found = diff_lines(first, log.line(b), first.side(side))
    if json:
        say_json(found)
    else:
        show_diff(first.opening, found, every)
