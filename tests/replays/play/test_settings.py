"""Dice for each side, seated bots and standing answers."""

import pytest

from hotwash.adapters.testing.stored import new_log
from hotwash.domain.engine.questions import Choice
from hotwash.domain.errors import Illegal, Refused
from hotwash.replays.disputes.audit import audit
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.journal import StandingAnswer
from hotwash.replays.log.store import MemoryStore
from hotwash.replays.play import answering, branching, settings
from hotwash.replays.play.standing import standing_choice
from hotwash.replays.play.words import may_answer


def raid(**changes):
    log = new_log("gothic-serpent", dice="typed")
    settings.change(log, log.line(), **changes)
    answering.do(log, log.line(), "front front back back")
    return log


def sources(log, side):
    return {e.source for e in log.line().events if e.type == "dice_rolled" and e.side == side}


def test_the_players_type_their_dice_and_the_engine_rolls_the_militias_after_a_restart_too():
    log = GameLog(MemoryStore(raid(dice={"militia": "engine"}).rows()))
    played = answering.do(log, log.line(), "1 1 done")
    while played.state.turn == 1:
        asked = played.question
        assert asked.side == "us"
        played = answering.do(log, log.line(), asked.options[-1] if isinstance(asked, Choice) else "1 " * asked.count)
    assert (sources(log, "us"), sources(log, "militia")) == ({"typed"}, {"engine"})
    assert audit(log, log.line())["findings"] == []


def test_a_face_too_many_is_refused_before_the_engine_rolls_the_reply():
    log = raid(dice={"militia": "engine"})
    answering.do(log, log.line(), "1 1 chalk-4-alpha fire clump-2")
    before = log.rows()
    with pytest.raises(Illegal, match=r"'6 6 5' is not a roll of 2d6. \(Rule: fire"):
        answering.do(log, log.line(), "6 6 5")
    assert log.rows() == before


def test_a_game_is_format_2_only_once_it_has_settings():
    log = new_log()
    settings.change(log, log.line(), bots={"red": "none"}, drop=["all"])
    assert log.format_version == 1
    settings.change(log, log.line(), dice={"red": "engine"})
    assert log.format_version == 2


@pytest.mark.parametrize(
    ("scenario", "person", "bot"),
    [
        ("dimmetrus", "coalition", "insurgents"),
        pytest.param("angola", "communist", "anti-communist", marks=pytest.mark.long),
        pytest.param("space-marines", "marines", "bugs", marks=pytest.mark.long),
    ],
)
def test_a_seated_bot_never_keeps_a_person_waiting(scenario, person, bot):
    log = new_log(scenario, dice="typed")
    asked = settings.change(log, log.line(), bots={bot: "sensible"}).question
    for k in range(1, 20):
        assert asked.side == person
        assert may_answer(person, asked)
        if k % 13 == 0:
            answering.umpire(log, log.line(), ["end-phase"], "Test")
        elif k % 17 == 0:
            branching.undo(log, log.line(), "Test")
        else:
            answering.do(log, log.line(), asked.options[0] if isinstance(asked, Choice) else "roll", side=person)
        asked = answering.look_ahead(log.line()).question
    assert sources(log, bot) == {"engine"}


def test_a_bot_on_every_side_plays_to_the_end():
    log = new_log("space-marines", dice="typed")
    assert settings.change(log, log.line(), bots={"marines": "random", "bugs": "random"}).state.over


@pytest.mark.parametrize(
    ("standing", "ready", "expected"),
    [
        (["chalk-2 react always"], ["chalk-1-alpha", "chalk-2-heavy"], "chalk-2-heavy"),
        (["chalk-2 react always"], ["chalk-1-alpha"], None),
        (["us react never", "chalk-2 reaction always"], ["chalk-1-alpha"], "none"),
        (["chalk-2 react always", "us react never"], ["chalk-1-alpha", "chalk-2-heavy"], "chalk-2-heavy"),
        (["chalk-2-heavy react never", "chalk-2 react always"], ["chalk-2-heavy"], "none"),
        (["chalk-1 react never"], ["chalk-1-alpha", "chalk-2-heavy"], None),
        (["us any bot"], ["chalk-1-alpha"], "bot"),
        (["us react fire", "us move always"], ["chalk-1-alpha"], None),
    ],
)
def test_the_narrowest_standing_answer_that_fits_is_given(standing, ready, expected):
    given = [
        StandingAnswer(side="us", **dict(zip(("who", "kind", "answer"), s.split(), strict=True))) for s in standing
    ]
    question = Choice("react", "us", None, "", None, "reaction", "Who reacts?", [*ready, "none"])
    assert standing_choice(given, question, raid().line().state()) == expected


def test_a_standing_answer_is_logged_as_such_and_gives_way_to_a_typed_order():
    log = raid(standing=["Chalk 2 us-act hold", "us medic roll"])
    answering.do(log, log.line(), "chalk-2-alpha chalk-2-bravo move 6 6")
    actions = [(e.unit, e.choice, e.by) for e in log.line().events if getattr(e, "topic", None) == "action"]
    assert actions == [("chalk-2-alpha", "hold", "standing"), ("chalk-2-bravo", "move", "person")]
    assert audit(log, log.line())["findings"] == []


def test_each_standing_answer_on_offer_can_be_set_listed_and_dropped():
    log = new_log("gothic-serpent", dice="typed")
    played = answering.do(log, log.line(), "front front back back 1 1 chalk-2-alpha")
    offers = settings.standing_offers(played.question, played.state)
    settings.change(log, log.line(), standing=["chalk-2 us-act/action hold"])
    (listed,) = settings.settings(log, log.line())["standing"]
    assert offers["chalk-2 us-act/action hold"] == "Chalk 2: Hold"
    assert listed["text"] == "Chalk 2: the action is always Hold, under the rule “US teams act”"
    assert "chalk-2-alpha" in log.line().state().acted
    settings.change(log, log.line(), drop=[listed["id"]])
    assert answering.do(log, log.line(), "chalk-2-bravo").question.unit == "chalk-2-bravo"


def test_a_side_neither_sees_nor_changes_anothers_settings():
    log = new_log()
    settings.change(log, log.line(), standing=["red move c3"])
    assert settings.settings(log, log.line(), "blue")["standing"] == []
    for change in ({"bots": {"red": "random"}}, {"standing": ["red-1 move c4"]}, {"drop": ["red:move"]}):
        with pytest.raises(Refused):
            settings.change(log, log.line(), side="blue", **change)
    settings.change(log, log.line(), drop=["all"], side="blue")
    assert [given["id"] for given in settings.settings(log, log.line(), "red")["standing"]] == ["red:move"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("blue", "not a standing answer"), ("bleu move c3", "no unit, group or side"), ("blue mvoe c3", "mean move")],
)
def test_a_bad_standing_answer_is_refused_and_nothing_is_kept(text, cause):
    log = new_log()
    with pytest.raises(Refused, match=cause):
        settings.change(log, log.line(), dice={"red": "engine"}, standing=[text])
    assert not log.journal.settings.in_use
