"""The sequence of play. A turn is a black card for movement, then a red one for fire. An assault comes before both."""

from hotwash.domain.kit import SETUP, GameOver, State
from hotwash.domain.rulesets.dimmetrus import assault, fire, movement, occupation, reserve, setup
from hotwash.domain.rulesets.dimmetrus.assault_plan import ASSAULT, ATTACKER
from hotwash.domain.rulesets.dimmetrus.scenario import Game
from hotwash.domain.rulesets.dimmetrus.units import ACTED, ACTED_UNSEEN, CARD, COALITION, card_number, moves_on

DECKS = {"movement": "black", "fire": "red"}
_DRAWN = "_drawn-for"


def deck_marker(phase: str) -> str:
    return f"_{phase}-deck"


def step(table: Game) -> None:
    state = table.state
    if state.phase == SETUP:
        if not setup.deploy_next(table):
            table.end_phase()
    elif house := table.scenario.houses.get(state.markers.text(ASSAULT)):
        assault.press_on(table, house)
    elif ATTACKER in state.markers:
        assault.stand_down(table)  # The umpire has called it off.
    elif state.markers.get(_DRAWN) != f"{state.turn}:{state.phase}":
        _turn_card(table)
    elif not _play_card(table):
        _end_card(table)


def _play_card(table: Game) -> bool:
    """Let somebody act on the card that is face up, and say whether anybody was left to."""
    if table.state.phase == "movement":
        return _third_teams(table) or movement.move_next(table)
    return fire.fire_next(table)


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
