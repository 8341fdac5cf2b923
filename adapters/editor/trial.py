"""Tries one action of a scenario on a game in memory, whatever the phase."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import TypedDict

from pydantic import BaseModel, Field

from hotwash.adapters.editor.draft import Draft, tables
from hotwash.adapters.editor.preview import on_the_map
from hotwash.adapters.editor.rewriting import ORIGIN, Data, read
from hotwash.adapters.viewer import cards, page_types
from hotwash.adapters.viewer.wording import refusal_text
from hotwash.domain import events as ev
from hotwash.domain.engine.questions import Choice
from hotwash.domain.errors import Refused, quoted
from hotwash.domain.model import plain
from hotwash.domain.scenarios import loading
from hotwash.projections.narrative import narrate, story
from hotwash.projections.why import Explainer
from hotwash.replays.log.gamelog import GameLog, first_rows
from hotwash.replays.log.store import MemoryStore
from hotwash.replays.play import answering

_MOST_PLACES_TRIED = 8


class Attempt(BaseModel):
    """`answers` follow the target. Among them, `roll` leaves the dice to Hotwash, which rolls from `seed`."""

    action: str
    unit: str | None = None
    target: str | None = None
    answers: list[str] = Field(default=[], max_length=500)
    seed: int = 1


class Tried(TypedDict):
    """What has happened so far, and the next question if the action is not over."""

    note: str
    story: list[str]
    rolls: list[page_types.Why]
    question: page_types.Question | None


def try_action(text: str, attempt: Attempt) -> Tried:
    """The units stand where the text puts them. One that is out of reach is stood next to its target."""
    loading.parse_scenario(text, ORIGIN)
    refusals = []
    for note, data in _positions(_staged(read(text), attempt), attempt):
        opening = loading.opening(loading.check_scenario(data, ORIGIN), dice="all-typed")
        log = GameLog(MemoryStore(first_rows(answering.begin(opening, attempt.seed))))
        try:
            order = _order(log, attempt)
        except Refused as refusal:
            refusals.append(refusal_text(str(refusal), log.line().state()))
        else:
            return _played(log, [*order, *attempt.answers], note)
    rule = read(text)["actions"][attempt.action]
    limits = "; ".join(f"{key} = {rule[key]}" for key in ("by", "when", "target", "range", "sight") if key in rule)
    raise Refused(refusals[-1] + (f" The action has: {limits}." if limits else ""))


def _staged(data: Data, attempt: Attempt) -> Data:
    """The scenario, opening with a phase for this action alone. It takes the id of one that allows the action."""
    if attempt.action not in tables(data.get("actions")):
        raise Refused(f"The text has no action {quoted(attempt.action)}.")
    every, units = on_the_map(data, reinforcements=True), on_the_map(data, reinforcements=False)
    for word in filter(None, (attempt.unit, attempt.target)):
        if word not in every:
            raise Refused(f"The text has no unit {quoted(word)}.")
        units[word] = every[word]
    if every and not attempt.unit:
        raise Refused("Choose the unit that is to act.")
    side = plain(units[attempt.unit]["side"]) if attempt.unit else None
    phases = data.get("phases", {"play": "Play"})

    def suits(word: str) -> tuple[bool, bool]:
        phase = tables(phases).get(word, {})
        sides = phase.get("side", [side])
        return attempt.action in phase.get("actions", [attempt.action]), side in (sides, *sides)

    first = max(phases, key=suits)
    phase = {"actions": [attempt.action]} | ({"side": side} if side else {})
    # Those not chosen stay listed, since formulas may name them. An entry keeps the phase open if nobody can act.
    absent = {word: unit | {"when": False} for word, unit in every.items()}
    staged = {"phases": {first: phase} | phases | {first: phase}, "units": absent | units, "entries": ["roll"]}
    return {key: value for key, value in data.items() if key not in ("victory", "ruleset_version")} | staged


def _positions(data: Data, attempt: Attempt) -> Iterator[tuple[str, Data]]:
    yield "", data
    if not ("map" in data and attempt.unit and attempt.target):
        return
    board, units = Draft(data).board, data["units"]
    taken = {board.find(unit["place"]) for unit in units.values() if "when" not in unit}
    near = board.neighbours[board.require("place", units[attempt.target]["place"])]
    for place in sorted(near, key=taken.__contains__)[:_MOST_PLACES_TRIED]:
        note = f"The unit cannot do this from where it stands, so it is tried from {board.name(place)}."
        yield note, data | {"units": units | {attempt.unit: units[attempt.unit] | {"place": place}}}


def _order(log: GameLog, attempt: Attempt) -> list[str]:
    """The words that begin the action. The target is among them only if the action takes one."""
    words = [attempt.action, *filter(None, [attempt.unit])]
    reached = _trial(log, words).progress
    topics = [event.topic for event in _one_step(reached.events) if isinstance(event, ev.ChoiceMade)]
    if isinstance(reached.question, Choice) and len(_one_step(reached.events)) == len(reached.events):
        topics.append(reached.question.topic)
    if attempt.target and "target" in topics:
        _trial(log, words := [*words, attempt.target])
    return words


def _trial(log: GameLog, words: Sequence[str]) -> answering.Trial:
    tried = answering.trial(log, log.line(), " ".join(words))
    if tried.refusal:
        raise Refused(refusal_text(str(tried.refusal), tried.progress.state))
    return tried


def _one_step(events: Sequence[ev.Event]) -> list[ev.Event]:
    return list(takewhile(lambda event: not isinstance(event, ev.StepEnded), events))


def _played(log: GameLog, words: list[str], note: str) -> Tried:
    progress, start = _trial(log, words).progress, len(log.line())
    step = _one_step(progress.events)
    events = [*log.line().events, *step]
    explainer = Explainer(events)
    rolls = [n for n, event in enumerate(step, start + 1) if isinstance(event, ev.DiceRolled)]
    return {
        "note": note,
        "story": [passage.text for passage in story(told for told in narrate(events) if told.n > start)],
        "rolls": [cards.why(explainer.why(n)) for n in rolls],
        "question": cards.question(progress.question, progress.state, None) if step == progress.events else None,
    }
