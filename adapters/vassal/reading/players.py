"""Player ids, which are passwords: each becomes a name, and is blanked wherever else it turns up."""

import re
from collections.abc import Callable, Iterator
from html import escape
from typing import TypeVar, cast

from hotwash.domain.errors import Refused
from hotwash.domain.model import Model

NOBODY = "nobody"
"""Who owns a face-down card. VASSAL uses the same word."""

BLANK = "[removed]"
MOST_PLAYERS = 200

_SHORTEST = 4

_FEW = 5
"""A word in more texts than this is one of the game's ordinary words."""

_CERTAIN = 16
"""No password this long is in a name by chance."""

_TYPED = frozenset({"text", "description", "value", "not_understood"})
"""The fields that people type during play. The others hold names that a designer or a player made public."""

_OURS = frozenset({"kind", "date", "colour", "background"})

Part = TypeVar("Part")


class Player(Model):
    name: str
    side: str | None = None


class Roster:
    """The only holder of a file's ids, for as long as it is being read."""

    def __init__(self) -> None:
        self._names: dict[str, str] = {}
        self._secrets: set[str] = set()
        self._unknown = 0
        self.players: dict[str, Player] = {}

    def join(self, password: str, name: str, side: str) -> None:
        name = self._add(password, name) if name else self.name(password)
        self.players[name] = Player(name=name, side=None if side in ("", "<observer>") else side)

    def keep_secret(self, password: str) -> None:
        if password:
            self._secrets.add(password)
        if max(len(self._secrets), len(self.players)) > MOST_PLAYERS:
            raise Refused(f"It has more than {MOST_PLAYERS} players, which no game has. Ask for another copy.")

    def name(self, password: str) -> str:
        """Whose id this is. Those who never joined are numbered in the order that they appear."""
        if password == NOBODY:
            return self._names.get(password, NOBODY)
        if password not in self._names:
            self._unknown += 1
            self._add(password, f"Unknown player {self._unknown}")
        return self._names[password]

    def owner(self, password: str) -> str | None:
        """Who an id field names, if anyone. An empty one is a player's only if someone has joined with no password."""
        return None if password == "null" or not (password or password in self._names) else self.name(password)

    def speaker(self, shown: str) -> str:
        """The player that a chat line means: a module may show a side in place of a name, or both."""
        if shown in self.players:
            return shown
        words = set(re.findall(r"\w+", shown))
        named = [name for name in self.players if name in words]
        sided = [player.name for player in self.players.values() if player.side == shown]
        return named[0] if len(named) == 1 else sided[0] if len(sided) == 1 else shown

    def is_in_an_id(self, word: str) -> bool:
        return any(word in secret or (len(secret) >= _SHORTEST and secret in word) for secret in self._secrets)

    def blanked(self, whole: Part) -> Part:
        """A model with every password out of its text.

        One that could not be there by chance is blanked where it stands. For an ordinary word the words round the
        blank would give it away, so the whole text goes. One that is very short, is a name in the game or is all over
        it stays, since nothing marks it as a password until it is blanked.
        """
        texts: dict[str, set[str]] = {"typed": set(), "constant": set(), "name": set()}
        for text, field in _texts(whole):
            texts["typed" if field in _TYPED else "constant" if field == "constants" else "name"].add(text)
        every = set[str]().union(*texts.values())
        names, constants, joined = "\n".join(texts["name"]), "\n".join(texts["constant"]), "\n".join(every)
        changed: dict[str, str] = {}
        for password in sorted(self._secrets - self.players.keys(), key=lambda secret: (-len(secret), secret)):
            public = names if _is_distinctive(password) else f"{names}\n{constants}"
            if len(password) < _CERTAIN and _as_word(password, re.IGNORECASE).search(public):
                continue
            for form in dict.fromkeys((password, escape(password), " ".join(password.split()))):
                if len(form) >= _SHORTEST and form in joined:
                    _blank(form, every, changed)
        return _replaced(whole, lambda text: changed.get(text, text)) if changed else whole

    def _add(self, password: str, name: str) -> str:
        self.keep_secret(password)
        self._names[password] = name
        return name


def _is_distinctive(password: str) -> bool:
    return len(password) >= 12 or (len(password) >= 6 and not password.isalpha() and not password.isdigit())


def _as_word(password: str, flags: int = 0) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w){re.escape(password)}(?!\w)", flags)


def _blank(password: str, texts: set[str], changed: dict[str, str]) -> None:
    holding = [text for text in texts if password in text]
    if _is_distinctive(password):
        changed.update({text: changed.get(text, text).replace(password, BLANK) for text in holding})
    elif not (password.isdigit() and len(password) == _SHORTEST):  # which reads as a hex or a year
        holding = list(filter(_as_word(password).search, holding))
        if len(holding) <= _FEW:
            changed.update(dict.fromkeys(holding, BLANK))


def _texts(whole: object) -> Iterator[tuple[str, str]]:
    """Every string in a model, with the name of the field that holds it."""
    waiting = [(whole, "")]
    while waiting:
        part, field = waiting.pop()
        if isinstance(part, str):
            yield part, field
        elif isinstance(part, tuple):
            waiting += [(item, field) for item in part]
        elif isinstance(part, dict):
            waiting += [(item, field) for item in part.items()]
        elif part is not None and not isinstance(part, (int, float)):
            waiting += [(value, name) for name, value in vars(part).items() if name not in _OURS]


def _replaced(part: Part, change: Callable[[str], str]) -> Part:
    if isinstance(part, str):
        return cast(Part, change(part))
    if isinstance(part, tuple):
        return cast(Part, tuple(_replaced(item, change) for item in part))
    if isinstance(part, dict):
        return cast(Part, dict(_replaced(item, change) for item in part.items()))
    if isinstance(part, Model):
        fields = {field: _replaced(value, change) for field, value in vars(part).items() if field not in _OURS}
        return part.model_copy(update=fields)
    return part
