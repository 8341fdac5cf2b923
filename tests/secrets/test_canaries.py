"""Nothing that a side can run shows it a secret. A new command, method or route is tried here by existing."""

from pathlib import Path

import pytest
import uvicorn

from hotwash.adapters.reports import markdown
from hotwash.adapters.runners.processes import ProcessRunner
from hotwash.adapters.storage.sqlite_store import open_log
from hotwash.adapters.web import jobs
from hotwash.replays.review import swings
from tests import hill
from tests.secrets import entry_points
from tests.secrets.arguments import calls
from tests.secrets.canaries import GAME, PLANTED, plant

WITHOUT_A_SIDE = {
    "demo": "plays a game of its own",
    "scenarios": "opens no game",
    "check": "opens no game",
    "balance": "opens no game",
    "rules": "reads only the rulebook and the readings, which every side knows",
    "verify": "checks the whole file, so it is for whoever holds every secret",
}
UMPIRES_ROUTES = {"POST /api/umpire", "POST /api/promote", "POST /api/ruling", "GET /api/remedies"}
UMPIRES_ROUTES |= {"GET /api/values", "POST /api/values/try"}
UMPIRES_ROUTES |= {f"POST /api/correction/{act}" for act in ("preview", "draft", "accept")}
"""These must refuse a side every time."""

HILL_WITH_A_RESERVE = {
    '        table.cite("act")\n': """\
        table.roll("fire", "blue")
        with table.secretly("red"):
            table.roll("fire", table.place("reserve-4", "red", "squad", None))
""",
    "RULES = RuleSet(": """\
def redeal(table, side, whim):
    for unit in [unit for unit in table.state.units.values() if not unit.is_seen_by(side)]:
        table.remove(unit, "dealt again")
    for mark in [mark for mark in table.state.marked.values() if mark.seen_by]:
        table.mark(mark.marker, None)

RULES = RuleSet(redeal=redeal,""",
}
"""The example rule set, given a secret. It is far quicker to play than the real games."""

GAMES = [
    ("hill", "blue", 1),
    *(pytest.param(("dimmetrus", "coalition", seed), marks=pytest.mark.long) for seed in (2, 3)),
    *(pytest.param(("angola", side, 1), marks=pytest.mark.long) for side in ("communist", "anti-communist")),
]


@pytest.fixture(scope="module", params=GAMES, ids=str)
def planted(request, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        if request.param[0] == "hill":
            hill.install(patch, tmp_path_factory.mktemp("rules"), HILL_WITH_A_RESERVE)
        yield plant(tmp_path_factory.mktemp("planted"), *request.param)


@pytest.fixture(autouse=True)
def in_this_process(monkeypatch):
    """`serve` returns at once, jobs play one game with no workers, and a picture stays SVG so that it can be read."""
    monkeypatch.setattr(uvicorn.Server, "run", lambda *_: None)
    monkeypatch.setattr(jobs, "ProcessRunner", lambda _, *rest: ProcessRunner(1, *rest))
    monkeypatch.setattr(swings, "_default_games", lambda *_: 1)
    monkeypatch.setattr(markdown, "png", lambda svg, _: svg.encode())


def attempts(planted, entry, side):
    """Each call's arguments, whether it succeeded, and the canaries that it showed and had not been given."""
    for arguments in calls(planted, entry.name, entry.parameters):
        with entry_points.fresh_copy(planted) as written:
            succeeded, said = entry.call(side, arguments)
            found = planted.found_in(f"{said}\n{written()}") - planted.found_in(repr(arguments))
            if found and side:
                with open_log(Path(GAME)) as log:
                    found -= planted.revealed(log)
        yield arguments, succeeded, found


@pytest.mark.slow
@pytest.mark.parametrize("entries", [entry_points.commands, entry_points.methods, entry_points.routes])
def test_a_side_finds_no_canary_where_the_umpire_finds_them_all(planted, entries):
    leaks, never_succeeded, unfound = [], set(), set(PLANTED)
    for entry in entries(planted):
        tried = list(attempts(planted, entry, planted.side))
        leaks += [f"{entry.title} {arguments}: {sorted(found)}" for arguments, _, found in tried if found]
        if any(succeeded for _, succeeded, _ in tried) == (entry.title in UMPIRES_ROUTES):
            never_succeeded.add(entry.title)
    assert not leaks, "\n".join(leaks)
    assert not never_succeeded, "Give these good arguments in arguments.py."
    for entry in entries(planted):
        for _, _, found in attempts(planted, entry, None):
            unfound -= found
            if not unfound:
                return
    pytest.fail(f"Not even the umpire was shown {sorted(unfound)}.")


def test_every_command_takes_a_side_or_has_a_reason_not_to():
    commands = entry_points.all_commands()
    assert {name for name in commands if not entry_points.takes_a_side(commands[name])} == WITHOUT_A_SIDE.keys()
