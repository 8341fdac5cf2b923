"""Other values for a scenario's keys, and the event that puts them in force in a game under way."""

import json
import tomllib
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from typing import Any, NamedTuple, Self

from hotwash.domain import events as ev
from hotwash.domain import registry
from hotwash.domain.errors import Refused, quoted, unknown
from hotwash.domain.model import plain, remark
from hotwash.domain.rulebook import Rulebook
from hotwash.domain.scenarios import loading
from hotwash.domain.scenarios.base import Scenario
from hotwash.domain.scenarios.files import scenario_data
from hotwash.domain.state import changed_fixture

_LABELS = ("name", "title", "briefing")
"""What a game is called. A whole file may say otherwise, and is not heeded."""
_AT_THE_START = {
    "options": "optional rules are chosen when it starts",
    "readings": "a reading is changed as a reading, by its own id",
    **dict.fromkeys(_LABELS, "it keeps its name, title and briefing"),
}
FIXED_KEYS = ("ruleset", "sides", "phases", "map", *_AT_THE_START)
"""The parts of a scenario that have nothing for a ruling to change."""
_PIN = "scenario."


class Amendment(NamedTuple):
    """Values by dotted key. None leaves a key out, so that it has its default."""

    values: dict[str, Any]
    origin: str = "The change"

    @classmethod
    def of(
        cls, opening: ev.GameStarted, values: Mapping[str, object] | None = None, rules: tuple[str, str] | None = None
    ) -> Self | None:
        """What a user asks for, if anything: a TOML file's text and name as `rules`, and then single values."""
        if not (values or rules):
            return None
        data = loading.scenario_of(opening).model_dump(mode="json")
        wanted = _from_file(data, *rules) if rules else {}
        data = _with(data, wanted)
        for typed, value in (values or {}).items():
            key = ".".join(plain(part) if len(part) > 1 else part for part in typed.split("."))
            _holder(data, key, adding=False)
            wanted[key] = value
        return cls(wanted, rules[1] if rules else "The change")

    @property
    def pins(self) -> list[str]:
        """Its keys, written so that they can be listed among the ids of readings."""
        return [_PIN + key for key in self.values]

    def event(self, opening: ev.GameStarted, author: str, reason: str) -> ev.RulesChanged:
        """The change from the rules of `state.opening`. One that cannot apply to a game under way is refused."""
        before = loading.scenario_of(opening)
        data = _with(before.model_dump(mode="json"), self.values)
        if data.get("ruleset") != opening.ruleset:
            raise _refusal(self.origin, f"it has another rule set, and this game's is {opening.ruleset}")
        after = loading.check_scenario(data, self.origin)
        if cause := _unfit(before, after):
            raise _refusal(self.origin, cause)
        return ev.RulesChanged(
            changes=tuple(_differences(before.model_dump(mode="json"), after.model_dump(mode="json"))),
            author=remark(author, "author"),
            reason=remark(reason, "reason"),
            version=registry.ruleset(opening.ruleset).version,
            turns=after.turns,
            rulebook=_amended(opening.rulebook, loading.rulebook_of(before), loading.rulebook_of(after)),
            scenario=after.model_dump(mode="json"),
        )


def typed_values(words: Iterable[str]) -> dict[str, object]:
    """`KEY=VALUE` words. A value is written as in TOML or JSON, except that text needs no quotes."""
    values: dict[str, object] = {}
    for word in words:
        key, _, text = (part.strip() for part in word.partition("="))
        if not key or not text:
            raise Refused(f"{quoted(word)} is not written KEY=VALUE, as in turns=8.")
        values[key] = text
        with suppress(ValueError, RecursionError):
            values[key] = json.loads(text)
        with suppress(ValueError, RecursionError):
            values[key] = tomllib.loads(f"value = {text}")["value"]
    return values


def as_typed(change: ev.ValueChange) -> str:
    """A change as `typed_values` reads it, with no white space."""
    return f"{change.key}=" + json.dumps(change.value, separators=(",", ":")).replace(" ", "\\u0020")


def repeated(event: ev.RulesChanged, pinned: Collection[str] = ()) -> Amendment:
    """A logged change, to be made again on another line, less whatever would disturb the `pins` of another."""
    pins = [pin.removeprefix(_PIN) + "." for pin in pinned if pin.startswith(_PIN)]
    free = (c for c in event.changes if not any(f"{c.key}.".startswith(p) or p.startswith(f"{c.key}.") for p in pins))
    return Amendment({change.key: change.value for change in free})


