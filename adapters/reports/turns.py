"""The report's section for each turn: a map, the moves, and the events that caused losses or scored."""

import math
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from hotwash.adapters.drawing.arrows import Arrow
from hotwash.adapters.drawing.sheet import COUNTER
from hotwash.adapters.reports.blocks import Block, Bullets, Heading, Link, Paragraph, Position, RichText, Strong
from hotwash.domain import events as ev
from hotwash.domain.appearance import VASSAL, unit_look
from hotwash.domain.maps.grids import Point
from hotwash.domain.state import State
from hotwash.projections.losses import losses
from hotwash.projections.narrative import Passage, narrate, story
from hotwash.projections.orders import orders
from hotwash.projections.phrases import counted, unit_name
from hotwash.projections.views import is_imported
from hotwash.replays.log.lines import Line

MOST_MAPS = 40
MOST_INCIDENTS = 40

_LOSS = ev.CasualtyChanged | ev.UnitRemoved | ev.PointsScored
_NOTABLE = _LOSS | ev.Intervention | ev.GameEnded


def turn_by_turn(line: Line, side: str | None) -> Iterator[Block]:
    narrated = list(narrate(line.events, side))
    ends = [told.n for told in narrated if isinstance(told.event, ev.StepEnded)]
    turns = [list(group) for _, group in groupby(story(narrated), lambda passage: passage.first.turn)]
    stride, before = math.ceil(len(turns) / MOST_MAPS), line.state(1, side)
    imported = is_imported(line.events)
    has_map = not imported or bool(line.opening.chart.windows)
    for k, passages in enumerate(turns):
        last = k == len(turns) - 1
        after = line.state(len(line) if last else turns[k + 1][0].first.n - 1, side)
        name = f"Turn {after.turn}" if after.turn else "Set-up"
        yield Heading(name)
        if (last or k % stride == 0) and has_map:
            caption = f"After turn {after.turn}" if after.turn else "After set-up"
            caption = caption if after.over or not last else "As the game stands"
            yield Position(f"turn-{after.turn}", caption, after, _routes(passages, before, after))
        if figures := _figures(passages, before, after):
            yield Paragraph(figures, aside=True)
        if after.turn:
            yield from _movements(passages, before, after)
        incidents = list(_imported(passages) if imported else _incidents(passages, before, ends))
        if incidents:
            yield Bullets(incidents[:MOST_INCIDENTS])
        if len(incidents) > MOST_INCIDENTS:
            yield Paragraph(f"The log has {len(incidents) - MOST_INCIDENTS} more from this turn.", aside=True)
        before = after


def _routes(passages: Sequence[Passage], before: State, after: State) -> list[Arrow]:
    """An arrow for each route taken in the turn. Units that took the same route share one."""
    routes: dict[str, list[str]] = defaultdict(list)
    for passage in passages:
        move = passage.first.event
        if isinstance(move, ev.UnitMoved) and move.origin and move.place:
            routes[move.unit] += [move.origin, *(move.via or ()), move.place]
    ways = {
        Arrow("", unit.side, tuple(route), start=_spot(before, name), end=_spot(after, name))
        for name, route in routes.items()
        if (unit := after.units.get(name))
    }
    masked = _masked_routes(passages, before, after)
    ways |= {Arrow("", "", tuple(route)) for mask, route in masked.items() if len(route) > 1 and mask in after.marked}
    return sorted(ways, key=lambda way: (way.side, way.places, way.start or (), way.end or ()))


def _masked_routes(passages: Sequence[Passage], before: State, after: State) -> dict[str, list[str]]:
    """The places that each mask has stood in. The story tells only of those whose pieces this view cannot see."""
    routes: dict[str, list[str]] = {}
    for passage in passages if after.opening.ruleset == VASSAL else ():
        event = passage.first.event
        if isinstance(event, ev.MarkerChanged) and event.place and event.rule == VASSAL:
            was = before.marked.get(event.marker)
            route = routes.setdefault(event.marker, [(was and was.place) or event.place])
            route += [event.place] * (event.place != route[-1])
    return routes


def _spot(state: State, name: str) -> Point | None:
    """Where a unit stands in a drawing, if it has an exact spot."""
    unit = state.units.get(name)
    if unit and (spot := unit_look(unit.traits).spot) and spot.place == unit.place:
        scale = COUNTER / state.opening.chart.counter
        return spot.at[0] * scale, spot.at[1] * scale
    return None


