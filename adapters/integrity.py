"""Verifying a game file, however damaged it is."""

from contextlib import closing
from pathlib import Path
from typing import Any

from hotwash.adapters import files
from hotwash.adapters.sqlite_store import SQLiteStore, create_file
from hotwash.replays.gamelog import GameLog
from hotwash.replays.receipts import read_receipt, receipt
from hotwash.replays.store import MemoryStore
from hotwash.replays.verify import check_receipt, salvage, verify


def verify_file(
    path: Path, code: str | None = None, save_as: Path | None = None, force: bool = False
) -> dict[str, Any]:
    held = None if code is None else read_receipt(code)
    with closing(SQLiteStore(path)) as store:
        rows, unreadable = store.readable()
    verified = verify(rows)
    findings = [{"n": f.n, "branches": f.branches, "text": str(f)} for f in verified.findings]
    if unreadable:
        findings.insert(0, {"n": None, "branches": [], "text": str(unreadable)})
    head = None
    if not findings:
        log = GameLog(MemoryStore(), verified.streams)
        head = str(receipt(log, log.line()))
    if held and (cause := check_receipt(verified, held)):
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
