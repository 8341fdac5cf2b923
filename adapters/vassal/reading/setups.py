"""The positions that a module offers to start from, each as a log with no steps."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import count
from xml.etree.ElementTree import Element

from hotwash.adapters.vassal.reading.archive import Archive, descendants, flag, kind, naming
from hotwash.adapters.vassal.reading.commands import AddPiece, Command, Deck, Position, SetStack
from hotwash.adapters.vassal.reading.decoding import Decoder
from hotwash.adapters.vassal.reading.layout import Layout, PlacedWindow
from hotwash.adapters.vassal.reading.logs import SAVED_GAME_BYTES, Log, finished, read_log, unpacked_size
from hotwash.adapters.vassal.reading.module import Module, build_file
from hotwash.adapters.vassal.reading.sequences import MOST_NESTED, Fields, chain, whole
from hotwash.adapters.vassal.reading.traits import Unstackable
from hotwash.adapters.vassal.reading.windows import window_elements
from hotwash.domain.errors import Refused, quoted

AT_START = "New game"
"""The name of the position that a module's at-start stacks and decks make. Every module has it, if only empty."""

MOST_SETUPS = 500
_ALL_SAVES_BYTES = 2 * SAVED_GAME_BYTES
_MOST_PROTOTYPE_DEPTH = 50
_MOST_TRAITS = 3_000_000
"""On all the pieces of a position together."""

_Traits = list[tuple[str, str]]
"""Each trait's type and state, outermost first."""


def read_setups(data: bytes, module: Module) -> dict[str, Log]:
    """By name: first the module's saved set-ups, in its order, and last `AT_START`, which counts any unreadable."""
    return naming(module.name, lambda: _read(Archive(data), module))


def read_slots(data: bytes, module: Module) -> list[tuple[AddPiece, set[str]]]:
    """Every piece that the module defines, in a palette or a stack, with the names of all its prototypes."""
    return naming(module.name, lambda: list(_AtStart(root := build_file(Archive(data)), module, Decoder()).slots(root)))


def _read(archive: Archive, module: Module) -> dict[str, Log]:
    root = build_file(archive)
    saved = [
        (element.get("name") or element.attrib["file"], element.attrib["file"])
        for element in descendants(root, "PredefinedSetup")
        if flag(element, "useFile") and not flag(element, "isMenu") and element.get("file", "") in archive
    ]
    if len(saved) > MOST_SETUPS:
        raise Refused(f"It has more than {MOST_SETUPS} set-ups. Start from a save instead.")
    logs = _saves(archive, dict.fromkeys(file for _, file in saved))
    setups: dict[str, Log] = {}
    decoder = Decoder()
    for given, file in saved:
        if file not in logs:
            decoder.miss("set-up that cannot be read")
            continue
        names = (given if number == 1 else f"{given} ({number})" for number in count(1))
        setups[next(name for name in names if name not in setups and name != AT_START)] = logs[file]
    setups[AT_START] = _AtStart(root, module, decoder).log()
    own = {"module": module.name, "module_version": module.version, "steps": ()}
    return {name: log.model_copy(update={"name": name, **own}) for name, log in setups.items()}


def _saves(archive: Archive, files: Iterable[str]) -> dict[str, Log]:
    """Those that can be read. One damaged scenario is no reason to refuse a game of another."""
    logs, work = {}, 0
    for file in files:
        with suppress(Refused):
            data = archive.read(file, SAVED_GAME_BYTES)
            work += unpacked_size(data)
            if work <= _ALL_SAVES_BYTES:
                logs[file] = read_log(file, data)
    return logs


