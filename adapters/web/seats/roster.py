"""The seats that a game has."""

from collections import defaultdict
from typing import Literal

from pydantic import BaseModel

from hotwash.domain import events as ev
from hotwash.domain.model import SPECTATOR
from hotwash.domain.state import State
from hotwash.projections.phrases import group_name
from hotwash.replays.disputes.cautions import unaudited
from hotwash.replays.log.lines import Line
from hotwash.replays.play.groups import by_stem
from hotwash.replays.play.players import Player

Kind = Literal["umpire", "side", "player", "spectator", "projector"]


class Seat(BaseModel, frozen=True):
    """`view` is a side, a viewpoint on no side, or None for the umpire's. Only a player's seat has `units`."""

    name: str
    title: str
    kind: Kind
    view: str | None = None
    units: tuple[str, ...] | None = None

    @property
    def player(self) -> Player:
        return Player(self.name, self.view, self.units)

    @property
    def plays(self) -> bool:
        return self.kind in ("side", "player")


def roster(line: Line) -> list[Seat]:
    """The umpire, each side that people play with its players, and then those who watch."""
    sides = line.opening.rulebook.sides
    taken = {*sides, "host"}

    def unused(name: str) -> str:
        while name in taken:
            name += "-seat"
        taken.add(name)
        return name

    umpire, spectator, projector = map(unused, ("umpire", SPECTATOR, "projector"))
    seen = _seen_by_all(line)
    seats, players = [Seat(name=umpire, title="Umpire", kind="umpire")], _players(line, seen)
    for side in (side for side, about in sides.items() if not about.automatic):
        seats.append(Seat(name=side, title=sides[side].name, kind="side", view=side))
        for stem, units in players.get(side, {}).items():
            shared = stem in taken or any(stem in theirs for other, theirs in players.items() if other != side)
            name = unused(f"{side}-{stem}" if shared else stem)
            title = f"{sides[side].name}: " * shared + group_name(stem, (unit.name for unit in seen.units_of(side)))
            seats.append(Seat(name=name, title=title, kind="player", view=side, units=tuple(units)))
    # Where a side has the spectator's id, any word that is no id is still on no side.
    nobody = f"a {SPECTATOR}" if SPECTATOR in sides else SPECTATOR
    return [
        *seats,
        Seat(name=spectator, title="Spectators", kind="spectator", view=nobody),
        Seat(name=projector, title="Projector", kind="projector", view=nobody),
    ]


def _seen_by_all(line: Line) -> State:
    """A seat's name is no secret, so only units that everyone has seen count."""
    seen = State.start(line.opening)
    for event in line.events:
        if isinstance(event, ev.UnitPlaced) and event.seen_by is None and event.unit not in seen.units:
            seen.apply(event)
    return seen


def _players(line: Line, seen: State) -> dict[str, dict[str, list[str]]]:
    """The rule set's own, or else the groups that units form by their ids, as `tank-1` and `tank-2` do."""
    if not unaudited(line) and (players := line.referee.rules.players):
        return players(line.referee.scenario)
    found: dict[str, dict[str, list[str]]] = defaultdict(dict)
    for side in line.opening.rulebook.sides:
        units, seated = seen.units_of(side), set[str]()
        for group in by_stem(units):
            by_id = group["id"] != side and all(unit.startswith(group["id"]) for unit in group["units"])
            if by_id and len(group["units"]) < len(units) and seated.isdisjoint(group["units"]):
                found[side][group["id"]] = [group["id"]]
                seated.update(group["units"])
    return found
