"""What moves, volleys and melees are expected to gain, in points."""

from __future__ import annotations

from abc import abstractmethod
from functools import cache
from math import hypot, inf
from typing import Any

from warwright.combat.situation import Facing
from warwright.games.aos3.ai.forecasts import Forecaster, Summary, chance_across, fleeing
from warwright.games.aos3.ai.stakes import Stakes
from warwright.games.aos3.battle.armies.units import PreparedUnit, WeaponCounts
from warwright.games.aos3.battle.profiles import SigmarProfile
from warwright.games.aos3.battle.state import SigmarBattle
from warwright.games.aos3.battle.units import SigmarUnit, SigmarUse
from warwright.games.aos3.combat.context import IN_COMBAT
from warwright.tabletop.ai.evaluator import Evaluator
from warwright.tabletop.ai.figures import Matchup, Outline
from warwright.tabletop.geometry.shapes import Shape

BULK = 0.85
"""The usual distance from a unit's middle to its edge, as a share of the greatest."""
CAUTION = 0.7
"""What a point lost in a melee counts for: an enemy that is not fought here fights elsewhere."""

_TRAPPED = 0.55
"""The share of its losses that a retreat saves, as the enemy is free to come again."""
_FREED = 0.15
"""The share of the lesser value that a retreat costs, by leaving an enemy free to go elsewhere."""
_ROLL, _ROLL_SPREAD = 7.5, 4.5
"""The gap that 2D6 cross as often as not, and how far to either side of it they may."""
_CHARGE = 5.5
"""The inches of a charge that a player counts on."""
_SOME_CHANCE = 0.15
_SMALL = 2.0
_HURRY = 2.5
"""The inches that a command to move faster is counted on for."""
_SPELL_RANGE, _SPELL = 12.0, 8.0


def apart(a: SigmarUnit, b: SigmarUnit) -> float:
    """Roughly the gap between two units."""
    p, q = a.shape, b.shape
    return max(0.0, hypot(p.x - q.x, p.y - q.y) - BULK * (p.radius + q.radius))


def is_small(unit: SigmarUnit) -> bool:
    """Whether it can find a place beside others wherever they stand."""
    return unit.shape.radius < _SMALL


def _is_crew(prepared: PreparedUnit) -> bool:
    if not prepared.shoots or prepared.hero:
        return False
    roles = prepared.mustered.warscroll.roles
    is_machine = prepared.is_a("War Machine") and prepared.mustered.warscroll.move[0].mean <= 5
    return "Artillery" in roles or prepared.is_a("Artillery") or is_machine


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
        self._remembered: tuple[object, dict[object, float]] = None, {}
        self.attack_cache.tidy()

    def remembered(self) -> dict[object, float]:
        """For figures that hold until the phase ends or a unit moves."""
        now = self.battle.phases_begun, self.battle.changes
        if self._remembered[0] != now:
            self._remembered = now, {}
        return self._remembered[1]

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
        return unit.troops.wounds * self.per_wound(unit)

    def charges(self, unit: SigmarUnit) -> bool:
        """Whether it is one to charge. A war machine's crew stays with it."""
        return bool(unit.mean_move) and not _is_crew(unit.prepared)

    def summary(self, unit: SigmarUnit) -> Summary:
        now = unit.profile.status
        lasting = now.models, now.suffered, now.round, now.battle_round, now.gained
        return self.forecaster.summary(unit.prepared, unit.troops.wounds, *lasting)

    def outline(self, unit: SigmarUnit) -> Outline:
        move = 0.0 if unit.garrison else full_move(unit.profile)
        casts = unit.prepared.mustered.warscroll.casts if unit.prepared.wizard else 0
        return Outline(
            self.summary(unit),
            self.value(unit),
            # Once the shooting phase is over, no script has a volley to keep.
            move=move if self.battle.phase == "movement" else -1.0,
            march=move and move + 3,
            charge=self.pace(unit) + _ROLL if move and self.charges(unit) else 0.0,
            spread=_ROLL_SPREAD,
            reach=unit.missile_range,
            spell_reach=_SPELL_RANGE if casts else 0.0,
            spells=_SPELL * casts,
        )

    def matchup(self, ours: Any, theirs: Any) -> Matchup:
        return self.forecaster.matchup(ours, theirs)

    def wounds_at(self, unit: SigmarUnit, enemy: SigmarUnit, away: float) -> tuple[float, float]:
        """Of its blows and of its volley, without the abilities that come and go."""
        ours, theirs = self.summary(unit), self.summary(enemy).rules
        rules, models = ours.rules if unit.foes else ours.charging, enemy.troops.models
        blows = self.forecaster.strike(rules, unit.troops.models, theirs, models, False)
        if not unit.prepared.shoots or away > unit.missile_range:
            return blows, 0.0
        inches = max(away, 0.7 * min(apart(unit, enemy), unit.missile_range))
        return blows, self.forecaster.shots(ours.rules, unit.wounds, theirs, enemy.wounds, inches)

    def melee_shares(self, unit: SigmarUnit, foe: SigmarUnit) -> tuple[float, float]:
        """The shares of a foe and of itself that fall if a unit stays in their melee."""
        ours, theirs = self.summary(unit), self.summary(foe)
        found = self.forecaster.matchup(ours._replace(charging=ours.rules), theirs)
        return found.won / len(unit.foes) + found.short_shots, found.lost / len(foe.foes)

    def holding_on(self, unit: SigmarUnit) -> float:
        """What staying in its melee gains, besides the ground."""
        gain = falls = 0.0
        for foe in unit.foes:
            won, lost = self.melee_shares(unit, foe)
            pinned = min(self.value(foe), self.value(unit)) / len(foe.foes)
            gain += won * self.value(foe) + _FREED * pinned
            falls += lost
        return gain - _TRAPPED * min(1.0, falls) * self.value(unit)

    def charging_again(self, unit: SigmarUnit) -> float:
        """What leaving a melee and charging again would gain over staying in it."""
        staying = sum(self.exchange(unit, foe) for foe in unit.foes)
        return max(self.charge_gain(unit, foe, IN_COMBAT + 1.0) for foe in unit.foes) - staying

    def clash(self, charger: SigmarUnit, target: SigmarUnit, facing: Facing) -> tuple[float, float]:
        return self._melee(charger, self._in_own_turn(charger.profile, True, True), target)

    def _melee(
        self, unit: SigmarUnit, first: SigmarProfile, target: SigmarUnit
    ) -> tuple[float, float]:
        dealt, taken = self.forecaster.melee(
            first.rules,
            unit.profile.rules,
            unit.troops.wounds,
            target.profile.rules,
            target.troops.wounds,
            2,
        )
        # An enemy that is already fighting others has to share its blows out.
        others = len(target.foes) - (unit in target.foes)
        return dealt * self.per_wound(target), taken * self.per_wound(unit) / (1 + others)

    def exchange(self, unit: SigmarUnit, foe: SigmarUnit) -> float:
        """What staying in a melee gains."""
        won, lost = self._melee(unit, unit.profile, foe)
        return won / len(unit.foes) - lost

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
        """Whoever strikes first is spared the blows of those whom it slays."""
        gain = 0.0
        for foe in unit.foes:
            if not foe.fought:
                dealt = self.threat(unit, foe) / len(unit.foes)
                taken = self.threat(foe, unit) / len(foe.foes)
                gain += dealt * taken * (1 / self.value(foe) + 1 / self.value(unit))
        return gain
