"""A change of the scenario's values, in words."""

import json
from collections.abc import Sequence

from hotwash.domain.events import ValueChange

LONGEST_VALUE = 60


def changes_text(changes: Sequence[ValueChange]) -> str:
    """Every key is named, however many, so that none can hide behind the others."""
    return "; ".join(map(_change, changes)) or "the rules are as they were"


def _change(change: ValueChange) -> str:
    if change.value is None:
        return f"{change.key} is left out"
    if isinstance(change.was, str) and isinstance(change.value, str) and "\n" in change.was + change.value:
        old, new = ([" ".join(row.split()) for row in text.splitlines()] for text in (change.was, change.value))
        rows, gone = [row for row in new if row not in old], [row for row in old if row not in new]
        if rows and gone:
            return f"{change.key} has {_rows(rows)} in place of {_rows(gone)}"
    was, value = (json.dumps(item, ensure_ascii=False) for item in (change.was, change.value))
    return f"{change.key} is {value}" + f", not {was}" * (change.was is not None and len(was) <= LONGEST_VALUE)


def _rows(rows: Sequence[str]) -> str:
    return " and ".join(f'"{row}"' for row in rows if row)
