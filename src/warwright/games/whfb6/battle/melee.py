"""What follows from wounds on the table: Regeneration, wrecked chariots and slain mounts."""

from __future__ import annotations

from abc import ABC
from collections.abc import Sequence

from warwright.core.names import counted
from warwright.dice.rolls import Tree
from warwright.games.whfb6.battle.lapping import after_a_round
from warwright.games.whfb6.battle.state import WarhammerBattle
from warwright.games.whfb6.combat.regeneration import regained
from warwright.tabletop.blocks.alternating.melee_units import MeleeUnit
from warwright.tabletop.blocks.alternating.spells import regainable
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.blocks.units import BlockMember
from warwright.tabletop.geometry.shapes import Bases
from warwright.tabletop.table.units import Member

_OF_MANY_ATTACKS = ("magic", "shooting")
"""The phases in which one unit may be attacked again after its casualties have been removed."""


class MeleeRules(WarhammerBattle, ABC):
    _fresh_wounds: Sequence[BlockMember] = ()
    """One entry for each wound of this phase that may yet be regenerated."""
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
        lost = super().hit(target, blows, by, spills=spills)
        if lost and "regenerates" in target.profile.words:
            # Blows in a melee tell what they are through `after_blow`.
            is_shot = self._flaming is None and by is not None and not self._is_engaged(by)
            if self._flaming or (by and is_shot and self.attack_cache.shoots_fire(by.profile)):
                self._burn(target)
        return lost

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
            fresh = self._fresh_wounds.count(member)
            # A model that is slain outright has no other wounds to get back.
            left = max(0, fresh - outright) if member.full_wounds > member.wounds_each else 0
            self._fresh_wounds = [m for m in self._fresh_wounds if m is not member] + [
                member
            ] * left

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

    def after_blows(self, melee_units: dict[AlternatingUnit, MeleeUnit]) -> None:
        super().after_blows(melee_units)
        if self._fresh_wounds:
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
        if self._fresh_wounds:
            self.regenerate()
            self.remove_casualties()

    def after_magic_or_shooting(self) -> None:
        self._regenerate_and_refit()
        self._revived = ()

    def may_shoot_at(self, unit: AlternatingUnit, target: AlternatingUnit) -> bool:
        is_down = self._revived and all(member in self._revived for member in target.members)
        return not is_down and super().may_shoot_at(unit, target)

    def remove_casualties(self) -> None:
        self.regenerate(only_the_slain=self.phase in _OF_MANY_ATTACKS)
        super().remove_casualties()

    def after_melee_round(self, units: Sequence[AlternatingUnit]) -> None:
        super().after_melee_round(units)
        after_a_round(self, units)
