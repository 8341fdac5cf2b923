"""Numbers, lists, turns and the names of sides, as they stand in an English sentence."""

import re
from collections.abc import Iterable

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_TAKES_THE = re.compile(
    r"(.*[^aiosu]s|.*(ish|ese)|French|Dutch|US|USA|USSR|UK|UN"
    r"|(.* )?(?i:alliance|army|axis|coalition|confederacy|empire|fleet|force|garrison|militia|navy|patrol|union))"
)


def number(count: int, noun: str = "", plural: str = "") -> str:
    """'three', 'one man', '12 men'."""
    figure = _NUMBERS[count] if 0 <= count < len(_NUMBERS) else f"{count:,}"
    return f"{figure} {noun if count == 1 or not noun else plural or f'{noun}s'}".rstrip()


def joined(words: Iterable[str]) -> str:
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last


def during(first: int, last: int) -> str:
    if first == last:
        return f"in turn {first}" if first else "at set-up"
    return f"in turns {first} {'and' if last == first + 1 else 'to'} {last}" if first else f"by turn {last}"


def was(count: int) -> str:
    return "was" if count == 1 else "were"


def with_article(side: str) -> str:
    """'the Marines', 'the French', 'the Communists'. A name that might be a country's or a person's stays bare."""
    if side.startswith(("The ", "the ")):
        return f"the {side[4:]}"
    if side.endswith("ist"):
        return f"the {side}s"
    return f"the {side}" if _TAKES_THE.fullmatch(side) else side


def gerund(participle: str) -> str | None:
    """'destroying' for 'Destroyed'. None for a word that is not known to be a participle."""
    word = participle.lower()
    if re.fullmatch(r"[a-z]{2,}[^aei\W]ed|[a-z]+ued", word):
        return f"{word[:-2]}ing"
    return {"taken": "taking", "held": "holding", "sunk": "sinking"}.get(word)
