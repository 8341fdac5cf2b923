"""Starts a stored game, finds its open question, and answers it by typed words, bots or the umpire."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from hotwash.domain import events as ev
from hotwash.domain.engine.bots import BOTS, Automatic
from hotwash.domain.engine.dice import derive_key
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
    is_typed,
)
from hotwash.domain.engine.referee import Progress, Referee
from hotwash.domain.engine.umpire import read_edit
from hotwash.domain.errors import Illegal, Refused, Stale, quoted
from hotwash.domain.model import known, remark
from hotwash.domain.scenarios.loading import check_readings
from hotwash.domain.state import State
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.journal import GAME_MASTER
from hotwash.replays.log.lines import Line
from hotwash.replays.log.receipts import read_receipt
from hotwash.replays.play.edit_checks import new_names, read_edit_as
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


def seed_key(seed: int | None) -> list[ev.DiceKeyed]:
    return [] if seed is None else [ev.DiceKeyed(seen_by=(), key=derive_key("seed", seed))]


def begin(opening: ev.GameStarted, seed: int | None) -> list[ev.Event]:
    """A new game's events, up to its first question."""
    referee = Referee(opening)
    answers = Words([], opening.dice, Automatic(referee, {}))
    return [opening, *referee.play(State.start(opening), [], answers, seed_key(seed)).events]


def play_on(line: Line, answers: Answers, inputs: Sequence[ev.Input] = (), n: int | None = None) -> Progress:
    """Play on from event `n`, or from the end, and write nothing."""
    n = len(line) if n is None else n
    start = line.step_start(n)
    return line.referee.play(line.state(start), line.events[start:n], answers, inputs)


def look_ahead(line: Line, n: int | None = None) -> Progress:
    """The open question, with whatever the rules do on the way to it. Nothing is rolled or written."""
    state = line.state(n)
    if state.over and line.step_start(state.n) == state.n:
        return Progress([], state)
    return play_on(line, Answers(), n=n)


def words_for(
    line: Line, words: Iterable[str], seats: Mapping[str, str] | None = None, mode: ev.DiceMode | None = None
) -> Words:
    """A source of answers for words that are typed at the end of a line."""
    forced: list[str] = []
    for event in reversed(line.events):
        if isinstance(event, ev.ChoiceMade) and event.by == ev.FORCED:
            forced.insert(0, event.choice)
        elif isinstance(event, ev.CardDrawn) and is_forced_draw(event):
            forced.insert(0, event.card)
        elif isinstance(event, ev.ChoiceMade) or getattr(event, "source", None) == "typed":
            break
    return Words(words, mode or line.opening.dice, Automatic(line.referee, seats or {}), forced)


def refusal_of(progress: Progress, answers: Words) -> Illegal | None:
    """Why a row of words could not all be used, if so."""
    answers.skip_forced()
    if progress.refusal or answers.used == len(answers.words):
        return progress.refusal
    return Illegal(f"The game is over, so {quoted(answers.words[answers.used])} answers nothing.")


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


def do(
    log: GameLog,
    line: Line,
    words: str | Iterable[str],
    *,
    seats: Mapping[str, str] | None = None,
    expect: str | None = None,
    side: str | None = None,
) -> Played:
    """Answer successive questions. Bots answer for the sides in `seats`. A `side` may answer only its own."""
    if expect is not None and not read_receipt(expect).is_head_of(line):
        raise Stale("The game has moved on since that receipt. Nothing was written: look again.")
    typed = split(words)
    answers = words_for(line, typed, seats)
    answers.side = side
    progress = play_on(line, answers)
    refusal = refusal_of(progress, answers)
    if refusal is None:
        return _append(log, line, progress)
    if not any(map(reveals_information, progress.events)):
        raise refusal
    start = _append(log, line, progress).start
    return Played(start, progress.state, look_ahead(line).question, refusal, typed[answers.used :])


class _AutoPlay(Automatic):
    """Bots that stop when a given turn is reached, or when a side with no bot must answer."""

    def __init__(self, referee: Referee, seats: Mapping[str, str], until: int | None) -> None:
        super().__init__(referee, seats)
        self._until = until

    def choose(self, question: Choice, state: State) -> Chosen:
        if self._time_up(state):
            raise Unanswered(question)
        return super().choose(question, state)

    def roll(self, question: Roll, state: State) -> Rolled:
        self._offer(question, state)
        return super().roll(question, state)

    def draw(self, question: Draw, state: State) -> Drawn:
        self._offer(question, state)
        return super().draw(question, state)

    def _offer(self, question: Roll | Draw, state: State) -> None:
        theirs = question.side not in self.seats and not state.opening.rulebook.sides[question.side].automatic
        if (theirs or self._time_up(state)) and is_typed(question, state.opening.dice):
            raise Unanswered(question)

    def _time_up(self, state: State) -> bool:
        return self._until is not None and state.turn >= self._until


def bot_seats(line: Line, bot: str, sides: Iterable[str] = (), side: str | None = None) -> dict[str, str]:
    """Seats for one bot: these sides, or with none named, all that `side` may give away."""
    named = [known("side", word, line.opening.rulebook.sides) for word in sides]
    check_seats(line, named, side)
    return dict.fromkeys(named or _own_seats(line, side), known("bot", bot, BOTS))


def check_seats(line: Line, seats: Iterable[str], side: str | None) -> None:
    """Refuse to let one side hand another's choices to a bot."""
    for seat in seats:
        if seat in line.opening.rulebook.sides and seat not in _own_seats(line, side):
            raise Refused(f"Only the umpire may give {seat} to a bot. As {side}, a bot can play only {side}.")


def _own_seats(line: Line, side: str | None) -> list[str]:
    return [name for name, about in line.opening.rulebook.sides.items() if side in (None, name) or about.automatic]


def auto(log: GameLog, line: Line, seats: Mapping[str, str], turns: int | None = None) -> Played:
    """Bots play their sides, with engine dice, to the end or for so many turns. The present turn is the first."""
    if turns is not None and turns < 1:
        raise Refused(f"The number of turns must be 1 or more, not {turns}.")
    until = None if turns is None else max(line.state().turn, 1) + turns
    return _append(log, line, play_on(line, _AutoPlay(line.referee, seats, until)))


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
    edit = read_edit_as(events, ahead.state, [remark(word, "edit") for word in words], side)
    new = new_names(events, edit, side, insist=insist)
    played = _append(log, line, with_inputs(line, ahead, [edit_input(ahead.state, words, author, reason)]))
    return replace(played, new=new)


def change_readings(
    log: GameLog, line: Line, readings: Mapping[str, str], reason: str, author: str = GAME_MASTER
) -> Played:
    """From now on, play under these readings."""
    ahead = look_ahead(line)
    return _append(log, line, with_inputs(line, ahead, reading_inputs(ahead.state, readings, author, reason)))


def with_inputs(line: Line, ahead: Progress, inputs: Sequence[ev.Input]) -> Progress:
    """Put inputs in at the open question, and play on to the next."""
    reached = Line(line.name, line.stream, line.events + ahead.events, line.hashes) if ahead.events else line
    progress = play_on(reached, words_for(line, []), inputs)
    progress.events[:0] = ahead.events
    return progress


def _append(log: GameLog, line: Line, progress: Progress) -> Played:
    start = len(line)
    log.extend(line, progress.events)
    return Played(start, progress.state, progress.question)
