"""The kit keeps its names, documents each, and its parts do what the manual says."""

import re
from pathlib import Path

import pytest

from hotwash.adapters.testing import Position, piece
from hotwash.adapters.testing.commands import hotwash
from hotwash.domain import kit
from hotwash.domain.errors import Impossible
from hotwash.domain.kit import BadKey, ColumnTable, Menu, MoveCosts, Objection, Order, banded, by_phase, check_rows
from tests import hill

RELEASE_1 = """SETUP BadKey Casualty Chart Choice Form GameOver Model Objection Objective RuleSet Scenario Sight State
Table Unit Verdict Whim Word at_least at_most procedure reach"""
HILL_UNDER_RELEASE_1 = "143-6021387122a2b62883e8"
"""The end of a generated game with seed 1: its length, and the start of its last hash."""


def test_every_released_name_is_kept():
    assert [name for name in RELEASE_1.split() if name not in kit.__all__] == []


def test_the_manual_has_every_name():
    manual = (Path(__file__).parents[2] / "docs" / "rule-sets.md").read_text("utf-8")
    assert [name for name in (*kit.__all__, *kit.grids.__all__) if not re.search(rf"`@?{name}\b", manual)] == []


def test_the_example_rule_set_plays_as_it_did_under_release_1(folder, monkeypatch):
    hill.install(monkeypatch, folder)
    hotwash("new game.hotwash --scenario hill --seed 1")
    assert hotwash("auto game.hotwash --json").json()["receipt"].startswith(HILL_UNDER_RELEASE_1)


@pytest.fixture
def game():
    return Position("freeform", piece("alpha", "red", "infantry", "a1"), piece("bravo", "red", "infantry", "b1"))


def order(table, unit, **settings):
    orders = {
        "advance": Order("go to c1", lambda table, unit: table.move(unit, "c1")),
        "flee": Order("leave", lambda table, unit: table.remove(unit, "gone"), lambda *_: Objection("remove", "No.")),
        "hold": Order("", lambda *_: None),
        "wait": Order("", lambda *_: None),
    }
    return Menu(orders, **settings).give(table, "record", unit, "What now?", unit)


def test_a_menu_offers_what_has_no_objection_and_carries_out_the_answer(game):
    question = game.asks(order, "alpha")
    assert (question.options, question.hints["advance"]) == (["advance", "hold", "wait"], "go to c1")
    assert game.refuses(order, "alpha", choices="flee").rule == "remove"
    assert game.run(order, "alpha", choices="advance") == "advance"
    assert game.unit("alpha").place == "c1"


def test_a_bar_on_several_orders_comes_before_their_own_objections(game):
    def pinned(table, unit):
        return dict.fromkeys(("advance", "flee"), Objection("move", "Pinned."))

    assert game.asks(order, "alpha", barred=pinned).options == ["hold", "wait"]
    assert game.refuses(order, "alpha", barred=pinned, choices="flee").rule == "move"


def test_a_pick_returns_the_thing_or_none_for_its_last_option(game):
    def pick(table):
        units = table.state.units.values()
        return table.pick("move", "red", "unit", "Who?", units, or_else=("done", "nobody"), hint=lambda unit: unit.at)

    assert game.asks(pick).hints == {"alpha": "a1", "bravo": "b1", "done": "nobody"}
    assert game.run(pick, choices="bravo") is game.unit("bravo")
    assert game.run(pick, choices="done") is None


@pytest.mark.parametrize(("returns", "ended"), [(False, True), (True, False), (None, False)])
def test_a_phase_ends_when_its_function_returns_false(game, returns, ended):
    game.run(by_phase({game.state.phase: lambda table: returns}))
    assert game.state.phase_over == ended


def test_a_table_by_total_joins_like_rows_and_one_by_highest_total_stands():
    assert banded({"10": "hit", "8": "miss", "9": "miss"}) == ((9, "miss"), (10, "hit"))
    assert banded([(2, 0), (4, 0), (6, 1)]) == ((2, "0"), (4, "0"), (6, "1"))


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ({"1": "a", "3": "a"}, "no row for a roll of 2"),
        ({"1": "a", "2": "a", "3": "a", "4": "a"}, "cannot roll 4"),
        ([(2, "a"), (2, "b"), (3, "c")], "rising order"),
        ({1: "a", 2: "a"}, "no row for a roll of 3"),
        ([(2, "a")], "a roll of 3"),
    ],
)
def test_a_table_with_a_gap_or_a_stray_row_is_refused(rows, cause):
    with pytest.raises(BadKey, match=f"^fire: .*{cause}"):
        check_rows("fire", rows, range(1, 4))


def test_a_column_is_found_by_value_and_shifts_stop_at_the_edges():
    columns = [{"least": least, "results": results} for least, results in ((1, "a a b"), (2, "a b b"), (4, "b b c"))]
    table = ColumnTable.model_validate({"columns": tuple(columns)})
    assert [table.column(*at).least for at in ((0.5, 0), (3.9, 0), (9, 0), (2, 5), (9, -1), (0, -1))] == [
        1,
        2,
        4,
        4,
        2,
        1,
    ]
    assert table.bands(2) == ((1, "a"), (3, "b"))
    with pytest.raises(BadKey, match=r"crt\.2\.results: there is no result '?c"):
        table.check("crt", ["a", "b"], sides=3)


STEPS = {"a": {"b": 3, "c": 1}, "b": {"d": 1}, "c": {"b": 1}, "d": {}}


def test_move_costs_give_the_cheapest_ways_out_and_in():
    costs = MoveCosts(STEPS, lambda here: STEPS[here].items())
    assert costs.ways_from("a").path("d") == ("c", "b", "d")
    assert costs.ways_to("d").costs == {"d": 0, "b": 1, "c": 2, "a": 3}


@pytest.mark.parametrize(
    ("budget", "limits", "reached"),
    [
        (2, {}, {"c": 1, "b": 2}),
        (9, {"closed": {"c"}}, {"b": 3, "d": 4}),
        (9, {"stops": {"a", "b"}}, {"c": 1, "b": 2}),
        (1, {"first_step": True}, {"b": 1, "c": 1}),
    ],
)
def test_a_move_heeds_its_budget_closed_places_and_stops(budget, limits, reached):
    assert MoveCosts(STEPS, lambda here: STEPS[here].items()).within("a", budget, **limits).costs == {"a": 0} | reached


def test_a_phase_with_no_function_is_named(game):
    with pytest.raises(Impossible, match="no function for the phase movement, only for movment"):
        game.run(by_phase({"movment": lambda table: None}))
