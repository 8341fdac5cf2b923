import pytest

from hotwash.adapters.testing import covers
from hotwash.domain.rulesets.gothic_serpent.sight import in_sight
from tests.domain.rulesets.gothic_serpent.positions import clump, position, rangers, snipers


@pytest.mark.parametrize(
    ("here", "there", "seen"),
    [
        ("hawlwadig-1", "hawlwadig-7", True),
        ("hawlwadig-4", "hawlwadig-4", True),
        ("tanzania-3", "tanzania-5", True),
        ("tanzania-2", "tanzania-3", False),  # a bend
        ("hawlwadig-4", "bakara-d", False),  # round a corner
        ("hawlwadig-4", "c4b", True),
        ("hawlwadig-3", "c4b", False),
        ("hawlwadig-4", "c4a", False),  # the far side of the block
        ("c4b", "d4a", False),
        ("hawlwadig-4", "hall", True),
        ("hawlwadig-4", "stairs", False),  # a wall with no door
    ],
)
def test_sight_runs_both_ways_along_straight_streets_and_to_their_frontages(here, there, seen):
    game = position(rangers(at=here), clump(at=there))
    for unit in ("alpha", "clump-1"):
        assert bool(in_sight(game.state, game.scenario.city, game.unit(unit))) is seen


@pytest.mark.parametrize(("there", "seen"), [("hawlwadig-3", True), ("c3b", True), ("hawlwadig-2", False)])
def test_snipers_see_and_are_seen_from_only_the_street_below_and_its_frontages(there, seen):
    game = position(snipers("hawlwadig-3"), clump(at=there))
    for unit in ("sniper-1", "clump-1"):
        assert bool(in_sight(game.state, game.scenario.city, game.unit(unit))) is seen


@covers("sight", "duck-back")
def test_fire_at_an_unseen_or_hiding_enemy_is_refused():
    pieces = rangers(), clump(), clump("clump-2", "hawlwadig-6"), clump("clump-3", "g7a")
    refusal = position(*pieces).refuses(choices="alpha fire clump-3")
    assert str(refusal) == (
        "Alpha cannot see Clump 3. (Rule: sight.) The choices are: clump-1, clump-2. "
        "If the real table says otherwise, the umpire can allow alpha clump-3."
    )
    assert position(*pieces, clump("clump-4", "c4b", hiding=True)).refuses(choices="fire clump-4").rule == "duck-back"
