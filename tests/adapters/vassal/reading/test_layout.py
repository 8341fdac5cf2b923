import pytest

from hotwash.adapters.vassal.reading.commands import BoardChoice
from hotwash.adapters.vassal.reading.layout import Layout
from hotwash.adapters.vassal.reading.logs import read_log
from hotwash.adapters.vassal.reading.module import read_module
from hotwash.adapters.vassal.reading.setups import AT_START, read_setups
from hotwash.adapters.vassal.reading.table import Table
from tests.adapters.vassal import writer as w

REGIONS = w.element(
    "RegionGrid",
    w.element("Region", name="Lyon", originx=50, originy=50),
    w.element("Region", name="Nice", originx=300, originy=200),
)
ZONED = w.element(
    "ZonedGrid",
    w.element("Zone", name="Box", path="0,0;100,0;100,100;80,100;80,20;20,20;20,100;0,100"),
    w.element(
        "Zone",
        name="East",
        path="200,0;400,0;400,300;200,300",
        useParentGrid=True,
        locationFormat="$name$ $gridLocation$",
    ),
    w.squares(),
)


def layout(*boards, chosen=(), **attributes):
    return Layout(read_module("a.vmod", w.vmod(w.window(*boards, **attributes)))[0], {w.MAP: chosen})


# The board is 400 by 300. The hex at (100, 140) is in raw column 1 and raw row 1.
@pytest.mark.parametrize(
    ("grid", "point", "name"),
    [
        (w.hexes(), (100, 140), "0202"),
        (w.hexes(stagger=True), (100, 140), "0203"),
        (w.hexes(hDescend=True), (100, 140), "0602"),  # round(400 / 70) - 1 + 1
        (w.hexes(vDescend=True, stagger=True), (100, 140), "0204"),  # round(300 / 60) - 1 - 1 + 1
        (w.hexes(sideways=True), (210, 100), "0203"),
        (w.hexes(sideways=True, hDescend=True), (210, 100), "0205"),  # round(400 / 70) - 2 + 1
        (w.hexes(sideways=True, vDescend=True), (210, 100), "0503"),  # round(300 / 60) - 1 + 1
        (w.hexes(hType="A", hOff=26, vLeading=0, vOff=-3, sep="."), (100, 140), "BB.-2"),
        (w.hexes(first="V", vOff=5), (100, 140), "0602"),
        (w.hexes(locationFormat="$row$/$column$", vOff=5), (100, 140), "06/02"),
        (w.squares(), (149, 50), "0302"),
        (w.squares(hDescend=True, vDescend=True), (149, 50), "0706"),
        (w.element("HexGrid"), (100, 140), None),
        (w.hexes(), (400, 140), None),
        (REGIONS, (200, 150), "Nice"),
        (ZONED, (10, 90), "Box"),
        (ZONED, (60, 90), "0202"),
        (ZONED, (210, 10), "East 0501"),
    ],
)
def test_a_point_has_vassals_name(grid, point, name):
    assert layout(w.board(grid)).locate(w.MAP, *point) == name


@pytest.mark.parametrize("grid", [w.hexes(), w.hexes(sideways=True), w.hexes(y0=20), w.squares(), REGIONS, ZONED])
@pytest.mark.parametrize("is_reversed", [False, True])
def test_every_cell_is_found_at_its_own_snap_point_and_neighbours_are_mutual(grid, is_reversed):
    laid = layout(
        w.board(grid, magnification=1.5), chosen=[BoardChoice(name="Board", reversed=is_reversed)], edgeWidth=9
    )
    cells = {cell.name: cell for cell in laid.cells(w.MAP)}
    assert len(cells) > 1
    assert [laid.locate(w.MAP, *cell.snap) for cell in cells.values()] == list(cells)
    assert all(name in cells[other].neighbours for name, cell in cells.items() for other in cell.neighbours)


def test_a_hex_has_six_corners_and_six_neighbours():
    [cell] = [cell for cell in layout(w.board(w.hexes())).cells(w.MAP) if cell.name == "0202"]
    assert set(cell.neighbours) == {"0201", "0203", "0102", "0103", "0302", "0303"}
    assert set(cell.polygon) == {(60, 140), (80, 105), (120, 105), (140, 140), (120, 175), (80, 175)}


def test_boards_lie_side_by_side_inside_the_edge_as_the_log_chose():
    chosen = read_log("a.vsav", w.vlog(["Main MapBoardPicker\tB\t0\t0\tA/rev\t1\t0\tB\t0\t1"])).boards[w.MAP]
    boards = w.board(w.squares(), name="A"), w.board(w.squares(hType="A"), name="B", width=200)
    laid = layout(*boards, chosen=chosen, edgeWidth=10, edgeHeight=20)
    assert laid.windows[0].size == (620, 640)
    assert [board.corner for board in laid.windows[0].boards] == [(10, 20), (210, 20), (10, 320)]
    assert [laid.locate(w.MAP, x, 45) for x in (5, 35, 235)] == [None, "B01", "0806"]
    assert "0806" in next(cell for cell in laid.cells(w.MAP) if cell.name == "E01").neighbours
    assert laid.grid(w.MAP) is None


def test_a_single_grid_is_given_in_map_pixels():
    grid = layout(w.board(w.hexes(), magnification=2), edgeWidth=10).grid(w.MAP)
    assert (grid.kind, grid.origin, grid.dx, grid.dy) == ("hex", (90, 70), 120, 140)


def test_every_kind_of_window_is_found_with_who_may_see_it():
    vmod = w.vmod(
        w.window(name=""),
        w.window(kind="PlayerHand", name="Hand", side="Red"),
        w.window(kind="PrivateMap", name="Open", side="Red", visible=True),
        w.element("ChartWindow", w.window(kind="WidgetMap", name="Track")),
        w.window(kind="own.ASLMap", name="Own"),
    )
    module = read_module("a.vmod", vmod)[0]
    seen = {window.id: window.seen_by for window in module.windows}
    assert seen == {"Map0": None, "Hand": ("Red",), "Open": None, "Track": None, "Own": None}
    assert module.not_understood == {"class own.ASLMap": 1}


def test_set_ups_come_from_saves_and_from_at_start_stacks_and_a_damaged_one_stops_no_other():
    def at_start(name, **attributes):
        return w.element("SetupStack", w.slot(w.prototype("Red"), w.basic(name)), x=1, y=2, **attributes)

    stacks = [at_start("A"), at_start("B", useGridLocation=True, location="0202"), at_start("C", owningBoard="Unused")]
    vmod = w.vmod(
        w.window(w.board(w.hexes()), inside=stacks, edgeWidth=10),
        w.definition("Red", w.prototype("Unit")),
        w.definition("Unit", w.marker(Side="Red")),
        *(w.element("PredefinedSetup", name="Raid", useFile=True, file=file) for file in ("1", "2", "1")),
        files={"1": w.saved_game([w.add("9", w.basic("Raider"))]) + "\n", "2": "damaged"},
    )
    setups = read_setups(vmod, read_module("a.vmod", vmod)[0])
    assert list(setups) == ["Raid", "Raid (2)", AT_START]
    assert list(Table(setups["Raid"]).pieces) == ["9"]
    pieces = Table(setups[AT_START]).pieces.values()
    assert [(piece.name, piece.x, piece.y, piece.side) for piece in pieces] == [
        ("A", 11, 2, "Red"),
        ("B", 110, 140, "Red"),
    ]
    assert setups[AT_START].not_understood == {"set-up that cannot be read": 1}
