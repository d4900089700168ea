import warwright as ww
from tests.browsers import PHONE
from warwright.views.report import percent, signed

TROOPS = ["10 Halberdiers", "5 Knights", "10 Orc Boyz"]


def test_a_cell_of_the_heat_map_opens_that_fight_at_equal_points(visit, expect, state_of):
    page = visit("lab", PHONE, game="whfb6", tool="matrix", units=[*TROOPS[:2], "Goblins"])
    page.get_by_label("Remove Goblins").click()
    page.get_by_role("combobox", name="Units").fill("10 orc bo")
    page.get_by_role("option", name="Orc Boyz").click()
    page.get_by_role("button", name="Fight them all").click()

    matrix = ww.matrix(*TROOPS, jobs=1)
    names = [unit.name for unit in matrix.units]
    expect(page.get_by_role("rowheader")).to_have_text(names)
    row, column = names.index("Orc Boyz"), names.index("Knights")
    page.locator(".cell[tabindex]").focus()
    for key in ["ArrowLeft", *["ArrowDown"] * row, *["ArrowRight"] * column]:
        page.keyboard.press(key)
    trade = signed(matrix.trades[row][column]).replace("-", "\N{MINUS SIGN}")
    expect(page.locator(".readout")).to_have_text(f"Orc Boyz against Knights: {trade}")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    page.keyboard.press("Enter")

    # The cheaper unit is doubled, to 100 points, which buys four Knights at 23.
    chance = percent(ww.fight("20 Orc Boyz", "4 Knights", game="whfb6").outcome.a)
    expect(page.locator(".big").first).to_have_text(chance)
    assert state_of(page)["a"].startswith("20 ")
    page.go_back()
    expect(page.get_by_role("rowheader")).to_have_text(names)


def test_a_unit_sold_at_half_its_price_is_found(visit, expect, server):
    cheap = ww.show("whfb6:halberdiers").toml.replace('"Halberdiers"', '"Bargains"')
    lines = [line for line in cheap.splitlines() if not line.startswith(("points", "cost"))]
    (server.folder / "bargains.toml").write_text("\n".join(["points = 30", *lines]))
    page = visit("lab", game="whfb6", tool="balance", units=["Bargains", "Goblins"], against=TROOPS)
    page.get_by_label("Battles to check").fill("2")
    page.get_by_role("button", name="Find fair prices").click()
    [unit] = ww.balance(server.folder / "bargains.toml", against=TROOPS, stats=False, jobs=1).units
    row = page.get_by_role("table", name="Fair prices").get_by_role("row", name="Bargains")
    expect(row).to_contain_text("underpriced")
    expect(row.locator("b")).to_have_text(f"{unit.fair_price:.1f}")
    expect(page.locator(".scatter .dot")).to_have_count(2)
    trial = page.get_by_role("region", name="In whole battles").get_by_role("row", name="Bargains")
    expect(trial).to_contain_text(f"2 games at {unit.price:g} a model")


def test_an_exploit_is_saved_and_opened_as_a_design(visit, expect, server):
    first = server.api("files", record={"game": "whfb6", "name": "Underpriced 1", "stats": {}})
    page = visit("lab", game="whfb6", tool="exploits", trials=40, seed=1, against=TROOPS[:2])
    page.get_by_role("button", name="Search").click()
    best = page.get_by_role("region", name="The most underpriced").locator("tbody tr").first
    price = best.locator("td").nth(1).evaluate("cell => cell.firstChild.textContent")
    best.get_by_role("button", name="Save and open").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Design")
    [file] = set(server.folder.glob("*.toml")) - {server.folder / first["file"]}
    assert ww.cost(file).units[0].name == "Underpriced 1 2"
    assert ww.cost(file).units[0].per_model == float(price)


def test_the_best_list_opens_on_the_army_page(visit, expect):
    page = visit("lab", game="whfb6", tool="optimise", units="Empire", against="10 Orc Boyz")
    page.get_by_label("Points limit").fill("10")
    page.get_by_role("button", name="Find the best list").click()
    expect(page.get_by_role("alert")).to_contain_text("10")
    page.get_by_label("Points limit").fill("500")
    page.get_by_label("Insist on").fill("10 halb")
    page.get_by_label("Insist on").press("Enter")
    page.get_by_role("button", name="Find the best list").click()
    best = page.get_by_role("region", name="Best list")
    expect(best.get_by_role("row", name="insisted on")).to_contain_text("10 Halberdiers")
    total = best.locator("tfoot td").nth(1).text_content()
    best.get_by_role("link", name="Open as an army").click()
    expect(page.locator(".army-page .total")).to_contain_text(total)
