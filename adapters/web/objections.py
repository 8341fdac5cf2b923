"""Why a tapped unit or place is no answer, and whether the umpire could allow it anyway."""

from collections.abc import Sequence
from itertools import dropwhile

from hotwash.adapters.viewer.wording import in_names
from hotwash.adapters.web import prompts
from hotwash.adapters.web.replies import Barred
from hotwash.adapters.web.session import GameView
from hotwash.adapters.web.shortcuts import MOVES, words_after
from hotwash.domain.engine.questions import Answers, Choice, Objection, Question
from hotwash.domain.events import Answer, ChoiceMade
from hotwash.replays.play.answering import reveals_information
from hotwash.replays.play.draft import Draft

ATTACKS = ("fire", "attack")
MOST_REASONS = 4


def barred(view: GameView, at: int, words: Sequence[str], aim: str) -> Barred | None:
    """The rules' reason against `aim` as the target or destination of the order so far, if they give one."""
    if not (named := prompts.group_in(view, at, words)):
        return _for_unit(view, at, words, aim)
    group, _ = named
    orders = ([unit if word == group["id"] else word for word in words] for unit in group["units"])
    found = [refused for order in orders if (refused := _for_unit(view, at, order, aim))]
    reason = " ".join(dict.fromkeys(refused["reason"] for refused in found[:MOST_REASONS]))
    more = f" Nor can {len(found) - MOST_REASONS} more." * (len(found) > MOST_REASONS)
    return (
        {"reason": reason + more, "allow": [edit for refused in found for edit in refused["allow"]]} if found else None
    )


def _for_unit(view: GameView, at: int, words: Sequence[str], aim: str) -> Barred | None:
    reached = prompts.reach(view, at, words)
    asked, state = reached.question, reached.state.view(view.side) if view.side else reached.state
    if not isinstance(asked, Choice) or not asked.unit or view.side not in (None, asked.side):
        return None
    places = state.opening.map.places
    if any(map(reveals_information, reached.events)) or not (aim in state.units or aim in places):
        return None
    alike = state.units if aim in state.units else places
    if any(option in alike for option in asked.options):
        found = None if asked.allows(aim) else asked.objection(aim)
    else:
        actions = ATTACKS if aim in state.units else MOVES
        found = next(filter(None, (_after(view, at, words, asked, action, aim) for action in actions)), None)
    if found is None:
        return None
    allowance = found.allowance
    return {
        "reason": in_names(found.reason, state),
        "allow": [["allow", allowance.unit, allowance.target or aim]] if allowance else [],
    }


def _after(view: GameView, at: int, words: Sequence[str], asked: Choice, action: str, aim: str) -> Objection | None:
    """What is said against an action, or else against `aim` as the word that follows it."""
    if not asked.allows(action):
        return asked.objection(action)
    reached = prompts.reach(view, at, [*words, action])
    offered, following = words_after(asked, reached), reached.question
    if not offered or aim in offered:
        return None
    choices = [(k, event.key) for k, event in enumerate(reached.events, 1) if isinstance(event, ChoiceMade)]
    later = [k for k, _ in dropwhile(lambda choice: choice[1] != asked.key, choices)][1:]
    if not later:
        return following.objection(aim) if isinstance(following, Choice) else None
    # With one choice the rules ask no question. They do put it when the step is run again from its events.
    Draft.at(view.line, at).after(reached.events[: later[0]]).play(recalled := _LastChoice())
    return recalled.question.objection(aim) if recalled.question else None


class _LastChoice(Answers):
    """Answers nothing, and keeps the last choice that the events answered."""

    question: Choice | None = None

    def recalled(self, question: Question, logged: Answer) -> None:
        if isinstance(question, Choice):
            self.question = question
