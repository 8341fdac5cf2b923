"""What the rules ask: a choice, a roll or a draw. And where the answers come from."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal, NamedTuple, TypeAlias

from mypy_extensions import mypyc_attr

from hotwash.domain.engine import rolls
from hotwash.domain.errors import MOST_LISTED, Illegal, Interrupt, listing, quoted, suggestion
from hotwash.domain.events import Answer, Bands, DiceMode, Event, Modifiers, Opposition, Read, Source
from hotwash.domain.model import Audience
from hotwash.domain.state import State, Unit

Hand: TypeAlias = Literal["table", "tie-break", "player"]
"""Who makes a roll: whoever rolls at this table; the engine unless all dice are typed; or always a player."""


class Allowance(NamedTuple):
    """The words of the umpire's `allow` that would lift an objection. With no `target`, he has yet to name one."""

    unit: str
    target: str | None


class Objection(NamedTuple):
    """Why a word is not among the options: the rule, and a sentence such as `alpha cannot see clump-7.`"""

    rule: str
    reason: str

    @property
    def allowance(self) -> Allowance | None:
        """How the umpire could allow it, if only sight or range stands in the way."""
        return None

    def unless_allowed(self, unit: Unit | str, target: Unit | str | None = None) -> "Objection":
        """The same objection, marked as one that the umpire can lift by allowing this unit that unit or place."""
        marked = _Allowable(*self)
        marked.lifted_by = Allowance(
            unit.id if isinstance(unit, Unit) else unit, target.id if isinstance(target, Unit) else target
        )
        return marked


@mypyc_attr(native_class=False)
class _Allowable(Objection):
    """A subclass and not a third field, because rule sets unpack an objection as a pair."""

    lifted_by: Allowance

    @property
    def allowance(self) -> Allowance:
        return self.lifted_by


@mypyc_attr(native_class=False)
class OutOfReach(Illegal):
    """The refusal of an order that only sight or range bars. Its `allowance` is the edit that would allow it."""

    allowance: Allowance


class Form(NamedTuple):
    """A value that a question takes besides its options."""

    describes: str
    accepts: Callable[[str], bool]


@mypyc_attr(native_class=False)
class Phrase(Form):
    """A form whose value may be typed as several words. It gets as many as it accepts, with commas between."""


class Past(NamedTuple):
    """How play came to a question: the state at the start of some step, and every event since."""

    start: State
    events: Sequence[Event]


@dataclass(slots=True)
class Choice:
    rule: str
    side: str
    unit: str | None
    key: str
    seen_by: Audience
    topic: str
    prompt: str
    options: Sequence[str]
    default: str | None = None
    hints: Mapping[str, str] | None = None
    why_not: Callable[[str], Objection | None] | None = None
    form: Form | None = None
    anyone: bool = False
    """Whether any side may answer. The log still puts it to `side`."""
    about: str | None = None
    """The id of a unit that is not in the game yet, whose player is to answer. It is not logged."""
    past: Past | None = field(default=None, compare=False, repr=False)
    """For a search, which must play this step again. It holds secrets, so a rule set's bot must not read it."""

    def allows(self, word: str) -> bool:
        return word in self.options or (self.form is not None and self.form.accepts(word))

    def objection(self, word: str) -> Objection | None:
        """The rules' own reason against a word that the question does not allow, if they give one."""
        # A rule set may give a plain pair.
        found = self.why_not(word) if self.why_not else None
        return found if found is None or isinstance(found, Objection) else Objection(*found)

    def refusal(self, word: str) -> Illegal:
        objection = self.objection(word)
        rule, reason = objection or (
            self.rule,
            f"{quoted(word)} does not answer: {self.prompt}{suggestion(word, self.options)}",
        )
        legal = [*self.options, self.form.describes] if self.form else self.options
        rest = " `hotwash status` lists them all." if len(legal) > MOST_LISTED else ""
        message = f"{reason} (Rule: {rule}.) The choices are: {listing(legal)}.{rest}"
        if not (objection and (allowance := objection.allowance)):
            return Illegal(message, rule)
        edit = f"allow {allowance.unit} {allowance.target or 'TARGET'}"
        refusal = OutOfReach(f"{message} If the real table says otherwise, the umpire can {edit}.", rule)
        refusal.allowance = allowance
        return refusal


