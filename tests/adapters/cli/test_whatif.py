"""odds, luck, whatif, balance and swings as a user types them, for every rule set."""

import csv
from collections import Counter

import pytest

from hotwash.adapters import api
from hotwash.adapters.testing.commands import hotwash
from hotwash.adapters.testing.conformance.cases import FIRST_SCENARIOS, every_scenario
from hotwash.adapters.testing.generated import generated
from hotwash.adapters.testing.stored import file_of, log_of
from hotwash.domain import registry
from hotwash.domain.events import UnitMoved
from hotwash.replays.review.moments import moments
from hotwash.replays.whatif.alternatives import whatif

pytestmark = pytest.mark.usefixtures("folder")
every_ruleset = pytest.mark.parametrize("scenario", FIRST_SCENARIOS)


def last_turn(events):
    return max(n for n, event in enumerate(events, 1) if event.type == "turn_started")


@pytest.mark.slow
@every_ruleset
def test_any_game_can_be_played_on_as_any_side_and_a_run_kept(scenario, folder):
    events = generated(scenario)
    file_of(folder / "g.hotwash", events)
    for side in [side for side, about in events[0].rulebook.sides.items() if not about.automatic]:
        ran = hotwash(f"whatif g.hotwash --at {last_turn(events)} -n 3 --as {side} --save best --name {side} --json")
        (result,) = ran.json()["results"]
        vp = hotwash(f"show g.hotwash --branch {side}-best --json").json()["vp"]
        assert (result["games"], result["unfinished"]) == (3, 0)
        assert vp.pop(side) - max(vp.values()) == result["runs"]["best"]["lead"]
    hotwash(f"audit g.hotwash --branch {side}-best")
    assert "Faces" in hotwash("luck g.hotwash").out


@pytest.mark.slow
def test_a_plan_gives_the_same_on_the_command_line_in_python_and_in_the_sheet(folder):
    plan, edit = "from t6: convoy leave", "umpire: move Chalk 4 Olympic Street C"
    hotwash("new g.hotwash --scenario gothic-serpent --seed 5")
    ran = hotwash(f"whatif g.hotwash -n 2 --workers 1 --try '{plan}' --try '{edit}' --csv plans.csv --json")
    with api.Game("g.hotwash") as game:
        assert game.whatif(tries=[plan, edit], games=2)["results"] == ran.json()["results"]
    with (folder / "plans.csv").open(encoding="utf-8-sig") as sheet:
        rows = [(row["measure"], row["name"], row["value"]) for row in csv.DictReader(sheet)]
    assert [row for row in rows if row[0] in ("given", "arrived")] == [
        ("given", plan, "2"),
        ("arrived", plan, "2"),
        ("given", edit, "2"),
    ]
    assert [int(row[2]) for row in rows if row[0] == "undone"] == [r["undone"] for r in ran.json()["results"]]


@every_scenario
def test_no_two_questions_of_a_game_share_a_key_and_so_their_luck(scenario, options):
    keys = Counter(
        e.key for e in generated(scenario, "sensible", 1, options) if hasattr(e, "side") and hasattr(e, "key")
    )
    assert [key for key, times in keys.items() if times > 1] == []


@pytest.mark.long
@every_scenario
def test_turning_points_as_the_umpire_and_each_side_for_a_game_that_a_different_bot_played(scenario, options, folder):
    events = generated(scenario, "random", 2, options)
    file_of(folder / "g.hotwash", events)
    for side in (None, *events[0].rulebook.sides):
        found = hotwash("swings g.hotwash -n 2 --json --workers 1" + (f" --as {side}" if side else "")).json()
        first, *_, last = found["curve"]
        assert (last["n"], found["unfinished"]) == (len(events), 0)
        parts = found["choices"]["mean"] + found["dice"]["mean"] + found["unexplained"]
        assert parts == pytest.approx(last["mean"] - first["mean"])
        assert all(side is None or side in (events[s["n"] - 1].seen_by or [side]) for s in found["swings"])


@pytest.mark.parametrize("scenario", ["angola", "dimmetrus", "frontier"])
def test_moving_every_hidden_unit_changes_nothing_for_the_side_that_cannot_see_them(scenario):
    events = list(generated(scenario))
    line = log_of(events).line()
    side, n, hidden = next(
        (side, moment.after, hidden)
        for side in events[0].rulebook.sides
        for moment in reversed(moments(line, side))
        if (hidden := [u for u in line.state(moment.after).units.values() if u.seen_by and side not in u.seen_by])
    )
    moves = [
        UnitMoved(seen_by=unit.seen_by, unit=unit.id, origin=unit.place, place=place)
        for place in (None, hidden[0].place)
        for unit in hidden
    ]
    worlds = (
        log_of([*events[: n - 1], *half, events[n - 1]]).line() for half in (moves[: len(hidden)], moves[len(hidden) :])
    )
    a, b = (whatif(world, len(world), [], 3, side) for world in worlds)
    assert a["redealt"]
    assert (a["results"], a["rolls"]) == (b["results"], b["rolls"])


