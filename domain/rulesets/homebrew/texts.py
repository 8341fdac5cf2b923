"""The file's rules in words, for the rulebook that a game carries."""

from collections.abc import Iterator

from hotwash.domain.kit import Rule, titled
from hotwash.domain.rulesets.homebrew.forces import stat_name
from hotwash.domain.rulesets.homebrew.gamefile import INITIATIVE, GameFile
from hotwash.domain.rulesets.homebrew.language.effects import Effect
from hotwash.domain.rulesets.homebrew.language.formulas import Written
from hotwash.domain.rulesets.homebrew.language.prose import Prose
from hotwash.domain.rulesets.homebrew.language.tables import result_key
from hotwash.domain.rulesets.homebrew.schema import MOVE, Action, Modifier, Procedure, each
from hotwash.domain.rulesets.homebrew.victory import hold_name

_PHRASES = {
    "lose": "{who} lose{s} {amount}",
    "eliminate": "{who} {be} eliminated",
    "exchange": "{who} give{s} up units whose {name} comes to {amount}",
    "casualty": "{who} take{s} {casualties}",
    "status": "the casualty is {name}",
    "recover": "{who} get{s} back {amount}",
    "retreat": "{who} retreat{s} {amount}",
    "advance": "{who} may advance",
    "set": "{who} {be} {name}",
    "clear": "{who} {be} no longer {name}",
    "add": "{name} {signed} for {who}",
    "points": "{who} score{s} {amount}",
    "reveal": "{who} {be} revealed",
    "hide": "{who} {be} hidden",
    "face": "{who} may turn",
    "roll": "roll for {name}{times}",
}
_COUNTED = {"pairs": ("{} pair won", "{} pairs won"), "successes": ("{} success", "{} successes")}


def title(name: str, rule: Procedure | None) -> str:
    return (rule and rule.name) or titled(name).capitalize()


def result_text(rule: Procedure, result: str, prose: Prose | None = None) -> str:
    """'DR: the defenders retreat 1.' The story has no `prose`, and leaves what hangs on a formula to the events."""
    legend = {result_key(key): text for key, text in rule.legend.items()}.get(result_key(result))
    effects = rule.outcomes.get(result_key(result), ())
    does = legend or "; ".join(
        _effect_text(one, prose or Prose()) for one in effects if prose or not (one.when.keys or one.amount.keys)
    )
    named = result[0].upper() + result[1:]
    if rule.thrown and not (rule.printed or rule.thrown.sample.bands):
        one, several = _COUNTED.get(rule.thrown.sample.read, ("Total {}", "Total {}"))
        named = (one if result == "1" else several).format(result)
    return f"{named}: {does.rstrip('.')}." if does else f"{named}."


def rules_of(game: GameFile, printed: dict[str, Rule]) -> dict[str, Rule]:
    """The rules that this file brings into play. Each begins with the club's own words, if it gave any."""
    prose = _prose(game)
    added = {
        "sequence": _sequence(game, prose),
        INITIATIVE: iter([f"The dice are {game.initiative}." if game.initiative else "This game has none."]),
        "reinforcements": _arrivals(game),
        MOVE: _movement(game, prose),
        "zones": _zones(game, prose),
        "hiding": iter([f"The spotting range is {prose.amount(game.spotting)}."]),
        "victory": _victory(game, prose),
    }
    rules = {
        name: rule.model_copy(update={"text": " ".join(filter(None, [rule.text, *added.get(name, ())]))})
        for name, rule in printed.items()
    }
    for name, rule in game.procedures.items():
        results = rule.printed.results if rule.printed else [*rule.results]
        if rule.thrown and rule.thrown.sample.bands:
            results = [result for _, result in rule.thrown.sample.bands]
        rules[name] = Rule(
            title=title(name, rule),
            origin="house",
            text=" ".join(filter(None, _procedure(game, name, rule, prose))),
            rows={result: result_text(rule, result, prose) for result in results if result},
            tells=rule.tells,
        )
    return rules


def _prose(game: GameFile) -> Prose:
    counters = [*game.kinds.values(), *game.units.values()]
    stats = {name for one in counters for name, value in one.stats.items() if not isinstance(value, bool)}
    lists = [effects for rule in game.procedures.values() for effects in (*rule.outcomes.values(), rule.always)]
    return Prose(frozenset(stats | {stat_name(one.name) for effects in lists for one in effects if one.verb == "add"}))


def _effect_text(effect: Effect, prose: Prose) -> str:
    several, amount = effect.who.endswith("s"), prose.amount(effect.amount.text)
    text = _PHRASES[effect.verb].format(
        who=f"the {effect.who}",
        s="" if several else "s",
        be="are" if several else "is",
        amount=amount,
        signed=f"changes by {amount}" if effect.amount.keys else amount if amount.startswith("-") else f"+{amount}",
        name=effect.name.replace("_", " ").replace("-", " "),
        casualties="a casualty" if amount == "1" else f"{amount} casualties",
        times="" if amount == "1" else f", {amount} times",
    )
    return text if effect.when.text == "true" else f"{text} if {prose.condition(effect.when.text)}"


def _only(words: str, when: Written, prose: Prose) -> str:
    return "" if when is True else f"{words} {prose.condition(when)}."


def _modifiers(heading: str, modifiers: tuple[Modifier, ...], prose: Prose) -> str:
    def one(modifier: Modifier) -> str:
        value = f"{prose.amount(modifier.value)}, for" if isinstance(modifier.value, str) else f"{modifier.value:+}"
        notes = [
            _only("when", modifier.when, prose)[:-1],
            "asked" * modifier.ask,
            "to the other side" * modifier.opposing,
        ]
        return f"{value} {modifier.reason}" + (f" ({', '.join(filter(None, notes))})" if any(notes) else "")

    return f"{heading}: {'; '.join(map(one, modifiers))}." if modifiers else ""


