"""What a tap on the map means when the question is for an action: a target is attacked, and a place is moved to."""

from collections.abc import Callable, Sequence

from hotwash.adapters.viewer import cards
from hotwash.adapters.viewer.page_types import Question
from hotwash.domain import events as ev
from hotwash.domain.engine.questions import Choice
from hotwash.domain.engine.referee import Progress
from hotwash.domain.errors import Impossible
from hotwash.domain.state import State
from hotwash.replays.play.answering import is_chance

MOVES = ("move", "sail")
MOST_ACTIONS = 20


def shortcuts(asked: Question, state: State, following: Callable[[str], Sequence[str]]) -> dict[str, list[str]]:
    """For each unit and place, the actions that can go on to name it. `following` gives an action's next words."""
    places = state.opening.map.places
    words = (option["word"] for option in asked["options"])
    actions = [word for word in words if word not in places and word not in state.units]
    found: dict[str, list[str]] = {}
    for action in actions[:MOST_ACTIONS]:
        if asked["unit"] is None and action not in MOVES:  # it has no target, and trying `done` plays a whole phase
            continue
        try:
            next_words = following(action)
        except Impossible:  # a fault in the rules is told to whoever chooses that action, and must not stop the page
            continue
        for word in next_words:
            unit = state.units.get(word)
            is_target = unit is not None and asked["unit"] is not None and unit.side != asked["side"]
            if is_target or (action in MOVES and (unit or word in places)):
                found.setdefault(word, []).append(action)
    return found


def words_after(asked: Choice, trial: Progress) -> Sequence[str]:
    """The words that can follow an action in the same order, unless the dice or a reveal come first."""
    keys = [getattr(event, "key", None) for event in trial.events]
    if asked.key not in keys:
        return ()
    for event in trial.events[keys.index(asked.key) + 1 :]:
        if isinstance(event, ev.ChoiceMade):
            return [event.choice] if event.side == asked.side and event.by == ev.FORCED else ()
        if is_chance(event) or isinstance(event, ev.StepEnded | ev.UnitRevealed):
            return ()
    following = trial.question
    if not isinstance(following, Choice) or following.side != asked.side:
        return ()
    return [*following.options, *cards.other_places(following, trial.state)]
