"""Melee on the table: who can get at whom, and what the first round and the ground add."""

import pytest

import warwright as ww
from tests.battles.stage import EAST, WEST, Puppet, events, load_dice
from tests.games.arcana.helpers import STATS, SURE, dummy, hero, killer, soldier
from tests.games.arcana.scenes import meet, next_turn, piece, scene, thrown
from tests.support import exactly, proves
from warwright.core.errors import InputError
from warwright.games.arcana.battle.phases.melee import melee_phase

FRONT, FLANK, REAR = (20, 12), (10, 20, EAST), (20, 28, 270)
WALL = [piece("wall", 20, 17.5, 12)]


def clash(a, b, place=FRONT, **setting):
    """A has charged B, which stands at (20, 20) and faces south."""
    battle, charger, target = scene([(a, *place)], [(b, 20, 20)], **setting)
    meet(battle, charger, target)
    return battle, charger, target


def losses(battle, *units, **faces):
    """The wounds that each unit loses in a melee phase. The next turn then begins."""
    load_dice(battle, **faces)
    before = [unit.wounds for unit in units]
    melee_phase(battle)
    next_turn(battle)
    return [wounds - unit.wounds for wounds, unit in zip(before, units, strict=True)]


@proves("who-fights")
@pytest.mark.parametrize(("x", "fighting"), [(20, 7), (22.5, 6), (25.5, 3)])
def test_the_files_opposite_the_enemy_fight_and_one_on_each_side(x, fighting):
    battle, a, b = scene([(soldier("20 A, 10 wide"), x, 16.99)], [(dummy("20 B"), 20, 20)])
    battle.engage(a, "front", b, "front")
    assert losses(battle, b, hit=1) == [fighting]


@proves("a37")
def test_half_bases_count_as_base_1_and_stand_closer():
    battle, a, b = clash(soldier("24 A, 12 wide", base="1/2"), dummy("20 B"))
    assert (a.numbers, losses(battle, b, hit=1)) == (4, [6 + 2])


@proves("a4")
def test_long_weapons_fight_in_two_ranks_and_first_but_only_to_their_front():
    battle, a, b = clash(soldier("10 A"), soldier("20 B, spear"))
    assert losses(battle, a, b, hit=1) == [10, 0]
    battle, a, b = clash(soldier("10 A"), soldier("20 B, spear"), FLANK)
    assert losses(battle, a, b, hit=1) == [4, 5]


def test_a_second_enemy_brings_no_second_first_strike():
    battle, a, late, b = scene(
        [(dummy("A", Wounds=90), 17, 12), (soldier("A"), 23, 12)],
        [(soldier("20 B, spear, 10 wide"), 20, 20)],
    )
    meet(battle, a, b)
    losses(battle, hit=6)
    meet(battle, late, b)
    assert losses(battle, late, b, hit=1) == [1, 1]


@proves("a7")
def test_a_lance_adds_strength_once_and_never_against_the_front_of_spears():
    def rounds(target, place=FRONT):
        battle, _, b = clash(soldier("5 A, lance"), target, place)
        return [losses(battle, b, hit=[1] * 5 + [6] * 20, save=2)[0] for _ in range(2)]

    assert rounds(dummy("30 B", Armour=3)) == [5, 0]
    spears = soldier("30 B, spear, -9 to hit, cannot attack", Armour=3)
    assert rounds(spears) == [0, 0]
    assert rounds(spears, FLANK) == [5, 0]


@pytest.mark.parametrize(("place", "lost"), [(FLANK, 2), (REAR, 0)])
def test_lances_work_whoever_charged_but_not_to_their_rear(place, lost):
    battle, a, _ = clash(dummy("10 A", Armour=3), soldier("10 B, lance"), place)
    assert losses(battle, a, hit=1, save=2) == [lost]


