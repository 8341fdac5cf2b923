"""Small written games, for what the one that VASSAL wrote does not have."""

from pathlib import Path

import pytest

from hotwash.adapters import api
from hotwash.adapters.storage.sqlite_store import open_log
from hotwash.adapters.testing.stored import file_of
from hotwash.domain import events as ev
from tests.adapters.vassal import writer as w
from tests.adapters.vassal.river import LOGS, MODULE

A1, B1, C1 = ((w.MAP, 25 + 50 * column, 25) for column in range(3))
GRID = w.squares(hType="A", vType="N", hOff=0, vOff=1, hLeading=0, vLeading=0, first="H", sep="")
SCOUT, GUN = w.add("1", w.basic("Scout", at=A1)), w.add("2", w.basic("Gun", at=C1))


def written(name, data):
    Path(name).write_bytes(data)
    return name


def played(*logs, windows=(), game="game.hotwash"):
    module = written("m.vmod", w.vmod(w.window(w.board(GRID)), *windows))
    return api.import_([written(f"{k}.vlog", log) for k, log in enumerate(logs)], game, module=module)


def units(side=None):
    with api.Game("game.hotwash", side=side) as game:
        return {unit["name"]: (unit["side"], unit["place_name"]) for unit in game.show()["units"]}


def test_a_player_with_no_side_becomes_a_side_named_in_lower_case_even_if_they_join_later(folder):
    first = w.vlog(steps=[w.rolled("2d6", "Ann Lee", 1, 2)], players=[("x-1", "Ann Lee", "<observer>")])
    second = w.vlog(steps=[w.rolled("1d6", "Bob", 5)], players=[("x-2", "Bob", "<observer>")], date=1_800_000_000_000)
    assert list(api.import_([written("a.vlog", first)], "game.hotwash")["vp"]) == ["ann-lee"]
    assert list(api.import_([written("b.vlog", second)], "game.hotwash", side="bob")["vp"]) == ["ann-lee", "bob"]
    with api.Game("game.hotwash", side="bob") as game:
        assert game.story()[-1] == "Bob rolls 1d6: 5."
        assert [entry["side"] for entry in game.log(rule="dice-1d6")] == ["bob"]
        assert game.audit()["findings"] == []


def test_a_piece_is_unclaimed_until_a_later_log_shows_whose_it_is_and_the_umpires_word_stands(folder):
    played(w.vlog([SCOUT, GUN], [w.move("1", B1)]))
    assert units() == {"Scout": ("blue", "B1"), "Gun": ("unclaimed", "C1")}
    with api.Game("game.hotwash") as game:
        game.umpire("give scout red", why="Blue only moved it for Red")
    start = [w.add("1", w.basic("Scout", at=B1)), GUN]
    second = w.vlog(start, [w.move("2", A1, player=w.BRAM), w.move("1", C1)], date=1_800_000_000_000)
    assert api.import_([written("next.vlog", second)], "game.hotwash")["lines"][0]["outcome"] == "continuation"
    assert units() == {"Scout": ("red", "C1"), "Gun": ("red", "A1")}


def test_a_piece_that_the_enemy_retreats_stays_with_those_that_share_its_marker(folder):
    armies = {"1": "Rome", "2": "Rome", "3": "Rome", "4": "Rome", "5": "Rome", "6": "Gaul", "7": "Gaul", "8": "Gaul"}
    start = [w.add(key, w.marker(Army=army), w.basic(f"{army} {key}", at=A1)) for key, army in armies.items()]
    moves = [w.move(key, B1, player=w.ALICE if key in "1234" else w.BRAM) for key in "1234567"]
    played(w.vlog(start, moves))
    assert {name[:4] + side for name, (side, _) in units().items()} == {"Romeblue", "Gaulred"}


def test_a_hand_and_an_invisible_piece_are_seen_by_their_own_side_alone(folder):
    hand = w.window(w.board(), kind="PlayerHand", name="Red hand", side="Red", visible=False)
    card = w.add("3", w.basic("Ambush", at=("Red hand", 50, 50)))
    spy = w.add("4", w.invisible(w.ALICE), w.basic("Spy", at=B1))
    played(w.vlog([SCOUT, card, spy]), windows=[hand])
    assert (set(units("blue")), set(units("red"))) == ({"Scout", "Spy"}, {"Scout", "Ambush"})
    assert units()["Ambush"][1] == "Red hand"
    start = [SCOUT, card, spy]
    api.import_([written("b.vlog", w.vlog(start, [w.move("3", C1, player=w.BRAM)]))], "game.hotwash")
    assert units("blue")["Ambush"] == ("red", "C1")


def test_a_piece_off_every_board_is_offboard(folder):
    played(w.vlog([SCOUT], [w.move("1", (w.MAP, 900, 25))]))
    assert units()["Scout"] == ("blue", "offboard")


def test_a_log_that_records_the_last_one_again_adds_only_its_own_steps(folder):
    first = [w.move("1", B1), w.rolled("2d6", "Alice", 6, 6)]
    again = w.vlog([SCOUT], [*first, w.rolled("2d6", "Bram", 1, 2)], date=1_800_000_000_000)
    assert played(again, w.vlog([SCOUT], first))["gaps"] == []
    with api.Game("game.hotwash") as game:
        assert [entry["faces"] for entry in game.log(type="dice_rolled")] == [[6, 6], [1, 2]]


