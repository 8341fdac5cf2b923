"""Formulas in words, for players who never see the file: `not unit.pinned` is 'the unit is not pinned'."""

import ast
import re
from typing import NamedTuple

from hotwash.domain.rulesets.homebrew.language.formulas import FACTOR, Written, formula

_OPERATORS = {ast.Add: "plus", ast.Sub: "minus", ast.Mult: "times", ast.Div: "divided by"}
_COMPARISONS = {
    ast.Eq: "is",
    ast.NotEq: "is not",
    ast.Lt: "is less than",
    ast.LtE: "is at most",
    ast.Gt: "is more than",
    ast.GtE: "is at least",
    ast.In: "is",
    ast.NotIn: "is not",
}
_FUNCTIONS = {
    "odds": "the odds of {all} to {last}",
    "min": "the lowest of {all} and {last}",
    "max": "the highest of {all} and {last}",
    "abs": "{last} without its sign",
    "up": "{last} rounded up",
    "down": "{last} rounded down",
}
_NAMES = {
    "own_terrain": "the unit's terrain",
    "points": "the side's score",
    "failures": "the number of failures",
    "initiative": "the side with the initiative",
}
_PARTS = {
    "unit": "the unit's {}",
    "target": "the target's {}",
    "attackers": "the attackers' {}",
    "defenders": "the defenders' {}",
    "terrain": "the terrain's {}",
    "own_terrain": "the {} of the unit's terrain",
    "hexside": "the hexside's {}",
    "points": "the score of {}",
    "left": "the number of {} units left",
    "answer": "the answer on {}",
    "reading": "the reading of {}",
}
_COUNTS = {
    "losses": "the number of losses of the {}",
    "moved": "the distance moved by the {}",
    "count": "the number of {}",
    "friends_near": "the number of friends near the {}",
    "enemies_near": "the number of enemies near the {}",
}
_ACTORS = ("unit", "target", "attackers", "defenders")
_NOT_FLAGS = {"id", "kind", "side", "place", "terrain", "strength", "steps", *_COUNTS}


class Prose(NamedTuple):
    """Words the formulas of one game. Any stat but its `measures`, which are numbers or words, is a yes or no."""

    measures: frozenset[str] = frozenset()

    def amount(self, written: Written) -> str:
        worked = formula(written)
        return self._value(worked.tree) if worked.keys else worked.text

    def condition(self, written: Written) -> str:
        worked = formula(written)
        return self._test(worked.tree) if worked.keys else worked.text

    def dice(self, written: str) -> str:
        return re.sub(r"\{(.*?)\}", lambda found: f"({self.amount(found[1])})", written)

    def _test(self, node: ast.expr, *, holds: bool = True) -> str:
        match node:
            case ast.UnaryOp(ast.Not(), operand):
                return self._test(operand, holds=not holds)
            case ast.BoolOp(sign, values) if holds:
                parts = (f"({self._test(one)})" if isinstance(one, ast.BoolOp) else self._test(one) for one in values)
                return (" and " if isinstance(sign, ast.And) else " or ").join(parts)
            case ast.Compare(left, signs, others) if holds:
                pairs = zip([left, *others], signs, others, strict=False)
                return " and ".join(
                    f"{self._value(a)} {_COMPARISONS[type(is_)]} {self._value(b)}" for a, is_, b in pairs
                )
            case ast.BoolOp() | ast.Compare():
                return f"it is not so that ({self._test(node)})"
            case ast.Name(name) if flag := self._flag(name, "" if holds else "not "):
                return flag
            case ast.Name("unit.moved" | "target.moved" as name):
                return f"the {name.partition('.')[0]} has {'' if holds else 'not '}moved"
            case ast.Name("hexside"):
                return f"{'a' if holds else 'no'} hexside is crossed"
            case ast.Name(name) if name.startswith("answer."):
                return f"{self._value(node)} is {'yes' if holds else 'no'}"
        return f"{self._value(node)} is {'not ' * holds}0"

    def _flag(self, name: str, negation: str) -> str | None:
        head, tail = _split(name)
        if head == "option":
            return f"the optional rule on {_spaced(tail)} is {negation}in play"
        if head not in ("unit", "target") or not self._is_flag(tail):
            return None
        return f"the {head} {'has' if tail == 'acted' else 'is'} {negation}{_spaced(tail)}"

    def _is_flag(self, stat: str) -> bool:
        return stat not in self.measures and stat not in _NOT_FLAGS

    def _value(self, node: ast.expr) -> str:
        match node:
            case ast.Constant(value):
                return _constant(value)
            case ast.Name(name) if not self._flag(name, ""):
                return self._name(*_split(name))
            case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
                minus = "-" if isinstance(operand, ast.Constant) else "minus "
                return minus * isinstance(sign, ast.USub) + self._term(operand)
            case ast.BinOp(left, sign, right):
                return f"{self._term(left)} {_OPERATORS[type(sign)]} {self._term(right)}"
            case ast.IfExp(test, body, otherwise):
                return f"({self._value(body)} if {self._test(test)}, or else {self._value(otherwise)})"
            case ast.Call(ast.Name(name), values):
                *rest, last = map(self._term if len(values) == 1 else self._value, values)
                return _FUNCTIONS[name].format(all=", ".join(rest), last=last)
            case ast.BoolOp(ast.Or(), values):
                return f"(the first of {' and '.join(map(self._term, values))} that is not 0)"
            case ast.BoolOp(ast.And(), [*tests, last]):
                return f"({self._value(last)} if {' and '.join(f'({self._test(one)})' for one in tests)})"
        return f"(1 if {self._test(node)})"

    def _term(self, node: ast.expr) -> str:
        return f"({self._value(node)})" if isinstance(node, ast.BinOp | ast.Call) else self._value(node)

    def _name(self, head: str, tail: str) -> str:
        if not tail:
            return _NAMES.get(head, f"the {_spaced(head)}")
        if head in _ACTORS and tail in _COUNTS:
            return _COUNTS[tail].format(head)
        if head in ("attackers", "defenders") and self._is_flag(tail):
            return f"the number of {_spaced(tail)} {head}"
        counted = head in _ACTORS and re.search("[^sui]s$", tail)
        return _PARTS.get(head, "{}").format(f"number of {_spaced(tail)}" if counted else _spaced(tail))


def _split(name: str) -> tuple[str, str]:
    head, _, tail = name.removesuffix(FACTOR).partition(".")
    return head, tail


def _spaced(word: str) -> str:
    return word.replace("_", " ").replace("-", " ")


def _constant(value: object) -> str:
    if isinstance(value, tuple):
        return " or ".join(map(_constant, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return _spaced(value) if isinstance(value, str) else str(value)
