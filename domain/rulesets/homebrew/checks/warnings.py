"""What is allowed in a file but is probably not meant, above all a rule that can never apply."""

import re
from collections.abc import Iterator, Mapping
from itertools import product
from math import prod

from hotwash.domain.kit import BadKey, Value, suggestion
from hotwash.domain.rulesets.freeform.forces import shared_names
from hotwash.domain.rulesets.homebrew.checks import tables
from hotwash.domain.rulesets.homebrew.checks.usage import (
    effects_in,
    formulas_in,
    procedures_in,
    unknown_words,
    vocabulary,
)
from hotwash.domain.rulesets.homebrew.gamefile import GameFile
from hotwash.domain.rulesets.homebrew.language.formulas import FACTOR, Formula
from hotwash.domain.rulesets.homebrew.schema import MOVE, OTHER, each
from hotwash.domain.rulesets.homebrew.units import FACING

_MOST_CASES = 500


def warnings_in(game: GameFile) -> Iterator[BadKey]:
    yield from tables.warnings_in(game)
    yield from _never_reached(game)
    yield from _never_true(game)
    yield from (warning for _, warning in unknown_words(game))
    yield from _never_read(game)
    yield from _needless_quotes(game)
    yield from _no_facing(game)
    yield from shared_names({name: unit.name for name, unit in game.units.items()})
    if game.victory and not game.turns:
        yield BadKey("victory", "there is no limit to `turns`, so the game may never end")


def _never_reached(game: GameFile) -> Iterator[BadKey]:
    ordered = {name for phase in game.sequence.values() for name in (*game.orders_in(phase), *phase.automatic)}
    ordered.update(game.after_moves)
    reached = {id(rule) for name in ordered for rule in game.chain(name)}
    for key, name, rule in procedures_in(game):
        if id(rule) not in reached:
            yield BadKey(key, f"this can never apply: no phase allows it, and no result says: roll {name}")
    if game.movement and MOVE not in ordered:
        yield BadKey("movement", "nobody can ever move: no phase has move among its actions")
    if game.zones and not game.movement:
        yield BadKey("zones", "with no [movement], units go where they please, and zones only block retreats")
    fielded = {word for unit in game.units.values() for word in (unit.kind, unit.side)}
    for name, action in game.actions.items():
        if action.by and fielded.isdisjoint(each(action.by)) and "place" not in game.free_entries:
            yield BadKey(f"actions.{name}.by", "this can never apply: there is no such unit")
        if not game.map and (action.sight or action.range is not None):
            yield BadKey(f"actions.{name}", "with no [map], range and sight are left to the players")
    for name, unit in game.units.items():
        if game.turns and unit.turn > game.turns:
            yield BadKey(f"units.{name}.turn", f"it can never arrive: the game ends after turn {game.turns}")
    chart = game.board.chart
    drawn = {
        *game.board.terrain.values(),
        OTHER,
        *(road.terrain for road in chart.roads),
        *(sides.terrain for sides in chart.hexsides),
    }
    yield from (
        BadKey(f"terrain.{name}", "this can never apply: the map has none")
        for name in game.terrain
        if name not in drawn
    )
    only_roads = drawn - {OTHER, *game.board.terrain.values(), *(sides.terrain for sides in chart.hexsides)}
    for name, row in game.terrain.items():
        if (row.stop or row.blocks_sight) and name in only_roads:
            yield BadKey(f"terrain.{name}", "a place or a hexside can stop a unit or block sight, but a road cannot")
    wounds = {id(led) for name, rule in game.procedures.items() if _wounds(game, name) for led in game.chain(name)}
    for key, name, one in effects_in(game):
        if one.verb == "status" and id(game.procedures[name]) not in wounds:
            yield BadKey(key, "this can never apply: no `casualty` effect comes before it")


