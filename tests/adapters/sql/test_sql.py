"""The tables hold what the log holds, and a query can only read them."""

import contextlib
import csv
import re
import sqlite3
from collections import Counter
from pathlib import Path

import pytest

from hotwash.adapters.sql import queries
from hotwash.adapters.sql.tables import schema
from hotwash.adapters.testing.commands import hotwash
from hotwash.adapters.testing.conformance.cases import FIRST_SCENARIOS
from hotwash.adapters.testing.generated import generated
from hotwash.adapters.testing.stored import file_of

pytestmark = pytest.mark.usefixtures("folder")


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    """A game of each rule set, one of them disputed, and their tables."""
    home = tmp_path_factory.mktemp("club night")
    for scenario in FIRST_SCENARIOS:
        file_of(home / f"{scenario}.hotwash", generated(scenario))
    roll = next(n for n, event in enumerate(generated("freeform"), 1) if event.type == "dice_rolled")
    hotwash("dispute", home / "freeform.hotwash", roll, "That die was cocked")
    hotwash("ruling", home / "freeform.hotwash", 1, "It lay flat enough")
    hotwash("tables", home, "-o", home / "club.db")
    return home


def ask(sql, *games):
    return [tuple(row.values()) for row in hotwash("sql", sql, *games, "--json").json()]


@pytest.fixture
def skirmish():
    hotwash("new g.hotwash --scenario freeform --dice typed")
    hotwash("do g.hotwash roll blue 2d6 3 4 move blue-1 c3 casualty red-1 dead points blue 5 end-phase end-phase")
    hotwash("do g.hotwash remove red-2 points blue -2 end-phase end-phase end-game")
    return "g.hotwash"


def test_a_small_game_row_by_row(skirmish):
    assert ask("select game, turns, finished, winner from games", skirmish) == [("g", 3, 1, "blue")]
    assert ask("select side, vp, lost from sides", skirmish) == [("blue", 3, 0), ("red", 0, 1)]
    assert ask("select turn, side, faces, total, chance from rolls", skirmish) == [(1, "blue", "[3, 4]", 7, 6 / 36)]
    assert ask("select turn, unit, grade, men from casualties", skirmish) == [(1, "red-1", "dead", 1)]
    assert ask("select turn, points, total from points", skirmish) == [(1, 5, 5), (2, -2, 3)]
    assert ask("select turn, given_by from orders where words = 'move blue-1 c3'", skirmish) == [(1, "person")]
    assert ask("select turn, place from units where unit = 'blue-1' and turn < 2", skirmish) == [(0, "a3"), (1, "c3")]
    assert ask("select turn, fate from units where unit = 'red-2'", skirmish) == [(0, None), (1, None), (2, "removed")]
    assert ask("select count(*) from Sides join games using (game)", skirmish) == [(2,)]


@pytest.mark.parametrize("scenario", FIRST_SCENARIOS)
def test_the_tables_agree_with_the_log_and_the_board(club, scenario):
    events, db, mine = generated(scenario), club / "club.db", f"game = '{scenario}'"
    board = hotwash("show", club / f"{scenario}.hotwash", "--json").json()
    assert dict(ask(f"select type, count(*) from events where {mine} group by 1", db)) == Counter(
        e.type for e in events
    )
    assert ask(f"select value from rolls, json_each(faces) where {mine} order by n, key", db) == [
        (face,) for event in events if event.type == "dice_rolled" for face in event.faces
    ]
    scored = dict(ask(f"select side, sum(points) from points where {mine} group by 1", db))
    assert dict.fromkeys(board["vp"], 0) | scored == board["vp"]
    standing = f"select unit, place, strength from units where {mine} and turn = {board['turn']} and fate is null"
    assert set(ask(standing, db)) == {(unit["id"], unit["place"], unit["strength"]) for unit in board["units"]}
    assert dict(ask(f"select casualty, status from casualties where {mine}", db)) == {
        casualty["id"]: casualty["status"] for casualty in board["casualties"]
    }
    words = " ".join(words for (words,) in ask(f"select words from orders where {mine} order by n", db))
    assert words.split() == [event.choice for event in events if event.type == "choice_made"]


def test_every_foreign_key_holds(club):
    with contextlib.closing(sqlite3.connect(club / "club.db")) as db:
        assert db.execute("PRAGMA foreign_key_list(rolls)").fetchall()
        assert db.execute("PRAGMA foreign_key_check").fetchall() == []


def test_there_are_ten_examples():
    assert len(hotwash("sql --examples --json").json()) == 10


@pytest.mark.parametrize("name", queries.examples())
def test_each_example_has_an_answer_and_the_same_one_from_a_game_as_from_its_tables(club, name, skirmish):
    assert ask(name, club / "club.db")
    hotwash(f"tables {skirmish} -o g.db")
    assert ask(name, skirmish) == ask(name, "g.db")


