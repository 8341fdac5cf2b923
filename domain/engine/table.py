"""The table that a rule plays at. A rule asks through it (`choose`, `roll`, `draw`) and records through it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar, overload

from hotwash.domain import events as ev
from hotwash.domain import limits
from hotwash.domain.engine import rolls
from hotwash.domain.engine.emitter import Diverged
from hotwash.domain.engine.fast_events import unchecked
from hotwash.domain.engine.notation import Dice
from hotwash.domain.engine.pieces import Pieces
from hotwash.domain.engine.questions import Answers, Choice, Chosen, Draw, Drawn, Form, Hand, Objection, Roll, Rolled
from hotwash.domain.errors import Impossible
from hotwash.domain.model import Audience
from hotwash.domain.scenarios.base import S
from hotwash.domain.state import Casualty, State, Unit

A = TypeVar("A", bound=ev.Answer)
T = TypeVar("T", bound=Unit | Casualty | str)

# The commonest events, here and in `pieces`, are built without validation.
_choice_made, _dice_rolled, _rule_applied = (
    unchecked(ev.ChoiceMade),
    unchecked(ev.DiceRolled),
    unchecked(ev.RuleApplied),
)
_card_drawn = unchecked(ev.CardDrawn)


class Outcome(NamedTuple):
    """A roll as the rule reads it. `n` is the roll's own event."""

    result: str
    total: int
    faces: tuple[int, ...]
    n: int


