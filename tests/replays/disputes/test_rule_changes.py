import lzma
from pathlib import Path

import pytest

from hotwash.adapters import api
from hotwash.adapters.testing.commands import hotwash
from hotwash.adapters.testing.stored import log_of, new_log
from hotwash.domain import events as ev
from hotwash.domain.errors import Refused
from hotwash.domain.scenarios.amendments import Amendment, as_typed, typed_values
from hotwash.replays.disputes.audit import audit
from hotwash.replays.play import answering

CLUB = """
ruleset = "homebrew"
name = "duel"
title = "Duel"

[units]
ann = { side = "blue", strength = 9 }
bob = { side = "red", strength = 9 }

[actions.fire]
dice = "2d6"
table = '''
7-   miss
8+   hit
'''
results = { hit = ["casualty target"] }
"""
EASIER = CLUB.replace("7-", "6-").replace("8+", "7+")
SHOT = "fire ann bob 3 4"


@pytest.fixture
def duel(folder):
    """One shot, of 7. It misses by the club's table, and would hit by the easier one."""
    Path("club.toml").write_text(CLUB)
    Path("easier.toml").write_text(EASIER)
    hotwash("new g.hotwash --scenario club.toml --dice typed")
    hotwash(f"do g.hotwash {SHOT}")
    return rolls()[0]


def rolls(flags=""):
    return [event["n"] for event in hotwash(f"log g.hotwash --type dice_rolled --json {flags}").lines()]


def bob(flags="", game="g.hotwash"):
    return next(u["strength"] for u in hotwash(f"show {game} --json {flags}").json()["units"] if u["id"] == "bob")


def adopt(n):
    hotwash(f"dispute g.hotwash {n} Seven-hits")
    hotwash("ruling g.hotwash 1 Agreed --rules easier.toml")


def test_an_audit_under_another_table_finds_the_shot_that_would_have_hit(duel):
    found = hotwash("audit g.hotwash --rules easier.toml --json", code=1).json()
    assert [(f["kind"], f["rule"], "is hit" in f["expected"]) for f in found["findings"]] == [("reading", "fire", True)]
    assert found["changes"] == ['actions.fire.table has "6- miss" and "7+ hit" in place of "7- miss" and "8+ hit"']
    assert hotwash("audit g.hotwash --set actions.fire.dice=2d6-1 --json").json()["findings"] == []


def test_a_branch_keeps_the_dice_and_reads_them_by_the_new_table_wherever_it_forks(duel):
    for name, at in ("early", 2), ("late", duel - 1):
        hotwash(f"branch g.hotwash {name} --at {at} --rules easier.toml --same-dice")
        assert (bob(), bob(f"--branch {name}")) == (9, 8)
        hotwash(f"audit g.hotwash --branch {name}")
    hotwash(f"branch g.hotwash fresh --at {duel - 1} --rules easier.toml")
    hotwash("do g.hotwash --branch fresh 2 5")
    assert bob("--branch fresh") == 8


def test_an_adopted_table_holds_from_then_on_and_why_shows_the_one_in_force(duel):
    adopt(duel)
    hotwash(f"do g.hotwash {SHOT}")
    assert bob() == 8
    before, after = (hotwash(f"why g.hotwash {n} --json").json() for n in rolls())
    assert [(why["roll"]["result"], len(why["changes"])) for why in (before, after)] == [("miss", 0), ("hit", 1)]
    assert ["The rules change" in edit["text"] for edit in hotwash("audit g.hotwash --json").json()["edits"]] == [True]
    assert len(hotwash("audit g.hotwash --rules club.toml --json", code=1).json()["findings"]) == 1


def test_an_adoption_is_undone_with_a_reason(duel):
    adopt(duel)
    assert "change of rules" in hotwash("undo g.hotwash", code=2).err
    hotwash("undo g.hotwash --why Hasty")
    hotwash(f"do g.hotwash {SHOT}")
    assert bob() == 9


def test_a_correction_a_transcript_and_mail_all_carry_an_adoption(duel):
    hotwash("export g.hotwash -o before.jsonl")
    hotwash("import before.jsonl theirs.hotwash")
    adopt(duel)
    hotwash(f"do g.hotwash {SHOT}")
    hotwash(f"correct g.hotwash {duel} 6 6 --name fixed")
    assert bob("--branch fixed") == 7
    hotwash("export g.hotwash -o g.txt")
    hotwash("record again.hotwash g.txt")
    hotwash("export g.hotwash -o after.jsonl")
    assert "The rules change" in hotwash("import after.jsonl theirs.hotwash").out
    assert (bob(game="again.hotwash"), bob(game="theirs.hotwash")) == (8, 8)
    assert ['"version": 2' in Path(name).read_text().split("\n")[0] for name in ("before.jsonl", "after.jsonl")] == [
        False,
        True,
    ]


