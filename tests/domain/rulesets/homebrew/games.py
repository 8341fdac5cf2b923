"""Tiny games, written as a club would write them, and played with fixed dice."""

from pathlib import Path

from hotwash.adapters.storage.checking import check_text
from hotwash.adapters.testing import Position
from hotwash.domain.engine.questions import Unanswered
from hotwash.domain.scenarios import loading

NARROW_SEAS = Path(__file__).with_name("narrow-seas.toml")

HEAD = 'ruleset = "homebrew"\n'

FIELD = """
phases.play = { side = ["blue", "red"] }
kinds.foot = { movement = 3, attack = [4, 2], defence = [4, 2] }
victory = { losses = 1 }
turns = 3
map.terrains.open = { name = "Open", colour = "#e6e2c3" }
map.terrains.woods = { name = "Woods", colour = "#9dbb84" }
map.terrains.road = { name = "Road", colour = "#8a6b45" }
map.terrains.river = { name = "River", colour = "#4f8fc0" }
"""


def field(*rows, **units):
    """A map of squares, in which T is woods. A unit's side is blue unless its id begins with r."""
    lines = [f'map.grid = {{ layout = "square", legend = {{ "." = "open", "T" = "woods" }}, rows = {list(rows)} }}']
    for name, more in units.items():
        place, _, rest = more.partition(" ")
        side = "red" if name.startswith("r") else "blue"
        lines.append(f'units.{name} = {{ side = "{side}", kind = "foot", place = "{place}"{rest and ", " + rest} }}')
    return FIELD + "\n".join(lines) + "\n"


def scenario(text):
    return loading.parse_scenario(HEAD + text, "club.toml")


class Game(Position):
    def __init__(self, text, **settings):
        super().__init__("patrol", turn=0, values=scenario(text).model_dump(mode="json"), **settings)
        self.play()

    def play(self, choices="", *dice):
        """Play until the answers run out, and return the open question."""

        def on(table):
            while not table.state.over:
                self.referee.step(table)

        try:
            self.run(on, choices=choices, dice=dice)
        except Unanswered as waiting:
            return waiting.question
        return None

    def said(self):
        return [event.text for event in self.events if event.type == "rule_applied"]


def problems(text):
    """Each as (line, level, text). The first line of the text is line 1."""
    return [
        (found["line"] and found["line"] - 1, found["level"], found["text"])
        for found in check_text(HEAD + text)["problems"]
    ]
