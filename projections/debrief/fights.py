"""A fight in words: a sentence for what each side did to each other."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from hotwash.projections.debrief.english import joined, number, was
from hotwash.projections.debrief.incidents import Incident, scored
from hotwash.projections.debrief.naming import Names, distinct
from hotwash.projections.debrief.occurrences import Occurrence
from hotwash.projections.debrief.statements import Statement, all_out, befell, grouped, men_in, removed, said, victims

_DEED = re.compile(r"(\w+ly )?\w+ed( and \w+ed)?")
"""A status that a firer can be said to have done, such as 'seriously wounded'."""


def tell_fight(fight: Incident, names: Names) -> Iterator[Statement]:
    where = names.where([hit.place for hit in fight.of("hit")])
    directions = grouped(fight.of("hit"), lambda hit: (hit.by and hit.by.side, hit.side)).values()
    earlier: Sequence[Occurrence] = ()
    # By the last hit, or a unit would be heard of after it was wiped out.
    for hits in sorted(directions, key=lambda hits: hits[-1].n):
        gone = [one for one in fight.of("removal") if any(hit.n == one.after_hit for hit in hits)]
        text, unsaid = _blows(hits, gone, names)
        for fallen in grouped((one for one in unsaid if not one.unit.figure), lambda one: one.word).values():
            text += f"; {removed(fallen, names)}"
        lead = "in the same fight" if earlier else where
        if _is_reply(hits, earlier) and text.startswith(names.units(hit.by for hit in hits if hit.by)):
            lead = "in return"
        yield said(f"{lead and f'{lead}, '}{text}{names.points(scored([*hits, *gone]))}", hits[0].n)
        earlier = hits


def _is_reply(hits: Sequence[Occurrence], earlier: Sequence[Occurrence]) -> bool:
    """Whether these hits began after the earlier ones, and fell on a unit that had scored one of them."""
    firers = {hit.by.id for hit in earlier if hit.by and hit.n < hits[0].n}
    return any(hit.by and hit.unit.id in firers for hit in hits)


def _blows(hits: Sequence[Occurrence], gone: Sequence[Occurrence], names: Names) -> tuple[str, Sequence[Occurrence]]:
    """What some hits did, and the removals that this leaves unsaid."""
    latest = list({hit.man: hit for hit in hits}.values())
    units, amount = distinct(hit.unit for hit in hits), names.strength(men_in(hits), hits[0].side)
    firers, weapon = [hit.by for hit in hits if hit.by], _weapon(hits, names)
    who = names.units(firers) + weapon if firers else ""
    finished = {one.unit.id for one in gone} == {unit.id for unit in units} and len({one.word for one in gone}) == 1
    if finished and who and gone[0].word.partition(" ")[0].endswith("ed"):  # a regular participle is a past tense too
        return f"{who} {gone[0].word} {names.units((one.unit for one in gone), singly=True)}", ()
    if not names.in_men and all_out(latest):
        if finished:
            return removed(gone, names) + (f" by {who}" if who else weapon), ()
        return f"{names.units(units)} lost {amount}{f' to {who}' if who else weapon}", gone
    if not who:
        return joined(befell(own, names) for own in grouped(latest, lambda hit: hit.word).values()) + weapon, gone
    word = "killed" if latest[0].word == "dead" else latest[0].word
    if all(hit.word == latest[0].word and hit.grade != "fit" for hit in latest) and _DEED.fullmatch(word):
        return f"{who} {word} {victims(latest, names)}", gone
    if all(hit.grade == "dead" for hit in latest) and not any(unit.figure for unit in units):
        return f"{who} accounted for {victims(latest, names)}", gone
    return f"{who} hit {victims(latest, names)}{_outcome(latest)}", gone


def _weapon(hits: Sequence[Occurrence], names: Names) -> str:
    """' (RPG)', if one weapon did it all to a player's side, and its firer's name does not say so."""
    weapon = "" if hits[0].by and names.is_automatic(hits[0].side) else hits[0].weapon
    named = all(hit.by and weapon.lower().partition(" ")[0] in hit.by.name.lower() for hit in hits)
    return f" ({weapon})" if weapon and not named and all(hit.weapon == weapon for hit in hits) else ""


def _outcome(hits: Sequence[Occurrence]) -> str:
    tally = Counter[str]()
    for hit in hits:
        tally[hit.word] += hit.amount
    if len(tally) > 1:
        return f": {tallied(tally)}"
    each = {1: "", 2: "both "}.get(tally.total(), "all ")
    left = "left " if hits[0].grade == "down" and " " not in hits[0].word else ""
    return "" if "hit" in tally else f", who {was(tally.total())} {each}{left}{hits[0].word}"


def tallied(tally: Counter[str]) -> str:
    """'two dead, one stable'."""
    parts = [f"{number(count)} {word}" for word, count in tally.most_common()]
    return ("; " if any("," in word for word in tally) else ", ").join(parts)
