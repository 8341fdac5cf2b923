from itertools import combinations
from typing import get_args
from xml.etree import ElementTree

import pytest

from hotwash.adapters.drawing.arrows import Arrow, arrow_for
from hotwash.adapters.drawing.counters import SideStyle, designation
from hotwash.adapters.drawing.curve import ChartPoint, Mark, curve
from hotwash.adapters.drawing.picture import picture
from hotwash.adapters.drawing.sheet import Box, Sheet
from hotwash.adapters.drawing.spacing import spread
from hotwash.adapters.drawing.stacks import all_pieces
from hotwash.adapters.drawing.symbols import symbol
from hotwash.adapters.testing.conformance.cases import FIRST_SCENARIOS
from hotwash.adapters.testing.generated import generated
from hotwash.domain import events as ev
from hotwash.domain.rulebook import Symbol
from hotwash.domain.scenarios import loading
from hotwash.domain.state import State
from hotwash.projections.views import fold
from tests.adapters.web.games import MARKUP, skirmish

SVG = "{http://www.w3.org/2000/svg}"


def words_in(svg):
    return [element.text for element in ElementTree.fromstring(svg).iter(f"{SVG}text")]


def drawn(state):
    sheet = Sheet(state.opening.map)
    return all_pieces(sheet, state)


@pytest.mark.parametrize("scenario", FIRST_SCENARIOS)
def test_every_unit_is_drawn_once_on_the_page_and_the_key_names_each_terrain(scenario):
    events = generated(scenario)
    state = fold(events[: len(events) // 2])
    board, page = state.opening.map, Sheet(state.opening.map).page
    units = [piece for piece in drawn(state) if piece.kind == "unit"]
    assert sorted(piece.id for piece in units) == sorted(state.units)
    assert all(0 < p.at[0] - page.x < page.width and 0 < p.at[1] - page.y < page.height for p in units if p.at)
    assert {board.chart.terrains[used].name for used in board.terrain.values()} <= set(words_in(picture(state)))


def test_each_symbol_and_each_side_looks_different_without_colour():
    assert len({symbol(name, "#ffffff") for name in get_args(Symbol)}) == len(get_args(Symbol))
    book = loading.opening(loading.built_in("st-nazaire")).rulebook
    assert len({SideStyle.of(book, side).outline for side in book.sides}) == 3


def test_markup_and_control_characters_in_a_map_stay_text():
    changes = {"map.grid.names": {"a1": "<b>&\x07"}, "map.terrains.open.name": MARKUP, "map.credit": MARKUP}
    state = State.start(loading.opening(loading.varied(loading.built_in("freeform"), changes)))
    words = words_in(picture(state))
    assert (words.count(MARKUP), "<b>& " in words) == (2, True)


@pytest.mark.parametrize("count", range(1, 13))
def test_counters_with_room_lie_whole_inside_their_place(count):
    points, scale, piled = spread(Box(0, 0, 440, 330), (60, 60), count)
    assert (len(points), scale, piled) == (count, 1, False)
    assert all(50 <= x <= 390 and 50 <= y <= 280 for x, y in points)
    assert all(max(abs(a[0] - b[0]), abs(a[1] - b[1])) >= 100 for a, b in combinations(points, 2))


def test_a_pile_too_deep_to_spread_shows_its_count():
    state = skirmish().line().state()
    for k in range(11):
        state.apply(ev.UnitPlaced(unit=f"u{k}", side="red", kind="infantry", name="U", place="f1", strength=1))
    assert [piece.title for piece in drawn(state) if piece.kind == "tally"] == ["11 units in f1"]


def test_a_casualty_lies_where_he_fell_until_someone_carries_him():
    state = skirmish().line().state()
    before = {piece.id: piece.face for piece in drawn(state)}
    assert "red-1-casualty-1" in before
    record = {"casualty": "red-1-casualty-1", "unit": "red-1", "side": "red", "name": "Red 1", "men": 1}
    state.apply(ev.CasualtyChanged(**record, status="dead", carrier="red-2"))
    after = {piece.id: piece.face for piece in drawn(state)}
    assert {name for name in before if before[name] != after.get(name)} == {"red-1-casualty-1", "red-2"}


def test_a_move_and_an_aimed_roll_have_arrows():
    state = skirmish().line().state()
    move = ev.UnitMoved(unit="blue-1", origin="a3", via=("b3",), place="c3")
    roll = ev.DiceRolled(side="blue", unit="blue-1", against="red-3", sides=6, faces=(1,), source="typed")
    assert arrow_for(move, state) == Arrow("blue-1", "blue", ("a3", "b3", "c3"))
    assert arrow_for(roll, state) == Arrow("blue-1", "blue", ("c3", "h4"), shot=True)


@pytest.mark.parametrize(
    ("name", "printed"),
    [("Sarge", "Sarge"), ("Chalk 1 Alpha", "C1 Alpha"), ("21st Brigade", "21 Brigade"), ("", "")],
)
def test_a_long_name_keeps_its_number(name, printed):
    assert designation(name) == printed


def test_a_curve_has_round_ticks_that_enclose_its_band():
    estimates = [ChartPoint(1, 5, -3, 13), ChartPoint(100, 31, 31, 31)]
    chart = curve(estimates, [Mark(100, 31, "The end", "#at=100")], [1, 50], 400, 200)
    assert words_in(chart) == ["-10", "0", "10", "20", "30", "40", "T1", "T2", "1"]
