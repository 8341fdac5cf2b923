"""The conformance suite's checks that every game can be audited, explained and carried forward."""

import contextlib
import random
from collections import deque
from collections.abc import Mapping, Sequence
from typing import Any

import pytest

from hotwash.adapters.testing.conformance.cases import Options, every_scenario
from hotwash.adapters.testing.generated import generated
from hotwash.adapters.testing.stored import log_of, new_log
from hotwash.domain import events as ev
from hotwash.domain.engine.bots import Automatic
from hotwash.domain.engine.questions import Choice, Chosen, Unanswered
from hotwash.domain.errors import Refused
from hotwash.domain.model import sees
from hotwash.domain.scenarios.amendments import Amendment
from hotwash.domain.state import State
from hotwash.projections.why import Explainer
from hotwash.replays.correction.carry_forward import CarryForward
from hotwash.replays.correction.correct import correct, same_dice
from hotwash.replays.disputes.audit import audit
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.play import answering

OPENING_PLAY = 500
"""Events enough to meet every sort of step, for the checks that need no whole game."""


class FewOrders(Automatic):
    left = 0

    def choose(self, question: Choice, state: State) -> Chosen:
        self.left -= 1
        if self.left < 0:
            raise Unanswered(question)
        return super().choose(question, state)


def facts(events: Sequence[ev.Event]) -> list[dict[str, Any]]:
    """A branch has a new key, which moves every later event's number."""
    return [event.model_dump(exclude={"cause", "original"}) for event in events[1:] if event.type != "dice_keyed"]


def throws(events: Sequence[ev.Event]) -> list[tuple[object, ...]]:
    return [
        (e.rule, e.unit, e.faces if isinstance(e, ev.DiceRolled) else e.card)
        for e in events
        if isinstance(e, ev.DiceRolled | ev.CardDrawn)
    ]


def umpired(scenario: str, options: Options, chance: random.Random) -> GameLog:
    """A game in which the umpire breaks in between orders, in the middle of them, and after the end."""
    log = new_log(scenario, options=options)
    line = log.line()
    bots, book = FewOrders(line.referee, answering.bot_seats(line, "random")), line.opening.rulebook
    for pause in range(12):
        bots.left = chance.randrange(8)
        log.extend(line, answering.play_on(line, bots).events)
        unit = chance.choice([*line.state().units, "nobody"])
        with contextlib.suppress(Refused):
            answering.umpire(
                log, line, chance.choice([["remove", unit], ["end-phase"], ["marker", "smoke", "1"]]), "Test"
            )
        for name in chance.sample(list(book.readings), min(len(book.readings), chance.randrange(2))):
            answering.change_readings(log, line, {name: chance.choice(list(book.readings[name].values))}, "Test")
        if pause == 5 and not line.state().over:
            with contextlib.suppress(Refused):  # A rule set may fix the length of its game.
                answering.change_rules(log, line, Amendment({"turns": (line.opening.turns or 99) + 1}), "Test")
    if not line.state().over:
        answering.umpire(log, line, ["end-game"], "Test")
    answering.umpire(log, line, ["points", next(iter(book.sides)), "2"], "Test")
    return log


@pytest.mark.slow
@every_scenario
def test_every_bot_game_audits_clean(scenario: str, options: Options) -> None:
    for bot, seed in ("sensible", 1), ("random", 2):
        log = log_of(generated(scenario, bot, seed, options))
        found = audit(log, log.line())
        assert (found["findings"], found["edits"], found["undone"]) == ([], [], [])


@pytest.mark.slow
@every_scenario
def test_a_same_dice_branch_reproduces_its_game(scenario: str, options: Options) -> None:
    events = generated(scenario, "sensible", 1, options)
    log = log_of(events)
    found = same_dice(log, log.line(), 2, "again")
    assert (found["changes"], found["fresh"], found["illegal"], found["over"]) == ([], [], [], True)
    assert facts(log.line("again").events) == facts(events)


@every_scenario
def test_edits_readings_and_rules_are_carried_to_where_they_were_from_any_fork(scenario: str, options: Options) -> None:
    chance = random.Random(scenario)
    log = umpired(scenario, options, chance)
    line = log.line()
    for name, n in ("early", 2), ("anywhere", chance.randrange(3, len(line))):
        same_dice(log, line, n, name)
        assert facts(log.line(name).events) == facts(line.events)
    assert audit(log, log.line("early"))["findings"] == []


@every_scenario
def test_dice_stay_with_their_questions_when_every_step_is_renumbered(scenario: str, options: Options) -> None:
    line = log_of(generated(scenario, "sensible", 1, options)[:OPENING_PLAY]).line()
    carrier = CarryForward(line, line.state(1), len(line))
    carrier.step(deque(line.events[1:2]))
    while not carrier.carried.question and not carrier.state.over:
        carrier.step(deque([answering.edit_input(carrier.state, ["marker", "smoke", "1"], "umpire", "An extra step")]))
        carrier.step(deque())
    assert throws(carrier.carried.events) == throws(line.events) != []


@every_scenario
def test_a_corrected_line_audits_clean_and_tells_a_side_only_what_it_saw(scenario: str, options: Options) -> None:
    events = generated(scenario, "sensible", 1, options)[:OPENING_PLAY]
    log, side = log_of(events), next(event.side for event in events if event.type == "choice_made")
    n, roll = random.Random(1).choice(
        [(n, e) for n, e in enumerate(events, 1) if e.type == "dice_rolled" and sees(side, e.seen_by)]
    )
    faces = [str(size + 1 - face) for face, size in zip(roll.faces, roll.sizes, strict=True)]
    found = correct(log, log.line(), n, faces, "fixed", bot="sensible", side=side)
    fixed = log.line("fixed")
    assert audit(log, fixed, start=n - 1)["findings"] == []
    listed: list[Mapping[str, Any]] = [*found["stays"], *found["changes"], *found["fresh"], *found["illegal"]]
    assert all(sees(side, events[item["was"] - 1].seen_by) for item in listed if item.get("was"))
    assert all(sees(side, fixed.events[item["n"] - 1].seen_by) for item in listed if item.get("n"))


@every_scenario
def test_a_sides_explanations_owe_nothing_to_what_it_did_not_see(scenario: str, options: Options) -> None:
    events = generated(scenario, "sensible", 1, options)[:OPENING_PLAY]
    side = next(event.side for event in events if event.type == "choice_made")
    blanked = [event if sees(side, event.seen_by) else ev.DiceKeyed(seen_by=(), key="blank") for event in events]
    real, blind = Explainer(events, side), Explainer(blanked, side)
    assert [real.why(n) for n in real.told] == [blind.why(n) for n in blind.told]
