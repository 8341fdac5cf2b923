"""Maps of windows, and pieces that are drawn from their own layers."""

import json
import random
import re
from base64 import b64decode
from io import BytesIO

import pytest
from PIL import Image

from hotwash.adapters.drawing.picture import picture
from hotwash.adapters.drawing.png import png
from hotwash.adapters.drawing.sheet import Box, Sheet
from hotwash.adapters.drawing.stacks import all_pieces
from hotwash.adapters.drawing.windows import READABLE, frame
from hotwash.adapters.reports.debrief import html_report
from hotwash.adapters.viewer.page_data import PageData
from hotwash.domain import events as ev
from hotwash.domain.appearance import MASK, Layer, Look, Spot, look_marker
from hotwash.domain.maps.board import Map
from hotwash.domain.maps.schema import Window
from tests.adapters.drawing.pictured_games import COLOURS, chart, look, pictured_log, placed


def colours(log, side, *points):
    """The names of the colours at some of the main window's pixels."""
    sheet = PageData(log).sheet
    drawn = Image.open(BytesIO(png(picture(log.line().state(side=side), sheet=sheet), 700))).convert("RGB")
    page, names = sheet.cropped(sheet.windows[0]).page, {colour: name for name, colour in COLOURS.items()}
    zoom = 700 / page.width
    pixels = [(round((x - page.x) * zoom), round((y - page.y) * zoom)) for x, y in map(sheet.point, points)]
    return [names.get(drawn.getpixel(pixel)) for pixel in pixels]


def embedded(text):
    names = {colour: name for name, colour in COLOURS.items()}
    images = [Image.open(BytesIO(b64decode(data))) for data in re.findall(r"data:image/png;base64,([\w+/=]+)", text)]
    return sorted(names[image.getpixel((60, 60))] for image in images)


def test_boards_lie_where_the_chart_says_and_no_place_is_drawn_over_them():
    corners, edge_of_a_square = [(25, 25), (325, 25), (575, 275)], (100, 220)
    assert colours(pictured_log(), None, *corners, edge_of_a_square) == ["corner", "board", "corner", "board"]


def test_a_piece_is_its_picture_at_its_size_and_two_across_and_four_up_from_the_one_under_it():
    points = [(152, 146), (135, 168), (170, 128), (175, 146), (150, 173)]
    assert colours(pictured_log(), None, *points) == ["guns", "foot", "guns", "board", "board"]


def test_a_masked_piece_shows_its_face_and_a_sign_to_its_owner_and_its_back_to_others():
    points = (450, 170), (422, 148)
    assert colours(pictured_log(), "red", *points) == colours(pictured_log(), None, *points) == ["spy", None]
    assert colours(pictured_log(), "blue", *points) == ["back", "back"]


def test_layers_are_offset_and_turned_about_the_counters_middle():
    layers = Layer(picture="foot", size=(40, 40)), Layer(picture="spy", at=(30, 0), size=(20, 10), angle=90)
    log = pictured_log([placed("tank", "red", Look(layers=layers, spot=Spot(place="s21", at=(250, 150))))])
    assert colours(log, None, (250, 150), (250, 188), (258, 180), (280, 150)) == ["foot", "spy", "board", "board"]


def test_a_label_stays_text_and_a_piece_whose_picture_is_missing_gets_a_plain_counter():
    label = Look(layers=(Layer(text="<b>&", size=(0, 12)),), spot=Spot(place="s21", at=(250, 150)))
    log = pictured_log([placed("note", "red", label)])
    faces = {piece.id: piece.face for piece in all_pieces(PageData(log).sheet, log.line().state())}
    assert ">&lt;b&gt;&amp;</text>" in faces["note"]
    assert ">Wreck</text>" in faces["wreck"]


@pytest.mark.parametrize(("side", "theirs"), [("blue", "back"), ("red", "spy")])
def test_a_page_and_a_report_hold_only_the_pictures_that_their_viewer_sees(side, theirs):
    page_data = PageData(log := pictured_log())
    page_data.snapshot(log.line(), None)
    assert embedded(json.dumps(page_data.snapshot(log.line(), side))) == sorted(["foot", "guns", theirs])
    assert embedded(html_report(page_data, log.line(), side, None)[0]) == sorted(["board", "foot", "guns", theirs])


