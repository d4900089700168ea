"""Two units in contact on the table fight with the statistics that `fight` computes.

WARWRIGHT_FIGHTS=20000 rolls that many of each, in place of the usual few.
"""

import os
from typing import NamedTuple

import pytest

import warwright as ww
from tests.battles.stage import EAST, NORTH, Puppet, army, new_battle, prepare, scenario
from tests.games.arcana.scenes import meet, next_turn, set_out
from tests.support import assert_matches_rolled, assert_sampled
from warwright.games.arcana.battle.phases.fleeing import fleeing_phase
from warwright.games.arcana.battle.phases.melee import melee_phase
from warwright.games.arcana.battle.phases.morale import rally_and_test, regenerate

GAMES = int(os.environ.get("WARWRIGHT_FIGHTS", "300"))
ROUNDS = 6
STARTS = {"front": (36, 12, NORTH), "flank": (24, 24, EAST), "rear": (36, 36, 270)}
"""Where A charges from. B stands in the middle of the table, and faces south."""


class Fought(NamedTuple):
    winner: str
    a: int
    b: int
    rounds: int
    caught: bool


def fought(prepared, table, side, seed):
    """As `fight` assumes: A charges, the Fearless stay, and the winner pursues."""
    players = [Puppet(answers={"duel": "the first on offer"}) for _ in "ab"]
    battle = new_battle(prepared, table, seed, players, logged=False)
    a, b = set_out(battle, [(None, *STARTS[side])], [(None, 36, 24, 270)])
    meet(battle, a, b)
    assert b.foes[a] == side
    for rounds in range(1, ROUNDS + 1):  # noqa: B007 (it is read after the loop)
        melee_phase(battle)
        regenerate(battle)
        # A fight is over once a side is wiped out, so the winner takes no test.
        if a.wounds and b.wounds:
            rally_and_test(battle)
        beaten = tuple(unit.fleeing or not unit.wounds for unit in (a, b))
        if any(beaten):
            break
        next_turn(battle)
    winner = {(0, 0): "undecided", (0, 1): "a", (1, 0): "b", (1, 1): "both_destroyed"}[beaten]
    models, wounds = (a.models, b.models), a.wounds + b.wounds
    if winner in ("a", "b"):
        next_turn(battle)
        fleeing_phase(battle)
    return Fought(winner, *models, rounds, a.wounds + b.wounds < wounds)


MATCHES = {
    "unequal widths": ("20 March Swords, 10 wide", "20 Antler Warriors, 5 wide", "front"),
    "lances against spears": ("6 Banneret Lancers", "15 March Spears", "front"),
    "a flank": ("6 Banneret Lancers", "20 March Spears", "flank"),
    "a rear": ("10 Antler Warriors", "20 March Spears", "rear"),
    "skirmishers and ranks": ("10 Antler Warriors, skirmish", "12 March Swords", "front"),
    "skirmishers": ("8 Woad Ravers", "10 March Swords, skirmish", "front"),
    "trolls": ("3 Moss Trolls", "15 March Spears", "front"),
    "fearless": ("15 Antler Warriors", "16 Cinder Thralls", "front"),
    "a charmer": ("8 Pale Mourners", "12 Antler Warriors", "front"),
    "a chariot": ("Tusker Chariot", "10 March Swords", "front"),
    "heroes": (
        "8 March Spears, with (Margrave)",
        "8 Antler Warriors, with (Thorn Chieftain)",
        "front",
    ),
    "pairs of heroes": (
        "3 March Spears, with (Margrave), with (Lantern Priest)",
        "3 Antler Warriors, with (Lantern Priest), with (Thorn Chieftain)",
        "front",
    ),
    "a hero's last stand": ("Oakfather", "4 Urn Sentinels, with (Ashen Regent)", "front"),
    "a leader against troops": ("8 March Swords, with (Margrave)", "14 Antler Warriors", "front"),
    "a leader at the rear": ("10 Antler Warriors", "12 March Spears, with (Margrave)", "rear"),
    "one regenerating monster": ("Oakfather, regeneration", "20 March Swords", "front"),
    "trolls with a leader": ("2 Moss Trolls, with (Thorn Chieftain)", "20 March Swords", "front"),
    "a regenerating duellist": (
        "6 March Spears, with (Margrave, regeneration)",
        "6 Antler Warriors, with (Thorn Chieftain)",
        "front",
    ),
    "soul spells": (
        "6 March Swords, Soul Blade, Soul Eater",
        "8 March Spears, Death Spasm",
        "front",
    ),
}


@pytest.mark.parametrize(("a", "b", "side"), MATCHES.values(), ids=MATCHES)
@pytest.mark.slow
def test_a_melee_on_the_table_matches_the_exact_fight(a, b, side):
    how = {side: True} if side != "front" else {}
    exact = ww.fight(a, b, game="arcana", charge="a", rounds=ROUNDS, **how)
    prepared, _ = prepare(army("arcana", [a]), army("arcana", [b]))
    table = scenario("arcana")
    fights = [fought(prepared, table, side, seed) for seed in range(GAMES)]
    assert_matches_rolled(exact, [each[:3] for each in fights])
    for number, summary in enumerate(exact.rounds, 1):
        reached = sum(each.rounds >= number for each in fights)
        assert_sampled(reached, GAMES, min(1.0, summary.reached), f"round {number}")
    assert_sampled(sum(each.caught for each in fights), GAMES, exact.endings.caught, "caught")
