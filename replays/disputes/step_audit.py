"""Checks one logged step against the installed rules, or under another reading or other values."""

from collections import deque
from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeAlias

from hotwash.domain import events as ev
from hotwash.domain.engine import dice
from hotwash.domain.engine.emitter import Diverged
from hotwash.domain.engine.questions import Answers, Choice, Draw, Question, Unanswered, is_typed
from hotwash.domain.errors import Impossible, Refused, listing
from hotwash.domain.model import sees
from hotwash.domain.scenarios.amendments import Amendment, true_changes
from hotwash.domain.scenarios.loading import check_readings
from hotwash.domain.state import State
from hotwash.projections.contrast import contrast, retell
from hotwash.projections.narrative import NarratedEvent, narrate
from hotwash.projections.phrases import capital
from hotwash.projections.sentences import sentence
from hotwash.replays.correction.carry_forward import CarryForward
from hotwash.replays.disputes.dice_audit import question_of
from hotwash.replays.log.lines import Line
from hotwash.replays.play.status import open_question

Kind: TypeAlias = Literal["illegal-order", "wrong-consequence", "wrong-dice", "impossible", "rules-changed", "reading"]


class Finding(NamedTuple):
    """An event that differs from what the rules give, with both in words."""

    n: int
    kind: Kind
    rule: str | None
    recorded: str
    expected: str
    following: str | None = None
    """The roll or order that it came from."""


class Step(NamedTuple):
    """A logged step's events, and the state before them."""

    start: State
    events: list[ev.Event]

    @property
    def stop(self) -> int:
        return self.start.n + len(self.events)

    def event(self, n: int) -> ev.Event:
        return self.events[n - self.start.n - 1]

    def before(self, n: int) -> State:
        state = self.start.copy()
        for event in self.events[: n - state.n - 1]:
            try_apply(state, event)
        return state

    def text(self, n: int, side: str | None) -> str | None:
        """An event as a side is told it, if it is."""
        state, event = self.before(n), self.event(n)
        return sentence(event, state.view(side) if side else state) if sees(side, event.seen_by) else None

    def finding(self, n: int, kind: Kind, expected: ev.Event | str) -> Finding:
        event, state = self.event(n), self.before(n)
        recorded = sentence(event, state)
        if isinstance(expected, str):
            return Finding(n, kind, event.rule, recorded, expected)
        wanted = sentence(expected, state)
        if wanted == recorded:
            recorded, wanted = f"{recorded} {_details(event, expected)}", f"{wanted} {_details(expected, event)}"
        return Finding(n, kind, event.rule or expected.rule, recorded, wanted)


class StepAudit(Answers):
    """Runs a step again with the log as its script, and collects the findings."""

    def __init__(self, line: Line, step: Step) -> None:
        self.findings: list[Finding] = []
        self.typed: list[int] = []
        """The rolls and draws that a person gave where the engine would have."""
        self._step, self._state = step, step.start.copy()
        table = line.referee.table(self._state, self, step.events)
        try:
            line.referee.step(table)
        except Unanswered:
            pass
        except Diverged as fault:
            self._diverged(fault)
        except (Impossible, Refused) as fault:
            # A forged log can leave the board in any state at all, and no rule is written to expect that.
            cause = f"The rules cannot be played from this position ({fault})."
            self.findings.append(step.finding(min(self._state.n + 1, step.stop), "impossible", cause))

    def recalled(self, question: Question, logged: ev.Answer) -> None:
        n, key = self._state.n + 1, self._state.dice_key
        if isinstance(question, Choice):
            if getattr(logged, "by", None) == ev.FORCED and (len(question.options) > 1 or question.form):
                free = f"It was a free choice, among: {listing(question.options)}."
                self.findings.append(self._step.finding(n, "illegal-order", free))
        elif getattr(logged, "original", None) and question_of(logged.key) != question_of(question.key):
            self.findings.append(self._step.finding(n, "wrong-dice", "It is carried over from another question."))
        elif getattr(logged, "source", None) == "typed":
            self.typed += [] if is_typed(question, self._state.opening.dice) else [n]
        elif isinstance(question, Draw) and isinstance(logged, ev.CardDrawn) and key and logged.original is None:
            card = dice.card(key, dice.label(key, n, question.key), question.cards)
            if card != logged.card:
                self.findings.append(self._step.finding(n, "wrong-dice", f"The seed gives {card}."))

    def _diverged(self, fault: Diverged) -> None:
        kind: Kind = "wrong-consequence"
        if getattr(self._step.events[-1], "closed", None) == "rules-changed":
            kind = "rules-changed"
        elif isinstance(fault.recorded, ev.ChoiceMade | ev.UmpireEdited) and isinstance(fault.expected, str):
            kind = "illegal-order"
        expected = fault.expected
        if isinstance(expected, str) and not expected.endswith("."):
            expected = capital(expected) + "." * (not expected.endswith("?"))
        self.findings.append(self._step.finding(fault.n, kind, expected))


