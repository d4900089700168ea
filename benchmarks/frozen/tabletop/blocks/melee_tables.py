"""The numbers that a forecast of a melee is made from.

Each is measured once on the battle's own strikes and tests, so every rule counts. Blows depend on
two profiles, and bonuses and tests on one unit alone. So there are far fewer of them than there
are melees to forecast.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from typing import Any, ClassVar, NamedTuple

from warwright.combat.defeat import worst_defeat
from warwright.combat.situation import Facing
from warwright.combat.state import State
from warwright.dice.exact import ExactCalculator
from warwright.dice.rolls import Repeat, Score, Total, Tree
from warwright.tabletop.blocks.alternating.attacks import AttackCache
from warwright.tabletop.blocks.alternating.melee_units import MeleeUnit
from warwright.tabletop.blocks.alternating.units import UnitSnapshot
from warwright.tabletop.blocks.melee import CACHE_SIZE
from warwright.tabletop.blocks.units import CHARGED, EffectiveProfile

_ENTRIES = 10_000
_MOST_RANKS = 4
"""Ranks behind this one are taken to add nothing to a unit's blows."""
_WIDE, _DEEP = 40, 12
"""The files and ranks of a stand-in enemy that is wider and deeper than any real one."""
_OF_THE_FIRST_ROUND = ("round", "charged", "target charging")


class MeanStrike(NamedTuple):
    """The blows that one member's models strike at one moment of a round."""

    order: tuple[int, ...]
    by_ranks: tuple[float, ...]
    """The mean wounds of no rank, of one whole rank, of two, and so on while they grow."""

    def wounds(self, ranks: float) -> float:
        whole, each = int(ranks), self.by_ranks
        if whole >= len(each) - 1:
            return each[-1]
        return each[whole] + (each[whole + 1] - each[whole]) * (ranks - whole)


class Bonuses(NamedTuple):
    """What a unit brings to a combat result, whoever its enemy is."""

    ranks: int
    once: int
    """Those that count for one unit of a side only."""
    added: int
    strength: int = 0


class Formation(NamedTuple):
    """How a unit stands, with sizes in millimetres."""

    files: int
    width: int
    depth: int
    post: Facing = "front"
    """The side on which its other members stand."""


class ForecastUnit:
    """A unit in a melee that is being forecast. Its wounds are means, and so need not be whole."""

    __slots__ = ("foes", "left", "looks", "role", "snapshot", "wounds")

    def __init__(
        self, snapshot: UnitSnapshot, wounds: Sequence[int], role: int, looks: tuple[str, ...] = ()
    ) -> None:
        self.snapshot, self.role, self.looks = snapshot, role, looks
        self.wounds = tuple(wounds)
        """Of each member, rounded."""
        self.left = [float(each) for each in wounds]
        self.foes: dict[ForecastUnit, Facing] = {}
        """Each with the side of this unit that it is on."""

    def lose(self, wounds: float) -> None:
        """They fall on the first members that have any left."""
        for index, has in enumerate(self.left):
            self.left[index] = max(0.0, has - wounds)
            wounds -= has - self.left[index]
        self.wounds = tuple([ceil(each - 0.5) for each in self.left])


