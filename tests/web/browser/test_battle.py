import json

import warwright as ww
from tests.browsers import PHONE

BANDS = {"Swords": "10 March Swords", "<i>Ravers": "12 Woad Ravers"}


def save_bands(server):
    for name, line in BANDS.items():
        server.api("files", record={"game": "arcana", "name": name, "units": [line]})
    return [each["file"] for each in server.get("/api/v1/files").json()["files"]]


def test_a_batch_is_played_and_any_game_of_it_replayed(visit, expect, server):
    a, b = save_bands(server)
    page = visit("battle", game="arcana", a=a, b=a)
    page.get_by_label("Army B", exact=True).select_option(b)
    page.get_by_label("Player B").select_option("charger")
    page.get_by_label("Games", exact=True).fill("5")
    page.get_by_label("Seed").fill("7")
    page.get_by_role("button", name="Play the games").click()

    players = ("tactician", "charger")
    battle = ww.battle(
        server.folder / a, server.folder / b, games=5, seed=7, jobs=1, players=players, watch=3
    )
    result = page.get_by_role("region", name="Result")
    expect(result).to_contain_text(f"{battle.names.a} wins {battle.outcome.a} of 5 games")
    [ravers] = (unit for unit in battle.units if unit.name == "Woad Ravers")
    row = page.get_by_role("region", name="<i>Ravers").locator("tbody td")
    expect(row.nth(2)).to_have_text(f"{ravers.points_destroyed:.0f}")

    page.get_by_label("Game number").fill("3")
    expect(page.locator(".outcome")).to_contain_text("Game 3.")
    page.get_by_role("group", name="Replay").press("End")
    events = len(battle.replay.events)
    expect(page.locator(".count")).to_have_text(f"{events} / {events}")
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save the log").click()
    assert json.loads(saved.value.path().read_text()) == ww.to_json(battle.replay)

    page.get_by_role("link", name="Rules").click()
    page.get_by_role("link", name="Battle").click()
    expect(result).to_contain_text("of 5 games")
    page.get_by_label("Player B").select_option("tactician")
    expect(result).to_have_count(0)


def test_a_long_batch_shows_its_progress_and_keeps_what_was_played_when_cancelled(
    visit, expect, server
):
    a, b = save_bands(server)
    page = visit("battle", PHONE, game="arcana", a=a, b=b, games=100_000)
    page.get_by_role("button", name="Play the games").click()
    expect(page.get_by_role("progressbar")).to_contain_text("of 100,000 games · about")
    expect(page.get_by_label("Seed")).to_be_disabled()
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("Cancelled. This is as far as it got.")).to_be_visible()
    [job] = (job for job in server.get("/api/v1/jobs").json()["jobs"] if job["total"] == 100_000)
    assert job["state"] == "cancelled"
    expect(page.get_by_role("region", name="Result")).to_contain_text(f"of {job['done']:,} games")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
