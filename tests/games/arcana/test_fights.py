"""Strike order, morale, regeneration, characters and pursuit, worked out from the rules."""

from fractions import Fraction as F

import pytest

import warwright as ww
from tests.games.arcana.helpers import SURE, dummy, hero, killer, soldier, two_d6
from tests.support import assert_interpreters_agree, assert_pmf, exactly, melee_of, proves


def breaks(a, b, **how):
    """The chance that B breaks in the first round."""
    return ww.fight(a, b, rounds=1, **how).rounds[0].b_breaks


def left(a, b, rounds=1, **how):
    return ww.fight(a, b, rounds=rounds, **how).survivors.b


@proves("strike-order", "first-strike")
def test_first_strike_wins_an_even_duel_two_times_in_three():
    assert ww.fight(soldier("A, first strike"), soldier()).outcome.a == exactly(F(2, 3))
    assert ww.fight(soldier("A, Quicksilver"), soldier()).outcome.a == exactly(F(2, 3))
    both = ww.fight(soldier("A, first strike"), soldier("B, first strike")).outcome
    assert both.both_destroyed == exactly(F(1, 3))


def test_a_lance_strikes_first_only_in_the_first_round():
    assert ww.fight(soldier("A, lance"), soldier()).outcome.a == exactly(F(1, 2) + F(1, 4) / 3)


def test_long_weapons_strike_first_only_to_their_front_and_lances_not_to_their_rear():
    raider = soldier(f"A, {SURE}")
    for weapon, how, both_strike in [
        ("spear", {}, False),
        ("spear", {"flank": True}, True),
        ("lance", {"flank": True}, False),
        ("lance", {"rear": True}, True),
    ]:
        found = left(raider, soldier(f"10 B, {weapon}, {SURE}"), charge="a", **how)
        assert_pmf(found, {10 - both_strike: 1})


def test_a_ram_strikes_even_if_first_strike_has_slain_it():
    ram, pike = soldier(f"A, ramming, {SURE}"), soldier(f"B, first strike, {SURE}")
    assert ww.fight(ram, pike, charge="a").outcome.both_destroyed == exactly(1)
    assert ww.fight(ram, pike, charge="b").outcome.b == exactly(1)


def test_corrosion_deepens_each_round():
    found = ww.fight(soldier("A, auto-hit"), dummy("B, Corrosion", Armour=3))
    assert [each.reached for each in found.rounds] == exactly([1, F(2, 6), F(2, 36)])


@proves("morale-test", "numbers", "morale-triggers")
def test_a_unit_tests_on_losing_a_quarter():
    # 15 are left, for +2, and five wounds are -2.
    assert breaks(killer(5), dummy("20 B")) == exactly(1 - two_d6(7))
    assert breaks(killer(4), dummy("20 B")) == 0
    house = {"settings": {"morale-triggers": 20}}
    assert breaks(killer(4), dummy("20 B"), house=house) == exactly(1 - two_d6(7 + 2 - 2))


def test_both_sides_can_break_at_once():
    found = ww.fight(*(soldier(f"10 {name}, {SURE}") for name in "AB"), rounds=1)
    assert found.outcome.both_destroyed == exactly((1 - two_d6(5)) ** 2)


def test_nobody_tests_once_the_enemy_is_wiped_out():
    assert ww.fight(killer(2, Wounds=1), killer(1, Wounds=3)).outcome.b == exactly(1)


@proves("a10", "superior")
def test_any_wound_from_a_superior_enemy_forces_a_test():
    def one_wound(line):
        return dummy(line, hero(f"Hero, {SURE}"))

    assert breaks(one_wound("17 A"), dummy("19 B, skirmish")) == exactly(1 - two_d6(7 + 1 - 3))
    assert breaks(one_wound("17 A"), dummy("20 B, skirmish")) == 0
    assert breaks(one_wound("59 A"), dummy("10 B")) == 0
    for side in ("flank", "rear"):
        found = breaks(one_wound("5 A"), dummy("19 B"), charge="a", **{side: True})
        assert found == exactly(1 - two_d6(7 + 3 - 1))


