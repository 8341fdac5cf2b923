"""The report's story tells only what happened, in the order in which it did."""

from hotwash.adapters.reports import results
from hotwash.adapters.reports.blocks import Bullets, Link, Paragraph, Table, spans
from hotwash.adapters.reports.turns import turn_by_turn
from hotwash.adapters.testing.stored import log_of, new_log
from hotwash.domain import events as ev
from hotwash.replays.play import answering


def text(words):
    return "".join(span if isinstance(span, str) else span.text for span in spans(words))


def blue_report(*events):
    """Blue's report of a step in which Red has a hidden spy at b2."""
    spy = ev.UnitPlaced(seen_by=("red",), unit="spy", side="red", kind="infantry", name="Spy", place="b2", strength=2)
    opening = list(new_log().line().events)
    first = len(opening) + 2
    step = [event(first) if callable(event) else event for event in events]
    return list(turn_by_turn(log_of([*opening, spy, *step, ev.StepEnded()]).line(), "blue"))


def test_a_unit_that_was_only_revealed_has_not_moved():
    blocks = blue_report(
        ev.UnitRevealed(unit="spy", side="red", kind="infantry", name="Spy", place="b2", strength=2),
        ev.UnitMoved(unit="red-1", origin="l3", place="k3"),
    )
    assert [text(b.words) for b in blocks if isinstance(b, Paragraph) and not b.aside] == ["Red: Red 1 to k3."]


def test_a_loss_that_the_enemy_chose_in_secret_is_told_after_its_attack():
    blocks = blue_report(
        ev.RuleApplied(result="attack", text="Blue attacks."),
        lambda n: ev.ChoiceMade(seen_by=("red",), cause=n, side="red", topic="loss", choice="red-1", by="person"),
        lambda n: ev.UnitChanged(cause=n + 1, unit="red-1", strength=1),
        lambda n: ev.UnitRemoved(cause=n + 1, unit="red-1", fate="destroyed"),
        lambda n: ev.PointsScored(cause=n, side="blue", points=1, reason="Victory"),
    )
    (incidents,) = [block.items for block in blocks if isinstance(block, Bullets)]
    assert list(map(text, incidents)) == ["Blue attacks. Red 1 is destroyed. Victory: +1 to Blue, now 1. "]


def test_a_casualtys_history_has_his_medic_roll_and_his_points():
    """Chalk One starts with a man down. One success on the Medic check leaves him stable, which costs a point."""
    log = new_log("gothic-serpent", dice="typed")
    answering.do(log, log.line(), "front front back back 4 5")
    (table,) = [block for block in results.casualties(log.line(), log.line().state()) if isinstance(block, Table)]
    ((_, history, _),) = table.rows
    kinds = [log.line().events[span.n - 1].type for span in history if isinstance(span, Link)]
    assert kinds[:4] == ["casualty_changed", "dice_rolled", "casualty_changed", "points_scored"]
