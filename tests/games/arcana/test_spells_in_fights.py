"""Spells as options of a unit line, in `fight`, `odds` and `chance`."""

from fractions import Fraction

import pytest

import warwright as ww
from tests.games.arcana.helpers import SURE, dummy, hero, killer, soldier, two_d6
from tests.support import assert_interpreters_agree, assert_pmf, exactly, melee_of

HALF = Fraction(1, 2)


def damage(attacker, target, **how):
    return ww.odds(attacker, target, **how).damage.mean


def wall(line="Wall", **keys):
    return dummy(line, **{"Wounds": 50, "Morale": 11} | keys)


def test_scorpion_form_gives_a_sting_and_a_point_of_armour():
    assert damage(dummy("A, Scorpion Form"), dummy(Armour="4 fixed")) == exactly(HALF * 4 / 6)
    assert damage(soldier(), dummy("B, Scorpion Form", Armour=2)) == exactly(HALF * HALF)
    # The sting strikes first, so the killer lives to strike only if it misses.
    assert ww.fight(dummy("A, Scorpion Form"), killer(1, Wounds=1)).outcome.a == exactly(HALF)


def test_a_spell_on_one_model_leaves_out_the_characters():
    assert damage(dummy("2 A, Scorpion Form", hero(melee=[])), wall()) == exactly(2 * HALF)


def test_thunderous_charge_is_for_mounts_that_charge():
    riders = dummy("A, cavalry, Thunderous Charge")
    assert (damage(riders, wall(), charge=True), damage(riders, wall())) == (exactly(HALF), 0)
    assert ww.chance("charge", riders, distance=11).chance == 1
    on_foot = ww.odds(dummy("A, Thunderous Charge"), wall(), charge=True)
    assert (on_foot.damage.mean, on_foot.rules.idle) == (0, ("Thunderous Charge (A)",))


def test_the_claw_of_griffon_aspect_is_used_only_where_it_does_more():
    assert damage(soldier("A, Griffon Aspect"), wall()) == exactly(HALF * 2)
    assert damage(soldier("A, Griffon Aspect", melee="4/3"), wall()) == exactly(HALF * 4)
    assert ww.chance("charge", soldier("A, Griffon Aspect"), distance=15).chance == 1


def test_devine_blessing_keeps_the_better_die():
    assert damage(soldier("A, Devine Blessing"), wall()) == exactly(1 - HALF**2)


def test_a_soul_blade_costs_the_wounds_that_it_inflicts():
    blade = dummy("A, Soul Blade, auto-hit", Wounds=3)
    assert ww.fight(blade, wall(), rounds=1).survivors.a.mean == exactly(Fraction(2, 3))
    # Only one wound can be taken from this enemy, and the ordinary attack costs nothing.
    assert ww.fight(blade, dummy(), rounds=1).outcome.a == exactly(1)
    both = killer(1, "A, Soul Blade", Wounds=1)
    assert ww.fight(both, dummy(), rounds=1).outcome.a == exactly(1)


def test_a_soul_blade_strikes_as_its_bearer_is_struck_down():
    found = ww.fight(dummy("A, Soul Blade, auto-hit"), killer(1, Wounds=1))
    assert found.outcome.both_destroyed == exactly(1)


def test_soul_eater_rolls_a_die_for_each_wound_dealt():
    eater = killer(2, "A, Soul Eater", Wounds=1)
    found = ww.fight(eater, killer(1, Wounds=50), rounds=1)
    assert found.survivors.a.mean == exactly(1 - HALF**2)


def test_soul_eater_raises_nobody_who_died_in_an_earlier_turn():
    eaters = killer(3, "3 A, 2 wounds lost, Soul Eater", Wounds=1)
    assert_pmf(ww.fight(eaters, wall(), rounds=2).survivors.a, {1: 1})


def test_the_dying_strike_at_skill_2_and_strength_1():
    found = ww.fight(dummy("2 A, Death Spasm"), killer(2, Wounds=1, Armour=3))
    assert found.outcome.both_destroyed == exactly(1 - (1 - Fraction(2, 6) * Fraction(4, 6)) ** 2)


def test_embolden_is_rolled_once_for_the_whole_fight():
    found = ww.fight(dummy("A, Embolden, Unending Nightmare"), wall(), rounds=2)
    assert found.outcome.undecided == exactly(sum(two_d6(7 + n) ** 2 for n in (1, 2, 3)) / 3)


def test_embolden_stops_at_morale_11():
    found = ww.chance("morale", dummy("A, Embolden", Morale=9), lost=4)
    assert found.chance == exactly((two_d6(8) + 2 * two_d6(9)) / 3)


def test_seeds_of_doubt_deepens_down_to_morale_2():
    doubters = dummy("24 A, Seeds of Doubt, Unending Nightmare", Morale=6)
    # Their numbers add 4 to a Morale of 4, 3, 2 and 2.
    stands = two_d6(8) * two_d6(7) * two_d6(6) ** 2
    assert ww.fight(doubters, wall(), rounds=4).outcome.undecided == exactly(stands)


