"""Working out a roll before it is made: its dice, its modifiers and its column. The bot uses this too."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from hotwash.domain.kit import Bands, Dice
from hotwash.domain.rulesets.homebrew.facts import Facts
from hotwash.domain.rulesets.homebrew.language.formulas import formula, whole
from hotwash.domain.rulesets.homebrew.schema import Modifier, Procedure


class Throw(NamedTuple):
    dice: Dice | None
    modifiers: list[tuple[int, str]]
    opposing: list[tuple[int, str]]
    shifts: list[tuple[int, str]]
    unshifted: int
    column: int
    bands: Bands | None


def throw_for(rule: Procedure, facts: Facts, ask: Callable[[Modifier], bool]) -> Throw:
    """`ask` says whether a modifier applies that only the players can judge."""

    def applying(modifiers: Sequence[Modifier], opposing: bool = False) -> list[tuple[int, str]]:
        return [
            (value, modifier.reason)
            for modifier in modifiers
            if modifier.opposing == opposing
            and facts.value(modifier.when)
            and (value := whole(facts.value(modifier.value)))
            and (not modifier.ask or ask(modifier))
        ]

    dice = rule.thrown(facts) if rule.thrown else None
    if dice is None:
        return Throw(None, [], [], [], 0, 0, None)
    shifts, modifiers, opposing = applying(rule.shifts), applying(rule.modifiers), applying(rule.modifiers, True)
    if (printed := rule.printed) is None:
        return Throw(dice, modifiers, opposing, [], 0, 0, dice.bands)
    unshifted = printed.column(facts.value(rule.column)) if rule.column is not None else 0
    column = max(0, min(unshifted + sum(value for value, _ in shifts), len(printed.bands) - 1))
    return Throw(dice, modifiers, opposing, shifts, unshifted, column, printed.bands[column])


def note_roll(facts: Facts, dice: Dice, total: int, result: str) -> None:
    """Let formulas see what the dice gave."""
    own = len(dice.sizes) - dice.opposing
    compared = min(own, dice.opposing) if dice.read == "pairs" else own if dice.read == "successes" else total
    numeric = result.lstrip("+-").isdecimal() and len(result) < 8 and result.count("-") + result.count("+") < 2
    facts.known |= {"total": total, "result": int(result) if numeric else result.lower(), "failures": compared - total}


def deciding_facts(rule: Procedure, facts: Facts, throw: Throw) -> str:
    """What chose the dice and the column: 'Attackers' attack 9, defenders' defence 4: the 2:1 column. '"""
    parts = [*(rule.thrown.formulas if rule.thrown else ())]
    # A heading that is a word already says why it was chosen.
    parts += [formula(rule.column or 0)] if rule.printed and rule.printed.starts else []
    names = dict.fromkeys(name for part in parts for name in part.names)
    text = ", ".join(f"{_label(facts, name)} {_shown(value)}" for name in names if (value := facts[name]))
    if rule.printed and (headings := rule.printed.headings):
        text += f"{': ' * bool(text)}the {headings[throw.unshifted]} column"
        if throw.shifts:
            moves = [f"{abs(value)} {'left' if value < 0 else 'right'} ({reason})" for value, reason in throw.shifts]
            text += f", shifted {' and '.join(moves)} to {headings[throw.column]}"
    return text and f"{text[0].upper()}{text[1:]}. "


def _label(facts: Facts, name: str) -> str:
    head, _, tail = name.replace("_", " ").partition(".")
    if head in ("unit", "target", "attackers", "defenders") and (units := facts.who(head)):
        *others, last = [unit.name for unit in units]
        return f"{' and '.join(filter(None, [', '.join(others), last]))} with {tail}"
    if head in ("terrain", "own terrain", "hexside") and tail:
        return f"{facts[name.partition('.')[0]]} {tail}"
    return tail if head == "answer" else f"{head} {tail}".strip()


def _shown(value: object) -> str:
    return "yes" if value is True else f"{value:g}" if isinstance(value, float) else str(value)
