"""Power, the order of casting, saves, counterspells, dispelling and persistence."""

import pytest

from tests.battles.stage import NORTH, Puppet, events, load_dice
from tests.games.arcana.helpers import dummy, hero
from tests.games.arcana.scenes import scene
from tests.games.arcana.wizards import (
    SPELLS,
    cast,
    dispel,
    facing,
    lost,
    next_turn,
    offered,
    wizard,
)
from tests.support import proves
from warwright.combat.state import Side
from warwright.games.arcana.battle.magic.phase import Dispel, magic_phase
from warwright.games.arcana.battle.phases.fleeing import fleeing_phase
from warwright.games.arcana.battle.phases.morale import take_test
from warwright.games.arcana.battle.phases.movement import ArcanaMove
from warwright.tabletop.abilities.ability import Use
from warwright.tabletop.engine.orders import Leave


def smites(each):
    return isinstance(each, Use) and each.ability.name == "Smite"


def duel(spell="Smite", y=20, **keys):
    """A wizard, and twenty enemies with a wizard of their own."""
    return facing(spell, dummy("19 Foes", wizard("Smite", "Rival"), **keys), y=y)


@proves("power")
def test_an_unbroken_wizard_gains_a_point_a_turn_and_a_spell_costs_its_level():
    battle, home, foe = duel()
    mage, rival = home.members[0], foe.members[1]
    foe.fleeing = True
    battle.players[Side.A].spends = smites
    held = []
    for _ in range(4):
        load_dice(battle, hits=1)
        magic_phase(battle)
        held.append(mage.power)
    assert (held, rival.power, lost(foe)) == ([1, 0, 1, 0], 0, 8)


def test_power_is_stored_without_limit():
    battle, home, _ = duel()
    for _ in range(9):
        magic_phase(battle)
    assert home.members[0].power == 9


def coven(**keys):
    """Two wizards a side with power to spare, who smite a dummy whenever they may."""
    a = [(wizard("Smite", f"A{n}"), 26 + 8 * n, 10) for n in (0, 1)]
    b = [(wizard("Smite", f"B{n}"), 26 + 8 * n, 16) for n in (0, 1)]
    a, b = [*a, (dummy("Post", Wounds=50), 30, 10)], [*b, (dummy("Post", Wounds=50), 30, 16)]
    players = [Puppet(spends=lambda c: smites(c) and c.target.name == "Post", **keys) for _ in Side]
    battle, *units = scene(a, b, players=players)
    for unit in units:
        unit.members[0].power = 8 * bool(unit.members[0].lore)
    return battle


def casters(battle):
    return [event["text"][:2] for event in events(battle, "cast")]


@proves("casting-order")
@pytest.mark.parametrize(
    ("moved_first", "answer", "order"),
    [(Side.A, "first", "ABAB"), (Side.B, "first", "BABA"), (Side.B, "second", "ABAB")],
)
def test_the_side_that_moved_first_chooses_and_each_wizard_casts_once(moved_first, answer, order):
    battle = coven()
    battle.first = moved_first
    battle.players[moved_first].answers = {"cast first or second": answer}
    magic_phase(battle)
    assert "".join(name[0] for name in casters(battle)) == order
    assert len(set(casters(battle))) == 4


def test_a_side_that_passes_is_finished_for_the_turn():
    battle = coven()
    battle.players[Side.A].spends = lambda each: smites(each) and bool(casters(battle))
    magic_phase(battle)
    assert casters(battle) == ["B0", "B1"]


def test_a_spell_needs_range_and_sight():
    assert offered(duel(y=24.4)[0], "Smite")
    assert not offered(duel(y=24.6)[0], "Smite")
    hill = {"kind": "hill", "x": 30, "y": 14, "diameter": 5}
    assert not offered(facing("Smite", hero(), y=20, terrain=[hill])[0], "Smite")


def test_an_engaged_wizard_casts_only_on_its_own_melee():
    a = [(wizard("Smite"), 30, 10), (hero("Friend"), 26, 10)]
    battle, home, _, foe, _ = scene(a, [(hero(), 30, 11), (hero("Other"), 34, 12)])
    battle.engage(home, "front", foe, "front")
    assert [each.target for each in offered(battle, "Smite")] == [foe]
    assert [each.target for each in offered(battle, "Embolden")] == [home]


def test_a_wizard_knows_one_lore():
    assert not offered(duel()[0], "Molten Spray")


@proves("a17")
def test_each_extra_point_takes_1_from_a_unit_save_but_not_from_saves_against_hits():
    def holds(power, face):
        battle, _, foe = facing("Frost Bite", dummy("20 Foes", Magic=4))
        cast(battle, "Frost Bite", foe, power=power, Magic_save=face)
        load_dice(battle, hits=1, save=4)
        magic_phase(battle)
        assert lost(foe) == 0
        return bool(foe.in_play)

    assert [holds(3, 4), holds(3, 5), holds(5, 2), holds(5, 3)] == [False, True, False, True]
    assert holds(7, 1)


@proves("a1", "warding")
@pytest.mark.parametrize(("warding", "own_magic", "save"), [(0, 5, 1), (2, 5, 3), (4, 2, 2)])
def test_warding_raises_a_unit_save_up_to_the_characters_own_magic(warding, own_magic, save):
    warden = hero(Magic=own_magic, rules=[f"warding {warding}"] * bool(warding))
    for face in (save, save + 1):
        battle, _, foe = facing("Corrosion", dummy("19 Foes", warden, Magic=1))
        cast(battle, "Corrosion", foe, Magic_save=face)
        assert bool(foe.in_play) == (face > save)


def counters(each):
    return isinstance(each, Dispel) and each.active is None and each.cost == 3