def _figures(passages: Sequence[Passage], before: State, after: State) -> str:
    numbered = [(told.n, told.event) for passage in passages for told in passage.told]
    given = sum(order.by != ev.FORCED for order in orders(numbered))
    rolled = sum(isinstance(event, ev.DiceRolled) for _, event in numbered)
    sides, lost = after.opening.rulebook.sides, Counter(losses(after))
    lost.subtract(losses(before))
    fallen = ", ".join(f"{sides[side].name} {count}" for side, count in lost.items() if count > 0)
    score = ", ".join(f"{sides[side].name} {points}" for side, points in after.vp.items())
    if after.opening.ruleset == VASSAL and not (given or fallen or any(after.vp.values())):
        moves = sum(isinstance(event, ev.UnitMoved) for _, event in numbered)
        moves += sum(len(route) - 1 for route in _masked_routes(passages, before, after).values())
        return f"{counted(moves, 'move')}, {counted(rolled, 'roll')}." if moves or rolled else ""
    return f"{counted(given, 'order')}, {counted(rolled, 'roll')}. {fallen and f'Losses: {fallen}. '}Score: {score}."


def _movements(passages: Sequence[Passage], before: State, after: State) -> Iterator[Block]:
    """Where the units that were seen to move or come on ended the turn. One that was only revealed has done neither."""
    events = [told.event for passage in passages for told in passage.told]
    moved = {event.unit for event in events if isinstance(event, ev.UnitMoved)}
    placed = {event.unit for event in events if isinstance(event, ev.UnitPlaced)}
    for side, about in after.opening.rulebook.sides.items():
        arrived: dict[tuple[str, str], list[str]] = defaultdict(list)
        for unit in after.units_of(side):
            was = before.units.get(unit.id)
            if unit.place and unit.place != (was and was.place) and (unit.id in moved or unit.id in placed):
                arrived["to" if unit.id in moved else "new at", unit.place].append(unit_name(after, unit))
        if arrived:
            moves = (f"{', '.join(names)} {how} {after.opening.map.name(at)}" for (how, at), names in arrived.items())
            yield Paragraph((Strong(f"{about.name}:"), f" {'; '.join(moves)}."))


def _imported(passages: Sequence[Passage]) -> Iterator[RichText]:
    """No rule says what caused what in imported play, so its rolls, words and losses are told as they came."""
    for passage in passages:
        if isinstance(passage.first.event, _NOTABLE | ev.DiceRolled | ev.RuleApplied):
            yield passage.text, " ", Link(passage.first.n)


def _incidents(passages: Sequence[Passage], before: State, step_ends: Sequence[int]) -> Iterator[RichText]:
    """Each run of notable events that one order or roll set off. A hit names its own cause; the rest follow a roll."""
    conditions = {man.id: (man.status, man.fate) for man in before.casualties.values()}
    origins: dict[int | None, int] = {}
    rolls: dict[int | None, Passage] = {}
    # What a rule announced between the order and its first roll, such as an attack and its odds.
    announced: dict[int, Passage] = {}
    rolled: set[int] = set()
    runs: dict[int, list[Passage]] = {}
    for previous, passage in pairwise((passages[0], *passages)):
        event, own = passage.first.event, passage.first.n
        # A side is not told a cause that it never saw, such as the enemy's choice of who takes a loss.
        same_step = bisect(step_ends, previous.first.n) == bisect(step_ends, own)
        if same_step and isinstance(event, _LOSS | ev.UnitChanged):
            own = origins.get(previous.first.n, own)
        for told in passage.told:
            origins[told.n] = origins.get(told.event.cause, own)
            if isinstance(event, ev.DiceRolled):
                rolls[told.n] = passage
        origin = origins[passage.first.n]
        if isinstance(event, ev.RuleApplied) and event.text and origin not in rolled:
            announced.setdefault(origin, passage)
        elif isinstance(event, ev.DiceRolled):
            rolled.add(origin)
        elif isinstance(event, ev.CasualtyChanged):
            if conditions.get(event.casualty) == (event.status, event.fate):
                continue
            conditions[event.casualty] = event.status, event.fate
        if isinstance(event, _NOTABLE):
            roll = None if getattr(event, "hit_by", None) else rolls.get(event.cause)
            runs.setdefault(origin, [lead for lead in (announced.get(origin), roll) if lead]).append(passage)
    for run in sorted(runs.values(), key=lambda run: run[0].first.n):
        yield " ".join(_sentences(run)), " ", Link(run[0].first.n)


def _sentences(run: Sequence[Passage]) -> Iterator[str]:
    """The text of a run of passages. Units removed together with the same fate share a sentence."""
    for removed, group in groupby(run, lambda p: isinstance(p.first.event, ev.UnitRemoved) and p.first.event.fate):
        texts = [passage.text for passage in group]
        if removed and len(texts) > 1:
            names, _, fates = zip(*(text.rpartition(" is ") for text in texts), strict=True)
            texts = [f"{', '.join(names[:-1])} and {names[-1]} are {fates[0]}"]
        yield from texts
