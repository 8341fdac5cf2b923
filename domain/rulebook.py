"""A game's rules as people read them. A game file carries its own copy."""

from typing import Final, Literal, Self, TypeAlias, TypedDict

from pydantic import Field, model_validator

from hotwash.domain.added_fields import added, uses_added
from hotwash.domain.errors import BadKey
from hotwash.domain.model import Colour, Model, Value, Word

SETUP: Final = "setup"
"""The only phase of turn 0."""

PICTURE = "_picture"
"""The trait that names one unit's own picture."""

Symbol: TypeAlias = Literal[
    "air-defence",
    "airborne",
    "aircraft",
    "armour",
    "artillery",
    "base",
    "boat",
    "civilian",
    "command",
    "creature",
    "engineer",
    "heavy-weapon",
    "helicopter",
    "infantry",
    "irregular",
    "marine",
    "mechanised",
    "object",
    "searchlight",
    "ship",
    "sniper",
    "special-forces",
    "vehicle",
]


class Rule(Model):
    """One rule, in our own words. `source` means that the published text says so, `house` that we filled a gap."""

    title: str
    origin: Literal["source", "house"]
    text: str
    rows: dict[str, str] = Field(default={}, description="The rule's table: each result and what it does.")
    tells: str | None = Field(
        default=None, description="How the story opens a roll under this rule: '{unit} fires at {against}'."
    )


class Reading(Model):
    """A named choice between meanings of an unclear passage. The first value is the default."""

    doubt: str
    values: dict[Word, str] = Field(min_length=2)
    rules: tuple[Word, ...] = Field(min_length=1, description="The rules whose outcome it can change.")


class Side(Model):
    name: str
    colour: Colour
    automatic: bool = Field(default=False, description="Run by rule, so that nobody plays it.")
    mission: str = ""


class Kind(Model):
    """A kind of unit: how it is drawn, and what a fresh one is like."""

    name: str
    symbol: Symbol = "infantry"
    strength: int = Field(default=1, ge=0)
    traits: dict[str, Value] = {}
    picture: str | None = added(None, "The file of a picture for its counters.", min_length=1)


class Status(Model):
    """What a casualty's status means. A man who is `down` or `dead` is out of his unit."""

    name: str
    grade: Literal["fit", "hurt", "down", "dead"]

    @property
    def out(self) -> bool:
        return self.grade in ("down", "dead")


class RuleInfo(TypedDict):
    title: str
    origin: Literal["source", "house"]
    text: str
    rows: dict[str, str]
    tells: str | None


class ReadingInfo(TypedDict):
    doubt: str
    values: dict[str, str]
    rules: list[str]


class Rules(TypedDict):
    """A rulebook's rules, readings and optional rules as plain data, each by id."""

    credit: str
    rules: dict[str, RuleInfo]
    readings: dict[str, ReadingInfo]
    options: dict[str, str]


class Rulebook(Model):
    credit: str = Field(default="", description="Whose game this is, and which parts are ours.")
    strength: Literal["men", "points"] = Field(default="men", description="What a unit's strength counts.")
    sides: dict[Word, Side] = Field(min_length=1)
    phases: dict[Word, str] = Field(min_length=1, description="A turn's phases in order, with their names.")
    kinds: dict[Word, Kind]
    statuses: dict[Word, Status]
    rules: dict[Word, Rule]
    readings: dict[Word, Reading] = {}
    options: dict[Word, str] = Field(default={}, description="The optional rules, each with what it adds.")

    def format_version(self) -> int:
        """The first version of the log format that has this rulebook's shape."""
        return 2 if any(map(uses_added, self.kinds.values())) else 1

    def data(self, only: str | None = None) -> Rules:
        """Its rules, readings and optional rules: all, or those with one id."""
        return {
            "credit": self.credit,
            "rules": {
                name: {"title": r.title, "origin": r.origin, "text": r.text, "rows": dict(r.rows), "tells": r.tells}
                for name, r in self.rules.items()
                if only in (None, name)
            },
            "readings": {
                name: {"doubt": reading.doubt, "values": dict(reading.values), "rules": list(reading.rules)}
                for name, reading in self.readings.items()
                if only in (None, name)
            },
            "options": {name: adds for name, adds in self.options.items() if only in (None, name)},
        }

    @model_validator(mode="after")
    def _readings_name_rules(self) -> Self:
        for name, reading in self.readings.items():
            for rule in reading.rules:
                if rule not in self.rules:
                    raise BadKey(f"readings.{name}.rules", f"there is no rule {rule}")
        return self
