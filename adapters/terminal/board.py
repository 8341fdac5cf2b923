"""Prints the board: the map, the roster, the casualties and the score."""

from hotwash.adapters.terminal.map import draw_map, in_strips, map_key, stack_tags
from hotwash.adapters.terminal.prompt import score
from hotwash.adapters.terminal.screen import console, heading, say, say_all, styled, table
from hotwash.adapters.terminal.story import moment
from hotwash.adapters.terminal.windows import draw_windows
from hotwash.domain.appearance import MASK, VASSAL, look_marker
from hotwash.domain.state import State
from hotwash.projections.board import shown
from hotwash.projections.phrases import name_of, spelled, status_name, traits_text, viewer_name
from hotwash.projections.pieces import piece_traits
from hotwash.projections.points import ledger
from hotwash.projections.views import is_imported
from hotwash.replays.log.lines import Line

ROOMY, WIDEST_MAP = 120, 132


def show_board(line: Line, n: int, side: str | None) -> None:
    state, opening = line.state(n, side), line.opening
    show_map(line, state)
    _roster(state)
    _casualties(state)
    masks = {name for name in state.marked if look_marker(name) in state.markers}
    if theirs := masks - {unit.traits.text(MASK) for unit in state.units.values()}:
        heading("Masked pieces")
        say(", ".join(sorted(name_of(state, state.marked[name].place) for name in theirs)))
    if markers := {name: value for name, value in shown(state.markers).items() if name not in masks}:
        heading("Markers")
        table(
            ("Marker", "Value", "Place"),
            ((name, spelled(value), _place(state, state.marked[name].place)) for name, value in markers.items()),
        )
    if any(state.vp.values()) or not is_imported(line.events):
        heading(score(opening, state.vp))
    if lines := ledger(line.events[:n], side):
        table(
            ("Event>", "Turn>", "Side", "Points>", "Rule", "For"),
            ((e.n, e.turn, name_of(state, e.side), f"{e.points:+}", e.rule or "umpire", e.reason) for e in lines),
        )
    if ending := state.ending:
        heading(ending.result)
        for objective in ending.objectives:
            say(f"  {'met   ' if objective.met else 'missed'}  {name_of(state, objective.side)}: {objective.text}")


def show_map(line: Line, state: State) -> None:
    view = f", as {viewer_name(line.opening, state.viewer)} sees it" if state.viewer else ""
    say(
        (line.opening.title, "bold"),
        f" | {moment(line.opening, state.turn, state.phase)} | event {state.n} of {len(line)} on {line.name}{view}",
    )
    out = console()
    if line.opening.chart.windows:
        say_all(draw_windows(state, min(out.width, WIDEST_MAP)), hang=None)
        return
    if is_imported(line.events):
        say("This game was imported with no module, so it has no map. `hotwash log` tells its rolls, chat and turns.")
        return
    rows = list(draw_map(state, min(out.width, WIDEST_MAP)))
    say_all(in_strips(rows, out.width) if out.is_terminal else rows, hang=None)
    say_all([map_key(state)])
    if out.width < ROOMY:
        say((f"The map is clearer in a window {ROOMY} characters wide, or in the browser: hotwash serve.", "dim"))


def _place(state: State, place: str | None) -> str | None:
    """A module's places go by their printed names, and any other by its id."""
    return state.opening.map.name(place) if place and state.opening.ruleset == VASSAL else place


def _roster(state: State) -> None:
    tags, book = stack_tags(state), state.opening.rulebook
    named = state.opening.ruleset == VASSAL  # where pieces have no kinds
    counts = not named or any(unit.strength != 1 for unit in state.units.values())
    for name, side in book.sides.items():
        if units := sorted(state.units_of(name), key=lambda unit: unit.id):
            heading(side.name)
            rows = (
                (
                    styled((tags.get((name, unit.place or ""), ""), f"bold white on {side.colour}")),
                    unit.id,
                    unit.name if named else book.kinds[unit.kind].name if unit.kind in book.kinds else unit.kind,
                    *([unit.strength] if counts else []),
                    _place(state, unit.place) or "off the map",
                    traits_text(piece_traits(unit) if named else unit.traits),
                )
                for unit in units
            )
            table(("Map", "Unit", "Name" if named else "Kind", *["Strength>"] * counts, "Place", "Notes"), rows)


def _casualties(state: State) -> None:
    """Those of an automatic side are only counted: nobody tends them, and there can be a hundred."""
    sides = state.opening.rulebook.sides
    records = [c for _, c in sorted(state.casualties.items())]
    if not records:
        return
    heading("Casualties")
    if listed := [c for c in records if not (c.side in sides and sides[c.side].automatic)]:
        rows = (
            (
                c.id,
                status_name(state.opening, c.status),
                " ".join(filter(None, (c.hit_by, c.weapon and f"({c.weapon})"))),
                c.fate
                or (f"with {c.carrier}" if c.carrier else f"at {_place(state, c.place)}" if c.place and c.men else ""),
            )
            for c in listed
        )
        table(("Casualty", "Status", "Hit by", "Where"), rows)
    for name, side in sides.items():
        if side.automatic and (lost := sum(c.men for c in records if c.side == name)):
            say(f"{side.name}: {lost} lost")
