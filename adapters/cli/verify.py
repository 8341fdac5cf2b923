"""The command `verify`."""

from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from hotwash.adapters.cli import FOUND
from hotwash.adapters.cli.options import Branch, Force, GameFile, Json
from hotwash.adapters.storage.integrity import verify_file
from hotwash.adapters.terminal.screen import say, say_json
from hotwash.projections.phrases import counted
from hotwash.replays.log.journal import MAIN


def verify(
    game: GameFile,
    receipt: Annotated[str | None, Option(metavar="CODE", help="A receipt that was printed earlier.")] = None,
    receipts: Annotated[Path | None, Option(metavar="FILE", help="The receipts that a seat has saved.")] = None,
    salvage: Annotated[Path | None, Option(metavar="NEW", help="Save the sound part to this new file.")] = None,
    force: Force = False,
    branch: Branch = MAIN,
    json: Json = False,
) -> None:
    """Check every branch's hash chain, and that an earlier receipt still holds."""
    found = verify_file(game, receipt, salvage, force, branch, receipts)
    if json:
        say_json(found)
    else:
        for finding in found["findings"]:
            say((finding["text"], "red"))
        if found["ok"]:
            lines = counted(found["branches"], "line")
            say(("Sound: ", "green"), f"{found['events']} events in {lines}, and the journal, match their hashes.")
            say(f"The receipt's history is still on the {branch} line." if receipt else f"Receipt: {found['receipt']}")
            if receipts:
                say("All that the seat was shown is still in the game. `hotwash audit` lists what was taken back.")
        if salvage:
            say(f"Saved the {found['events']} sound events to {salvage}.")
    raise Exit(0 if found["ok"] else FOUND)
