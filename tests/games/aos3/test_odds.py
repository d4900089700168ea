"""Each rule changes one side's attacks, by the amount worked out from its text."""

from fractions import Fraction as F
from math import comb

import pytest

import warwright as ww
from tests.games.aos3.helpers import OSSIARCH, dummy, slayer, warrior
from tests.support import assert_pmf, exactly, proves

S, T, H, U, V = (F(n, 6) for n in range(1, 6))
"""One to five sixths: a 6+, 5+, 4+, 3+ and 2+."""
Q = H * H
CHARGE = {"charge": True}
SHOOT = {"missile": True}
DEATH, HERO, MONSTER = ({"keywords": [keyword]} for keyword in ("Death", "Hero", "Monster"))
BONES = {"keywords": OSSIARCH}


def case(rules, attacker, target, expected, how=None, **stats):
    marks = proves(*rules.split())
    return pytest.param(attacker, target, stats, how or {}, expected, marks=marks, id=rules)


# A plain hero does 1/2 x 1/2. Each product below runs: attacks, hit, wound, failed save and ward.
@pytest.mark.parametrize(
    ("options", "target", "stats", "how", "expected"),
    [
        case("cover", "", "cover", Q * T, Save=4),
        case("cover", "", "cover", Q * H, Save=4, Wounds=10),
        case("no-save-is-seven mystic-shield", "", "Mystic Shield", Q * V),
        case("levellers-of-cities", "Levellers of Cities", "cover", Q * H, Save=4),
        case("deathless-warriors", "", "", Q, **BONES),
        case("near-hero", "", "near hero", Q * V, **BONES),
        case("near-hekatos", "", "near Hekatos", Q * V, **BONES),
        case("counter-strike", "Counter-strike", "", Q),
        case("counter-strike was-charged", "Counter-strike, was charged", "", F(3, 4) * H),
        case("artificers-blade", "Artificer's Blade", "", Q * U, Save=2),
        case("bludgeon", "Bludgeon", "", Q * U, Save=4),
        case("petrifex-last", "Bludgeon", "Petrifex Elite", Q * H, Save=4),
        case("petrifex-elite unstoppable-juggernauts", "+2 rend", "Petrifex", Q * U, Save=4),
        case("godbone-armour godbone-after-ward", "+1 damage", "Godbone, ward 4+", Q * Q),
        case("baleful-blade", "Baleful Blade", "Godbone, ward 2+", Q, Save=2),
        case("twisted-challenge", "Twisted Challenge", "", U * H, **HERO),
        case("twisted-challenge", "Twisted Challenge", "", Q),
        case("ivory-host simmering-rage raging", "Ivory Host, raging", "", U * H),
        case("simmering-rage", "Ivory Host", "", Q),
        case("simmering-rage", "", "Ivory Host, 1 wound lost", Q * U, Save=4, Wounds=2),
        case("temper-fury", "", "Ivory Host, raging, Temper Fury", Q * H, Save=4, **HERO),
        case("beastbone-blade", "Beastbone Blade", "", 2 * Q),
        case("unsettling-and-sinister", "", "Unsettling and Sinister", T * H),
        case("searing-blade", "Searing Blade", "", 2 * Q),
        case("endless-duty", "Endless Duty", "", 2 * Q),
        case("supreme-lord-of-the-bonereaper-legions", "Supreme Lord", "", U * H),
        case("supreme-lord-of-the-bonereaper-legions", "", "Praetorians, Supreme Lord", Q * V),
        case("supreme-lord-of-the-undead", "Supreme Lord of the Undead", "", H * F(7, 6) * H),
        case(
            "still-their-breath",
            "Praetorians, Still Their Breath",
            "",
            H * F(3, 4),
            keywords=["Chaos"],
        ),
        case("all-out-attack", "All-out Attack", "", U * H),
        case("all-out-defence", "", "All-out Defence", Q * T, Save=4),
        case("their-finest-hour", "Finest Hour", "Finest Hour", H * U * V),
        case("inspired", "Inspired", "", H * U),
        case("stomp", "Stomp", "", Q + V * 2),
        case("stomp titanic-duel", "Stomp, Titanic Duel", "", U * H, **MONSTER),
        case("roar", "Roar", "All-out Defence", Q * (U + T * V)),
        case("immortal-ruler", "", "Immortal Ruler", Q * U),
        case("peerless-warrior", "Peerless Warrior", "", Q + H * S),
        case("hatred-of-the-living", "Hatred of the Living", "", U * H),
        case("hatred-of-the-living", "Hatred of the Living", "", Q, **DEATH),
        case("helm-of-the-ordained", "Helm of the Ordained", "", U * H),
        case("gothizzar-cartouche", "Gothizzar Cartouche", "", H * U),
        case("luminscythe", "", "Luminscythe", T * H),
        case("guardian-reavesoul", "", "Guardian Reavesoul", Q * U),
        case("amulet-of-destiny", "", "Amulet of Destiny", Q * U),
        case("vial-of-manticore-venom", "Vial of Manticore Venom", "", H * U),
        case("marrowpact", "Marrowpact", "", Q + U * 2),
        case("vial-of-binding", "Vial of Binding", "ward 2+", Q * S + T * 5, Wounds=5),
        case("arcane-bolt", "Arcane Bolt", "ward 4+", (Q + 2) * H),
        case("eldritch-nulls", "Arcane Bolt", "Null Myriad", Q + 2 * U),
        case("flaming-weapon", "Flaming Weapon", "", 2 * Q),
        case("protection-of-nagash", "", "Protection of Nagash", Q * U),
        case("drain-vitality", "", "Drain Vitality", (T + S * H) * H),
        case("drain-vitality", "Drain Vitality", "", Q * (1 - S * S), Save=6),
        case("hand-of-dust", "Hand of Dust", "", Q + H * 9, Wounds=9),
        case("mortal-touch", "Mortal Touch", "", Q + T * 9, Wounds=9),
        case("soul-stealer", "Soul Stealer", "", Q + F(20, 36) * 2 + S * F(7, 2), Bravery=5),
        case("soul-guide", "Soul-guide", "", H * F(7, 6) * H),
        case("soul-blast", "Soul-blast", "", Q + T + H * 2),
        case("fireball", "Fireball", "", Q + 1),
        case("phas-protection", "", "Pha's Protection", T * H),
        case("bone-tithe-shrieker", "Shrieker", "", U * H),
        case("nightmare-predator", "Nightmare Predator", "", Q + V * 2),
        case("nightmare-predator", "Nightmare Predator", "", Q + V * F(7, 2), **HERO),
        case("nightmare-predator", "Nightmare Predator", "", Q, **BONES),
        case("punishment-of-agony", "", "Punishment of Agony", T * H),
        case("punishment-of-death", "Punishment of Death", "", Q + V),
        case("contract-of-nagash", "", "Contract of Nagash", Q * U),
        case("unstoppable-charge", "Unstoppable Charge", "", Q + 7 * S, CHARGE),
        case("unstoppable-charge", "Unstoppable Charge", "", Q),
        case(
            "nadir-bound-mount",
            "Unstoppable Charge, Nadir-bound Mount, charge roll 10",
            "",
            Q + 12 * S,
            CHARGE,
        ),
    ],
)
def test_one_hero_s_attacks(options, target, stats, how, expected):
    hero = warrior(f"A, {options}", keywords=[*OSSIARCH, "Hero"])
    assert ww.odds(hero, dummy(f"B, {target}", **stats), **how).damage.mean == exactly(expected)


