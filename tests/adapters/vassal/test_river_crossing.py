"""A game that VASSAL wrote is held to VASSAL's own state."""

import itertools
import json
import zlib
from base64 import b64decode
from pathlib import Path

import pytest

from hotwash.adapters import api
from hotwash.adapters.storage.sqlite_store import open_log
from hotwash.adapters.testing.commands import hotwash
from hotwash.adapters.vassal.order import in_order, outline
from hotwash.adapters.vassal.reading.logs import read_log
from hotwash.domain.appearance import unit_look
from tests.adapters.vassal.river import KEYS, LOGS, MODULE, RIVER, imported, keyed, shown


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    path = tmp_path_factory.mktemp("river") / "whole.hotwash"
    found, game = imported(*reversed(LOGS), path=path)
    with game:
        yield found, game


def rolls(game):
    titles = {"dice-1d6": "1d6", "dice-2d6": "2d6"}
    return [(titles[e["rule"]], e["player"], e["side"], e["faces"]) for e in game.log(type="dice_rolled")]


def keyed_rolls(keys):
    return [(r["button"], r["player"], r["side"].lower(), r["faces"]) for key in keys for r in key["rolls"]]


def keyed_chat(keys):
    return [f"{line['player']}: {line['text']}" for key in keys for line in key["chat"]]


def test_after_each_log_every_piece_place_layer_mask_roll_and_chat_line_equals_the_key(folder):
    for count, (log, key) in enumerate(zip(LOGS, KEYS, strict=True), 1):
        found, game = imported(log, module=MODULE if count == 1 else None)
        with game:
            assert found["lines"][0]["outcome"] == ("new" if count == 1 else "continuation")
            assert found["gaps"] == []
            assert shown(game) == keyed(key["pieces"])
            assert rolls(game) == keyed_rolls(KEYS[:count])
            assert [e["text"] for e in game.log(rule="chat")] == keyed_chat(KEYS[:count])
            assert f"Turn {found['turn']} {found['phase'].title()}" == key["turn"]
        with open_log(Path("game.hotwash")) as stored:
            state = stored.line().state()
        looks = {
            unit.name: (unit_look(unit.traits), state.opening.map.places[unit.at]) for unit in state.units.values()
        }
        for piece in key["pieces"]:
            look, place = looks[piece["name"]]
            assert (look.spot.at if look.spot else place.at) == (piece["x"], piece["y"])
            assert look.height == (piece["stack_index"] or 0)
            assert all(layer.picture in stored.journal.pictures for layer in look.layers)


def test_logs_are_put_in_order_by_where_they_start_and_end_whatever_their_names_and_dates():
    logs = [read_log("move.vlog", path.read_bytes()) for path in LOGS]
    misdated = [outline(log.model_copy(update={"date": f"200{4 - k}"}), None) for k, log in enumerate(logs)]
    for given in itertools.permutations(misdated):
        assert in_order(given) == misdated


def test_logs_one_and_three_alone_report_each_piece_that_differs_between_them(folder):
    found, game = imported(LOGS[2], LOGS[0])
    facts = ("x", "y", "layer_level", "masked")
    ended = {piece["id"]: [piece[fact] for fact in facts] for piece in KEYS[0]["pieces"]}
    moved = [piece for piece in KEYS[2]["pieces_at_start"] if ended[piece["id"]] != [piece[fact] for fact in facts]]
    (gap,) = found["gaps"]
    assert gap["file"] == "03-blue.vlog"
    assert f"01-blue.vlog ended: {len(moved)} pieces differ" in gap["text"]
    assert len(gap["pieces"]) == len(moved) > 5
    for piece in moved:
        (text,) = (told["text"] for told in gap["pieces"] if told["text"].startswith(piece["name"]))
        assert f"to {piece['location']}" in text
    with game:
        assert shown(game) == keyed(KEYS[2]["pieces"])
        assert [told["n"] for told in game.audit()["cautions"]] == [gap["n"], *(p["n"] for p in gap["pieces"])]
        assert not any("Dragoons" in told["text"] for told in game.seen_by("blue").audit()["cautions"])


