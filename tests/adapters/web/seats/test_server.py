"""A shared server on a loopback port: pushed updates, the command, a crash, and a club's folder."""

import contextlib
import re
import shutil
import socket
import ssl
import subprocess
import sys
import time
from pathlib import Path
from threading import Event, Semaphore, Thread

import httpx
import pytest

from hotwash.adapters.storage.sqlite_store import create_file
from hotwash.adapters.testing.commands import hotwash
from hotwash.adapters.testing.stored import new_log
from hotwash.adapters.web import folder as folders
from hotwash.adapters.web.jobs import Jobs, Subject
from hotwash.adapters.web.seats import limits
from tests.adapters.web.seats.club import GAME, Person, choices, raid
from tests.adapters.web.server import sharing_folder

pytestmark = pytest.mark.slow


def link(sharing, name, game=GAME):
    return next(link for seat, link in sharing.links(game) if seat.name == name)


@contextlib.contextmanager
def updates(person):
    """Yields the versions that a seat is pushed, each once."""

    def versions(lines, last=None):
        for line in lines:
            if line and line != last:
                yield (last := line).removeprefix("data: ")

    with person.client.stream("GET", "api/updates") as reply:
        assert reply.status_code == 200
        yield versions(reply.iter_lines())


def test_updates_are_pushed_a_seat_that_was_away_catches_up_and_a_revoked_one_is_cut_off(folder, monkeypatch):
    create_file(Path(GAME), new_log().rows())
    monkeypatch.setattr(limits, "PAGES_A_SEAT", 1)
    with sharing_folder(folder) as sharing:
        blue, red, away = (Person(link(sharing, name)).look() for name in ("blue", "red", "spectator"))
        with updates(red) as pushed:
            assert next(pushed) == red.status["version"]
            assert red.client.get("api/updates").status_code == 429
            blue.says("move blue-1 c3")
            assert next(pushed) == red.look().status["version"]
            hotwash(f"do {GAME} move blue-2 c4")
            assert next(pushed) == red.look().status["version"]
            with httpx.Client(trust_env=False) as host:
                host.get(sharing.host_link)
                host.post(f"{blue.client.base_url}api/seats/revoke", json={"seat": "red"})
            assert list(pushed) == []
        with updates(away) as pushed:
            assert next(pushed) != away.status["version"]
            assert all(move in away.look().heard[-1] for move in ("Blue 1", "Blue 2"))


def test_only_active_games_stay_in_memory(club, monkeypatch):
    club.add(new_log()).add(new_log(), "other.hotwash")
    blue, _ = club.seat("blue"), club.seat("red", "other.hotwash")
    monkeypatch.setattr(folders, "CLOSE_AFTER_SECONDS", -1)
    club.folder.when_idle()
    club.browser().get("/games/other.hotwash/api/outlook")
    blue.says("move blue-1 c3")
    assert list(club.folder._open) == [GAME]


def test_what_ifs_wait_for_room_and_cancel_no_other_games():
    slots, begun, go_on = Semaphore(1), Event(), Event()
    first, second, third = games = [Jobs(), Jobs(), Jobs()]
    for jobs in games:
        jobs.slots = slots

    def work(_):
        begun.set()
        go_on.wait()
        return "done", None

    first.start(work, Subject("whatif", None))
    begun.wait()
    for jobs in (second, third):
        jobs.start(lambda _: ("quick", None), Subject("whatif", None))
    second.end()
    assert "while it waited" in second.get(1).status()["error"] and not first.get(1).stop.is_set()
    go_on.set()
    for jobs in (first, third):
        jobs.get(1)._thread.join()
    assert [jobs.get(1).status()["result"] for jobs in games] == ["done", None, "quick"]


def test_play_goes_on_while_the_umpire_runs_a_what_if(club):
    one, umpire = club.add(raid()).seat("chalk-1"), club.seat("umpire")
    job = f"jobs/{umpire.post('whatif', games=100_000, bot='random').json()['job']}"
    one.says("chalk-1-alpha hold")
    while (status := umpire.client.get(f"api/{job}").json())["done"] < 3:
        assert status["running"], status
        time.sleep(0.2)
    one.look().says("chalk-1-bravo hold")
    assert umpire.client.get(f"api/{job}").json()["running"]
    umpire.post(f"{job}/stop")


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--host 127.0.0.1", "Add --share"),
        ("--share --host 127.0.0.1 --as blue", "its own view"),
        ("--share --host 127.0.0.1 --port 0 --url https://club.example/games", "with no path"),
    ],
)
def test_flags_that_make_no_sense_are_refused(club, flags, said):
    club.add(new_log())
    assert said in hotwash(f"serve {GAME} --no-open {flags}", code=2).err


