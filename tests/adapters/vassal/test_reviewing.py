"""An imported game is shown as a record of play elsewhere."""

import pytest

from hotwash.adapters import api
from hotwash.adapters.drawing.arrows import Arrow
from hotwash.adapters.reports.blocks import Position
from hotwash.adapters.reports.source import Source
from hotwash.adapters.reports.turns import turn_by_turn
from hotwash.adapters.storage.sqlite_store import open_log
from hotwash.adapters.testing.commands import hotwash
from hotwash.adapters.viewer.page_data import PageData
from tests.adapters.vassal.river import LOGS, MODULE


@pytest.fixture(scope="module")
def river(tmp_path_factory):
    path = tmp_path_factory.mktemp("river") / "river.hotwash"
    api.import_(LOGS[:2], path, module=MODULE)
    return path


def test_status_waits_for_the_next_log_and_only_a_branch_or_play_by_hand_asks_a_question(folder):
    api.import_(LOGS[:1], "game.hotwash", module=MODULE)
    told = hotwash("status game.hotwash").out
    assert "Played in VASSAL, up to 01-blue.vlog." in told
    assert not any(words in told for words in ("What happens next", "Score", "Dice"))
    assert "What happens next" in hotwash("branch game.hotwash trial --at end").out
    assert "What happens next" in hotwash("do game.hotwash roll blue 1d6 3").out
    api.import_(LOGS[1:2], "game.hotwash")
    assert "up to 02-red.vlog" in hotwash("status game.hotwash").out


def test_show_tells_a_flip_once_and_has_no_strength_score_or_place_id(river):
    told = hotwash("show", river).out
    assert "reduced" in next(line for line in told.splitlines() if "Wend Lancers" in line)
    assert not any(words in told for words in ("layer", "called", "Strength", "Score", "at-0"))


def test_show_says_why_a_game_with_no_module_has_no_map(folder):
    api.import_(LOGS[:1], "game.hotwash")
    _, why = hotwash("show game.hotwash").out.split("\n", 1)
    assert "no module" in why
    assert "|" not in why


def test_a_roll_is_said_to_be_vassals_and_not_typed_in(river):
    with api.Game(river) as game:
        roll = next(iter(game.log(type="dice_rolled")))
    assert "rolled in VASSAL by Alice" in hotwash("why", river, roll["n"]).out


@pytest.mark.parametrize("side", ["blue", "red", None])
def test_a_masked_pieces_move_has_one_arrow_in_every_view(river, side):
    with open_log(river) as log:
        timeline = PageData(log).timeline(log.line(), side).after(0)
    row = next(row for row in timeline["rows"] if row["text"].endswith("moves from 1207 to 0909."))
    arrows = [
        value for n, name, value in timeline["changes"] if name == "arrows/now" and row["step"] <= n <= row["end"]
    ]
    assert len(arrows[-1]) == 1


def test_a_sides_report_draws_the_routes_of_masked_pieces_in_no_sides_colour(river):
    with open_log(river) as log:
        blocks = turn_by_turn(Source(log.line(), "blue"))
        _, first_turn, _ = (block for block in blocks if isinstance(block, Position))
    assert Arrow("", "", ("at-1207", "at-0909")) in first_turn.arrows
