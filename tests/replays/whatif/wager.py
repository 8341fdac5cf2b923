"""A game so small that every expectation can be worked out by hand. It takes the place of the freeform rules.

In each of ten turns Blue bets. `safe` scores 3, `bold` scores a d6 (3.5 on average), and `fold` loses 40. `double`
rolls a d6 and then, only on 4 or more, may `press` for 10. In turn 5 a storm costs 100 on a d20's 1 (5 on average).
With `secret`, Red first hides a d6, and it is worth ten times its face to Red at the end (35 on average).
"""

import dataclasses

from hotwash.adapters.testing.stored import log_of
from hotwash.domain import registry
from hotwash.domain.errors import Impossible
from hotwash.domain.events import Objective
from hotwash.domain.ruleset import Verdict
from hotwash.domain.rulesets import freeform
from hotwash.domain.scenarios import loading
from hotwash.replays.play import answering

TURNS, STORM_TURN = 10, 5


def rules(secret=False, redeals=True):
    def step(table):
        if table.state.phase == "setup":
            table.place("blue-1", "blue", "infantry", "a1")
            if secret:
                with table.secretly("red"):
                    table.mark("prize", table.roll("roll", "red").total)
        elif table.state.phase == "movement":
            bet(table)
        elif table.state.turn == STORM_TURN and table.roll("roll", "red", 1, 20).total == 1:
            table.score("blue", -100, "points", "The storm")
            table.casualty(table.state.units["blue-1"], "dead", men=2)
        table.end_phase()

    return dataclasses.replace(
        freeform.RULES,
        judges=True,
        step=step,
        finish=finish,
        sensible=sensible,
        redeal=redeal if secret and redeals else None,
    )


def bet(table):
    match table.choose("record", "blue", "bet", "Which bet?", ["safe", "bold", "fold", "double", "dither", "crash"]):
        case "safe":
            table.score("blue", 3, "points", "Safe")
        case "bold":
            table.score("blue", table.roll("roll", "blue").total, "points", "Bold")
        case "fold":
            table.score("blue", -40, "points", "Folded")
        case "double":
            if table.roll("roll", "blue").total >= 4 and table.choose("record", "blue", "on", "On?", PRESS) == "press":
                table.score("blue", 10, "points", "Pressed")
        case "dither":
            while True:
                table.roll("roll", "blue")
        case "crash":
            raise Impossible("the rules are at fault")


PRESS = ["stop", "press"]


def sensible(view, scenario, question, whim):
    return "bold" if question.topic == "bet" else "stop"


def redeal(table, side, whim):
    if side == "blue" and "prize" in table.state.markers:
        table.mark("prize", None)
        with table.secretly("red"):
            table.mark("prize", whim.below(6) + 1)


def finish(table):
    table.score("red", 10 * table.state.markers.number("prize"), "points", "The prize")
    met = table.state.vp["blue"] >= 0
    return Verdict("Over.", "blue" if met else "red", (Objective(side="blue", text="Stay solvent", met=met),))


def install(monkeypatch, **kind):
    made = rules(**kind)
    monkeypatch.setattr(registry, "ruleset", lambda name: made)


def scenario():
    return loading.varied(loading.parse_scenario(freeform.RULES.scenarios["freeform"], "wager"), {"turns": TURNS})


def game(words="", seed=1):
    """A game at a table with typed dice, played as far as these words go."""
    log = log_of(answering.begin(loading.opening(scenario(), dice="typed"), seed))
    answering.do(log, log.line(), words)
    return log
