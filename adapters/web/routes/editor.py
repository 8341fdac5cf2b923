"""The scenario editor's routes. The server keeps no text: the page sends it with each request."""

import asyncio
import json
from functools import partial
from typing import Annotated, Any, TypedDict, get_args

from fastapi import APIRouter, Depends, Request
from fastapi.responses import HTMLResponse, JSONResponse
from pydantic import BaseModel, TypeAdapter, ValidationError
from starlette.requests import ClientDisconnect

from hotwash.adapters.drawing.images import Image
from hotwash.adapters.editor import tools
from hotwash.adapters.editor.preview import Preview, preview
from hotwash.adapters.editor.rewriting import ORIGIN
from hotwash.adapters.editor.trial import Attempt, Tried, try_action
from hotwash.adapters.storage.checking import ScenarioCheck, check_text
from hotwash.adapters.viewer import assets
from hotwash.adapters.web import scenario_files
from hotwash.adapters.web.folder import Folder
from hotwash.adapters.web.guard import PICTURE_UPLOAD
from hotwash.adapters.web.replies import JSONRoute
from hotwash.adapters.web.results import in_page_words
from hotwash.adapters.web.routes.home import Served
from hotwash.adapters.web.scenario_files import Opened, within_limit
from hotwash.domain import limits
from hotwash.domain.errors import Impossible, Refused
from hotwash.domain.maps.schema import Terrain
from hotwash.domain.rulebook import Symbol

router, uploads = APIRouter(route_class=JSONRoute), APIRouter()


def _editable(folder: Served) -> Folder:
    if folder.only:
        raise Refused("Only the umpire may edit scenarios, since a scenario shows every side's forces.")
    return folder


Editable = Annotated[Folder, Depends(_editable)]


class Text(BaseModel):
    text: str


class Change(Text):
    tool: dict[str, Any] | None = None


class Trying(Text):
    attempt: Attempt


class Saving(Text):
    file: str | None = None
    version: str | None = None
    name: str = ""


class Drawn(TypedDict):
    """A text that cannot be drawn has no `preview`. Each picture in one is `data:,ID`, with its query by that id."""

    text: str
    preview: Preview | None
    pictures: dict[str, dict[str, str]]


class Starts(TypedDict):
    examples: dict[str, str]
    files: list[str]


@router.get("/editor/")
def page(folder: Editable) -> HTMLResponse:
    setting = {
        "folder": str(folder.path).encode("utf-8", "replace").decode(),
        "symbols": get_args(Symbol),
        "patterns": get_args(Terrain.model_fields["pattern"].annotation),
        "limits": {"text": scenario_files.TEXT_BYTES, "picture": limits.PICTURE_BYTES},
    }
    return HTMLResponse(assets.render("hotwash.adapters.web", "editor.html.jinja", setting=setting))


@router.get("/api/editor/starts")
def starts(folder: Editable) -> Starts:
    names = [path.name for path in folder.scenarios() if path.name.isprintable()]
    return {"examples": scenario_files.examples(), "files": names}


@router.get("/api/editor/text")
def text(folder: Editable, file: str | None = None, example: str | None = None) -> Opened:
    return scenario_files.open_text(folder, file, example)


@router.post("/api/editor/draw")
def draw(folder: Editable, body: Change) -> Drawn:
    """Use a tool, if one is given, and draw the text."""
    changed = within_limit(body.text)
    if body.tool:
        changed = within_limit(tools.use(_tool(body.tool), changed))
    wanted: dict[str, dict[str, str]] = {}

    def placeholder(name: str, is_map: bool) -> Image | None:
        try:
            found = scenario_files.image(folder, name, is_map)
        except Refused:  # which `check` reports
            return None
        wanted[found.id] = {"name": name, "is_map": str(is_map)}
        return found._replace(url=f"data:,{found.id}")

    try:
        return {"text": changed, "preview": preview(changed, placeholder), "pictures": wanted}
    except (Refused, Impossible):
        return {"text": changed, "preview": None, "pictures": {}}


@router.get("/api/editor/picture")
def picture(folder: Editable, name: str, is_map: bool) -> str:
    return scenario_files.image(folder, name, is_map).url


@router.post("/api/editor/check")
def check(folder: Editable, body: Text) -> ScenarioCheck:
    found = check_text(within_limit(body.text), ORIGIN, partial(scenario_files.check_pictures, folder))
    for problem in found["problems"]:
        problem["text"] = in_page_words(problem["text"], folder.path)
    return found


@router.post("/api/editor/try")
def attempt(_: Editable, body: Trying) -> Tried:
    return try_action(within_limit(body.text), body.attempt)


@router.post("/api/editor/save")
def save(folder: Editable, body: Saving) -> Opened:
    return scenario_files.save(folder, within_limit(body.text), body.file, body.version, body.name)


@uploads.post(PICTURE_UPLOAD)
async def upload(folder: Editable, request: Request, name: str) -> JSONResponse:
    if int(request.headers["content-length"]) > limits.PICTURE_BYTES:
        raise Refused(f"A picture may have up to {limits.PICTURE_BYTES // 2**20} MB. Save a smaller copy.")
    try:
        raw = await request.body()
    except ClientDisconnect:
        raise Refused("The picture did not all arrive. Nothing was changed.") from None
    return JSONResponse(await asyncio.to_thread(scenario_files.add_picture, folder, name, raw))


def _tool(sent: dict[str, Any]) -> tools.AnyTool:
    """Read as JSON, in which a strict model takes a list for a tuple."""
    try:
        return TypeAdapter(tools.AnyTool).validate_json(json.dumps(sent))
    except ValidationError as error:
        fault = error.errors()[0]
        raise Refused(f"That cannot be done. {' '.join(map(str, fault['loc'][1:]))}: {fault['msg']}.") from None
