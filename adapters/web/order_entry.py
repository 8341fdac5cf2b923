"""Answers given by clicking: an order is put together word by word, and logged only when it is whole."""

import re
from collections.abc import Mapping

from hotwash.adapters.viewer import cards
from hotwash.adapters.viewer.page_types import Question
from hotwash.adapters.web.replies import Reply
from hotwash.adapters.web.session import GameView
from hotwash.domain import events as ev
from hotwash.domain.engine.bots import Automatic
from hotwash.domain.engine.questions import Choice
from hotwash.domain.engine.referee import Progress
from hotwash.domain.errors import Refused
from hotwash.replays.play import answering, branching
from hotwash.replays.play.words import Words, split


def answer(view: GameView, at: int, typed: str, bots: Mapping[str, str]) -> Reply:
    """Return the next question if the order is unfinished. Otherwise play it, on a new branch if `at` is past."""
    _, log, line, side = view
    if not split(typed):
        raise Refused("Type an answer, or click one.")
    trial, words = _trial(view, at, typed)
    if not trial.refusal and _unfinished(trial):
        return {"question": cards.question(trial.question, trial.state, side)}
    reply: Reply = {}
    if at < len(line):
        refusal = answering.refusal_of(trial, words)
        if refusal and not any(map(answering.reveals_information, trial.events)):
            raise refusal
        line = branching.branch(log, line, at, log.journal.unused_name("what-if"))
        reply = {"branch": line.name, "notice": f"That began a new branch, {line.name}. The old line is as it was."}
    played = answering.do(log, line, typed, seats=bots, side=side)
    if played.refusal:
        reply["notice"] = f"{played.refusal} Not used: {' '.join(played.unused)}."
    return reply


def next_word(view: GameView, at: int, typed: str) -> Question | None:
    """The question that follows part of an order. None when the order is whole, or is no order at all."""
    trial, _ = _trial(view, at, typed)
    return cards.question(trial.question, trial.state, view.side) if not trial.refusal and _unfinished(trial) else None


def _trial(view: GameView, at: int, typed: str) -> tuple[Progress, Words]:
    """Play the words without writing anything. Any dice that it rolls must not be shown."""
    words = Words(split(typed), view.line.opening.dice, Automatic(view.line.referee, {}))
    words.side = view.side
    return answering.play_on(view.line, words, n=at), words


def _unfinished(trial: Progress) -> bool:
    """Whether the words have changed nothing yet, and the same side has more to say."""
    first = next((k for k, event in enumerate(trial.events) if getattr(event, "by", None) == ev.PERSON), None)
    if first is None or not isinstance(trial.question, Choice) or any(map(answering.reveals_information, trial.events)):
        return False
    said = trial.events[first:]
    return all(isinstance(event, ev.ChoiceMade) and event.side == trial.question.side for event in said)


def edit_words(typed: str) -> list[str]:
    """An umpire's edit as a shell would split it, so that `name="Old Guard"` is one word."""
    return [word.replace('"', "") for word in re.findall(r'(?:"[^"]*"|\S)+', typed)]
