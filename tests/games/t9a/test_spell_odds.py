"""The Paths in `odds`, `fight` and `chance`. Two plain soldiers hit and wound on 4+."""

from fractions import Fraction as F
from itertools import product

import pytest

import warwright as ww
from tests.games.t9a.helpers import dummy, soldier
from tests.games.t9a.wizards import mage
from tests.support import exactly, proves

HALF, METAL = F(1, 2), "counts as metal armour"


def slug(name):
    return name.partition(" (")[0].lower().replace("'", "").replace(" ", "-")


def row(spell, *values):
    return pytest.param(spell, *values, id=spell, marks=proves(slug(spell)))


def mean(attacker, target, **how):
    return ww.odds(attacker, target, **how).damage.mean


@pytest.mark.parametrize(
    ("spell", "target", "stats", "expected"),
    [
        row("Molten Copper", "", {"Res": 9, "Arm": 6}, 3 * HALF * F(2, 3)),
        row("Molten Copper", f", {METAL}", {}, 3 * F(3, 4)),
        row("Quicksilver Lash", ", Regeneration 4+", {}, 5 * HALF),
        row("Ice and Fire (ice)", ", Aegis 4+", {"Arm": 3}, 7 * F(2, 3) * HALF * F(3, 4)),
        row("Ice and Fire (fire)", "", {"Arm": 3}, 7 * F(2, 3) * F(3, 4)),
        row("Thunder and Lightning", "", {"Res": 6, "Arm": 3}, 4 * F(3, 4) * F(5, 6)),
        row("Thunder and Lightning (lightning)", f", {METAL}", {"Res": 6}, 3 * HALF),
        row("Fate's Judgement", "", {"Arm": 2}, 5 * F(1, 6) * F(5, 6)),
        row("Inescapable Doom", ", Aegis 5+", {"Res": 10, "Arm": 6}, F(2, 3)),
        row("Gravel Storm", "", {"Arm": 2}, 5 * HALF * F(5, 6)),
        row("Gravel Storm", ", Light Troops", {"Arm": 2}, 5 * F(2, 3)),
        row("Touch of the Reaper", "", {"Dis": 9, "Arm": 6}, 3 * HALF),
        row("Soul Blight", "", {"Dis": 8, "Res": 10}, 5 * F(2, 3)),
        row("The Devouring Dark", "", {"Arm": 3}, 4 * F(5, 6) * F(5, 6)),
        row("The Devouring Dark", ", 40 wide", {}, 2 * F(5, 6)),
        row("Pentagram of Pain", "", {}, 3 * F(5, 6)),
        row("The Grave Calls", ", ward 3+ against mundane attacks", {"Res": 5}, 8 * HALF),
        row("Fireball", ", Regeneration 4+", {}, 5 * F(2, 3)),
        row("Pyroclastic Flow", "", {"Arm": 1}, 10 * F(2, 3) * F(5, 6)),
        row("Cage of Embers", "", {}, 4 * F(2, 3)),
        row("Swarm of Insects", "", {"Res": 1}, F(35, 2) / 6),
        row("Smite the Unbeliever", "", {"Res": 5}, F(7, 2) * (F(5, 18) + F(1, 4) + F(1, 36))),
        row("Smite the Unbeliever (greater)", "", {"Res": 6}, F(7, 2) * F(2, 3)),
        row("Rain of Fire", "", {}, (3 + F(1, 3) - F(1, 6)) * F(5, 6)),
        row("Cauldron's Curse", ", Cauldron's Curse", {}, 5 * F(8, 9)),
        row("Predator's Instinct", ", Predator's Instinct", {}, 5 * F(4, 9)),
    ],
)
def test_the_harm_of_a_spell(spell, target, stats, expected):
    spell = "Fireball" if spell in target else spell
    assert mean(spell, dummy(f"40 B{target}", **stats)) == exactly(expected)


