"""A ruling's remedy. It is stored by stream or hash too, since branch names move and event numbers differ by line."""

from typing import NamedTuple, TypedDict

from hotwash.domain.errors import Refused, listing, quoted
from hotwash.domain.events import UmpireEdited
from hotwash.domain.model import plain
from hotwash.domain.scenarios.amendments import Amendment
from hotwash.domain.scenarios.loading import check_readings
from hotwash.projections.rule_changes import changes_text
from hotwash.projections.views import seen
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.journal import MAIN, ROOT, Journal, NoteAdded, RemedyKind
from hotwash.replays.log.lines import Line
from hotwash.replays.play.words import settings

_REMEDIES = {
    "stand": "play stands",
    "edit": "the umpire's edit at event {}",
    "branch": "the corrected branch {}",
    "reading": "{}",
    "rules": "a change of rules: {}",
}


class RemedyInfo(TypedDict):
    """A ruling's remedy as plain data. See `Remedy`."""

    remedy: RemedyKind | None
    refers_to: str | None
    holds: str | None
    """In words, where a reading is in force today, or that a correction is now the game."""


class Remedy(NamedTuple):
    """`refers_to` is the edit's event number, the corrected branch's name, or the reading as ID=VALUE."""

    kind: RemedyKind
    refers_to: str = ""
    amendment: Amendment | None = None
    """For `rules`, the values that are adopted."""

    def checked(self, log: GameLog, line: Line, side: str | None) -> tuple[str | None, str | None]:
        """What it refers to in plain letters, and its target."""
        match self.kind:
            case "stand":
                return None, None
            case "branch":
                corrected = log.line(self.refers_to)
                return corrected.name, corrected.stream
            case "reading":
                readings = check_readings(line.opening.rulebook, settings([self.refers_to]))
                if not readings:
                    raise Refused("Name the reading, as ID=VALUE. `hotwash rules` lists them.")
                return " ".join(f"{name}={value}" for name, value in readings.items()), None
            case "rules":
                if self.amendment is None:
                    raise Refused("Give the values or the file of rules that the ruling adopts.")
                return changes_text(self.amendment.event(line.state().opening, "Ruling", "Check").changes), None
            case "edit":
                edits = {str(n): line.hashes[n - 1] for n, e in seen(line.events, side) if isinstance(e, UmpireEdited)}
                if plain(self.refers_to) not in edits:
                    raise Refused(
                        f"{quoted(self.refers_to)} is not the event number of an umpire's edit. "
                        f"Edits: {listing(edits)}. Make the edit first, with `hotwash umpire`."
                    )
                return plain(self.refers_to), edits[plain(self.refers_to)]


def descends(journal: Journal, stream: str, ancestor: str | None) -> bool:
    return stream == ancestor == ROOT or any(fork.stream == ancestor for fork in journal.ancestry(stream))


def refers_to_now(log: GameLog, line: Line, ruling: NoteAdded) -> str | None:
    """What a ruling's remedy is called today, as seen from a line."""
    journal, given = log.journal, ruling.refers_to or ""
    if ruling.remedy == "branch" and not descends(journal, journal.names.get(given, ""), ruling.target):
        return next(iter(journal.names_of(ruling.target or "")), given)
    if ruling.remedy == "edit" and ruling.target not in line.hashes:
        home = next((name for name in journal.names if ruling.target in log.line(name).hashes), "another line")
        return f"{given} of {home}"
    return ruling.refers_to


def where_it_holds(log: GameLog, line: Line, ruling: NoteAdded) -> str | None:
    """Where a remedy is in force, as seen from a line. A reading is put in force only on the line ruled from."""
    if ruling.remedy == "branch" and descends(log.journal, log.journal.names[MAIN], ruling.target):
        return "now the game"
    if ruling.remedy != "reading":
        return None
    reading = settings([ruling.refers_to or ""]).items()
    holding = [name for name in log.journal.names if reading <= log.line(name).state().readings.items()]
    without = [name for name in dict.fromkeys((line.name, MAIN)) if name not in holding]
    if not without:
        return "from now on"
    return f"on {listing(holding)} only, and not on {' or '.join(without)}" if holding else "though no line plays by it"


def remedy_text(ruling: RemedyInfo) -> str:
    if ruling["remedy"] == "branch" and ruling["holds"]:
        return f"the correction, which is {ruling['holds']}"
    text = _REMEDIES[ruling["remedy"]].format(ruling["refers_to"]) if ruling["remedy"] else ""
    return f"{text} {ruling['holds']}" if ruling["holds"] else text
