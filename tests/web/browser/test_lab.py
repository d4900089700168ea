import warwright as ww
from tests.browsers import PHONE
from warwright.views.figures import percent, signed

TROOPS = ["10 Halberdiers", "5 Knights", "10 Orc Boyz"]


def test_a_cell_of_the_heat_map_opens_its_duel(visit, expect):
    page = visit("lab", PHONE, game="whfb6", tool="matrix", units=[*TROOPS[:2], "Goblins"])
    page.get_by_label("Remove Goblins").click()
    page.get_by_role("combobox", name="Units").fill("10 orc bo")
    page.get_by_role("option", name="Orc Boyz").click()
    page.get_by_role("button", name="Fight them all").click()

    matrix = ww.matrix(*TROOPS, jobs=1)
    names = [unit.name for unit in matrix.units]
    expect(page.get_by_role("rowheader")).to_contain_text(names)
    row, column = names.index("Orc Boyz"), names.index("Knights")
    page.locator(".cell[tabindex]").focus()
    for key in ["ArrowLeft", *["ArrowDown"] * row, *["ArrowRight"] * column]:
        page.keyboard.press(key)
    trade = signed(matrix.trades[row][column]).replace("-", "\N{MINUS SIGN}")
    expect(page.locator(".readout")).to_have_text(f"Orc Boyz against Knights: {trade}")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    page.keyboard.press("Enter")

    duel = page.get_by_role("dialog", name="The duel")
    expect(duel.get_by_role("status")).to_have_text(
        f"Orc Boyz against Knights: a score of {trade}."
    )
    # The cheaper unit is doubled, to 100 points, which buys 4.35 Knights at 23.
    likeliest = duel.get_by_role("listitem").first
    expect(likeliest).to_contain_text("4 Knights charge 20 Orc Boyz.")
    likeliest.get_by_role("link").click()
    fight = ww.fight("20 Orc Boyz, 5 wide", "4 Knights, 5 wide", charge="b", game="whfb6")
    expect(page.locator(".big").first).to_have_text(percent(fight.outcome.a))
    page.go_back()
    expect(page.get_by_role("rowheader")).to_contain_text(names)


def test_a_unit_sold_at_half_its_price_is_found(visit, expect, server):
    cheap = ww.show("whfb6:halberdiers").toml.replace('"Halberdiers"', '"Bargains"')
    lines = [line for line in cheap.splitlines() if not line.startswith(("points", "cost"))]
    (server.folder / "bargains.toml").write_text("\n".join(["points = 30", *lines]))
    units, foe = ["Bargains", "4 Goblins"], "5 Knights"
    page = visit("lab", game="whfb6", tool="balance", units=units, against=foe)
    page.get_by_label("Battles to check").fill("2")
    page.get_by_role("button", name="Find fair prices").click()
    [unit] = ww.balance(server.folder / "bargains.toml", against=foe, stats=False, jobs=1).units
    row = page.get_by_role("table", name="Fair prices").get_by_role("row", name="Bargains")
    expect(row).to_contain_text("underpriced")
    expect(row.locator("b")).to_have_text(f"{unit.fair_price:.1f}")
    expect(page.locator(".scatter .dot")).to_have_count(2)
    trial = page.get_by_role("region", name="In whole battles").get_by_role("row", name="Bargains")
    expect(trial).to_contain_text(f"2 games at {unit.price:g} a model")


def test_a_match_up_opens_its_duel_with_the_shots_and_no_verdict_is_said(visit, expect):
    line = "10 Powder Wardens, Infiltrate"
    page = visit("lab", game="arcana", tool="balance", units=line, against="6 Oathbound Pikes")
    page.get_by_role("button", name="Find fair prices").click()
    expect(page.locator(".answer")).to_contain_text(f"No verdict on {line[3:]}: its duels leave")
    expect(page.get_by_role("table", name="Fair prices")).to_contain_text("no verdict")
    page.get_by_role("button", name="Oathbound Pikes", exact=True).click()
    duel = page.get_by_role("dialog", name="The duel")
    # Against a lone opponent, the fair price is the one at which the duel is even.
    expect(duel.get_by_role("status")).to_contain_text("Oathbound Pikes: a score of 0.")
    expect(duel.get_by_role("listitem").first).to_contain_text("back and shoot")
    expect(duel).not_to_contain_text("has changed since")


def test_an_exploit_is_saved_and_opened_as_a_design(visit, expect, server):
    first = server.api("files", record={"game": "whfb6", "name": "Underpriced 1", "stats": {}})
    page = visit("lab", game="whfb6", tool="exploits", trials=40, seed=1, against=TROOPS[:2])
    page.get_by_role("button", name="Search").click()
    best = page.get_by_role("region", name="The best buys").locator("tbody tr").first
    price = best.locator("td").nth(1).evaluate("cell => cell.firstChild.textContent")
    best.get_by_role("button", name="Save and open").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Design")
    [file] = set(server.folder.glob("*.toml")) - {server.folder / first["file"]}
    assert ww.cost(file).units[0].name == "Underpriced 1 2"
    assert ww.cost(file).units[0].per_model == float(price)


def test_a_suggested_list_opens_on_the_army_page(visit, expect):
    page = visit("lab", game="whfb6", tool="optimise", units="Empire", against="10 Orc Boyz")
    page.get_by_label("Points limit").fill("10")
    page.get_by_role("button", name="Suggest a list").click()
    expect(page.get_by_role("alert")).to_contain_text("10")
    page.get_by_label("Points limit").fill("500")
    page.get_by_label("Insist on").fill("10 halb")
    page.get_by_label("Insist on").press("Enter")
    page.get_by_role("button", name="Suggest a list").click()
    best = page.get_by_role("region", name="Suggested list")
    expect(best.get_by_role("row", name="insisted on")).to_contain_text("10 Halberdiers")
    total = best.locator("tfoot td").nth(1).text_content()
    best.get_by_role("link", name="Open as an army").click()
    expect(page.locator(".army-page .total")).to_contain_text(total)
