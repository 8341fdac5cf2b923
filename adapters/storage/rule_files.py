"""Reads the other rules that a user asks for, from single values and a file."""

from collections.abc import Mapping
from pathlib import Path

from hotwash.adapters.storage import files
from hotwash.domain.scenarios.amendments import Amendment
from hotwash.replays.log.lines import Line


def amendment_for(line: Line, values: Mapping[str, object] | None, rules: str | Path | None) -> Amendment | None:
    if not values and rules is None:
        return None
    file = None if rules is None else (files.read_text(Path(rules)), Path(rules).name)
    return Amendment.of(line.state().opening, values, file)
