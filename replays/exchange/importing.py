"""Imports another copy of a game: audits every line that it brings, and says what was checked and what cannot be."""

from collections import Counter
from functools import cached_property
from itertools import takewhile
from typing import NotRequired, TypedDict

from hotwash.domain import events as ev
from hotwash.domain.errors import Refused
from hotwash.domain.model import sees
from hotwash.projections.narrative import EventText
from hotwash.projections.orders import orders
from hotwash.replays.disputes.audit import Audit, Auditor
from hotwash.replays.disputes.cautions import cautions, dice_verdict, failure, faults, opening_sentence, unaudited
from hotwash.replays.exchange.merging import Joined, Outcome, merge
from hotwash.replays.log.event_tree import Node
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.journal import MAIN
from hotwash.replays.log.lines import Line
from hotwash.replays.play.positions import bookmark_clash, bookmarks


class ImportedLine(TypedDict):
    """What became of one of the other copy's lines. See `Joined` for the first four fields."""

    name: str
    outcome: Outcome
    shared: int
    kept_as: str
    orders: dict[str, int]
    """How many orders came in for each side. Play that several lines share is told once, with the first of them."""
    checks: list[str]
    """What was checked, what cannot be, and whose orders came in."""
    cautions: list[str]
    """What the other player should know of: faults, edits, typed dice, changes of dice and undone rolls."""


class Gap(TypedDict):
    """A log that does not start where the one before it ended, with each piece that differs."""

    n: int
    file: str
    text: str
    pieces: list[EventText]


class Imported(TypedDict):
    """The keys after `notes` come only with VASSAL's logs, and tell of the play that this import wrote."""

    changed: bool
    lines: list[ImportedLine]
    notes: int
    """How many notes, disputes and rulings are new."""
    added: NotRequired[list[str]]
    """The names of the logs that were new, in the order of play."""
    duplicates: NotRequired[list[str]]
    gaps: NotRequired[list[Gap]]
    undone: NotRequired[list[EventText]]
    """The rolls that a player took back."""
    not_understood: NotRequired[dict[str, int]]


def import_copy(ours: GameLog, theirs: GameLog, side: str | None = None) -> Imported:
    """Merge their copy into ours, unless any line has wrong dice or a continuation of ours fails the audit."""
    reports: list[ImportedLine] = []
    marked = bookmarks(ours, ours.line(), side)

    def judge(whole: GameLog, lines: list[Joined]) -> None:
        reports[:] = map(_Arrivals(whole, side, sender=theirs.store.name).report, lines)
        clashes = ((name, at) for name, at in bookmarks(whole, whole.line(), side).items() if at != marked.get(name))
        reports[0]["cautions"] += [bookmark_clash(name, at) for name, at in clashes if len(at) > 1]
        if whole.journal.settings != ours.journal.settings:
            reports[0]["cautions"].append(
                "They changed who rolls, which sides bots play, or a standing answer, and that now holds here too. "
                "Look at the table's settings before you play."
            )

    merged = merge(ours, theirs, judge)
    return {"changed": merged.changed, "lines": reports, "notes": merged.notes}


def import_whole(theirs: GameLog, side: str | None = None, replaced: Line | None = None) -> Imported:
    """The report on a copy that becomes a file of its own. It is never refused, so that it can be looked into."""
    arrivals = _Arrivals(theirs, side, sender=None)
    lines = [arrivals.report(Joined(name, "new", 0, name)) for name in theirs.journal.names]
    if replaced and (shared := replaced.shared_with(theirs.line())) < len(replaced):
        lost = f"The game that this replaces went otherwise from event {shared + 1}, and that play is gone."
        lines[0]["cautions"].insert(0, lost)
    return {"changed": True, "lines": lines, "notes": len(theirs.journal.notes)}


class _Arrivals:
    """Audits the lines that an import brings, as they will be stored. Only a `sender`'s copy can be refused."""

    def __init__(self, log: GameLog, side: str | None, sender: str | None) -> None:
        self._log, self._main, self._side, self._sender = log, log.line(), side, sender
        self._told: dict[Node, int | None] = {}
        """Each event that has been reported on, with the first fault on the way to it."""

    @cached_property
    def _auditor(self) -> Auditor:
        return Auditor(self._log, self._main, self._side)

    def report(self, joined: Joined) -> ImportedLine:
        name, outcome, shared, kept_as = joined
        report: ImportedLine = {
            "name": name, "outcome": outcome, "shared": shared, "kept_as": kept_as,
            "orders": {}, "checks": [], "cautions": [],
        }  # fmt: skip
        if outcome == "duplicate":
            return report
        if outcome != "continuation" and (cause := unaudited(self._main)):
            return report | {"cautions": [cause]}
        stream, in_full = self._log.journal.names[kept_as], name == MAIN or outcome == "continuation"
        head = self._auditor.lines.heads[stream]
        new = list(takewhile(lambda node: node.n > shared and (in_full or node not in self._told), head.backwards()))
        start = head.n - len(new)
        found = self._auditor.audit(kept_as, stream, max(start, 1), undone=in_full)
        self._refuse_if_forged(joined, found, start)
        inherited = self._told.get(head.at(start)) if start > shared else None
        fault = inherited or next((finding["n"] for finding in faults(found, start)), None)
        self._told |= {node: fault if fault and fault <= node.n else None for node in new}
        given = self._orders(new[::-1])
        notable = [f"Event {inherited}: This line fails the audit."] * bool(inherited) + cautions(found, start)
        if self._side in given and self._sender:
            notable.append(f"They gave orders for your side, {self._side}: {given[self._side]}.")
        checks = self._checks(found, start, given) if new else []
        if start == 0 and found["opening_code"]:
            checks.append(opening_sentence(found["opening_code"]))
        return report | {"orders": given, "checks": checks, "cautions": notable}

    def _refuse_if_forged(self, joined: Joined, found: Audit, start: int) -> None:
        """Other faults of a side line are only pointed out, since it may have been played under older rules."""
        wrong = (f for f in faults(found, start) if joined.outcome == "continuation" or f["kind"] == "wrong-dice")
        if self._sender and (fault := next(wrong, None)):
            raise Refused(
                f"{self._sender} fails the audit at event {fault['n']} of {joined.name}. {failure(fault)} "
                "Nothing was written. To look into it, import it into a new file and run `hotwash audit`."
            )

    def _orders(self, nodes: list[Node]) -> dict[str, int]:
        visible = ((node.n, node.event) for node in nodes if sees(self._side, node.event.seen_by))
        return dict(Counter(order.side for order in orders(visible) if order.by != ev.FORCED))

    def _checks(self, found: Audit, start: int, given: dict[str, int]) -> list[str]:
        sides, clean = self._main.opening.rulebook.sides, all(finding["n"] <= start for finding in found["findings"])
        whose = ", ".join(f"{sides[side].name if side in sides else side} {count}" for side, count in given.items())
        return [
            f"Events {start + 1} to {found['n']} {'follow' if clean else 'do not all follow'} the rules.",
            *dice_verdict(found),
            *[f"Orders that came in: {whose}. Who gave them cannot be checked."] * bool(given),
        ]
