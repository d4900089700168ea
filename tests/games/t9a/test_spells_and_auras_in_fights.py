"""What ends when a character falls, blows aimed at each step, and spells that need a table."""

from fractions import Fraction as F

import pytest

import warwright as ww
from tests.battles.regiments import meet, melee_phase
from tests.games.t9a.helpers import PART, STATS, dummy, hero, soldier
from tests.games.t9a.scenes import scene
from tests.support import exactly, made

SURE = "auto-hit, auto-wound, unbreakable"


def test_an_aura_ends_with_the_round_in_which_its_giver_falls():
    """The killer falls only to four wounds: two on 4+ while the lord lives, and two on 5+."""
    killer = hero(f"Killer, {SURE}", HP=4, Agi=1, Res=4)
    lord = hero("Lord, unbreakable, whole unit: +1 strength", Att=0)
    unit = soldier("2 B, auto-hit, unbreakable", lord)
    assert ww.fight(killer, unit, rounds=2).outcome.b == exactly(F(1, 4) * F(1, 9))


def test_later_blows_are_aimed_anew_once_earlier_ones_have_slain_a_character():
    parts = [{"name": name, "stats": PART | {"Agi": agi}} for name, agi in (("A", 5), ("B", 2))]
    keys = {"base": 20, "points": 50, "category": "Character", "stats": STATS, "parts": parts}
    lords = [hero(f"Lord {n}, unbreakable", Att=0) for n in (1, 2)]
    battle, unit, foe = scene(
        [(made("t9a", f"Killer, {SURE}", **keys), 20, 10)],
        [(dummy("10 B, unbreakable", *lords), 20, 24)],
    )
    meet(battle, unit, foe, charging=False)
    melee_phase(battle)
    assert [member.models for member in foe.members] == [10]


@pytest.mark.parametrize("spell", ["Inescapable Doom", "Wall of Lead", "Fountain of Youth"])
def test_a_fight_names_a_spell_that_does_nothing_in_it(spell):
    result = ww.fight(soldier(f"5 A, {spell}"), dummy("5 B"))
    assert any(spell in each for each in result.rules.ignored)


def test_clouded_sight_stops_shots_and_charges_beyond_12_inches():
    with pytest.raises(ww.InputError, match='sees only 12"'):
        ww.odds("12 State Marksmen, Clouded Sight", "20 Ghouls", missile=True, distance=13)
    chances = [ww.chance("charge", soldier("A, Clouded Sight"), distance=n) for n in (12, 13)]
    assert [each.chance for each in chances] == [exactly(F(1, 2)), 0]


def test_a_machine_of_ones_own_is_told_what_it_lacks():
    stats = {stat: value for stat, value in (STATS | PART).items() if stat != "Aim"}
    weapons = {"Bolt": ["range 48", "shots have strength 3"]}
    gun = made("t9a", "Gun", base=60, stats=stats, rules=["War Machine"], weapons=weapons)
    with pytest.raises(ww.InputError, match="no Aim"):
        ww.odds(gun, dummy("5 B"), missile=True)
