"""Points in a sentence. A rule gives its reason as a label, such as 'Barn taken', which is reworded or else quoted."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from hotwash.projections.debrief.english import gerund, joined, number
from hotwash.projections.debrief.incidents import scored
from hotwash.projections.debrief.naming import Names
from hotwash.projections.debrief.occurrences import Occurrence

MOST_REASONS = 3


def scoring(awards: Sequence[Occurrence], names: Names, when: str = "") -> str:
    """'the Coalition scored 40 points for taking the Barn and the Mill'. The awards are all one side's."""
    side = awards[0].side
    who, total = names.side(side), scored(awards)[side]
    points = f"{number(abs(total), 'point')} {when}".rstrip()
    if not awards[-1].turn and total > 0:
        return f"{who} began with {points}"
    worth = Counter[str]()
    for award in awards:
        worth[award.word] += abs(award.points[side])
    (first, most), *_ = worth.most_common()
    verb, labels = "lost" if total < 0 else "scored", [label for label, _ in worth.most_common()]
    if len(labels) > MOST_REASONS and 2 * most > worth.total():
        return f"{who} {verb} {points}, mostly for {_reasons([first], names, total > 0)}."
    return f"{who} {verb} {points} for {_reasons(labels, names, total > 0)}."


def _reasons(labels: Sequence[str], names: Names, gained: bool) -> str:
    """Reasons that share a verb have it once. What cost a side points need not be its own doing, so is only quoted."""
    things: dict[str, list[str]] = defaultdict(list)
    for label in labels:
        verb, thing = _deed(label, names) if gained else ("", "")
        things[verb] += thing.split(", ") if verb else [f"“{label}”"]
    phrases = [
        f"{'' if k else verb} {thing}".lstrip()
        for verb, own in things.items()
        for k, thing in enumerate(dict.fromkeys(own))
    ]
    if len(phrases) > MOST_REASONS:
        phrases[MOST_REASONS - 1 :] = [f"{number(len(phrases) - MOST_REASONS + 1)} more"]
    return joined(phrases)


def _deed(label: str, names: Names) -> tuple[str, str]:
    """The verb and object of 'Holding Ypres', 'Destroyed the dock' or 'Barn taken'; or two empty strings."""
    first, _, rest = label.partition(" ")
    subject, _, last = label.rpartition(" ")
    if re.fullmatch(r"[A-Z][a-z]+ing", first) and names.proper(rest.partition(", ")[0]):
        return first.lower(), rest
    if rest.startswith("the ") and (verb := gerund(first)):
        return verb, rest
    if (verb := gerund(last)) and (thing := names.proper(subject) or (subject.lower() if last == "held" else "")):
        return verb, thing
    return "", ""
