"""Why an event happened, from the log alone: its causes, its dice, its rule, and what followed."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal, NotRequired, TypedDict

from hotwash.domain import events as ev
from hotwash.domain.engine import rolls
from hotwash.domain.errors import Refused
from hotwash.domain.rulebook import Rule
from hotwash.domain.state import State
from hotwash.projections.dice_text import pairing
from hotwash.projections.narrative import EventText, NarratedEvent, narrate, story
from hotwash.projections.odds import chances, outcome
from hotwash.projections.phrases import group_name, modifier_text, result_name, side_name
from hotwash.projections.rule_changes import changes_text
from hotwash.projections.views import is_imported, opening_of


class StoryLine(EventText):
    rule: str | None


class OrderInfo(TypedDict):
    n: int
    side: str
    by: str
    words: str
    player: NotRequired[str]
    """The seat that gave it, in a shared game."""
    player_name: NotRequired[str]


class Modifier(TypedDict):
    value: int
    reason: str


class OpposingDice(TypedDict):
    """The last `dice` of a roll's faces, and whose they are. `pairs` are the roller's and theirs, after modifiers."""

    dice: int
    side: str | None
    name: str | None
    modifiers: list[Modifier]
    pairs: list[list[int]]


class DiceInfo(TypedDict):
    """A roll's arithmetic. `base` is `target` or `least` before modifiers, and `each` has every die's size."""

    sides: int
    each: list[int]
    faces: list[int]
    read: ev.Read
    kept: list[int] | None
    base: int | None
    modifiers: list[Modifier]
    target: int | None
    least: int | None
    opposed: OpposingDice | None
    total: int


class TableRow(TypedDict):
    result: str
    name: str
    """What players call the result, which may be a unit, a place or a card."""
    totals: str | None
    text: str | None
    chance: float | None
    came_up: bool


class RollInfo(TypedDict):
    """The roll or draw that decided an event. A draw has no `dice`, and a blind one no `chance`."""

    n: int
    text: str
    rule: str | None
    side: str
    unit: str | None
    source: ev.Source
    player: str | None
    """Who rolled it in VASSAL, or the seat that typed it in."""
    how: str
    """As in `rolled by the engine`, or `typed in by Chalk 1`."""
    carried: bool
    dice: DiceInfo | None
    result: str
    facts: str | None
    """What the rule said of the result, where it stated the facts that decided it."""
    chance: float | None
    table: list[TableRow]


class CitedRule(TypedDict):
    id: str
    title: str
    origin: Literal["source", "house"] | None
    text: str


class ReadingInForce(TypedDict):
    id: str
    value: str | None
    since: int
    doubt: str
    values: dict[str, str]


class Why(TypedDict):
    """The explanation of event `n`."""

    n: int
    type: str
    turn: int
    phase: str
    text: str
    causes: list[StoryLine]
    order: OrderInfo | None
    roll: RollInfo | None
    rules: list[CitedRule]
    readings: list[ReadingInForce]
    changes: list[EventText]
    """The changes of rules that came before it. `rules` and `roll` have the texts as changed."""
    followed: list[StoryLine]


class Explainer:
    """Explains any event of a line as a side saw it, after one pass over the line."""

    def __init__(self, events: Sequence[ev.Event], side: str | None = None) -> None:
        self._opening, self._side, self._last = opening_of(events), side, len(events)
        self._imported = is_imported(events)
        self.told = {told.n: told for told in narrate(events, side)}
        """The events that can be explained, by number."""
        self._lines = {told.n: passage for passage in story(self.told.values()) for told in passage.told}
        """The line of the story that each event is part of, unless it is minor."""
        self._effects: dict[int, list[NarratedEvent]] = {}
        self._changes: list[tuple[int, ev.ReadingChanged]] = []
        self._amended = {n: t.event for n, t in self.told.items() if isinstance(t.event, ev.RulesChanged)}
        self._start, self._unit_names = State.start(self._opening, side), dict[str, str]()
        for told in self.told.values():
            if isinstance(told.event, ev.WholeUnit):
                self._unit_names[told.event.unit] = told.event.name
            if cause := self._cause(told):
                self._effects.setdefault(cause.n, []).append(told)
            if isinstance(told.event, ev.ReadingChanged):
                self._changes.append((told.n, told.event))

    def why(self, n: int) -> Why:
        if not 1 <= n <= self._last:
            raise Refused(f"There is no event {n}. This line has events 1 to {self._last}.")
        if n not in self.told:
            raise Refused(f"Event {n} is hidden from {self._side}. The umpire can explain it.")
        told = self.told[n]
        chain = [told, *self._causes(told)]
        deciding, order = _deciding(chain), _order(chain)
        if order and "player" in order:
            order["player_name"] = self._seat_name(order["player"])
        rules = list(dict.fromkeys(link.event.rule for link in (told, deciding) if link and link.event.rule))
        return {
            "n": n,
            "type": told.event.type,
            "turn": told.turn,
            "phase": told.phase,
            "text": told.text,
            "causes": self._passages(reversed(chain[1:])),
            "order": order,
            "roll": self._roll(deciding) if deciding else None,
            "rules": [self._rule(rule, n) for rule in rules],
            "readings": list(self._readings(rules, n)),
            "changes": [
                {"n": at, "text": changes_text(e.changes, self._opening)} for at, e in self._amended.items() if at < n
            ],
            "followed": self._passages(self._followed(told)),
        }

    def end_of_line(self, n: int) -> int:
        """The last event in the line of the story that has event `n`. To explain it is to explain the line."""
        return self._lines[n].told[-1].n if n in self._lines else n

    def _seat_name(self, seat: str) -> str:
        side = self._opening.rulebook.sides.get(seat)
        return side.name if side else group_name(seat, self._unit_names.values())

    def _how(self, event: ev.DiceRolled | ev.CardDrawn) -> str:
        if isinstance(event, ev.DiceRolled) and (who := event.player):
            return f"rolled in VASSAL by {who}" if self._imported else f"typed in by {self._seat_name(who)}"
        if event.source == "typed":
            return "typed in at the table"
        return f"{'rolled' if isinstance(event, ev.DiceRolled) else 'drawn'} by the engine"

    def _cause(self, told: NarratedEvent) -> NarratedEvent | None:
        """A cause comes before its effect. A log that says otherwise must not send us round in circles."""
        cause = told.event.cause or 0
        return self.told.get(cause) if cause < told.n else None

    def _causes(self, told: NarratedEvent) -> Iterator[NarratedEvent]:
        while cause := self._cause(told):
            yield (told := cause)

    def _followed(self, told: NarratedEvent) -> list[NarratedEvent]:
        """The effects of an event and of the rest of its line, since a roll and its result may each have some."""
        found = list(self._lines[told.n].told) if told.n in self._lines else [told]
        own = {reached.n for reached in found}
        for reached in found:
            found += (effect for effect in self._effects.get(reached.n, ()) if effect.n not in own)
        return sorted((effect for effect in found if effect.n > told.n or effect.n not in own), key=lambda e: e.n)

    def _passages(self, narrated: Iterable[NarratedEvent]) -> list[StoryLine]:
        """Some events as lines, each under the number that the log gives it."""
        return [
            {"n": self._lines.get(p.first.n, p).first.n, "rule": p.first.event.rule, "text": p.text}
            for p in story(narrated)
        ]

    def _roll(self, told: NarratedEvent) -> RollInfo:
        event = told.event
        assert isinstance(event, ev.DiceRolled | ev.CardDrawn)
        known, result = chances(event), outcome(event)
        rule = self._written(event.rule or "", told.n)
        dice = event if isinstance(event, ev.DiceRolled) else None
        spans = _spans(dice.bands) if dice and dice.bands else {}
        rows = dict.fromkeys((*spans, *(known or ()), result))
        return {
            "n": told.n,
            "text": told.text,
            "rule": event.rule,
            "side": event.side,
            "unit": event.unit,
            "source": event.source,
            "player": dice.player if dice else None,
            "how": self._how(event),
            "carried": event.original is not None,
            "dice": dice_info(self._opening, dice) if dice else None,
            "result": result,
            "facts": " ".join(self._facts(told)) or None,
            "chance": None if known is None else float(known.get(result, 0)),
            "table": [
                {
                    "result": name,
                    "name": self._unit_names.get(name) or result_name(self._start, name),
                    "totals": spans.get(name),
                    "text": rule.rows.get(name) if rule else None,
                    "chance": None if known is None else float(known.get(name, 0)),
                    "came_up": name == result,
                }
                for name in rows
            ],
        }

    def _facts(self, told: NarratedEvent) -> Iterator[str]:
        """The rule's own sentences: for the roll's result, and for what it then decided with no other answer."""
        for effect in self._effects.get(told.n, ()):
            if isinstance(effect.event, ev.RuleApplied):
                yield from [effect.text] if effect.event.text else ()
                yield from self._facts(effect)

    def _written(self, name: str, n: int) -> Rule | None:
        """A rule as it stood at event `n`."""
        books = [self._opening.rulebook, *(change.rulebook for at, change in self._amended.items() if at < n)]
        return books[-1].rules.get(name)

    def _rule(self, name: str, n: int) -> CitedRule:
        rule = self._written(name, n)
        if rule is None:
            return {"id": name, "title": name, "origin": None, "text": "This game's rulebook has no such rule."}
        return {"id": name, "title": rule.title, "origin": rule.origin, "text": " ".join(rule.text.split())}

    def _readings(self, rules: Sequence[str], n: int) -> Iterator[ReadingInForce]:
        for name, reading in self._opening.rulebook.readings.items():
            if set(reading.rules).isdisjoint(rules):
                continue
            changes = [(at, change.value) for at, change in self._changes if change.reading == name and at < n]
            since, value = changes[-1] if changes else (1, self._opening.readings.get(name))
            yield {"id": name, "value": value, "since": since, "doubt": reading.doubt, "values": dict(reading.values)}


def why(events: Sequence[ev.Event], n: int, side: str | None = None) -> Why:
    return Explainer(events, side).why(n)


def dice_arithmetic(dice: DiceInfo) -> str:
    """The arithmetic of an explained roll in words, or nothing if there is none."""
    modifiers = _listed(dice["modifiers"])
    if dice["read"] == "successes":
        need = f"{dice['target']} or less" if dice["least"] is None else f"{dice['least']} or more"
        how = f" ({dice['base']}{modifiers})" if modifiers else ""
        return f"Each die needs {need}{how}. Successes: {dice['total']}."
    if opposed := dice["opposed"]:
        return _opposed_arithmetic(dice, opposed)
    natural = dice["total"] - sum(modifier["value"] for modifier in dice["modifiers"])
    if kept := dice["kept"]:
        return f"{natural} on the dice kept ({' '.join(map(str, kept))}){modifiers}. Total: {dice['total']}."
    return f"{natural} on the dice{modifiers}. Total: {dice['total']}." if modifiers else ""


def _opposed_arithmetic(dice: DiceInfo, opposed: OpposingDice) -> str:
    ours, theirs = dice["faces"][: -opposed["dice"]], dice["faces"][-opposed["dice"] :]
    our_plus, their_plus = _listed(dice["modifiers"]), _listed(opposed["modifiers"])
    whose = f" for {opposed['name']}" if opposed["name"] else ""
    if dice["read"] == "sum":
        return f"{sum(ours)} on the dice{our_plus}, less ({sum(theirs)}{whose}{their_plus}). Total: {dice['total']}."
    pools = f"{' '.join(map(str, ours))}{our_plus} against {' '.join(map(str, theirs))}{whose}{their_plus}"
    pairs = pairing([rolls.Pair(*pair) for pair in opposed["pairs"]])
    return f"{pools}. Highest with highest: {pairs}. Pairs won: {dice['total']}."


def _listed(modifiers: Iterable[Modifier]) -> str:
    return "".join(f", {modifier_text(**modifier)}" for modifier in modifiers)


def _deciding(chain: Sequence[NarratedEvent]) -> NarratedEvent | None:
    """The nearest roll or draw in a chain of causes."""
    return next((link for link in chain if isinstance(link.event, ev.DiceRolled | ev.CardDrawn)), None)


def _order(chain: Sequence[NarratedEvent]) -> OrderInfo | None:
    """The order at the head of a chain of causes."""
    choices = [(link.n, link.event) for link in reversed(chain) if isinstance(link.event, ev.ChoiceMade)]
    if not choices:
        return None
    n, first = choices[0]
    own = [choice for _, choice in choices if choice.side == first.side]
    by = next((choice.by for choice in own if choice.by != ev.FORCED), ev.FORCED)
    order: OrderInfo = {"n": n, "side": first.side, "by": by, "words": " ".join(choice.choice for choice in own)}
    if player := next((choice.player for choice in own if choice.player), None):
        order["player"] = player
    return order


def dice_info(opening: ev.GameStarted, roll: ev.DiceRolled) -> DiceInfo:
    plus = rolls.added(roll.modifiers)
    return {
        "sides": roll.sides,
        "each": list(roll.sizes),
        "faces": list(roll.faces),
        "read": roll.read,
        "kept": rolls.kept(roll, roll.faces) if roll.keep else None,
        "base": roll.least + plus if roll.least is not None else None if roll.target is None else roll.target - plus,
        "modifiers": _modifiers(roll.modifiers),
        "target": roll.target,
        "least": roll.least,
        "opposed": _opposing(opening, roll, roll.opposed) if roll.opposed else None,
        "total": rolls.total(roll, roll.faces),
    }


def _opposing(opening: ev.GameStarted, roll: ev.DiceRolled, opposed: ev.Opposition) -> OpposingDice:
    return {
        "dice": opposed.dice,
        "side": opposed.side,
        "name": opposed.side and side_name(opening, opposed.side),
        "modifiers": _modifiers(opposed.modifiers),
        "pairs": [list(pair) for pair in rolls.pairs(roll, roll.faces)] if roll.read == "pairs" else [],
    }


def _modifiers(modifiers: ev.Modifiers | None) -> list[Modifier]:
    return [{"value": value, "reason": reason} for value, reason in modifiers or ()]


def _spans(bands: ev.Bands) -> Mapping[str, str]:
    """The totals that give each row: '2 or less', '3-5', '6 or more'."""
    spans: dict[str, list[str]] = {}
    for index, (highest, row) in enumerate(bands):
        lowest = bands[index - 1][0] + 1
        if index == 0:
            span = f"{highest} or less" if bands[1:] else "any"
        elif index == len(bands) - 1:
            span = f"{lowest} or more"
        else:
            span = str(highest) if lowest == highest else f"{lowest}{' to ' if lowest < 0 else '-'}{highest}"
        spans.setdefault(row, []).append(span)
    return {row: ", ".join(parts) for row, parts in spans.items()}
