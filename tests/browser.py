"""Opening a page in real Chromium. Without one these tests skip, unless CYPRUS_NEEDS_BROWSER is set."""

import contextlib
import os
import shutil

import pytest
from playwright.sync_api import Error, sync_playwright

DESKTOP, PHONE = 1280, 375
_NO_BROWSER = "needs Chromium: install it with your package manager, or run `playwright install chromium`"


@contextlib.contextmanager
def opened(file, width=DESKTOP):
    """Gives the page. At the end, requires that it asked for nothing else, and that nothing went wrong."""
    with sync_playwright() as playwright:
        installed = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
        try:
            browser = playwright.chromium.launch(executable_path=installed)
        except Error:
            if os.environ.get("CYPRUS_NEEDS_BROWSER"):
                raise
            pytest.skip(_NO_BROWSER)
        page, faults = browser.new_page(viewport={"width": width, "height": 800}), []
        address = file.resolve().as_uri()

        def on_request(route):
            if route.request.url.partition("#")[0] == address:
                route.continue_()
            else:
                faults.append(f"asked for {route.request.url}")
                route.abort()

        def on_dialog(dialog):
            faults.append(f"opened a dialog: {dialog.message}")
            dialog.dismiss()

        page.route("**/*", on_request)
        page.on("dialog", on_dialog)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.goto(address)
        yield page
        browser.close()
        assert faults == []


def fits_its_width(page):
    return page.evaluate("document.documentElement.scrollWidth <= window.innerWidth")
