"""Magic items, and the phrases of items and army rules, each by its worked amount."""

from fractions import Fraction as F

import pytest

import warwright as ww
from tests.battles.regiments import A, advances, answer, hurt, meet, melee_phase, said, thrown
from tests.battles.stage import NORTH, SOUTH, load_dice
from tests.games.t9a.helpers import PART, STATS, dummy, hero, soldier
from tests.games.t9a.scenes import scene
from tests.support import exactly, made, proves
from warwright.games.t9a.battle.state import dangerous_on

H = F(1, 2)
CHARGE, SHOOT = {"charge": True}, {"missile": True}
FAR = [(dummy("5 Far"), 66, 44)]


def mean(attacker, target, **how):
    return ww.odds(attacker, target, **how).lost.mean


def case(options, target, expected, how=None, *, rule=None, **stats):
    marks = [proves(rule)] if rule else []
    return pytest.param(options, target, stats, how or {}, expected, marks=marks)


# A plain soldier does 1/2 x 1/2. Each product runs: attacks, hit, wound, failed save, damage.
@pytest.mark.parametrize(
    ("options", "target", "stats", "how", "expected"),
    [
        case("Eldritch Inscriptions", "", H * F(3, 4), rule="eldritch-inscriptions"),
        case("Eldritch Inscriptions, Grind Attack (1)", "", H * F(3, 4) + H),
        case("Shield Breaker, +3 Str", "", H * F(4, 6), rule="shield-breaker", Arm=6),
        case("Hero's Heart", "", 2 * H * F(5, 6), rule="heros-heart", Arm=2),
        case("Hero's Heart, paired weapons", "", 3 * F(4, 6) * F(5, 6)),
        case("Hero's Heart, halberd", "", H * F(4, 6)),
        case("Touch of Greatness", "", H * F(4, 6), rule="touch-of-greatness", Arm=1),
        case("Touch of Greatness, great weapon", "", H * H, Res=5),
        case("Supernatural Dexterity", "", F(4, 6) * H, rule="supernatural-dexterity"),
        case("", "Alchemist's Alloy", H * H * F(5, 6), rule="alchemists-alloy"),
        case("Flaming Attacks", "Basalt Infusion", H * H * F(5, 18), rule="basalt-infusion"),
        case("", "Death Cheater", H * H * F(5, 6) * H, rule="death-cheater"),
        case("", "Destiny's Call, shield", H * H * H * H, rule="destinys-call", Arm=4),
        case("", "Destiny's Call, -1 Arm", H * H * F(4, 6) * H),
        case("+1 AP", "Essence of Mithril", H * H * F(2, 6), rule="essence-of-mithril", Arm=2),
        case("", "Ghostly Guard", H * H * F(4, 6), rule="ghostly-guard"),
        case("counts as magical", "Ghostly Guard", H * H),
        case("Dragon Staff", "Regeneration (4+)", 7 * H, SHOOT, rule="dragon-staff"),
        case("", "Dragonfire Gem, Regeneration (4+)", H * H, rule="dragonfire-gem"),
        case("", "Talisman of Shielding", H * H * F(4, 6), rule="talisman-of-shielding"),
        case("Potion of Strength", "", H * F(1, 6), Res=6),
        case("has Off 7", "has Def 6, -3 Def down to one", F(5, 6) * H),
        case("hits on 2+", "successful hits against it are re-rolled", F(25, 36) * H),
        case("wounds on 4+ at worst", "has Res 6", H * H),
        case("", "has Res 4", H * F(2, 6)),
        case("+1 Off", "parry, cannot parry", F(4, 6) * H),
        case("", "ward 5+, +2 to ward saves up to a four", H * H * H),
        case("", "ward 3+, +1 to ward saves up to a five", H * H * F(2, 6)),
        case("", "+2 to regeneration saves up to a four", H * H * F(4, 6)),
        case("passed ward saves are re-rolled", "ward 4+", H * H * F(3, 4)),
        case("passed ward saves are re-rolled", "ward 4+, Regeneration (5+)", H * H * F(4, 6)),
        case("Lethal Strike", "immune to lethal strike", H * H * H, Arm=3),
        case("Poison Attacks, Fury", "immune to poison attacks, immune to fury", H * H),
        case("Multiple Wounds (2)", "immune to multiple wounds", H * H, HP=3),
        case(
            "Impact Hits (1), on impact: special attacks have strength 5",
            "",
            H * H + F(5, 6),
            CHARGE,
        ),
        case("Stomp Attack (1)", "close combat: ward 4+", H * H * H + H),
        case("", "against chargers: ward 4+", H * H * H, CHARGE),
        case("", "against chargers: ward 4+", H * H),
        case("bow, fires 3 shots, shots have AP 1", "", 3 * H * H, SHOOT, Arm=1),
        case("bow", "against shots: ward 4+", H * H * H, SHOOT),
        case("against beasts: +1 to hit", "Swiftstride", H * H),
        case("against infantry: +1 to hit", "", F(4, 6) * H),
        case("against Res 5+: auto-wound", "+2 Res", H),
        case("against towering presence: +1 to hit", "Towering Presence", F(4, 6) * H),
        case("shield, with a shield: +1 to hit", "", F(4, 6) * H),
        case("shield, halberd, with a shield: +1 to hit", "", H * F(4, 6)),
    ],
)
def test_one_models_attacks(options, target, stats, how, expected):
    found = mean(soldier(f"A, {options}"), dummy(f"30 B, {target}", **stats), **how)
    assert found == exactly(expected)


