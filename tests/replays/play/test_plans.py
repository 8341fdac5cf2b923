"""Orders for groups, and destinations that are given before the roll."""

import json
import random

import pytest

from hotwash.adapters.testing.stored import log_of, new_log
from hotwash.domain.engine.questions import Choice
from hotwash.domain.errors import Illegal, Refused
from hotwash.replays.disputes.audit import audit
from hotwash.replays.play import answering, branching, settings
from hotwash.replays.play.groups import groups_on_offer
from hotwash.replays.play.offers import offer

CHALK_4 = ["chalk-4-command", "chalk-4-heavy", "chalk-4-alpha", "chalk-4-bravo"]


class Table:
    """A caller that holds the plan, as JSON, from one answer to the next."""

    def __init__(self, log):
        self.log, self.plan, self.notices = log, None, []

    def do(self, words, side=None):
        played = answering.do(self.log, self.log.line(), words, plan=self.plan, side=side)
        self.plan, self.notices = json.loads(json.dumps(played.plan)), self.notices + played.notices
        return played

    def edit(self, words):
        answering.umpire(self.log, self.log.line(), words.split(), "Test")

    def place(self, unit):
        return self.log.line().state().units[unit].place


@pytest.fixture(scope="module")
def first_turn():
    log = new_log("gothic-serpent", dice="typed")
    answering.do(log, log.line(), "front front back back 1 1")
    return log.line().events


@pytest.fixture
def table(first_turn):
    return Table(log_of(first_turn))


def test_a_groups_order_logs_what_the_single_orders_would(table, first_turn):
    table.do("Chalk 4 move olympic-c")
    for faces in ("1 1", "6 6", "1 6", "1 1"):
        table.do(faces)
    singly = Table(log_of(first_turn))
    for unit, rest in zip(CHALK_4, ("1 1 olympic-c", "6 6", "1 6 olympic-c", "1 1 olympic-c"), strict=True):
        singly.do(f"{unit} move {rest}")
    assert table.log.line().events == singly.log.line().events
    assert (table.plan, table.notices) == (None, ["Chalk 4 Heavy gets no nearer to Olympic Street C."])


@pytest.mark.parametrize("words", ["Chalk 4 Command Call Support", "Chalk 4 call support", "chalk-4 call-support"])
def test_an_option_may_have_spaces_for_its_hyphens(table, words):
    table.do(words)
    chosen = [event.choice for event in table.log.line().events if event.type == "choice_made"]
    assert chosen[-2:] == ["chalk-4-command", "call-support"]
    assert not any("support" in notice and "Command" in notice for notice in table.notices)


def test_a_unit_that_falls_short_goes_towards_its_destination(table):
    # Hawlwadig Road runs straight from 4 to 1, and a move is one street.
    table.do("Chalk 4 Alpha move hawlwadig-1")
    table.do("1 1")
    assert table.place("chalk-4-alpha") == "hawlwadig-3"
    assert table.notices == ["Chalk 4 Alpha heads for Hawlwadig Road 1, as far as Hawlwadig Road 3."]


def test_a_plan_outlasts_the_reactions_to_its_orders(table):
    asked = table.do("chalk-4 fire clump-4 6 6").question
    assert (asked.rule, asked.unit) == ("react", "clump-4")
    asked = table.do("1 6 6 6").question
    assert (asked.rule, asked.unit) == ("react", "chalk-4-command")
    assert table.do("1 1").question.prompt.startswith("Chalk 4 Command reacts")
    asked = table.do("hold").question
    assert (asked.rule, asked.unit, asked.against) == ("fire", "chalk-4-heavy", "clump-4")


def test_units_that_cannot_obey_are_skipped_and_named_and_keep_their_action(table):
    table.do("chalk-4-command hold")
    table.edit("move chalk-4-heavy olympic-d")
    assert table.do("chalk-4 fire clump-4").question.unit == "chalk-4-alpha"
    assert [notice.split(": skipped")[0] for notice in table.notices] == ["Chalk 4 Heavy"]
    assert "chalk-4-heavy" not in table.log.line().state().acted


def test_a_unit_with_one_target_does_not_fire_at_it_in_place_of_another(table):
    assert offer(table.log.line(), ["chalk-4", "fire"])["options"] == {"clump-4": CHALK_4}
    with pytest.raises(Illegal, match=r"No unit of Chalk 4 can do that.*only choice is Clump 4"):
        table.do("chalk-4 fire clump-1")


