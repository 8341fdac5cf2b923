import html
import re
from pathlib import Path
from urllib.parse import unquote

import pytest
from markdown_it import MarkdownIt

from hotwash.adapters.reports import markdown
from hotwash.adapters.storage.sqlite_store import create_file
from hotwash.adapters.testing.commands import hotwash
from hotwash.adapters.testing.conformance.cases import FIRST_SCENARIOS
from hotwash.adapters.testing.generated import generated
from hotwash.adapters.testing.stored import file_of, new_log
from tests.adapters.web.games import MARKUP, skirmish, with_a_secret


@pytest.fixture(autouse=True)
def small_pictures(folder, monkeypatch):
    monkeypatch.setattr(markdown, "PICTURE_WIDTH", 200)


def report(name, *flags, game="game.hotwash"):
    hotwash("report", game, "-o", name, "--games", "0", *flags)
    return Path(name).read_text("utf-8")


def prose(page):
    """The words that a reader of an HTML page sees."""
    return html.unescape(re.sub(r"(?s)<(script|style|svg)\b.*?</\1>|<[^>]+>", "", page))


def test_a_report_holds_the_viewers_scripts_and_not_the_home_pages():
    create_file(Path("game.hotwash"), skirmish().rows())
    scripts = set(re.findall(r'"hotwash/([a-z-]+)\.js": "data:', report("report.html")))
    assert scripts >= {"offline", "viewer", "dom"}
    assert not scripts & {"home", "home-start", "served"}


@pytest.mark.parametrize("name", ["report.html", "report.md"])
def test_the_debrief_tells_the_game_that_was_played(name):
    create_file(Path("game.hotwash"), skirmish().rows())
    hotwash("dispute game.hotwash t2 'Was it cocked?' --author Blue")
    hotwash("ruling game.hotwash 1 'It lay flat.'")
    hotwash("branch game.hotwash bolder --at t2 --why 'Red goes wide'")
    hotwash("do game.hotwash end-game")
    text = prose(report(name))
    for told in (
        "Blue wins on points.",
        "Score the most points",
        "Blue 1 moved to c3",
        "A man of Red 1 is wounded.",
        "A man of Red 1 is dead.",
        "+3",
        "too few rolls",
        "Was it cocked?",
        "It lay flat.",
        "Red goes wide",
        hotwash("status game.hotwash --json").json()["receipt"],
    ):
        assert told in text


@pytest.mark.parametrize("scenario", FIRST_SCENARIOS)
def test_a_generated_game_of_each_rule_set_has_a_map_for_every_part_of_its_story(scenario):
    events = generated(scenario)[:700]
    file_of(Path("game.hotwash"), events)
    page = report("report.html")
    headings = re.findall(r"<h3>(?:Set-up|Turns? (\d+)(?: to (\d+))?)</h3>", page)
    told = [turn for first, last in headings for turn in range(int(first or 0), int(last or first or 0) + 1)]
    assert told == [0, *(event.turn for event in events if event.type == "turn_started")]
    assert page.count('<figure class="map') == len(headings)
    assert "A generated game" in page


def test_a_game_that_has_only_begun_can_be_reported():
    create_file(Path("game.hotwash"), new_log("gothic-serpent").rows())
    assert "The game is not over" in report("report.md")


def test_the_turning_points_are_links_to_their_moments():
    file_of(Path("game.hotwash"), generated("st-nazaire"))
    hotwash("report game.hotwash -o report.html --games 2 --workers 1")
    section = re.search(r'(?s)<section id="expected-result">.*?</section>', Path("report.html").read_text("utf-8"))[0]
    pins = re.findall(r'data-n="(\d+)"', section)
    assert 1 <= len(pins) <= 5
    assert all(f'<a href="#branch=main&amp;at={n}">' in section for n in pins)


@pytest.mark.parametrize("name", ["report.html", "report.md"])
def test_a_sides_report_does_not_depend_on_what_it_never_saw(name):
    written = []
    for secret in (("zebra", "b6", 5), ("yak", "k8", 2)):
        create_file(Path("game.hotwash"), with_a_secret(*secret).rows(), force=True)
        for _ in range(secret[2]):
            hotwash(f"note game.hotwash 1 'The {secret[0]} is a ruse' --for red")
        hotwash(f"branch game.hotwash {secret[0]} --at end")
        hotwash(f"umpire game.hotwash reveal {secret[0]} --why Look --branch {secret[0]}")
        assert "is a ruse" in report(name, "--force", "--as", "red")
        text = report(name, "--force", "--as", "blue")
        written.append((text, [picture.read_bytes() for picture in sorted(Path().glob("report-maps/*"))]))
    assert written[0] == written[1]


def test_markdown_has_its_pictures_and_users_text_stays_text():
    create_file(Path("game.hotwash"), skirmish(name=MARKUP).rows())
    hotwash("dispute", "game.hotwash", "1", "# Ça va\n\n- 1. `x` _y_ ~~z~~ &amp;", "--author", "1. *Blue*")
    page = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(report("my report (1).md"))
    assert f"{MARKUP} moved to c3" in prose(page)
    assert "1. *Blue*: # Ça va - 1. `x` _y_ ~~z~~ &amp;" in prose(page)
    pictures = [Path(unquote(source)) for source in re.findall(r'<img src="([^"]+)"', page)]
    assert [picture.name for picture in pictures][-3:] == ["turn-0.png", "turn-1.png", "turn-2.png"]
    assert pictures[0].name == "turning-point-1.png"
    assert all(picture.read_bytes().startswith(b"\x89PNG") for picture in pictures)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("report.pdf", ".html or .md"), ("old.html", "--force"), ("old.md", "old-maps"), ("none/a.md", "no folder")],
)
def test_a_report_that_is_refused_writes_nothing(name, cause):
    create_file(Path("game.hotwash"), skirmish().rows())
    Path("old.html").write_text("mine")
    Path("old-maps").mkdir()
    assert cause in hotwash(f"report game.hotwash -o {name}", code=2).err
    assert sorted(path.name for path in Path().rglob("*")) == ["game.hotwash", "old-maps", "old.html"]
    assert Path("old.html").read_text() == "mine"


def test_writing_over_a_report_clears_its_old_pictures_and_nothing_else():
    create_file(Path("game.hotwash"), skirmish().rows())
    Path("report-maps").mkdir()
    for name in ("turn-9.png", "our-table.png"):
        Path("report-maps", name).write_bytes(b"old")
    report("report.md", "--force")
    assert [path.name for path in Path("report-maps").iterdir() if path.read_bytes() == b"old"] == ["our-table.png"]


def test_a_picture_that_cannot_be_written_leaves_no_part_of_the_report():
    create_file(Path("game.hotwash"), skirmish().rows())
    Path("report-maps/turn-2.png").mkdir(parents=True)
    hotwash("report game.hotwash -o report.md --force --games 0", code=2)
    assert sorted(path.name for path in Path().rglob("*")) == ["game.hotwash", "report-maps", "turn-2.png"]
