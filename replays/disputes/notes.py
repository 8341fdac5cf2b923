"""Notes, bookmarks, disputes and rulings. They go in the journal, so play's hashes never move."""

from collections.abc import Iterable
from functools import cached_property
from typing import Literal, NotRequired, TypedDict

from hotwash.domain.errors import Refused, listing, quoted
from hotwash.domain.model import Audience, known, new_word, plain, remark, sees
from hotwash.projections.sentences import sentence
from hotwash.projections.views import seen
from hotwash.replays.disputes.remedies import Remedy, RemedyInfo, descends, refers_to_now, where_it_holds
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.journal import GAME_MASTER, MAIN, ROOT, BranchNamed, Journal, NoteAdded, NoteKind
from hotwash.replays.log.lines import Line
from hotwash.replays.play.answering import change_readings, change_rules
from hotwash.replays.play.positions import BY_TURN, END, bookmarks, position
from hotwash.replays.play.words import settings

UMPIRE, EVERYONE = "umpire", "all"
"""What an audience may name besides sides."""


class Remark(TypedDict):
    """Who wrote what, and when, in UTC."""

    text: str
    author: str
    at: str


class Ruling(Remark, RemedyInfo):
    """The umpire's decision on a dispute."""


class Note(Remark):
    """A note, bookmark or dispute on event `n`. Only a dispute has `number`, `open` and `rulings`."""

    kind: NoteKind
    n: int
    audience: list[str] | None
    """The sides that may read it, besides the umpire. None is everyone."""
    branch: str | None
    story: str | None
    """The event in words, unless it is hidden from the reader."""
    number: NotRequired[int]
    open: NotRequired[bool]
    rulings: NotRequired[list[Ruling]]


def add(
    log: GameLog,
    line: Line,
    kind: Literal["note", "bookmark", "dispute"],
    at: str | int,
    text: str,
    *,
    author: str = GAME_MASTER,
    audience: Iterable[str] = (),
    side: str | None = None,
) -> Note:
    """Attach a remark to the event at a position. With no audience named, it is for whoever saw that event."""
    n = position(log, line, at, side)
    witnesses = line.events[n - 1].seen_by
    note = NoteAdded(
        kind=kind,
        n=n,
        hash=line.hashes[n - 1],
        text=_bookmark_name(text) if kind == "bookmark" else remark(text, kind),
        author=remark(author, "author"),
        seen_by=_audience(line, audience, side, witnesses if sees(side, witnesses) else None),
    )

    def entries() -> list[NoteAdded]:
        if kind == "bookmark" and (taken := bookmarks(log, line, side).get(note.text)):
            raise Refused(f"The bookmark {note.text} is already at event {taken[0]}. Choose another name.")
        return [note]

    log.record(entries)
    return _Reader(log, line, side).data(note)


def rule(
    log: GameLog,
    line: Line,
    dispute: str | int,
    text: str,
    remedy: Remedy | None = None,
    *,
    author: str = GAME_MASTER,
    side: str | None = None,
) -> Note:
    """Rule on a dispute, for those who can read it, and return the dispute. A reading comes into force at once."""
    disputes = {str(k): note for k, note in enumerate(_disputes(log), 1) if sees(side, note.seen_by)}
    raised = disputes.get(plain(str(dispute)).removeprefix("#"))
    if raised is None:
        raise Refused(
            f"There is no dispute {quoted(str(dispute))}. Disputes: {listing(disputes)}. "
            "`hotwash notes` lists them, and `hotwash dispute` raises one."
        )
    refers_to, target = remedy.checked(log, line, side) if remedy else (None, None)
    ruling = NoteAdded(
        kind="ruling",
        n=raised.n,
        hash=raised.hash,
        text=remark(text, "ruling"),
        author=remark(author, "author"),
        seen_by=raised.seen_by,
        dispute=raised.id,
        remedy=remedy.kind if remedy else None,
        refers_to=refers_to,
        target=target,
    )
    if ruling.remedy == "reading" and not line.state().over:
        reading = settings([ruling.refers_to or ""])
        if not reading.items() <= line.state().readings.items():
            # The ruling's own words may be for one side only, and everyone sees a change of reading.
            change_readings(log, line, reading, f"Ruling on dispute {_disputes(log).index(raised) + 1}", author)
    if remedy and remedy.amendment and not line.state().over:
        change_rules(log, line, remedy.amendment, f"Ruling on dispute {_disputes(log).index(raised) + 1}", author)
    log.record(lambda: [ruling])
    return _Reader(log, line, side).data(raised)


def notes(log: GameLog, line: Line, side: str | None = None, *, every: bool = False) -> list[Note]:
    """What a side may read on a line, or on `every` line, in order of play. Each dispute holds its rulings."""
    reader = _Reader(log, line, side)
    readable = [note for note in log.journal.notes if note.kind != "ruling" and sees(side, note.seen_by)]
    return [reader.data(note) for note in sorted(readable, key=lambda note: note.n) if every or reader.belongs(note)]


