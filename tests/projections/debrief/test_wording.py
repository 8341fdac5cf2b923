"""Small made-up games, and what a player would say of them."""

import pytest

from hotwash.adapters.testing.stored import new_log
from hotwash.domain import events as ev
from hotwash.projections.debrief import sides, summary
from hotwash.projections.debrief.account import Account


def game(*events, side=None):
    """A freeform game in its first turn. Blue 1 and 2 and Red 1 and 2 have four men each."""
    return Account([*new_log().line().events, *events, ev.StepEnded()], side)


def told(account):
    return [statement.text for _, statements in sorted(account.told().items()) for statement in statements]


def unit(name, side="blue", place="c3", strength=4, **more):
    key = name.lower().replace(" ", "-")
    return ev.UnitPlaced(unit=key, side=side, kind="infantry", name=name, place=place, strength=strength, **more)


def hit(target, k, by=None, status="dead", side="blue", **more):
    key, men = target.lower().replace(" ", "-"), int(status in ("dead", "wounded", "captured"))
    record = {"casualty": f"{key}-{k}", "unit": key, "side": side, "name": target, "status": status, "men": men}
    return ev.CasualtyChanged(**record, hit_by=by, **more)


def test_a_firefight_is_told_once_by_formation_with_what_came_of_each_hit():
    account = game(
        unit("Chalk 3 Alpha"),
        unit("Chalk 3 Bravo"),
        hit("Chalk 3 Alpha", 1, "red-1", "wounded", weapon="RPG"),
        hit("Chalk 3 Alpha", 1, "red-1", "recovered", weapon="RPG"),
        hit("Chalk 3 Bravo", 1, "red-1", weapon="RPG"),
        hit("Chalk 3 Bravo", 2, "red-1", weapon="RPG"),
        ev.PointsScored(side="red", points=2, reason="Kill", unit="chalk-3-bravo"),
        hit("Red 1", 1, "chalk-3-alpha", side="red"),
        ev.UnitChanged(unit="red-1", strength=0),
        ev.UnitRemoved(unit="red-1", fate="wiped-out"),
    )
    assert told(account) == [
        "Red 1 (RPG) hit three men of Chalk 3: two dead, one back with his unit (Red +2).",
        "In return, Chalk 3 Alpha wiped out Red 1.",
    ]


def test_a_unit_that_drives_off_after_a_hit_was_not_removed_by_it():
    account = game(hit("Blue 1", 1, "red-1"), ev.UnitRemoved(unit="blue-1", fate="extracted"))
    assert told(account)[0].endswith("Red 1 accounted for a man of Blue 1.")
    assert told(account)[1] == "Blue 1 was extracted."


def test_one_man_who_is_hit_twice_is_not_two_men():
    hits = hit("Sniper", 1, "red-1", "recovered"), hit("Sniper", 2, "red-1", "wounded")
    assert told(game(unit("Sniper", strength=1), *hits))[0].endswith("Red 1 hit Sniper: wounded.")


def test_a_unit_that_was_only_revealed_has_not_moved():
    spy = {"unit": "spy", "side": "red", "kind": "infantry", "name": "Spy", "place": "a1", "strength": 2}
    events = ev.UnitPlaced(seen_by=("red",), **spy), ev.UnitRevealed(**spy)
    assert told(game(*events, side="blue")) == ["Spy was revealed at a1."]


def test_a_march_says_when_it_is_only_part_of_a_formation():
    teams = [unit(f"Chalk 3 {name}") for name in ("Alpha", "Bravo", "Heavy")]
    moves = [ev.UnitMoved(unit=team.unit, origin="c3", place="a1") for team in teams]
    assert "Part of Chalk 3 moved to a1." in told(game(*teams, *moves[:2]))
    assert "Chalk 3 moved to a1." in told(game(*teams, *moves))


@pytest.mark.parametrize(
    ("markers", "expected"),
    [
        ([("held", "red", "a1")], ["a1 passed to Red."]),
        ([("_towns-blue", ("a1",), None), ("_towns-red", ("a1",), None)], ["a1 passed to Red."]),
        ([("_scouted-red", ("a1",), None)], []),
        ([("searched", ("a1",), None), ("searched", ("a1", "a2"), None)], ["Searched: a1 and a2."]),
        ([("pool", ("a1", "a2"), None), ("pool", ("a1",), None)], []),
    ],
)
def test_markers_tell_of_places_taken_and_searched_and_of_nothing_else(markers, expected):
    events = [ev.MarkerChanged(marker=name, value=value, place=place) for name, value, place in markers]
    assert [text.lower() for text in told(game(*events))] == [text.lower() for text in expected]


def test_the_lead_is_dated_from_the_last_turn_in_which_it_changed():
    events = []
    for turn, (side, points) in enumerate([("blue", 5), ("red", 3), ("red", 3), ("blue", 0)], 2):
        events += [ev.TurnStarted(turn=turn), ev.PointsScored(side=side, points=points, reason="Ground")]
    assert "From turn 4 on, Red ended every turn ahead on points." in [one.text for one in summary.story(game(*events))]


def test_a_lesson_names_the_enemy_that_did_the_harm_and_who_stopped_it():
    hits = [hit("Blue 1", k, "red-1") for k in (1, 2, 3)] + [hit("Blue 2", 1, "red-2")]
    end = [ev.UnitChanged(unit="red-1", strength=0), ev.UnitRemoved(unit="red-1", fate="destroyed")]
    account = game(*hits, ev.TurnStarted(turn=2), hit("Red 1", 1, "blue-2", side="red"), *end)
    lesson = "Blue took three of four casualties from Red 1, in turn 1, before Blue 2 put a stop to it in turn 2."
    assert lesson in [one.text for one in sides.lessons(account)]


def test_the_umpires_edit_is_told_however_much_else_happened():
    points = [ev.PointsScored(side="red", points=9, reason="word " * 300, rule=rule) for rule in "abcde"]
    texts = told(game(*points, ev.UmpireEdited(words=("move", "red-1", "a1"), author="Ann", reason="Slip")))
    assert texts[-1] == "Umpire: move Red 1 to a1 (Ann: Slip)."
    assert len(texts) < 6


def test_a_rescue_happens_where_the_carrier_is_and_not_where_the_mans_unit_is():
    carried = hit("Blue 1", 1, "red-1", "wounded", carrier="truck")
    account = game(unit("Truck", place="a1"), carried, hit("Blue 1", 1, "red-1", "wounded", fate="evacuated"))
    assert [one.place for one in account.of("fate")] == ["a1"]
    assert "A man of Blue 1 was evacuated." in told(account)
