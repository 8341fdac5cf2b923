"""Where a game stands and what it is waiting for, as plain data."""

from typing import Any

from hotwash.domain.engine.questions import Choice, Draw, Question, Roll
from hotwash.domain.state import State
from hotwash.projections.phrases import attempt, drawing, terms
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.lines import Line
from hotwash.replays.log.receipts import receipt
from hotwash.replays.play.answering import look_ahead
from hotwash.replays.play.words import may_answer


def status(log: GameLog, line: Line, side: str | None = None) -> dict[str, Any]:
    """A side's status has no receipt, since a hash of hidden events can give them away."""
    ahead = look_ahead(line)
    state = ahead.state
    return {
        "title": line.opening.title,
        "branch": line.name,
        "n": len(line),
        "turn": state.turn,
        "phase": state.phase,
        "over": state.over,
        "result": state.ending and state.ending.result,
        "vp": dict(state.vp),
        **asking(ahead.question, state, side),
        "receipt": None if side else str(receipt(log, line)),
    }


def asking(question: Question | None, state: State, side: str | None = None) -> dict[str, Any]:
    """An open question, as far as a side may know it."""
    blank: dict[str, Any] = dict.fromkeys(
        ("asks", "side", "unit", "rule", "prompt", "topic", "default", "form", "dice")
    )
    blank |= {"options": [], "hints": {}}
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
                "form": question.form and question.form.describes,
            }
        case Roll():
            aim = attempt(state, question.rule, who, question.against)
            aim += terms(state, question.target, question.modifiers, question.bands)
            return asked | {
                "asks": "dice",
                "prompt": f"{aim}: roll {question.count}d{question.sides}.",
                "dice": {"count": question.count, "sides": question.sides},
            }
        case Draw():
            return asked | {
                "asks": "card",
                "prompt": f"{drawing(state, who, question.deck)}: which card came up?",
                "options": [] if question.blind and side else question.options,
            }
