"""Reads a try: words for the open question, and parts such as `from t6: convoy to national-a`, between semicolons."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

from hotwash.domain.engine.edit_names import with_ids
from hotwash.domain.engine.questions import Answers
from hotwash.domain.engine.referee import Progress
from hotwash.domain.engine.table import Table
from hotwash.domain.errors import Refused, quoted, suggestion
from hotwash.domain.maps.board import Map
from hotwash.domain.maps.names import PlaceNames
from hotwash.domain.model import plain, remark
from hotwash.domain.ruleset import Convoy
from hotwash.domain.state import State, Unit
from hotwash.projections.phrases import capital, result_name
from hotwash.replays.log.lines import Line
from hotwash.replays.play import names
from hotwash.replays.play.edit_checks import new_names, read_edit_as
from hotwash.replays.play.groups import by_stem, stems
from hotwash.replays.play.words import quoted_words, split
from hotwash.replays.whatif.convoy_follower import convoys_in
from hotwash.replays.whatif.plan import LaterEdit, LaterOrder, Moment, Part
from hotwash.replays.whatif.plan_times import When, read_when

MOST_PARTS = 24
UMPIRE, STAY, TO, THEN = "umpire", "stay", "to", "then"

_PARTS = re.compile(r'(?:"(?:\\.|[^"\\])*"|[^;])+')
_EDIT = re.compile(rf"{UMPIRE}(?:\s*:|\s|$)", re.IGNORECASE)
_OF_A_UNIT = ("move", "change", "remove", "reveal", "conceal", "allow")
"""The edits whose first word may be a group."""


class PartRefused(Refused):
    """The refusal of one part of a plan. A page shows its `cause`, after the part's `name` if it could be read."""

    def __init__(self, text: str, cause: object, name: str = "") -> None:
        self.cause, self.name = capital(str(cause)), name
        super().__init__(f'The plan cannot be played at "{text[:200]}". {self.cause}')


class Try(NamedTuple):
    words: list[str]
    """For the open question and those that follow it."""
    parts: list[Part]


class Subject(NamedTuple):
    """The unit or group that the first so many words name."""

    name: str
    units: list[Unit]
    length: int
    convoy: Convoy | None = None

    @property
    def in_a_sentence(self) -> str:
        return re.sub(r"^The ", "the ", self.name)


