import pytest

from hotwash.adapters.testing.generated import generated
from hotwash.adapters.testing.stored import log_of
from hotwash.projections.orders import orders
from hotwash.replays.whatif.alternatives import whatif


@pytest.mark.long
def test_a_side_can_ask_what_if_at_each_of_its_orders_and_the_order_it_gave_is_playable():
    line = log_of(generated("dimmetrus")[:700]).line()
    given = [
        order for order in orders(enumerate(line.events, 1)) if (order.side, order.by) == ("coalition", "sensible")
    ]
    assert sum(line.step_start(order.n - 1) < order.n - 1 for order in given) > 3
    for order in given:
        assert whatif(line, order.n - 1, [order.choices[0][1].choice], 1, "coalition")["games"] == 1