@proves("counterspell")
@pytest.mark.parametrize(("face", "wounds"), [(3, 4), (4, 0)])
def test_a_counterspell_must_beat_the_caster_and_both_spend_their_power(face, wounds):
    battle, _, foe = duel()
    foe.members[1].power = 3
    battle.players[Side.B].spends = counters
    cast(battle, "Smite", foe, hits=1, caster=4, opposing_wizard=face)
    assert (lost(foe), foe.members[1].power) == (wounds, 1)


@pytest.mark.parametrize(("y", "tried"), [(42.9, True), (43.1, False)])
def test_a_counterspell_needs_the_caster_or_the_target_within_24_inches(y, tried):
    b = [(hero(Wounds=9), 30, 18), (wizard("Smite", "Rival"), 30, y)]
    battle, _, foe, rival = scene([(wizard("Smite"), 30, 10)], b)
    rival.members[0].power = 3
    battle.players[Side.B].spends = counters
    cast(battle, "Smite", foe)
    assert bool(events(battle, "counter")) == tried


@proves("dispelling")
@pytest.mark.parametrize(("face", "ends"), [(5, True), (4, False)])
def test_a_dispel_wins_a_tie_against_all_the_power_that_was_spent(face, ends):
    battle, _, foe = duel("Corrosion", Magic=3)
    cast(battle, "Corrosion", foe, power=3)
    dispel(battle, 2, caster=4, opposing_wizard=face)
    assert bool(foe.in_play) != ends


def test_a_dispel_is_the_wizards_spell_for_the_turn():
    battle, _, foe = duel("Corrosion")
    cast(battle, "Corrosion", foe)
    foe.members[1].power = 8
    battle.players[Side.B].spends = lambda each: (
        smites(each) if events(battle, "counter") else isinstance(each, Dispel)
    )
    magic_phase(battle)
    assert (len(events(battle, "counter")), len(events(battle, "cast"))) == (1, 1)


def test_instant_spells_and_summoned_creatures_cannot_be_dispelled():
    b = [(dummy("20 Foes"), 30, 18), (wizard("Smite"), 40, 18)]
    battle, _, foe, _ = scene([(wizard("Deep Freeze"), 30, 10)], b)
    cast(battle, "Deep Freeze", foe)
    cast(battle, "Summon Winter Wolf")
    battle.players[Side.B].spends = lambda each: isinstance(each, Dispel)
    magic_phase(battle)
    assert foe.in_play
    assert not events(battle, "counter")


@proves("persistence")
def test_a_persistent_spell_lasts_and_does_not_stack_with_itself():
    battle, _, foe = facing("Veil of Dread", dummy("20 Foes"))
    cast(battle, "Veil of Dread", foe)
    for _ in range(4):
        next_turn(battle)
    assert foe.has("dread")
    assert not offered(battle, "Veil of Dread")


def cursed():
    a = [(dummy("7 Ours", wizard("Veil of Dread")), 30, 4, NORTH, 5)]
    battle, ours, foe = scene(a, [(dummy("20 Foes"), 30, 14)])
    cast(battle, "Veil of Dread", foe)
    assert foe.has("dread")
    return battle, ours, foe


def test_a_persistent_spell_ends_as_soon_as_its_caster_dies_in_the_ranks():
    battle, ours, foe = cursed()
    battle.wound(ours.members[1], 3, None)
    battle.remove_casualties()
    assert not foe.has("dread")


def test_a_persistent_spell_ends_when_its_caster_flees_the_table():
    battle, ours, foe = cursed()
    load_dice(battle, Morale=6, flight=6)
    take_test(battle, ours, 2)
    assert foe.has("dread")
    fleeing_phase(battle)
    assert (ours.present, foe.has("dread")) == (False, False)


def test_a_spell_on_one_model_goes_with_it_and_one_on_a_unit_stays():
    a = [(dummy("9 Ours", wizard("Shadow Skin")), 30, 10)]
    battle, ours, _ = scene(a, [(hero(), 30, 40)])
    mage = ours.members[1]
    cast(battle, "Shadow Skin", mage)
    cast(battle, "Cloak of Shadows", ours)
    battle.players[Side.A].orders[ours] = [Leave(mage)]
    ArcanaMove(battle, ours).play()
    assert [(unit.has("evasion"), unit.has("hidden")) for unit in battle.own(Side.A)] == [
        (False, True),
        (True, False),
    ]


def test_a_result_names_the_spell_and_the_house_rulings_that_it_leans_on():
    battle, *_ = facing("Blizzard", dummy("20 Foes"))
    cast(battle, "Blizzard")
    used = battle.notes.rules_used()
    assert {"Blizzard", "When spells recur"} <= set(used.applied) - set(used.house)
    assert {"Where a Blizzard goes", "Persistent spells"} <= set(used.house)


def test_every_ruling_names_real_spells():
    rules = duel()[0].notes.book.rules
    named = {name for rule in rules.values() for name in rule.numbers.get("spells", ())}
    assert named
    assert named <= {spell.id for spell in SPELLS.values()}


def test_any_power_in_hand_may_be_spent_though_it_only_helps_against_a_counterspell():
    assert [each.cost for each in offered(duel()[0], "Smite", 10)] == list(range(2, 11))


def test_a_player_chooses_where_summoned_creatures_appear():
    def appear(index):
        battle, home, _ = facing("Summon Shadow", dummy("20 Foes"), y=40)
        battle.players[Side.A].routine = lambda _: index
        cast(battle, "Summon Shadow")
        return battle.own(Side.A)[1].shape.x - home.shape.x

    assert appear(1) < appear(2) < appear(0)
