"""What moves, volleys and melees are expected to gain, in points."""

from __future__ import annotations

from abc import abstractmethod
from functools import cache
from math import hypot, inf

from warwright.combat.situation import Facing
from warwright.combat.state import Side
from warwright.games.aos3.ai.forecasts import Forecaster, chance_across, fleeing
from warwright.games.aos3.ai.stakes import FREE_WOUND, Stakes
from warwright.games.aos3.battle.armies.units import WeaponCounts
from warwright.games.aos3.battle.profiles import SigmarProfile
from warwright.games.aos3.battle.state import SigmarBattle
from warwright.games.aos3.battle.units import SigmarUnit, SigmarUse
from warwright.tabletop.ai.evaluator import Evaluator
from warwright.tabletop.geometry.shapes import Shape

BULK = 0.85
"""The usual distance from a unit's middle to its edge, as a share of the greatest."""

_CHARGE = 5.5
"""The inches of a charge that a player counts on."""
_HOLDS = 10
"""A unit with so many left after the hardest blow is seldom outnumbered at an objective."""
_SOME_CHANCE = 0.15
_HURRY = 2.5
"""The inches that a command to move faster is counted on for."""
_SPELL_RANGE, _SPELL = 12.0, 8.0


def apart(a: SigmarUnit, b: SigmarUnit) -> float:
    """Roughly the gap between two units."""
    p, q = a.shape, b.shape
    return max(0.0, hypot(p.x - q.x, p.y - q.y) - BULK * (p.radius + q.radius))


def full_move(profile: SigmarProfile) -> float:
    """A unit's mean Move, with all that adds to it."""
    return profile.rules.mean_move + profile.rules.unrecorded.total("move")


