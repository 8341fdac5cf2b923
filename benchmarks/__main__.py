"""Print the benchmarks as a Markdown table. Exits with 1 if a target is missed."""

import os
import platform
import sqlite3
import sys
from importlib import import_module

NAMES = ("playouts", "seeking", "storage", "commands", "redraw", "review", "vassal", "seats")


def main() -> int:
    versions = f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}"
    print(f"{os.cpu_count()} cores, {platform.machine()}, {versions}\n")
    print("| Work | Hotwash | Peer | Ratio | Target | |\n|---|---|---|---|---|---|")
    missed = False
    for name in sys.argv[1:] or NAMES:
        for result in import_module(f"benchmarks.{name}").measure():
            print(result.row(), flush=True)
            missed |= result.met is False
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
