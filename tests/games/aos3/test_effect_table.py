"""Each roll and value, changed in each way, for each party and on each condition."""

from fractions import Fraction as F

import pytest

import warwright as ww
from tests.games.aos3.declaring import HARM, bearer, spell
from tests.games.aos3.helpers import STATS, WEAPON, dummy, slayer, warrior, wounds_left
from tests.games.aos3.scenes import A, B, Player, facing, lost, play, play_turn, post
from tests.support import exactly, made
from warwright.core.errors import InputError

BEFORE_COMBAT = {"when": "start of any combat phase", "target": "enemy", "range": 3}
USES = {"players": (Player("Gift"), Player("Gift"))}


@pytest.mark.parametrize(
    ("ours", "theirs", "stats", "mean"),
    [
        # The warrior hits on 2+ and wounds on 2+.
        ("", "only hit on 5+", {}, F(2 * 5, 36)),
        ("+1 to hit", "only hit on 6", {}, F(1 * 5, 36)),
        ("", "only wounded on 4+", {}, F(5 * 3, 36)),
        ("", "attackers re-roll successful hits", {}, F(25 * 5, 216)),
        ("", "attackers re-roll successful wounds", {}, F(25 * 5, 216)),
        ("re-roll hits", "attackers cannot re-roll hits", {}, F(25, 36)),
        ("re-roll wound 1s", "attackers cannot re-roll wounds", {}, F(25, 36)),
        ("", "re-rolls successful saves", {"Save": 4}, F(25, 36) * F(3, 4)),
        ("", "save improves by 1, +1 to save", {"Save": 4}, F(25, 36) / 6),
        ("", "save worsens by 2", {"Save": 5}, F(25, 36) * F(5, 6)),
        ("+4 damage", "damage taken is at most 2", {}, F(50, 36)),
        ("doubles its attacks, +1 attack", "", {}, F(75, 36)),
        ("+2 damage, -1 damage to a minimum of 1", "", {}, F(50, 36)),
        ("-1 damage to a minimum of 1", "", {}, F(25, 36)),
        ("+1 damage, hit 6: mortal wounds equal to damage as well", "", {}, F(50 + 12, 36)),
        ("within 3 of enemy 1+ MODELS: +1 damage", "", {}, F(50, 36)),
        ("within 3 of enemy 2+ MODELS: +1 damage", "", {}, F(25, 36)),
        ("melee: makes no attacks", "", {}, 0),
        ("against Save 2-4: +1 damage", "", {"Save": 4}, F(25, 36)),
        ("against Save 2-3: +1 damage", "", {"Save": 4}, F(25, 72)),
        ("", "against Damage 1: -1 to be hit", {}, F(20, 36)),
        ("", "against Rend 1+: -1 to be hit", {}, F(25, 36)),
        ("against those in cover: +1 damage", "in cover", {"Wounds": 10}, F(50, 36)),
        ("against those in cover: +1 damage", "", {}, F(25, 36)),
        ("", "enemy models within 3: -1 to hit", {}, F(20, 36)),
        ("within 3 of enemy WOUNDED: +1 damage", "1 wound lost", {}, F(50, 36)),
        ("within 3 of enemy WOUNDED: +1 damage", "", {}, F(25, 36)),
    ],
)
def test_odds(ours, theirs, stats, mean):
    target = post(f"B, {theirs}", **stats)
    assert ww.odds(warrior(f"A, {ours}", Hit=2, Wound=2), target).damage.mean == exactly(mean)


