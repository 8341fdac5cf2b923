"""Imports another copy of a game: audits the lines that continue ours, then merges."""

from typing import TypedDict

from hotwash.domain.errors import Refused
from hotwash.replays.disputes.audit import audit
from hotwash.replays.exchange.merging import Joined, Outcome, merge
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.lines import Line


class ImportedLine(TypedDict):
    """What became of one of the other copy's lines. See `Joined` for the first four fields."""

    name: str
    outcome: Outcome
    shared: int
    kept_as: str
    cautions: list[str]
    """What the rules allow but the other player should know of: edits, typed dice and undone rolls."""


class Imported(TypedDict):
    changed: bool
    lines: list[ImportedLine]
    notes: int
    """How many notes, disputes and rulings are new."""


def imported_line(joined: Joined, cautions: list[str]) -> ImportedLine:
    name, outcome, shared, kept_as = joined
    return {"name": name, "outcome": outcome, "shared": shared, "kept_as": kept_as, "cautions": cautions}


def import_copy(ours: GameLog, theirs: GameLog, side: str | None = None) -> Imported:
    """Merge their copy into ours, unless a continuation of one of our lines fails the audit."""
    cautions: dict[str, list[str]] = {}

    def judge(line: Line, shared: int) -> None:
        found = audit(theirs, line, start=shared, side=side)
        findings = [finding for finding in found["findings"] if finding["n"] > shared]
        if wrong := next((finding for finding in findings if finding["kind"] != "rules-changed"), None):
            raise Refused(
                f"{theirs.store.name} fails the audit at event {wrong['n']} of {line.name}. "
                f"It records: {wrong['recorded']} Expected: {wrong['expected']} "
                "Nothing was written. To look into it, import it into a new file and run `hotwash audit`."
            )
        notable = [(finding["n"], finding["recorded"]) for finding in findings]
        notable += [(item["n"], item["text"]) for item in found["edits"] + found["typed"] if item["n"] > shared]
        notable += [(item["n"], item["text"]) for item in found["forks"]]
        notable += [(item["n"], f"{item['author']} undid a roll or draw.") for item in found["undone"]]
        cautions[line.name] = [f"Event {n}: {text}" for n, text in sorted(notable)]

    merged = merge(ours, theirs, judge)
    return {
        "changed": merged.changed,
        "lines": [imported_line(joined, cautions.get(joined.name, [])) for joined in merged.lines],
        "notes": merged.notes,
    }
