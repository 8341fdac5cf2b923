"""Gothic Serpent's Fire and Medic tables, written as data and held to its Python rules on every roll."""

from itertools import product

import pytest

from hotwash.domain.engine.questions import Answers, Chosen, Rolled
from hotwash.domain.rulesets.gothic_serpent import falling_back, react
from hotwash.domain.rulesets.gothic_serpent.fire import fire
from hotwash.domain.rulesets.gothic_serpent.medic import take_casualties
from hotwash.domain.rulesets.homebrew.facts import Facts
from hotwash.domain.rulesets.homebrew.resolution import Resolution
from tests.domain.rulesets.gothic_serpent.positions import clump, position, rangers
from tests.domain.rulesets.homebrew.games import Game

DATA = '''
units.alpha = { side = "blue", strength = 5, skill = 4, weapon = "%s" }
units.clump-1 = { side = "red", strength = 4, cover = %s }
statuses = { stable.grade = "down", patched-up.grade = "fit" }

[actions.fire]
dice = "2d6@{unit.skill}-"
table = """
0  wide
1  one
2  two
"""
[actions.fire.results]
wide = ["set target ducks if unit.weapon == 'm60'", "set target reacts if unit.weapon != 'm60'"]
one = [
  "lose target if not target.cover or unit.weapon not in ('rifles', 'saw')",
  "set target ducks if unit.weapon != 'rifles'",
]
two = ["lose target target.strength if unit.weapon == 'm60' else 1", "set target gives-way"]

[actions.hit]
effects = ["casualty unit", "roll medic"]

[tables.medic]
dice = "2d6@{unit.skill}-"
results = { 0 = "status dead", 1 = "status stable", 2 = "status patched-up" }
'''
EVERY_ROLL = list(product(range(1, 7), repeat=2))
FOLLOW_UPS = {"ducks": (falling_back, "duck_back"), "gives_way": (falling_back, "give_way"), "reacts": (react, "react")}


class Showing(Answers):
    def __init__(self, faces):
        self.faces = faces

    def roll(self, question, state):
        return Rolled(self.faces, "typed")

    def choose(self, question, state):
        return Chosen(question.options[0], "person")


def after(game, faces, rule):
    table = game.referee.table(game.state.copy(), Showing(faces))
    rule(table, table.state.units)
    return table.state


def as_data(action):
    def rule(table, units):
        Resolution(table).carry_out(
            action, Facts(table.state, table.scenario, "blue", [units["alpha"]], [units["clump-1"]])
        )

    return rule


@pytest.mark.parametrize("cover", [False, True])
@pytest.mark.parametrize("weapon", ["rifles", "saw", "m60", "sniper-rifle", "rpg"])
def test_fire_gives_the_same_losses_and_the_same_follow_up(weapon, cover, monkeypatch):
    called = []
    for state, (module, name) in FOLLOW_UPS.items():
        monkeypatch.setattr(module, name, lambda *_, state=state: called.append(state))
    python = position(rangers(weapon=weapon), clump(at="c4b" if cover else "hawlwadig-2"))
    data = Game(DATA % (weapon, str(cover).lower()))
    for faces in EVERY_ROLL:
        called.clear()
        theirs = after(python, faces, lambda table, units: fire(table, units["alpha"], units["clump-1"])).anyone(
            "clump-1"
        )
        ours = after(data, faces, as_data("fire")).anyone("clump-1")
        assert (ours.strength, ours.in_play) == (theirs.strength, theirs.in_play), faces
        assert [state for state in FOLLOW_UPS if state in ours.traits] == called, faces


def test_the_medic_gives_the_same_status_and_strength():
    python, data = position(rangers()), Game(DATA % ("rifles", "false"))
    for faces in EVERY_ROLL:
        theirs = after(python, faces, lambda table, units: take_casualties(table, units["alpha"], 1))
        ours = after(data, faces, as_data("hit"))
        assert [man.status for man in ours.casualties.values()] == [man.status for man in theirs.casualties.values()]
        assert ours.units["alpha"].strength == theirs.units["alpha"].strength
