"""The rest of an order, as a page or a shared game holds it between answers."""

from typing import cast

from pydantic import BaseModel

from hotwash.replays.play.plans import Plan


class UnitOrder(BaseModel):
    unit: str
    opening: dict[str, str]
    words: list[str]


class HeldPlan(BaseModel):
    """A `Plan`, checked."""

    text: str
    stream: str
    n: int
    orders: list[UnitOrder]

    def data(self) -> Plan:
        return cast(Plan, self.model_dump())