def test_haunt_shakes_all_but_the_fearless():
    assert ww.chance("morale", dummy("A, Haunt")).chance == exactly(two_d6(5))
    assert ww.chance("morale", dummy("A, Haunt, fearless")).chance == exactly(two_d6(7))


def test_deep_freeze_lasts_for_one_round_and_d3_more():
    found = ww.fight(killer(1, "A, Deep Freeze"), dummy())
    assert [each.a_wins for each in found.rounds] == exactly([0, 0, "1/3", "1/3", "1/3"])


def test_the_frozen_are_slow_and_neither_shoot_nor_charge_nor_cast():
    assert damage(soldier(), dummy("B, Deep Freeze, evasion 2")) == exactly("4/6")
    assert damage(soldier("A, Deep Freeze, bow"), dummy(), missile=True) == 0
    assert ww.chance("charge", soldier("A, Deep Freeze"), distance=1).chance == 0
    with pytest.raises(ww.InputError, match="is frozen"):
        ww.odds("Lantern Priest, Deep Freeze", "March Spears", spell="Smite")


def test_insulate_keeps_off_the_curses_of_ice():
    found = ww.odds(soldier("A, Deep Freeze, Numbing Cold, Insulate"), dummy())
    assert found.damage.mean == exactly(HALF)
    assert found.rules.idle == ("Deep Freeze (A)", "Numbing Cold (A)")


@pytest.mark.parametrize(("line", "save"), [("12 B", 2), ("60 B", 4), ("12 B, skirmish", 1)])
def test_the_shield_of_the_faithful_is_the_bonus_from_numbers(line, save):
    attacker = soldier("A, auto-hit", melee="1/3 Str(3)")
    found = damage(attacker, dummy(f"{line}, Shield of the Faithful"))
    assert found == exactly(Fraction(6 - save, 6))


def test_the_shield_of_the_faithful_shrinks_with_the_unit():
    found = ww.fight(soldier("A, auto-hit"), dummy("6 B, Shield of the Faithful"), rounds=2)
    # Six models save on 1, and five not at all.
    assert_pmf(found.survivors.b, {6: "1/36", 5: "5/36", 4: "30/36"})


def test_rebirth_brings_back_whole_models():
    found = ww.fight(killer(3), dummy("20 B, Rebirth"), rounds=1)
    assert_pmf(found.survivors.b, {18: "1/3", 19: "1/3", 20: "1/3"})
    found = ww.fight(killer(4), dummy("20 B, Rebirth", Wounds=2), rounds=1)
    assert_pmf(found.survivors.b, {18: "1/3", 19: "2/3"})
    assert ww.fight(killer(3), dummy("3 B, Rebirth")).rounds[0].a_wins == exactly(1)


def test_frost_bite_and_crows_deal_their_hits_in_each_round():
    bitten = ww.fight(dummy("40 A, Frost Bite", Armour=6), wall(), rounds=2)
    assert bitten.survivors.a.mean == exactly(40 - 2 * 4)
    pecked = ww.fight(dummy("40 A, Murder of Crows, shield", Armour=3), wall(), rounds=2)
    assert pecked.survivors.a.mean == exactly(40 - 2 * 2 * HALF)
    assert damage(soldier(), dummy("B, Frost Bite")) == exactly("4/6")


def test_nothing_can_be_aimed_at_the_cloaked_and_the_spellbound_do_not_shoot():
    cloaked = dummy("B, Cloak of Shadows")
    assert damage(soldier("A, bow"), cloaked, missile=True) == damage("Smite", cloaked) == 0
    assert damage(soldier(), cloaked) == exactly(HALF)
    assert damage(soldier("A, bow, Tempting Mirage"), dummy(), missile=True) == 0


SPELLS = [
    *("Scorpion Form", "Soul Blade", "Soul Eater", "Death Spasm", "Devine Blessing", "Embolden"),
    *("Seeds of Doubt", "Deep Freeze", "Shield of the Faithful", "Rebirth", "Thunderous Charge"),
    *("Griffon Aspect", "Frost Bite", "Murder of Crows", "Haunt"),
]


@pytest.mark.parametrize("spell", SPELLS)
def test_a_spell_that_changes_a_fight_is_listed_as_applied(spell):
    found = ww.fight(f"3 Banneret Lancers, {spell}", "6 March Swords", charge="a", rounds=2)
    assert spell in found.rules.applied
    assert not any(spell in name for name in found.rules.ignored + found.rules.idle)


def test_the_interpreters_agree_on_many_spells_at_once():
    ours = soldier("4 A, Soul Blade, Soul Eater, Embolden", hero(Wounds=2), Armour=2)
    theirs = soldier(f"5 B, Death Spasm, Rebirth, Murder of Crows, {SURE}")
    assert_interpreters_agree(melee_of(ours, theirs), games=500, rounds=3)
