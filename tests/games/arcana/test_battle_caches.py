"""Like fights share their attacks and dice, but never across a difference that matters."""

import pytest

from tests.games.arcana.helpers import dummy, hero, soldier
from tests.games.arcana.scenes import scene
from tests.games.arcana.wizards import SPELLS, touching
from warwright.dice.exact import ExactCalculator
from warwright.games.arcana.battle.combatants import ArcanaSnapshot
from warwright.tabletop.abilities.ability import Use
from warwright.tabletop.blocks.units import CHARGED, CHARGING


def units(a, b):
    battle, ours, theirs = scene([(a, 20, 10)], [(b, 20, 20)])
    return battle, ArcanaSnapshot(ours.profiles), ArcanaSnapshot(theirs.profiles)


def changed(battle, unit, *changes):
    profiles = tuple(battle.profiles.with_more(each, *changes) for each in unit.profiles)
    return unit._replace(profiles=profiles)


def hits_on(battle, ours, theirs, at=0):
    """The faces on which one blow wounds a member that has no armour."""
    attacks = battle.attack_cache.melee_attacks(ours, theirs, 1)
    [strike] = [each for each in attacks.aimed_strikes[False] if each.at == at]
    return round(6 * ExactCalculator().mean(strike.blows(0, 0, 0, 1)))


def test_morale_and_idle_ground_make_no_new_fight():
    battle, ours, theirs = units(soldier(), dummy())
    attacks = battle.attack_cache.melee_attacks
    elsewhere = changed(battle, theirs, "+1 morale", "In rocks")._replace(moved=True)
    assert attacks(ours, elsewhere, 1) is attacks(ours, theirs, 1)


@pytest.mark.parametrize(("line", "at"), [("Hero, forester", 1), ("Hero", 0)])
def test_the_ground_still_counts_for_the_one_member_at_home_on_it(line, at):
    troops = "5 B" if at else "5 B, forester"
    battle, ours, theirs = units(soldier(), dummy(troops, hero(line)))
    assert hits_on(battle, ours, theirs, at) == 3
    wooded = changed(battle, theirs, "In forest")
    assert (hits_on(battle, ours, wooded, at), hits_on(battle, ours, wooded, 1 - at)) == (2, 3)


def test_a_charge_still_counts_for_those_whose_rules_wait_for_one():
    battle, ours, theirs = units(
        soldier("A, on the charge: +2 to hit"), dummy("B, when charged: -1 to be hit")
    )
    charging, charged = ours._replace(charge_role=CHARGING), theirs._replace(charge_role=CHARGED)
    pairs = (ours, theirs), (charging, theirs), (ours, charged), (charging, charged)
    assert [hits_on(battle, *pair) for pair in pairs] == [3, 5, 2, 4]


def test_a_formation_still_counts_for_a_target_whose_rules_wait_for_one():
    battle, ours, theirs = units(soldier(), dummy("10 B, in ranks to the front: -1 to be hit"))
    formed = theirs._replace(files=5)
    targets = theirs, formed, formed._replace(facing="flank")
    assert [hits_on(battle, ours, target) for target in targets] == [3, 2, 3]


@pytest.mark.parametrize("spell", ["Frost Shards", "Numbing Cold"])
def test_aiming_a_spell_keeps_its_cost(spell):
    battle, home, _ = touching(spell, dummy("B"))
    aimed = battle.magic.aimed(Use(SPELLS[spell], home, home.members[0], cost=3))
    assert [use.cost for use in aimed] == [3]
