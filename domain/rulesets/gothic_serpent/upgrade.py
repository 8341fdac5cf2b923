"""Scenarios that were written for an earlier version keep that version's house rules."""

from typing import Any

VERSION_1: dict[str, dict[str, bool | None]] = {
    "house_rules": {
        "laws": None,
        "seats": None,
        "wounded_come_first": False,
        "convoy_seen_on_the_way": False,
        "retreat_by_doors": False,
        "helicopters_count_as_fire": False,
    },
    "score": {"unattended": None, "still_in_city": None},
}


def upgrade(data: dict[str, Any], version: int) -> dict[str, Any]:
    if version < 2:
        for key, values in VERSION_1.items():
            # Anything but a table is left for the model to refuse.
            if isinstance(table := data.setdefault(key, {}), dict):
                for name, value in values.items():
                    table.setdefault(name, value)
    return data
