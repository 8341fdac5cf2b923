import pytest

from hotwash.adapters.testing import covers
from tests.domain.rulesets.angola.positions import gone, position, unit


def storming(*pieces, options="base-capture"):
    attacker = [unit("fapla-16", "k11", strength=20), unit("base-cuito", "k11")]
    return position("combat", "fapla", *attacker, unit("base-jamba", "j11"), *pieces, options=options)


ORDER = "j11 assault"


@covers("base-capture")
@pytest.mark.parametrize(("die", "find"), list(enumerate(["nothing"] * 3 + ["intel"] * 2 + ["arms-depot"], 1)))
def test_each_face_gives_its_find(die, find):
    game = storming(unit("unita-bie", "j11"))
    game.step(
        choices=ORDER + {"nothing": "", "intel": " examine-pool", "arms-depot": " raise-swapo-1"}[find] + " hold",
        dice=[6, die],
    )
    assert game.results("base-capture") == [find]


def test_intelligence_is_an_a1_result_even_without_psywar():
    game = storming(unit("unita-3", "q9"), unit("unita-5", "q9", hidden=True))
    game.step(choices=f"{ORDER} examine-stacks q9 hold", dice=[6, 4, 1])
    assert "unita-5" in game.state.view("communist").units


@pytest.mark.parametrize("box", [[], [gone("swapo-1", "destroyed")], [gone("swapo-1", "broken and sent to refit")]])
def test_an_arms_depot_puts_a_guerrilla_from_any_box_in_the_hex(box):
    game = storming(*box)
    game.step(choices=f"{ORDER} raise-swapo-1 hold", dice=[6, 6])
    assert game.state.units["swapo-1"].place == "j11"


def test_the_guerrilla_needs_room_in_the_hex():
    others = [unit("fapla-21", "k11", hidden=True), unit("fapla-47", "k11", hidden=True)]
    game = storming(*others)
    game.step(choices="j11 all assault raise-swapo-1 fapla-16 fapla-21", dice=[6, 6])
    assert sorted(u.id for u in game.state.units_at("j11")) == ["fapla-16", "fapla-21", "swapo-1"]


def test_nothing_is_rolled_if_any_defender_survives():
    game = storming(unit("unita-3", "j11"))
    game.step(choices="j11 assault", dice=[6])
    assert not game.unit("unita-3").in_play
    assert game.results("base-capture") == []


def test_nothing_is_rolled_without_a_base_or_without_the_option():
    for game, place in ((storming(options=""), "j11"), (storming(unit("unita-bie", "l11")), "l11")):
        game.step(choices=f"{place} assault hold", dice=[6])
        assert len(game.state.gone) == 1
        assert game.results("base-capture") == []
