"""Every formula and effect in a file, with its key; and every name that a formula may use."""

from collections.abc import Iterator
from typing import NamedTuple

from hotwash.domain.kit import BadKey, Value, listing, suggestion
from hotwash.domain.rulesets.homebrew.forces import Stat, stat_name
from hotwash.domain.rulesets.homebrew.gamefile import BETWEEN, INITIATIVE, PLAIN_KIND, GameFile
from hotwash.domain.rulesets.homebrew.language.effects import OURS, THEIRS, Effect, effect
from hotwash.domain.rulesets.homebrew.language.formulas import Formula, Written, formula
from hotwash.domain.rulesets.homebrew.schema import MOVE, Action, Procedure, each
from hotwash.domain.rulesets.homebrew.units import BUILT_IN, FACING

GENERAL = ("turn", "phase", "points", "option", "reading", INITIATIVE, "left")
OF_A_UNIT = (*GENERAL, "unit", "terrain", "own_terrain")
OF_AN_ORDER = (*OF_A_UNIT, "attackers", *THEIRS, *BETWEEN)
OF_A_ROLL = (*OF_AN_ORDER, "answer")
OF_A_RESULT = (*OF_A_ROLL, "total", "result", "failures")
"""How the names begin that have a value at each point in play."""


class Use(NamedTuple):
    key: str
    rule: str
    written: Written
    heads: tuple[str, ...]

    @property
    def formula(self) -> Formula:
        return formula(self.written)


def procedures_in(game: GameFile) -> Iterator[tuple[str, str, Procedure]]:
    yield from ((f"actions.{name}", name, rule) for name, rule in game.actions.items())
    yield from ((f"tables.{name}", name, rule) for name, rule in game.tables.items())


def written_effects(key: str, rule: Procedure) -> Iterator[tuple[str, str]]:
    for where, listed in [
        *((f"results.{result}", does) for result, does in rule.results.items()),
        ("effects", rule.effects),
    ]:
        for index, text in enumerate(each(listed)):
            yield f"{key}.{where}" + f".{index}" * isinstance(listed, tuple), text


def effects_in(game: GameFile) -> Iterator[tuple[str, str, Effect]]:
    for key, name, rule in procedures_in(game):
        yield from ((where, name, effect(text)) for where, text in written_effects(key, rule))


def plain_formulas_in(game: GameFile) -> Iterator[Use]:
    """Those that have a key to themselves."""
    for key, name, rule in procedures_in(game):
        heads = OF_A_ROLL if isinstance(rule, Action) else OF_A_RESULT
        yield Use(f"{key}.column", name, rule.column or 0, heads)
        for part, modifiers in (("modifiers", rule.modifiers), ("shifts", rule.shifts)):
            for index, modifier in enumerate(modifiers):
                yield Use(f"{key}.{part}.{index}.value", name, modifier.value, heads)
                yield Use(f"{key}.{part}.{index}.when", name, modifier.when, heads)
        yield Use(f"{key}.when", name, rule.when, OF_AN_ORDER if isinstance(rule, Action) else OF_A_RESULT)
        if isinstance(rule, Action):
            yield Use(f"{key}.range", name, rule.range or 0, OF_AN_ORDER)
    yield from (Use(f"phases.{name}.when", "sequence", phase.when, GENERAL) for name, phase in game.sequence.items())
    yield from (Use(f"units.{name}.when", "set-up", unit.when, GENERAL) for name, unit in game.units.items())
    for key, cited, section, parts in (
        ("movement", MOVE, game.movement, ("allowance", "when", "size")),
        ("zones", "zones", game.zones, ("exerted", "stop", "cost", "leave", "zone_to_zone", "block_retreat")),
        ("victory", "victory", game.victory, ("losses", "eliminated")),
    ):
        yield from (Use(f"{key}.{part}", cited, getattr(section, part), OF_A_UNIT) for part in parts if section)
    if game.victory:
        yield Use("victory.ends", "victory", game.victory.ends, GENERAL)
    for index, way in enumerate(game.victory.exits if game.victory else ()):
        yield Use(f"victory.exits.{index}.points", "victory", way.points, OF_A_UNIT)