def true_changes(opening: ev.GameStarted, event: ev.RulesChanged) -> tuple[ev.ValueChange, ...]:
    """What a logged event does change, in today's keys. One that misstates that, or could not be made, is refused."""
    installed, claimed = registry.ruleset(opening.ruleset).version, event.applied_to(opening)
    if event.version < opening.version:
        raise Refused(f"It goes back from version {opening.version} of the rules to version {event.version}.")
    whole = loading.scenario_of(claimed).model_dump(mode="json")
    absent = dict.fromkeys(loading.scenario_of(opening).model_dump(mode="json"))
    made = Amendment(absent | whole).event(opening, event.author, event.reason)
    same = (made.changes, made.rulebook.kinds) == (event.changes, event.rulebook.kinds)
    if made.turns != event.turns or (event.version >= installed and not same):
        raise Refused("The scenario that it puts in force does not differ from the last as it says.")
    return made.changes


def _from_file(data: dict[str, Any], text: str, origin: str) -> dict[str, Any]:
    """A whole scenario takes the place of the game's. A file that names no rule set holds only what changes."""
    given = scenario_data(text, origin)
    if "ruleset" not in given:
        return dict(_leaves(data, given))
    whole = loading.parse_scenario(text, origin).model_dump(mode="json")
    return {key: whole.get(key) for key in data | whole if key not in _LABELS}


def _leaves(old: Any, new: dict[str, Any], path: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in new.items():
        if not (isinstance(value, dict) and isinstance(old.get(key), dict)):
            yield path + key, value
        elif _has_dots(value):
            yield path + key, old[key] | value
        else:
            yield from _leaves(old[key], value, f"{path}{key}.")


def _differences(old: Any, new: Any, key: str = "") -> Iterator[ev.ValueChange]:
    if old == new:
        return
    if (
        isinstance(old, list)
        and isinstance(new, list)
        and len(old) == len(new)
        and all(isinstance(item, dict) for item in old + new)
    ):
        old, new = ({str(index): item for index, item in enumerate(items)} for items in (old, new))
    if isinstance(old, dict) and isinstance(new, dict) and not _has_dots(old | new):
        for part in old | new:
            yield from _differences(old.get(part), new.get(part), f"{key}.{part}" if key else part)
    else:
        yield ev.ValueChange(key=key, was=old, value=new)


def _has_dots(table: Mapping[str, object]) -> bool:
    """Whether a table has keys that a dotted key could not name, so that it must change as a whole."""
    return any("." in key or "=" in key or key != "".join(key.split()) for key in table)


def _with(data: dict[str, Any], values: Mapping[str, object]) -> dict[str, Any]:
    data = deepcopy(data)
    for key, value in values.items():
        holder, slot = _holder(data, key, adding=True)
        if value is None and isinstance(holder, dict):
            holder.pop(slot, None)
        else:
            holder[slot] = deepcopy(value)
    return data


def _holder(data: Any, key: str, *, adding: bool) -> tuple[Any, str | int]:
    """The table or list that a dotted key ends in, and its last part. With `adding`, that part may be new."""
    part, _, rest = key.partition(".")
    parts = [*data] if isinstance(data, dict) else [*map(str, range(len(data)))] if isinstance(data, list) else []
    if part not in parts and not (adding and not rest and isinstance(data, dict)):
        raise unknown("scenario key", part, parts)
    slot = int(part) if isinstance(data, list) else part
    return _holder(data[slot], rest, adding=adding) if rest else (data, slot)


def _unfit(before: Scenario, after: Scenario) -> str | None:
    if part := changed_fixture(loading.rulebook_of(before), loading.rulebook_of(after)):
        return f"it has other {part}, which the events so far depend on"
    if before.board.chart != after.board.chart:
        return "it has another map, which the events so far depend on"
    if not set(loading.pictures_of(after)) <= set(loading.pictures_of(before)):
        return "it has pictures that the game does not hold"
    return next((why for key, why in _AT_THE_START.items() if getattr(before, key) != getattr(after, key)), None)


def _refusal(origin: str, cause: str) -> Refused:
    return Refused(f"{origin} cannot apply to a game under way: {cause}. Leave that as it is, or start a new game.")


def _amended(stored: Rulebook, before: Rulebook, after: Rulebook) -> Rulebook:
    """The game's own rulebook, with the entries that the change touches. A rule that goes keeps its text."""
    changed: dict[str, Any] = {}
    for part in ("phases", "kinds", "statuses", "rules", "readings", "options"):
        kept, old, new = (getattr(book, part) for book in (stored, before, after))
        touched = {name: entry for name, entry in new.items() if entry != old.get(name)}
        changed[part] = kept | {name: entry for name, entry in touched.items() if name in kept or part == "rules"}
    return stored.model_copy(update=changed)
