"""What is kept about a shared game in the hidden file beside it. None of it is ever in the game."""

from hashlib import sha256
from pathlib import Path
from secrets import token_hex

from pydantic import BaseModel, Field, ValidationError

from hotwash.adapters.storage import files
from hotwash.adapters.web.held_plans import HeldPlan
from hotwash.adapters.web.seats.roster import Seat
from hotwash.domain.errors import Refused
from hotwash.replays.play.undo_preview import What

SECRET_BYTES = 16


class Pass(BaseModel):
    """A player's `word`, such as `done`, for a `kind` of question. It holds for one `moment`: a question or a phase."""

    word: str
    kind: str
    moment: str


class Waiting(BaseModel):
    """An order that waits for its turn, or a pass that waits for the other players'."""

    id: str = Field(default_factory=lambda: token_hex(4))
    seat: str
    text: str
    plan: HeldPlan | None = None
    passes: Pass | None = None


class UndoRequest(BaseModel):
    """It lapses when the line is no longer at the question `expect`."""

    id: str = Field(default_factory=lambda: token_hex(4))
    seat: str
    what: What
    reason: str
    expect: str


class Record(BaseModel):
    game: str
    id: str = Field(default_factory=lambda: token_hex(4))
    """Tells this game's cookie from that of another at the same address."""
    revision: int = 0
    receipt_key: str = Field(default_factory=lambda: token_hex(SECRET_BYTES))
    seats: dict[str, Seat] = {}
    links: dict[str, str] = {}
    """The seat for the hash of each link's token."""
    waiting: list[Waiting] = []
    notices: dict[str, list[str]] = {}
    """For each seat, what has come of its orders and requests, until it has read that."""
    undo: UndoRequest | None = None
    addresses: dict[str, str] = {}
    """Where Apprise tells each seat that it is their move."""
    told: list[str] = []
    """The seats that have been told of their present move."""


def digest(token: str) -> str:
    return sha256(token.encode("utf-8", "replace")).hexdigest()


def path_beside(game: Path) -> Path:
    return game.with_name(f".{game.name}.seats")


def load(game: Path) -> Record | None:
    if not files.exists(path := path_beside(game)):
        return None
    try:
        return Record.model_validate_json(files.read_text(path))
    except ValidationError:
        raise Refused(
            f"{path.name}, which holds this game's seats, is damaged. The game itself is unharmed. "
            "The host can delete that file and hand out new links."
        ) from None


def save(game: Path, record: Record) -> None:
    with files.drafting(path_beside(game), force=True) as draft:
        draft.touch(0o600)
        draft.write_bytes(record.model_dump_json().encode())
