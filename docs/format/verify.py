"""Check a Hotwash game or export with the standard library alone, as docs/log-format.md describes it.

Usage: python verify.py FILE. It prints the main line's receipt, or the first fault and exits with 1.
"""

import hashlib
import json
import math
import sqlite3
import sys
from collections import defaultdict
from contextlib import closing
from pathlib import Path

Record = tuple[str, int, str, str, bytes]


def records(path: Path) -> list[Record]:
    if path.suffix == ".jsonl":
        _, *lines = map(json.loads, path.read_text("utf-8").splitlines())
        return [(r["stream"], r["version"], r["type"], r["hash"], r["body"].encode()) for r in lines]
    with closing(sqlite3.connect(path)) as db:
        rows = db.execute("SELECT originator_id, originator_version, topic, CAST(state AS BLOB) FROM stored_events")
        return [(stream, version, kind, state[:64].decode(), state[64:]) for stream, version, kind, state in rows]


def chain(stream: list[Record], previous: str) -> list[tuple[str, dict]]:
    """Each record's hash and content."""
    checked = []
    for due, (name, version, kind, digest, body) in enumerate(sorted(stream), 1):
        previous = hashlib.sha256(f"{previous}\n{kind}\n".encode() + body).hexdigest()
        if (version, digest) != (due, previous):
            sys.exit(f"Record {due} of the stream {name} is bad.")
        checked.append((digest, json.loads(body)))
    return checked


def faces(key: str, label: object, sizes: list[int]) -> list[int]:
    pool = int.from_bytes(hashlib.shake_256(f"{key}:{label}".encode()).digest(16 + 2 * len(sizes)), "big")
    return [pool // math.prod(sizes[:place]) % size + 1 for place, size in enumerate(sizes)]


def check_dice(line: list[tuple[str, dict]]) -> None:
    key = None
    for n, (_, event) in enumerate(line, 1):
        if event["type"] == "dice_keyed":
            key = event["key"]
        elif key and event["type"] == "dice_rolled" and event["source"] == "engine" and "original" not in event:
            label = event["key"] if key.startswith("what-if:") else n
            if event["faces"] != faces(key, label, event.get("each") or [event["sides"]] * len(event["faces"])):
                sys.exit(f"The roll at event {n} does not follow from the dice key.")


def main(path: Path) -> None:
    streams = defaultdict(list)
    for record in records(path):
        streams[record[0]].append(record)
    journal = chain(streams["journal"], "0" * 64)
    lines, names = {"root": chain(streams["root"], "0" * 64)}, {"main": "root"}
    for _, entry in journal:
        if entry["type"] == "branch_forked":
            shared = lines[entry["parent"]][: entry["n"]]
            if (len(shared), shared[-1][0]) != (entry["n"], entry["hash"]):
                sys.exit(f"The stream {entry['stream']} forks from an event that is not there.")
            lines[entry["stream"]] = shared + chain(streams[entry["stream"]], entry["hash"])
        elif entry["type"] == "branch_named":
            names[entry["name"]] = entry["stream"]
    for line in lines.values():
        check_dice(line)
    main_line = lines[names["main"]]
    print(f"{len(main_line)}-{main_line[-1][0][:20]}-{journal[-1][0][:20]}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
