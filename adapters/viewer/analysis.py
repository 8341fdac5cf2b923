"""A review, a hint and a rating in the page's words, with their orders drawn."""

from collections.abc import Iterable, Mapping
from functools import partial

from hotwash.adapters.drawing.sheet import Sheet
from hotwash.adapters.viewer.analysis_types import Advice, Analysis, Finding, Findings, ShownMistake
from hotwash.adapters.viewer.drawn_orders import OrderDrawer
from hotwash.adapters.viewer.page_types import TurningPoints
from hotwash.adapters.viewer.turning_points import chart_points, turn_name
from hotwash.projections.phrases import counted, side_name
from hotwash.projections.statistics import Estimate
from hotwash.replays.log.lines import Line
from hotwash.replays.review.results import Hint, Mistake, Rating, Review, RollWorth

_SAME_ORDER = "Well found. That is the order that the review chose."
_RATINGS = {
    "best": "Well found. That is as good as the review's order.",
    "better": "Better than what was played, though the review found better still.",
    "unclear": "No clear difference from what was played.",
    "worse": "Worse than what was played.",
}


def of_review(sheet: Sheet, line: Line, found: Review) -> Analysis:
    name = partial(side_name, line.opening)
    objectives = [
        Finding(n=one["n"], heading=f"{name(one['side'])}: {one['objective']}", text=one["text"], mark=None)
        for one in found["objectives"]
    ]
    sections = {
        f"Luckiest rolls for {name(found['side'])}": _rolls(found["luckiest"]),
        f"Unluckiest rolls for {name(found['side'])}": _rolls(found["unluckiest"]),
        "Objectives lost": objectives,
    }
    ranks = {one["n"]: rank for rank, one in enumerate(found["mistakes"], 1)}
    stopped = "This review was stopped early, so it may have missed much."
    return {
        "length": len(line),
        "title": f"Expected final {found['measure']}",
        "headline": found["headline"],
        "verdict": found["text"].removeprefix(found["headline"]).lstrip(),
        "cautions": list(filter(None, (found["caveat"], stopped * found["stopped"]))),
        "curve": chart_points(found["curve"]),
        "ledger": [] if found["stopped"] else _ledger(found),
        "mistakes": [_mistake(sheet, line, found["as"], one, ranks) for one in found["mistakes"]],
        "no_mistakes": "" if found["stopped"] else f"None was confirmed among {counted(found['orders'], 'order')}.",
        "sections": [Findings(title=title, items=items) for title, items in sections.items() if items],
        "method": found["method"],
    }


def of_turning_points(line: Line, found: TurningPoints) -> Analysis:
    """What a report shows when it was written with no review."""
    swings = [Finding(n=one["n"], heading=one["change"], text=one["text"], mark="turn") for one in found["swings"]]
    return {
        "length": len(line),
        "title": found["title"],
        "headline": "",
        "verdict": found["verdict"],
        "cautions": [],
        "curve": found["curve"],
        "ledger": [],
        "mistakes": [],
        "no_mistakes": "",
        "sections": [{"title": "Turning points", "items": swings}] if swings else [],
        "method": found["method"],
    }


def of_hint(sheet: Sheet, line: Line, viewer: str | None, found: Hint) -> Advice:
    """A lead that may be chance is no reason to leave the sensible bot's order."""
    first = found["orders"][0]
    order = first if found["clear"] else next((one for one in found["orders"] if one["words"] == found["own"]), first)
    text = "No other order did clearly better."
    if found["clear"]:
        text = f"It gains {_points(order['gain'])} on what the sensible bot would do."
    drawn = OrderDrawer(sheet, line.state(found["n"], viewer), found["side"]).draw(order, order["words"], "hint")
    method = f"It uses only what {side_name(line.opening, found['side'])} knew. {found['method']}"
    return {"verdict": "better" if found["clear"] else "unclear", "text": text, "order": drawn, "method": method}


def of_rating(sheet: Sheet, line: Line, viewer: str | None, found: Rating, better: str | None) -> Advice:
    order, verdict = found["order"], found["verdict"]
    drawn = OrderDrawer(sheet, line.state(found["at"], viewer), found["side"]).draw(order, order["words"], "tried")
    # The review's figure for its own order is from more games, so a second one would only muddle it.
    if order["words"] == better:
        return {"verdict": "best", "text": _SAME_ORDER, "order": drawn, "method": found["method"]}
    gain = order["gain"]
    change = f" It {'loses' if gain['mean'] < 0 else 'gains'} {_points(gain)}." if round(gain["mean"], 1) else ""
    text = _RATINGS[verdict] if found["against_better"] or verdict != "better" else "Better than what was played."
    return {"verdict": verdict, "text": text + change, "order": drawn, "method": found["method"]}


def _mistake(sheet: Sheet, line: Line, viewer: str | None, found: Mistake, ranks: Mapping[int, int]) -> ShownMistake:
    """`ranks` has each mistake's number in the list, by its event."""
    drawer, side = OrderDrawer(sheet, line.state(found["at"], viewer), found["side"]), found["side"]
    gain = Estimate(mean=found["gain"], low=found["low"], high=found["high"])
    name, repeats = side_name(line.opening, side), None
    cost = f"it cost {name} {found['gain']:.1f} points"
    if found["repeats"]:
        worse = f"mistake {ranks[found['repeats']]}"
        cost = f"{name} missed another chance at what {worse} lost"
        repeats = f"The objective could be lost only once, so its points are charged to {worse} and not again here."
    return {
        "n": found["n"],
        "at": found["at"],
        "side": side,
        "heading": f"{turn_name(found['turn'])}: {cost}",
        "question": found["question"],
        "repeats": repeats,
        "played": drawer.draw(found["played_order"], found["played"], "played"),
        "better": drawer.draw(found["better_order"], found["better"], "better"),
        "gain": f"The better order gains {_points(gain)}, over {counted(found['games'], 'generated game')} of each.",
        "objectives": [
            f"“{aim['text']}” had a chance of {aim['played']:.0%} as played, and {aim['better']:.0%} with the better."
            for aim in found["objectives"]
        ],
    }


def _points(gain: Estimate) -> str:
    """The size of a gain or of a loss: `4.0 points (2.5 to 5.5)`."""
    sign, low, high = -1 if gain["mean"] < 0 else 1, gain["low"], gain["high"]
    size = f"{abs(gain['mean']):.1f} points"
    if low is None or high is None or f"{low:z.1f}" == f"{high:z.1f}":
        return size
    least, most = sorted((sign * low, sign * high))
    return f"{size} ({least:z.1f} to {most:z.1f})"


def _ledger(found: Review) -> list[tuple[str, str]]:
    ledger = found["ledger"]
    changes = {"Mistakes": ledger["choices"], "The dice": ledger["dice"]}
    changes |= {"The umpire's edits": ledger["umpire"]} if ledger["umpire"] else {}
    return [
        ("Expected at the start", f"{ledger['expected']:z.1f}"),
        *((name, f"{change:+z.1f}") for name, change in changes.items()),
        ("Unexplained: small slips, good play, luck that was missed", f"{ledger['unexplained']:+z.1f}"),
        (f"{'Final' if found['over'] else 'Now expected:'} {found['measure']}", f"{ledger['final']:z.1f}"),
    ]


def _rolls(rolls: Iterable[RollWorth]) -> list[Finding]:
    return [
        {
            "n": roll["n"],
            "heading": f"{turn_name(roll['turn'])}: {roll['worth']:+.1f} points",
            "text": roll["text"],
            "mark": "up" if roll["worth"] > 0 else "down",
        }
        for roll in rolls
    ]
