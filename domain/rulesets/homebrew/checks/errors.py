"""What keeps a file from being played. Later checks rely on earlier ones, so they come in rounds."""

from collections.abc import Callable, Iterable, Iterator

from hotwash.domain.kit import SETUP, BadKey, Dice, must_exist, suggestion
from hotwash.domain.rulesets.homebrew.checks import tables
from hotwash.domain.rulesets.homebrew.checks.usage import (
    effects_in,
    formulas_in,
    plain_formulas_in,
    procedures_in,
    unknown_words,
    vocabulary,
    written_effects,
)
from hotwash.domain.rulesets.homebrew.forces import stat_name
from hotwash.domain.rulesets.homebrew.gamefile import ENTRIES, INITIATIVE, GameFile
from hotwash.domain.rulesets.homebrew.language.effects import effect
from hotwash.domain.rulesets.homebrew.language.formulas import formula
from hotwash.domain.rulesets.homebrew.language.tables import BadLine
from hotwash.domain.rulesets.homebrew.schema import EXIT, MOST_LISTED, MOVE, OTHER, Texts, each
from hotwash.domain.rulesets.homebrew.units import BUILT_IN, FACING, PRINTED

_RULES = ("sequence", "set-up", "reinforcements", "zones", "losses", "retreat", "advance", "hiding", "victory")
_TAKEN = (MOVE, EXIT, "end-phase", INITIATIVE, *ENTRIES, *_RULES)


def errors_in(game: GameFile) -> list[BadKey]:
    return [*_unreadable(game), *_forces(game), *_ground(game)] or [
        *_sequence(game),
        *_after_moves(game),
        *_names(game),
        *_effects(game),
        *tables.errors_in(game),
    ]


def _caught(key: str, check: Callable[..., object], *given: object) -> Iterator[BadKey]:
    try:
        check(*given)
    except BadKey as error:
        yield error
    except BadLine as error:
        yield BadKey(f"{key}.line-{error.line}", str(error))
    except ValueError as error:
        yield BadKey(key, str(error))


def _unknown(key: str, what: str, names: Iterable[str | None], known: Iterable[str]) -> Iterator[BadKey]:
    return _caught(key, must_exist, key, what, names, known)


def _unreadable(game: GameFile) -> Iterator[BadKey]:
    for use in plain_formulas_in(game):
        yield from _caught(use.key, formula, use.written)
    if game.initiative is not None:
        yield from _caught(INITIATIVE, Dice.require, game.initiative)
    for key, name, rule in procedures_in(game):
        if name in _TAKEN or (key.startswith("tables.") and name in game.actions):
            yield BadKey(key, f"the name {name} is taken. Choose another, and put the one to show in `name`")
        yield from _caught(f"{key}.dice", getattr, rule, "thrown")
        yield from _caught(f"{key}.table", getattr, rule, "printed")
        written = list(written_effects(key, rule))
        if len(written) > 10 * MOST_LISTED:
            yield BadKey(f"{key}.results", f"a table has at most {10 * MOST_LISTED} effects")
        for where, text in written[: 10 * MOST_LISTED]:
            yield from _caught(where, effect, text)


def _places(game: GameFile, key: str, places: Texts) -> Iterator[BadKey]:
    if places and not game.map:
        yield BadKey(key, "there is no [map] for this place to be on")
    for place in each(places) if game.map else ():
        yield from _caught(key, game.board.require, key, place)


def _forces(game: GameFile) -> Iterator[BadKey]:
    for name, unit in game.units.items():
        yield from _unknown(f"units.{name}.side", "side", [unit.side], game.sides)
        yield from _unknown(f"units.{name}.kind", "kind", [unit.kind], game.kinds)
        yield from _places(game, f"units.{name}.place", unit.place)
        if game.map and not unit.place:
            yield BadKey(f"units.{name}.place", "this key is needed: where does the unit start, or arrive?")
        if name in game.sides or name in ("go", "stay", "pass"):
            yield BadKey(f"units.{name}", "a unit cannot have the id of a side, or be called go, stay or pass")
        if unit.arrives is not None:
            yield from _caught(f"units.{name}.arrives", _check_arrival, unit.arrives, unit.turn)
        yield from _own_names(f"units.{name}.states", map(stat_name, unit.states))
    for section, counters in (("kinds", game.kinds), ("units", game.units)):
        for name, counter in counters.items():
            yield from _own_names(f"{section}.{name}", counter.stats)
            if FACING in counter.stats and game.map:
                yield from _unknown(
                    f"{section}.{name}.{FACING}", FACING, [str(counter.stats[FACING])], game.board.compass
                )
    yield from _own_names("states", map(stat_name, game.states))
    for name, asked in game.questions.items():
        if len(set(asked.answers)) < len(asked.answers):
            yield BadKey(f"questions.{name}.answers", "an answer is listed twice")


def _check_arrival(dice: str, turn: int) -> None:
    if not Dice.require(dice).bands:
        raise ValueError(f"say what the dice need, as in {dice}>=4")
    if not turn:
        raise ValueError("give the unit a `turn` too: the first in which it may arrive")


