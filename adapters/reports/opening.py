"""The debrief's first screen: the result, the story, three turning points and the lessons."""

import re
from collections.abc import Iterator

from hotwash.adapters.drawing.arrows import Arrow
from hotwash.adapters.reports import findings
from hotwash.adapters.reports.blocks import Block, Bullets, CloseUp, Link, Paragraph, RichText, Span, Strong
from hotwash.adapters.reports.source import Source
from hotwash.domain import events as ev
from hotwash.domain.state import State
from hotwash.projections.debrief import sides, summary
from hotwash.projections.debrief.incidents import Incident
from hotwash.projections.debrief.naming import Names, joined
from hotwash.projections.debrief.statements import said
from hotwash.projections.phrases import phase_name, side_name, with_full_stop

TURNING_POINTS = 3
LESSONS = 4


def outcome(source: Source) -> Iterator[Block]:
    account = source.account
    state, opening = account.state, account.state.opening
    if state.ending and account.ending:
        yield Paragraph((f"{with_full_stop(state.ending.result)} ", Link(account.ending)))
    else:
        yield Paragraph(f"The game is not over. It stands in turn {state.turn}: {phase_name(opening, state.phase)}.")
    told = summary.story(account)
    scorers = [side for side in state.vp if any(entry.side == side for entry in account.ledger)]
    stated = re.findall(r"-?\d+", state.ending.result if state.ending else "")
    if any(str(state.vp[side]) not in stated for side in scorers):
        score = ", ".join(f"{side_name(opening, side)} {state.vp[side]}" for side in scorers)
        told.append(said(f"Points: {score}", account.ledger[-1].n))
    if told:
        yield Paragraph(source.linked(told))


def turning_points(source: Source) -> Iterator[Block]:
    """The review's, and if it has too few, the log's heaviest incidents. They are shown in the order of play."""
    account = source.account
    chosen: dict[int, tuple[RichText, Incident | None]] = {
        swing["n"]: ((Strong(swing["change"]), f" {swing['text']} ", source.link(swing["n"])), None)
        for swing in findings.clear_swings(source.turning)[:TURNING_POINTS]
    }
    reviewed, turns = len(chosen), {source.line.state(n, source.side).turn for n in chosen}
    heaviest = account.heaviest()
    # Other turns come first, so that three maps do not show one moment.
    while heaviest and len(chosen) < TURNING_POINTS:
        incident = next((one for one in heaviest[: 2 * TURNING_POINTS] if one.turn not in turns), heaviest[0])
        heaviest.remove(incident)
        turns.add(incident.turn)
        told = summary.headline(incident, account.names)
        chosen.setdefault(told.n, ((Strong(f"Turn {incident.turn}."), " ", *source.linked([told])), incident))
    for k, (n, (words, shown)) in enumerate(sorted(chosen.items()), 1):
        state = source.line.state(n - 1, source.side)
        places, arrows = _scene(shown, state, account.names) if shown else _order_scene(source, n, state)
        places = [place for place in places if place in state.opening.map.places]
        yield CloseUp(f"turning-point-{k}", words, state, places, arrows) if source.has_map else Paragraph(words)
    if len(chosen) > reviewed:
        which = "Those that have only a turn for a title are chosen" if reviewed else "Chosen"
        yield Paragraph(f"{which} by their losses and points alone.", aside=True)


def _scene(incident: Incident, state: State, names: Names) -> tuple[list[str], list[Arrow]]:
    """Where an incident happened, and the shots of the firers who were already in place when it began."""
    shots = [
        Arrow("", hit.by.side, (hit.by.place, hit.place), shot=True)
        for hit in incident.of("hit")
        if hit.by and hit.by.place and hit.place and hit.by.id in {unit.id for unit in state.units_at(hit.by.place)}
    ]
    places = ((names.named_in(one.word) if one.kind == "points" else None) or one.place for one in incident.parts)
    return list(dict.fromkeys(filter(None, places))), list(dict.fromkeys(shots))


def _order_scene(source: Source, n: int, state: State) -> tuple[list[str], list[Arrow]]:
    """Where the unit of an order, a roll or a loss stood."""
    for _, event in source.seen(n - 1):
        if (unit := state.anyone(getattr(event, "unit", None))) and unit.place:
            return [unit.place], []
        if isinstance(event, ev.StepEnded):
            break
    return [], []


def lessons(source: Source) -> Iterator[Block]:
    account, review = source.account, source.review
    items: list[RichText] = []
    if review:
        items += [findings.mistake(source, mistake) for mistake in review["mistakes"][: findings.IN_LESSONS]]
        items += findings.lost_objectives(source, review)[: LESSONS - len(items)]
    elif account.state.ending and account.ending:
        items += _missed(source, account.state.ending, account.ending)
    items += [source.linked([lesson]) for lesson in sides.lessons(account)]
    if source.turning:
        yield Paragraph(source.turning["verdict"])
    if items:
        yield Bullets(items[:LESSONS])
        if not source.turning:
            yield Paragraph("Counted from the log. Only a review can tell bad orders from bad luck.", aside=True)


def _missed(source: Source, ending: ev.GameEnded, n: int) -> Iterator[tuple[Span, ...]]:
    """One sentence for the objectives that were missed. That the loser did not win needs no saying."""
    shared = {aim.text for aim in ending.objectives if aim.met}
    missed = [
        f"{source.account.names.side(side)} fell short of {joined(texts)}"
        for side in sides.played_sides(source.account)
        if (texts := [f"“{a.text}”" for a in ending.objectives if a.side == side and a.text not in shared][:2])
    ]
    if missed:
        yield source.linked([said(f"{'; '.join(missed)}.", n)])
