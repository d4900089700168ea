"""A fight rolled die by die, written from the rules and sharing no code with the engine."""

from dataclasses import dataclass
from random import Random

import pytest

import warwright as ww
from tests.support import assert_matches_rolled


@dataclass
class Foot:
    """Height 1 infantry, five wide on 20 mm bases, with one attack and one Health Point each."""

    models: int
    skill: int
    strength: int
    ap: int
    agility: int
    res: int
    arm: int
    dis: int
    parry: bool = False
    fighting_ranks: int = 2
    standard: bool = False
    unstable: bool = False


UNITS = {
    "25 State Infantry, spear, standard": (25, 3, 3, 1, 4, 3, 2, 7, False, 3, True),
    "15 Imperial Guard, shield": (15, 4, 4, 1, 3, 3, 4, 8, True),
    "24 Skeletons, standard": (24, 2, 3, 0, 2, 3, 2, 4, True, 2, True, True),
    "20 State Infantry": (20, 3, 3, 0, 3, 3, 2, 7, True),
}


def kills(d6, unit, enemy, solid):
    files = min(5, unit.models, min(5, enemy.models) + 2) if enemy.models else 0
    dice = sum(min(files, max(0, unit.models - 5 * rank)) for rank in range(unit.fighting_ranks))
    lead = min(unit.skill - enemy.skill, 0) if enemy.parry else unit.skill - enemy.skill
    hit = 2 if lead >= 4 else 3 if lead >= 1 else 4 if lead >= -3 else 5
    wound = min(6, max(2, 4 - unit.strength + enemy.res))
    wound -= solid and wound > 3
    save = max(2, 7 - enemy.arm + unit.ap)
    return min(
        enemy.models, sum(d6() >= hit and d6() >= wound and d6() < save for _ in range(dice))
    )


def fight(d6, a, b):
    charging = 1
    while True:
        ranks = {id(unit): unit.models // 5 for unit in (a, b)}
        margin = charging + min(4, ranks[id(a)]) + a.standard - min(4, ranks[id(b)]) - b.standard
        for step in range(10, -1, -1):
            by_a = kills(d6, a, b, ranks[id(a)] >= 4) if a.agility + charging == step else 0
            by_b = kills(d6, b, a, ranks[id(b)] >= 4) if b.agility == step else 0
            a.models, b.models, margin = a.models - by_b, b.models - by_a, margin + by_a - by_b
        charging = 0
        loser, winner = (b, a) if margin > 0 else (a, b)
        if margin and a.models and b.models:
            penalty = abs(margin)
            if loser.unstable:
                loser.models = max(0, loser.models - penalty)
            else:
                if loser.models // 5 > winner.models // 5:
                    penalty = 0 if loser.models >= 20 else min(penalty, 2)
                if d6() + d6() > loser.dis - penalty:
                    return "a" if winner is a else "b", a.models, b.models
        if not (a.models and b.models):
            return "a" if a.models else "b" if b.models else "both_destroyed", a.models, b.models


@pytest.mark.parametrize(("a", "b"), [(0, 1), (2, 3), (3, 0), (1, 2)])
def test_the_exact_odds_match_fights_rolled_die_by_die(a, b):
    a, b = list(UNITS)[a], list(UNITS)[b]
    random = Random(7)

    def d6():
        return int(random.random() * 6) + 1

    results = [fight(d6, Foot(*UNITS[a]), Foot(*UNITS[b])) for _ in range(6000)]
    assert_matches_rolled(ww.fight(a, b, charge="a", game="t9a"), results)
