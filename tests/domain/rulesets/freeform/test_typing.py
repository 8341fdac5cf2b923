from hotwash.adapters.testing.stored import new_log
from hotwash.replays.disputes.audit import audit
from hotwash.replays.play import answering


def typed(words, side=None):
    log = new_log()
    answering.do(log, log.line(), words, side=side)
    assert audit(log, log.line())["findings"] == []
    return log.line()


def test_places_in_a_row_are_one_move_and_the_next_entry_follows():
    line = typed("move blue-1 b3 c3 d3 roll blue 1d20 17")
    assert [(event.via, event.place) for event in line.events if event.type == "unit_moved"] == [(("b3", "c3"), "d3")]
    assert [event.faces for event in line.events if event.type == "dice_rolled"] == [(17,)]


def test_the_second_side_makes_its_own_entries_and_names_a_unit_in_two_words():
    state = typed("place Old Guard red infantry c3 move red-1 k3 points red two", side="red").state()
    assert (state.units["old-guard"].name, state.units["red-1"].place, state.vp["red"]) == ("Old Guard", "k3", 2)
