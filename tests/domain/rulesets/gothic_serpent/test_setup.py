from hotwash.adapters.testing import covers
from hotwash.domain.engine.questions import Choice
from tests.domain.rulesets.gothic_serpent.positions import ONE, TWO, position


def set_up(doors="front front back back", medic=ONE):
    game = position(turn=0)
    game.step(8, choices=doors, dice=[medic, *range(1, 9)])
    assert game.state.phase_over
    return game


def test_the_first_question_is_a_door_and_comes_before_any_roll():
    game = position(turn=0)
    game.step()
    question = game.asks()
    assert isinstance(question, Choice)
    assert (question.options, question.default) == (["front", "back"], "front")
    assert not any(event.type == "dice_rolled" for event in game.log)


@covers("forces", "kit", "snipers", "air-support")
def test_the_forces_are_the_published_ones():
    game = set_up(medic=TWO)

    def teams(prefix):
        return [(unit.kind, unit.strength) for unit in game.state.units.values() if unit.id.startswith(prefix)]

    for chalk in "1234":
        assert teams(f"chalk-{chalk}") == [("ranger", 1), ("ranger", 2), ("ranger", 5), ("ranger", 5)]
    assert teams("delta") == [("delta", 2)] * 4
    assert teams("sniper") == [("delta", 1)] * 2
    assert teams("rescue") == [("seal", 2), ("delta", 3)]
    assert game.unit("rescue-seals").place is None


@covers("set-up")
def test_the_delta_players_choose_their_doors():
    game = set_up("back front front front")
    assert [game.unit(f"delta-{n}").place for n in "1234"] == ["tanzania-4", *["hawlwadig-4"] * 3]


def test_chalk_one_starts_a_block_off_with_a_man_down_and_the_rest_are_on_target():
    game = set_up()
    ring = {"bakara-d", "tanzania-4", "olympic-d", "hawlwadig-4"}
    assert len({game.unit(f"chalk-{n}-alpha").place for n in "234"} & ring) == 3
    assert game.unit("chalk-1-alpha").place == "hawlwadig-3"
    assert [(man.unit, man.status) for man in game.state.casualties.values()] == [("chalk-1-alpha", "stable")]


def test_the_convoy_starts_behind_the_olympic_hotel():
    game = set_up()
    board = game.scenario.board
    assert board.name("c5a").startswith("Olympic Hotel")
    assert {"hawlwadig-5", game.unit("humvee-1").place} <= set(board.neighbours["c5a"])
    assert game.unit("humvee-1").place == game.unit("convoy-command").place == "souk-5"


@covers("starting-places", "brown-out")
def test_eight_clumps_of_four_start_two_streets_out_where_the_dice_put_them():
    militia = set_up().state.units_of("militia")
    assert [unit.strength for unit in militia] == [4] * 8
    assert [unit.place for unit in militia] == [
        *("bakara-b", "bakara-f", "freedom-c", "freedom-d", "freedom-e", "hawlwadig-2", "hawlwadig-6", "marehan-3")
    ]
    assert [unit.id for unit in militia if unit.traits["weapons"] == ("rpg",)] == ["clump-3", "clump-6"]
