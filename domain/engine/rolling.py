"""The part of the table that rolls dice."""

from collections.abc import Callable, Iterable, Sequence
from typing import Final, NamedTuple

from mypy_extensions import trait

from hotwash.domain import events as ev
from hotwash.domain import limits
from hotwash.domain.engine import rolls
from hotwash.domain.engine.asking import Asking
from hotwash.domain.engine.emitter import Diverged
from hotwash.domain.engine.fast_events import from_tuple, unchecked
from hotwash.domain.engine.notation import Dice
from hotwash.domain.engine.questions import Hand, Roll, Rolled
from hotwash.domain.errors import Impossible
from hotwash.domain.state import Unit

_dice_rolled: Final = unchecked(ev.DiceRolled)
_rule_applied: Final = unchecked(ev.RuleApplied)


class Outcome(NamedTuple):
    """A roll as the rule reads it. `n` is the roll's own event."""

    result: str
    total: int
    faces: tuple[int, ...]
    n: int


_outcome: Final = from_tuple(Outcome)


@trait
class Rolling(Asking):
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

    def _throw(self, question: Roll, explain: Callable[[str], str | None] | None) -> Outcome:
        """Get a roll's faces, and log them and the row that they give."""
        faces, source, original = self._rolled(question)
        rule, unit, audience = question.rule, question.unit, question.seen_by
        rolled = _dice_rolled(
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
        )
        # Few rolls have these, and Python passes more than fifteen keywords at twice the cost.
        if question.each or question.keep is not None or question.least is not None or question.opposed:
            rare = {"each": question.each, "keep": question.keep, "least": question.least, "opposed": question.opposed}
            rolled = rolled.model_copy(update=rare)
        n = self.emit(rolled)
        total = rolls.total(question, faces)
        result = rolls.result(total, question.bands)
        self.rule = rule
        text = explain(result) if explain and self.explains else None
        self.cause = self.emit(_rule_applied(cause=n, rule=rule, seen_by=audience, result=result, unit=unit, text=text))
        return _outcome((result, total, faces, n))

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


def _check_limits(rule: str, count: int, sides: int) -> None:
    if not (1 <= count <= limits.DICE and 2 <= sides <= limits.DIE_SIDES):
        raise Impossible(f"{rule} asks for {count}d{sides}, and the limit is {limits.DICE}d{limits.DIE_SIDES}")


def _applied(modifiers: Iterable[tuple[int, str]]) -> ev.Modifiers | None:
    return tuple([(value, reason) for value, reason in modifiers if value]) or None
