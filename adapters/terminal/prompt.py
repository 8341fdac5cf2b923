"""Prints the open question: who does what, under which rule, and what may be typed."""

from collections.abc import Mapping
from textwrap import wrap

from hotwash.adapters.terminal.screen import console, say
from hotwash.adapters.terminal.story import moment
from hotwash.domain.events import GameStarted
from hotwash.replays.play.status import OpenQuestion, Status

MOST_HINTED = 60
LONGEST_COLUMN = 8
SHORT_HINT = 24
MOST_GROUPS = 10


def ask(opening: GameStarted, status: Status) -> None:
    if status["over"]:
        say(("The game is over. ", "bold"), status["result"] or "", " ", score(opening, status["vp"]), ".")
    else:
        show_question(opening, status["turn"], status["phase"], status, status["names"])
        if groups := [group["name"] for group in status["groups"]]:
            say((f"  Or a group, with its order: {', '.join(groups[:MOST_GROUPS])}.", "dim"))


def await_logs(opening: GameStarted, status: Status, file: str) -> None:
    """What stands in place of the question, in a game that is played in VASSAL."""
    say((moment(opening, status["turn"], status["phase"]), "dim"))
    say((f"Played in VASSAL, up to {file}.", "bold"))
    say("  `hotwash import` adds the next log. To play on by hand, first make a branch with `hotwash branch`.")


def show_question(
    opening: GameStarted, turn: int, phase: str, question: OpenQuestion, names: Mapping[str, str] | None = None
) -> None:
    book = opening.rulebook
    where = [moment(opening, turn, phase)]
    if side := book.sides.get(question["side"] or ""):
        where.append(side.name)
    if (rule := book.rules.get(question["rule"] or "")) and (
        rule.origin == "house" or not where[0].endswith(rule.title)
    ):
        where.append(f"{rule.title}{' (house rule)' if rule.origin == 'house' else ''}")
    say((" | ".join(where), "dim"))
    say((question["prompt"] or "", "bold"))
    _options(question, names or {})
    if question["form"]:
        say(f"  or {question['form']}")
    if question["asks"] in ("dice", "card"):
        say((f"  Type the {'faces' if question['dice'] else 'card'}, or 'roll' to leave it to the engine.", "dim"))


def whose_dice(status: Status) -> str:
    engine = "seeded, so whoever holds the file can foresee them" if status["seeded"] else "unseeded"
    if status["dice_mode"] == "engine":
        return f"Dice: the engine's, {engine}."
    return f"Dice: typed in at the table. Any left to the engine are {engine}."


def score(opening: GameStarted, vp: Mapping[str, int]) -> str:
    sides = opening.rulebook.sides
    return "Score: " + ", ".join(
        f"{sides[s].name} {points}" for s, points in vp.items() if points or not sides[s].automatic
    )


def _options(question: OpenQuestion, names: Mapping[str, str]) -> None:
    hints = question["hints"]
    marks = {word: " (default)" * (word == question["default"]) for word in question["options"]}
    if hints and len(marks) <= MOST_HINTED:
        _hinted({names.get(word, word): hints.get(word, "") + mark for word, mark in marks.items()})
        return
    # A name must not be broken over two lines.
    words = [(names.get(word, word) + mark).replace(" ", "\N{NO-BREAK SPACE}") for word, mark in marks.items()]
    for line in wrap((", " if names else "  ").join(words), console().width - 4, break_on_hyphens=False):
        say("  ", (line.replace("\N{NO-BREAK SPACE}", " "), "cyan"))


def _hinted(hints: Mapping[str, str]) -> None:
    """A long list with short hints is set in columns, so that the question stays on the screen."""
    width, room = max(map(len, hints)), console().width
    cells = [(word.ljust(width), hint) for word, hint in hints.items()]
    short = [cell for cell in cells if len(cell[1]) <= SHORT_HINT] if len(cells) > LONGEST_COLUMN else []
    if short:
        pad = max(len(hint) for _, hint in short)
        rows = -(-len(short) // max(room // (width + pad + 6), 1))
        for row in range(rows):
            say(*(piece for word, hint in short[row::rows] for piece in ("  ", (word, "cyan"), f"  {hint:{pad}}  ")))
    for word, hint in cells:
        if (word, hint) not in short:
            say("  ", (word, "cyan"), "  ", hint)
