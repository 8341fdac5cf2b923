from hotwash.domain.engine.dice import Whim
from hotwash.domain.rulesets.homebrew.redeal import redeal
from tests.domain.rulesets.homebrew.games import Game, field


def guesses(truth):
    game = Game(field("." * 9, alpha="a1", raider="e1 hidden = true") + "movement = {}")
    game.play(f"end-phase move raider {truth}")
    found = []
    for seed in range(60):
        game.run(redeal, "blue", Whim(str(seed), "redeal"))
        found.append(game.unit("raider").place)
    return found


def test_a_guess_is_anywhere_unseen_and_owes_nothing_to_where_the_unit_is():
    assert guesses("c1") == guesses("h1")
    assert set(guesses("c1")) == {f"{column}1" for column in "cdefghi"}
