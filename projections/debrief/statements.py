"""A sentence with the event that bears it out, and the phrases about casualties that all parts of a debrief share."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import NamedTuple, TypeVar

from hotwash.projections.debrief.naming import Names, distinct, joined, number
from hotwash.projections.debrief.occurrences import Occurrence
from hotwash.projections.phrases import capital, with_full_stop

Key = TypeVar("Key", bound=Hashable)


class Statement(NamedTuple):
    """A sentence, and the event that bears it out."""

    text: str
    n: int


def said(text: str, n: int) -> Statement:
    return Statement(with_full_stop(capital(text)), n)


def grouped(parts: Iterable[Occurrence], key: Callable[[Occurrence], Key]) -> dict[Key, list[Occurrence]]:
    groups: dict[Key, list[Occurrence]] = defaultdict(list)
    for one in parts:
        groups[key(one)].append(one)
    return dict(groups)


def men_in(parts: Iterable[Occurrence]) -> int:
    """A man who was hit twice is one man."""
    return sum({one.man: one.amount for one in parts}.values())


def was(count: int) -> str:
    return "was" if count == 1 else "were"


def all_out(hits: Iterable[Occurrence]) -> bool:
    return all(hit.grade in ("dead", "down") for hit in hits)


def toll(hits: Sequence[Occurrence], names: Names) -> str:
    """'US lost two men', or if some fought on, 'US had three men hit'."""
    side, amount = names.side(hits[0].side), names.strength(men_in(hits), hits[0].side)
    return f"{side} lost {amount}" if all_out(hits) else f"{side} had {amount} hit"


def victims(parts: Sequence[Occurrence], names: Names) -> str:
    """'Sniper 1 and a man of HUMVEE 1', 'three men of Chalk 3', or where they are of many units, 'seven men'."""
    units = distinct(one.unit for one in parts)
    figures, teams = ([one for one in parts if one.unit.figure is alone] for alone in (True, False))
    formations = {names.formation(unit) for unit in units}
    if not teams and (len(units) <= 2 or len(formations) == len(units)):
        return names.units(units, singly=True)
    if figures and teams and len(units) <= 3:
        return joined([*(unit.name for unit in distinct(one.unit for one in figures)), victims(teams, names)])
    men = men_in(parts)
    amount = ("a man" if men == 1 else number(men, "man", "men")) if names.in_men else names.strength(men, "")
    return f"{amount} {'of' if len(formations) == 1 else 'from'} {names.units(units)}"


def befell(parts: Sequence[Occurrence], names: Names) -> str:
    """'Bravo 2b was evacuated'. A status that names no deed, such as 'stable', is not left to stand for the hit."""
    first = parts[0]
    word = "killed" if first.word == "dead" else first.word
    is_deed = any(one.endswith(("ed", "en", "hit", "hurt,", "hurt", "lost")) for one in word.split())
    hit = "hit, and " if first.kind == "hit" and first.grade != "fit" and not is_deed else ""
    return f"{victims(parts, names)} {was(men_in(parts))} {hit}{word}"


def removed(parts: Sequence[Occurrence], names: Names) -> str:
    units = distinct(one.unit for one in parts)
    fate = parts[0].word.replace(" its ", " their ") if units[1:] else parts[0].word
    return f"{names.units(units, singly=True)} {was(len(units))} {fate}"
