"""The Metal lore on the table."""

import pytest

from tests.battles.stage import SOUTH, events, load_dice
from tests.games.arcana.helpers import dummy, hero, soldier
from tests.games.arcana.scenes import scene
from tests.games.arcana.wizards import (
    BOW,
    blessed,
    cast,
    facing,
    fighting,
    harm,
    lost,
    melee,
    next_turn,
    offered,
    saves_up_to,
    shooting,
    summoned,
    thrown,
    wizard,
)
from tests.support import proves
from warwright.combat.state import Side
from warwright.games.arcana.battle.phases.movement import ArcanaMove
from warwright.tabletop.geometry.measure import gap


@proves("magnetic-vice", "armour-spells")
@pytest.mark.parametrize(("armour", "wounds"), [(0, 0), (4, 4), ("3 fixed", 3)])
def test_magnetic_vice_hits_once_for_each_point_of_armour(armour, wounds):
    knight = hero(Wounds=6, Armour=armour, Magic=2)
    assert harm("Magnetic Vice", knight, save=3) == wounds
    assert harm("Magnetic Vice", knight, save=2) == 0


def test_magnetic_vice_kills_one_model_and_can_pick_out_a_character():
    assert harm("Magnetic Vice", dummy("20 Foes", Armour=5)) == 1
    battle, _, foe = facing("Magnetic Vice", dummy("19 Foes", hero(Wounds=3, Armour=2)))
    cast(battle, "Magnetic Vice", foe.members[1])
    assert [member.wounds for member in foe.members] == [19, 1]


@proves("molten-spray")
def test_molten_spray():
    assert [harm("Molten Spray", hits=2, files=files) for files in (5, 0)] == [3, 2]
    # Strength 2 gets through fixed armour, as it is Magical, and a shield counts.
    assert saves_up_to("Molten Spray", Armour="4 fixed") == 2
    assert saves_up_to("Molten Spray", Armour=4, rules=["shield"]) == 3


@proves("summon-metal-golem", "summoning", "summoning-place", "extra-power")
def test_a_golem_for_each_point_of_power_and_more_join_them():
    battle, home, golems = summoned("Summon Metal Golem", 2)
    assert (golems.name, golems.models, golems.wounds, golems.points) == ("Metal Golem", 2, 4, 0)
    assert gap(home.shape, golems.shape) <= 6
    assert [each.target for each in offered(battle, "Summon Metal Golem")] == [None, home, golems]
    cast(battle, "Summon Metal Golem", golems)
    assert (golems.models, len(battle.own(Side.A))) == (3, 2)
    battle.wound(golems.members[0], 6, None)
    assert battle.losses(Side.A) == 0


@proves("corrosion", "spell-timing")
def test_corrosion_takes_a_point_of_armour_now_and_one_each_turn():
    def saving_face(turns, armour=3):
        for face in range(1, 7):
            battle, _, _, foe = fighting(
                "Corrosion", soldier("10 Ours"), dummy("10 Theirs", Armour=armour)
            )
            cast(battle, "Corrosion", foe)
            for _ in range(turns):
                next_turn(battle)
            if melee(battle, save=face)[2]:
                return face - 1
        return None

    assert [saving_face(turns) for turns in range(4)] == [2, 1, 0, 0]
    assert saving_face(2, "3 fixed") == 3


@proves("dull-blade")
@pytest.mark.parametrize(("attack", "wounds"), [("Str(2)", 0), ("Str(2), magical", 5)])
def test_dull_blade_makes_ordinary_attacks_weak(attack, wounds):
    ours, theirs = dummy("10 Ours", Armour=2), soldier("10 Theirs", melee=f"1/3 {attack}")
    assert blessed("Dull-blade", ours, theirs, on_foe=True, save=3) == [wounds, 0]


def test_dull_blade_makes_missiles_weak():
    bows = dummy("5 Bows", missile='24" 1/3 Str(2)')
    battle, _, foe = facing("Dull-blade", bows, mage=wizard("Dull-blade", Armour=1))
    cast(battle, "Dull-blade", foe)
    # Armour 1, 1 for a skirmisher and 1 for a Weak attack.
    assert shooting(battle, save=3) == [0, 0]
    assert thrown(battle, "save") == 5


@proves("steel-shards", "spell-hits")
def test_steel_shards_hit_without_a_roll_and_halving_rounds_up():
    assert [harm("Steel Shards", hits=3, hit=6, files=files) for files in (5, 0)] == [9, 5]
    assert saves_up_to("Steel Shards", Armour=3, rules=["shield"]) == 3
    assert saves_up_to("Steel Shards", Armour="3 fixed") == 3
    # Skirmishers have their hits halved in place of the missile armour that they get from arrows.
    assert harm("Steel Shards", dummy("20 Foes", Armour=3), files=0, hits=1, save=3) == 2


