"""A battle in progress: its table, the rules that hook into it, and each unit's rules now."""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil

from warwright.combat.state import Side
from warwright.games.aos3.battle.allegiances.core import Allegiance
from warwright.games.aos3.battle.attacks import AttackFacts, AttackTrees
from warwright.games.aos3.battle.battleplans.core import Battleplan
from warwright.games.aos3.battle.profiles import SigmarProfile
from warwright.games.aos3.battle.surroundings import measured, profile_of
from warwright.games.aos3.battle.table import SigmarTable
from warwright.games.aos3.battle.units import EndlessSpell, SigmarUnit
from warwright.games.aos3.combat.context import IN_COMBAT
from warwright.games.aos3.units.keywords import THOSE
from warwright.games.aos3.units.words import COMPARING
from warwright.tabletop.geometry.measure import gap, within
from warwright.tabletop.geometry.ranges import farthest
from warwright.tabletop.geometry.shapes import Bases


class SigmarBattle(SigmarTable):
    attack_cache: AttackTrees
    allegiances: dict[Side, Allegiance]
    battleplan: Battleplan

    def profile(self, unit: SigmarUnit, *, for_bravery: bool = False) -> SigmarProfile:
        """A unit's rules now. What only changes Bravery is left out unless it is asked for."""
        if for_bravery:
            return profile_of(self, unit, self.battleplan.bravery_effects(unit))
        unit.profile = profile_of(self, unit)
        return unit.profile

    def has(self, unit: SigmarUnit, word: str) -> bool:
        """Whether a unit has a word now. Nothing is measured if neither army has it at all."""
        return word in self.profiles.words and self.profile(unit).has(word)

    def attacking(self, unit: SigmarUnit, target: SigmarUnit) -> SigmarProfile:
        """A unit's last profile, with what an ability on its target gives to attackers."""
        granted = [each.ability.lasting for each in target.in_play if each.ability.on_attackers]
        return self.profiles.also(unit.profile, *granted) if granted else unit.profile

    def attack_facts(
        self, unit: SigmarUnit, target: SigmarUnit, *, missile: bool = False
    ) -> AttackFacts:
        """Its numbers are rounded as far as the rules allow, so that attacks can be cached."""
        banded = self.profiles.banded
        distance = far = IN_COMBAT
        if missile:
            distance = ceil(gap(unit.shape, target.shape))
            is_asked = "farthest" in self.profiles.asked
            far = ceil(farthest(target.bases, unit.shape)) if is_asked else 0
        facts = AttackFacts(
            missile,
            banded("distance", max(0, distance)),
            banded("farthest", far),
            banded("target models", unit.troops.models),
            banded("target models", target.troops.models),
            unit.charging,
            target.charging,
            any(active.use.target is target for active in unit.in_play),
            any(active.use.target is unit for active in target.in_play),
        )
        if self.profiles.of_others and not target.is_terrain:
            facts = facts._replace(
                of_target=self.as_other(target, unit), of_attacker=self.as_other(unit, target)
            )
        if self.profiles.asked.isdisjoint(COMPARING):
            return facts
        return facts._replace(
            outnumbering=unit.troops.models > target.troops.models,
            outnumbered=unit.troops.models < target.troops.models,
            target_hurt=target.suffered > 0,
            attacker_hurt=unit.suffered > 0,
        )

    def as_other(
        self, unit: SigmarUnit, facing: SigmarUnit, asked: Sequence[str] = ()
    ) -> tuple[str, ...]:
        """The facts such as "against those in cover" that hold of a unit, for the one facing it."""
        own = [f.removeprefix(THOSE) for f in asked or self.profiles.of_others if THOSE in f]
        return tuple(THOSE + fact for fact in measured(self, unit, own, facing))

    def banish(self, spell: EndlessSpell) -> None:
        """However it goes, it cannot be summoned again in this turn."""
        self.endless_spells.remove(spell)
        self.side_states[spell.use.side].this_turn.add(spell.ability)
        self.lift(spell.piece)
        self.emit("spell", "{} leaves the table.", spell.ability.name)

    def banish_spells_of(self, unit: SigmarUnit) -> None:
        """An endless spell goes with its summoner, and with its prey."""
        for spell in [s for s in self.endless_spells if unit in (s.use.user, s.prey)]:
            self.banish(spell)

    def feed_spells(self, unit: SigmarUnit, fallen: list[Bases]) -> None:
        """Mark each endless spell that feeds on models of this kind dying near it."""
        for spell in self.endless_spells:
            is_food = any(map(unit.prepared.is_a, spell.ability.only))
            if is_food and any(within(m, spell.piece.shape, spell.ability.range) for m in fallen):
                spell.fed = True
