"""The vocabulary of the log. Every game is told in these events, and no rule set adds one."""

from functools import cached_property
from typing import Annotated, Final, Literal, Self, TypeAlias

from pydantic import Field, JsonValue, model_validator

from hotwash.domain import limits
from hotwash.domain.added_fields import added
from hotwash.domain.maps.board import Map
from hotwash.domain.maps.schema import Chart
from hotwash.domain.model import Audience, Model, Value, Word, plain
from hotwash.domain.rulebook import Rule, Rulebook, Side

DiceMode: TypeAlias = Literal["engine", "typed", "all-typed"]
"""Who rolls. At a `typed` table the engine still breaks ties; at an `all-typed` one it does not."""

Source: TypeAlias = Literal["engine", "typed"]
Read: TypeAlias = Literal["sum", "successes", "digits", "pairs"]

Modifiers: TypeAlias = tuple[tuple[int, str], ...]
"""(value, reason) pairs. A number that is written with the dice, as in 2d6+1, has an empty reason."""

Bands: TypeAlias = tuple[tuple[int, str], ...]
"""A table as (highest total, result) pairs in rising order. The last also takes everything above it."""

PERSON = "person"
FORCED: Final = "rule"
CAUTION = "caution"
"""The result of a `RuleApplied` in imported play that an audit lists, such as a gap between two logs."""


class Fact(Model):
    """What every event has. Its number is its position in the line, counting from 1."""

    cause: int | None = Field(default=None, description="The number of the event that led to this one.")
    rule: str | None = Field(default=None, description="The id of the rule that it follows.")
    seen_by: Audience = Field(default=None, description="The sides that may see it. Absent: everyone.")

    def format_version(self) -> int:
        """The first version of the log format that has this event's shape."""
        return 1


class GameStarted(Fact):
    """The whole scenario, so that a game file stands alone."""

    type: Literal["game_started"] = "game_started"
    name: str
    title: str
    briefing: str
    ruleset: Word
    version: int
    turns: int | None = None
    dice: DiceMode
    readings: dict[Word, Word]
    options: tuple[Word, ...]
    rulebook: Rulebook
    chart: Chart
    scenario: dict[str, JsonValue]

    @cached_property
    def map(self) -> Map:
        return Map(self.chart)

    def format_version(self) -> int:
        return max(self.chart.format_version(), self.rulebook.format_version())


class DiceKeyed(Fact):
    """From here on, engine dice follow from this key."""

    type: Literal["dice_keyed"] = "dice_keyed"
    key: str
    redeal: str | None = Field(
        default=None, description="In a what-if from this side's seat: what it cannot know is dealt afresh next."
    )


class ReadingChanged(Fact):
    type: Literal["reading_changed"] = "reading_changed"
    reading: str
    value: str
    author: str
    reason: str


class ValueChange(Model):
    """One key of the scenario, such as `score.prisoner`. A value that is absent is one that the scenario leaves out."""

    key: str
    was: JsonValue = None
    value: JsonValue = None


class RulesChanged(Fact):
    """From here on the game is played by this scenario and rulebook, which differ from the last by `changes`."""

    type: Literal["rules_changed"] = "rules_changed"
    changes: tuple[ValueChange, ...]
    author: str
    reason: str
    version: int = Field(description="The version of the rule set that the scenario is written for.")
    turns: int | None = None
    rulebook: Rulebook
    scenario: dict[str, JsonValue]

    def format_version(self) -> int:
        return 2

    def applied_to(self, opening: GameStarted) -> GameStarted:
        """Event 1 as it would be, had the game begun under these rules."""
        return opening.model_copy(update={k: getattr(self, k) for k in ("version", "turns", "rulebook", "scenario")})


class UmpireEdited(Fact):
    """The umpire's own words. What they changed follows, with this as its cause."""

    type: Literal["umpire_edited"] = "umpire_edited"
    words: tuple[str, ...]
    author: str
    reason: str

    def format_version(self) -> int:
        return 2 if self.words and plain(self.words[0]) in ("allow", "conceal", "give") else 1


class StepImported(Fact):
    """Begins a step that was played in another program. Its events are taken as they stand."""

    type: Literal["step_imported"] = "step_imported"
    file: str
    step: int = Field(ge=0, description="Its number in the file. Step 0 is the position that the file starts from.")
    player: str | None = None

    def format_version(self) -> int:
        return 2


