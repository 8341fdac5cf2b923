"""Tells a record of play in VASSAL from a line that is played on by hand."""

from hotwash.domain.events import ChoiceMade, StepImported
from hotwash.projections.views import is_imported
from hotwash.replays.log.journal import MAIN
from hotwash.replays.log.lines import Line


def last_log(line: Line) -> str | None:
    """The file that a line ends with, if it is only for review. A branch that someone made is there to be played."""
    if is_imported(line.events) and (line.name == MAIN or line.name.startswith("before-import")):
        latest = next(event for event in reversed(line.events) if isinstance(event, StepImported | ChoiceMade))
        if isinstance(latest, StepImported):
            return latest.file
    return None
