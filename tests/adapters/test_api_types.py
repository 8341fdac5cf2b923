"""Each result of the Python API has exactly the keys and types that it declares."""

import inspect
from pathlib import Path
from types import NoneType, UnionType
from typing import (
    Any,
    Literal,
    NotRequired,
    Self,
    TypedDict,
    TypeVar,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

import pytest

from hotwash.adapters import api
from hotwash.domain.events import Event
from hotwash.replays.review.results import OrderEvent

EVENT_FIELDS = {kind.model_fields["type"].default: set(kind.model_fields) for kind in get_args(Event)}
RETURNS = {
    name: get_type_hints(function)["return"]
    for name, function in [*vars(api.Game).items(), *((name, getattr(api, name)) for name in api.__all__)]
    if inspect.isfunction(function) and not name.startswith("_")
}


def faults(value, declared, path="result", bound=None):
    """Where a value departs from a type. `bound` is the argument of the generic TypedDict that holds it."""
    declared = bound if isinstance(declared, TypeVar) else declared
    origin, arguments = get_origin(declared) or declared, get_args(declared)
    if origin in (Union, UnionType):
        return min((faults(value, option, path, bound) for option in arguments), key=len)
    if origin is Literal:
        return [] if value in arguments else [f"{path} is {value!r}"]
    if type(value) is not (dict if is_typeddict(origin) else origin) and (type(value), origin) != (int, float):
        return [f"{path} is {type(value).__name__}, not {declared}"]
    if is_typeddict(origin):
        return key_faults(value, origin, path, next(iter(arguments), None))
    if origin is dict:
        parts = [part for key, item in value.items() for part in zip((key, item), arguments, (key, key), strict=True)]
    else:
        parts = [(item, arguments[0], index) for index, item in enumerate(value)] if origin is list else []
    return [fault for item, kind, key in parts for fault in faults(item, kind, f"{path}[{key!r}]", bound)]


def key_faults(value, declared, path, bound):
    fields = get_type_hints(declared)
    own = EVENT_FIELDS[value["type"]] if declared in (api.LogEntry, OrderEvent) else set()
    return [
        *(f"{path} lacks {key}" for key in sorted(declared.__required_keys__ - value.keys())),
        *(f"{path} has an undeclared {key}" for key in sorted(value.keys() - fields.keys() - own)),
        *(fault for key in fields if key in value for fault in faults(value[key], fields[key], f"{path}.{key}", bound)),
    ]


def types_within(declared):
    yield declared
    origin = get_origin(declared) or declared
    for part in (*get_args(declared), *(get_type_hints(origin).values() if is_typeddict(origin) else ())):
        yield from types_within(part)


class Sample(TypedDict):
    n: int | None
    words: dict[str, list[Literal["a"]]]
    extra: NotRequired[bool]


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ({"n": None, "words": {"k": ["a"]}}, []),
        ({"n": 1}, ["result lacks words"]),
        ({"n": 1, "words": {}, "m": 2}, ["result has an undeclared m"]),
        ({"n": True, "words": {}}, ["result.n is bool, not <class 'int'>"]),
        ({"n": 1, "words": {"k": ["b"]}}, ["result.words['k'][0] is 'b'"]),
    ],
)
def test_the_checker_finds_missing_extra_and_mistyped_keys(value, expected):
    assert faults(value, Sample) == expected


def test_only_the_rows_of_a_query_are_untyped():
    assert [name for name, declared in RETURNS.items() if {Any, object, dict} & {*types_within(declared)}] == ["sql"]


def test_every_result_type_is_exported():
    results = {get_args(kind)[0] if get_origin(kind) is list else kind for kind in RETURNS.values()}
    assert {kind.__name__ for kind in results if is_typeddict(kind)} <= set(api.__all__)


class Checked:
    """Calls the API, and holds each result to its annotation."""

    def __init__(self):
        self.called = set()

    def __call__(self, function, *arguments, **options):
        result = function(*arguments, **options)
        assert faults(result, RETURNS[function.__name__], function.__name__) == []
        self.called.add(function.__name__)
        return result


def test_every_result_matches_its_declared_type(folder):
    call = Checked()
    with api.new("a.hotwash", "freeform", seed=1) as game:
        call(game.do, "move blue-1 c3 roll blue 2d6 4 2 points red 2")
        game.export("early.jsonl")
        call(game.dispute, 21, "Cocked")
        call(game.ruling, 1, "Flat", remedy="stand")
        call(game.note, 3, "Hello", audience=["red"])
        call(game.bookmark, 3, "start")
        call(game.umpire, "remove red-1", why="Gone")
        call(game.do, "roll red d6 roll")
        call(game.preview_undo)
        call(game.settings)
        call(game.undo, "Wrong side")
        call(game.branch("other", at=12).auto, turns=1)
        call(game.do, "roll red d6")
        for read in (game.status, game.show, game.log, game.story, game.branches, game.audit, game.notes):
            call(read)
        call(game.odds)
        call(game.luck)
        call(game.why, 22)
        call(game.diff, "main", "other")
        call(game.correct, 22, "6 6", name="fixed")
        call(game.whatif, "t1", games=2)
        call(game.swings, games=2)
        game.export("late.jsonl")
        game.export("late.txt")
        call(game.promote, "other")
    call(api.import_, "early.jsonl", "b.hotwash")
    call(api.import_, "late.jsonl", "b.hotwash")
    call(api.record, "c.hotwash", "late.txt")
    call(api.verify, "a.hotwash")
    call(api.verify, "a.hotwash", receipt=f"1-{'0' * 20}-{'0' * 20}")
    call(api.tables, ["a.hotwash"], "club.db")
    Path("bad.toml").write_text("ruleset = 'freeform'")
    call(api.check, "bad.toml")
    call(api.scenarios)
    call(api.rules, "gothic-serpent")
    call(api.balance, "freeform", games=2)
    with api.new("fight.hotwash", "space-marines", seed=1) as game:
        game.auto(turns=1)
        call(game.review, games=1)
        call(game.hint, games=1)
    not_data = {name for name, declared in RETURNS.items() if declared in (NoneType, Self, api.Game)}
    assert RETURNS.keys() - call.called - not_data == {"sql"}


def test_results_with_casualties_tables_and_an_ending_match_their_types(folder):
    call = Checked()
    with api.new("raid.hotwash", "gothic-serpent", seed=1) as game:
        call(game.auto)
        assert call(game.show)["objectives"]
        hit = next(entry for entry in call(game.seen_by("us").log) if entry.get("hit_by"))
        roll = call(game.why, hit["n"])["roll"]
        misses = " ".join("6" for _ in roll["dice"]["faces"])
        assert call(game.correct, roll["n"], misses, name="missed")["changes"]
        assert call(game.diff, "main", "missed")["casualties"]
        reading, about = next(iter(api.rules("gothic-serpent")["readings"].items()))
        assert call(game.audit, {reading: [*about["values"]][-1]})["findings"]
