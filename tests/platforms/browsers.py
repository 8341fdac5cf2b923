"""Firefox ESR and WebKitGTK, driven by Selenium. Each yields a driver, and a function to take script errors."""

import contextlib
import shutil
from pathlib import Path

from selenium import webdriver

FIREFOX_OFF = (
    "app.normandy.enabled",
    "app.shield.optoutstudies.enabled",
    "app.update.auto",
    "browser.newtabpage.enabled",
    "browser.region.update.enabled",
    "browser.safebrowsing.downloads.enabled",
    "browser.safebrowsing.malware.enabled",
    "browser.safebrowsing.phishing.enabled",
    "browser.search.update",
    "datareporting.healthreport.uploadEnabled",
    "datareporting.policy.dataSubmissionEnabled",
    "datareporting.usage.uploadEnabled",
    "dom.push.connection.enabled",
    "extensions.getAddons.cache.enabled",
    "extensions.systemAddon.update.enabled",
    "extensions.update.enabled",
    "media.gmp-manager.updateEnabled",
    "network.captive-portal-service.enabled",
    "network.connectivity-service.enabled",
    "network.prefetch-next",
    "toolkit.telemetry.enabled",
    "toolkit.telemetry.unified",
)
"""Telemetry, updates, and what else Firefox fetches unasked."""

TAKE_ERRORS = """
if (!window.scriptErrors) {
  window.scriptErrors = [];
  addEventListener("error", (event) => scriptErrors.push(event.message));
  addEventListener("unhandledrejection", (event) => scriptErrors.push(String(event.reason)));
}
return scriptErrors.splice(0);
"""
"""WebKit's driver reports no errors, so this listens from its first call on a page. It misses any during the load."""


@contextlib.contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.enable_bidi = True
    for name in FIREFOX_OFF:
        options.set_preference(name, False)
    # No proxy and no names, so that whatever the list misses has nowhere to go.
    options.set_preference("network.proxy.type", 0)
    options.set_preference("network.dns.disabled", True)
    with webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver"))) as driver:
        errors = []
        driver.script.add_javascript_error_handler(lambda error: errors.append(error.text))
        yield driver, lambda: [errors.pop() for _ in range(len(errors))]


@contextlib.contextmanager
def webkit():
    """WebKit's own small browser, which has no telemetry and fetches nothing unasked."""
    options = webdriver.WebKitGTKOptions()
    (program,) = Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")
    options.binary_location = str(program)
    options.add_argument("--automation")
    with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))) as driver:
        yield driver, lambda: driver.execute_script(TAKE_ERRORS)
