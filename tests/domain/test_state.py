import pytest

from hotwash.domain import events as ev
from hotwash.domain.engine.bots import Automatic
from hotwash.domain.engine.referee import Referee
from hotwash.domain.model import sees
from hotwash.domain.scenarios import loading
from hotwash.domain.state import State
from hotwash.replays.play.answering import seed_key


def check_searches(state):
    """Each indexed search against a plain one. Asking also fills the index, for the next event to leave stale."""
    book, units = state.opening.rulebook, list(state.units.values())
    for side in book.sides:
        own = [unit for unit in units if unit.side == side]
        assert list(map(id, state.roster(side))) == list(map(id, own))
        assert state.places_of(side) == {unit.place for unit in own}
        view = state.view(side)
        for part in ("units", "gone", "casualties", "marked"):
            assert getattr(view, part) == {k: v for k, v in getattr(state, part).items() if sees(side, v.seen_by)}
        assert view.markers == {name: mark.value for name, mark in view.marked.items()}
        assert view.roster(side) == [unit for unit in view.units.values() if unit.side == side]
    for kinds in (frozenset(list(book.kinds)[::2]), frozenset(list(book.kinds)[1::2])):
        assert list(map(id, state.of_kinds(kinds))) == [id(unit) for unit in units if unit.kind in kinds]
    for statuses in (list(book.statuses)[::2], list(book.statuses)[1::2]):
        assert state.with_status(*statuses) == [man for man in state.casualties.values() if man.status in statuses]


@pytest.mark.parametrize("scenario", ["frontier", "gothic-serpent", pytest.param("dimmetrus", marks=pytest.mark.slow)])
def test_the_index_follows_a_generated_game(scenario):
    opening = loading.opening(loading.built_in(scenario))
    referee, state = Referee(opening), State.start(opening)
    bots = Automatic(referee, dict.fromkeys(opening.rulebook.sides, "random"))
    for event in referee.play(state, [], bots, seed_key(1), lambda state: state.n > 900).events:
        state.apply(event)
        check_searches(state)


@pytest.mark.parametrize("viewer", [None, "us"])
def test_the_index_follows_units_that_hide_change_sides_and_come_back(viewer):
    state = State.start(loading.opening(loading.built_in("gothic-serpent")), viewer)
    unit = {"unit": "a", "side": "militia", "kind": "clump", "name": "A", "place": "here", "strength": 1}
    for event in (
        ev.UnitPlaced(**unit),
        ev.UnitConcealed(unit="a", known_to=("militia",)),
        ev.UnitRevealed(**unit),
        ev.UnitChanged(unit="a", side="us"),
        ev.UnitPlaced(**unit | {"kind": "technical"}),
        ev.UnitConcealed(unit="a", known_to=("us",)),
        ev.UnitRemoved(unit="a", fate="lost"),
        ev.UnitPlaced(**unit),
    ):
        state.apply(event)
        check_searches(state)
