"""What the results of a search share: orders in names, and an account of the games that were played."""

from collections.abc import Mapping, Sequence
from time import perf_counter
from typing import cast

from hotwash.domain import events as ev
from hotwash.domain.errors import Refused
from hotwash.domain.model import sees
from hotwash.projections.narrative import narrate, story
from hotwash.replays.log.lines import Line
from hotwash.replays.review.results import Effort, OrderEvent, ShownOrder
from hotwash.replays.review.sampling import Sampler
from hotwash.replays.whatif.results import bots_text, fault_text, measure_name
from hotwash.replays.whatif.starts import first_secret

_UNSHOWN = {"key", "cause", "actor", "original", "seen_by"}


def check_judged(line: Line) -> None:
    """Refuse a game in which what bots do says nothing about the players."""
    if not line.referee.rules.judges:
        raise Refused(
            "This game only keeps a log, so bots cannot play it and no order can be judged. "
            "Rules in a homebrew scenario, with victory conditions, would let them."
        )
    if not line.referee.scenario.can_be_won():
        raise Refused(
            "This game has no victory conditions, so bots have nothing to play for and no order can be judged. "
            "Add them to the scenario, under [victory]."
        )


def shown_order(line: Line, at: int, side: str, words: int, events: Sequence[ev.Event]) -> ShownOrder:
    """An order of so many words, given just after event `at`, as its side would see it."""
    visible = [event for event in events if sees(side, event.seen_by) and not isinstance(event, ev.StepEnded)]
    choices = [event for event in visible if isinstance(event, ev.ChoiceMade)][:words]
    unit = next((choice.unit for choice in choices if choice.unit), None)
    # A destination means little without the word that came before the roll.
    step = line.events[line.step_start(at) : at]
    begun = [e for e in step if isinstance(e, ev.ChoiceMade) and (e.side, e.unit) == (side, unit or "")]
    passages = story(narrate([*line.events[:at], *begun, *choices], side, line.state(at, side)))
    return {
        "text": " ".join(passage.text for passage in passages) or ", ".join(choice.choice for choice in choices),
        "unit": unit,
        "events": [cast("OrderEvent", e.model_dump(mode="json", exclude=_UNSHOWN, exclude_none=True)) for e in visible],
    }


def first_mover(order: ShownOrder, words: str) -> str:
    """The first unit to go to a place that an order names, if any. It stands for all in an order that names no unit."""
    moves = (cast("Mapping[str, str]", event) for event in order["events"] if event["type"] == "unit_moved")
    return next((move["unit"] for move in moves if move.get("place") in words.split()), "")


def effort(
    line: Line,
    viewer: str | None,
    side: str,
    seats: Mapping[str, str],
    seed: int,
    sampler: Sampler,
    began: float,
    detail: str,
    n: int | None = None,
) -> Effort:
    """`detail` says how the games were shared out, and `n` is the last event that was looked at."""
    state, secret = line.state(), first_secret(line, viewer)
    others = {other: about for other, about in line.opening.rulebook.sides.items() if other != side}
    alone = all(not state.vp[other] and (state.over or about.automatic) for other, about in others.items())
    method = (
        f"{sampler.playouts:,} generated games, {detail}, played by {bots_text(line.opening, seats)} (seed {seed})."
    )
    notes = [
        "Stopped early." if sampler.stopped else "",
        f"{method} Ranges are 95% intervals.",
        f"{sampler.unfinished:,} did not finish, and count as they stood." if sampler.unfinished else "",
        fault_text(sampler.fault) if sampler.fault else "",
    ]
    return {
        "branch": line.name,
        "as": viewer,
        "redealt": secret is not None and secret <= (n or len(line)),
        "side": side,
        "measure": measure_name(line.opening, side, alone),
        "playouts": sampler.playouts,
        "unfinished": sampler.unfinished,
        "fault": sampler.fault,
        "stopped": sampler.stopped,
        "seed": seed,
        "bots": dict(seats),
        "method": " ".join(filter(None, notes)),
        "seconds": perf_counter() - began,
    }
