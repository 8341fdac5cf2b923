"""A transcript keeps the seat that gave each order and typed each roll."""

from random import Random

import pytest

from hotwash.adapters.testing.stored import new_log
from hotwash.domain.errors import Refused
from hotwash.domain.scenarios import loading
from hotwash.replays.play import answering
from hotwash.replays.play.players import Player
from hotwash.replays.play.recording import record_new
from hotwash.replays.play.transcripts import read_transcript, write_transcript


def answers(events):
    kinds = ("choice_made", "dice_rolled", "card_drawn")
    return [(e.type, getattr(e, "choice", None), getattr(e, "player", None)) for e in events if e.type in kinds]


@pytest.mark.slow
@pytest.mark.parametrize("dice", ["engine", "all-typed"])
@pytest.mark.parametrize("scenario", ["gothic-serpent", "dimmetrus", "space-marines", "st-nazaire", "angola", "patrol"])
def test_every_answer_comes_back_with_its_seat_or_with_none(scenario, dice):
    log, random = new_log(scenario, dice=dice), Random(1)
    for _ in range(120):
        if (asked := answering.look_ahead(log.line()).question) is None:
            break
        if hasattr(asked, "options"):
            word = random.choice(asked.options)
        else:
            word = random.choice(list(asked.cards)) if hasattr(asked, "cards") else "roll"
        answering.do(log, log.line(), word, player=random.choice([Player("ann"), Player("bob"), None]))
    played = log.line()
    again = record_new(read_transcript(write_transcript(played), "t.txt"), loading.scenario_of(played.opening))
    assert answers(again) == answers(played.events)
    assert {player for *_, player in answers(again)} == {"ann", "bob", None}


@pytest.mark.parametrize("line", ["@", "@ ann hold", "@ann", "@ann # hold", "@<b> hold"])
def test_a_seat_with_no_name_or_no_answers_is_refused(line):
    with pytest.raises(Refused, match="line 2: Write a seat's name straight after @"):
        read_transcript(f"front\n{line}", "t.txt")
