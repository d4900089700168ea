"""The Fight page. What it shows is held against what the same functions give in Python."""

import json

import warwright as ww
from tests.replays.logs import MARKUP
from warwright.views.figures import percent

KNIGHTS, INFANTRY = "5 Barrow Knights", "20 State Infantry"


def shown(page):
    return page.get_by_role("region", name="Odds").locator(".big")


def chances(a, b, **more):
    outcome = ww.fight(a, b, **more).outcome
    return [percent(outcome.a), percent(outcome.b)]


def side(page, letter):
    return page.get_by_role("region", name=f"Side {letter}")


def type_in(box, text):
    box.fill(text)
    box.press("Enter")


def test_a_first_visit_shows_a_worked_fight_in_each_game(visit, expect, state_of):
    page = visit()
    expect(shown(page)).to_have_text(["48.9%", "51.1%"])  # The fight in the README.
    for game in ("aos3", "arcana", "t9a", "whfb6"):
        page.get_by_label("Game").select_option(game)
        page.wait_for_url(f"**/fight?game={game}&a=*")
        state = state_of(page)
        worked = chances(state["a"], state["b"], game=game, charge=state.get("charge"))
        expect(shown(page)).to_have_text(worked)


def test_a_fight_is_set_up_by_typing_and_toggling_and_back_undoes_each_step(visit, expect):
    page = visit("fight", game="t9a", a="Zombies", b="Ghouls")
    type_in(page.get_by_label("Side A: unit"), "5 barr kni")
    type_in(page.get_by_label("Side B: unit"), "20 infantry, spear, standard")
    expect(page.get_by_label("Side A: unit")).to_have_value("Barrow Knights")
    expect(side(page, "A")).to_contain_text("150 points")
    standard = side(page, "A").get_by_role("button", name="Standard Bearer")
    standard.press("Enter")
    expect(standard).to_have_attribute("aria-pressed", "true")
    expect(standard).to_be_focused()
    page.get_by_label("A charges").check()
    expect(shown(page)).to_have_text(["15.6%", "84.4%"])
    small_print = page.get_by_role("region", name="What this rests on")
    for words in ("A has charged", "Lance", "Barrow Knights: Undead", "Files in contact"):
        expect(small_print).to_contain_text(words)

    a, b = f"{KNIGHTS}, standard", f"{INFANTRY}, spear, standard"
    page.get_by_label("Flank").check()
    type_in(page.get_by_label("Side A: add a rule"), "+1 attack")
    page.get_by_label("From (inches)").fill("16")
    expect(page.get_by_text("The charge arrives 75.0% of the time")).to_be_visible()
    helped = chances(f"{a}, +1 attack", b, charge="a", flank=True)
    expect(shown(page)).to_have_text(helped)
    page.reload()
    expect(shown(page)).to_have_text(helped)
    page.go_back()
    expect(page.get_by_label("From (inches)")).to_have_value("")
    expect(shown(page)).to_have_text(helped)
    page.go_back()
    expect(shown(page)).to_have_text(chances(a, b, charge="a", flank=True))
    page.go_back()
    expect(shown(page)).to_have_text(["15.6%", "84.4%"])
    page.get_by_label("Swap sides").click()
    expect(shown(page)).to_have_text(["84.4%", "15.6%"])

    chart = page.get_by_role("region", name="Round by round")
    chart.get_by_role("img").press("ArrowRight")
    first = ww.fight(b, a, charge="b").rounds[0]
    expect(chart).to_contain_text(f"Round 1: Reached 100% · A wins it {percent(first.a_wins)}")


def test_a_mistake_is_explained_in_place_and_can_be_taken_back(visit, expect):
    page = visit("fight", game="t9a", a=f"{KNIGHTS}, standrad", b=INFANTRY)
    advice = 'Did you mean "standard"? The Rules page lists'
    expect(side(page, "A").get_by_role("alert")).to_contain_text(advice)
    side(page, "A").get_by_role("button", name="standrad").click()
    expect(shown(page)).to_have_text(chances(KNIGHTS, INFANTRY))
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_late_reply_never_replaces_a_newer_one(visit, expect):
    page = visit("fight", fresh=True, game="t9a", a=KNIGHTS, b=INFANTRY)
    expect(shown(page)).to_have_count(2)
    # Aborting is switched off, so that the old reply really does arrive.
    page.evaluate(
        """() => {
            const real = fetch;
            const held = new Promise((resolve) => (window.release = resolve));
            window.fetch = async (path, { signal, ...rest }) => {
                const reply = await real(path, rest);
                if (!rest.body.includes('"charge":"a"')) return reply;
                const json = await reply.json();
                window.arrived = true;
                return { ok: true, json: () => held.then(() => json) };
            };
        }"""
    )
    page.get_by_label("A charges").check()
    page.get_by_label("B charges").check()
    newer = chances(KNIGHTS, INFANTRY, charge="b")
    expect(shown(page)).to_have_text(newer)
    page.wait_for_function("() => window.arrived")
    page.evaluate("() => new Promise((done) => { release(); setTimeout(done, 50); })")
    assert shown(page).all_text_contents() == newer != chances(KNIGHTS, INFANTRY, charge="a")


