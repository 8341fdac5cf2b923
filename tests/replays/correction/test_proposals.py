import random
from dataclasses import replace

import pytest

from hotwash.adapters.testing.generated import generated
from hotwash.adapters.testing.stored import log_of
from hotwash.domain.engine.questions import Choice, Roll
from hotwash.domain.errors import Refused, Stale
from hotwash.replays.correction.proposals import Proposal, preview, write
from hotwash.replays.disputes.audit import audit
from hotwash.replays.play import answering, branching
from hotwash.replays.play.diff import diff
from tests.disputed_games import LATER, find, played, raid, return_fire
from tests.replays.whatif import wager


def accept(log, proposal, **more):
    return write(log, log.line(), proposal, preview(log, log.line(), proposal).code, **more)


def test_a_corrected_die_is_asked_for_and_then_written_as_it_was_previewed():
    log = raid()
    n, before = return_fire(log), log.rows()
    unanswered = preview(log, log.line(), Proposal(n))
    assert (unanswered.whole, unanswered.asks.unit, unanswered.asks.count) == (False, "clump-2", 2)
    with pytest.raises(Refused, match="not whole"):
        accept(log, Proposal(n))
    shown = preview(log, log.line(), Proposal(n, answers=["1,4"]))
    assert (shown.whole, shown.asks, log.rows()) == (True, None, before)
    made = accept(log, Proposal(n, answers=["1,4"]))
    assert made.events[n - 1 :][1].faces == (1, 4)
    assert (len(made), made.state().units) == (shown.summary["n"], shown.state.units)
    assert len(made.state().casualties) == len(log.line().state().casualties) - 1


def test_every_word_of_a_corrected_order_is_asked_though_the_first_is_the_same():
    log = played("move blue-1 c3", "move red-1 g2")
    n = find(log.line().events, "choice_made", choice="c3")
    half = preview(log, log.line(), Proposal(n, answers=["move", "blue-1"]))
    assert (half.whole, half.asks.prompt) == (False, "Where does Blue 1 go?")
    units = accept(log, Proposal(n, answers=["move", "blue-1", "d4"])).state().units
    assert (units["blue-1"].place, units["red-1"].place) == ("d4", "g2")


def test_a_preview_of_a_game_that_has_changed_since_is_not_written():
    log = played("roll blue 2d6 4 2")
    proposal = Proposal(find(log.line().events, "dice_rolled"), answers=["4,3"])
    code = preview(log, log.line(), proposal).code
    with pytest.raises(Stale):
        write(log, log.line(), replace(proposal, answers=["6,6"]), code)
    answering.do(log, log.line(), "move blue-1 c3")
    with pytest.raises(Stale):
        write(log, log.line(), proposal, code)
    assert list(log.journal.names) == ["main"]


@pytest.mark.parametrize("seed", [None, 7])
def test_no_fresh_die_is_seen_until_it_is_on_the_record_and_then_it_stays(seed, monkeypatch):
    wager.install(monkeypatch)
    log = wager.game("safe bold 4 safe", seed)
    bolder = Proposal(find(log.line().events, "choice_made"), answers=["bold"])
    waiting = preview(log, log.line(), bolder)
    assert (waiting.asks.sides, waiting.summary["fresh"]) == (6, [])
    with pytest.raises(Refused, match="throws no dice"):
        preview(log, log.line(), replace(bolder, answers=["bold", "roll"]))
    draft = accept(log, bolder, engine="roll")
    rolled, recorded = Proposal(bolder.n, draft=draft.name), list(draft.hashes)
    shown = [preview(log, log.line(), rolled) for _ in range(5)]
    assert len({one.code for one in shown}) == 1
    (fresh,) = (draft.events[told["n"] - 1] for told in shown[0].summary["fresh"])
    assert shown[0].state.vp["blue"] == fresh.faces[0] + 4 + 3
    assert accept(log, rolled).hashes[: len(recorded)] == recorded
    assert list(log.journal.names) == ["main", draft.name]
    assert audit(log, draft)["findings"] == []


def test_only_a_corrections_own_draft_supplies_its_dice():
    log = raid()
    n = return_fire(log)
    branching.branch(log, log.line(), n - 1, "lucky")
    with pytest.raises(Stale):
        preview(log, log.line(), Proposal(n, draft="lucky"))


def test_a_branch_under_another_reading_keeps_the_dice_and_one_with_new_dice_says_so():
    log = raid("chalk-3-alpha fire clump-2 5 6 2 5 5 6 6 6", *LATER)
    n, reading = return_fire(log), {"clump-target": "or-less"}
    same = accept(log, Proposal(n, reading))
    assert (same.state().readings["clump-target"], same.state().units) == ("or-less", log.line().state().units)
    assert diff(log.line(), same)["caution"] is None
    fresh = branching.branch(log, log.line(), n - 1, "fresh", readings=reading)
    answering.do(log, fresh, "6 6")
    assert "1 on fresh were not made on the other" in diff(log.line(), fresh)["caution"]


@pytest.mark.long
@pytest.mark.parametrize("scenario", ["gothic-serpent", "st-nazaire", "dimmetrus", "angola", "space-marines"])
def test_any_correction_with_any_answers_ends_as_previewed_and_passes_the_audit(scenario):
    chance, events = random.Random(1), generated(scenario)[:500]
    answered = [n for n, e in enumerate(events, 1) if e.type == "dice_rolled" or getattr(e, "by", "") == "sensible"]
    for n in chance.sample(answered, 3):
        log, proposal = log_of(events), Proposal(n)
        for _ in range(12):
            asks = preview(log, log.line(), proposal).asks
            if isinstance(asks, Choice):
                proposal = replace(proposal, answers=[*proposal.answers, chance.choice(asks.options)])
            elif isinstance(asks, Roll) and chance.random() < 0.3:
                faces = ",".join(str(chance.randint(1, size)) for size in asks.sizes)
                proposal = replace(proposal, answers=[*proposal.answers, faces])
            elif asks:
                proposal = Proposal(n, draft=accept(log, proposal, engine="roll").name)
        proposal = Proposal(n, draft=accept(log, proposal, engine="bot").name)
        shown, made = preview(log, log.line(), proposal), accept(log, proposal)
        assert (shown.asks, shown.summary["n"], shown.state.units) == (None, len(made), made.state().units)
        assert audit(log, made)["findings"] == []
