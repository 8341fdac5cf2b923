"""The journal: forks, names, notes, pictures, sources and settings. It has a hash chain apart from that of play."""

import secrets
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from hotwash.domain.added_fields import added
from hotwash.domain.errors import Impossible
from hotwash.domain.events import DiceMode
from hotwash.domain.model import Audience, Model, Word

JOURNAL = "journal"
ROOT = "root"
"""The streams that every game has. Each fork adds one, with a random id."""

MAIN = "main"
GAME_MASTER = "game master"
"""The author, when nobody is named."""

RemedyKind: TypeAlias = Literal["stand", "edit", "branch", "reading", "rules"]
NoteKind: TypeAlias = Literal["note", "bookmark", "dispute", "ruling"]
ForkKind: TypeAlias = Literal["branch", "undo", "correction", "what-if", "import"]


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def fresh_id() -> str:
    return secrets.token_hex(12)


class Dated(Model):
    at: str = Field(default_factory=now, description="When, by the writer's clock, in UTC.")

    def format_version(self) -> int:
        """The first version of the log format that has this entry's shape."""
        return 1


class GameCreated(Dated):
    type: Literal["game_created"] = "game_created"
    game: str = Field(default_factory=fresh_id)


class BranchForked(Dated):
    """A new stream, which goes on from event `n` of the stream that holds it."""

    type: Literal["branch_forked"] = "branch_forked"
    stream: str
    parent: str
    n: int = Field(ge=1)
    hash: str
    why: ForkKind
    left: str = Field(description="The stream at the head of the line that was forked.")
    author: str
    reason: str | None = None


class BranchNamed(Dated):
    type: Literal["branch_named"] = "branch_named"
    name: Word
    stream: str


class NoteAdded(Dated):
    """A note, bookmark, dispute or ruling. It stands on every line that has the event with this hash."""

    type: Literal["note_added"] = "note_added"
    id: str = Field(default_factory=fresh_id)
    kind: NoteKind
    n: int = Field(ge=1)
    hash: str
    text: str = Field(description="For a bookmark, its name.")
    author: str
    seen_by: Audience = None
    dispute: str | None = Field(default=None, description="The id of the dispute that a ruling settles.")
    remedy: RemedyKind | None = None
    refers_to: str | None = Field(default=None, description="The remedy's event number, branch or ID=VALUE.")
    target: str | None = Field(default=None, description="The hash of that edit, or the stream of that branch.")
    moved: bool = added(False, "Whether it takes the place of the note with its id, whose step was imported again.")

    def format_version(self) -> int:
        return 2 if self.remedy == "rules" or self.moved else 1


class PictureAdded(Dated):
    """A picture of the map or of a counter. Of two that have one name, the first stands."""

    type: Literal["picture_added"] = "picture_added"
    hash: str = Field(pattern=r"^[0-9a-f]{64}$", description="The SHA-256 of its bytes.")
    names: tuple[str, ...] = Field(min_length=1, description="What the scenario calls it.")
    data: str = Field(repr=False, description="A PNG or a JPEG, in base 64.")

    def format_version(self) -> int:
        return 2


class SourceAdded(Dated):
    """What was read from another program's file, kept so that later files can be put in their place among these."""

    type: Literal["source_added"] = "source_added"
    kind: Literal["module", "log"]
    name: str
    data: str = Field(repr=False, description="JSON, deflated, in base 64. It holds no player's id.")

    def format_version(self) -> int:
        return 2


class StandingAnswer(Model):
    """An answer that is given without asking, whenever it fits."""

    side: Word = Field(description="The side whose answer it is. No other side is shown it.")
    who: Word = Field(description="A unit, the stem that a group's ids or names share, or the side.")
    kind: str = Field(description="The questions that it answers: a rule, a topic, RULE/TOPIC, or `any`.")
    answer: str = Field(description="An option; or `always`, `never`, `bot` or `roll`.")


class SettingsChanged(Dated):
    """The table's settings, whole, from now on and on every line. They decide who answers, and never what is legal."""

    type: Literal["settings_changed"] = "settings_changed"
    dice: dict[Word, DiceMode] = Field(default={}, description="Who rolls for a side, in place of the game's `dice`.")
    bots: dict[Word, Literal["random", "sensible", "strong"]] = Field(
        default={}, description="The bot that plays a side."
    )
    standing: tuple[StandingAnswer, ...] = ()
    author: str = GAME_MASTER

    @property
    def in_use(self) -> bool:
        return bool(self.dice or self.bots or self.standing)

    def format_version(self) -> int:
        return 2


Entry: TypeAlias = GameCreated | BranchForked | BranchNamed | NoteAdded | PictureAdded | SourceAdded | SettingsChanged
TaggedEntry: TypeAlias = Annotated[Entry, Field(discriminator="type")]


@dataclass
class Journal:
    """The fold of the journal's entries."""

    game: str = ""
    entries: list[Entry] = field(default_factory=list)
    forks: dict[str, BranchForked] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=lambda: {MAIN: ROOT})
    notes: list[NoteAdded] = field(default_factory=list)
    pictures: dict[str, PictureAdded] = field(default_factory=dict)
    sources: list[SourceAdded] = field(default_factory=list)
    settings: SettingsChanged = field(default_factory=lambda: SettingsChanged(at=""))

    def apply(self, entry: Entry) -> None:
        if isinstance(entry, GameCreated) == bool(self.entries):
            raise Impossible("a journal begins with game_created, and has only one")
        match entry:
            case GameCreated():
                self.game = entry.game
            case BranchForked():
                if self.has(entry.stream) or entry.stream == JOURNAL or not self.has(entry.parent):
                    raise Impossible("it forks from a line that does not exist, or makes one twice")
                if entry.n <= self.start(entry.parent):
                    raise Impossible("it forks from before its parent began")
                self.forks[entry.stream] = entry
            case BranchNamed():
                if not self.has(entry.stream):
                    raise Impossible("it names a line that does not exist")
                self.names[entry.name] = entry.stream
            case NoteAdded(moved=True) if any(note.id == entry.id for note in self.notes):
                self.notes = [entry if note.id == entry.id else note for note in self.notes]
            case NoteAdded():
                self.notes.append(entry)
            case PictureAdded():
                for name in entry.names:
                    self.pictures.setdefault(name, entry)
            case SourceAdded():
                self.sources.append(entry)
            case SettingsChanged():
                self.settings = entry
        self.entries.append(entry)

    def has(self, stream: str) -> bool:
        return stream == ROOT or stream in self.forks

    def start(self, stream: str) -> int:
        """The number of the event before a stream's first."""
        return self.forks[stream].n if stream in self.forks else 0

    def ancestry(self, stream: str) -> list[BranchForked]:
        """The forks on the way from the root to a stream."""
        forks = []
        while stream in self.forks:
            forks.append(self.forks[stream])
            stream = forks[-1].parent
        return forks[::-1]

    def holder(self, stream: str, n: int) -> str:
        """The stream that holds event `n` of the line that ends in this one."""
        while n <= self.start(stream):
            stream = self.forks[stream].parent
        return stream

    def names_of(self, stream: str) -> list[str]:
        return [name for name, named in self.names.items() if named == stream]

    def unused_name(self, stem: str) -> str:
        return next(name for k in range(1, len(self.names) + 2) if (name := f"{stem}-{k}") not in self.names)
