"""Every thread that plays a scenario shares its caches, so none may be seen half filled."""

import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from hotwash.adapters.testing.conformance.cases import every_scenario
from hotwash.domain.engine.bots import Automatic
from hotwash.domain.engine.referee import Referee
from hotwash.domain.maps.board import Map
from hotwash.domain.scenarios import loading
from hotwash.domain.state import State
from hotwash.replays.play.answering import seed_key


def test_distances_that_are_being_worked_out_are_not_given_to_another_reader():
    board, seen = Map(loading.built_in("freeform").board.chart), []

    class Interrupting(dict):
        def __getitem__(self, place):
            if place == "b2" and not seen:
                seen.append(None)
                seen[0] = dict(board.distances("a1"))
            return super().__getitem__(place)

    board.neighbours = Interrupting(board.neighbours)
    board.distances("a1")
    assert seen[0].keys() == board.places.keys()


@pytest.mark.long
@every_scenario
def test_threads_that_start_on_cold_caches_play_the_same_game(scenario, options):
    def play(opening):
        referee = Referee(opening)
        bots = Automatic(referee, dict.fromkeys(opening.rulebook.sides, "sensible"))
        return referee.play(State.start(opening), [], bots, seed_key(1)).events

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        for _ in range(5):
            loading._checked.cache_clear()
            opening = loading.opening(loading.built_in(scenario), options=options)
            with ThreadPoolExecutor(3) as threads:
                games = list(threads.map(play, [opening] * 3))
            assert games == [play(opening)] * 3
    finally:
        sys.setswitchinterval(interval)
