"""A scenario's pictures are made safe, stored once, carried with the game, and checked again when shown."""

import re
from base64 import b64decode, b64encode
from hashlib import sha256
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from hotwash.adapters.drawing.picture import picture
from hotwash.adapters.drawing.png import png
from hotwash.adapters.storage import pictures
from hotwash.adapters.storage.games import check_file, game_rows, load_pictures, load_scenario
from hotwash.adapters.storage.sqlite_store import open_log
from hotwash.adapters.testing.commands import hotwash
from hotwash.adapters.viewer.page_data import PageData
from hotwash.domain import limits
from hotwash.domain.errors import Refused
from hotwash.domain.scenarios import loading
from hotwash.replays.exchange.merging import merge
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.journal import PictureAdded
from hotwash.replays.log.store import MemoryStore
from hotwash.replays.play import answering

GREEN, PINK, YELLOW = (0, 128, 0), (255, 0, 255), (255, 255, 0)
SVG = b'<svg xmlns="http://www.w3.org/2000/svg"><text>Not a photo</text></svg>'
SCENARIO = """
ruleset = "freeform"
name = "scan"
title = "Scan"
sides.blue = { name = "Blue", colour = "#2f6db5" }
kinds.foot = { name = "Foot", picture = "counters/foot.png" }
kinds.twin = { name = "Twin", picture = 'counters\\twin.png' }
kinds.spare = { name = "Spare", picture = "counters/spare.png" }
units.first = { side = "blue", kind = "foot", place = "a1" }
units.second = { side = "blue", kind = "twin", place = "a2" }
map.grid = { layout = "hex", top = "flat", size = [3, 2] }
map.picture = { file = "scan.png", offset = [50, 40], cell = [60, 50] }
"""


def encoded(image, kind="PNG", **options):
    image.save(out := BytesIO(), kind, **options)
    return out.getvalue()


@pytest.fixture
def scenario(folder):
    (folder / "club" / "counters").mkdir(parents=True)
    scan = Image.new("RGB", (240, 160), GREEN)
    scan.paste(PINK, (105, 110, 116, 121))  # round the middle of b2: one column across, and one and a half rows down
    scan.save("club/scan.png")
    for name, colour in (("foot", YELLOW), ("twin", YELLOW), ("spare", "black")):
        Image.new("RGB", (300, 300), colour).save(f"club/counters/{name}.png")
    (path := Path("club/scan.toml")).write_text(SCENARIO)
    return path


def stored(game):
    with open_log(Path(game)) as log:
        return [entry for entry in log.journal.entries if isinstance(entry, PictureAdded)]


def test_pictures_are_stored_once_and_travel_in_exports_and_salvage(scenario):
    Path("play.txt").write_text(f"!scenario {scenario.as_posix()}\n")
    hotwash("record game.hotwash play.txt")
    hotwash("export game.hotwash -o game.jsonl")
    hotwash("import game.jsonl copy.hotwash")
    hotwash("verify game.hotwash --salvage saved.hotwash")
    assert [len(entry.names) for entry in stored("game.hotwash")] == [1, 2, 1]
    assert stored("game.hotwash") == stored("copy.hotwash") == stored("saved.hotwash")
    with open_log(Path("copy.hotwash")) as log:
        assert (log.format_version, log.line().opening.rulebook.format_version()) == (2, 2)


def test_the_grid_lies_where_it_was_fitted_and_counters_lie_on_top(scenario):
    hotwash("new", "game.hotwash", "--scenario", scenario)
    with open_log(Path("game.hotwash")) as log:
        sheet = PageData(log).sheet
        drawn = Image.open(BytesIO(png(picture(log.line().state(), sheet=sheet), 400))).convert("RGB")

    def colour(place):
        (x, y), zoom = sheet.at(place), 400 / sheet.page.width
        return drawn.getpixel((round((x - sheet.page.x) * zoom), round((y - sheet.page.y) * zoom)))

    assert [colour(place) for place in ("b2", "b1", "c2", "a1")] == [PINK, GREEN, GREEN, YELLOW]


def test_a_report_embeds_each_picture_that_it_draws_once(scenario):
    hotwash("new", "game.hotwash", "--scenario", scenario)
    hotwash("report game.hotwash -o report.html --games 0")
    embedded = re.findall(r"data:image/png;base64,([\w+/=]+)", Path("report.html").read_text("utf-8"))
    images = [Image.open(BytesIO(b64decode(data))) for data in embedded]
    assert [(image.size, image.getpixel((0, 0))) for image in images] == [((256, 256), YELLOW), ((240, 160), GREEN)]


