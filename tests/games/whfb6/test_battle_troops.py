"""Chariots, monsters, their riders, swarms and Regeneration on the table."""

import pytest

from tests.battles.regiments import margins, melee_phase, said, shooting_phase
from tests.battles.stage import evaluator_of, load_dice
from tests.games.whfb6.helpers import dummy, soldier
from tests.games.whfb6.scenes import row, scene
from tests.games.whfb6.test_battle_challenges import STEADY, engaged, wounds
from tests.games.whfb6.troop_types import SURE, big, chariot, chariot_keys, hero, wyrm
from tests.support import proves
from warwright.tabletop.blocks.alternating.melee import melee_units_of


@pytest.mark.parametrize(
    ("unit", "slain"),
    [
        row("chariot impact-hits", chariot(), 6),
        row("scythes", chariot("Cart, scythes"), 7),
        row("light-chariot", chariot("2 Carts", light=True), 6),
    ],
)
def test_impact_hits_fall_on_the_troops(unit, slain):
    battle, _, target = engaged(unit, dummy(f"20 B, {STEADY}", hero(A=0)))
    load_dice(battle, impact_hits=6, wound=6, Leadership=1)
    for _ in range(2):
        melee_phase(battle)
    assert wounds(target) == [20 - slain, 2]


@pytest.mark.parametrize(
    ("unit", "margin"),
    [
        row("monster", big("monster", "Giant", W=6, A=0), 1),
        row("monstrous-infantry", big("monstrous infantry", "2 Ogres", A=0), 1),
        row("swarm", big("swarm", "Rats", W=5, A=0), -1),
    ],
)
def test_who_outnumbers_five_men(unit, margin):
    battle, ours, _ = engaged(unit, dummy(f"5 B, {STEADY}"))
    load_dice(battle, Leadership=6)
    melee_phase(battle)
    assert (margins(battle), ours.fleeing) == ([margin], False)


@proves("characters-in-chariots")
@pytest.mark.parametrize(
    "theirs",
    [
        chariot(f"Cart, {STEADY}", hero(f"Boss, {STEADY}", A=0), save=2),
        hero(f"Boss, {STEADY}", A=0, steed=chariot_keys(name="Cart", save=2)),
    ],
)
def test_a_character_is_thrown_from_a_wreck_and_fights_on_foot(theirs):
    battle, _, unit = engaged(soldier(f"A, {STEADY}, {SURE}", S=7), theirs, {"aim blows": "Cart"})
    assert unit.models == 1
    load_dice(battle, wound=6, save=6)
    melee_phase(battle)
    assert (unit.name, wounds(unit), unit.models) == ("Boss", [1], 1)
    assert battle.move_limits(unit).move == 4


@pytest.mark.parametrize(("aim", "left", "move"), [("Wyrm", "Lord", 4), ("Lord", "Wyrm", 20)])
def test_a_monster_and_its_rider_each_outlive_the_other(aim, left, move):
    lord = hero(f"Lord, {STEADY}", A=0, points=250, steed=wyrm(rules=["Fly", STEADY]))
    battle, _, unit = engaged(soldier(f"A, {STEADY}, {SURE}", A=4), lord, {"aim blows": aim})
    assert unit.flying
    melee_phase(battle)
    assert ([m.name for m in unit.members], battle.move_limits(unit).move) == ([left], move)
    assert (unit.models, unit.owners) == (1, unit.members)


def trolls(options="", models=1):
    return big("monstrous infantry", f"{models} Trolls, Regeneration, {STEADY}, {options}", A=0)


@proves("regeneration")
@pytest.mark.parametrize(("options", "left"), [("", 2), ("Flaming attacks", 0)])
def test_the_slain_regenerate_before_the_result(options, left):
    battle, _, unit = engaged(soldier(f"3 A, {STEADY}, {SURE}, {options}", A=2), trolls())
    load_dice(battle, regeneration=[4, 3, 6])
    melee_phase(battle)
    assert (unit.wounds, margins(battle)) == (left, [1] if left else [])


