"""The commands `export` and `import`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from hotwash.adapters.cli.options import As, Branch, Force, GameFile, Json, Output
from hotwash.adapters.cli.play import show_status
from hotwash.adapters.storage import exports, imports
from hotwash.adapters.storage.sqlite_store import open_log
from hotwash.adapters.terminal.progress import working
from hotwash.adapters.terminal.screen import command, say, say_written
from hotwash.replays.exchange.importing import Imported
from hotwash.replays.log.journal import MAIN

_OUTCOMES = {
    "new": "Imported the line {name}.",
    "continuation": "{name} is a continuation from event {shared}. It is appended.",
    "fork": "{name} is a fork: the last event that the two copies share is {shared}. Theirs is kept as {kept_as}. "
    "`hotwash promote GAME {kept_as}` gives way to it.",
}


def export(
    game: GameFile, output: Output, branch: Branch = MAIN, side: As = None, force: Force = False, json: Json = False
) -> None:
    """Write everything (.jsonl), a transcript (.txt) or a spreadsheet (.csv)."""
    with open_log(game) as log:
        line = log.line(branch)
        exports.export(log, line, output, line.side(side), force)
    say_written(output, json)


def import_(
    files: Annotated[list[Path], Argument(metavar="FILE...", help="An export, or VASSAL's logs and saves.")],
    game: GameFile,
    module: Annotated[Path | None, Option(metavar="FILE.vmod", help="The logs' module. It is needed once.")] = None,
    side: As = None,
    force: Annotated[bool, Option("--force", help="Replace the game, in place of joining the two.")] = False,
    json: Json = False,
) -> None:
    """Make a game from an export or from VASSAL's logs, or add them to the game that they belong to."""
    with working("Importing. A large module can take a minute or two."):
        found = imports.import_files(files, game, module, side, force)
    with open_log(game) as log:
        line = log.line()
        if not json and "added" in found:
            _tell_of_logs(found, game, secrets=side is None and line.state().has_secrets)
            return
        if not json:
            _tell(found, files[0])
        since = next((joined["shared"] for joined in found["lines"][:1] if joined["outcome"] == "continuation"), None)
        show_status(log, line, line.side(side), since=since, json=json, more=found)


def _tell(found: Imported, file: Path) -> None:
    if not found["changed"]:
        say(f"{file} is a duplicate: the game already has all of it. Nothing was changed.")
    for joined in found["lines"]:
        if sentence := _OUTCOMES.get(joined["outcome"]):
            say(sentence.format_map(joined))
        for sentence in joined["checks"]:
            say(f"  {sentence}")
        for caution in joined["cautions"]:
            say((f"  {caution}", "yellow"))
    if found["notes"]:
        say(f"New notes, disputes and rulings: {found['notes']}. `hotwash notes` lists them.")


def _tell_of_logs(found: Imported, game: Path, *, secrets: bool) -> None:
    (main,) = found["lines"]
    say((f"Imported into {game}." if found["changed"] else "Nothing was changed.", "bold"))
    for sentence in main["checks"]:
        say(f"  {sentence}")
    for caution in main["cautions"]:
        say((f"  {caution}", "yellow"))
    if secrets:
        say("Some pieces are masked or hidden. If you are playing, add --as YOUR-SIDE to every command.")
    say(f"Look at it with: {command('serve', game)}")