class _AtStart:
    def __init__(self, root: Element, module: Module, decoder: Decoder) -> None:
        self._elements = window_elements(root)
        self._layout = Layout(module)
        self._decoder = decoder
        self._prototypes = {each.get("name", ""): each.text or "" for each in descendants(root, "PrototypeDefinition")}
        self._expanded: dict[str, _Traits] = {}
        self._used: dict[str, set[str]] = {}
        """The prototypes within each prototype, and under no name, within the last piece."""
        self._snaps: dict[str, dict[tuple[str, str], tuple[int, int]]] = {}
        self._ids = (f"setup-{number}" for number in count(1))
        self._traits = 0

    def log(self) -> Log:
        start: list[Command] = []
        for window in self._layout.windows:
            self._decoder.boards[window.id] = window.window.default_boards
            for element in descendants(self._elements.get(window.id, Element("none")), "SetupStack", "DrawPile"):
                if at := self._position(window, element):
                    start += self._stack(element, at)
        return finished(Log(name=AT_START, start=tuple(start)), self._decoder)

    def slots(self, root: Element) -> Iterator[tuple[AddPiece, set[str]]]:
        for slot in descendants(root, "PieceSlot"):
            if piece := self._piece(slot.text or ""):
                yield piece, self._used[""]

    def _position(self, window: PlacedWindow, element: Element) -> Position | None:
        owner = element.get("owningBoard")
        board = next((board for board in window.boards if not owner or board.name == owner), None)
        if owner and board is None:  # it belongs to a board that is not in use
            return None
        if board and flag(element, "useGridLocation") and element.get("location"):
            if window.id not in self._snaps:
                cells = reversed(self._layout.cells(window.id))
                self._snaps[window.id] = {(cell.board, cell.name): cell.snap for cell in cells}
            if snap := self._snaps[window.id].get((board.name, element.attrib["location"])):
                return window.id, *snap
            self._decoder.miss("at-start stack whose place is not on its grid")
        left, top = board.corner if board and owner else window.window.edges
        return window.id, left + whole(element.get("x")), top + whole(element.get("y"))

    def _stack(self, element: Element, at: Position) -> Iterator[Command]:
        is_deck = kind(element) == "DrawPile"
        members = []
        for slot in descendants(element, "PieceSlot", "CardSlot"):
            if piece := self._piece(slot.text or ""):
                yield piece.model_copy(update={"at": at})
                if is_deck or not any(isinstance(trait, Unstackable) for trait in piece.traits):
                    members.append(piece.id)
        if is_deck:
            self._decoder.miss("deck")
            deck = Deck(name=element.get("name") or "Deck", face_down=element.get("faceDown") != "Never")
            yield SetStack(id=next(self._ids), at=at, members=tuple(members), deck=deck)
        elif members:
            yield SetStack(id=next(self._ids), at=at, members=tuple(members))

    def _piece(self, text: str) -> AddPiece | None:
        traits = self._with_prototypes(text, ())
        self._traits += len(traits)
        if self._traits > _MOST_TRAITS:
            raise Refused(f"Its pieces have more than {_MOST_TRAITS:,} traits in all. Start from a save instead.")
        if not traits:
            return None
        return self._decoder.piece(next(self._ids), [kind for kind, _ in traits], [state for _, state in traits])

    def _with_prototypes(self, text: str, within: tuple[str, ...]) -> _Traits:
        fields = Fields(text.strip(), "/")
        kinds, states = chain(fields.text(2)), chain(fields.text(3))
        if fields.text(0) != "+" or len(kinds) != len(states):
            self._decoder.miss("piece whose state does not fit its traits")
            return []
        traits: _Traits = []
        used = self._used[within[-1] if within else ""] = set()
        for trait in zip(kinds, states, strict=True):
            if trait[0].startswith("prototype;"):
                traits += self._prototype(name := Fields(trait[0], ";").text(1), within)
                used.update([name], self._used.get(name, ()))
            else:
                traits.append(trait)
            if len(traits) > MOST_NESTED:
                raise Refused(f"Its prototypes give a piece more than {MOST_NESTED:,} traits. Ask for another copy.")
        return traits

    def _prototype(self, name: str, within: tuple[str, ...]) -> _Traits:
        if name in within or len(within) > _MOST_PROTOTYPE_DEPTH:
            raise Refused(f"Its prototype {quoted(name)} holds itself, or is nested too deep. Ask for another copy.")
        if name not in self._prototypes:
            self._decoder.miss("prototype that is not defined")
            return []
        if name not in self._expanded:  # without the blank piece that its traits are wrapped round
            self._expanded[name] = self._with_prototypes(self._prototypes[name], (*within, name))[:-1]
        return self._expanded[name]