def test_a_killing_blow_is_not_regenerated():
    theirs = dummy(f"5 B, Regeneration, {STEADY}")
    battle, _, unit = engaged(soldier(f"A, {STEADY}, auto-hit, Killing Blow", A=3), theirs)
    load_dice(battle, wound=[6, 5, 5], regeneration=6)
    melee_phase(battle)
    assert unit.wounds == 4


def test_overkill_counts_only_against_one_who_stays_dead():
    ours = hero(f"Lord, {STEADY}, {SURE}", A=5)
    for faces, margin in (([1, 1], 4), ([6, 1], 0)):
        theirs = dummy(f"3 B, {STEADY}", hero("Boss, Regeneration", A=0))
        battle, *_ = engaged(ours, theirs, {"issue a challenge": "Lord"})
        load_dice(battle, regeneration=faces)
        melee_phase(battle)
        assert margins(battle) == [margin]


@pytest.mark.parametrize(("options", "left"), [("", 9), ("Flaming attacks", 5)])
def test_wounds_from_shots_regenerate_before_panic(options, left):
    archers = soldier(f"4 A, bow, {SURE}, {options}")
    theirs = big("monstrous infantry", "3 Trolls, Regeneration")
    battle, _, unit = scene([(archers, 20, 14)], [(theirs, 20, 24)])
    load_dice(battle, regeneration=4, Leadership=1)
    shooting_phase(battle)
    assert (unit.wounds, bool(said(battle, "Panic"))) == (left, bool(options))


def test_a_flaming_spell_ends_regeneration_for_the_battle():
    battle, _, unit = scene([(dummy("A"), 20, 14)], [(trolls(models=3), 20, 24)])
    load_dice(battle, regeneration=6, wound=6)
    for flames, left in (((), 9), (("Flaming attacks",), 7), ((), 5)):
        battle.take_hits(unit, 2, ("shots have strength 4", *flames), None)
        battle.remove_casualties()
        assert unit.wounds == left


@proves("ethereal")
@pytest.mark.parametrize(("options", "left"), [("", 5), ("Magical attacks", 4)])
def test_only_magic_harms_the_ethereal(options, left):
    theirs = dummy(f"5 B, Ethereal, {STEADY}")
    battle, _, unit = engaged(soldier(f"A, {STEADY}, {SURE}, {options}"), theirs)
    melee_phase(battle)
    assert unit.wounds == left


def test_a_rider_and_his_mount_each_have_their_own_points():
    lord = hero("Lord, Wyrm", points=20, upgrades={"Wyrm": {"points": 70, "steed": wyrm()}})
    _, unit, _ = scene([(lord, 20, 14)], [(dummy(), 20, 24)])
    # A scene prices every entry at 100.
    assert [(member.name, member.cost) for member in unit.members] == [("Wyrm", 70), ("Lord", 30)]


def test_the_computer_allows_for_regeneration():
    battle, ours, theirs = engaged(soldier(f"4 A, {SURE}"), trolls(models=3))
    units = list(melee_units_of(battle, [ours, theirs]).values())
    assert evaluator_of(battle).forecaster.round_losses(units)[units[1]] == 2


@pytest.mark.parametrize(
    ("theirs", "sentence"),
    [
        (hero(f"Boss, {STEADY}", A=0, steed=wyrm(W=2)), "Wyrm (B) is slain."),
        (dummy(f"2 Guards, {STEADY}", hero("Boss", A=0)), "Guards (B) are all slain."),
    ],
)
def test_the_log_speaks_of_one_monster_and_of_several_troops(theirs, sentence):
    ours = soldier(f"A, {STEADY}, {SURE}", A=2)
    battle, _, unit = engaged(ours, theirs, {"aim blows": sentence[:4]})
    assert not unit.members[0].character
    load_dice(battle, Leadership=1)
    melee_phase(battle)
    assert said(battle, sentence)
