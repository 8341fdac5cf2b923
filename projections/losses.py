"""How many men each side has lost: those who are down or dead."""

from hotwash.domain.state import Casualty, State


def men_lost(state: State, casualty: Casualty) -> int:
    status = state.opening.rulebook.statuses.get(casualty.status)
    return max(casualty.men, 1) if status and status.out else 0


def losses(state: State) -> dict[str, int]:
    lost = dict.fromkeys(state.vp, 0)
    for casualty in state.casualties.values():
        lost[casualty.side] += men_lost(state, casualty)
    return lost
