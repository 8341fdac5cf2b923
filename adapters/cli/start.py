"""The commands `scenarios`, `rules`, `check` and `new`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from hotwash.adapters.cli import FOUND
from hotwash.adapters.cli.options import As, Branch, Force, GameFile, Json, Options, Readings, Seed
from hotwash.adapters.cli.play import bots_by_side, show_status
from hotwash.adapters.cli.settings import Answers, Bots, Dice, dice_by_side
from hotwash.adapters.storage import games
from hotwash.adapters.storage.sqlite_store import open_log
from hotwash.adapters.terminal.rulebook import show_rule, show_rulebook
from hotwash.adapters.terminal.screen import command, complain, say, say_json, table
from hotwash.domain import registry
from hotwash.domain.model import known, plain
from hotwash.domain.scenarios import loading
from hotwash.replays.log.journal import MAIN
from hotwash.replays.play.words import settings


def scenarios(
    name: Annotated[str | None, Argument(metavar="[NAME]", help="Print this one's TOML.")] = None, json: Json = False
) -> None:
    """List the scenarios, or print one's TOML to copy and change."""
    if name:
        text = registry.scenario_text(plain(name))
        if json:
            say_json({"name": plain(name), "toml": text})
        else:
            # TOML is UTF-8 whatever the console is, and this is mostly sent to a file.
            sys.stdout.flush()
            sys.stdout.buffer.write(text.encode())
        return
    listed = games.list_scenarios()
    if json:
        say_json(listed)
    else:
        table(("Scenario", "Title", "Sides"), ((s["name"], s["title"], ", ".join(s["sides"])) for s in listed))


def rules(
    scenario: Annotated[str, Argument(metavar="SCENARIO", help="A scenario's name or file, or a game file.")],
    rule: Annotated[str | None, Argument(metavar="[RULE]", help="A rule, reading or optional rule.")] = None,
    branch: Branch = MAIN,
    json: Json = False,
) -> None:
    """Read a scenario's rules, readings and optional rules."""
    if Path(scenario).suffix.lower() not in ("", ".toml", ".txt"):
        with open_log(Path(scenario)) as log:
            now = log.line(branch).state()
            opening, readings = now.opening, now.readings
    else:
        opening = loading.opening(games.load_scenario(scenario))
        readings = opening.readings
    book = opening.rulebook
    wanted = known("rule", rule, {**book.rules, **book.readings, **book.options}) if rule else None
    if json:
        say_json(book.data(wanted))
    elif wanted:
        show_rule(book, wanted, readings)
    else:
        show_rulebook(opening, readings)


def check(file: Annotated[Path, Argument(metavar="FILE.toml")], json: Json = False) -> None:
    """Check a scenario file, and try its set-up."""
    found = games.check_file(file)
    if json:
        say_json(found)
    elif found["ok"]:
        say(f"{file} is a sound scenario. Start it with: {command('new', 'GAME', '--scenario', file)}")
    else:
        say("\n".join(found["findings"]))
    for note in () if json else filter(None, [*(f"Warning: {text}" for text in found["warnings"]), found["bots"]]):
        complain(note)
    raise Exit(0 if found["ok"] else FOUND)


def new(
    game: GameFile,
    scenario: Annotated[str, Option(metavar="NAME_OR_FILE", help="See `hotwash scenarios`. Or a VASSAL module.")],
    setup: Annotated[str | None, Option(metavar="NAME", help="One of a VASSAL module's set-ups.")] = None,
    seed: Seed = None,
    dice: Dice = None,
    bot: Bots = None,
    answer: Answers = None,
    reading: Readings = None,
    option: Options = None,
    force: Force = False,
    side: As = None,
    json: Json = False,
) -> None:
    """Start a game."""
    usual, side_dice = dice_by_side(dice)
    games.new_game(
        game,
        scenario,
        seed=seed,
        dice="engine" if usual is None else usual,
        readings=settings(reading or ()),
        options=option or (),
        force=force,
        side_dice=side_dice,
        bots=bots_by_side(bot),
        standing=answer or (),
        setup=setup,
        viewer=side,
    )
    with open_log(game) as log:
        opening = log.line().opening
        if not json:
            say((opening.title, "bold"), f" is set up in {game}.\n", opening.briefing.strip())
            for warning in loading.scenario_of(opening).warnings() if scenario.lower().endswith(".toml") else ():
                complain(f"Warning: {scenario}: {warning}")
        show_status(log, log.line(), log.line().side(side), json=json)
