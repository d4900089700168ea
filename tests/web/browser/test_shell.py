from tests.browsers import PHONE

NAMELESS = """() => [...document.querySelectorAll("a, button, input, select, textarea")]
    .filter((e) => !(e.ariaLabel || e.labels?.length || (e.matches("a, button") && e.textContent)))
    .map((e) => e.outerHTML)"""


def paper(page):
    return page.evaluate("getComputedStyle(document.documentElement).backgroundColor")


def test_every_page_fits_a_phone_and_names_its_controls(visit, expect):
    page = visit("rules", PHONE)
    page.get_by_label("Game").select_option("whfb6")
    for name, ready in [
        ("Fight", ".contest"),
        ("Battle", ".ww-replay"),
        ("Lab", ".heat"),
        ("Rules", ".entry"),
    ]:
        page.get_by_role("navigation", name="Pages").get_by_role("link", name=name).tap()
        expect(page.locator(ready).first).to_be_visible()
        assert page.title() == f"{name} · Warwright"
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
        assert page.evaluate(NAMELESS) == []


def test_the_theme_follows_the_system_until_one_is_chosen(visit, expect):
    page = visit("rules", fresh=True, game="t9a")
    lamp, light = page.get_by_role("button", name="Dark theme"), paper(page)
    page.emulate_media(color_scheme="dark")
    expect(lamp).to_have_attribute("aria-pressed", "true")
    assert paper(page) != light
    lamp.click()
    page.reload()
    assert paper(page) == light


def test_a_link_to_an_unknown_game_says_so(visit, expect):
    page = visit("fight", game="<b>chess")
    expect(page.get_by_role("alert")).to_contain_text("not installed: <b>chess")


def test_a_broken_file_in_the_folder_is_mentioned_once(visit, expect, server):
    (server.folder / "broken.toml").write_text("name = ")
    page = visit("fight", game="t9a", a="5 Zombies", b="5 Ghouls")
    expect(page.locator(".contest")).to_be_visible()
    notices = page.get_by_role("complementary", name="Notices").locator(".notice")
    expect(notices).to_have_count(1)
    expect(notices).to_contain_text("broken.toml")