class MeleeTables(ABC):
    steps_up: ClassVar[bool]
    """Whether a model strikes in the place of one that has fallen earlier in the round."""

    def __init__(self, attack_cache: AttackCache) -> None:
        self.attack_cache = attack_cache
        self.strikes = lru_cache(_ENTRIES)(self._strikes)
        self.formation = lru_cache(_ENTRIES)(self._formation)
        self.bonuses = lru_cache(_ENTRIES)(self._bonuses)
        self.defeat = lru_cache(4 * _ENTRIES)(self._defeat)
        self._exact_mean = lru_cache(4 * CACHE_SIZE)(lambda tree: ExactCalculator().mean(tree))

    # What a game supplies

    @abstractmethod
    def lead(self, ours: Sequence[ForecastUnit], theirs: Sequence[ForecastUnit]) -> int:
        """How far one side's bonuses are ahead as a round begins."""

    @abstractmethod
    def beaten(self, unit: ForecastUnit, margin: int) -> tuple[float, float]:
        """The chance that it breaks, and the wounds that it loses in place of a test."""

    @abstractmethod
    def _bonuses(self, snapshot: UnitSnapshot, wounds: tuple[int, ...]) -> Bonuses: ...

    # Measuring

    def mean(self, tree: Tree) -> float:
        """Only single attacks are worked out and kept, as they are the trees that come up again."""
        if isinstance(tree, Score):
            return tree.amount
        if isinstance(tree, Repeat):
            return tree.times * self.mean(tree.each)
        if isinstance(tree, Total):
            return sum([self.mean(part) for part in tree.parts])
        return self._exact_mean(tree)

    def _formation(self, profiles: tuple[EffectiveProfile, ...], files: int) -> Formation:
        """A unit with no files of its own forms up as it would in `fight`."""
        files = files or self.attack_cache.combatant(UnitSnapshot(profiles)).block.files
        return Formation(files, *self.attack_cache.base(profiles[0]))

    def _strikes(
        self, profile: EffectiveProfile, files: int, target: EffectiveProfile, role: int
    ) -> list[MeanStrike]:
        """With a `role` they are those of the first round, and otherwise of a later one."""
        if role == CHARGED and not _minds_the_first_round(profile, target):
            return self.strikes(profile, files, target, 0)
        unit = MeleeUnit(UnitSnapshot((profile,), files, charge_role=role), [], [], 2 - abs(role))
        foe = _stand_in(target, 1, -role)
        unit.foes[foe] = foe.foes[unit] = "front"
        cache = self.attack_cache
        pairing = cache.pairing(unit, foe)
        strikes = pairing.member_strikes

        def wounds(ranks: int) -> list[float]:
            unit.wounds = unit.began = [ranks * files * profile.wounds_each]
            state = cache.state(pairing, unit, foe, striking=True)
            trees = [s.step.blows(pairing.targets[0], *s.step.reads(state)) for s in strikes]
            return [self.mean(tree) for tree in trees]

        deepest = min(_MOST_RANKS, -(-profile.regiment.models // files))
        most, by_ranks = wounds(deepest), [[0.0] * len(strikes)]
        while by_ranks[-1] != most:
            by_ranks.append(wounds(len(by_ranks)) if len(by_ranks) < deepest else most)
        found: dict[tuple[int, ...], list[float]] = {}
        for strike, *each in zip(strikes, *by_ranks, strict=True):
            lasting = cache.lasting_share(target, strike.words)
            earlier = found.get(strike.order, [0.0] * len(each))
            found[strike.order] = [a + b * lasting for a, b in zip(earlier, each, strict=True)]
        return [MeanStrike(order, tuple(each)) for order, each in found.items() if each[-1]]

    def _alone(
        self, snapshot: UnitSnapshot, wounds: tuple[int, ...], *, deeper: bool = False
    ) -> tuple[Any, State]:
        """A unit against a stand-in of its own kind, which has no ranks or far more of them."""
        unit = MeleeUnit(snapshot, list(wounds), list(wounds), 2)
        foe = _stand_in(snapshot.profiles[0], _DEEP if deeper else 0, 0)
        unit.foes[foe] = foe.foes[unit] = "front"
        pairing = self.attack_cache.pairing(unit, foe, with_conditions=True)
        return pairing, self.attack_cache.state(pairing, unit, foe)

    def _defeat(
        self, snapshot: UnitSnapshot, wounds: tuple[int, ...], margin: int, outranked: bool
    ) -> tuple[float, float]:
        pairing, state = self._alone(snapshot, wounds, deeper=outranked)
        defeat = worst_defeat([(pairing.morale, state)], margin)
        return self.mean(defeat.test), self.mean(defeat.wounds)


def _stand_in(profile: EffectiveProfile, ranks: int, role: int) -> MeleeUnit:
    wounds = [max(1, ranks * _WIDE) * profile.wounds_each]
    return MeleeUnit(UnitSnapshot((profile,), _WIDE, charge_role=role), wounds, wounds)


def _minds_the_first_round(*profiles: EffectiveProfile) -> bool:
    kits = [profile.regiment.kit for profile in profiles]
    return any(kit.bounds(fact) for kit in kits for fact in _OF_THE_FIRST_ROUND)
