"""Verifying a game file, however damaged it is."""

from contextlib import closing
from pathlib import Path
from typing import TypedDict

from hotwash.adapters.storage import files
from hotwash.adapters.storage.sqlite_store import SQLiteStore, create_file, read_damaged
from hotwash.domain.errors import Damaged
from hotwash.domain.model import plain
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.journal import MAIN
from hotwash.replays.log.receipts import read_receipt, receipt
from hotwash.replays.log.sealed_receipts import read_receipts, standing_of
from hotwash.replays.log.store import MemoryStore, Row
from hotwash.replays.log.verify import check_receipt, salvage, verify


class Damage(TypedDict):
    """The first bad event of some branches, or a fault of the journal, the receipt or the file itself."""

    n: int | None
    branches: list[str]
    text: str


class Verification(TypedDict):
    """`events` counts those that are undamaged. A damaged game has no receipt."""

    ok: bool
    events: int
    branches: int
    findings: list[Damage]
    receipt: str | None


def verify_file(
    path: Path,
    code: str | None = None,
    save_as: Path | None = None,
    force: bool = False,
    branch: str = MAIN,
    receipts: Path | None = None,
) -> Verification:
    """`code` is one receipt, and `receipts` is a file of them that a seat has saved."""
    held = None if code is None else read_receipt(code)
    sealed = None if receipts is None else read_receipts(files.read_text(receipts))
    rows, unreadable = _readable(path)
    verified = verify(rows)
    findings: list[Damage] = [{"n": f.n, "branches": f.branches, "text": str(f)} for f in verified.findings]
    if unreadable:
        findings.insert(0, {"n": None, "branches": [], "text": unreadable})
    head = None
    if not findings:
        log = GameLog(MemoryStore(), verified.streams)
        head = str(receipt(log, log.line(branch)))
        findings += _broken_receipts(log, branch, *sealed) if sealed else []
    if held and (cause := check_receipt(verified, held, plain(branch))):
        findings.append({"n": held.n, "branches": [], "text": cause})
    if save_as:
        files.check_distinct(save_as, path)
        create_file(save_as, salvage(verified), force)
    return {
        "ok": not findings,
        "events": verified.events,
        "branches": len(set(verified.streams.journal.names.values())),
        "findings": findings,
        "receipt": head,
    }


def _broken_receipts(log: GameLog, branch: str, key: str, receipts: list[str]) -> list[Damage]:
    """The first that is nowhere in the game. One whose line was left openly is for the audit, which lists undos."""
    line = log.line(branch)
    missing = [int(held.partition("-")[0]) for held in receipts if standing_of(log, line, key, held) == "missing"]
    if not missing:
        return []
    text = (
        f"The history up to event {min(missing)} is not what this seat was shown, on any line. "
        f"{len(missing):,} of its {len(receipts):,} receipts match nothing in this game."
    )
    return [{"n": min(missing), "branches": [], "text": text}]


def _readable(path: Path) -> tuple[list[Row], str | None]:
    """Every row that SQLite can reach, and what is wrong with the file itself."""
    try:
        with closing(SQLiteStore(path)) as store:
            rows = store.read_new()
            store.check_pages()
        return rows, None
    except Damaged as damage:
        return read_damaged(path), str(damage)
