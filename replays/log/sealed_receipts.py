"""Receipts that a side may hold while a game has secrets from it.

An event's hash would let a side test guesses at what is hidden. So it is given a code of that hash under a key, which
it learns when the game is over. The code covers the event's stream too, or it would show whether a secret choice was
made the same way again after an undo.
"""

import hmac
import re
from typing import Literal, TypeAlias

from hotwash.domain.errors import Refused, quoted
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.journal import ROOT
from hotwash.replays.log.lines import Line

DIGITS = 32

Standing: TypeAlias = Literal["stands", "left", "missing"]
"""A receipt's history is on the line; or on one that an undo or a correction has left; or nowhere in the game."""

_RECEIPT = re.compile(rf"([0-9]{{1,9}})-([0-9a-f]{{{DIGITS}}})")


def sealed_receipt(log: GameLog, line: Line, key: str) -> str:
    return f"{len(line)}-{_code(key, log.journal.holder(line.stream, len(line)), line.hashes[-1])}"


def standing_of(log: GameLog, line: Line, key: str, held: str) -> Standing:
    if not (written := _RECEIPT.fullmatch(held)) or (n := int(written[1])) < 1:
        return "missing"
    journal = log.journal
    if n <= len(line) and _code(key, journal.holder(line.stream, n), line.hashes[n - 1]) == written[2]:
        return "stands"
    for stream in (ROOT, *journal.forks):
        rows, index = log.streams.rows[stream], n - journal.start(stream) - 1
        if 0 <= index < len(rows) and _code(key, stream, rows[index].hash) == written[2]:
            return "left"
    return "missing"


def read_receipts(text: str) -> tuple[str, list[str]]:
    """The key and the receipts in a file that a seat has saved: `key KEY`, and then one receipt to a line."""
    words = text.split()
    if len(words) < 3 or words[0] != "key":
        raise Refused("That is not a file of receipts. A seat's page offers one when its game is over.")
    if bad := next((word for word in words[2:] if not _RECEIPT.fullmatch(word)), None):
        raise Refused(f"{quoted(bad)} is not a seat's receipt. The file has been changed since it was saved.")
    return words[1], words[2:]


def _code(key: str, stream: str, digest: str) -> str:
    return hmac.new(key.encode(), f"{stream}\n{digest}".encode(), "sha256").hexdigest()[:DIGITS]