def _own_names(key: str, names: Iterable[str]) -> Iterator[BadKey]:
    for name in names:
        if name in (*BUILT_IN, PRINTED, "name") or not name[:1].isalpha():
            yield BadKey(f"{key}.{name}", f"a stat or a state cannot be called '{name}'. Choose another word")


def _ground(game: GameFile) -> Iterator[BadKey]:
    for key in ("movement", "zones", "terrain"):
        if getattr(game, key) and not game.map:
            yield BadKey(key, "these rules need a [map]. Without one, leave movement to the real table")
    for name, row in game.terrain.items() if game.map else ():
        yield from _unknown(f"terrain.{name}", "terrain", [name], [*game.board.chart.terrains, OTHER])
        costs = row.cost if isinstance(row.cost, dict) else {OTHER: row.cost}
        yield from _unknown(f"terrain.{name}.cost", "kind", costs, [*game.all_kinds, OTHER])
        if any(isinstance(cost, int | float) and cost < 0 for cost in costs.values()):
            yield BadKey(f"terrain.{name}.cost", 'a cost is 0 or more, or "no"')
    if rules := game.victory:
        yield from _unknown("victory.ties", "side", [rules.ties], game.sides)
        named = [(f"hold.{k}", hold.side, hold.places) for k, hold in enumerate(rules.hold)]
        named += [(f"exits.{k}", way.side, way.places) for k, way in enumerate(rules.exits)]
        for key, side, places in [*named, *((f"held.{side}", side, places) for side, places in rules.held.items())]:
            yield from _unknown(f"victory.{key}", "side", [side], game.sides)
            yield from _places(game, f"victory.{key}", places)
            if not places:
                yield BadKey(f"victory.{key}", "name at least one place")


def _sequence(game: GameFile) -> Iterator[BadKey]:
    if SETUP in game.phases:
        yield BadKey(f"phases.{SETUP}", "this name is kept for turn 0")
    for name, phase in game.sequence.items():
        key, moves = f"phases.{name}", [MOVE] * bool(game.map)
        yield from _unknown(f"{key}.side", "side", each(phase.side), game.sides)
        yield from _unknown(f"{key}.actions", "action", phase.actions or (), [*moves, *game.actions])
        yield from _automatic(game, f"{key}.automatic", phase.automatic)
        if any(len(set(listed)) < len(listed) for listed in (each(phase.side), phase.actions or ())):
            yield BadKey(key, "a side or an action is listed twice")
        if phase.first and not game.initiative:
            yield BadKey(f"{key}.first", 'nobody rolls for the initiative. At the top, write: initiative = "d6"')
    for name, state in game.states.items():
        yield from _unknown(f"states.{name}.until", "phase", [state.until], ["turn", *game.phases])
    for name, action in game.actions.items():
        yield from _unknown(f"actions.{name}.by", "kind or side", each(action.by), [*game.all_kinds, *game.sides])


def _automatic(game: GameFile, key: str, names: tuple[str, ...]) -> Iterator[BadKey]:
    yield from _unknown(key, "action or table", names, game.procedures)
    for aimed in [name for name in names if game.aims.get(name, "none") != "none"]:
        yield BadKey(key, f"{aimed} needs a target, so a player must order it. Put it in a phase's `actions`")


def _after_moves(game: GameFile) -> Iterator[BadKey]:
    if rules := game.movement:
        yield from _automatic(game, "movement.automatic", rules.automatic)
        yield from _unknown("movement.reactions", "action", rules.reactions, game.actions)
        for name in [name for name in rules.reactions if game.aims.get(name, "enemy") != "enemy"]:
            yield BadKey("movement.reactions", f'a reaction is aimed at the mover, so {name} needs target = "enemy"')


def _names(game: GameFile) -> Iterator[BadKey]:
    known = vocabulary(game)
    for use in formulas_in(game):
        for name in use.formula.names:
            if name not in known:
                near = suggestion(name, known) or suggestion(f"unit.{name}", known)
                remedy = " A word that is meant as it stands goes in quotes." * ("." not in name)
                yield BadKey(use.key, f"nothing in this file is called {name}.{near or remedy}".removesuffix("."))
            elif name.partition(".")[0] not in use.heads:
                yield BadKey(use.key, f"{name} has no value at this point. Here there are: {', '.join(use.heads)}")
    yield from (error for is_stat, error in unknown_words(game) if not is_stat)


def _effects(game: GameFile) -> Iterator[BadKey]:
    stats = [name.removeprefix("unit.") for name in vocabulary(game) if name.startswith("unit.")]
    for key, _, one in effects_in(game):
        if one.verb == "roll":
            yield from _unknown(key, "table", [one.name], game.procedures)
        elif one.verb in ("status", "casualty"):
            yield from _unknown(key, "status", [one.name or None], game.all_statuses)
        elif one.verb in ("clear", "exchange"):
            yield from _unknown(key, "stat or state", [one.name], stats)
        if one.verb in ("set", "clear", "add"):
            yield from _own_names(key, [one.name])
