"""No work on the Design and Army pages is lost, or changed unasked."""

import tomllib

import pytest

import warwright as ww
from tests.web.browser.test_army import entry, saved
from tests.web.browser.test_design import press, stat, total
from tests.web.servers import until
from tests.web.test_renaming import STALKERS


def name_box(page):
    return page.get_by_label("Name", exact=True).first


def turn_to(page, name):
    page.get_by_role("navigation").get_by_role("link", name=name).click()
    # The last page stays until this one is ready, and may have a box with the same label.
    page.locator(f".{name.lower()}-page").wait_for()


def keys_of(path):
    return tomllib.loads(path.read_text())


@pytest.fixture
def stalkers(server):
    return server.folder / server.api("files", record=STALKERS)["file"]


def test_an_army_and_a_fight_follow_a_rename(visit, expect, server, stalkers):
    page = visit("design", game="aos3", file=stalkers.name)
    press(page, "Fight it")
    expect(page.locator(".fight-page")).to_contain_text("Stalkers")
    turn_to(page, "Design")
    press(page, "Add to an army")
    page.get_by_role("button", name="A new army").click()
    expect(entry(page, "Stalkers")).to_contain_text("from stalkers.toml")
    army = saved(page, server)

    turn_to(page, "Design")
    name_box(page).fill("Night Hunters")
    stat(page, "Points").fill("88")
    saved(page, server)
    turn_to(page, "Army")
    expect(entry(page, "Night Hunters").locator(".points")).to_have_text("88")
    expect(page.locator(".filed")).to_have_text(f"Saved as {army.name}")
    assert [(unit.name, unit.points) for unit in ww.check(army).units] == [("Night Hunters", 88)]
    turn_to(page, "Fight")
    expect(page.locator(".fight-page")).to_contain_text("Night Hunters")


def test_an_open_army_that_names_a_design_follows_its_rename(visit, expect, server, stalkers):
    (server.folder / "host.toml").write_text('format = 1\ngame = "aos3"\nunits = ["Stalkers"]\n')
    page = visit("army", game="aos3", file="host.toml")
    expect(page.locator(".filed")).to_have_text("Saved as host.toml")
    entry(page, "Stalkers").get_by_role("button", name="More").click()
    expect(total(page)).to_have_text("154")
    visit("design", game="aos3", file=stalkers.name)
    name_box(page).fill("Night Hunters")
    saved(page, server)
    turn_to(page, "Army")
    expect(entry(page, "Night Hunters").locator(".points")).to_have_text("154")
    assert ww.check(saved(page, server)).total == 154


def test_an_army_shows_that_it_holds_a_copy_and_can_give_it_up(visit, expect, server, stalkers):
    page = visit("design", game="aos3", file=stalkers.name)
    stat(page, "Points").fill("80")
    press(page, "Add to an army")
    expect(page.get_by_role("dialog")).to_contain_text("will hold a copy")
    page.get_by_role("button", name="A new army").click()
    expect(total(page)).to_have_text("80")
    turn_to(page, "Design")
    stat(page, "Points").fill("90")
    saved(page, server)
    turn_to(page, "Army")
    expect(entry(page, "Stalkers")).to_contain_text("differs from your saved design")
    press(page, "Use the saved design")
    expect(total(page)).to_have_text("90")
    assert keys_of(saved(page, server)).keys().isdisjoint(["designs"])


def test_a_steeds_riders_are_named_before_it_goes_and_their_links_carry_it(visit, expect, server):
    steed = tomllib.loads(ww.show("whfb6:warhorse").toml) | {"name": "Dobbin"}
    server.api("files", record=steed)
    page = visit("design", game="whfb6")
    page.get_by_role("combobox", name="Steed").select_option("dobbin.toml")
    rider = saved(page, server)
    price, link = str(ww.cost(rider).total), page.url

    visit("design", game="whfb6", file="dobbin.toml")
    press(page, "Delete the file")
    expect(page.get_by_role("dialog")).to_contain_text(f"Tusker Riders ({rider.name})")
    press(page, "Keep it")
    assert (server.folder / "dobbin.toml").exists()
    press(page, "Delete the file")
    page.get_by_role("button", name="Delete it").click()
    expect(page.locator(".filed")).to_have_text("Not saved")
    visit("design", game="whfb6", file=rider.name)
    expect(page.get_by_role("region", name="Price", exact=True)).to_contain_text("Deleted files")

    rider.unlink()
    page.goto(link)
    expect(total(page)).to_have_text(price)
    expect(page.get_by_role("region", name="Stat card")).to_contain_text("Dobbin")


