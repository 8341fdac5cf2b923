"""From the text of one command to our own terms. Nothing that is not understood is kept, since it may hold an id."""

import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from hotwash.adapters.vassal.reading import commands, traits
from hotwash.adapters.vassal.reading.commands import BoardChoice, Command, Position
from hotwash.adapters.vassal.reading.players import Roster
from hotwash.adapters.vassal.reading.sequences import Fields, chain, numbers, split
from hotwash.adapters.vassal.reading.text import plain_text, resolved
from hotwash.domain import limits

UNDONE = "* UNDO: "
"""What VASSAL puts before each chat line of a step that it takes back."""

_TYPED = re.compile(r"(?:&lt;|<)(.{0,100}?)(?:&gt;|>) - ?(.*)", re.DOTALL)
_COMMAND_NAME = re.compile(r"[A-Za-z_]{2,32}(?=[\t;:/|,])|[A-Z_]{2,32}$")
_TRAIT_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_.]{1,31}")
_SUMMARY = re.compile(r"(-?[0-9]{1,9}) \D([0-9]{1,2})\b")
_NOTHING_TO_SHOW = frozenset({"", "null", "begin_save", "end_save", "CHECK", "SETUP_STACK", "PLAYER", "PYREMOVE"})
_NOTES = frozenset({"NOTES", "PNOTES", "PNOTE", "SNOTE"})
_OTHER_IDS = {"PYREMOVE": slice(1, 2), "PNOTE": slice(1, 2), "SNOTE": slice(2, 3), "UNMASK": slice(1, None)}
"""Which fields are ids, in commands that we do not keep."""

_MOST_TURN_LEVELS = 15


class _Type(NamedTuple):
    """A piece's type, kept to read its later states by."""

    length: int
    read: tuple[tuple[int, str], ...]
    """Each trait that we read, innermost first, after its place in the chain."""
    unknown: tuple[str, ...]


def board_choices(text: str) -> tuple[BoardChoice, ...]:
    """The boards that a BoardPicker command lays out."""
    fields = Fields(text, "\t")
    names = {at: Fields(fields.text(at), "/") for at in range(1, len(fields.all), 3)}
    return tuple(
        BoardChoice(
            name=name.text(0), reversed=name.text(1) == "rev", column=fields.whole(at + 1), row=fields.whole(at + 2)
        )
        for at, name in names.items()
    )


