"""Checks a whole line against the rules and the seed, and reports on it as far as a side may know."""

from collections.abc import Iterator, Mapping
from typing import TypedDict

from hotwash.domain import events as ev
from hotwash.domain.errors import Refused
from hotwash.domain.model import sees
from hotwash.domain.scenarios.amendments import Amendment
from hotwash.domain.scenarios.loading import check_readings
from hotwash.projections.narrative import EventText
from hotwash.projections.rule_changes import changes_text
from hotwash.projections.secrecy import keeps_secrets
from hotwash.projections.sentences import sentence
from hotwash.replays.disputes.dice_audit import SEED_EVENT
from hotwash.replays.disputes.dice_report import (
    DiceOrigins,
    KeyChange,
    carried_runs,
    key_changes,
    origins,
    with_article,
)
from hotwash.replays.disputes.line_audit import LineAudit
from hotwash.replays.disputes.step_audit import Alternative, Finding, Kind, Step
from hotwash.replays.disputes.undone import TakenBack, replaced, taken_back
from hotwash.replays.log.event_tree import Node
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.journal import ROOT, BranchForked
from hotwash.replays.log.lines import Line
from hotwash.replays.play.branching import hides_reasons
from hotwash.replays.play.undo_history import placed_undos, undos

CODE_DIGITS = 20
BEFORE_THE_CORRECTION = "This play was carried over by a correction, and had an undo here."
WITHHELD = "Only the umpire may see this."


class AuditFinding(TypedDict):
    """An event that is not what the rules give. One that is hidden from the viewer has no `kind` or `rule`."""

    n: int
    kind: Kind | None
    rule: str | None
    recorded: str
    expected: str
    following: str | None
    turn: int


class RulesVersion(TypedDict):
    played: int
    installed: int


class UndoneRolls(TypedDict):
    """An undo that took back rolls, draws or reveals, and the branch that keeps them."""

    n: int
    branch: str
    author: str
    reason: str | None
    rolls: list[EventText]
    reveals: list[EventText]


class Audit(TypedDict):
    """The faults of a branch, and what is legal but worth knowing: edits, forks, and all that decided its dice."""

    branch: str
    n: int
    readings: dict[str, str]
    changes: list[str]
    """The other values that it was judged under, each in words."""
    seeded: bool
    opening_code: str | None
    """The same in any two games of one scenario and seed. A side is not told it, since it can give the seed away."""
    version: RulesVersion
    findings: list[AuditFinding]
    dice: DiceOrigins
    edits: list[EventText]
    typed: list[EventText]
    forks: list[EventText]
    keys: list[KeyChange]
    carried: list[EventText]
    undone: list[UndoneRolls]
    imported: int
    """How many steps were played in VASSAL, and are not judged."""
    cautions: list[EventText]
    """In those: each piece that differs between two logs, and each roll that was undone."""


def audit(
    log: GameLog,
    line: Line,
    *,
    readings: Mapping[str, str] | None = None,
    amendment: Amendment | None = None,
    start: int = 1,
    side: str | None = None,
) -> Audit:
    """Judge each step that has an event after number `start`, each from its recorded beginning.

    With `readings` or an `amendment`, the findings also hold every moment that would have come out differently.
    """
    wanted = check_readings(line.opening.rulebook, readings or {})
    if (wanted or amendment) and keeps_secrets(line.events, side):
        raise Refused(f"This game keeps secrets from {side}, and other rules could give them away. Ask the umpire.")
    other = Alternative(wanted, amendment) if wanted or amendment else None
    found = Auditor(log, line, side).audit(line.name, line.stream, start, other=other)
    if amendment and not found["changes"]:
        raise Refused(f"{amendment.origin} gives only the values that this game was played with. Change one.")
    return found