def test_a_photo_is_turned_upright_and_loses_all_but_its_pixels():
    photo, notes = Image.new("RGB", (40, 20), "white"), Image.Exif()
    photo.paste("black", (0, 0, 20, 20))
    notes[0x0112], notes[0x013B] = 6, "Photographer"  # orientation 6: the left edge is the top
    raw = encoded(photo, "JPEG", exif=notes, comment="Private") + b"Trailing"
    cleaned = pictures.clean("photo.jpg", raw, 100)
    upright = Image.open(BytesIO(cleaned.data)).convert("L")
    assert upright.size == (20, 40)
    assert upright.getpixel((10, 5)) < 20 < 235 < upright.getpixel((10, 35))
    assert [word for word in (b"Photographer", b"Private", b"Trailing") if word in cleaned.data] == []


def test_a_deep_grey_scan_keeps_its_tones_and_a_large_clear_one_lies_on_white():
    grey = pictures.clean("grey.png", encoded(Image.new("I;16", (4, 4), 0x8000)), 100)
    clear = pictures.clean("clear.png", encoded(Image.new("RGBA", (1100, 1000))), 2000)
    assert [Image.open(BytesIO(each.data)).getpixel((0, 0)) for each in (grey, clear)] == [(128,) * 3, (255,) * 3]
    assert clear.media_type == "image/jpeg"


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (SVG, "is not a picture"),
        (b"", "is not a picture"),
        (encoded(Image.linear_gradient("L"))[:200], "is damaged"),
        (encoded(Image.new("1", (limits.PICTURE_SIDE + 1, 1))), "too large"),
        (encoded(Image.new("1", (8001, 8000))), "too large"),
    ],
    ids=["svg", "empty", "cut short", "too wide", "too many pixels"],
)
def test_what_is_not_a_picture_within_the_limits_is_refused(raw, cause):
    with pytest.raises(Refused, match=f"'map.png' .*{cause}"):
        pictures.clean("map.png", raw, 100)


@pytest.mark.parametrize(
    "name", ["../outside.png", "..\\outside.png", "{folder}/outside.png", "C:/scan.png", "link.png"]
)
def test_a_picture_outside_the_folder_is_refused(scenario, folder, name):
    Image.new("RGB", (4, 4)).save("outside.png")
    Path("club/link.png").symlink_to(folder / "outside.png")
    if name == "link.png" and not Path("club/link.png").is_symlink():
        pytest.skip("Wine 8 makes no symbolic link")
    with pytest.raises(Refused, match="outside the scenario's folder"):
        list(pictures.read_pictures(scenario.parent, [name.format(folder=folder)]))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("scan.png", "lost.png", "There is no file"),
        (", cell = [60, 50]", "", "map.picture.cell: this key is needed"),
        ("[60, 50]", "1", "measure a cell in pixels"),
    ],
)
def test_check_says_what_is_wrong_with_a_picture(scenario, old, new, cause):
    scenario.write_text(SCENARIO.replace(old, new))
    assert cause in check_file(scenario)["findings"][0]


def test_a_strangers_picture_is_encoded_afresh_and_an_unsound_one_draws_the_plain_map(scenario):
    events = answering.begin(loading.opening(load_scenario(scenario)), 1)

    def drawn(raw, **changes):
        fields = {"hash": sha256(raw).hexdigest(), "data": b64encode(raw).decode()} | changes
        entries = [PictureAdded(names=("scan.png", "counters/foot.png"), **fields)] if raw else []
        log = GameLog(MemoryStore(game_rows(events, entries)))
        return picture(log.line().state(), sheet=PageData(log).sheet)

    sound, plain = encoded(Image.new("RGB", (9, 9))), drawn(b"")
    assert "<image" not in plain
    assert drawn(SVG) == drawn(sound, hash="0" * 64) == drawn(sound, data='"><b>é') == plain
    shown = re.findall(r'base64,([^"]+)', drawn(sound + SVG))
    assert [b64decode(data) for data in shown] == [sound, sound]


def test_a_copy_that_lacks_the_pictures_gains_them_in_a_merge(scenario):
    loaded = load_scenario(scenario)
    rows = game_rows(answering.begin(loading.opening(loaded), 1), load_pictures(loaded, scenario))
    theirs, ours = GameLog(MemoryStore(rows)), GameLog(MemoryStore(row for row in rows if row.type != "picture_added"))
    ours.fork(ours.line(), 1, "ours")
    assert [merge(ours, theirs, lambda *_: None).changed for _ in range(2)] == [True, False]
    assert ours.journal.pictures == theirs.journal.pictures != {}


def test_a_unit_may_have_its_own_picture_and_start_at_a_printed_number(scenario):
    text = SCENARIO.replace('place = "a2"', 'place = "0302", picture = "own.png"')
    scenario.write_text(text.replace("size =", "numbering = {}, size ="))
    Image.new("RGB", (9, 9), PINK).save("club/own.png")
    hotwash("new", "game.hotwash", "--scenario", scenario)
    second = hotwash("show game.hotwash --json").json()["units"][1]
    assert (second["place"], second["place_name"]) == ("c2", "0302")
    with open_log(Path("game.hotwash")) as log:
        sheet = PageData(log).sheet
        assert log.line().opening.format_version() == 2
        assert sheet.faces.get("own.png").url in picture(log.line().state(), sheet=sheet)
