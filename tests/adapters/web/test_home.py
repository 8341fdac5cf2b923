"""The server of a folder: its list, the games that it starts, the files dropped on it, and those that it hands out."""

import io
import re
import subprocess
import zipfile
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest
from fastapi.testclient import TestClient

from hotwash.adapters import api
from hotwash.adapters.reports.debrief import html_report, write_report
from hotwash.adapters.storage import open_games
from hotwash.adapters.storage.sqlite_store import create_file, open_log
from hotwash.adapters.testing.commands import PROGRAM, hotwash
from hotwash.adapters.testing.stored import log_of, new_log
from hotwash.adapters.web import folder as folders
from hotwash.adapters.web import listing
from hotwash.adapters.web.app import application
from hotwash.adapters.web.folder import Folder
from hotwash.domain import events as ev
from hotwash.domain import limits
from hotwash.replays.disputes import notes
from hotwash.replays.log.journal import SettingsChanged
from hotwash.replays.play.settings import settings
from tests.adapters.vassal.river import MODULE, RIVER
from tests.adapters.web.games import skirmish, with_a_secret
from tests.adapters.web.server import head_of

BYTES = {"Content-Type": "application/octet-stream"}


@pytest.fixture
def club(folder):
    """The folder that is served, inside the working one. It has `raid`, a skirmish."""
    (folder / "club").mkdir()
    create_file(folder / "club/raid.hotwash", skirmish().rows())
    return folder / "club"


@pytest.fixture
def serve(club):
    with ExitStack() as clients:
        yield lambda only=None: clients.enter_context(
            TestClient(application(Folder(club, html_report, write_report, only), 80), "http://127.0.0.1")
        )


@pytest.fixture
def client(serve):
    return serve()


def listed(client):
    games = {game["file"]: game for game in client.get("api/games").json()["games"]}
    return listed(client) if any(game["kind"] == "unread" for game in games.values()) else games


def drop(client, name, content=None, **query):
    content = Path(name).read_bytes() if content is None else content
    return client.post("api/upload", params={"name": name, **query}, content=content, headers=BYTES).json()


def names(club):
    return sorted(path.name for path in club.iterdir() if not path.name.endswith(("-wal", "-shm")))


def spoil(path):
    """Changes the skirmish's last move."""
    path.write_bytes(path.read_bytes().replace(b'"place":"h4"', b'"place":"h5"'))


def test_the_list_says_whose_move_it_is_and_what_is_wrong_with_any_other_file(club, client):
    hotwash("new club/patrol.db --scenario space-marines --seed 1")
    create_file(club / "spoilt.hotwash", skirmish().rows())
    spoil(club / "spoilt.hotwash")
    (club / "letter.hotwash").write_text("{Dear Sir")
    (club / "notes.txt").write_text("Bring dice")
    games = listed(client)
    assert {name: game["kind"] for name, game in games.items()} == {
        "raid.hotwash": "playing", "patrol.db": "playing", "spoilt.hotwash": "damaged", "letter.hotwash": "foreign",
    }  # fmt: skip
    side = hotwash("status club/patrol.db --json").json()["side"]
    assert games["patrol.db"]["standing"] == f"{games['patrol.db']['sides'][side]} to move"
    assert games["letter.hotwash"]["standing"] == "letter.hotwash is not a Hotwash game."


def test_the_list_is_the_same_whatever_a_side_has_hidden(club, client):
    create_file(club / "one.hotwash", with_a_secret("zebra", "b6", 5).rows())
    create_file(club / "two.hotwash", with_a_secret("tiger", "k8", 2).rows())
    games = listed(client)
    one, two = (games[name] | {"file": "", "changed": 0, "game": ""} for name in ("one.hotwash", "two.hotwash"))
    assert one == two
    assert (one["secrets"], games["raid.hotwash"]["secrets"]) == (True, False)


def test_a_game_is_read_for_the_list_once_and_again_when_it_has_been_played(club, monkeypatch):
    create_file(club / "other.hotwash", new_log().rows())
    opened, games = [], listing.Listing(None)
    monkeypatch.setattr(listing, "open_log", lambda path: opened.append(path.name) or open_log(path))
    paths = sorted(club.iterdir())
    assert [game["kind"] for game in games.of(paths, -1)] == ["playing", "unread"]
    assert [game["turn"] for game in games.of(paths, -1)] == [game["turn"] for game in games.of(paths)]
    with api.Game(club / "raid.hotwash") as game:
        game.do("end-phase end-phase")
        assert games.of(paths)[0]["turn"].startswith("Turn 3")
    assert opened == ["other.hotwash", "raid.hotwash", "raid.hotwash"]