def test_a_defence_may_hold_only_to_the_front():
    guard = dummy("25 B, engaged in front: ward 4+")
    assert mean(soldier(), guard) == exactly(H**3)
    flanked = ww.fight(soldier(), guard, charge="a", flank=True, rounds=1)
    assert flanked.survivors.b.mean == exactly(25 - H**2)


@pytest.mark.parametrize(("enemies", "wound"), [(5, F(4, 6)), (10, H)])
def test_a_unit_is_steady_with_more_ranks(enemies, wound):
    found = mean(soldier("10 A, 5 wide, while steady: +1 Str"), dummy(f"{enemies} B, 5 wide", HP=3))
    assert found == exactly(10 * H * wound)


def test_every_rank_shoots():
    archers = soldier("20 A, 5 wide, longbow, shoots from every rank")
    assert mean(archers, dummy("30 B"), **SHOOT) == exactly(20 * H * H)


def test_a_further_health_point():
    result = ww.odds(soldier("A, Multiple Wounds (3)"), dummy("B, +1 HP"))
    assert result.lost.mean == exactly(H * H * 2)
    assert "+1 HP" in result.rules.applied


def chariot(*phrases):
    parts = [{"name": name, "stats": PART} for name in ("Driver", "Driver 2", "Horse")]
    upgrades = [{"name": "Gift", "abilities": {"Gift": list(phrases)}}]
    return made("t9a", "Cart, Gift", stats=STATS, parts=parts, upgrades=upgrades)


@pytest.mark.parametrize(
    ("phrase", "parts"),
    [
        ("auto-hit", 2),
        ("whole model: auto-hit", 3),
        ("whole model: harnessed: auto-hit", 1),
        ("whole unit: auto-hit", 3),
    ],
)
def test_an_ability_is_the_crews_unless_it_says_otherwise(phrase, parts):
    result = ww.odds(chariot(phrase), dummy("30 B"))
    assert result.lost.mean == exactly((parts + (3 - parts) * H) * H)
    assert "Gift" in result.rules.applied


def test_a_crews_defence_counts_once():
    assert mean(soldier(), chariot("+1 Arm")) == exactly(H * H * F(5, 6))


def test_a_characters_gift_to_the_rank_and_file_is_not_his_own():
    unit = soldier("4 A, 5 wide", hero("Hero, whole unit: rank and file: auto-hit"))
    assert mean(unit, dummy("30 B")) == exactly(4 * H + H * H)


def test_a_gigantic_mount_cancels_its_riders_talisman():
    wyrm = {"name": "Wyrm", "stats": {"Height": 5}, "parts": [{"name": "Wyrm", "stats": PART}]}
    rider = made("t9a", "A, Wyrm, Talisman of Shielding", stats=STATS | PART, upgrades=[wyrm])
    assert mean(soldier(), rider) == exactly(H * H)


def passes(options, lost, against=None, models=10):
    foe = {"against": dummy(against)} if against else {}
    return ww.chance("morale", soldier(f"{models} A, 5 wide, {options}"), lost=lost, **foe)


@pytest.mark.parametrize(
    ("options", "chance"),
    [
        ("minimised break tests", F(77, 216)),
        ("re-roll failed break tests", 1 - F(30, 36) ** 2),
        ("+1 rank to be steady", F(10, 36)),
    ],
)
def test_break_tests(options, chance):
    # It needs a 4, or a 5 if it is Steady.
    assert passes(options, 3, "10 B, 5 wide").chance == exactly(chance)


def test_crumbling_is_lessened():
    assert passes("Unstable, -1 HP lost by crumbling", 3).losses.mean == exactly(2)


@proves("legion-standard")
def test_a_fifth_rank_scores():
    result = ww.fight(dummy("25 A, 5 wide, Legion Standard"), dummy("25 B, 5 wide"), rounds=1)
    # B is Solid and not Steady, so it tests on 7 less 1.
    assert result.rounds[0].b_breaks == exactly(F(21, 36))


