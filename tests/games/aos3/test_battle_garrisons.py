"""Defensible terrain."""

import pytest

import warwright as ww
from tests.games.aos3.declaring import bearer
from tests.games.aos3.scenes import A, Player, field, load, lost, play, scene
from tests.support import proves
from warwright.games.aos3.battle.garrisons import MAN_TERRAIN
from warwright.tabletop.geometry.measure import gap

POST = bearer("Post")
KEEP = {"defensible": [{"x": 30, "y": 15, "across": 6}]}


class Defender(Player):
    """Goes into any garrison that it is offered."""

    def choose(self, decision):
        return 1 if decision.question is MAN_TERRAIN else super().choose(decision)


def troops(count=10, **stats):
    return bearer(f"{count} Troops", **{"Wounds": 1, "Save": 4} | stats)


def manned(unit, enemy, y, *, enemy_player=None, **how):
    players = [Defender(**how.pop("answers", {})), enemy_player or Player()]
    battle, ours, theirs = scene([(unit, 30, 9)], [(enemy, 30, y)], players=players, **KEEP, **how)
    play(battle, "movement")
    return battle, ours, theirs


@proves("garrisons")
@pytest.mark.parametrize(
    ("unit", "y", "enemy_y", "across", "enters"),
    [
        (troops(15), 9, 40, 6, True),
        (troops(16), 9, 40, 6, False),
        (troops(30), 6, 40, 12, True),
        (troops(31), 6, 40, 12, False),
        (troops(1, Wounds=9), 9, 40, 6, True),
        (troops(1, Wounds=10), 9, 40, 6, False),
        (troops(10), 5, 40, 6, False),
        (troops(10), 9, 21, 6, False),
    ],
)
def test_a_unit_enters_if_it_is_near_and_fits(unit, y, enemy_y, across, enters):
    keep = {"defensible": [{"x": 30, "y": 15, "across": across}]}
    battle, ours, _ = scene([(unit, 30, y)], [(POST, 30, enemy_y)], players=[Defender()], **keep)
    play(battle, "movement")
    assert (ours.garrison is not None, ours.moved) == (enters, enters)


def test_every_model_of_a_garrison_shoots_from_its_walls():
    # The far wall is at 18, and the target's base starts 11.5" beyond it.
    battle, _, enemy = manned(troops(Attacks=1, Range=12), POST, 30)
    play(battle, "shooting")
    assert lost(enemy) == 10


@proves("garrison")
def test_a_garrison_is_in_cover_and_hard_to_hit():
    bow = bearer("Bow", Attacks=18, Range=24)
    target = bearer("20 Troops, garrison", Wounds=1, Save=4)
    assert ww.odds(bow, target, missile=True).damage.mean == pytest.approx(18 / 3 / 2 / 3)
    for dice, wounds in (({"hit": 4}, 0), ({"hit": 5, "save": 3}, 0), ({"hit": 5, "save": 2}, 10)):
        battle, unit, enemy = manned(troops(), bow, 30, dice=dice)
        battle.begin_turn(enemy.side)
        play(battle, "shooting")
        assert lost(unit) == wounds


def test_a_garrison_is_charged_at_its_walls_and_all_of_it_fights_back():
    charger = Player(charge="attempt")
    battle, unit, enemy = manned(
        troops(Attacks=1), POST, 25, enemy_player=charger, dice={"charge": 4}
    )
    battle.begin_turn(enemy.side)
    enemy.charge_target = unit
    play(battle, "charge", "combat")
    assert (enemy.charging, lost(enemy)) == (True, 10)


def test_a_garrison_leaves_in_a_later_turn_and_stands_near():
    battle, unit, enemy = manned(troops(), POST, 24, answers={"leave garrison": "leave"})
    keep = unit.garrison
    battle.begin_turn(A)
    play(battle, "movement")
    assert unit.garrison is None
    assert all(keep.shape.distance(x, y) + r <= 6 for x, y, r in unit.bases.discs)
    assert gap(unit.shape, enemy.shape) > 3


def test_a_unit_deploys_only_in_a_keep_of_its_own_zone():
    keep = {"defensible": [{"x": 30, "y": 5}], "deployment": 11}
    battle = field([(troops(),)], [(troops(),)], players=[Defender(), Defender()], **keep)
    load(battle, {"deployment, A": 6, "deployment, B": 1})
    battle.deploy_armies()
    assert [unit.side for unit in battle.units if unit.garrison] == [A]


@proves("demolition")
@pytest.mark.parametrize(("die", "slain"), [(1, 10), (2, 0)])
def test_a_monster_demolishes_a_keep(die, slain):
    monster, dice = bearer("Ogre", keywords=["Monster"]), {"Smash to Rubble": 3, "demolition": die}
    how = {"enemy_player": Player("Smash to Rubble"), "dice": dice}
    battle, unit, enemy = manned(troops(), monster, 24, **how)
    battle.place(enemy, enemy.shape.moved(0, -4))
    play(battle, "charge")
    assert (lost(unit), battle.defensible) == (slain, [])
    assert not any(each.garrison for each in battle.units)


@pytest.mark.parametrize("keep", [{"x": 2, "y": 20}, {"x": 30, "y": 20}])
def test_a_keep_off_the_table_or_on_an_objective_is_refused(keep):
    with pytest.raises(ww.InputError, match='within 1" of an'):
        field([(POST,)], [(POST,)], defensible=[keep], objectives=[{"x": 30, "y": 22}])


def test_a_garrison_has_no_chance_of_a_charge():
    assert ww.chance("charge", "10 Mortek Guard, garrison", distance=5).chance == 0
