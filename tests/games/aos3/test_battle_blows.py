"""Attacks on the table, with loaded dice. Each number is worked out from the warscrolls."""

import pytest

from tests.battles.stage import dice, events
from tests.games.aos3.scenes import B, Player, bring, case, facing, lost, play, post, scene, shown
from tests.support import proves

ORDER, CROWD, HERO = post("Post", "Order"), post("5 Post"), post("Post", "Hero")
WARDED = post("Post, ward 2+", Save=2)
WIDE = post(base=200)
THUG = post("Thug", Attacks=3)
SEARER = post("Thug, hit 4+: 1 mortal wound instead", Attacks=3)
LIEGE = "Liege-Kavalos"
"""Deals 6 with his blade, 1 with his shield and 6 with his mount, if every attack gets through."""
RUIN = [{"kind": "ruin", "x": 30, "y": 18, "diameter": 20}]


def saves(number):
    return post(Save=number)


def row(rules, a, b, wounds, **how):
    return case(rules, a, b, wounds, how)


def outcome(phase, a, b, inches=0.2, *, uses=(), theirs=(), charger=None, aspect=None, **how):
    """The wounds that B loses in a phase. Other keys are dice, or those of `facing`."""
    keys = {k: how.pop(k) for k in ("friends", "enemies", "terrain", "keys", "house") if k in how}
    faces = {name.replace("_", " "): face for name, face in how.items()}

    def wounds(prepare):
        players = Player(*uses, aspect=aspect), Player(*theirs, aspect=aspect)
        battle, *units = facing(a, b, inches, players=players, dice=faces, points=(1, 1), **keys)
        if charger is not None:
            units[charger].charging = True
        before = lost(units[1])
        prepare(battle)
        play(battle, phase)
        return lost(units[1]) - before

    return wounds


