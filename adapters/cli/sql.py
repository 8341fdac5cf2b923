"""The commands `sql` and `tables`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from hotwash.adapters.cli.options import As, Branch, Force, Json, Output
from hotwash.adapters.sql import queries
from hotwash.adapters.sql.tables import game_files, schema, write_tables
from hotwash.adapters.storage import files
from hotwash.adapters.storage.sheets import sheet
from hotwash.adapters.terminal.progress import progress_bar
from hotwash.adapters.terminal.screen import say, say_json, table
from hotwash.domain.errors import Refused
from hotwash.replays.log.journal import MAIN

MOST_SHOWN = 1_000
"""Rows on a terminal, and characters in a cell there. A sheet and JSON have them all."""


def sql(
    query: Annotated[str | None, Argument(metavar="QUERY", help="A SELECT, or the name of an example.")] = None,
    games: Annotated[
        list[Path] | None, Argument(metavar="GAME...", help="Game files or folders, or one file from `tables`.")
    ] = None,
    examples: Annotated[bool, Option("--examples", help="Print the example queries.")] = False,
    show_schema: Annotated[bool, Option("--schema", help="Print the tables and their columns.")] = False,
    csv: Annotated[Path | None, Option("--csv", "-o", metavar="FILE.csv", help="Write the answer as a sheet.")] = None,
    force: Force = False,
    branch: Branch = MAIN,
    side: As = None,
    json: Json = False,
) -> None:
    """Ask a question of one game or many in SQL. It cannot change them."""
    if examples or show_schema:
        _explain(examples, json)
        return
    if query is None or not games:
        raise Refused("Give a query and then a game: hotwash sql results GAME. `hotwash sql --examples` has more.")
    if csv:
        files.check_sheet(csv, force, *game_files(games))
    with progress_bar("Reading games") as progress:
        answer = queries.query(query, games, branch=branch, side=side, progress=progress)
    if csv:
        files.write_text(csv, sheet(answer.columns, answer.rows), force, "utf-8-sig")
    if json:
        say_json(answer.data())
    elif csv:
        say(f"Wrote {csv}. Rows: {len(answer.rows):,}.")
    else:
        _show(answer)


def tables(
    games: Annotated[list[Path], Argument(metavar="GAME...", help="Game files, or folders of them.")],
    output: Output,
    force: Force = False,
    branch: Branch = MAIN,
    side: As = None,
    json: Json = False,
) -> None:
    """Write games as SQLite tables, for `sql`, Datasette or any other SQL tool."""
    with progress_bar("Reading games") as progress:
        counts = write_tables(games, output, branch=branch, side=side, force=force, progress=progress)
    if json:
        say_json({"file": str(output), "tables": counts})
    else:
        say(f"Wrote {output}.")
        table(("Table", "Rows>"), ((name, f"{rows:,}") for name, rows in counts.items()))


def _explain(examples: bool, json: bool) -> None:
    if json:
        say_json({name: e._asdict() for name, e in queries.examples().items()} if examples else {"schema": schema()})
    elif examples:
        for name, example in queries.examples().items():
            say((f"{name}: {example.question}", "bold"), f"\n{example.sql}\n")
    else:
        sys.stdout.write(schema())


def _show(answer: queries.Answer) -> None:
    shown = [list(map(_cut, row)) for row in answer.rows[:MOST_SHOWN]]
    figures = [not any(isinstance(row[index], str) for row in shown) for index in range(len(answer.columns))]
    table([name + ">" * right for name, right in zip(answer.columns, figures, strict=True)], shown)
    if not shown:
        say("No rows.")
    elif len(answer.rows) > MOST_SHOWN:
        say((f"These are the first {MOST_SHOWN:,} of {len(answer.rows):,} rows. --csv and --json give all.", "dim"))


def _cut(cell: object) -> object:
    return cell[:MOST_SHOWN] + "..." if isinstance(cell, str) and len(cell) > MOST_SHOWN else cell
