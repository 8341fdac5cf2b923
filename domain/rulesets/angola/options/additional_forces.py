"""Additional forces: two optional units or markers with each Operation chit."""

from hotwash.domain.rulesets.angola.options import psywar
from hotwash.domain.rulesets.angola.reinforcements import reinforce
from hotwash.domain.rulesets.angola.scenario import Game
from hotwash.domain.rulesets.angola.sides import player

RULE, MARKER = "additional-forces", "take-psywar-marker"


def take(table: Game, side: str) -> None:
    if not table.option(RULE):
        return
    taken = f"_{side}-optional-psywar"
    for ordinal in ("first", "second"):
        forces = sorted(table.scenario.units.items())
        left = [(name, force) for name, force in forces if force.optional and not table.state.anyone(name)]
        hints = {f"take-{name}": force.name for name, force in left if force.side == side}
        markers = sum(count for owner, count in table.scenario.psywar.optional.items() if owner == side)
        if table.option("psywar") and table.state.markers.number(taken) < markers:
            hints[MARKER] = "A PSYWAR marker"
        if not hints:
            return
        prompt = f"{player(side)} may take the {ordinal} of two additional forces."
        word = table.choose(RULE, side, "additional", prompt, [*hints, "no-more"], hints=hints)
        if word == "no-more":
            return
        if word == MARKER:
            table.mark(taken, table.state.markers.number(taken) + 1)
            psywar.gain(table, side, 1)
        else:
            reinforce(table, word.removeprefix("take-"), RULE)
