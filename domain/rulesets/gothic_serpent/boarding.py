"""Getting into and out of the convoy, and loading it."""

from hotwash.domain.kit import Unit
from hotwash.domain.rulesets.gothic_serpent import carrying
from hotwash.domain.rulesets.gothic_serpent.scenario import CONVOY, Game


def load(table: Game, team: Unit) -> None:
    table.cite("convoy")
    state = table.state
    carrying.put_in_convoy(table, carrying.in_care_of(state, team) + carrying.lying_at(state, team.at))


def board(table: Game, team: Unit) -> None:
    table.apply("convoy", "boards", f"{team.name} boards the convoy.", unit=team)
    table.change(team, aboard=CONVOY, running=None)
    load(table, team)


def alight(table: Game, team: Unit) -> None:
    table.apply("convoy", "alights", f"{team.name} gets out of the convoy.", unit=team)
    table.change(team, aboard=None)
