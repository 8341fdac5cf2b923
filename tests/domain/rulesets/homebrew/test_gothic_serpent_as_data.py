"""Gothic Serpent's Fire and Medic tables, written as data and held to its Python rules on every roll."""

from itertools import product

import pytest

from hotwash.domain.engine.questions import Answers, Chosen, Rolled
from hotwash.domain.rulesets.gothic_serpent import falling_back, react
from hotwash.domain.rulesets.gothic_serpent.fire import fire
from hotwash.domain.rulesets.gothic_serpent.medic import take_casualties
from hotwash.domain.rulesets.gothic_serpent.weapons import LAWS_LEFT
from hotwash.domain.rulesets.homebrew.facts import Facts
from hotwash.domain.rulesets.homebrew.resolution import Resolution
from tests.domain.rulesets.gothic_serpent.positions import clump, position, rangers, technical
from tests.domain.rulesets.homebrew.games import Game

DATA = '''
units.alpha = { side = "blue", strength = 5, skill = 4, weapon = "%s", laws = %d }
units.clump-1 = { side = "red", strength = %d, cover = %s, vehicle = %s }
statuses = { stable.grade = "down", patched-up.grade = "fit" }

[actions.fire]
effects = [
  "set unit aiming-law if unit.weapon == 'law' and unit.laws > 0 and (target.vehicle or target.cover)",
  "roll shot",
]

[tables.shot]
dice = "2d6@{unit.skill}-"
effects = ["add unit laws -1 if unit.aiming_law", "clear unit aiming-law"]
table = """
0  wide
1  one
2  two
"""
[tables.shot.results]
wide = ["set target ducks if unit.weapon == 'm60'", "set target reacts if unit.weapon != 'm60'"]
one = [
  "lose target if not target.cover or unit.aiming_law or unit.weapon in ('m60', 'sniper-rifle', 'rpg')",
  "set target ducks if unit.aiming_law or unit.weapon not in ('rifles', 'law')",
]
two = [
  "eliminate target if unit.weapon == 'm60' or (unit.aiming_law and target.vehicle)",
  "lose target",
  "set target gives-way",
]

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


TARGETS = {"in the open": clump(), "in cover": clump(at="c4b"), "a technical": technical("clump-1")}


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize(
    ("weapon", "laws"),
    [*((weapon, 0) for weapon in ("rifles", "saw", "m60", "sniper-rifle", "rpg", "law")), ("law", 2)],
)
def test_fire_gives_the_same_losses_and_the_same_follow_up(weapon, laws, target, monkeypatch):
    called = []
    for state, (module, name) in FOLLOW_UPS.items():
        monkeypatch.setattr(module, name, lambda *_, state=state: called.append(state))
    python = position(rangers(weapon=weapon, **{LAWS_LEFT: laws}), TARGETS[target])
    flags = (str(target == case).lower() for case in ("in cover", "a technical"))
    data = Game(DATA % (weapon, laws, python.unit("clump-1").strength, *flags))
    for faces in EVERY_ROLL:
        called.clear()
        in_python = after(python, faces, lambda table, units: fire(table, units["alpha"], units["clump-1"]))
        in_data = after(data, faces, as_data("fire"))
        assert in_data.units["alpha"].traits.get("laws", laws) == in_python.units["alpha"].traits[LAWS_LEFT]
        ours, theirs = in_data.anyone("clump-1"), in_python.anyone("clump-1")
        assert (ours.strength, ours.in_play) == (theirs.strength, theirs.in_play), faces
        assert [state for state in FOLLOW_UPS if state in ours.traits] == called, faces


def test_the_medic_gives_the_same_status_and_strength():
    python, data = position(rangers()), Game(DATA % ("rifles", 0, 4, "false", "false"))
    for faces in EVERY_ROLL:
        theirs = after(python, faces, lambda table, units: take_casualties(table, units["alpha"], 1))
        ours = after(data, faces, as_data("hit"))
        assert [man.status for man in ours.casualties.values()] == [man.status for man in theirs.casualties.values()]
        assert ours.units["alpha"].strength == theirs.units["alpha"].strength