class Table(Pieces, Generic[S]):
    """An answer, and a rule's result, each become the cause of whatever the rule does next."""

    def __init__(self, state: State, scenario: S, answers: Answers, logged: Iterable[ev.Event] = ()) -> None:
        super().__init__(state, logged)
        self.scenario = scenario
        self.answers = answers
        self.questions = 0
        """How many have been asked."""
        self._asked: dict[str, int] = {}

    def reading(self, name: str) -> str:
        """The reading in force. Look it up when it is used: it can change in the middle of a step."""
        return self.state.readings[name]

    def option(self, name: str) -> bool:
        return name in self.state.opening.options

    def act(self, actor: Unit | str) -> None:
        """Name whose step this is. When the step ends, the actor joins `state.acted`."""
        self.actor = actor.id if isinstance(actor, Unit) else actor

    def choose(
        self,
        rule: str,
        who: Unit | str,
        topic: str,
        prompt: str,
        options: Sequence[str],
        *,
        default: str | None = None,
        hints: Mapping[str, str] | None = None,
        why_not: Callable[[str], Objection | None] | None = None,
        form: Form | None = None,
    ) -> str:
        """Ask a unit's player, or a side, for one word. `topic` says what sort: `unit`, `action`, `target`."""
        side, unit, audience = self._who(who)
        key = self._key(rule, unit or side, topic)
        if len(options) == 1 and form is None and not self.script:
            word, by = options[0], ev.FORCED
            self.answers.forced(word)
        elif not options and form is None:
            raise Impossible(f"nothing to choose from: {prompt}")
        else:
            question = Choice(rule, side, unit, key, audience, topic, prompt, options, default, hints, why_not, form)
            word, by = self._chosen(question)
        self.rule = rule
        self.cause = self.emit(
            _choice_made(
                cause=self.cause,
                rule=rule,
                seen_by=audience,
                side=side,
                unit=unit,
                topic=topic,
                choice=word,
                by=by,
                key=key,
            )
        )
        return word

    @overload
    def pick(
        self,
        rule: str,
        who: Unit | str,
        topic: str,
        prompt: str,
        among: Iterable[T],
        *,
        or_else: None = None,
        hint: Callable[[T], str] | None = None,
        default: str | None = None,
        why_not: Callable[[str], Objection | None] | None = None,
    ) -> T: ...

    @overload
    def pick(
        self,
        rule: str,
        who: Unit | str,
        topic: str,
        prompt: str,
        among: Iterable[T],
        *,
        or_else: tuple[str, str] | None,
        hint: Callable[[T], str] | None = None,
        default: str | None = None,
        why_not: Callable[[str], Objection | None] | None = None,
    ) -> T | None: ...

    def pick(
        self,
        rule: str,
        who: Unit | str,
        topic: str,
        prompt: str,
        among: Iterable[T],
        *,
        or_else: tuple[str, str] | None = None,
        hint: Callable[[T], str] | None = None,
        default: str | None = None,
        why_not: Callable[[str], Objection | None] | None = None,
    ) -> T | None:
        """Ask for one of these units, casualties or places, and return it.

        `or_else` is a last option and its hint, such as `("hold", "save the ammo")`. Choosing it returns None.
        """
        things = {thing if isinstance(thing, str) else thing.id: thing for thing in among}
        options, hints = list(things), {word: hint(thing) for word, thing in things.items()} if hint else {}
        if or_else:
            options.append(or_else[0])
            hints[or_else[0]] = or_else[1]
        hints = {word: text for word, text in hints.items() if text}
        return things.get(self.choose(rule, who, topic, prompt, options, default=default, hints=hints, why_not=why_not))

    def roll(
        self,
        rule: str,
        who: Unit | str,
        count: int = 1,
        sides: int = 6,
        *,
        against: Unit | str | None = None,
        target: int | None = None,
        modifiers: Iterable[tuple[int, str]] = (),
        bands: ev.Bands | None = None,
        digits: bool = False,
        hand: Hand = "table",
        explain: Callable[[str], str | None] | None = None,
    ) -> Outcome:
        """Roll, and apply the rule's row.

        With a `target` the total is the number of dice at or under it, and modifiers move the target. Otherwise it
        is the sum, or with `digits` the faces read in order, plus the modifiers. `bands` name the rows.

        `explain` is given the result, and says it with the facts that decided it, in place of the row's own sentence.
        """
        _check_limits(rule, count, sides)
        side, unit, audience = self._who(who)
        aim = against.id if isinstance(against, Unit) else against
        applied = _applied(modifiers) if modifiers else None
        read: ev.Read = "successes" if target is not None else "digits" if digits else "sum"
        if target is not None and applied:
            target += rolls.added(applied)
        key = self._key(rule, unit or side, aim)
        question = Roll(rule, side, unit, key, audience, aim, count, sides, read, target, applied, bands, hand)
        return self._throw(question, explain)

    def roll_dice(
        self,
        rule: str,
        who: Unit | str,
        dice: Dice,
        *,
        against: Unit | str | None = None,
        modifiers: Iterable[tuple[int, str]] = (),
        bands: ev.Bands | None = None,
        opponent: Unit | str | None = None,
        opposing_modifiers: Iterable[tuple[int, str]] = (),
        hand: Hand = "table",
        explain: Callable[[str], str | None] | None = None,
    ) -> Outcome:
        """As `roll`, for dice as people write them. `bands` take the place of any `>=` or `<=`.

        Modifiers are added to the total, or to each die where dice are counted or paired. In an opposed roll the
        `opponent`, a unit or a side, has the opposing dice and the `opposing_modifiers`.
        """
        count, sides = len(dice.sizes), max(dice.sizes, default=0)
        _check_limits(rule, count, sides)
        side, unit, audience = self._who(who)
        aim = against.id if isinstance(against, Unit) else against
        ours = _applied([(dice.plus, ""), *modifiers])
        theirs = _applied([(dice.opposing_plus, ""), *opposing_modifiers])
        if theirs and not dice.opposing:
            raise Impossible(f"{rule} has modifiers for opposing dice, and no such dice")
        if ours and dice.target is not None:
            # The log keeps these as modifiers to the target, and one more on each die is one less on the target.
            ours = tuple((-value, reason) for value, reason in ours)
        rival = opponent.side if isinstance(opponent, Unit) else opponent
        question = Roll(
            rule,
            side,
            unit,
            self._key(rule, unit or side, aim),
            audience,
            aim,
            count,
            sides,
            dice.read,
            target=None if dice.target is None else dice.target + rolls.added(ours),
            modifiers=ours,
            bands=bands or dice.bands,
            hand=hand,
            each=dice.sizes if min(dice.sizes) < sides else None,
            keep=dice.keep,
            least=None if dice.least is None else dice.least - rolls.added(ours),
            opposed=ev.Opposition(dice=dice.opposing, side=rival, modifiers=theirs) if dice.opposing else None,
            percentile=dice.sizes == (100,),
        )
        return self._throw(question, explain)

    def tie_break(self, rule: str, who: Unit | str, options: Sequence[str]) -> str:
        """Settle equal options by a logged die, whose rows are the options. The cause stays as it was."""
        if len(options) == 1:
            return options[0]
        cause, cited = self.cause, self.rule
        outcome = self.roll(rule, who, 1, len(options), bands=tuple(enumerate(options, 1)), hand="tie-break")
        self.cause, self.rule = cause, cited
        return outcome.result

    def draw(
        self, rule: str, who: Unit | str, deck: str, cards: Sequence[str], *, blind: bool = False, hand: Hand = "table"
    ) -> str:
        """Draw one of these cards. A `blind` draw keeps the others secret."""
        if not cards:
            raise Impossible(f"{deck} is empty")
        side, unit, audience = self._who(who)
        key = self._key(rule, unit or side, deck)
        card, source, original = self._drawn(Draw(rule, side, unit, key, audience, deck, cards, blind, hand))
        self.rule = rule
        self.cause = self.emit(
            _card_drawn(
                cause=self.cause,
                rule=rule,
                seen_by=audience,
                side=side,
                unit=unit,
                deck=deck,
                card=card,
                source=source,
                copies=None if blind else cards.count(card),
                among=None if blind else len(cards),
                key=key,
                original=original,
            )
        )
        return card

    def deal(self, rule: str, who: Unit | str, deck: str, *, hand: Hand = "table") -> str:
        """Draw from the cards in a marker, and take the card out of it."""
        cards = list(self.state.markers.words(deck))
        keepers = self.state.marked[deck].seen_by if cards else None
        card = self.draw(rule, who, deck.lstrip("_"), cards, blind=keepers is not None, hand=hand)
        cards.remove(card)
        audience, self.audience = self.audience, keepers
        self.mark(deck, tuple(cards))
        self.audience = audience
        return card

    def apply(self, rule: str, result: str, text: str | None = None, *, unit: Unit | None = None) -> None:
        """Record what a rule decides with no roll of its own. `text` is the story's sentence for it."""
        _, name, audience = self._who(unit or "")
        self.rule = rule
        self.cause = self.emit(
            _rule_applied(cause=self.cause, rule=rule, seen_by=audience, result=result, unit=name, text=text)
        )

    def end_step(self, ending: ev.StepEnded) -> None:
        super().end_step(ending)
        self._asked.clear()

    def _who(self, who: Unit | str) -> tuple[str, str | None, Audience]:
        if isinstance(who, str):
            return who, None, self.audience
        return who.side, who.id, who.seen_by if self.audience is None else self.audience

    def _key(self, rule: str, asker: str, about: str | None) -> str:
        """Names a question so that it can be found again on another line, whatever else changed."""
        self.questions += 1
        state = self.state
        actor = self.actor or ":" + state.phase
        stem = f"{state.turn}/{actor}/{state.steps.get(actor, 0) + 1}/{rule}/{asker}/{about or ''}"
        occurrence = self._asked[stem] = self._asked.get(stem, 0) + 1
        return f"{stem}/{occurrence}"

    def _chosen(self, question: Choice) -> Chosen:
        if self.script:
            logged = self._logged(ev.ChoiceMade, f"a choice: {question.prompt}")
            if not question.allows(logged.choice):
                raise Diverged(self.state.n + 1, logged, str(question.refusal(logged.choice)))
            self.answers.recalled(question, logged)
            return Chosen(logged.choice, logged.by)
        answer = self.answers.choose(question, self.state)
        if not question.allows(answer.word):
            raise question.refusal(answer.word)
        return answer

    def _throw(self, question: Roll, explain: Callable[[str], str | None] | None) -> Outcome:
        """Get a roll's faces, and log them and the row that they give."""
        faces, source, original = self._rolled(question)
        rule, unit, audience = question.rule, question.unit, question.seen_by
        n = self.emit(
            _dice_rolled(
                cause=self.cause,
                rule=rule,
                seen_by=audience,
                side=question.side,
                unit=unit,
                against=question.against,
                sides=question.sides,
                faces=faces,
                source=source,
                read=question.read,
                target=question.target,
                modifiers=question.modifiers,
                bands=question.bands,
                key=question.key,
                original=original,
                each=question.each,
                keep=question.keep,
                least=question.least,
                opposed=question.opposed,
            )
        )
        total = rolls.total(question, faces)
        result = rolls.result(total, question.bands)
        self.rule = rule
        text = explain(result) if explain else None
        self.cause = self.emit(_rule_applied(cause=n, rule=rule, seen_by=audience, result=result, unit=unit, text=text))
        return Outcome(result, total, faces, n)

    def _rolled(self, question: Roll) -> Rolled:
        if self.script:
            wanted = f"a roll of {rolls.named(question.sizes)} for {question.rule}"
            logged = self._logged(ev.DiceRolled, wanted)
            if not question.allows(logged.faces):
                raise Diverged(self.state.n + 1, logged, wanted)
            self.answers.recalled(question, logged)
            return Rolled(logged.faces, logged.source, logged.original)
        answer = self.answers.roll(question, self.state)
        if not question.allows(answer.faces):
            raise question.refusal(" ".join(map(str, answer.faces)))
        return answer

    def _drawn(self, question: Draw) -> Drawn:
        if self.script:
            wanted = f"a card that is left in {question.deck}"
            logged = self._logged(ev.CardDrawn, wanted)
            if logged.card not in question.cards:
                raise Diverged(self.state.n + 1, logged, wanted)
            self.answers.recalled(question, logged)
            return Drawn(logged.card, logged.source, logged.original)
        if not question.blind and len(set(question.cards)) == 1:
            self.answers.forced(question.cards[0])
            return Drawn(question.cards[0], "engine")
        answer = self.answers.draw(question, self.state)
        if answer.card not in question.cards:
            raise question.refusal(answer.card)
        return answer

    def _logged(self, kind: type[A], wanted: str) -> A:
        logged = self.script[0]
        if not isinstance(logged, kind):
            raise Diverged(self.state.n + 1, logged, wanted)
        return logged


def _check_limits(rule: str, count: int, sides: int) -> None:
    if not (1 <= count <= limits.DICE and 2 <= sides <= limits.DIE_SIDES):
        raise Impossible(f"{rule} asks for {count}d{sides}, and the limit is {limits.DICE}d{limits.DIE_SIDES}")


def _applied(modifiers: Iterable[tuple[int, str]]) -> ev.Modifiers | None:
    return tuple([(value, reason) for value, reason in modifiers if value]) or None
