"""Small made-up games, and what a player would say of them."""

import pytest

from hotwash.adapters.testing.stored import new_log
from hotwash.domain import events as ev
from hotwash.projections.debrief import sides, summary
from hotwash.projections.debrief.account import Account
from hotwash.projections.debrief.commanders import commanders
from hotwash.projections.debrief.english import with_article
from hotwash.projections.debrief.statements import toll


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
    assert told(account)[0].endswith("Red 1 killed a man of Blue 1.")
    assert told(account)[1] == "Blue 1 was extracted."


def test_one_man_who_is_hit_twice_is_not_two_men():
    hits = hit("Sniper", 1, "red-1", "recovered"), hit("Sniper", 2, "red-1", "wounded")
    assert told(game(unit("Sniper", strength=1), *hits))[0].endswith("Red 1 wounded Sniper.")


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
        ([("held", "red", "a1")], ["Red took a1."]),
        ([("_towns-blue", ("a1",), None), ("_towns-red", ("a1",), None)], ["Red took a1."]),
        ([("_scouted-red", ("a1",), None)], []),
        ([("searched", ("a1",), None), ("searched", ("a1", "a2"), None)], ["a1 and a2 were searched."]),
        ([("mines-laid", ("a1",), None)], ["Mines laid: a1."]),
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
    lesson = "three came from Red 1 in turn 1, before Blue 2 put a stop to it in turn 2."
    assert f"Of the four casualties among Blue, {lesson}" in [one.text for one in sides.lessons(account)]


def test_men_who_were_hit_twice_are_counted_once_and_not_called_hits():
    wounds = [hit("Blue 1", k, "red-2", "wounded") for k in (1, 2, 3)]
    account = game(*wounds, *(hit("Blue 1", k, "red-1") for k in (1, 2, 3)))
    assert sides.lessons(account)[0].text.startswith("All three casualties among Blue came from Red ")


def test_the_umpires_edit_is_told_however_much_else_happened():
    points = [ev.PointsScored(side="red", points=9, reason=f"{rule} " * 300, rule=rule) for rule in "abcde"]
    texts = told(game(*points, ev.UmpireEdited(words=("move", "red-1", "a1"), author="Ann", reason="Slip")))
    assert texts[-1] == "Umpire: move Red 1 to a1 (Ann: Slip)."
    assert len(texts) < 6


def test_a_rescue_happens_where_the_carrier_is_and_not_where_the_mans_unit_is():
    carried = hit("Blue 1", 1, "red-1", "wounded", carrier="truck")
    account = game(unit("Truck", place="a1"), carried, hit("Blue 1", 1, "red-1", "wounded", fate="evacuated"))
    assert [one.place for one in account.of("fate")] == ["a1"]
    assert "A casualty of Blue 1 was evacuated." in told(account)


def test_the_side_that_fired_first_is_not_said_to_have_replied():
    hits = hit("Blue 1", 1, "red-1"), hit("Red 1", 1, "blue-1", side="red"), hit("Blue 1", 2, "red-1")
    assert told(game(*hits))[1] == "In the same fight, Red 1 killed two men of Blue 1."


def test_one_sides_separate_kills_are_one_sentence():
    hits = hit("Red 1", 1, "blue-1", side="red"), hit("Red 2", 1, "blue-2", side="red")
    (text,) = told(game(*hits))
    assert "killed two men from" in text


@pytest.mark.parametrize(
    ("reasons", "points", "expected"),
    [
        (["Destroyed the dock", "Destroyed the pump"], 2, "scored four points for destroying the dock and the pump"),
        (["Blue 1 rescued"], 5, "scored five points for rescuing Blue 1"),
        (["Towns held"], 8, "scored eight points for holding towns"),
        (["Blue 1 survives"], 1, "scored one point for “Blue 1 survives”"),
        (["Starting points"], 1, "scored one point for “Starting points”"),
        (["Blue 1 killed"], -3, "lost three points for “Blue 1 killed”"),
    ],
)
def test_points_are_told_in_a_sentence_that_claims_no_more_than_their_reason(reasons, points, expected):
    awards = [ev.PointsScored(side="blue", points=points, reason=reason) for reason in reasons]
    assert told(game(*awards)) == [f"Blue {expected}."]


def test_what_is_scored_every_turn_is_told_once():
    award = ev.PointsScored(side="red", points=1, reason="Towns held")
    assert len(told(game(award, ev.TurnStarted(turn=2), award, ev.TurnStarted(turn=3), award))) == 1


def test_the_capture_that_won_the_game_outweighs_its_fights_and_the_final_count_is_no_turning_point():
    taken = ev.MarkerChanged(marker="held", value="red", place="a1")
    count = ev.PointsScored(side="red", points=50, reason="Ground")
    account = game(hit("Blue 1", 1, "red-1"), taken, count, ev.GameEnded(result="Red wins by holding a1."))
    assert [incident.kind for incident in account.heaviest()] == ["control", "fight"]
    assert "Red took a1 in turn 1." in [one.text for one in summary.story(account)]


def test_the_cost_says_how_many_of_the_losses_were_killed():
    account = game(hit("Blue 1", 1, "red-1"), hit("Blue 1", 2, "red-1", "wounded"))
    assert summary.story(account)[-1].text == "By turn 1, Blue had lost two men (one killed)."


