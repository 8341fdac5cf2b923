import pytest

from hotwash.adapters.testing import Position, covers
from hotwash.domain.rulesets.angola.options import psywar
from tests.domain.rulesets.angola.positions import column, gone, position, unit

EVERY_RESULT = {
    "psywar.columns": [{"least": 0, "results": "A1 A2 A3 BB D1 D2"}, {"least": 2, "results": "D3 none A3 BB D1 D2"}]
}
"""A table on which a fixed die gives any result."""
ROLLS = {
    "A1": (1, 1),
    "A2": (1, 2),
    "A3": (1, 3),
    "BB": (1, 4),
    "D1": (1, 5),
    "D2": (1, 6),
    "D3": (2, 1),
    "none": (2, 2),
}
STACKS = [
    *(unit("fapla-16", "o8"), unit("fapla-21", "o8", hidden=True)),
    *(unit("unita-3", "q9"), unit("unita-5", "q9", hidden=True)),
    *(unit("sadf-61", "p14"), unit("sadf-32", "p14", hidden=True)),
]


def bidding(*pieces, markers=None, **settings):
    markers = {"communist-psywar": 3, "anti-communist-psywar": 3} | (markers or {})
    return position("psywar", "", *STACKS, *pieces, options="psywar", markers=markers, **settings)


class Outcome:
    """The Communist player attacks, and is about to roll this result."""

    def __init__(self, result, *pieces, defender=1, **settings):
        differential, self.die = ROLLS[result]
        self.game = bidding(*pieces, values=EVERY_RESULT, **settings)
        self.game.step(2, choices=f"commit-{defender + differential} commit-{defender}")

    def then(self, choices="", *dice):
        self.game.step(choices=choices, dice=[self.die, *dice])
        return self.game

    def question(self, choices="", *dice):
        return self.game.asks(choices=choices, dice=[self.die, *dice])


def markers_of(game):
    return game.state.markers["communist-psywar"], game.state.markers["anti-communist-psywar"]


@covers("psywar-markers")
def test_markers_come_at_set_up_and_as_reinforcements_and_only_with_the_option():
    game = Position("angola", turn=0, options=["psywar"])
    game.step()
    assert markers_of(game) == (2, 2)
    game = bidding(turn=2)
    game.run(psywar.receive)
    assert markers_of(game) == (3, 4)
    game = Position("angola", turn=0)
    game.step()
    assert "communist-psywar" not in game.state.markers


@covers("psywar-allocation")
def test_a_player_commits_any_number_of_the_markers_that_he_has():
    assert bidding().asks().options == ["commit-0", "commit-1", "commit-2", "commit-3"]
    assert bidding().refuses(choices="commit-4").rule == "psywar-allocation"


@covers("psywar-zero-out")
def test_with_nothing_committed_nothing_is_rolled():
    game = bidding()
    game.step(3, choices="commit-0 commit-0")
    assert game.state.phase_over
    assert markers_of(game) == (3, 3)


@covers("psywar-combat", "psywar")
@pytest.mark.parametrize(
    ("bids", "attacker", "results"),
    [
        ("commit-2 commit-1", "communist", "D2 D1 BB A1 A2 A3"),
        ("commit-0 commit-2", "anti-communist", "D1 BB none A1 A2 A3"),
        ("commit-3 commit-0", "communist", "BB A1 A2 A2 A3 A3"),
    ],
)
def test_the_higher_bid_attacks_on_the_column_for_the_differential(bids, attacker, results):
    game = bidding()
    game.step(2, choices=bids)
    assert game.asks(dice=[6]).side == attacker
    assert column(game, "psywar") == results


@covers("psywar-tie")
@pytest.mark.parametrize(("die", "attacker"), [(3, "communist"), (4, "anti-communist")])
def test_a_die_settles_a_tie(die, attacker):
    game = bidding()
    game.step(2, choices="commit-1 commit-1")
    assert game.asks(dice=[die, 5]).side == attacker
    assert column(game, "psywar") == "D3 D2 D1 BB A1 A2"


INTEL = ["examine-stacks", "examine-pool"]


@pytest.mark.parametrize(
    ("result", "side", "options"),
    [
        ("A1", "communist", INTEL),
        ("A2", "communist", [*INTEL, "mobilise"]),
        ("A3", "communist", [*INTEL, "mobilise", "eliminate-marker", "suppress"]),
        ("D1", "anti-communist", INTEL),
        ("D2", "anti-communist", [*INTEL, "mobilise"]),
        ("D3", "anti-communist", [*INTEL, "mobilise", "eliminate-marker", "suppress"]),
    ],
)
def test_a_result_offers_its_own_effects_and_every_lesser_one(result, side, options):
    question = Outcome(result).question()
    assert (question.side, question.options) == (side, options)


