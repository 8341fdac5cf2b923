import pytest

from hotwash.domain.rulesets.homebrew.language.tables import printed_table

FIRE = ((6, "miss"), (9, "pinned down"), (10, "hit"))


@pytest.mark.parametrize(
    "text",
    [
        "6-  miss\n7-9  pinned down\n10+  hit",
        "6 or less miss\n7 to 9 pinned down\n10 or more hit",
        "Roll\tResult\n≤6\tmiss\n7\u20139\tpinned down\n≥10\thit\n\t\n",
        'Roll,Result\r\n<7,miss,\r\n"7, 8, 9","pinned down",\r\n>9,hit,',
        ";10+;hit\n;7 - 9;pinned down\n;6-;miss",
        "| Roll | Result |\n|---|---|\n| 6- | miss |\n| 7-9 | pinned down |\n| 10+ | hit |",
        "6-\xa0miss\n7 \u2013 9 pinned down\n10+ hit",
    ],
)
def test_a_table_reads_the_same_however_it_was_typed_or_pasted(text):
    assert printed_table(text, False, False).bands == (FIRE,)


@pytest.mark.parametrize("corner", ["", "Die"])
@pytest.mark.parametrize("sign", ["\t", ",", ";", " ", "   "])
def test_odds_round_down_and_stop_at_the_edges(corner, sign):
    lines = [[corner, "1-2", "1-1", "3-2", "3-1"], ["1-3", "A", "B", "C", "D"], ["4-6", "-", "B", "C", "E"]]
    table = printed_table("\n".join(map(sign.join, lines)), True, True)
    assert [table.column(odds) for odds in (0.1, 0.99, 1, 1.49, 1.5, 2.99, 3, 99)] == [0, 0, 1, 1, 2, 2, 3, 3]
    assert table.bands[0] == ((3, "A"), (6, "no effect"))


def test_an_empty_cell_of_a_spreadsheet_is_no_effect_even_where_the_line_was_trimmed():
    table = printed_table("\t-1 or less\t0\t+1 to +2\t3+\n1-3\t\tB\tC\n4-6\tA\tB\tC\tD", True, False)
    assert [column[0][1] for column in table.bands] == ["no effect", "B", "C", "no effect"]
    assert [table.column(lead) for lead in (-5, 0, 2, 3)] == [0, 1, 2, 3]


def test_a_percentile_table_may_end_in_two_noughts():
    assert printed_table("01-95 miss\n96-00 hit", False, False).bands == (((95, "miss"), (100, "hit")),)