def test_each_game_is_played_at_its_own_address_and_closed_when_idle(club, client, monkeypatch):
    create_file(club / "partie à deux #2.hotwash", new_log().rows())
    client.base_url = "http://127.0.0.1/games/partie à deux %232.hotwash/"
    head = head_of(client)
    client.post("api/answer", json={"head": head, "at": head["length"], "words": "points red 7"})
    assert client.get("").status_code == client.get("static/served.js").status_code == 200
    assert open_games.is_open_here(club / "partie à deux #2.hotwash")
    monkeypatch.setattr(folders, "CLOSE_AFTER_SECONDS", -1)
    client.app.state.folder.when_idle()
    assert sorted(path.name for path in club.iterdir()) == ["partie à deux #2.hotwash", "raid.hotwash"]
    monkeypatch.undo()
    assert head_of(client)["length"] > head["length"]
    assert [hotwash("status", club / name, "--json").json()["vp"]["red"] for name in names(club)] == [7, 1]


def test_a_game_starts_as_the_command_would_start_it_and_takes_no_files_place(club, client):
    about = client.get("api/scenario", params={"name": "space-marines"}).json()
    reading, option = about["readings"][0], about["options"][0]["id"]
    value = list(reading["values"])[-1]
    wanted = {"scenario": "space-marines", "name": "raid", "seed": "5", "options": [option]}
    made = client.post("api/games", json=wanted | {"readings": {reading["id"]: value}}).json()
    hotwash(f"new twin.hotwash --scenario space-marines --seed 5 --option {option} --reading {reading['id']}={value}")
    assert made["game"] == "raid-2.hotwash"
    assert hotwash("log club/raid-2.hotwash --json").out == hotwash("log twin.hotwash --json").out


def test_each_side_gets_its_own_dice_and_a_bot_stays_seated(club, serve):
    wanted = {"scenario": "freeform", "dice": {"blue": "typed", "red": "engine"}, "bots": {"red": "random"}}
    assert "Only the umpire" in serve("blue").post("api/games", json=wanted).json()["refused"]
    assert "clever" in serve().post("api/games", json=wanted | {"bots": {"red": "clever"}}).json()["refused"]
    assert names(club) == ["raid.hotwash"]
    with open_log(club / serve().post("api/games", json=wanted).json()["game"]) as log:
        assert settings(log, log.line()) == {"dice": wanted["dice"], "bots": wanted["bots"], "standing": []}


@pytest.mark.parametrize(
    ("wanted", "file"),
    [
        ("Friday's raid", "Fridays-raid"),
        ("../up", "up"),
        ("C:\\games\\x", "C-games-x"),
        ("NUL", "NUL-game"),
        ("...", "game"),
        ("é" * 300, "é" * 60),
    ],
)
def test_any_name_for_a_new_game_becomes_a_plain_one_in_the_folder(club, client, wanted, file):
    assert client.post("api/games", json={"scenario": "freeform", "name": wanted}).json()["game"] == f"{file}.hotwash"
    assert names(club) == sorted([f"{file}.hotwash", "raid.hotwash"])


@pytest.mark.parametrize("name", ["../{}", "..\\{}", "{folder}/{}", "link-{}", "sub/../../{}", "\0{}"])
def test_no_request_can_name_a_file_outside_the_folder(folder, club, client, name):
    create_file(folder / "far.hotwash", new_log().rows())
    (folder / "far.toml").write_text('extends = "freeform"')
    (club / "sub").mkdir()
    for far in ("far.hotwash", "far.toml"):
        (club / f"link-{far}").symlink_to(folder / far)
    game, scenario = name.format("far.hotwash", folder=folder), name.format("far.toml", folder=folder)
    before = names(club), (folder / "far.hotwash").read_bytes()
    replies = [
        client.get("api/scenario", params={"name": scenario}).json(),
        client.post("api/games", json={"scenario": scenario}).json(),
        client.post("api/salvage", json={"file": game}).json(),
        drop(client, "t.txt", b"points red 1", into=game),
        drop(client, "t.txt", f"!scenario {scenario}".encode()),
    ]
    assert [reply.keys() for reply in replies] == [{"refused"}] * 5
    assert client.get(f"games/{''.join(f'%{ord(c):02x}' for c in game)}/api/outlook").is_client_error
    assert (names(club), (folder / "far.hotwash").read_bytes()) == before
    assert list(listed(client)) == ["raid.hotwash"]


def test_a_dropped_game_is_added_beside_one_of_its_name(club, client):
    create_file(Path("raid.hotwash"), new_log().rows())
    before = (club / "raid.hotwash").read_bytes()
    assert drop(client, "raid.hotwash")["game"] == "raid-2.hotwash"
    assert (club / "raid.hotwash").read_bytes() == before
    assert hotwash("verify club/raid-2.hotwash --json").json() == hotwash("verify raid.hotwash --json").json()


