"""Names that are entered before their suggestions have come. Each test holds the response back."""

import json
from contextlib import contextmanager

from tests.web.browser.test_design import press
from tests.web.browser.test_fight import INFANTRY, KNIGHTS, shown, side, type_in


@contextmanager
def held_back(page, address):
    """The page gets no response from this address until the block ends."""
    held, is_holding = [], True
    page.route(address, lambda route: held.append(route) if is_holding else route.continue_())
    try:
        yield
        while not held:
            page.wait_for_timeout(20)
    finally:
        is_holding = False
        for route in reversed(held):  # The later request is answered first.
            route.continue_()


def test_a_fight_takes_late_picks_and_what_follows_them_in_order(visit, expect, state_of):
    page = visit("fight", fresh=True, game="t9a", a="Zombies", b="Ghouls")
    expect(shown(page)).to_have_count(2)
    with held_back(page, "**/api/v1/units"):
        type_in(page.get_by_label("Side A: unit"), "5 barr kni")
        type_in(page.get_by_label("Side B: unit"), "10 infantry, spear")
        side(page, "A").get_by_role("button", name="Standard Bearer").click()
        page.get_by_label("Side B: models").fill("20")
        expect(page.get_by_label("Side A: unit")).to_have_value("5 barr kni")
    page.wait_for_url("**standard*")
    assert (state_of(page)["a"], state_of(page)["b"]) == (
        f"{KNIGHTS}, standard",
        f"{INFANTRY}, spear",
    )


def test_sides_are_swapped_after_a_late_pick_and_escape_withdraws_one(visit, expect, state_of):
    page = visit("fight", fresh=True, game="t9a", a="Zombies", b="Ghouls")
    with held_back(page, "**/api/v1/units"):
        type_in(page.get_by_label("Side B: unit"), "infantry")
        page.keyboard.press("Escape")
        page.get_by_label("Side A: unit").fill("5 barr kni")
        page.keyboard.press("Tab")
        page.get_by_label("Swap sides").click()
    expect(page.get_by_label("Side B: unit")).to_have_value("Barrow Knights")
    assert (state_of(page)["a"], state_of(page)["b"]) == ("Ghouls", KNIGHTS)


def test_part_of_a_name_that_is_left_is_not_taken_for_a_whole_one(visit, expect, state_of):
    page = visit("fight", fresh=True, game="t9a", a="Zombies", b="Ghouls")
    with held_back(page, "**/api/v1/units"):
        page.get_by_label("Side A: unit").fill("barrow")
        page.get_by_label("Side B: unit").focus()
    expect(side(page, "A").get_by_role("alert")).to_contain_text("Not chosen yet")
    assert state_of(page)["a"] == "Zombies"


def test_an_army_is_saved_with_each_name_that_was_entered_in_one_box(visit, expect, server):
    page = visit("army", fresh=True, game="t9a", blank="yes")
    expect(page.get_by_role("button", name="Add Zombies")).to_be_visible()
    with held_back(page, "**/api/v1/units"):
        page.get_by_role("combobox", name="Add a unit").focus()
        for text in ("5 barr kni", "20 zomb"):
            page.keyboard.type(text)
            page.keyboard.press("Enter")
        press(page, "Save")
    expect(page.locator(".filed")).to_contain_text("Saved as")
    (file,) = server.folder.glob("*.toml")
    assert 0 < file.read_text().index("Barrow Knights") < file.read_text().index("Zombies")


def test_a_late_rule_goes_to_its_own_weapon_though_an_earlier_is_removed(visit, expect, state_of):
    page = visit("design", fresh=True, game="aos3", blank="yes")
    press(page, "Add a weapon")
    with held_back(page, "**/design/suggestions"):
        second = page.get_by_role("group", name="Weapon 2")
        type_in(second.get_by_label("Add to Its own rules"), "+1 ren")
        press(page, "Remove weapon 1")
    expect(second).to_have_count(0)
    (weapon,) = json.loads(state_of(page)["design"])["weapons"]
    assert (weapon["name"], weapon["rules"]) == ("Weapon", ["+1 rend"])
