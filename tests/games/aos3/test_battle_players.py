"""The tactician understands the game: its points, its objectives, its tactics and the Nexus."""

import pytest

import warwright as ww
from tests.battles.stage import events
from tests.games.aos3.declaring import bearer, spell
from tests.games.aos3.scenes import A, B, facing, lost, play, play_round, play_turn, post, scene
from warwright.games.aos3.battle.garrisons import inside
from warwright.tabletop.geometry.measure import gap

SPEARHEAD, MILITIA = "Praetorian Spearhead", "Rebel Militia"
NEXUS = "Destroy the Nexus"
BOTH = {"players": ["tactician"] * 2}


@pytest.mark.slow
def test_the_tactician_beats_random_orders():
    result = ww.battle(MILITIA, MILITIA, games=6, seed=1, jobs=1, players=["tactician", "random"])
    assert result.outcome.a == 6


def test_ossiarchs_spend_their_discipline_and_rebels_go_for_the_nexus():
    log = ww.to_json(ww.battle(SPEARHEAD, MILITIA, seed=1, scenario=NEXUS).replay)
    commands = [
        e["rule"] for e in log["events"] if e["kind"] == "command" and "(A) use" in e["text"]
    ]
    assert len(commands) >= log["turns"]
    siege = {"nexus": {"size": 6, "behind": 14}, "turns": 8, "players": ["tactician"] * 2}
    battle, _, rebels = scene([("Boneshaper", 2, 42)], [("20 Greatswords", 34, 24)], **siege)
    for _ in range(3):
        play_turn(battle, B)
    assert gap(rebels.shape, battle.battleplan.nexus.shape) < 1
    assert any("to Bone-tithe Nexus" in event["text"] for event in events(battle, "melee"))


def test_the_tactician_takes_an_empty_objective():
    table = {"objectives": [{"x": 50, "y": 10}], "players": ["tactician"] * 2}
    battle, *_ = scene([("Freeguild Guard", 38, 5)], [(post(), 5, 40)], **table)
    play_turn(battle, A)
    assert battle.objectives[0].holder is A


def test_rebels_go_round_a_tower_to_the_nexus():
    tower = [{"kind": "tower", "x": 30, "y": 20, "length": 12, "breadth": 2}]
    siege = {"nexus": {"size": 6, "behind": 14}, "turns": 8, "terrain": tower}
    battle, _, rebel = scene(
        [("Crawler", 56, 40)], [("Freeguild General", 30, 22)], **siege, **BOTH
    )
    for _ in range(3):
        play_turn(battle, B)
    assert gap(rebel.shape, battle.battleplan.nexus.shape) < 1


def test_the_tactician_retreats_from_a_stalemate_to_an_objective():
    for objectives, retreats in (([{"x": 30, "y": 5}], True), ([], False)):
        battle, unit, _ = facing("Freeguild Guard", post(Save=2), objectives=objectives, **BOTH)
        play_turn(battle, A)
        assert unit.retreated is retreats
        assert [objective.holder for objective in battle.objectives] == [A] * retreats


@pytest.mark.parametrize(("ours", "charges"), [("Nagash", True), ("Battlemage", False)])
def test_the_tactician_rolls_only_for_a_charge_that_it_wants(ours, charges):
    battle, unit, _ = facing(ours, "20 Greatswords", 5, dice={"charge": 6}, **BOTH)
    play(battle, "charge")
    assert unit.charging is charges
    assert any("charge" in event["text"] for event in battle.log.events) is charges


def test_the_tactician_counts_on_the_shots_that_answer_a_charge():
    for x, charges in ((55, True), (37, False)):
        how = {"enemies": [("30 Handgunners", x, 24)], "dice": {"charge": 6}, "points": (0, 1)}
        battle, *_ = facing("Freeguild Guard", "Freeguild Guard", 5, **how, **BOTH)
        play(battle, "charge")
        targets = [event["text"] for event in events(battle, "charge")]
        assert any("charge Freeguild Guard (B)" in text for text in targets) is charges


def test_the_tactician_names_a_tactic_that_it_can_do_and_does_it():
    knights = [("Demigryph Knights", x, 18) for x in (10, 50)]
    battle, *_ = scene(knights, [(post(), 30, 43)], **BOTH)
    play_turn(battle, A)
    assert "completes Savage Spearhead" in events(battle, "score")[0]["text"]


def test_an_army_that_is_gone_names_no_tactic():
    battle, unit, _ = scene([(post(), 30, 5)], [("Battlemage", 30, 40)], **BOTH)
    battle.remove(unit)
    play_turn(battle, A)
    assert events(battle, "tactic") == []


@pytest.mark.parametrize(("played", "first"), [(0, B), (1, A)])
def test_the_tactician_makes_the_enemy_open_the_battle_and_then_strikes_first(played, first):
    table = {"objectives": [{"x": 30, "y": 22}], "dice": {"priority, A": 6, "priority, B": 1}}
    battle, *_ = scene([("Deathriders", 30, 8)], [("Deathriders", 30, 36)], **table, **BOTH)
    battle.turn = played
    play_round(battle)
    assert battle.first is first


def test_a_charge_that_falls_short_is_not_told_as_a_move():
    battle, *_ = facing("3 Stalkers", "Freeguild Guard", 6, dice={"charge": 1}, **BOTH)
    play(battle, "charge")
    assert events(battle, "move") == []
    assert 'roll 2" to charge, and need 6" to reach' in events(battle, "failed charge")[0]["text"]


def test_the_tactician_aims_a_declared_spell_where_it_gains_most():
    seer = bearer("Seer", spell(), keywords=["Wizard"])
    cheap, dear = bearer("Cheap", Wounds=50), bearer("Dear", Wounds=5)
    battle, _, *enemies = scene([(seer, 30, 10)], [(cheap, 30, 20), (dear, 30, 26)], **BOTH)
    play(battle, "hero")
    assert list(map(lost, enemies)) == [0, 3]


def test_the_tactician_teleports_to_an_objective_and_not_off_one():
    blink = bearer("5 Unit", {"when": "your hero phase", "effects": ["teleports"]}, Wounds=1)
    for x, teleports in ((5, 1), (50, 0)):
        table = {"objectives": [{"x": 50, "y": 30}], **BOTH}
        battle, *_ = scene([(blink, x, 30)], [(post(), 5, 3)], **table)
        play_turn(battle, A)
        assert (battle.objectives[0].holder, len(events(battle, "vanish"))) == (A, teleports)


def test_the_tactician_garrisons_a_keep_by_its_objective_when_the_enemy_is_near():
    table = {"objectives": [{"x": 30, "y": 19.5}], "defensible": [{"x": 30, "y": 15}], **BOTH}
    battle, bows, _ = scene([("Crossbowmen", 30, 9)], [("Deathriders", 30, 34)], **table)
    play(battle, "movement")
    assert bows.garrison


def test_the_tactician_demolishes_only_an_enemys_keep():
    ogre, table = bearer("Ogre", keywords=["Monster"]), {"defensible": [{"x": 30, "y": 15}], **BOTH}
    for is_manned in (True, False):
        dice = {"Smash to Rubble": 6}
        battle, _, unit = scene([(ogre, 30, 10)], [("15 Greatswords", 30, 36)], dice=dice, **table)
        if is_manned:
            unit.garrison = battle.defensible[0]
            battle.place(unit, inside(unit.garrison, unit))
        play(battle, "charge")
        assert bool(battle.defensible) != is_manned
