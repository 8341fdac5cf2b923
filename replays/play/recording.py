"""Playing a transcript into a game: all of it, or nothing."""

from collections.abc import Sequence
from itertools import groupby, takewhile

from hotwash.domain import events as ev
from hotwash.domain import registry
from hotwash.domain.engine.edit_names import with_ids
from hotwash.domain.errors import Refused, listing, quoted
from hotwash.domain.scenarios import loading
from hotwash.domain.scenarios.amendments import Amendment, typed_values
from hotwash.domain.scenarios.base import Scenario
from hotwash.replays.log.gamelog import GameLog
from hotwash.replays.log.lines import Line
from hotwash.replays.play.answering import (
    edit_input,
    is_engine_chance,
    play_on,
    reading_inputs,
    refusal_of,
    reveals_information,
    words_for,
)
from hotwash.replays.play.branching import fresh_key
from hotwash.replays.play.edit_checks import read_edit_as
from hotwash.replays.play.players import Player
from hotwash.replays.play.rule_changes import rules_inputs
from hotwash.replays.play.transcripts import Directive, Transcript, Word
from hotwash.replays.play.words import ROLL, settings


def record_new(transcript: Transcript, scenario: Scenario) -> list[ev.Event]:
    """The events of a new game. Readings that stand before the first answer are the game's own."""
    head = list(takewhile(lambda part: isinstance(part, Directive) and part.name == "reading", transcript.body))
    readings: dict[str, str] = {}
    for part in head:
        try:
            if isinstance(part, Directive):
                readings |= loading.check_readings(loading.rulebook_of(scenario), settings(part.words))
        except Refused as cause:
            raise transcript.fault(part.line, cause) from None
    installed = registry.ruleset(scenario.ruleset).version
    if (transcript.version or installed) > installed:
        raise Refused(
            f"{transcript.origin} is for version {transcript.version} of {scenario.ruleset}, "
            f"and version {installed} is installed. Upgrade it."
        )
    has_faces = any(isinstance(part, Word) and part.text[0].isdigit() for part in transcript.body)
    dice = transcript.dice or ("typed" if has_faces else "engine")
    opening = loading.opening(scenario, dice=dice, readings=readings, options=transcript.options)
    return [opening, *_play(transcript, [opening], transcript.body[len(head) :])]


def record(log: GameLog, line: Line, transcript: Transcript, scenario: Scenario | None) -> None:
    """Go on with a game. An exported transcript starts from set-up, so the game must not be under way."""
    opening = line.opening
    if scenario and scenario.name != opening.name:
        raise Refused(f"{transcript.origin} is for {scenario.name}, and this game is {opening.name}.")
    other_rules = transcript.version not in (None, opening.version)
    if scenario and other_rules and scenario.model_dump() != line.referee.scenario.model_dump():
        raise Refused(
            f"{transcript.origin} was played under version {transcript.version} of the rules, and this game is under "
            f"version {opening.version}. Name a new file, and it gets the transcript's rules."
        )
    wanted = loading.check_options(opening.rulebook, transcript.options)
    if missing := [option for option in wanted if option not in opening.options]:
        raise Refused(f"{transcript.origin} needs optional rules that this game lacks: {listing(missing)}.")
    if not (scenario and transcript.every_face) or not any(map(reveals_information, line.events)):
        log.extend(line, _play(transcript, line.events, transcript.body))
        return
    if any(isinstance(event, ev.ChoiceMade) and event.by != ev.FORCED for event in line.events):
        raise Refused(f"{transcript.origin} starts from set-up, and this game is under way. Name a new file.")
    # The engine has rolled for set-up, and the transcript has its own faces for that.
    key = fresh_key(log, line, 1)
    events = [*key, *_play(transcript, [opening, *key], transcript.body)]
    log.fork(line, 1, line.name, events, why="undo", reason="Set-up was recorded from a transcript")


def record_as(log: GameLog, line: Line, transcript: Transcript, side: str) -> None:
    """Go on with a game that keeps secrets from a side. The transcript may hold only that side's answers and edits."""
    log.extend(line, _play(transcript, line.events, transcript.body, side))


def _play(
    transcript: Transcript, events: Sequence[ev.Event], body: Sequence[Word | Directive], side: str | None = None
) -> list[ev.Event]:
    trial = _TrialRun(transcript, events, side)
    words: list[Word] = []
    inputs: Sequence[ev.Input] = ()
    for part in body:
        if isinstance(part, Word):
            words.append(part)
        else:
            trial.answer(inputs, words)
            inputs, words = trial.inputs(part), []
    trial.answer(inputs, words)
    return trial.line.events[len(events) :]


class _TrialRun:
    """A copy of the line to play on, until the whole transcript has proved good."""

    def __init__(self, transcript: Transcript, events: Sequence[ev.Event], side: str | None) -> None:
        self.transcript, self.line = transcript, Line("draft", "", list(events), [])
        self.mode: ev.DiceMode = "all-typed" if transcript.every_face else transcript.dice or self.line.opening.dice
        self.side, self.rolled = side, False

    def answer(self, inputs: Sequence[ev.Input], words: list[Word]) -> None:
        runs = [(player, list(run)) for player, run in groupby(words, lambda word: word.player)]
        for player, run in runs or [(None, [])]:
            self._answer(inputs, run, player)
            inputs = ()

    def _answer(self, inputs: Sequence[ev.Input], words: list[Word], player: str | None) -> None:
        answers = words_for(self.line, [word.text for word in words], mode=self.mode)
        answers.side = self.side
        progress = play_on(self.line, answers, inputs)
        self.line.events += Player(player).signed(progress.events) if player else progress.events
        # With typed dice and no seed, the engine only breaks ties, and they will never fall this way again.
        if self.mode == "engine" or progress.state.dice_key or ROLL in answers.words:
            self.rolled |= any(map(is_engine_chance, progress.events))
        # A side must not learn what its orders would reveal from a transcript that is then thrown away.
        self.rolled |= self.side is not None and any(map(reveals_information, progress.events))
        if refusal := refusal_of(progress, answers):
            bad = words[min(answers.used, len(words) - 1)]
            raise self._fault(bad.line, bad.text, refusal)

    def inputs(self, directive: Directive) -> Sequence[ev.Input]:
        state = self.line.state()
        try:
            if directive.name == "umpire":
                words = with_ids(state.view(self.side) if self.side else state, directive.words)
                read_edit_as(self.line.events, state, words, self.side)
                return [edit_input(state, words, directive.author, directive.reason)]
            if directive.name == "set":
                return rules_inputs(state, Amendment(typed_values(directive.words)), directive.author, directive.reason)
            return reading_inputs(state, settings(directive.words), directive.author, directive.reason)
        except Refused as cause:
            if directive.name != "umpire":
                raise self.transcript.fault(directive.line, cause) from None
            raise self._fault(directive.line, "!umpire", cause) from None

    def _fault(self, number: int, word: str, cause: Refused) -> Refused:
        """What the rules would say depends on the dice so far, so after an engine roll it is held back."""
        if not self.rolled:
            return self.transcript.fault(number, cause)
        hint = " To give your own dice, begin the transcript with: !dice typed." if self.mode == "engine" else ""
        hint += " `hotwash play` keeps its rolls, and so can say more."
        return self.transcript.fault(
            number, f"{quoted(word)} does not fit the game at that point. The engine's rolls are discarded.{hint}"
        )
