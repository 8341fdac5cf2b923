"""What follows from any change to the position, an umpire's edit included."""

from hotwash.domain.rulesets.homebrew import hiding, victory
from hotwash.domain.rulesets.homebrew.gamefile import Game


def settle(table: Game) -> None:
    for event in table.events[table.step_start :]:
        if event.type == "unit_concealed" and event.cause == table.cause:
            hiding.note_last_seen(table, table.state.units[event.unit])
    if any(what == "moved" for what, _ in table.edited()):
        hiding.spot(table)
    victory.take_places(table)
