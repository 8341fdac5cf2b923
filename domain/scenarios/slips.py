"""Says what to type instead, for the slips in a TOML text that the parser's own words do not explain."""

import re

_LONGEST_LINE = 400
_LONG_QUOTE = '"""'
_QUOTED = re.compile(r"""(?<!\w)(?:"(?:[^"\\]|\\.)*"|'[^']*')""")
_BARE_VALUE = re.compile(r"([\w.-]+) *= *([^\s\"'\[{,}][^,}#]*?) *(?=[,}#]|$)")
_TOML_VALUE = re.compile(r"true|false|[+-]?(0|[1-9][0-9_]*)(\.[0-9]+)?")

_VALUES = [
    (r"(?i)true|false|yes|no", "A yes or no is written true or false"),
    (r"[\u2212\u2013\u2014][0-9.]+", "A minus sign is typed as a plain hyphen (-)"),
    (r"-?\.[0-9]+|[0-9]+/[0-9]+", "A fraction is written like 0.5, and a list of numbers like [4, 2]"),
    (r"[0-9]+ *[x\u00d7] *[0-9]+", "A list of numbers is written like [6, 4]"),
]
"""Values without quotes that quotes would not mend."""

_LINES = [
    (r"^ *(```|~~~)", "This line is not part of the file. Delete it, and its twin at the end"),
    (r"^ *(//|;|--)", "A comment begins with #"),
    (r"^ *[\w.-]+ *:", "A key and its value have = between them"),
    (r"^ *\[[^\]]*$", "A heading ends with ]"),
    (r"(^ *\[?|[{,] *)[\w.-]*([^\W -~]|\w +\w)[\w .-]*(=|\] *$)", "An id has only a to z, digits and hyphens, as in "
     'old-guard. What is printed goes in its name: name = "Old Guard"'),
    (r"= *#[0-9a-fA-F]{3}", 'A colour goes in quotes, like "#a0c040"'),
    (r"= *([,}#]|$)", "A value is missing after ="),
    (r'= *"[^"]*$', f"This quotation mark is never closed. Text of several lines begins and ends with {_LONG_QUOTE}"),
    (r'([0-9\]}"]|true|false) +[\w.-]+ *=', "A comma is missing, or else the next key needs a line of its own"),
    (r'""\w|"" +\w', "Text that has \" in it goes between single quotes (')"),
    (r"= *-?[0-9]+,[0-9]+ *([,}#]|$)", "A fraction is written like 1.5, and a list of numbers like [4, 2]"),
    (r", *}", "Take out the comma before }"),
    (r"\{[^}]*$", "What begins with { must end with } on the same line"),
    (r'= *\[([^\]]*,)? *(?!true|false)[^\W\d]', 'Each word in a list goes in quotes, like ["move", "fire"]'),
]  # fmt: skip
"""Tried in order on the faulty line, with whatever it has in quotes emptied."""


def explained(text: str, error: str) -> str:
    """Where the parser's `error` is, and its remedy. One that is no common slip stays in the parser's words."""
    if opened := _never_closed(text):
        return f"a long text begins (at line {opened}, column 1) and has no {_LONG_QUOTE} to end it"
    lines = text.split("\n")
    at = re.search(r"\(at line ([0-9]+), column ([0-9]+)\)", error)
    row, column = (int(at[1]), int(at[2])) if at else (len(lines), len(lines[-1]) + 1)
    remedy = _remedy(lines[row - 1][:_LONGEST_LINE], column, error)
    return f"there is a slip (at line {row}, column {column}). {remedy}" if remedy else error


def _never_closed(text: str) -> int | None:
    """The line of a long text that runs on to the end of the file, or to the start of the next one."""
    marks = [
        (row, "=" in before)
        for row, line in enumerate(text.split("\n"), 1)
        if not line.lstrip().startswith("#")
        for before in line.split(_LONG_QUOTE)[:-1]
    ]
    if len(marks) % 2 == 0:
        return None
    pairs = zip(marks[::2], [*marks[1::2], (0, True)], strict=True)
    return next((row for (row, opens), (_, next_opens) in pairs if opens and next_opens), None)


def _remedy(line: str, column: int, error: str) -> str | None:
    if re.match("[\u2018\u2019\u201c\u201d]", line[column - 1 :]):
        return 'Use straight quotes ("), not curly ones'
    if error.startswith(("Cannot", "Duplicate")):
        return "This key or heading has been given already. Keep one, and put all that belongs to it there"
    if error.startswith(("Unescaped", "Invalid hex")):
        return "Write / in place of \\ in a file's name, and \\\\ anywhere else"
    emptied = re.sub(r"(?<=[^=\s]) +#.*", "", _QUOTED.sub('""', line))
    return next((remedy for slip, remedy in _LINES if re.search(slip, emptied)), None) or _bare_value(emptied)


def _bare_value(line: str) -> str | None:
    for key, value in _BARE_VALUE.findall(line):
        if not _TOML_VALUE.fullmatch(value):
            quoted = f'{key} = "{value}"'
            remedies = (remedy for slip, remedy in _VALUES if re.fullmatch(slip, value))
            if re.fullmatch("0[0-9]+", value):
                return f"A number that begins with 0 goes in quotes: {quoted}"
            return next(remedies, f"A number is written in figures, and anything else goes in quotes: {quoted}")
    return None
