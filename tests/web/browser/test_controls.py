"""The controls that every page shares."""

import pytest

from tests.browsers import PHONE

SEARCH = """async ([choices, query]) => {
    const { search } = await import("/static/ui/picker.js");
    return search(choices, query).map(({ label }) => label);
}"""
SMALL_HEADINGS = """() =>
    [...document.querySelectorAll("h1, h2, h3, th, dt, summary, .label, nav a")]
    .filter((each) => each.checkVisibility() && each.textContent.trim())
    .filter((each) => parseFloat(getComputedStyle(each).fontSize) < 12)
    .map((each) => each.textContent)"""


def test_a_whole_name_counts_without_enter_and_so_does_the_click(visit, expect, state_of):
    page = visit("fight", game="t9a", a="5 Barrow Knights", b="20 State Infantry")
    page.get_by_label("Side A: unit").fill("12 ghouls")
    page.get_by_label("Swap sides").click()
    expect(page.get_by_label("Side B: unit")).to_have_value("Ghouls")
    page.get_by_label("Side A: add a rule").fill("+2 attacks")
    page.get_by_label("A charges").click()
    expect(page.get_by_label("A charges")).to_be_checked()
    wanted = {"a": "20 state infantry, +2 attacks", "b": "12 ghouls", "charge": "a"}
    assert {key: text.lower() for key, text in state_of(page).items()} == {"game": "t9a", **wanted}


def test_a_form_is_sent_with_what_was_typed_or_not_at_all(visit, expect):
    page = visit("lab", game="t9a", tool="optimise", units="Vampire Covenant")
    sent = []

    def refuse(route):
        sent.append(route.request.post_data_json["include"])
        route.fulfill(status=422, json={"message": "Not today."})

    page.route("**/optimise?*", refuse, times=1)
    box, start = page.get_by_label("Insist on"), page.locator("[type=submit]")
    box.fill("barrow")
    page.get_by_role("heading", name="Lab").click()
    start.click()
    expect(page.get_by_role("alert")).to_contain_text("Not chosen yet")
    expect(box).to_have_value("barrow")
    box.fill("Barrow Knights")
    start.click()
    expect(page.get_by_text("Not today.")).to_be_visible()
    assert sent == [["Barrow Knights"]]


def test_a_typed_number_is_never_matched_by_a_price_or_another_number(visit):
    page = visit("rules", game="t9a")
    labels = ["Fearsome", "Ward 12", "+1 to hit", "Leadership 2"]
    choices = [{"label": label, "detail": "ability +20 pts"} for label in labels]
    for query, found in {
        "Fearsome 2": [],
        "ward 1": [],
        "-1 to hit": [],
        "1 to hit": ["+1 to hit"],
        "lead 2": ["Leadership 2"],
        "fear abil": ["Fearsome"],
    }.items():
        assert page.evaluate(SEARCH, [choices, query]) == found, query


def test_an_ability_keeps_the_level_that_was_typed(visit, expect):
    page = visit("design", game="arcana", blank="yes")
    for ability in ("Fearsome 2", "Leadership 5"):
        page.get_by_label("Add to Abilities and effects").fill(ability)
        page.get_by_label("Add to Abilities and effects").press("Enter")
        expect(page.get_by_role("button", name=f"Remove {ability}")).to_be_visible()


def test_a_pasted_list_is_discarded_only_on_request(visit, expect):
    page = visit("army", game="t9a", blank="yes")
    page.get_by_role("button", name="Import").click()
    page.get_by_label("Paste a list").fill("20 Skeletons")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Discard").click()
    expect(page.get_by_role("dialog")).to_have_count(0)


@pytest.mark.parametrize(
    ("name", "state", "last"),
    [
        ("design", {"unit": "Barrow Knights"}, "table.profile"),
        ("fight", {"a": "Ghouls", "b": "Zombies"}, ".answer"),
        ("army", {"army": "Barrow Host"}, ".entry"),
        ("battle", {"a": "Barrow Host", "b": "Barrow Host"}, "form"),
        ("lab", {"tool": "exploits"}, "form"),
        ("rules", {}, ".entry"),
    ],
)
def test_a_phone_has_copy_link_and_headings_that_can_be_read(visit, expect, name, state, last):
    page = visit(name, PHONE, game="t9a", **state)
    expect(page.locator(last).first).to_be_visible()
    expect(page.get_by_role("button", name="Copy link")).to_be_in_viewport(ratio=1)
    assert page.evaluate(SMALL_HEADINGS) == []
