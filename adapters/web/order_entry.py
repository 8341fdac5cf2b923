"""Answers given by clicking: an order is put together word by word, and logged only when it is whole."""

import re
from collections.abc import Mapping

from hotwash.adapters.viewer.page_types import Question
from hotwash.adapters.viewer.wording import refusal_text
from hotwash.adapters.web import prompts
from hotwash.adapters.web.replies import Reply
from hotwash.adapters.web.session import GameView
from hotwash.domain import events as ev
from hotwash.domain.engine.bots import Automatic
from hotwash.domain.engine.questions import Choice, Roll
from hotwash.domain.errors import Refused
from hotwash.domain.state import State
from hotwash.replays.play import answering, branching
from hotwash.replays.play.answering import Played, Trial
from hotwash.replays.play.plans import Plan
from hotwash.replays.play.players import Player
from hotwash.replays.play.words import Words, may_answer, split


def answer(
    view: GameView, at: int, typed: str, bots: Mapping[str, str], plan: Plan | None = None, player: Player | None = None
) -> Reply:
    """Return the next question if the order is unfinished. Otherwise play it, on a new branch if `at` is past."""
    _, log, line, side = view
    if not split(typed):
        raise Refused("Type an answer, or click one.")
    if plan is None and (following := next_word(view, at, typed)):
        return {"question": following}
    reply: Reply = {}
    if at < len(line):
        tried = answering.trial(log, line, typed, n=at, side=side)
        if tried.refusal and not any(map(answering.reveals_information, tried.progress.events)):
            raise tried.refusal
        line = branching.branch(log, line, at, log.journal.unused_name("what-if"))
        reply = {"branch": line.name, "notice": f"That began a new branch, {line.name}. The old line is as it was."}
    return reply | play(view._replace(line=line), typed, bots, plan, player)


def play(
    view: GameView, typed: str, bots: Mapping[str, str], plan: Plan | None = None, player: Player | None = None
) -> Reply:
    """Play a whole order at the end of the line."""
    _, log, line, side = view
    played = answering.do(log, line, typed, seats=bots, side=side, plan=plan, player=player)
    state = line.state(side=side)
    reply: Reply = {}
    if played.refusal:
        reply["notice"] = refusal_text(f"Not used: {' '.join(played.unused)}. {played.refusal}", state)
    return reply | rest_of_plan(played, state)


def rest_of_plan(played: Played, state: State) -> Reply:
    """What is still to do of a plan, and what has come of it, in the names of `state`."""
    reply: Reply = {}
    if played.plan:
        reply["plan"] = played.plan
    if played.notices:
        reply["remarks"] = [refusal_text(notice, state) for notice in played.notices]
    return reply


def next_word(view: GameView, at: int, typed: str) -> Question | None:
    """The question that follows part of an order. None when the order is whole, or is no order at all."""
    words = split(typed)
    if group := prompts.group_in(view, at, words):
        return prompts.for_group(view, at, words, *group)
    tried = answering.trial(view.log, view.line, words, n=at, side=view.side)
    return prompts.after(view, at, words, tried.progress) if _unfinished(tried) else None


def check_faces(view: GameView, at: int, typed: str) -> None:
    """Refuse more faces than the open roll takes. The rest would answer a question that nobody has seen."""
    ahead = answering.look_ahead(view.line, at)
    if isinstance(ahead.question, Roll) and may_answer(view.side, ahead.question) and split(typed):
        words = Words(split(typed), "all-typed", Automatic(view.line.referee, {}))
        words.roll(ahead.question, ahead.state)
        if words.rest:
            raise ahead.question.refusal(typed)


def _unfinished(tried: Trial) -> bool:
    """Whether the words have changed nothing yet, and the same side has more to say."""
    events, asked = tried.progress.events, tried.progress.question
    first = next((k for k, event in enumerate(events) if getattr(event, "by", None) == ev.PERSON), None)
    if tried.refusal or tried.plan or first is None or not isinstance(asked, Choice):
        return False
    if any(answering.is_chance(event) or answering.reveals_information(event) for event in events):
        return False
    return all(isinstance(event, ev.ChoiceMade) and event.side == asked.side for event in events[first:])


def edit_words(typed: str) -> list[str]:
    """An umpire's edit as a shell would split it, so that `name="Old Guard"` is one word."""
    return [word.replace('"', "") for word in re.findall(r'(?:"[^"]*"|\S)+', typed)]