def test_the_option_that_helps_most_is_found_and_taken(visit, expect, state_of):
    page = visit("fight", game="whfb6", a="5 Halberdiers", b="5 Orc Boyz")
    page.get_by_role("button", name="Try each option").click()
    best = page.get_by_role("region", name="What would help A?").locator("tbody tr").first
    promised = best.locator("td").nth(2).text_content()
    best.get_by_role("button").click()
    expect(shown(page).first).to_have_text(promised)
    now, before = (ww.fight(a, "5 Orc Boyz") for a in (state_of(page)["a"], "5 Halberdiers"))
    assert now.outcome.a > before.outcome.a


def test_attackers_are_compared_against_a_range_of_defences(visit, expect):
    a, b, c = "10 Mortek Guard", "10 Freeguild Guard", "3 Immortis Guard"
    page = visit("fight", game="aos3", a=a, b=b, mode="attacks")
    expect(page.locator(".answer")).to_contain_text(f"{ww.odds(a, b).damage.mean:.2f} damage")
    page.get_by_label("Compare").check()
    page.get_by_role("button", name="Add an attacker").click()
    type_in(page.get_by_label("Attacker 3: unit"), "3 immortis")
    last = page.get_by_role("table", name="Mean damage").locator("tbody tr").last.locator("td")
    means = {line: ww.odds(line).rows[-1].result.damage.mean for line in (a, b, c)}
    expect(last).to_have_text(["Save 2+", *(f"{mean:.2f}" for mean in means.values())])
    page.get_by_label("For 100 points").check()
    page.get_by_label("Remove attacker 2").click()
    expect(last).to_have_text(["Save 2+", f"{means[a] / 1.4:.2f}", f"{means[c] / 1.9:.2f}"])
    page.get_by_role("region", name="Attacker 1").get_by_text("Options").click()
    page.get_by_role("region", name="Attacker 1").get_by_role("button", name="+1 to hit").click()
    expect(page.get_by_text("counted at 140 points, with nothing for +1 to hit")).to_be_visible()


def test_a_character_or_a_second_unit_is_paid_for_in_a_comparison(visit, expect):
    # Halberdiers cost 6 a model, and a Captain 50.
    led, pair = "20 Halberdiers, with (Captain)", "10 Halberdiers & 20 Halberdiers"
    buffed = f"{led}, +1 to hit"
    page = visit(
        "fight", game="whfb6", a=led, also=[buffed, pair], mode="compare", measure="points"
    )
    expect(page.locator(".price").first).to_have_text("170 points")
    last = page.get_by_role("table", name="Mean damage").locator("tbody tr").last
    expect(last.locator("td.figure")).to_have_text(
        [
            f"{ww.odds(line, game='whfb6').rows[-1].result.damage.mean * 100 / points:.2f}"
            for line, points in [(led, 170), (buffed, 170), (pair, 180)]
        ]
    )


def test_what_only_shots_heed_is_offered_only_when_shooting(visit, expect):
    a, b = "10 Crossbowmen", "10 Orc Boyz"
    page = visit("fight", game="whfb6", a=a, b=b, mode="attacks")
    chip = page.get_by_role("region", name="Attacker").locator(".chip", has_text="Long range")
    expect(page.get_by_role("region", name="Attacker")).to_contain_text("Buffs")
    expect(chip).to_have_count(0)
    page.get_by_label("Shooting").check()
    chip.click()
    far = ww.odds(f"{a}, long range", b, missile=True, game="whfb6").damage.mean
    expect(page.locator(".answer")).to_contain_text(f"{far:.2f} damage")


def test_a_design_in_a_link_fights_and_its_name_stays_text(visit, expect):
    stats = {"Move": 5, "Wounds": 1, "Armour": 2, "Magic": 1, "Morale": 7}
    name = "<img src=x onerror=alert`1`>"
    design = {"game": "arcana", "name": name, "stats": stats, "melee": ["1/3 Str(0)"]}
    page = visit(
        "fight", game="arcana", a=f"5 {name}", b="5 Woad Ravers", design=json.dumps(design)
    )
    expect(page.get_by_role("region", name="Odds")).to_contain_text(name)
    type_in(page.get_by_label("Side B: unit"), MARKUP)
    expect(page.get_by_role("alert")).to_contain_text("<img")
    assert page.locator("main img").count() == 0


def test_the_answer_gives_both_prices_and_what_was_not_played(visit, expect):
    stats = {"Move": 5, "Wounds": 1, "Armour": 2, "Magic": 1, "Morale": 7}
    design = {"game": "arcana", "name": "Guard (old)", "stats": stats, "melee": ["1/3 Str(0)"]}
    design |= {"points": 120, "models": 5, "called": "Guard", "ignored": ["Hex (of Sloth)"]}
    page = visit("fight", game="arcana", a="Guard", b="5 Woad Ravers", design=json.dumps(design))
    odds = page.get_by_role("region", name="Odds")
    expect(odds.get_by_role("note", name="Not played")).to_contain_text(
        "Guard (old): Hex (of Sloth)"
    )

    page = visit("fight", game="t9a", a=f"{KNIGHTS}, standard", b=f"{INFANTRY}, standard")
    expect(odds.locator(".corner small")).to_have_text(["160 points", "170 points"])
    idle = page.get_by_role("region", name="What this rests on").locator(
        "dt:text('No effect') + dd"
    )
    expect(idle).to_be_hidden()
    page.get_by_text("rules with no effect here").click()
    expect(idle).to_be_visible()
    expect(idle).to_contain_text("Lance")


