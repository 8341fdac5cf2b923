"""What the page is sent of a review, a hint and a rating. `static/analysis-types.js` declares the same."""

from typing import Literal, TypedDict

from hotwash.adapters.drawing.curve import ChartPoint
from hotwash.adapters.drawing.orders import Role
from hotwash.domain.maps.grids import Point


class DrawnOrder(TypedDict):
    """`svg` goes on the map, where it takes in `points`. `badge` stands for it in a legend."""

    role: Role
    words: str
    text: str
    svg: str
    badge: str
    points: list[Point]


class ShownMistake(TypedDict):
    """The order was given just after event `at`, and its line of the log has event `n`."""

    n: int
    at: int
    side: str
    heading: str
    question: str
    repeats: str | None
    """Why the ledger leaves it out, if a worse mistake forgoes the same objective."""
    played: DrawnOrder
    better: DrawnOrder
    gain: str
    objectives: list[str]


class Finding(TypedDict):
    """A sentence about event `n`, if any one stands out. With a `mark`, it is on the timeline too."""

    n: int | None
    heading: str
    text: str
    mark: Literal["up", "down", "turn"] | None


class Findings(TypedDict):
    title: str
    items: list[Finding]


class Analysis(TypedDict):
    """A review of a line's first `length` events. A search for turning points has no ledger and no mistakes."""

    length: int
    title: str
    headline: str
    """The verdict in a few words, if there is one. `verdict` has the figures behind it."""
    verdict: str
    cautions: list[str]
    curve: list[ChartPoint]
    ledger: list[tuple[str, str]]
    mistakes: list[ShownMistake]
    no_mistakes: str
    """What to say if none is listed."""
    sections: list[Findings]
    method: str


class Advice(TypedDict):
    """A hint, or the rating of an order that was tried."""

    verdict: Literal["best", "better", "unclear", "worse"]
    text: str
    order: DrawnOrder
    method: str