class Alternative:
    """Other readings, and other values of the scenario, to judge steps under."""

    def __init__(self, readings: Mapping[str, str], amendment: Amendment | None = None) -> None:
        self.readings, self._amendment = dict(readings), amendment
        self.pinned = [*readings, *(amendment.pins if amendment else ())]
        self._last: tuple[ev.GameStarted, ev.GameStarted] | None = None
        """The rules of the last step, and the same as amended."""
        self.changes: dict[str, ev.ValueChange] = {}
        """How it differs from the rules of the steps that it has met, by key."""

    def imposed_on(self, state: State) -> State:
        other = state.copy()
        other.readings.update(self.readings)
        if self._amendment:
            if not self._last or self._last[0].scenario is not state.opening.scenario:
                event = self._amendment.event(state.opening, "Audit", "What if")
                self._last = state.opening, event.applied_to(state.opening)
                self.changes |= {change.key: change for change in event.changes}
            other.opening = self._last[1]
        return other


def under(line: Line, step: Step, other: Alternative) -> Finding | None:
    """How a legal step would have come out under other readings or values, as far as its orders and dice go."""
    start = other.imposed_on(step.start)
    if any(isinstance(event, ev.RulesChanged) for event in step.events):
        # No later step need begin under the adopted rules, and how `other` differs from them must still be noted.
        other.imposed_on(step.before(step.stop + 1))
    if not any(isinstance(e, ev.ReadingChanged | ev.RulesChanged) for e in step.events) and (
        (start.readings == step.start.readings and start.opening is step.start.opening)
        or not StepAudit(line, Step(start, step.events)).findings
    ):
        return None
    replay = CarryForward(line, start, step.stop, pinned=other.pinned)
    replay.step(deque())
    carried = replay.carried
    old, new = _narrated(step.events, step.start), _narrated(carried.events, start)
    changes = list(contrast(old, new, carried.pairs))
    lost, gained = [told for c in changes for told in c.old], [told for c in changes for told in c.new]
    if not lost and not (isinstance(step.events[-1], ev.StepEnded) and (gained or carried.question)):
        return None
    expected = _sentences(gained, lost)
    if carried.rejected:
        expected.append(f"The order is not allowed: {carried.rejected[-1].reason}")
    elif carried.question:
        expected.append(f"Next would come: {open_question(carried.question, replay.state)['prompt']}")
    last = changes[0].after if changes else next((told for told in reversed(old) if told.n in carried.pairs), None)
    if last and (again := new[carried.pairs[last.n] - start.n - 1].text) != last.text:
        expected.insert(0, again)
    first = next((told for told in lost if not told.minor), lost[0] if lost else last or old[0])
    rule = first.event.rule or next((told.event.rule for told in gained if told.event.rule), None)
    recorded, wanted = (" ".join(told) or "Nothing more." for told in (_sentences(lost, gained), expected))
    if recorded == wanted:
        recorded, wanted = _in_detail(lost, gained) or recorded, _in_detail(gained, lost) or wanted
    return Finding(first.n, "reading", rule, recorded, wanted, last and last.text)


def try_apply(state: State, event: ev.Event) -> str | None:
    """Apply an event, or pass over it and say why it cannot have happened."""
    try:
        if isinstance(event, ev.ReadingChanged):
            check_readings(state.opening.rulebook, {event.reading: event.value})
        elif isinstance(event, ev.RulesChanged):
            true_changes(state.opening, event)
        state.apply(event)
    except (Impossible, Refused) as cause:
        state.n += 1
        return f"It cannot have happened: {str(cause).rstrip('.')}."
    return None


def _narrated(events: list[ev.Event], start: State) -> list[NarratedEvent]:
    return list(narrate([start.opening] * start.n + events, None, start))


def _sentences(these: list[NarratedEvent], those: list[NarratedEvent]) -> list[str]:
    """The rules' own bookkeeping is told only when nothing else differs."""
    return [told.text for told in these] if all(told.minor for told in (*these, *those)) else retell(these)


def _in_detail(these: list[NarratedEvent], those: list[NarratedEvent]) -> str:
    """A step that is played again numbers its events afresh, so their causes are not compared."""
    pairs = zip(these, those, strict=False)
    return " ".join(
        f"{a.text} {_details(a.event, b.event.model_copy(update={'cause': a.event.cause}))}" for a, b in pairs
    )


def _details(event: ev.Event, other: ev.Event) -> str:
    """What two events that read alike differ in."""
    ours, theirs = event.model_dump(mode="json"), other.model_dump(mode="json")
    traits, other_traits = ours.pop("traits", None) or {}, theirs.get("traits") or {}
    differing = {name: value for name, value in ours.items() if value != theirs.get(name)}
    differing |= {
        name: traits.get(name, "none") for name in traits | other_traits if traits.get(name) != other_traits.get(name)
    }
    return f"({'; '.join(f'{name}: {value}' for name, value in differing.items())})"
