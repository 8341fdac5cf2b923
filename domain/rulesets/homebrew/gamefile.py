"""A whole homebrew file, with what follows from it where it says nothing."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import cycle
from typing import Literal, TypeAlias

from pydantic import Field

from hotwash.domain.kit import Chart, Place, Scenario, Side, Table, Terrain, Unit, Word, titled
from hotwash.domain.rulesets.homebrew.forces import ClubKind, ClubSide, ClubState, ClubStatus, ClubUnit, Stat, stat_name
from hotwash.domain.rulesets.homebrew.ground import Ground
from hotwash.domain.rulesets.homebrew.language.effects import THEIRS
from hotwash.domain.rulesets.homebrew.language.formulas import formula
from hotwash.domain.rulesets.homebrew.schema import (
    EXIT,
    MOST_LISTED,
    MOVE,
    Action,
    Doubt,
    Hold,
    Movement,
    Phase,
    Procedure,
    Question,
    TerrainEffects,
    Texts,
    Victory,
    Zones,
    each,
)

Entry: TypeAlias = Literal["roll", "casualty", "points", "place", "remove", "end-game"]

MOST_UNITS = 500
ENTRIES: tuple[Entry, ...] = ("roll", "casualty", "points", "place", "remove", "end-game")
PLAIN_KIND = "unit"
INITIATIVE = "initiative"
BETWEEN = ("range", "hexside", "bearing", "aspect")
"""The names in a formula that speak of the way from a unit to its target."""
HIT, LOST, RECOVERED = "hit", "lost", "recovered"

_COLOURS = ("#2f6db5", "#b5382f", "#3f8a4a", "#b8860b", "#7a4fa3", "#555555")
_STATUSES = {
    HIT: ClubStatus(grade="down"),
    "hurt": ClubStatus(name="Hurt, fighting on", grade="hurt"),
    "wounded": ClubStatus(grade="down"),
    "dead": ClubStatus(grade="dead"),
    "captured": ClubStatus(grade="down"),
    LOST: ClubStatus(grade="dead"),
    RECOVERED: ClubStatus(name="Back in the fight", grade="fit"),
}


class GameFile(Scenario):
    name: Word = "homebrew"
    title: str = Field(default="Our own game", min_length=1)
    credit: str = ""
    sides: dict[Word, ClubSide] = Field(default={"blue": ClubSide(), "red": ClubSide()}, min_length=1, max_length=12)
    phases: dict[Word, Phase | str] = Field(default={"play": "Play"}, min_length=1, max_length=MOST_LISTED)
    initiative: str | None = Field(default=None, description="The dice that each side rolls as a turn begins.")
    kinds: dict[Word, ClubKind] = Field(default={}, max_length=MOST_UNITS)
    units: dict[Word, ClubUnit] = Field(default={}, max_length=MOST_UNITS)
    states: dict[str, ClubState] = Field(default={}, max_length=MOST_LISTED)
    statuses: dict[Word, ClubStatus] = {}
    actions: dict[Word, Action] = Field(default={}, max_length=MOST_LISTED)
    tables: dict[Word, Procedure] = Field(default={}, max_length=2 * MOST_LISTED)
    questions: dict[Word, Question] = {}
    map: Chart | None = None
    terrain: dict[Word, TerrainEffects] = {}
    movement: Movement | None = None
    zones: Zones | None = None
    spotting: int = Field(default=1, ge=0, le=100, description="The range at which a hidden unit is seen.")
    victory: Victory | None = None
    doubts: dict[Word, Doubt] = {}
    optional: dict[Word, str] = {}
    entries: tuple[Entry, ...] | None = Field(default=None, description="What the players may record as they please.")

    def chart(self) -> Chart:
        """With no map, each side has a tray, and the real table knows where things are."""
        if self.map:
            return self.map
        trays = tuple(
            Place(
                id=f"tray-{k + 1}",
                terrain="table",
                name="the table",
                label=side.name,
                shape=((0, 3.2 * k), (9, 3.2 * k), (9, 3.2 * k + 3), (0, 3.2 * k + 3)),
            )
            for k, side in enumerate(self.named_sides.values())
        )
        return Chart(terrains={"table": Terrain(name="The table", colour="#cfd8b4")}, places=trays, counter=1.0)

    def unit_pictures(self) -> Iterable[str]:
        layers = (layer for unit in self.units.values() for face in unit.faces for layer in face.layers)
        names = [*(unit.picture for unit in self.units.values()), *(layer.picture for layer in layers)]
        return [name for name in names if name]

    @cached_property
    def named_sides(self) -> dict[str, Side]:
        return {
            name: Side(name=side.name or titled(name), colour=side.colour or colour, mission=side.mission)
            for (name, side), colour in zip(self.sides.items(), cycle(_COLOURS))
        }

    @cached_property
    def sequence(self) -> dict[str, Phase]:
        return {name: Phase(name=phase) if isinstance(phase, str) else phase for name, phase in self.phases.items()}

    @cached_property
    def all_kinds(self) -> dict[str, ClubKind]:
        plain = not self.kinds or any(unit.kind is None for unit in self.units.values())
        return {PLAIN_KIND: ClubKind()} | self.kinds if plain else self.kinds

    @cached_property
    def all_statuses(self) -> dict[str, ClubStatus]:
        return _STATUSES | self.statuses

    @cached_property
    def procedures(self) -> dict[str, Procedure]:
        return {**self.actions, **self.tables}

    @cached_property
    def free_entries(self) -> tuple[Entry, ...]:
        """A file that says how the game is won leaves nothing to the players, unless it says so."""
        return self.entries if self.entries is not None else () if self.victory else ENTRIES

    @cached_property
    def has_hiding(self) -> bool:
        effects = (one for rule in self.procedures.values() for one in rule.all_effects())
        counters = (*self.units.values(), *self.kinds.values())
        return any(counter.hidden for counter in counters) or any(one.verb == "hide" for one in effects)

    @cached_property
    def ground(self) -> Ground:
        return Ground(self.board, self.terrain)

    def orders_in(self, phase: Phase) -> tuple[str, ...]:
        listed = phase.actions
        if listed is None:
            automatic = {name for other in self.sequence.values() for name in other.automatic}
            automatic.update(self.after_moves)
            moves = (MOVE,) if self.map else ()
            listed = () if phase.automatic else (*moves, *(name for name in self.actions if name not in automatic))
        return (*listed, EXIT) if MOVE in listed and self.victory and self.victory.exits else listed

    @cached_property
    def after_moves(self) -> tuple[str, ...]:
        """The actions and tables that a move can set off."""
        return (*self.movement.automatic, *self.movement.reactions) if self.movement else ()

    def may_order(self, phase: Phase, side: str, order: str) -> bool:
        return side in (each(phase.side) or self.sides) and order in self.orders_in(phase)

    def chain(self, name: str) -> Iterator[Procedure]:
        """A procedure, and every one that it can lead to."""
        names = [name]
        for current in names:
            if rule := self.procedures.get(current):
                yield rule
                names += {one.name: 0 for one in rule.all_effects() if one.verb == "roll" and one.name not in names}

    @cached_property
    def names_in_chain(self) -> dict[str, frozenset[str]]:
        """For each procedure, both halves of every name that it uses or leads to: `unit` and `attack`."""
        return {
            name: frozenset(part for rule in self.chain(name) for used in rule.names for part in used.split("."))
            for name in self.procedures
        }

    @cached_property
    def names_in_losses(self) -> frozenset[str]:
        """The same for the points that an enemy's losses score."""
        scores = (self.victory.losses, self.victory.eliminated) if self.victory else ()
        return frozenset(part for score in scores for used in formula(score).names for part in used.split("."))

    @cached_property
    def aims(self) -> dict[str, str]:
        """Whom each action is aimed at."""
        return {
            name: action.target
            or ("enemy" if action.range is not None or self._mentions(name, *THEIRS, *BETWEEN) else "none")
            for name, action in self.actions.items()
        }

    @cached_property
    def joint(self) -> frozenset[str]:
        """The actions in which several units may join."""
        return frozenset(
            name
            for name, action in self.actions.items()
            if (self._mentions(name, "attackers") if action.together is None else action.together)
        )

    def _mentions(self, action: str, *heads: str) -> bool:
        """A table that an action leads to may speak of a target, whether the action has one or not."""
        rules = list(self.chain(action))
        swaps = any(one.verb == "roll" and one.who for one in rules[0].all_effects())
        return any(name.partition(".")[0] in heads for rule in rules[: 1 if swaps else None] for name in rule.names)

    def places(self, written: Texts) -> list[str]:
        return [self.ground.place_called(word) for word in each(written)]

    @cached_property
    def holdings(self) -> list[tuple[Hold, list[str]]]:
        return [(hold, self.places(hold.places)) for hold in (self.victory.hold if self.victory else ())]

    @cached_property
    def objectives(self) -> dict[str, None]:
        """The places that are worth holding, in order."""
        return {place: None for _, places in self.holdings for place in places}

    @cached_property
    def afflictions(self) -> frozenset[str]:
        """The states and stats that a unit is given by its enemies, and so would rather not have."""
        hostile = (rule for name, aim in self.aims.items() if aim == "enemy" for rule in self.chain(name))
        effects = (one for rule in hostile for one in rule.all_effects() if one.verb in ("set", "add"))
        return frozenset(one.name for one in effects if one.who in THEIRS and not one.amount.text.startswith("-"))

    def full_strength(self, unit: str, kind: str) -> int:
        listed = self.units.get(unit)
        return (listed and listed.full) or self.all_kinds[kind].full or 1

    def stats(self, unit: Unit) -> dict[str, Stat]:
        found = self._unit_stats.get(unit.id)
        return self.all_kinds[unit.kind].stats if found is None else found

    @cached_property
    def _unit_stats(self) -> dict[str, dict[str, Stat]]:
        return {name: self.all_kinds[unit.kind or PLAIN_KIND].stats | unit.stats for name, unit in self.units.items()}

    @cached_property
    def ids(self) -> dict[str, str]:
        """The id of each doubt, optional rule and question, by its name in a formula."""
        parts = (("reading", self.doubts), ("option", self.optional), ("answer", self.questions))
        return {f"{head}.{stat_name(name)}": name for head, names in parts for name in names}


Game: TypeAlias = Table[GameFile]