def test_ranks_impose_their_numbers_only_to_their_front():
    spearmen = soldier(f"12 A, 6 wide, {SURE}")
    # Two fight to the flank, and leave two of the four.
    assert breaks(spearmen, dummy("4 B"), charge="b", flank=True) == exactly(1 - two_d6(7 - 1))


@proves("a31", "veil-of-dread")
def test_fearsome_lowers_the_morale_of_all_but_the_immune():
    assert breaks(killer(1, "A, fearsome 2"), dummy("4 B")) == exactly(1 - two_d6(5))
    assert breaks(killer(1, "A, fearsome 2"), dummy("4 B, fearsome")) == exactly(1 - two_d6(7))
    assert breaks(killer(1, "A, fearsome 2"), dummy("4 B, Veil of Dread")) == exactly(1 - two_d6(4))


@proves("unending-nightmare")
def test_unending_nightmare_forces_a_test_in_every_round():
    assert ww.fight(dummy(), dummy("B, Unending Nightmare")).mean_rounds == exactly(F(36, 15))


@pytest.mark.parametrize(
    ("option", "morale"),
    [
        pytest.param("fearless", 9, marks=proves("fearless-model")),
        pytest.param("berserk", 9, marks=proves("berserk")),
        pytest.param("Fervour", 9, marks=proves("fervour")),
        pytest.param("Litany of Courage", 9, marks=proves("litany-of-courage")),
        pytest.param("surrounded", 8, marks=proves("a18")),
    ],
)
def test_those_who_stay_lose_a_wound_for_each_point_of_failure(option, morale):
    found = left(killer(2, "A, fearsome"), dummy(f"7 B, {option}", Morale=10))
    failing = {5 - n: two_d6(morale + n) - two_d6(morale + n - 1) for n in range(1, 5)}
    assert_pmf(found, {5: two_d6(morale), **failing})


@proves("fearless")
def test_a_house_file_says_what_fearless_costs():
    free, flee = ({"settings": {"fearless": choice}} for choice in ("free", "flee"))
    assert_pmf(left(killer(2), dummy("7 B, fearless"), house=free), {5: 1})
    assert breaks(killer(2), dummy("7 B, fearless"), house=flee) == exactly(1 - two_d6(6))
    assert breaks(killer(2), dummy("7 B, berserk"), house=flee) == 0


@proves("a34", "regen-overkill")
def test_the_troll_of_the_text_needs_two_of_four_dice_to_come_back():
    troll = dummy("Troll, regeneration", Wounds=3)
    assert_pmf(left(killer(4), troll), {0: F(5, 16), 1: F(11, 16)})
    assert_pmf(left(killer(7), troll), {0: F(31, 32), 1: F(1, 32)})
    assert_pmf(left(killer(8), troll), {0: 1})


def test_the_hydra_of_the_text_rolls_five_dice_and_not_nine():
    hydra = dummy("Hydra, regeneration, 8 wounds lost", Wounds=10)
    assert_pmf(left(killer(2), hydra), {0: F(1, 32), 1: F(31, 32)})


def test_regenerated_wounds_do_not_count_against_morale():
    troll = dummy("Troll, regeneration", Wounds=3)
    assert breaks(killer(1), troll) == exactly((1 - two_d6(7)) / 2)


@proves("regen-pooled")
def test_several_regenerating_models_pool_what_they_regain():
    # Four dice for two slain trolls. The three slain earlier stay dead.
    trolls = dummy("6 B, regeneration, 6 wounds lost", Wounds=2)
    assert_pmf(left(killer(4), trolls), {1: F(1, 16), 2: F(10, 16), 3: F(5, 16)})


@proves("troops-first", "a5")
def test_a_character_is_struck_last_and_its_wounds_count():
    found = ww.fight(killer(2), dummy("2 B", hero(melee=[], Wounds=4, Morale=9)), rounds=2)
    first = 1 - two_d6(9 - 1)
    assert [each.b_breaks for each in found.rounds] == exactly([first, (1 - first) * first])


