"""What Age of Sigmar's odds tell a player, in points."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import hypot, inf

from warwright.combat.situation import Facing
from warwright.combat.state import Side
from warwright.games.aos3.ai.forecasts import Forecaster, chance_across, fleeing
from warwright.games.aos3.ai.ground import Ground
from warwright.games.aos3.ai.outlook import Outlook
from warwright.games.aos3.battle.profiles import SigmarProfile
from warwright.games.aos3.battle.state import SigmarBattle
from warwright.games.aos3.battle.units import SigmarUnit
from warwright.tabletop.ai.evaluator import Evaluator
from warwright.tabletop.geometry.shapes import Point, Shape
from warwright.tabletop.table.units import AnyUnit

_CHARGE = 5.5
"""The inches of a charge that a player counts on."""
_HOLDS = 10
"""A unit with so many left after the hardest blow is seldom outnumbered at an objective."""
_SOME_CHANCE = 0.15
_HURRY = 2.5
"""The inches that a command to move faster is counted on for."""
_SPELL_RANGE, _SPELL = 12.0, 8.0
_MARKED = 0.6
"""The share of a tactic's points that is counted on for the wounds of the unit that it names."""
_GENERAL, _STRATEGY = 0.7, 0.8
"""In victory points: a general, and all of the units that a grand strategy depends on."""
_FREE_MODEL = 15.0
"""What a wound is worth on a unit whose price is on another's entry."""


def _band(unit: AnyUnit) -> SigmarUnit:
    assert isinstance(unit, SigmarUnit)
    return unit