def test_the_verdict_comes_first_and_the_bot_is_named():
    hotwash("new g.hotwash --scenario freeform --seed 1")
    ran = hotwash('whatif g.hotwash --try "points blue 5 end-game" --try "points red 2 end-game" -n 10')
    assert ran.out.splitlines()[1:3] == [
        '"points blue 5 end-game" gives the best lead for Blue: +7.0 against "points red 2 end-game".',
        "10 generated games of each, sharing their dice, played by the sensible bot (seed 1). "
        "Ranges are 95% intervals.",
    ]
    assert "Games by final lead for Blue" in ran.out
    assert ran.err == ""
    for_red = hotwash('whatif g.hotwash --try "points red 2 end-game" --for red -n 2 --json').json()
    assert for_red["results"][0]["lead"]["mean"] == 2


def test_swings_links_each_to_its_event():
    hotwash("new g.hotwash --scenario freeform --seed 1")
    hotwash("do g.hotwash points blue 50 end-game")
    out = hotwash("swings g.hotwash -n 8").out
    assert out.startswith("Plan or dice? It is inconclusive.")  # with no rules, no order can be shown to be better
    assert "+50 to Blue" in out


def test_balance_varies_readings_and_optional_rules_together_and_writes_a_sheet(folder):
    book = registry.ruleset("st-nazaire").rulebook
    (reading, about), option = next(iter(book.readings.items())), next(iter(book.options))
    a, b, *_ = about.values
    command = "balance st-nazaire --bot random -n 2 --json"
    found = hotwash(f"{command} --vary {reading}={a},{b} --vary {option}=off,on --csv b.csv").json()
    alone = hotwash(f"{command} --reading {reading}={b} --option {option}").json()["results"][0]
    assert found["results"][3] == alone | {"tried": f"{reading}={b}, {option}=on"}
    rows = list(csv.DictReader((folder / "b.csv").read_text("utf-8-sig").splitlines()))
    assert [float(row["value"]) for row in rows if row["measure"] == "lead"] == [
        result["lead"]["mean"] for result in found["results"]
    ]
    assert sum(int(row["value"]) for row in rows if row["measure"] == "histogram") == 4 * 2
    assert "already exists" in hotwash(f"{command} --csv b.csv", code=2).err


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("whatif g.hotwash -n 0", "from 1 to 1,000,000"),
        ("whatif g.hotwash -n 1000001", "from 1 to 1,000,000"),
        ("whatif g.hotwash --workers 0", "from 1 to 61"),
        ("whatif g.hotwash --bot clever", "no bot 'clever'"),
        ("whatif g.hotwash --bot green=random", "no side 'green'"),
        ("whatif g.hotwash --try 'move blue-9'", "cannot be played just after event"),
        ("whatif g.hotwash --save middle", "no run to save 'middle'"),
        ("whatif g.hotwash --save best --name 7", "cannot be an id"),
        ("whatif g.hotwash --csv g.hotwash --force", "is the file being read"),
        ("whatif g.hotwash" + " --try end-game" * 25, "the limit is 24"),
        ("swings g.hotwash -n 10001", "from 1 to 10,000"),
        ("balance freeform --vary turns", "not written KEY=A,B"),
        ("balance freeform --vary turnz=1,2", "Did you mean turns?"),
        ("balance freeform --vary turns=1,many", "turns"),
        ("balance freeform --vary turns=1 --vary Turns=2", "varied twice"),
        ("balance freeform --vary turns=1,2,3,4,5 --vary title=a,b,c,d,e", "the limit is 24"),
        ("odds g.hotwash", "No roll is open"),
    ],
)
def test_a_mistake_is_refused_and_nothing_is_written(command, cause):
    hotwash("new g.hotwash --scenario freeform")
    before = hotwash("status g.hotwash --json").json()
    assert cause in hotwash(command, code=2).err
    assert hotwash("status g.hotwash --json").json() == before


def test_a_finished_game_needs_an_earlier_position_and_a_saved_name_is_not_reused():
    hotwash("new g.hotwash --scenario freeform")
    hotwash("whatif g.hotwash -n 3 --save 2")
    assert "already a branch called what-if-2" in hotwash("whatif g.hotwash -n 3 --save 2", code=2).err
    assert "Give an earlier position" in hotwash("whatif g.hotwash --branch what-if-2", code=2).err
