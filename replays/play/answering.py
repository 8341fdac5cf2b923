"""Starts a stored game, finds its open question, and answers it by typed words, bots or the umpire."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import dropwhile
from typing import NamedTuple

from hotwash.domain import events as ev
from hotwash.domain.engine.bots import Automatic
from hotwash.domain.engine.dice import derive_key
from hotwash.domain.engine.edit_names import with_ids
from hotwash.domain.engine.questions import (
    Answers,
    Choice,
    Chosen,
    Draw,
    Drawn,
    Question,
    Roll,
    Rolled,
    Unanswered,
)
from hotwash.domain.engine.referee import Progress, Referee
from hotwash.domain.engine.umpire import read_edit
from hotwash.domain.errors import Illegal, Refused, Stale, quoted
from hotwash.domain.model import known, remark
from hotwash.domain.scenarios.amendments import Amendment
from hotwash.domain.scenarios.loading import check_readings
from hotwash.domain.state import State
from hotwash.projections.secrecy import keeps_secrets
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.journal import GAME_MASTER, ROOT, SettingsChanged
from hotwash.replays.log.lines import Line
from hotwash.replays.log.receipts import read_receipt
from hotwash.replays.play.bots import BOTS, advisers, seated
from hotwash.replays.play.draft import Draft
from hotwash.replays.play.edit_checks import new_names, read_edit_as
from hotwash.replays.play.plans import Plan, Planner
from hotwash.replays.play.players import Player
from hotwash.replays.play.rule_changes import rules_inputs
from hotwash.replays.play.table_words import TableWords
from hotwash.replays.play.unlogged import check_logged
from hotwash.replays.play.words import Words, split


@dataclass(frozen=True)
class Played:
    """What a command did to a line: it added the events after `start`, and stopped at `question`."""

    start: int
    state: State
    question: Question | None
    refusal: Illegal | None = None
    """Set when a bad word came after an engine roll or a reveal, so that play up to it was kept."""
    unused: list[str] = field(default_factory=list)
    new: list[str] = field(default_factory=list)
    """The traits or the marker that an edit has brought into the game."""
    plan: Plan | None = None
    """What is left of a group's order, or of a destination given ahead. Pass it to `do` with the next answer."""
    notices: list[str] = field(default_factory=list)
    """Sentences for the player: who was skipped, who fell short, and what was dropped from the plan."""


def seed_key(seed: int | None) -> list[ev.DiceKeyed]:
    return [] if seed is None else [ev.DiceKeyed(seen_by=(), key=derive_key("seed", seed))]


def begin(opening: ev.GameStarted, seed: int | None) -> list[ev.Event]:
    """A new game's events, up to its first question."""
    referee = Referee(opening)
    answers = Words([], opening.dice, Automatic(referee, {}))
    progress = referee.play(State.start(opening), [], answers, seed_key(seed))
    check_logged(State.start(opening), progress)
    return [opening, *progress.events]


def play_on(line: Line, answers: Answers, inputs: Sequence[ev.Input] = (), n: int | None = None) -> Progress:
    """Play on from event `n`, or from the end, and write nothing."""
    return Draft.at(line, n).play(answers, inputs)


def look_ahead(line: Line, n: int | None = None) -> Progress:
    """The open question, with whatever the rules do on the way to it. Nothing is rolled or written."""
    state = line.state(n)
    if state.over and line.step_start(state.n) == state.n:
        return Progress([], state)
    return play_on(line, Answers(), n=n)


def words_for(
    line: Line, words: Iterable[str], seats: Mapping[str, str] | None = None, mode: ev.DiceMode | None = None
) -> Words:
    """A source of answers for words that are typed at the end of a line. It ignores the table's settings."""
    return Words(words, mode or line.opening.dice, seated(line.referee, seats or {}), _just_forced(line.events))


def _just_forced(events: Sequence[ev.Event]) -> list[str]:
    forced: list[str] = []
    for event in reversed(events):
        if isinstance(event, ev.ChoiceMade) and event.by == ev.FORCED:
            forced.insert(0, event.choice)
        elif isinstance(event, ev.CardDrawn) and is_forced_draw(event):
            forced.insert(0, event.card)
        elif isinstance(event, ev.ChoiceMade) or getattr(event, "source", None) == "typed":
            break
    return forced


def refusal_of(progress: Progress, answers: Words) -> Illegal | None:
    """Why a row of words could not all be used, if so."""
    answers.skip_forced()
    if not progress.refusal:
        answers.skip_named(progress.state)
    if progress.refusal or answers.used == len(answers.words):
        return progress.refusal
    return answers.stray_faces() or Illegal(
        f"The game is over, so {quoted(answers.words[answers.used])} answers nothing."
    )


def is_forced_draw(event: ev.Event) -> bool:
    """Whether this is a draw from cards that were all alike, which answers itself."""
    return isinstance(event, ev.CardDrawn) and event.copies is not None and event.copies == event.among


