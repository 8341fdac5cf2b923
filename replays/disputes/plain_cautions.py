"""An audit's cautions for a player: one sentence for each undo and correction, with the account of the dice apart."""

from typing import NamedTuple

from hotwash.projections.narrative import EventText
from hotwash.replays.disputes.audit import Audit, audit
from hotwash.replays.disputes.cautions import cautions, unaudited
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.journal import BranchForked, ForkKind
from hotwash.replays.log.lines import Line
from hotwash.replays.play.branching import hides_reasons
from hotwash.replays.play.undo_history import undos

_FORKS: dict[ForkKind, str] = {
    "correction": "A correction{by} changed what came next, and kept the later dice that still fitted.",
    "branch": "Play was started again from here{by}, with new dice.",
    "what-if": "Play from here is a what-if{by}, whose dice could be picked from any number of tries.",
    "import": "Play from here came in from another copy of the game{by}.",
}


class PlainCautions(NamedTuple):
    """Between them, they hold all that `cautions` says."""

    lead: list[str]
    detail: list[str]


def plain_cautions(log: GameLog, line: Line, found: Audit, side: str | None, after: int = 0) -> PlainCautions:
    private, taken = hides_reasons(log, side), undos(log, line, side)
    ancestry = log.journal.ancestry(line.stream)
    history: list[EventText] = [{"n": undo["n"] + 1, "text": undo["text"]} for undo in taken]
    told = {item["n"] for item in history}
    unseen = {fork.n + 1 for fork in ancestry if fork.why == "undo"} | {undo["n"] for undo in found["undone"]}
    history += [{"n": n, "text": "Something was undone here."} for n in sorted(unseen - told)]
    rolled = {undo["n"] for undo in found["undone"] if undo["rolls"]}
    for item in history:
        item["text"] = "Dice were thrown away. " * (item["n"] in rolled) + item["text"]
    history += [{"n": fork.n + 1, "text": _fork(fork, private)} for fork in ancestry if fork.why != "undo"]
    history = [item for item in history if item["n"] > after]
    lead = cautions(found | {"forks": history, "keys": [], "carried": [], "undone": []}, after)
    return PlainCautions(lead, [text for text in cautions(found, after) if text not in lead])


def plain_arrival(log: GameLog, line: Line, after: int, side: str | None) -> list[str]:
    """What whoever accepts the play after an event should know of it."""
    if cause := unaudited(line):
        return [cause]
    return plain_cautions(log, line, audit(log, line, start=max(after, 1), side=side), side, after).lead


def _fork(fork: BranchForked, private: bool) -> str:
    text = _FORKS[fork.why].format(by="" if private else f" ({fork.author})")
    return text if private or not fork.reason else f"{text} Reason: {fork.reason}"