DARE = "Twisted Challenge"
NEAR = [("Freeguild General", 30, 2)]
STRIKING = [
    row("nadirite-weapons", "1 Mortek Guard", post(), 6, hit=6),
    row("mortek-hekatos", "3 Mortek Guard", WIDE, 7),
    row("champion", "3 Freeguild Guard", WIDE, 4),
    row("massed-ranks", "10 Freeguild Guard, spear", WIDE, 11, hit=3),
    row("decapitating-swing mortal-wounds", "Freeguild General", post(), 9, hit=6),
    row("artificers-blade", f"{LIEGE}, Artificer's Blade", saves(3), 6, save=5),
    row("beastbone-blade", f"{LIEGE}, Beastbone Blade", post(), 15),
    row("searing-blade", f"{LIEGE}, Searing Blade", post(), 16),
    row("baleful-blade", f"{LIEGE}, Baleful Blade", WARDED, 6, save=6, ward=6),
    row("vial-of-manticore-venom", f"{LIEGE}, Vial of Manticore Venom", post(), 6, wound=2),
    row("hatred-of-the-living", f"{LIEGE}, Hatred of the Living", post(), 13, hit=2),
    row("peerless-warrior", f"{LIEGE}, Peerless Warrior", post(), 17, wound=6),
    row("helm-of-the-ordained", f"{LIEGE}, Helm of the Ordained", post(), 13, hit=2),
    row("gothizzar-cartouche", "Soulmason, Gothizzar Cartouche", post(), 6, wound=2),
    row("throne-of-dzendt", "Soulmason, Throne of Dzendt", post(), 8),
    row("the-dark-lance", "Zandtos", post(), 16, charger=0),
    row("scourge-of-the-living", "Zandtos", ORDER, 13, wound=1),
    row("nadirite-lances", "1 Deathriders, spear", post(), 10, hit=5, charger=0),
    row("charging-lance", "General on Griffon", saves(4), 16, save=5, charger=0),
    row("demigryph-lance", "1 Demigryph Knights, lance", post(), 11, charger=0),
    row("savage-ferocity", "1 Demigryph Knights", post(), 10, wound=6),
    row("frightful-touch", "Arkhan", saves(2), 6, hit=6, save=6),
    row("deathly-touch", "Soulreaper", saves(2), 6, hit=6, save=6),
    row("soulreaper reroll-failures-only", "Soulreaper", CROWD, 6, hit=1),
    row("soulreaper-axe", "Mir Kainan", post(), 12, hit=6),
    row("shield-immortis damage-tables", ("Katakros", 13), post(), 28, hit=6),
    row("battle-shield", "1 Immortis Guard", post(), 8, hit=6),
    row("soulcleaver-sickles", "Harvester", CROWD, 12, hit=2),
    row("precision-aspect", "1 Stalkers", post(), 10, aspect="Precision Aspect"),
    row("blade-strike-aspect", "1 Stalkers", post(), 5, aspect="Blade-strike Aspect", hit=1),
    row("destroyer-aspect", "1 Stalkers", post(), 5, aspect="Destroyer Aspect", wound=1),
    row("wall-of-spears", "1 Freeguild Guard, spear", post(), 2, wound=3, charger=1),
    row("oathsworn-honour-guard", "1 Greatswords", post(), 3, hit=2, friends=NEAR),
    row("simmering-rage ivory-host", (f"{LIEGE}, Ivory Host", 1), post(), 13, hit=2),
    row("twisted-challenge", f"{LIEGE}, {DARE}", HERO, 7, hit=2, uses=[DARE]),
    row("all-out-attack", "1 Freeguild Guard", post(), 2, hit=3, uses=["All-out Attack"]),
    row("endless-duty", LIEGE, post(), 17, uses=["Endless Duty"]),
    row("crushing-assault", "1 Immortis Guard", post(), 8, uses=["Crushing Assault"]),
    row("bludgeon", "1 Mortek Guard, Petrifex Elite", saves(4), 3, save=5, uses=["Bludgeon"]),
    row(
        "inspired", "1 Freeguild Guard", post(), 2, wound=2, uses=["Inspired"],
        keys=({"triumph": ["Inspired"]}, {}),
    ),
    row(
        "still-their-breath", "1 Mortek Guard, Mortis Praetorians", ORDER, 3, wound=1,
        uses=["Still Their Breath!"], friends=[("Zandtos", 30, 2)],
    ),
    row(
        "levellers-of-cities", "1 Mortek Guard, Crematorians", post(Save=4, Wounds=9), 3, save=4,
        uses=["Levellers of Cities"], terrain=RUIN,
    ),
    row(
        "scythe-corps-riders", "Harvester", post(), 20, wound=2,
        friends=[("1 Deathriders", 38, 15)], keys=({"battalion": "Harvester Scythe-corps"}, {}),
    ),
]  # fmt: skip
STRUCK = [
    row("deathless-warriors", THUG, LIEGE, 0, ward=6),
    row("immortal-ruler best-ward-only", THUG, f"{LIEGE}, Immortal Ruler", 0, ward=5),
    row("amulet-of-destiny", THUG, "Freeguild General, Amulet of Destiny", 0, ward=5),
    row("guardian-reavesoul", THUG, "Soulreaper, Guardian Reavesoul", 0, ward=5),
    row("ebon-wrought-armour", SEARER, "Morghast Archai", 0, ward=5),
    row("godbone-armour godbone-after-ward", THUG, f"{LIEGE}, Godbone Armour", 2),
    row("parry-and-thrust", THUG, "Freeguild Guard, sword", 0, save=4),
    row("skilled-rider", THUG, "General on Griffon, Shield", 0, save=3),
    row("shield", THUG, "General on Griffon, Shield", 0, save=3),
    row("reapers-shields", THUG, "Kainan's Reapers", 0),
    row("blade-parry-aspect", THUG, "Stalkers", 0, aspect="Blade-parry Aspect"),
    row("unsettling-and-sinister", THUG, f"{LIEGE}, Unsettling and Sinister", 0),
    row("luminscythe", THUG, "Soulreaper, Luminscythe", 0),
    row("shieldwall", THUG, "Mortek Guard", 0, theirs=["Shieldwall"]),
    row("all-out-defence", THUG, "Freeguild Guard", 0, save=4, theirs=["All-out Defence"]),
    row("contract-of-nagash", THUG, "Vokmortian", 0, bars=5),
    row("temper-fury", THUG, (f"{LIEGE}, Ivory Host", 1), 0, save=3, theirs=["Temper Fury"]),
    row(
        "unstoppable-juggernauts petrifex-elite", post(Attacks=3, Rend=1),
        "Mortek Guard, Petrifex Elite", 0, save=4,
    ),
]  # fmt: skip