NADIRITE = V * H
"""A Nadirite attack at 3+ and 4+: four faces hit, and the 6 twice."""
CROWD = "20 Crowd"
LIEGE = U * H + 6 * U * U
"""A liege's shield and mount."""


@pytest.mark.parametrize(
    ("line", "target", "stats", "how", "expected"),
    [
        case("nadirite-weapons mortek-hekatos", "10 Mortek Guard", CROWD, 21 * NADIRITE),
        case("unit-options", "10 Mortek Guard, greatblade", CROWD, 19 * NADIRITE + 2 * U * U),
        case("models-in-reach combat-attacks", "30 Mortek Guard, 5 wide", CROWD, 21 * NADIRITE),
        case("models-in-reach", "30 Mortek Guard, spear, 5 wide", CROWD, 31 * NADIRITE),
        case("models-in-reach", "30 Mortek Guard, all fight, no champion", CROWD, 60 * NADIRITE),
        case("empower-nadirite-weapons", "10 Mortek Guard, Empower", CROWD, 21 * H),
        case("mounts-companions-and-crew", "5 Deathriders", CROWD, 16 * NADIRITE + 10 * H * U),
        case("nadirite-lances", "5 Deathriders, spear", CROWD, 16 * H + 10 * T, CHARGE),
        case(
            "deathrider-wedge",
            "5 Deathriders, spear, Empower, Wedge",
            CROWD,
            16 * F(7, 6) * H + 10 * T + 5 * T,
            CHARGE,
        ),
        case("battle-shield", "3 Immortis Guard", CROWD, 12 * U * U + 6 * (U * H + S)),
        case(
            "crushing-assault",
            "3 Immortis Guard, Crushing Assault",
            CROWD,
            12 * U * U + 12 * (U * H + S),
        ),
        case("precision-aspect", "3 Stalkers", CROWD, 15 * U * U * V * 2, Save=4),
        case("blade-strike-aspect", "3 Stalkers, Blade-strike", CROWD, 15 * F(8, 9) * U),
        case(
            "destroyer-aspect",
            "3 Stalkers, falchions, Destroyer",
            CROWD,
            (10 * U + 6 * H) * F(8, 9),
        ),
        case("soulcleaver-sickles", "Harvester", CROWD, 8 * U * V + 12 * V * U),
        case("damage-tables", "Harvester, 5 wounds lost", "B", 8 * U * H + 8 * U * U),
        case("deathly-touch", "Harvester, bludgeons", "B", 8 * U * V + 12 * (H * U + S)),
        case("soulreaper", "Soulreaper", CROWD, 6 * (H * U + S) * F(4, 3)),
        case("soulreaper-axe", "Mir Kainan", "B", 4 * (H * U * 2 + S * 3)),
        case("damage-tables", "Katakros", "B", 3 * U * U + 7 * V * U + 6 * U * U),
        case("damage-tables", "Katakros, 4 wounds lost", "B", 6 * U * U + 6 * V * U + 3 * U * U),
        case("shield-immortis", "Katakros, 13 wounds lost", "B", 20 * U * U + 4 * S * 2),
        case("frightful-touch", "Nagash", "B", U * V * F(7, 2) + 18 * U * U + 6 * (S * H + S)),
        case("the-dark-lance", "Zandtos", "B", 9 * U * U + LIEGE + 7 * S, CHARGE),
        case(
            "scourge-of-the-living",
            "Zandtos",
            "B",
            (6 * U * U + LIEGE) * F(7, 6),
            keywords=["Order"],
        ),
        case("throne-of-dzendt", "Soulmason, Throne of Dzendt", "B", 4 * T + 4 * T),
        case("shard-storm", "Boneshaper, Shard-storm", CROWD, 2 * T + 20 * S),
        case("fireball", "Battlemage, Fireball", CROWD, 2 * T + F(7, 2)),
        case("massed-ranks", "10 Freeguild Guard", CROWD, 11 * U * U),
        case("massed-ranks", "9 Freeguild Guard", CROWD, 10 * H * U),
        case("wall-of-spears", "10 Freeguild Guard, spear, was charged", CROWD, 11 * U * U),
        case("hold-the-line", "9 Freeguild Guard, Hold the Line", CROWD, 10 * U * V),
        case("hold-the-line", "9 Freeguild Guard, Hold the Line", CROWD, 10 * H * U, CHARGE),
        case("rousing-battle-cry", "9 Freeguild Guard, Rousing Battle Cry", CROWD, 10 * U * U),
        case("savage-ferocity", "3 Demigryph Knights", CROWD, 19 * U * U + 9 * U * S),
        case("demigryph-lance", "3 Demigryph Knights, lance", CROWD, 20 * T + 9 * U * V, CHARGE),
        case(
            "charging-lance",
            "General on Griffon",
            "B",
            8 * T * V + 12 * T * U + 8 * U * U * V,
            CHARGE,
            Save=4,
        ),
        case("steady-aim marksman", "10 Handgunners", CROWD, 10 * U * U, SHOOT),
        case("moved marksman", "10 Handgunners, moved", CROWD, 9 * H * U + U * U, SHOOT),
        case("unleash-hell", "10 Handgunners, Unleash Hell", CROWD, 9 * T + U * U, SHOOT),
        case(
            "look-out-sir crack-shot",
            "10 Handgunners, long rifle",
            "B, near troops",
            9 * H * U + 2 * U * U,
            SHOOT,
            **HERO,
        ),
        case("reload-fire crossbow-marksman", "10 Crossbowmen", CROWD, 18 * T + 2 * U * U, SHOOT),
        case("helblaster-volley", "Helblaster, 2 decks", CROWD, V * 7 * T, SHOOT),
        case(
            "helblaster-volley",
            "Helblaster, 3 decks",
            CROWD,
            V * U * F(21, 2) * U * U,
            SHOOT | {"distance": 12},
        ),
        case("endless-duty", "Crawler, Endless Duty, 3 wounds lost", CROWD, 16 * V * U, SHOOT),
        case(
            "cauldron-of-torment answer-cauldron answer-endless-duty",
            "Crawler, cauldron, Endless Duty, 5 wounds lost",
            f"{CROWD}, +3 bravery, ward 2+",
            20 * T * 2,
            SHOOT,
            Bravery=4,
            Wounds=2,
        ),
        case("cursed-stele", "Crawler, stele", "B", F(15, 36) * 5, SHOOT, Wounds=5),
    ],
)
def test_a_warscroll_s_attacks(line, target, stats, how, expected):
    assert ww.odds(line, dummy(target, **stats), **how).damage.mean == exactly(expected)