class RulebookExtended(Fact):
    """The sides, phases and rules that imported play is the first to name."""

    type: Literal["rulebook_extended"] = "rulebook_extended"
    sides: dict[Word, Side] = {}
    phases: dict[Word, str] = {}
    rules: dict[Word, Rule] = {}

    def format_version(self) -> int:
        return 2

    def applied_to(self, opening: GameStarted) -> GameStarted:
        """Event 1 as it would be, had it named these too."""
        book = opening.rulebook
        parts = {part: getattr(book, part) | getattr(self, part) for part in ("sides", "phases", "rules")}
        return opening.model_copy(update={"rulebook": book.model_copy(update=parts), "map": opening.map})


class TurnStarted(Fact):
    type: Literal["turn_started"] = "turn_started"
    turn: int


class PhaseStarted(Fact):
    type: Literal["phase_started"] = "phase_started"
    phase: str


class PhaseEnded(Fact):
    type: Literal["phase_ended"] = "phase_ended"


class StepEnded(Fact):
    """The end of one thing in the sequence of play. `closed` says why, if it was cut short."""

    type: Literal["step_ended"] = "step_ended"
    actor: str | None = None
    closed: Literal["umpire", "rules-changed"] | None = None


class Objective(Model):
    side: str
    text: str
    met: bool


class GameEnded(Fact):
    type: Literal["game_ended"] = "game_ended"
    result: str
    winner: str | None = None
    objectives: tuple[Objective, ...] = ()


class ChoiceMade(Fact):
    """One word of an order. `by` is `person`, a bot's name, or `rule` when there was only one option."""

    type: Literal["choice_made"] = "choice_made"
    side: str
    unit: str | None = None
    topic: str
    choice: str
    by: str
    key: str | None = None
    player: str | None = added(None, "The seat from which a person gave it, in a shared game.")

    def format_version(self) -> int:
        return 1 if self.player is None else 2


class Opposition(Model):
    """The dice that count against a roll: their sum is subtracted, or they are paired with the roller's."""

    dice: int = Field(ge=1, description="How many they are. They come last among the faces.")
    side: str | None = Field(default=None, description="Whose they are. Absent: the roller's own.")
    modifiers: Modifiers | None = Field(default=None, description="Added to their sum, or in pairs to each of them.")


class DiceRolled(Fact):
    """A roll, with all that is needed to read it and to work out its odds."""

    type: Literal["dice_rolled"] = "dice_rolled"
    side: str
    unit: str | None = None
    against: str | None = Field(default=None, description="The unit or place that it is aimed at.")
    sides: int = Field(ge=2, le=limits.DIE_SIDES, description="The size of the dice, or of the largest.")
    faces: tuple[int, ...] = Field(min_length=1, max_length=limits.DICE)
    source: Source
    read: Read = "sum"
    target: int | None = Field(default=None, description="The highest face that succeeds, after modifiers.")
    modifiers: Modifiers | None = Field(
        default=None,
        description="(value, reason) pairs: already in `target` or `least` if there is one, "
        "else added to the total, or in pairs to each of the roller's dice.",
    )
    bands: Bands | None = None
    key: str | None = None
    original: str | None = Field(default=None, description="The hash of the roll that this was carried from.")
    each: tuple[Annotated[int, Field(ge=2)], ...] | None = Field(
        default=None, description="The size of each die, where they differ."
    )
    keep: int | None = Field(
        default=None, description="Only so many of the highest faces are added up, or if negative, of the lowest."
    )
    least: int | None = Field(default=None, description="The lowest face that succeeds, after modifiers.")
    opposed: Opposition | None = None
    player: str | None = added(None, "The person who rolled, where that is known.")

    @property
    def sizes(self) -> tuple[int, ...]:
        """The sides of each die."""
        return self.each or (self.sides,) * len(self.faces)

    def format_version(self) -> int:
        return 1 if (self.each, self.keep, self.least, self.opposed, self.player) == (None,) * 5 else 2

    @model_validator(mode="after")
    def _fields_agree(self) -> Self:
        count, each, read = len(self.faces), self.each, self.read
        if each is not None and not (len(each) == count and min(each) < max(each) == self.sides and read != "digits"):
            raise ValueError("`each` has a size for every face, not all alike, the largest being `sides`; no digits")
        if self.keep is not None and not (0 < abs(self.keep) < count and read == "sum" and not (each or self.opposed)):
            raise ValueError("`keep` takes some of the faces of an unopposed sum, whose dice are of one size")
        if self.least is not None and (read != "successes" or self.target is not None):
            raise ValueError("`least` is for counting successes, in place of `target`")
        if self.opposed and not (self.opposed.dice < count and read in ("sum", "pairs") and self.target is None):
            raise ValueError("`opposed` takes some of the faces of a sum or of pairs")
        if read == "pairs" and not self.opposed:
            raise ValueError("pairs need `opposed`")
        return self