@proves("a6")
@pytest.mark.parametrize(
    ("a", "b", "place", "lost"),
    [
        ("5 A", "20 B", FRONT, 0),
        ("5 A", "20 B", FLANK, 5),
        ("5 A", "20 B", REAR, 5),
        ("5 A", "20 B, skirmish", FRONT, 5),
        ("5 A, skirmish", "20 B", REAR, 0),
    ],
)
def test_impetus_needs_ranks_and_an_open_enemy(a, b, place, lost):
    battle, _, target = clash(soldier(f"{a}, impetus"), dummy(b), place)
    assert [losses(battle, target, hit=4) for _ in range(2)] == [[lost], [0]]


@proves("a8")
@pytest.mark.parametrize(("terrain", "lost"), [([], 10), (WALL, 0)])
def test_an_obstacle_stops_lances_and_rams(terrain, lost):
    riders = soldier("5 A", melee=["1/3 Str(0), lance", "1/3 Str(2), ramming"])
    battle, _, b = clash(riders, dummy("20 B", Armour=3), terrain=terrain)
    assert losses(battle, b, hit=1, save=2) == [lost]


@proves("defending", "obstacle")
@pytest.mark.parametrize("defenders", ["20 B", "20 B, skirmish"])
def test_only_the_defender_of_an_obstacle_is_harder_to_hit_and_it_stays_so(defenders):
    battle, a, b = clash(soldier("20 A", Wounds=9), soldier(defenders), terrain=WALL)
    for _ in range(3):
        ours, theirs = losses(battle, a, b, hit=3)
        assert (ours >= 5, theirs) == (True, 0)
    assert losses(battle, b, hit=2) == [5]
    assert "Behind an obstacle" in battle.notes.rules_used().house


@proves("a33")
@pytest.mark.parametrize(
    ("kind", "ability", "lost"),
    [
        ("forest", "forester", 0),
        ("rocks", "rock climber", 0),
        ("rocks", "forester", 1),
        ("forest", "ignore terrain", 1),
        ("shallow water", "swim", 1),
    ],
)
def test_a_model_at_home_in_its_terrain_is_harder_to_hit(kind, ability, lost):
    battle, _, b = clash(soldier(), dummy(f"B, {ability}"), terrain=[piece(kind, 20, 21, 6, 3)])
    assert losses(battle, b, hit=3) == [lost]


@proves("a3")
@pytest.mark.parametrize(("line", "lost"), [("B", 0), ("B, fire sensitive", 1)])
def test_a_sensitive_model_takes_one_stronger_magical_hit(line, lost):
    battle, _, b = clash(soldier("A, fire"), dummy(line, Armour="3 fixed", Wounds=5))
    assert losses(battle, b, hit=1, save=3) == [lost]


@proves("a2")
def test_a_rider_and_its_mount_fight_and_fall_as_one_model():
    steed = {"stats": STATS | {"Move": 9, "Wounds": 2, "Armour": 3}, "melee": "2/3", "base": 2}
    battle, a, b = clash(hero("A, evasion 1", mount=steed), soldier("20 B"))
    assert (battle.speed(a), a.wounds) == (9, 3)
    # It has lost its Evasion, and so is hit on 3, and it saves on its mount's Armour.
    assert losses(battle, a, b, hit=3, save=[3, 3, 4]) == [1, 3]


@proves("a24")
def test_a_wounded_war_machine_keeps_its_attacks_and_wastes_multiple_wounds():
    engines = soldier("2 B", role="war machine", melee="3/3", Wounds=2)
    battle, a, b = clash(soldier(melee="1/3 Str(0), 3 wounds", Wounds=30, base=9), engines)
    assert losses(battle, a, b, hit=1) == [6, 2]
    battle.wound(b.members[0], 1, None)
    assert losses(battle, a, b, hit=1) == [3, 1]


@proves("a28")
def test_no_attack_strikes_last():
    """The two-handed weapon is the slow one of most games."""
    battle, a, b = clash(soldier("A, two-handed"), soldier())
    assert losses(battle, a, b, hit=1) == [1, 1]
    assert ww.fight(soldier("A, two-handed"), soldier()).outcome.both_destroyed == exactly("1/3")


