import re
from urllib.parse import parse_qsl, urlencode

import pytest

from tests.browsers import DESKTOP, chromium

# Chromium logs every refusal, and the pages show them. Anything else in the console is a fault.
REFUSAL = re.compile(r"Failed to load resource: .* status of (409|422)")


@pytest.fixture(scope="package")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def window(browser):
    """One for each screen, kept open by a blank tab: a new tab costs far less than a new window."""
    windows = {}

    def window(screen):
        if repr(screen) not in windows:
            windows[repr(screen)] = browser.new_context(**screen, reduced_motion="reduce")
            windows[repr(screen)].new_page()
        return windows[repr(screen)]

    return window


@pytest.fixture(scope="package")
def expect(browser):
    """Playwright's own, with the patience that a busy machine needs."""
    from playwright.sync_api import expect

    expect.set_options(timeout=60_000)
    return expect


@pytest.fixture
def state_of():
    """What a page's address holds."""
    return lambda page: dict(parse_qsl(page.url.partition("?")[2]))


@pytest.fixture
def visit(window, server):
    """`visit("fight", game="t9a")` opens a page, as on a first visit.

    Afterwards it must have logged no fault and asked nothing of any other server.
    """
    faults, requests, pages = [], [], []

    def visit(name="", screen=DESKTOP, **state):
        page = window(screen).new_page()
        pages.append(page)
        page.set_default_timeout(60_000)
        page.on("console", lambda said: REFUSAL.match(said.text) or faults.append(said.text))
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(f"{server.url}/#/{name}?{urlencode(state, doseq=True)}" if name else server.url)
        return page

    yield visit
    for page in pages:
        page.evaluate("localStorage.clear()")
        page.close()
    assert faults == []
    assert [url for url in requests if not re.match(f"(blob:)?{re.escape(server.url)}/", url)] == []
