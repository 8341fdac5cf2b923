"""What a freeform game should hold, worked out without Hotwash. A line is the list of what was done on it."""

from dataclasses import dataclass, field
from typing import NamedTuple

SIDES = ("blue", "red")
START = {"blue-1": "a3", "red-1": "l3"}


class Act(NamedTuple):
    """An order or an edit: `points SIDE NUMBER`, `move UNIT PLACE` or `roll SIDE DICE`."""

    verb: str
    subject: str
    value: str
    by_umpire: bool = False


@dataclass
class Copy:
    """One player's file."""

    lines: dict[str, list[Act]] = field(default_factory=lambda: {"main": []})
    """One name for each line. A promoted branch's name goes on following main, and is left out."""
    notes: set[str] = field(default_factory=set)


def points(acts):
    return {side: sum(int(a.value) for a in acts if (a.verb, a.subject) == ("points", side)) for side in SIDES}


def places(acts):
    return START | {act.subject: act.value for act in acts if act.verb == "move"}


def rolls(acts):
    return [act.subject for act in acts if act.verb == "roll"]


def begins_with(acts, earlier):
    return acts[: len(earlier)] == earlier
