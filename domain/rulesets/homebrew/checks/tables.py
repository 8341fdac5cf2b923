"""Checks of a table against its dice: gaps, rows that cannot come up, and results that lead nowhere."""

import math
from collections.abc import Iterator
from itertools import pairwise

from hotwash.domain.kit import BadKey, listing, spread, suggestion
from hotwash.domain.rulesets.homebrew.checks.usage import procedures_in, vocabulary
from hotwash.domain.rulesets.homebrew.gamefile import GameFile
from hotwash.domain.rulesets.homebrew.language.formulas import formula, whole
from hotwash.domain.rulesets.homebrew.language.tables import result_key
from hotwash.domain.rulesets.homebrew.schema import Procedure


def errors_in(game: GameFile) -> Iterator[BadKey]:
    for key, _, rule in procedures_in(game):
        yield from _parts_agree(key, rule)
        yield from _gaps(key, rule)
        yield from _stray_results(key, rule)
    yield from _word_columns(game)
    yield from _endless(game)


def warnings_in(game: GameFile) -> Iterator[BadKey]:
    for key, _, rule in procedures_in(game):
        if not (rule.printed and rule.thrown):
            continue
        low, high = _reach(rule)
        for row in rule.printed.rows:
            if row.span.high < low or row.span.low > high:
                cause = f"the row {row.label} can never come up: the roll is from {low:g} to {high:g}"
                yield BadKey(f"{key}.table.line-{row.line}", cause)
        known = [*rule.outcomes, *map(result_key, rule.legend)]
        for result in rule.printed.results:
            if result_key(result) not in known and (near := suggestion(result_key(result), known)):
                line = next(row.line for row in rule.printed.rows if result in row.cells)
                yield BadKey(f"{key}.table.line-{line}", f"{result} is not in `results`, so it does nothing.{near}")


def _results(rule: Procedure) -> list[str] | None:
    """None where the result is the total itself."""
    if rule.printed:
        return rule.printed.results
    return [result for _, result in rule.thrown.sample.bands] if rule.thrown and rule.thrown.sample.bands else None


def _reach(rule: Procedure) -> tuple[float, float]:
    """The lowest and highest totals, with every modifier that could apply."""
    if rule.thrown is None or rule.thrown.formulas or any(isinstance(one.value, str) for one in rule.modifiers):
        return -math.inf, math.inf
    dice = rule.thrown.sample
    if dice.read in ("successes", "pairs"):
        return 0, min(dice.opposing or len(dice.sizes), len(dice.sizes) - dice.opposing)
    values = [whole(one.value) * (-1 if one.opposing else 1) for one in rule.modifiers]
    return min(spread(dice)) + sum(min(v, 0) for v in values), max(spread(dice)) + sum(max(v, 0) for v in values)


def _parts_agree(key: str, rule: Procedure) -> Iterator[BadKey]:
    dice = rule.thrown.sample if rule.thrown else None
    if dice and dice.bands and rule.printed:
        yield BadKey(f"{key}.dice", "dice with >= or <= give success or failure, so they take no table. Keep one")
    if rule.column is not None and not rule.printed:
        yield BadKey(f"{key}.column", "there is no `table` for this column to be in")
    if rule.shifts and rule.column is None:
        yield BadKey(f"{key}.shifts", "there is no `column` to shift. To change the roll, use `modifiers`")
    if dice is None and (rule.modifiers or rule.results):
        yield BadKey(key, "modifiers and results need `dice`. What always happens goes in `effects`")
    if dice and not dice.opposing and any(one.opposing for one in rule.modifiers):
        yield BadKey(f"{key}.modifiers", "there are no opposing dice to modify. Write them as d6-d6 or 3d6 vs 2d6")
    if any(one.opposing for one in rule.shifts):
        yield BadKey(f"{key}.shifts", "a shift has no `opposing`. One to the left has a value of -1")


def _gaps(key: str, rule: Procedure) -> Iterator[BadKey]:
    """The bare dice must have a row. A total that modifiers take past either end uses the row at that end."""
    if not (rule.printed and rule.thrown):
        return
    rows, dice = rule.printed.rows, rule.thrown.sample
    totals = [] if rule.thrown.formulas else list(spread(dice))
    for before, row in pairwise(rows):
        first, last = int(before.span.high) + 1, int(row.span.low) - 1
        if first <= last and (dice.read != "digits" or any(first <= total <= last for total in totals)):
            yield BadKey(f"{key}.table.line-{row.line}", f"there is no row for a roll of {_between(first, last)}")
    rolled = f"{rule.dice or 'd6'} can roll"
    if totals and totals[0] < rows[0].span.low:
        missing = _between(totals[0], int(rows[0].span.low) - 1)
        yield BadKey(f"{key}.table.line-{rows[0].line}", f"there is no row for {missing}, which {rolled}")
    if totals and totals[-1] > rows[-1].span.high:
        missing = _between(int(rows[-1].span.high) + 1, totals[-1])
        yield BadKey(f"{key}.table.line-{rows[-1].line}", f"there is no row for {missing}, which {rolled}")


def _between(first: int, last: int) -> str:
    return str(first) if first == last else f"{first} to {last}"


def _stray_results(key: str, rule: Procedure) -> Iterator[BadKey]:
    results = _results(rule)
    known = [result_key(result) for result in results or ()]
    for part, written in (("results", rule.results), ("legend", rule.legend)):
        for name in written if rule.thrown else ():
            if results is None and not name.removeprefix("-").isdecimal():
                yield BadKey(f"{key}.{part}.{name}", "with no `table`, the result is the total, such as 0, 1 or 2")
            elif results is not None and result_key(name) not in known:
                cause = (
                    f"the roll never gives {name}; it gives: {listing(results)}.{suggestion(result_key(name), known)}"
                )
                yield BadKey(f"{key}.{part}.{name}", cause.removesuffix("."))


def _word_columns(game: GameFile) -> Iterator[BadKey]:
    """Where the headings are words, every word that could choose a column needs one."""
    known = vocabulary(game)
    for key, _, rule in procedures_in(game):
        if rule.printed and rule.column is not None and not rule.printed.starts:
            headings = [result_key(heading) for heading in rule.printed.headings]
            chooser = formula(rule.column).text
            words = [str(value) for value in known.get(chooser) or () if value]
            if chooser.endswith("terrain"):
                words = list(dict.fromkeys(game.board.terrain.values()))
            if missing := [word for word in words if result_key(word) not in headings]:
                yield BadKey(f"{key}.table.line-1", f"there is no column for {listing(missing)}")


def _endless(game: GameFile) -> Iterator[BadKey]:
    """A table may say to roll again, so long as some result does not."""
    endless = {name: rule for name, rule in game.procedures.items() if name in game.actions or rule.when is True}

    def can_end(rule: Procedure) -> bool:
        return any(
            not any(
                one.verb == "roll" and one.name in endless and not one.when.names for one in rule.effects_of(result)
            )
            for result in _results(rule) or [""]
        )

    while ended := [name for name, rule in endless.items() if can_end(rule)]:
        for name in ended:
            del endless[name]
    for key, name, _ in procedures_in(game):
        if name in endless:
            yield BadKey(key, f"this never ends: whatever is rolled leads on, among {listing(endless)}")
