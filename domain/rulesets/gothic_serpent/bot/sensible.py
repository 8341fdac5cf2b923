"""The sensible bot: it answers each question from the plan that its commander would make now."""

from hotwash.domain.kit import Choice, State, Unit, Whim
from hotwash.domain.rulesets.gothic_serpent.bot.plan import Commander
from hotwash.domain.rulesets.gothic_serpent.orders import DONE
from hotwash.domain.rulesets.gothic_serpent.scenario import Raid
from hotwash.domain.rulesets.gothic_serpent.units import teams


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
    """The snipers' Black Hawk, then the leaders, then anyone else who has something to do."""
    view, ride = commander.view, commander.raid.air.snipers_ride
    if ride in options and commander.quarry() not in (None, view.units[ride].place):
        return ride
    roll_call = sorted(teams(view), key=lambda team: "leader" not in team.traits)
    # Going on from the last team to have acted saves asking the idle ones again and again.
    last = max((place for place, team in enumerate(roll_call) if team.id not in options), default=0)
    waiting = [team for team in roll_call[last:] + roll_call[:last] if team.id in options]
    busy = next((team.id for team in waiting if commander.order(team) != "hold"), None)
    return busy or (DONE if DONE in options else options[0])


def _best_placed(commander: Commander, ready: list[Unit]) -> str:
    """A failed reaction sends a team into a building, so those who are making for the convoy keep going."""
    free = [unit for unit in ready if "aboard" in unit.traits or unit.kind == "humvee" or not commander.withdrawing]
    return min(free, key=lambda unit: "m60" not in unit.traits.words("weapons")).id if free else "none"
