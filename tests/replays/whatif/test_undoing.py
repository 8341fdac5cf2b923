"""When the bot takes back what was tried. The bot here wants its scout at home, and out of cover."""

import dataclasses

import pytest

from hotwash.domain import registry
from hotwash.replays.whatif.alternatives import whatif
from hotwash.replays.whatif.summary import cautions
from tests.replays.whatif import wager

ROAD = ["a1", "a2", "a3", "a4", "a5"]


@pytest.fixture
def tried(monkeypatch):
    """Try something against a bot that waits until a turn, and then walks home. With `routed` it is driven there."""

    def run(words, homeward=1, routed=False):
        def step(table):
            if table.state.phase == "setup":
                table.place("scout", "blue", "infantry", ROAD[0])
            elif table.state.phase == "movement":
                scout = table.state.units["scout"]
                if routed and table.state.turn > 1:
                    table.roll("roll", "red", against=scout)
                near = [place for place in ROAD if abs(ROAD.index(place) - ROAD.index(scout.place)) == 1]
                word = table.choose("record", scout, "order", "What?", [*near, "hide", "stand", "wait"])
                if word in ROAD:
                    table.move(scout, word)
                elif word != "wait":
                    table.change(scout, hiding=word == "hide" or None)
            table.end_phase()

        def sensible(view, scenario, question, whim):
            scout = view.units["scout"]
            wanted = "stand" if "hiding" in scout.traits else ROAD[max(ROAD.index(scout.place) - 1, 0)]
            return wanted if view.turn >= homeward and wanted in question.options else "wait"

        rules = dataclasses.replace(wager.rules(), step=step, sensible=sensible)
        monkeypatch.setattr(registry, "ruleset", lambda name: rules)
        line = wager.game().line()
        return whatif(line, len(line), [words], 2)

    return run


@pytest.mark.parametrize(
    ("words", "undoing"),
    [
        ("a2", "It moved Scout straight back to a1."),
        ("hide", "Its order to Scout put 'hiding' back as it had been."),
        ("umpire: change scout hiding=yes", "Its order to Scout put 'hiding' back as it had been."),
        ("umpire: move scout a5", "It moved Scout straight back towards a1."),
        ("until t6: scout to a3", "It moved Scout straight back to a1."),
    ],
)
def test_the_result_says_what_the_bot_undid(tried, words, undoing):
    found = tried(words)
    assert (found["results"][0]["undone"], found["results"][0]["undoings"]) == (2, [{"text": undoing, "games": 2}])
    assert f'But "{words}" was undone by the bot in 2 of 2 games' in found["text"]
    assert cautions(found) == [f'The bot undid "{words}" in 2 of 2 games. {undoing[:-1]} (2).']


@pytest.mark.parametrize(
    ("words", "settings"),
    [
        ("a2", {"homeward": 3}),
        ("hide", {"homeward": 3}),
        ("a2", {"routed": True}),
        ("a2 a1", {}),
        ("a2; from t2: scout stay", {}),
        ("wait", {}),
    ],
)
def test_going_back_later_or_under_fire_or_by_the_plan_itself_undoes_nothing(tried, words, settings):
    found = tried(words, **settings)
    assert (found["results"][0]["undone"], cautions(found)) == (0, [])
    assert "But" not in found["text"]
