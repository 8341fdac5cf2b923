"""Checks a whole line against the rules, by running each step again with its logged choices and dice."""

from collections.abc import Iterator, Mapping
from typing import TypedDict

from hotwash.domain import events as ev
from hotwash.domain.errors import Refused
from hotwash.domain.scenarios.loading import check_readings
from hotwash.domain.state import State
from hotwash.projections.narrative import EventText
from hotwash.projections.secrecy import keeps_secrets
from hotwash.projections.views import seen
from hotwash.replays.disputes.dice_audit import DiceAudit
from hotwash.replays.disputes.step_audit import Finding, Kind, Step, StepAudit, try_apply, under_readings
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.lines import Line
from hotwash.replays.play.answering import is_chance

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
    """An undo that threw rolls or draws away, and the branch that keeps them."""

    n: int
    branch: str
    author: str
    reason: str | None
    rolls: list[EventText]


class Audit(TypedDict):
    """The faults of a branch, and what is legal but worth knowing: edits, typed dice, forks and undone rolls."""

    branch: str
    n: int
    readings: dict[str, str]
    seeded: bool
    version: RulesVersion
    findings: list[AuditFinding]
    edits: list[EventText]
    typed: list[EventText]
    forks: list[EventText]
    undone: list[UndoneRolls]


def audit(
    log: GameLog, line: Line, *, readings: Mapping[str, str] | None = None, start: int = 1, side: str | None = None
) -> Audit:
    """Judge each step that has an event after number `start`, each from its recorded beginning.

    With `readings`, the findings also hold every moment that would have come out differently under them.
    """
    wanted = check_readings(line.opening.rulebook, readings or {})
    has_secrets = keeps_secrets(line.events, side)
    if wanted and has_secrets:
        raise Refused(f"This game keeps secrets from {side}, and another reading could give them away. Ask the umpire.")
    auditor = _Auditor(log, line, side, has_secrets)
    state, first = State.start(line.opening), line.step_start(min(start, len(line)))
    for event in line.events[1:first]:
        try_apply(state, event)
    for events in _steps(line, first):
        auditor.judge(Step(state.copy(), events), state, wanted)
    return {
        "branch": line.name,
        "n": len(line),
        "readings": wanted,
        "seeded": state.dice_key is not None,
        "version": {"played": line.opening.version, "installed": line.referee.rules.version},
        "findings": auditor.findings,
        "edits": auditor.edits,
        "typed": auditor.typed,
        "forks": list(_forks(log, line, first, has_secrets)),
        "undone": list(_undone(log, line, first, side))[::-1],
    }


class _Auditor:
    """Collects the findings, edits and typed dice of a line, step by step, as a side may see them."""

    def __init__(self, log: GameLog, line: Line, side: str | None, has_secrets: bool) -> None:
        self.findings: list[AuditFinding] = []
        self.edits: list[EventText] = []
        self.typed: list[EventText] = []
        self._line, self._side, self._has_secrets = line, side, has_secrets
        self._dice_audit = DiceAudit(log, line)

    def judge(self, step: Step, state: State, readings: Mapping[str, str]) -> None:
        """Add one step, and bring the state to its end."""
        judge = StepAudit(self._line, step)
        found = {finding.n: finding for finding in judge.findings}
        for n, event in enumerate(step.events, step.start.n + 1):
            if fault := self._dice_fault(n, event, state.dice_key):
                found.setdefault(n, step.finding(n, "wrong-dice", fault))
            if fault := try_apply(state, event):
                found.setdefault(n, step.finding(n, "impossible", fault))
            if isinstance(event, ev.UmpireEdited | ev.ReadingChanged):
                self._list(self.edits, step, n)
        for n in judge.typed:
            self._list(self.typed, step, n)
        if readings and not found and (other := under_readings(self._line, step, readings)):
            found[other.n] = other
        self.findings += [self._for_viewer(step, found[n]) for n in sorted(found)]

    def _dice_fault(self, n: int, event: ev.Event, key: str | None) -> str | None:
        if isinstance(event, ev.DiceKeyed):
            return self._dice_audit.key(n, event, key)
        return self._dice_audit.chance(n, event, key) if isinstance(event, ev.DiceRolled | ev.CardDrawn) else None

    def _list(self, listed: list[EventText], step: Step, n: int) -> None:
        if text := step.text(n, self._side):
            listed.append({"n": n, "text": text})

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


def _steps(line: Line, start: int) -> Iterator[list[ev.Event]]:
    for n, event in enumerate(line.events[start:], start + 1):
        if isinstance(event, ev.StepEnded) or n == len(line):
            yield line.events[start:n]
            start = n


def _forks(log: GameLog, line: Line, start: int, has_secrets: bool) -> Iterator[EventText]:
    """Where this line left another, since a branch that is promoted leaves dice behind as surely as an undo."""
    for fork in log.journal.ancestry(line.stream):
        if fork.why != "undo" and fork.n >= start:
            left = next(iter(log.journal.names_of(fork.left)), "another line")
            why = f"{fork.author}: {fork.reason}" if fork.reason and not has_secrets else fork.author
            yield {
                "n": fork.n,
                "text": f"After this event, {'an' if fork.why == 'import' else 'a'} {fork.why} leaves {left} ({why}).",
            }


def _undone(log: GameLog, line: Line, start: int, side: str | None) -> Iterator[UndoneRolls]:
    """Each undo on the way to this line that threw rolls or draws away, the latest first. One undo may hide another."""
    family = [line]
    for fork in reversed(log.journal.forks.values()):
        if fork.why != "undo" or fork.n < start or not log.journal.has(fork.left):
            continue
        if not any(known.has(fork.n, fork.hash) for known in family):
            continue
        left = log.line_of(fork.left, next(iter(log.journal.names_of(fork.left)), fork.left))
        shared = max(map(left.shared_with, family))
        family.append(left)
        if thrown := [n for n, event in seen(left.events, side, shared) if is_chance(event)]:
            whole = Step(State.start(left.opening), left.events[1:])
            tail = Step(whole.before(thrown[0]), left.events[thrown[0] - 1 :])
            yield {
                "n": fork.n + 1,
                "branch": left.name,
                "author": fork.author,
                "reason": None if keeps_secrets(left.events[fork.n :], side) else fork.reason,
                "rolls": [{"n": n, "text": tail.text(n, side) or WITHHELD} for n in thrown],
            }