def test_a_piece_added_or_taken_away_off_the_record_is_listed(folder):
    later = w.vlog([SCOUT, w.add("9", w.basic("Tank", at=B1))], [w.said("Bram", "Hello")], date=1_800_000_000_000)
    (gap,) = played(w.vlog([SCOUT, GUN], [w.said("Alice", "Hello")]), later)["gaps"]
    assert [piece["text"] for piece in gap["pieces"]] == ["Gun was at C1, and is gone.", "Tank is new, at B1."]
    assert set(units()) == {"Scout", "Tank"}


def test_what_is_not_understood_is_counted_and_named_and_the_rest_goes_on(folder):
    odd = w.add("5", ("sparkle;1;2", "x"), w.basic("Odd", at=A1))
    found = played(w.vlog([odd], ["WEATHER\train", w.move("5", B1)]))
    assert [count for what, count in found["not_understood"].items() if "sparkle" in what] == [1]
    assert len(found["not_understood"]) == 2
    assert units()["Odd"] == ("blue", "B1")


def test_a_damaged_picture_is_named_and_the_rest_are_kept(folder):
    images = {"good.png": w.png(), "cut.png": w.png((99, 99), text="Cut short")[:60]}
    module = written("m.vmod", w.vmod(w.window(w.board(GRID)), images=images))
    start = [w.add(name, w.basic("Scout", name, A1)) for name in images]
    found = api.import_([written("a.vlog", w.vlog(start))], "game.hotwash", module=module)
    assert [caution.split(". ")[0] for caution in found["lines"][0]["cautions"]] == ["Not drawn: 'cut.png'"]
    with open_log(Path("game.hotwash")) as log:
        assert list(log.journal.pictures) == ["good.png"]


@pytest.mark.parametrize(
    ("log", "cause"),
    [
        (w.vlog([SCOUT], module="Other"), "is for 'Other', and this game is of 'Test'"),
        (w.vlog([w.add("77", w.basic("Scout", at=A1))], date=1_800_000_000_000), "no piece in common"),
        (w.vlog([SCOUT, f"{w.MAP}BoardPicker\tBoard/rev\t0\t0"]), "another way round"),
        (b"PK\3\4 and no more", "damaged, or VASSAL did not write it"),
    ],
)
def test_a_log_that_does_not_belong_is_refused_and_nothing_is_written(folder, log, cause):
    before = played(w.vlog([SCOUT], [w.move("1", B1)]))["receipt"]
    good = written("good.vlog", w.vlog([w.add("1", w.basic("Scout", at=B1))], [w.move("1", C1)]))
    with pytest.raises(api.Refused, match=cause):
        api.import_([good, written("bad.vlog", log)], "game.hotwash")
    assert api.verify("game.hotwash")["receipt"] == before


def test_logs_go_only_into_a_game_from_vassal_and_the_game_is_named_last(folder):
    api.new("own.hotwash", "freeform").close()
    with pytest.raises(api.Refused, match="was not played in VASSAL"):
        api.import_(LOGS[:1], "own.hotwash")
    with pytest.raises(api.Refused, match="Name the game last"):
        api.import_(LOGS[:1], "02-red.vlog")
    with pytest.raises(api.Refused, match="Name the game last"):
        api.import_(LOGS[:1], written("turn-2.log", LOGS[1].read_bytes()), force=True)
    with pytest.raises(api.Refused, match="is for 'River Crossing', and the module is 'Test'"):
        api.import_(LOGS[:1], "new.hotwash", module=written("m.vmod", w.vmod(w.window(w.board(GRID)))))
    assert api.import_([MODULE, LOGS[0]], "new.hotwash")["added"] == ["01-blue.vlog"]


def test_an_export_carries_all_that_a_later_log_needs(folder):
    api.import_(LOGS[:1], "first.hotwash", module=MODULE)
    with api.Game("first.hotwash") as game:
        game.export("sent.jsonl")
        with pytest.raises(api.Refused, match="no orders for a transcript"):
            game.export("sent.txt")
    api.import_("sent.jsonl", "game.hotwash")
    found = api.import_(LOGS[1:2], "game.hotwash")
    assert (found["gaps"], found["lines"][0]["outcome"]) == ([], "continuation")
    assert units()["Sull Rifles"] == ("red", "0808")


def test_a_game_with_rules_cannot_pass_its_audit_by_calling_a_step_imported(folder):
    api.new("own.hotwash", "freeform").close()
    with open_log(Path("own.hotwash")) as log:
        events = log.line().events
    forged = [
        ev.StepImported(file="a.vlog", step=1),
        ev.PointsScored(side="blue", points=9, reason="A"),
        ev.StepEnded(),
    ]
    with api.Game(file_of(Path("forged.hotwash"), [*events, *forged])) as game:
        assert [finding["n"] for finding in game.audit()["findings"]] == [len(events) + 1]
