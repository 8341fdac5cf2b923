"""The sensible bot: it answers each question from the plan that its commander would make now."""

from hotwash.domain.dice import Whim
from hotwash.domain.questions import Choice
from hotwash.domain.rulesets.gothic_serpent.commander import Commander
from hotwash.domain.rulesets.gothic_serpent.scenario import Raid
from hotwash.domain.state import State, Unit


def sensible(view: State, raid: Raid, question: Choice, whim: Whim) -> str:
    commander, options = Commander(view, raid), list(question.options)
    team = view.units.get(question.unit or "")
    match question.topic:
        case "unit":
            return _next_to_act(commander, options)
        case "action" if team:
            return commander.order(team, options)
        case "place" | "retreat" if team:
            return commander.way(team, options)
        case "route":
            return commander.route(options)
        case "street":
            quarry = commander.quarry()
            return quarry if quarry in options else options[-1]
        case "target":
            return min((view.units[word] for word in options if word in view.units), key=commander.harmlessness).id
        case "reaction":
            return _best_placed(commander, [view.units[word] for word in options if word in view.units])
    return question.default or options[0]


def _next_to_act(commander: Commander, options: list[str]) -> str:
    """The snipers' Black Hawk, then those who are calling the convoy, then anyone with something to do."""
    view, ride = commander.view, commander.raid.air.snipers_ride
    if ride in options and commander.quarry() not in (None, view.units[ride].place):
        return ride
    waiting = [view.units[word] for word in options if word in view.units and word != ride]
    waiting.sort(key=lambda team: not team.traits.flag("leader"))
    return next(
        (team.id for team in waiting if commander.order(team) != "hold"), options[-1 if "done" in options else 0]
    )


def _best_placed(commander: Commander, ready: list[Unit]) -> str:
    """A failed reaction sends a team into a building, so those who are making for the convoy keep going."""
    free = [unit for unit in ready if "aboard" in unit.traits or unit.kind == "humvee" or not commander.withdrawing]
    return min(free, key=lambda unit: "m60" not in unit.traits.words("weapons")).id if free else "none"
