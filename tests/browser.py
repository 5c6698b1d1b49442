"""Opening a page in real Chromium and Firefox, and the checks that any page must pass.

A test that takes the fixture `opened` runs once in each browser. Without that browser it skips, unless
CYPRUS_NEEDS_BROWSER is set.
"""

import contextlib
import functools
import os
import shutil
from pathlib import Path

import pytest

DESKTOP, TABLET, PHONE = 1280, 1024, 390
SMALLEST_TEXT = 10  # pixels

_PROGRAMS = {"chromium": ("chromium", "chromium-browser"), "firefox": ("firefox-esr", "firefox")}
# Beyond these, Playwright turns off updates, health reports, safe browsing and the new tab's feeds.
_QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "app.update.auto": False,
    "browser.region.network.url": "",
    "browser.region.update.enabled": False,
    "dom.push.connection.enabled": False,
    "extensions.getAddons.cache.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,  # no name is looked up, so whatever is left has nowhere to go
    "network.trr.mode": 5,  # nor over HTTPS
    "toolkit.telemetry.enabled": False,
    "toolkit.telemetry.unified": False,
}
_MEASURES = Path(__file__).with_name("browser_measures.js").read_text("utf-8")


@pytest.fixture(scope="module", params=_PROGRAMS)
def browser(request):
    """One for each module, since no other event loop can run in this thread while Playwright's does."""
    from playwright.sync_api import sync_playwright

    name = request.param
    program = next(filter(None, map(shutil.which, _PROGRAMS[name])), None)
    if program is None:
        give_up = pytest.fail if os.environ.get("CYPRUS_NEEDS_BROWSER") else pytest.skip
        give_up(f"needs {' or '.join(_PROGRAMS[name])} on PATH: install it with your package manager")
    # This channel drives an ordinary Firefox, by WebDriver BiDi.
    options = {"channel": "moz-firefox", "firefox_user_prefs": _QUIET_FIREFOX} if name == "firefox" else {}
    with sync_playwright() as playwright:
        launched = playwright[name].launch(executable_path=program, **options)
        yield launched
        launched.close()


@pytest.fixture(scope="module")
def opened(browser):
    """`with opened(file, width, fragment) as page` gives Playwright's page."""
    return functools.partial(_opened, browser)


@contextlib.contextmanager
def _opened(browser, file, width=DESKTOP, fragment=""):
    """At the end, requires that the page asked for nothing else, and that nothing went wrong."""
    address, faults = file.resolve().as_uri(), []

    def on_request(route):
        asked = route.request.url.partition("#")[0]
        if asked == address:
            route.continue_()
        else:
            faults.append(f"asked for {asked}")
            route.abort()

    def on_dialog(dialog):
        faults.append(f"opened a dialog: {dialog.message}")
        dialog.dismiss()

    with contextlib.closing(browser.new_page(viewport={"width": width, "height": 800})) as page:
        page.route(lambda url: not url.startswith("data:"), on_request)
        page.on("dialog", on_dialog)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.goto(address + fragment)
        yield page
    assert faults == []


def emulates_media(page):
    """Whether `page.emulate_media` works, for print or a dark theme. In Firefox it does nothing."""
    return page.evaluate("!navigator.userAgent.includes('Firefox')")


def fits_its_width(page):
    """Whether the page as a whole does not scroll sideways."""
    return page.evaluate("document.documentElement.scrollWidth <= window.innerWidth")


def sideways_overflows(page):
    """The start of each element that scrolls, is cut off or sticks out sideways. A table may scroll."""
    return _measure(page, "sidewaysOverflows")


def smallest_text(page):
    """The size in pixels and the words of the smallest text as rendered, in scaled SVG and SVG images too."""
    return tuple(_measure(page, "smallestText"))


def _measure(page, function):
    return page.evaluate(f"() => {{ {_MEASURES}; return {function}(); }}")