class Estimates(Evaluator):
    """The part of the evaluator that the others build on.

    A method that takes `profiles` uses them in place of the two units' present ones.
    """

    battle: SigmarBattle

    def __init__(self, battle: SigmarBattle, forecaster: Forecaster, stakes: Stakes) -> None:
        super().__init__(battle, forecaster)
        self.forecaster, self.attack_cache = forecaster, forecaster.attack_cache
        self.stakes, self.per_wound = stakes, stakes.per_wound
        self._in_own_turn = cache(self._profile_in_own_turn)
        self.attack_cache.tidy()

    def _profile_in_own_turn(
        self, now: SigmarProfile, moved: bool, charging: bool
    ) -> SigmarProfile:
        status = now.status._replace(own_turn=True, moved=moved, charging=charging)
        return self.battle.profiles.of(now.rules.prepared, now.granted, status, now.spent)

    @abstractmethod
    def repositioning(self, word: str, use: SigmarUse, unit: SigmarUnit) -> float:
        """What a word that moves or sets up a unit gains. That needs the goals built on these."""

    @abstractmethod
    def prize(self, unit: SigmarUnit, place: Shape) -> float:
        """What the battleplan and its friends gain from its standing there."""

    def harm(self, unit: SigmarUnit, wounds: float) -> float:
        left = unit.troops.wounds
        wounds = min(max(0.0, wounds), left)
        return (wounds + fleeing(unit.profile.rules, wounds, left - wounds)) * self.per_wound(unit)

    def pace(self, unit: SigmarUnit) -> float:
        """Its Move, and most of what a command could add."""
        inches = unit.mean_move
        may_hurry = inches and "move" in self.battle.side_states[unit.side].army.abilities_at
        return inches + _HURRY if may_hurry else inches

    def speed(self, unit: SigmarUnit) -> float:
        return unit.mean_move + _CHARGE if unit.mean_move else 0.0

    def value(self, unit: SigmarUnit) -> float:
        troops = unit.troops
        return float(troops.wounds * (troops.cost / troops.wounds_each or FREE_WOUND))

    def clash(self, charger: SigmarUnit, target: SigmarUnit, facing: Facing) -> tuple[float, float]:
        return self.charging(charger, target)

    def charging(self, unit: SigmarUnit, target: SigmarUnit, shot: int = 0) -> tuple[float, float]:
        """What a unit destroys and loses by a charge, if it is first shot for so many wounds."""
        return self._melee(unit, self._in_own_turn(unit.profile, True, True), target, shot)

    def _melee(
        self, unit: SigmarUnit, first: SigmarProfile, target: SigmarUnit, shot: int = 0
    ) -> tuple[float, float]:
        dealt, taken = self.forecaster.melee(
            first.rules,
            unit.profile.rules,
            unit.troops.wounds - shot,
            target.profile.rules,
            target.troops.wounds,
            2,
        )
        # An enemy that is already fighting others has to share its blows out.
        others = len(target.foes) - (unit in target.foes)
        return dealt * self.per_wound(target), taken * self.per_wound(unit) / (1 + others)

    def exchange(self, unit: SigmarUnit, foe: SigmarUnit, caution: float = 1.0) -> float:
        """What staying in a melee gains."""
        won, lost = self._melee(unit, unit.profile, foe)
        return won / len(unit.foes) - caution * lost

    def volley(self, unit: SigmarUnit, enemy: SigmarUnit, distance: float, moved: bool) -> float:
        spell = _SPELL if unit.prepared.wizard and distance <= _SPELL_RANGE else 0.0
        if not unit.prepared.shoots:
            return spell
        profile = self._in_own_turn(unit.profile, moved, unit.profile.status.charging)
        return spell + self.harm(enemy, self.shots(unit, enemy, distance, profile, enemy.profile))

    def shots(
        self, unit: SigmarUnit, enemy: SigmarUnit, distance: float, *profiles: SigmarProfile
    ) -> float:
        """The wounds of a volley."""
        own, theirs = profiles or (unit.profile, enemy.profile)
        if distance > unit.prepared.longest[own.rules.column]:
            return 0.0
        models = self.battle.profiles.banded("target models", enemy.troops.models)
        attacker, defender = own.rules.attacker, theirs.rules.defender
        return (
            self.forecaster.volley(attacker, defender, models, int(distance)) * unit.troops.models
        )

    def reach(self, unit: SigmarUnit) -> float:
        return max(unit.missile_range, _SPELL_RANGE if unit.prepared.wizard else 0.0)

    def could_attack(self, unit: SigmarUnit) -> bool:
        """Whether it would have a shot or a charge after a normal move."""
        profile, enemies = unit.profile, self.battle.own(unit.side.other)
        away = min([apart(unit, enemy) for enemy in enemies], default=inf) - full_move(profile)
        if unit.prepared.shoots and away <= unit.missile_range:
            return True
        keeps = profile.rules.unrecorded.has("run and charge")
        return bool(enemies) and not keeps and self.charge_chance(profile, away) >= _SOME_CHANCE

    def blows(self, unit: SigmarUnit, enemy: SigmarUnit, *profiles: SigmarProfile) -> float:
        """The wounds of one activation in melee."""
        own, theirs = profiles or (unit.profile, enemy.profile)
        models, others = unit.troops.models, enemy.troops.models
        return self.forecaster.strike(own.rules, models, theirs.rules, others, enemy.charging)

    def threat(self, unit: SigmarUnit, enemy: SigmarUnit) -> float:
        """What one activation destroys, in points, or for terrain in wounds."""
        wounds = self.blows(unit, enemy)
        return wounds if enemy.is_terrain else self.harm(enemy, wounds)

    def wounds_this_turn(
        self, unit: SigmarUnit, enemy: SigmarUnit, *profiles: SigmarProfile
    ) -> float:
        """The wounds that a unit could deal to an enemy in this turn."""
        away = apart(unit, enemy)
        if unit.foes and enemy not in unit.foes:
            return 0.0
        chance = 1.0 if unit.foes else self.charge_chance(unit.profile, away - unit.mean_move)
        wounds = chance * self.blows(unit, enemy, *profiles) if chance else 0.0
        if unit.prepared.shoots:
            wounds += self.shots(unit, enemy, away, *profiles)
        return wounds

    def destroyed(
        self,
        unit: SigmarUnit,
        target: SigmarUnit,
        armed: WeaponCounts,
        missile: bool,
        *profiles: SigmarProfile,
    ) -> float:
        """What some declared attacks destroy."""
        own, theirs = (profile.rules for profile in profiles or (unit.profile, target.profile))
        attack_facts, mean = (
            self.battle.attack_facts(unit, target, missile=missile),
            self.attack_cache.mean,
        )
        wounds = sum([n * mean(own, arms, theirs, attack_facts) for arms, n in armed.items()])
        return self.harm(target, wounds)

    def shot(self, name: str, unit: SigmarUnit, target: SigmarUnit) -> float:
        """What one of a war machine's shots destroys, less what a jam would cost."""
        weapon = next(shot for shot in unit.prepared.shots if shot.name == name)
        attack_facts = self.battle.attack_facts(unit, target, missile=True)
        attack_facts = attack_facts._replace(target_models=target.troops.models)
        own, theirs = unit.profile.rules, target.profile.rules
        mean = self.attack_cache.mean(own, (weapon, False), theirs, attack_facts)
        dice = len(weapon.columns[0].attacks.sides)
        jams = 1 - (1, 1, 5 / 6, 5 / 9, 5 / 18)[min(dice, 4)] if weapon.kit.says("jams") else 0
        return self.harm(target, mean) - jams * self.per_wound(unit)

    def charge_chance(self, profile: SigmarProfile, distance: float) -> float:
        return chance_across(self.forecaster.charges(profile.rules), distance)

    def charge_gain(self, unit: SigmarUnit, enemy: SigmarUnit, away: float) -> float:
        chance = self.charge_chance(unit.profile, away)
        if not chance:
            return 0.0
        won, lost = self.clash(unit, enemy, "front")
        return chance * (won - 0.8 * lost)

    def fighting_first(self, unit: SigmarUnit) -> float:
        """What is gained by fighting before its enemies do."""
        waiting = [foe for foe in unit.foes if not foe.fought]
        return sum(self.threat(unit, foe) + self.threat(foe, unit) for foe in waiting)

    def going_first(self, side: Side) -> float:
        """Going first strikes first. In round 1 it only takes ground, which few can keep."""
        battle, enemies = self.battle, self.battle.own(side.other)

        def holds(unit: SigmarUnit) -> bool:
            worst = max([self.blows(enemy, unit) for enemy in enemies], default=0.0)
            return (
                unit.troops.wounds - worst
            ) / unit.troops.wounds_each * unit.objective_weight >= _HOLDS

        bold = battle.turn > 1 or (battle.objectives and sum(map(holds, battle.own(side))) > 1)
        return self.stakes.victory_point * (1 if bold else -1)
