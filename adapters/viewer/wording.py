"""Rewords prompts, refusals and remedies for a page, which has names and buttons in place of ids and flags."""

import re

from hotwash.domain.events import GameStarted
from hotwash.domain.state import State
from hotwash.projections.phrases import capital, name_of, result_name, rule_title, trail
from hotwash.projections.readings import reading_in_words
from hotwash.projections.rule_changes import key_name
from hotwash.replays.disputes.remedies import RemedyInfo, remedy_text
from hotwash.replays.play.words import settings

_QUOTED_OR_ID = re.compile(r"(?<!\w)'[^']*'(?!\w)|(?<![\w-])[a-z][a-z0-9]*(?:-[a-z0-9]+)*(?![\w-])")
_RULE = re.compile(r"\(Rule: ([\w-]+)\.\)")
_CHANGED_KEY = re.compile(r"(?:^|(?<=; ))[\w.-]+(?= (?:is|has) )")
_FOR_A_TERMINAL = re.compile(
    r": --[a-z]+ [A-Z]+(?=\.)"
    r"|, or 'roll' to let the engine roll"
    r"| The choices are: .*"
    r"|(?<=\.) [^.']*(?:`hotwash |`branch`| --[a-z]+)[^.']*\."
)


def in_names(text: str, state: State) -> str:
    """The text with a name for each id in it. Plain words, what was typed, and names already there are left alone."""

    def named(found: re.Match[str]) -> str:
        word = found[0]
        name = name_of(state, word)
        begins_sentence = text[: found.start()].rstrip()[-1:] in ("", ".")
        is_id = not word.isalpha() or (begins_sentence and state.anyone(word) is not None)
        return name if is_id and not _within(name, text, found.start()) else word

    return _QUOTED_OR_ID.sub(named, text)


def _within(name: str, text: str, at: int) -> bool:
    """Whether this position is part of the name as it stands in the text, as `c3` is of `Farm c3`."""
    return any(found.start() <= at < found.end() for found in re.finditer(re.escape(name), text))


def order_name(words: str, state: State) -> str:
    """An order as its buttons would spell it. One typed in names stays as it is."""
    return words if words != words.lower() else trail(capital(result_name(state, word)) for word in words.split())


def refusal_text(text: str, state: State) -> str:
    """A refusal without its advice about commands and flags, and with its rule's title."""
    plain = _RULE.sub(lambda found: f"(Rule: {rule_title(state.opening, found[1])}.)", _FOR_A_TERMINAL.sub("", text))
    return in_names(plain, state)


def remedy_in_words(opening: GameStarted, ruling: RemedyInfo) -> str:
    if ruling["remedy"] == "rules":
        named = _CHANGED_KEY.sub(lambda found: key_name(opening, found[0]), ruling["refers_to"] or "")
        return remedy_text({"remedy": "rules", "refers_to": named, "holds": ruling["holds"]})
    if ruling["remedy"] != "reading":
        return remedy_text(ruling)
    readings = settings((ruling["refers_to"] or "").split()).items()
    said = " and ".join(reading_in_words(opening, name, value) for name, value in readings)
    return remedy_text({"remedy": "reading", "refers_to": said, "holds": ruling["holds"]})
