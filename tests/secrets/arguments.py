"""Good and bad arguments for any command, method or route, chosen by each parameter's name or else by its type."""

from typing import NamedTuple

from tests.secrets.canaries import EARLIER, EXPORT, GAME

CHEAP = ("games", "turns", "workers", "port", "browser")
"""These are always given, since their defaults take long or reach outside the test."""


class Parameter(NamedTuple):
    name: str
    type: type
    required: bool


class Text(str):
    """An argument that is to be given as the name of a file which holds this text."""


def calls(planted, entry, parameters):
    """One call with good arguments, and then one for each other value of each parameter."""
    named = {name: values for names, values in _values(planted).items() for name in names.split()}
    by_type = {bool: [True], int: [1, planted.hidden_event], str: ["kanary-id", str(planted.hidden_event)]}
    values = {p.name: named.get(f"{entry}.{p.name}", named.get(p.name, by_type[p.type])) for p in parameters}
    good = {p.name: values[p.name][0] for p in parameters if p.required or p.name in CHEAP}
    good |= {name: values[name][0] for name in values if f"{entry}.{name}" in named}
    yield good
    for name, choices in values.items():
        yield from (good | {name: value} for value in choices if good.get(name) != value)


def typed_at_a_prompt(planted):
    words = ["kanary-id", "kanary-bookmark", str(planted.hidden_event), "e", "-s", "b", "t", "end", "show", "log"]
    words += [f"why {planted.hidden_edit}", "umpire remove kanary-id --why x", "notes", planted.next_order]
    return "\n".join(words) + "\n"


def _values(p):
    """The first of each is a good one. `entry.name` is for one command, method or route, and is always given to it."""
    near = ["kanary-id", *(unit[:-1] for unit in sorted(p.hidden_ids)[:1])]
    numbers = [p.roll, p.hidden_event, p.hidden_edit, p.public_edit]
    orders = [p.next_order, *near, "canary-id", f"{p.next_order} kanary-id"]
    edits = [f"points {p.side} 1", *(f"remove {word}" for word in near), "reveal canary-id", "casualty kanary-id dead"]
    edits += ["marker kanary-marker 1", "marker canary-marker none", f"change {p.unit} kanary-trait=1"]
    plans = [f"now: {word} stay" for word in (*near, "canary-id")] + [f"umpire: {edit}" for edit in edits[1:6]]
    seats = [{p.side: "random"}, {p.other: "random"}]
    name, _, value = p.reading.partition("=")
    queries = ["SELECT * FROM events", "SELECT * FROM notes", "SELECT * FROM units", "SELECT * FROM games", "kanary"]
    return {
        "game path": [GAME],
        "sql.games tables.games luck.games luck.others": [GAME],
        "import.game import_.path": [GAME, EARLIER, "new.hotwash"],
        "file export import.files": [EXPORT],
        "export.output export.path": ["out.txt", "out.csv", "out.jsonl"],
        "report.output report.path": ["out.html", "out.md"],
        "n at": [*numbers, "kanary-bookmark"],
        "words tries then": orders,
        "whatif.tries plan.words": [*orders, *plans],
        "umpire.edit umpire.words": edits,
        "dispute ruling.number": [1, 2, 9],
        "seat sides scored_for audience side as": [p.side, p.other],
        "b other promote.name corrected": ["corrected", "early", "undone-1"],
        "author why reason text": ["Mine"],
        "games turns workers seed turn number": [1],
        "kind type": ["umpire_edited"],
        "save run": ["median"],
        "port index": [0],
        "new.game": ["new.hotwash"],
        "scenario": [p.scenario],
        "output": ["out.db"],
        "csv": ["out.csv"],
        "transcript": [Text(text) for text in (*orders, *(f"!umpire {edit}" for edit in edits))],
        "sql.query": queries,
        "branch": ["at-roll", "early"],
        "a": ["main"],
        "name": ["mine"],
        "unit": [p.unit, *near],
        "correct.n": [p.order, *numbers],
        "correct.words": [p.other_order, *near],
        "answer.at": [p.end, p.order - 1, p.hidden_event],
        "retry.at rating.at": [p.order - 1, p.hidden_event],
        "rating.words better": [p.other_order, *near],
        "whatif.at plan.at": [p.end, p.hidden_event, "kanary-bookmark"],
        "edit": [p.public_edit, p.hidden_edit],
        "download.kind": ["jsonl", "txt", "csv", "html"],
        "link.line": ["root"],
        "remedy": ["stand", "edit"],
        "reading": [p.reading],
        "assigned": ["turns=99"],
        "values": [{"turns": 99}],
        "rules": [Text("turns = 99")],
        "readings": [{name: value}],
        "bot": ["random"],
        "play.bot": [None, p.other],
        "auto.seats": seats,
        "seats": seats,
        "note.kind": ["note", "bookmark", "dispute"],
        "umpire.reason": ["Mine"],
        "undo.why undo.reason": ["Mine"],
        "undo.what": ["order", "die"],
        "report.games": [0, 1],
        "report.review": [None],  # it would run `review` at its full budget, and that is called for itself
        "reading.name": [name],
        "try.key": ["turns"],
        "try.value": [99],
        "draft.engine": ["roll"],
        "accept.keep": ["game"],
        "{name}.name": ["viewer.js"],
        "browser": [False],
        "scheduler share host url": [],
    }