class SigmarEvaluator(Evaluator):
    """The questions of any player, and those about melees and volleys."""

    battle: SigmarBattle

    def __init__(self, battle: SigmarBattle, forecaster: Forecaster) -> None:
        self.battle, self.forecaster = battle, forecaster
        self.attack_cache, self.notes = forecaster.attack_cache, forecaster.attack_cache.notes
        self.ground = Ground(self)
        self._stakes = {
            b: self._stake(b)
            for side_state in battle.side_states.values()
            for b in side_state.units
        }

    def _stake(self, unit: SigmarUnit) -> float:
        """The victory points that go with each of its wounds."""
        battle, points = self.battle, _GENERAL * unit.prepared.general
        aims = battle.notes.book.rules["grand-strategies"].numbers["aims"]
        for side, side_state in battle.side_states.items():
            terms = aims.get(side_state.army.strategy, {})
            whose = {"keep": [side], "wipe out": [side.other], "hold terrain": []}
            named = [
                each
                for each in battle.side_states[unit.side].units
                if terms and ("of" not in terms or each.prepared.is_a(terms["of"]))
            ]
            if unit in named and unit.side in whose.get(terms["aim"], Side):
                points += _STRATEGY / len(named)
        return 0.0 if battle.plan.siege else points / unit.troops.full

    @property
    def reward(self) -> float:
        """What completing a battle tactic is worth."""
        return self.battle.figure("victory-points", "tactic") * self.ground.victory_point

    def per_wound(self, unit: SigmarUnit) -> float:
        """More for the unit that a tactic names, for those that score, and at the Nexus."""
        troops, battle = unit.troops, self.battle
        nexus, tactic = battle.besieged, battle.side_states[unit.side.other].tactic
        if unit is nexus:
            return battle.side_states[unit.side].army.points / troops.full
        points = troops.cost / troops.each or _FREE_MODEL
        if tactic and unit in tactic.units:
            points += _MARKED * self.reward / max(1, troops.wounds)
        if stake := self._stakes.get(unit):
            points += stake * self.ground.victory_point
        if nexus and nexus.side is not unit.side and self.apart(unit, nexus) < 2 * _CHARGE:
            points *= 1.6
        return points

    def harm(self, unit: SigmarUnit, wounds: float) -> float:
        left = unit.troops.wounds
        wounds = min(max(0.0, wounds), left)
        return (wounds + fleeing(unit.profile.rules, wounds, left - wounds)) * self.per_wound(unit)

    def apart(self, a: SigmarUnit, b: SigmarUnit) -> float:
        """Roughly the gap between two units."""
        p, q = a.shape, b.shape
        return max(0.0, hypot(p.x - q.x, p.y - q.y) - 0.85 * (p.radius + q.radius))

    def stride(self, unit: SigmarUnit) -> float:
        return unit.profile.rules.stride

    def pace(self, unit: SigmarUnit) -> float:
        """Its Move, and most of what a command could add."""
        stride = unit.profile.rules.stride
        return stride and stride + _HURRY * (
            "move" in self.battle.side_states[unit.side].army.powers
        )

    def speed(self, unit: AnyUnit) -> float:
        stride = self.stride(_band(unit))
        return stride + _CHARGE if stride else 0.0

    def value(self, unit: AnyUnit) -> float:
        troops = unit.members[0]
        return float(troops.wounds * (troops.cost / troops.each or _FREE_MODEL))

    def clash(self, charger: AnyUnit, target: AnyUnit, facing: Facing) -> tuple[float, float]:
        return self.charging(_band(charger), _band(target))

    def charging(self, unit: SigmarUnit, target: SigmarUnit, shot: int = 0) -> tuple[float, float]:
        """What a unit destroys and loses by a charge, if it is first shot for so many wounds."""
        return self._melee(unit, self.battle.profiles.charging(unit.profile), target, shot)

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

    def volley(self, shooter: AnyUnit, target: AnyUnit, distance: float, moved: bool) -> float:
        unit, enemy = _band(shooter), _band(target)
        spell = _SPELL if unit.prepared.wizard and distance <= _SPELL_RANGE else 0.0
        if not unit.prepared.shoots:
            return spell
        profile = self.battle.profiles.shooting(unit.profile, moved)
        return spell + self.harm(enemy, self.shots(unit, profile, enemy, enemy.profile, distance))

    def shots(
        self,
        unit: SigmarUnit,
        profile: SigmarProfile,
        enemy: SigmarUnit,
        theirs: SigmarProfile,
        distance: float,
    ) -> float:
        """The wounds of a volley."""
        if distance > unit.prepared.longest[profile.rules.column]:
            return 0.0
        own, target = profile.rules.attacker, theirs.rules.defender
        models = self.battle.profiles.banded("target models", enemy.troops.models)
        return self.forecaster.volley(own, target, models, int(distance)) * unit.troops.models

    def longest(self, unit: SigmarUnit) -> float:
        return unit.prepared.longest[unit.profile.rules.column]

    def reach(self, unit: AnyUnit) -> float:
        unit = _band(unit)
        return max(
            self.longest(unit) if unit.prepared.shoots else 0, _SPELL_RANGE * unit.prepared.wizard
        )

    def prize(self, unit: AnyUnit, place: Shape) -> float:
        return self.ground.draw(_band(unit)).prize(place.x, place.y)

    def prize_at(self, unit: SigmarUnit, place: Shape) -> Callable[[], float]:
        return lambda: self.prize(unit, place)

    def goals(self, unit: AnyUnit) -> Sequence[Point]:
        return self.ground.draw(_band(unit)).goals(unit.shape)

    def best_files(self, unit: AnyUnit) -> int:
        return 0

    def lead(self, side: Side) -> float:
        side_states, nexus = self.battle.side_states, self.battle.besieged
        if nexus:
            return 0.5 if nexus.side is side else -1.0
        return (side_states[side].score - side_states[side.other].score) / 4

    # The game's own questions

    def outlook(self, unit: SigmarUnit) -> Outlook:
        return Outlook(self, unit)

    def has_work(self, unit: SigmarUnit) -> bool:
        """Whether it would have a shot or a charge after a normal move."""
        profile, enemies = unit.profile, self.battle.own(unit.side.other)
        away = min([self.apart(unit, enemy) for enemy in enemies], default=inf) - profile.inches
        if unit.prepared.shoots and away <= self.longest(unit):
            return True
        keeps = profile.rules.unrecorded.has("run and charge")
        return bool(enemies) and not keeps and self.charge_chance(profile, away) >= _SOME_CHANCE

    def blows(
        self, unit: SigmarUnit, profile: SigmarProfile, enemy: SigmarUnit, theirs: SigmarProfile
    ) -> float:
        """The wounds of one activation in melee."""
        models, others = unit.troops.models, enemy.troops.models
        return self.forecaster.strike(profile.rules, models, theirs.rules, others, enemy.charging)

    def threat(self, unit: SigmarUnit, enemy: SigmarUnit) -> float:
        """What one activation destroys, in points, or for the Nexus in wounds."""
        wounds = self.blows(unit, unit.profile, enemy, enemy.profile)
        return wounds if enemy is self.battle.besieged else self.harm(enemy, wounds)

    def menace(self, unit: SigmarUnit, enemy: SigmarUnit) -> float:
        """The wounds that a unit could deal to an enemy in this turn."""
        away, stride = self.apart(unit, enemy), self.stride(unit)
        if unit.foes and enemy not in unit.foes:
            return 0.0
        chance = 1.0 if unit.foes else self.charge_chance(unit.profile, away - stride)
        wounds = chance * self.blows(unit, unit.profile, enemy, enemy.profile) if chance else 0.0
        if unit.prepared.shoots:
            wounds += self.shots(unit, unit.profile, enemy, enemy.profile, away)
        return wounds

    def charge_chance(self, profile: SigmarProfile, distance: float) -> float:
        return chance_across(self.forecaster.charges(profile.rules), distance)

    def charge_gain(self, unit: SigmarUnit, enemy: SigmarUnit, away: float) -> float:
        chance = self.charge_chance(unit.profile, away)
        if not chance:
            return 0.0
        won, lost = self.clash(unit, enemy, "front")
        return chance * (won - 0.8 * lost)

    def urgency(self, unit: SigmarUnit) -> float:
        """What is gained by fighting before its enemies do."""
        waiting = [foe for foe in unit.foes if not foe.fought]
        return sum(self.threat(unit, foe) + self.threat(foe, unit) for foe in waiting)

    def initiative(self, side: Side) -> float:
        """Going first strikes first. In round 1 it only takes ground, which few can keep."""
        battle, enemies = self.battle, self.battle.own(side.other)

        def holds(unit: SigmarUnit) -> bool:
            worst = max(
                [self.blows(e, e.profile, unit, unit.profile) for e in enemies], default=0.0
            )
            return (unit.troops.wounds - worst) / unit.troops.each * unit.prepared.weight >= _HOLDS

        bold = battle.turn > 1 or (battle.objectives and sum(map(holds, battle.own(side))) > 1)
        return self.ground.victory_point * (1 if bold else -1)