@pytest.mark.parametrize(
    ("ours", "theirs", "dice", "losses"),
    [
        # Four attacks of Damage 2, which all hit and wound unless the dice say otherwise.
        ("", "", {}, (0, 8)),
        ("", "only hit on 5+", {"hit": [4, 5, 6, 4]}, (0, 4)),
        ("", "damage taken is at most 1", {}, (0, 4)),
        ("", "against Damage 2+: -1 to be wounded", {}, (0, 0)),
        ("", "takes at most 3 wounds each phase", {}, (0, 3)),
        ("", "takes at most 5 wounds each turn", {}, (0, 5)),
        ("suffers 1 mortal wound on a hit roll of 1", "", {"hit": [1, 1, 2, 4]}, (2, 2)),
        ("", "returns 2 mortal wounds on a hit roll of 1", {"hit": [1, 2, 2, 4]}, (2, 2)),
        ("", "1 mortal wound for each melee wound it takes", {}, (8, 8)),
        ("re-roll 1 wound roll each turn", "", {"wound": 1}, (0, 2)),
        (
            "re-roll 1 hit roll each battle, re-roll 1 wound roll each battle",
            "",
            {"hit": 1},
            (0, 2),
        ),
        ("in its territory: +1 damage", "", {}, (0, 12)),
        ("in enemy territory: +1 damage", "", {}, (0, 8)),
        ("against those in enemy territory: +1 damage", "", {}, (0, 12)),
        ("against those within 3 of another enemy: +1 damage", "", {}, (0, 8)),
        ("within 3 of 2+ enemy: +1 damage", "", {}, (0, 8)),
    ],
)
def test_a_combat_on_the_table(ours, theirs, dice, losses):
    attacker = post(f"A, {ours}", Attacks=4, Damage=2)
    battle, unit, enemy = facing(attacker, post(f"B, {theirs}"), dice=dice)
    play(battle, "combat")
    assert (lost(unit), lost(enemy)) == losses


def test_a_second_unit_near_the_target_or_the_attacker_counts():
    attacker = post("A, against those within 30 of another enemy: +1 damage", Attacks=1)
    battle, _, enemy, _ = facing(attacker, post("B"), friends=[(post("C"), 20, 10)])
    play(battle, "combat")
    assert lost(enemy) == 2
    attacker = post("A, within 30 of 2+ enemy: +2 damage", Attacks=1)
    battle, _, enemy, _ = facing(attacker, post("B"), enemies=[(post("C"), 20, 30)])
    play(battle, "combat")
    assert lost(enemy) == 3


def test_wounds_come_back_on_the_attacker_in_a_fight():
    thorns = post("B, on a roll of 5+: 1 mortal wound for each melee wound it takes")
    assert wounds_left(slayer(6, Wounds=10), thorns) == pytest.approx([8, 94])


def test_an_aura_on_models_spares_those_out_of_its_range():
    spears = post("10 A", Attacks=1, Range=3)
    losses = []
    for aura in ("", "enemy models within 1: -1 to hit", "enemies within 1: -1 to hit"):
        battle, _, enemy = facing(spears, post(f"B, {aura}"))
        play(battle, "combat")
        losses.append(lost(enemy))
    assert losses[0] > losses[1] > losses[2] == 0


def test_half_as_many_flee():
    # Five are slain, and a 6 beats Bravery 6 by five.
    mob = post("20 B, half as many models flee", Wounds=1, Bravery=6)
    battle, _, enemy = facing(post("A", Attacks=5), mob, dice={"battleshock": 6})
    play(battle, "combat", "battleshock")
    assert lost(enemy) == 5 + 2
    mob = dummy("20 B, half as many models flee", Bravery=6)
    assert wounds_left(slayer(5), mob)[1] == pytest.approx(15 - (0 + 0 + 1 + 1 + 2 + 2) / 6)


@pytest.mark.parametrize(
    ("rule", "die", "fled", "mean"),
    [
        ("no models flee on a roll of 1", 1, 0, F(3 + 4 + 5 + 6 + 7, 6)),
        ("each model that would flee stays on 4+", 3, 4 - 2, F(2 + 3 + 4 + 5 + 6 + 7, 12)),
    ],
)
def test_some_that_would_flee_stay(rule, die, fled, mean):
    # Five are slain, against Bravery 4.
    mob, dice = dummy(f"20 B, {rule}", Bravery=4), {"battleshock": die, "stay": [4, 1, 1, 4]}
    battle, _, enemy = facing(post("A", Attacks=5), mob, dice=dice)
    play(battle, "combat", "battleshock")
    assert lost(enemy) == 5 + fled
    assert wounds_left(slayer(5), mob)[1] == pytest.approx(15 - float(mean))


@pytest.mark.parametrize(
    ("rule", "mean"), [("", F(1, 6)), ("shoots chargers without the penalty", F(1, 4))]
)
def test_a_charger_is_shot_at_without_the_penalty(rule, mean):
    archer = post(f"A, shoots chargers, {rule}", missile=True, Attacks=1)
    assert ww.odds(archer, post(), missile=True).damage.mean == exactly(mean)


