"""The commands of a save or a log, in our own terms. A player is always a name."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from hotwash.adapters.vassal.reading.traits import Trait
from hotwash.domain.model import Model

Position: TypeAlias = tuple[str | None, int, int]
"""A window's id, or None for off every map, and map pixels."""


class AddPiece(Model):
    kind: Literal["add"] = "add"
    id: str
    at: Position
    traits: tuple[Trait, ...] = Field(description="Innermost first.")


class ChangePiece(Model):
    kind: Literal["change"] = "change"
    id: str
    at: Position | None = Field(description="None if it stays where it is.")
    traits: tuple[tuple[int, Trait], ...] = Field(description="Those that changed, each after its index.")


class Deck(Model):
    name: str
    face_down: bool


class SetStack(Model):
    """Adds a stack or a deck, or changes one."""

    kind: Literal["stack"] = "stack"
    id: str
    at: Position
    members: tuple[str, ...] = Field(description="From the bottom up.")
    deck: Deck | None = None


class Move(Model):
    kind: Literal["move"] = "move"
    id: str
    to: Position
    onto: str | None
    player: str | None


class Remove(Model):
    kind: Literal["remove"] = "remove"
    id: str


class Chat(Model):
    kind: Literal["chat"] = "chat"
    player: str | None = Field(description="Who typed it. None is a report of the module's own.")
    text: str


class DiceProperty(Model):
    """One of the properties that a dice button sets, whatever its report says."""

    kind: Literal["dice"] = "dice"
    button: str
    part: Literal["result", "total", "keep", "summary"]
    numbers: tuple[int, ...] = Field(description="For a summary, every die that was kept, lowest first.")


class ShowFaces(Model):
    kind: Literal["faces"] = "faces"
    button: str
    faces: tuple[int, ...] = Field(description="Each from 0.")


class TurnPart(Model):
    level: int = Field(description="Which of its parent's levels is running.")
    value: int = Field(description="A counter's number, or an index into a list.")
    is_counter: bool


class SetTurn(Model):
    kind: Literal["turn"] = "turn"
    tracker: str
    parts: tuple[TurnPart, ...] = Field(description="Outermost first.")


class Undo(Model):
    """Heads a step that takes another back."""

    kind: Literal["undo"] = "undo"
    step: int | None = Field(default=None, description="Its index, if it is in this log.")


Command: TypeAlias = Annotated[
    AddPiece | ChangePiece | SetStack | Move | Remove | Chat | DiceProperty | ShowFaces | SetTurn | Undo,
    Field(discriminator="kind"),
]
Step: TypeAlias = tuple[Command, ...]


class BoardChoice(Model):
    name: str
    column: int = 0
    row: int = 0
    reversed: bool = False
