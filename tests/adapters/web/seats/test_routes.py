"""Every route of a shared server, found by introspection, for every kind of visitor."""

import re
from pathlib import Path

import pytest

from hotwash.adapters.reports.debrief import html_report
from hotwash.adapters.storage.sqlite_store import open_log
from hotwash.adapters.testing.commands import hotwash
from hotwash.adapters.web import jobs
from hotwash.adapters.web.app import application
from hotwash.adapters.web.guard import PICTURE_UPLOAD, UPLOAD
from hotwash.adapters.web.session import Session
from hotwash.domain.errors import Refused
from tests.adapters.web.seats.club import GAME, Person, events, raid

pytestmark = pytest.mark.slow

PREFIX = "/games/{game}"
WATCHING = {"GET /", "GET /api/pulse", "GET /api/updates", "GET /api/outlook", "GET /api/why", "GET /api/luck"}
WATCHING |= {"POST /api/receipts"}
PLAYING = WATCHING | {"GET /api/question", "POST /api/answer", "GET /api/settings", "POST /api/settings"}
PLAYING |= {"POST /api/note", "GET /api/undoable", "POST /api/undo/ask", "POST /api/undo/decide"}
PLAYING |= {"POST /api/waiting/cancel", "POST /api/notices/read"}
AFTERWARDS = {"GET /report", "GET /api/download", "GET /api/verify", "GET /api/audit", "GET /api/receipts/key"}
AFTERWARDS |= {"GET /api/review", "GET /api/retry", "POST /api/rating"}
AFTERWARDS |= {"GET /api/jobs/{number}", "POST /api/jobs/{number}/stop"}
HOSTING = {"GET /seats/", "GET /api/seats", "POST /api/seats/revoke", "POST /api/seats/notify"}


@pytest.fixture
def club(club, monkeypatch):
    def start(*_):
        raise Refused("No games are generated in this test.")

    monkeypatch.setattr(jobs.Jobs, "start", start)
    club.sharing.stop()
    return club.add(raid())


def routes(app):
    """Each verb and path, but for the page's own scripts and styles, and the links."""
    found = [(verb.upper(), path) for path, verbs in app.openapi()["paths"].items() for verb in verbs]
    return [(verb, path) for verb, path in found if not path.endswith(("/static/{name}", "/{token}"))]


def admitted(club, client):
    """The game's routes that do not answer 403, and the other routes that do not."""
    inside, outside = set(), set()
    for verb, path in routes(club.app):
        address = "http://127.0.0.1" + re.sub(r"\{\w+\}", "1", path.replace("{game}", GAME))
        kind = "application/octet-stream" if path in (UPLOAD, PICTURE_UPLOAD) else "application/json"
        reply = client.request(verb, address, content="{}" if verb == "POST" else None, headers={"content-type": kind})
        assert reply.status_code < 500 and reply.status_code not in (404, 405, 413, 415), (verb, path)
        if reply.status_code != 403:
            (inside if path.startswith(PREFIX) else outside).add(f"{verb} {path.removeprefix(PREFIX)}")
    return inside, outside


def every(club, *, in_game):
    return {f"{v} {p.removeprefix(PREFIX)}" for v, p in routes(club.app) if p.startswith(PREFIX) == in_game}


@pytest.mark.parametrize(
    ("seat", "allowed"), [("us", PLAYING), ("chalk-1", PLAYING), ("spectator", WATCHING), ("projector", WATCHING)]
)
def test_a_seat_reaches_only_its_own_routes(club, seat, allowed):
    before = events()
    assert admitted(club, club.seat(seat).client) == (allowed, set())
    assert events() == before


@pytest.mark.parametrize(
    ("seat", "allowed"), [("us", PLAYING), ("chalk-1", PLAYING), ("spectator", WATCHING), ("projector", WATCHING)]
)
def test_every_seat_reaches_the_whole_game_once_it_is_over(club, seat, allowed):
    hotwash(f"umpire {GAME} end-game --why Time")
    assert admitted(club, club.seat(seat).client) == (allowed | AFTERWARDS, set())


def test_the_umpire_reaches_all_of_the_game_but_its_seats_and_the_host_reaches_everything(club):
    inside, outside = every(club, in_game=True), every(club, in_game=False)
    assert {"POST /api/whatif", "POST /api/ruling"} < inside and {"GET /editor/", "GET /api/games"} < outside
    assert admitted(club, club.seat("umpire").client) == (inside - HOSTING, set())
    assert admitted(club, club.host()) == (inside, outside)


