"""The viewpoint that sees only what every side sees."""

from pathlib import Path

import pytest

from hotwash.adapters import api
from hotwash.adapters.storage.sqlite_store import create_file
from hotwash.adapters.testing.commands import hotwash
from hotwash.adapters.testing.conformance.cases import FIRST_SCENARIOS
from hotwash.adapters.testing.generated import generated
from hotwash.adapters.testing.stored import log_of
from hotwash.adapters.viewer.viewpoints import STILL_MASKED, report_viewpoint
from hotwash.domain import events as ev
from hotwash.domain.model import SPECTATOR
from hotwash.domain.rulebook import Side
from hotwash.projections.views import fold, seen
from tests.adapters.drawing.pictured_games import events, look, pictured_log, placed, rows
from tests.adapters.web.games import with_a_secret


@pytest.mark.slow
@pytest.mark.parametrize("scenario", FIRST_SCENARIOS)
def test_a_spectator_sees_the_events_that_every_side_sees(scenario):
    played = generated(scenario)[:1500]
    by_side = [{n for n, _ in seen(played, side)} for side in played[0].rulebook.sides]
    assert {n for n, _ in seen(played, SPECTATOR)} == set.intersection(*by_side)
    assert fold(played, SPECTATOR).units == fold(played).view(SPECTATOR).units


@pytest.mark.parametrize(
    "command",
    ["status", "show", "log", "why 3", "notes", "luck", "audit", "branches", "settings", "diff main main"],
)
def test_a_spectator_may_read_and_learns_no_secret(folder, command):
    create_file(Path("game.hotwash"), with_a_secret("zebra", "k8", 5).rows())
    verb, *words = command.split()
    code = int(verb == "audit")  # the secret was written by hand, and so is a fault
    assert "zebra" not in hotwash(verb, "game.hotwash", *words, "--as", "Spectator", code=code).out.lower()


@pytest.mark.parametrize("command", ["undo --why x", "whatif", "swings"])
def test_a_spectator_has_no_order_to_undo_and_no_score_to_forecast(folder, command):
    create_file(Path("game.hotwash"), with_a_secret("zebra", "k8", 5).rows())
    verb, *words = command.split()
    assert "spectator" in hotwash(verb, "game.hotwash", *words, "--as", SPECTATOR, code=2).err


@pytest.mark.slow
def test_the_report_of_an_unfinished_game_from_vassal_keeps_its_masks_and_says_how_to_lift_them(folder):
    create_file(Path("game.hotwash"), rows())
    assert "--reveal" in hotwash("report game.hotwash -o masked.html").out
    hotwash("report game.hotwash -o whole.html --reveal")
    with api.Game("game.hotwash") as game:
        game.report("masked.md")
    masked, whole, forum = (Path(name).read_text("utf-8") for name in ("masked.html", "whole.html", "masked.md"))
    assert [("Spy" in text, STILL_MASKED in text) for text in (masked, forum)] == [(False, True)] * 2
    assert ("Spy" in whole, STILL_MASKED in whole) == (True, False)


def test_any_other_report_is_the_umpires():
    logs = pictured_log([ev.GameEnded(result="A draw.")]), log_of(events()[:4]), with_a_secret("zebra", "k8", 5)
    assert [report_viewpoint(log.line()) for log in logs] == [None] * 3


def test_a_side_called_spectator_keeps_its_name_and_its_secrets():
    joins = ev.RulebookExtended(sides={SPECTATOR: Side(name="Spectator", colour="#000000")})
    mole = placed("mole", SPECTATOR, look("spy", "s00", (50, 50)), (SPECTATOR,))
    line = log_of([events()[0], ev.StepImported(file="a.vlog", step=0), joins, mole]).line()
    assert list(line.state(side=line.side(SPECTATOR)).units) == ["mole"]
    assert line.state(side=report_viewpoint(line)).units == {}


def test_the_terminal_draws_each_window_with_its_stacks_and_masks(folder):
    create_file(Path("game.hotwash"), rows())
    blue, red = (hotwash(f"show game.hotwash --as {side}").out for side in ("blue", "red"))
    framed = ["".join(line for line in out.splitlines() if line.startswith("|")) for out in (blue, red)]
    assert [text.replace("|", " ").split() for text in framed] == [["B1", "?", "B2"], ["B1", "R1", "B2"]]
    assert ("Dead pile" in blue, "Masked pieces" in blue, "Masked pieces" in red) == (True, True, False)
