"""Luck: what is counted, what is kept apart, and how often a fair game is warned."""

import random

import pytest

from hotwash.adapters.testing.generated import generated, play_out
from hotwash.adapters.testing.stored import log_of, new_log
from hotwash.domain.errors import Refused
from hotwash.domain.events import DiceRolled
from hotwash.projections import luck as judging
from hotwash.projections.face_counts import Rolls
from hotwash.replays.correction import correct
from hotwash.replays.disputes import chances
from hotwash.replays.play import answering, branching


def rolled(*rolls):
    log = new_log()
    answering.do(log, log.line(), rolls)
    return log


def counts(rows):
    return {(row["side"], row["sides"], row["source"]): row["counts"] for row in rows}


def test_six_rolls_are_too_few_even_if_all_are_sixes():
    log = rolled(*["roll blue d6 6"] * 6)
    found = chances.luck(log, log.line())
    assert [(row["rolls"], row["verdict"]) for row in found["dice"]] == [(6, "too-few")]
    assert (found["verdict"], found["warnings"]) == ("too-few", [])


def test_a_loaded_die_is_suspect_and_an_even_one_is_fair():
    log = rolled(*["roll blue 6d6 666612", "roll red 6d6 123456"] * 10)
    found = chances.luck(log, log.line())
    blue, red = found["dice"]
    assert (blue["counts"], blue["chi2"], blue["verdict"]) == ([10, 10, 0, 0, 0, 40], 120, "suspect")
    assert (red["chi2"], red["p"], red["verdict"]) == (0, 1, "fair")
    assert found["warnings"] == ["Blue, typed d6: suspect. The 6 came up 40 times in 60, where about 10 are expected."]


def test_typed_engine_and_undone_rolls_are_kept_apart():
    log = rolled("roll blue d6 1", "roll blue d6 roll", "roll blue d6 2", "roll blue d6 3")
    for _ in range(5):
        branching.undo(log, log.line(), "Cocked")
        if len([event for event in log.line().events if event.type == "dice_rolled"]) == 2:
            break
    found = chances.luck(log, log.line())
    assert counts(found["undone"]) == {("blue", 6, "typed"): [0, 1, 1, 0, 0, 0]}
    assert counts(found["dice"])["blue", 6, "typed"] == [1, 0, 0, 0, 0, 0]
    assert sum(counts(found["dice"])["blue", 6, "engine"]) == 1


def test_a_carried_roll_counts_once():
    log = rolled("roll blue d6 1", "roll red d6 5")
    first = next(n for n, event in enumerate(log.line().events, 1) if event.type == "dice_rolled")
    correct.correct(log, log.line(), first, ["2"], "fixed")
    found = chances.luck(log, log.line("fixed"))
    assert counts(found["dice"]) == {("blue", 6, "typed"): [0, 1, 0, 0, 0, 0], ("red", 6, "typed"): [0, 0, 0, 0, 1, 0]}
    assert found["undone"] == []


def shot(face, target, rule="fire"):
    return DiceRolled(rule=rule, side="blue", sides=6, faces=(face,), source="typed", read="successes", target=target)


def test_expected_results_are_the_sum_of_each_rolls_own_odds():
    (row,) = judging.luck([Rolls(generated("freeform")[0], [shot(1, 1), shot(3, 2), shot(3, 3)])])["rules"]
    results = {result["result"]: (result["actual"], result["expected"]) for result in row["results"]}
    assert results == {"1": (2, pytest.approx(1 / 6 + 2 / 6 + 3 / 6)), "0": (1, pytest.approx(2))}


def test_even_faces_that_fall_just_where_they_are_needed_are_suspect():
    rolls = [shot(face, 2, "fire" if face <= 2 else "move") for face in range(1, 7)] * 15
    found = judging.luck([Rolls(generated("freeform")[0], rolls)])
    assert [row["verdict"] for row in found["dice"] + found["rules"]] == ["fair", "suspect", "suspect"]


@pytest.mark.slow
def test_of_a_thousand_fair_games_at_most_seventy_get_any_warning():
    """Small samples of several dice, where the chi-squared test is at its least exact."""
    opening, chance = generated("freeform")[0], random.Random(1)

    def game():
        for side in ("blue", "red"):
            for sides, count in ((6, 30), (20, 100), (10, 60)):
                faces = tuple(chance.choices(range(1, sides + 1), k=count))
                yield DiceRolled(side=side, sides=sides, faces=faces, source="engine")
        yield from (shots[chance.randrange(6), k % 5] for k in range(25))

    shots = {(face, target): shot(face + 1, target + 1) for face in range(6) for target in range(5)}
    assert 20 <= sum(bool(judging.luck([Rolls(opening, list(game()))])["warnings"]) for _ in range(1000)) <= 70


@pytest.mark.long
@pytest.mark.parametrize("scenario", ["gothic-serpent", "st-nazaire"])
def test_of_a_thousand_generated_games_at_most_seventy_get_any_warning(scenario):
    warned = 0
    for seed in range(1000):
        events, _ = play_out(scenario, "sensible", seed)
        warned += bool(judging.luck([Rolls(events[0], [e for e in events if e.type == "dice_rolled"])])["warnings"])
    assert warned <= 70


def test_a_side_learns_nothing_of_rolls_that_it_did_not_see():
    events = generated("dimmetrus")
    log = log_of(events)
    seen = [e for e in events if e.type == "dice_rolled" and (e.seen_by is None or "coalition" in e.seen_by)]
    found = chances.luck(log, log.line(), "coalition")
    assert sum(row["rolls"] for row in found["dice"]) == sum(len(roll.faces) for roll in seen)
    hidden = next(n for n, e in enumerate(events, 1) if e.type == "dice_rolled" and e not in seen)
    assert chances.odds(log.line(), hidden)["n"] == hidden
    for n in (hidden - 1, hidden):
        with pytest.raises(Refused, match="The question is: Waiting for another side"):
            chances.odds(log.line(), n, "coalition")


def test_the_odds_of_the_open_roll_and_then_of_the_same_roll_in_the_log():
    log = rolled("roll blue 2d6")
    before = chances.odds(log.line())["results"]
    assert [row["fraction"] for row in before[:6]] == ["1/36", "1/18", "1/12", "1/9", "5/36", "1/6"]
    n = len(log.line()) + 1
    answering.do(log, log.line(), "3 4")
    assert [row["result"] for row in chances.odds(log.line(), n)["results"] if row["came_up"]] == ["7"]
    with pytest.raises(Refused, match="No roll is open"):
        chances.odds(log.line())


def test_a_result_that_is_a_place_goes_by_its_name():
    events = generated("st-nazaire")
    n = next(n for n, event in enumerate(events, 1) if event.type == "dice_rolled" and event.rule == "illumination")
    results = chances.odds(log_of(events).line(), n)["results"]
    assert [row["name"] for row in results] == [events[0].map.name(row["result"]) for row in results]
    assert all(row["name"] != row["result"] for row in results)