@pytest.mark.parametrize(("attacks", "models"), [(3, 1), (4, 1), (5, 0)])
def test_a_champion_has_wounds_of_his_own(attacks, models):
    keys = {"stats": STATS, "weapons": [{"name": "Club", "stats": WEAPON | {"Attacks": 0}}]}
    band = made("aos3", "3 Band", champion=["its champion has 2 more wounds"], **keys)
    battle, _, enemy = facing(post("A", Attacks=attacks), band)
    play(battle, "combat")
    assert enemy.troops.models == models
    assert "its champion has 2 more wounds" in str(ww.fight(warrior(), band).rules.ignored)


@pytest.mark.parametrize(("die", "left"), [(3, 0), (4, 2)])
def test_a_model_escapes_its_first_death(die, left):
    hero = post("B, escapes death on 4+, escapes with 2 wounds", Wounds=5)
    battle, _, enemy = facing(post("A", Attacks=9), hero, dice={"escape": die})
    play(battle, "combat")
    assert enemy.wounds == left
    play(battle, "combat")
    assert not enemy.wounds


@pytest.mark.parametrize(("combats", "left"), [(1, 1), (2, 0)])
def test_an_escape_that_an_aura_gives_works_once(combats, left):
    aura = {"effects": ["friends within 12: escapes death on 2+"]}
    battle, _, hero = facing(post("A", Attacks=9), bearer("B", aura, Wounds=5), dice={"escape": 6})
    for _ in range(combats):
        play(battle, "combat")
    assert hero.wounds == left


@pytest.mark.parametrize(("die", "losses"), [(1, (2, 1)), (3, (0, 4)), (6, (0, 5))])
def test_one_die_says_what_the_target_and_the_user_get(die, losses):
    effects = [
        "user: on a roll of 1: inflicts 2 mortal wounds",
        "on a roll of 2+: inflicts 3 mortal wounds",
        "on a roll of 6+: +1 to be hit",
    ]
    unit = bearer("A", BEFORE_COMBAT | {"effects": effects}, Attacks=2)
    battle, user, enemy = facing(unit, post("B"), dice={"Gift": die, "hit": [4, 3]}, **USES)
    play(battle, "combat")
    assert (lost(user), lost(enemy)) == losses


@pytest.mark.parametrize("is_optional", [False, True])
@pytest.mark.parametrize(
    ("keys", "harm"),
    [({}, 3), ({"roll": 4}, 0), ({"keywords": "HERO"}, 0), ({"keywords": "HERO", "targets": 2}, 0)],
)
def test_a_user_may_gain_without_a_target(keys, harm, is_optional):
    gift = BEFORE_COMBAT | keys | {"effects": [*HARM, "user: +1 attack"]}
    unit = bearer("A", gift | {"optional_target": is_optional}, Attacks=1)
    battle, _, enemy = facing(unit, post("B"), dice={"Gift": 1}, **USES)
    play(battle, "combat")
    assert lost(enemy) == harm + 1 + bool(harm or is_optional)


def test_the_computer_takes_a_gain_that_has_no_target():
    keys = {"keywords": "HERO", "optional_target": True, "effects": [*HARM, "user: +1 attack"]}
    unit = bearer("A", BEFORE_COMBAT | keys, Attacks=1)
    battle, _, enemy = facing(unit, post("B"), players=["tactician"] * 2)
    play(battle, "combat")
    assert lost(enemy) == 2


def test_harm_in_place_of_attacks():
    gift = BEFORE_COMBAT | {"effects": [*HARM, "user: melee: makes no attacks"]}
    assert ww.odds(bearer("A", gift, Attacks=4), post()).damage.mean == exactly(1)
    assert ww.odds(bearer("A, Gift", gift, Attacks=4), post()).damage.mean == exactly(3)
    battle, _, enemy = facing(bearer("A", gift, Attacks=4), post("B"), **USES)
    play(battle, "combat")
    assert lost(enemy) == 3