def formulas_in(game: GameFile) -> Iterator[Use]:
    yield from plain_formulas_in(game)
    for key, name, rule in procedures_in(game):
        heads = OF_A_ROLL if isinstance(rule, Action) else OF_A_RESULT
        yield from (
            Use(f"{key}.dice", name, part.text, heads) for part in (rule.thrown.formulas if rule.thrown else ())
        )
    for key, name, one in effects_in(game):
        yield from (Use(key, name, one.amount.text, OF_A_RESULT), Use(f"{key}", name, one.when.text, OF_A_RESULT))


def _steps(stat: Stat) -> list[Value]:
    return [*stat] if isinstance(stat, tuple) else [stat]


def vocabulary(game: GameFile) -> dict[str, list[Value] | None]:
    """Each name, with every value that the file can give it, or None if they are past listing."""
    flag: list[Value] = [False, True]
    of_units: dict[str, list[Value] | None] = dict.fromkeys(BUILT_IN)
    counters = [kind.stats for kind in game.all_kinds.values()]
    counters += [game.all_kinds[unit.kind or PLAIN_KIND].stats | unit.stats for unit in game.units.values()]
    for name in {name: None for stats in counters for name in stats}:
        of_units[name] = list(dict.fromkeys(value for stats in counters for value in _steps(stats.get(name, 0))))
    of_units |= {stat_name(name): [False] for name in game.states if stat_name(name) not in of_units}
    of_units |= {stat_name(name): flag for unit in game.units.values() for name in unit.states}
    for _, _, one in effects_in(game):
        if one.verb in ("set", "add") or (one.verb == "clear" and one.name in of_units):
            of_units[one.name] = None if one.verb == "add" else flag
    terrains: list[Value] = ["", *game.board.chart.terrains]
    of_units |= {"kind": [*game.all_kinds], "side": [*game.sides], "terrain": terrains, "acted": flag}
    if FACING in of_units or any(one.verb == "face" for _, _, one in effects_in(game)):
        of_units[FACING] = [*game.board.compass]
    names = {f"{who}.{name}": values for who in ("unit", "target") for name, values in of_units.items()}
    names |= {f"{who}.{name}": None for who in (OURS[1], THEIRS[1]) for name in of_units}
    for head in ("terrain", "own_terrain", "hexside"):
        names |= {head: terrains} | {f"{head}.{name}": None for row in game.terrain.values() for name in row.stats}
    names |= dict.fromkeys(["range", "total", "result", "failures", "points", "bearing", "aspect"])
    names |= {f"left.{stat_name(name)}": None for name in (*game.all_kinds, *game.sides)}
    names |= {INITIATIVE: [*game.sides]} if game.initiative else {}
    names |= {f"points.{stat_name(side)}": None for side in game.sides}
    names |= {"phase": [*game.phases], "turn": [*range(game.turns + 1)] if game.turns else None}
    names |= {f"option.{stat_name(name)}": flag for name in game.optional}
    names |= {f"reading.{stat_name(name)}": [*doubt.readings] for name, doubt in game.doubts.items()}
    return names | {f"answer.{stat_name(name)}": [*asked.answers] or None for name, asked in game.questions.items()}


def unknown_words(game: GameFile) -> Iterator[tuple[bool, BadKey]]:
    """Words in quotes that a name can never equal, and whether it is a club's stat, which other forces may have."""
    known = vocabulary(game)
    for use in formulas_in(game):
        for name, word in use.formula.compared:
            if (values := known.get(name)) is not None and word not in values:
                words = [value for value in values if isinstance(value, str) and value]
                head, _, tail = name.partition(".")
                cause = f"{name} is never '{word}'; it can be: {listing(words)}.{suggestion(word, words)}"
                yield head in ("unit", "target") and tail not in BUILT_IN, BadKey(use.key, cause.removesuffix("."))
