"""Shooting on the table. What a shot needs is found by loading the dice with each face in turn."""

import pytest

import warwright as ww
from tests.battles.stage import Puppet, events, load_dice
from tests.games.arcana.helpers import dummy, hero, soldier
from tests.games.arcana.scenes import (
    applied,
    meet,
    next_turn,
    order,
    piece,
    play_turn,
    scene,
    thrown,
)
from tests.support import exactly, proves
from warwright.core.errors import InputError
from warwright.games.arcana.battle.phases.melee import melee_phase
from warwright.games.arcana.battle.phases.missiles import missile_phase
from warwright.tabletop.engine.orders import Advance, Charge

BOW = '20" 1/3 Str(0)'


def archer(line="Archer", missile=BOW, **keys):
    return dummy(line, missile=missile, **keys)


def needs(shooter, target, y=26, *, terrain=(), first=lambda *_: None, roll="hit"):
    """The highest face that hits, or that saves. From y = 10, 26 is 15" for two lone models."""
    wounding = []
    for face in range(1, 7):
        battle, a, b = scene([(shooter, 20, 10)], [(target, 20, y)], terrain=terrain)
        first(battle, a, b)
        load_dice(battle, **{"hit": 1, "save": 6, roll: face})
        before = b.wounds
        missile_phase(battle)
        wounding.append(b.wounds < before)
    return wounding.count(roll == "hit")


@proves("range-bands", "close-range", "long-range")
@pytest.mark.parametrize(
    ("inches", "number"), [(10, 4), (10.1, 3), (20, 3), (20.1, 2), (30, 2), (30.1, 0)]
)
def test_range_is_measured_between_the_nearest_edges(inches, number):
    assert needs(archer(), dummy(), 11 + inches) == number


@proves("moved", "natural")
def test_moving_spoils_all_but_natural_missiles():
    def step(battle, a, _):
        order(battle, a, Advance((20, 11)))

    assert needs(archer(), dummy(), first=step) == 2
    assert needs(archer(missile=f"{BOW}, natural"), dummy(), first=step) == 3


@proves("sight", "cover", "full-cover")
@pytest.mark.parametrize(
    ("terrain", "number"),
    [
        (piece("forest", 20, 26, 8, 4), 2),
        (piece("forest", 20, 10, 8, 4), 3),
        (piece("forest", 20, 18, 8, 4), 0),
        (piece("hill", 20, 18, 8, 4), 0),
        (piece("rocks", 20, 18, 8, 4), 3),
        (piece("wall", 20, 25, 8), 2),
        (piece("wall", 20, 23, 8), 3),
        (piece("wall", 20, 27, 8), 3),
        (piece("battlements", 20, 25, 8), 1),
    ],
)
def test_terrain_hides_and_covers(terrain, number):
    assert needs(archer(), dummy(), terrain=[terrain]) == number


def test_a_high_flyer_is_seen_over_anything_and_is_six_inches_farther():
    def soar(battle, _, b):
        order(battle, b, Advance((20, 26), high=True))

    hill = [piece("hill", 20, 18, 8, 4)]
    assert needs(archer(), dummy(Fly=9), terrain=hill, first=soar) == 2


@proves("who-shoots")
@pytest.mark.parametrize(
    ("line", "heading", "dice"), [("20 A, 6 wide", 90, 12), ("20 A, 6 wide", 0, 0), ("20 A", 0, 20)]
)
def test_two_ranks_shoot_to_their_front_and_every_skirmisher_all_round(line, heading, dice):
    battle, a, _ = scene([(archer(line), 20, 10, heading)], [(dummy("30 B"), 20, 26)])
    missile_phase(battle)
    assert thrown(battle, a) == dice


def test_both_sides_shoot_at_once():
    battle, a, b = scene([(archer(), 20, 10)], [(archer(), 20, 26)])
    load_dice(battle, hit=1, save=6)
    missile_phase(battle)
    assert (a.present, b.present) == (False, False)


