"""Several characters a side. The reference sheet has each take on one who is not yet fighting."""

import pytest

import warwright as ww
from tests.battles.stage import EAST, Puppet
from tests.games.arcana.helpers import SURE, dummy, hero, killer, soldier
from tests.games.arcana.scenes import applied, meet, scene
from tests.support import exactly, proves
from warwright.combat.state import Side
from warwright.core.errors import LimitError
from warwright.games.arcana.battle.duels import DUEL
from warwright.games.arcana.battle.phases.melee import melee_phase
from warwright.games.arcana.battle.phases.morale import morale_needed

FRONT, FLANK = (20, 12), (10, 20, EAST)


def champion(name, blows=0, **keys):
    """It deals just so many wounds a round, and has 9."""
    if not blows:
        return hero(name, melee=[], **{"Wounds": 9} | keys)
    return hero(f"{name}, {SURE}", melee=f"{blows}/3", **{"Wounds": 9} | keys)


class Duellist(Puppet):
    """It makes the pairs that it is told to, and otherwise the first on offer."""

    def __init__(self, *wanted):
        super().__init__()
        self.wanted, self.offers = wanted, []

    def routine(self, decision):
        if decision.question is not DUEL:
            return super().routine(decision)
        self.offers.append(labels := [str(option.subject) for option in decision.options])
        return next((n for n, label in enumerate(labels) if label in self.wanted), 0)


def fought(a, *enemies, players=None, first=Side.A):
    """A stands at (20, 20) facing south, and each enemy charges it from a place."""
    players = players or (Duellist(), Duellist())
    battle, ours, *theirs = scene([(a, 20, 20, 270)], enemies, players=players)
    for unit in theirs:
        meet(battle, unit, ours)
    battle.first = first
    melee_phase(battle)
    return battle, ours, *theirs


def lost(unit):
    return [member.full_wounds - member.wounds for member in unit.members]


def led(name, *characters):
    return dummy(f"10 {name}", *characters), *FRONT, 90


@proves("duels", "pairing-off")
@pytest.mark.parametrize(
    ("wanted", "first", "ours", "theirs"),
    [
        ((), Side.A, [0, 3, 4], [0, 1, 2]),
        (("One takes on Four",), Side.A, [0, 4, 3], [0, 2, 1]),
        (("One takes on Four",), Side.B, [0, 3, 4], [0, 1, 2]),
    ],
)
def test_the_side_that_moved_first_makes_the_pairs(wanted, first, ours, theirs):
    a = dummy("10 A", champion("One", 1), champion("Two", 2))
    b = led("B", champion("Three", 3), champion("Four", 4))
    battle, a, b = fought(a, b, players=(Duellist(*wanted), Duellist()), first=first)
    assert (lost(a), lost(b)) == (ours, theirs)
    assert "How characters pair off" in applied(battle)


@pytest.mark.parametrize(("target", "theirs"), [("Three", [0, 3]), ("B", [2, 1])])
def test_a_character_left_over_gangs_up_or_strikes_troops(target, theirs):
    player = Duellist("One takes on Three", f"Two takes on {target}")
    a = dummy("10 A", champion("One", 1), champion("Two", 2))
    _, _, b = fought(a, led("B", champion("Three")), players=(player, Duellist()))
    assert lost(b) == theirs
    assert player.offers[1:] == [["Two takes on Three", "Two takes on B"]]


def test_the_characters_of_one_unit_pair_off_with_those_of_two():
    a = dummy("20 A", champion("One", 1), champion("Two", 2))
    flanker = champion("Four", 4), *FLANK
    players = Duellist("One takes on Four"), Duellist()
    _, a, b, lone = fought(a, led("B", champion("Three", 3)), flanker, players=players)
    assert (lost(a), lost(b), lost(lone)) == ([0, 4, 3], [0, 2], [1])


def test_a_second_character_must_take_on_the_monster_under_a_rider():
    a = dummy("10 A", champion("One", 1), champion("Two", 2))
    ridden = dummy("Wyrm", champion("Rider"), role="monster", Wounds=9, base=4)
    assert lost(fought(a, (ridden, *FRONT))[2]) == [2, 1]
    hurt = ww.odds(a, dummy("Wyrm", champion("Rider", Wounds=1), role="monster", Wounds=9, base=4))
    assert hurt.damage.mean == exactly(3)


def test_the_computer_sets_a_monster_on_the_character_who_is_nearest_to_death():
    b = dummy("60 B", champion("Three"), champion("Four", Wounds=4)), *FRONT, 90
    battle, _, b = fought(killer(3, role="monster"), b, players=("tactician", Puppet()))
    assert lost(b) == [0, 0, 3]
    assert "Duels" in applied(battle)


def test_the_computer_sets_its_best_blade_on_the_character_that_it_can_kill():
    a = dummy("10 A", champion("Squire", 1), champion("Knight", 3))
    b = led("B", champion("Ogre"), champion("Mage", Wounds=3))
    assert lost(fought(a, b, players=("tactician", Puppet()))[2]) == [0, 1, 3]


@pytest.mark.parametrize(("rival", "fear"), [("Calm", 0), ("Timid", 3)])
def test_only_a_fearsome_character_that_fights_a_fearless_one_loses_its_hold(rival, fear):
    """A.31. Twelve in ranks give each side a bonus of 2, and a penalty of 2."""
    a = dummy("10 A", champion("Dread", rules=["fearsome 3"]), champion("Plain"))
    calm, timid = champion("Calm", Morale="7 fearless"), champion("Timid")
    players = Duellist(f"Dread takes on {rival}"), Duellist()
    battle, _, b = fought(a, led("B", calm, timid), players=players)
    assert morale_needed(battle, b) == 7 - fear


@pytest.mark.parametrize(("calm_first", "breaks"), [(True, "15/36"), (False, "30/36")])
def test_the_same_holds_in_a_fight(calm_first, breaks):
    """B must test, on 7 or on 4. It fails on 15 or on 30 of the 36 rolls."""
    a = dummy("10 A", dummy("Dread", rules=["fearsome 3"]), dummy("Plain"))
    rivals = [dummy("Calm", Morale="7 fearless"), dummy("Timid")]
    b = dummy("10 B, Unending Nightmare", *(rivals if calm_first else rivals[::-1]))
    assert ww.fight(a, b, rounds=1).outcome.a == exactly(breaks)


def test_a_fight_of_too_many_pairs_is_refused_at_once():
    crowd = dummy("3 A", *[hero() for _ in range(5)])
    with pytest.raises(LimitError, match="fewer characters"):
        ww.fight(crowd, crowd)
    assert ww.odds(crowd, crowd).damage.mean == exactly("5/2")


def test_two_pairs_of_heroes_in_a_fight():
    """Each kills on a half. All four die with chance m22, where m11 = 1/3.

    Two against one become one against one on 1/8 and stay as they are on 1/8, so m21 = 1/21.
    Of 16 first rounds, 1 kills nobody, 1 everybody, 4 one a side, and 4 one in all.
    So m22 = (1 + 4/3 + 4/21) / 15.
    """
    keys = {"Morale": "7 fearless", "role": "character"}
    a, b = (soldier(name, soldier("Second", **keys), **keys) for name in "AB")
    fight = ww.fight(a, b, house={"settings": {"fearless": "free"}})
    assert fight.outcome.both_destroyed == exactly("53/315")
