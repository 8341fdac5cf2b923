"""Where a game stands and what it is waiting for, as plain data."""

from typing import Literal, NotRequired, TypedDict

from hotwash.domain.engine.questions import Choice, Draw, Question, Roll
from hotwash.domain.events import DiceMode
from hotwash.domain.state import State
from hotwash.projections.dice_text import dice_wanted
from hotwash.projections.phrases import attempt, drawing, terms
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.lines import Line
from hotwash.replays.log.receipts import receipt
from hotwash.replays.play.answering import look_ahead, question_id
from hotwash.replays.play.groups import Group, groups_on_offer
from hotwash.replays.play.names import option_names
from hotwash.replays.play.words import may_answer


class DiceWanted(TypedDict):
    count: int
    sides: int
    each: NotRequired[list[int]]
    """The size of each die, where they differ. `sides` is then the largest."""


class OpenQuestion(TypedDict):
    """What the game is waiting for. `asks` is None when it waits for nothing."""

    asks: Literal["order", "dice", "card"] | None
    side: str | None
    unit: str | None
    rule: str | None
    prompt: str | None
    topic: str | None
    default: str | None
    form: str | None
    """What may be typed besides the options, in words."""
    dice: DiceWanted | None
    options: list[str]
    hints: dict[str, str]


class Status(OpenQuestion):
    """Where a branch stands after its last event, number `n`, with the open question."""

    title: str
    branch: str
    n: int
    turn: int
    phase: str
    over: bool
    result: str | None
    vp: dict[str, int]
    dice_mode: DiceMode
    seeded: bool
    """Whether the engine's dice follow from a key in the file, so that whoever holds it can foresee them."""
    receipt: str | None
    question_id: str
    """Names the open question for `expect`, as a receipt does. A side has one too."""
    names: dict[str, str]
    """The printed name of each option that is a unit or a place."""
    groups: list[Group]
    """The groups that may be given one order here."""


def status(log: GameLog, line: Line, side: str | None = None) -> Status:
    """A side's status has no receipt, since a hash of hidden events can give them away."""
    ahead = look_ahead(line)
    state = ahead.state
    asked = open_question(ahead.question, state, side)
    return {
        "title": line.opening.title,
        "branch": line.name,
        "n": len(line),
        "turn": state.turn,
        "phase": state.phase,
        "over": state.over,
        "result": state.ending.result if state.ending else None,
        "vp": dict(state.vp),
        "dice_mode": line.opening.dice,
        "seeded": state.dice_key is not None,
        **asked,
        "receipt": None if side else str(receipt(log, line)),
        "question_id": question_id(log, line),
        "names": option_names(asked["options"], state.view(side) if side else state),
        "groups": groups_on_offer(ahead.question, state) if asked["options"] else [],
    }


def open_question(question: Question | None, state: State, side: str | None = None) -> OpenQuestion:
    """An open question, as far as a side may know it."""
    blank: OpenQuestion = {
        "asks": None,
        "side": None,
        "unit": None,
        "rule": None,
        "prompt": None,
        "topic": None,
        "default": None,
        "form": None,
        "dice": None,
        "options": [],
        "hints": {},
    }
    if question is None:
        return blank
    if not may_answer(side, question):
        return blank | {"asks": "order", "prompt": "Waiting for another side."}
    asked = blank | {"side": question.side, "unit": question.unit, "rule": question.rule}
    who = question.unit or question.side
    match question:
        case Choice():
            return asked | {
                "asks": "order",
                "prompt": question.prompt,
                "topic": question.topic,
                "options": list(question.options),
                "hints": {word: hint for word, hint in (question.hints or {}).items() if word in question.options},
                "default": question.default,
                "form": question.form.describes if question.form else None,
            }
        case Roll():
            aim = attempt(state, question.rule, who, question.against)
            aim += terms(state, question)
            wanted: DiceWanted = {"count": question.count, "sides": question.sides}
            if question.each:
                wanted["each"] = list(question.each)
            return asked | {
                "asks": "dice",
                "prompt": f"{aim}: roll {dice_wanted(state, question)}.",
                "dice": wanted,
            }
        case Draw():
            return asked | {
                "asks": "card",
                "prompt": f"{drawing(state, who, question.deck)}: which card came up?",
                "options": [] if question.blind and side else question.options,
            }