def taken(rules, line, wound, mortal):
    return pytest.param(line, wound, mortal, marks=proves(*rules.split()), id=rules)


@pytest.mark.parametrize(
    ("line", "wound", "mortal"),
    [
        taken("mortek-hekatos deathless-warriors", "Mortek Guard", H * V, V),
        taken("deathless-warriors", "Mortek Guard, no champion", H, 1),
        taken("deathless-warriors", "Mortek Guard, no champion, with (Boneshaper)", H * V, V),
        taken("deathless-warriors", "Crawler, with (Battlemage)", H, 1),
        taken("shieldwall", "Mortek Guard, Shieldwall", Q * V, V),
        taken(
            "reinforce-battle-shields shield", "Mortek Guard, Reinforce Battle-shields", H * V, U
        ),
        taken("reinforce-battle-shields", "Katakros, Reinforce Battle-shields", T * V, V),
        taken(
            "lode-of-saturation", "Mortek Guard, with (Boneshaper, Lode of Saturation)", H * U, U
        ),
        taken("blade-parry-aspect", "Stalkers, Blade-parry", Q * V, V),
        taken("ebon-wrought-armour", "Morghast Archai", H * V, U),
        taken("morikhane lords-of-the-ossiarch-empire", "Nagash", T * V, H),
        taken("reapers-shields", "Kainan's Reapers", Q, 1),
        taken("reapers-shields", "Kainan's Reapers, 4 wounds lost", H, 1),
        taken("parry-and-thrust", "Freeguild Guard, sword", H, 1),
        taken("skilled-rider", "General on Griffon, shield", T, 1),
        taken("soulbound-protectors", "Liege-Kavalos, with (3 Immortis Guard)", T * S * V, S * V),
        taken("soulbound-protectors", "3 Immortis Guard, with (Liege-Kavalos)", T * V, V),
    ],
)
def test_the_chance_that_a_wound_and_a_mortal_wound_get_through(line, wound, mortal):
    assert ww.odds(slayer(1), line).damage.mean == exactly(wound)
    assert ww.odds(dummy("A, inflicts 1 mortal wound"), line).damage.mean == exactly(mortal)