def test_one_round_is_shown_step_by_step(visit, expect):
    a, b = "10 Mortek Guard", "10 Freeguild Guard"
    page = visit("fight", game="aos3", a=a, b=b, mode="attacks")
    rows = page.get_by_role("table", name="Step by step").locator("tr")
    # They hit on 3+ with two hits for a 6, wound on 4+, and leave a save of 6+.
    expect(rows).to_have_text(
        ["Attacks21.00", "Hits17.50", "Wounds8.75", "Past armour7.29", "Damage7.29"]
    )
    expect(page.get_by_role("region", name="Odds")).to_contain_text("Mortek Guard: 140 points")
    type_in(page.get_by_label("Attacker: add a rule"), "hit 6: 1 mortal wound")
    expect(rows.nth(4)).to_have_text("Mortal wounds3.50")
    expect(page.get_by_role("region", name="Attacker")).to_contain_text("Not in the price: hit 6")
    expect(page.get_by_role("region", name="Odds")).to_contain_text("Mortek Guard: no full price")


def test_chips_that_are_clicked_before_the_server_answers_all_count(visit, expect, state_of):
    page = visit("fight", game="t9a", a=KNIGHTS, b=INFANTRY)
    expect(side(page, "B").get_by_role("button", name="Spear")).to_be_visible()
    side(page, "B").evaluate(
        """(card) => ["Standard", "+1 to hit", "Spear", "+1 to hit"].forEach((name) =>
            [...card.querySelectorAll(".chip")].find((chip) => chip.textContent.startsWith(name))
                .click())"""
    )
    expect(shown(page)).to_have_text(chances(KNIGHTS, f"{INFANTRY}, standard, spear"))
    page.wait_for_url(lambda url: url.lower().endswith(",+spear") and "hit" not in url.lower())
    assert "standard" in state_of(page)["b"].lower()


def test_back_undoes_a_count_and_not_the_step_before_it(visit, expect):
    page = visit("fight", fresh=True, game="t9a", a=KNIGHTS, b=INFANTRY)
    count = page.get_by_label("Side A: models")
    side(page, "A").get_by_label("More", exact=True).click()
    page.get_by_label("B charges").check()
    for _ in range(2):
        side(page, "A").get_by_label("More", exact=True).click()
    expect(count).to_have_value("8")
    page.go_back()
    expect(count).to_have_value("6")
    expect(page.get_by_label("B charges")).to_be_checked()
    page.go_back()
    expect(page.get_by_label("No charge")).to_be_checked()
    page.go_back()
    expect(count).to_have_value("5")


def test_a_count_that_cannot_be_used_takes_the_odds_away(visit, expect):
    page = visit("fight", game="t9a", a=KNIGHTS, b=INFANTRY)
    count = page.get_by_label("Side A: models")
    expect(shown(page)).to_have_count(2)
    for text in ("0", "", "2.5", "1001"):
        count.fill(text)
        expect(page.get_by_role("alert")).to_contain_text("a whole number from 1 to 1000")
        expect(shown(page)).to_have_count(0)
    count.blur()
    expect(count).to_have_value("5")
    expect(shown(page)).to_have_text(chances(KNIGHTS, INFANTRY))


def test_a_range_and_a_charge_distance_never_stand_for_each_other(visit, expect, state_of):
    units = {"game": "whfb6", "a": "10 Crossbowmen", "b": "10 Orc Boyz"}
    page = visit("fight", **units, mode="attacks", missile="1", distance="20")
    inches = page.get_by_label("From (inches)")
    expect(inches).to_have_value("20")
    page.get_by_label("To the finish").check()
    page.get_by_label("A charges").check()
    expect(inches).to_have_value("")
    inches.fill("6")
    page.get_by_label("One round").check()
    expect(inches).to_have_value("")
    assert "distance" not in state_of(page)


def test_an_attacker_that_is_refused_leaves_the_others_compared(visit, expect):
    a, also = "10 Crossbowmen", ["10 Halberdiers", "10 Xyzzy"]
    page = visit("fight", game="whfb6", a=a, b=a, also=also, mode="compare", missile="1")
    answer = page.get_by_role("region", name="Mean damage in a round")
    expect(answer).to_contain_text("Attacker 2 is left out")
    expect(answer).to_contain_text("has no missile weapon. Choose “Melee”.")
    expect(answer).to_contain_text("Attacker 3 is left out")
    expect(answer.locator("thead th")).to_contain_text(["Defence", a])
