"""A line chart of an estimate through a game, with its error band and numbered marks."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markupsafe import Markup

from hotwash.adapters.drawing.sheet import Box
from hotwash.adapters.drawing.svg import INK, PAPER, SANS, WHITE, mixed, number, tag, trace

_LINE, _BAND, _MARK = "#35513c", "#c9d6c4", "#a35f00"
_FAINT, _RULE = mixed(INK, PAPER, 0.3), mixed(INK, PAPER, 0.85)


class ChartPoint(NamedTuple):
    """An estimate after event `n`, with its interval."""

    n: int
    mean: float
    low: float
    high: float


class Mark(NamedTuple):
    """A moment, the estimate just after it, and a link to it."""

    n: int
    value: float
    title: str
    href: str


def curve(
    estimates: Sequence[ChartPoint], marks: Sequence[Mark], turns: Sequence[int], width: int, height: int
) -> Markup:
    """The chart as SVG. `turns` has the number of each turn's first event."""
    plot = Box(40, 14, width - 54, height - 38)
    ticks = _ticks(min(e.low for e in estimates), max(e.high for e in estimates))
    first, last = estimates[0].n, estimates[-1].n

    def x(n: int) -> float:
        return plot.x + plot.width * (n - first) / max(last - first, 1)

    def y(value: float) -> float:
        return plot.y + plot.height * (ticks[-1] - value) / (ticks[-1] - ticks[0])

    def axes() -> Iterator[Markup]:
        for tick in ticks:
            yield tag("path", d=f"M{plot.x} {round(y(tick))}h{plot.width}", stroke=_FAINT if tick == 0 else _RULE)
            yield tag("text", number(tick), x=plot.x - 6, y=y(tick) + 4, text_anchor="end")
        clear = 0.0
        for turn, n in enumerate(turns, 1):
            if first <= n <= last and x(n) >= clear:
                clear = x(n) + 28
                yield tag("path", d=f"M{round(x(n))} {plot.y}v{plot.height + 5}", stroke=_RULE)
                yield tag("text", f"T{turn}", x=x(n), y=height - 6, text_anchor="middle")

    def pin(rank: int, mark: Mark) -> Markup:
        return tag(
            "a",
            tag("title", mark.title),
            tag("circle", cx=x(mark.n), cy=y(mark.value), r=9, fill=_MARK, stroke=WHITE, stroke_width=1.5),
            tag("text", str(rank), x=x(mark.n), y=y(mark.value) + 4, fill=WHITE, font_weight="bold"),
            href=mark.href,
            data_n=mark.n,
            text_anchor="middle",
        )

    band = [(x(e.n), y(e.high)) for e in estimates] + [(x(e.n), y(e.low)) for e in reversed(estimates)]
    line = trace((x(e.n), y(e.mean)) for e in estimates)
    return tag(
        "svg",
        tag("rect", width=width, height=height, fill="#fffdf7"),
        *axes(),
        tag("path", d=trace(band, closed=True), fill=_BAND, fill_opacity=0.8),
        tag("path", d=line, fill="none", stroke=_LINE, stroke_width=2, stroke_linejoin="round"),
        *reversed([pin(rank, mark) for rank, mark in enumerate(marks, 1)]),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width} {height}",
        font_family=SANS,
        font_size=11,
        fill=_FAINT,
    )


def _ticks(low: float, high: float) -> list[float]:
    """A few round numbers that enclose a range."""
    if high - low < 1:
        low, high = low - 1, high + 1
    power = 10.0 ** math.floor(math.log10((high - low) / 5))
    step = next(k * power for k in (1, 2, 5, 10) if (high - low) / (k * power) <= 5)
    return [k * step for k in range(math.floor(low / step), math.ceil(high / step) + 1)]
