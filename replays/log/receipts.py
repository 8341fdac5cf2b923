"""Receipts: short codes of the latest play and journal hashes, which later prove that this history is unchanged."""

import re
from typing import NamedTuple

from hotwash.domain.errors import Refused, quoted
from hotwash.domain.model import plain
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.journal import JOURNAL
from hotwash.replays.log.lines import Line

DIGITS = 20
"""Eighty bits of each hash."""


class Receipt(NamedTuple):
    """An event number, with the first digits of that event's hash and of the journal's latest."""

    n: int
    play: str
    journal: str

    def __str__(self) -> str:
        return f"{self.n}-{self.play}-{self.journal}"

    def is_head_of(self, line: Line) -> bool:
        return self.n == len(line) and line.has(self.n, self.play)


def receipt(log: GameLog, line: Line) -> Receipt:
    return Receipt(len(line), line.hashes[-1][:DIGITS], log.streams.rows[JOURNAL][-1].hash[:DIGITS])


def read_receipt(typed: str) -> Receipt:
    written = re.fullmatch(rf"([0-9]{{1,9}})-([0-9a-f]{{{DIGITS}}})-([0-9a-f]{{{DIGITS}}})", plain(typed))
    if written is None:
        raise Refused(
            f"{quoted(typed)} is not a receipt. A receipt is an event number and two codes of {DIGITS} "
            "letters and digits, joined by hyphens, as `hotwash status` prints it."
        )
    return Receipt(int(written[1]), written[2], written[3])
