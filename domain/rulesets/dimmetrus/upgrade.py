"""Scenarios of earlier versions keep the rules that they were written for."""

from typing import Any


def upgrade(data: dict[str, Any], version: int) -> dict[str, Any]:
    if version < 2:
        for part, key, old in (("morale", "cornered_by", 0), ("assault", "free_capture", False)):
            if isinstance(data.get(part), dict):
                data[part].setdefault(key, old)
    return data
