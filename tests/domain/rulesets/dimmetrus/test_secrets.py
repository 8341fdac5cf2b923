"""What the coalition has not seen makes no difference to anything that it is shown, or to a redeal."""

import pytest

from hotwash.adapters.testing.generated import generated, referee_for
from hotwash.domain import events as ev
from hotwash.domain.engine.bots import Automatic
from hotwash.domain.engine.dice import Whim
from hotwash.domain.engine.questions import Answers, Chosen, Drawn, Rolled
from hotwash.domain.rulesets.dimmetrus import RULES
from hotwash.domain.rulesets.dimmetrus.units import fighters
from hotwash.domain.state import State
from hotwash.projections.views import fold, seen, walk
from tests.domain.rulesets.dimmetrus.positions import insurgent, position, rolled, soldier, until_asked

UNVISITED = ("granary", "villa", "mosque")
PROBES = ("granary-1", "villa-1", "villa-2", "villa-roof", "mosque-roof", "granary", "ai28", "insurgent-9", "assault")


class World(Automatic):
    """One of two games. All that the coalition sees has the same luck in both, and all that it does not differs."""

    def __init__(self, referee, seed, plot):
        super().__init__(referee, {"coalition": "sensible", "insurgents": "sensible"})
        self.seed, self.plot, self.public, self.asked = seed, plot, 0, []

    def chance(self, question, state):
        if question.seen_by is None:
            self.public += 1
            return f"public-{self.seed}", self.public
        if self._is_aside(question, state):
            return f"secret-{self.plot}", state.n
        return f"shared-{self.seed}", (self.public, question.rule)

    def _is_aside(self, question, state):
        """Whether a secret question is about the buildings that the soldiers never come to."""
        figure = state.units.get(question.unit or "")
        return figure.seen_by is not None if figure else "_assault" not in state.markers

    def choose(self, question, state):
        if question.side == "coalition":
            view = state.view("coalition")
            refusals = [str(question.refusal(word)) for word in PROBES if not question.allows(word)]
            board = {name: unit.copy() for name, unit in view.units.items()}, dict(view.markers), dict(view.vp)
            self.asked.append((question.prompt, list(question.options), question.hints, refusals, board))
            return super().choose(question, state)
        if question.topic == "building":
            return Chosen(next(house for house in self.plot if house in question.options), "person")
        figure = state.units.get(question.unit or "")
        if question.topic == "unit" and question.rule == "red-numbers":
            return Chosen(next(o for o in question.options if o == "done" or not state.units[o].seen_by), "person")
        if figure and figure.seen_by:
            upstairs = state.opening.map.neighbours[figure.at][-1]
            return Chosen("move" if question.topic == "action" else upstairs if "-" in upstairs else "stay", "person")
        return super().choose(question, state)

    def draw(self, question, state):
        # Two activations, and then cards enough for every team to assault.
        black = ["black-1", "black-6", "black-2", "black-3", "black-4"]
        if state.phase == "movement":
            return Drawn(black[state.turn - 1], "typed")
        return super().draw(question, state)

    def roll(self, question, state):
        if question.rule == "occupation" and question.against in UNVISITED:
            return Rolled((self.plot[question.against],), "typed")
        return super().roll(question, state)


def play(seed, plot):
    opening, referee = referee_for("dimmetrus")
    world = World(referee, seed, plot)
    table = referee.table(State.start(opening), world)
    while table.state.turn <= 4:
        referee.step(table)
    return [opening, *table.events], world.asked


def renumbered(events):
    """The coalition's log, with its events numbered from 1 without gaps."""
    log = list(seen(events, "coalition"))
    numbers = {n: position for position, (n, _) in enumerate(log, 1)}
    return [event.model_copy(update={"cause": numbers.get(event.cause)}) for _, event in log]


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_games_that_differ_only_in_secrets_give_the_same_board_options_errors_and_log(seed):
    crowded, crowded_asked = play(seed, {"villa": 2, "granary": 8})
    quiet, quiet_asked = play(seed, {"granary": 20, "villa": 6})
    assert len(fold(crowded).units) >= len(fold(quiet).units) + 5
    assert any(event.type == "unit_moved" and event.seen_by for event in crowded)
    assert any(event.type == "unit_revealed" for event in quiet)
    assert crowded_asked == quiet_asked
    assert renumbered(crowded) == renumbered(quiet)


