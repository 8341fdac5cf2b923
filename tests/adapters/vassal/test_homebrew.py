"""A homebrew file on a module. Places and names are held to what VASSAL's own grid says."""

import shutil
from pathlib import Path

import pytest

from hotwash.adapters import api
from hotwash.adapters.storage.games import check_file, load_scenario, new_game
from hotwash.adapters.testing import Position
from hotwash.adapters.vassal.homebrew.counters import TAKEN
from hotwash.adapters.vassal.reading.layout import Layout
from hotwash.adapters.vassal.reading.module import read_module
from hotwash.domain.appearance import unit_look
from hotwash.domain.rulesets.homebrew.forces import ClubUnit
from hotwash.domain.rulesets.homebrew.losses import lose
from hotwash.domain.rulesets.homebrew.sequence import step
from hotwash.domain.rulesets.homebrew.units import BUILT_IN
from tests.adapters.vassal import writer as w
from tests.adapters.vassal.river import MODULE, RIVER

BRIDGES = RIVER / "bridges.toml"


def written(folder, text, module=None):
    (folder / "m.vmod").write_bytes(module or MODULE.read_bytes())
    (folder / "club.toml").write_text(f'ruleset = "homebrew"\nmodule = "m.vmod"\n{text}', "utf-8")
    return folder / "club.toml"


def test_pieces_are_units_with_their_markers_steps_sides_and_hexes():
    game = load_scenario(BRIDGES)
    rifles = game.units["sull-rifles"]
    assert (rifles.side, game.board.name(rifles.place), rifles.steps) == ("red", "0908", 2)
    assert rifles.stats == {"combat": (4, 2), "movement": 4}
    assert (len(game.units), game.units["ombry-reserve"].side) == (17, "blue")


def test_a_step_loss_shows_the_reduced_face():
    game = Position("patrol", turn=0, values=load_scenario(BRIDGES).model_dump(mode="json"))
    game.run(step)
    game.run(lambda table: lose(table, [table.state.units["sull-rifles"]], 1, None))
    assert unit_look(game.unit("sull-rifles").traits).layers[-1].picture.endswith("/sull-rifles-reduced.png")


@pytest.mark.parametrize(
    "grid",
    [w.hexes(), w.hexes(sideways=True), w.hexes(stagger=True, hType="A"), w.hexes(sep="."), w.squares(hDescend=True)],
    ids=["flat", "pointed", "staggered", "dotted", "squares"],
)
def test_each_cell_has_vassals_name_and_neighbours(tmp_path, grid):
    module = w.vmod(w.window(w.board(grid)))
    board = load_scenario(written(tmp_path, "", module)).board
    cells = Layout(read_module("m", module)[0]).cells(w.MAP)
    assert len(board.cells) == len(cells) > 20
    for cell in cells:
        place = board.find(cell.name)
        assert {board.name(near) for near in board.neighbours[place] if board.span(place, near) == 1} == {
            *cell.neighbours
        }


def test_a_side_can_be_given_by_prototype(tmp_path):
    game = load_scenario(written(tmp_path, 'sides.duke = {}\npieces = [{ prototype = "Red unit", side = "duke" }]'))
    assert sorted(unit.side for unit in game.units.values()) == ["blue"] * 8 + ["duke"] * 8


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("units.sull-rifels.turn = 2", "Did you mean sull-rifles?"),
        ('pieces = [{ named = "* Battery", side = "redd" }]', "Did you mean red?"),
        ('setup = "New gam"', "Did you mean New game?"),
    ],
)
def test_check_names_the_line_and_the_nearest_word(tmp_path, text, wanted):
    (problem,) = check_file(written(tmp_path, text))["problems"]
    assert (problem["line"], wanted in problem["text"]) == (3, True)


def test_check_says_which_pieces_have_no_side(tmp_path):
    stack = w.element("SetupStack", w.slot(w.basic("Scout")), x=40, y=35)
    found = check_file(written(tmp_path, "", w.vmod(w.window(w.board(w.hexes()), inside=[stack]))))
    assert "have no side, and are left out: scout." in found["warnings"][0]


def test_a_module_outside_the_folder_is_refused(tmp_path):
    (tmp_path / "club.toml").write_text(f"ruleset = 'homebrew'\nmodule = '{MODULE}'", "utf-8")
    assert "outside the scenario's folder" in check_file(tmp_path / "club.toml")["findings"][0]


def test_no_marker_takes_a_word_that_a_unit_already_has():
    assert {*BUILT_IN, *ClubUnit.model_fields} <= TAKEN


@pytest.mark.slow
def test_the_game_needs_its_module_no_longer(tmp_path):
    module = Path(shutil.copy(MODULE, tmp_path))
    new_game(tmp_path / "g.hotwash", Path(shutil.copy(BRIDGES, tmp_path)), seed=1)
    module.unlink()
    game = api.Game(tmp_path / "g.hotwash")
    game.auto(turns=1)
    assert game.audit()["findings"] == []
