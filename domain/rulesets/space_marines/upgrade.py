"""Scenarios of earlier versions keep the rules that they were written for."""

from typing import Any


def upgrade(data: dict[str, Any], version: int) -> dict[str, Any]:
    if version < 2 and isinstance(data.get("bugs"), dict):
        data["bugs"].setdefault("ambassador_first", False)
    return data