def test_an_export_makes_a_game_or_continues_its_own_with_the_cautions_shown(club, client):
    hotwash("export club/raid.hotwash -o sent.jsonl")
    hotwash("import sent.jsonl theirs.hotwash")
    hotwash("umpire theirs.hotwash points red 5 --why Bribed")
    hotwash("export theirs.hotwash -o back.jsonl")
    assert (drop(client, "back.jsonl")["choices"], names(club)) == (["raid.hotwash", ""], ["raid.hotwash"])
    assert "Bribed" in drop(client, "back.jsonl", into="raid.hotwash")["cautions"][0]
    assert "Nothing was changed" in drop(client, "back.jsonl", into="raid.hotwash")["verdict"]
    assert drop(client, "back.jsonl", into="")["game"] == "back.hotwash"
    assert [hotwash("status", club / name, "--json").json()["vp"]["red"] for name in names(club)] == [6, 6]


def test_a_transcript_makes_a_game_of_a_dropped_scenario_or_goes_on_with_one(club, client):
    added = drop(client, "ours.toml", 'extends = "freeform"\ntitle = "Chez Zoë"'.encode("utf-16"))
    assert {"name": added["scenario"], "title": "ours.toml", "built_in": False} in client.get("api/scenarios").json()
    assert drop(client, "night.txt", b"!scenario ours.toml\r\npoints red 2")["game"] == "night.hotwash"
    assert sorted(drop(client, "more.txt", b"points red 3")["choices"]) == ["night.hotwash", "raid.hotwash"]
    drop(client, "more.txt", b"points red 3", into="night.hotwash")
    status = hotwash("status club/night.hotwash --json").json()
    assert (status["title"], status["vp"]["red"]) == ("Chez Zoë", 5)


def test_a_seated_bot_plays_on_in_an_export_that_left_it_waiting(club, client):
    log = new_log("gothic-serpent")
    log.record(lambda: [SettingsChanged(bots={"us": "sensible"}, dice={"us": "typed"})])
    create_file(Path("waiting.hotwash"), log.rows())
    hotwash("export waiting.hotwash -o waiting.jsonl")
    with open_log(club / drop(client, "waiting.jsonl")["game"]) as taken:
        assert any(getattr(event, "by", "") == "sensible" for event in taken.line().events[len(log.line()) :])


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("map.pdf", b"%PDF", "'map.pdf' is not a game"),
        ("map.png", b"\x89PNG", "'map.png' is damaged"),
        ("g.hotwash", b"", "g.hotwash is not a Hotwash game"),
        ("g.jsonl", b"points red 1", "g.jsonl is not a Hotwash export"),
        ("g.jsonl", b'{"format": "hotwash-view"}', "only one side's view"),
        ("s.toml", b"ruleset = ", "s.toml is not valid TOML"),
        ("t.txt", b"!scenario freeform\nmove nobody", "t.txt, line 2"),
        pytest.param("t.txt", b" " * (limits.TEXT_FILE_BYTES + 1), "8 MB", id="too long"),
    ],
)
def test_a_bad_file_is_refused_by_its_own_name_and_leaves_nothing(club, client, name, content, cause):
    refusal = drop(client, name, content)["refused"]
    assert cause in refusal
    assert not re.search(r"`hotwash|--\w|\.upload", refusal)
    assert names(club) == ["raid.hotwash"]


def test_a_file_past_the_limit_is_refused_by_its_stated_length(client):
    headers = BYTES | {"Content-Length": str(limits.FILE_BYTES + 1)}
    assert client.post("api/upload?name=g.hotwash", headers=headers).status_code == 413


def test_a_damaged_game_says_so_on_its_page_and_is_salvaged_into_a_new_file(club, client):
    whole = hotwash("status club/raid.hotwash --json").json()["n"]
    spoil(club / "raid.hotwash")
    before = (club / "raid.hotwash").read_bytes()
    assert "raid.hotwash is damaged" in client.get("games/raid.hotwash/").text
    assert client.post("api/salvage", json={"file": "raid.hotwash"}).json()["game"] == "raid-salvaged.hotwash"
    assert 1 < hotwash("verify club/raid-salvaged.hotwash --json").json()["events"] < whole
    assert (club / "raid.hotwash").read_bytes() == before


@pytest.mark.parametrize("kind", ["jsonl", "txt", "csv"])
@pytest.mark.parametrize("side", [None, "blue"])
def test_a_download_is_what_the_command_exports(club, client, kind, side):
    create_file(club / "g.hotwash", with_a_secret("zebra", "b6", 5).rows())
    hotwash(f"export club/g.hotwash -o out.{kind}{f' --as {side}' * bool(side)}")
    query = {"kind": kind} | ({"as": side} if side else {})
    assert client.get("games/g.hotwash/api/download", params=query).content == Path(f"out.{kind}").read_bytes()


