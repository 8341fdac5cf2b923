"""All printing goes through here, so that users' text stays text: no markup, and no control characters."""

import json
import re
import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, TypeAlias

from rich.console import Console
from rich.text import Text

from hotwash.projections.escaping import escape_controls

if TYPE_CHECKING:
    from rich.table import Table

Piece: TypeAlias = str | tuple[str, str]
"""Some text, or some text and its style."""

PIPED_WIDTH = 120


def command(*words: object) -> str:
    """A command for the user to copy. Double quotes work in every shell, Windows' too."""
    return " ".join(["hotwash", *(f'"{word}"' if re.search(r"[\s&()';]", str(word)) else str(word) for word in words)])


def console(*, errors: bool = False) -> Console:
    made = Console(stderr=errors, markup=False, emoji=False, highlight=False)
    if not made.is_terminal:
        made.width = PIPED_WIDTH
    return made


def styled(*pieces: Piece) -> Text:
    return Text.assemble(*(escape_controls(p) if isinstance(p, str) else (escape_controls(p[0]), p[1]) for p in pieces))


def say(*pieces: Piece) -> None:
    say_all([styled(*pieces)])


def say_all(lines: Iterable[Text], *, hang: int | None = 0, errors: bool = False) -> None:
    """At a terminal, long lines wrap between words, past a margin of `hang`; with None, never. Pipes get them whole."""
    out = console(errors=errors)
    for line in lines:
        if not out.is_terminal:
            out.file.write(line.plain + "\n")
        elif hang is None or line.cell_len <= out.width:
            out.print(line, soft_wrap=True)
        else:
            margin = Text("\n" + " " * hang)
            out.print(line[:hang] + margin.join(line[hang:].wrap(out, max(out.width - hang, 20))), soft_wrap=True)


def complain(message: object) -> None:
    say_all([styled((str(message), "red"))], errors=True)


def heading(text: str) -> None:
    say("\n", (text, "bold underline"))


def say_json(data: object) -> None:
    sys.stdout.write(json.dumps(data) + "\n")


def say_written(path: object, json: bool) -> None:
    if json:
        say_json({"file": str(path)})
    else:
        say(f"Wrote {path}.")


def table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A plain table. A column whose name ends in `>` is set to the right."""
    console().print(_table(columns, rows))


def _table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> "Table":
    from rich.table import Table

    made = Table(box=None, pad_edge=False, header_style="bold")
    for name in columns:
        made.add_column(styled(name.rstrip(">")), justify="right" if name.endswith(">") else "left", overflow="fold")
    for row in rows:
        made.add_row(*(cell if isinstance(cell, Text) else styled("" if cell is None else str(cell)) for cell in row))
    return made