def test_values_that_a_branch_tries_outlast_a_later_adoption(duel):
    adopt(duel)
    hotwash(f"do g.hotwash {SHOT}")
    Path("harder.toml").write_text('[actions.fire]\ntable = """\n8- miss\n9+ hit\n"""')
    hotwash("branch g.hotwash harder --at 2 --rules harder.toml --same-dice")
    assert (len(rolls("--branch harder")), bob("--branch harder")) == (2, 9)


def test_a_ruling_can_add_an_action(duel):
    Path("more.toml").write_text(
        '[actions.club]\ndice = "1d6"\ntable = """\n1+ hit\n"""\nresults = { hit = ["casualty target"] }'
    )
    with api.Game("g.hotwash") as game:
        game.dispute(duel, "He is close enough to swing")
        game.ruling(1, "Agreed", rules="more.toml")
        game.do("club ann bob 1")
        assert game.audit()["findings"] == []
    assert (bob(), hotwash(f"why g.hotwash {rolls()[-1]} --json").json()["rules"][0]["title"]) == (8, "Club")
    hotwash("report g.hotwash -o r.html --games 0")
    hotwash("log g.hotwash --rule club")


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"ruleset": "angola"}, "another rule set"),
        ({"sides.blue.name": "Azure"}, "other sides"),
        ({"title": "Other"}, "keeps its name"),
        ({"turns": "soon"}, "turns"),
    ],
)
def test_a_change_that_cannot_apply_is_refused_with_its_cause(values, cause):
    log = new_log()
    with pytest.raises(Refused, match=cause):
        answering.change_rules(log, log.line(), Amendment(values), "Test")


def test_another_map_a_misspelt_key_and_no_change_at_all_are_refused(folder):
    hotwash("new g.hotwash --scenario gothic-serpent")
    assert "another map" in hotwash("audit g.hotwash --set map.credit=Mine", code=2).err
    assert "Did you mean prisoner?" in hotwash("audit g.hotwash --set score.prisonr=5", code=2).err
    assert "only the values" in hotwash("audit g.hotwash --set score.prisoner=20", code=2).err


def test_an_event_that_changes_more_than_it_says_fails_the_audit():
    events = new_log("gothic-serpent").line().events
    honest = Amendment({"score.dead": -4, "score.prisoner": 99}).event(events[0], "Red", "A small thing")
    forged = log_of([*events, honest.model_copy(update={"changes": honest.changes[1:]})])
    assert [finding["kind"] for finding in audit(forged, forged.line())["findings"]] == ["impossible"]
    true = log_of([*events, honest])
    assert audit(true, true.line())["findings"] == []


def test_bots_and_what_ifs_play_by_the_adopted_rules(folder):
    with api.new("g.hotwash", scenario="gothic-serpent", seed=1) as game:
        game.dispute(1, "Too long, and nobody should pay for being slow")
        game.ruling(1, "Agreed", values={"turns": 1, "score.still_in_city": -100})
        assert game.whatif(games=2)["results"][0]["vp"]["us"]["mean"] < -1000
        assert game.auto()["turn"] == 1


@pytest.mark.parametrize("value", ["two  spaces # and\na line", {"a": [1, None]}, -3, 0.5, True, None, "7", "a\\ b/"])
def test_any_value_reads_back_as_it_was_written(value):
    assert typed_values([as_typed(ev.ValueChange(key="a.b", value=value))]) == {"a.b": value}


@pytest.mark.long
@pytest.mark.parametrize("name", ["angola", "dimmetrus", "gothic-serpent", "space-marines", "st-nazaire"])
def test_a_game_from_release_1_adopts_one_value_and_keeps_its_own_rules(name, folder):
    packed = Path(__file__).parents[2] / "format" / "version-1" / f"{name}-half-played.hotwash.xz"
    Path("g.hotwash").write_bytes(lzma.decompress(packed.read_bytes()))
    with api.Game("g.hotwash") as game:
        before = game.audit()["findings"]
        game.dispute(1, "Too short")
        game.ruling(1, "Agreed", values={"turns": 99})
        game.auto(turns=1)
        assert game.audit()["findings"] == before
    (adopted,) = hotwash("log g.hotwash --type rules_changed --json").lines()
    assert [change["key"] for change in adopted["changes"]] == ["turns"]


def test_a_side_with_secrets_kept_from_it_is_told_of_edits_in_names_and_not_why(folder):
    hotwash("new g.hotwash --scenario dimmetrus --seed 3")
    hotwash("auto g.hotwash --turns 1")
    hotwash("umpire g.hotwash move alpha-officer a1 --why Ambush")
    hotwash("dispute g.hotwash end Cheap")
    hotwash("ruling g.hotwash 1 Ambush --set points.building_held=9")
    moved, changed = (edit["text"] for edit in hotwash("audit g.hotwash --as coalition --json").json()["edits"])
    assert moved == "Umpire: move Alpha officer to a1."
    assert changed.endswith("Building held is 9, not 5.")