@pytest.mark.parametrize("unit", [soldier("A, last strike"), soldier(melee="1/3, Last Strike")])
def test_last_strike_is_refused_with_what_happens_now(unit):
    with pytest.raises(InputError, match=r"(?s)removed by amendment A\.28.*together"):
        ww.cost(unit)


def beset(b, *attackers):
    battle, *units, target = scene(attackers, [(b, 20, 20)])
    for unit in units:
        meet(battle, unit, target)
    return battle, units, target


@proves("several-enemies")
def test_a_model_fights_one_enemy_and_those_to_the_front_come_first():
    battle, units, _ = beset(
        soldier("30 B, 5 wide"), *[(dummy("10 A"), *at) for at in (FRONT, FLANK)]
    )
    # Of the six models on its flank, the one at the corner is fighting to the front.
    assert losses(battle, *units, hit=1) == [5, 5]
    battle, units, _ = beset(soldier("7 B"), *[(dummy("10 A"), *at) for at in (FRONT, REAR)])
    assert losses(battle, *units, hit=1) == [5, 2]


def test_enemies_on_one_side_share_it():
    pair = (soldier("10 A"), 17.4, 16), (soldier("10 A"), 22.6, 16)
    battle, units, b = beset(soldier("30 B, 10 wide"), *pair)
    assert losses(battle, *units, b, hit=1) == [5, 5, 10]


def test_a_lone_monster_strikes_once_however_many_surround_it():
    sides = (dummy("10 A"), *FRONT), (dummy("10 A"), *REAR)
    battle, units, b = beset(soldier("B", melee="4/3", base=9, role="monster"), *sides)
    assert sum(losses(battle, *units, hit=1)) == thrown(battle, b) == 4


def champion(name="Hero"):
    return hero(f"{name}, {SURE}", melee="2/3", Wounds=5)


@proves("duels")
@pytest.mark.parametrize(("place", "lost"), [(FLANK, [0, 2]), (REAR, [2, 0])])
def test_a_character_must_take_on_a_monster_that_it_can_reach(place, lost):
    monster = dummy("Wyrm", role="monster", Wounds=9)
    battle, units, _ = beset(dummy("19 B", champion()), (dummy("10 A"), *FRONT), (monster, *place))
    assert losses(battle, *units) == lost


def test_a_character_takes_on_a_character_before_a_monster():
    monster, lord = dummy("Wyrm", role="monster", Wounds=9), hero(melee=[], Wounds=9)
    battle, units, _ = beset(dummy("19 B", champion()), (monster, *FRONT), (lord, 30, 20, WEST))
    assert losses(battle, *units) == [0, 2]


@pytest.mark.parametrize(
    ("answer", "place", "left"),
    [("troops", FRONT, [17, 5]), ("characters", FRONT, [20, 2]), ("characters", REAR, [17, 5])],
)
def test_a_monster_chooses_between_characters_and_troops(answer, place, left):
    players = Puppet(answers={"strike troops or characters": answer}), Puppet()
    led = dummy("20 B", hero(melee=[], Wounds=5))
    battle, _, b = clash(killer(3, role="monster"), led, place, players=players)
    melee_phase(battle)
    assert [member.wounds for member in b.members] == left


def test_the_tactician_sets_a_monster_on_a_dear_character_among_cheap_troops():
    led = dummy("40 B", hero(melee=[], Wounds=3))
    battle, _, b = clash(killer(3, role="monster"), led, players=("tactician", Puppet()))
    melee_phase(battle)
    assert (b.wounds, len(events(battle, "slain"))) == (40, 1)


def test_an_attacker_at_the_rear_follows_up_as_the_ranks_fall():
    battle, a, b = clash(soldier("10 A"), dummy("20 B"), REAR)
    assert [losses(battle, b, hit=1) for _ in range(3)] == [[5]] * 3
    assert b.foes == {a: "rear"}
