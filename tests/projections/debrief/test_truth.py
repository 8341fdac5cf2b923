"""What the debrief says of generated games, against a count of their events that uses none of its code."""

import re
from collections import Counter
from functools import cache

import pytest

from hotwash.adapters.testing.generated import generated
from hotwash.projections.debrief import sides, summary
from hotwash.projections.debrief.account import Account
from hotwash.projections.debrief.commanders import commanders
from hotwash.projections.debrief.wording import tell

WORDS = dict(
    zip(
        ["a", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"],
        [1, *range(1, 11)],
        strict=True,
    )
)
NUMBER = rf"(\d+|{'|'.join(WORDS)})"
OTHERS = ("gothic-serpent", "angola", "dimmetrus", "space-marines", "frontier", "patrol", "quatre-bras")
every_game = pytest.mark.parametrize(
    "scenario", ["st-nazaire", "freeform", *(pytest.param(name, marks=pytest.mark.slow) for name in OTHERS)]
)


def value(word):
    return WORDS.get(word) or int(word)


@cache
def account_of(scenario):
    return Account(generated(scenario))


def numbered(scenario, kind):
    """Each event of a type, with its number and turn."""
    turn = 0
    for n, event in enumerate(generated(scenario), 1):
        turn = event.turn if event.type == "turn_started" else turn
        if event.type == kind:
            yield n, turn, event


def side_names(scenario):
    return {key: side.name.lower() for key, side in generated(scenario)[0].rulebook.sides.items()}


@every_game
def test_the_points_in_a_turns_incidents_add_up_to_those_that_it_scored(scenario):
    account, names, stated, scored = account_of(scenario), side_names(scenario), Counter(), Counter()
    for incident in account.incidents:
        text = " ".join(statement.text for statement in tell(incident, account.names)).lower()
        for name, points in re.findall(rf"[( ]({'|'.join(names.values())}) ([+-]\d+)[,)]", text):
            stated[incident.turn, name] += int(points)
        for name, verb, points in re.findall(
            rf"({'|'.join(names.values())})s? (scored|began with|lost) {NUMBER} point", text
        ):
            stated[incident.turn, name] += value(points) * (-1 if verb == "lost" else 1)
    for _, turn, event in numbered(scenario, "points_scored"):
        scored[turn, names[event.side]] += event.points
    assert scored
    assert stated == scored


@every_game
def test_every_casualty_is_in_one_fight_whose_sentences_count_no_other(scenario):
    account, firsts = account_of(scenario), {}
    for n, _, event in numbered(scenario, "casualty_changed"):
        firsts.setdefault(event.casualty, n)
    events = generated(scenario)
    fights = [incident for incident in account.incidents if incident.kind == "fight"]
    hits = [hit.n for fight in fights for hit in fight.of("hit")]
    assert len(hits) == len(set(hits))
    assert set(firsts.values()) <= set(hits)
    for fight in fights:
        for text, n in tell(fight, account.names):
            first = events[n - 1]
            own = [e for hit in fight.of("hit") if (e := events[hit.n - 1]).side == first.side]
            own = [event for event in own if bool(event.hit_by) == bool(first.hit_by)]
            if found := re.search(rf"lost {NUMBER} strength", text):
                assert value(found[1]) == sum(event.men for event in own), text
            if found := re.search(rf"(?:hit|killed|wounded|accounted for) {NUMBER} m[ae]n", text):
                assert value(found[1]) == sum({event.casualty: max(event.men, 1) for event in own}.values()), text


@every_game
def test_the_story_gives_each_sides_true_losses_and_the_true_first_hit(scenario):
    statuses, names = generated(scenario)[0].rulebook.statuses, side_names(scenario)
    records = list(numbered(scenario, "casualty_changed"))
    lost = Counter()
    for event in {event.casualty: event for _, _, event in records}.values():
        lost[names[event.side]] += max(event.men, 1) * (statuses[event.status].grade in ("down", "dead"))
    story = summary.story(account_of(scenario))
    stated = re.findall(rf" ({'|'.join(names.values())})s? (?:lost |had lost )?{NUMBER}\b", story[-1].text.lower())
    assert {name: value(count) for name, count in stated} == +lost
    n, turn, _ = next(record for record in records if record[1])
    (first,) = [statement for statement in story if re.search("first (blood|loss)", statement.text)]
    assert first.n == n
    assert re.search(rf"in turn {turn}\b", first.text)


@every_game
def test_a_lessons_share_of_the_casualties_is_true(scenario):
    events, names = generated(scenario), side_names(scenario)
    for text, n in sides.lessons(account_of(scenario)):
        linked = events[n - 1]
        own = [event for _, _, event in numbered(scenario, "casualty_changed") if event.side == linked.side]
        assert names[linked.side] in text.lower()
        harm = "casualties among" if events[0].rulebook.strength == "men" else "hits on"
        if found := re.search(rf"(?:Of the|All) {NUMBER} {harm} .+?(?:, {NUMBER})? (?:came|fell) (from)?", text):
            men = {event.casualty: max(event.men, 1) for event in reversed(own)}
            assert value(found[1]) == sum(men.values())
            if found[3]:
                struck = {event.casualty for event in own if event.hit_by == linked.hit_by}
                assert value(found[2] or found[1]) == sum(men[casualty] for casualty in struck)
        elif found := re.search(rf" gave (.+?) (?:all|{NUMBER} of) their {NUMBER} point", text):
            scores = [e for _, _, e in numbered(scenario, "points_scored") if names[e.side] in found[1].lower()]
            assert value(found[3]) == sum(e.points for e in scores)
            for_ground = sum(e.points for e in scores if e.reason.startswith("Holding"))
            assert value(found[2] or found[3]) <= value(found[3]) - for_ground
        else:
            scores = [e.points for _, _, e in numbered(scenario, "points_scored") if e.side == linked.side]
            assert value(re.search(rf"{NUMBER} points?\.", text)[1]) == -sum(one for one in scores if one < 0)


@every_game
def test_a_sides_dice_are_those_in_the_log(scenario):
    account, thrown = account_of(scenario), []
    for _, _, roll in numbered(scenario, "dice_rolled"):
        theirs = roll.opposed.dice if roll.opposed and roll.opposed.side else 0
        owners = [roll.side] * (len(roll.faces) - theirs) + [roll.opposed and roll.opposed.side] * theirs
        thrown += zip(owners, roll.sizes, roll.faces, strict=True)
    side = sides.played_sides(account)[0]
    text = commanders(account, generated(scenario), side)[None][-1].text
    count, size, average = re.search(rf"threw {NUMBER} d(\d+)s, which averaged ([\d.]+)", text).groups()
    faces = [face for owner, sides_of_die, face in thrown if (owner, sides_of_die) == (side, int(size))]
    assert (value(count), average) == (len(faces), f"{sum(faces) / len(faces):.1f}")


@pytest.mark.slow
@pytest.mark.parametrize("scenario", ["dimmetrus", "frontier", "angola"])
def test_a_sides_account_is_the_same_whatever_the_events_that_it_never_saw(scenario):
    events = generated(scenario)
    side = next(iter(events[0].rulebook.sides))
    hidden = [event.seen_by is not None and side not in event.seen_by for event in events]
    blanked = [events[1] if secret else event for event, secret in zip(events, hidden, strict=True)]
    assert sum(hidden) > 1
    one, other = Account(events, side), Account(blanked, side)
    assert (one.told(), summary.story(one), sides.lessons(one)) == (
        other.told(),
        summary.story(other),
        sides.lessons(other),
    )