@proves("foreign-legion")
def test_a_praetorian_in_another_legion_has_neither_s_rules():
    found = ww.odds(slayer(1, Rend=-1), "Katakros, Petrifex Elite")
    assert found.damage.mean == exactly(H * V)
    assert "Petrifex Elite (Katakros)" in found.rules.idle


@pytest.mark.parametrize(
    ("option", "wounds"),
    [
        pytest.param("Mighty Archaeossian", 9, marks=proves("mighty-archaeossian")),
        pytest.param("Heroic Stature", 8, marks=proves("heroic-stature")),
    ],
)
def test_more_wounds(option, wounds):
    found = ww.odds(slayer(20, "Baleful Blade"), f"Liege-Kavalos, {option}")
    assert_pmf(found.lost, {wounds: 1})
    assert option in found.rules.applied


@proves("allocating-wounds", "troops-first")
def test_damage_spills_between_models_but_not_on_to_their_hero():
    assert_pmf(ww.odds(slayer(7), dummy("4 B", Wounds=3)).slain, {2: 1})
    led = dummy("2 B", dummy("Hero", Wounds=5, **HERO), Wounds=3)
    assert_pmf(ww.odds(slayer(7), led).lost, {6: 1})


@proves("curse-of-years", "answer-curse-of-years")
@pytest.mark.parametrize(("options", "through"), [("", 1), ("ward 4+", H), ("Godbone", 1)])
def test_a_curse_runs_on_only_through_wounds_that_are_not_negated(options, through):
    run = V * through / (1 - V * through)
    for chance in (U, H, T):
        run = chance * through * (1 + run)
    first_wave = 10 * S * through - (1 - V**10 if options == "Godbone" else 0)
    found = ww.odds(dummy("A, Curse of Years"), dummy(f"B, {options}"))
    assert found.damage.mean == exactly(first_wave * (1 + run))


