"""What each command, spell and ability is expected to gain, in points."""

from __future__ import annotations

from collections.abc import Callable
from math import inf, pow
from typing import ClassVar

from warwright.combat.morale import chance_of_reaching
from warwright.combat.state import Side
from warwright.dice.notation import D6, TWO_D6
from warwright.games.aos3.ai.evaluator import SigmarEvaluator
from warwright.games.aos3.ai.prospects import change, haunting
from warwright.games.aos3.battle.abilities.declarations import HARMS, Power
from warwright.games.aos3.battle.abilities.effects import models_in_range, victim_of
from warwright.games.aos3.battle.armies.units import Armed
from warwright.games.aos3.battle.healing import HARVEST, mendable
from warwright.games.aos3.battle.profiles import SigmarProfile
from warwright.games.aos3.battle.units import SigmarUnit, Summoned, Use
from warwright.games.aos3.battle.wounds import IMMOLATE, SPEND_WARD, exactly
from warwright.games.aos3.combat.scene import IN_COMBAT
from warwright.games.aos3.units.weapons import Weapon
from warwright.tabletop.ai.evaluator import Valuations
from warwright.tabletop.geometry.measure import within

_POINT = 9.0
"""What a point buys when there are more uses than points."""
_KEEPING = 18.0
"""What a power that can be used once must gain, while there are rounds to come."""
_NEAR = 16


