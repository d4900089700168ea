"""What follows from wounds on the table: Regeneration, wrecked chariots and slain mounts."""

from __future__ import annotations

from abc import ABC
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from warwright.combat.aiming import OUTRIGHT, marking_outright
from warwright.combat.blows import wounds_after_blows
from warwright.core.names import counted
from warwright.dice.rolls import Tree
from warwright.games.whfb6.battle.lapping import after_a_round
from warwright.games.whfb6.battle.state import WarhammerBattle
from warwright.games.whfb6.combat.regeneration import regained
from warwright.tabletop.blocks.alternating.blows import remove_slain_champion
from warwright.tabletop.blocks.alternating.melee_units import MeleeUnit
from warwright.tabletop.blocks.alternating.spells import regainable
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.blocks.units import BlockMember
from warwright.tabletop.geometry.shapes import Bases
from warwright.tabletop.table.units import Member

_OF_MANY_ATTACKS = ("magic", "shooting")
"""The phases in which one unit may be attacked again after its casualties have been removed."""


class _HurtChampion(NamedTuple):
    fresh: int = 0
    """His wounds of this phase that may yet be regenerated."""
    removed: int = 0
    """What his troops lost when he fell, and get back if he rises."""


class MeleeRules(WarhammerBattle, ABC):
    _fresh_wounds: Sequence[BlockMember] = ()
    """One entry for each wound of this phase that may yet be regenerated."""
    _hurt_champions: Mapping[BlockMember, _HurtChampion] = {}
    """By their troops. One who has fallen stays their champion until he has rolled."""
    _revived: Sequence[BlockMember] = ()
    """Those who lost all their wounds in this phase. They count as dead until it ends."""
    _newly_burnt: Sequence[AlternatingUnit] = ()
    """The log says so only after the attack that burnt them."""
    _flaming: bool | None = None
    """While automatic hits are dealt, whether they are flaming."""

    def wound(self, target: Member, wounds: int, by: Member | None, cause: str = "wounded") -> int:
        if cause == "wounded" and target in self._revived:
            return 0
        lost = super().wound(target, wounds, by, cause)
        assert isinstance(target, BlockMember)
        if lost and cause == "wounded" and "regenerates" in target.profile.words:
            self._fresh_wounds = [*self._fresh_wounds, *[target] * lost]
        if lost and target.profile.is_mount and not target.wounds:
            self._throw_rider(target, by, cause)
        return lost

    # Mounts

    def _rider_of(self, mount: BlockMember) -> BlockMember | None:
        unit = self.home_of(mount)
        behind = unit.members[unit.members.index(mount) + 1 :] if unit else ()
        return behind[0] if behind and behind[0].profile.carried else None

    def _throw_rider(self, mount: BlockMember, by: Member | None, cause: str) -> None:
        if (rider := self._rider_of(mount)) is None:
            return
        rider.carried = False
        if rider.wounds and cause == "wounded" and rider.profile.regiment.rides == "chariot":
            self.notes.use("characters-in-chariots")
            blows = self.roller.blows(self.attack_cache.hit_in_a_wreck(rider.profile))
            self.land(rider, blows, by)

    def remove_dead(self, unit: AlternatingUnit, dead: Sequence[BlockMember]) -> None:
        cache = self.attack_cache
        for mount in [member for member in unit.members if member.profile.is_mount]:
            rider = self._rider_of(mount)
            if rider in dead and mount not in dead:
                self.change_profile(mount, cache.riderless(mount.profile.own))
            elif rider and mount in dead and rider not in dead:
                self.change_profile(rider, cache.on_foot(rider.profile.own))
                self._take_its_place(unit, rider, mount)
        super().remove_dead(unit, dead)

    def _take_its_place(
        self, unit: AlternatingUnit, rider: BlockMember, mount: BlockMember
    ) -> None:
        if isinstance(unit.shape, Bases) and mount in unit.owners:
            discs, index = list(unit.shape.discs), unit.owners.index(mount)
            x, y, radius = discs[index]
            discs[index], unit.owners[index] = (x, y, min(radius, rider.base[0] / 2)), rider
            self.place(unit, Bases(discs))

    # Regeneration

    def take_hits(
        self,
        unit: AlternatingUnit,
        hits: int,
        phrases: tuple[str, ...],
        by: BlockMember | None,
        member: BlockMember | None = None,
    ) -> int:
        self._flaming = self.attack_cache.is_flaming(phrases)
        lost = super().take_hits(unit, hits, phrases, by, member)
        self._flaming = None
        return lost

    def hit(
        self, target: BlockMember, blows: Tree, by: BlockMember | None, *, spills: bool = True
    ) -> int:
        if "regenerates" not in target.profile.words:
            return super().hit(target, blows, by, spills=spills)
        thrown, each = self.throw_blows(target, marking_outright(blows), by), target.wounds_each
        slaying = [each for amount in thrown if amount >= OUTRIGHT]
        others = [amount for amount in thrown if amount < OUTRIGHT]
        left = wounds_after_blows(target.wounds, slaying, each, 0, spills=False)
        if lost := self.wound(target, target.wounds - left, by):
            self._lose_for_good(target, lost)
        left = wounds_after_blows(target.wounds, others, each, 0, spills=spills)
        lost += self.wound(target, target.wounds - left, by)
        if lost:
            self._burn_if_flaming(target, by)
        return lost

    def wound_champion(
        self, troops: BlockMember, wounds: int, by: BlockMember | None, *, outright: bool = False
    ) -> int:
        if troops in self._revived:
            return 0
        if not wounds or "regenerates" not in troops.profile.words:
            return super().wound_champion(troops, wounds, by)
        fresh = self._hurt_champions.get(troops, _HurtChampion()).fresh + wounds
        before, of_the_troops = troops.wounds, self._fresh_wounds
        super().wound_champion(troops, wounds, by)
        if "regenerates" in troops.profile.words:
            # The model that his unit loses is his to regain, and not the troops'.
            self._fresh_wounds = of_the_troops
            hurt = _HurtChampion(0 if outright else fresh, before - troops.wounds)
            self._hurt_champions = {**self._hurt_champions, troops: hurt}
            self._burn_if_flaming(troops, by)
        return wounds

    def champion_may_return(self, troops: BlockMember) -> bool:
        hurt = self._hurt_champions.get(troops)
        return bool(hurt and hurt.fresh) and "regenerates" in troops.profile.words

    def _burn_if_flaming(self, target: BlockMember, by: BlockMember | None) -> None:
        # Blows in a melee tell what they are through `after_blow`.
        is_shot = self._flaming is None and by is not None and not self._is_engaged(by)
        if self._flaming or (by and is_shot and self.attack_cache.shoots_fire(by.profile)):
            self._burn(target)

    def _is_engaged(self, member: BlockMember) -> bool:
        unit = self.home_of(member)
        return bool(unit and unit.foes)

    def after_blow(
        self, unit: AlternatingUnit, member: BlockMember, words: frozenset[str], outright: int
    ) -> None:
        super().after_blow(unit, member, words, outright)
        if "regenerates" not in member.profile.words:
            return
        if "flaming" in words:
            self._burn(member)
        elif outright:
            self._lose_for_good(member, outright)

    def _lose_for_good(self, member: BlockMember, wounds: int) -> None:
        """A model that is slain outright has no other wounds to get back."""
        whole_models = wounds + -wounds % member.wounds_each
        left = [member] * (self._fresh_wounds.count(member) - whole_models)
        self._fresh_wounds = [m for m in self._fresh_wounds if m is not member] + left

    def _burn(self, member: BlockMember) -> None:
        if unit := self.home_of(member):
            for each in unit.members:
                if "regenerates" in each.profile.words:
                    self.change_profile(each, self.attack_cache.burnt(each.profile.own))
            self._fresh_wounds = [m for m in self._fresh_wounds if m not in unit.members]
            self._newly_burnt = [*self._newly_burnt, unit]

    def regenerate(self, *, only_the_slain: bool = False) -> None:
        """Roll for the wounds of this phase, or of this melee.

        A member with no wounds left cannot wait for the end of a phase, as it would be removed.
        """
        burnt, self._newly_burnt = self._newly_burnt, ()
        for each in burnt:
            self.emit("state", "{} is burnt, and regenerates no more.", each, unit=each)
        fresh = self._fresh_wounds
        self._fresh_wounds = [m for m in fresh if m.wounds] if only_the_slain else ()
        for troops in [m for m in self._hurt_champions if not (only_the_slain and m.wounds)]:
            self._regenerate_champion(troops)
            if only_the_slain:
                self._revived = [*self._revived, troops]
        for member in dict.fromkeys(m for m in fresh if m not in self._fresh_wounds):
            if (unit := self.home_of(member)) is None:
                continue
            wounds = self.roller.total(regained(member.profile.effects, fresh.count(member)))
            if only_the_slain:
                self._revived = [*self._revived, member]
            wounds = self.heal(member, regainable(self, unit, member, wounds), "regenerated")
            if member.wounds and member.profile.is_mount and (rider := self._rider_of(member)):
                rider.carried = True
            words = member.name, unit.side.name, wounds, counted(fresh.count(member), "wound")
            self.emit("heal", "{} ({}): Regeneration restores {} of {}.", *words, unit=unit)

    def _regenerate_champion(self, troops: BlockMember) -> int:
        """Returns the wounds that he gets back."""
        rolls, waiting = self.champion_may_return(troops), dict(self._hurt_champions)
        fresh, removed = waiting.pop(troops)
        self._hurt_champions, wounds = waiting, 0
        if (unit := self.home_of(troops)) is None:
            return 0
        if rolls:
            wounds = self.roller.total(regained(troops.profile.effects, fresh))
            if wounds and regainable(self, unit, troops, removed) == removed:
                self.heal(troops, removed, "regenerated")
                troops.champion_lost -= wounds
            else:
                wounds = 0
            sentence = "The champion of {}: Regeneration restores {} of {}."
            self.emit("heal", sentence, unit, wounds, counted(fresh, "wound"), unit=unit)
        remove_slain_champion(self, unit)
        return wounds

    def after_blows(self, melee_units: dict[AlternatingUnit, MeleeUnit]) -> None:
        super().after_blows(melee_units)
        if self._fresh_wounds or self._hurt_champions:
            for unit, ours in melee_units.items():
                if (troops := unit.members[0]) in self._hurt_champions:
                    before, back = troops.wounds, self._regenerate_champion(troops)
                    ours.uncounted -= back - (troops.wounds - before)
                    if back and ours.duellist and ours.duellist.champion:
                        ours.overkill = 0
            self.regenerate()
            for unit, ours in melee_units.items():
                ours.wounds = [member.wounds for member in unit.members]
                if ours.busy and ours.wounds[ours.busy[-1]]:
                    ours.overkill = 0

    def after_shots(
        self, unit: AlternatingUnit, wounds: int, models: int, by: AlternatingUnit
    ) -> None:
        self._regenerate_and_refit()
        super().after_shots(unit, wounds, models, by)  # type: ignore[safe-super]

    def _regenerate_and_refit(self) -> None:
        if self._fresh_wounds or self._hurt_champions:
            self.regenerate()
            self.remove_casualties()

    def after_magic_or_shooting(self) -> None:
        self._regenerate_and_refit()
        self._revived = ()

    def may_shoot_at(self, unit: AlternatingUnit, target: AlternatingUnit) -> bool:
        is_down = self._revived and all(member in self._revived for member in target.members)
        return not is_down and super().may_shoot_at(unit, target)

    def remove_casualties(self) -> None:
        if self._fresh_wounds or self._hurt_champions or self._newly_burnt:
            self.regenerate(only_the_slain=self.phase in _OF_MANY_ATTACKS)
        super().remove_casualties()

    def after_melee_round(self, units: Sequence[AlternatingUnit]) -> None:
        super().after_melee_round(units)
        after_a_round(self, units)
