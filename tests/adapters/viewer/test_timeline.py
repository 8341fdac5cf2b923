import json
import random

import pytest

from hotwash.adapters.drawing.sheet import Sheet
from hotwash.adapters.drawing.stacks import all_pieces
from hotwash.adapters.testing.conformance.cases import FIRST_SCENARIOS
from hotwash.adapters.testing.generated import generated
from hotwash.adapters.viewer.page_data import PageData
from hotwash.adapters.viewer.position import Drawings
from hotwash.adapters.viewer.timeline import Timeline
from hotwash.projections.losses import losses
from hotwash.projections.views import fold
from tests.adapters.web.games import skirmish, with_a_secret


def timeline_of(events, side=None):
    return Timeline(events, side, Drawings(Sheet(events[0].map)))


def shown_at(update, n):
    values = {name: value for at, name, value in update["changes"] if at <= n}
    return {name: value for name, value in values.items() if value is not None}


@pytest.mark.parametrize("scenario", FIRST_SCENARIOS)
def test_any_moment_of_the_timeline_is_the_position_drawn_afresh(scenario):
    events = generated(scenario)[:1200]
    sheet, chance = Sheet(events[0].map), random.Random(1)
    for side in (None, next(iter(events[0].rulebook.sides))):
        update = timeline_of(events, side).after(0)
        for n in chance.sample(range(1, len(events) + 1), 12):
            state, shown = fold(events[:n], side), shown_at(update, n)
            afresh = {
                f"piece/{piece.kind}/{piece.id}": (piece.face, piece.at and [round(c) for c in piece.at])
                for piece in all_pieces(sheet, state)
            }
            assert afresh == {
                name: (update["drawings"][piece["svg"]], piece["at"] and piece["at"][:2])
                for name, piece in shown.items()
                if name.startswith("piece/")
            }
            assert {s: shown.get(f"score/{s}", 0) for s in state.vp} == state.vp
            assert {s: shown.get(f"losses/{s}", 0) for s in state.vp} == losses(state)


def test_a_timeline_built_an_event_at_a_time_equals_one_built_at_once():
    events, growing = generated("gothic-serpent")[:400], []
    growing.append(events[0])
    timeline, rows, changes = timeline_of(growing), [], []
    for event in (*events[1:], None):
        update = timeline.after(len(growing) - 1)
        rows = [row for row in rows if row["n"] < update["rows"][0]["n"]] + update["rows"]
        changes += update["changes"]
        growing.append(event)
    whole = timeline_of(events).after(0)
    assert (rows, changes) == (whole["rows"], whole["changes"])


def test_the_skirmish_ends_as_it_was_played():
    events = skirmish().line().events
    shown = shown_at(timeline_of(events).after(0), len(events))
    assert (shown["score/blue"], shown["score/red"], shown["losses/red"]) == (3, 1, 1)
    assert (shown["piece/unit/blue-1"]["place"], shown["unit/red-1"]["strength"]) == ("c3", 3)
    assert shown["casualty/red-1-casualty-1"]["grade"] == "dead"
    assert shown["clock/now"] == {"turn": 2, "phase": "Movement", "result": None}
    assert len(shown["arrows/now"]) == 0


def test_what_a_side_is_sent_does_not_depend_on_what_it_never_saw():
    def sent(log, side):
        page_data = PageData(log)
        page_data.snapshot(log.line(), None)
        return json.dumps(page_data.snapshot(log.line(), side)).replace(log.journal.game, "")

    one, other = with_a_secret("zebra", "b6", 5), with_a_secret("yak", "k8", 2)
    assert sent(one, "blue") == sent(other, "blue")
    assert "Zebra" in sent(one, "red")