class Auditor:
    """Audits any lines of one game for one viewer."""

    def __init__(self, log: GameLog, line: Line, side: str | None) -> None:
        self._log, self.lines = log, LineAudit(log, line)
        self._journal, self._side, self._has_secrets = log.journal, side, hides_reasons(log, side)
        self._names = {stream: name for name, stream in reversed(log.journal.names.items())}
        self._version: RulesVersion = {"played": line.opening.version, "installed": line.referee.rules.version}
        first = self.lines.heads[ROOT].at(SEED_EVENT)
        self._code = None if side else (first if isinstance(first.event, ev.DiceKeyed) else first.at(1)).row.hash

    def audit(
        self, name: str, stream: str, start: int, *, other: Alternative | None = None, undone: bool = True
    ) -> Audit:
        """Looking for what was `undone` takes a pass over the whole game, and the rest only over the stretch."""
        head, found = self.lines.heads[stream], self.lines.judge(stream, start, other)
        visible = [n for n in found.origins if sees(self._side, head.at(n).event.seen_by)]
        taken = list(self._undone(stream, start)) if undone else []
        forks = [self._fork(fork) for fork in found.forks if fork.why != "undo"]
        forks += self._carried_undos(name, stream, start) if undone else []
        keys, shown = list(key_changes(found, visible)), {undo["n"] for undo in taken if undo["rolls"]}
        for key in keys if undone and not self._has_secrets else ():
            if key["why"] == "undo" and found.keys[key["n"]].fork.n + 1 not in shown:
                key["text"] += " The file shows no roll thrown away, but one may have been left out."
        return {
            "branch": name,
            "n": head.n,
            "readings": other.readings if other else {},
            "changes": [changes_text([change]) for change in other.changes.values()] if other else [],
            "seeded": found.seeded,
            "opening_code": self._code and self._code[:CODE_DIGITS],
            "version": self._version,
            "findings": [self._for_viewer(step, finding) for step, finding in found.findings],
            "dice": origins(found, [n for n in visible if n > start]),
            "edits": [self._told(step, n) for step, n in found.edits],
            "typed": [self._typed(step, head.at(n)) for step, n in found.typed],
            "forks": sorted(forks, key=lambda fork: fork["n"]),
            "keys": keys,
            "carried": list(carried_runs(found, visible)),
            "undone": taken,
            "imported": found.imported,
            "cautions": [{"n": n, "text": text} for step, n in found.cautions if (text := step.text(n, self._side))],
        }

    def _told(self, step: Step, n: int) -> EventText:
        """A hidden edit or typed die is listed all the same, or hiding it would be a way past the audit."""
        event, text = step.event(n), step.text(n, self._side)
        if text and self._side and self._has_secrets and isinstance(event, ev.Intervention):
            # What people wrote may speak of a secret.
            unsigned = event.model_copy(update={"author": "", "reason": ""})
            text = sentence(unsigned, step.before(n).view(self._side)).removesuffix(" (: ).") + "."
        return {"n": n, "text": text or WITHHELD}

    def _typed(self, step: Step, node: Node) -> EventText:
        told, old = self._told(step, node.n), replaced(self.lines, self._journal, node)
        if old and sees(self._side, old.seen_by) and sees(self._side, node.event.seen_by):
            shown = " ".join(map(str, old.faces)) if isinstance(old, ev.DiceRolled) else old.card
            told["text"] += f" A correction put this in place of the engine's {shown}."
        return told

    def _carried_undos(self, name: str, stream: str, start: int) -> Iterator[EventText]:
        for undo in undos(self._log, self._log.line_of(stream, name), self._side, only_carried=True):
            if undo["n"] >= start:
                yield {"n": undo["n"], "text": f"{BEFORE_THE_CORRECTION} {undo['text']}"}

    def _fork(self, fork: BranchForked) -> EventText:
        """Where this line left another, since a branch that is promoted leaves dice behind as surely as an undo."""
        signed = "" if self._has_secrets else f" ({': '.join(filter(None, (fork.author, fork.reason)))})"
        left = self._names.get(fork.left, "another line")
        return {"n": fork.n, "text": f"After this event, {with_article(fork.why)} leaves {left}{signed}."}

    def _undone(self, stream: str, start: int) -> Iterator[UndoneRolls]:
        def back_from(stream: str, start: int) -> Iterator[TakenBack]:
            return taken_back(self.lines, self._journal, self.lines.heads[stream], start, self._side)

        found = {back.undo.stream: (back.undo.n, back) for back in reversed(list(back_from(stream, start)))}
        for fork, n, carried in placed_undos(self._log, stream):
            if carried and n >= start and fork.stream in self.lines.heads:
                found |= {back.undo.stream: (n, back) for back in back_from(fork.stream, fork.n) if back.undo == fork}
        for n, (undo, rolls, reveals) in found.values():
            yield {
                "n": n + 1,
                "branch": self._names.get(undo.left, "a line with no name"),
                "author": "Someone" if self._has_secrets else undo.author,
                "reason": None if self._has_secrets else undo.reason,
                "rolls": rolls,
                "reveals": reveals,
            }

    def _for_viewer(self, step: Step, finding: Finding) -> AuditFinding:
        """What the rules would have done may hang on a secret, so a side is told only that they disagree."""
        data: AuditFinding = {
            "n": finding.n,
            "kind": finding.kind,
            "rule": finding.rule,
            "recorded": finding.recorded,
            "expected": finding.expected,
            "following": finding.following,
            "turn": step.before(finding.n).turn,
        }
        if self._has_secrets:
            text = step.text(finding.n, self._side)
            data |= {"recorded": text or WITHHELD, "expected": WITHHELD}
            data |= {"rule": step.event(finding.n).rule if text else None, "kind": finding.kind if text else None}
        return data