@proves("a9")
def test_a_big_block_is_no_easier_to_hit():
    assert needs(archer(), dummy("60 B, 10 wide")) == needs(archer(), dummy("5 B")) == 3
    assert ww.odds(archer(), dummy("60 B"), missile=True).damage.mean == exactly("1/2")


@proves("a19", "a20")
def test_armour_6_against_missiles_is_no_immunity():
    proof = dummy("5 B, missile armour 4", Armour=2)
    assert needs(archer(), proof, roll="save") == 5
    assert needs(archer(missile='20" 1/3 Str(2)'), proof, roll="save") == 4
    assert ww.odds(archer(), proof, missile=True).damage.mean == exactly("1/12")


@pytest.mark.parametrize("unit", [dummy("B, missile immune"), dummy(rules=["Missile Immunity"])])
def test_missile_immunity_is_refused_with_what_replaced_it(unit):
    with pytest.raises(InputError, match=r"(?s)removed by amendment A\.19.*missile armour"):
        ww.cost(unit)


@proves("a16")
@pytest.mark.parametrize(
    ("screens", "shoots"),
    [
        ([("18 S, skirmish", 24)], True),
        ([("18 S, skirmish", 25.5)], False),
        ([("18 S", 16)], False),
        ([("18 S, skirmish", 14), ("18 T, skirmish", 20)], False),
    ],
)
def test_a_unit_shoots_through_one_friendly_screen_within_twelve_inches(screens, shoots):
    friends = [(dummy(line), 20, y) for line, y in screens]
    battle, a, *_ = scene([(archer(), 20, 10), *friends], [(dummy(), 20, 34)])
    missile_phase(battle)
    assert thrown(battle, a) == shoots


@proves("a13")
@pytest.mark.parametrize(
    ("hit", "again", "enemies", "friends"), [(3, 1, 5, 0), (4, 3, 0, 5), (4, 4, 0, 0)]
)
def test_the_archers_of_the_text_fire_into_combat_on_3(hit, again, enemies, friends):
    """Skill 4 at close range would hit on 5."""
    battle, _, friend, enemy = scene(
        [(archer("5 A", '20" 1/4 Str(0)'), 10, 21), (dummy("20 F"), 20, 15)],
        [(dummy("20 B"), 20, 21)],
    )
    meet(battle, friend, enemy)
    load_dice(battle, hit=hit, hit_friends=again)
    missile_phase(battle)
    assert (20 - enemy.wounds, 20 - friend.wounds) == (enemies, friends)
    assert "Firing into combat" in applied(battle)


def turns_with_shots(missile, turns=5):
    battle, *_ = scene([(archer(missile=missile), 20, 10)], [(dummy("30 B"), 20, 26)], turn=1)
    for _ in range(turns):
        missile_phase(battle)
        next_turn(battle)
    return [event["turn"] for event in events(battle, "shoot")]


@proves("a15", "a21", "a32")
def test_reloading_and_limited_shots():
    assert turns_with_shots("crossbow") == [1, 2, 3, 4, 5]
    assert turns_with_shots("heavy crossbow") == [1, 3, 5]
    assert turns_with_shots(f"{BOW}, shots(2)") == [1, 2]


@proves("a25", "characters-hit")
def test_missiles_strike_a_character_only_once_its_troops_are_gone():
    magical = archer("10 A", f"{BOW}, magical, artillery")
    battle, _, b = scene([(magical, 20, 10)], [(dummy("5 B", hero(Wounds=12)), 20, 26)])
    load_dice(battle, hit=1)
    missile_phase(battle)
    assert [member.wounds for member in b.members] == [0, 12]
    next_turn(battle)
    missile_phase(battle)
    assert b.wounds == 2