class TryReader:
    """Reads one try for the position after event `n`, with only what `side` knew there."""

    def __init__(self, line: Line, n: int, ahead: Progress, side: str | None, sample: Callable[[], State]) -> None:
        self._line, self._n, self._side, self._sample = line, n, side, sample
        self._view = (ahead.state.view(side) if side else ahead.state).copy()
        """With the edits made that have been read so far."""
        self._is_an_answer = UMPIRE in getattr(ahead.question, "options", ())

    def read(self, text: str) -> Try:
        found, parts = Try([], []), [part.strip() for part in _PARTS.findall(text) if part.strip()]
        if len(parts) > MOST_PARTS:
            raise Refused(f"That plan has {len(parts):,} parts, and the limit is {MOST_PARTS}.")
        for part in parts:
            try:
                when, rest = read_when(part, self._view)
                if (edit := _EDIT.match(rest)) and (when or ":" in edit[0] or not self._is_an_answer):
                    found.parts.append(self._edit(part, when, quoted_words(rest[edit.end() :])))
                elif when:
                    found.parts.append(self._order(part, when, split(rest)))
                else:
                    found.words.extend(split(part))
            except Refused as cause:
                raise PartRefused(part, cause) from None
        return found

    def _edit(self, text: str, when: When | None, typed: Sequence[str]) -> LaterEdit:
        if when and when.repeats:
            raise Refused("An edit is made once, so give it one turn, such as t6.")
        view, verb = self._view, [plain(word) for word in typed[:1]]
        subject, present = None, [*view.units.values()]
        if verb and verb[0] in _OF_A_UNIT:
            subject = self._subject(present, typed[1:])
            subject = subject or (self._subject(self._with_those_to_come, typed[1:]) if when else None)
            if not subject and self._is_unknown_member(present, typed[1:]):
                raise self._no_unit(typed[1:])
        rest = typed[1 + (subject.length if subject else 0) :]
        if subject and rest and verb[0] in ("move", "allow"):
            rest = [" ".join(rest[1:] if rest[1:] and plain(rest[0]) == TO else rest)]
        firsts = [[unit.id] for unit in subject.units] if subject else [[]]
        edits = [[remark(word, "edit") for word in with_ids(view, [*verb, *first, *rest])] for first in firsts]
        if subject and subject.convoy and verb == ["move"]:
            edits += _back_aboard(subject.convoy, subject.units)
        past = self._line.events[: self._n]
        # An edit of a unit that has yet to arrive is checked in the trial games.
        for words in edits if not subject or subject.units[0].id in view.units else ():
            try:
                edit = read_edit_as(past, view, words, self._side)
            except Refused as cause:
                if meant := self._subject(present, typed):
                    example = f"{UMPIRE}: move {meant.in_a_sentence} to PLACE"
                    raise Refused(f"{cause} An edit begins with what to do, as in {example}.") from None
                raise
            new_names(past, edit, self._side, insist=False)
            edit.make(Table(view, self._line.referee.scenario, Answers()))
        said = [subject.in_a_sentence, *self._names(edits[0][2:])] if subject else self._names(edits[0][1:])
        name = f"{when.name}, the umpire's edit" if when else "The umpire's edit"
        what = " ".join([verb[0].replace("-", " "), f" {TO} ".join(said) if verb == ["move"] else ", ".join(said)])
        return LaterEdit(text, f"{name}: {what.strip()}", when.window.start if when else Moment(0), edits)

    def _order(self, text: str, when: When, typed: Sequence[str]) -> LaterOrder:
        if not typed:
            raise Refused("Say who does what, as in t6: UNIT to PLACE.")
        subject, typed = self._take_subject(typed)
        if subject is None:
            unknown = self._is_unknown_member(self._with_those_to_come, typed)
            if unknown or plain(typed[-1]) == STAY or TO in map(plain, typed):
                raise self._no_unit(typed)
            words = self._ids(typed)
            return LaterOrder(text, f"{when.name}: {', '.join(self._names(words))}", when.window, self._side, (), words)
        sides = {unit.side for unit in subject.units}
        if len(sides) > 1:
            raise Refused(f"{subject.name} has units of several sides. Name those of one.")
        about = self._view.opening.rulebook.sides[side := sides.pop()]
        if self._side not in (None, side):
            raise Refused(f"{subject.name} is not yours to order, and this what-if is from your side's view.")
        if about.automatic:
            raise Refused(f"{subject.name} takes no orders, since the rules play {about.name}. Use an umpire's edit.")
        words, goal, on_arrival = self._what(subject, typed)
        if convoy := subject.convoy:
            words, goal, on_arrival = [], *_convoy_course(convoy, self._view.opening.map, words, goal, on_arrival)
        said = [*self._names(words), *([f"head for {self._view.opening.map.name(goal)}"] if goal else [])]
        said += [f"then {' '.join(self._names(on_arrival))}"] if on_arrival else []
        name = f"{when.name}, {subject.in_a_sentence}: {', '.join(said) or 'stay in place'}"
        units = [unit.id for unit in subject.units]
        return LaterOrder(text, name, when.window, side, units, words, goal, on_arrival, convoy.id if convoy else None)

    def _take_subject(self, typed: Sequence[str]) -> tuple[Subject | None, Sequence[str]]:
        """The unit comes first, or after one word in a game whose orders begin with the verb."""
        for to_come in (False, True):
            for at in (0, 1):
                units = self._with_those_to_come if to_come else [*self._view.units.values()]
                if subject := self._subject(units, typed[at:]):
                    return subject, [*typed[:at], *typed[at + subject.length :]]
        return None, typed

    def _subject(self, units: Sequence[Unit], words: Sequence[str]) -> Subject | None:
        """A convoy's name wins over a group's, and a longer name over either."""
        if self._is_unknown_member(units, words):
            return None
        found, convoys = _unit_or_group(units, words), convoys_in(self._line.referee, self._view)
        known = PlaceNames(convoys)
        for convoy in convoys.values():
            known.add(convoy.id, convoy.name)
        named = names.longest(words, known.matches)
        if named is None or (found and found.length > named.length):
            return found
        convoy = convoys[named.ids[0]]
        return Subject(convoy.name, [self._view.units[unit] for unit in convoy.units], named.length, convoy)

    def _is_unknown_member(self, units: Sequence[Unit], words: Sequence[str]) -> bool:
        """Whether the words are like `Chalk 9` among chalks 1 to 4. That must not be read as all the chalks."""
        found = _unit_or_group(units, words)
        if not found or found.length != 1 or not "".join(words[1:2]).isdigit() or names.find(self._view, words[1:]):
            return False
        return all(re.match(rf"{re.escape(plain(words[0]))}-\d", unit.id) for unit in found.units)

    @cached_property
    def _with_those_to_come(self) -> list[Unit]:
        last = self._sample()
        return [unit for unit in (last.gone | last.units).values() if self._side in (None, unit.side)]

    def _no_unit(self, words: Sequence[str]) -> Refused:
        word = " ".join(words[:2]) if "".join(words[1:2]).isdigit() else words[0]
        known = {name for unit in self._view.units.values() for name in (unit.id, *stems(unit))}
        return Refused(f"There is no unit or group {quoted(word)}.{suggestion(plain(word), sorted(known))}")

    def _what(self, subject: Subject, typed: Sequence[str]) -> tuple[list[str], str | None, list[str]]:
        """An order's words, its goal, and the words for when it gets there."""
        board, plainly = self._view.opening.map, [plain(word) for word in typed]
        if not typed:
            raise Refused(f"{subject.name} needs something to do: an order, {STAY}, or {TO} PLACE.")
        if plainly == [STAY]:
            return [], None, []
        if TO not in plainly:
            words = self._ids(typed)
            return ([], words[0], words[1:]) if words[0] in board.places else (words, None, [])
        at = plainly.index(TO)
        rest = typed[at + 1 :]
        if (place := names.find(self._view, rest, units=False)) is None:
            hint = suggestion("-".join(plainly[at + 1 :]), board.places) or suggestion("".join(rest[:1]), board.places)
            raise Refused(f"There is no place {quoted(' '.join(rest))}.{hint}" if rest else "Say to which place.")
        if len(place.ids) > 1:
            raise names.ambiguous(self._view, rest, place, "")
        after = [word for word in rest[place.length :] if plain(word) != THEN]
        return self._ids(typed[:at]), place.ids[0], self._ids(after)

    def _ids(self, typed: Sequence[str]) -> list[str]:
        """The words, with an id for each name. A first word such as `fire` is not taken for the Fire Station."""
        view, words = self._view, list[str]()
        while typed:
            named = names.find(view, typed)
            if named and named.length == 1 and not (words or view.opening.map.matches(typed[0])):
                named = names.find(view, typed, places=False)
            if named and named.length > 1 and len(named.ids) > 1:
                raise names.ambiguous(view, typed, named, "")
            length = named.length if named else 1
            words.append(named.ids[0] if named and len(named.ids) == 1 else plain(typed[0]))
            typed = typed[length:]
        return words

    def _names(self, words: Sequence[str]) -> list[str]:
        return [result_name(self._view, word) for word in words]