def test_a_late_log_closes_the_gap_and_notes_disputes_and_owners_stay_as_they_were(folder):
    _, game = imported(LOGS[0], LOGS[2])
    with game:
        n = next(entry["n"] for entry in game.log(type="dice_rolled") if entry["faces"] == [5, 5])
        game.note(n, "Lucky")
        game.dispute(n, "Too lucky")
        game.ruling(1, "It stands", remedy="stand")
        game.umpire("give long-battery red", why="It was captured")
        found = api.import_([LOGS[1]], "game.hotwash")
        assert (found["lines"][0]["outcome"], found["gaps"], found["added"]) == ("fork", [], ["02-red.vlog"])
        assert rolls(game) == keyed_rolls(KEYS[:3])
        note, dispute = game.notes()
        assert note["story"] == dispute["story"] == "Blue rolls 2d6: 5 5 = 10."
        assert (note["branch"], dispute["number"], dispute["open"]) == ("main", 1, False)
        assert note["n"] > n
        assert {unit["side"] for unit in game.show()["units"] if unit["name"] == "Long Battery"} == {"red"}
        assert [branch["name"] for branch in game.branches()] == ["main", "before-import-1"]
        assert game.audit()["findings"] == []
    assert api.verify("game.hotwash")["ok"]


def test_a_log_that_is_already_in_changes_nothing_even_under_another_name(folder):
    Path("again.vlog").write_bytes(LOGS[0].read_bytes())
    first, game = imported(LOGS[0])
    game.close()
    again = api.import_(["again.vlog"], "game.hotwash", module=MODULE)
    assert (again["changed"], again["duplicates"], again["receipt"]) == (False, ["again.vlog"], first["receipt"])


def test_each_roll_that_was_undone_is_listed_and_counts_towards_luck(whole):
    found, game = whole
    undone = [roll for key in KEYS for roll in key["rolls"] if roll["undone"]]
    assert len(found["undone"]) == len(undone) == 1
    assert found["undone"][0]["text"].startswith("Bram takes back a roll of 1d6, which gave 6 ")
    assert game.audit()["cautions"] == found["undone"]
    assert any("cannot be proved" in check for check in found["lines"][0]["checks"])
    assert rolls(game) == keyed_rolls(KEYS)


def test_a_piece_belongs_to_the_side_that_moves_it_or_has_others_like_it(whole):
    start = next(entry["n"] for entry in whole[1].log(type="turn_started"))
    red = {unit["name"] for unit in whole[1].show(start)["units"] if unit["side"] == "red"}
    east = {piece["name"] for piece in KEYS[0]["pieces_at_start"] if piece["x"] > 500}
    assert red == east
    assert set(whole[1].status()["vp"]) == {"blue", "red"}


def test_a_side_is_shown_a_mask_where_the_other_side_has_masked_a_piece(whole):
    masked = [piece for piece in KEYS[3]["pieces"] if piece["masked"]]
    blue, red = whole[1].seen_by("blue"), whole[1].seen_by("red")
    assert shown(blue) == keyed(piece for piece in KEYS[3]["pieces"] if not piece["masked"])
    assert shown(red) == keyed(KEYS[3]["pieces"])
    masks = sorted((marker["value"], marker["place"]) for marker in blue.show()["markers"])
    assert masks == sorted(("Unknown unit", f"at-{piece['location']}") for piece in masked)
    assert "Unknown unit moves from 0808 to 0708." in blue.story()
    assert "Moor Dragoons moves from 0808 to 0708." in red.story()
    assert not any("Unknown unit" in line for line in red.story())
    masking = next(e["n"] for e in blue.log(type="unit_concealed") if e["unit"] == "moor-dragoons")
    since = next(e["n"] for e in blue.log(type="step_ended") if e["n"] > masking)
    assert "ragoons" not in json.dumps([entry for entry in blue.log() if entry["n"] > since])