def test_a_look_at_another_kind_of_creature_changes_nothing(visit, expect, server):
    page = visit("design", game="whfb6")
    file = saved(page, server)
    page.get_by_label("Kind", exact=True).select_option("beast")
    expect(page.get_by_role("region", name="Beast", exact=True)).to_be_visible()
    page.reload()
    page.get_by_label("Kind", exact=True).select_option("humanoid")
    expect(page.locator(".filed")).to_have_text(f"Saved as {file.name}")


def test_a_double_click_removes_one_thing(visit, expect):
    page = visit("army", game="t9a", army='{"game": "t9a", "units": ["20 Zombies", "30 Zombies"]}')
    # The list is drawn again when its prices come, which would split the click.
    both = sum(ww.cost(f"{models} t9a:zombies").total for models in (20, 30))
    expect(total(page)).to_have_text(str(both))
    page.get_by_role("button", name="Remove Zombies").first.dblclick(delay=100)
    expect(total(page)).to_have_text(str(ww.cost("30 t9a:zombies").total))
    press(page, "Undo")
    expect(page.locator(".entry")).to_have_count(2)

    visit("design", game="aos3")
    page.get_by_role("button", name="Remove weapon 1").dblclick(delay=100)
    expect(page.get_by_role("region", name="Stat card")).not_to_contain_text("Warden's Blade")
    expect(page.get_by_role("region", name="Stat card")).to_contain_text("Tomb Maul")
    expect(total(page)).to_have_text("150")


def test_back_and_undo_lead_to_the_same_file(visit, expect, server):
    page = visit("design", game="t9a")
    stat(page, "Points").fill("170")
    expect(total(page)).to_have_text("170")
    file = saved(page, server)
    page.go_back()
    expect(total(page)).to_have_text("160")
    assert (saved(page, server), keys_of(file)["points"]) == (file, 160)

    press(page, "Delete the file")
    expect(page.locator(".filed")).to_have_text("Not saved")
    turn_to(page, "Rules")
    press(page, "Undo")
    until(file.exists)
    turn_to(page, "Design")
    stat(page, "Points").fill("180")
    assert saved(page, server) == file
    assert list(server.folder.glob("*.toml")) == [file]


def test_changes_by_hand_and_on_the_page_are_both_kept(visit, expect, server, stalkers):
    page = visit("design", game="aos3", file=stalkers.name)
    stat(page, "Points").fill("80")
    stalkers.write_text(stalkers.read_text().replace("Bravery = 6", "Bravery = 9"))
    saved(page, server)
    assert (keys_of(stalkers)["points"], keys_of(stalkers)["stats"]["Bravery"]) == (80, 9)
    expect(stat(page, "Bravery")).to_have_value("9")

    stat(page, "Points").fill("85")
    stat(page, "Move").fill("7")
    stalkers.write_text(stalkers.read_text().replace("points = 80", "points = 999"))
    press(page, "Save")
    expect(page.get_by_role("table", name="Differences").locator("td")).to_have_text(
        ["points", "999", "85"]
    )
    page.get_by_role("button", name="Replace mine").click()
    expect(page.locator(".filed")).to_have_text("Saved as stalkers.toml")
    assert (keys_of(stalkers)["points"], keys_of(stalkers)["stats"]["Move"]) == (999, 7)


def test_two_changes_to_a_list_are_merged_unless_they_clash(visit):
    merge = """async ([mine, theirs]) => {
        const { merged } = await import("/static/lib/merge.js");
        let clashed = false;
        const list = merged([..."abc"], [...mine], [...theirs], () => (clashed = []));
        return clashed ? null : list.join("");
    }"""
    page = visit("design", game="t9a")
    for mine, theirs, both in [
        ("abcd", "abce", "abced"),
        ("abcd", "abcd", "abcd"),
        ("bc", "abC", "bC"),
        ("Abc", "ab", "Ab"),
        ("ac", "aBc", None),
        ("aXc", "aYc", None),
    ]:
        assert page.evaluate(merge, [mine, theirs]) == both


def test_a_change_that_the_server_never_got_is_not_saved_and_not_lost(
    visit, expect, server, stalkers, faults
):
    page = visit("design", game="aos3", file=stalkers.name, fresh=True)
    expect(page.locator(".filed")).to_have_text("Saved as stalkers.toml")
    page.route("**/api/**", lambda route: route.abort())
    stat(page, "Points").fill("80")
    expect(page.locator(".filed")).to_have_text("Not saved")
    page.unroute("**/api/**")
    faults[:] = [fault for fault in faults if "ERR_FAILED" not in fault]
    page.reload()
    expect(total(page)).to_have_text("80")
    assert keys_of(saved(page, server))["points"] == 80
