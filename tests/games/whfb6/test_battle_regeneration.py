"""Regeneration on the table: when it is rolled, and whose wounds come back."""

import pytest

from tests.battles.regiments import A, margins, melee_phase, said, thrown
from tests.battles.stage import load_dice, play_phase
from tests.games.whfb6.helpers import KILLER, dummy, soldier
from tests.games.whfb6.machines import machine
from tests.games.whfb6.scenes import duel, scene
from tests.games.whfb6.test_battle_challenges import engaged
from tests.games.whfb6.test_battle_machines import facing as under_fire
from tests.games.whfb6.test_battle_machines import fires
from tests.games.whfb6.test_rules_together import has_champion
from tests.games.whfb6.troop_types import hero
from tests.games.whfb6.wizards import cast, crowd, facing, knowing


def trolls(models):
    return dummy(f"{models} Trolls, Regeneration, Unbreakable", W=3)


def shot_at(target, second="", regeneration=6):
    """Two volleys of four wounds each."""
    bows = [
        soldier(f"4 {name}, bow, {KILLER}, {more}") for name, more in (("A", ""), ("B", second))
    ]
    battle, *_, unit = scene([(bows[0], 17, 14), (bows[1], 23, 14)], [(target, 20, 24)])
    battle.active = A
    load_dice(battle, regeneration=regeneration)
    play_phase(battle, "shooting")
    return battle, unit


@pytest.mark.parametrize(("second", "left"), [("", 12), ("Flaming attacks", 4)])
def test_later_flames_stop_the_wounds_of_an_earlier_volley_coming_back(second, left):
    battle, unit = shot_at(trolls(4), second)
    assert unit.wounds == left
    assert not said(battle, "fail to harm")


def test_shots_that_slay_outright_are_not_regenerated():
    # Four of the six are slain for good, and no more than the other four wounds come back.
    assert shot_at(trolls(6), "each hit slays")[1].wounds == 6


def test_the_slain_return_to_the_ranks_at_the_end_of_the_phase():
    battle, unit = shot_at(trolls(4))
    assert said(battle, "Regeneration restores 8 of 8")
    assert 2 * unit.shape.half_width == pytest.approx(4 * 20 / 25.4)


def test_a_model_rolls_for_no_more_than_its_own_wounds_in_a_phase():
    battle, unit = shot_at(trolls(1), regeneration=[6, 1, 1, 1])
    assert (unit.wounds, len(thrown(battle, "regeneration"))) == (1, 3)


def test_a_later_spell_of_flames_stops_an_earlier_one_being_regenerated():
    second = knowing("Fire Ball"), 26, 10
    battle, *_, unit = facing("Dark Hand of Death", trolls(4), friends=[second])
    cast(battle, regeneration=6, casting=[5] * 8)
    assert unit.wounds == 12 - 3 - 3
    assert said(battle, "Fire Ball kills 1 of Trolls")


def champions(wounds):
    return dummy("3 B, champion, Regeneration, Unbreakable, -1 attack", W=wounds)


def struck(blows, faces, more="", wounds=3, ask=("aim blows", "champion")):
    """A lord's sure blows at the champion of three models, who then roll `faces` to regenerate."""
    lord = hero(f"Lord, Unbreakable, {KILLER}, {more}", A=blows)
    battle, _, unit = engaged(lord, champions(wounds), dict([ask]))
    load_dice(battle, regeneration=faces)
    melee_phase(battle)
    return battle, unit


def state_of(unit):
    return unit.wounds, has_champion(unit), unit.members[0].champion_lost


@pytest.mark.parametrize(
    ("blows", "faces", "more", "state", "lost"),
    [
        (2, [4, 3], "", (9, True, 1), 1),
        (2, [4, 4], "", (9, True, 0), 0),
        (3, [1, 4, 1], "", (9, True, 2), 2),
        (3, [1, 1, 1], "", (6, False, 0), 3),
        (1, [], "each hit slays", (6, False, 0), 3),
        (2, [], "Flaming attacks", (9, True, 2), 2),
        (3, [], "Flaming attacks", (6, False, 0), 3),
    ],
)
def test_a_champion_regenerates_his_own_wounds(blows, faces, more, state, lost):
    battle, unit = struck(blows, faces, more)
    assert state_of(unit) == state
    assert len(thrown(battle, "regeneration")) == len(faces)
    assert bool(said(battle, "is slain")) != has_champion(unit)
    # The lord is outnumbered.
    assert margins(battle) == [lost - 1]


def test_a_champion_does_not_roll_for_the_wounds_of_an_earlier_round():
    battle, unit = struck(2, [1, 1, 4])
    melee_phase(battle)
    assert (state_of(unit), len(thrown(battle, "regeneration"))) == ((9, True, 2), 3)


@pytest.mark.parametrize(("face", "margin"), [(4, -1), (3, 3)])
def test_a_champion_who_rises_in_a_challenge_gives_no_overkill(face, margin):
    battle, unit = struck(4, [face], wounds=1, ask=("issue a challenge", "Lord"))
    assert margins(battle) == [margin]
    assert has_champion(unit) == bool(unit.members[0].rival) == (face == 4)


@pytest.mark.parametrize(("face", "state"), [(4, (30, True, 0)), (3, (29, False, 0))])
def test_a_champion_whom_a_spell_slays_may_rise_at_the_end_of_the_phase(face, state):
    battle, _, unit = facing("'Eadbutt", crowd("champion, Regeneration"))
    cast(battle, aim=lambda use: use.detail, regeneration=face)
    assert state_of(unit) == state


def test_a_champion_regenerates_the_wounds_of_a_cannonball():
    battle, _, unit = under_fire(machine("Cannon"), champions(3))
    fires(battle, artillery=3, bounce=5, damage=3, regeneration=[4, 4, 1])
    assert state_of(unit) == (9, True, 1)


def test_a_model_that_is_slain_outright_does_not_rise_by_its_earlier_wound():
    hand = hero("Hand, auto-hit, each hit slays, Unbreakable", I=1)
    ours = soldier(f"1 A, Unbreakable, {KILLER}", hand, I=5)
    assert duel(ours, trolls(3), charger=None, regeneration=6)[2].wounds == 6
