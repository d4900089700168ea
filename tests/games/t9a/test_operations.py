"""Each operation on each roll, and each condition, by its worked amount."""

from fractions import Fraction as F

import pytest

import warwright as ww
from tests.battles.regiments import A, answer, charge, hurt, margins, meet, melee_phase, thrown
from tests.battles.stage import NORTH, SOUTH, load_dice
from tests.games.t9a.helpers import dummy, hero, soldier
from tests.games.t9a.scenes import scene
from tests.support import assert_interpreters_agree, exactly, melee_of
from warwright.games.t9a.battle.state import dangerous_on

H, THIRD = F(1, 2), F(1, 3)
CHARGE, SHOOT = {"charge": True}, {"missile": True}
FAR = [(dummy("5 Far"), 66, 44)]


def case(options, target, expected, how=None, **stats):
    return pytest.param(options, target, stats, how or {}, expected, id=f"{options} v {target}")


# A plain soldier does 1/2 x 1/2. Each product runs: attacks, hit, wound, failed save, damage.
@pytest.mark.parametrize(
    ("options", "target", "stats", "how", "expected"),
    [
        case("has Str 4, +1 Str", "", H * F(5, 6)),
        case("has AP 2", "", H * H, Arm=2),
        case("-5 Str down to one", "", H * H, Res=1),
        case("+3 Str, Str rises to 4 at most", "", H * F(4, 6)),
        case("Str rises to 2 at most", "", H * H),
        case("Str at most 2", "", H * THIRD),
        case("Off at least 4", "", F(4, 6) * H),
        case("", "+3 Res, Res rises to 4 at most", H * THIRD),
        case("", "-4 Res down to one, Def at most 2", F(4, 6) * F(5, 6)),
        case("-2 attacks down to one", "", H * H),
        case("+4 attacks, attacks at most 3", "", 3 * H * H),
        case("hits on 5+ at best", "", THIRD * H),
        case("-2 to hit, hits on 5+ at worst", "", THIRD * H),
        case("re-roll successful hits, re-roll successful wounds", "", F(1, 16)),
        case("never wounds", "", 0),
        case("wound 6: 2 wounding hits", "", H * F(4, 6)),
        case("wound 6: Multiple Wounds (2)", "", H * F(4, 6), HP=2),
        case("wound 6: strikes at AP 10", "", H * (F(1, 6) + THIRD * H), Arm=3),
        case("+1 attack, one attack: Multiple Wounds (3)", "", 4 * H * H, HP=3),
        case("Multiple Wounds (D3)", "halves multiple wounds", H * H * F(4, 3), HP=3),
        case("ignores distracting", "Distracting (1)", H * H),
        case("bow, ignores hard target", "Hard Target (1)", H * H, SHOOT),
        case("bow, ignores cover", "Hard Cover", H * H, SHOOT),
        case("bow, has Aim 2+", "", F(5, 6) * H, SHOOT),
        case("bow, +6 range", "", H * H, SHOOT | {"distance": 15}),
        case("bow, has range 12", "", THIRD * H, SHOOT | {"distance": 8}),
        case("bow, after moving: +1 Str, moved", "", THIRD * F(4, 6), SHOOT),
        case("-1 to its target's ward saves", "ward 4+", H * H * F(4, 6)),
        case("passed regeneration saves are re-rolled", "Regeneration (4+)", H * H * F(3, 4)),
        case("", "Regeneration (4+), its failed regeneration saves are re-rolled", F(1, 16)),
        case("", "ward 4+, fails ward saves", H * H),
        case("Divine Attacks", "ward 4+, immune to divine attacks", F(1, 8)),
        case("Flaming Attacks", "Regeneration (4+), immune to flaming attacks", F(1, 8)),
        case("Toxic Attacks", "immune to toxic attacks", F(1, 8), Arm=3),
        case("Grind Attack (1), on grind attacks: +1 to special hits rolls", "", H * H + 2 * H),
        case("Stomp Attack (D3), maximised special hits rolls", "", H * H + F(22, 9) * H),
        case("Stomp Attack (D3), minimised special hits rolls", "", H * H + F(14, 9) * H),
        case("", "Distracting (1), loses Distracting", H * H),
        case("enemies in contact: loses Distracting", "Distracting (1)", H * H),
        # Whatever an attack can have, its target can give it.
        case("+2 AP", "attackers: -1 AP", H * H * F(5, 6), Arm=2),
        case("", "attackers: re-roll hit 6s", (THIRD + F(1, 6) * H) * H),
        case("bow", "attackers: -1 to hit", THIRD * H, SHOOT),
        case("bow", "close combat: attackers: -1 to hit", H * H, SHOOT),
        case("", "against Str 1-3: attackers: never wounds", 0),
        case("halberd", "against Str 1-3: attackers: never wounds", H * F(4, 6)),
        case("crossbow", "against AP 1+: ward 4+", H * F(4, 6) * H, SHOOT),
        case("Toxic Attacks", "against toxic attacks: ward 4+", F(1, 8)),
        case("halberd", "against a halberd: +1 Res", H * H),
        case("", "against a halberd: +1 Res", H * H),
        case("", "attackers: hit 6: auto-wound", F(1, 6) + THIRD * H),
        case("against lower Agi: auto-hit", "", H, CHARGE),
        case("against lower Agi: auto-hit", "spear", H * H, CHARGE),
        case("against one with B: auto-hit", "", H),
        case("against fearless: auto-hit", "Fearless", H),
        case("against fearless: auto-hit", "", H * H),
        case("against Arm 2+: auto-hit", "heavy armour", H * F(4, 6)),
        case("against HP 2+: auto-hit", "", H, HP=2),
        case("against one with Bog Lore: auto-hit", "carrying Bog Lore", H),
        case("as one with Bog Lore: auto-hit", "carrying Bog Lore", H * H),
        case("Terror, as one with Terror: auto-hit", "", H),
        case("in a forest: auto-hit", "", H * H),
        case("in a forest: auto-hit, stands in a forest", "", H),
        case("near the general: auto-hit, Near General 9", "", H),
        case("while outnumbered: +1 attack", "", 2 * H * H),
        case("while outnumbering: +1 attack", "", H * H),
        case("while outranked: +1 attack", "", 2 * H * H),
        case("", "5 wide, with 6+ proper ranks: ward 4+", F(1, 8)),
        case("", "6 wide, with 6+ proper ranks: ward 4+", H * H),
        case("bow", "with 30+ models: ward 4+", F(1, 8), SHOOT),
        case("", "8 wide, while 8+ wide: ward 4+", F(1, 8)),
        case("against a flank: auto-hit", "", H, CHARGE | {"flank": True}),
        case("against a flank: auto-hit", "", H * H, CHARGE),
        case("", "engaged in rear: ward 4+", F(1, 8), CHARGE | {"rear": True}),
        case("+1 Off", "parry, parries to every side", H * H, CHARGE | {"flank": True}),
    ],
)
def test_one_models_attacks(options, target, stats, how, expected):
    found = ww.odds(soldier(f"A, {options}"), dummy(f"30 B, {target}", **stats), **how)
    assert found.lost.mean == exactly(expected)