class Decoder:
    """Reads the commands of one file, in order."""

    def __init__(self) -> None:
        self.roster = Roster()
        self.boards: dict[str, tuple[BoardChoice, ...]] = {}
        self._missed: Counter[tuple[str, str | None]] = Counter()
        self._types: dict[str, _Type] = {}
        self._traits: dict[tuple[str, str], traits.Trait] = {}
        self._pieces: dict[str, _Type] = {}
        self._stacks: dict[str, str | None] = {}
        self._piece_readers: dict[str, Callable[[Fields], Command | None]] = {
            "+/": self._add,
            "D/": self._change,
            "M/": self._move,
            "-/": lambda fields: commands.Remove(id=fields.text(1)),
        }

    def note_player(self, text: str) -> None:
        """Players are read before all else, since a save lists them after the pieces that they own."""
        head = text[:12].partition("\t")[0]
        if head == "PLAYER":
            fields = Fields(text, "\t")
            self.roster.join(fields.text(1), fields.text(2), fields.text(3))
        elif head in _OTHER_IDS:
            for password in split(text, "\t")[_OTHER_IDS[head]]:
                self.roster.keep_secret(password)

    def miss(self, what: str, name: str | None = None) -> None:
        self._missed[what, name] += 1

    def not_understood(self) -> dict[str, int]:
        counts: Counter[str] = Counter()
        for (what, name), count in self._missed.items():
            if name is None:
                counts[what] += count
            else:
                counts[f"{what} {name}" if name and not self.roster.is_in_an_id(name) else f"unnamed {what}"] += count
        return dict(sorted(counts.items()))

    def command(self, text: str) -> Command | None:
        if reader := self._piece_readers.get(text[:2]):
            return reader(Fields(text, "/"))
        if text.startswith("CHAT"):
            return self._chat(text[4:])
        fields = Fields(text, "\t")
        head = fields.text(0)
        if head == "MutableProperty":
            return self._property(fields)
        if head == "UNDO":
            return commands.Undo() if fields.flag(1) else None
        if head == "SHOW_RESULTS":
            return commands.ShowFaces(button=fields.text(1), faces=numbers(",".join(fields.all[2:])))
        if head.startswith("TURN") and "|" in fields.text(1):
            return commands.SetTurn(tracker=head[4:], parts=_turn_parts(fields.text(1)))
        if head.endswith("BoardPicker"):
            self.boards[head.removesuffix("BoardPicker")] = board_choices(text)
        elif head in _NOTES:
            if any(fields.all[1:]):
                self.miss("notes")
        elif head not in _NOTHING_TO_SHOW:
            name = _COMMAND_NAME.match(text)
            self.miss("command", name[0] if name else "")
        return None

    def piece(self, id: str, kinds: list[str], states: list[str]) -> commands.AddPiece | None:
        """A new piece, from the types and the states of its traits, outermost first."""
        return self._piece(id, self._type(kinds), states)

    def _piece(self, id: str, kind: _Type, states: list[str]) -> commands.AddPiece | None:
        if kind.length != len(states):
            self.miss("piece whose state does not fit its traits")
            return None
        self._pieces[id] = kind
        self._stacks.pop(id, None)
        for name in kind.unknown:
            self.miss("trait", name)
        read = tuple(self._trait(text, states[at]) for at, text in kind.read)
        return commands.AddPiece(id=id, at=_position(Fields(states[-1], ";")), traits=read)

    def _type(self, kinds: list[str]) -> _Type:
        read, unknown = [], []
        for at, text in reversed(list(enumerate(kinds))):
            name, delimiter, _ = text.partition(";")
            if name in traits.READERS:
                read.append((at, text))
            elif name not in traits.MENU_TRAITS:
                unknown.append(name if delimiter and _TRAIT_NAME.fullmatch(name) else "")
        return _Type(len(kinds), tuple(read), tuple(unknown))

    def _trait(self, kind: str, state: str) -> traits.Trait:
        key = kind, "" if kind.startswith("piece;") else state
        if key not in self._traits:
            self._traits[key] = traits.READERS[kind.partition(";")[0]](Fields(kind, ";"), state, self.roster)
        return self._traits[key]

    def _add(self, fields: Fields) -> Command | None:
        id, kind, state = fields.text(1), fields.text(2), fields.text(3)
        if kind == "stack" or kind.startswith("deck;"):
            self._stacks[id] = None if kind == "stack" else Fields(kind, ";").text(13) or "Deck"
            return self._stack(id, state)
        if kind not in self._types:
            self._types[kind] = self._type(chain(kind))
        return self._piece(id, self._types[kind], chain(state))

    def _change(self, fields: Fields) -> Command | None:
        id = fields.text(1)
        if id in self._stacks:
            return self._stack(id, fields.text(2))
        kind, new = self._pieces.get(id), chain(fields.text(2))
        if kind is None or kind.length != len(new):
            self.miss("change to a piece that is not there" if kind is None else "change that does not fit its piece")
            return None
        old = chain(fields.text(3)) if fields.text(3) else []
        if len(old) != len(new):
            old = []
        changed = []
        for index, (at, text) in enumerate(kind.read):
            # The old state is read too, so that an id which is only there is known for what it is.
            before, after = self._trait(text, old[at]) if old else None, self._trait(text, new[at])
            if before is not after:
                changed.append((index, after))
        position = _position(Fields(new[-1], ";"))
        stays = old and position == _position(Fields(old[-1], ";"))
        return commands.ChangePiece(id=id, at=None if stays else position, traits=tuple(changed))

    def _stack(self, id: str, state: str) -> Command:
        fields, deck = Fields(state, ";"), self._stacks[id]
        if deck is None:
            members = fields.all[1 if fields.optional(0) is None else 3 :]
            # A stack may be listed before its pieces, so anything that could be an id is kept.
            return commands.SetStack(id=id, at=_position(fields), members=tuple(m for m in members if m[:2] != "@@"))
        self.miss("deck")
        pile = commands.Deck(name=deck, face_down=fields.flag(3))
        return commands.SetStack(id=id, at=_position(fields), members=fields.listed(4), deck=pile)

    def _move(self, fields: Fields) -> Command:
        return commands.Move(
            id=fields.text(1),
            to=_position(fields, 2),
            onto=fields.optional(5),
            player=self.roster.owner(fields.text(10, "null")),
        )

    def _chat(self, html: str) -> Command | None:
        if typed := _TYPED.match(html):  # VASSAL shows a typed tag as it was typed
            return commands.Chat(player=self.roster.speaker(resolved(typed[1])), text=resolved(typed[2]))
        text = plain_text(html, self.roster.players)
        return commands.Chat(player=None, text=text) if text else None

    def _property(self, fields: Fields) -> Command | None:
        button, _, part = fields.text(1).rpartition("_")
        if part == "summary":
            counts = _SUMMARY.findall(fields.text(3))[: limits.DICE]
            dice = tuple(int(face) for face, count in counts for _ in range(int(count)))
            return commands.DiceProperty(
                button=button, part="summary", numbers=dice if len(dice) <= limits.DICE else ()
            )
        for known in ("result", "total", "keep"):
            if part == known:
                return commands.DiceProperty(button=button, part=known, numbers=numbers(fields.text(3)))
        self.miss("command", "GlobalProperty")
        return None


def _position(fields: Fields, first: int = 0) -> Position:
    window = fields.optional(first)
    return (window, fields.whole(first + 1), fields.whole(first + 2)) if window else (None, 0, 0)


def _turn_parts(state: str) -> tuple[commands.TurnPart, ...]:
    """Each level has four fields of its own, the second of which picks the running one of the levels after them."""
    tracker = Fields(state, "|")
    level, levels = tracker.whole(0), split(state, "|")[1:]
    parts: list[commands.TurnPart] = []
    while 0 <= level < len(levels) and len(parts) < _MOST_TURN_LEVELS:
        fields = Fields(levels[level], ";")
        parts.append(
            commands.TurnPart(level=level, value=fields.whole(0), is_counter=fields.text(2) in ("true", "false"))
        )
        level, levels = fields.whole(1), fields.all[4:]
    return tuple(parts)
