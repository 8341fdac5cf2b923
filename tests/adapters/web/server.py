"""The real server on a loopback port, in a thread."""

import contextlib
import threading
from pathlib import Path

import httpx

from hotwash.adapters.reports.debrief import html_report, write_report
from hotwash.adapters.storage.sqlite_store import open_log
from hotwash.adapters.web import app
from hotwash.adapters.web.folder import Folder
from hotwash.adapters.web.seats.addresses import Address
from hotwash.adapters.web.seats.sharing import Sharing
from hotwash.adapters.web.session import Session


@contextlib.contextmanager
def serving(path, **settings):
    """Yields the page's address. Settings: branch, only, writable."""
    with (
        open_log(Path(path)) as log,
        _running(Session(log, html_report, write_report=write_report, **settings)) as address,
    ):
        yield address


def serving_folder(path, only=None):
    """Yields the home page's address."""
    return _running(Folder(Path(path), html_report, write_report, only))


@contextlib.contextmanager
def sharing_folder(path, url=None):
    """Yields the `Sharing`, which has the links."""
    folder = Folder(Path(path), html_report, write_report)
    with app.listen(0) as listener:
        sharing = Sharing(folder, Address.of(*listener.getsockname(), url))
        with _in_a_thread(app.server(folder, listener, sharing), listener):
            yield sharing


@contextlib.contextmanager
def _running(served):
    with app.listen(0) as listener, _in_a_thread(app.server(served, listener), listener):
        yield "http://{}:{}/".format(*listener.getsockname())


@contextlib.contextmanager
def _in_a_thread(server, listener):
    thread = threading.Thread(target=server.run, args=[[listener]])
    thread.start()
    try:
        yield
    finally:
        server.should_exit = True
        thread.join()


def head_of(client, **view):
    snapshot = client.get("api/outlook", params=view).json()
    return {"stream": snapshot["stream"], "length": snapshot["reel"]["length"]}


@contextlib.contextmanager
def answer_through_the_server(path):
    """Yields a function that answers the question which was open at a receipt, and says whether it was in time."""
    with serving(path) as address, httpx.Client(base_url=address, trust_env=False, timeout=30) as client:
        stream = head_of(client)["stream"]

        def answer(words, receipt):
            n = int(receipt.partition("-")[0])
            reply = client.post("api/answer", json={"words": words, "at": n, "head": {"stream": stream, "length": n}})
            return {200: "answered", 409: "stale"}[reply.status_code]

        yield answer
