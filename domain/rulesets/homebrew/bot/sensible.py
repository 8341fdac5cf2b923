"""Takes the action that is worth most, and otherwise moves. It can only guess at what the real table knows."""

from collections.abc import Iterator

from hotwash.domain.kit import Choice, State, Unit, Whim
from hotwash.domain.rulesets.homebrew import facing
from hotwash.domain.rulesets.homebrew.bot.memory import remembering
from hotwash.domain.rulesets.homebrew.bot.positions import Prospects
from hotwash.domain.rulesets.homebrew.bot.worth import place_worth, step_worth, worth
from hotwash.domain.rulesets.homebrew.facts import Facts
from hotwash.domain.rulesets.homebrew.gamefile import GameFile
from hotwash.domain.rulesets.homebrew.orders import END_PHASE, Orders
from hotwash.domain.rulesets.homebrew.resolution import NO, YES, modifier_prompt
from hotwash.domain.rulesets.homebrew.retreat import STAY
from hotwash.domain.rulesets.homebrew.schema import EXIT, MOVE
from hotwash.domain.rulesets.homebrew.units import enemies
from hotwash.domain.rulesets.homebrew.victory import exit_points

LAST_TURN = 30
"""When a game with no limit is given up."""
MOST_WEIGHED = 40


def sensible(view: State, game: GameFile, question: Choice, whim: Whim) -> str:
    return remembering(view, game, lambda: _answer(view, game, question, whim))


def _answer(view: State, game: GameFile, question: Choice, whim: Whim) -> str:
    options, unit = question.options, view.units.get(question.unit or "")
    match question.topic:
        case "action":
            return _order(Orders(view, game, question.side), question, whim)
        case "unit" if (question.rule == MOVE or question.rule in game.actions) and game.victory:
            return _unit(Orders(view, game, question.side), question, whim)
        case "unit" if question.rule == "victory":
            return max(options, key=lambda name: exit_points(view, game, view.units[name]))
        case "target" if unit:
            weighed = _weighed(Orders(view, game, unit.side), question.rule, [unit])
            values = [(value, target) for value, _, target in weighed if target in options]
            return max(values)[1] if values else options[0]
        case "place" | "retreat" if unit:
            return Prospects(view, game, unit).best(list(options))[1]
        case "facing" if unit and unit.place and (foes := enemies(view, unit.side)):
            return facing.towards(game, unit.at, min(foes, key=lambda foe: game.ground.distance(unit.at, foe.at)).at)
        case "join" | "react":
            return options[0]
        case "loss":
            return min(options, key=lambda name: _cost_of_a_step(view, game, view.units[name]))
        case "advance":
            facts = Facts(view, game, question.side)
            return min(options, key=lambda name: 1 if name == STAY else place_worth(facts, view.units[name].place) / 4)
        case "modifier":
            rule = game.procedures[question.rule]
            chance = next(one.chance for one in rule.modifiers + rule.shifts if modifier_prompt(one) == question.prompt)
            return YES if whim.below(100) < 100 * chance else NO
        case "idle":
            return END_PHASE if view.turn < LAST_TURN else options[-1]
    return whim.pick(options)


def _order(orders: Orders, question: Choice, whim: Whim) -> str:
    game, offered = orders.game, [word for word in orders.offered if word in question.options]
    if not game.victory:
        # There is nothing to play for, so this only makes up a plausible log.
        if orders.state.turn > 4 and not game.turns and "end-game" in question.options:
            return "end-game"
        return whim.pick([*offered, *offered, END_PHASE]) if whim.below(6) else END_PHASE
    if EXIT in offered and any(exit_points(orders.state, game, unit) > 0 for unit in orders.able(EXIT)):
        return EXIT
    if MOVE in offered and next(_movers(orders), None):
        return MOVE
    values = [(value, word) for word in offered if word in game.actions for value, _, _ in _weighed(orders, word)]
    value, word = max(values, default=(0, END_PHASE))
    return word if value > 0 else END_PHASE


def _unit(orders: Orders, question: Choice, whim: Whim) -> str:
    if question.rule == MOVE:
        return next((unit.id for unit in _movers(orders) if unit.id in question.options), question.options[0])
    values = [(value, name) for value, name, _ in _weighed(orders, question.rule) if name in question.options]
    return max(values)[1] if values else whim.pick(question.options)


def _movers(orders: Orders) -> Iterator[Unit]:
    """The units that have somewhere better to be, and nothing better to do with their order."""
    view, game, around = orders.state, orders.game, orders.around(orders.side)
    for unit in orders.able(MOVE):
        places = around.destinations(unit, around.reach(unit)) if game.movement else list(game.board.places)
        if not places or (not game.movement and Facts.of(view, game, unit).value("unit.moved")):
            continue
        actions = (word for word in orders.words if word in game.actions and orders.limit == 1)
        instead = max((value for word in actions for value, _, _ in _weighed(orders, word, [unit])), default=0)
        prospects = Prospects(view, game, unit)
        if prospects.best(places)[0] > prospects.best([unit.at])[0] + max(instead, 0) + 0.01:
            yield unit


def _weighed(orders: Orders, word: str, units: list[Unit] | None = None) -> Iterator[tuple[float, str, str]]:
    """What each way of taking an action is worth, with its unit and its target."""
    view, game = orders.state, orders.game
    for unit in (units or orders.ready)[:MOST_WEIGHED]:
        eligible = orders.eligibility(word, unit.side)
        if eligible.objection(unit):
            continue
        if not eligible.aimed:
            yield worth(word, Facts.of(view, game, unit)), unit.id, ""
        for target in list(eligible.targets(unit))[:MOST_WEIGHED]:
            attackers = [unit, *eligible.helpers(unit, target, orders.ready)]
            yield worth(word, Facts(view, game, unit.side, attackers, eligible.defenders(target))), unit.id, target.id


def _cost_of_a_step(view: State, game: GameFile, unit: Unit) -> float:
    return step_worth(Facts.of(view, game, unit), unit) + 1 / max(unit.strength, 1)
