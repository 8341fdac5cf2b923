"""Says in sentences what an audit checked, what it could not, and what whoever accepts a line should know."""

from collections.abc import Iterator

from hotwash.domain.errors import Refused, listing
from hotwash.projections.luck import UNPROVED
from hotwash.projections.phrases import counted
from hotwash.replays.disputes.audit import Audit, AuditFinding, audit
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.lines import Line


def dice_verdict(found: Audit) -> Iterator[str]:
    """Which dice were checked, and which cannot be."""
    dice = found["dice"]
    if found["imported"]:
        yield f"Not judged: {counted(found['imported'], 'step')} played in VASSAL. {UNPROVED}"
    if dice["seeded"] and not found["findings"]:
        changed = f", through {counted(len(found['keys']), 'change')} of dice" * bool(found["keys"])
        yield f"The engine's dice follow from the seed{changed}."
    if dice["seeded"]:
        yield "Whoever holds a seeded game can foresee its dice, and choose orders to suit."
    for events, why in (
        (dice["typed"], "were imported or typed in" if found["imported"] else "were typed in"),
        (dice["unseeded"], "have no seed, and could be changed or rolled again on a copy"),
        (dice["what_if"], "come from a what-if, and not from the seed"),
    ):
        if events:
            yield f"Not checked: dice that {why}, at event{'s' * (len(events) > 1)} {listing(map(str, events))}."


def opening_sentence(code: str) -> str:
    return f"The scenario and any seed are taken as given. Their code, to compare with another copy's, is {code}."


def faults(found: Audit, after: int) -> list[AuditFinding]:
    """The findings after an event. A step that a change of rules cut short is no fault."""
    return [finding for finding in found["findings"] if finding["n"] > after and finding["kind"] != "rules-changed"]


def failure(finding: AuditFinding) -> str:
    return f"It records: {finding['recorded']} Expected: {finding['expected']}"


def cautions(found: Audit, after: int) -> list[str]:
    """The first fault after an event, and all that is legal but had a say in the board or the dice."""
    notable = [(fault["n"], f"This line fails the audit. {failure(fault)}") for fault in faults(found, after)[:1]]
    notable += [
        (finding["n"], f"This step is not checked, as it is said that the rules changed in it. {finding['recorded']}")
        for finding in found["findings"]
        if finding["kind"] == "rules-changed"
    ]
    for undo in found["undone"]:
        what = " and ".join(["a roll or draw"] * bool(undo["rolls"]) + ["a reveal"] * bool(undo["reveals"]))
        notable.append((undo["n"], f"{undo['author']} undid {what}."))
    notable += [(roll["n"], f"Dice were typed where the engine would roll. {roll['text']}") for roll in found["typed"]]
    notable += [(item["n"], item["text"]) for item in (*found["edits"], *found["keys"], *found["carried"])]
    notable += [(item["n"], item["text"]) for item in found["cautions"]]
    notable = [(n, text) for n, text in notable if n > after]
    notable += [(fork["n"], fork["text"]) for fork in found["forks"] if fork["n"] >= after]
    return [f"Event {n}: {text}" for n, text in sorted(notable, key=lambda item: item[0])]


def unaudited(line: Line) -> str | None:
    """Why a game cannot be audited here, if so. It can still be kept and reviewed without its rule set."""
    try:
        _ = line.referee
    except Refused as refusal:
        return f"Nothing was audited. {refusal}"
    return None


def promotion_cautions(log: GameLog, line: Line, side: str | None) -> list[str]:
    """What would come onto the main line with this one."""
    if cause := unaudited(line):
        return [cause]
    shared = line.shared_with(log.line())
    return cautions(audit(log, line, start=shared, side=side), shared)