@pytest.mark.parametrize(
    ("options", "joined", "attacks"),
    [
        ("makes no supporting attacks", False, 5),
        ("in support: -1 attack", False, 5),
        ("with 3+ proper ranks: +1 supporting rank", False, 15),
        ("with 4+ proper ranks: +1 supporting rank", False, 10),
        ("with a character: +1 supporting rank", False, 10),
        ("with a character: +1 supporting rank", True, 15),
    ],
)
def test_supporting_attacks(options, joined, attacks):
    unit = soldier(f"15 A, 5 wide, {options}", *[hero()] * joined)
    assert ww.odds(unit, dummy("30 B")).lost.mean == exactly(F(attacks, 4))


def test_a_wound_changes_the_agility_step():
    # He is hurt before he strikes. Unless that quickens him, one blow in four fells him first.
    def wins(options):
        ours = hero(f"A, Unbreakable, 1 wound lost, {options}", HP=2)
        return ww.fight(ours, soldier("B, Unbreakable", Agi=4), rounds=1).outcome.a

    assert (wins(""), wins("with 1 HP left: +2 Agi")) == (exactly(F(3, 16)), exactly(F(1, 4)))


def test_a_grind_attack_may_have_its_own_step():
    def wins(options):
        ours = hero(f"A, Unbreakable, Grind Attack (1), {options}", Att=0)
        return ww.fight(ours, soldier("B, Unbreakable", Agi=4), rounds=1).outcome.a

    assert (wins(""), wins("on grind attacks: strikes first")) == (exactly(F(3, 8)), exactly(H))


