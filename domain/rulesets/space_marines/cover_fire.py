"""Cover fire: a Marine watches one space at the limit of his sight, and shoots the first Bug to show there."""

from collections.abc import Iterator, Sequence

from hotwash.domain.kit import Objection, Unit, procedure
from hotwash.domain.rulesets.space_marines.fire import attack, cannot_use_weapon, describe_chance, needs, take_aim
from hotwash.domain.rulesets.space_marines.movement import move_along
from hotwash.domain.rulesets.space_marines.scenario import Game, GameView
from hotwash.domain.rulesets.space_marines.units import marines, standing_towers, weapon_of


def _tower_features(view: GameView) -> dict[str, str]:
    """What players call each standing tower's two spaces."""
    return {
        space: f"Tower {number}'s {feature}"
        for number, tower in standing_towers(view).items()
        for space, feature in ((tower.doorway, "doorway"), (tower.parapet, "parapet"))
    }


def target_areas(view: GameView, marine: Unit) -> Iterator[str]:
    """Doorways, parapets and corners that the Marine can see and his weapon can reach, however poor the shot."""
    on_towers = _tower_features(view)
    for space in on_towers:
        if space != marine.at and needs(view, marine, space) is not None:
            yield space
    for space in view.scenario.ground.sight_ends(marine.at, weapon_of(view, marine).reach):
        if space not in on_towers:
            yield space
    yield from (space for space in marine.allowed if _could_cover(view, marine, space))


def _could_cover(view: GameView, marine: Unit, space: str) -> bool:
    return space in view.scenario.ground.walkable and space != marine.at


def cannot_cover(view: GameView, marine: Unit) -> Objection | None:
    objection = cannot_use_weapon(view, marine)
    if objection is None and not any(target_areas(view, marine)):
        cause = f"{marine.name} has no doorway, parapet or corner within sight and reach."
        return Objection("cover-fire", cause).unless_allowed(marine)
    return objection


def cover(table: Game, marine: Unit) -> None:
    def why_not(word: str) -> Objection | None:
        if word not in table.scenario.board.places:
            return None
        where = "out of {}'s sight or reach" if needs(table, marine, word) is None else "not at the limit of {}'s sight"
        objection = Objection("cover-fire", f"{table.scenario.board.name(word)} is {where.format(marine.name)}.")
        return objection.unless_allowed(marine, word) if _could_cover(table, marine, word) else objection

    def hint(space: str) -> str:
        need = needs(table, marine, space, allowed=space in marine.allowed) or 0
        return f"{features.get(space, 'corner')}: {describe_chance(table, need)}"

    features = _tower_features(table)
    prompt = f"Which space does {marine.name} cover? The rolls shown are unaimed."
    space = table.pick("cover-fire", marine, "place", prompt, target_areas(table, marine), hint=hint, why_not=why_not)
    allowed = table.use_allowance(marine, space)
    aim = take_aim(table, marine, space, allowed=allowed)
    area = features.get(space, f"the corner at {space}")
    table.apply("cover-fire", "declared", f"{marine.name} covers {area}.", unit=marine)
    table.change(marine, covering=space, _aim=aim or None, _sighted=allowed or None)


@procedure
def interrupt(table: Game, bug: Unit) -> None:
    """A Bug has come into a space. Those who cover it fire in turn, until it falls."""
    appeared = table.cause
    for marine in marines(table):
        if bug.in_play and marine.place and marine.traits.text("covering") == bug.place:
            aim, table.cause = marine.traits.number("_aim"), appeared
            table.apply(
                "covering-shot", "fires", f"{bug.name} enters {bug.place}, which {marine.name} covers.", unit=marine
            )
            allowed = marine.traits.flag("_sighted")
            table.change(marine, covering=None, _aim=None, _sighted=None)
            attack(table, marine, bug, aim, allowed=allowed)


def move_under_fire(table: Game, bug: Unit, path: Sequence[str], how: str) -> bool:
    """Move a Bug, halting for cover fire on the way. Says whether it got there alive."""
    covered = {marine.traits.text("covering") for marine in marines(table)}
    start = 0
    for end, space in enumerate(path, 1):
        if bug.in_play and (space in covered or end == len(path)):
            move_along(table, bug, path[start:end], how)
            interrupt(table, bug)
            start = end
    return bug.in_play