@pytest.mark.parametrize(("result", "effect"), [("A1", "mobilise"), ("A2", "suppress"), ("D2", "eliminate-marker")])
def test_a_greater_effect_is_refused(result, effect):
    outcome = Outcome(result)
    assert "takes a better result" in str(outcome.game.refuses(choices=effect, dice=[outcome.die]))


@covers("psywar-d3")
def test_d3_may_be_read_as_d2():
    assert Outcome("D3", readings={"d3": "as-d2"}).question().options == [*INTEL, "mobilise"]


def test_markers_that_survive_are_available_again():
    assert markers_of(Outcome("none").then()) == (3, 3)


@covers("psywar-intel")
@pytest.mark.parametrize(
    ("die", "hexes", "covered"), [(1, "q9", {"sadf-32"}), (2, "q9 p14", set()), (6, "p14 no-more", {"unita-5"})]
)
def test_intel_opens_as_many_hexes_as_the_die_shows(die, hexes, covered):
    game = Outcome("A1").then(f"examine-stacks {hexes}", die)
    assert set(game.state.units) - set(game.state.view("communist").units) == covered
    assert "fapla-21" not in game.state.view("anti-communist").units


def operations(table):
    table.mark("pool", ("fapla", "communist-operation", "anti-communist-operation"))
    for side, chit in (("communist", "maniobra-xxxi"), ("anti-communist", "modular")):
        with table.secretly(side):
            table.mark(f"{side}-operation", chit)


def test_intel_on_the_pool_shows_the_enemys_chit_and_not_ones_own():
    game = Outcome("D1", operations).then("examine-pool")
    assert game.state.view("anti-communist").markers["communist-operation"] == "maniobra-xxxi"
    assert "anti-communist-operation" not in game.state.view("communist").markers


@covers("psywar-mobilisation")
def test_guerrillas_of_any_faction_come_from_all_three_boxes_and_are_placed_at_once():
    boxes = [
        gone("swapo-1", "destroyed"),
        gone("swapo-2", "broken and sent to refit"),
        unit("swapo-3", "h11"),
        unit("base-cuvelai", "i9"),
    ]
    offered = Outcome("A2", *boxes).question("mobilise", 3).options
    assert offered == ["raise-fapla-odp", "raise-swapo-1", "raise-swapo-2", "raise-swapo-4"]
    game = Outcome("A2", *boxes).then("mobilise raise-swapo-1 i9 raise-swapo-2 i10 raise-fapla-odp luanda", 3)
    assert [game.state.units[name].place for name in ("swapo-1", "swapo-2", "fapla-odp")] == ["i9", "i10", "luanda"]


def test_mobilisation_stops_when_no_guerrillas_are_left():
    raised = [unit(name, "luanda") for name in ("swapo-1", "swapo-2", "swapo-3", "swapo-4")]
    game = Outcome("A2", *raised).then("mobilise", 6)
    assert game.results("psywar-mobilisation") == ["6", "none-left"]
    assert game.unit("fapla-odp").in_play


@covers("psywar-black-op")
def test_a_black_op_suppresses_an_enemy_occupied_hex():
    assert Outcome("A3").question("suppress").options == ["p14", "q9"]
    assert Outcome("A3").then("suppress q9").state.markers.flag("suppressed-q9")


@pytest.mark.parametrize(("result", "left"), [("A3", (3, 2)), ("D3", (2, 3))])
def test_a_black_op_eliminates_an_enemy_marker(result, left):
    assert markers_of(Outcome(result).then("eliminate-marker", 1)) == left


def test_a3_reaches_the_reserve_only_under_the_exposed_reading():
    safe = Outcome("A3", defender=0)
    assert "outside his reserve" in str(safe.game.refuses(choices="eliminate-marker", dice=[safe.die]))
    exposed = Outcome("A3", defender=0, readings={"a3-reserve": "exposed"})
    assert markers_of(exposed.then("eliminate-marker", 1)) == (3, 2)


@covers("psywar-blowback", "psywar-reserve")
def test_blowback_costs_the_attacker_one_marker_and_spares_his_reserve():
    game = Outcome("BB", defender=0).then("", 1)
    assert markers_of(game) == (2, 3)
    assert game.results("psywar-reserve") == ["safe"]


@covers("psywar-refit")
@pytest.mark.parametrize("die", range(1, 7))
def test_an_eliminated_marker_returns_as_many_turns_later_as_the_die_shows(die):
    game = Outcome("BB", turn=10).then("", die)
    assert game.results("psywar-refit") == [str(die)]
    for turn in range(11, 18):
        game.state.turn = turn
        game.run(psywar.receive)
        assert markers_of(game) == (3 if turn >= 10 + die else 2, 3)