def test_a_rule_for_duels_waits_for_one():
    ours, theirs = hero("A, challenge, in a duel: auto-hit"), hero("B", Att=0)
    for duels, slain in ((False, F(1, 4)), (True, H)):
        found = ww.fight(ours, theirs, rounds=1, house={"settings": {"duels": duels}})
        assert found.outcome.a == exactly(slain)


@pytest.mark.slow
def test_changing_facts_are_solved_as_they_are_rolled():
    a = soldier("11 A, with 2+ proper ranks: +2 Agi, with 9+ models: +1 supporting rank")
    b = soldier("12 B, while outnumbered: stubborn, with 2+ proper ranks: ward 5+", Agi=4)
    assert_interpreters_agree(melee_of(a, b), 500)


@pytest.mark.parametrize(
    ("options", "chance"),
    [
        ("+2 to break tests", F(15, 36)),
        ("Near General 9, loses Commanding Presence", F(6, 36)),
        ("has Dis 9", F(15, 36)),
        ("maximised break tests", F(11, 216)),
        ("maximised break tests, minimised break tests", F(6, 36)),
        ("re-roll passed break tests", F(1, 36)),
        ("passes break tests", 1),
        ("is always steady", F(10, 36)),
        ("+1 rank to be steady, is never steady", F(6, 36)),
        ("with 2+ proper ranks: stubborn", F(10, 36)),
        ("with 3+ proper ranks: stubborn", F(6, 36)),
    ],
)
def test_break_tests(options, chance):
    # It needs a 4, or a 5 if it is Steady or Stubborn.
    unit = soldier(f"10 A, 5 wide, {options}")
    found = ww.chance("morale", unit, lost=3, against=dummy("10 B, 5 wide"))
    assert found.chance == exactly(chance)


def melee(ours, theirs):
    battle, unit, foe = scene([(ours, 20, 6, NORTH)], [(theirs, 20, 14, SOUTH)])
    meet(battle, unit, foe, charging=False)
    return battle, unit, foe


@pytest.mark.parametrize(
    ("ours", "theirs", "margin"),
    [
        ("", "", 4),
        ("scores nothing for charging", "", 3),
        ("", "scores nothing for ranks, is never surrounded", 5),
        ("", "is never surrounded", 2),
        ("", "concedes nothing for its flanks", 2),
        ("", "concedes nothing for its rear", 4),
        ("enemies in contact: -1 to its unit's combat score", "", 5),
        ("against a flank: +1 combat score", "", 5),
    ],
)
def test_combat_score(ours, theirs, margin):
    # A charge, a flank and two ranks, against three ranks less two. B has Dis 10.
    a, b = dummy(f"10 A, 5 wide, {ours}"), dummy(f"14 B, 5 wide, {theirs}", hero(Att=0), Dis=10)
    breaks = ww.fight(a, b, charge="a", flank=True, rounds=1).rounds[0].b_breaks
    is_steady = "surrounded" in theirs
    needs = 10 - (min(margin, 2) if is_steady else margin)
    assert breaks == exactly(F(sum(x + y > needs for x in range(1, 7) for y in range(1, 7)), 36))


@pytest.mark.parametrize(
    ("options", "chance"),
    [
        ("re-roll failed charge rolls", F(3, 4)),
        ("maximised charge rolls", F(3, 4)),
        ("minimised charge rolls", F(1, 4)),
        ("+1 to charge rolls", F(4, 6)),
    ],
)
def test_charges(options, chance):
    assert ww.chance("charge", soldier(f"5 A, {options}"), distance=12).chance == exactly(chance)


@pytest.mark.parametrize(
    ("options", "arrives"), [("", False), ("re-roll failed charge rolls", True)]
)
def test_a_failed_charge_is_rolled_again(options, arrives):
    ours, theirs = soldier(f"5 A, {options}"), dummy("5 B")
    battle, unit, foe = scene([(ours, 20, 10, NORTH)], [(theirs, 20, 23, SOUTH)])
    load_dice(battle, **{"charge": 1, "charge, re-rolled": 6})
    charge(battle, unit, foe)
    assert bool(unit.foes) == arrives


@pytest.mark.parametrize(
    ("options", "caught"),
    [("+10 to pursuit rolls", 1), ("enemies in contact: +11 to flee rolls", 0)],
)
def test_pursuit_in_a_fight(options, caught):
    found = ww.fight(dummy(f"5 A, +9 combat score, {options}"), dummy("5 B"), rounds=1)
    assert found.endings.caught == exactly(caught)