def is_chance(event: ev.Event) -> bool:
    """Whether this is a roll, or a draw that could have gone another way."""
    return isinstance(event, ev.DiceRolled | ev.CardDrawn) and not is_forced_draw(event)


def is_engine_chance(event: ev.Event) -> bool:
    return is_chance(event) and getattr(event, "source", None) == "engine"


def reveals_information(event: ev.Event) -> bool:
    """Whether the engine has rolled, drawn or revealed something here."""
    return isinstance(event, ev.UnitRevealed) or is_engine_chance(event)


def must_stand(line: Line, events: Sequence[ev.Event], player: Player | None = None) -> bool:
    """Whether these new events are kept though a later word is refused, since the refusal could tell what came of them.

    A seat may be an opponent's. So where there are secrets, any order of its that has had an effect stands.
    """
    if any(map(reveals_information, events)):
        return True
    if player is None or player.side is None:
        return False
    since = dropwhile(lambda event: not getattr(event, "player", None), events)
    had_effect = any(not (isinstance(event, ev.ChoiceMade) and event.side == player.side) for event in since)
    return had_effect and keeps_secrets([*line.events, *events], player.side)


class Trial(NamedTuple):
    """What `do` would write, and would say. Any dice that the engine has rolled in it must not be shown."""

    progress: Progress
    refusal: Illegal | None
    unused: list[str]
    plan: Plan | None
    notices: list[str]


def trial(
    log: GameLog,
    line: Line,
    words: str | Iterable[str],
    *,
    n: int | None = None,
    seats: Mapping[str, str] | None = None,
    side: str | None = None,
    plan: Plan | None = None,
    player: Player | None = None,
) -> Trial:
    """Play words as `do` would, from event `n` or the end, and write nothing."""
    typed, n = split(words), len(line) if n is None else n
    answers = TableWords(typed, line, log.journal.settings, seats or {}, _just_forced(line.events[:n]))
    answers.side = side
    planner = Planner(answers, log.journal, line, n, plan, player)
    progress = planner.play()
    if player:
        progress.events = player.signed(progress.events)
    refusal = refusal_of(progress, answers)
    return Trial(progress, refusal, typed[answers.used :], planner.plan(), planner.notices)


def do(
    log: GameLog,
    line: Line,
    words: str | Iterable[str],
    *,
    seats: Mapping[str, str] | None = None,
    expect: str | None = None,
    side: str | None = None,
    plan: Plan | None = None,
    player: Player | None = None,
) -> Played:
    """Answer successive questions, under the table's settings. A `side` may answer only its own.

    Words may be names, a group's order, or a destination ahead of its roll. `plan` is the last `Played.plan`.
    Bots answer for the sides in `seats` too, for this call only. `expect` is a receipt or a `question_id`.
    A `player` may answer only what is theirs, and the log names them.
    """
    if expect is not None:
        check_expected(log, line, expect)
    tried = trial(log, line, words, seats=seats, side=side, plan=plan, player=player)
    if tried.refusal and not must_stand(line, tried.progress.events, player):
        raise tried.refusal
    played = replace(_append(log, line, tried.progress), plan=tried.plan, notices=tried.notices)
    if tried.refusal:
        return replace(played, question=look_ahead(line).question, refusal=tried.refusal, unused=tried.unused)
    return played


def question_id(log: GameLog, line: Line) -> str:
    """Names the open question. Unlike a receipt it holds no hash of play, so a side may be given it."""
    return f"q{len(line)}-{[ROOT, *log.journal.forks].index(line.stream)}"


def check_expected(log: GameLog, line: Line, expect: str) -> None:
    """Raise `Stale` unless a receipt or a `question_id` is that of the line as it stands."""
    asked = re.fullmatch(r"q[0-9]+-[0-9]+", expect)
    if not (expect == question_id(log, line) if asked else read_receipt(expect).is_head_of(line)):
        since = "that question was asked" if asked else "that receipt"
        raise Stale(f"The game has moved on since {since}. Nothing was written: look again.")


def resume(log: GameLog, line: Line, plan: Plan | None = None, side: str | None = None) -> Played:
    """Let the seated bots, the engine's dice and the standing answers play on, until a person is needed.

    Every function here that writes does so itself. Call it on a line that came about in another way, such as a branch.
    A `plan`, which is `side`'s, is carried on too. With neither that nor settings it writes nothing.
    """
    if not (log.journal.settings.in_use or plan):
        ahead = look_ahead(line)
        return Played(len(line), ahead.state, ahead.question)
    return do(log, line, (), plan=plan, side=side if plan else None)