@pytest.mark.parametrize(("once", "losses"), [(True, [3, 3]), (False, [0, 3])])
def test_one_die_may_serve_for_all_targets(once, losses):
    gift = BEFORE_COMBAT | {"target": "all enemies", "range": 40, "effects": HARM, "roll": 4}
    others = {"enemies": [(post("C"), 20, 30)], "dice": {"Gift": [4, 1]}}
    battle, _, *enemies = facing(bearer("A", gift | {"rolls_once": once}), post(), **others, **USES)
    play(battle, "combat")
    assert sorted(map(lost, enemies)) == losses


@pytest.mark.parametrize(("reaches", "mean"), [(10, F(6, 36)), ("save", F(33, 36))])
def test_dice_against_a_number_or_the_save(reaches, mean):
    unit = bearer("A", BEFORE_COMBAT | {"effects": HARM, "dice": "2D6", "reaches": reaches})
    assert ww.odds(unit, post(Save=4)).damage.mean == exactly(3 * mean)


def test_a_bonus_adds_up_to_its_limit():
    gift = {"when": "after it fights", "requires": ["after slaying RAT"], "compulsory": True}
    gift |= {"effects": ["+1 attack"], "until": "end of the battle", "stacks": 2}
    for keyword, slain in (("Rat", 1 + 2 + 3 + 3), ("Cat", 4)):
        swarm = post("20 B", keyword, Wounds=1)
        battle, _, enemy = facing(bearer("A", gift, Attacks=1, Range=3), swarm)
        for _ in range(4):
            play(battle, "combat")
        assert lost(enemy) == slain


@pytest.mark.parametrize(
    ("need", "weapon", "wound", "more"),
    [
        ("wounded by it", "Club", 4, 3),
        ("wounded by it", "Club", 1, 0),
        ("wounded by it", "Feather", 4, 0),
        ("hit by it", "Club", 1, 3),
        ("hit by it", "Feather", 4, 0),
        ("attacked by it", None, 1, 3),
    ],
)
def test_what_follows_the_blows_of_one_weapon(need, weapon, wound, more):
    gift = {"name": "Gift", "when": "after it fights", "target": "all enemies", "effects": HARM}
    gift |= {"needs": [need], "by_weapons": [weapon] if weapon else []}
    arms = [{"name": "Club", "stats": WEAPON}, {"name": "Feather", "stats": WEAPON | {"Hit": 6}}]
    unit = made("aos3", "A", stats=STATS, weapons=arms, abilities=[gift])
    battle, _, enemy = facing(unit, post("B"), dice={"wound": wound}, **USES)
    play(battle, "combat")
    assert lost(enemy) == (wound == 4) + more


def test_healing_for_each_model_slain_unless_it_cannot_be_healed():
    gift = {"when": "after it fights", "effects": ["heals 2 wounds for each model it slew"]}
    for line, left in (("A", 4), ("A, cannot be healed", 10)):
        battle, unit, _ = facing((bearer(line, gift, Attacks=3), 10), post("9 B", Wounds=1), **USES)
        play(battle, "combat")
        assert lost(unit) == left


def test_a_price_is_paid_as_the_ability_ends():
    effects = ["doubles its attacks", "suffers 3 mortal wounds as it ends"]
    unit = bearer("A", {"when": "start of any combat phase", "effects": effects}, Attacks=2)
    battle, user, enemy = facing(unit, post("B"), **USES)
    play(battle, "combat")
    assert (lost(user), lost(enemy)) == (3, 4)


def test_an_effect_lasts_until_a_later_phase_of_its_side():
    gift = {"when": "end of your shooting phase", "until": "your next shooting phase"}
    unit = bearer("A", gift | {"effects": ["+1 damage"], "once_per": "battle"}, Attacks=1)
    battle, _, enemy = facing(unit, post("B"), **USES)
    for side in (A, B, A):
        play_turn(battle, side)
    assert lost(enemy) == 2 + 2 + 1


