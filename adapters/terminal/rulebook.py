"""Prints a rulebook. Every rule shows whether it is the published game's or ours."""

from collections.abc import Mapping

from hotwash.adapters.terminal.screen import heading, say, table
from hotwash.domain.events import GameStarted
from hotwash.domain.rulebook import Rulebook

ORIGINS = {"source": "from the published game", "house": "a house rule, not the published game's"}


def show_rulebook(opening: GameStarted, readings: Mapping[str, str]) -> None:
    book = opening.rulebook
    say((opening.title, "bold"), "\n", opening.briefing.strip(), "\n", (book.credit.strip(), "dim"))
    for origin, title in (("source", "Rules from the source"), ("house", "House rules")):
        if rows := [(name, rule.text.strip()) for name, rule in book.rules.items() if rule.origin == origin]:
            heading(title)
            table(("Rule", "In short"), rows)
    if book.readings:
        heading("Readings of unclear passages (* in force)")
        table(
            ("Reading", "Values", "The doubt"),
            (
                (name, ", ".join(value + "*" * (value == readings[name]) for value in reading.values), reading.doubt)
                for name, reading in book.readings.items()
            ),
        )
    if book.options:
        heading("Optional rules")
        table(("Option", "What it adds"), book.options.items())


def show_rule(book: Rulebook, name: str, readings: Mapping[str, str]) -> None:
    if rule := book.rules.get(name):
        say((rule.title, "bold"), f" ({name}): {ORIGINS[rule.origin]}\n", rule.text.strip())
        if rule.rows:
            say()
            table(("Result", "Effect"), rule.rows.items())
    if name in book.options:
        say(f"Optional rule {name}: {book.options[name]}")
    for key, reading in book.readings.items():
        if name == key or name in reading.rules:
            say("\n", (f"Reading {key}", "bold"), f": {reading.doubt}")
            for value, meaning in reading.values.items():
                say(f"  {value}{' (in force)' * (value == readings[key])}: {meaning}")
