import pytest

from hotwash.adapters.testing import covers
from tests.domain.rulesets.angola.positions import assault, column, position, unit


def attack(*defenders, options, **settings):
    attacker = [unit("fapla-16", "k11", strength=6), unit("base-cuito", "k11")]
    return position("combat", "fapla", *attacker, *defenders, options=options, **settings)


@pytest.mark.parametrize(
    ("defenders", "options", "chooser"),
    [
        ("sadf-recce", "special-forces", "anti-communist"),
        ("sadf-recce sof", "special-forces", "anti-communist"),
        ("sadf-recce unita-3", "special-forces", "communist"),
        ("sadf-recce base-jamba", "special-forces", "communist"),
        ("sadf-32", "special-forces", "communist"),
        ("sadf-paras", "special-forces", "communist"),
        ("sadf-recce", "", "communist"),
    ],
)
def test_the_defender_picks_the_table_only_when_special_forces_stand_alone(defenders, options, chooser):
    question = attack(*(unit(name, "j11") for name in defenders.split()), options=options).asks(choices="j11")
    assert (question.topic, question.side) == ("table", chooser)


@covers("special-forces")
def test_special_forces_pick_even_against_special_forces():
    game = position("combat", "cuba", unit("cuba-tropas", "k11"), unit("sadf-recce", "j11"), options="special-forces")
    game.step(choices="j11 skirmish", dice=[4])
    assert [e.side for e in game.events if getattr(e, "topic", "") == "table"] == ["anti-communist"]
    assert game.results("skirmish") == ["stalemate"]


def defended(*pieces, options="cia-aviation"):
    return attack(unit("unita-3", "j11"), *pieces, options=options)


@covers("cia-aviation")
@pytest.mark.parametrize(("answer", "odds"), [("cia-helicopter", 1.5), ("decline", 2)])
def test_the_cia_helicopter_shifts_an_attack_one_column_left(answer, odds):
    game = defended(unit("cia-helicopter"))
    game.step(choices=f"j11 {answer} assault", dice=[1])
    assert column(game, "assault") == assault(odds)
    assert game.unit("cia-helicopter").traits.flag("refitting") == (answer != "decline")


@pytest.mark.parametrize(("die", "odds", "alive"), [(3, 1.5, True), (4, 2, True), (6, 2, False)])
def test_it_gives_its_shift_only_if_it_gets_through_air_combat(die, odds, alive):
    game = defended(unit("cia-helicopter"), unit("cuba-mig-23"))
    game.step(choices="j11 cia-helicopter cuba-mig-23 assault", dice=[die, 1])
    assert column(game, "assault") == assault(odds)
    assert game.unit("cia-helicopter").in_play == alive


@pytest.mark.parametrize(
    ("pieces", "options", "offered"),
    [
        ([unit("sadf-puma")], "cia-aviation", False),
        ([unit("cia-helicopter", refitting=True)], "cia-aviation", False),
        ([unit("cia-helicopter")], "", False),
        ([unit("cia-helicopter")], "cia-aviation helicopters", False),
        ([unit("cia-helicopter"), unit("base-ondangwa", "i14")], "cia-aviation helicopters", True),
    ],
)
def test_only_the_cia_helicopter_defends_and_only_when_ready_and_in_range(pieces, options, offered):
    assert (defended(*pieces, options=options).asks(choices="j11").rule == "cia-aviation") == offered
