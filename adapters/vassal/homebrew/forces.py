"""A module's pieces as a scenario's `units` and `sides`, with the file's changes to groups of them and to each."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cached_property
from typing import Any

from hotwash.adapters.vassal.homebrew import counters
from hotwash.adapters.vassal.homebrew.keys import Group, ModuleKeys
from hotwash.adapters.vassal.homebrew.maps import ModuleMap
from hotwash.adapters.vassal.ids import Ids, slug
from hotwash.adapters.vassal.reading.commands import AddPiece
from hotwash.adapters.vassal.reading.logs import Log
from hotwash.adapters.vassal.reading.module import Module
from hotwash.adapters.vassal.reading.pieces import Piece
from hotwash.adapters.vassal.reading.setups import read_slots
from hotwash.adapters.vassal.reading.table import Table
from hotwash.adapters.vassal.reading.traits import Basic, Levels, Trait
from hotwash.adapters.vassal.sides import Sides
from hotwash.adapters.vassal.units import piece_name
from hotwash.domain.errors import BadKey, listing, must_exist, quoted, suggestion
from hotwash.domain.model import plain
from hotwash.domain.scenarios.faults import Fault


@dataclass
class _Counter:
    piece: Piece
    traits: tuple[Trait, ...]
    given: dict[str, Any] = field(default_factory=dict)
    """The keys that the file gives it."""


class Forces:
    def __init__(self, archive: bytes, module: Module, setup: Log, board: ModuleMap, keys: ModuleKeys) -> None:
        self._archive, self._module, self._board, self._keys = archive, module, board, keys
        self._sides = Sides({})
        self._ids = Ids([*map(self._sides.named, module.sides), "go", "stay", "pass"])
        self.counters = {self._ids.fresh(slug(piece_name(each.piece), "the")): each for each in self._on(setup)}
        """The pieces by id. Those that are taken out of this are left out of the game."""
        self._renamed = {counters.marker_key(marker): stat for marker, stat in keys.markers.items()}
        self.written_at: dict[str, str] = {}
        """For a key of the scenario, the key of the file that it came from."""
        self.warnings: list[Fault] = []

    def units(self, written: dict[str, Any]) -> dict[str, Any]:
        """A unit that the file lists with a side and a place need be no piece at all."""
        listed = {slug(key, "the"): changes for key, changes in written.items()}
        self.written_at |= {f"units.{slug(key, 'the')}": f"units.{key}" for key in written}
        self._add_from_palettes(listed)
        self._check_markers()
        left_out = {key for number, group in enumerate(self._keys.pieces) for key in self._apply(number, group)}
        units: dict[str, Any] = {}
        lacking: dict[str, list[str]] = {"side": [], "place": []}
        for key, counter in self.counters.items():
            if isinstance(changes := listed.get(key, {}), dict) and (key in listed or key not in left_out):
                for name in changes:
                    self.written_at.pop(f"units.{key}.{name}", None)
                unit = self._unit(counter.piece, counter.traits, counter.given | changes)
                if key not in listed and (lacks := next((name for name in lacking if name not in unit), None)):
                    lacking[lacks].append(key)
                else:
                    units[key] = unit
        for lacks, ids in lacking.items():
            remedy = f"Give each a {lacks} in [units] or [[pieces]], or list it in `without`"
            cause = f"these pieces have no {lacks}, and are left out: {listing(ids)}. {remedy}"
            self.warnings += [Fault("module", cause)] if ids else []
        return units | {key: unit for key, unit in listed.items() if key not in units}

    def sides(self, units: dict[str, Any], written: dict[str, Any]) -> dict[str, Any]:
        """Those of the module's that have units, since its list may hold an umpire or a solitaire player."""
        used = {plain(str(unit.get("side"))) for unit in units.values() if isinstance(unit, dict)}
        known = {key: {"name": side.name, "colour": side.colour} for key, side in self._sides.all.items()}
        every = not (used or written) or not used <= {*known, *written}
        return {key: known.get(key, {}) for key in (*written, *known) if every or key in used or key in written}

    def _on(self, setup: Log) -> Iterator[_Counter]:
        traits = {command.id: command.traits for command in setup.start if isinstance(command, AddPiece)}
        return (_Counter(piece, traits[key]) for key, piece in Table(setup, self._module).pieces.items())

    @cached_property
    def _slots(self) -> list[tuple[AddPiece, set[str]]]:
        return read_slots(self._archive, self._module)

    @cached_property
    def _prototypes(self) -> dict[tuple[object, ...], set[str]]:
        """A save keeps no prototype's name, so a piece has those of the definition that it looks like."""
        return {_likeness(slot.traits): set(map(plain, names)) for slot, names in self._slots}

    def _add_from_palettes(self, listed: dict[str, Any]) -> None:
        if not (wanted := [key for key in listed if key not in self.counters]):
            return
        slots = tuple(slot.model_copy(update={"at": (None, 0, 0)}) for slot, _ in self._slots)
        spare = {slug(piece_name(each.piece), "the"): each for each in self._on(Log(name="", start=slots))}
        for key in wanted:
            if key in spare:
                self.counters[key] = spare[key]
            elif isinstance(listed[key], dict) and not {"side", "place"} <= listed[key].keys():
                must_exist(self.written_at[f"units.{key}"], "piece", [key], self.counters | spare)

    def _check_markers(self) -> None:
        known = self._markers()
        for marker in self._keys.markers:
            must_exist(f"markers.{marker}", "marker", [counters.marker_key(marker)], known)
        for key in known:
            if key in counters.TAKEN and key != "side" and key not in self._renamed:
                cause = f"`{key}` means something else for a unit, so the marker {known[key]} is `printed_{key}`"
                self.warnings.append(Fault("module", f'{cause}. To choose a word, write: markers.{key} = "WORD"'))

    def _markers(self) -> dict[str, str]:
        return {counters.marker_key(name): name for each in self.counters.values() for name in each.piece.properties}

    def _apply(self, number: int, group: Group) -> list[str]:
        """Give a group its keys, and return the ids that it leaves out."""
        chosen, where = self._chosen(f"pieces.{number}", group), f"pieces.{number}"
        if not chosen:
            raise BadKey(where, "no piece of this set-up passes all these tests")
        for key in chosen:
            self.counters[key].given |= group.__pydantic_extra__
            self.written_at |= {f"units.{key}.{name}": f"{where}.{name}" for name in group.__pydantic_extra__}
        for name in group.__pydantic_extra__:
            if name == "name" and not group.model_fields_set & {"named", "prototype", "marker"}:
                raise BadKey(f"{where}.name", "this would give every piece one name. Did you mean named?")
            if name != "name" and (nearest := suggestion(name, Group.model_fields)):
                raise BadKey(f"{where}.{name}", f"unknown key.{nearest}")
        return chosen if group.leave_out else []

    def _chosen(self, where: str, group: Group) -> list[str]:
        chosen = list(self.counters)
        names = {key: plain(piece_name(each.piece)) for key, each in self.counters.items()}
        if patterns := [group.named] if isinstance(group.named, str) else group.named:
            matched = set[str]()
            for pattern in patterns:
                wanted = plain(pattern).replace("[", "[[]")
                if not (found := [key for key, name in names.items() if fnmatchcase(name, wanted)]):
                    nearest = suggestion(pattern, (piece_name(each.piece) for each in self.counters.values()))
                    raise BadKey(f"{where}.named", f"no piece is called {quoted(pattern)}.{nearest}")
                matched.update(found)
            chosen = [key for key in chosen if key in matched]
        if group.prototype is not None:
            prototype, known = plain(group.prototype), sorted(set[str]().union(*self._prototypes.values()))
            must_exist(f"{where}.prototype", "prototype", [prototype], known)
            chosen = [k for k in chosen if prototype in self._prototypes.get(_likeness(self.counters[k].traits), ())]
        for marker, value in group.marker.items():
            must_exist(f"{where}.marker", "marker", [name := counters.marker_key(marker)], self._markers())
            marked = {key: _marked(each.piece, name) for key, each in self.counters.items()}
            values = dict.fromkeys(filter(None, marked.values()))
            must_exist(f"{where}.marker", f"piece whose {marker} is", [plain(str(value))], values)
            chosen = [key for key in chosen if marked[key] == plain(str(value))]
        return chosen

    def _unit(self, piece: Piece, traits: tuple[Trait, ...], given: dict[str, Any]) -> dict[str, Any]:
        faces = counters.faces(traits, self._module)
        own = {
            "name": piece_name(piece),
            "side": piece.side and self._sides.named(piece.side),
            "place": self._board.place_of(piece),
            "hidden": bool(piece.masked_by or piece.hidden_by),
            "steps": len(faces) > 1 and "strength" not in given and len(faces),
            "faces": "picture" not in given
            and [counters.face_data(face, self._keys.module, self._board.scale) for face in faces if face],
        }
        stats = counters.stats(piece.properties, self._renamed)
        return {key: value for key, value in own.items() if value} | stats | given


def _marked(piece: Piece, marker: str) -> str | None:
    values = (text for name, text in piece.properties.items() if counters.marker_key(name) == marker)
    return next((plain(str(counters.marker_value(text))) for text in values), None)


def _likeness(traits: tuple[Trait, ...]) -> tuple[object, ...]:
    """What stays the same in a piece however it has been played."""
    return tuple(
        each if isinstance(each, Basic) else each.images for each in traits if isinstance(each, Basic | Levels)
    )
