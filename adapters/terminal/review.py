"""Prints a review and a hint: the verdict first, then what it rests on."""

from collections.abc import Mapping
from pathlib import Path

from hotwash.adapters.terminal.screen import command, heading, say, say_all, styled, table
from hotwash.adapters.terminal.whatifs import show_curve
from hotwash.domain.events import GameStarted
from hotwash.projections.statistics import Estimate
from hotwash.replays.log.journal import MAIN
from hotwash.replays.review.results import Hint, Mistake, Review
from hotwash.replays.whatif.results import figure


def show_review(opening: GameStarted, game: Path, found: Review) -> None:
    sides = opening.rulebook.sides
    say((found["text"], "bold"))
    say(found["method"])
    if found["caveat"]:
        say((found["caveat"], "yellow"))
    heading("Mistakes")
    ranks = {mistake["n"]: rank for rank, mistake in enumerate(found["mistakes"], 1)}
    for mistake in found["mistakes"]:
        _show_mistake(ranks, sides[mistake["side"]].name, mistake)
        say_all([styled("   ", (_replay_command(game, found["branch"], mistake), "dim"))], hang=None)
    if not found["mistakes"]:
        say(f"None was confirmed among {found['orders']:,} orders. A larger -n finds smaller ones.")
    heading(f"From the expected {found['measure']} to the {'real' if found['over'] else 'present'} one")
    ledger = found["ledger"]
    parts = [f"{ledger[part]:+z.1f}" for part in ("choices", "dice", "umpire", "unexplained")]
    table(
        ("Expected>", "Choices>", "Dice>", "Umpire>", "Unexplained>", "Final>" if found["over"] else "Now>"),
        [(f"{ledger['expected']:z.1f}", *parts, f"{ledger['final']:z.1f}")],
    )
    heading(f"The luckiest and unluckiest rolls for {sides[found['side']].name}")
    if rolls := [*found["luckiest"], *reversed(found["unluckiest"])]:
        table(
            ("Event>", "Turn>", "Worth>", "Roll"),
            ((roll["n"], roll["turn"], f"{roll['worth']:+.1f}", roll["text"]) for roll in rolls),
        )
        say("Worths are rough estimates, from a model of the generated games.")
    else:
        say("No one roll was shown to be worth much.")
    if found["objectives"]:
        heading("Objectives lost")
        table(
            ("Side", "Objective", "Event>", "How"),
            ((sides[lost["side"]].name, lost["objective"], lost["n"], lost["text"]) for lost in found["objectives"]),
        )
    show_curve(found["measure"], found["curve"])


def show_hint(found: Hint) -> None:
    say(f"After event {found['n']} of {found['branch']}: {found['question']}")
    say((found["text"], "bold"))
    say(found["method"])
    say()
    rows = []
    for order in found["orders"]:
        value = Estimate(mean=order["value"], low=order["low"], high=order["high"])
        gain = "its own" if order["words"] == found["own"] else figure(order["gain"], "+")
        rows.append((order["text"], order["words"], figure(value), gain))
    table(("Order", "Words", f"Final {found['measure']}>", "Against the bot's>"), rows)


def _show_mistake(ranks: Mapping[int, int], side: str, mistake: Mistake) -> None:
    cost = figure({"mean": mistake["gain"], "low": mistake["low"], "high": mistake["high"]})
    when = f"Turn {mistake['turn']}" if mistake["turn"] else "Set-up"
    say((f"{ranks[mistake['n']]}. {when}, event {mistake['n']}: it cost {side} {cost} points.", "bold"))
    lines = [f"Asked:  {mistake['question']}"] if mistake["question"] else []
    lines += [f"Played: {mistake['played_order']['text']}", f"Better: {mistake['better_order']['text']}"]
    lines += [
        f"Chance of “{aim['text']}”: {aim['played']:.0%} as played, {aim['better']:.0%} with the better order."
        for aim in mistake["objectives"]
    ]
    if worse := mistake["repeats"]:
        lines.append(f"It gave up the same objective as mistake {ranks[worse]}, so that loss is counted once below.")
    say_all((styled("   ", line) for line in lines), hang=3)


def _replay_command(game: Path, branch: str, mistake: Mistake) -> str:
    flags = [*(["--as", mistake["as"]] if mistake["as"] else []), *(["--branch", branch] if branch != MAIN else [])]
    return command(
        "whatif", game, "--at", mistake["at"], "--try", mistake["played"], "--try", mistake["better"], *flags
    )
