"""Judges a stretch of any line of a game, step by step, and collects its faults and what else decided its dice."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Literal, NamedTuple, TypeAlias

from hotwash.domain import events as ev
from hotwash.domain.state import State
from hotwash.replays.disputes.dice_audit import DiceAudit, NewKey
from hotwash.replays.disputes.step_audit import Alternative, Finding, Step, StepAudit, try_apply, under
from hotwash.replays.log.event_tree import EventTree, Node
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.journal import BranchForked
from hotwash.replays.log.lines import Line
from hotwash.replays.play.answering import is_chance

Origin: TypeAlias = Literal["seeded", "typed", "unseeded", "what_if"]


class Source(NamedTuple):
    """The original of a carried roll or draw, and the audit of its line since that parted from this one."""

    node: Node
    stretch: "Stretch"

    def fault(self) -> str | None:
        n, wrong = self.node.n, (finding for _, finding in self.stretch.findings if finding.kind == "wrong-dice")
        for finding in wrong:
            if finding.n == n or (finding.n < n and not is_chance(self.node.at(finding.n).event)):
                return f"It is carried from another line, whose dice are wrong at event {finding.n}. {finding.expected}"
        return None


@dataclass(eq=False)
class Stretch:
    """What an audit met, as the umpire sees it. Numbers are of events, and each comes with its step."""

    forks: list[BranchForked] = field(default_factory=list)
    findings: list[tuple[Step, Finding]] = field(default_factory=list)
    edits: list[tuple[Step, int]] = field(default_factory=list)
    imported: int = 0
    """How many steps were played in another program, and so not judged."""
    cautions: list[tuple[Step, int]] = field(default_factory=list)
    """What the importer noticed in those."""
    typed: list[tuple[Step, int]] = field(default_factory=list)
    """Given by a person where the engine would have rolled."""
    keys: dict[int, NewKey] = field(default_factory=dict)
    origins: dict[int, Origin] = field(default_factory=dict)
    carried: dict[int, Source] = field(default_factory=dict)
    seeded: bool = False


class LineAudit:
    """Audits the lines of one game. Each costs only the stretch that is asked for, however many lines there are."""

    def __init__(self, log: GameLog, line: Line) -> None:
        """Other readings can be tried only on this `line`, which also supplies the rules."""
        self.tree = EventTree()
        self.heads = self.tree.add(log)
        self._line, self._journal, self._dice = line, log.journal, DiceAudit(log, self.tree)
        self._states = {self.tree.nodes[line.hashes[0]]: State.start(line.opening)}
        forked = (self.tree.nodes[fork.hash] for fork in log.journal.forks.values() if fork.stream in self.heads)
        self._keyframes = set(map(_step_start, forked))

    def judge(self, stream: str, start: int, other: Alternative | None = None) -> Stretch:
        """Judge each step of a stream's line from the one that is open after event `start`."""
        head = self.heads[stream]
        return self._judge(head, stream, start, other, self._sources(head, start))

    def state(self, node: Node) -> State:
        """The state just after an event. It is the caller's to change."""
        path = list(takewhile(lambda earlier: earlier not in self._states, node.backwards()))
        state = self._states[node.at(node.n - len(path))].copy()
        for later in reversed(path):
            try_apply(state, later.event)
            if later in self._keyframes:
                self._states[later] = state.copy()
        return state

    def _judge(
        self, head: Node, stream: str, start: int, other: Alternative | None, sources: Mapping[Node, Source]
    ) -> Stretch:
        first, found = _step_start(head.at(start)), Stretch()
        while (fork := self._journal.forks.get(stream)) and fork.n >= first.n:
            found.forks.append(fork)
            stream = fork.parent
        found.forks.reverse()
        begins, state = {fork.n + 1: fork.stream for fork in found.forks}, self.state(first)
        for nodes in _steps(head.since(first.n)):
            step = Step(state.copy(), [node.event for node in nodes])
            rules = StepAudit(self._line, step)
            faults = {finding.n: finding for finding in rules.findings}
            for node in nodes:
                n, stream = node.n, begins.get(node.n, stream)
                fault = self._check_dice(node, stream, state, sources, found)
                if fault and (n not in faults or faults[n].kind == "rules-changed"):
                    faults[n] = step.finding(n, "wrong-dice", fault)
                if fault := try_apply(state, node.event):
                    faults.setdefault(n, step.finding(n, "impossible", fault))
                if isinstance(node.event, ev.Intervention):
                    found.edits.append((step, n))
                elif isinstance(node.event, ev.StepImported):
                    found.imported += 1
                elif found.imported and isinstance(node.event, ev.RuleApplied) and node.event.result == ev.CAUTION:
                    found.cautions.append((step, n))
            if other and not faults and (moment := under(self._line, step, other)):
                faults[moment.n] = moment
            found.typed += [(step, n) for n in rules.typed]
            found.findings += [(step, faults[n]) for n in sorted(faults)]
        found.seeded = state.dice_key is not None
        return found

    def _check_dice(
        self, node: Node, stream: str, state: State, sources: Mapping[Node, Source], found: Stretch
    ) -> str | None:
        """Note where an event's dice or key came from, and say what is wrong with them."""
        n, event, key = node.n, node.event, state.dice_key
        fault = self._dice.fault(node, stream, key, state.over)
        if isinstance(event, ev.DiceKeyed) and (new := self._dice.new_key(n, event, stream, key)):
            found.keys[n] = new
        elif not fault and (original := self._dice.original(event)) and original in sources:
            source = found.carried[n] = sources[original]
            found.origins[n] = source.stretch.origins.get(source.node.n, "unseeded")
            return source.fault()
        elif is_chance(event):
            engine: Origin = "unseeded" if key is None else "what_if" if stream in self._dice.what_ifs else "seeded"
            found.origins[n] = "typed" if getattr(event, "source", None) == "typed" else engine
        return fault

    def _sources(self, head: Node, start: int) -> dict[Node, Source]:
        """The original of each carried roll. Each line that holds any is judged once, as far as the last of them."""
        named = (self._dice.original(node.event) for node in head.since(_step_start(head.at(start)).n))
        judged: dict[Node, Stretch] = {}
        sources = {}
        for original in sorted(filter(None, named), key=lambda node: -node.n):
            last = next((last for last in judged if last.contains(original)), original)
            if last not in judged:
                judged[last] = self._judge(last, last.row.stream, last.shared_with(head), None, {})
            sources[original] = Source(original, judged[last])
        return sources


def _step_start(node: Node) -> Node:
    return next(earlier for earlier in node.backwards() if earlier.n == 1 or isinstance(earlier.event, ev.StepEnded))


def _steps(nodes: list[Node]) -> Iterator[list[Node]]:
    start = 0
    for stop, node in enumerate(nodes, 1):
        if isinstance(node.event, ev.StepEnded) or stop == len(nodes):
            yield nodes[start:stop]
            start = stop
