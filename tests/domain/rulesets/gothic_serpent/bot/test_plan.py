import pytest

from hotwash.domain.rulesets.gothic_serpent.bot.plan import Planner
from tests.domain.rulesets.gothic_serpent.positions import casualty, delta, humvee, position, rangers


def planner(*pieces, **settings):
    game = position(humvee(), humvee("humvee-2"), rangers("driver", men=1, aboard="convoy"), *pieces, **settings)
    return Planner(game.state, game.scenario)


@pytest.mark.parametrize(("men", "last_wait"), [(1, 10), (5, 11), (10, 12)])
def test_the_convoy_gives_up_its_spare_turns_only_for_enough_men(men, last_wait):
    # The way out is six streets, so with three turns spare the convoy sets off on turn 10 of 18.
    goals = [planner(rangers(at="c4b", men=men), turn=turn).convoy_goal for turn in (last_wait, last_wait + 1)]
    assert goals == ["hawlwadig-4", "leave"]


@pytest.mark.parametrize(("turn", "goal"), [(4, "marehan-2"), (12, "leave")])
def test_the_convoy_drives_to_the_wreck_while_it_has_time_to_come_back(turn, goal):
    def wreck(table):
        table.mark("crash-site", True, place="marehan-2")

    crew = rangers("crew", "marehan-2"), casualty("crew", carried=False)
    assert planner(*crew, wreck, scenario="gothic-serpent-crash", turn=turn).convoy_goal == goal


def test_the_two_nearest_ranger_teams_man_the_convoy():
    teams = rangers("alpha", "c4b"), rangers("bravo"), rangers("charlie"), rangers("far", "a1a")
    assert planner(*teams).escorts == ["bravo", "charlie"]


@pytest.mark.parametrize(("turn", "goal"), [(8, "store"), (9, "store"), (10, "hawlwadig-4")])
def test_delta_searches_the_last_room_until_the_convoy_could_no_longer_get_out(turn, goal):
    # Three turns to board and six to drive out leave turn 9 of 18 as the last for the house.
    house = {"rooms-searched": ("hall", "office", "stairs", "salon", "yard"), "_house": ("occupied",)}
    plan = planner(delta(at="office"), turn=turn, markers=house)
    assert plan.goal(plan.view.units["delta-1"]) == goal


def test_a_team_with_no_seat_walks_out_and_the_convoy_keeps_with_it():
    plan = planner(rangers(at="olympic-c"), values={"house_rules.seats": 2})
    assert (plan.goal(plan.view.units["alpha"]), plan.convoy_goal) == ("national-a", "olympic-c")


@pytest.mark.parametrize(("turn", "searching"), [(6, True), (7, False)])
def test_delta_keeps_the_spare_turns_where_a_late_convoy_is_left_behind(turn, searching):
    # Three turns to board, six to drive out and three spare leave turn 6 of 18 as the last for the house.
    plan = planner(delta(at="office"), turn=turn, markers={"rooms-searched": ("hall",), "_house": ("occupied",)})
    score = plan.raid.score.model_copy(update={"still_in_city": None})
    assert Planner(plan.view, plan.raid.model_copy(update={"score": score})).searching == searching
