"""A log (.vlog) or a save (.vsav, .sav), read with no module. A save is a log with no steps."""

from binascii import Error, unhexlify
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from xml.etree.ElementTree import Element

from pydantic import Field

from hotwash.adapters.vassal.reading.archive import Archive, naming, storable
from hotwash.adapters.vassal.reading.commands import BoardChoice, Step, Undo
from hotwash.adapters.vassal.reading.decoding import Decoder
from hotwash.adapters.vassal.reading.players import Player
from hotwash.adapters.vassal.reading.sequences import ESCAPE, flattened, split
from hotwash.adapters.vassal.reading.undos import linked
from hotwash.domain.errors import Refused
from hotwash.domain.model import Model

SAVED_GAME_BYTES = 256 * 2**20
MOST_COMMANDS = 3_000_000

_OBFUSCATED = b"!VCSK"
_UNZIPPED = (_OBFUSCATED, b"begin_save")
"""How the oldest saves begin."""

_LOGGED = "LOG\t"
_DAMAGED = "Its game is damaged or cut short. Ask for another copy."


class Log(Model):
    name: str
    fingerprint: str = Field(default="", description="The same for the same play, however it was packed or named.")
    module: str | None = None
    module_version: str | None = None
    date: str | None = Field(default=None, description="When it was saved, as ISO 8601 in UTC.")
    description: str = ""
    boards: dict[str, tuple[BoardChoice, ...]] = Field(default={}, description="By window.")
    players: tuple[Player, ...] = ()
    start: Step = ()
    steps: tuple[Step, ...] = Field(default=(), description="One for each press of Step Forward.")
    not_understood: dict[str, int] = {}


def read_log(name: str, data: bytes) -> Log:
    return naming(name, lambda: _read(storable(name), data))


def unpacked_size(data: bytes) -> int:
    """About how much work a save is to read."""
    return len(data) if data.startswith(_UNZIPPED) else Archive(data).unpacked


def finished(log: Log, decoder: Decoder) -> Log:
    """A log with what its decoder gathered, with no password left in its text, and with its fingerprint."""
    gathered = {
        "boards": decoder.boards,
        "players": tuple(decoder.roster.players.values()),
        "not_understood": decoder.not_understood(),
    }
    log = decoder.roster.blanked(log.model_copy(update=gathered))
    content = log.model_dump_json(include={"start", "steps", *gathered})
    return log.model_copy(update={"fingerprint": sha256(content.encode()).hexdigest()})


def _read(name: str, data: bytes) -> Log:
    saved = module = Element("data")
    if not data.startswith(_UNZIPPED):
        archive = Archive(data)
        if "savedGame" not in archive:
            raise Refused("It holds no saved game. Give a log (.vlog) or a save (.vsav) that VASSAL wrote.")
        data = archive.read("savedGame", SAVED_GAME_BYTES)
        saved, module = (archive.xml(part) if part in archive else saved for part in ("savedata", "moduledata"))
    start, logged = _sections(_text(data))
    decoder = Decoder()
    for texts in (start, *logged):
        for text in texts:
            decoder.note_player(text)
    position = _decoded(start, decoder)
    steps = linked([_decoded(texts, decoder) for texts in logged])
    for step in steps:
        if step and isinstance(step[0], Undo) and step[0].step is None:
            decoder.miss("undo of a step that is not in the log")
    log = Log(
        name=name,
        module=module.findtext("name"),
        module_version=module.findtext("version"),
        date=_date(saved.findtext("dateSaved", "")),
        description=saved.findtext("description", ""),
        start=position,
        steps=steps,
    )
    return finished(log, decoder)


def _text(data: bytes) -> str:
    if data.startswith(_OBFUSCATED):
        try:
            data = unhexlify(data[len(_OBFUSCATED) :].strip())
        except Error:
            raise Refused(_DAMAGED) from None
        key = data[0] if data else 0
        data = data[1:].translate(bytes(byte ^ key for byte in range(256)))
    if data.count(ESCAPE.encode()) > MOST_COMMANDS:
        raise Refused(f"It has more than {MOST_COMMANDS:,} commands. Record the game as several shorter logs.")
    return data.decode("utf-8", "replace")


def _sections(text: str) -> tuple[list[str], list[list[str]]]:
    """The commands of the starting position, and those of each step."""
    start: list[str] = []
    steps: list[list[str]] = []
    for token in split(text.rstrip("\r\n"), ESCAPE):  # an editor ends a plain save with a new line
        texts = list(flattened(token))
        first = next((at for at, single in enumerate(texts) if single.startswith(_LOGGED)), len(texts))
        if not steps:
            start += texts[:first]
            texts = texts[first:]
        if any(texts):
            steps.append([single.removeprefix(_LOGGED) for single in texts if single != "LOG\tnull"])
    if "begin_save" not in start or "end_save" not in start:
        raise Refused(_DAMAGED)
    return start, steps


def _decoded(texts: Iterable[str], decoder: Decoder) -> Step:
    return tuple(command for command in map(decoder.command, texts) if command is not None)


def _date(milliseconds: str) -> str | None:
    if not (milliseconds.isascii() and milliseconds.isdigit() and len(milliseconds) <= 14):
        return None
    when = datetime(1970, 1, 1, tzinfo=UTC) + timedelta(milliseconds=int(milliseconds))
    return when.isoformat(timespec="milliseconds")