@pytest.mark.parametrize(("a", "b", "wounds", "how"), STRIKING + STRUCK)
def test_a_rule_changes_the_wounds_of_a_combat_phase(request, a, b, wounds, how):
    assert shown(request, outcome("combat", a, b, **how)) == wounds


LONE = post("Post", "Hero", Wounds=9)
LOOK_OUT_SIR_MODELS = [(post("3 Screen"), 32.5, 26)]


@pytest.mark.parametrize(
    ("a", "b", "wounds", "how"),
    [
        row("steady-aim", "Handgunners", post(), 10, hit=3),
        row("marksman", "1 Handgunners", post(), 1, hit=3),
        row("reload-fire", "Crossbowmen", post(), 20),
        row("crossbow-marksman", "1 Crossbowmen", post(), 1, hit=3),
        row("crack-shot", "1 Handgunners, Long Rifle", LONE, 2, enemies=LOOK_OUT_SIR_MODELS),
        row("helblaster-volley", "Helblaster", post(), 4, hit=3, attacks=4, inches=8),
    ],
)
def test_a_rule_changes_the_wounds_of_a_volley(request, a, b, wounds, how):
    assert shown(request, outcome("shooting", a, b, **{"inches": 10} | how)) == wounds


def wounds_in(phase, *units, **how):
    return outcome(phase, *units, **how)(lambda _: None)


@proves("combat-attacks", "hit-roll", "wound-roll", "save-roll", "mounts-companions-and-crew")
@proves("allocating-wounds", "no-save-is-seven", "petrifex-last", "one-trigger-per-roll")
def test_the_attack_sequence():
    assert wounds_in("combat", LIEGE, post()) == 13
    assert wounds_in("combat", LIEGE, post(), hit=2) == 0
    assert wounds_in("combat", LIEGE, post(), wound=3) == 12
    assert wounds_in("combat", LIEGE, saves(4), save=4) == 12
    assert wounds_in("combat", THUG, post("Post, +1 to save"), save=6) == 0
    assert wounds_in("combat", LIEGE, post("10 Post", Wounds=2)) == 13
    assert (
        wounds_in("combat", post("Thug, +1 rend", Attacks=1), "Mortek Guard, Petrifex", save=4) == 0
    )
    assert wounds_in("combat", "1 Mortek Guard, hit 6: 3 mortal wounds instead", post(), hit=6) == 9


@proves("reroll-successes")
def test_a_free_reroll_may_hunt_sixes():
    hunter = post("Thug, re-roll hits, hit 6: 6 mortal wounds instead", Attacks=1)
    assert wounds_in("combat", hunter, post()) == 1
    assert wounds_in("combat", hunter, post(), house={"settings": {"reroll-successes": True}}) == 6


@proves("lords-of-the-ossiarch-empire")
def test_arkhan_is_deathless_in_an_ossiarch_army():
    assert wounds_in("combat", THUG, "Arkhan", ward=6) == 0
    assert wounds_in("combat", THUG, "General on Griffon", ward=6) == 3


@proves("foreign-legion")
def test_a_praetorian_has_nothing_from_another_legion():
    rending = post(Attacks=3, Rend=1)
    assert wounds_in("combat", rending, f"{LIEGE}, Petrifex Elite", save=3) == 0
    assert wounds_in("combat", rending, "Zandtos, Petrifex Elite", save=3) == 3


