"""The editor's files: what is saved, and what is refused."""

from io import BytesIO

import pytest
from fastapi.testclient import TestClient
from PIL import Image

from hotwash.adapters.web.app import application
from hotwash.adapters.web.folder import Folder

TEXT = 'ruleset = "homebrew"\n'


def png(colour="green"):
    Image.new("RGB", (300, 200), colour).save(out := BytesIO(), "PNG")
    return out.getvalue()


def served(path, only=None):
    return TestClient(application(Folder(path, None, None, only), 8765), "http://127.0.0.1:8765")


@pytest.fixture
def club(folder):
    (folder / "club").mkdir()
    return folder / "club"


def send(client, route, name, raw):
    return client.post(route, params={"name": name}, content=raw, headers={"content-type": "application/octet-stream"})


def test_a_save_replaces_neither_another_file_nor_a_newer_save(club):
    (club / "ours.toml").write_text("# theirs")
    client = served(club)
    saved = client.post("/api/editor/save", json={"text": TEXT, "name": "../ours"}).json()
    assert saved["file"] == "ours-2.toml"
    assert client.post("/api/editor/save", json=saved | {"text": "# newer"}).is_success
    assert client.post("/api/editor/save", json=saved | {"text": "# older"}).status_code == 409
    assert {path.name: path.read_text() for path in club.iterdir()} == {
        "ours.toml": "# theirs",
        "ours-2.toml": "# newer",
    }


def test_only_the_pictures_that_the_text_names_are_saved(club):
    client = served(club)
    used, _ = (send(client, "/api/editor/upload", "../My Map.png", png(colour)).json() for colour in ("red", "blue"))
    text = client.post("/api/editor/draw", json={"text": TEXT, "tool": {"tool": "picture", **used}}).json()["text"]
    assert client.post("/api/editor/check", json={"text": text}).json()["ok"]
    client.post("/api/editor/save", json={"text": text, "name": "ours"})
    assert {path.name for path in club.glob("[!.]*")} == {"ours.toml", used["file"]}
    assert Image.open(club / used["file"]).getpixel((0, 0)) == (255, 0, 0)
    assert client.post("/api/games", json={"scenario": "ours.toml"}).json()["game"] == "ours.hotwash"


def test_bad_files_and_names_are_refused_and_nothing_is_written(club):
    (club.parent / "outside.toml").write_text(TEXT)
    (club.parent / "outside.png").write_bytes(png())
    client = served(club)
    for reply, cause in [
        (client.get("/api/editor/text", params={"file": "../outside.toml"}), "no file"),
        (client.post("/api/editor/save", json={"text": "", "file": "../outside.toml"}), "no file"),
        (client.get("/api/editor/picture", params={"name": "../outside.png", "is_map": True}), "outside"),
        (send(client, "/api/editor/upload", "map.png", b"<svg/>"), "not a picture"),
        (send(client, "/api/upload", "map.png", b"<svg/>"), "not a picture"),
        (client.post("/api/editor/save", json={"text": "#" * 210_000}), "up to 200 KB"),
        (served(club, "blue").get("/api/editor/starts"), "Only the umpire"),
    ]:
        assert cause in reply.json()["refused"]
    assert not list(club.iterdir())


def test_a_dropped_picture_keeps_its_name_for_its_scenario_and_replaces_none(club):
    client, text = served(club), f'{TEXT}kinds.foot.picture = "Our Foot.png"'.encode()
    assert "Our Foot.png" in send(client, "/api/upload", "a.toml", text).json()["cautions"][0]
    replies = [send(client, "/api/upload", "Our Foot.png", png(colour)) for colour in ("red", "red", "blue")]
    assert [reply.is_success for reply in replies] == [True, True, False]
    assert (club / "Our Foot.png").read_bytes() == png("red")
    assert send(client, "/api/upload", "a.toml", text).json()["cautions"] == []