@contextlib.contextmanager
def command(port, *flags):
    """Yields the process of `hotwash serve --share`, and the links that it printed."""
    words = ["serve", GAME, "--share", "--host", "127.0.0.1", "--port", str(port), "--no-open", *flags]
    with subprocess.Popen([sys.executable, "-m", "hotwash.adapters.cli", *words], stdout=subprocess.PIPE) as server:
        try:
            links = {}
            while "projector" not in links:
                line = server.stdout.readline().decode()
                assert line, "It stopped."
                links |= re.findall(r"^(\S+) +(http\S+)", line)
            yield server, links
        finally:
            server.kill()


def test_a_killed_server_loses_no_acknowledged_order_and_starts_again_as_it_was(folder):
    create_file(Path(GAME), new_log().rows())
    hotwash(f"settings {GAME} --bot red=random")
    acknowledged, enough = [], Event()

    def play():
        with contextlib.suppress(httpx.TransportError):
            for k in range(1, 10_000):
                blue.look().says(f"points blue {k}")
                acknowledged.append(str(k))
                if k == 8:
                    enough.set()
        enough.set()

    with command(0) as (server, links):
        blue = Person(links["blue"])
        (playing := Thread(target=play)).start()
        assert enough.wait(120)
        server.kill()
        playing.join()
    with command(blue.client.base_url.port) as (_, again):
        assert blue.look().status["past"] == "stands"
        assert blue.client.get("api/settings").json()["bots"] == {"red": "random"}
        assert Person(links["spectator"]).look().head == Person(again["spectator"]).look().head
    logged = [word for _, word in choices() if word.isdigit()]
    assert len(acknowledged) >= 8 and logged in (acknowledged, [*acknowledged, str(len(acknowledged) + 1)])
    hotwash(f"verify {GAME}")


@pytest.mark.long
def test_a_game_is_played_through_the_manuals_proxy_with_tls(folder):
    if not (caddy := shutil.which("caddy")):
        pytest.skip("This needs Caddy: `apt install caddy`, or conda-forge's.")
    with socket.create_server(("127.0.0.1", 0)) as one, socket.create_server(("127.0.0.1", 0)) as other:
        outer, inner = one.getsockname()[1], other.getsockname()[1]
    manual = (Path(__file__).parents[4] / "docs/seats.md").read_text("utf-8")
    site = re.search(r"club\.example \{\n.*?\n\}", manual, re.DOTALL)[0].replace("8765", str(inner))
    # On loopback there is no public name to certify, so Caddy signs for itself, and nothing is told to trust it.
    options = "admin off\nlocal_certs\nskip_install_trust\nauto_https disable_redirects"
    options += f"\nstorage file_system {folder}/tls"
    site = site.replace("club.example {", f"localhost:{outer} {{\nbind 127.0.0.1")
    Path("Caddyfile").write_text(f"{{\n{options}\n}}\n{site}\n")
    create_file(Path(GAME), new_log().rows())
    with (
        command(inner, "--url", f"https://localhost:{outer}") as (_, links),
        subprocess.Popen([caddy, "run"], env={"HOME": str(folder)}) as proxy,
    ):

        def browser():
            trusted = ssl.create_default_context(cafile="tls/pki/authorities/local/root.crt")
            return httpx.Client(
                verify=trusted, trust_env=False, timeout=60, headers={"origin": f"https://localhost:{outer}"}
            )

        try:
            stranger = None
            while stranger is None:
                assert proxy.poll() is None
                with contextlib.suppress(OSError, httpx.TransportError):
                    stranger = browser().get(f"https://localhost:{outer}/api/outlook")
                time.sleep(0.2)
            assert stranger.status_code == 403, "The proxy is on this machine, and that must earn its visitors nothing."
            blue, red = (Person(links[name], browser()).look() for name in ("blue", "red"))
            assert all(cookie.secure for cookie in blue.client.cookies.jar)
            with updates(red) as pushed:
                next(pushed)
                blue.says("move blue-1 c3")
                assert next(pushed) == red.look().status["version"]
        finally:
            proxy.kill()
    assert choices()[-1] == ("blue", "c3")
