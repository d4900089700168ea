"""A player may answer a routine question otherwise than the computer would."""

import pytest

from tests.battles.stage import events
from tests.games.aos3.scenes import Player, facing, lost, play, post, scene
from warwright.tabletop.engine.orders import Advance

FAR = [(post(), 5, 42)]


def answering(question, answer, *abilities, **answers):
    return Player(*abilities, **{question: answer}, **answers)


@pytest.mark.parametrize("name", ["Battlemage", "Arkhan the Black"])
def test_a_player_picks_who_unbinds(name):
    players = Player("Mystic Shield"), answering("unbinder", name)
    battle, *_ = facing(
        "Boneshaper", "Battlemage", 9, enemies=[("Arkhan", 40, 25)], players=players
    )
    play(battle, "hero")
    assert events(battle, "counter")[0]["text"].startswith(name)


@pytest.mark.parametrize("name", ["Mortek Guard", "Liege-Kavalos"])
def test_a_player_picks_who_issues_a_command(name):
    player = answering("issue", f"{name} (A)", ("Unstoppable Advance", "Mortek Guard"))
    units = [("Mortek Guard", 10, 5), ("Liege-Kavalos", 16, 5)]
    battle, *_ = scene(units, FAR, players=[player], points=(1, 0))
    play(battle, "movement")
    assert events(battle, "command")[0]["text"].startswith(name)


@pytest.mark.parametrize(("answer", "casts"), [("keep", 1), ("re-roll", 0)])
def test_a_player_may_reroll_even_a_successful_casting_roll(answer, casts):
    player = answering("re-roll magic", answer, "Mystic Shield")
    dice = {"casting": 3, "casting, re-rolled": 2}
    battle, mage, _ = facing("Battlemage, Master of Magic", post(), 20, players=[player], dice=dice)
    play(battle, "hero")
    assert len(mage.in_play) == casts


@pytest.mark.parametrize("first", ["North", "South"])
def test_a_player_picks_which_unit_moves_first(first):
    player = answering("next to move", first)
    battle, *units, _ = scene(
        [(post("North"), 30, 15), (post("South"), 20, 5)], FAR, players=[player]
    )
    player.orders = {unit: [Advance((40, 20))] for unit in units}
    play(battle, "movement")
    assert events(battle, "move")[0]["text"].startswith(first)


def test_a_player_picks_the_targets_of_an_ability_that_has_several():
    player = answering("next target", "Slight", "Mortarch of the Necropolis")
    hurt = [("Slight", 1), ("Bad", 5), ("Bad", 5), ("Bad", 5)]
    units = [
        (post(name, "Ossiarch Bonereapers"), 20 + 3 * n, 12, wounds)
        for n, (name, wounds) in enumerate(hurt)
    ]
    battle, _, *friends, _ = scene([("Katakros", 25, 5), *units], FAR, players=[player])
    play(battle, "hero")
    assert lost(friends[0]) == 0


def test_a_unit_retreats_to_any_point_within_its_move():
    player = Player(retreat="retreat")
    player.decide = lambda asked: (
        Advance((27, 11)) if hasattr(asked, "allowance") else Player.decide(player, asked)
    )
    battle, unit, _ = facing(post(Move=6), post(), players=[player])
    play(battle, "movement")
    assert (unit.retreated, unit.shape.x, unit.shape.y) == (
        True,
        pytest.approx(27),
        pytest.approx(11),
    )
