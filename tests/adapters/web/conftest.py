import os

import pytest

from tests.adapters.web import chromium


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