@pytest.mark.parametrize(
    ("spell", "stats", "target", "expected"),
    [
        row("Living Steel", {}, ", ward 3+ against mundane attacks", F(2, 3) * HALF),
        row("Altered Sight", {}, "", F(2, 3) * HALF),
        row("Altered Sight (dull)", {"Off": 4}, "", HALF * HALF),
        row("Weal and Woe (weal)", {}, "", HALF * F(2, 3)),
        row("Weal and Woe (woe)", {}, "", HALF * F(1, 3)),
        row("Cosmic Scales (ones)", {}, "", F(7, 12) * HALF),
        row("Cosmic Scales (sixes)", {}, "", F(5, 12) * HALF),
        row("Foresight", {}, "", F(2, 3) * HALF),
        row("Chance of Redemption", {}, ", Aegis 3+", HALF * HALF),
        row("The Stars Align", {}, "", F(3, 4) * HALF),
        row("Augury of Despair", {"Off": 4}, "", HALF * HALF),
        row("Augury of Despair", {"Off": 1}, ", +1 Def", HALF * HALF),
        row("Quicksand", {}, "", F(1, 3) * HALF),
        row("Spectral Blades", {}, ", +5 Arm", HALF * F(2, 3) * F(5, 6)),
        row("Spectral Blades", {"Str": 5}, "", HALF * F(5, 6)),
        row("Blood Curse", {"AP": 1}, ", +1 Arm", HALF * F(1, 3) * F(5, 6)),
        row("Umbral Majesty", {"Att": 0}, ", +3 Arm", 5 * F(5, 6) * F(5, 6)),
        row("Flaming Swords", {}, ", Regeneration 4+", HALF * F(2, 3)),
        row("Dragon's Roar", {"Att": 0, "AP": 3}, ", +1 Arm", 7 * F(2, 3) * F(5, 6)),
        row("Pillars of Fire", {"Str": 7, "AP": 3}, ", +1 Arm", F(2, 3) * F(5, 6)),
        row("Savage Fury", {}, "", F(2, 3) * HALF),
        row("Awaken the Beast", {}, ", +1 Arm", HALF * F(2, 3)),
        row("Wild Spikes", {"Att": 0}, ", +4 Arm", 4 * F(5, 6) * F(5, 6)),
        row("Holy Affliction", {"AP": 1}, ", +1 Arm", HALF * F(1, 3)),
        row("Holy Affliction (greater)", {"AP": 1}, ", +1 Arm", HALF * F(1, 3) * F(5, 6)),
        row("Holy Affliction (lesser)", {}, ", +1 Arm", HALF * F(1, 3)),
    ],
)
def test_the_blows_of_a_model_under_a_spell(spell, stats, target, expected):
    assert mean(soldier(f"A, {spell}", **stats), dummy(f"40 B{target}")) == exactly(expected)


@pytest.mark.parametrize(
    ("spell", "attacker", "stats", "expected"),
    [
        row("Corruption of Tin", {}, {"Arm": 1}, HALF * HALF),
        row("Word of Iron", {}, {}, HALF * HALF * F(2, 3)),
        row("Cosmic Scales (ones)", {}, {"Arm": 3}, HALF * HALF * F(5, 12)),
        row("Foresight", {"Off": 4}, {}, HALF * HALF),
        row("Stone Skin", {}, {}, HALF * F(1, 3)),
        row("Stone Skin", {"Str": 10}, {}, HALF * HALF),
        row("Whispers of the Veil", {}, {}, HALF * F(2, 3)),
        row("Chorus of the Damned", {}, {}, F(1, 3) * HALF),
        row("Hand of Glory", {}, {}, HALF * HALF * F(2, 3)),
        row("Savage Fury", {"Str": 10}, {}, HALF * F(2, 3)),
        row("Soured Luck", {}, {"Def": 10}, F(2, 3) * HALF),
        row("Cauldron's Curse", {}, {}, HALF * HALF),
    ],
)
def test_blows_at_a_unit_under_a_spell(spell, attacker, stats, expected):
    assert mean(soldier(**attacker), dummy(f"40 B, {spell}", **stats)) == exactly(expected)


