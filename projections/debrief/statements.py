"""A sentence with the event that bears it out, and the phrases about casualties that all parts of a debrief share."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from hotwash.projections.debrief.english import joined, number, was
from hotwash.projections.debrief.naming import Names, distinct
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


def hits_in(hits: Iterable[Occurrence]) -> int:
    """Casualties as the appendix lists them, in which a man who returned to the fight and was hit again is two."""
    return sum({hit.casualty: hit.amount for hit in hits}.values())


def all_out(hits: Iterable[Occurrence]) -> bool:
    """Whether each man's last hit put him out of the fight."""
    return all(hit.grade in ("dead", "down") for hit in {hit.man: hit for hit in hits}.values())


def toll(hits: Sequence[Occurrence], names: Names) -> str:
    """'the US had three men hit and the Militia lost seven men', 'Red lost two men and Blue one'."""
    costs = {}
    for side, own in grouped(hits, lambda hit: hit.side).items():
        amount = names.strength(men_in(own), side)
        costs[names.side(side)] = f"lost {amount}" if all_out(own) else f"had {amount} hit"
    if len(costs) == len(names.opening.rulebook.sides) > len(alike := set(costs.values())) == 1:
        return f"each side {alike.pop()}"
    if all_out(hits):
        return losses_of({side: men_in(own) for side, own in grouped(hits, lambda hit: hit.side).items()}, names)
    return joined(f"{side} {cost}" for side, cost in costs.items())


def losses_of(lost: Mapping[str, int], names: Names, verb: str = "lost", notes: Mapping[str, str] | None = None) -> str:
    """'Red lost two men and Blue one'. What is counted is said again only where the sides differ in it."""
    told: list[str] = []
    alike = len({names.strength(2, side) for side in lost}) == 1
    for side, men in lost.items():
        amount = number(men) if told and alike else names.strength(men, side)
        told.append(f"{names.side(side)} {'' if told else f'{verb} '}{amount}{(notes or {}).get(side, '')}")
    return joined(told)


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
    carried = not figures and all(one.kind == "fate" and one.grade != "dead" for one in parts)
    noun, plural = ("casualty", "casualties") if carried else ("man", "men")
    amount = (f"a {noun}" if men == 1 else number(men, noun, plural)) if names.in_men else names.strength(men, "")
    return f"{amount} {'of' if len(formations) == 1 else 'from'} {names.units(units)}"


def befell(parts: Sequence[Occurrence], names: Names) -> str:
    """'Bravo 2b was evacuated'. A status that names no deed, such as 'stable', is not left to stand for the hit."""
    first = parts[0]
    word = "killed" if first.word == "dead" else first.word
    is_deed = any(one.endswith(("ed", "en", "hit", "hurt,", "hurt", "lost")) for one in word.split())
    hit = "hit and left " if first.kind == "hit" and first.grade != "fit" and not is_deed else ""
    who, men = victims(parts, names), men_in(parts)
    if names.in_men and all(one.kind == "fate" and one.grade == "dead" for one in parts):
        who = f"the {'body' if men == 1 else 'bodies'} of {who}"
    return f"{who} {was(men)} {hit}{word}"


def removed(parts: Sequence[Occurrence], names: Names) -> str:
    units = distinct(one.unit for one in parts)
    fate = parts[0].word.replace(" its ", " their ") if units[1:] else parts[0].word
    verb = "went" if fate.startswith("off ") else was(len(units))
    return f"{names.units(units, singly=True)} {verb} {fate}"
