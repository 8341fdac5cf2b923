"""A few typed orders of Operation Gothic Serpent, to argue over."""

from hotwash.adapters.testing.stored import new_log
from hotwash.replays.play import answering

SET_UP = "front front back back 1 4"
AMBUSH = "chalk-3-alpha fire clump-2 5 6 2 5 1 3 5 6"
"""A miss. The clump reacts, fires back with 1 3, and the man whom it hits dies."""
LATER = "chalk-4-heavy fire clump-6 2 3", "delta-1 combine delta-2 1 6 hall empty"


def played(*rows, scenario="freeform", seed=7, **settings):
    log = new_log(scenario, seed, **settings)
    for words in rows:
        answering.do(log, log.line(), words)
    return log


def raid(*rows):
    return played(SET_UP, *(rows or (AMBUSH, *LATER)), scenario="gothic-serpent", dice="typed")


def find(events, kind, **fields):
    """The number of the first such event."""
    return next(
        n
        for n, event in enumerate(events, 1)
        if event.type == kind and all(getattr(event, name) == value for name, value in fields.items())
    )


def return_fire(log):
    return find(log.line().events, "dice_rolled", rule="fire", unit="clump-2")


def altered(events, n, **changes):
    return [*events[: n - 1], events[n - 1].model_copy(update=changes), *events[n:]]
