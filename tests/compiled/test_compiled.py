"""The compiled wheel plays as this checkout does. `make fast` builds it, and names its Python in HOTWASH_COMPILED."""

import json
import os
from pathlib import Path

import pytest

from hotwash.domain import registry
from hotwash.domain.engine import referee
from hotwash.domain.scenarios import loading
from hotwash.replays.whatif.balance import balance
from tests.compiled.hashes import hashes
from tests.install.wheels import ROOT, run, wheel_of

PYTHON = os.environ.get("HOTWASH_COMPILED", "")

pytestmark = [pytest.mark.long, pytest.mark.skipif(not PYTHON, reason="`make fast` runs these")]


def compiled(*words, cwd=ROOT, **settings):
    return run(Path(PYTHON).absolute(), *words, cwd=cwd, **settings)


def test_the_wheel_is_compiled_and_the_checkout_is_not():
    file = compiled("-c", "from hotwash.domain.engine import referee; print(referee.__file__)")
    assert Path(file.strip()).suffix in (".so", ".pyd")
    assert Path(referee.__file__).suffix == ".py"


def test_the_collector_survives_the_engines_exceptions():
    program = """
import gc
from hotwash.domain.engine import emitter, questions, referee
choice = questions.Choice("", "", None, "", None, "", "", [])
kept = [(questions.Unanswered, choice), (questions.OutOfReach, ""), (referee._Closed,)]
errors = [kind(*values) for kind, *values in kept * 300] + [emitter.Diverged(1, None, "") for _ in range(300)]
gc.collect()
errors.append(errors)
del errors
print(gc.collect() > 1200)
"""
    assert compiled("-X", "dev", "-c", program).strip() == "True"


@pytest.mark.parametrize("scenario", list(registry.scenario_names()))
def test_games_have_the_same_hashes(scenario):
    assert json.loads(compiled("-m", "tests.compiled.hashes", scenario)) == hashes(scenario)


def test_compiled_workers_find_what_one_plain_process_does():
    """The games are enough for the second process to be started, so the work is pickled."""
    words = ("balance", "gothic-serpent", "-n", 80, "--workers", 2, "--json")
    found = json.loads(compiled("-m", "hotwash.adapters.cli", *words))
    assert found["results"] == json.loads(json.dumps(balance(loading.built_in("gothic-serpent"), 80)["results"]))


def test_a_plain_rule_set_from_outside_passes_the_conformance_suite(tmp_path):
    wheel = wheel_of(ROOT / "docs" / "examples" / "hotwash-hill", tmp_path)
    compiled("-m", "pip", "install", "--no-deps", "--target", tmp_path / "site", wheel)
    found = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    assert " passed" in compiled("-m", "hotwash.adapters.testing", "hill", cwd=tmp_path, env=found)
