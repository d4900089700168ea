"""Raising the dead on a Ninth Age table, and their crumbling once the Gates fall."""

from fractions import Fraction

import pytest

from tests.battles.regiments import A, B, hurt, play_turn, said, thrown
from tests.battles.stage import load_dice
from tests.games.t9a.helpers import dummy
from tests.games.t9a.scenes import scene
from tests.support import assert_sampled, cases, proves
from warwright.tabletop.geometry.measure import gap

FAR = ("20 State Infantry", 20, 44)
ARISE, SUMMON = "arise", "the-dead-arise"
GATES = "Necromancer, Gates"


def conjure(battle, spell, card=5, **faces):
    battle.players[A].spends = lambda subject: subject.ability.id == spell
    battle.players[B].spends = lambda _: "dispel" in faces
    load_dice(battle, **faces)
    battle.magic.play_phase(card)


@proves("arise", "raising-spells", "gates-of-the-netherworld", "casting")
@pytest.mark.parametrize(
    ("wizard", "x", "lost", "casting", "raised"),
    [
        (GATES, 30, 10, 3, 6),
        (GATES, 30, 4, 3, 4),
        (GATES, 30, 10, 2, 0),
        (GATES, 42, 10, 3, 0),
        ("Necromancer", 30, 10, 3, 0),
    ],
)
def test_arise_gives_back_the_resurrect_value_up_to_the_starting_size(
    wizard, x, lost, casting, raised
):
    battle, unit, *_ = scene([("20 Skeletons", 20, 10), (wizard, x, 10)], [FAR])
    hurt(battle, unit, lost)
    conjure(battle, ARISE, casting=casting, Resurrect=2)
    assert unit.wounds == 20 - lost + raised
    assert unit.shape.half_depth == pytest.approx(-(-unit.wounds // 5) * 10 / 25.4)


@pytest.mark.parametrize(
    ("named", "models", "after"), [("Skeletons", 20, 26), ("Zombies", 20, 20), ("Skeletons", 5, 10)]
)
def test_awaken_raises_a_named_unit_to_twice_its_size_at_most(named, models, after):
    wizard = f"{GATES}, against one with {named}: raises units past their starting size"
    battle, unit, *_ = scene([(f"{models} Skeletons", 20, 10), (wizard, 30, 10)], [FAR])
    conjure(battle, ARISE, casting=3, Resurrect=2)
    assert unit.wounds == after


@proves("arise")
def test_arise_is_not_cast_on_a_unit_with_no_room_to_grow():
    own = [("25 Skeletons", 20, 10), (GATES, 30, 10), ("20 Zombies", 40, 10)]
    battle, unit, _, friend, _ = scene(own, [FAR])
    hurt(battle, unit, 5)
    battle.place(friend, friend.shape.moved(-20, -2.8))
    conjure(battle, ARISE, casting=6)
    assert not said(battle, "casts")


@proves("arise")
def test_each_wizard_casts_arise_once_and_a_character_regains_two_at_most():
    own = [("Barrow King", 20, 10), *((GATES, x, 10) for x in (23, 26, 29))]
    battle, king, *_ = scene(own, [FAR])
    hurt(battle, king, 3)
    conjure(battle, ARISE, card=7, casting=[5, 6] * 3)
    assert (king.wounds, len(said(battle, "casts"))) == (3, 2)


@proves("casting")
@pytest.mark.parametrize(("face", "raised"), [(6, 0), (5, 6)])
def test_a_dispel_roll_as_high_cancels_a_spell(face, raised):
    battle, unit, *_ = scene([("20 Skeletons", 20, 10), (GATES, 30, 10)], [FAR])
    hurt(battle, unit, 10)
    conjure(battle, ARISE, casting=3, dispel=face, Resurrect=2)
    assert unit.wounds == 10 + raised


@proves("the-dead-arise", "raising-spells")
def test_the_dead_arise_as_a_new_unit_that_is_worth_no_points():
    battle, wizard, _ = scene([("Necromancer", 20, 10)], [FAR])
    conjure(battle, SUMMON, casting=[2, 3], Resurrect=3)
    (_, risen) = battle.own(A)
    assert (risen.name, risen.wounds) == ("Skeletons", 7)
    assert gap(wizard.shape, risen.shape) <= 12
    hurt(battle, risen, 7)
    assert battle.victory_points(B) == 0


@proves("magic-dice", "wizard", "wizard-master")
@pytest.mark.parametrize(
    ("wizards", "card", "dice"),
    [([""], 5, 7), (["master"], 5, 8), (["", "master"], 6, 10), (["master"] * 2, 4, 8)],
)
def test_magic_dice_are_the_card_and_one_and_the_wizards_up_to_twice_the_card(wizards, card, dice):
    own = [(f"Necromancer, {kind}", 10 + 5 * n, 10) for n, kind in enumerate(wizards)]
    battle, *_ = scene(own, [FAR])
    conjure(battle, None, card)
    assert said(battle, f"A has {dice} magic dice, and B has {card}.")


@proves("magic-dice")
@pytest.mark.parametrize(
    ("points", "deck"), [(3499, "44455666"), (3500, "45556667"), (7000, "55667788")]
)
def test_flux_cards_are_drawn_without_replacement_from_the_deck_for_the_size(points, deck):
    battle, *_ = scene([("Necromancer", 20, 10)], [FAR])
    battle.prepared.size = points
    for _ in range(8):
        play_turn(battle, A)
    cards = sorted(event["text"][-2] for event in said(battle, "magic dice"))
    assert "".join(cards) == deck


@proves("shaken")
def test_a_shaken_wizard_does_not_cast():
    battle, wizard, _ = scene([("Necromancer", 20, 10)], [FAR])
    wizard.fleeing = True
    conjure(battle, SUMMON)
    assert not thrown(battle, "casting")


@proves("ashes-to-ashes", "gates-of-the-netherworld")
def test_the_dead_crumble_in_their_own_turns_once_the_gates_fall():
    own = [("20 Skeletons, with (Necromancer)", 20, 10), (GATES, 40, 10)]
    battle, unit, wizard, _ = scene(own, [FAR])
    load_dice(battle, Resurrect=3)
    play_turn(battle, A)
    hurt(battle, wizard, 3)
    play_turn(battle, B)
    assert unit.wounds == 23
    play_turn(battle, A)
    assert [member.wounds for member in unit.members] == [16, 3]
    hurt(battle, unit, 15)
    play_turn(battle, A)
    assert [(member.name, member.wounds) for member in unit.members] == [("Necromancer", 3)]


(ASHES,) = [case for case in cases("t9a-odds")["cases"] if case["id"] == "ashes-to-ashes"]


@proves("ashes-to-ashes", "ashes-roll-then-halve")
@pytest.mark.parametrize("row", ASHES["expected"], ids=lambda row: row["rsr"])
def test_ashes_to_ashes_takes_what_the_cases_say(row):
    battle, unit, _ = scene(
        [(dummy("1 Dead, Ashes to Ashes", HP=9, Rsr=row["rsr"]), 20, 10)], [FAR]
    )
    battle.log, losses = None, []
    for _ in range(1500):
        unit.members[0].wounds = 9
        battle.ashes_to_ashes()
        losses.append(9 - unit.wounds)
    for lost, chance in row["hp_lost"]["distribution"].items():
        assert_sampled(losses.count(int(lost)), 1500, float(Fraction(chance)), lost)
