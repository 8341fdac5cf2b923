"""What bots found in a game, in the debrief's words."""

from collections.abc import Iterator

from hotwash.adapters.reports import mistakes
from hotwash.adapters.reports.blocks import Block, Bullets, Figure, Link, Paragraph, RichText, Strong
from hotwash.adapters.reports.source import Source
from hotwash.adapters.viewer.page_types import Swing, TurningPoints
from hotwash.adapters.viewer.turning_points import CAUSES, charted, turn_name
from hotwash.projections.debrief.english import with_article
from hotwash.projections.phrases import capital, side_name
from hotwash.replays.log.lines import Line
from hotwash.replays.review.ledger import HEADLINES
from hotwash.replays.review.results import Review

MOST_SWINGS = 5

SHORT_SEARCH = (
    "The curve is what bots would make of each position, so it also falls where the dice lead to one that bots play "
    "badly. Only a review can tell bad orders from bad luck."
)

EARLY_FALL = "Where bots would make the same mistake, the curve falls earlier, at whatever led to that position."

_VERDICTS = HEADLINES | {"inconclusive": "The review cannot say whether it was the plan or the dice."}


def turning_points_of(line: Line, review: Review) -> TurningPoints:
    """A review's mistakes and rolls that were worth most."""

    def named(side: str) -> str:
        return with_article(side_name(line.opening, side))

    worths: list[tuple[float, Swing]] = []
    for one in (one for one in review["mistakes"] if not one["repeats"]):
        change = f"{turn_name(one['turn'])}: a mistake cost {named(one['side'])} {one['gain']:.1f} points."
        worths.append(
            (one["gain"], Swing(n=one["n"], change=change, cause="choices", text=one["played_order"]["text"]))
        )
    for roll in review["luckiest"] + review["unluckiest"]:
        worth, did = abs(roll["worth"]), "gained" if roll["worth"] > 0 else "cost"
        change = f"{turn_name(roll['turn'])}: a roll {did} {named(review['side'])} {worth:.1f} points."
        worths.append((worth, Swing(n=roll["n"], change=change, cause="dice", text=roll["text"])))
    largest = [swing for _, swing in sorted(worths, key=lambda pair: -pair[0])[:MOST_SWINGS]]
    return charted(line, review, largest) | {"verdict": " ".join(filter(None, (review["text"], review["caveat"])))}


def without_blame(turning: TurningPoints) -> TurningPoints:
    """A short search puts every mistake that the bot would make too down to the dice, so it may blame no roll."""
    swings: list[Swing] = [
        one | {"change": one["change"].replace(f", {CAUSES['dice']}", "")} for one in turning["swings"]
    ]
    return turning | {"verdict": SHORT_SEARCH, "swings": swings}


def swings_by_people(turning: TurningPoints) -> list[Swing]:
    return [swing for swing in turning["swings"] if swing["cause"] in ("choices", "umpire")]


def verdict(source: Source, review: Review) -> RichText:
    """Linked to the mistake or the roll that weighed most in it. The appendix has its figures."""
    rolls = sorted(review["luckiest"] + review["unluckiest"], key=lambda roll: -abs(roll["worth"]))
    chosen, rolled = [one["n"] for one in review["mistakes"]], [one["n"] for one in rolls]
    n = next(iter(rolled + chosen if review["verdict"] == "dice" else chosen + rolled), len(source.line))
    ledger, now = review["ledger"], "it ended at" if review["over"] else "they now expect"
    measure = review["measure"].replace(
        side_name(source.line.opening, review["side"]), source.account.names.side(review["side"])
    )
    text = f"Bots would expect a {measure} of about {ledger['expected']:z.0f}, and {now} {ledger['final']:z.0f}."
    if not (review["mistakes"] or review["stopped"]):
        text += " No order was shown to be a mistake."
    notes = "The review was stopped early." if review["stopped"] else review["caveat"]
    return Strong(_VERDICTS[review["verdict"]]), f" {text} {f'{notes} ' if notes else ''}", source.link(n)


def lost_objectives(source: Source, review: Review) -> list[RichText]:
    """Those whose loss can be put down to a moment, other than a mistake that is told already."""
    names, told = source.account.names, {mistake["n"] for mistake in review["mistakes"]}
    return [
        (f"{capital(names.side(lost['side']))} missed “{lost['objective']}”. {lost['text']} ", source.link(n))
        for lost in review["objectives"]
        if (n := lost["n"]) and n not in told
    ]


def expected_result(source: Source) -> Iterator[Block]:
    """The appendix with the curve, its largest changes, every mistake, and the method."""
    if not (turning := source.turning):
        return
    yield Figure("expected-score", turning["title"], turning["chart"])
    yield Paragraph(turning["verdict"])
    if swings := [(Strong(swing["change"]), " ", Link(swing["n"], swing["text"])) for swing in turning["swings"]]:
        yield Bullets(swings, numbered=True)
    if source.review and (found := source.review["mistakes"]):
        yield Paragraph(EARLY_FALL, aside=True)
        yield Paragraph(Strong("Every mistake, worst first"))
        yield Bullets([source.linked([mistakes.in_full(source, one)]) for one in found])
    yield Paragraph(turning["method"], aside=True)
