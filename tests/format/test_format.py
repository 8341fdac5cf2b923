"""Games kept from each released format open, verify and go on; and the format's page is enough to check them."""

import json
import lzma
import runpy
import sqlite3
import subprocess
import sys
from contextlib import closing
from functools import cache
from pathlib import Path

import jsonschema
import pytest

from hotwash.adapters import api
from hotwash.adapters.testing.stored import file_of, new_log
from hotwash.domain import registry
from hotwash.replays.play import answering
from tests.format.freeze import facts
from tests.tampering import unguarded

HERE = Path(__file__).parent
DOCS = HERE.parents[1] / "docs" / "format"
KEPT = sorted(HERE.glob("version-*/*.xz"))
SCHEMA = json.loads((DOCS / "schema.json").read_text("utf-8"))


def unpacked(kept):
    path = Path(kept.stem)
    path.write_bytes(lzma.decompress(kept.read_bytes()))
    return path


def independently(path):
    """-S leaves out every installed package, so the verifier has only the standard library."""
    return subprocess.run([sys.executable, "-I", "-S", DOCS / "verify.py", path], capture_output=True, text=True)


def test_a_finished_and_a_half_played_game_of_each_built_in_rule_set_is_kept():
    built_in = [name for name in registry.ruleset_names() if registry.ruleset(name).package.startswith("hotwash.")]
    wanted = {f"{name}-{kind}.hotwash.xz" for name in built_in for kind in ("finished", "half-played")}
    assert wanted <= {kept.name for kept in KEPT}


@pytest.mark.slow
@pytest.mark.parametrize("kept", KEPT, ids=lambda kept: f"{kept.parent.name}/{kept.stem}")
def test_a_kept_game_opens_whole_verifies_and_goes_on(kept, folder):
    path = unpacked(kept)
    expected = json.loads(kept.with_name(f"{path.stem}.json").read_text("utf-8"))
    receipt = expected["lines"]["main"]["receipt"]
    assert independently(path).stdout.strip() == receipt
    if path.suffix == ".jsonl":
        api.import_(path, path := Path("imported.hotwash"))
    with api.Game(path) as game:
        assert facts(game) == expected
        assert game.status()["over"] == ("finished" in kept.name)
        assert game.auto()["over"]
        assert game.on("second-try").auto(turns=1)["n"] > int(expected["lines"]["second-try"]["receipt"].split("-")[0])
    assert api.verify(path, receipt=receipt)["ok"]


def test_the_independent_verifier_finds_a_changed_byte_and_a_roll_that_the_seed_did_not_give(folder):
    with api.new("game.hotwash", "freeform", seed=1) as game:
        game.do("roll blue 9d6 roll")
    with unguarded("game.hotwash") as db:
        # Not the journal, whose random id and hash may hold these letters too.
        db.execute("UPDATE stored_events SET state = replace(state, '9d6', '8d6') WHERE originator_id = 'root'")
    assert "of the stream root is bad" in independently("game.hotwash").stderr
    log = new_log()
    answering.do(log, log.line(), "roll blue 9d6 666666666")
    forged = [e.model_copy(update={"source": "engine"}) if e.type == "dice_rolled" else e for e in log.line().events]
    assert "does not follow from the dice key" in independently(file_of(Path("forged.hotwash"), forged)).stderr


@cache
def kept_shapes():
    """One body of each shape in the kept games."""
    shapes = {}
    for kept in KEPT:
        if kept.stem.endswith(".hotwash"):
            with closing(sqlite3.connect(unpacked(kept))) as db:
                bodies = [json.loads(state[64:]) for (state,) in db.execute("SELECT state FROM stored_events")]
            shapes |= {(body["type"], body.get("ruleset"), *body): body for body in bodies}
    return list(shapes.values())


@pytest.mark.slow
def test_every_field_of_every_type_of_record_is_in_a_kept_game(folder):
    parts = (SCHEMA["$defs"][ref.rpartition("/")[2]] for ref in SCHEMA["discriminator"]["mapping"].values())
    published = {(part["properties"]["type"]["const"], field) for part in parts for field in part["properties"]}
    used = {(body["type"], field) for body in kept_shapes() for field in body}
    assert sorted(pair for pair in published - used if pair[1] not in ("cause", "rule", "seen_by")) == []


@pytest.mark.slow
def test_every_shape_of_record_in_the_kept_games_fits_the_published_schema(folder):
    validator = jsonschema.Draft202012Validator(SCHEMA)
    for body in kept_shapes():
        validator.validate(body)
    assert not validator.is_valid({"type": "dice_rolled", "side": "us", "sides": 6, "faces": "42", "source": "typed"})


def test_the_published_schema_and_the_format_page_have_every_type_and_field_of_today():
    def fields(schema):
        return {name: list(part.get("properties", ())) for name, part in schema["$defs"].items()}

    assert fields(runpy.run_path(str(DOCS / "make_schema.py"))["schema"]()) == fields(SCHEMA)
    page = DOCS.with_name("log-format.md").read_text("utf-8")
    assert [kind for kind in SCHEMA["discriminator"]["mapping"] if f"`{kind}`" not in page] == []
