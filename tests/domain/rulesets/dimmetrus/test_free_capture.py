import pytest

from hotwash.adapters.testing import covers
from hotwash.domain.rulesets.dimmetrus import orders
from tests.domain.rulesets.dimmetrus.positions import insurgent, position, soldier


def fallen(table):
    table.casualty(table.state.units["a"], "serious", men=1)
    table.remove(table.state.units["a"], "out of the fight")


def order(table):
    orders.give(table, [table.state.units["x"]])


@covers("free-capture")
def test_seizing_a_man_in_the_same_room_leaves_the_order_to_carry_him_off():
    game = position(soldier("a", "bakery"), insurgent("x", "bakery"), fallen)
    game.run(order, choices="capture move off-board", dice=[12])
    assert game.casualty("a").fate == "carried-off"


@pytest.mark.parametrize(
    ("lies", "stands", "values"),
    [("bakery", "h23", {}), ("h21", "h21", {}), ("bakery", "bakery", {"assault.free_capture": False})],
)
def test_it_takes_the_whole_order_from_elsewhere_or_outdoors_or_under_the_rules_of_version_1(lies, stands, values):
    game = position(soldier("a", lies), insurgent("x", stands), fallen, values=values)
    game.run(order, choices="capture", dice=[12])
    assert (game.casualty("a").carrier, game.unit("x").place) == ("x", lies)
