"""What a result can do, as a file writes it: `retreat defenders 2`, `casualty target if not target.dug_in`."""

import re
from functools import lru_cache
from typing import NamedTuple

from hotwash.domain.kit import listing, suggestion
from hotwash.domain.rulesets.homebrew.language.formulas import LONGEST, Formula, formula

OURS, THEIRS = ("unit", "attackers"), ("target", "defenders")

_WHO, _NAME, _AMOUNT = r" (?P<who>\S+)", r" (?P<name>[\w-]+)", r"(?: (?P<amount>.+?))?"
_FORMS = {
    "lose": ("lose WHO [NUMBER]", _WHO + _AMOUNT),
    "eliminate": ("eliminate WHO", _WHO),
    "exchange": ("exchange WHO STAT NUMBER", _WHO + _NAME + r" (?P<amount>.+)"),
    "casualty": ("casualty WHO [NUMBER] [as STATUS]", rf"{_WHO}(?: (?!as )(?P<amount>.+?))?(?: as{_NAME})?"),
    "status": ("status STATUS", _NAME),
    "recover": ("recover WHO [NUMBER]", _WHO + _AMOUNT),
    "retreat": ("retreat WHO [NUMBER]", _WHO + _AMOUNT),
    "advance": ("advance WHO", _WHO),
    "set": ("set WHO STATE", _WHO + _NAME),
    "clear": ("clear WHO STATE", _WHO + _NAME),
    "add": ("add WHO STAT [NUMBER]", _WHO + _NAME + _AMOUNT),
    "points": ("points WHO [NUMBER]", _WHO + _AMOUNT),
    "reveal": ("reveal WHO", _WHO),
    "hide": ("hide WHO", _WHO),
    "face": ("face WHO", _WHO),
    "roll": ("roll TABLE [for WHO] [NUMBER times]", rf"{_NAME}(?: for{_WHO})?(?: (?P<amount>.+) times)?"),
}


class Effect(NamedTuple):
    text: str
    verb: str
    who: str
    name: str
    """The state, stat, status or table that it names."""
    amount: Formula
    when: Formula


@lru_cache(maxsize=4096)
def effect(written: str) -> Effect:
    """Raises a ValueError that says what is wrong."""
    if len(written) > LONGEST:
        raise ValueError(f"an effect has at most {LONGEST} characters")
    text = " ".join(written.lower().split())
    conditional = re.fullmatch(r"(.+) if ((?!.* else ).+)", text)
    what, when = conditional.groups() if conditional else (text, True)
    verb = what.partition(" ")[0]
    if verb not in _FORMS:
        raise ValueError(f"there is no effect '{verb}'; known: {listing(_FORMS)}.{suggestion(verb, _FORMS)}")
    usage, pattern = _FORMS[verb]
    if (found := re.fullmatch(verb + pattern, what)) is None:
        raise ValueError(f"'{text}' is not written as: {usage}")
    who, name, amount = (found.groupdict().get(part) or "" for part in ("who", "name", "amount"))
    who += "s" * (who in ("attacker", "defender"))
    if who and who not in (known := OURS + THEIRS):
        raise ValueError(f"in {usage}, WHO is one of {listing(known)}, and not '{who}'.{suggestion(who, known)}")
    if verb in ("set", "clear", "add", "exchange"):
        name = name.replace("-", "_")
    return Effect(text, verb, who, name, formula(amount or 1), formula(when))
