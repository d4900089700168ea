"""Odd army lists on the table, and who is credited with what."""

import pytest

import warwright as ww
from tests.battles.stage import load_dice
from tests.games.arcana.helpers import dummy, hero, killer, soldier
from tests.games.arcana.scenes import scene
from tests.support import proves
from warwright.games.arcana.battle.phases.melee import melee_phase
from warwright.games.arcana.battle.phases.morale import morale_phase
from warwright.tabletop.abilities.ability import ActiveAbility, Use

FOOT = ["20 March Swords"]


@pytest.fixture
def play(tmp_path):
    def play(a, b=FOOT, designs=""):
        paths = [tmp_path / "a.toml", tmp_path / "b.toml"]
        for path, units in zip(paths, (a, b), strict=True):
            path.write_text(f'game = "arcana"\nunits = {units}\n{designs}')
        return ww.battle(*paths, seed=3, players=["charger"] * 2, scenario="Open Field")

    return play


@proves("riding")
def test_a_rider_flies_with_a_great_beast_and_falls_with_it():
    ours = [("Manticore, with (Margrave)", 20, 10), ("3 Moss Trolls, with (Margrave)", 40, 10)]
    battle, ridden, escorted, _ = scene(ours, [("20 March Swords", 30, 40)])
    assert (battle.speed(ridden), battle.speed(escorted)) == (15, 5)
    ridden.high = True
    beast, rider = ridden.members
    battle.wound(beast, beast.wounds, None)
    battle.remove_casualties()
    assert (rider.wounds, ridden.present) == (0, False)


def test_wounds_that_are_regained_are_no_longer_counted_as_destroyed():
    hydra = soldier("Hydra", Wounds=10, Morale=11, melee=[], rules=["regeneration"])
    battle, slayer, beast = scene([(killer(4), 30, 10)], [(hydra, 30, 11.01)])
    battle.engage(slayer, "front", beast, "front")
    load_dice(battle, regeneration=[1, 1, 1, 6])
    melee_phase(battle)
    morale_phase(battle)
    unit_stats = slayer.members[0].unit_stats
    assert (unit_stats.wounds_dealt, unit_stats.points_destroyed) == (4, pytest.approx(10))


def test_a_wizard_is_credited_with_what_a_unit_does_to_itself():
    battle, wizard, mob = scene([("Green Seer", 30, 10)], [(soldier("10 Mob, skirmish"), 30, 20)])
    caster = wizard.members[0]
    use = Use(battle.profiles.spells["friend-to-foe"], battle.home_of(caster), caster, cost=3)
    battle.magic.put_in_play(ActiveAbility(use, mob))
    load_dice(battle, hit=[1, 1, 1, 6, 6, 6, 6, 6, 6, 6])
    melee_phase(battle)
    assert caster.unit_stats.points_destroyed == pytest.approx(30)


def test_an_army_that_costs_nothing_can_still_be_beaten(play):
    free = """[[designs]]
    name = "Rabble"
    points = 0
    stats = { Move = 5, Wounds = 1, Armour = 0, Magic = 0, Morale = "6 fearless" }
    """
    result = play(["3 Rabble"], designs=free)
    assert (result.outcome.b, result.losses.a) == (1, 1)


def test_only_characters_join_and_a_spell_on_a_line_is_pointed_out(play):
    result = play(["6 Banneret Lancers, joins March Spears", "10 March Spears, Bronze Flesh"])
    deployed = [e["text"] for e in result.replay.events if e["kind"] == "deploy"]
    assert "Banneret Lancers (A) deploys." in deployed
    said = " ".join(result.assumptions)
    assert "Banneret Lancers is no character" in said
    assert "Bronze Flesh is on March Spears for good" in said


def test_a_spell_on_a_line_covers_its_characters_unless_it_is_for_one_model():
    unit = dummy("2 A, Soul Blade, Scorpion Form", hero(melee=[], Wounds=9), Wounds=9)
    battle, ours, theirs = scene([(unit, 30, 10)], [(dummy("B", Wounds=50, base=9), 30, 12.01)])
    battle.engage(ours, "front", theirs, "front")
    load_dice(battle, hit=1, save=6, damage=1)
    melee_phase(battle)
    assert (50 - theirs.wounds, 27 - ours.wounds) == (3 + 2, 3)


def test_rules_lists_each_amendment_by_its_number_and_each_spell(run):
    out = run("rules", "arcana").out
    assert all(
        f"A.{number})" in out or f"A.{number}," in out for number in range(1, 38) if number != 30
    )
    spells = [rule for rule in ww.rules("arcana").rules if rule.kind == "spell"]
    assert len(spells) == 65
    assert all("battle" in spell.acts_in for spell in spells)
    assert "not played" not in out