class _AutoPlay(Automatic):
    """Bots that stop when a given turn is reached, or when a side with no bot must answer."""

    def __init__(self, line: Line, settings: SettingsChanged, seats: Mapping[str, str], until: int | None) -> None:
        super().__init__(line.referee, seats, advisers(line.referee, seats))
        self._table, self._until = TableWords((), line, settings), until
        self._endless = all(
            about.automatic or side in settings.bots for side, about in line.opening.rulebook.sides.items()
        )

    def choose(self, question: Choice, state: State) -> Chosen:
        if self._time_up(state) and self._endless:
            raise Unanswered(question)
        if self._time_up(state) or question.side not in self.seats:
            return self._table.choose(question, state)
        return super().choose(question, state)

    def roll(self, question: Roll, state: State) -> Rolled:
        self._offer(question, state)
        return super().roll(question, state)

    def draw(self, question: Draw, state: State) -> Drawn:
        self._offer(question, state)
        return super().draw(question, state)

    def _offer(self, question: Roll | Draw, state: State) -> None:
        theirs = question.side not in self.seats and not state.opening.rulebook.sides[question.side].automatic
        if (theirs or self._time_up(state)) and self._table.person_rolls(question, state):
            raise Unanswered(question)

    def _time_up(self, state: State) -> bool:
        return self._until is not None and state.turn >= self._until


def bot_seats(line: Line, bot: str, sides: Iterable[str] = (), side: str | None = None) -> dict[str, str]:
    """Seats for one bot: these sides, or with none named, all that `side` may give away."""
    named = [known("side", word, line.opening.rulebook.sides) for word in sides]
    check_seats(line, named, side)
    return dict.fromkeys(named or own_seats(line, side), known("bot", bot, BOTS))


def check_seats(line: Line, seats: Iterable[str], side: str | None) -> None:
    """Refuse to let one side hand another's choices to a bot."""
    for seat in seats:
        if seat in line.opening.rulebook.sides and seat not in own_seats(line, side):
            raise Refused(f"Only the umpire may give {seat} to a bot. As {side}, a bot can play only {side}.")


def own_seats(line: Line, side: str | None) -> list[str]:
    return [name for name, about in line.opening.rulebook.sides.items() if side in (None, name) or about.automatic]


def auto(log: GameLog, line: Line, seats: Mapping[str, str], turns: int | None = None) -> Played:
    """Bots play their sides, with engine dice, to the end or for so many turns. The present turn is the first."""
    if turns is not None and turns < 1:
        raise Refused(f"The number of turns must be 1 or more, not {turns}.")
    until = None if turns is None else max(line.state().turn, 1) + turns
    return _append(log, line, play_on(line, _AutoPlay(line, log.journal.settings, seats, until)))


def edit_input(state: State, words: Sequence[str], author: str, reason: str) -> ev.UmpireEdited:
    stored = tuple(remark(word, "edit") for word in words)
    return ev.UmpireEdited(
        seen_by=read_edit(state, stored).seen_by,
        words=stored,
        author=remark(author, "author"),
        reason=remark(reason, "reason"),
    )


def reading_inputs(state: State, readings: Mapping[str, str], author: str, reason: str) -> list[ev.ReadingChanged]:
    """An event for each of these readings that is not already in force."""
    author, reason = remark(author, "author"), remark(reason, "reason")
    return [
        ev.ReadingChanged(reading=name, value=value, author=author, reason=reason)
        for name, value in check_readings(state.opening.rulebook, readings).items()
        if state.readings[name] != value
    ]


def umpire(
    log: GameLog,
    line: Line,
    words: Sequence[str],
    reason: str,
    author: str = GAME_MASTER,
    *,
    side: str | None = None,
    insist: bool = False,
) -> Played:
    """Make an edit. A `side` may edit only what it can see. With `insist`, a name that looks misspelt is taken."""
    ahead = look_ahead(line)
    events = line.events + ahead.events
    words = with_ids(ahead.state.view(side) if side else ahead.state, words)
    edit = read_edit_as(events, ahead.state, [remark(word, "edit") for word in words], side)
    new = new_names(events, edit, side, insist=insist)
    played = _append(log, line, with_inputs(log, line, ahead, [edit_input(ahead.state, words, author, reason)]))
    return replace(played, new=new)


def change_readings(
    log: GameLog, line: Line, readings: Mapping[str, str], reason: str, author: str = GAME_MASTER
) -> Played:
    """From now on, play under these readings."""
    ahead = look_ahead(line)
    return _append(log, line, with_inputs(log, line, ahead, reading_inputs(ahead.state, readings, author, reason)))


def change_rules(log: GameLog, line: Line, amendment: Amendment, reason: str, author: str = GAME_MASTER) -> Played:
    """From now on, play with these values."""
    ahead = look_ahead(line)
    return _append(log, line, with_inputs(log, line, ahead, rules_inputs(ahead.state, amendment, author, reason)))


def with_inputs(log: GameLog, line: Line, ahead: Progress, inputs: Sequence[ev.Input]) -> Progress:
    """Put inputs in at the open question, and play on to the next that needs a person."""
    progress = Draft.at(line).after(ahead.events).play(TableWords((), line, log.journal.settings), inputs)
    progress.events[:0] = ahead.events
    return progress


def _append(log: GameLog, line: Line, progress: Progress) -> Played:
    start = len(line)
    check_logged(line.state(), progress)
    log.extend(line, progress.events)
    return Played(start, progress.state, progress.question)