@proves("mighty-archaeossian", "heroic-stature")
@pytest.mark.parametrize(
    ("hero", "trait", "wounds"),
    [(LIEGE, "Mighty Archaeossian", 7), ("Freeguild General", "Heroic Stature", 5)],
)
def test_more_wounds_outlast_a_killing_blow(hero, trait, wounds):
    for line, survives in ((hero, False), (f"{hero}, {trait}", True)):
        battle, _, target = facing(post(Attacks=wounds), line)
        play(battle, "combat")
        assert target.present is survives


@proves("cover")
def test_cover_needs_every_base_on_the_terrain_and_no_charge():
    target = post("5 Post", Save=4, Wounds=9)
    assert wounds_in("combat", THUG, target, save=3, terrain=RUIN) == 0
    assert wounds_in("combat", THUG, target, save=3, terrain=RUIN, charger=1) == 3
    assert wounds_in("combat", THUG, post(Save=4, Wounds=10), save=3, terrain=RUIN) == 3
    assert wounds_in("combat", THUG, target, save=3, terrain=[RUIN[0] | {"x": 20}]) == 3
    wall = [{"kind": "wall", "x": 30, "y": 24.5, "length": 8}]
    assert wounds_in("shooting", "1 Crossbowmen", target, 9.6, save=3, terrain=wall) == 0


@proves("look-out-sir")
def test_a_hero_near_three_friends_is_harder_to_shoot():
    assert (
        wounds_in("shooting", "3 Crossbowmen, no champion", LONE, 10, enemies=LOOK_OUT_SIR_MODELS)
        == 0
    )
    assert wounds_in("shooting", "3 Crossbowmen, no champion", LONE, 10) == 3


@proves("shooting", "sight-lines")
def test_each_model_needs_range_and_the_unit_needs_sight():
    assert wounds_in("shooting", "Handgunners", post(), 16.1) == 0
    assert 0 < wounds_in("shooting", "Handgunners", post(), 15.7) <= 5
    wood = [{"kind": "wood", "x": 30, "y": 21, "diameter": 6}]
    assert wounds_in("shooting", "Handgunners", post(), 10, terrain=wood) == 0
    assert wounds_in("shooting", "Crawler", post(), 5) == 0
    assert wounds_in("shooting", "Crawler", post(), 7) == 15


@proves("shooting", "steady-aim")
def test_a_unit_in_combat_shoots_only_its_foes_and_not_steadily():
    units = [("Handgunners", 30, 10)], [(post("Far"), 30, 20), (post("Near"), 30, 13.5)]
    battle, _, far, near = scene(*units, dice={"hit": 3})
    play(battle, "shooting")
    assert (lost(far), lost(near)) == (0, 1)


@proves("deathless-warriors", "own-hekatos-range")
@pytest.mark.parametrize(
    ("guard", "hero_at", "wounds"),
    [
        ("10 Mortek Guard", 50, 0),
        ("10 Mortek Guard, no champion", 50, 3),
        ("10 Mortek Guard, no champion", 39, 0),
        ("10 Mortek Guard, no champion", 42, 3),
    ],
)
def test_deathless_warriors_needs_the_whole_unit_in_range(guard, hero_at, wounds):
    # At 42 the hero is within 12" of the unit, but not of all of it.
    hero = [("Boneshaper", hero_at, 17)]
    assert wounds_in("combat", THUG, guard, ward=6, enemies=hero) == wounds


@proves("aura-range", "helm-of-the-ordained")
def test_an_aura_stops_at_its_range():
    def wounds(giver, x, **how):
        return wounds_in("combat", "1 Mortek Guard", post(), hit=2, friends=[(giver, x, 15)], **how)

    helm, own = f"{LIEGE}, Helm of the Ordained", post("Drummer, aura: +1 to hit")
    assert [wounds(helm, 43), wounds(helm, 43.2), wounds(own, 41), wounds(own, 43)] == [3, 0, 3, 0]
    assert wounds(own, 41, house={"settings": {"aura-range": 6}}) == 0