@pytest.mark.parametrize("link", ["none", "wrong", "revoked", "another game's"])
def test_nothing_is_reached_without_a_good_link(club, link):
    good = club.seat("umpire").client
    (name, token), client = next(iter(good.cookies.items())), club.browser()
    if link == "revoked":
        assert club.host().post("api/seats/revoke", json={"seat": "umpire"}).status_code == 200
    elif link == "another game's":
        token = club.add(raid(), "other.hotwash").link("umpire", "other.hotwash").rpartition("/")[2]
    else:
        token = token[::-1] if link == "wrong" else ""
    if token:
        assert client.get(f"/games/{GAME}/join/{token}").status_code == 403
        assert client.get(f"/host/{token}").status_code == 403
        assert not client.cookies
        client.headers["cookie"] = f"{name}={token}; {club.sharing.host_cookie}={token}"
    assert admitted(club, client) == (set(), set())


def test_a_route_that_names_no_permission_refuses_even_the_host(club):
    club.app.get(PREFIX + "/api/new")(lambda: "secret")
    for client in (club.host(), club.seat("umpire").client):
        assert client.get("api/new").status_code == 403


def test_a_server_that_is_not_shared_has_none_of_these_routes_and_keeps_no_seats(club):
    with open_log(Path(GAME)) as log:
        paths = application(Session(log, html_report), 80).openapi()["paths"]
    assert not [path for path in paths if re.search("seats|join|host|updates|receipts|waiting|undo/", path)]
    assert not list(Path().glob(".*seats"))


def test_a_stranger_is_told_the_same_whether_or_not_there_is_such_a_game(club):
    club.link("us")
    told = [club.browser().get(f"/games/{name}/api/pulse") for name in (GAME, "nothing.hotwash")]
    assert (told[0].status_code, told[0].text) == (told[1].status_code, told[1].text)


def test_a_link_becomes_a_cookie_and_only_its_hash_is_kept_beside_the_game(club):
    link, before = club.link("us"), events()
    reply = club.browser().get(link, follow_redirects=False, headers={"sec-fetch-site": "cross-site"})
    token = link.rpartition("/")[2]
    assert (reply.status_code, reply.headers["location"]) == (303, f"/games/{GAME}/?seat=us")
    assert "HttpOnly" in reply.headers["set-cookie"] and "SameSite=lax" in reply.headers["set-cookie"]
    assert len(token) == 22, "128 bits in base 64"
    club.folder.stop()
    assert sorted(path.name for path in Path().iterdir()) == [f".{GAME}.seats", GAME]
    assert not any(token.encode() in path.read_bytes() for path in Path().iterdir())
    assert events() == before


def test_revoking_ends_every_link_that_a_seat_has_had_and_no_other_seats(club):
    first, other = club.seat("us"), club.seat("delta")
    club.restart(first, other)
    second = club.seat("us")
    assert first.client.get("api/pulse").status_code == 200
    listed = club.host().post("api/seats/revoke", json={"seat": "us"}).json()["seats"]
    assert [one.client.get("api/pulse").status_code for one in (first, second, other)] == [403, 403, 200]
    fresh = next(seat["link"] for seat in listed if seat["name"] == "us")
    assert Person(fresh, club.browser()).look().status["your_move"]


def test_a_game_that_takes_anothers_name_does_not_take_its_seats(club):
    seated = club.seat("umpire")
    club.restart(seated)
    Path(GAME).unlink()
    club.add(raid())
    assert seated.client.get("api/outlook").status_code == 403
    assert club.seat("umpire").question and seated.client.get("api/outlook").status_code == 403


def test_a_host_who_plays_is_never_shown_the_umpires_view(club):
    host = club.host()
    person = Person(club.link("us"), host)
    assert '"only":"us"' in person.heard[-1]
    assert host.get("api/outlook").json()["receipt"] == "" and host.get("api/download").status_code == 403
    assert host.post("api/seats/revoke", json={"seat": "us"}).status_code == 200
    assert host.get("api/outlook").status_code == 403


def test_one_browser_holds_the_umpires_seat_and_the_projectors(club):
    client = club.seat("umpire").client
    client.get(club.link("projector"))
    told = [client.get("api/editable", params={"seat": seat}).status_code for seat in ("umpire", "projector", "us")]
    assert told == [200, 403, 403]


@pytest.mark.parametrize(
    "headers", [{"host": "elsewhere.example"}, {"origin": "http://elsewhere.example"}, {"sec-fetch-site": "cross-site"}]
)
def test_another_site_cannot_use_a_seats_cookie(club, headers):
    assert club.seat("us").client.get("api/pulse", headers=headers).status_code == 403
