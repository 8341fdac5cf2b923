"""What can go wrong, in words that a player can act on."""

from collections.abc import Iterable
from difflib import get_close_matches

MOST_LISTED = 40
MOST_QUOTED = 60


class Refused(Exception):
    """Hotwash will not do this. The message names the thing, the cause and the remedy."""


class Illegal(Refused):
    """An answer that the open question does not allow."""

    def __init__(self, message: str, rule: str | None = None) -> None:
        super().__init__(message)
        self.rule = rule


class Stale(Refused):
    """The game moved on before this answer arrived."""


class Damaged(Refused):
    """A stored game is not what was written."""


class Impossible(Exception):
    """A rule or an event asked for something that the state cannot do, such as moving a lost unit."""


class Interrupt(Exception):
    """Stops a step on purpose, as an open question does. It is no fault of the rules."""


class BadKey(ValueError):
    """Raised by a scenario's own checks, to name the key that is at fault."""

    def __init__(self, key: str, cause: str) -> None:
        super().__init__(f"{key}: {cause}")


def must_exist(key: str, what: str, names: Iterable[str | None], known: Iterable[str]) -> None:
    """Refuse a scenario whose key names something that the scenario does not have."""
    every = list(known)
    for name in names:
        if name is not None and name not in every:
            shown = name if 0 < len(name) <= MOST_QUOTED else quoted(name)
            nearest = suggestion(name, every)
            raise BadKey(key, f"there is no {what} {shown}; known: {listing(every)}{nearest and '.' + nearest}")


def listing(words: Iterable[str]) -> str:
    """Words for an error message, cut short when there are too many to read."""
    every = list(words)
    more = f" and {len(every) - MOST_LISTED} more" if len(every) > MOST_LISTED else ""
    return ", ".join(every[:MOST_LISTED]) + more if every else "none"


def quoted(word: str) -> str:
    """A user's word for an error message, however long it was."""
    return f"'{word[:MOST_QUOTED]}...'" if len(word) > MOST_QUOTED else f"'{word}'"


def suggestion(word: str, known: Iterable[str]) -> str:
    close = get_close_matches(word[:MOST_QUOTED], list(known), n=1, cutoff=0.75)
    return f" Did you mean {close[0]}?" if close else ""


def unknown(what: str, word: str, known: Iterable[str]) -> Refused:
    """The refusal for a name that is not among those known."""
    names = list(known)
    return Refused(f"There is no {what} {quoted(word)}.{suggestion(word, names)} Known: {listing(names)}.")