class CardDrawn(Fact):
    """A card or chit, drawn from `among` of which `copies` were like it. A blind draw states neither."""

    type: Literal["card_drawn"] = "card_drawn"
    side: str
    unit: str | None = None
    deck: str
    card: str
    source: Source
    copies: int | None = None
    among: int | None = None
    key: str | None = None
    original: str | None = None


class RuleApplied(Fact):
    """A rule's outcome: the row that a roll gave, or something that the rule decides with no roll."""

    type: Literal["rule_applied"] = "rule_applied"
    result: str
    unit: str | None = None
    text: str | None = None


class WholeUnit(Fact):
    unit: str
    side: str
    kind: str
    name: str
    place: str | None = None
    strength: int
    traits: dict[str, Value] | None = None


class UnitPlaced(WholeUnit):
    """A unit comes into the game. With no place, it waits off the map."""

    type: Literal["unit_placed"] = "unit_placed"


class UnitRevealed(WholeUnit):
    """A hidden unit, whole, for everyone who can now see it."""

    type: Literal["unit_revealed"] = "unit_revealed"


class UnitConcealed(Fact):
    type: Literal["unit_concealed"] = "unit_concealed"
    unit: str
    known_to: tuple[str, ...]


class UnitMoved(Fact):
    type: Literal["unit_moved"] = "unit_moved"
    unit: str
    origin: str | None = None
    place: str | None = None
    via: tuple[str, ...] | None = None
    how: str | None = Field(default=None, description="The story's verb: 'ducks back into'.")


class UnitChanged(Fact):
    """Only what changed. A trait set to null is dropped."""

    type: Literal["unit_changed"] = "unit_changed"
    unit: str
    strength: int | None = None
    name: str | None = None
    traits: dict[str, Value | None] | None = None
    side: str | None = added(None, "Its new side.")

    def format_version(self) -> int:
        return 1 if self.side is None else 2


class UnitRemoved(Fact):
    type: Literal["unit_removed"] = "unit_removed"
    unit: str
    fate: str


class CasualtyChanged(Fact):
    """A casualty's whole record as it now stands."""

    type: Literal["casualty_changed"] = "casualty_changed"
    casualty: str
    unit: str
    side: str
    name: str
    status: str
    men: int = Field(description="The strength that this record holds out of its unit.")
    hit_by: str | None = None
    weapon: str | None = None
    place: str | None = Field(default=None, description="Where he lies, when nobody has him.")
    carrier: str | None = Field(default=None, description="The unit that attends or carries him.")
    fate: str | None = Field(default=None, description="How his story ended: `extracted`, `left`, ...")


class MarkerChanged(Fact):
    """A counter, deck, flag or token. With no value it is cleared; with a place it is drawn on the map."""

    type: Literal["marker_changed"] = "marker_changed"
    marker: str
    value: Value | None = None
    place: str | None = None


class PointsScored(Fact):
    type: Literal["points_scored"] = "points_scored"
    side: str
    points: int
    reason: str
    unit: str | None = None


Intervention: TypeAlias = ReadingChanged | RulesChanged | UmpireEdited
"""What a person did to the game, other than answer it. Each has its author and reason."""

Input: TypeAlias = DiceKeyed | Intervention
"""What comes from outside the rules, and is applied again at its logged position when a step is re-run."""

Answer: TypeAlias = ChoiceMade | DiceRolled | CardDrawn

Event: TypeAlias = (
    GameStarted
    | Input
    | StepImported
    | RulebookExtended
    | TurnStarted
    | PhaseStarted
    | PhaseEnded
    | StepEnded
    | GameEnded
    | Answer
    | RuleApplied
    | UnitPlaced
    | UnitRevealed
    | UnitConcealed
    | UnitMoved
    | UnitChanged
    | UnitRemoved
    | CasualtyChanged
    | MarkerChanged
    | PointsScored
)

TaggedEvent: TypeAlias = Annotated[Event, Field(discriminator="type")]

_REASONS = {"modifiers": {"__all__": {1}}}
_WORDING = {"text": True, "how": True, "reason": True, "key": True, "player": True, "opposed": _REASONS, **_REASONS}


def same_facts(a: Event, b: Event) -> bool:
    """Whether two events say the same, whoever gave them, and however a release of the rules worded them."""
    return a == b or a.model_dump(exclude=_WORDING) == b.model_dump(exclude=_WORDING)  # type: ignore[arg-type]
