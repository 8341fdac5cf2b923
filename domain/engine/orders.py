"""Menus of orders: what a unit can be told to do, and why it cannot do the rest."""

from collections.abc import Callable, Mapping
from typing import Any, Generic, NamedTuple, TypeVar

from hotwash.domain.engine.questions import Objection
from hotwash.domain.engine.table import Table
from hotwash.domain.state import Unit

T = TypeVar("T")
"""What an order is given to: a unit, a party, or whatever else the rules need to know."""


class Order(NamedTuple, Generic[T]):
    """One line of a menu. `objection` says why it cannot be given now, or returns None if it can."""

    hint: str
    carry_out: Callable[[Table[Any], T], object]
    objection: Callable[[Table[Any], T], Objection | None] | None = None


class Menu(Generic[T]):
    """Orders by the word that gives each, in the order in which they are offered.

    `barred` gives objections to several words at once, where one cause rules out many. They come before an order's own.
    """

    def __init__(
        self,
        orders: Mapping[str, Order[T]],
        *,
        topic: str = "action",
        barred: Callable[[Table[Any], T], Mapping[str, Objection]] | None = None,
        anyone: bool = False,
    ) -> None:
        self.orders = orders
        self._topic, self._barred, self._anyone = topic, barred, anyone
        self._hints = {word: order.hint for word, order in orders.items() if order.hint}
        self._objections = {word: order.objection for word, order in orders.items() if order.objection}

    def objections(self, table: Table[Any], subject: T) -> dict[str, Objection]:
        """Each order that cannot be given now, with the reason."""
        found = dict(self._barred(table, subject)) if self._barred else {}
        for word, objection in self._objections.items():
            if word not in found and (raised := objection(table, subject)):
                found[word] = raised
        return found

    def choose(self, table: Table[Any], rule: str, who: Unit | str, prompt: str, subject: T) -> str:
        """Ask for one of the orders that can be given. Any other is refused with its objection."""
        barred = self.objections(table, subject)
        options = [word for word in self.orders if word not in barred]
        return table.choose(
            rule, who, self._topic, prompt, options, hints=self._hints, why_not=barred.get, anyone=self._anyone
        )

    def give(self, table: Table[Any], rule: str, who: Unit | str, prompt: str, subject: T) -> str:
        """Ask for an order, carry it out, and return its word."""
        word = self.choose(table, rule, who, prompt, subject)
        self.orders[word].carry_out(table, subject)
        return word