def readers(line: Line, audience: Iterable[str] | None) -> str:
    """'for Blue only', or nothing when everyone may read it."""
    if audience is None:
        return ""
    sides = line.opening.rulebook.sides
    return f"for {' and '.join(sides[s].name for s in audience if s in sides) or 'the umpire'} only"


class _Reader:
    """Turns the journal's notes into `Note`s, as one side sees them from one line."""

    def __init__(self, log: GameLog, line: Line, side: str | None) -> None:
        self._log, self._line, self._side = log, line, side
        self._numbers = {note.id: k for k, note in enumerate(_disputes(log), 1)}
        self._rulings: dict[str | None, list[NoteAdded]] = {}
        for note in log.journal.notes:
            if note.kind == "ruling" and sees(side, note.seen_by):
                self._rulings.setdefault(note.dispute, []).append(note)

    def belongs(self, note: NoteAdded) -> bool:
        """A line that was undone, replaced or corrected loses the disputed event, and keeps the dispute."""
        if self._line.has(note.n, note.hash):
            return True
        if note.kind == "dispute" and any(line.has(note.n, note.hash) for line in self._former_lines):
            return True
        return any(
            ruling.remedy == "branch" and descends(self._log.journal, self._line.stream, ruling.target)
            for ruling in self._rulings.get(note.id, ())
        )

    @cached_property
    def _former_lines(self) -> list[Line]:
        """The lines that have had this one's name."""
        name, entries = self._line.name, self._log.journal.entries
        streams = {entry.stream for entry in entries if isinstance(entry, BranchNamed) and entry.name == name}
        streams |= {ROOT} if name == MAIN else set()
        return [self._log.line_of(stream, name) for stream in streams - {self._line.stream}]

    def data(self, note: NoteAdded) -> Note:
        home = self._home(note)
        data: Note = {
            "kind": note.kind,
            "n": note.n,
            "text": note.text,
            "author": note.author,
            "at": note.at,
            "audience": None if note.seen_by is None else list(note.seen_by),
            "branch": home.name if home else None,
            "story": self._story(home, note.n) if home else None,
        }
        if note.kind == "dispute":
            rulings: list[Ruling] = [
                {
                    "text": r.text,
                    "author": r.author,
                    "at": r.at,
                    "remedy": r.remedy,
                    "refers_to": refers_to_now(self._log, self._line, r),
                    "holds": where_it_holds(self._log, self._line, r),
                }
                for r in self._rulings.get(note.id, ())
            ]
            data |= {"number": self._numbers[note.id], "open": not rulings, "rulings": rulings}
        return data

    def _home(self, note: NoteAdded) -> Line | None:
        """The line that has the note's event: this one, or else the game as it was when the note was made."""
        if self._line.has(note.n, note.hash):
            return self._line
        journal = self._log.journal
        mains = _main_lines_since(journal, note)
        undone = {fork.left for fork in journal.forks.values() if fork.why == "undo"}
        return min(
            (line for line in map(self._log.line, journal.names) if line.has(note.n, note.hash)),
            key=lambda line: (line.stream not in mains, line.stream in undone, mains.get(line.stream, 0)),
            default=None,
        )

    def _story(self, line: Line, n: int) -> str | None:
        told = (
            sentence(event, line.state(max(n - 1, 1), self._side))
            for _, event in seen(line.events, self._side, n - 1, n)
        )
        return next(told, None)


def _main_lines_since(journal: Journal, note: NoteAdded) -> dict[str, int]:
    """The stream that was the main line when a note was made, and each that has been since, numbered in order."""
    streams = [ROOT]
    for entry in journal.entries:
        if entry == note:
            streams = streams[-1:]
        elif isinstance(entry, BranchNamed) and entry.name == MAIN:
            streams.append(entry.stream)
    return {stream: k for k, stream in enumerate(streams)}


def _disputes(log: GameLog) -> list[NoteAdded]:
    """They are numbered through the whole game, so that a number means the same to everyone on every line."""
    return [note for note in log.journal.notes if note.kind == "dispute"]


def _bookmark_name(text: str) -> str:
    name = plain(text)
    if name == END or BY_TURN.fullmatch(name) or name.isdigit():
        raise Refused(f"{quoted(text)} already means a position, so it cannot be a bookmark. Choose another name.")
    return new_word(text)


def _audience(line: Line, words: Iterable[str], side: str | None, default: Audience) -> Audience:
    sides = line.opening.rulebook.sides
    named = {known("audience", word, [*sides, UMPIRE, EVERYONE]) for word in words}
    if not named:
        return default
    return None if EVERYONE in named else tuple(name for name in sides if name in named or name == side)
