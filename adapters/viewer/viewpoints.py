"""The viewpoints on a game that belong to no side."""

from hotwash.domain.appearance import VASSAL
from hotwash.domain.model import SPECTATOR
from hotwash.projections.secrecy import keeps_secrets
from hotwash.replays.log.lines import Line

STILL_MASKED = "The game is not over, so masked and hidden pieces stay so."


def report_viewpoint(line: Line) -> str | None:
    """Whose report is written when nobody is named. The players of a game in VASSAL have no umpire to write it."""
    if line.opening.ruleset != VASSAL or line.state().over:
        return None
    # Where a side has the spectator's id, any word that is no id is still on no side.
    nobody = SPECTATOR if SPECTATOR not in line.opening.rulebook.sides else f"a {SPECTATOR}"
    return nobody if keeps_secrets(line.events, nobody) else None
