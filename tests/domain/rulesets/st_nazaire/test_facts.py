"""A result states the facts that decided it."""

import pytest

from hotwash.adapters.testing import piece
from hotwash.domain.rulesets.st_nazaire import RULES
from hotwash.domain.rulesets.st_nazaire.fire import german_fire
from hotwash.domain.rulesets.st_nazaire.naval_attack import harbour_fire
from tests.domain.rulesets.sentences import said
from tests.domain.rulesets.st_nazaire.positions import MISS, boat, raid


@pytest.mark.parametrize("rule", ["bombing", "harbour-fire", "placement", "id-51"])
def test_a_roll_whose_dice_are_read_in_order_says_so_when_it_is_asked_for(rule):
    assert "read in order" in RULES.rulebook.rules[rule].tells


@pytest.mark.parametrize(("beam", "light"), [("zone-b", "A searchlight"), ("zone-a", "No searchlight")])
def test_a_shell_says_why_this_boat_and_whether_she_was_lit(beam, light):
    gun, lamp = (
        piece("gun", "german", "harbour-gun", "area-134"),
        piece("lamp", "german", "searchlight", "area-134", beam=beam),
    )
    game = raid("naval-attack", boat("ml-192", "zone-b"), gun, lamp)
    game.run(harbour_fire, dice=[(1, 1, 5), 6, MISS])
    assert said(game, "damage").startswith(f"ID 15 is {game.unit('ml-192').name}'s. {light} is on Zone B.")
    assert "With 1 of the harbour guns in action" in said(game, "harbour-fire")


def test_german_fire_says_why_this_party_and_states_its_cover_and_the_firers_strength():
    parties = (piece(name, "british", "assault", "area-204", strength=men) for name, men in (("roy", 2), ("burn", 4)))
    game = raid("fire", *parties, piece("troop", "german", "stosstrupp", "area-204", strength=3))
    game.run(german_fire, "troop", dice=[5])
    assert said(game, "small-arms").startswith(
        "Burn (4) is picked, since no other target is stronger: Roy (2). "
        "Burn has cover in the pump house (204). Troop has strength 3"
    )
