import pickle

import pytest
from pydantic import ValidationError

from hotwash.domain import events as ev
from hotwash.domain.engine.fast_events import unchecked

ROLL = {"rule": "fire", "side": "us", "sides": 6, "faces": (1, 2), "source": "engine"}


def test_an_unchecked_event_cannot_be_told_from_a_checked_one():
    quick, checked = unchecked(ev.DiceRolled)(**ROLL), ev.DiceRolled(**ROLL)
    assert type(quick) is ev.DiceRolled
    assert quick == checked == pickle.loads(pickle.dumps(quick))
    assert (hash(quick), quick.model_dump_json()) == (hash(checked), checked.model_dump_json())
    assert quick.model_copy(update={"keep": 1}) == ev.DiceRolled(**ROLL, keep=1)
    with pytest.raises(ValidationError, match="frozen"):
        quick.sides = 8


def test_a_missing_or_unknown_field_is_still_refused():
    with pytest.raises(TypeError, match="turn"):
        unchecked(ev.TurnStarted)()
    with pytest.raises(TypeError, match="phase"):
        unchecked(ev.TurnStarted)(turn=1, phase="us")
