from hotwash.adapters.terminal.map import draw_map, in_strips
from hotwash.adapters.testing.stored import log_of, new_log
from hotwash.domain.scenarios import loading
from hotwash.replays.play import answering


def drawn(width):
    return list(draw_map(new_log().line().state(), width))


def test_each_stack_is_tagged_in_its_row_under_its_columns_letter():
    """Blue 3 is in b4, and even rows are set half a cell to the right."""
    ruler, *rows = (row.plain for row in drawn(56))
    assert [row.split()[0] for row in rows] == list("12345678")
    assert rows[2].index("B1") == ruler.index("a")
    assert rows[3].index("B3") == ruler.index("b") + 2
    assert rows[2].index("R1") == ruler.index("l")


def test_a_grid_too_wide_for_the_window_is_cut_into_strips_that_lose_nothing():
    rows = drawn(20)
    strips = [row.plain for row in in_strips(rows, 20)]
    assert max(map(len, strips)) <= 20 < max(map(len, rows))
    west, east = strips[: len(rows)], strips[len(rows) + 1 :]
    assert [a + b[4:] for a, b in zip(west, east, strict=True)] == [row.plain for row in rows]


def test_flat_topped_hexes_lie_in_columns_under_their_printed_numbers():
    """Blue 1 is in 0103, and Blue 3 in 0204, which is in a lower column. A hex is two lines high."""
    scenario = loading.parse_scenario('extends = "freeform"\nmap.grid = { top = "flat", numbering = {} }', "flat.toml")
    state = log_of(answering.begin(loading.opening(scenario), 1)).line().state()
    ruler, *rows = (row.plain for row in draw_map(state, 80))
    assert [row[:3] for row in rows[4:8]] == [" 03", "   ", " 04", "   "]
    assert (rows[4].index("B1"), rows[7].index("B3")) == (ruler.index("01"), ruler.index("02"))