@pytest.mark.long
def test_a_report_for_a_forum_comes_with_its_maps(client):
    packed = zipfile.ZipFile(io.BytesIO(client.get("games/raid.hotwash/api/download?kind=md").content))
    pictures = re.findall(r"!\[.*?\]\((.*?)\)", packed.read("report.md").decode())
    assert {packed.read(picture)[:4] for picture in pictures} == {b"\x89PNG"}


def test_verify_gives_a_receipt_which_holds_until_the_past_is_undone(client):
    def verify(receipt=""):
        return client.get("games/raid.hotwash/api/verify", params={"receipt": receipt}).json()

    receipt = verify()["receipt"]
    assert receipt == hotwash("status club/raid.hotwash --json").json()["receipt"]
    hotwash("do club/raid.hotwash points red 1")
    assert "still holds" in verify(receipt)["verdict"]
    hotwash("undo club/raid.hotwash")
    hotwash("undo club/raid.hotwash")
    assert (verify(receipt)["ok"], verify(receipt)["verdict"]) == (False, "That receipt does not hold.")


def test_the_audit_names_an_event_that_the_rules_do_not_give(club, client):
    events = list(skirmish().line().events)
    n = next(n for n, event in enumerate(events, 1) if isinstance(event, ev.UnitMoved))
    events[n - 1] = events[n - 1].model_copy(update={"place": "a1"})
    create_file(club / "forged.hotwash", log_of(events).rows())
    assert client.get("games/raid.hotwash/api/audit").json()["ok"]
    found = client.get("games/forged.hotwash/api/audit").json()
    assert (found["ok"], found["cautions"][0].split(".")[0]) == (False, f"Event {n} is wrong")


def test_a_folder_served_for_one_side_gives_nothing_of_the_umpires(club, serve):
    log = with_a_secret("zebra", "b6", 5)
    notes.add(log, log.line(), "note", 1, "Zebra is a ruse", audience=["red"])
    create_file(club / "g.hotwash", log.rows())
    hotwash("export club/g.hotwash -o g.jsonl")
    hashes = [digest[:20] for digest in log.line().hashes]
    paths = ["", "report", "api/outlook", "api/verify", "api/audit"]
    paths += [f"api/download?kind={kind}" for kind in ("jsonl", "txt", "csv", "html")]

    def shown(client):
        replies = [client.get(f"games/g.hotwash/{path}").raise_for_status().text for path in paths]
        told = " ".join([*replies, str(listed(client)), str(drop(client, "g.jsonl", into=""))]).lower()
        return "zebra" in told, any(digest in told for digest in hashes)

    blue = serve("blue")
    assert (shown(blue), shown(serve())) == ((False, False), (True, True))
    for reply in (
        blue.get("games/g.hotwash/api/download?as=red").json(),
        blue.get("games/g.hotwash/api/verify", params={"receipt": f"1-{hashes[0]}-{hashes[0]}"}).json(),
        blue.post("api/salvage", json={"file": "g.hotwash"}).json(),
        drop(blue, "t.txt", b"!umpire reveal zebra", into="g.hotwash"),
    ):
        assert reply.keys() == {"refused"}
    assert listed(serve("green"))["g.hotwash"]["kind"] == "foreign"
    assert serve("green").get("games/g.hotwash/api/outlook").is_client_error


def test_another_site_may_link_to_a_page_and_reach_no_other_route(club, client):
    opened = set()
    for path, verbs in client.app.openapi()["paths"].items():
        address = re.sub(r"{\w+}", "1", path.replace("{game}", "raid.hotwash"))
        for verb in verbs:
            assert client.request(verb, address, headers={"Host": "rebound.example"}).status_code == 403
            assert client.request(verb, address, headers={"Origin": "http://other.example"}).status_code == 403
            if client.request(verb, address, headers={"Sec-Fetch-Site": "cross-site"}).status_code != 403:
                opened.add(path)
            if verb == "post":
                assert client.post(address, data={"a": "form"}).status_code == 415
    assert opened == {"/", "/games/{game}/"}


@pytest.mark.long
def test_the_command_alone_serves_the_working_folder(club):
    with subprocess.Popen([*PROGRAM, "serve", "--no-open", "--port", "0"], stdout=subprocess.PIPE, cwd=club) as server:
        try:
            address = re.search(rb"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0].decode()
            with httpx.Client(base_url=address, trust_env=False, timeout=30) as client:
                assert list(listed(client)) == ["raid.hotwash"]
        finally:
            server.terminate()
    assert "Name the game" in hotwash("serve club --branch other --no-open", code=2).err


def test_a_homebrew_file_finds_its_pictures_in_the_module_that_was_dropped_before_it(client):
    assert drop(client, MODULE.name, MODULE.read_bytes())["scenario"] == MODULE.name
    told = drop(client, "bridges.toml", (RIVER / "bridges.toml").read_bytes())
    assert (told["scenario"], told["cautions"]) == ("bridges.toml", [])
