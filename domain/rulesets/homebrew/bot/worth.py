"""What an action is worth to the side that takes it, in victory points, from the file's own tables."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from hotwash.domain.kit import Bands, Dice, Unit, spread
from hotwash.domain.rulesets.homebrew.bot.memory import MEMORY
from hotwash.domain.rulesets.homebrew.facts import Facts
from hotwash.domain.rulesets.homebrew.gamefile import BETWEEN
from hotwash.domain.rulesets.homebrew.language.effects import OURS, Effect
from hotwash.domain.rulesets.homebrew.language.formulas import number
from hotwash.domain.rulesets.homebrew.throws import note_roll, throw_for
from hotwash.domain.rulesets.homebrew.units import FACING, stat

STEP = 1.0
"""What a step is worth for its fighting, besides any points."""
GROUND, STATE = 0.25, 0.4
DEEPEST = 2
MOST_TOTALS = 12

_OF_PLACES = frozenset({*BETWEEN, "terrain", "own_terrain", "place", "friends_near", "enemies_near", FACING})
_OF_THE_DICE = frozenset({"total", "result", "failures"})


def worth(name: str, facts: Facts, depth: int = 0) -> float:
    """The same tables come up for each place and each total that is weighed, and seldom depend on either."""
    game, worths = facts.game, MEMORY.get().worths
    names = game.names_in_chain[name]
    placed = not (_OF_PLACES.isdisjoint(names) and _OF_PLACES.isdisjoint(game.names_in_losses))
    who = [(unit.id, unit.place if placed or unit.place in game.objectives else None) for unit in facts.attackers]
    whom = [(unit.id, unit.place if placed or unit.place in game.objectives else None) for unit in facts.defenders]
    known = [(key, value) for key, value in facts.known.items() if key.partition(".")[0] in names]
    key = (name, depth, facts.side, *who, None, *whom, None, *known)
    if (value := worths.get(key)) is None:
        value = worths[key] = _expected(name, facts, depth)
    return value


def _expected(name: str, facts: Facts, depth: int) -> float:
    game = facts.game
    rule = game.procedures[name]
    if MEMORY.get().exhausted or (name in game.tables and not facts.value(rule.when)):
        return 0
    for used in rule.names:
        if used.startswith("answer."):
            answers = game.questions[game.ids[used]].answers
            facts.known.setdefault(used, answers[len(answers) // 2] if answers else 0)
    throw = throw_for(rule, facts, lambda modifier: modifier.chance > 0.5)
    if throw.dice is None:
        return 0 if rule.thrown else _sum(rule.always, facts, depth, {})
    plus, against = sum([value for value, _ in throw.modifiers]), sum([value for value, _ in throw.opposing])
    dice, rows = _rows(throw.dice, plus, against, throw.bands)
    reads_dice = not _OF_THE_DICE.isdisjoint(game.names_in_chain[name])
    expected, gains = 0.0, dict[str, float]()
    for chance, total, result in rows:
        if reads_dice:
            note_roll(facts, dice, total, result)
            gains.clear()
        expected += chance * _sum(rule.effects_of(result), facts, depth, gains)
    return expected


@lru_cache(maxsize=4096)
def _rows(plain: Dice, plus: int, against: int, bands: Bands | None) -> tuple[Dice, list[tuple[float, int, str]]]:
    """The dice with their modifiers, and the chance, total and result of each way that they are taken to fall."""
    dice = plain._replace(plus=plain.plus + plus, opposing_plus=plain.opposing_plus + against)
    chances, rows = list(spread(dice).items()), []
    stride = -(-len(chances) // MOST_TOTALS)
    for start in range(0, len(chances), stride):
        alike = chances[start : start + stride]
        total = alike[len(alike) // 2][0]
        result = next((row for top, row in bands if total <= top), bands[-1][1]) if bands else str(total)
        rows.append((sum(chance for _, chance in alike), total, result))
    return dice, rows


def place_worth(facts: Facts, place: str | None) -> float:
    """What holding a place until the end would score, for whichever side can score it."""
    game = facts.game
    if place not in game.objectives or not game.victory:
        return 0
    turns_left = (game.turns or facts.state.turn + 5) - facts.state.turn + 1
    return sum(
        (abs(hold.points) * (turns_left if hold.every_turn else 1) + 10 * hold.wins) / (len(places) if hold.all else 1)
        for hold, places in game.holdings
        if place in places
    )


def step_worth(facts: Facts, unit: Unit) -> float:
    rules, own = facts.game.victory, Facts.of(facts.state, facts.game, unit)
    return STEP + (own.number(rules.losses) + own.number(rules.eliminated) / max(unit.strength, 1) if rules else 0)


def _sum(effects: Sequence[Effect], facts: Facts, depth: int, gains: dict[str, float]) -> float:
    """`gains` keeps what each effect is worth, as the rows of a table share them."""
    value = 0.0
    MEMORY.get().effort += 1 + len(effects)
    for effect in effects:
        if (gain := gains.get(effect.text)) is None:
            gain = gains[effect.text] = _effect_worth(effect, facts, depth) if effect.when(facts) else 0
        value += gain
    return value


def _effect_worth(effect: Effect, facts: Facts, depth: int) -> float:
    if effect.verb != "roll":
        return _gain(effect, facts)
    if depth >= DEEPEST:
        return 0
    roller = next(iter(facts.who(effect.who)), None) if effect.who else None
    theirs = facts.seen_from(roller) if roller else replace(facts, known=dict(facts.known))
    sign = 1 if theirs.side == facts.side else -1
    return sign * number(effect.amount(facts)) * worth(effect.name, theirs, depth + 1)


def _gain(effect: Effect, facts: Facts) -> float:
    units, amount = facts.who(effect.who), number(effect.amount(facts))
    if effect.verb == "points":
        return amount if effect.who in OURS else -amount
    if not units or not effect.who:
        return 0
    first, strength = units[0], sum([unit.strength for unit in units])
    ours = 1 if first.side == facts.side else -1
    ground = GROUND + min(place_worth(facts, first.place), 8) / 4
    match effect.verb:
        case "lose" | "casualty":
            return -ours * (max(min(amount, strength), 0) * step_worth(facts, first) + ground * (amount >= strength))
        case "eliminate" | "exchange":
            losers = units if effect.verb == "eliminate" else units[:1]
            return -ours * (ground + sum(unit.strength * step_worth(facts, unit) for unit in losers))
        case "retreat":
            return -ours * ground
        case "recover":
            return ours * STEP * min(amount, number(Facts.of(facts.state, facts.game, first)["unit.losses"]))
        case "set" | "clear":
            changed = sum(bool(stat(facts.game, unit, effect.name)) != (effect.verb == "set") for unit in units)
            helps = (effect.name not in facts.game.afflictions) == (effect.verb == "set")
            return (
                ours * changed * (STATE if effect.name in facts.game.afflictions else STATE / 4) * (1 if helps else -1)
            )
        case "add":
            return ours * STATE / 2 * max(-1, min(amount, 1)) * (-1 if effect.name in facts.game.afflictions else 1)
        case "hide":
            return ours * STATE / 4 * (first.seen_by is None)
    return 0
