"""Compares the events of two runs of the same play, and lists the stretches whose outcomes differ."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from hotwash.domain import events as ev
from hotwash.projections.narrative import NarratedEvent, story

_IGNORED_FIELDS: dict[str, Any] = {
    **dict.fromkeys(("cause", "key", "original", "source", "by", "player", "casualty", "text", "how", "reason"), True),
    **dict.fromkeys(("target", "least", "modifiers", "bands", "copies", "among"), True),
    "opposed": {"modifiers"},
}
"""A roll that needed 4 instead of 3 has not come out differently. If it matters, the result that follows shows it."""


class Change(NamedTuple):
    """What only the old line has, and only the new, between two answers that both have."""

    after: NarratedEvent | None
    """The first of those answers, as the old line has it."""
    old: list[NarratedEvent]
    new: list[NarratedEvent]


def contrast(old: Sequence[NarratedEvent], new: Sequence[NarratedEvent], pairs: Mapping[int, int]) -> Iterator[Change]:
    """`pairs` gives the new number of each old answer whose question came up again."""
    ours, theirs = ({told.n: k for k, told in enumerate(side)} for side in (old, new))
    anchors = [(-1, -1)]
    for was, n in sorted(pairs.items()):
        if was in ours and theirs.get(n, -1) > anchors[-1][1] and is_alike(old[ours[was]].event, new[theirs[n]].event):
            anchors.append((ours[was], theirs[n]))
    for (a, b), (a_end, b_end) in zip(anchors, [*anchors[1:], (len(old), len(new))], strict=True):
        before, after = old[a + 1 : a_end], new[b + 1 : b_end]
        change = Change(old[a] if a >= 0 else None, _without(before, after), _without(after, before))
        if change.old or change.new:
            yield change


def is_alike(a: ev.Event, b: ev.Event) -> bool:
    return _outcome(a) == _outcome(b)


def retell(told: Sequence[NarratedEvent]) -> list[str]:
    return [passage.text for passage in story(told)]


def _outcome(event: ev.Event) -> str:
    return event.model_dump_json(exclude=_IGNORED_FIELDS)


def _without(these: Sequence[NarratedEvent], those: Sequence[NarratedEvent]) -> list[NarratedEvent]:
    spare, left = Counter(_outcome(told.event) for told in those), []
    for told in these:
        spare[outcome := _outcome(told.event)] -= 1
        if spare[outcome] < 0 and not isinstance(
            told.event, ev.StepEnded | ev.DiceKeyed | ev.ReadingChanged | ev.RulesChanged
        ):
            left.append(told)
    return left
