import contextlib
import os

import pytest
from playwright.sync_api import expect

from hotwash.adapters.storage.sqlite_store import create_file
from tests.adapters.web import chromium
from tests.adapters.web.server import serving

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    """For a module and no longer, because Playwright keeps an event loop running in this thread."""
    if chromium.find() is None:
        (pytest.fail if os.environ.get("HOTWASH_REQUIRE_BROWSER") == "1" else pytest.skip)(chromium.HOW_TO_GET_IT)
    with chromium.chromium() as launched:
        yield launched


@pytest.fixture
def page(browser):
    """A window that fails its test if any script does."""
    with browser.new_context(viewport={"width": 1300, "height": 800}, reduced_motion="reduce") as context:
        context.set_default_timeout(20_000)
        failures = []
        context.on("weberror", lambda error: failures.append(error.error))
        yield context.new_page()
        assert not failures


@pytest.fixture
def open_page(page, folder):
    """Serve a game as game.hotwash, and open its page."""
    with contextlib.ExitStack() as servers:

        def serve_and_open(log, address="", **settings):
            create_file(folder / "game.hotwash", log.rows())
            page.goto(servers.enter_context(serving("game.hotwash", **settings)) + address)
            page.wait_for_selector(".page-header")

        yield serve_and_open
        for window in page.context.pages:
            window.close()
