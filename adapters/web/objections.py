"""Why a tapped unit or place is no answer, and whether the umpire could allow it anyway."""

from collections.abc import Sequence

from hotwash.adapters.viewer.wording import in_names
from hotwash.adapters.web import prompts
from hotwash.adapters.web.replies import Barred
from hotwash.adapters.web.session import GameView
from hotwash.adapters.web.shortcuts import MOVES, words_after
from hotwash.domain.engine.questions import Choice, Objection
from hotwash.projections.phrases import name_of
from hotwash.replays.play.answering import reveals_information

ATTACKS = ("fire", "attack")


def barred(view: GameView, at: int, words: Sequence[str], aim: str) -> Barred | None:
    """The rules' reason against `aim` as the target or destination of the order so far, if they give one."""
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
        "allow": ["allow", allowance.unit, allowance.target or aim] if allowance else None,
    }


def _after(view: GameView, at: int, words: Sequence[str], asked: Choice, action: str, aim: str) -> Objection | None:
    """What is said against an action, or else against `aim` as the word that follows it."""
    if not asked.allows(action):
        return asked.objection(action)
    reached = prompts.reach(view, at, [*words, action])
    offered, following = words_after(asked, reached), reached.question
    if not offered or aim in offered or asked.unit is None:
        return None
    if isinstance(following, Choice) and following.allows(offered[0]) and len(offered) > 1:
        return following.objection(aim)
    # With one choice the rules ask no question, and so give no reason against another.
    only = f"{name_of(reached.state, asked.unit)} can reach only {name_of(reached.state, offered[0])}."
    return Objection(asked.rule, only).unless_allowed(asked.unit, aim)
