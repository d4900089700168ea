"""Each weapon, armour and ability on a Warhammer table, beside a plain soldier's.

Five blows or shots show 2, 3, 4, 5 and 6 on one roll, so the wounds tell what that roll needed.
"""

import pytest

from tests.battles.regiments import A, B, apart, meet, melee_phase, shooting_phase, thrown
from tests.battles.stage import load_dice
from tests.games.whfb6.helpers import beast, herd, horse, soldier
from tests.games.whfb6.scenes import duel, men, row, scene, wall
from tests.support import proves

EACH_FACE = [2, 3, 4, 5, 6]


def riders(options="", **keys):
    """Their horses make no attacks."""
    return men(options, steed=horse(A=0), **keys)


def lost(unit):
    return unit.full_wounds - unit.wounds


def volley(a, b, inches=4, **faces):
    battle, unit, foe = scene([(a, 20, 5)], [(b, 20, 44)])
    apart(battle, unit, foe, inches)
    load_dice(battle, **faces)
    shooting_phase(battle)
    return battle, unit, foe


@pytest.mark.parametrize(
    ("unit", "charging", "charged", "later"),
    [
        row("hand-weapon", men("halberd, hand weapon"), 3, 3, 3),
        row("halberd", men("halberd"), 4, 4, 4),
        row("great-weapon", men("great weapon"), 5, 5, 5),
        row("flail", men("flail"), 5, 5, 3),
        row("morning-star", men("morning star"), 4, 4, 3),
        row("choppa", men("choppa"), 4, 3, 3),
        row("pistol pistol-in-combat", men("pistol"), 4, 4, 3),
        row("special-weapon", men("halberd, special weapon, +2 strength"), 5, 5, 5),
        row("spear", riders("spear"), 4, 3, 3),
        row("lance", riders("lance"), 5, 3, 3),
        row("cavalry-hammer", riders("cavalry hammer"), 5, 4, 4),
        row("horns", beast("5 A, Unbreakable, Horns"), 4, 3, 3),
        row("great-horns", men(A=0, steed=horse(T=4, rules=["Great horns"])), 5, 3, 3),
    ],
)
def test_the_strength_of_a_blow_charging_charged_and_in_the_next_round(
    unit, charging, charged, later
):
    # Against Toughness 4, Strength 3 wounds on two of the five faces, and each point on one more.
    for charger, strengths in ((A, charging + later), (B, charged)):
        rounds = 1 + (charger is A)
        *_, foe = duel(unit, wall(T=4), charger=charger, rounds=rounds, hit=6, wound=EACH_FACE * 2)
        assert lost(foe) == strengths - rounds


@proves("pike")
@pytest.mark.parametrize(("keys", "wounds"), [({}, 2), ({"steed": horse(A=0)}, 3)])
def test_pikes_have_a_point_of_strength_against_charging_cavalry(keys, wounds):
    *_, foe = duel(men("pike"), wall(T=4, **keys), charger=B, hit=6, wound=EACH_FACE, save=1)
    assert lost(foe) == wounds


@pytest.mark.parametrize(
    ("unit", "charging", "charged"),
    [
        row("files-in-contact", men("10 wide", 20), 7, 7),
        row("additional-hand-weapon", men("additional hand weapon", 20), 10, 10),
        row("spear fight-in-ranks", men("spear", 20), 5, 10),
        row("pike fight-in-ranks", men("pike", 20), 15, 20),
        row("champion", men("champion", 20), 6, 6),
        row("frenzy", men(models=20, type="raving mad nutters"), 10, 10),
        row("frenzy", men("Frenzy", steed=horse()), 15, 15),
        row("heroes", soldier("20 A, Unbreakable", soldier(kind="hero")), 4 + 3, 4 + 3),
        row("characters-in-herds", herd("Herd, 3 packs, Unbreakable", soldier(kind="hero")), 5, 5),
    ],
)
def test_how_many_attacks_a_unit_makes_charging_and_charged(unit, charging, charged):
    for charger, attacks in ((A, charging), (B, charged)):
        battle, *_ = duel(unit, wall(), charger=charger, hit=1)
        assert len(thrown(battle, "hit")) == attacks


@proves("characters-in-herds")
def test_a_character_stays_at_the_rear_of_a_herd_whose_masters_are_dead():
    own = herd("Herd, 3 packs, Unbreakable", soldier(kind="hero"))
    battle, unit, foe = scene([(own, 20, 14)], [(wall(), 20, 24)])
    battle.wound(unit.members[1], 3, None)
    battle.remove_casualties()
    meet(battle, unit, foe)
    load_dice(battle, hit=1)
    melee_phase(battle)
    assert len(thrown(battle, "hit")) == 5


@proves("whip", "beasts-as-cavalry")
@pytest.mark.parametrize(("packs", "attacks"), [(1, 5 + 1), (2, 5)])
def test_a_whip_reaches_over_one_rank_of_large_beasts(packs, attacks):
    hounds = herd(f"Herd, {packs} packs, whip, Unbreakable", beasts={"M": 7})
    battle, *_ = duel(hounds, wall(T=4), hit=1)
    assert len(thrown(battle, "hit")) == attacks


@pytest.mark.parametrize(
    ("a", "b", "charger", "first"),
    [
        row("strike-order", men(I=4), men(), None, True),
        row("strike-order", men(I=4), men(), B, False),
        row("great-weapon", men("great weapon", I=4), men(), None, False),
        row("great-weapon", men("great weapon"), men(I=4), A, True),
        row("pike", men("pike"), men(I=4), B, True),
    ],
)
def test_whoever_strikes_first_kills_all_five(a, b, charger, first):
    _, unit, foe = duel(a, b, charger=charger, hit=6, wound=6)
    assert (unit.wounds, foe.wounds) == ((5, 0) if first else (0, 5))