@pytest.mark.parametrize("words", ["chalk-4 mvoe hotel", "chalk-4 move hotle", "chalk-4 move market"])
def test_an_order_that_nobody_can_obey_writes_nothing(table, words):
    before = table.log.rows()
    with pytest.raises(Illegal):
        table.do(words)
    assert table.log.rows() == before


def test_a_plan_is_dropped_with_a_notice_when_its_phase_ends_or_play_is_taken_back(table):
    table.do("chalk-4 move hotel")
    held = table.plan
    branching.undo(table.log, table.log.line())
    assert table.do("chalk-1-alpha hold").plan is None
    assert "dropped" in table.notices.pop()
    table.do("chalk-4 move hotel")
    table.edit("end-phase")
    assert table.do("").plan is None
    assert "dropped" in " ".join(table.notices)
    with pytest.raises(Refused, match="not a plan"):
        answering.do(table.log, table.log.line(), "", plan=held | {"orders": [3]})


def test_the_page_is_told_the_groups_and_where_a_destination_may_come_first(table):
    line = table.log.line()
    ahead = answering.look_ahead(line)
    groups = {group["name"]: group["units"] for group in groups_on_offer(ahead.question, ahead.state)}
    assert groups["Chalk 4"] == CHALK_4
    assert groups["All at Hawlwadig Road 4"] == [*CHALK_4, "delta-1", "delta-2"]
    takes = {verb: offer(line, ["chalk-4", verb])["destination"] for verb in ("move", "fire", "call-support", "hold")}
    assert takes == {"move": True, "fire": False, "call-support": False, "hold": False}
    aiming = table.do("chalk-4-alpha fire")
    assert groups_on_offer(aiming.question, aiming.state) == []


def test_a_group_can_follow_its_verb():
    table = Table(new_log())
    assert table.do("move red c3").question.prompt == "What happens next?"
    assert [table.place(unit) for unit in ("red-1", "red-2", "red-3")] == ["c3"] * 3


@pytest.mark.long
@pytest.mark.parametrize("scenario", ["gothic-serpent", "angola", "dimmetrus", "space-marines", "st-nazaire"])
def test_random_orders_for_groups_are_taken_as_offered_and_pass_the_audit(scenario):
    table, chance, given = Table(new_log(scenario, dice="typed")), random.Random(1), 0
    line = table.log.line()
    settings.change(table.log, line, dice=dict.fromkeys(list(line.opening.rulebook.sides)[1:], "engine"))
    played = table.do("")
    while (asked := played.question) and len(line) < 1200:
        if not isinstance(asked, Choice):
            played = table.do("roll", asked.side)
        elif (groups := groups_on_offer(asked, played.state)) and not table.plan:
            words = [chance.choice(groups)["id"]]
            while len(words) < 3 and (options := offer(line, words, asked.side)["options"]):
                words.append(chance.choice(sorted(options)))
            if offer(line, words, asked.side)["destination"]:
                words.append(
                    chance.choice(sorted(set(line.opening.map.places) - {u.place for u in played.state.units.values()}))
                )
            played, given = table.do(words, asked.side), given + 1
            assert played.refusal is None
        else:
            played = table.do(chance.choice(asked.options), asked.side)
    assert given
    assert audit(table.log, line)["findings"] == []


def test_a_plan_is_carried_on_when_its_roll_is_left_to_the_engine(table):
    table.do("chalk-2 move e4e")
    played = settings.change(table.log, table.log.line(), standing=["us move roll"], plan=table.plan)
    assert (played.question.rule, table.place("chalk-2-command")) == ("react", "olympic-e")
    assert played.plan["text"] == "Chalk 2 Heavy, Chalk 2 Alpha, Chalk 2 Bravo: move building e4e"


def test_nothing_is_said_of_men_who_go_with_their_leader_or_wait_for_another_card():
    table = Table(new_log("dimmetrus", dice="typed"))
    table.do("west-road north-road east-road black-1 farmhouse roll roll roll roll farmhouse")
    assert table.do("alpha").plan["text"] == "Alpha officer"
    assert table.do("3 hold").question.unit == "alpha-officer"
    assert (table.plan, table.notices) == (None, [])
