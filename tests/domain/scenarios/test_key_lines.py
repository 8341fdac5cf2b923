import pytest

from hotwash.domain.scenarios.key_lines import KeyLines

TEXT = '''# [not] = "a key"
Title = "a = [b"
[units."Old Guard"]
list = [1,  # ]
  { a.b = 2 },
]
table = """
x
y"""
[[places]]
id = 'a'
[[places]]
id = 'b'
'''


@pytest.mark.parametrize(
    ("key", "line"),
    [
        ("title", 2),
        ("units.old guard.list.1.a.b", 5),
        ("units.old guard.table.line-2", 9),
        ("units.old guard.missing", 3),
        ("places.1.id", 13),
        ("not", None),
    ],
)
def test_a_key_is_found_on_its_line_or_on_that_of_the_table_that_lacks_it(key, line):
    assert KeyLines(TEXT).line_of(key) == line
