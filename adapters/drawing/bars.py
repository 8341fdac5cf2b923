"""A bar chart of counts, each against the count that chance would give."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markupsafe import Markup

from hotwash.adapters.drawing.sheet import Box
from hotwash.adapters.drawing.svg import INK, PAPER, RED, SANS, ems, mixed, number, tag

_BAR, _EXPECTED = "#7f9a82", "#a35f00"
_FAINT = mixed(INK, PAPER, 0.3)
_TEXT = 11


class Bar(NamedTuple):
    label: str
    times: int
    expected: float
    unusual: bool = False


def bars(counts: Sequence[Bar], title: str, width: int = 330, height: int = 110) -> Markup:
    """The chart as SVG. Where the bars are too narrow for their words, only some are labelled."""
    plot = Box(4, 16, width - 8, height - 36)
    floor, each = plot.y + plot.height, plot.width / len(counts)
    scale = plot.height / max(1, *(max(bar.times, bar.expected) for bar in counts))
    every = int(max(ems(bar.label) for bar in counts) * _TEXT // each) + 1

    def drawn(index: int, bar: Bar) -> Iterator[Markup]:
        middle, half, tall = plot.x + each * (index + 0.5), min(each * 0.36, 22), bar.times * scale
        tip = tag("title", f"{bar.label}: {bar.times:,}, against {bar.expected:,.1f} expected")
        colour = RED if bar.unusual else _BAR
        yield tag("rect", tip, x=middle - half, y=floor - tall, width=2 * half, height=tall, fill=colour)
        level = f"M{number(middle - half * 1.3)} {number(floor - bar.expected * scale)}h{number(half * 2.6)}"
        yield tag("path", d=level, stroke=_EXPECTED, stroke_width=2)
        if ems(f"{bar.times:,}") * _TEXT < each:
            yield tag("text", f"{bar.times:,}", x=middle, y=floor - max(tall, bar.expected * scale) - 4, fill=INK)
        if index % every == 0:
            yield tag("text", bar.label, x=middle, y=height - 6)

    return tag(
        "svg",
        *(part for index, bar in enumerate(counts) for part in drawn(index, bar)),
        tag("path", d=f"M{plot.x} {floor}h{plot.width}", stroke=_FAINT),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width} {height}",
        role="img",
        aria_label=f"{title}. " + ", ".join(f"{bar.label}: {bar.times:,}" for bar in counts),
        font_family=SANS,
        font_size=_TEXT,
        text_anchor="middle",
        fill=_FAINT,
    )
