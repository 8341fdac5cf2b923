"""The sensible bot: it garrisons what is threatened, marches on the nearest prize, and attacks at good odds."""

from collections.abc import Callable, Iterable

from hotwash.domain.kit import Choice, State, Unit, Whim
from hotwash.domain.rulesets.angola.bot import plan
from hotwash.domain.rulesets.angola.front import Front
from hotwash.domain.rulesets.angola.orders import WAYS, ends
from hotwash.domain.rulesets.angola.scenario import Angola
from hotwash.domain.rulesets.angola.units import active_side, faction

WORTH_AN_OPERATION = 4
"""The strength in contact with the enemy that pays for each point of an Operation chit's cost."""


def sensible(view: State, scenario: Angola, question: Choice, whim: Whim) -> str:
    if answer := _BY_TOPIC.get(question.topic):
        return answer(Front(view, scenario, question.side), question, whim)
    if question.topic in ("allocation", "additional", "guerrilla"):
        return whim.pick([word for word in question.options if word != "no-more"])
    if question.topic == "effect":
        strong = [word for word in question.options if word in ("mobilise", "suppress", "eliminate-marker")]
        return whim.pick(strong or question.options)
    if question.topic == "table":
        return "assault" if active_side(view) == question.side else "skirmish"
    # Elsewhere the first option is the bold one: all attack, the next aircraft joins, the interceptor goes up.
    return question.options[0]


def _subject(front: Front, question: Choice) -> Unit:
    return front.state.units[question.unit or ""]


def _units(front: Front, question: Choice) -> list[Unit]:
    return [front.state.units[word] for word in question.options if word in front.state.units]


def _places(question: Choice) -> list[str]:
    return [word for word in question.options if word != "stay"]


def _operation(front: Front, question: Choice, whim: Whim) -> str:
    near = frozenset().union(*(front.ground.within(place, 2) for place in front.enemies))
    engaged = [unit for place, stack in front.friends.items() if place in near for unit in stack]
    bonus = 2 * WORTH_AN_OPERATION * front.option("additional-forces")

    def worth(name: str) -> float:
        if (operation := front.scenario.operations.get(name)) is None:
            return 0
        strength = sum(unit.strength for unit in engaged if faction(unit) in operation.factions)
        return strength * (1 + operation.shift / 4) + bonus - WORTH_AN_OPERATION * operation.cost + whim.below(4)

    return max(question.options, key=worth)


def _mover(front: Front, question: Choice, _: Whim) -> str:
    return next((unit.id for unit in _units(front, question) if not plan.on_guard(front, unit)), question.options[-1])


def _action(front: Front, question: Choice, _: Whim) -> str:
    unit = _subject(front, question)
    aim = plan.goal(front, unit, unit.at)
    if aim is None or (aim in front.enemies and aim in front.ground.adjacent[unit.at]):
        return "stay"
    if "land" in question.options and _beachhead(front, unit, ends(front, unit, WAYS["land"])):
        return "land"
    on_foot = front.ground.marches(unit.at)[aim] - unit.traits.number("movement")
    for word in question.options:
        if word in WAYS and on_foot > 0:
            places = list(ends(front, unit, WAYS[word]))
            best = plan.best_place(front, unit, places) if word == "airlift" else plan.best_start(front, unit, places)
            if plan.way_to_go(front, unit, best) < on_foot:
                return word
    return "move" if "move" in question.options else "stay"


def _beachhead(front: Front, unit: Unit, places: Iterable[str]) -> str | None:
    """A landing in an empty enemy port, or next to one that the unit could attack alone."""
    beaches = list(places)
    for port in front.ground.ports:
        found = [place for place in (port, *front.ground.adjacent[port]) if place in beaches]
        if found and not front.holds(port) and unit.strength >= plan.ODDS * plan.defence(front, port):
            return found[0]
    return None


def _land(front: Front, question: Choice, whim: Whim) -> str:
    return _beachhead(front, _subject(front, question), question.options) or _journey(front, question, whim)


def _march(front: Front, question: Choice, _: Whim) -> str:
    return plan.best_place(front, _subject(front, question), _places(question))


def _journey(front: Front, question: Choice, _: Whim) -> str:
    return plan.best_start(front, _subject(front, question), _places(question))


def _retreat(front: Front, question: Choice, _: Whim) -> str:
    return max(question.options, key=lambda place: (place in front.ground.towns, place in front.friends))


def _raid(front: Front, question: Choice, _: Whim) -> str:
    """Raid what is about to be attacked. Failing that, strike anything that has no air defence in sight."""
    places = question.options[:-1]
    place = max(places, key=lambda place: plan.odds(front, place))
    if plan.odds(front, place) >= plan.ODDS:
        return place
    safe = [place for place in places if place not in front.known_air_defence and place in _contact(front)]
    return max(safe, key=lambda place: plan.defence(front, place), default=question.options[-1])


def _contact(front: Front) -> frozenset[str]:
    return frozenset().union(*(front.ground.within(place, 2) for place in front.friends))


def _mission(front: Front, question: Choice, whim: Whim) -> str:
    escorts = _subject(front, question).traits.number("air") > 2 and "superiority" in question.options
    return "superiority" if escorts and not whim.below(3) else "interdiction"


def _attack(front: Front, question: Choice, _: Whim) -> str:
    place = max(question.options[:-1], key=lambda place: plan.odds(front, place))
    return place if plan.odds(front, place) >= plan.ODDS else question.options[-1]


def _loss(front: Front, question: Choice, _: Whim) -> str:
    return max(_units(front, question), key=lambda unit: unit.strength).id


def _advance(front: Front, question: Choice, _: Whim) -> str:
    return next((unit.id for unit in _units(front, question) if not plan.on_guard(front, unit)), "hold")


def _enemy_hex(front: Front, question: Choice, _: Whim) -> str:
    """The strongest stack that is close to its own troops."""
    contact = _contact(front)
    return max(question.options, key=lambda place: (place in contact, plan.defence(front, place)))


_BY_TOPIC: dict[str, Callable[[Front, Choice, Whim], str]] = {
    "operation": _operation,
    "mover": _mover,
    "action": _action,
    "march": _march,
    "airlift": _march,
    "arrival": _journey,
    "air-transfer": _journey,
    "sail": _journey,
    "land": _land,
    "raid": _raid,
    "mission": _mission,
    "attack": _attack,
    "loss": _loss,
    "retreat": _retreat,
    "advance": _advance,
    "examine": _enemy_hex,
    "suppress": _enemy_hex,
}
