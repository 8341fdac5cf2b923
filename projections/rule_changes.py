"""A change of the scenario's values, in words."""

import json
from collections.abc import Sequence

from hotwash.domain.events import GameStarted, ValueChange
from hotwash.projections.glossary import key_names
from hotwash.projections.phrases import trail

LONGEST_VALUE = 60


def changes_text(changes: Sequence[ValueChange], opening: GameStarted | None = None) -> str:
    """Every key is told, however many, so that none can hide behind the others. Given an opening, it goes by name."""
    told = (_change(change, key_name(opening, change.key) if opening else change.key) for change in changes)
    return "; ".join(told) or "the rules are as they were"


def key_name(opening: GameStarted, key: str) -> str:
    return trail(key_names(opening, key))


def _change(change: ValueChange, name: str) -> str:
    if change.value is None:
        return f"{name} is left out"
    if isinstance(change.was, str) and isinstance(change.value, str) and "\n" in change.was + change.value:
        old, new = ([" ".join(row.split()) for row in text.splitlines()] for text in (change.was, change.value))
        rows, gone = [row for row in new if row not in old], [row for row in old if row not in new]
        if rows and gone:
            return f"{name} has {_rows(rows)} in place of {_rows(gone)}"
    was, value = (json.dumps(item, ensure_ascii=False) for item in (change.was, change.value))
    return f"{name} is {value}" + f", not {was}" * (change.was is not None and len(was) <= LONGEST_VALUE)


def _rows(rows: Sequence[str]) -> str:
    return " and ".join(f'"{row}"' for row in rows if row)
