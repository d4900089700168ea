"""A job is the server's, so no page, reload or second tab loses it."""

import pytest

from tests.browsers import DESKTOP, PHONE
from tests.web.servers import Server, until
from tests.web.test_jobs import SMALL, STALLING


def save_armies(server):
    return {side: server.api("files", record=army)["file"] for side, army in SMALL.items()}


@pytest.fixture
def endless(visit, expect, server):
    """A page that has just changed Games, and started far too many."""
    page = visit("battle", game="arcana", **save_armies(server))
    page.get_by_label("Games", exact=True).fill("1000000")
    page.get_by_role("button", name="Play the games").click()
    expect(page.get_by_role("progressbar")).to_contain_text("of 1,000,000 games · about")
    return page


def test_a_cancel_during_a_long_game_says_stopping_and_gives_the_games_before_it(
    browser, expect, tmp_path, monkeypatch
):
    monkeypatch.setenv("PYTHONPATH", str(STALLING))
    with Server(tmp_path) as server, browser.new_context(**DESKTOP) as window:
        a, b = save_armies(server).values()
        page, held = window.new_page(), []
        # With this seed the fourth game takes ten minutes, and heeds no interrupt.
        page.goto(f"{server.url}/#/battle?game=arcana&a={a}&b={b}&games=5&seed=2")
        page.get_by_role("button", name="Play the games").click()
        expect(page.get_by_role("progressbar")).to_contain_text("3 of 5 games")
        # The request is held back, or "Stopping" might be gone before it is looked for.
        page.route("**/cancel", lambda route: held.insert(0, route))
        page.get_by_role("button", name="Cancel").click()
        expect(page.get_by_role("progressbar")).to_have_text("Stopping…")
        until(lambda: page.title() and held)[0].continue_()
        expect(page.get_by_role("region", name="Result")).to_contain_text("of 3 games")
        expect(page.get_by_text("Cancelled. This is as far as it got.")).to_be_visible()
        expect(page.locator(".game-link")).to_have_count(3)


def test_a_job_shows_on_other_pages_after_a_reload_and_in_another_tab(endless, visit, expect):
    page = endless
    expect(page.get_by_role("group", name="Battle job")).to_have_count(0)
    page.get_by_role("link", name="Rules").click()
    page.reload()
    job = page.get_by_role("group", name="Battle job")
    expect(job.get_by_role("progressbar")).to_contain_text("of 1,000,000 games")

    phone = visit("rules", PHONE, game="t9a")
    phone.get_by_role("group", name="Battle job").get_by_role("button", name="Cancel").tap()
    expect(phone.get_by_role("group", name="Battle job")).to_contain_text("Cancelled.")
    assert phone.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    phone.get_by_role("button", name="Dismiss").tap()
    expect(phone.get_by_role("group", name="Battle job")).to_have_count(0)

    expect(job).to_contain_text("Cancelled.")
    job.get_by_role("link", name="Show").click()
    expect(page.get_by_role("region", name="Result")).to_contain_text("Turns a game")
    expect(page.get_by_label("Games", exact=True)).to_have_value("1000000")
    expect(job).to_have_count(0)


def test_back_leaves_a_batch_in_sight(endless, expect):
    endless.go_back()
    expect(endless.get_by_label("Games", exact=True)).to_have_value("20")
    job = endless.get_by_role("group", name="Battle job")
    expect(job.get_by_role("button", name="Cancel")).to_be_visible()
    job.get_by_role("link", name="Show").click()
    settings = endless.get_by_role("form", name="Settings")
    expect(settings.get_by_role("progressbar")).to_contain_text("of 1,000,000 games")


def test_a_tool_of_the_lab_finds_its_job_again(visit, expect, server, state_of):
    page = visit("lab", game="arcana", tool="exploits", seed=5)
    page.get_by_role("button", name="Search").click()
    tools = page.get_by_role("navigation", name="Tools")
    tools.get_by_role("link", name="Heat map").click()
    expect(page.get_by_role("group", name="Exploits job")).to_be_visible()
    tools.get_by_role("link", name="Exploits").click()
    settings = page.get_by_role("form", name="Settings")
    expect(settings.get_by_label("Seed")).to_have_value("5")
    settings.get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("Cancelled before it had a result.")).to_be_visible()
    assert server.get(f"/api/v1/jobs/{state_of(page)['job']}").json()["state"] == "cancelled"
