import json
import re

import warwright as ww
from tests.battles.test_command import short_army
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
    expect(result).to_contain_text(f"Scenario: {battle.scenario.name}")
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
    expect(page.get_by_role("progressbar")).to_contain_text(
        re.compile(r"\d\d of 100,000 games · about")
    )
    expect(page.get_by_label("Seed")).to_be_disabled()
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("Cancelled. This is as far as it got.")).to_be_visible()
    [job] = (job for job in server.get("/api/v1/jobs").json()["jobs"] if job["total"] == 100_000)
    assert job["state"] == "cancelled"
    games = server.get(f"/api/v1/jobs/{job['id']}").json()["result"]["games"]
    expect(page.get_by_role("region", name="Result")).to_contain_text(f"of {games:,} games")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


def played(visit, expect, **state):
    page = visit("battle", game="arcana", **state)
    page.get_by_role("button", name="Play the games").click()
    expect(page.get_by_role("region", name="Result")).to_be_visible()
    return page


def test_each_game_is_listed_under_its_winner_and_opens_its_replay(visit, expect, server):
    _, a = save_bands(server)
    page = played(visit, expect, a=a, b=a, games=6, seed=3)
    path = server.folder / a
    replays = [ww.battle(path, path, games=n, seed=3, jobs=1, watch=n).replay for n in range(1, 7)]
    assert {"a", "b"} <= {each.winner for each in replays}
    for side in "ab":
        links = page.get_by_role("group", name=f"Won by Swords ({side.upper()})").get_by_role(
            "link"
        )
        expect(links).to_have_text([str(each.number) for each in replays if each.winner == side])
    number = links.last.text_content()
    links.last.click()
    expect(page.locator(".outcome")).to_contain_text(f"Game {number}. Swords (B) wins")


def test_a_million_games_are_listed_a_page_at_a_time(visit, expect):
    page = visit("rules", game="t9a")
    expect(page.locator(".entry").first).to_be_visible()
    page.evaluate("""async () => {
        const { gamesWon } = await import("/static/pages/battle/games.js");
        const battle = {
            names: { a: "Red", b: "Blue" },
            outcome: { a: 999999, b: 1, draw: 0 },
            winners: "a".repeat(999999) + "b",
        };
        document.querySelector("main").replaceChildren(gamesWon(battle, String, () => {}));
    }""")
    expect(page.locator(".side-b .game-link")).to_have_text(["1,000,000"])
    page.get_by_role("button", name="Later games").click()
    expect(page.locator(".side-a .game-link")).to_have_text([str(n) for n in range(41, 81)])


def test_a_report_is_marked_out_of_date_once_an_army_has_changed(visit, expect, server):
    a, b = save_bands(server)
    page = played(visit, expect, a=a, b=b, games=2)
    expect(page.get_by_text("out of date")).to_have_count(0)
    page.get_by_role("link", name="Rules").click()
    (server.folder / a).write_text('game = "arcana"\nunits = ["2 March Swords"]')
    page.get_by_role("link", name="Battle").click()
    expect(page.locator(".notice", has_text="out of date")).to_contain_text("army A has changed")
    expect(page.locator(".games-won")).to_be_hidden()

    page.get_by_role("button", name="Play the games").click()
    expect(page.locator(".games-won")).to_be_visible()
    (server.folder / b).write_text('game = "arcana"\nunits = ["2 March Swords"]')
    page.get_by_label("Game number").fill("2")
    expect(page.locator(".notice", has_text="out of date")).to_contain_text("army B has changed")


def test_half_an_army_is_refused_until_it_is_played_anyway(visit, expect, server):
    a, b = save_bands(server)
    (server.folder / a).write_text(short_army(420))
    page = visit("battle", game="arcana", a=a, b=b, games=2)
    settings = page.get_by_role("form", name="Settings")
    expect(settings).to_contain_text("Only 25% of the points of Half can take the table")
    expect(settings).to_contain_text("It would be without Siege Tower (420 pts).")
    expect(settings.get_by_role("note").last).to_contain_text("All of it can take the table")
    expect(settings).not_to_contain_text("--partial")
    expect(page.get_by_role("button", name="Play the games")).to_be_disabled()
    expect(page.get_by_role("region", name="Replay")).to_be_hidden()

    page.get_by_label("Play it anyway").check()
    expect(page.locator(".outcome")).to_contain_text("Game 1. With only 25% of the points of Half")
    page.get_by_role("button", name="Play the games").click()
    expect(page.locator(".answer")).to_contain_text(
        "With only 25% of the points of Half (A) on the table: Half wins"
    )


def test_an_army_with_no_unit_to_field_cannot_be_played_anyway(visit, expect):
    tower = {"name": "Siege Tower", "points": 420}
    army = json.dumps({"game": "arcana", "name": "Ghosts", "units": [tower]})
    page = visit("battle", game="arcana", a=army, b=army, partial=1)
    expect(page.get_by_text("No unit of Ghosts can take the table")).to_be_visible()
    expect(page.get_by_label("Play it anyway")).to_be_hidden()
    expect(page.get_by_role("button", name="Play the games")).to_be_disabled()
