"""What a review found, in the debrief's words."""

from collections.abc import Iterator

from hotwash.adapters.drawing.curve import ChartPoint, Mark, curve
from hotwash.adapters.reports.blocks import Block, Bullets, Figure, Link, Paragraph, RichText, Strong
from hotwash.adapters.reports.source import Source
from hotwash.adapters.viewer.page_types import Swing, TurningPoints
from hotwash.domain.events import TurnStarted
from hotwash.projections.debrief.naming import during
from hotwash.projections.phrases import capital, side_name
from hotwash.projections.statistics import interval
from hotwash.replays.log.lines import Line
from hotwash.replays.review.results import Mistake, Review

MOST_SWINGS = 5
IN_LESSONS = 3
"""How many mistakes the first screen has."""


def turning_points_of(line: Line, review: Review) -> TurningPoints:
    """A review's mistakes and rolls that were worth most."""
    worths = [
        (one["gain"], one["n"], one["turn"], f"a mistake by {side_name(line.opening, one['side'])}", text)
        for one in review["mistakes"]
        for text in [one["played_order"]["text"]]
    ]
    rolls = review["luckiest"] + review["unluckiest"]
    worths += [(abs(one["worth"]), one["n"], one["turn"], "a roll", one["text"]) for one in rolls]
    swings: list[Swing] = [
        {"n": n, "change": f"{f'Turn {turn}' if turn else 'Set-up'}: {what}, worth {worth:.1f}.", "text": text}
        for worth, n, turn, what, text in sorted(worths, reverse=True)[:MOST_SWINGS]
    ]
    points = [ChartPoint(one["n"], mean, low, high) for one in review["curve"] for low, mean, high in [interval(one)]]
    marks = [
        Mark(n, min(points, key=lambda point: abs(point.n - n)).mean, swing["text"], f"#branch={line.name}&at={n}")
        for swing in swings
        for n in [swing["n"]]
    ]
    turns = [n for n, event in enumerate(line.events, 1) if isinstance(event, TurnStarted)]
    return {
        "title": f"Expected final {review['measure']}",
        "verdict": " ".join(filter(None, (review["text"], review["caveat"]))),
        "chart": curve(points, marks, turns, 760, 260),
        "thumbnail": curve(points, marks, turns, 330, 190),
        "swings": swings,
        "method": review["method"],
    }


def clear_swings(turning: TurningPoints | None) -> list[Swing]:
    return [swing for swing in turning["swings"] if "within the noise" not in swing["change"]] if turning else []


def mistake(source: Source, found: Mistake) -> RichText:
    who, when = source.account.names.side(found["side"]), during(found["turn"], found["turn"])
    played, better = (order["text"].rstrip(".") for order in (found["played_order"], found["better_order"]))
    gain = f"{found['gain']:.1f} points ({found['low']:.1f} to {found['high']:.1f})"
    return f"{capital(when)}, {who} ordered “{played}”. “{better}” was better by {gain}. ", source.link(found["n"])


def lost_objectives(source: Source, review: Review) -> list[RichText]:
    """Those whose loss can be put down to a moment."""
    names = source.account.names
    return [
        (f"{capital(names.side(lost['side']))} fell short of “{lost['objective']}”. {lost['text']} ", source.link(n))
        for lost in review["objectives"]
        if (n := lost["n"])
    ]


def expected_result(source: Source) -> Iterator[Block]:
    """The appendix with the curve, its largest changes, every mistake, and the method."""
    if not (turning := source.turning):
        return
    yield Figure("expected-score", turning["title"], turning["chart"])
    if swings := [(Strong(swing["change"]), " ", Link(swing["n"], swing["text"])) for swing in turning["swings"]]:
        yield Bullets(swings, numbered=True)
    if source.review and (mistakes := source.review["mistakes"]):
        yield Paragraph(Strong("Every mistake, worst first"))
        yield Bullets([mistake(source, found) for found in mistakes])
    yield Paragraph(turning["method"], aside=True)
