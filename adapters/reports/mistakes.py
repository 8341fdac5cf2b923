"""A review's mistakes as a player would put them: what was done, what was better, and what came of it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import cast

from hotwash.adapters.reports.blocks import Span
from hotwash.adapters.reports.source import Source
from hotwash.domain.events import ChoiceMade
from hotwash.projections.debrief.english import during, joined, number, was
from hotwash.projections.debrief.statements import Statement, said
from hotwash.projections.debrief.wording import explored
from hotwash.projections.phrases import capital, marker_name, name_of, side_name, word_name
from hotwash.replays.review.results import Mistake, ShownOrder
from hotwash.replays.review.wording import first_mover
from hotwash.replays.whatif.results import figure


def distinct(mistakes: Sequence[Mistake]) -> list[list[Mistake]]:
    """Worst first, each with the lesser ones that gave up the same objective."""
    lessons: dict[int, list[Mistake]] = {}
    for mistake in mistakes:
        lessons.setdefault(mistake["repeats"] or mistake["n"], []).append(mistake)
    return list(lessons.values())


def player_of(source: Source, mistake: Mistake) -> str | None:
    event = source.line.events[mistake["n"] - 1]
    return event.player if isinstance(event, ChoiceMade) else None


def lesson(source: Source, alike: Sequence[Mistake]) -> tuple[Span, ...]:
    """The worst of some mistakes in full, and when it was made again."""
    worst, *others = alike
    text = f"{capital(during(worst['turn'], worst['turn']))}, {what_was_done(source, worst)}."
    text += "".join(f" {capital(missed)}." for missed in _never_done(source, worst))
    text += f" That cost {about(worst['gain'])}"
    for aim in worst["objectives"]:
        if aim["side"] == worst["side"] and aim["better"] > aim["played"]:
            text += f", and cut the chance of “{aim['text']}” from {aim['better']:.0%} to {aim['played']:.0%}"
            break
    told = [said(text, worst["n"])]
    if others:
        turns = sorted(one["turn"] for one in others)
        again = f"{number(len(others), 'other order')}, {during(turns[0], turns[-1])}, gave up the same objective"
        told.append(said(f"{again}, so that loss is counted once", others[0]["n"]))
    return source.linked(told)


def in_brief(source: Source, mistake: Mistake) -> Statement:
    """For a player's own part: the order, and what it cost."""
    done = f"{during(mistake['turn'], mistake['turn'])}, {what_was_done(source, mistake)}."
    cost = _repeated(source, mistake) or f"That cost {about(mistake['gain'])}"
    return said(f"{done} {cost}", mistake["n"])


def about(points: float) -> str:
    return f"about {number(round(points), 'point') if points >= 1.5 else 'a point'}"


def _repeated(source: Source, mistake: Mistake) -> str:
    """Why a mistake's gain is not added to the worse one's, or nothing if it is."""
    found = source.review["mistakes"] if source.review else []
    if not (worse := next((one for one in found if one["n"] == mistake["repeats"]), None)):
        return ""
    theirs = {aim["text"] for aim in worse["objectives"]}
    aims = joined([f"“{aim['text']}”" for aim in mistake["objectives"] if aim["text"] in theirs] or ["an objective"])
    return f"Like the order at event {worse['n']}, it gave up {aims}, and that loss is counted once."


def what_was_done(source: Source, mistake: Mistake) -> str:
    """'Ann sent Able to the yard, when going to the hall with Baker was better'. Other orders are quoted."""
    state = source.line.state(mistake["n"], source.side)
    who = player_of(source, mistake) or source.account.names.side(mistake["side"])
    played, better = mistake["played_order"], mistake["better_order"]
    unit, went, should = played["unit"], _moves(played), _moves(better)
    if not (unit and unit == better["unit"] and unit in went and should.get(unit, went[unit]) != went[unit]):
        return f"{who} {_ordered(source, mistake)}, when {_quoted(source, mistake, better)} was better"
    named = {event.get("choice") for event in _events(better, "choice_made")}
    company = [name_of(state, other) for other in should if other != unit and other in named]
    return (
        f"{who} sent {name_of(state, unit)} to {name_of(state, went[unit])}, when going "
        f"to {name_of(state, should[unit])}{f' with {joined(company)}' if company else ''} was better"
    )


def in_full(source: Source, mistake: Mistake) -> Statement:
    """With the orders' own words, and the range of the gain."""
    who = player_of(source, mistake) or source.account.names.side(mistake["side"])
    gain = figure({"mean": mistake["gain"], "low": mistake["low"], "high": mistake["high"]})
    return said(
        f"{during(mistake['turn'], mistake['turn'])}, {who} {_ordered(source, mistake)}. "
        f"It was better to order {_quoted(source, mistake, mistake['better_order'])}, by {gain} points. "
        f"{_repeated(source, mistake)}".rstrip(),
        mistake["n"],
    )


def routes(mistake: Mistake) -> list[tuple[str, ...]]:
    """Where the played order and the better one took their unit from and to. Either may be empty."""
    found: list[tuple[str, ...]] = []
    for order, words in ((mistake["played_order"], mistake["played"]), (mistake["better_order"], mistake["better"])):
        unit = order["unit"] or first_mover(order, words)
        moves = [move for move in _events(order, "unit_moved") if move["unit"] == unit]
        found.append(tuple(str(place) for move in moves for key in ("origin", "place") if (place := move.get(key))))
    return found


def _never_done(source: Source, mistake: Mistake) -> Iterator[str]:
    """'the cellar was never searched', if the better order searches it and nobody in the real game did."""
    state = source.account.state
    for event in _events(mistake["better_order"], "marker_changed") if state.over else ():
        marker, value = str(event["marker"]), event.get("value")
        real, done = state.markers.get(marker), explored(marker_name(state, marker, None))
        listed, real = value if isinstance(value, list) else [], real if isinstance(real, tuple) else ()
        if done and (missed := [word_name(state, word) for word in listed if word not in real]):
            yield f"{joined(missed)} {was(len(missed))} never {done}"


def _ordered(source: Source, mistake: Mistake) -> str:
    """An order of no unit, such as 'hold', means little without its question."""
    played, (question, mark, _) = mistake["played_order"], mistake["question"].partition("?")
    if played["unit"] or not mark:
        return f"ordered {_quoted(source, mistake, played)}"
    return f"answered “{question}?” with {_quoted(source, mistake, played)}"


def _quoted(source: Source, mistake: Mistake, order: ShownOrder) -> str:
    """Without the side's name, which the sentence has given."""
    side = side_name(source.line.opening, mistake["side"])
    return f"“{order['text'].removeprefix(f'{side}: ').rstrip('.')}”"


def _moves(order: ShownOrder) -> dict[str, str]:
    return {str(event["unit"]): str(event["place"]) for event in _events(order, "unit_moved") if "place" in event}


def _events(order: ShownOrder, kind: str) -> list[Mapping[str, object]]:
    return [cast("Mapping[str, object]", event) for event in order["events"] if event["type"] == kind]
