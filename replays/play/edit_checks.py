"""Checks made when an edit is first typed. A logged edit is never put through them again."""

import re
from collections.abc import Collection, Sequence

from hotwash.domain import events as ev
from hotwash.domain.engine.umpire import UNIT_KEYS, Edit, read_edit
from hotwash.domain.errors import Refused, quoted, suggestion
from hotwash.domain.model import is_bookkeeping
from hotwash.domain.state import State
from hotwash.projections.secrecy import keeps_secrets
from hotwash.projections.views import opening_of, seen


class NearMiss(Refused):
    """A new trait or marker whose name looks like a misspelling. The caller adds how to insist."""


def read_edit_as(events: Sequence[ev.Event], state: State, words: Sequence[str], side: str | None) -> Edit:
    """Check an edit against what a side knows, so that neither the edit nor its refusal depends on a secret."""
    if side is None or not keeps_secrets(events, side):
        return read_edit(state, words)
    view = state.view(side)
    edit = read_edit(view, words)
    # Whether a name is free would tell the side whether something hidden has it.
    if edit.new_unit or (edit.marker and edit.marker not in view.marked):
        raise Refused(f"This game keeps secrets from {side}, so only the umpire may add a unit or a marker.")
    return edit


def new_names(events: Sequence[ev.Event], edit: Edit, side: str | None, *, insist: bool) -> list[str]:
    """The edit's traits or marker that the game has never had. Raises `NearMiss`, unless the user insists."""
    history = [event for _, event in seen(events, side)]
    if edit.marker:
        what, names = "marker", [edit.marker]
        known = {event.marker for event in history if isinstance(event, ev.MarkerChanged)}
    else:
        what, names = "trait", list(edit.traits)
        holders = [*opening_of(events).rulebook.kinds.values(), *history]
        known = {*UNIT_KEYS, *(trait for holder in holders for trait in getattr(holder, "traits", None) or ())}
    new = [name for name in names if name not in known]
    for name in new:
        if not insist and (hint := _near_miss(name, known)):
            raise NearMiss(f"This game has no {what} {quoted(name)}.{hint} Nothing was changed.")
    return new


def new_name_notice(name: str) -> str:
    return f"{quoted(name)} is new: this game had no trait or marker of that name, so the rules may not use it."


def _near_miss(name: str, known: Collection[str]) -> str:
    """`smoke-2` after `smoke-1` is the next of a series, and no slip."""
    series = re.compile(rf"{re.escape(name.rstrip('-0123456789'))}[-0-9]*")
    if any(map(series.fullmatch, known)) and name[-1].isdigit():
        return ""
    return suggestion(name, sorted(other for other in known if not is_bookkeeping(other)))
