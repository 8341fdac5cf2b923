"""Torpedoes. Wynn's lie on the bottom until play is over, unless he fires them at a vessel."""

from collections.abc import Collection

from hotwash.domain.kit import Objection, State, Unit
from hotwash.domain.rulesets.st_nazaire.options import locks
from hotwash.domain.rulesets.st_nazaire.scenario import Game, Raid
from hotwash.domain.rulesets.st_nazaire.targets import effects, stands, worth
from hotwash.domain.rulesets.st_nazaire.units import BRITISH, HOLD, is_wynn

LAID = "torpedoes-laid"
"""The marker that lists the targets with a delayed-action torpedo under them."""


def _standing(state: State, raid: Raid) -> list[str]:
    """The targets that a torpedo could still harm, from somewhere."""
    targets = [name for name, target in raid.targets.items() if target.torpedo_from and stands(state, name)]
    return [name for name in targets if name != raid.locks.caisson or not locks.caisson_open(state)]


def in_reach(state: State, raid: Raid, zone: str, allowed: Collection[str] = ()) -> list[str]:
    """`allowed` are the places whose targets the umpire has put within range."""
    return [
        name
        for name in _standing(state, raid)
        if raid.targets[name].torpedo_from == zone or (allowed and locks.site(state, raid, name) in allowed)
    ]


def why_not_fire(table: Game, boat: Unit) -> Objection | None:
    if boat.traits.number("torpedoes") < 1:
        return Objection("torpedoes", f"{boat.name} has no torpedoes.")
    if not in_reach(table.state, table.scenario, boat.at, boat.allowed):
        cause = f"There is nothing to torpedo from {table.scenario.board.name(boat.place)}."
        return Objection("torpedoes", cause).unless_allowed(boat)
    return None


def attack(table: Game, boat: Unit) -> None:
    """Fire one torpedo after another, until the player stops."""
    state, raid = table.state, table.scenario

    def why_not(word: str) -> Objection | None:
        if word not in raid.targets:
            return None
        zone = raid.board.name(boat.place)
        objection = Objection(
            "torpedoes", f"{raid.targets[word].name} is not a standing target for torpedoes from {zone}."
        )
        site = locks.site(state, raid, word)
        return (
            objection.unless_allowed(boat, site) if word in _standing(state, raid) and site != boat.place else objection
        )

    while not why_not_fire(table, boat):
        targets, left = in_reach(state, raid, boat.at, boat.allowed), boat.traits.number("torpedoes")
        target = table.pick(
            "torpedoes",
            boat,
            "torpedo",
            f"What does {boat.name} torpedo? Torpedoes left: {left}.",
            targets,
            or_else=(HOLD, "fire no more this turn"),
            hint=lambda name: worth(raid, name),
            why_not=why_not,
        )
        if target is None:
            return
        table.use_allowance(boat, locks.site(state, raid, target))
        table.change(boat, torpedoes=left - 1)
        locks.note_attack(table, boat, target)
        if is_wynn(raid, boat) and not raid.targets[target].vessel:
            table.apply("delayed-action", "laid", f"A torpedo settles under {raid.targets[target].name}.", unit=boat)
            table.mark(LAID, (*state.markers.words(LAID), target))
        else:
            _explode(table, "torpedoes", boat, target)


def delayed_action(table: Game) -> None:
    """After play, each torpedo under a target that still stands goes off."""
    for target in table.state.markers.words(LAID):
        if target in table.scenario.targets and stands(table.state, target):
            table.cause = None
            _explode(table, "delayed-action", BRITISH, target)


def _explode(table: Game, rule: str, who: Unit | str, target: str) -> None:
    raid = table.scenario
    effects(table, rule, who, target, raid.targets[target].torpedo, locks.torpedo_modifiers(raid, target))
