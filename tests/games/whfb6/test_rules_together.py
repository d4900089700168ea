"""Scenes in which the rules of characters, machines and magic meet."""

from fractions import Fraction as F

import pytest

import warwright as ww
from tests.battles.regiments import A, B, logged, meet, order, said
from tests.games.whfb6.helpers import KILLER, dummy, soldier
from tests.games.whfb6.machines import hero, machine, monster
from tests.games.whfb6.scenes import duel, scene
from tests.games.whfb6.test_battle_machines import facing as under_fire
from tests.games.whfb6.test_battle_machines import fires
from tests.games.whfb6.wizards import cast, crowd, facing, knowing
from tests.support import assert_pmf, proves
from warwright.lab.duels.duelists import duelist
from warwright.library.house import open_book
from warwright.library.library import Library
from warwright.tabletop.blocks.alternating.movement import move_units
from warwright.tabletop.engine.orders import Join


def has_champion(unit):
    return unit.members[0].profile.regiment.kit.holds("champion")


def with_champion(models, **keys):
    return dummy(f"{models} B, 5 wide, champion, Unbreakable, ignores psychology", **keys)


@proves("look-out-sir")
@pytest.mark.parametrize(
    ("models", "face", "ranks", "lives"), [(10, 2, 2, True), (10, 1, 2, False), (5, 6, 1, False)]
)
def test_a_cannonball_slays_a_champion_unless_he_is_warned(models, face, ranks, lives):
    """He needs five troopers besides himself. The ball kills one model a rank either way."""
    battle, _, target = under_fire(machine("Cannon"), with_champion(models))
    fires(battle, artillery=3, bounce=5, look_out_sir=face)
    assert (target.models, has_champion(target)) == (models - ranks, lives)
    assert bool(said(battle, "The champion of")) != lives


def test_a_champions_wounds_from_a_template_are_his_own():
    battle, _, target = under_fire(machine("Cannon"), with_champion(5, W=3))
    fires(battle, artillery=3, bounce=5, damage=2)
    assert (target.wounds, target.members[0].champion_lost, has_champion(target)) == (15, 2, True)
    battle.own(A)[0].new_turn()
    fires(battle, artillery=3, bounce=5, damage=3)
    assert (target.wounds, has_champion(target)) == (12, False)


@pytest.mark.parametrize(("spell", "shape"), [("Burning Head", "line"), ("Pit of Shades", "round")])
@pytest.mark.parametrize("face", [1, 2])
def test_a_spells_template_can_slay_a_champion_and_is_logged(spell, shape, face):
    battle, _, target = facing(spell, with_champion(25))
    cast(battle, look_out_sir=face, partly_covered=6)
    assert has_champion(target) == (face == 2)
    assert [list(e["template"]) for e in logged(battle, "spell") if "template" in e] == [[shape]]


def test_a_machine_has_no_soul_to_steal():
    battle, _, gun = facing("Steal Soul", machine("Cannon"))
    cast(battle, aim=lambda use: use.member is gun.members[-1])
    assert not logged(battle, "cast")
    cast(battle)
    assert [member.wounds for member in gun.members] == [2, 3]


def test_a_curse_follows_a_character_into_a_unit_and_spares_the_rest():
    battle, _, cursed, host = facing("Curse of Years", hero(W=4), others=[(crowd(), 26, 24)], y=22)
    (him,) = cursed.members
    cast(battle, on=cursed)
    battle.active = B
    order(battle, cursed, Join(host))
    move_units(battle)
    assert him in host.members
    cast(battle, aim=lambda _: False)
    assert [member.wounds for member in host.members] == [30, 2]


def test_the_claws_of_a_fire_breather_do_not_burn_in_the_magic_phase():
    dragon = monster(f"Dragon, {KILLER}", "Fiery breath", A=2)
    trolls = soldier("3 Trolls, Regeneration, Unbreakable", W=3)
    battle, _, ours, theirs = scene(
        [(knowing("'Ere We Go"), 26, 10), (dragon, 20, 14)], [(trolls, 20, 20)]
    )
    meet(battle, ours, theirs)
    cast(battle, on=ours, regeneration=6)
    assert said(battle, "Regeneration restores 2 of 2")


def test_flames_double_the_damage_that_is_rolled():
    """One sure wound of D3 is 2, 4 or 6, and never 3 or 5."""
    torch = soldier(f"1 A, {KILLER}, counts as flaming, +D3-1 damage")
    odds = ww.odds(torch, dummy("1 Tree, flammable", W=9))
    assert_pmf(odds.damage, {2: F(1, 3), 4: F(1, 3), 6: F(1, 3)})


def test_a_doubled_wound_slays_one_model():
    odds = ww.odds(soldier(f"3 A, {KILLER}, counts as flaming"), dummy("20 B, flammable"))
    assert_pmf(odds.slain, {3: 1})


def test_a_hit_that_slays_takes_no_wound_from_the_next_model():
    """The Hound wounds one of them, and the Hand then takes his other two Wounds."""
    hand = hero("Hand, auto-hit, each hit slays", I=1)
    ogres = dummy("3 Ogres, Unbreakable", W=3)
    _, _, theirs = duel(soldier(f"1 Hound, Unbreakable, {KILLER}", hand, I=9), ogres)
    assert theirs.wounds == 6


def test_a_hit_that_slays_is_not_regenerated_in_a_battle():
    trolls = dummy("3 Trolls, Regeneration, Unbreakable", W=3)
    _, _, theirs = duel(hero("Hand, auto-hit, each hit slays, Unbreakable"), trolls, regeneration=6)
    assert theirs.wounds == 6


@pytest.mark.parametrize("unit", ["Great Cannon", "Orc Boar Chariot, Commandment of Brass"])
def test_what_cannot_charge_has_no_chance_to(unit):
    assert ww.chance("charge", unit, distance=3, game="whfb6").chance == 0


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore")
def test_duels_give_a_verdict_on_orcs_and_say_what_they_leave_out():
    units = ["Orc Boyz", "Elector Count, Griffon"]
    result = ww.balance(*units, against=["Halberdiers"], game="whfb6", stats=False, jobs=1)
    orcs = next(unit for unit in result.units if unit.name == "Orc Boyz")
    assert orcs.minor == ("Animosity", "Ignore Goblin Panic")
    assert not orcs.outside
    assert any("struck only after his troops" in each for each in result.assumptions)


@pytest.mark.parametrize(("unit", "inches"), [("Orc Boar Chariot", 7), ("Great Cannon", 4)])
def test_chariots_and_machines_do_not_march_in_a_duel(unit, inches):
    (found,) = Library("whfb6").units([unit])
    assert duelist(found, open_book("whfb6", None)).bearing.advance == inches


def test_a_fight_of_many_characters_is_refused_at_once():
    line = "60 Swordsmen" + ", with (Captain)" * 4
    with pytest.raises(ww.InputError, match="past the limit of 300,000"):
        ww.fight(line, line, game="whfb6")


def test_a_result_says_what_it_leaves_out_of_a_machine():
    crew = ww.odds("Great Cannon", "20 Orc Boyz", game="whfb6")
    assert any("only its crew fight" in each for each in crew.assumptions)