def _procedure(game: GameFile, name: str, rule: Procedure, prose: Prose) -> Iterator[str]:
    yield rule.text.strip()
    yield _only("Only when", rule.when, prose)
    if isinstance(rule, Action):
        yield f"For {', '.join(each(rule.by))}." if rule.by else ""
        yield f"Once a {rule.once} for each unit." if rule.once else ""
        if game.aims[name] != "none":
            most = 1 if rule.range is None else rule.range
            reach = "at any range" if rule.range is None and rule.sight else f"at a range of up to {prose.amount(most)}"
            where = f" {reach}{', in sight' * rule.sight}" if game.map else ""
            yield f"The target is one {game.aims[name]}{where}{', once in a phase' * rule.target_once}."
            yield "Several units may join in." * (name in game.joint)
    yield f"Roll {prose.dice(rule.dice or 'd6')}." if rule.thrown else ""
    yield _modifiers("Modifiers", rule.modifiers, prose)
    yield f"The column is {prose.amount(rule.column)}." if rule.column is not None else ""
    yield _modifiers("Column shifts", rule.shifts, prose)
    if table := rule.printed:
        yield f"Columns: {', '.join(table.headings)}." if table.headings else ""
        yield "; ".join(f"{row.label}: {', '.join(row.cells)}" for row in table.rows) + "."
    yield from (result_text(rule, result, prose) for result in rule.results)
    yield f"Then {'; '.join(_effect_text(one, prose) for one in rule.always)}." if rule.always else ""


def _sequence(game: GameFile, prose: Prose) -> Iterator[str]:
    for name, phase in game.sequence.items():
        who = " then ".join(game.named_sides[side].name for side in each(phase.side)) or "all sides"
        does = [*(f"{rolled} (automatic)" for rolled in phase.automatic), *game.orders_in(phase)]
        notes = ", by turns" * phase.alternate + f", {phase.orders} orders to a unit" * bool(phase.orders)
        notes += f", the {phase.first} of the initiative first" * bool(phase.first)
        yield f"{phase.name or titled(name)}: {who}{notes}; {', '.join(does) or 'no orders'}."
        yield _only("It is played only when", phase.when, prose)
    for name, state in game.states.items():
        ends = "the turn ends" if state.until == "turn" else f"{state.until} begins"
        yield f"A unit is {name} until {ends}." if state.until else ""


def _arrivals(game: GameFile) -> Iterator[str]:
    for name, unit in game.units.items():
        if unit.arrives:
            yield f"{unit.name or titled(name)} needs {unit.arrives}, and tries once a turn from turn {unit.turn}."


def _movement(game: GameFile, prose: Prose) -> Iterator[str]:
    if not (rules := game.movement):
        yield "This game has no rules for movement, so a unit may go to any place."
        return
    yield from (
        rules.text,
        f"The allowance is {prose.amount(rules.allowance)}.",
        _only("A unit moves only when", rules.when, prose),
    )
    for terrain, row in game.terrain.items():
        costs = row.cost if isinstance(row.cost, dict) else {} if row.cost is None else {"": row.cost}
        notes = [f"{kind} {'may not enter' if cost == 'no' else cost}".strip() for kind, cost in costs.items()]
        yield f"{titled(terrain)}: {', '.join(notes + ['must stop'] * row.stop)}." if notes or row.stop else ""
    yield "A unit can always go one place." * rules.at_least_one
    yield (
        f"The stacking limit is {rules.stacking}, and a unit counts {prose.amount(rules.size)}."
        if rules.stacking
        else ""
    )
    yield f"A unit that has moved rolls for: {', '.join(rules.automatic)}." if rules.automatic else ""
    yield f"Its enemies may then react with: {', '.join(rules.reactions)}." if rules.reactions else ""


def _zones(game: GameFile, prose: Prose) -> Iterator[str]:
    if not (rules := game.zones):
        yield "This game has none."
        return
    yield from (rules.text, _only("A unit has one only when", rules.exerted, prose))
    yield f"Entering one costs {prose.amount(rules.cost)} more." if rules.cost else ""
    for words, when in (
        ("stop on entering one", rules.stop),
        ("leave one", rules.leave),
        ("go straight from one to another", rules.zone_to_zone),
        ("find their retreat blocked by one", rules.block_retreat),
    ):
        yield (
            f"Units {words} when {prose.condition(when)}."
            if isinstance(when, str)
            else f"Units {'do not ' * (not when)}{words}."
        )


def _victory(game: GameFile, prose: Prose) -> Iterator[str]:
    if not (rules := game.victory):
        return
    yield rules.text
    for hold in rules.hold:
        counted = "every turn" if hold.every_turn else "at the end"
        worth = f"{prose.amount(hold.points)} {'for all' if hold.all else 'each'}, {counted}"
        whose = f", for {hold.side}" if hold.side else ""
        yield f"{hold_name(game, hold)}{whose}: {worth}{'; holding all wins outright' * hold.wins}."
    yield f"Each enemy step or man lost: {prose.amount(rules.losses)}." if rules.losses else ""
    yield f"Each enemy unit eliminated: {prose.amount(rules.eliminated)}." if rules.eliminated else ""
    for way in rules.exits:
        yield f"Each unit of {way.side} that leaves by {', '.join(each(way.places))}: {prose.amount(way.points)}."
    yield f"The game ends after a turn in which a side has {rules.enough}." if rules.enough else ""
    yield f"The game ends when {prose.condition(rules.ends)}." if rules.ends else ""
    yield "The last side with units wins, whatever the points." * rules.last_side_wins
    yield f"A tie goes to {rules.ties}." if rules.ties else ""
