"""The sensible bot: it answers each question from a plan that it makes afresh."""

from hotwash.domain.kit import Choice, State, Unit, Whim
from hotwash.domain.rulesets.gothic_serpent.bot.plan import Planner
from hotwash.domain.rulesets.gothic_serpent.orders import DONE
from hotwash.domain.rulesets.gothic_serpent.scenario import Raid


def sensible(view: State, raid: Raid, question: Choice, whim: Whim) -> str:
    planner, options = Planner(view, raid), list(question.options)
    team = view.units.get(question.unit or "")
    match question.topic:
        case "unit":
            return _next_to_act(planner, options)
        case "action" if team:
            return planner.order(team, options)
        case "place" | "retreat" if team:
            return planner.way(team, options)
        case "route":
            return planner.route(options)
        case "street":
            sniper_street = planner.sniper_street()
            return sniper_street if sniper_street in options else options[-1]
        case "target":
            return min((view.units[word] for word in options if word in view.units), key=planner.target_rank).id
        case "reaction":
            return _best_placed(planner, [view.units[word] for word in options if word in view.units])
    return question.default or options[0]


def _next_to_act(planner: Planner, options: list[str]) -> str:
    """The snipers' Black Hawk, then the leaders, then anyone else who has something to do."""
    view, ride = planner.view, planner.raid.air.snipers_ride
    if ride in options and planner.sniper_street() not in (None, view.units[ride].place):
        return ride
    roll_call = sorted(planner.teams, key=lambda team: "leader" not in team.traits)
    # Going on from the last team to have acted saves asking the idle ones again and again.
    last = max((place for place, team in enumerate(roll_call) if team.id not in options), default=0)
    waiting = [team for team in roll_call[last:] + roll_call[:last] if team.id in options]
    busy = next((team.id for team in waiting if planner.order(team) != "hold"), None)
    return busy or (DONE if DONE in options else options[0])


def _best_placed(planner: Planner, ready: list[Unit]) -> str:
    """A failed reaction sends a team into a building, so those who are making for the convoy keep going."""
    free = [unit for unit in ready if "aboard" in unit.traits or unit.kind == "humvee" or not planner.withdrawing]
    return min(free, key=lambda unit: "m60" not in unit.traits.words("weapons")).id if free else "none"
