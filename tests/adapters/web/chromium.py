"""The Chromium on the PATH, driven by Playwright."""

import contextlib
import shutil

from playwright.sync_api import sync_playwright

HOW_TO_GET_IT = "No Chromium is on the PATH. Install it, with `sudo apt install chromium` or from chromium.org."


def find():
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome", "chrome"))), None)


@contextlib.contextmanager
def chromium():
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=find()) as browser:
        yield browser