class AbilityEvaluator(SigmarEvaluator):
    valuations: ClassVar[Valuations] = {
        SPEND_WARD: lambda self, options, unit, left: [0, left == 1],
        IMMOLATE: lambda self, options, unit: [self.per_wound(o.subject) for o in options],
        HARVEST: lambda self, options, unit, amount: [
            mendable(o.subject, amount) * self.per_wound(o.subject) for o in options
        ],
    }

    def point_value(self, side: Side) -> float:
        """Points lapse with the round, so they are worth keeping only for the fights left in it."""
        battle = self.battle
        phases = {"battleshock": 0.0, "combat": 0.5}.get(battle.phase, 1.0)
        phases += battle.active is battle.first
        enemies = battle.own(side.other)
        wanted = sum(
            1.0 if unit.foes else 0.5 * any(self.apart(unit, enemy) < _NEAR for enemy in enemies)
            for unit in battle.own(side)
        )
        return _POINT * min(1.3, phases * wanted / max(1, battle.side_states[side].points))

    def net(self, use: Use, worth: Callable[[Use], float]) -> float:
        once = use.power.uses == 1 or (use.favour and use.favour.rule.numbers.get("once"))
        rounds = max(0, min(5, self.battle.scenario.turns) - self.battle.turn)
        return worth(use) - (_KEEPING * min(1.0, rounds / 3) if once and use.user else 0.0)

    def worth(self, use: Use) -> float:
        power, user = use.power, use.user
        chance = (7 - power.roll) / 6 if power.roll else 1.0
        if user is None:
            return _POINT * (self.battle.turn > 1)
        points = 0.0
        for target in use.targets:
            points += sum([self._deed(word, use, target) for word in power.instant.words])
            if power.lasting.effects or power.auras:
                points += change(self, power, user, target)
        return chance * points if use.targets else self._shroud(use)

    def _deed(self, word: str, use: Use, target: SigmarUnit) -> float:
        battle, user, amount = self.battle, use.user, use.power.instant.effects[0].amount
        assert user
        if word in HARMS:
            victim = victim_of(battle, user) if target is user else target
            return self._blast(word, use, victim) if victim else 0.0
        if word in ("discipline", "command point", "leads"):
            ossiarch = battle.side_states[user.side].army.ossiarch
            points = 0.5 if word == "leads" else amount.mean
            return points * (self.point_value(user.side) + 1) * (ossiarch == (word == "discipline"))
        if word == "roars":
            return _POINT * min(1, battle.side_states[target.side].points) * 0.7
        if word == "smashes":
            return _POINT * (battle.scenario.turns - battle.turn)
        wounds = {
            "mend": mendable(target, round(amount.mean)),
            "heals": min(1, target.suffered),
            "recover": 0.7 * min(2, target.suffered),
            "rally": target.missing * target.troops.each / 6,
            "returns": min(1, target.missing) * target.troops.each,
        }
        return wounds.get(word, 0.0) * self.per_wound(target)

    def _blast(self, word: str, use: Use, target: SigmarUnit) -> float:
        user = use.user
        assert user
        meeting = exactly(self.battle, user, target)
        if word == "storm":
            meeting = meeting._replace(target_models=models_in_range(use, target))
        own = self.battle.profiles.using(user.prepared, use.power.instant, user.profile.status)
        return self.harm(
            target, self.attack_cache.blast_mean(word, own, target.profile.rules, meeting)
        )

    def _shroud(self, use: Use) -> float:
        """Mist is worth having between the caster and enemies who shoot."""
        user, piece = use.user, use.piece
        if user is None or piece is None or piece.kind.blocks_sight:
            return 0.0
        ahead = (piece.shape.y - user.shape.y) * self.battle.forwards(user.side) > 0
        enemies = self.battle.own(user.side.other)
        return 0.3 * ahead * sum(self.volley(e, user, self.apart(e, user), False) for e in enemies)

    # Attacks

    def toll(
        self,
        unit: SigmarUnit,
        target: SigmarUnit,
        armed: Armed,
        missile: bool,
        *profiles: SigmarProfile,
    ) -> float:
        """What some declared attacks destroy. `profiles` are both units', if not as they are."""
        own, theirs = (profile.rules for profile in profiles or (unit.profile, target.profile))
        meeting, mean = self.battle.meeting(unit, target, missile=missile), self.attack_cache.mean
        wounds = sum([n * mean(own, arms, theirs, meeting) for arms, n in armed.items()])
        return self.harm(target, wounds)

    def offence(
        self, unit: SigmarUnit, declared: dict[SigmarUnit, Armed], missile: bool
    ) -> Callable[[Use], float]:
        def gain(use: Use) -> float:
            better = self.battle.profiles.also(unit.profile, use.power.lasting)
            return sum(
                self.toll(unit, target, armed, missile, better, target.profile)
                - self.toll(unit, target, armed, missile)
                for target, armed in declared.items()
            )

        return gain

    def defence(
        self, unit: SigmarUnit, target: SigmarUnit, armed: Armed, missile: bool
    ) -> Callable[[Use], float]:
        def gain(use: Use) -> float:
            better = self.battle.profiles.also(target.profile, use.power.lasting)
            toll = self.toll(unit, target, armed, missile, unit.profile, better)
            return self.toll(unit, target, armed, missile) - toll

        return gain

    def answering_fire(
        self, unit: SigmarUnit, charger: SigmarUnit, armed: Armed, use: Use
    ) -> float:
        profile = self.battle.profiles.also(unit.profile, use.power.lasting)
        return self.toll(unit, charger, armed, True, profile, charger.profile)

    def shot(self, unit: SigmarUnit, target: SigmarUnit, weapon: Weapon) -> float:
        meeting = self.battle.meeting(unit, target, missile=True)
        meeting = meeting._replace(target_models=target.troops.models)
        mean = self.attack_cache.mean(
            unit.profile.rules, (weapon, False), target.profile.rules, meeting
        )
        dice = len(weapon.columns[0].attacks.sides)
        jams = 1 - (1, 1, 5 / 6, 5 / 9, 5 / 18)[min(dice, 4)] if weapon.kit.says("jams") else 0
        return self.harm(target, mean) - jams * self.per_wound(unit)

    def encore(self, unit: SigmarUnit, use: Use) -> float:
        """A second activation, with some of its weapons."""
        if self.battle.active is not unit.side:
            return 0.0
        return 0.3 * max(self.threat(unit, foe) for foe in unit.foes)

    def sidestep(self, unit: SigmarUnit, mover: SigmarUnit, _: Use) -> float:
        """Making a charge longer."""
        away = self.apart(unit, mover)
        if mover.ran or mover.retreated:
            return 0.0
        saved = self.charge_gain(mover, unit, away) - self.charge_gain(mover, unit, away + D6.mean)
        return (
            saved - 0.3 * self.prize(unit, unit.shape) - self.volley(unit, mover, away, False) / 2
        )

    # Magic

    def casting(self, use: Use, bonus: int) -> float:
        power, wizard = use.power, use.user
        assert wizard
        chance = chance_of_reaching(TWO_D6, max(3, power.rule.numbers["casting_value"] - bonus))
        return chance * self.spell(use) - self.per_wound(wizard) / 18

    def spell(self, use: Use) -> float:
        power, wizard = use.power, use.user
        assert wizard
        enemies = self.battle.own(wizard.side.other)
        if power.rule.kind == "endless spell":
            reach = power.rule.numbers.get("set_up", inf) + 8
            worths = [self.haunting(power, e, self.apart(wizard, e) - reach) for e in enemies]
            return 2 * max(worths, default=0.0)
        if "held" in power.rule.numbers:
            reach = power.inches + self.stride(wizard)
            near = [self.harm(e, 1) for e in enemies if self.apart(wizard, e) <= reach]
            return max(near, default=0.0) * (1.6 if wizard.foes else 0.8)
        return self.worth(use)

    def haunting(self, power: Power, enemy: SigmarUnit, short: float) -> float:
        return haunting(self, power, enemy) * pow(0.9, max(0.0, short - power.inches))

    def hurling(self, use: Use) -> float:
        """A held spell waits for the combat phase, in case the enemy comes close."""
        assert use.user
        close = within(use.user.shape, use.targets[0].shape, IN_COMBAT)
        return self.worth(use) if close or self.battle.phase in ("combat", "battleshock") else 0.0

    def unbinding(self, use: Use, wizard: SigmarUnit, total: int) -> float:
        needs = total + 1 - wizard.profile.rules.unrecorded.total("unbind")
        return chance_of_reaching(TWO_D6, needs) * self.spell(use)

    def dispelling(self, spell: Summoned, wizard: SigmarUnit) -> float:
        needs = spell.power.rule.numbers["casting_value"] + 1
        harm = 2 * max(haunting(self, spell.power, unit) for unit in self.battle.own(wizard.side))
        return chance_of_reaching(TWO_D6, needs) * harm - _POINT / 2
