"""Plays a generated game by a plan: its edits and orders when their time comes, and the bots for all else."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from hotwash.domain import events as ev
from hotwash.domain.engine.questions import Choice, Chosen, Draw, Drawn, Question, Roll, Rolled, Unanswered
from hotwash.domain.engine.referee import Referee
from hotwash.domain.engine.umpire import read_edit
from hotwash.domain.errors import Impossible, Refused
from hotwash.domain.state import State
from hotwash.replays.log.journal import GAME_MASTER
from hotwash.replays.play.answering import edit_input
from hotwash.replays.whatif.convoy_follower import ConvoyFollower
from hotwash.replays.whatif.follower import Follower
from hotwash.replays.whatif.lookahead import Lookahead
from hotwash.replays.whatif.plan import EDIT_REASON, LaterEdit, LaterOrder, Moment, Part, PartOutcome
from hotwash.replays.whatif.players import Players, ScriptedPlayers


class PlanPlayers(ScriptedPlayers):
    """The tried words come first, then the later orders in the order written, and then the bots."""

    def __init__(
        self,
        referee: Referee,
        seats: Mapping[str, str],
        start: State,
        words: Sequence[str],
        forced: Iterable[str],
        side: str | None,
        parts: Sequence[Part],
    ) -> None:
        super().__init__(referee, seats, start, words, forced, side)
        self._referee, self._parts, self._viewer = referee, parts, side
        self._followers = {
            index: _followers(referee, part) for index, part in enumerate(parts) if isinstance(part, LaterOrder)
        }
        self._everyone = [follower for followers in self._followers.values() for follower in followers]
        self._edits = [
            (index, part.start, edit)
            for index, part in enumerate(parts)
            if isinstance(part, LaterEdit)
            for edit in part.edits
        ]
        self._refusals: dict[int, list[str | None]] = {index: [] for index, _, _ in self._edits}
        """For each edit that has come up, why it could not be made, or None if it was."""
        self._step_start = start.copy()
        self._step: list[ev.Event] = []

    def choose(self, question: Choice, state: State) -> Chosen:
        self._edit_if_due(question, state)
        chosen = super().choose(question, state)
        if chosen.by == ev.PERSON or question.past is None:
            return chosen
        self.hear(question.past.start.n, question.past.events)
        ahead = Lookahead(self._referee, self._step_start, self._step, question, state)
        if word := next(filter(None, (follower.word(ahead) for follower in self._everyone)), None):
            return Chosen(word, ev.PERSON)
        held = {
            one.unit for one in self._everyone if one.unit and one.order.side == question.side and one.is_held(state)
        }
        return self._without_moving(question, chosen, ahead, held) if held else chosen

    def roll(self, question: Roll, state: State) -> Rolled:
        self._edit_if_due(question, state)
        return super().roll(question, state)

    def draw(self, question: Draw, state: State) -> Drawn:
        self._edit_if_due(question, state)
        return super().draw(question, state)

    def is_played_out(self, state: State) -> bool:
        """Whether nothing more can be learnt of whether the plan fits the game."""
        now = Moment.of(state)
        return not (self.word or self._edits) and all(
            any(one.finished if one.order.on_arrival else one.given for one in followers)
            or (now >= followers[0].order.window.start and not followers[0].order.window.holds(now))
            for followers in self._followers.values()
        )

    def outcomes(self, n: int, events: Sequence[ev.Event], state: State) -> list[PartOutcome]:
        """What came of each part, once the game has stopped. `events` are all those after event `n`."""
        self.hear(n, events)
        return [self._outcome(index, part, state) for index, part in enumerate(self._parts)]

    def _outcome(self, index: int, part: Part, state: State) -> PartOutcome:
        if isinstance(part, LaterEdit):
            refusals = self._refusals[index] or [f"The game was over before turn {part.start.turn}."]
            return PartOutcome(refusals.count(None), [refusal for refusal in refusals if refusal])
        followers = self._followers[index]
        return PartOutcome(
            sum(one.given for one in followers),
            [reason for one in followers for reason in one.missed(state)],
            all(one.arrived for one in followers) if any(one.order.goal for one in followers) else None,
            any(one.finished for one in followers),
        )

    def hear(self, n: int, events: Sequence[ev.Event]) -> None:
        for event in events[self._step_start.n + len(self._step) - n :]:
            self._step.append(event)
            if event.type == "step_ended":
                for each in self._step:
                    self._step_start.apply(each)
                for follower in self._everyone:
                    follower.after_step(self._step, self._step_start)
                self._step = []

    def _edit_if_due(self, question: Question, state: State) -> None:
        """Stop play for the next edit whose time has come."""
        for due in [edit for edit in self._edits if edit[1] <= Moment.of(state)]:
            self._edits.remove(due)
            index, _, words = due
            try:
                read_edit(state.view(self._viewer) if self._viewer else state, words)
                self.inputs.append(edit_input(state, words, GAME_MASTER, EDIT_REASON))
            except Refused as cause:
                self._refusals[index].append(re.sub(r" (Did you mean|Known:) .*", "", str(cause)))
            else:
                self._refusals[index].append(None)
                raise Unanswered(question)

    def _without_moving(self, question: Choice, chosen: Chosen, ahead: Lookahead, held: set[str]) -> Chosen:
        """The bot's best answer that leaves these units where they are, or its first if there is none."""
        now, first, options = ahead.now, chosen, list(question.options)
        if question.unit and question.unit not in held and not now.places:
            return chosen
        while ahead.would_move(now, chosen.word, held):
            barred = now.places if chosen.word in now.places and ahead.steers(now, held) else []
            staying = {now.state.units[unit].place for unit in held}
            options = [word for word in options if word != chosen.word and (word not in barred or word in staying)]
            if not options:
                return first
            chosen = Chosen(self._ask_again(question, options, now.state), first.by)
        return chosen

    def _ask_again(self, question: Choice, options: Sequence[str], state: State) -> str:
        fallback = question.default if question.default and question.default in options else options[-1]
        try:
            word = Players.choose(self, replace(question, options=options, default=fallback, form=None), state).word
        except (Impossible, LookupError, ValueError):
            return fallback  # A bot may count on an option that the rules always give.
        return word if word in options else fallback


def _followers(referee: Referee, order: LaterOrder) -> list[Follower]:
    if order.convoy:
        return [ConvoyFollower(order, referee)]
    return [Follower(order, unit) for unit in order.units] or [Follower(order, None)]
