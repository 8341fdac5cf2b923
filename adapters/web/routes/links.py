"""The route that finds a link's event again, after its line's name has passed to another line."""

from fastapi import APIRouter

from hotwash.adapters.web.replies import JSONRoute, Reply
from hotwash.adapters.web.session import Context

router = APIRouter(prefix="/api", route_class=JSONRoute)


@router.get("/link")
def link(context: Context, at: int, line: str = "") -> Reply:
    """`line` is the start of the id of the stream that the branch had when the link was made."""
    with context.view() as (_, log, now, _):
        name = next((name for name, stream in log.journal.names.items() if line and stream.startswith(line)), None)
        if name is None:
            return {"notice": f"That link is to a line that this game lacks, so its event {at} may not be this one."}
        if now.shared_with(log.line(name)) >= at:
            return {}
        return {"branch": name, "notice": f"{now.name} has changed since that link was made. Its event is on {name}."}