@pytest.mark.parametrize(
    ("ours", "theirs", "unbinding", "losses"),
    [
        ("", "", 1, (0, 3 + 1)),
        ("", "", 6, (2, 0)),
        ("", "cannot unbind spells", 6, (0, 3 + 1)),
        ("cannot cast spells", "", 1, (0, 0)),
    ],
)
def test_what_follows_a_spell(ours, theirs, unbinding, losses):
    echo = {"name": "Echo", "when": "after it casts", "target": "all enemies", "compulsory": True}
    echo |= {"effects": ["inflicts 1 mortal wound"]}
    spite = {"when": "after it unbinds", "target": "enemy", "effects": ["inflicts 2 mortal wounds"]}
    caster = bearer(f"A, {ours}", spell(), echo, keywords=["Wizard"])
    rival = bearer(f"B, {theirs}", spite, keywords=["Wizard"])
    battle, *units = facing(caster, rival, 8, dice={"unbinding": unbinding}, **USES)
    play(battle, "hero")
    assert tuple(map(lost, units)) == losses


def test_a_die_for_each_model_that_passed_across():
    gift = {"when": "start of your shooting phase", "target": "enemy", "effects": HARM}
    gift |= {"times": "models that passed across"}
    battle, flock, enemy = facing(bearer("10 A", gift), post("B"), 4, **USES)
    flock.came_from = flock.bases
    battle.place(flock, flock.bases.moved(0, 14))
    across = [x for x, _, r in flock.bases.discs if abs(x - enemy.shape.x) < 2 * r - 1e-6]
    play(battle, "shooting")
    assert 0 < lost(enemy) == 3 * len(across) < 30


@pytest.mark.parametrize(
    ("prefix", "attacks", "wounds"),
    [
        ("after taking wounds", 1, 2),
        ("after taking wounds", 0, 1),
        ("after losing models", 1, 1),
        ("after losing models", 2, 2),
        ("below full strength", 2, 2),
        ("at half strength", 2, 1),
        ("at half strength", 4, 2),
    ],
)
def test_a_unit_answers_its_losses(prefix, attacks, wounds):
    line = f"4 B, champion, champion: {prefix}: +1 damage, unless champion: makes no attacks"
    keys = {"stats": STATS | {"Wounds": 2}, "champion": ["+0 attacks"], "base": 25}
    band = made("aos3", line, weapons=[{"name": "Club", "stats": WEAPON | {"Range": 3}}], **keys)
    battle, unit, _ = facing(post("A", Attacks=attacks), band)
    play(battle, "combat")
    assert lost(unit) == wounds
    assert prefix in str(ww.fight(warrior(), band).rules.ignored)


@pytest.mark.parametrize(("need", "wounds"), [("in enemy territory", 3), ("in its territory", 0)])
def test_a_target_must_stand_as_a_prefix_says(need, wounds):
    unit = bearer("A", BEFORE_COMBAT | {"effects": HARM, "needs": [need]})
    battle, _, enemy = facing(unit, post("B"), **USES)
    play(battle, "combat")
    assert lost(enemy) == wounds


def test_an_ability_comes_with_a_loadout():
    gift = {"name": "Flask", "effects": HARM} | BEFORE_COMBAT
    keys = {"stats": STATS, "weapons": [{"name": "Club", "stats": WEAPON}], "abilities": [gift]}
    keys |= {"loadouts": [{"name": "Flask", "abilities": ["Flask"]}]}
    means = [ww.odds(made("aos3", line, **keys), post()).damage.mean for line in ("A", "A, Flask")]
    assert means == pytest.approx([0.25, 3.25])
    with pytest.raises(InputError, match="not declared"):
        ww.odds(made("aos3", "A", **keys | {"abilities": []}), post())


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"effects": ["user: +1 to hit"]}, "used on a target"),
        ({"effects": ["user: +1 to hit"], "when": "before it fights"}, "no other target"),
        (BEFORE_COMBAT | {"effects": [*HARM, "user: teleports"]}, "cannot give that"),
        (BEFORE_COMBAT | {"effects": HARM, "rolls_once": True}, "no single die"),
        (BEFORE_COMBAT | {"effects": HARM, "by_weapons": ["Club"]}, "no need to narrow"),
        (BEFORE_COMBAT | {"effects": HARM, "by_weapons": ["Clb"]}, "does not carry"),
        (BEFORE_COMBAT | {"effects": HARM, "optional_target": True}, "nothing to do"),
        ({"effects": ["+1 to hit"], "stacks": 2}, "does not say when"),
    ],
)
def test_a_faulty_key_is_refused(keys, message):
    with pytest.raises(InputError, match=message):
        ww.odds(bearer("A", keys), post())
