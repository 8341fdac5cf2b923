"""The appendix of casualties."""

from hotwash.adapters.reports import results
from hotwash.adapters.reports.blocks import Link, Table
from hotwash.adapters.testing.stored import new_log
from hotwash.replays.play import answering


def test_a_casualtys_history_has_his_medic_roll_and_his_points():
    """Chalk One starts with a man down. One success on the Medic check leaves him stable, which costs a point."""
    log = new_log("gothic-serpent", dice="typed")
    answering.do(log, log.line(), "front front back back 4 5")
    (table,) = [block for block in results.casualties(log.line(), log.line().state()) if isinstance(block, Table)]
    ((_, history, _),) = table.rows
    kinds = [log.line().events[span.n - 1].type for span in history if isinstance(span, Link)]
    assert kinds[:4] == ["casualty_changed", "dice_rolled", "casualty_changed", "points_scored"]