@proves("weakness", "resistance", "veil-of-mist", "swarm-of-insects", "cage-of-embers")
@pytest.mark.parametrize(
    ("shooter", "target", "expected"),
    [
        ("", ", missile: Weakness", HALF * F(3, 4)),
        ("", ", Resistance", HALF * F(1, 4)),
        ("", ", Weakness, Resistance", HALF * HALF),
        (", Veil of Mist", "", F(1, 3) * HALF),
        (", shooting: Swarm of Insects", "", F(1, 3) * HALF),
        (", Flaming Attacks", ", Cage of Embers", HALF * F(3, 4)),
    ],
)
def test_shots_under_spells(shooter, target, expected):
    found = mean(soldier(f"A, bow{shooter}"), dummy(f"9 B{target}"), missile=True)
    assert found == exactly(expected)


def test_only_one_model_grinds_or_breathes_and_two_spells_keep_their_own_strength():
    unit, target = dummy("5 A, Wild Spikes, Umbral Majesty"), dummy("40 B", Res=6)
    assert mean(unit, target) == exactly(4 * HALF + 5 * F(1, 3))
    assert mean(dummy("5 A, Dragon's Roar"), dummy("40 B"), missile=True) == exactly(F(14, 3))


def test_a_spell_on_a_unit_covers_its_characters_unless_it_is_for_troops():
    hero, target = soldier("Hero"), dummy("40 B")
    assert mean(dummy("4 A, Awaken the Beast", hero), target) == exactly(F(1, 3))
    assert mean(dummy("4 A, Spectral Blades", hero), target) == exactly(F(1, 4))


def test_a_spell_that_is_only_known_does_nothing_to_its_wizard():
    wizard = soldier("A, Wizard, knows: Wild Spikes, bound: Savage Fury")
    assert mean(wizard, dummy("9 B")) == exactly(F(1, 4))


def test_in_a_fight_a_spell_lasts_two_rounds_and_says_so():
    a = soldier("A, Pillars of Fire, Unbreakable")
    result = ww.fight(a, dummy("B, Unbreakable"), rounds=3)
    assert result.outcome.a == exactly(1 - F(1, 3) ** 2 * F(3, 4))
    assert "spell: A is under Pillars of Fire for two rounds" in result.assumptions


@pytest.mark.parametrize(
    ("spell", "agility", "wins"),
    [
        row("Evil Eye", 3, F(3, 16)),
        row("Entwining Roots", 5, F(1, 4)),
        row("Entwining Roots", 4, F(3, 16)),
        row("Weight of Judgement", 4, F(3, 16)),
        row("Weight of Judgement (greater)", 5, F(3, 16)),
        row("Augury of Despair", 3, F(3, 16)),
    ],
)
def test_a_slowed_model_is_slain_before_it_strikes(spell, agility, wins):
    a, b = soldier(f"A, {spell}, Unbreakable", Agi=agility), soldier("B, Unbreakable")
    assert ww.fight(a, b, rounds=1).survivors.b.mean == exactly(1 - wins)


def test_agility_is_lowered_no_further_than_one():
    a, b = soldier("A, Entwining Roots, Unbreakable", Agi=2), soldier("B, Unbreakable", Agi=1)
    assert ww.fight(a, b, rounds=1).survivors.b.mean == exactly(F(3, 4))


@proves("light-of-faith")
@pytest.mark.parametrize(("omen", "breaks"), [("", 21), (" (greater)", 26), (" (lesser)", 0)])
def test_light_of_faith_takes_proper_ranks(omen, breaks):
    result = ww.fight(dummy("15 A, 5 wide"), dummy(f"15 B, 5 wide, Light of Faith{omen}"), rounds=1)
    assert result.outcome.a == exactly(F(breaks, 36))


