"""Whole orders. The log holds a choice for each word, and an order is one side's unbroken run of them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Final, NamedTuple

from hotwash.domain.events import FORCED, ChoiceMade, DiceKeyed, DiceRolled, Event, MarkerChanged, UnitChanged

_BOOKKEEPING: Final = frozenset({DiceKeyed, MarkerChanged, UnitChanged})
"""Rules may keep their books between two words of an order."""


class Order(NamedTuple):
    """The choices that make up one order, each with its event number."""

    choices: tuple[tuple[int, ChoiceMade], ...]

    @property
    def n(self) -> int:
        return self.choices[0][0]

    @property
    def side(self) -> str:
        return self.choices[-1][1].side

    @property
    def unit(self) -> str | None:
        return next((choice.unit for _, choice in self.choices if choice.unit), None)

    @property
    def by(self) -> str:
        """A person or a bot; or `rule`, if no word of it was a real choice."""
        for _, choice in self.choices:
            if choice.by != FORCED:
                return choice.by
        return FORCED

    @property
    def words(self) -> str:
        return " ".join(choice.choice for _, choice in self.choices)


def continues(last: ChoiceMade, choice: ChoiceMade) -> bool:
    """One side goes on choosing; or whoever keeps the log has just named the side or unit that the order is for."""
    return choice.side == last.side or (choice.rule == last.rule and last.choice in (choice.side, choice.unit))


def orders(numbered: Iterable[tuple[int, Event]]) -> Iterator[Order]:
    run: list[tuple[int, ChoiceMade]] = []
    for n, event in numbered:
        # By name, since `isinstance` is slow to say no of a pydantic class.
        if event.type == "choice_made":
            if run and not continues(run[-1][1], event):
                yield Order(tuple(run))
                run = []
            run.append((n, event))
        elif run and type(event) not in _BOOKKEEPING:
            yield Order(tuple(run))
            run = []
    if run:
        yield Order(tuple(run))


def count_actions(events: Sequence[Event]) -> tuple[int, int]:
    """How many rolls there are, and how many of the `orders` were a real choice. It makes no `Order`, for speed."""
    rolls, chosen, counted = 0, 0, False
    last: ChoiceMade | None = None
    for event in events:
        if type(event) is ChoiceMade:
            counted = counted and last is not None and continues(last, event)
            if not counted and event.by != FORCED:
                chosen, counted = chosen + 1, True
            last = event
        elif type(event) is DiceRolled:
            rolls, last = rolls + 1, None
        elif last is not None and type(event) not in _BOOKKEEPING:
            last = None
    return rolls, chosen