def _needless_quotes(game: GameFile) -> Iterator[BadKey]:
    """A stat in quotes is a word, which is 0 in a sum and true in a condition, whatever it spells."""
    uses = list(formulas_in(game))
    read = {name.partition(".")[2] for use in uses for name in use.formula.names}
    read -= {name.partition(".")[2] for use in uses for name, _ in use.formula.compared}
    columns = {use.formula.text.partition(".")[2] for use in uses if use.key.endswith(".column")}
    for section, holders in (("kinds", game.kinds), ("units", game.units), ("terrain", game.terrain)):
        for name, holder in holders.items():
            for stat, value in holder.stats.items():
                if stat in read and isinstance(value, str) and (cause := _as_a_word(value.strip(), stat in columns)):
                    yield BadKey(f"{section}.{name}.{stat}", f'in quotes, "{value}" is a word, which {cause}')


def _as_a_word(value: str, picks_column: bool) -> str | None:
    if re.fullmatch(r"[+-]?[0-9]+(\.[0-9]+)?", value):
        return "counts as 0. Take the quotes off"
    if picks_column:
        return None
    if re.fullmatch(r"[0-9]+( *[-/,] *[0-9]+)+", value):
        return f"counts as 0. A number for each step is written [{', '.join(re.findall('[0-9]+', value))}]"
    return "counts as true. Write false, with no quotes" if value in ("no", "false") else None


def _no_facing(game: GameFile) -> Iterator[BadKey]:
    if game.map and f"unit.{FACING}" in vocabulary(game):
        return
    for use in formulas_in(game):
        for name in {"bearing", "aspect"}.intersection(use.formula.names):
            yield BadKey(use.key, f'{name} is always 0: it needs a [map], and units with a facing such as "north"')


def _wounds(game: GameFile, name: str) -> bool:
    return any(one.verb == "casualty" for one in game.procedures[name].all_effects())


def _never_true(game: GameFile) -> Iterator[BadKey]:
    known = vocabulary(game)
    conditions = [(use.key, use.formula) for use in formulas_in(game) if use.key.endswith(".when")]
    for key, condition in conditions + [(key, one.when) for key, _, one in effects_in(game)]:
        if not _can_hold(condition, known):
            yield BadKey(key, f"this can never apply: nothing in this file makes '{condition.text}' true")


def _can_hold(condition: Formula, known: Mapping[str, list[Value] | None]) -> bool:
    """Tries every value of every name, where they are few enough."""
    values = [known[name] or [] for name in condition.names]
    if not 0 < prod(map(len, values)) <= _MOST_CASES:
        return True
    cases = (dict(zip(condition.names, case, strict=True)) for case in product(*values))
    return any(condition(case | {name + FACTOR: value for name, value in case.items()}) for case in cases)


def _never_read(game: GameFile) -> Iterator[BadKey]:
    names = {name for use in formulas_in(game) for name in use.formula.names}
    sections = {"option": "optional", "reading": "doubts", "answer": "questions"}
    for name, written in game.ids.items():
        if name not in names:
            yield BadKey(
                f"{sections[name.partition('.')[0]]}.{written}", f"this changes nothing: no formula uses {name}"
            )
    read = {name.partition(".")[2] for name in names} | {one.name for _, _, one in effects_in(game)}
    for section, holders in (("kinds", game.kinds), ("units", game.units), ("terrain", game.terrain)):
        for name, holder in holders.items():
            for stat in [stat for stat in holder.stats if stat not in read]:
                # A stat that only the players read is no mistake, unless it looks like a slip.
                if stat in ("effects", "results", "dice", "table"):
                    remedy = "To roll where a move ends, name a table in movement.automatic"
                    yield BadKey(f"{section}.{name}.{stat}", f"this does nothing here. {remedy}")
                elif near := suggestion(stat, sorted({*read, *type(holder).model_fields})):
                    yield BadKey(f"{section}.{name}.{stat}", f"no rule uses {stat}.{near}")
