"""Formulas such as `unit.attack * 2` and `not target.pinned`. They see plain values only, and cannot loop."""

import ast
import math
import operator
import re
import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Protocol, TypeAlias

from simpleeval import SimpleEval

from hotwash.domain.kit import Value, listing, suggestion

Written: TypeAlias = bool | int | float | str
"""A formula as a file has it: a plain number, true or false, or text to be worked out."""

LONGEST = 300
LARGEST = 1_000_000
FACTOR = "*"
"""Ends the name of something that is multiplied or divided by. Terrain that lacks it counts as 1, not as 0."""

_SIGNS = str.maketrans({"\u00d7": "*", "÷": "/", "\u2212": "-", "\u2013": "-", "≥": ">=", "≤": "<=", "≠": "!="})
_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")


class Names(Protocol):
    def __getitem__(self, name: str, /) -> Value: ...


def number(value: object) -> float:
    """Any value as a number of bounded size. Text counts as 0."""
    if not isinstance(value, (int, float)):
        return 0
    return value if -LARGEST < value < LARGEST else max(-LARGEST, min(value, LARGEST))


def whole(value: object) -> int:
    """Fractions are dropped, though not the ones that only the computer's arithmetic made."""
    return int(round(number(value), 9))


def _divided(a: float, b: float) -> float:
    return a / b if b else math.copysign(LARGEST, a) if a else 0


def _numeric(work: Callable[..., float]) -> Callable[..., float]:
    return lambda *values: number(work(*map(number, values)))


def _among(value: object, values: object) -> bool:
    return value in values if isinstance(values, tuple) else value == values


_OPERATORS: dict[type, Callable[..., object]] = {
    ast.Add: _numeric(operator.add),
    ast.Sub: _numeric(operator.sub),
    ast.Mult: _numeric(operator.mul),
    ast.Div: _numeric(_divided),
    ast.USub: _numeric(operator.neg),
    ast.UAdd: number,
    ast.Lt: _numeric(operator.lt),
    ast.LtE: _numeric(operator.le),
    ast.Gt: _numeric(operator.gt),
    ast.GtE: _numeric(operator.ge),
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Not: operator.not_,
    ast.In: _among,
    ast.NotIn: lambda value, values: not _among(value, values),
}

_FUNCTIONS: dict[str, tuple[Callable[..., float], range]] = {
    "odds": (_divided, range(2, 3)),
    "min": (min, range(2, 20)),
    "max": (max, range(2, 20)),
    "abs": (abs, range(1, 2)),
    "up": (lambda value: math.ceil(round(value, 9)), range(1, 2)),
    "down": (lambda value: math.floor(round(value, 9)), range(1, 2)),
}


class _Evaluators(threading.local):
    """An evaluator holds the names that it is working with, so each thread has its own."""

    def __init__(self) -> None:
        functions = {name: _numeric(work) for name, (work, _) in _FUNCTIONS.items()}
        self.evaluator = SimpleEval(operators=_OPERATORS, functions=functions, allowed_attrs={})


_THREAD = _Evaluators()


@dataclass(frozen=True, eq=False, slots=True)
class Formula:
    text: str
    tree: ast.expr
    keys: tuple[str, ...] = ()
    """What it looks up: its names, with a `FACTOR` where they have one."""
    compared: tuple[tuple[str, str], ...] = ()
    """Each name that is compared with a word in quotes, and the word."""

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(key.removesuffix(FACTOR) for key in self.keys))

    def __call__(self, names: Names) -> Value:
        return _worked_out(self, *map(names.__getitem__, self.keys)) if self.keys else _worked_out(self)


@lru_cache(maxsize=2**14, typed=True)
def _worked_out(worked: Formula, *values: Value) -> Value:
    """A game asks the same few things over and over."""
    evaluator = _THREAD.evaluator
    evaluator.names = dict(zip(worked.keys, values, strict=True))
    value: Value = evaluator.eval(worked.text, worked.tree)
    return value


