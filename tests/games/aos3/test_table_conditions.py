"""Prefixes, moments and bans that only a table can settle."""

import pytest

from tests.games.aos3.declaring import HARM, bearer
from tests.games.aos3.scenes import Player, facing, lost, play, play_round, post

RAMPAGE = {"kind": "rampage", "target": "enemy", "range": 30, "effects": HARM}
PRAYER = {"kind": "prayer", "answer_value": 2, "target": "enemy", "effects": HARM}


def users():
    return {"players": (Player("Gift", "Stomp"), Player("Gift"))}


@pytest.mark.parametrize(
    ("gift", "keyword", "phase", "ban"),
    [
        (RAMPAGE, "Monster", "charge", "cannot rampage"),
        (PRAYER, "Priest", "hero", "cannot chant prayers"),
    ],
)
def test_a_ban_stops_its_kind_of_ability(gift, keyword, phase, ban):
    for line, wounds in (("A", 3), (f"A, {ban}", 0)):
        unit = bearer(line, gift, keywords=[keyword])
        battle, _, enemy = facing(unit, post("B"), dice={"chanting": 5}, players=(Player("Gift"),))
        play(battle, phase)
        assert lost(enemy) == wounds


@pytest.mark.parametrize(("keys", "wounds"), [({}, 2 + 3), ({"one_of": "Stomp"}, 2)])
def test_an_army_stomps_once_in_whatever_way(keys, wounds):
    second = bearer("C", RAMPAGE | keys, keywords=["Monster"])
    how = {"friends": [(second, 20, 10)], "dice": {"Stomp": 4}}
    battle, _, enemy, _ = facing(post("A", "Monster"), post("B"), **how, **users())
    battle.players[battle.active].answers["charge"] = "stay"
    play(battle, "charge")
    assert lost(enemy) == wounds


def test_an_ability_acts_as_the_round_ends():
    gift = {"when": "end of the round", "effects": ["heals 3 wounds"]}
    battle, unit, _ = facing((bearer("A", gift), 10), post("B"), **users())
    play_round(battle)
    assert lost(unit) == 10
    battle.end_round()
    assert lost(unit) == 7


def test_an_ability_answers_an_enemy_that_retreats():
    gift = {"when": "after an enemy moves", "target": "enemy", "effects": HARM}
    for answer, wounds in (("retreat", 3), ("stay", 0)):
        players = Player(retreat=answer), Player("Gift")
        battle, unit, _ = facing(post("A"), bearer("B", gift), players=players)
        play(battle, "movement")
        assert lost(unit) == wounds


@pytest.mark.parametrize(("answer", "wounds"), [("retreat", 2), ("stay", 1)])
def test_a_unit_remembers_its_retreat(answer, wounds):
    line = "A, shoots after retreating, after retreating: +1 damage"
    players = (Player(retreat=answer),)
    battle, _, enemy = facing(post(line, missile=True, Attacks=1), post("B"), players=players)
    play(battle, "movement", "shooting")
    assert lost(enemy) == wounds


def test_a_unit_remembers_the_loss_of_a_hero():
    attacker = post("A, after the loss of enemy HERO: +1 damage", Attacks=1)
    battle, _, enemy, hero = facing(attacker, post("B"), enemies=[(post("C", "Hero"), 20, 30)])
    play(battle, "combat")
    battle.wound(hero.troops, 100, None)
    play(battle, "combat")
    assert lost(enemy) == 1 + 2


def test_a_shot_needs_no_sight():
    for rule, wounds in (("", 0), ("shoots without sight", 1)):
        archer = post(f"A, {rule}", missile=True, Attacks=1)
        battle, _, enemy = facing(archer, post("B, is unseen beyond 3 inches"), 8)
        play(battle, "shooting")
        assert lost(enemy) == wounds


@pytest.mark.parametrize("prefix", ["wholly within 0 of terrain", "in cover"])
@pytest.mark.parametrize(("x", "wounds"), [(30, 2), (35, 1)])
def test_a_unit_must_be_wholly_on_the_terrain(prefix, x, wounds):
    ruin = [{"kind": "ruin", "x": x, "y": 15, "diameter": 10}]
    battle, _, enemy = facing(post(f"A, {prefix}: +1 damage", Attacks=1), post("B"), terrain=ruin)
    play(battle, "combat")
    assert lost(enemy) == wounds