@pytest.mark.parametrize("side", [None, "blue"])
def test_the_timeline_keeps_up_with_moves_masks_and_removals_in_any_order(side):
    chance, more = random.Random(1), []
    for _ in range(150):
        unit, place = chance.choice(["foot", "guns"]), chance.choice(["s00", "s11", "s41"])
        shown = look(unit, place, (chance.randrange(600), chance.randrange(300)), chance.randrange(3))
        choices = [
            ev.UnitMoved(unit=unit, place=place),
            ev.UnitChanged(unit=unit, traits=shown.traits()),
            ev.UnitChanged(unit=unit, traits={MASK: chance.choice(["mask-1", None])}),
            ev.MarkerChanged(marker="mask-1", value=chance.choice([True, None]), place=place),
            ev.MarkerChanged(marker=look_marker("mask-1"), value=chance.choice([shown.model_dump_json(), None])),
        ]
        more.append(chance.choice(choices))
    page_data = PageData(log := pictured_log([*more, ev.UnitRemoved(unit="spy", fate="lost", seen_by=("red",))]))
    reel = page_data.snapshot(log.line(), side)["reel"]
    for n in range(1, len(log.line()) + 1):
        shown = {name: value for at, name, value in reel["changes"] if at <= n and name.startswith("piece/")}
        assert {name: (reel["drawings"][piece["svg"]], piece["at"][:2]) for name, piece in shown.items() if piece} == {
            f"piece/{piece.kind}/{piece.id}": (piece.face, [round(c) for c in piece.at])
            for piece in all_pieces(page_data.sheet, log.line().state(n, side))
        }


def test_the_page_gets_each_shape_of_place_once():
    config = PageData(pictured_log()).config("main", None, writable=False)
    assert (config["places"], [len(tiling["places"]) for tiling in config["tilings"]]) == ({}, [18, 1, 1])
    assert ("s11", "0101", 250, 250) in config["tilings"][0]["places"]


def test_a_report_shows_a_small_window_whole_and_of_a_large_one_the_action():
    assert frame(Sheet(Map(chart())), [(10, 10)], []) == Box(0, 0, 1500, 750)
    large = Sheet(Map(chart().model_copy(update={"windows": (Window(name="Front", at=(0, 0), size=(6000, 4000)),)})))
    battle, straggler = [(9000, 100), (9500, 700), (9900, 300)], (500, 9000)
    part = frame(large, [*battle, straggler], [(100, 100)])
    assert all(map(part.holds, battle))
    assert (part.y, max(part.width, part.height) <= READABLE) == (0, True)


def test_pieces_with_no_spot_are_stacked_in_the_middle_of_their_place():
    log = pictured_log([ev.UnitMoved(unit=unit, place="s20") for unit in ("guns", "foot", "wreck")])
    sheet = PageData(log).sheet
    at = {piece.id: piece.at for piece in all_pieces(sheet, log.line().state())}
    assert [at["foot"], at["wreck"], at["guns"]] == [sheet.point((250 + 2 * k, 50 - 4 * k)) for k in range(3)]


def test_an_imported_move_has_one_arrow_from_its_exact_spot_and_its_row_ends_once_the_stacks_settle():
    def step(*events):
        return [ev.StepImported(file="a.vlog", step=1), *events, ev.StepEnded()]

    def shifted(place, at):
        return ev.UnitChanged(unit="foot", traits=look("foot", place, at).traits())

    settles = ev.UnitChanged(unit="guns", traits={"_height": None})
    move = step(shifted("s31", (310, 110)), ev.UnitMoved(unit="foot", origin="s11", place="s31"), settles)
    log = pictured_log([*step(shifted("s11", (110, 110))), *move])
    reel = PageData(log).snapshot(log.line(), None)["reel"]
    arrows = [[reel["drawings"][k] for k in value] for _, name, value in reel["changes"] if name == "arrows/now"]
    assert [re.findall(r'<circle cx="(\d+)"', "".join(shown)) for shown in arrows] == [["375"], ["275"]]
    assert reel["rows"][-1]["end"] == len(log.line())
