from statistics import mean

import pytest

from hotwash.adapters.testing.generated import play_out
from hotwash.domain.rulesets.gothic_serpent.bot.plan import Commander
from tests.domain.rulesets.coverage import source_rules_unused
from tests.domain.rulesets.gothic_serpent.positions import casualty, humvee, position, rangers

both_scenarios = pytest.mark.parametrize("scenario", ["gothic-serpent", "gothic-serpent-crash"])


def share(endings, objective):
    return mean(any(aim.met and aim.text == objective for aim in state.ending.objectives) for state in endings)


def compare(scenario, games):
    sensible, random = ([play_out(scenario, bot, seed)[1] for seed in range(games)] for bot in ("sensible", "random"))
    assert mean(state.vp["us"] for state in sensible) > mean(state.vp["us"] for state in random) + 300
    return sensible


@both_scenarios
def test_the_sensible_bot_extracts_prisoners_and_outscores_the_random_one(scenario):
    assert share(compare(scenario, 3), "Extract a prisoner") > 0.5


def commander(*pieces, **settings):
    game = position(humvee(), rangers("driver", men=1, aboard="convoy"), *pieces, **settings)
    return Commander(game.state, game.scenario)


@pytest.mark.parametrize(("men", "last_wait"), [(1, 8), (5, 9), (10, 10)])
def test_the_convoy_gives_up_its_spare_turns_only_for_enough_men(men, last_wait):
    # The way out is six streets, so with three turns spare the convoy sets off on turn 8 of 16.
    goals = [commander(rangers(at="c4b", men=men), turn=turn).convoy_goal for turn in (last_wait, last_wait + 1)]
    assert goals == ["hawlwadig-4", "leave"]


@pytest.mark.parametrize(("turn", "goal"), [(4, "marehan-2"), (12, "hawlwadig-4")])
def test_the_convoy_drives_to_the_wreck_while_it_has_time_to_come_back(turn, goal):
    def wreck(table):
        table.mark("crash-site", True, place="marehan-2")

    crew = rangers("crew", "marehan-2"), casualty("crew", carried=False)
    assert commander(*crew, wreck, scenario="gothic-serpent-crash", turn=turn).convoy_goal == goal


def test_the_two_nearest_ranger_teams_man_the_convoy():
    teams = rangers("alpha", "c4b"), rangers("bravo"), rangers("charlie"), rangers("far", "a1a")
    assert commander(*teams).escorts == ["bravo", "charlie"]


@pytest.mark.long
@both_scenarios
def test_over_many_games_it_nearly_always_does_and_mostly_keeps_the_creed(scenario):
    endings = compare(scenario, 200)
    assert share(endings, "Extract a prisoner") > 0.99
    assert share(endings, "Leave no man behind") > 0.9


@pytest.mark.long
def test_generated_games_use_every_published_rule():
    # The Creed only ever refuses an order, and a bot gives none that is refused.
    assert source_rules_unused("gothic-serpent", 10) == ["creed"]
