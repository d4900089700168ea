"""What each computer player does in Arcana, and the proofs of whole battles in a quick sample."""

from copy import deepcopy
from random import Random

import pytest

import warwright as ww
from tests.battles import referee
from tests.battles.stage import SOUTH, WEST, Puppet, army, events
from tests.games.arcana.random_armies import random_army, random_battle
from tests.games.arcana.scenes import scene
from tests.games.arcana.wizards import SPELLS
from tests.support import assert_sampled
from warwright.combat.state import Side
from warwright.games.arcana.battle.charges import charge_path
from warwright.games.arcana.battle.magic.phase import magic_phase
from warwright.games.arcana.battle.phases.missiles import missile_phase
from warwright.games.arcana.battle.phases.movement import ArcanaMove

ARMIES = ("Highmarch Muster", "Thornwild Hunt", "Ashen Procession")


def led_by(player, a, b, **keys):
    return scene(a, b, players=(player, Puppet()), **keys)


def struck(battle, kind):
    return [event["target"] for event in events(battle, kind)]


def test_the_charger_takes_the_nearest_foe_and_the_tactician_the_one_that_it_beats():
    for player, chosen in (("charger", 0), ("tactician", 1)):
        foes = [("Elder Wyrm", 24, 16), ("10 Cinder Thralls, skirmish", 43, 14)]
        battle, ours, *enemies = led_by(player, [("Manticore", 30, 10)], foes)
        ArcanaMove(battle, ours).play()
        assert struck(battle, "charge") == [enemies[chosen].id]


def test_the_charger_shoots_the_nearest_and_the_tactician_what_it_hurts_most():
    for player, chosen in (("charger", 0), ("tactician", 1)):
        foes = [("10 Cinder Thralls", 22, 26), ("8 Fenland Bows", 38, 28)]
        battle, _, *enemies = led_by(player, [("8 Fenland Bows", 30, 10)], foes)
        battle.players[Side.B].aims = lambda _: False
        missile_phase(battle)
        assert struck(battle, "shoot") == [enemies[chosen].id]


def test_the_charger_stops_to_shoot_and_casts():
    ours = [("8 Fenland Bows", 20, 10), ("Lantern Priest", 32, 16)]
    battle, bows, priest, _ = led_by("charger", ours, [("20 March Swords", 28, 26)])
    before = bows.shape
    ArcanaMove(battle, bows).play()
    priest.members[0].power = 2
    magic_phase(battle)
    assert bows.shape is before
    assert len(events(battle, "cast")) == 1


def test_the_charger_walks_straight_at_the_nearest_foe():
    foes = [("20 March Swords", 30, 30), ("Wall Scorpion", 60, 30)]
    battle, swords, *_ = led_by("charger", [("20 March Swords", 30, 10)], foes)
    ArcanaMove(battle, swords).play()
    assert (swords.shape.x, swords.shape.y) == pytest.approx((30, 15))


def test_the_tactician_keeps_shooters_out_of_melee():
    battle, bows, swords = led_by(
        "tactician", [("8 Fenland Bows", 30, 14)], [("20 March Swords", 30, 20)]
    )
    assert charge_path(battle, swords, bows, 5)
    ArcanaMove(battle, bows).play()
    assert not charge_path(battle, swords, bows, 5)


def test_the_tactician_prefers_a_flank_to_a_front():
    foes = [("20 March Swords", 26.5, 19, SOUTH), ("20 March Swords", 33.5, 19, WEST + 180)]
    battle, lancers, _, sideways = led_by("tactician", [("6 Banneret Lancers", 30, 8)], foes)
    battle.first = Side.B
    ArcanaMove(battle, lancers).play()
    assert lancers.foes.keys() >= {sideways}
    assert sideways.foes[lancers] == "flank"


@pytest.mark.parametrize(("dead", "charges"), [(0, True), (1, False)])
def test_the_tactician_takes_an_even_fight_only_when_it_is_behind(dead, charges):
    ours = [("20 March Swords, 5 wide", 30, 10), ("Elder Wyrm", 5, 3)]
    theirs = [("20 March Swords", 30, 17), ("Elder Wyrm", 65, 45)]
    battle, swords, *others = led_by("tactician", ours, theirs, turn=8)
    wyrm = others[2 * dead].members[0]
    battle.wound(wyrm, wyrm.wounds, None)
    battle.remove_casualties()
    ArcanaMove(battle, swords).play()
    assert bool(swords.foes) == charges


@pytest.mark.parametrize(("player", "games", "margin"), [("random", 2, 5), ("charger", 8, 2)])
@pytest.mark.slow
def test_the_tactician_beats_the_others(player, games, margin):
    """Over the three armies together. benchmarks/strength.py plays hundreds."""
    how = {"games": games, "seed": 1, "jobs": 1, "players": ("tactician", player)}
    outcomes = [ww.battle(name, name, **how).outcome for name in ARMIES]
    won = sum(each.a for each in outcomes)
    assert won >= margin * max(1, sum(each.b for each in outcomes))


@pytest.mark.slow
def test_the_tactician_uses_the_wizards_and_the_dragon_of_the_samples():
    armies = "Highmarch Vanguard", "Thornwild Frost Host"
    logs = [ww.to_json(ww.battle(*armies, seed=seed).replay) for seed in range(3)]
    lores = {spell.id: spell.lore for spell in SPELLS.values()}
    happened = [event for log in logs for event in log["events"]]
    cast = {lores[event["spell"]] for event in happened if event["kind"] == "cast"}
    assert cast == {"Metal", "Illusion", "Ice"}
    assert any("Dragon" in event["text"] and "flies" in event["text"] for event in happened)
    for log in logs:
        referee.check(log)


@pytest.mark.slow
def test_a_mirror_match_comes_out_even():
    few = army("arcana", ["10 March Swords", "5 Fenland Bows", "3 Banneret Lancers"])
    wins = ww.battle(few, few, games=100, seed=1, jobs=1, players=["charger"] * 2).outcome
    assert wins.a + wins.b > 50
    assert_sampled(wins.a, wins.a + wins.b, 0.5)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.slow
def test_a_battle_of_random_armies_keeps_the_laws_of_the_table(seed):
    """benchmarks/soak.py plays 2,000."""
    assert referee.check(random_battle(seed))["turn"] >= 1


@pytest.fixture(scope="module")
def honest_log():
    result = ww.battle(random_army(Random(1)), ARMIES[0], seed=1, players=["charger"] * 2)
    return ww.to_json(result.replay)


@pytest.mark.parametrize(
    ("kind", "key", "spoil", "words"),
    [
        ("move", "allowance", lambda _: 0.01, "moved"),
        ("shoot", "wounds", lambda ledger: ledger * 2, "wounds"),
        ("deploy", "units", lambda units: [*units, units[0] | {"id": 999}], " on "),
    ],
)
def test_the_referee_catches_a_cheat(kind, key, spoil, words, honest_log):
    log = deepcopy(honest_log)
    for event in log["events"]:
        if event["kind"] == kind and key in event:
            event[key] = spoil(event[key])
    with pytest.raises(AssertionError, match=words):
        referee.check(log)
