"""What Age of Sigmar's odds tell a player, in points."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import hypot, inf

from warwright.combat.situation import Facing
from warwright.combat.state import Side
from warwright.games.aos3.ai.forecasts import Forecaster, chance_across, fleeing
from warwright.games.aos3.ai.ground import Ground
from warwright.games.aos3.ai.outlook import Outlook
from warwright.games.aos3.battle.profiles import Form
from warwright.games.aos3.battle.state import Battle
from warwright.games.aos3.battle.units import Band
from warwright.tabletop.engine.decisions import AnyBody
from warwright.tabletop.geometry.shapes import Point, Shape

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


def _band(body: AnyBody) -> Band:
    assert isinstance(body, Band)
    return body


class Odds:
    """The questions of any player, and those about melees and volleys."""

    def __init__(self, battle: Battle, forecaster: Forecaster) -> None:
        self.battle, self.forecaster = battle, forecaster
        self.armoury, self.notes = forecaster.armoury, forecaster.armoury.notes
        self.ground = Ground(self)
        self._stakes = {b: self._stake(b) for camp in battle.camps.values() for b in camp.bands}

    def _stake(self, band: Band) -> float:
        """The victory points that go with each of its wounds."""
        battle, points = self.battle, _GENERAL * band.recruit.general
        aims = battle.notes.book.rules["grand-strategies"].numbers["aims"]
        for side, camp in battle.camps.items():
            terms = aims.get(camp.army.strategy, {})
            whose = {"keep": [side], "wipe out": [side.other], "hold terrain": []}
            named = [
                each
                for each in battle.camps[band.side].bands
                if terms and ("of" not in terms or each.recruit.is_a(terms["of"]))
            ]
            if band in named and band.side in whose.get(terms["aim"], Side):
                points += _STRATEGY / len(named)
        return 0.0 if battle.plan.siege else points / band.troops.full

    @property
    def reward(self) -> float:
        """What completing a battle tactic is worth."""
        return self.battle.figure("victory-points", "tactic") * self.ground.victory_point

    def per_wound(self, band: Band) -> float:
        """More for the unit that a tactic names, for those that score, and at the Nexus."""
        troops, battle = band.troops, self.battle
        nexus, tactic = battle.besieged, battle.camps[band.side.other].tactic
        if band is nexus:
            return battle.camps[band.side].army.points / troops.full
        points = troops.cost / troops.each or _FREE_MODEL
        if tactic and band in tactic.units:
            points += _MARKED * self.reward / max(1, troops.wounds)
        if stake := self._stakes.get(band):
            points += stake * self.ground.victory_point
        if nexus and nexus.side is not band.side and self.apart(band, nexus) < 2 * _CHARGE:
            points *= 1.6
        return points

    def harm(self, band: Band, wounds: float) -> float:
        left = band.troops.wounds
        wounds = min(max(0.0, wounds), left)
        return (wounds + fleeing(band.form.fighter, wounds, left - wounds)) * self.per_wound(band)

    def apart(self, a: Band, b: Band) -> float:
        """Roughly the gap between two units."""
        p, q = a.shape, b.shape
        return max(0.0, hypot(p.x - q.x, p.y - q.y) - 0.85 * (p.radius + q.radius))

    def stride(self, band: Band) -> float:
        return band.form.fighter.stride

    def pace(self, band: Band) -> float:
        """Its Move, and most of what a command could add."""
        stride = band.form.fighter.stride
        return stride and stride + _HURRY * ("move" in self.battle.camps[band.side].army.powers)

    def speed(self, body: AnyBody) -> float:
        stride = self.stride(_band(body))
        return stride + _CHARGE if stride else 0.0

    def value(self, body: AnyBody) -> float:
        troops = body.members[0]
        return float(troops.wounds * (troops.cost / troops.each or _FREE_MODEL))

    def clash(self, charger: AnyBody, target: AnyBody, facing: Facing) -> tuple[float, float]:
        return self.charging(_band(charger), _band(target))

    def charging(self, band: Band, target: Band, shot: int = 0) -> tuple[float, float]:
        """What a unit destroys and loses by a charge, if it is first shot for so many wounds."""
        return self._melee(band, self.battle.forms.charging(band.form), target, shot)

    def _melee(self, band: Band, first: Form, target: Band, shot: int = 0) -> tuple[float, float]:
        dealt, taken = self.forecaster.melee(
            first.fighter,
            band.form.fighter,
            band.troops.wounds - shot,
            target.form.fighter,
            target.troops.wounds,
            2,
        )
        # An enemy that is already fighting others has to share its blows out.
        others = len(target.foes) - (band in target.foes)
        return dealt * self.per_wound(target), taken * self.per_wound(band) / (1 + others)

    def exchange(self, band: Band, foe: Band, caution: float = 1.0) -> float:
        """What staying in a melee gains."""
        won, lost = self._melee(band, band.form, foe)
        return won / len(band.foes) - caution * lost

    def volley(self, shooter: AnyBody, target: AnyBody, distance: float, moved: bool) -> float:
        band, enemy = _band(shooter), _band(target)
        spell = _SPELL if band.recruit.wizard and distance <= _SPELL_RANGE else 0.0
        if not band.recruit.shoots:
            return spell
        form = self.battle.forms.shooting(band.form, moved)
        return spell + self.harm(enemy, self.shots(band, form, enemy, enemy.form, distance))

    def shots(self, band: Band, form: Form, enemy: Band, theirs: Form, distance: float) -> float:
        """The wounds of a volley."""
        if distance > band.recruit.longest[form.fighter.column]:
            return 0.0
        own, target = form.fighter.attacker, theirs.fighter.defender
        models = self.battle.forms.banded("target models", enemy.troops.models)
        return self.forecaster.volley(own, target, models, int(distance)) * band.troops.models

    def longest(self, band: Band) -> float:
        return band.recruit.longest[band.form.fighter.column]

    def reach(self, body: AnyBody) -> float:
        band = _band(body)
        return max(
            self.longest(band) if band.recruit.shoots else 0, _SPELL_RANGE * band.recruit.wizard
        )

    def prize(self, body: AnyBody, place: Shape) -> float:
        return self.ground.draw(_band(body)).prize(place.x, place.y)

    def prize_at(self, band: Band, place: Shape) -> Callable[[], float]:
        return lambda: self.prize(band, place)

    def goals(self, body: AnyBody) -> Sequence[Point]:
        return self.ground.draw(_band(body)).goals(body.shape)

    def best_files(self, body: AnyBody) -> int:
        return 0

    def lead(self, side: Side) -> float:
        camps, nexus = self.battle.camps, self.battle.besieged
        if nexus:
            return 0.5 if nexus.side is side else -1.0
        return (camps[side].score - camps[side.other].score) / 4

    # The game's own questions

    def outlook(self, band: Band) -> Outlook:
        return Outlook(self, band)

    def has_work(self, band: Band) -> bool:
        """Whether it would have a shot or a charge after a normal move."""
        form, enemies = band.form, self.battle.own(band.side.other)
        away = min([self.apart(band, enemy) for enemy in enemies], default=inf) - form.inches
        if band.recruit.shoots and away <= self.longest(band):
            return True
        keeps = form.fighter.guess.has("run and charge")
        return bool(enemies) and not keeps and self.charge_chance(form, away) >= _SOME_CHANCE

    def blows(self, band: Band, form: Form, enemy: Band, theirs: Form) -> float:
        """The wounds of one activation in melee."""
        models, others = band.troops.models, enemy.troops.models
        return self.forecaster.strike(form.fighter, models, theirs.fighter, others, enemy.charging)

    def threat(self, band: Band, enemy: Band) -> float:
        """What one activation destroys, in points, or for the Nexus in wounds."""
        wounds = self.blows(band, band.form, enemy, enemy.form)
        return wounds if enemy is self.battle.besieged else self.harm(enemy, wounds)

    def menace(self, band: Band, enemy: Band) -> float:
        """The wounds that a unit could deal to an enemy in this turn."""
        away, stride = self.apart(band, enemy), self.stride(band)
        if band.foes and enemy not in band.foes:
            return 0.0
        chance = 1.0 if band.foes else self.charge_chance(band.form, away - stride)
        wounds = chance * self.blows(band, band.form, enemy, enemy.form) if chance else 0.0
        if band.recruit.shoots:
            wounds += self.shots(band, band.form, enemy, enemy.form, away)
        return wounds

    def charge_chance(self, form: Form, distance: float) -> float:
        return chance_across(self.forecaster.charges(form.fighter), distance)

    def charge_gain(self, band: Band, enemy: Band, away: float) -> float:
        chance = self.charge_chance(band.form, away)
        if not chance:
            return 0.0
        won, lost = self.clash(band, enemy, "front")
        return chance * (won - 0.8 * lost)

    def urgency(self, band: Band) -> float:
        """What is gained by fighting before its enemies do."""
        waiting = [foe for foe in band.foes if not foe.fought]
        return sum(self.threat(band, foe) + self.threat(foe, band) for foe in waiting)

    def initiative(self, side: Side) -> float:
        """Going first strikes first. In round 1 it only takes ground, which few can keep."""
        battle, enemies = self.battle, self.battle.own(side.other)

        def holds(band: Band) -> bool:
            worst = max([self.blows(e, e.form, band, band.form) for e in enemies], default=0.0)
            return (band.troops.wounds - worst) / band.troops.each * band.recruit.weight >= _HOLDS

        bold = battle.turn > 1 or (battle.objectives and sum(map(holds, battle.own(side))) > 1)
        return self.ground.victory_point * (1 if bold else -1)
