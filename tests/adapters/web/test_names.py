"""The page speaks in names: whatever it is sent of a generated game of each built-in scenario has no id or flag."""

import re
from dataclasses import astuple
from random import Random

import pytest

from hotwash.adapters.reports.appendices import receipt_and_rules
from hotwash.adapters.testing.stored import new_log
from hotwash.adapters.viewer import cards
from hotwash.adapters.viewer.page_data import PageData
from hotwash.adapters.viewer.wording import refusal_text
from hotwash.domain import registry
from hotwash.domain.engine.questions import Choice
from hotwash.domain.events import ChoiceMade
from hotwash.projections.phrases import name_of
from hotwash.replays.disputes import chances
from hotwash.replays.log.journal import StandingAnswer
from hotwash.replays.play import answering, settings
from tests.adapters.web.shown_text import leaks
from tests.adapters.web.test_server import client_for

pytestmark = pytest.mark.slow
TURNS, EXAMPLES, PLACES = 3, 3, 12


@pytest.fixture(scope="module", params=list(registry.scenario_names()))
def log(request):
    log = new_log(request.param, 1)
    seats = {side: "random" for side, about in log.line().opening.rulebook.sides.items() if not about.automatic}
    answering.auto(log, log.line(), seats, TURNS)
    return log


def examples(line, wanted=lambda event: True):
    """The numbers of a few events of each type, rule and topic."""
    alike = {}
    for n, event in enumerate(line.events, 1):
        if wanted(event):
            alike.setdefault((event.type, event.rule, getattr(event, "topic", None)), []).append(n)
    return [n for numbers in alike.values() for n in Random(1).sample(numbers, min(EXAMPLES, len(numbers)))]


def questions(line):
    for n in examples(line, lambda event: isinstance(event, ChoiceMade)):
        ahead = answering.look_ahead(line, n - 1)
        if isinstance(ahead.question, Choice):
            yield ahead.question, ahead.state


def test_the_log_the_forces_and_why(log):
    line, data = log.line(), PageData(log)
    reel = data.snapshot(line, None)["reel"]
    changes = [value for _, name, value in reel["changes"] if not name.startswith("story/")]
    whys = [data.why(line, None, n) for n in examples(line)]
    assert leaks([reel["rows"], changes, whys], line) == set()


def test_luck_the_audit_the_numbers_and_the_receipt(log):
    line, client = log.line(), client_for(log)
    shown = [client.get(f"api/{route}").raise_for_status().json() for route in ("luck", "audit", "remedies", "values")]
    would_warn = [row["text"] for row in chances.luck(log, line)["rules"]]
    _code, _how_to_check_it, *terms = map(astuple, receipt_and_rules(log, line, line.state()))
    assert leaks([shown, would_warn, terms], line) == set()


def test_questions_and_the_refusal_of_any_unit_place_or_action(log):
    line, shown, unnamed = log.line(), [], set()
    said = sorted({event.choice for event in line.events if isinstance(event, ChoiceMade)})
    for asked, state in questions(line):
        shown.append(cards.question(asked, state, None))
        places = Random(state.n).sample(list(state.opening.map.places), min(PLACES, len(state.opening.map.places)))
        for word in {*state.units, *state.gone, *places, *said}:
            if not asked.allows(word) and asked.objection(word):
                shown.append(text := refusal_text(str(asked.refusal(word)), state))
                # An id that is also a word, such as `hall`, is known by its name being missing.
                if re.search(rf"\b{re.escape(word)}\b", text) and name_of(state, word).lower() not in text.lower():
                    unnamed.add(text)
    assert leaks(shown, line) | unnamed == set()


def test_standing_answers(log):
    line, shown = log.line(), []
    for asked, state in questions(line):
        for words, offered in settings.standing_offers(asked, state).items():
            who, kind, answer = words.split()
            given = StandingAnswer(side=asked.side, who=who, kind=kind, answer=answer)
            shown += [offered, settings.standing_text(given, state)]
    assert shown
    assert leaks(shown, line) == set()
