"""The story speaks in names, and gives different things different names."""

import re

import pytest

from hotwash.adapters.testing.conformance.cases import FIRST_SCENARIOS
from hotwash.adapters.testing.generated import generated
from hotwash.adapters.testing.stored import log_of, new_log
from hotwash.domain import events as ev
from hotwash.domain.scenarios import loading
from hotwash.projections.narrative import narrate, story
from hotwash.projections.phrases import casualty_name, name_of
from hotwash.projections.views import fold
from hotwash.replays.play import answering


def told(events):
    return [passage.text for passage in story(narrate(events))]


def played(words, **names):
    changes = {f"units.{unit.replace('_', '-')}.name": name for unit, name in names.items()}
    log = log_of(answering.begin(loading.opening(loading.varied(loading.built_in("freeform"), changes)), 1))
    answering.do(log, log.line(), words)
    return log.line().events


@pytest.mark.parametrize("scenario", FIRST_SCENARIOS)
def test_no_choice_card_marker_or_trait_is_told_as_an_id(scenario):
    for event in narrate(generated(scenario)):
        fields = vars(event.event)
        words = [fields.get(name) for name in ("choice", "card", "marker", "value", "weapon")]
        words += [value for name, value in (fields.get("traits") or {}).items() if not name.startswith("_")]
        ids = [word for held in words for word in (held if isinstance(held, tuple) else [held]) if "-" in str(word)]
        assert event.minor or not [word for word in ids if isinstance(word, str) and word in event.text], event.text


def test_angolas_chits_operations_and_towns_have_the_names_that_its_rules_and_scenario_give_them():
    text = " ".join(told(generated("angola")))
    assert "Pool: FAPLA, Cuba, SWAPO, UNITA, SADF." in text
    assert "Communist towns: Cahama, Caiundo, Cuito Cuanavale," in text
    assert not re.search(r"\b(unita|cia|fapla|saludando)\b", text)


@pytest.mark.parametrize(
    ("words", "text"),
    [
        ("move chalk-1-alpha souk-5", "move Chalk 1 Alpha to Souk Lane 5"),
        ("change chalk-1-alpha strength=3 name=old-guard", "change Chalk 1 Alpha, strength: 3, name: old-guard"),
        ("points us -2", "take 2 points from US"),
        ("points us 1", "give US 1 point"),
        ("allow chalk-1-alpha clump-2", "allow Chalk 1 Alpha to reach Clump 2"),
        ("casualty chalk-1-alpha dead", "record Chalk 1 Alpha as dead"),
        ("end-phase", "end phase"),
    ],
)
def test_the_umpires_edit_is_told_in_names(words, text):
    log = new_log("gothic-serpent")
    answering.do(log, log.line(), "front front back back")
    edit = ev.UmpireEdited(words=tuple(words.split()), author="Ann", reason="Knocked")
    assert told([*log.line().events, edit])[-1] == f"Umpire: {text} (Ann: Knocked)."


def test_units_with_one_name_are_told_apart_by_side_and_then_by_number():
    events = played("move blue-2 c3", blue_1="Scouts", blue_2="Scouts", red_1="Scouts")
    names = [name_of(fold(events), unit) for unit in ("blue-1", "blue-2", "red-1", "red-2")]
    assert names == ["Scouts (Blue no. 1)", "Scouts (Blue no. 2)", "Scouts (Red)", "Red 2"]
    assert told(events)[-1] == "Scouts (Blue no. 2) moves from a6 to c3."


def test_two_casualties_of_one_unit_are_told_apart():
    events = played("casualty red-1 wounded casualty red-1 wounded casualty red-1-casualty-1 dead")
    state = fold(events)
    names = [casualty_name(state, man) for man in state.casualties.values()]
    assert names == ["Red 1, first casualty", "Red 1, second casualty"]
    assert "The first man of Red 1 is dead." in told(events)


def test_points_name_the_unit_that_they_were_for():
    assert "Man wounded (Chalk 1 Alpha): -1 to US, now -1." in told(generated("gothic-serpent"))
