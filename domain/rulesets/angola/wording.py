"""Phrases that the results' sentences share: lists, column shifts, and how a table's column was found."""

from collections.abc import Callable, Iterable

from hotwash.domain.kit import ColumnTable
from hotwash.domain.rulesets.angola.scenario import Game


def joined(names: Iterable[str]) -> str:
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last


def columns(shift: int) -> str:
    if not shift:
        return "no shift"
    return f"{abs(shift)} column{'s' if abs(shift) > 1 else ''} {'right' if shift > 0 else 'left'}"


def column_used(chart: ColumnTable, value: float, shifts: Iterable[tuple[int, str]], heading: str = "{:g}") -> str:
    """The column for a value, each shift with its reason, and where they lead. `heading` formats a column's name."""
    applied = [(shift, reason) for shift, reason in shifts if shift]
    first = f"the {heading.format(chart.column(value).least)} column"
    if not applied:
        return f"{first}, with no shift"
    net = sum(shift for shift, _ in applied)
    last = heading.format(chart.column(value, net).least)
    if not 0 <= chart.columns.index(chart.column(value)) + net < len(chart.columns):
        last += ", where the table ends"
    return f"{first}, shifted {joined(f'{columns(shift)} ({reason})' for shift, reason in applied)} to {last}"


def after(table: Game, rule: str, facts: str) -> Callable[[str], str]:
    """An explanation for a roll: these facts, and then the rulebook's sentence for the result."""
    rows = table.state.opening.rulebook.rules[rule].rows
    return lambda result: f"{facts}. {rows.get(result, result)}"