@pytest.mark.parametrize(
    ("target", "in_combat", "shot"),
    [
        row("attack-sequence", wall(), 7, 7),
        row("light-armour", wall("light armour"), 6, 6),
        row("heavy-armour", wall("heavy armour"), 5, 5),
        row("superheavy-armour", wall("superheavy armour"), 4, 4),
        row("scaly-skin", wall("Scaly skin, light armour"), 5, 5),
        row("shield", wall("shield"), 5, 6),
        row("shield weapons-as-listed", wall("shield, spear"), 6, 6),
        row("shield weapons-as-listed", wall("shield, halberd"), 7, 6),
        row("hand-weapon", wall("shield, halberd, hand weapon"), 5, 6),
        row("barding", wall("barding", steed=horse(A=0)), 5, 5),
        row("thick-skinned", wall(steed=horse(A=0, rules=["Thick-skinned"])), 5, 5),
        row("warpaint", wall("warpaint"), 6, 6),
        row("daemonic-aura", wall(nature="daemonic"), 5, 5),
    ],
)
def test_the_save_or_ward_in_combat_and_against_shots(target, in_combat, shot):
    dice = {"hit": 6, "wound": 6, "save": EACH_FACE, "ward": EACH_FACE, "Leadership": 1}
    assert lost(duel(men(), target, **dice)[2]) == in_combat - 2
    assert lost(volley(men("bow"), target, **dice)[2]) == shot - 2


@pytest.mark.parametrize(
    ("options", "target", "dice", "plain", "wounds"),
    [
        row("hatred", "Hatred", wall(), {"hit": 1, "hit, re-rolled": 6, "wound": 6}, 0, 5),
        row("poison", "Poison", wall(), {"hit": [6, 6, 5, 5, 5], "wound": 1}, 0, 2),
        row("killing-blow", "Killing Blow", wall("heavy armour"), {"save": 6}, 0, 5),
        row("large-target", "Killing Blow", wall("shield, Large target"), {"save": 6}, 0, 0),
        row("armour-piercing", "Armour piercing", wall("heavy armour"), {"save": 5}, 0, 5),
        row("pistol-in-combat", "pistol", wall("heavy armour"), {"save": 6}, 0, 5),
        row("magical-attacks", "Magical attacks", wall("Daemonic aura"), {"ward": 6}, 0, 5),
    ],
)
def test_what_gets_a_blow_through(options, target, dice, plain, wounds):
    for line, expected in (("", plain), (options, wounds)):
        *_, foe = duel(men(line), target, **{"hit": 6, "wound": 6} | dice)
        assert lost(foe) == expected


@pytest.mark.parametrize(
    ("weapon", "reach", "strength", "piercing", "near", "far", "moved"),
    [
        # The last three are its hits near, far and after a move, as the faces come in turn.
        row("short-bow", "short bow", 16, 3, 0, 3, 2, 2),
        row("bow", "bow", 24, 3, 0, 3, 2, 2),
        row("longbow", "longbow", 30, 3, 0, 3, 2, 2),
        row("crossbow", "crossbow", 30, 4, 0, 3, 2, 0),
        row("repeater-crossbow weapons-as-listed", "repeater crossbow", 24, 3, 0, 4, 2, 2),
        row("handgun", "handgun", 24, 4, 1, 3, 2, 0),
        row("pistol", "pistol", 8, 4, 1, 3, 3, 3),
        row("sling", "sling", 18, 3, 0, 4, 2, 2),
        row("throwing-stars", "throwing stars", 8, 3, 0, 3, 3, 3),
        row("javelins", "javelins", 8, 3, 0, 3, 3, 3),
        row("throwing-axes", "throwing axes", 8, 4, 0, 3, 3, 3),
        row(
            "special-missile-weapon", "special missile weapon, range 12, handgun", 12, 3, 0, 3, 2, 2
        ),
    ],
)
def test_each_missile_weapon(weapon, reach, strength, piercing, near, far, moved):
    battle, unit, foe = scene([(men(weapon), 20, 5)], [(wall("superheavy armour", T=4), 20, 40)])

    def wounds(inches, has_moved=False, **dice):
        before, unit.moved = foe.wounds, has_moved
        apart(battle, unit, foe, inches)
        load_dice(battle, **{"hit": [6] * 5 + [1] * 5, "wound": 6, "save": 1} | dice)
        shooting_phase(battle)
        return before - foe.wounds

    ranges = [(reach / 2 - 0.1,), (reach - 0.1,), (reach + 0.1,), (1, True)]
    assert [wounds(*each, hit=EACH_FACE * 2) for each in ranges] == [near, far, 0, moved]
    assert wounds(1, wound=EACH_FACE) == strength - 1
    assert wounds(1, save=EACH_FACE) == 2 + (strength - 3) + piercing


@pytest.mark.parametrize(
    ("unit", "inches", "dice", "wounds"),
    [
        row("seven-to-hit", men("bow", BS=1), 20, {"hit, second die": EACH_FACE}, 3),
        row("bs-zero", men("bow", BS=0), 4, {}, 0),
        row("poison", men("bow, Poison"), 20, {"wound": 1}, 5),
        row("poison-needs-a-six", men("bow, Poison", BS=1), 20, {"wound": 1}, 0),
    ],
)
def test_shots_that_throw_sixes(unit, inches, dice, wounds):
    faces = {"hit": 6, "hit, second die": 6, "wound": 6} | dice
    assert lost(volley(unit, wall(), inches, **faces)[2]) == wounds
