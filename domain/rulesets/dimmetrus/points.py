"""The two lists of victory points. Each line is a rule, whose value is in the scenario."""

from hotwash.domain.kit import Casualty, procedure
from hotwash.domain.rulesets.dimmetrus.scenario import Game
from hotwash.domain.rulesets.dimmetrus.units import COALITION, INSURGENTS, is_civilian

EVACUATED, CARRIED_OFF = "evacuated", "carried-off"
WOUNDED = ("light", "two-light", "serious")
_LINES = {
    "building-held": INSURGENTS,
    "vehicle-destroyed": INSURGENTS,
    "building-recaptured": INSURGENTS,
    "civilian-controlled": INSURGENTS,
    "soldier-killed": INSURGENTS,
    "soldier-wounded": INSURGENTS,
    "soldier-captured": INSURGENTS,
    "building-taken": COALITION,
    "civilian-saved": COALITION,
    "insurgent-hit": COALITION,
    "insurgent-captured": COALITION,
    "soldier-saved": COALITION,
}
_SCORED_AS = {
    (COALITION, "wounded"): ("soldier-wounded", "wounded"),
    (COALITION, "killed"): ("soldier-killed", "killed"),
    (COALITION, EVACUATED): ("soldier-saved", "saved"),
    (COALITION, CARRIED_OFF): ("soldier-captured", "carried off the board"),
    (INSURGENTS, "wounded"): ("insurgent-hit", "wounded"),
    (INSURGENTS, "killed"): ("insurgent-hit", "killed"),
    (INSURGENTS, "surrendered"): ("insurgent-captured", "captured"),
}


def award(table: Game, line: str, reason: str, *, times: int = 1, unit: str | None = None) -> None:
    value: int = getattr(table.scenario.points, line.replace("-", "_"))
    table.score(_LINES[line], value * times, f"vp-{line}", reason, unit=unit)


@procedure
def rescore(table: Game, casualty: Casualty) -> None:
    """Bring the score into line with a casualty's record, whether a rule changed that or the umpire did."""
    figure, marker = table.state.anyone(casualty.unit), f"_scored-{casualty.id}"
    before, now = table.state.markers.words(marker), f"{casualty.status}/{casualty.fate or ''}"
    if (figure and is_civilian(figure)) or before[:1] == (now,):
        return
    paid = [outcome for outcome in before[1:] if (casualty.side, outcome) in _SCORED_AS]
    owed = [outcome for outcome in _outcomes(table, casualty, paid) if (casualty.side, outcome) in _SCORED_AS]
    name, unit = (casualty.name, casualty.unit) if casualty.seen_by is None else ("An insurgent", None)
    for outcome in paid + [outcome for outcome in owed if outcome not in paid]:
        line, verb = _SCORED_AS[casualty.side, outcome]
        if outcome not in owed:
            award(table, line, f"{name} no longer counts as {verb}", times=-1, unit=unit)
        elif outcome not in paid:
            award(table, line, f"{name} {verb}", unit=unit)
    audience, table.audience = table.audience, casualty.seen_by
    table.mark(marker, (now, *owed))
    table.audience = audience


def _outcomes(table: Game, casualty: Casualty, paid: list[str]) -> list[str]:
    fate = [casualty.fate] if casualty.fate in (EVACUATED, CARRIED_OFF) else []
    if casualty.status in WOUNDED or casualty.status == "captured":
        return ["wounded", *fate]
    if casualty.status == "surrendered":
        return [*(outcome for outcome in paid if outcome == "wounded"), "surrendered"]
    if casualty.status != "killed":
        return []
    if "wounded" not in paid:
        return ["killed"]
    reading = table.reading("wounded-then-killed")
    table.apply("scoring-twice", reading)
    if reading == "both":
        return ["wounded", "killed"]
    return ["killed"] if casualty.side == COALITION else ["wounded"]