def test_a_branch_goes_on_by_hand_from_any_event_and_a_mask_follows_its_piece(folder):
    _, game = imported(*LOGS[:2])
    with game:
        inside = next(e["n"] for e in game.log(type="unit_moved") if e["unit"] == "moor-dragoons")
        other = game.branch("other", at=inside - 1)
        other.do("move moor-dragoons 0101")
        assert "at-0101" in [marker["place"] for marker in other.seen_by("blue").show()["markers"]]
        other.umpire(["move", "moor-dragoons", "0102"], why="Or here")
        assert "at-0102" in [marker["place"] for marker in other.seen_by("blue").show()["markers"]]
        other.umpire("reveal moor-dragoons", why="Seen")
        assert "at-0102" not in [marker["place"] for marker in other.seen_by("blue").show()["markers"]]
        assert other.audit()["findings"] == []
        with pytest.raises(api.Refused, match="was played in VASSAL"):
            game.correct(game.log(type="dice_rolled")[0]["n"], "6", name="luckier")


def test_a_save_is_a_starting_position(folder):
    _, game = imported(RIVER / "final.vsav")
    with game:
        assert shown(game) == keyed(KEYS[3]["pieces"])


def test_a_game_starts_on_the_module_and_its_logs_take_the_place_of_the_set_up(folder):
    with api.new("game.hotwash", MODULE, seed=3) as game:
        assert shown(game) == keyed(KEYS[0]["pieces_at_start"])
        game.do("move long-battery 0505 roll blue 2d6")
        assert game.audit()["findings"] == []
        api.import_(LOGS[:1], "game.hotwash")
        assert shown(game) == keyed(KEYS[0]["pieces"])
        assert ("Long Battery", "0505", 1, False) in shown(game.on("before-import-1"))


def test_with_no_module_the_logs_give_their_rolls_chat_and_turns(folder):
    for log in LOGS:
        found, game = imported(log, module=None)
        game.close()
    with api.Game("game.hotwash") as game:
        assert (rolls(game), found["turn"], game.show()["units"]) == (keyed_rolls(KEYS), 3, [])
        assert [entry["text"] for entry in game.log(rule="chat")] == keyed_chat(KEYS)
        assert game.luck()
    with pytest.raises(api.Refused, match="was made with no module"):
        api.import_(LOGS, "game.hotwash", module=MODULE)


@pytest.mark.slow
def test_no_password_reaches_a_game_file_an_export_a_report_or_a_message(folder):
    said = [hotwash("import", *LOGS[::2], RIVER / "final.vsav", "game.hotwash", "--module", MODULE)]
    said.append(hotwash("import", *LOGS, "game.hotwash", "--json"))
    for words in ("show", "log", "log --json", "audit", "luck", "verify", "tables -o t.db", "report -o r.html",
                  "report -o r.md", "export -o g.jsonl", "export -o g.csv"):  # fmt: skip
        command, *flags = words.split()
        said.append(hotwash(command, "game.hotwash", *flags))
    assert [run.code for run in said] == [0] * len(said)
    with open_log(Path("game.hotwash")) as log:
        kept = [zlib.decompress(b64decode(source.data)) for source in log.journal.sources]
    written = [path.read_bytes() for path in folder.rglob("*") if path.is_file()]
    assert len(kept) == 6
    assert not [data for data in (*kept, *written, str(said).encode()) if b"canary" in data.lower()]
    assert any(b"Alice" in data for data in kept)


@pytest.mark.slow
@pytest.mark.parametrize("order", [(1, 3, 0, 2), (3, 2, 1, 0)])
def test_logs_that_arrive_one_at_a_time_in_another_order_make_the_same_game(folder, order):
    for k in order:
        api.import_([LOGS[k]], "game.hotwash", module=MODULE)
        hotwash("audit game.hotwash")
    with api.Game("game.hotwash") as game:
        assert shown(game) == keyed(KEYS[3]["pieces"])
        assert rolls(game) == keyed_rolls(KEYS)
    assert "Turn 2: Red" in hotwash("log game.hotwash").out
    with open_log(Path("game.hotwash")) as stored:
        assert stored.line().opening.rulebook.rules["dice-2d6"].title == "2d6"
