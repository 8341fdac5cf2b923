import contextlib
import random

import pytest

from hotwash.adapters.testing.generated import generated, referee_for
from hotwash.domain import events as ev
from hotwash.domain.engine.bots import Automatic
from hotwash.domain.engine.dice import Whim
from hotwash.domain.engine.questions import Answers, Choice, Unanswered
from hotwash.domain.rulesets.angola.front import Front
from hotwash.domain.rulesets.angola.orders import WAYS
from hotwash.domain.rulesets.angola.redeal import redeal
from hotwash.domain.rulesets.angola.sides import ENEMY, SIDES
from hotwash.domain.rulesets.angola.stacks import load
from hotwash.projections.views import fold, seen, walk
from tests.domain.rulesets.angola.positions import SCENARIO, position, unit

EVERY_OPTION_BUT_WEASELS = (
    "psywar special-forces cia-aviation base-capture air-transfer helicopters naval-movement amphibious"
)


def put_to(question, state):
    """All that a side learns from a question, with the refusal of every unit, place and order that it might try."""
    words = [*SCENARIO.units, *SCENARIO.board.places, "airlift", "air-transfer", "sail", "land", "top", "move"]
    refusals = [str(question.refusal(word)) for word in words if not question.allows(word)] if question.why_not else []
    return question.prompt, list(question.options), question.hints, refusals, state.view(question.side)


def knowledge(game, side, question):
    assert question.side == side
    return list(seen(game.log, side)), fold(game.log, side), put_to(question, game.state)


def test_the_second_bidder_learns_nothing_of_the_first_bid():
    def after(bid):
        game = position("psywar", "", options="psywar", markers={"communist-psywar": 3, "anti-communist-psywar": 2})
        game.step(choices=bid)
        return knowledge(game, "anti-communist", game.asks())

    assert after("commit-0") == after("commit-1") == after("commit-3")


def test_the_enemy_cannot_tell_which_operation_chit_was_bought():
    def after(chit):
        def points(table):
            table.score("communist", 5, "set-up", "Starting points")
            table.score("anti-communist", 9, "set-up", "Starting points")

        game = position("operations", "", points, unit("fapla-16", "o8"), options="additional-forces")
        game.step(5 + 1, choices=f"pass {chit} no-more", cards=["fapla"])
        return knowledge(game, "communist", game.asks())

    assert after("chuva") == after("modular") == after("total-onslaught")


@pytest.mark.parametrize(
    ("phase", "orders"),
    [
        *(
            ("movement", orders)
            for orders in ("", "sadf-32", "sadf-32 move", "sadf-32 airlift", "sadf-32 air-transfer")
        ),
        ("air", ""),
        ("air", "p9"),
        ("combat", ""),
    ],
)
def test_options_and_refusals_do_not_depend_on_what_lies_under_a_stack(phase, orders):
    def with_under_p9(first, second):
        covered = [unit(first, "p9", hidden=True), unit(second, "e2", hidden=True)]
        enemy = [unit("fapla-16", "p9"), unit("fapla-21", "e2"), *covered]
        bases = [unit("base-mavinga", "q9"), unit("base-rundu", "p14"), unit("base-jamba", "u13")]
        ours = [unit("sadf-32", "q9"), unit("sadf-puma"), unit("sadf-buccaneer"), *bases]
        game = position(phase, "sadf", *enemy, *ours, options=EVERY_OPTION_BUT_WEASELS)
        return knowledge(game, "anti-communist", game.asks(choices=orders))

    assert with_under_p9("fapla-sam", "cuba-40") == with_under_p9("cuba-40", "fapla-sam")


def test_a_move_from_under_one_stack_to_under_another_is_not_seen():
    def after(place):
        tops = [unit("fapla-16", "j11"), unit("fapla-21", "k11"), unit("fapla-47", "i11")]
        game = position("movement", "fapla", *tops, unit("fapla-sam", "j11", hidden=True))
        game.step(choices=f"fapla-sam move {place}")
        assert {event.seen_by for event in game.events} == {("communist",)}
        return fold(game.log, "anti-communist")

    assert after("k11") == after("i11")


def test_the_enemys_log_does_not_show_whether_a_covered_unit_could_have_attacked():
    def with_recce_under(place):
        pieces = [unit("unita-3", "j11"), unit("unita-5", "q9"), unit("fapla-16", "k11")]
        game = position("combat", "sadf", *pieces, unit("sadf-recce", place, hidden=True))
        game.step(choices="end-combat")
        return list(seen(game.log, "communist"))

    assert with_recce_under("j11") == with_recce_under("q9")