@pytest.mark.parametrize(
    ("caster", "target", "needs"),
    [
        pytest.param("", "Obsidian Rock", 8, marks=proves("obsidian-rock")),
        pytest.param("", "Magic Resistance (1), Aether Icon", 8, marks=proves("aether-icon")),
        ("-1 casting value", "", 5),
    ],
)
def test_casting(caster, target, needs):
    mage, foe = hero(f"Mage, Wizard, {caster}"), dummy(f"5 B, {target}")
    found = ww.chance("cast", mage, spell="Fireball", power=2, against=foe)
    assert found.chance == exactly({8: F(15, 36), 5: F(30, 36)}[needs])


@pytest.mark.parametrize(("own", "passes"), [("", 15), ("Magic Resistance (1)", 10)])
def test_two_aether_icons_in_a_unit_add_up(own, passes):
    foe = dummy(f"5 B, Aether Icon, {own}", hero("Ensign, Aether Icon"))
    found = ww.chance("cast", hero("Mage, Wizard"), spell="Fireball", power=2, against=foe)
    # Fireball's 6 becomes 8, or 9.
    assert found.chance == exactly(F(passes, 36))


@proves("channel", "talisman-of-the-void")
def test_channelling_adds_a_die():
    battle, *_ = scene([(hero("Mage, Wizard, Talisman of the Void"), 20, 10)], FAR)
    battle.active = A
    battle.magic.select_spells()
    battle.magic.offer = lambda *_: False
    battle.magic.play_phase(6)
    assert battle.magic.casting_dice == 6 + 1 + 1 + 1


@pytest.mark.parametrize(
    ("options", "inches"),
    [
        pytest.param("Banner of Speed", 10, marks=proves("banner-of-speed")),
        ("+3 to march", 11),
        ("Undead", 4),
        pytest.param("Undead, Autonomous", 8, marks=proves("autonomous")),
    ],
)
def test_marches(options, inches):
    battle, unit, _ = scene([(soldier(f"5 A, {options}"), 20, 10)], FAR)
    assert advances(battle, unit) == inches


def test_a_banner_lengthens_a_charge():
    assert ww.chance("charge", soldier("5 A, Banner of Speed"), distance=15).chance == exactly(
        F(1, 6)
    )


@proves("stalkers-standard")
def test_a_banner_covers_the_whole_unit():
    ruins = [{"kind": "ruins", "x": 20, "y": 16, "diameter": 6}]
    line = soldier("5 A", hero("Hero, Stalker's Standard"))
    battle, unit, other = scene([(line, 20, 10)], FAR, terrain=ruins)
    assert [dangerous_on(u.members[0], battle.pieces[0], False) for u in (unit, other)] == [0, 6]


@pytest.mark.parametrize(
    ("options", "leader", "dice"),
    [
        ("", "", 2),
        ("minimised panic tests", "", 3),
        ("passes panic tests", "", 0),
        pytest.param("Banner of Discipline", "", 4, marks=proves("banner-of-discipline")),
        ("Banner of Discipline", "General", 0),
    ],
)
def test_panic(options, leader, dice):
    battle, unit, _ = scene([(soldier(f"5 A, {options}", hero(f"Hero, {leader}")), 20, 10)], FAR)
    load_dice(battle, **{"Discipline": 6, "Discipline, re-rolled": 6})
    assert battle.fails_panic_test(unit, None) == bool(dice)
    assert len(thrown(battle, "Discipline") + thrown(battle, "Discipline, re-rolled")) == dice


@pytest.mark.parametrize(("options", "reactions"), [("", 1), ("ignores terror", 2)])
def test_terror_is_ignored(options, reactions):
    battle, unit, foe = scene(
        [(soldier(f"5 A, {options}"), 20, 10)], [(dummy("B, Terror"), 20, 20)]
    )
    load_dice(battle, Discipline=6)
    assert len(battle.reactions(unit, foe)) == reactions


@pytest.mark.parametrize(
    ("options", "states"),
    [
        ("General", ()),
        ("General, +6 to command range", ("Near General 7",)),
        ("General, commands within 18", ("Near General 7",)),
        ("BSB, +6 to battle standard range", ("Near Battle Standard",)),
    ],
)
def test_a_leaders_reach(options, states):
    battle, _, unit, _ = scene([(hero(f"Hero, {options}"), 20, 10), (soldier("5 A"), 20, 26)], FAR)
    assert battle.conditions(unit) == states


