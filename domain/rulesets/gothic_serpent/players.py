"""The ways to share the US force: the scenario's own players, and for a larger table, the parts of their commands."""

import re
from collections import defaultdict

from hotwash.domain.rulesets.gothic_serpent.forces import Player
from hotwash.domain.rulesets.gothic_serpent.scenario import CONVOY, Raid
from hotwash.domain.rulesets.gothic_serpent.units import US


def players(raid: Raid) -> dict[str, dict[str, list[str]]]:
    """A helicopter goes to whichever team calls it, so every player has them all."""
    teams = {player.id: list(player.teams) for player in raid.players}
    parts: dict[str, list[str]] = defaultdict(list)
    for player in raid.players:
        for team in player.teams:
            parts[_part(raid, player, team)].append(team)
    teams |= {name: part for name, part in parts.items() if name not in teams and part not in teams.values()}
    air = raid.air

    def aircraft(own: list[str]) -> list[str]:
        riders = [name for name, team in raid.teams.items() if team.at == air.snipers_ride]
        flies_snipers = not riders or any(name in own for name in riders)
        return [*air.little_birds, *air.black_hawks, *[air.snipers_ride] * flies_snipers]

    return {US: {name: own + aircraft(own) for name, own in teams.items()}}


def _part(raid: Raid, player: Player, team: str) -> str:
    if raid.teams[team].at == CONVOY:
        return CONVOY
    numbered = re.match(r"(.+-[0-9]+)-", team)
    return numbered[1] if numbered else f"{player.id}-teams"