def test_full_text_search_finds_other_forms_of_a_word(club):
    found = "select kind, dispute from notes where rowid in (select rowid from notes_fts('cocking'))"
    assert ask(found, club / "freeform.hotwash") == ask(found, club / "club.db") == [("dispute", 1)]
    assert ask("disputed-rules", club / "freeform.hotwash") == [("roll", 1, "That die was cocked")]


def test_as_a_side_the_tables_hold_only_what_it_saw(club):
    game, events = club / "dimmetrus.hotwash", generated("dimmetrus")
    hotwash("tables", game, "-o", "view.db", "--as", "coalition")
    seen = {n: e for n, e in enumerate(events, 1) if e.seen_by is None or "coalition" in e.seen_by}
    assert [n for (n,) in ask("select n from events", "view.db")] == list(seen)
    assert ask("select n from events where hash is not null or data like '%\"key\":%'", "view.db") == []
    met = {event.unit for event in seen.values() if event.type in ("unit_placed", "unit_revealed")}
    assert {unit for (unit,) in ask("select distinct unit from units", "view.db")} == met
    assert met < {unit for (unit,) in ask("select distinct unit from units", game)}
    assert "--as" in hotwash("sql", "results", club / "club.db", "--as", "coalition", code=2).err


@pytest.mark.parametrize(
    "sql",
    [
        "delete from events",
        "update games set winner = 'red'",
        "with x as (select 1) insert into notes select * from notes",
        "drop table rolls",
        "create temp table x (y)",
        "attach 'g.hotwash' as g",
        "vacuum into 'copy.db'",
        "pragma query_only = off",
        "insert into events_fts (events_fts) values ('rebuild')",
        "select 1; delete from events",
    ],
)
def test_a_query_changes_and_attaches_nothing(skirmish, sql, folder):
    hotwash(f"tables {skirmish} -o g.db")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    for source in (skirmish, "g.db"):
        assert re.search("can only read|one statement", hotwash("sql", sql, source, code=2).err)
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


@pytest.mark.parametrize(
    ("select", "cause"), [("count(*)", "was stopped"), ("k", "Add a LIMIT"), ("zeroblob(1000000000)", "too big")]
)
def test_a_query_without_end_is_stopped(skirmish, monkeypatch, select, cause):
    monkeypatch.setattr(queries, "SECONDS", 0.1 if select == "count(*)" else 30)
    monkeypatch.setattr(queries, "MOST_ROWS", 100)
    endless = f"with recursive up(k) as (select 1 union all select k + 1 from up) select {select} from up"
    assert cause in hotwash("sql", endless, skirmish, code=2).err


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("sql 'select * from throws' g.hotwash", "The tables are: games"),
        ("sql 'select colour from rolls' g.hotwash", "no such column: colour"),
        ("sql result g.hotwash", "Did you mean results?"),
        ("sql results", "Give a query and then a game"),
        ("sql results lost.hotwash", "There is no file lost.hotwash"),
        ("sql results 'x*.hotwash'", "There is no game in"),
        ("sql results g.hotwash --branch other", "g.hotwash: There is no branch"),
        ("sql results . -o g.hotwash --force", "is the file being read"),
        ("tables g.hotwash -o g.hotwash --force", "is the file being read"),
        ("tables g.hotwash -o other.hotwash", "named like a game"),
    ],
)
def test_a_mistake_is_named(skirmish, command, cause):
    assert cause in hotwash(command, code=2).err


def test_games_with_one_name_stay_apart_and_a_game_named_twice_counts_once(skirmish, folder):
    (folder / "old").mkdir()
    file_of(folder / "old" / "g.hotwash", generated("freeform"))
    assert ask("select game from games", "*.hotwash", "old", skirmish) == [("g",), ("g-2",)]


def test_a_notes_text_stays_text(skirmish, folder):
    text = "=1+1 [red]\x1b[2J'); drop table notes; --"
    hotwash("note", skirmish, 3, text)
    assert ask("select text from notes", skirmish) == [(text,)]
    assert "[red]\\x1b[2J" in hotwash("sql", "select text from notes", skirmish).out
    hotwash("sql", "select text from notes", skirmish, "--csv", "notes.csv")
    rows = list(csv.reader((folder / "notes.csv").read_text("utf-8-sig").splitlines()))
    assert rows == [["text"], ["'" + text.replace("\x1b", "\\x1b")]]


def test_the_manual_lists_every_table_column_and_example():
    manual = (Path(__file__).parents[3] / "docs" / "sql.md").read_text("utf-8")
    for table, body in re.findall(r"CREATE TABLE (\w+) (.*?)\n\);", schema(), re.DOTALL):
        (row,) = (line for line in manual.splitlines() if line.startswith(f"| `{table}` |"))
        assert all(f"`{column}`" in row for column in re.findall(r"^    (?!game )([a-z_]+) [A-Z]", body, re.MULTILINE))
    assert all(f"| `{name}` |" in manual for name in queries.examples())
