"""Verifies a game's hash chains, checks a receipt against them, and salvages the undamaged rows."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from hotwash.domain.errors import Impossible, Refused
from hotwash.domain.state import State
from hotwash.projections.views import opening_of
from hotwash.replays.log import chain
from hotwash.replays.log.journal import JOURNAL, MAIN, ROOT, BranchForked, BranchNamed, Entry, GameCreated, NoteAdded
from hotwash.replays.log.receipts import Receipt
from hotwash.replays.log.store import Row
from hotwash.replays.log.streams import BadRecord, Streams


class Finding(NamedTuple):
    """`n` is the first bad event of these branches, or with none named, the first bad entry of the journal."""

    n: int
    branches: list[str]
    cause: str

    def __str__(self) -> str:
        what = f"Event {self.n} of {', '.join(self.branches)}" if self.branches else f"Journal entry {self.n}"
        return f"{what} is the first bad one: {self.cause}."


@dataclass
class Verified:
    """A game's streams, each parsed up to its first bad row, and what is wrong with them."""

    streams: Streams
    findings: list[Finding] = field(default_factory=list)

    @property
    def events(self) -> int:
        """How many are sound, counting each once however many lines share it."""
        return sum(map(len, self.streams.events.values()))

    def lines_through(self, stream: str, n: int) -> list[str]:
        journal = self.streams.journal
        return [name for name, head in journal.names.items() if journal.holder(head, n) == stream]

    def valid_rows(self, stream: str) -> list[Row]:
        return self.streams.rows[stream][: len(self.streams.events[stream])]


def verify(rows: Iterable[Row]) -> Verified:
    streams = Streams()
    streams.add(rows)
    verified, journal = Verified(streams), streams.journal
    if fault := streams.check_journal():
        verified.findings.append(Finding(fault.n, [], fault.cause))
    elif any(stream != JOURNAL and not journal.has(stream) for stream in streams.rows):
        verified.findings.append(Finding(len(journal.entries) + 1, [], "it is missing: a line has no recorded fork"))
    broken: dict[str, BadRecord] = {}
    starts: dict[str, State] = {}
    for stream in (ROOT, *journal.forks):
        fork = journal.forks.get(stream)
        if fork and fork.parent in broken and fork.n >= broken[fork.parent].n:
            broken[stream] = broken[fork.parent]
            continue
        fault = streams.check(stream)
        if fault := _fold(streams, stream, starts) or fault:
            broken[stream] = fault
            names = verified.lines_through(stream, max(fault.n, journal.start(stream) + 1))
            verified.findings.append(Finding(fault.n, names or [stream], fault.cause))
    return verified


def check_receipt(verified: Verified, receipt: Receipt, branch: str = MAIN) -> str | None:
    """Why a game does not bear a receipt out, or None if it does."""
    streams, journal = verified.streams, verified.streams.journal
    holders = [
        stream
        for stream in (ROOT, *journal.forks)
        for row in verified.valid_rows(stream)[max(receipt.n - journal.start(stream) - 1, 0) :][:1]
        if row.hash.startswith(receipt.play) and row.version + journal.start(stream) == receipt.n
    ]
    if not holders:
        return f"The history up to event {receipt.n} is gone: it was rewritten or cut short, or is another game's."
    if not any(row.hash.startswith(receipt.journal) for row in streams.rows[JOURNAL][: len(journal.entries)]):
        return (
            "Play is there, but the journal that went with it is gone: a note, ruling or undo was changed or removed. "
            "Or the receipt is from another copy, and the two have since been joined by an import."
        )
    names = [name for stream in holders for name in verified.lines_through(stream, receipt.n)]
    if branch not in names:
        return f"The history up to event {receipt.n} has left the {branch} line. It is on: {', '.join(names)}."
    return None


def salvage(verified: Verified) -> list[Row]:
    """The rows of a game made of all that is sound. A line that forked after the damage gives way to its parent."""
    streams, journal = verified.streams, verified.streams.journal
    if not streams.events[ROOT]:
        raise Refused("Nothing can be salvaged: the first event, which holds the scenario, is damaged.")
    kept, rows = {ROOT: ROOT}, verified.valid_rows(ROOT)
    entries: list[Entry] = []
    for entry in journal.entries or [GameCreated()]:
        if isinstance(entry, BranchForked):
            at = entry.n - journal.start(entry.parent)
            if [row.hash for row in verified.valid_rows(entry.parent)[at - 1 : at]] != [entry.hash]:
                kept[entry.stream] = kept[entry.parent]
                continue
            kept[entry.stream] = entry.stream
            rows += verified.valid_rows(entry.stream)
        elif isinstance(entry, BranchNamed):
            entry = entry.model_copy(update={"stream": kept[entry.stream]})
        entries.append(entry)
    hashes = {row.hash for row in rows}
    entries = [entry for entry in entries if not isinstance(entry, NoteAdded) or entry.hash in hashes]
    return chain.seal(JOURNAL, 0, chain.ZERO, entries) + rows


def _fold(streams: Streams, stream: str, starts: dict[str, State]) -> BadRecord | None:
    """Apply a stream's events, noting the state at each fork from it. Events that cannot be applied are unsound."""
    events, start = streams.events[stream], streams.journal.start(stream)
    if not events and stream not in starts:
        return None
    forks = [fork for fork in streams.journal.forks.values() if fork.parent == stream]
    state = starts.pop(stream) if start else State.start(opening_of(events))
    for stop in sorted({*(fork.n for fork in forks), start + len(events)}):
        for event in events[state.n - start : stop - start]:
            try:
                state.apply(event)
            except Impossible as cause:
                del events[state.n - start :]
                return BadRecord(stream, state.n + 1, f"it cannot have happened: {cause}")
        starts.update({fork.stream: state.copy() for fork in forks if fork.n == state.n})
    return None
