import pytest

from hotwash.domain import events as ev
from hotwash.domain.engine.bots import Automatic
from hotwash.domain.engine.referee import Referee
from hotwash.domain.scenarios import loading
from hotwash.domain.state import State
from hotwash.projections.orders import count_actions, orders
from hotwash.replays.play.answering import seed_key


@pytest.mark.parametrize("scenario", ["gothic-serpent", "st-nazaire", "freeform"])
def test_the_quick_count_agrees_with_the_whole_orders(scenario):
    opening = loading.opening(loading.built_in(scenario))
    referee = Referee(opening)
    bots = Automatic(referee, dict.fromkeys(opening.rulebook.sides, "random"))
    events = referee.play(State.start(opening), [], bots, seed_key(1)).events
    rolls = [event for event in events if isinstance(event, ev.DiceRolled)]
    chosen = [order for order in orders(enumerate(events)) if order.by != ev.FORCED]
    assert chosen
    assert count_actions(events) == (len(rolls), len(chosen))


@pytest.mark.parametrize("scenario", ["frontier", "st-nazaire"])
def test_a_sink_is_handed_whole_steps_and_changes_nothing(scenario):
    opening, batches = loading.opening(loading.built_in(scenario)), []
    seats = dict.fromkeys(opening.rulebook.sides, "random")
    kept, rest = (
        referee.play(State.start(opening), [], Automatic(referee, seats), seed_key(1))
        for referee in (Referee(opening), Referee(opening, sink=batches.append))
    )
    assert {batch[-1].type for batch in batches} == {"step_ended"}
    assert [*(event for batch in batches for event in batch), *rest.events] == kept.events
    assert rest.state == kept.state
    counts = [count_actions(events) for events in (*batches, rest.events)]
    assert tuple(map(sum, zip(*counts, strict=True))) == count_actions(kept.events)
