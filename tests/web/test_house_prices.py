"""Prices are changed in the folder's house file one number at a time."""

import tomllib

ROUTE = "/api/v1/house/whfb6"
STATS = {"M": 4, "WS": 3, "BS": 3, "S": 3, "T": 3, "W": 1, "I": 3, "A": 1, "Ld": 7}
DESIGN = {
    "game": "whfb6",
    "name": "Threshers",
    "models": 10,
    "stats": STATS,
    "equipment": ["flail"],
}


def number(reply, *path):
    numbers = (each for table in reply["prices"] for each in table["numbers"])
    return next(each for each in numbers if each["path"] == list(path))


def test_a_changed_price_is_saved_alone_and_prices_a_design(server):
    before = server.api("cost", units=["Threshers"], designs=[DESIGN])["total"]
    reply = server.put(ROUTE, json={"prices": {"equipment": {"flail": 4}}}).json()
    flail = number(reply, "equipment", "flail")
    assert (flail["default"], flail["value"]) == (1, 4)
    assert tomllib.loads(reply["text"])["equipment"] == {"flail": 4}
    assert server.api("cost", units=["Threshers"], designs=[DESIGN])["total"] == before + 10 * 3

    undone = {"prices": {"equipment": {"flail": None}}, "version": reply["version"]}
    assert server.put(ROUTE, json=undone).is_success
    assert server.api("cost", units=["Threshers"], designs=[DESIGN])["total"] == before


def test_a_price_that_cannot_be_used_is_not_saved(server):
    for prices in ({"equipment": {"flail": "dear"}}, {"equipment": {"flial": 2}}, {"equipment": 3}):
        assert server.put(ROUTE, json={"prices": prices}).status_code == 422
    assert list(server.folder.glob("*.toml")) == []


def test_tables_and_numbers_come_with_the_notes_of_the_games_file(server):
    reply = server.get(ROUTE).json()
    notes = {table["name"]: table["note"] for table in reply["prices"]}
    assert notes["marksmanship"] == "Added to the price of a missile weapon."
    assert number(reply, "humanoid", "footnotes", "I1_with_great_weapons")["note"].startswith(
        "at WS"
    )
