"""The arguments and flags that commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from hotwash.domain.errors import Refused


def no_stray_flags(words: list[str]) -> None:
    """Commands that take words let unknown flags through, since an answer may be -3."""
    for word in words:
        if word.startswith("--"):
            raise Refused(f"There is no flag {word}. --help lists the flags.")


GameFile = Annotated[Path, Argument(metavar="GAME", help="The game file.", show_default=False)]
Branch = Annotated[str, Option("--branch", metavar="NAME", help="The line to use.")]
At = Annotated[str | None, Option("--at", metavar="POS", help="An event number, t3, t3:PHASE, a bookmark, or end.")]
As = Annotated[str | None, Option("--as", metavar="SIDE", help="Limit it to what this side knew, or a spectator.")]
AsPlayer = Annotated[str | None, Option("--as", metavar="SIDE", help="Use only what this side knew.")]
Json = Annotated[bool, Option("--json", help="Print only JSON.")]
Force = Annotated[bool, Option("--force", help="Overwrite the file if it exists.")]
Output = Annotated[Path, Option("--output", "-o", metavar="FILE", help="The file to write.")]
Seed = Annotated[int | None, Option("--seed", metavar="N", help="Makes the engine's dice repeatable.")]
Readings = Annotated[
    list[str] | None, Option("--reading", metavar="ID=VALUE", help="A reading of an unclear rule. Repeatable.")
]
Options = Annotated[list[str] | None, Option("--option", metavar="ID", help="An optional rule, or all. Repeatable.")]
Author = Annotated[str, Option("--author", metavar="NAME", envvar="HOTWASH_AUTHOR", help="Who is doing this.")]
Reason = Annotated[str | None, Option("--why", metavar="TEXT", help="The reason, for the record.")]
Quiet = Annotated[bool, Option("--quiet", help="Do not print the next question.")]