@proves("pile-in")
def test_only_models_in_reach_attack_and_piling_in_brings_more():
    assert wounds_in("combat", "1 Mortek Guard", post(), 2.9) == 3
    assert 0 < wounds_in("combat", "30 Mortek Guard", post(), 2.9) < 30
    blades, spears = (
        wounds_in("combat", f"30 Mortek Guard, {w}", post()) for w in ("blade", "spear")
    )
    assert blades < spears < 61


@proves("pile-in")
def test_the_active_player_fights_first_and_then_they_take_turns():
    thugs = [
        [(post(f"{name}{x}", Attacks=1), x, y) for x in (10, 30)]
        for name, y in (("A", 10), ("B", 11))
    ]
    battle, *_ = scene(*thugs, active=B)
    play(battle, "combat")
    assert [event["text"][:3] for event in events(battle, "melee")] == ["B10", "A10", "B30", "A30"]
    battle, *_ = facing(post("Slow, strikes last", Attacks=1), post("Quick", Attacks=1))
    play(battle, "combat")
    assert events(battle, "melee")[0]["text"].startswith("Quick")


@proves("cauldron-of-torment", "answer-cauldron", "cursed-stele", "answer-endless-duty")
@pytest.mark.parametrize(
    ("shot", "target", "die", "faces", "wounds"),
    [
        ("Cauldron of Torment", "Freeguild Guard, standard", "cauldron", [5, 6, 4] + [1] * 7, 2),
        ("Cursed Stele", "Freeguild General", "stele", [4, 4], 5),
    ],
)
def test_a_crawler_has_one_of_each_special_shot_even_under_orders(shot, target, die, faces, wounds):
    battle, crawler, victim, *_ = facing(
        "Crawler", target, 20, friends=[(LIEGE, 36, 15)], enemies=[(post(), 45, 30)],
        players=[Player(("Endless Duty", "Mortek Crawler"), shot=shot)], points=(2, 0),
        dice={die: list(faces)},
    )  # fmt: skip
    play(battle, "shooting")
    assert battle.side_states[crawler.side].points == 1
    assert (lost(victim), dice(events(battle, "shoot")[0], die)) == (wounds, faces)
    play(battle, "shooting")
    assert len(dice(events(battle, "shoot")[1], "hit")) == 4


@proves("helblaster-volley")
def test_a_double_jams_the_helblaster_and_hurts_it():
    players = [Player(shot="Two Decks")]
    battle, gun, target = facing(
        "Helblaster", post(), 15, players=players, dice={"shots": [3, 3, 3, 4]}
    )
    play(battle, "shooting")
    assert (lost(gun), lost(target)) == (1, 0)
    play(battle, "shooting")
    assert (lost(gun), lost(target)) == (1, 7)


@proves("twisted-challenge")
def test_a_challenger_is_worse_against_all_others():
    players = [Player("Twisted Challenge", target="Other")]
    battle, _, _, other = facing(
        f"{LIEGE}, Twisted Challenge", HERO, enemies=[(post("Other"), 32.3, 15)],
        players=players, dice={"hit": 3},
    )  # fmt: skip
    play(battle, "combat")
    assert lost(other) == 6


@proves("simmering-rage")
@pytest.mark.parametrize(("inches", "wounds"), [(5.9, 3), (6.1, 0)])
def test_rage_spreads_six_inches_from_a_wounded_friend(inches, wounds):
    hurt = [(f"{LIEGE}, Ivory Host", 30, 2, 1)]
    battle, guard, target, liege = facing(
        "1 Mortek Guard, Ivory Host", post(), friends=hurt, dice={"hit": 2}
    )
    bring(battle, liege, guard, inches)
    play(battle, "combat")
    assert lost(target) == wounds
