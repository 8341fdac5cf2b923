"""What the page is told that a tap would mean, and the words in which it is told."""

import pytest

from hotwash.adapters.testing.stored import new_log
from hotwash.adapters.viewer.page_data import PageData
from hotwash.adapters.viewer.wording import refusal_text
from hotwash.adapters.web import objections, order_entry, prompts
from hotwash.adapters.web.session import GameView
from hotwash.domain.engine.bots import Automatic
from hotwash.domain.engine.questions import Unanswered
from hotwash.replays.play import answering


def view_of(log):
    return GameView(PageData(log), log, log.line(), None)


def raid():
    log = new_log("gothic-serpent")
    answering.do(log, log.line(), "front front back back")
    return view_of(log)


@pytest.mark.parametrize(
    ("scenario", "move"), [("space-marines", "move"), ("st-nazaire", "sail"), ("dimmetrus", "move"), ("angola", "move")]
)
def test_once_a_unit_is_picked_a_place_means_move(scenario, move):
    class UntilAMove(Automatic):
        def choose(self, question, state):
            if question.unit and move in question.options:
                raise Unanswered(question)
            return super().choose(question, state)

    log = new_log(scenario)
    bots = UntilAMove(log.line().referee, dict.fromkeys(log.line().opening.rulebook.sides, "sensible"))
    log.extend(log.line(), answering.play_on(log.line(), bots).events)
    view = view_of(log)
    shown = prompts.after(view, len(view.line), (), answering.look_ahead(view.line))
    place = next(word for word in shown["shortcuts"] if word in view.line.opening.map.places)
    assert shown["shortcuts"][place] == [move]
    assert answering.trial(log, view.line, [move, place]).refusal is None


def test_a_team_or_its_chalk_fires_at_a_tapped_foe_and_heads_for_any_place():
    view = raid()
    targets = answering.trial(view.log, view.line, "chalk-4-heavy fire").progress.question.options
    for who in ("chalk-4-heavy", "chalk-4"):
        shown = order_entry.next_word(view, len(view.line), who)
        assert (shown["shortcuts"], shown["towards"]) == ({target: ["fire"] for target in targets}, "move")


@pytest.mark.parametrize("team", ["chalk-3-alpha", "chalk-4-heavy", "chalk-2-alpha"])
def test_a_foe_out_of_sight_comes_with_the_edit_that_would_allow_it(team):
    view = raid()
    assert objections.barred(view, len(view.line), [team], "clump-8")["allow"] == [["allow", team, "clump-8"]]


@pytest.mark.parametrize(
    ("left", "cause"), [(0, "can see no militia"), (1, "cannot see Clump 8"), (2, "cannot see Clump 8")]
)
def test_a_refused_shot_is_put_down_to_sight_however_many_targets_the_team_has(left, cause):
    view = raid()
    for target in answering.trial(view.log, view.line, "chalk-4-heavy fire").progress.question.options[left:]:
        answering.umpire(view.log, view.line, ["remove", target], "To leave fewer")
    barred = objections.barred(view, len(view.line), ["chalk-4-heavy"], "clump-8")
    assert barred["reason"] == f"Chalk 4 Heavy {cause}."


def test_a_group_is_offered_an_allowance_for_each_of_its_teams():
    view = raid()
    teams = [f"chalk-4-{team}" for team in ("command", "heavy", "alpha", "bravo")]
    barred = objections.barred(view, len(view.line), ["chalk-4"], "clump-8")
    assert sorted(barred["allow"]) == sorted(["allow", team, "clump-8"] for team in teams)


@pytest.mark.parametrize(
    ("refusal", "shown"),
    [
        (
            "chalk-1-alpha cannot reach souk-5. (Rule: set-up.) The choices are: a. `hotwash status` lists them all.",
            "Chalk 1 Alpha cannot reach Souk Lane 5. (Rule: Set-up.)",
        ),
        ("The log wants a reason: --why TEXT.", "The log wants a reason."),
        ("'souk-5' does not answer. Give its number with --at N.", "'souk-5' does not answer."),
    ],
)
def test_a_refusal_has_names_and_no_flags(refusal, shown):
    assert refusal_text(refusal, raid().line.state()) == shown
