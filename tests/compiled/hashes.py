"""`python -m tests.compiled.hashes SCENARIO` prints the hashes of some generated games."""

import json
import sys

from hotwash.domain.engine.bots import BOTS, Automatic
from hotwash.domain.engine.referee import Referee
from hotwash.domain.scenarios import loading
from hotwash.domain.state import State
from hotwash.replays.log.gamelog import first_rows
from hotwash.replays.play.answering import seed_key


def hashes(scenario):
    """The hash of each game's last event, which covers all before it."""
    found = {}
    for options in ([], ["all"]):
        opening = loading.opening(loading.built_in(scenario), options=options)
        referee = Referee(opening)
        for bot in BOTS:
            for seed in (1, 2):
                bots = Automatic(referee, dict.fromkeys(opening.rulebook.sides, bot))
                events = referee.play(State.start(opening), [], bots, seed_key(seed)).events
                found[f"{options} {bot} {seed}"] = first_rows([opening, *events])[-1].hash
    return found


if __name__ == "__main__":
    print(json.dumps(hashes(sys.argv[1])))