def _unit_or_group(units: Sequence[Unit], words: Sequence[str]) -> Subject | None:
    """A unit by its id or name, or else all whose ids or names begin alike, be they only one."""
    members = {stem: [unit for unit in units if stem in stems(unit)] for unit in units for stem in stems(unit)}
    members |= {unit.id: [unit] for unit in units}
    known = PlaceNames(members)
    for unit in units:
        known.add(unit.id, unit.name)
    if (named := names.longest(words, known.matches)) is None:
        return None
    if len(named.ids) > 1:
        raise Refused(f"{quoted(' '.join(words[: named.length]))} could be {' or '.join(named.ids)}. Say which.")
    found = members[named.ids[0]]
    group = next((group["name"] for group in by_stem(found) if group["id"] == named.ids[0]), None)
    return Subject(group or found[0].name, found, named.length)


def _convoy_course(
    convoy: Convoy, board: Map, words: Sequence[str], goal: str | None, on_arrival: list[str]
) -> tuple[str | None, list[str]]:
    """A convoy's goal, and its word for when it gets there. A word such as `leave` says both."""
    if not goal and len(words) == 1 and words[0] in convoy.exits:
        return convoy.exits[words[0]], [*words]
    if (way_out := convoy.exits.get(" ".join(on_arrival))) and way_out != goal:
        raise Refused(f"{convoy.name} can {on_arrival[0]} only from {board.name(way_out)}.")
    if (words and not goal) or (on_arrival and not way_out):
        choices = ", ".join([STAY, f"{TO} PLACE", *convoy.exits])
        raise Refused(f"{convoy.name} takes only one of these: {choices}. For another order, name one of its units.")
    return goal, on_arrival


def _back_aboard(convoy: Convoy, units: Sequence[Unit]) -> list[list[str]]:
    """Units are moved one at a time, and the rules may put down a rider whose vehicle has gone ahead."""
    return [
        ["change", u.id, f"{trait}={convoy.id}"] for u in units for trait in u.traits if u.traits[trait] == convoy.id
    ]