def test_a_figure_who_is_seen_does_not_tell_where_he_came_from_or_who_else_is_there():
    def met(*occupants):
        game = position(soldier("a", "m23"), *occupants)
        until_asked(game, "a assault teahouse north-door", [1] if len(occupants) > 2 else [1, 6])
        return renumbered(game.log)

    stranger = insurgent("mill-4", "teahouse", hidden=True, _counter="Mil 4")
    native = insurgent("teahouse-1", "teahouse", hidden=True, _counter="Tea 1")
    assert met(stranger) == met(native, insurgent("teahouse-2", "teahouse-upper", hidden=True), rolled("teahouse"))


def test_a_search_that_runs_out_of_movement_does_not_tell_whether_anybody_is_upstairs():
    def searched(*upstairs):
        game = position(soldier("a", "m22"), rolled("teahouse"), *upstairs)
        game.step(3, choices="a assault teahouse north-door", dice=[1])
        assert game.results("clearing") == ["unfinished"]
        return renumbered(game.log)

    assert searched() == searched(insurgent("x", "teahouse-upper", hidden=True))


def redealt(state, side, key):
    table = referee_for("dimmetrus")[1].table(state.copy(), Answers())
    RULES.redeal(table, side, Whim(key, 0))
    return table


def contents(state):
    return state.units, {name: (event.value, event.place, event.seen_by) for name, event in state.marked.items()}


def step_ends(events):
    return (state for _, event, state in walk(events) if isinstance(event, ev.StepEnded))


def test_a_redeal_comes_out_the_same_from_games_that_the_coalition_cannot_tell_apart():
    crowded, quiet = fold(play(1, {"villa": 2, "granary": 8})[0]), fold(play(1, {"granary": 20, "villa": 6})[0])
    deals = [contents(redealt(crowded, "coalition", str(key)).state) for key in range(8)]
    assert deals == [contents(redealt(quiet, "coalition", str(key)).state) for key in range(8)]
    assert len({tuple(units) for units, _ in deals}) > 2


def test_at_any_point_a_redeal_needs_only_the_coalitions_view_and_leaves_that_view_alone():
    dealt = 0
    for state in list(map(State.copy, step_ends(generated("dimmetrus"))))[::7]:
        table, known = redealt(state, "coalition", "k"), state.view("coalition")
        known.viewer = None
        assert contents(table.state) == contents(redealt(known, "coalition", "k").state)
        assert all(event.seen_by == ("insurgents",) for event in table.events)
        dealt += sum(event.type == "unit_placed" for event in table.events)
    assert dealt


def test_a_redeal_may_put_somebody_on_the_floors_that_a_search_has_not_come_to():
    game = position(soldier("a", "m22"), rolled("teahouse"))
    game.step(3, choices="a assault teahouse north-door", dice=[1])
    deals = [redealt(game.state, "coalition", str(key)).state for key in range(30)]
    floors = {frozenset(u.place for u in state.units.values() if u.side == "insurgents") for state in deals}
    assert floors == {frozenset(), frozenset({"teahouse-upper"})}


def test_a_redeal_keeps_somebody_upstairs_while_a_fight_goes_on_with_no_defender_in_sight():
    fight = {"_assault": "teahouse", "_attacker": "coalition", "_combat-phase": 1, "_known": ("teahouse",)}
    game = position(soldier("a", "teahouse"), insurgent("x", "teahouse-upper", hidden=True), markers=fight)
    for key in "abc":
        state = redealt(game.state, "coalition", key).state
        assert {figure.place for figure in fighters(state, game.scenario.houses["teahouse"], "insurgents")} == {
            "teahouse-upper"
        }


def test_nothing_is_hidden_from_the_insurgents_so_their_redeal_changes_nothing():
    events = generated("dimmetrus")
    state = fold(events[: len(events) // 3])
    assert contents(state.view("insurgents")) == contents(state)
    assert redealt(state, "insurgents", "k").events == []


def test_a_redealt_game_plays_to_its_end():
    _, referee = referee_for("dimmetrus")
    state = next(state for state in step_ends(generated("dimmetrus")) if state.turn == 6)
    bots = Automatic(referee, dict.fromkeys(state.vp, "sensible"))
    assert referee.play(redealt(state, "coalition", "k").state, [], bots).state.over
