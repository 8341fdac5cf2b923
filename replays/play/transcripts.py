"""Transcripts: the words of a game as people would type them, with `#` comments, `!` lines and `@` seats."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, get_args

from hotwash.domain import events as ev
from hotwash.domain.errors import Refused, quoted, unknown
from hotwash.domain.model import is_word, plain
from hotwash.domain.scenarios import loading
from hotwash.domain.scenarios.amendments import as_typed
from hotwash.projections.escaping import escape_controls
from hotwash.projections.narrative import narrate
from hotwash.projections.phrases import phase_name
from hotwash.projections.views import is_imported
from hotwash.replays.log.journal import GAME_MASTER
from hotwash.replays.log.lines import Line
from hotwash.replays.play.answering import is_forced_draw
from hotwash.replays.play.words import faces_word, in_quotes, quoted_words

_HEADINGS = ("scenario", "version", "dice", "option", "faces")
_DIRECTIVES = (*_HEADINGS, "reading", "set", "umpire")


class Word(NamedTuple):
    """One answer, with its line number in the file, and the seat that its line names."""

    line: int
    text: str
    player: str | None = None


class Directive(NamedTuple):
    """A `!reading`, `!set` or `!umpire` line."""

    line: int
    name: str
    words: list[str]
    author: str
    reason: str


@dataclass
class Transcript:
    """A parsed transcript: its headings, and its words and directives in order."""

    origin: str
    scenario: str | None = None
    stated_version: int | None = None
    dice: ev.DiceMode | None = None
    options: list[str] = field(default_factory=list)
    every_face: bool = False
    """Whether it gives every roll and draw, tie-breaks too, as an exported one does."""
    body: list[Word | Directive] = field(default_factory=list)

    @property
    def version(self) -> int | None:
        """The rule set's version, or None for today's. Release 1 exported every face, and stated no version."""
        return self.stated_version or (1 if self.every_face else None)

    def fault(self, line: int, cause: object) -> Refused:
        return Refused(f"{self.origin}, line {line}: {cause} Nothing was written.")


def read_transcript(text: str, origin: str) -> Transcript:
    transcript = Transcript(origin)
    for number, written in enumerate(text.split("\n"), 1):
        line = written.strip()
        try:
            if line.startswith("!"):
                _read_directive(transcript, number, line[1:])
            else:
                transcript.body += _answers(number, line)
        except Refused as cause:
            raise transcript.fault(number, cause) from None
    return transcript


def write_transcript(line: Line, side: str | None = None, comments: Mapping[int, Sequence[str]] | None = None) -> str:
    """`comments` are lines to write after the step that holds each event."""
    if is_imported(line.events):
        raise Refused("A game from VASSAL has no orders for a transcript to hold. Export all of it, or a spreadsheet.")
    opening = line.opening
    head = [f"# {_one_line(opening.title)}", f"!scenario {_scenario(opening)}", f"!version {opening.version}"]
    head += [f"!dice {opening.dice}", "!faces all"]
    head += [f"!option {option}" for option in opening.options]
    head += [f"!reading {name}={value}" for name, value in opening.readings.items()]
    if side:
        head.insert(1, f"# Only what {side} saw. Where anything was hidden, this does not reproduce the game.")
    return escape_controls("\n".join([*head, *_steps(line, side, comments or {}), ""]))


def _answers(number: int, line: str) -> list[Word]:
    words = [word for word in line.partition("#")[0].split() if plain(word)]
    player = plain(words.pop(0)[1:]) if line.startswith("@") else None
    if player is not None and not (is_word(player) and words):
        raise Refused("Write a seat's name straight after @, and then its answers: @chalk-1 chalk-1-alpha hold.")
    return [Word(number, word, player) for word in words]


def _read_directive(transcript: Transcript, number: int, text: str) -> None:
    name, rest = [*text.split(None, 1), "", ""][:2]
    name = plain(name)
    if name not in _DIRECTIVES:
        raise unknown("! line", name, _DIRECTIVES)
    if name not in _HEADINGS:
        transcript.body.append(_directive(number, name, rest))
        return
    if any(isinstance(part, Word) for part in transcript.body):
        raise Refused(f"!{name} belongs at the top, before the first answer.")
    value = rest if rest.startswith("{") else re.split(r"(?:^|\s)#", rest)[0].strip()
    match name:
        case "scenario" if value:
            transcript.scenario = value
        case "version" if re.fullmatch("[1-9][0-9]{0,5}", value):
            transcript.stated_version = int(value)
        case "option" if value:
            transcript.options += value.split()
        case "dice" if mode := [mode for mode in get_args(ev.DiceMode) if mode == plain(value)]:
            transcript.dice = mode[0]
        case "faces" if plain(value) == "all":
            transcript.every_face = True
        case _:
            raise Refused(
                f"!{name} cannot be {quoted(value)}. "
                "Write: !scenario NAME, !version NUMBER, !option ID, !dice engine|typed|all-typed, or !faces all."
            )


def _directive(number: int, name: str, text: str) -> Directive:
    """`WORDS [--author NAME] [--why the rest of the line]`. With no --why, a comment is the reason."""
    edit, reason = [*re.split(r"(?i)\s--why[\s=]", text, maxsplit=1), ""][:2]
    words = quoted_words(edit, comments=True)
    author = GAME_MASTER
    if [plain(word) for word in words[-2:-1]] == ["--author"]:
        author, words = words[-1], words[:-2]
    reason = reason.strip() or edit.partition("#")[2].strip() or "As the transcript says"
    return Directive(number, name, words, author, re.sub(r'^"(.+)"$', r"\1", reason))


def _scenario(opening: ev.GameStarted) -> str:
    """Its name if it is built in and unchanged, else all of it."""
    try:
        if loading.built_in(opening.name, opening.version).model_dump() == loading.scenario_of(opening).model_dump():
            return opening.name
    except Refused:
        pass
    return json.dumps(opening.scenario, separators=(",", ":"))


def _steps(line: Line, side: str | None, comments: Mapping[int, Sequence[str]]) -> Iterator[str]:
    words: list[str] = []
    waiting: list[str] = []
    player = None
    for told in narrate(line.events, side):
        waiting += [f"# {_one_line(comment)}" for comment in comments.get(told.n, ())]
        if isinstance(event := told.event, ev.Answer):
            # What answers itself stays with the words before it, since they play on through it.
            if (giver := player if _answers_itself(event) else _seat(event)) != player and words:
                yield _one_line(" ".join(words))
                words = []
            if (player := giver) and not words:
                words.append(f"@{player}")
        match event:
            case ev.ChoiceMade():
                words.append(event.choice)
            case ev.DiceRolled():
                words.append(faces_word(event))
            case ev.CardDrawn():
                words.append(event.card)
            case ev.StepEnded() | ev.UmpireEdited() | ev.ReadingChanged() | ev.RulesChanged() | ev.PhaseStarted():
                if words:
                    yield _one_line(" ".join(words))
                words = []
                yield from _aside(event, told.turn, line.opening)
                yield from waiting
                waiting = []
    if words:
        yield _one_line(" ".join(words))
    yield from waiting


def _answers_itself(event: ev.Event) -> bool:
    return is_forced_draw(event) or (isinstance(event, ev.ChoiceMade) and event.by == ev.FORCED)


def _seat(event: ev.Event) -> str | None:
    player = getattr(event, "player", None)
    return player if player and is_word(player) else None


def _aside(event: ev.Event, turn: int, opening: ev.GameStarted) -> Iterator[str]:
    if isinstance(event, ev.PhaseStarted):
        yield f"\n# Turn {turn}: {_one_line(phase_name(opening, event.phase))}"
    elif isinstance(event, ev.Intervention):
        name, *words = _directive_words(event)
        said = " ".join(map(in_quotes, [*words, "--author", event.author]))
        yield _one_line(f'!{name} {said} --why "{event.reason}"')


def _directive_words(event: ev.Intervention) -> list[str]:
    if isinstance(event, ev.RulesChanged):
        return ["set", *map(as_typed, event.changes)]
    if isinstance(event, ev.ReadingChanged):
        return ["reading", f"{event.reading}={event.value}"]
    return ["umpire", *event.words]


def _one_line(text: str) -> str:
    return " ".join(text.split())
