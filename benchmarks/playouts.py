"""Random playouts on one core, beside catanatron's."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from statistics import median

from benchmarks import peers
from benchmarks.measuring import Result, by_turns, compile_bytecode, on_one_core
from hotwash.domain import registry
from hotwash.domain.engine.bots import Automatic
from hotwash.domain.engine.fast_events import gc_paused
from hotwash.domain.engine.referee import Referee
from hotwash.domain.scenarios import loading
from hotwash.domain.state import State
from hotwash.projections.orders import orders
from hotwash.replays.play.answering import seed_key

ROUND_SECONDS = 0.25
COMPILED = Path(__file__).parents[1] / ".fast" / "bin" / "hotwash"
"""Where `make fast` installs it."""
BALANCE = ("balance", "gothic-serpent", "--bot", "random", "--workers", "1", "--json")
_seeds = count()


def rates(scenario: str, bot: str = "random", seconds: float = ROUND_SECONDS) -> tuple[float, float]:
    """Actions (each roll and each whole order) and games, a second."""
    opening = loading.opening(loading.built_in(scenario), options=["all"])
    referee = Referee(opening)
    bots = Automatic(referee, dict.fromkeys(opening.rulebook.sides, bot))
    spent, actions, games = 0.0, 0, 0
    while spent < seconds:
        # As in a what-if, a game's events are dropped before the collector wakes. Only the counting goes untimed.
        start = time.process_time()
        with gc_paused():
            events = referee.play(State.start(opening), [], bots, seed_key(next(_seeds))).events
            counting = time.process_time()
            actions += sum(event.type == "dice_rolled" for event in events) + len(list(orders(enumerate(events))))
            start += time.process_time() - counting
            del events
        spent += time.process_time() - start
        games += 1
    return actions / spent, games / spent


def catanatron_rate() -> float:
    from catanatron import Color, Game, RandomPlayer

    start, actions = time.process_time(), 0
    while (spent := time.process_time() - start) < ROUND_SECONDS:
        game = Game([RandomPlayer(colour) for colour in Color], seed=next(_seeds))
        game.play()
        actions += len(game.state.actions)
    return actions / spent


def through_the_command(build: str, program: Path, target: float) -> Result:
    """A whole `hotwash balance`, start-up included, while catanatron plays on the same core."""
    work = f"Gothic Serpent random playouts through `hotwash balance`, {build}"
    if not program.exists():
        return Result(work, f"not measured, as there is no {program}", "", "", f"at least {target} x", False)
    catanatron_rate()
    before, rounds = os.times(), []
    with on_one_core(), subprocess.Popen([program, *BALANCE], stdout=subprocess.PIPE) as command:
        while command.poll() is None:
            rounds.append(catanatron_rate())
        found = json.loads(command.communicate()[0])
    after = os.times()
    spent = after.children_user + after.children_system - before.children_user - before.children_system
    ours, peer = (found["rolls"] + found["orders"]) / spent, median(rounds)
    return against_catanatron(work, ours, peer, target)


def against_catanatron(work: str, ours: float, peer: float, target: float) -> Result:
    rates = f"{ours:,.0f} actions/s", f"catanatron: {peer:,.0f} actions/s"
    return Result(work, *rates, f"{ours / peer:.2f} x", f"at least {target} x", ours >= target * peer)


def measure() -> Iterator[Result]:
    sys.path.append(str(peers.catanatron()))
    compile_bytecode()
    yield through_the_command("plain", Path(sys.executable).with_name("hotwash"), 1)
    yield through_the_command("compiled", COMPILED, 2.2)
    ours, peer = by_turns(41, lambda: rates("gothic-serpent")[0], catanatron_rate)
    yield against_catanatron("The same playouts in a bare loop, plain", ours, peer, 1)
    data, python = by_turns(21, lambda: rates("quatre-bras")[0], lambda: rates("angola")[0])
    yield Result(
        "Rules as data: `quatre-bras` random playouts",
        f"{data:,.0f} actions/s",
        f"Angola: {python:,.0f} actions/s",
        f"{data / python:.2f} x",
        "at least 0.5 x",
        data >= python / 2,
    )
    for scenario in registry.scenario_names():
        rates(scenario)
        random, sensible = (rates(scenario, bot, 2)[1] for bot in ("random", "sensible"))
        yield Result(f"`{scenario}` playouts a second", f"{random:.1f} random, {sensible:.1f} sensible", "")
