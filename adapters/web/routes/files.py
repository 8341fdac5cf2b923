"""The routes that check a game, or turn it into a file to keep: verify, audit, exports and reports."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from fastapi import APIRouter
from fastapi.responses import Response

from hotwash.adapters.storage.exports import export
from hotwash.adapters.storage.integrity import verify_file
from hotwash.adapters.web.replies import JSONRoute
from hotwash.adapters.web.results import Result, audited, in_page_words, result, verified
from hotwash.adapters.web.session import Context
from hotwash.domain.errors import Refused

router = APIRouter(prefix="/api", route_class=JSONRoute)


@router.get("/download")
def download(context: Context, kind: Literal["jsonl", "txt", "csv", "html", "md", "gif"] = "jsonl") -> Response:
    """An export, a report or a replay, byte for byte as the commands write it. Markdown and its maps come as a zip."""
    session = context.session
    with TemporaryDirectory() as scratch, context.view() as (_, log, line, side):
        path = Path(scratch, "written", f"report.{kind}")
        path.parent.mkdir()
        if kind not in ("html", "md", "gif"):
            export(log, line, path, side)
        elif session.write_report:
            turning, review = session.turning_points_at(line, side), session.reviews.for_report(line, side)
            session.write_report(log, line, path, side=side, turning=turning, review=review)
        else:
            raise Refused("This server writes no reports.")
        if kind == "md":
            path = Path(shutil.make_archive(str(path.parent), "zip", path.parent))
        return Response(path.read_bytes(), media_type="application/octet-stream")


@router.get("/verify")
def verify(context: Context, receipt: str = "") -> Result:
    """A side learns only whether the file is sound, since a hash of hidden events can give them away."""
    with context.view() as (_, _, line, side):
        path, held = context.session.path, receipt.strip() or None
    if side and held:
        raise Refused("Only the umpire may check a receipt.")
    try:
        found = verify_file(path, held, branch=line.name)
    except Refused as refusal:
        raise Refused(in_page_words(str(refusal), path.parent)) from None
    if side:
        return result("The file is sound." if found["ok"] else "This file is damaged. Tell the umpire.", ok=found["ok"])
    return verified(found, path, held=held is not None)


@router.get("/audit")
def audit(context: Context) -> Result:
    with context.view() as (_, log, line, side):
        return audited(log, line, side)