@lru_cache(maxsize=4096, typed=True)
def formula(written: Written) -> Formula:
    """Raises a ValueError that says what is wrong."""
    if not isinstance(written, str):
        return Formula(str(written).lower(), ast.Constant(number(written)))
    if len(written) > LONGEST:
        raise ValueError(f"a formula has at most {LONGEST} characters")
    text = " ".join(written.translate(_SIGNS).translate(_QUOTES).lower().split())
    if "\\" in text or "#" in text or re.search(r"[0-9][a-z]", re.sub(r"[a-z_][\w-]*|'.*?'|\".*?\"", " ", text)):
        raise ValueError(f"'{text}' cannot be read as a formula. Dice belong in `dice`, and times is written *")
    try:
        tree = ast.parse(re.sub(r"(?<![<>=!])=(?!=)", "==", text), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise ValueError(
            f"'{text}' cannot be read as a formula, such as: unit.attack >= 2 and not unit.moved"
        ) from None
    reader = _Reader()
    return Formula(text, reader.read(tree), tuple(dict.fromkeys(reader.keys)), tuple(reader.compared))


class _Reader:
    """Rebuilds a tree from the few kinds of node that are allowed. `unit.attack` becomes one name."""

    def __init__(self) -> None:
        self.keys: list[str] = []
        self.compared: list[tuple[str, str]] = []

    def read(self, node: ast.expr, factor: bool = False) -> ast.expr:
        match node:
            case ast.Constant(value=str()):
                return node
            case ast.Constant(value=int() | float()):
                return ast.Constant(number(node.value))
            case ast.Name(id="true" | "false" | "yes" | "no" as word):
                return ast.Constant(word in ("true", "yes"))
            case ast.Name() | ast.Attribute(value=ast.Name()):
                self.keys.append(ast.unparse(node) + FACTOR * (factor and isinstance(node, ast.Attribute)))
                return ast.Name(self.keys[-1])
            case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
                scales = isinstance(sign, ast.Mult | ast.Div)
                return ast.BinOp(self.read(left, scales), sign, self.read(right, scales))
            case ast.UnaryOp(sign, operand) if type(sign) in _OPERATORS:
                return ast.UnaryOp(sign, self.read(operand))
            case ast.BoolOp(sign, values):
                return ast.BoolOp(sign, [self.read(value) for value in values])
            case ast.IfExp(test, body, otherwise):
                return ast.IfExp(self.read(test), self.read(body), self.read(otherwise))
            case ast.Compare(left, signs, others) if all(type(sign) in _OPERATORS for sign in signs):
                return self._comparison(self.read(left), signs, [self._listed(other) for other in others])
            case ast.Call(ast.Name(id=name), values, []):
                return self._call(name, values)
        raise ValueError(f"'{ast.unparse(node)}' cannot be part of a formula")

    def _listed(self, node: ast.expr) -> ast.expr:
        if not isinstance(node, ast.Tuple | ast.List):
            return self.read(node)
        items = [self.read(item) for item in node.elts]
        if not all(isinstance(item, ast.Constant) for item in items):
            raise ValueError("a list holds only numbers, or words in quotes: ('woods', 'town')")
        return ast.Constant(tuple(map(ast.literal_eval, items)))  # type: ignore[arg-type]

    def _comparison(self, left: ast.expr, signs: list[ast.cmpop], others: list[ast.expr]) -> ast.expr:
        for name, words in ((left, others[0]), (others[0], left)):
            if isinstance(name, ast.Name) and isinstance(words, ast.Constant):
                each = words.value if isinstance(words.value, tuple) else (words.value,)
                self.compared += [(name.id, word) for word in each if isinstance(word, str)]
        return ast.Compare(left, signs, others)

    def _call(self, name: str, values: list[ast.expr]) -> ast.expr:
        if name not in _FUNCTIONS:
            raise ValueError(
                f"there is no function {name}; known: {listing(_FUNCTIONS)}.{suggestion(name, _FUNCTIONS)}"
            )
        if len(values) not in (counts := _FUNCTIONS[name][1]):
            raise ValueError(f"{name} takes {counts[0]}{' or more' * (len(counts) > 1)} in its brackets")
        return ast.Call(ast.Name(name), [self.read(value) for value in values], [])
