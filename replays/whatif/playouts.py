"""Plays one generated game. Its dice follow from the seed, its number and each question's key, and nothing else."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from hotwash.domain import events as ev
from hotwash.domain import limits
from hotwash.domain.engine.dice import WHAT_IF, derive_key
from hotwash.domain.engine.questions import Answers, Question, Unanswered
from hotwash.domain.engine.referee import Referee, Sink
from hotwash.domain.errors import Illegal, Impossible, Refused
from hotwash.domain.state import State
from hotwash.replays.play.bots import STRONG
from hotwash.replays.play.draft import Draft
from hotwash.replays.whatif.plan import Part, PartOutcome
from hotwash.replays.whatif.plan_players import PlanPlayers
from hotwash.replays.whatif.players import Players, Repeating, ScriptedPlayers
from hotwash.replays.whatif.runner import Runner
from hotwash.replays.whatif.starts import Start

P = TypeVar("P", bound=ScriptedPlayers)

SEED = 1
"""The default seed, fixed so that the same command gives the same numbers."""


class Playout(NamedTuple):
    """One generated game, as far as it got."""

    events: list[ev.Event]
    """What came after the start."""
    state: State
    """Not over, if the game could not be finished."""
    objection: Illegal | None
    """Why the bot took over before the words had all been played."""
    fault: Impossible | None = None
    """The fault in a rule that ended the game early."""
    parts: Sequence[PartOutcome] = ()
    """What came of each part of the plan."""


class Fault(NamedTuple):
    """A fault in a rule, in a form that a worker can send back."""

    run: int
    message: str


def check_games(games: int, most: int = limits.GAMES) -> None:
    if not 1 <= games <= most:
        raise Refused(f"The number of games must be from 1 to {most:,}, not {games:,}.")


def lead(vp: Mapping[str, int], side: str) -> int:
    """A side's points, less those of the best of the others."""
    return vp[side] - max((points for other, points in vp.items() if other != side), default=0)


@dataclass(frozen=True)
class Trial:
    """One thing to try. Every trial's game number 7 meets the same dice wherever it asks the same question."""

    start: Start
    seats: Mapping[str, str]
    seed: int
    words: Sequence[str] = ()
    side: str | None = None
    """The only side that the words answer for."""
    parts: Sequence[Part] = ()
    """The edits and the later orders."""

    @property
    def looks_back(self) -> bool:
        """Whether its games need their earlier events, to be played or to be judged."""
        start = self.start
        resumed = start.logged or start.repeated or start.interventions or start.revealed
        return bool(self.words or self.parts or resumed) or STRONG in self.seats.values()

    def referee(self, *, explains: bool = True, sink: Sink | None = None) -> Referee:
        return Referee(self.start.state.opening, explains=explains, sink=sink)

    def play(self, referee: Referee, run: int, until: Callable[[State], bool] | None = None) -> Playout:
        if self.parts:
            return self.play_with(referee, run, self._planned(referee), until)
        if not self.words:
            return self.play_with(referee, run, Players(referee, self.seats, self.start.state), until)
        return self.play_with(referee, run, self.scripted(referee, ScriptedPlayers), until)

    def report_fault(self, fault: Fault, runner: Runner) -> None:
        """Give the runner a fault's exception. No traceback comes back from a worker, so the game is played again."""
        if error := self.play(self.referee(), fault.run).fault:
            runner.on_fault(error)

    def dry_run(self, referee: Referee, run: int) -> tuple[str | None, Illegal | None]:
        """Play only as far as the words go. Returns the side that they are for, and why they did not fit."""
        players: ScriptedPlayers
        if self.parts:
            players = self._planned(referee)
            played = self.play_with(referee, run, players, lambda _: bool(players.side) and not players.word)
        else:
            played = self.play_with(referee, run, players := self.scripted(referee, _DryRunPlayers))
        return players.side, played.objection

    def dry_run_plan(self, referee: Referee, run: int) -> Playout:
        """Play only until each part of the plan has been carried out once, or its time is past."""
        players = self._planned(referee)
        return self.play_with(referee, run, players, players.is_played_out)

    def open_question(self, referee: Referee) -> Question | None:
        """The first question that the players are asked."""
        players = _Onlookers(referee, self.seats, self.start.state)
        self.play_with(referee, 1, players)
        return players.asked

    def scripted(self, referee: Referee, kind: type[P]) -> P:
        return kind(referee, self.seats, self.start.state, self.words, self._forced(), self.side)

    def play_with(
        self, referee: Referee, run: int, players: Players, until: Callable[[State], bool] | None = None
    ) -> Playout:
        fault = None
        try:
            events, state = self._play(referee, run, players, until)
        except Impossible as error:
            events, state, fault = [], players.latest, error
        except Refused:
            events, state = [], players.latest
        if not isinstance(players, ScriptedPlayers):
            return Playout(events, state, None, fault)
        # Words left over after a fault are not to blame for it.
        objection = players.objection if fault else players.final_objection()
        if not isinstance(players, PlanPlayers):
            return Playout(events, state, objection, fault)
        parts = players.outcomes(self.start.state.n, [*self.start.logged, *events], state)
        return Playout(events, state, objection, fault, parts)

    def _play(
        self, referee: Referee, run: int, players: Players, until: Callable[[State], bool] | None
    ) -> tuple[list[ev.Event], State]:
        start = self.start
        key = ev.DiceKeyed(seen_by=(), key=WHAT_IF + derive_key("what-if", self.seed, run), redeal=start.redeal)
        answers = Repeating(players, referee, start) if start.repeated or start.interventions else players
        events: list[ev.Event] = []
        draft = Draft(referee, start.state, start.logged)
        for edit in start.revealed:
            events += (made := referee.play(draft.start, draft.events, Answers(), [edit], lambda _: True).events)
            draft = draft.after(made)
        progress = referee.play(draft.start, draft.events, answers, [key], until)
        events += progress.events
        while players.inputs:
            players.hear(start.state.n, [*start.logged, *events])
            draft, inputs, players.inputs = draft.after(progress.events), players.inputs, []
            progress = referee.play(draft.start, draft.events, answers, inputs, until)
            events += progress.events
        return events, progress.state

    def _planned(self, referee: Referee) -> PlanPlayers:
        return PlanPlayers(referee, self.seats, self.start.state, self.words, self._forced(), self.side, self.parts)

    def _forced(self) -> list[str]:
        return [e.choice for e in self.start.logged if isinstance(e, ev.ChoiceMade) and e.by == ev.FORCED]


class _Onlookers(Players):
    """Stops the game at the first question."""

    asked: Question | None = None

    def chance(self, question: Question, state: State) -> tuple[str | None, object]:
        self.asked = question
        raise Unanswered(question)


class _DryRunPlayers(ScriptedPlayers):
    """Stops the game as soon as the words are used up."""

    def chance(self, question: Question, state: State) -> tuple[str | None, object]:
        if self.side and not self.word:
            raise Unanswered(question)
        return super().chance(question, state)
