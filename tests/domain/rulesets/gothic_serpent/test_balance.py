"""Fighting well is rewarded, and the alarm matters. With `-s`, these print the figures on the game's page."""

from functools import cache
from statistics import mean, stdev

import pytest

from hotwash.domain.engine.bots import Automatic
from tests.domain.rulesets.gothic_serpent.paired_games import NeverFires, games

pytestmark = [pytest.mark.long, pytest.mark.parametrize("scenario", ["gothic-serpent", "gothic-serpent-crash"])]

SEEDS = range(1, 201)
BEST_SCORE = 60


def most_militia(events):
    on_the_table, most = set(), 0
    for event in events:
        if event.type == "unit_placed" and event.unit.startswith(("clump-", "technical-")):
            on_the_table.add(event.unit)
            most = max(most, len(on_the_table))
        elif event.type == "unit_removed":
            on_the_table.discard(event.unit)
    return most


@cache
def played(scenario, answers=Automatic, target=2):
    """Each figure's value in each game."""
    rows = [
        {
            "score": state.vp["us"],
            "every target": state.ending.objectives[1].met,
            "creed": state.ending.objectives[2].met,
            "turns": state.turn,
            "most militia": most_militia(events),
            "rolls a turn": sum(e.type == "dice_rolled" and e.rule != "tie-break" for e in events) / state.turn,
            "capped": any(event.rule == "crowding" for event in events),
        }
        for events, state in games(scenario, SEEDS, answers, {"reinforcements.target": target})
    ]
    figures = {name: [row[name] for row in rows] for name in rows[0]}
    print(scenario, answers.__name__, target, {name: round(mean(values), 3) for name, values in figures.items()})
    return figures


def test_the_sensible_bot_mostly_succeeds_on_a_table_that_people_could_play(scenario):
    figures = played(scenario)
    assert mean(figures["every target"]) > 0.9
    assert mean(figures["score"]) > 0
    assert mean(figures["capped"]) < 0.05
    assert mean(figures["most militia"]) < 36
    assert mean(figures["rolls a turn"]) < 60


@pytest.mark.parametrize(("answers", "target"), [(NeverFires, 2), (Automatic, 6)], ids=["never-fires", "alarm-at-6"])
def test_never_firing_or_a_full_alarm_costs_more_than_a_third_of_the_best_score(scenario, answers, target):
    pairs = zip(played(scenario)["score"], played(scenario, answers, target)["score"], strict=True)
    losses = [usual - changed for usual, changed in pairs]
    margin = 1.96 * stdev(losses) / len(losses) ** 0.5
    print(f"loses {mean(losses):.1f} ({mean(losses) - margin:.1f} to {mean(losses) + margin:.1f})")
    assert mean(losses) - margin > BEST_SCORE / 3