def test_flight_and_pursuit_on_a_table():
    rules = "+9 combat score, enemies in contact: minimised flee rolls, maximised pursuit rolls"
    battle, *_ = melee(dummy(f"5 A, Frenzy, {rules}"), dummy("5 B"))
    melee_phase(battle)
    assert [len(thrown(battle, name)) for name in ("flight", "pursuit")] == [3, 3]


@pytest.mark.parametrize(
    ("options", "passed"),
    [
        ("", []),
        ("+1 to rally tests", ["Rally"]),
        ("+1 to command tests", ["Rally", "Redirect"]),
        ("+1 to panic tests, passes rally tests", ["Panic", "Rally"]),
    ],
)
def test_each_kind_of_discipline_test(options, passed):
    battle, unit, _ = scene([(soldier(f"5 A, {options}"), 20, 10)], FAR)
    load_dice(battle, Discipline=4)
    tests = "Panic", "Rally", "Redirect"
    assert [what for what in tests if battle.passes_discipline(unit, what)] == passed


def test_a_battle_measures_the_ground_and_the_unit():
    forest = [{"kind": "forest", "x": 20, "y": 10, "diameter": 6}]
    line = "10 A, 5 wide, in a forest: Terror, with 2+ proper ranks: Fearless, in turns 1-2: Frenzy"
    battle, inside, outside, _ = scene(
        [(soldier(line), 20, 10), (soldier(line), 40, 10)], FAR, terrain=forest
    )
    hurt(battle, inside, 1)
    battle.begin("shooting")
    words = "terror", "fearless", "frenzy"
    assert [[unit.has(word) for word in words] for unit in (inside, outside)] == [
        [True, False, True],
        [False, True, True],
    ]


def test_a_unit_that_never_flees_holds():
    battle, unit, foe = scene([(soldier("5 A, never flees from a charge"), 20, 10)], FAR)
    assert battle.reactions(unit, foe) == ("hold",)


def test_terrain_tests():
    ruins = [{"kind": "ruins", "x": 20, "y": 16, "diameter": 6}]
    lines = [(soldier("5 A, passes terrain tests"), 20, 10)]
    lines += [(soldier("5 B, re-roll failed terrain tests"), 40, 10)]
    battle, safe, lucky, _ = scene(lines, FAR, terrain=ruins)
    load_dice(battle, **{"Dangerous Terrain": 6, "Dangerous Terrain, re-rolled": 1})
    battle.dangerous_terrain_test(lucky, lucky.members[0], 6)
    assert (dangerous_on(safe.members[0], battle.pieces[0], False), lucky.wounds) == (0, 5)


@pytest.mark.parametrize(("choice", "margin"), [("use", 1), ("keep", 0)])
def test_a_banner_of_one_use_counts_once_for_its_unit(choice, margin):
    banner = hero("Hero, one use: whole unit: +1 to its unit's combat score", Att=0)
    battle, *_ = melee(dummy("4 A, 5 wide", banner), dummy("5 B, Unbreakable"))
    answer(battle, A, "use item", choice)
    melee_phase(battle)
    assert margins(battle) == [margin]


@pytest.mark.parametrize(
    ("options", "health", "lost"),
    [
        ("deals 2 hits to its slayer", 3, (2, 0)),
        ("deals 2 hits to its slayer", 4, (0, 0)),
        ("deals 2 hits as it falls", 3, (2, 0)),
        ("deals 2 hits as it falls, its fall reaches 12", 3, (2, 2)),
        ("deals 1 hits for each HP lost in melee", 4, (3, 0)),
    ],
)
def test_a_model_strikes_back(options, health, lost):
    ours = soldier("3 A, auto-hit, auto-wound, Unbreakable", HP=5)
    theirs = hero(f"B, Unbreakable, striking back: auto-wound, {options}", Att=0, HP=health)
    battle, unit, foe, near = scene(
        [(ours, 20, 6, NORTH)], [(theirs, 20, 14, SOUTH), (dummy("5 C, Fearless"), 28, 16)]
    )
    meet(battle, unit, foe, charging=False)
    melee_phase(battle)
    assert (15 - unit.wounds, 5 - near.wounds) == lost
    assert margins(battle) == ([3 - lost[0]] if foe.wounds else [])
    assert any("deals" in each for each in ww.fight(ours, theirs).rules.ignored)
