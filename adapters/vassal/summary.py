"""What an import of VASSAL's logs did and found, as far as a side may know it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from hotwash.adapters.vassal.order import Outline
from hotwash.domain import events as ev
from hotwash.domain.model import sees
from hotwash.projections.luck import UNPROVED
from hotwash.projections.narrative import EventText
from hotwash.projections.phrases import counted
from hotwash.replays.exchange import merging
from hotwash.replays.exchange.importing import Gap, Imported, ImportedLine
from hotwash.replays.log.lines import Line


class Outcome(NamedTuple):
    kind: merging.Outcome
    shared: int
    """The last event that was not written by this import."""
    added: Sequence[Outline]
    duplicates: list[str]
    not_understood: Mapping[str, int] = {}
    notices: Sequence[str] = ()
    kept_as: str | None = None


def summary(line: Line, outcome: Outcome, side: str | None) -> Imported:
    gaps, undone = _cautions(line, outcome.shared, side)
    found = {told["n"]: [f"Event {told['n']}: {told['text']}"] for told in undone}
    for gap in gaps:
        found[gap["n"]] = [f"Event {gap['n']}: {gap['text']}", *(f"  {piece['text']}" for piece in gap["pieces"])]
    cautions = [sentence for n in sorted(found) for sentence in found[n]]
    main: ImportedLine = {
        "name": line.name,
        "outcome": outcome.kind,
        "shared": outcome.shared,
        "kept_as": outcome.kept_as or line.name,
        "orders": {},
        "checks": _checks(line, outcome, bool(gaps)),
        "cautions": [*cautions, *outcome.notices],
    }
    return {
        "changed": bool(outcome.added),
        "lines": [main],
        "notes": 0,
        "added": [each.log.name for each in outcome.added],
        "duplicates": outcome.duplicates,
        "gaps": gaps,
        "undone": undone,
        "not_understood": dict(sorted(outcome.not_understood.items())),
    }


def _checks(line: Line, outcome: Outcome, has_gaps: bool) -> list[str]:
    checks = [f"{name} is already in the game." for name in outcome.duplicates]
    for each in outcome.added:
        steps = counted(len(each.log.steps), "step") if each.log.steps else "a position, with no steps"
        checks.append(f"{each.log.name}: {steps}{f', by {each.player}' if each.player else ''}.")
    if outcome.kept_as:
        checks.append(
            f"Play after event {outcome.shared} is imported again, with its notes, so its events have new numbers. "
            f"The game as it was is kept as {outcome.kept_as}."
        )
    if outcome.added and not has_gaps and (len(outcome.added) > 1 or outcome.kind != "new"):
        checks.append("Each of these starts where the one before it ended.")
    if any(isinstance(event, ev.DiceRolled) for event in line.events[outcome.shared :]):
        checks.append(UNPROVED)
    if missed := outcome.not_understood:
        checks.append(f"Not understood: {'; '.join(f'{what} ({count:,})' for what, count in sorted(missed.items()))}.")
    return checks


def _cautions(line: Line, after: int, side: str | None) -> tuple[list[Gap], list[EventText]]:
    gaps, undone, file = list[Gap](), list[EventText](), ""
    for n, event in enumerate(line.events[after:], after + 1):
        if isinstance(event, ev.StepImported):
            file = event.file
        elif isinstance(event, ev.RuleApplied) and event.result == ev.CAUTION and sees(side, event.seen_by):
            told: EventText = {"n": n, "text": event.text or ""}
            if event.rule == "undo":
                undone.append(told)
            elif gaps and event.cause == gaps[-1]["n"]:
                gaps[-1]["pieces"].append(told)
            else:
                gaps.append({"n": n, "file": file, "text": told["text"], "pieces": []})
    return gaps, undone
