"""A game as files for other people and programs: everything (.jsonl), a transcript (.txt) or a sheet (.csv)."""

import json
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Literal

from pydantic import Field, ValidationError

from hotwash.adapters.storage import files
from hotwash.adapters.storage.sheets import sheet
from hotwash.adapters.storage.sqlite_store import check_format
from hotwash.domain import limits
from hotwash.domain.errors import Damaged, Refused
from hotwash.domain.model import Model
from hotwash.projections.entries import Filter, entries
from hotwash.projections.views import seen
from hotwash.replays.disputes.annotations import log_entries, note_lines, notes_by_event
from hotwash.replays.log import chain
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.lines import Line
from hotwash.replays.log.store import Row
from hotwash.replays.log.verify import verify
from hotwash.replays.play.transcripts import write_transcript

_COLUMNS = ("n", "turn", "phase", "type", "rule", "cause", "side", "unit", "choice", "faces", "result", "story")


class Header(Model):
    """An export's first line. The count of records shows if the file has been cut short."""

    format: Literal["hotwash"] = "hotwash"
    version: int
    records: int


class Record(Model):
    """Each later line. `body` holds the event's JSON as a string, so that no editor or encoding can alter its bytes."""

    stream: str = Field(pattern=r"^[a-z0-9]+$")
    version: int
    type: str
    hash: str
    body: str


def export(log: GameLog, line: Line, path: Path, side: str | None = None, force: bool = False) -> None:
    files.check_distinct(path, Path(log.store.name))
    match path.suffix.lower():
        case ".jsonl" if side:
            version = chain.format_version(event for _, event in seen(line.events, side))
            view = {"format": "hotwash-view", "version": version, "side": side}
            files.write_text(path, _lines([view, *entries(line.events, None, side, Filter())]), force)
        case ".jsonl":
            for name in log.journal.names:
                log.line(name)
            files.write_text(path, _lines(_records(log.rows(), log.format_version)), force)
        case ".txt":
            comments = {n: note_lines(line, notes) for n, notes in notes_by_event(log, line, side).items()}
            files.write_text(path, write_transcript(line, side, comments), force)
        case ".csv":
            rows = (
                [*map(entry.get, _COLUMNS), "\n".join(note_lines(line, entry.get("notes", ())))]
                for entry in log_entries(log, line, side, Filter())
            )
            files.write_text(path, sheet((*_COLUMNS, "notes"), rows), force, "utf-8-sig")
        case _:
            raise Refused(f"{path} must end in .jsonl (everything), .txt (a transcript) or .csv (a spreadsheet).")


def read_export(path: Path) -> list[Row]:
    """An export's rows, with every chain checked."""
    numbered = enumerate(files.read_text(path, limits.FILE_BYTES).split("\n"), 1)
    lines = [(number, text.strip()) for number, text in numbered if text.strip()]
    header = _header(path, lines[0][1] if lines else "")
    rows = []
    for number, text in lines[1:]:
        try:
            record = Record.model_validate_json(text)
        except ValidationError as error:
            fault = error.errors()[0]
            cause = ": ".join([*map(str, fault["loc"]), fault["msg"]])
            raise Damaged(f"{path}, line {number} is not a record ({cause}). Ask for the file again.") from None
        rows.append(Row(record.stream, record.version, record.type, record.hash, record.body.encode()))
    if findings := verify(rows).findings:
        raise Damaged(f"{path} is damaged. {findings[0]} Ask for the file again.")
    if len(rows) != header.records:
        raise Damaged(f"{path} has {len(rows)} of its {header.records} records. Ask for the file again.")
    return rows


def _header(path: Path, text: str) -> Header:
    try:
        data = json.loads(text)
        if data["format"] == "hotwash-view":
            raise Refused(f"{path} holds only one side's view, which cannot be imported. Export it without --as.")
        if data["format"] == "hotwash":
            check_format(str(path), data["version"])
        return Header.model_validate(data)
    except (ValueError, TypeError, LookupError, RecursionError):
        if '"hotwash"' in text:
            raise Damaged(f"The first line of {path} has been altered. Ask for the file again.") from None
        raise Refused(f"{path} is not a Hotwash export. For a transcript, use `hotwash record`.") from None


def _records(rows: list[Row], version: int) -> Iterator[dict[str, object]]:
    yield Header(version=version, records=len(rows)).model_dump()
    for row in rows:
        yield row._asdict() | {"body": row.body.decode()}


def _lines(records: Iterable[Mapping[str, object]]) -> str:
    return "".join(json.dumps(record) + "\n" for record in records)
