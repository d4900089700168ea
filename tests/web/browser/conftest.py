import re
from urllib.parse import parse_qsl, urlencode

import pytest

from tests.browsers import DESKTOP, chromium

# Chromium logs every refusal, and the pages show them. Anything else in the console is a fault.
REFUSAL = re.compile(r"Failed to load resource: .* status of (409|422)")
# A link to no game stops whatever the last page was doing, and starts nothing.
LEAVE = """async () => {
    const left = new Promise((done) => addEventListener("hashchange", done, { once: true }));
    location.hash = "#/rules?game=none";
    await left;
    const shown = "main > *, .toasts > *, .notices > *, dialog";
    document.querySelectorAll(shown).forEach((element) => element.remove());
    localStorage.clear();
}"""


@pytest.fixture(scope="package")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def faults():
    return []


@pytest.fixture(scope="package")
def tab(browser, faults, _one_server):
    """`tab(screen, fresh)`. Tests share one for each screen, as a new one loads every script."""
    windows, kept = {}, {}
    ours = re.compile(f"(blob:)?{re.escape(_one_server.url)}/")

    def watched(page):
        page.set_default_timeout(60_000)
        page.on("console", lambda said: REFUSAL.match(said.text) or faults.append(said.text))
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda sent: ours.match(sent.url) or faults.append(sent.url))
        return page

    def tab(screen, fresh):
        key = repr(screen)
        if key not in windows:
            windows[key] = browser.new_context(**screen, reduced_motion="reduce")
            kept[key] = watched(windows[key].new_page())
        return watched(windows[key].new_page()) if fresh else kept[key]

    return tab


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
def visit(tab, faults, server):
    """`visit("fight", game="t9a")` opens a page. With `fresh`, no other has been seen in its tab.

    Afterwards it must have logged no fault and asked nothing of any other server.
    """
    pages = {}
    faults.clear()

    def visit(name="", screen=DESKTOP, *, fresh=False, **state):
        page = tab(screen, fresh)
        pages[page] = fresh
        if page.url != "about:blank" and not state:
            page.goto("about:blank")  # Or it would remember where each page was left.
        page.goto(f"{server.url}/#/{name}?{urlencode(state, doseq=True)}" if name else server.url)
        return page

    yield visit
    for page, fresh in pages.items():
        page.evaluate(LEAVE)
        if fresh:
            page.close()
    assert faults == []
