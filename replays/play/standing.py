"""Finds the standing answer that fits a question."""

from collections.abc import Sequence

from hotwash.domain.engine.questions import Choice, Draw, Question, Roll
from hotwash.domain.state import State, Unit
from hotwash.replays.log.journal import StandingAnswer
from hotwash.replays.play.groups import stems
from hotwash.replays.play.words import ROLL

STANDING = "standing"
"""Who made a choice that a standing answer gave, in the log."""

ANY = "any"
ALWAYS, NEVER, BOT = "always", "never", "bot"
"""Where a side picks one of its units: pick this one, or pass it over. And for any choice: leave it to the bot."""


def kind_of(question: Question) -> str:
    """The narrowest kind that takes in this question."""
    return f"{question.rule}/{question.topic}" if isinstance(question, Choice) else question.rule


def leaves_to_engine(standing: Sequence[StandingAnswer], question: Roll | Draw, state: State) -> bool:
    return ROLL in _answers(standing, question, state.anyone(question.unit))


def standing_choice(standing: Sequence[StandingAnswer], question: Choice, state: State) -> str | None:
    """The option that the standing answers give, or `BOT`, or None if a person must be asked."""
    if not standing:
        return None
    own = {unit.id: unit for unit in state.units_of(question.side)}
    offered = [] if question.unit else [own[option] for option in question.options if option in own]
    others = [option for option in question.options if option not in own]
    declining = others[0] if offered and len(others) == 1 else None

    def first_fit(unit: Unit | None) -> str | None:
        for answer in _answers(standing, question, unit):
            if answer == BOT or answer in question.options or (offered and answer == ALWAYS):
                return answer
            if answer == NEVER and declining:
                return declining
        return None

    if not offered:
        return first_fit(state.anyone(question.unit))
    # A question about several units is answered if one always steps forward, or if nobody would want to be asked.
    wishes = {unit.id: first_fit(unit) for unit in offered}
    if willing := [unit for unit, wish in wishes.items() if wish == ALWAYS]:
        return willing[0]
    agreed = set(wishes.values())
    return agreed.pop() if len(agreed) == 1 else None


def _answers(standing: Sequence[StandingAnswer], question: Question, unit: Unit | None) -> list[str]:
    """A unit's own come first, then its groups', then its side's. Among equals, the newest."""
    kinds = (kind_of(question), question.rule, getattr(question, "topic", None), ANY)
    return [
        given.answer
        for who in ([unit.id, *stems(unit), question.side] if unit else [question.side])
        for given in reversed(standing)
        if (given.side, given.who) == (question.side, who) and given.kind in kinds
    ]
