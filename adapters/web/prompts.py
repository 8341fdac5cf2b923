"""The question that the page shows, with the quick ways to answer it: taps, groups and standing answers."""

from collections.abc import Sequence
from contextlib import suppress

from hotwash.adapters.viewer import cards
from hotwash.adapters.viewer.page_types import Question
from hotwash.adapters.web.session import GameView
from hotwash.adapters.web.shortcuts import MOVES, shortcuts, words_after
from hotwash.domain.engine.questions import Choice
from hotwash.domain.engine.referee import Progress
from hotwash.domain.errors import Impossible
from hotwash.replays.play import answering
from hotwash.replays.play.groups import Group, groups_on_offer
from hotwash.replays.play.offers import offer
from hotwash.replays.play.settings import standing_offers


def after(view: GameView, at: int, words: Sequence[str], reached: Progress) -> Question | None:
    """The question that these words have reached from event `at`, or None if the game is over."""
    asked, state, side = reached.question, reached.state, view.side
    shown = cards.question(asked, state, side)
    if shown is None or asked is None or side not in (None, asked.side):
        return shown
    shown["standing"] = standing_offers(asked, state)
    if isinstance(asked, Choice):

        def following(action: str) -> Sequence[str]:
            return words_after(asked, reach(view, at, [*words, action]))

        shown["shortcuts"] = shortcuts(shown, state.view(side) if side else state, following)
        shown["towards"] = _towards(view, at, words, asked.options)
        shown["groups"] = groups_on_offer(asked, state)
    return shown


def group_in(view: GameView, at: int, words: Sequence[str]) -> tuple[Group, Progress] | None:
    """The group that an order is for, and where it was named: first, or after a verb as in `move blue`."""
    for k, word in enumerate(words[:2]):
        reached = reach(view, at, words[:k]) if k else answering.look_ahead(view.line, at)
        if reached.question is None or view.side not in (None, reached.question.side):
            return None
        if any(map(answering.is_chance, reached.events)):
            return None
        for group in groups_on_offer(reached.question, reached.state):
            if group["id"] == word:
                return group, reached
    return None


def for_group(view: GameView, at: int, words: Sequence[str], group: Group, named: Progress) -> Question | None:
    """What is still to be said of a group's order, or None if it is whole."""
    offered, shown = offer(view.line, words, view.side, at), cards.question(named.question, named.state, view.side)
    if shown is None or not (offered["options"] or offered["destination"]):
        return None
    state = named.state.view(view.side) if view.side else named.state
    shown["unit"] = offered["units"][0]
    shown["options"] = [cards.option(state, word, offered["hints"].get(word, "")) for word in offered["options"]]
    shown["shortcuts"] = shortcuts(
        shown, state, lambda action: list(offer(view.line, [*words, action], view.side, at)["options"])
    )
    shown["towards"] = "" if offered["destination"] else _towards(view, at, words, list(offered["options"]))
    asks = "where to?" if offered["destination"] else "what is the order?"
    shown["prompt"] = f"{group['name']}: {asks} Each unit that can will carry it out in turn."
    return shown


def _towards(view: GameView, at: int, words: Sequence[str], options: Sequence[str]) -> str | None:
    """The move that takes any place as its destination, because a roll will decide how far it gets."""
    for move in (word for word in options if word in MOVES):
        with suppress(Impossible):  # as in `shortcuts`
            if offer(view.line, [*words, move], view.side, at)["destination"]:
                return move
    return None


def reach(view: GameView, at: int, words: Sequence[str]) -> Progress:
    """Where these words get to. Any dice that the engine rolls on the way must not be shown."""
    return answering.trial(view.log, view.line, words, n=at, side=view.side).progress
