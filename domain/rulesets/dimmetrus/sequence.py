"""The sequence of play. A turn is a black card for movement, then a red one for fire. An assault comes before both."""

from collections.abc import Callable

from hotwash.domain.kit import SETUP, GameOver, State, by_phase
from hotwash.domain.rulesets.dimmetrus import assault, black_card, occupation, red_card, reserve, setup
from hotwash.domain.rulesets.dimmetrus.assault_plan import ASSAULT, ATTACKER
from hotwash.domain.rulesets.dimmetrus.scenario import Game
from hotwash.domain.rulesets.dimmetrus.units import ACTED, ACTED_UNSEEN, CARD, COALITION, card_number, moves_on

DECKS = {"movement": "black", "fire": "red"}
_DRAWN = "_drawn-for"


def deck_marker(phase: str) -> str:
    return f"_{phase}-deck"


def _play_card(table: Game, act_next: Callable[[Game], bool]) -> None:
    """One step of a card's phase. `act_next` lets somebody act, and says whether anybody was left to."""
    state = table.state
    if house := table.scenario.houses.get(state.markers.text(ASSAULT)):
        assault.continue_assault(table, house)
    elif ATTACKER in state.markers:
        assault.clear_assault(table)  # The umpire has called it off.
    elif state.markers.get(_DRAWN) != f"{state.turn}:{state.phase}":
        _turn_card(table)
    elif not act_next(table):
        _end_card(table)


def _black_card(table: Game) -> None:
    _play_card(table, lambda table: _third_teams(table) or black_card.move_next(table))


def _red_card(table: Game) -> None:
    _play_card(table, red_card.fire_next)


step = by_phase({SETUP: setup.deploy_next, "movement": _black_card, "fire": _red_card})


def _turn_card(table: Game) -> None:
    state, deck = table.state, deck_marker(table.state.phase)
    table.cite("cards")
    if deck not in state.markers:
        cards = [f"{DECKS[state.phase]}-{number}" for number in range(1, 7) for _ in range(table.scenario.deck_sets)]
        table.mark(deck, tuple(cards))
    card = table.deal("cards", COALITION, deck) if state.markers.words(deck) else None
    table.mark(CARD, card)
    table.mark(_DRAWN, f"{state.turn}:{state.phase}")
    table.mark(ACTED, None)
    table.mark(ACTED_UNSEEN, None)
    if state.phase == "movement" and card_number(state) in occupation.ACTIVATING:
        occupation.activate(table)


def _third_teams(table: Game) -> bool:
    """On its own black number, a third team takes out the wounded, and then may send in replacements."""
    state = table.state
    for squad, numbers in table.scenario.squads.items():
        if not moves_on(numbers.teams[2], card_number(state)) or f"{squad}-3" in state.acted:
            continue
        if reserve.reserves(state, squad) and (reserve.short_teams(state, squad) or reserve.lying(table, squad)):
            table.act(f"{squad}-3")
            reserve.collect_wounded(table, squad)
            reserve.send_replacements(table, squad)
            return True
    return False


def _end_card(table: Game) -> None:
    spent = [_is_spent(table.state, phase) for phase in DECKS]
    if all(spent) or (any(spent) and table.reading("deck-end") == "either-deck"):
        table.apply("game-end", "both-decks" if all(spent) else "either-deck")
        raise GameOver
    table.end_phase()


def _is_spent(state: State, phase: str) -> bool:
    return deck_marker(phase) in state.markers and not state.markers.words(deck_marker(phase))
