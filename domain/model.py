"""The base of everything that is stored or read from a scenario, and the plain values that it may hold."""

import re
import unicodedata
from collections.abc import Collection
from typing import Annotated, TypeAlias

from pydantic import BaseModel, ConfigDict, StringConstraints

from hotwash.domain import limits
from hotwash.domain.errors import Refused, quoted, unknown

WORD = r"^[a-z][a-z0-9-]{0,63}$"
COLOUR = r"^#[0-9a-fA-F]{6}$"

Word: TypeAlias = Annotated[str, StringConstraints(pattern=WORD)]
"""An id that a player can type: it begins with a letter, so it never looks like dice."""

Colour: TypeAlias = Annotated[str, StringConstraints(pattern=COLOUR)]
Value: TypeAlias = bool | int | float | str | tuple[str, ...]

Audience: TypeAlias = tuple[str, ...] | None
"""The sides that may see something. None is everyone; no sides is the umpire alone."""

SPECTATOR = "spectator"
"""The viewpoint that sees only what every side sees, unless a side has this id."""


class Model(BaseModel):
    """Frozen and strict: `"3"` is not a number, and an unknown key is an error."""

    model_config = ConfigDict(
        frozen=True,
        strict=True,
        extra="forbid",
        allow_inf_nan=False,
        defer_build=True,
    )


class Values(dict[str, Value]):
    """A unit's traits or a game's markers. What is absent reads as nothing: 0, "", () or False."""

    __slots__ = ()

    def number(self, name: str, default: int = 0) -> int:
        value = self.get(name)
        return int(value) if isinstance(value, (int, float)) else default

    def text(self, name: str, default: str = "") -> str:
        value = self.get(name)
        return value if isinstance(value, str) else default

    def words(self, name: str) -> tuple[str, ...]:
        value = self.get(name)
        return value if isinstance(value, tuple) else ()

    def flag(self, name: str) -> bool:
        return bool(self.get(name))


def is_bookkeeping(name: str) -> bool:
    """Traits and markers named with a leading underscore are the rules' own, and are not shown to players."""
    return name.startswith("_")


def sees(side: str | None, audience: Audience) -> bool:
    """Whether a side is in an audience. No side at all is the umpire, who sees everything."""
    return side is None or audience is None or side in audience


def plain(word: str) -> str:
    """A typed word as ids are written: lower case, no accents, ordinary hyphens."""
    if word.isascii():
        return word.strip().lower()
    letters = unicodedata.normalize("NFKD", word.strip().casefold())
    return "".join(
        "-" if unicodedata.category(letter) == "Pd" or letter == "\N{MINUS SIGN}" else letter
        for letter in letters
        if unicodedata.category(letter) not in ("Mn", "Cf")
    )


def known(what: str, word: str, names: Collection[str]) -> str:
    """A typed word as one of these ids, or a refusal that lists them."""
    if plain(word) not in names:
        raise unknown(what, word, names)
    return plain(word)


def is_word(text: str) -> bool:
    """Whether this could be an id."""
    return re.fullmatch(WORD, text) is not None


def new_word(word: str) -> str:
    """A typed word as a new id or name."""
    if not is_word(plain(word)):
        raise Refused(f"{quoted(word)} cannot be an id. Use letters, digits and hyphens, beginning with a letter.")
    return plain(word)


def remark(text: str, what: str) -> str:
    """A user's own text, such as a note or a reason, made fit to store."""
    if not text.strip():
        raise Refused(f"The {what} is empty.")
    if len(text) > limits.NOTE_LENGTH:
        raise Refused(f"The {what} has {len(text):,} characters, and the limit is {limits.NOTE_LENGTH:,}.")
    # A terminal in the wrong encoding hands over bytes that are no character at all.
    return text.strip().encode("utf-8", "replace").decode()


def titled(word: str) -> str:
    """A name for something that has only an id."""
    return word.replace("-", " ").title()
