import pytest

from hotwash.domain.rulesets.gothic_serpent.bot.plan import Planner
from tests.domain.rulesets.gothic_serpent.positions import casualty, humvee, position, rangers


def planner(*pieces, **settings):
    game = position(humvee(), rangers("driver", men=1, aboard="convoy"), *pieces, **settings)
    return Planner(game.state, game.scenario)


@pytest.mark.parametrize(("men", "last_wait"), [(1, 8), (5, 9), (10, 10)])
def test_the_convoy_gives_up_its_spare_turns_only_for_enough_men(men, last_wait):
    # The way out is six streets, so with three turns spare the convoy sets off on turn 8 of 16.
    goals = [planner(rangers(at="c4b", men=men), turn=turn).convoy_goal for turn in (last_wait, last_wait + 1)]
    assert goals == ["hawlwadig-4", "leave"]


@pytest.mark.parametrize(("turn", "goal"), [(4, "marehan-2"), (12, "hawlwadig-4")])
def test_the_convoy_drives_to_the_wreck_while_it_has_time_to_come_back(turn, goal):
    def wreck(table):
        table.mark("crash-site", True, place="marehan-2")

    crew = rangers("crew", "marehan-2"), casualty("crew", carried=False)
    assert planner(*crew, wreck, scenario="gothic-serpent-crash", turn=turn).convoy_goal == goal


def test_the_two_nearest_ranger_teams_man_the_convoy():
    teams = rangers("alpha", "c4b"), rangers("bravo"), rangers("charlie"), rangers("far", "a1a")
    assert planner(*teams).escorts == ["bravo", "charlie"]
