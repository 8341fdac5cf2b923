"""The types of the server's own replies, and the route class that sends a reply as it is."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeAlias, TypedDict

from fastapi.responses import JSONResponse, Response
from fastapi.routing import APIRoute

from hotwash.adapters.viewer.analysis_types import Advice, Analysis
from hotwash.adapters.viewer.page_types import Question, TurningPoints, WhatIfResult
from hotwash.replays.play.plans import Plan


class Barred(TypedDict):
    """Why a unit or a place is no answer, and for each unit that the umpire could allow it, the words of that edit."""

    reason: str
    allow: list[list[str]]


class Reply(TypedDict, total=False):
    """What the page is to do next: ask a question, open a branch or show a notice."""

    question: Question | None
    barred: Barred | None
    branch: str
    notice: str
    plan: Plan
    """What is left of an order, for the page to send back with its next answer."""
    remarks: list[str]
    """How an order went, where that is not as it was given."""


class Version(TypedDict):
    game: str
    version: int


class JobStarted(TypedDict):
    job: int


class JobHandle(JobStarted):
    token: str


JobResult: TypeAlias = WhatIfResult | TurningPoints | Analysis | Advice


class JobStatus(TypedDict):
    """`done` of about `total` games have taken so many `seconds`."""

    done: int
    total: int
    seconds: float
    error: str | None
    result: JobResult | None
    running: bool


class JSONRoute(APIRoute):
    """A route whose reply is plain data already, so FastAPI need not spend time validating and converting it."""

    def __init__(self, path: str, endpoint: Callable[..., object], **options: Any) -> None:
        @wraps(endpoint)
        def respond(**arguments: object) -> Response:
            reply = endpoint(**arguments)
            # Including a router may wrap its routes a second time.
            return reply if isinstance(reply, Response) else JSONResponse(reply)

        options["response_model"] = None
        super().__init__(path, respond, **options)