@proves("quicksilver", "missing-duration")
def test_quicksilver_strikes_first_and_is_magical_for_good():
    ours = soldier("10 Ours", melee="2/3 Str(1)")
    battle, _, friend, _ = fighting("Quicksilver", ours, soldier("10 Theirs", Armour="3 fixed"))
    cast(battle, "Quicksilver", friend)
    next_turn(battle)
    assert melee(battle, save=3) == [0, 0, 10]


def pulled(enemy, *others, terrain=(), mage=None):
    """The unit starts 13.5" off, and every die of the pull shows 2."""
    a = [(mage or wizard("Magnetic Pull"), 30, 10)]
    battle, home, foe, *_ = scene(a, [(enemy, 30, 25, SOUTH, 5), *others], terrain=terrain)
    cast(battle, "Magnetic Pull", foe)
    assert lost(foe) == 0
    next_turn(battle)
    return battle, home, foe


@proves("magnetic-pull", "dragging")
def test_magnetic_pull_hurts_scatters_and_drags_in_the_next_movement_phase():
    battle, _, foe = pulled(dummy("10 Foes", Armour=3))
    load_dice(battle, hits=2, save=4, inches=2)
    battle.magic.recur("movement")
    assert (lost(foe), foe.files) == (6, 0)
    assert events(battle, "move")[-1]["text"] == 'Foes (B) is dragged 6".'
    ArcanaMove(battle, foe).play()
    assert not battle.players[Side.B].asked
    assert not battle.magic.in_play


def test_magnetic_pull_does_nothing_to_fixed_armour():
    battle, _, foe = pulled(dummy("10 Foes", Armour="4 fixed"))
    battle.magic.recur("movement")
    assert (lost(foe), foe.files, foe.shape.y) == (0, 5, 25)


def test_a_unit_pulled_through_friends_into_the_enemy_charges_but_cannot_ram():
    rams = soldier("10 Foes", Armour=5, melee="1/3 Str(0), ramming")
    mage = wizard("Magnetic Pull", missile=BOW)
    battle, home, foe = pulled(rams, (hero("Friend"), 32, 19), mage=mage)
    load_dice(battle, hits=1, hit=6, save=1, inches=3)
    battle.magic.recur("movement")
    assert list(foe.foes) == [home]
    assert "Standing to shoot" in events(battle, "shoot")[0]["text"]
    assert not events(battle, "test")
    assert melee(battle) == [0, 0, 0]


def test_a_unit_pulled_against_a_building_loses_2d3_wounds():
    house = {"kind": "building", "x": 32.5, "y": 19, "diameter": 3}
    battle, _, foe = pulled(dummy("10 Foes", Armour=3), terrain=[house])
    load_dice(battle, hits=1, save=1, inches=3, wounds=2)
    battle.magic.recur("movement")
    assert lost(foe) == 4
    assert foe.shape.y > 19


@proves("bronze-flesh")
def test_bronze_flesh_gives_fixed_armour_3_and_armour_6_against_missiles():
    ours, theirs = dummy("10 Ours"), soldier("10 Theirs", melee="1/3 Str(3)")
    assert [blessed("Bronze Flesh", ours, theirs, save=face)[0] for face in (3, 4)] == [0, 5]
    for face, wounds in ((4, 0), (5, 5)):
        a = [(dummy("10 Ours", wizard("Bronze Flesh")), 30, 10)]
        battle, ours, _ = scene(a, [(dummy("5 Bows", missile='24" 1/3 Str(2)'), 30, 25)])
        cast(battle, "Bronze Flesh", ours)
        assert shooting(battle, save=face) == [wounds, 0]


@proves("burning-iron")
@pytest.mark.parametrize(
    ("armour", "face", "wounds"), [(3, 3, 4), (3, 4, 0), (6, 6, 4), ("4 fixed", 1, 0)]
)
def test_burning_iron_wounds_each_model_that_rolls_no_higher_than_its_armour(armour, face, wounds):
    battle, _, foe = facing("Burning Iron", dummy("4 Foes", Armour=armour, Wounds=2))
    cast(battle, "Burning Iron", foe, Burning_Iron=face)
    assert (lost(foe), foe.models) == (wounds, 4)


def test_a_unit_may_shed_a_point_of_armour_for_good_to_escape_burning_iron():
    battle, _, _, foe = fighting("Burning Iron", soldier("10 Ours"), dummy("10 Theirs", Armour=3))
    battle.players[Side.B].answers = {"armour": "shed"}
    cast(battle, "Burning Iron", foe, Burning_Iron=3)
    assert lost(foe) == 0
    next_turn(battle)
    assert melee(battle, save=3)[2] == 5


@proves("molten-tide", "dash-not-minus")
def test_molten_tide():
    assert [harm("Molten Tide", hits=3, files=files) for files in (5, 0)] == [18, 9]
    assert saves_up_to("Molten Tide", Armour="4 fixed") == 2
    assert saves_up_to("Molten Tide", Armour=4, rules=["shield"]) == 3
