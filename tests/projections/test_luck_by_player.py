"""Luck by player and by button, over one game or many."""

import json
import random
from itertools import combinations_with_replacement
from math import factorial, prod
from pathlib import Path

import pytest

from hotwash.adapters import api
from hotwash.adapters.reports.debrief import html_report
from hotwash.adapters.storage.sqlite_store import create_file
from hotwash.adapters.testing.commands import hotwash
from hotwash.adapters.viewer.luck import luck_charts
from hotwash.adapters.viewer.page_data import PageData
from hotwash.domain.events import DiceRolled
from hotwash.projections import statistics
from hotwash.projections.face_counts import Rolls
from hotwash.projections.luck import UNPROVED, luck
from hotwash.replays.disputes import chances
from tests.adapters.drawing.pictured_games import opening, pictured_log, rows


def roll(player, button, *faces):
    return DiceRolled(side="blue", sides=6, faces=faces, source="typed", player=player, rule=button)


def club(chance, loaded=None):
    """Twelve players, with two buttons each, in six games."""
    for game in range(6):
        rolls = [
            roll(f"Player {k}", button, *chance.choices(range(1, 7), (1, 1, 1, 1, 1, 5 if k == loaded else 1), k=40))
            for k in (game, game + 6, (game + 1) % 6)
            for button in ("fire", "morale")
        ]
        yield Rolls(opening(), rolls)


def test_players_are_matched_by_name_across_games_and_a_copy_of_a_game_counts_once(folder):
    create_file(Path("a.hotwash"), rows([roll("Ann", "fire", 1, 2), roll("Bram", "fire", 6)]))
    create_file(Path("b.hotwash"), rows([roll("ANN", "morale", 2), roll("Ann", "fire", 5)]))
    found = hotwash("luck a.hotwash b.hotwash a.hotwash --json").json()
    assert [(row["player"], row["button"], row["games"], row["counts"]) for row in found["players"]] == [
        ("Ann", None, 2, [1, 2, 0, 0, 1, 0]),
        ("Bram", None, 1, [0, 0, 0, 0, 0, 1]),
    ]
    assert [(row["player"], row["button"].lower(), row["rolls"]) for row in found["buttons"]] == [
        ("Ann", "fire", 3),
        ("Ann", "morale", 1),
        ("Bram", "fire", 1),
    ]
    with api.Game("a.hotwash") as game:
        assert json.loads(json.dumps(game.luck(["b.hotwash", "a.hotwash"]))) == found


def test_the_command_the_page_and_the_report_name_players_and_say_that_the_dice_cannot_be_proved(folder):
    log = pictured_log([roll("Ann", "fire", 1, 2)])
    create_file(Path("a.hotwash"), log.rows())
    printed = " ".join(hotwash("luck a.hotwash").out.split())
    charts = luck_charts(log.line().state(), chances.luck(log, log.line()))
    report = html_report(PageData(log), log.line(), None, None)[0].partition('id="luck"')[2].partition("</section>")[0]
    for shown in (printed, json.dumps(charts), report):
        assert UNPROVED in shown
        assert shown.count("Ann") >= 2


def test_a_loaded_player_is_warned_of_once_and_nobody_else_is():
    (warning,) = luck(list(club(random.Random(1), loaded=3)))["warnings"]
    assert warning.startswith("Player 3, d6: suspect. The 6 came up")


@pytest.mark.slow
def test_no_more_than_one_fair_club_in_twenty_is_warned():
    chance = random.Random(2)
    assert sum(bool(luck(list(club(chance)))["warnings"]) for _ in range(200)) <= 10


@pytest.mark.slow
def test_the_two_tests_together_keep_to_a_tiny_risk_where_pearsons_alone_does_not():
    """Every way for thirty dice to fall, with its exact chance."""
    risk, pearson, both = 0.04 / 1000, 0, 0
    for counts in (
        counts for five in combinations_with_replacement(range(16), 5) for counts in [(*five, 30 - sum(five))]
    ):
        if counts[5] >= counts[4] and statistics.chi_squared(counts)[1] < risk:
            orders = factorial(6) // prod(factorial(counts.count(count)) for count in set(counts))
            chance = orders * factorial(30) / prod(map(factorial, counts)) / 6**30
            pearson += chance
            both += chance * (statistics.g_test(counts) < risk)
    assert 0 < both < risk < pearson