@proves("duels")
def test_a_character_must_fight_a_character_and_a_monster_need_not():
    unit = dummy("20 B", hero(melee=[], Wounds=3))
    assert_pmf(left(killer(3, role="character"), unit), {20: 1})
    assert_pmf(left(killer(3, role="character"), unit, rounds=2), {17: 1})
    assert_pmf(left(killer(3, role="monster"), unit), {18: 1})
    assert_pmf(left(killer(3, role="character"), unit, charge="a", rear=True), {18: 1})
    assert_pmf(ww.odds(killer(4, role="character"), unit).lost, {3: 1})


def test_a_fearsome_character_frightens_nobody_while_it_fights_a_fearless_one():
    villain = killer(2, "A, fearsome 3", role="character")
    brave, plain = (dummy("4 B", hero(line, melee=[], Wounds=3)) for line in ("H, fearless", "H"))
    assert breaks(villain, brave) == exactly(1 - two_d6(6))
    assert breaks(villain, plain) == exactly(1 - two_d6(3))


@pytest.mark.parametrize("models", [5, 150])
def test_characters_duel_in_a_fight_of_any_size(models):
    ours = dummy(f"{models} A, 5 wide", killer(1, role="character", Wounds=1))
    theirs = dummy(f"{models} B, 5 wide", hero(melee=[]))
    found = ww.fight(ours, theirs, rounds=2)
    # The champion kills the hero, and only then one of the troops.
    assert found.survivors.b.mean == exactly(models - 1)
    guarded = dummy(f"{models} B, 5 wide", hero(melee=[], Wounds=3))
    assert ww.fight(ours, guarded, rounds=2).survivors.b.mean == exactly(models + 1)


def test_a_fight_too_big_for_its_duels_is_refused():
    led = "200 March Swords, with (Margrave)"
    with pytest.raises(ww.InputError, match="with its duels this fight has 646,416 states"):
        ww.fight(led, led)


def test_a_healing_fight_that_outlasts_the_work_allowed_is_refused(monkeypatch):
    monkeypatch.setattr("warwright.combat.exact.sweep.MOST_WORK", 1)
    monkeypatch.setattr("warwright.combat.exact.fight.check_work", lambda *_: None)
    with pytest.raises(ww.InputError, match="too long to follow"):
        ww.fight(soldier("30 A, Rebirth"), soldier("30 B, Rebirth"))


def test_the_losses_of_standing_firm_pass_on_to_a_duelling_character():
    unit = dummy("B, fearless, Unending Nightmare", hero(melee=[], Wounds=2), Morale=9)
    found = left(hero(melee=[]), unit)
    assert_pmf(found, {2: two_d6(9), 1: two_d6(11) - two_d6(9), 0: 1 - two_d6(11)})


def test_a_spell_on_a_unit_covers_its_character():
    found = ww.odds(dummy("5 A, Holy Strength", hero()), dummy("5 B", Armour=3))
    assert found.damage.mean == exactly(F(1, 2) * F(4, 6))


@proves("flee")
@pytest.mark.parametrize(
    ("pursuer", "caught"),
    [({}, F(21, 36)), ({"Move": 3}, F(10, 36)), ({"Move": 3, "Fly": 10}, 1), ({"Move": 0}, 0)],
)
def test_pursuit_is_a_die_and_the_move_on_each_side(pursuer, caught):
    found = ww.fight(killer(1, **pursuer), dummy("4 B"), rounds=1)
    assert found.endings.caught == exactly((1 - two_d6(7)) * caught)


@pytest.mark.parametrize(
    ("a", "b", "facing"),
    [
        ("8 March Spears, with (Margrave)", "8 Antler Warriors, with (Thorn Chieftain)", "front"),
        ("Ashen Regent", "6 Urn Sentinels, with (Ember Augur)", "flank"),
        ("2 Moss Trolls, with (Thorn Chieftain)", "10 Woad Ravers", "front"),
        ("5 March Swords, with (Margrave, regeneration)", "Oakfather", "front"),
        ("Banneret Lancers, Blood Lust", "12 March Spears, with (Margrave)", "rear"),
        ("Tusker Chariot", "Pale Mourners", "flank"),
        ("Ravenous Horror, regeneration", "3 Pyre Riders, Frost Blades", "front"),
    ],
)
def test_the_interpreters_agree(a, b, facing):
    assert_interpreters_agree(melee_of(a, b, "arcana", "a", facing), games=800, rounds=6)
