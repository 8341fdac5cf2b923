"""What a plan could say, as one generated game shows it: who comes into play, and which orders each is offered."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

from hotwash.domain import events as ev
from hotwash.domain.engine.questions import Choice, Chosen
from hotwash.domain.engine.referee import Referee
from hotwash.domain.state import State
from hotwash.replays.whatif.players import Players, assign_bots
from hotwash.replays.whatif.playouts import SEED, Trial
from hotwash.replays.whatif.starts import Start


class Offers(NamedTuple):
    state: State
    """At the end of the game."""
    orders: Mapping[str, list[str]]
    """For each unit, the words other than units and places that it was offered."""


class _Listener(Players):
    def __init__(self, referee: Referee, seats: Mapping[str, str], start: State) -> None:
        super().__init__(referee, seats, start)
        self.asked: list[Choice] = []

    def choose(self, question: Choice, state: State) -> Chosen:
        self.asked.append(question)
        return super().choose(question, state)


def offers(referee: Referee, start: Start) -> Offers:
    trial = Trial(start, assign_bots(start.state.opening), SEED)
    listener = _Listener(referee, trial.seats, start.state)
    played = trial.play_with(referee, 1, listener)
    state, is_order = played.state, referee.scenario_in(played.state.opening).is_order
    said = [(asked.unit, asked.topic, word) for asked in listener.asked if asked.unit for word in asked.options]
    # Where the verb comes before the unit, any unit of the side may be able to take it.
    for verb, pick in pairwise(played.events):
        if isinstance(verb, ev.ChoiceMade) and isinstance(pick, ev.ChoiceMade) and not (verb.unit or pick.unit):
            everyone = (state.units | state.gone).values() if state.anyone(pick.choice) else ()
            said += [(unit.id, verb.topic, verb.choice) for unit in everyone if unit.side == verb.side]
    orders: dict[str, list[str]] = defaultdict(list)
    for unit, topic, word in dict.fromkeys(said):
        named = state.anyone(word) or word in state.opening.map.places or word in state.casualties
        if not named and is_order(topic, word) and word not in orders[unit]:
            orders[unit].append(word)
    return Offers(state, dict(orders))
