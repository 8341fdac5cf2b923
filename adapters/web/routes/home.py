"""The home page's routes: the folder's games and scenarios, and adding a game to it."""

import asyncio
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Annotated, TypedDict

from fastapi import APIRouter, Depends, Query, Request
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.requests import ClientDisconnect

from hotwash.adapters.storage import files
from hotwash.adapters.storage.integrity import verify_file
from hotwash.adapters.web import new_games
from hotwash.adapters.web.folder import Folder
from hotwash.adapters.web.guard import UPLOAD
from hotwash.adapters.web.listing import ListedGame
from hotwash.adapters.web.new_games import NewGame, ScenarioChoice, ScenarioForm
from hotwash.adapters.web.results import Result, damage, result
from hotwash.adapters.web.uploads import Upload
from hotwash.domain import limits
from hotwash.domain.errors import Refused
from hotwash.projections.phrases import counted

router = APIRouter()


def _folder(request: Request) -> Folder:
    folder: Folder = request.app.state.folder
    return folder


Served = Annotated[Folder, Depends(_folder)]


class Home(TypedDict):
    folder: str
    only: str | None
    writable: bool
    limits: dict[str, int]
    """The most bytes that a dropped `game` or export, and a `text` file, may have."""
    games: list[ListedGame]


class Salvage(BaseModel):
    file: str


@router.get("/api/games", response_model=None)
def games(folder: Served) -> Home:
    return {
        "folder": str(folder.path).encode("utf-8", "replace").decode(),
        "only": folder.only,
        "writable": folder.writable,
        "limits": {"game": limits.FILE_BYTES, "text": limits.TEXT_FILE_BYTES},
        "games": folder.listing.of(folder.games()),
    }


@router.get("/api/scenarios", response_model=None)
def scenarios(folder: Served) -> list[ScenarioChoice]:
    return new_games.choices(folder)


@router.get("/api/scenario", response_model=None)
def scenario(folder: Served, name: str) -> ScenarioForm:
    return new_games.form(folder, name)


@router.post("/api/games", response_model=None)
def start(folder: Served, body: NewGame) -> Result:
    path = new_games.start(folder, body)
    return result(f"The game is set up in {path.name}.") | {"game": path.name}


@router.post("/api/salvage", response_model=None)
def salvage(folder: Served, body: Salvage) -> Result:
    """Save the sound part of a damaged game as a new one."""
    if folder.only:
        raise Refused("Only the umpire may salvage a game.")
    path = folder.file(body.file)
    with folder.adding:
        saved = folder.unused(f"{path.stem}-salvaged")
        found = verify_file(path, save_as=saved)
    verdict = f"Saved {counted(found['events'], 'sound event')} as {saved.name}."
    return result(verdict, [f"{path.name} is left as it was."], damage(found, path)) | {"game": saved.name}


@router.post(UPLOAD)
async def upload(
    folder: Served,
    request: Request,
    name: Annotated[list[str], Query()],
    size: Annotated[list[int] | None, Query()] = None,
    into: str | None = None,
) -> JSONResponse:
    """The body is the file. It is kept in the folder meanwhile, where a transcript's scenario is looked for."""
    draft = folder.path / f".hotwash-{secrets.token_hex(6)}.upload"
    try:
        await _receive(request, draft)
        return JSONResponse(await asyncio.to_thread(Upload(folder, draft, name, size or (), into).take))
    finally:
        with suppress(OSError):
            draft.unlink()


async def _receive(request: Request, draft: Path) -> None:
    try:
        with draft.open("xb") as file:
            async for chunk in request.stream():
                file.write(chunk)
    except ClientDisconnect:
        raise Refused("The file did not all arrive. Nothing was changed.") from None
    except OSError as error:
        raise files.cannot("write in", draft.parent, error) from None
