import pytest

from hotwash.adapters.testing import covers
from hotwash.domain.rulesets.gothic_serpent.fire import fire
from hotwash.domain.rulesets.gothic_serpent.reinforcements import reinforcement_check
from hotwash.domain.rulesets.gothic_serpent.sequence import end_turn
from hotwash.domain.rulesets.gothic_serpent.support import support
from tests.domain.rulesets.gothic_serpent.positions import NONE, ONE, TWO, black_hawk, clump, position, rangers, rolls

NORTH = 1


def arrivals(game, *dice):
    """What the first platoon's check brings on."""
    game.run(reinforcement_check, game.scenario.players[0], dice=dice)
    return [(event.kind, event.strength) for event in game.events if event.type == "unit_placed"]


def after_fire_by(team, **settings):
    game = position(rangers("chalk-1-heavy", weapon="m60"), rangers("chalk-3-heavy", weapon="m60"), clump(), **settings)
    if team:
        game.run(fire, team, "clump-1", dice=[TWO])
    return game


@covers("reinforcements")
@pytest.mark.parametrize(
    ("roll", "fired", "kinds"),
    [
        ((3, 3), False, []),
        ((3, 3), True, ["clump"]),
        ((2, 3), False, ["clump"]),
        ((2, 3), True, ["clump"]),
        ((2, 2), False, ["clump", "clump"]),
        ((2, 2), True, ["technical"]),
    ],
)
def test_the_reinforcements_table_at_a_target_of_two(roll, fired, kinds):
    game = after_fire_by("chalk-1-heavy" if fired else None)
    assert arrivals(game, roll, *[NORTH] * bool(kinds)) == [(kind, 4) for kind in kinds]


@pytest.mark.parametrize(("reading", "clumps"), [("or-less", 2), ("under", 1)])
def test_the_target_may_be_read_as_under_two(reading, clumps):
    assert len(arrivals(after_fire_by(None, readings={"reinforcement-target": reading}), (1, 2), NORTH)) == clumps


@pytest.mark.parametrize(("reading", "clumps"), [("that-player", 0), ("anyone", 1)])
def test_another_players_fire_counts_only_if_it_is_read_so(reading, clumps):
    game = after_fire_by("chalk-3-heavy", readings={"fired-this-turn": reading})
    assert len(arrivals(game, NONE, *[NORTH] * clumps)) == clumps


def test_last_turns_fire_does_not_count():
    game = after_fire_by("chalk-1-heavy")
    game.run(end_turn)
    assert arrivals(game, NONE) == []


@covers("direction")
@pytest.mark.parametrize(
    ("face", "at", "street"),
    [(1, "marehan-3", "marehan-1"), (2, "wells-e", "wells-g"), (3, "souk-5", "souk-7"), (4, "freedom-c", "freedom-a")],
)
def test_they_come_from_the_edge_that_the_die_shows_closest_to_the_players_teams(face, at, street):
    game = position(rangers("chalk-1-alpha", at), rangers("chalk-3-alpha", "a1a"))
    arrivals(game, ONE, face)
    assert game.unit("clump-1").place == street


def test_each_player_makes_one_check():
    game = position(rangers(), phase="reinforcements")
    game.step(4, dice=[NONE] * 3)
    players = [roll.against for roll in rolls(game, "reinforcements")]
    assert players == ["first-platoon", "second-platoon", "delta"]
    assert game.state.phase_over


@covers("alarm")
def test_the_target_climbs_on_the_scenarios_turn():
    game = position(rangers(), phase="reinforcements", turn=8)
    game.step(2, dice=[(4, 4)])
    assert rolls(game, "reinforcements")[0].target == 3


@pytest.mark.parametrize(
    ("alarm", "reading", "highest"), [(9, "or-less", 6), (7, "under", 6), (6, "under", 5), (0, "under", 0)]
)
def test_the_logged_target_is_never_off_the_die(alarm, reading, highest):
    game = position(rangers(), markers={"reinforcement-target": alarm}, readings={"reinforcement-target": reading})
    assert game.asks(reinforcement_check, game.scenario.players[0]).target == highest


@covers("crowding")
def test_no_more_come_than_the_table_holds():
    game = position(rangers("chalk-1-alpha"), *(clump(f"clump-{n}") for n in range(1, 50)))
    assert len(arrivals(game, TWO, NORTH)) == 1
    assert arrivals(game, TWO) == []


@pytest.mark.parametrize(
    ("caller", "reading", "clumps"),
    [("chalk-1-heavy", "that-player", 1), ("chalk-3-heavy", "that-player", 0), ("chalk-3-heavy", "anyone", 1)],
)
def test_a_helicopters_attack_is_fire_by_the_player_who_called_it(caller, reading, clumps):
    game = position(rangers(caller), black_hawk(), clump(), readings={"fired-this-turn": reading})
    game.run(support, caller, "super-61", "clump-1", dice=[TWO])
    assert len(arrivals(game, NONE, *[NORTH] * clumps)) == clumps
