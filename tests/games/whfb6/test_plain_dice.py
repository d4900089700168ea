"""A fight rolled die by die, written from the rules and sharing no code with the engine."""

from dataclasses import dataclass, replace
from random import Random

import pytest

import warwright as ww
from tests.support import assert_matches_rolled


@dataclass
class Troops:
    """Five wide, with one Attack and one Wound each. `steed` is its WS, S and I."""

    models: int
    ws: int
    s: int
    t: int
    i: int
    ld: int
    save: int
    rules: str = ""
    base: int = 20
    charging_bonus: int = 0
    steed: tuple = ()
    frenzied: bool = False
    stupefied: bool = False

    @property
    def strength(self):
        return self.models * (2 if self.steed or "hounds" in self.rules else 1)


UNITS = {
    "20 Halberdiers, standard": Troops(20, 3, 4, 3, 3, 7, 6, "standard"),
    "15 Greatswords, musician": Troops(15, 4, 5, 3, 3, 8, 4, "last stubborn musician"),
    "18 Orc Boyz, spear, shield": Troops(18, 3, 3, 4, 2, 7, 5, "spear", 25),
    "14 Skeletons": Troops(14, 2, 3, 3, 2, 3, 5, "undead fear"),
    "6 Knights": Troops(6, 4, 3, 3, 3, 8, 1, "", 25, 2, (3, 3, 3)),
    "5 Flesh Hounds": Troops(5, 5, 4, 3, 4, 8, 7, "daemon fear hounds", 25, frenzied=True),
    "20 Swordsmen, stupid": Troops(20, 4, 3, 3, 4, 7, 4, "stupid"),
}


def wounds(d6, ws, s, enemy, sixes):
    hit = 6 if sixes else 3 if ws > enemy.ws else 5 if enemy.ws > 2 * ws else 4
    return (
        d6() >= hit
        and d6() >= min(6, max(2, 4 + enemy.t - s))
        and d6() < max(2, enemy.save + max(0, s - 3))
        and not ("daemon" in enemy.rules and d6() >= 5)
    )


def blows(d6, a, b, charging, ahead, afraid):
    """A round's blows. `ahead` wins ties. Returns each side's models as the round began."""
    began = {id(a): a.models, id(b): b.models}
    queue = []
    for unit, enemy in ((a, b), (b, a)):
        charges = charging and unit is a
        front = min(5, unit.models, min(5, enemy.models) * enemy.base // unit.base + 2)
        second = min(front, max(0, unit.models - 5)) if "spear" in unit.rules and not charges else 0
        place = 2 if charges else 0 if "last" in unit.rules else 1
        rider = front + second, 1 + unit.frenzied, unit.ws, unit.s + unit.charging_bonus * charges
        queue.append(((place, unit.i, unit is ahead), unit, enemy, *rider))
        if unit.steed:
            ws, s, i = unit.steed
            queue.append(((place, i, unit is ahead), unit, enemy, front, 1, ws, s))
    for _, unit, enemy, fighters, attacks, ws, s in sorted(queue, key=lambda q: q[0], reverse=True):
        left = max(0, fighters - began[id(unit)] + unit.models)
        if unit.stupefied:
            left = left // 2 + (left % 2 and d6() >= 4)
        kills = sum(wounds(d6, ws, s, enemy, unit is afraid) for _ in range(left * attacks))
        enemy.models = max(0, enemy.models - kills)
    return began[id(a)], began[id(b)]


def score(unit, began, enemy, enemy_began):
    ranks = 0 if "hounds" in unit.rules else min(3, max(0, (began + 1) // 5 - 1))
    bonuses = ranks + ("standard" in unit.rules) + (unit.strength > enemy.strength)
    return enemy_began - enemy.models + bonuses


def fears(unit, enemy):
    return "fear" in enemy.rules and "fear" not in unit.rules


def holds(d6, loser, winner, margin):
    loser.frenzied = False
    shown = d6() + d6()
    if "undead" in loser.rules:
        loser.models = max(0, loser.models - margin)
    elif "daemon" in loser.rules:
        taken = loser.models if shown > loser.ld else max(0, shown + margin - loser.ld)
        loser.models = max(0, loser.models - taken)
    elif fears(loser, winner) and winner.strength > loser.strength:
        return False
    else:
        return shown + margin * ("stubborn" not in loser.rules) <= loser.ld
    return loser.models > 0


def fight(d6, a, b):
    """A has charged."""
    afraid = b if fears(b, a) and a.strength <= b.strength and d6() + d6() > b.ld else None
    b.stupefied = "stupid" in b.rules and d6() + d6() > b.ld
    ahead = a
    for number in range(1000):
        on_turn = b if number % 2 else a
        if number and "stupid" in on_turn.rules:
            on_turn.stupefied = d6() + d6() > on_turn.ld
        a_began, b_began = blows(d6, a, b, not number, ahead, None if number else afraid)
        if not (a.models and b.models):
            return "a" if a.models else "b", a.models, b.models
        margin = score(a, a_began, b, b_began) - score(b, b_began, a, a_began)
        margin = margin or ("musician" in a.rules) - ("musician" in b.rules)
        ahead = a if margin > 0 or (not margin and d6() >= 4) else b
        if margin and not holds(d6, b if ahead is a else a, ahead, abs(margin)):
            return "a" if ahead is a else "b", a.models, b.models
    return "undecided", a.models, b.models


@pytest.mark.parametrize(("a", "b"), [(0, 1), (3, 2), (4, 0), (1, 4), (5, 6), (6, 5), (2, 3)])
def test_the_exact_odds_match_fights_rolled_die_by_die(a, b):
    a, b = list(UNITS)[a], list(UNITS)[b]
    random = Random(7)

    def d6():
        return int(random.random() * 6) + 1

    results = [fight(d6, replace(UNITS[a]), replace(UNITS[b])) for _ in range(6000)]
    assert_matches_rolled(ww.fight(a, b, charge="a", game="whfb6"), results)
