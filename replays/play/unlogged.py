"""Finds what a rule or a bot has changed without an event, before its play is written."""

from collections.abc import Iterator, Mapping
from dataclasses import fields

from hotwash.domain.engine.referee import Progress
from hotwash.domain.errors import Refused
from hotwash.domain.state import State, Unit

_PARTS = [field.name for field in fields(State) if field.name != "opening" and not field.name.startswith("_")]


def check_logged(before: State, progress: Progress) -> None:
    """Refuse play whose events, folded into `before`, do not give the state that the rules played on."""
    for event in progress.events:
        before.apply(event)
    if change := next(differences(progress.state, before), None):
        raise Refused(
            f"A rule or a bot of {before.opening.ruleset} changed {'the game' if before.has_secrets else change} "
            "without an event, so the log would not tell what happened. Nothing was written. "
            "Tell the rule set's author, who must make every change through the table."
        )


def differences(live: State, folded: State) -> Iterator[str]:
    """Each thing in which two states differ, in words."""
    for part in _PARTS:
        ours, theirs = getattr(live, part), getattr(folded, part)
        if ours == theirs:
            continue
        if not isinstance(ours, Mapping):
            yield f"state.{part}"
            continue
        for name in {**ours, **theirs}:
            now, before = ours.get(name), theirs.get(name)
            if isinstance(now, Unit) and isinstance(before, Unit):
                changed = (
                    field.name for field in fields(Unit) if getattr(now, field.name) != getattr(before, field.name)
                )
                yield from (f"the {field} of {name}" for field in changed)
            elif now != before:
                yield f"state.{part}[{name!r}]"