@pytest.mark.parametrize(
    ("host", "guest", "legal"),
    [
        ("cannot be joined", "", False),
        ("is joined only by its like", "", False),
        ("is joined only by its like", "is joined only by its like", True),
        ("", "is joined only by its like", True),
    ],
)
def test_joining(host, guest, legal):
    unit = made("t9a", f"5 A, {host}", hero(f"Hero, {guest}"), stats=STATS | PART, points=5)
    assert (not ww.cost(unit).units[0].problems) == legal


def melee(line, **stats):
    ours, theirs = hero(f"Hero, Unbreakable, {line}", **stats), dummy("B, Unbreakable", HP=30)
    battle, unit, foe = scene([(ours, 20, 10, NORTH)], [(theirs, 20, 14, SOUTH)])
    meet(battle, unit, foe, charging=False)
    return battle, unit, foe


@proves("potion-of-strength")
def test_an_item_of_one_use_lasts_for_one_round():
    battle, _, foe = melee("Potion of Strength")
    answer(battle, A, "use item", "use")
    # It hits, wounds with a 2 and rolls the most on a D3. In the next round a 2 does not wound.
    load_dice(battle, hit=6, wound=2, damage=3)
    melee_phase(battle)
    melee_phase(battle)
    assert (foe.wounds, len(said(battle, "uses Potion"))) == (27, 1)


@proves("potion-of-swiftness")
@pytest.mark.parametrize(("choice", "left"), [("use", (1, 0)), ("keep", (0, 1))])
def test_a_potion_lets_him_strike_first(choice, left):
    ours, theirs = hero("Hero, Potion of Swiftness"), soldier("B", Agi=5)
    battle, unit, foe = scene([(ours, 20, 10, NORTH)], [(theirs, 20, 14, SOUTH)])
    meet(battle, unit, foe, charging=False)
    answer(battle, A, "use item", choice)
    load_dice(battle, hit=6, wound=6)
    melee_phase(battle)
    assert (unit.wounds, foe.wounds) == left


def test_a_fight_names_what_only_a_battle_plays():
    result = ww.fight(hero("Hero, Potion of Swiftness, Vampiric (3+)"), dummy())
    assert [name[:8] for name in result.rules.ignored] == ["Potion o", "Vampiric"]


@proves("vampiric")
@pytest.mark.parametrize(
    ("options", "dice", "wounds"),
    [("", (6, 3), 2), ("", (6, 2), 1), ("", (1, 6), 1), ("Towering Presence", (6, 4), 1)],
)
def test_a_vampire_heals_after_it_has_wounded(options, dice, wounds):
    battle, unit, _ = melee(f"Vampiric (3+), {options}", HP=3)
    hurt(battle, unit, 2)
    load_dice(battle, hit=dice[0], wound=6, Vampiric=dice[1])
    melee_phase(battle)
    assert unit.wounds == wounds


@proves("unholy-appetite")
@pytest.mark.parametrize(("turns_later", "left"), [(0, 28), (1, 29)])
def test_a_ghoul_that_has_fed_re_rolls_until_the_next_turn_ends(turns_later, left):
    battle, _, foe = melee("Unholy Appetite")
    load_dice(battle, hit=[6, 1], wound=6, **{"hit, re-rolled": 6})
    melee_phase(battle)
    battle.turn += turns_later
    melee_phase(battle)
    assert foe.wounds == left


def test_a_number_of_attacks_that_is_set():
    assert mean(soldier("A, has 4 attacks, paired weapons"), dummy("30 B")) == exactly(
        5 * F(4, 6) * H
    )


@proves("second-edition-items")
def test_a_result_says_which_edition_an_item_is_of():
    result = ww.odds(soldier(), dummy("B, Talisman of Shielding"))
    assert "2nd edition items and army rules" in result.rules.applied
    assert result.lost.mean == exactly(H * H * F(4, 6))


@proves("dust-to-dust", "hierophant")
@pytest.mark.parametrize(
    ("heir", "troops", "losses"),
    [("Wizard", "", [3, 0, 0]), ("", "", [6, 0, 3]), ("BSB", "-1 HP lost by crumbling", [2, 0, 1])],
)
def test_an_army_crumbles_while_it_has_no_hierophant(heir, troops, losses):
    ours = [
        hero(f"Heir, {heir}"),
        hero("Priest, Hierophant"),
        dummy(f"20 A, Dust to Dust, {troops}"),
    ]
    battle, _, priest, unit, _ = scene([(each, 16 + 4 * n, 10) for n, each in enumerate(ours)], FAR)
    battle.name_hierophants()
    hurt(battle, priest, 1)
    # It fails by 3: once for his death, and with no heir before each of its own turns.
    load_dice(battle, Dust_to_Dust=5)
    for side, lost in zip((A.other, A, A.other), losses, strict=True):
        battle.active, before = side, unit.wounds
        battle.dust_to_dust()
        assert before - unit.wounds == lost