@proves("stand-and-shoot", "charge-shots")
def test_a_charged_unit_shoots_at_normal_range_and_spends_a_shot():
    for face, lost in ((3, 5), (4, 0)):
        javelins = archer("5 B", f"{BOW}, shots(1)")
        battle, a, b, _ = scene([(dummy("20 A"), 20, 20)], [(javelins, 20, 26), (dummy(), 60, 40)])
        load_dice(battle, hit=face)
        order(battle, a, Charge(b))
        assert (20 - a.wounds, list(b.foes)) == (lost, [a])
        battle.disengage(b)
        for _ in range(2):
            missile_phase(battle)
            next_turn(battle)
        assert thrown(battle, b) == 5


@pytest.mark.parametrize(("missile", "dice"), [("javelin", 5), ("bow", 0)])
def test_a_charger_shoots_only_natural_missiles(missile, dice):
    battle, a, b = scene([(archer("5 A", missile), 20, 21)], [(dummy("20 B"), 20, 26)])
    order(battle, a, Charge(b))
    missile_phase(battle)
    assert thrown(battle, a) == dice


def dragon_under_fire(*shooters):
    dragon = soldier("Dragon", missile='12" 1/3 Str(0), natural', base=9, Fly=20, Wounds=40)
    places = [(36, 14), (25, 24), (47, 24)]
    units = [(unit, *place) for unit, place in zip(shooters, places, strict=False)]
    players = Puppet(), Puppet(aims=lambda _: False)
    battle, *_, host = scene(units, [(dragon, 36, 24)], players=players)
    order(battle, host, Advance((36, 24), high=True))
    load_dice(battle, hit=6)
    missile_phase(battle)
    return battle, host


TEN_BOWS, JAVELINS = archer("10 Bows", "bow"), archer("20 Javelins", "javelin")


@proves("a29")
def test_the_dragon_of_the_text_is_disrupted_once_and_not_from_long_range():
    battle, _ = dragon_under_fire(TEN_BOWS, JAVELINS, archer("30 Bows", "bow"))
    kinds = [e["kind"] for e in battle.log.events if e["kind"] in ("shoot", "disrupt")]
    assert kinds == ["shoot", "disrupt", "shoot", "shoot"]
    battle, unit = dragon_under_fire(JAVELINS)
    assert (len(events(battle, "shoot")), unit.states()) == (1, ["flying high"])
    assert "disrupted" in dragon_under_fire(archer("9 Bows", "bow"))[1].states()
    assert "disrupted" not in dragon_under_fire(archer("8 Bows", "bow"))[1].states()


@pytest.mark.parametrize(
    ("shot_again", "hits"), [(False, [False, True, True]), (True, [False, False, True])]
)
def test_the_dragon_has_less_skill_until_the_end_of_the_following_turn(shot_again, hits):
    battle, unit = dragon_under_fire(TEN_BOWS)
    (bows,) = battle.own(unit.side.other)
    battle.players[unit.side].aims = lambda _: True
    found = []
    for turn in range(3):
        battle.players[bows.side].aims = lambda _, turn=turn: shot_again and not turn
        # It is at long range, so skill 3 hits on 2, and skill 2 does not.
        load_dice(battle, hit=2, save=6, Morale=1)
        before = bows.wounds
        play_turn(battle)
        found.append(bows.wounds < before)
    assert found == hits


def test_the_harpies_of_the_text_are_disrupted_for_one_melee_phase():
    harpies = soldier("20 Harpies", Fly=12)
    battle, a, b = scene([(harpies, 20, 16)], [(archer("22 Archers", "bow"), 20, 26)])
    load_dice(battle, hit=[1] * 4 + [6] * 18, save=6)
    order(battle, a, Charge(b))
    assert (a.models, a.states()) == (16, ["disrupted"])
    load_dice(battle, hit=3)
    melee_phase(battle)
    assert (b.models, a.states()) == (22, [])
    next_turn(battle)
    melee_phase(battle)
    assert b.models == 22 - 16
