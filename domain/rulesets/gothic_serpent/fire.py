"""Fire."""

from hotwash.domain.kit import Objection, State, Unit, procedure
from hotwash.domain.rulesets.gothic_serpent import falling_back, medic, react, reinforcements
from hotwash.domain.rulesets.gothic_serpent.checks import check
from hotwash.domain.rulesets.gothic_serpent.scenario import Game
from hotwash.domain.rulesets.gothic_serpent.sight import brown_out, in_sight, under_cover
from hotwash.domain.rulesets.gothic_serpent.units import US, can_fight, target_hint

PIERCING = frozenset({"m60", "sniper-rifle", "law", "rpg"})
SUPPRESSING = PIERCING | {"saw"}
NAMES = {"m60": "M60", "saw": "SAW", "law": "LAW", "rpg": "RPG", "sniper-rifle": "sniper rifle"}


def choose_target_and_fire(table: Game, team: Unit) -> None:
    state = table.state
    target = table.pick(
        "fire",
        team,
        "target",
        f"Whom does {team.name} fire at?",
        in_sight(state, table.scenario.city, team),
        hint=target_hint,
        why_not=lambda word: _no_shot(state, team, word),
    )
    fire(table, team, target)


def _no_shot(state: State, team: Unit, word: str) -> Objection | None:
    if (target := state.units.get(word)) is None:
        return None
    if target.side == team.side:
        return Objection("fire", f"{word} is on the same side.")
    if "wanted" in target.traits:
        return Objection("occupants", f"{word} are wanted alive, and only a take-down gets them.")
    if "hiding" in target.traits:
        return Objection("duck-back", f"{word} has ducked out of sight.")
    return Objection("sight", f"{team.id} cannot see {word}.")


@procedure
def fire(table: Game, firer: Unit, target: Unit) -> None:
    successes = check(table, firer, "fire", target)
    weapons = (table.reading("technical-weapon"),) if firer.kind == "technical" else firer.traits.words("weapons")
    if firer.side == US:
        reinforcements.note_fire(table, firer)

    def hit(men: int) -> None:
        medic.take_casualties(table, target, men, firer, " and ".join(NAMES.get(w, w) for w in weapons) or None)

    match successes:
        case 0 if "m60" in weapons:
            falling_back.duck_back(table, target)
        case 0:
            react.react(table, target, firer)
        case 1:
            if PIERCING.intersection(weapons) or _is_exposed(table, target):
                hit(1)
            if SUPPRESSING.intersection(weapons) and can_fight(target):
                falling_back.duck_back(table, target)
        case _:
            wiped_out = "m60" in weapons or ("law" in weapons and target.kind == "technical")
            hit(target.strength if wiped_out else 1)
            if can_fight(target):
                falling_back.give_way(table, target, firer.at)


@procedure
def _is_exposed(table: Game, target: Unit) -> bool:
    """Whether one success with light weapons hits. If it does not, the log says what saved the target."""
    running = "running" in target.traits
    if running and table.reading("running") == "exposes":
        return True
    if under_cover(table.scenario.city, target):
        table.apply("sight", "cover", f"{target.name} is in cover, and nobody is hit.", unit=target)
    elif brown_out(table.state, table.scenario):
        table.apply("brown-out", "cover", f"The dust hides {target.name}, and nobody is hit.", unit=target)
    elif running:
        table.apply("running", "missed", f"{target.name} is running, and nobody is hit.", unit=target)
    else:
        return True
    return False
