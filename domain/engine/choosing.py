"""The part of the table that asks players for their orders."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Final, TypeVar, overload

from mypy_extensions import trait

from hotwash.domain import events as ev
from hotwash.domain.engine.asking import Asking
from hotwash.domain.engine.emitter import Diverged
from hotwash.domain.engine.fast_events import unchecked
from hotwash.domain.engine.hints import Hints
from hotwash.domain.engine.questions import Choice, Chosen, Form, Objection, Unanswered
from hotwash.domain.errors import Impossible
from hotwash.domain.state import Casualty, Unit

T = TypeVar("T", bound=Unit | Casualty | str)

_choice_made: Final = unchecked(ev.ChoiceMade)


@trait
class Choosing(Asking):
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
        anyone: bool = False,
        about: str | None = None,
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
            question.anyone, question.about, question.past = anyone, about, self.past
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
        hint: Callable[[T], str | None] | None = None,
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
        hint: Callable[[T], str | None] | None = None,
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
        hint: Callable[[T], str | None] | None = None,
        default: str | None = None,
        why_not: Callable[[str], Objection | None] | None = None,
    ) -> T | None:
        """Ask for one of these units, casualties or places, and return it.

        `or_else` is a last option and its hint, such as `("hold", "save the ammo")`. Choosing it returns None.
        """
        things = {thing if isinstance(thing, str) else thing.id: thing for thing in among}
        options = list(things)
        if or_else:
            options.append(or_else[0])
        hints = Hints(lambda: _hints(things, hint, or_else)) if hint else _hints(things, None, or_else)
        return things.get(self.choose(rule, who, topic, prompt, options, default=default, hints=hints, why_not=why_not))

    def _chosen(self, question: Choice) -> Chosen:
        if self.script:
            logged = self._logged(ev.ChoiceMade, f"a choice: {question.prompt}")
            if not question.allows(logged.choice):
                raise Diverged(self.state.n + 1, logged, str(question.refusal(logged.choice)))
            self.answers.recalled(question, logged)
            return Chosen(logged.choice, logged.by)
        try:
            answer = self.answers.choose(question, self.state)
        except Unanswered:
            # An open question outlives its step, so its hints are worded now, where a fault in one is placed.
            question.hints = None if question.hints is None else dict(question.hints)
            raise
        if not question.allows(answer.word):
            raise question.refusal(answer.word)
        return answer


def _hints(
    things: Mapping[str, T], hint: Callable[[T], str | None] | None, or_else: tuple[str, str] | None
) -> dict[str, str]:
    hints = {word: text for word, thing in things.items() if (text := hint(thing))} if hint else {}
    if or_else and or_else[1]:
        hints[or_else[0]] = or_else[1]
    return hints