def test_a_sides_name_takes_an_article_only_where_english_is_sure_to_want_one():
    wanting = ["US", "Marines", "French", "British", "Militia", "Green patrol", "Axis"]
    assert [with_article(name) for name in wanting] == [f"the {name}" for name in wanting]
    bare = ["Blue", "UNITA", "Prussia", "Chris", "Texas", "Player 1"]
    assert [with_article(name) for name in bare] == bare
    assert (with_article("The West"), with_article("Communist")) == ("the West", "the Communists")


def test_each_person_is_told_their_own_orders_hits_and_dice():
    def acts(player, team, *faces):
        order = ev.ChoiceMade(side="blue", unit=team, topic="action", choice="fire", by="person", player=player)
        return order, ev.DiceRolled(side="blue", sides=6, faces=faces, source="typed", player=player), ev.StepEnded()

    events = [*new_log().line().events, *acts("Ann", "blue-1", 6, 6, 5), hit("Red 1", 1, "blue-1", side="red")]
    bobs = len(events) + 1
    events += [*acts("Bob", "blue-2", 1), *acts("Ann", "blue-1", 4, 3), hit("Blue 2", 1, "red-1")]
    found = commanders(Account(events), events, "blue")
    assert [one.text for one in found["Ann"]] == [
        "Ann gave two orders, to Blue 1.",
        "Those units inflicted one casualty and took none.",
        "Ann threw five d6s, which averaged 4.8 against an expected 3.5.",
    ]
    assert found["Bob"] == [
        ("Bob gave one order, to Blue 2.", bobs),
        ("Those units inflicted no casualties and took one.", len(events)),
        ("Bob threw one d6.", bobs + 1),
    ]


def test_a_dead_man_who_is_brought_home_is_a_body():
    account = game(hit("Blue 1", 1, "red-1"), hit("Blue 1", 1, "red-1", fate="evacuated"))
    assert "The body of a man of Blue 1 was evacuated." in told(account)


def test_a_prisoner_who_is_recovered_is_freed_and_not_wounded_again():
    changes = [hit("Blue 1", 1, "red-1", status) for status in ("wounded", "captured", "wounded")]
    account = game(changes[0], ev.TurnStarted(turn=2), changes[1], ev.TurnStarted(turn=3), changes[2])
    assert told(account)[1:] == ["A man of Blue 1 was captured.", "A man of Blue 1 was freed."]


def test_a_place_that_changes_hands_thrice_in_a_turn_ends_with_its_holder():
    account = game(*(ev.MarkerChanged(marker="held", value=side, place="a1") for side in ("red", "blue", "red")))
    assert told(account) == ["Red took a1.", "Blue took a1.", "Red took a1."]


def test_a_long_column_is_counted_and_not_listed():
    teams = [unit(name) for name in ("Able", "Baker", "Charlie", "Dog", "Easy", "Fox")]
    moves = [ev.UnitMoved(unit=team.unit, origin="c3", place="a1") for team in teams]
    assert "Blue moved six units to a1." in told(game(*teams, *moves))


def test_the_cost_is_linked_to_a_loss_and_counts_a_figure_by_his_last_hit():
    hits = hit("Sniper", 1, "red-1", "recovered"), hit("Sniper", 2, "red-1"), hit("Blue 1", 1, "red-1", "recovered")
    account = game(unit("Sniper", strength=1), *hits)
    assert summary.story(account)[-1].n == account.of("hit")[1].n
    assert toll(account.of("hit")[:2], account.names).startswith("Blue lost one ")


@pytest.mark.parametrize(("missed", "is_told"), [("Extract every target", True), ("Have no man killed", False)])
def test_an_unfinished_search_is_a_lesson_if_what_it_was_finding_is_a_missed_objective(missed, is_told):
    """The house has six rooms."""
    rooms = "hall", "yard", "office", "store", "salon"
    opening = new_log("gothic-serpent").line().events[0]
    found = {"casualty": "t", "unit": "t", "side": "militia", "name": "Target 1", "place": "hall"}
    events = [opening, ev.TurnStarted(turn=4), ev.MarkerChanged(marker="rooms-searched", value=rooms)]
    events += [ev.CasualtyChanged(**found, status="prisoner", men=1), ev.TurnStarted(turn=12)]
    lesson = (
        "The search was left unfinished: the stairwell was never searched. "
        "It stopped at the salon in turn 4, and the game ran to turn 12."
    )
    assert list(sides.unfinished_searches(Account(events), missed)) == [(lesson, 3)] * is_told


def test_a_side_counts_only_the_enemys_orders_that_it_saw_and_says_so():
    order = {"side": "red", "unit": "red-1", "topic": "action", "choice": "fire", "by": "person"}
    events = [*new_log().line().events, ev.ChoiceMade(**order), ev.StepEnded()]
    events += [ev.ChoiceMade(**order, seen_by=("red",)), ev.StepEnded()]
    known = [commanders(Account(events, viewer), events, "red")[None][0].text for viewer in ("red", "blue")]
    assert known == ["Red gave two orders.", "As far as this view shows, Red gave one order."]
