"""A fight rolled die by die, written from the rules and sharing no code with the engine."""

from dataclasses import dataclass
from random import Random

import pytest

import warwright as ww
from tests.support import assert_matches_rolled


@dataclass
class Troops:
    """Five wide, in ranks, on bases with a front of one inch."""

    models: int
    armour: int
    morale: int
    attacks: tuple[tuple[int, int, int], ...]
    """Dice, skill and strength. Any long weapon or lance is the first."""
    weapon: str = ""
    fearless: bool = False
    size: int = 1
    """Both the wounds and the base units of one model."""
    hurt: int = 0

    @property
    def wounds(self):
        return self.models * self.size - self.hurt

    def suffer(self, wounds):
        slain, self.hurt = divmod(self.hurt + min(wounds, self.wounds), self.size)
        self.models -= slain

    def numbers(self):
        return self.models * self.size // (6 if self.models >= 5 else 12)


UNITS = {
    "20 March Spears": (20, 2, 7, ((1, 3, 0),), "long"),
    "20 Antler Warriors": (20, 1, 7, ((2, 3, 0),)),
    "12 Urn Sentinels": (12, 3, 8, ((1, 3, 1),), "long", True),
    "6 Banneret Lancers": (6, 4, 8, ((1, 4, 1), (1, 2, 0)), "lance", False, 2),
}


def wounds_done(d6, unit, enemy, enemy_files, first_round, first_strike):
    files = min(5, unit.models, enemy_files + 2)
    done = 0
    for index, (dice, skill, strength) in enumerate(unit.attacks):
        long = index == 0 and unit.weapon == "long"
        lance = index == 0 and unit.weapon == "lance" and enemy.weapon != "long" and first_round
        if (lance or (long and first_round)) == first_strike:
            models = files + (min(files, max(0, unit.models - 5)) if long else 0)
            save = min(5, enemy.armour - strength - 2 * lance)
            done += sum(d6() <= skill and d6() > save for _ in range(models * dice))
    return done


def failed_by(d6, unit, enemy, began):
    lost = began - unit.wounds
    if not (unit.models and enemy.models) or lost * 4 < began:
        return 0
    needs = unit.morale + unit.numbers() - enemy.numbers() - lost // 2
    rolled = d6() + d6()
    return 0 if rolled == 2 else max(rolled - needs, rolled == 12)


def fight(d6, a, b):
    first_round = True
    while True:
        began = a.wounds, b.wounds
        a_files, b_files = min(5, a.models), min(5, b.models)
        for first_strike in (True, False):
            by_a = wounds_done(d6, a, b, b_files, first_round, first_strike)
            by_b = wounds_done(d6, b, a, a_files, first_round, first_strike)
            a.suffer(by_b)
            b.suffer(by_a)
        first_round = False
        failures = failed_by(d6, a, b, began[0]), failed_by(d6, b, a, began[1])
        beaten = []
        for unit, points in zip((a, b), failures, strict=True):
            unit.suffer(points * unit.fearless)
            beaten.append(not unit.models or bool(points and not unit.fearless))
        if any(beaten):
            winner = "both_destroyed" if all(beaten) else "b" if beaten[0] else "a"
            return winner, a.models, b.models


@pytest.mark.parametrize(("a", "b"), [(0, 1), (3, 1), (3, 0), (2, 0)])
def test_the_exact_odds_match_fights_rolled_die_by_die(a, b):
    a, b = list(UNITS)[a], list(UNITS)[b]
    random = Random(7)

    def d6():
        return int(random.random() * 6) + 1

    results = [fight(d6, Troops(*UNITS[a]), Troops(*UNITS[b])) for _ in range(6000)]
    assert_matches_rolled(ww.fight(a, b, charge="a", game="arcana"), results)