@proves("bodyguard-then-ward")
def test_a_bodyguard_takes_wounds_until_it_is_gone():
    # The guard has two wounds and a 4+ ward, so each of six wounds costs it one with chance 5/12.
    guard = dummy("Guard, Soulbound Protectors, ward 4+", Wounds=2)
    hero = dummy("Hero", guard, Wounds=9, **HERO)
    stands = [
        sum(comb(n, k) * F(5, 12) ** k * F(7, 12) ** (n - k) for k in (0, 1)) for n in range(6)
    ]
    expected = sum(p * S + (1 - p) for p in stands)
    assert ww.odds(slayer(6), hero).lost.mean == exactly(expected)
    # Against mortal wounds alone, a ward against them does the same.
    guard = dummy("Guard, Soulbound Protectors, ward 4+ against mortal wounds", Wounds=2)
    hero = dummy("Hero", guard, Wounds=9, **HERO)
    assert ww.odds(dummy("A, inflicts 6 mortal wounds"), hero).lost.mean == exactly(expected)


def test_godbone_negates_one_wound_in_a_phase_however_many_units_attack():
    both = " & ".join(["Battlemage, auto-hit, auto-wound"] * 2)
    assert ww.odds(both, dummy("B, Godbone", Wounds=9)).damage.mean == exactly(3)
    charging = slayer(2, "2 mortal wounds before combat")
    assert_pmf(ww.odds(charging, dummy("B, Godbone", Wounds=9)).damage, {2: 1})


def test_units_that_attack_together_add_up_and_share_their_auras():
    def mean(line):
        return ww.odds(line, dummy("200 B", Save=4), game="aos3").damage.mean

    assert mean("6 Immortis Guard & 2 Archai") == exactly(
        mean("6 Immortis Guard") + mean("2 Archai")
    )
    helm = "Liege-Kavalos, Helm of the Ordained"
    assert mean(f"2 Archai & {helm}") == exactly(mean("2 Archai, +1 to hit") + mean(helm))


def test_troops_screen_a_hero_who_is_picked_out():
    found = ww.odds("Vokmortian", "Battlemage, with (10 Handgunners)", missile=True)
    assert found.damage.mean == exactly(H * V * 2)


@pytest.mark.parametrize(
    ("phrase", "wounds", "expected"),
    [
        ("on a roll of 5+: +1 damage for each wound of the target", 1, Q * (2 + T)),
        ("on a roll of 5+: +1 damage for each wound of the target", 4, Q * (2 + 4 * T)),
        ("+1 damage for each wound of the target", 3, Q * 5),
        ("wound 6: +1 damage for each wound of the target", 3, Q * 2 + H * S * 3),
        ("on a roll of 4+: +D3 damage", 1, Q * (2 + H * 2)),
    ],
)
def test_damage_may_depend_on_a_die_and_on_the_targets_wounds(phrase, wounds, expected):
    odds = ww.odds(warrior(f"Warrior, {phrase}", Damage=2), dummy("20 Dummy", Wounds=wounds))
    assert odds.damage.mean == exactly(expected)
    assert not odds.rules.ignored