class Roll:
    """Dice to be thrown. `DiceRolled` describes the fields that the two share.

    It is not a dataclass, because mypyc leaves a dataclass's constructor uncompiled.
    """

    def __init__(
        self,
        rule: str,
        side: str,
        unit: str | None,
        key: str,
        seen_by: Audience,
        against: str | None,
        count: int,
        sides: int,
        read: Read,
        target: int | None,
        modifiers: Modifiers | None,
        bands: Bands | None,
        hand: Hand,
        each: tuple[int, ...] | None = None,
        keep: int | None = None,
        least: int | None = None,
        opposed: Opposition | None = None,
        percentile: bool = False,
    ) -> None:
        self.rule, self.side, self.unit = rule, side, unit
        self.key, self.seen_by, self.against = key, seen_by, against
        self.count, self.sides, self.each = count, sides, each
        self.read: Read = read
        self.target, self.modifiers, self.bands = target, modifiers, bands
        self.hand: Hand = hand
        self.keep, self.least, self.opposed = keep, least, opposed
        self.percentile = percentile
        """Whether two words, a tens die and a units die, may answer for a d100."""

    @property
    def sizes(self) -> tuple[int, ...]:
        """The sides of each die."""
        return self.each or (self.sides,) * self.count

    def allows(self, faces: Sequence[int]) -> bool:
        if len(faces) != self.count:
            return False
        for face in faces:
            if not 1 <= face <= self.sides:
                return False
        return self.each is None or all(face <= size for face, size in zip(faces, self.each, strict=True))

    def refusal(self, typed: str) -> Illegal:
        wanted = ", then ".join(
            f"{'one face' if (count := len(list(alike))) == 1 else f'{count} faces'} from 1 to {size}"
            for size, alike in groupby(self.sizes)
        )
        if self.percentile:
            wanted += ", or the tens die and the units die, as in 70 5"
        return Illegal(
            f"{quoted(typed)} is not a roll of {rolls.named(self.sizes)}. (Rule: {self.rule}.) "
            f"Give {wanted}, or 'roll' to let the engine roll.",
            self.rule,
        )


@dataclass(slots=True)
class Draw:
    rule: str
    side: str
    unit: str | None
    key: str
    seen_by: Audience
    deck: str
    cards: Sequence[str]
    blind: bool
    """Whether what is left in the deck is a secret."""
    hand: Hand

    @property
    def options(self) -> list[str]:
        return sorted(set(self.cards))

    def refusal(self, word: str) -> Illegal:
        left = "" if self.blind else f" Left: {listing(self.options)}."
        return Illegal(
            f"{quoted(word)} is not in {self.deck}. (Rule: {self.rule}.){left} Or 'roll' lets the engine draw.",
            self.rule,
        )


Question: TypeAlias = Choice | Roll | Draw


def is_typed(question: Roll | Draw, mode: DiceMode) -> bool:
    """Whether a person, and not the engine, answers this chance question at such a table."""
    return question.hand == "player" or mode == "all-typed" or (mode == "typed" and question.hand == "table")


class Chosen(NamedTuple):
    word: str
    by: str


class Rolled(NamedTuple):
    faces: tuple[int, ...]
    source: Source
    original: str | None = None


class Drawn(NamedTuple):
    card: str
    source: Source
    original: str | None = None


@mypyc_attr(native_class=False)
class Unanswered(Interrupt):
    """No answer is at hand, so the question goes to the user."""

    def __init__(self, question: Question) -> None:
        self.question = question


@mypyc_attr(allow_interpreted_subclasses=True)
class Answers:
    """A source of answers. This one has none; play, audit, corrections and what-ifs each bring their own."""

    def choose(self, question: Choice, state: State) -> Chosen:
        raise Unanswered(question)

    def roll(self, question: Roll, state: State) -> Rolled:
        raise Unanswered(question)

    def draw(self, question: Draw, state: State) -> Drawn:
        raise Unanswered(question)

    def recalled(self, question: Question, logged: Answer) -> None:
        """Hear that the log answered this question."""

    def forced(self, word: str) -> None:
        """Hear that a question had only this option, and answered itself."""
