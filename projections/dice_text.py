"""Dice in words: what is to be thrown, and what came up."""

from collections.abc import Sequence
from itertools import groupby

from hotwash.domain.engine import rolls
from hotwash.domain.engine.questions import Roll
from hotwash.domain.events import DiceRolled, Modifiers
from hotwash.domain.state import State
from hotwash.projections.phrases import counted, modifier_text, name_of


def dice_wanted(state: State, question: Roll) -> str:
    """The dice to throw, in the order that their faces are typed: '3d6, then 2d6 for Red'."""
    ours, theirs = rolls.split(question, question.sizes)
    text = rolls.named(ours) + "".join(f"{value:+}" for value, _ in _unexplained(question))
    if question.keep:
        return f"{text}, keeping the {'highest' if question.keep > 0 else 'lowest'} {abs(question.keep)}"
    if opposed := question.opposed:
        whose = f" for {name_of(state, opposed.side)}" if opposed.side else " against it"
        return f"{text}, then {rolls.named(theirs)}{_bracketed(opposed.modifiers)}{whose}"
    return text


def dice_shown(state: State, roll: DiceRolled) -> str:
    """The faces, and what they come to: '3 4 (-1) = 6'."""
    (ours, theirs), (our_sizes, their_sizes) = rolls.split(roll, roll.faces), rolls.split(roll, roll.sizes)
    text = _faces(ours, our_sizes)
    if roll.keep:
        text += f", keeping {' '.join(map(str, rolls.kept(roll, ours)))}"
    text += _bracketed(_unexplained(roll))
    if opposed := roll.opposed:
        whose = f" for {name_of(state, opposed.side)}" if opposed.side else ""
        verb = "against" if roll.read == "pairs" else "less"
        text += f" {verb} {_faces(theirs, their_sizes)}{_bracketed(opposed.modifiers)}{whose}"
    total = rolls.total(roll, roll.faces)
    if roll.read == "pairs":
        pairs = rolls.pairs(roll, roll.faces)
        return f"{text}. {pairing(pairs)}: {total} of {counted(len(pairs), 'pair')} won"
    return f"{text} = {total}" if roll.read != "successes" and (len(roll.faces) > 1 or roll.modifiers) else text


def pairing(pairs: Sequence[rolls.Pair]) -> str:
    """How each of the roller's dice fared: '6 beats 5, 4 loses a tie with 4'."""
    verbs = ("beats" if pair.won else "loses to" if pair.ours < pair.theirs else "loses a tie with" for pair in pairs)
    return ", ".join(f"{pair.ours} {verb} {pair.theirs}" for pair, verb in zip(pairs, verbs, strict=True))


def _faces(faces: Sequence[int], sizes: Sequence[int]) -> str:
    """Six-sided dice need no name, unless they are among others."""
    if set(sizes) == {6}:
        return " ".join(map(str, faces))
    groups = groupby(zip(faces, sizes, strict=True), key=lambda die: die[1])
    return " and ".join(f"{' '.join(str(face) for face, _ in alike)} on d{size}" for size, alike in groups)


def _unexplained(roll: rolls.Terms) -> Modifiers:
    """The numbers written with the dice. `terms` tells those with a reason, and any that moved a target."""
    return () if roll.read == "successes" else tuple(pair for pair in roll.modifiers or () if not pair[1])


def _bracketed(modifiers: Modifiers | None) -> str:
    return f" ({', '.join(modifier_text(*modifier) for modifier in modifiers)})" if modifiers else ""