@pytest.mark.parametrize(
    ("spell", "cha", "inches", "chance"),
    [
        row("Truth of Time (fast)", 4, 16, HALF),
        row("Truth of Time (slow)", 9, 12, HALF),
        row("Entwining Roots", 8, 14, HALF),
        row("Entwining Roots", 3, 10, HALF),
        row("Evil Eye", 3, 11, HALF),
        row("Predator's Instinct", 4, 14, HALF),
        row("Illusory Paths (slow)", 4, 8, F(15, 36)),
    ],
)
def test_a_charge_under_a_spell(spell, cha, inches, chance):
    unit = soldier(f"5 A, {spell}", Cha=cha)
    assert ww.chance("charge", unit, distance=inches).chance == exactly(chance)


@proves("magic-resistance", "bound-spells", "casting")
@pytest.mark.parametrize(
    ("caster", "target", "chance"),
    [
        ("Wizard", "B", F(26, 36)),
        ("Wizard", "B, Magic Resistance (2), Magic Resistance (1)", F(15, 36)),
        ("Wizard, +1 to cast", "B", F(30, 36)),
        ("Wizard, Veil of Mist", "B", F(21, 36)),
        ("bound: Fireball", "B", F(9, 18)),
        ("bound 4: Fireball", "B", F(15, 18)),
    ],
)
def test_the_chance_to_cast_and_the_harm_that_follows(caster, target, chance):
    caster, target = mage(rules=caster), dummy(f"20 {target}")
    found = ww.chance("cast", caster, against=target, spell="Fireball", power=2)
    assert found.chance == exactly(chance)
    assert mean(caster, target, spell="Fireball", power=2) == exactly(chance * F(10, 3))


@proves("miscasts")
def test_chance_gives_each_miscast_of_a_spell_that_stands():
    found = ww.chance("cast", needs=9, power=4, enemy_power=1, modifier=1, game="t9a")
    triples = [sum(f) + 1 for f in product(range(1, 7), repeat=4) if max(map(f.count, f)) > 2]
    bands = [range(9, 10), range(10, 20), range(20, 25), range(25, 99)]
    expected = [F(sum(total in band for total in triples), 6**4) for band in bands]
    assert [stage.chance for stage in found.stages[1:]] == exactly(expected)


@pytest.mark.parametrize(
    ("spell", "how", "message"),
    [
        ("Firebal", {}, "Fireball"),
        ("Ice and Fire (steam)", {}, r"Ice and Fire \(ice\)"),
        ("Stone Skin", {}, "deals no hits"),
        ("Fireball", {"distance": 40}, '36"'),
        ("Fireball", {"power": 6}, "2 to 5 dice"),
    ],
)
def test_a_spell_that_cannot_be_cast_so_is_refused(spell, how, message):
    with pytest.raises(ww.InputError, match=message):
        ww.odds(mage(), dummy("9 B"), spell=spell, **how)


def test_wrath_of_god_bursts_for_2d6_hits():
    """Str 5 wounds Res 3 on 2+, and AP 2 leaves no armour."""
    harm = ww.odds("Wrath of God", "20 State Infantry").damage.mean
    assert harm == pytest.approx(7 * 5 / 6)


def test_cost_refuses_the_spells_that_check_does():
    (problem,) = ww.cost("College Wizard, master, Alchemy, Pyromancy").units[0].problems
    assert "a Wizard has one Path" in problem.message


def test_a_missile_needs_a_target_that_its_caster_sees():
    with pytest.raises(ww.InputError, match='sees only 12"'):
        ww.odds("Necromancer, Clouded Sight", "20 Ghouls", spell="Fireball", distance=20)


@pytest.mark.parametrize("rules", ["Stubborn", "knows: Fireball", "bound: Evil Eye"])
def test_only_a_wizard_or_the_bearer_of_that_bound_spell_rolls_to_cast(rules):
    with pytest.raises(ww.InputError, match="has no Wizard"):
        ww.chance("cast", mage(rules=rules), spell="Fireball", power=2)
    with pytest.raises(ww.InputError, match="bound: Fireball"):
        ww.odds(mage(rules=rules), dummy("9 B"), spell="Fireball", power=2)