def between_steps(options, seed, count):
    """Some positions from early in a generated game, while stacks are many."""
    events = generated("angola", "sensible", seed, options)[:1200]
    ends = [n for n, event in enumerate(events[:-1], 1) if event.type == "step_ended"]
    chosen = set(random.Random(seed).sample(ends, count))
    return [state.copy() for n, _, state in walk(events) if n in chosen]


def redealt(state, side, key):
    _, referee = referee_for("angola", state.opening.options)
    table = referee.table(state.copy(), Automatic(referee, {}))
    redeal(table, side, Whim(key, "redeal"))
    assert all(event.seen_by == (ENEMY[side],) for event in table.events)
    table.state.n = state.n
    return table.state


VARIANTS = [("all",), tuple(EVERY_OPTION_BUT_WEASELS.split())]


@pytest.mark.parametrize("side", SIDES)
@pytest.mark.parametrize("options", VARIANTS, ids=["all", "hidden-air-defence"])
def test_a_redeal_keeps_the_view_and_the_stacking_limit_and_uses_no_secret(options, side):
    changed = 0
    for state in between_steps(options, 1, 25):
        other_world = redealt(state, side, f"at-{state.n}")
        changed += other_world != state
        assert other_world.view(side) == state.view(side)
        assert redealt(other_world, side, "two") == redealt(state, side, "two")
        front = Front(other_world, SCENARIO, ENEMY[side])
        for place, stack in front.friends.items():
            assert any(piece.seen_by is None for piece in stack)
            assert place in front.ground.boxes or load(front, stack) <= 3
    assert changed


def test_a_redeal_guesses_the_bid_and_the_chit_afresh():
    game = position(
        "operations",
        "",
        lambda t: t.score("communist", 5, "set-up", "Starting points"),
        options="psywar",
        markers={"communist-psywar": 2},
    )
    game.step(5, choices="maniobra-xxxi commit-2")
    guesses = [redealt(game.state, "anti-communist", str(key)).markers for key in range(30)]
    assert {markers["communist-psywar-committed"] for markers in guesses} == {0, 1, 2}
    assert {markers["communist-operation"] for markers in guesses} == {"maniobra-xxxi", "saludando-octubre"}


class Listening(Automatic):
    """Gives one side's order, and stops where it is carried out and may fairly turn up something hidden."""

    ORDERING = ("mover", "action", "march", *WAYS, "raid", "aircraft", "mission", "attack", "attackers")

    def __init__(self, referee, side):
        super().__init__(referee, {side: "sensible"})
        self.heard = []

    def chance(self, question, state):
        if not isinstance(question, Choice) or question.topic not in self.ORDERING:
            raise Unanswered(question)
        self.heard.append(put_to(question, state.copy()))
        return "listening", len(self.heard)


@pytest.mark.parametrize("side", SIDES)
def test_in_a_generated_game_a_side_is_asked_the_same_whatever_the_enemy_hides(side):
    def asked(state):
        _, referee = referee_for("angola", state.opening.options)
        listener = Listening(referee, side)
        with contextlib.suppress(Unanswered):
            referee.step(referee.table(state.copy(), listener))
        return listener.heard

    questions = 0
    for state in between_steps(VARIANTS[1], 1, 70):
        if state.phase in ("movement", "air", "combat"):
            heard = asked(state)
            assert heard == asked(redealt(state, side, "another"))
            questions += len(heard)
    assert questions > 10


def test_a_what_if_as_a_side_does_not_know_which_covered_unit_has_moved():
    def after(mover):
        covered = [unit(name, "o8", hidden=True) for name in ("fapla-21", "fapla-59")]
        game = position("movement", "fapla", unit("fapla-16", "o8"), unit("fapla-47", "n8"), *covered)
        game.step(choices=f"{mover} move n8")
        assert game.unit(mover).seen_by == ("communist",)
        key = ev.DiceKeyed(seen_by=(), key="what-if:1", redeal="anti-communist")
        return game.referee.play(game.state, [], Answers(), [key]).state

    first, second = after("fapla-21"), after("fapla-59")
    assert (first.acted, first.steps, first.units) == (second.acted, second.steps, second.units)
