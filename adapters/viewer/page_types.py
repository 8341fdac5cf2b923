"""The data that Python sends to the page. `static/types.js` declares the same types for the scripts."""

from typing import Literal, NotRequired, TypeAlias, TypedDict, final

from hotwash.adapters.drawing.curve import ChartPoint
from hotwash.replays.play.groups import Group


class Side(TypedDict):
    id: str
    swatch: str
    name: str
    colour: str
    automatic: bool
    mission: str


class Place(TypedDict):
    name: str
    terrain: str
    shape: list[tuple[int, int]]


class Tiling(TypedDict):
    """Places that have one shape, each as its id, its name, and the x and y that the shape is moved by."""

    shape: list[tuple[int, int]]
    places: list[tuple[str, str, int, int]]


class Window(TypedDict):
    name: str
    box: tuple[float, float, float, float]


class KeyEntry(TypedDict):
    face: str
    name: str


class Reading(TypedDict):
    doubt: str
    values: dict[str, str]
    rules: tuple[str, ...]


class Config(TypedDict):
    """The data that never changes in a game. `only` is the one side whose view may be shown, if that is fixed."""

    title: str
    briefing: str
    credit: str
    turns: int | None
    sides: list[Side]
    page: tuple[float, float, float, float]
    places: dict[str, Place]
    tilings: list[Tiling]
    """A map of windows has thousands of places, which come in this form."""
    windows: list[Window]
    key: list[KeyEntry]
    branch: str
    only: str | None
    spectator: str | None
    """The id of the spectator's view, unless a side has it."""
    masked: bool
    """Whether a report takes that view unless another is chosen."""
    imported: bool
    """Whether the game was played in VASSAL, and so has no rules to score it or to play it by."""
    writable: bool
    edits: tuple[str, ...]
    bots: tuple[str, ...]
    readings: dict[str, Reading]


class Dice(TypedDict):
    """`each` has every die's size, and the last `opposing` dice count against the others."""

    sides: int
    faces: list[int]
    target: int | None
    least: NotRequired[int]
    each: NotRequired[list[int]]
    opposing: NotRequired[int]


class Row(TypedDict):
    """A row of the log, which covers events `n` to `end`. `about` has the units and casualties that it involves."""

    n: int
    end: int
    step: int
    kind: str
    side: str | None
    unit: str | None
    text: str
    about: list[str]
    dice: NotRequired[Dice]


@final
class Piece(TypedDict):
    """A counter or token. `svg` is its drawing's number, and `at` its x, y, scale and layer if it is on the map."""

    svg: int
    title: str
    at: list[float] | None
    place: str | None
    stack: NotRequired[str]
    """What tells its stack from the others in its place, on a map whose pieces lie on one another."""


@final
class Clock(TypedDict):
    turn: int
    phase: str
    result: str | None


@final
class Unit(TypedDict):
    name: str
    side: str
    kind: str
    strength: int
    where: str
    traits: str
    gone: bool


@final
class Casualty(TypedDict):
    name: str
    cause: str
    side: str
    status: str
    grade: str
    men: int
    where: str


TrackValue: TypeAlias = Piece | Clock | Unit | Casualty | list[int] | str | int | None
"""A value in a timeline. A list numbers the arrows' drawings, a string is a marker, and None means removed."""


class TimelineUpdate(TypedDict):
    """The part of a timeline that follows event `after`. A change is an event number, a name and its new value."""

    after: int
    length: int
    changes: list[tuple[int, str, TrackValue]]
    rows: list[Row]
    drawings: dict[int, str]
    pictures: dict[str, str]
    """By id, the SVG definitions of the pictures that those drawings use."""


class Moment(TypedDict):
    n: int
    text: str


class Outcome(TypedDict):
    """A row of a roll's table. It is `marked` if it came up."""

    result: str
    text: str
    chance: str
    share: float
    marked: bool


class Rule(TypedDict):
    title: str
    origin: str | None
    text: str


class ExplainedRoll(Dice):
    facts: list[str]


class Why(TypedDict):
    causes: list[Moment]
    roll: ExplainedRoll | None
    table: list[Outcome]
    rules: list[Rule]
    readings: list[str]
    reading_ids: list[str]
    """One for each of `readings`, which stay plain sentences as in release 1."""
    followed: list[Moment]
    giver: NotRequired[str]
    """The seat that gave the order behind it."""


class Note(TypedDict):
    """A note, bookmark, dispute or ruling. `elsewhere` names the line that has its event, if this one does not."""

    dispute: int | None
    n: int
    elsewhere: str | None
    story: str
    audience: str
    kind: str
    title: str
    text: str
    author: str
    open: bool
    remedy: str


class Branch(TypedDict):
    name: str
    parent: str | None
    at: int
    length: int
    undone: bool
    summary: str
    reason: str


class Option(TypedDict):
    word: str
    name: str
    hint: str


class DiceWanted(TypedDict):
    count: int
    sides: int
    each: list[int]
    target: int | None
    least: int | None
    ordered: bool


class Question(TypedDict):
    """An open question. `places` and whatever `form` describes answer it too, besides the options.

    `shortcuts` has, for a unit or a place, the options that can be followed by it. `towards` is the word, if
    any, that goes before any place as a destination. `standing` has the words and the text of standing answers.
    """

    side: str | None
    unit: str | None
    against: str | None
    dice: DiceWanted | None
    rule: Rule | None
    asks: Literal["order", "dice", "card", "hidden"]
    prompt: str
    options: list[Option]
    places: list[str]
    shortcuts: dict[str, list[str]]
    towards: str | None
    groups: list[Group]
    standing: dict[str, str]
    form: str
    odds: list[Outcome]


class Snapshot(TypedDict):
    """The JSON that the viewer loads for one branch. `reel` is its timeline, under the key that release 1 gave it."""

    version: int
    stream: str
    reel: TimelineUpdate
    branches: list[Branch]
    notes: list[Note]
    undos: list[Moment]
    question: Question | None
    last_log: str | None
    """The VASSAL log that the line ends with, if it is to be reviewed and not played."""
    receipt: str


class Comparison(TypedDict):
    """The last event that two lines share, and the first answer that differs on each."""

    fork: int
    first: list[Moment | None]
    caution: str | None


class Swing(Moment):
    """`cause` is None where the change is within the noise."""

    change: str
    cause: str | None


class TurningPoints(TypedDict):
    """The expected final score through a game. `chart` and `thumbnail` are SVG."""

    title: str
    verdict: str
    chart: str
    thumbnail: str
    curve: list[ChartPoint]
    swings: list[Swing]
    method: str


class WhatIfResult(TypedDict):
    """The summary of many games played on from one position. A row is a title and a figure for each thing tried."""

    verdict: str
    method: str
    cautions: list[str]
    tried: list[str]
    rows: list[tuple[str, ...]]
    plans: list[list[str]]
    """For each thing tried, what came of each part of its plan."""
