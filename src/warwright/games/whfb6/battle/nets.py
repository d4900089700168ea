"""Nets and parries on the table, by the step of `fight`."""

from __future__ import annotations

from abc import ABC
from collections.abc import Sequence

from warwright.core.names import counted
from warwright.games.whfb6.battle.combatants import NETTED
from warwright.games.whfb6.battle.psychology import PsychologyRules
from warwright.games.whfb6.combat.combatant import Moment
from warwright.games.whfb6.combat.nets import entangling
from warwright.tabletop.blocks.alternating.melee import melee_units_of
from warwright.tabletop.blocks.alternating.units import AlternatingUnit

_ENTANGLING = ("netters", "parries")


def _entangles(unit: AlternatingUnit) -> bool:
    return any(m.wounds and not m.profile.words.isdisjoint(_ENTANGLING) for m in unit.members)


class NetRules(PsychologyRules, ABC):
    def before_melee_round(self, units: Sequence[AlternatingUnit]) -> None:
        """A unit throws its nets once a battle, at the first of its enemies."""
        super().before_melee_round(units)
        for unit in filter(_entangles, units):
            found = melee_units_of(self, units)
            foe = unit.front_first(each for each in unit.foes if each in found)[0]
            pairing = self.attack_cache.pairing(found[unit], found[foe])
            step = entangling(pairing.unit, pairing.enemy, Moment(unit.rounds + 1))
            assert step
            counts = step.reads(self.attack_cache.state(pairing, found[unit], found[foe]))
            if lost := self.roller.total(step.result(*counts)):
                foe.flags[NETTED] = foe.flags.get(NETTED, 0) + lost
            self.emit("state", "{} costs {} {}.", unit, foe, counted(lost, "Attack"), unit=unit)
            troops = unit.members[0]
            if counts[0]:
                self.change_profile(
                    troops, self.attack_cache.without(troops.profile.own, "netters")
                )

    def after_melee_round(self, units: Sequence[AlternatingUnit]) -> None:
        super().after_melee_round(units)
        for unit in units:
            unit.flags.pop(NETTED, None)
