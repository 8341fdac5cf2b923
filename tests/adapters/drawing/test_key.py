import pytest

from hotwash.adapters.drawing import counters
from hotwash.adapters.drawing.key import key
from hotwash.adapters.drawing.sheet import Sheet
from hotwash.adapters.drawing.signs import Sign
from hotwash.adapters.drawing.stacks import all_pieces
from hotwash.adapters.testing.conformance.cases import FIRST_SCENARIOS
from hotwash.adapters.testing.generated import generated
from hotwash.projections.views import walk


@pytest.mark.parametrize("scenario", FIRST_SCENARIOS)
def test_the_key_explains_every_sign_and_symbol_that_a_game_draws(scenario, monkeypatch):
    events, drawn = generated(scenario), set()
    sheet, book = Sheet(events[0].map), events[0].rulebook
    entries = key(sheet, book)
    for sign in Sign:
        monkeypatch.setattr(sign, "draw", lambda _, sign=sign, face=entries[0].face: drawn.add(sign.meaning) or face)
    for n, _, state in walk(events):
        if n % 150 == 0:
            assert all(piece.face for piece in all_pieces(sheet, state))
    assert drawn
    assert drawn <= {entry.name for entry in entries}
    for kind in book.kinds.values():
        face = counters.counter(counters.SideStyle.of(book, ""), kind.symbol, "", None)
        assert any(face in entry.face and kind.name in entry.name for entry in entries)
