"""The debrief's three turning points, each with the part of the map that shows it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from hotwash.adapters.drawing.arrows import Arrow
from hotwash.adapters.reports import findings, mistakes
from hotwash.adapters.reports.blocks import Block, CloseUp, Paragraph, RichText, Strong
from hotwash.adapters.reports.source import Source
from hotwash.adapters.viewer.turning_points import turn_name
from hotwash.domain import events as ev
from hotwash.domain.state import State
from hotwash.projections.debrief import summary
from hotwash.projections.debrief.incidents import Incident
from hotwash.projections.debrief.naming import Names
from hotwash.projections.debrief.statements import said
from hotwash.replays.review.ledger import LEAST_CAUSE

TURNING_POINTS = 3
CLOSE_UP = 5
"""In counters' widths. A map that showed more of a scattered fight could not be read."""

_SENTENCE_END = re.compile(r"(?<=\.)(?<!\b[A-Z]\.)(?<!\b[A-Z][a-z]\.) (?=[A-Z])")


class _Moment(NamedTuple):
    """A turning point: its event, its caption, and what its map marks."""

    n: int
    words: RichText
    places: Sequence[str]
    arrows: Sequence[Arrow] = ()


def turning_points(source: Source) -> Iterator[Block]:
    """Those that bots found, and if they are too few, the log's heaviest incidents. They are in the order of play."""
    account = source.account
    chosen = {moment.n: moment for moment in islice(_found(source), TURNING_POINTS)}
    turns, heaviest = {source.line.state(n, source.side).turn for n in chosen}, account.heaviest()
    kinds = Counter[str]()
    while heaviest and len(chosen) < TURNING_POINTS:
        # Three maps should show neither one turn nor, where there is a choice, one kind of incident.
        incident = min(
            heaviest[: 2 * TURNING_POINTS], key=lambda one: (one.turn in turns, kinds[one.kind] == TURNING_POINTS - 1)
        )
        heaviest.remove(incident)
        turns.add(incident.turn)
        kinds[incident.kind] += 1
        told = summary.turning_point(account, incident)
        scene = _scene(incident, source.line.state(told.n - 1, source.side), account.names)
        words = Strong(f"Turn {incident.turn}."), " ", *source.linked([told])
        chosen.setdefault(told.n, _Moment(told.n, words, *scene))
    for k, (n, moment) in enumerate(sorted(chosen.items()), 1):
        state = source.line.state(n - 1, source.side)
        places = [place for place in moment.places if place in state.opening.map.places]
        close_up = CloseUp(f"turning-point-{k}", moment.words, state, places, moment.arrows)
        yield close_up if source.has_map else Paragraph(moment.words)


def _found(source: Source) -> Iterator[_Moment]:
    """The weightiest first."""

    def moment(n: int, title: str, text: str) -> _Moment:
        return _Moment(n, (Strong(title), " ", *source.linked([said(text, n)])), _place_of(source, n))

    if not (review := source.review):
        for swing in findings.swings_by_people(source.turning) if source.turning else ():
            yield moment(swing["n"], swing["change"], swing["text"])
        return
    worths: list[tuple[float, _Moment]] = []
    for worst, *_ in mistakes.distinct(review["mistakes"]):
        title, text = f"{turn_name(worst['turn'])}: a mistake.", mistakes.what_was_done(source, worst)
        found, (played, better) = moment(worst["n"], title, text), mistakes.routes(worst)
        arrows = [Arrow("", worst["side"], played)] if played else []
        worths.append((worst["gain"], found._replace(places=better[-1:] or found.places, arrows=arrows)))
    whose = source.account.names.side(review["side"])
    # Where the orders decided it, a map of a bad roll would teach that the dice did.
    rolls = review["luckiest"] + review["unluckiest"] if review["verdict"] != "choices" else []
    for roll in sorted(rolls, key=lambda roll: -abs(roll["worth"]))[: TURNING_POINTS - 1]:
        if (worth := abs(roll["worth"])) >= LEAST_CAUSE * review["spread"]:
            title = f"{turn_name(roll['turn'])}: {'good' if roll['worth'] > 0 else 'bad'} luck for {whose}."
            first, *rest = _SENTENCE_END.split(roll["text"])  # between the throw and its result is only the working
            text = f"{' '.join([first, *rest[-1:]])} That was worth {mistakes.about(worth)}"
            worths.append((worth, moment(roll["n"], title, text)))
    yield from (found for _, found in sorted(worths, key=lambda pair: -pair[0]))


def _scene(incident: Incident, state: State, names: Names) -> tuple[list[str], list[Arrow]]:
    """The thick of an incident, and the shots into it of the firers who were already in place when it began."""
    parts = [one for one in incident.parts if not names.is_automatic(one.side)] or incident.parts
    named = ((names.named_in(one.word) if one.kind == "points" else None) or one.place for one in parts)
    places = [place for place in named if place and place in state.opening.map.places]
    if incident.kind == "fight":  # its later blows may fall where nobody stands yet
        places = [place for place in places if state.units_at(place)] or places
    near = max(
        ([one for one in places if names.apart(one, other) <= CLOSE_UP] for other in places), key=len, default=[]
    )
    shots = [
        Arrow("", hit.by.side, (hit.by.place, hit.place), shot=True)
        for hit in incident.of("hit")
        if hit.by and hit.by.place and hit.place and hit.place in near
        if hit.by.id in {unit.id for unit in state.units_at(hit.by.place)}
        if names.apart(hit.by.place, hit.place) <= 2 * CLOSE_UP
    ]
    return list(dict.fromkeys(near)), list(dict.fromkeys(shots))


def _place_of(source: Source, n: int) -> list[str]:
    """Where the unit of an order, a roll or a loss stood, or else what a roll was made against."""
    state = source.line.state(n - 1, source.side)
    for _, event in source.seen(n - 1):
        if (unit := state.anyone(getattr(event, "unit", None))) and unit.place:
            return [unit.place]
        if isinstance(event, ev.DiceRolled) and event.against:
            target = state.anyone(event.against)
            if (place := target.place if target else event.against) and place in state.opening.map.places:
                return [place]
        if isinstance(event, ev.StepEnded):
            break
    return []
