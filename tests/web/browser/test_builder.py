"""The Builder page, as a player uses it. Prices are worked out from tests/web/marsh.py."""

import warwright as ww
from tests.browsers import PHONE
from tests.web.browser.test_army import entry, saved
from tests.web.browser.test_design import press, total
from tests.web.browser.test_shell import NAMELESS
from tests.web.marsh import MARKUP, keep


def start(visit, expect, *screen):
    page = visit("builder", *screen, game="whfb6")
    page.get_by_label("Points limit").fill("500")
    press(page, "Start the list")
    expect(total(page)).to_have_text("0")
    return page


def add(page, name):
    page.get_by_role("button", name=f"Add {name},").click()
    entry(page, name).locator(".editor").wait_for()


def test_a_list_is_built_saved_opened_again_and_fought(visit, expect, server, tmp_path):
    keep(server, tmp_path)
    page = start(visit, expect)
    page.locator(".summary").get_by_role("button", name="Tribe").click()
    page.get_by_role("radio", name="Herons").check()
    expect(page.get_by_role("button", name="Add Stilt Guard, 90 points")).to_be_visible()

    add(page, "Chief")
    # Changes that outrun the server are one step to undo, so each is waited for.
    for name, points in [("Horse", 60), ("Lance", 64), ("Bog Blade", 94), ("Eel Charm", 119)]:
        page.get_by_role("checkbox", name=name).check()
        expect(total(page)).to_have_text(str(points))
    expect(page.get_by_role("group", name="Relics")).to_contain_text("5 points too many")
    press(page, "Undo")
    expect(page.get_by_role("checkbox", name="Eel Charm")).not_to_be_checked()
    page.get_by_role("checkbox", name="Horse").uncheck()
    expect(page.locator(".toast")).to_contain_text("Lance")
    expect(total(page)).to_have_text("80")

    add(page, "Levy")
    page.get_by_label("Number of Levy model").fill("20")
    page.get_by_role("radio", name="Spear").check()
    press(page, "Duplicate Levy")
    expect(total(page)).to_have_text("320")
    page.reload()
    expect(page.get_by_role("radio", name="Spear")).to_be_checked()
    entry(page, "Levy", 1).get_by_role("button", name="Remove Levy").click()
    expect(total(page)).to_have_text("200")
    assert ww.check(saved(page, server)).total == 200

    press(page, "New")
    expect(page.get_by_text("Your last list")).to_be_visible()
    press(page, "Open\u2026")
    page.get_by_role("dialog").get_by_role("button", name="Marsh").click()
    expect(page.get_by_text("Saved as marsh.toml")).to_be_visible()
    page.get_by_role("link", name="Fight it: Levy").click()
    expect(page.locator(".contest")).to_contain_text("Levy")
    expect(page.get_by_label("Side A: models")).to_have_value("20")
    page.go_back()
    press(page, "Check")
    press(page, "Open in the builder")
    expect(page.locator(".builder-page .filed")).to_have_text("Saved as marsh.toml")
    press(page, "Battle")
    expect(page.locator(".battle-page")).to_contain_text("Marsh, 200 points")


def test_it_works_by_keyboard_on_a_phone_and_names_stay_text(visit, expect, server, tmp_path):
    keep(server, tmp_path)
    page = start(visit, expect, PHONE)
    page.get_by_label("Search the catalogue").fill("levy")
    page.keyboard.press("Enter")
    expect(total(page)).to_have_text("50")
    page.get_by_role("radio", name="None").focus()
    for points in ("70", "80"):
        page.keyboard.press("ArrowDown")
        expect(total(page)).to_have_text(points)
    expect(page.get_by_role("radio", name="Halberd")).to_be_focused()
    page.keyboard.press("Control+z")
    expect(page.get_by_role("radio", name="Spear")).to_be_checked()
    assert page.evaluate(NAMELESS) == []
    page.get_by_label("Search the catalogue").fill("img")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(entry(page, MARKUP).locator(".points")).to_have_text("7")
    assert page.locator("main img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_change_that_the_server_never_got_outlasts_a_reload(
    visit, expect, server, tmp_path, faults
):
    keep(server, tmp_path)
    page = start(visit, expect)
    add(page, "Levy")
    page.route("**/api/forms/builder", lambda route: route.abort(), times=1)
    page.get_by_role("radio", name="Spear").check()
    expect(page.get_by_role("alert")).to_contain_text("does not answer")
    page.reload()
    expect(total(page)).to_have_text("70")
    faults[:] = [fault for fault in faults if "ERR_FAILED" not in fault]
