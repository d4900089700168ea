"""Fear, Terror, Panic and Frenzy on the table, and how a unit meets a charge."""

from __future__ import annotations

from abc import ABC
from collections.abc import Sequence

from warwright.combat.situation import Facing
from warwright.combat.state import Side, State
from warwright.dice.notation import TWO_D6
from warwright.dice.rolls import Tree
from warwright.games.whfb6.battle.combatants import AFRAID, STUPEFIED, has_masters
from warwright.games.whfb6.battle.state import WarhammerBattle
from warwright.games.whfb6.combat.combatant import Combatant, Moment
from warwright.games.whfb6.combat.fear import Dread, dread, may_dread, must_test, outnumbered
from warwright.games.whfb6.combat.races import race_facts
from warwright.tabletop.blocks.alternating.fleeing import flee, flee_from_melee, rout
from warwright.tabletop.blocks.alternating.shooting import longest_range
from warwright.tabletop.blocks.alternating.units import AlternatingUnit, UnitSnapshot
from warwright.tabletop.blocks.fleeing import away_from
from warwright.tabletop.blocks.melee import MemberWounds
from warwright.tabletop.blocks.units import BlockMember
from warwright.tabletop.engine.decisions import Question
from warwright.tabletop.geometry.measure import gap, within
from warwright.tabletop.table.sight import in_front
from warwright.tabletop.table.units import Member

CAPTOR = Question("captor", "Which unit captures the standard of {loser}?", "routine")

PANIC_RANGE = 4
"""The inches within which friends who flee or are destroyed cause Panic."""

TERROR_RANGE = 6

_MELEE_PANIC_RANGE = 6


def stampedes(unit: AlternatingUnit) -> bool:
    return unit.members[0].profile.regiment.is_herd and not has_masters(unit.profiles)


class PsychologyRules(WarhammerBattle, ABC):
    _panicked: Sequence[AlternatingUnit] = ()
    """Those that have panicked at a melee, and flee once it is over."""
    engaged_at_start: Sequence[AlternatingUnit] = ()
    """Those that began this turn in a melee, which a pursuit may have begun without a blow."""
    _captures: Sequence[tuple[AlternatingUnit, BlockMember]] = ()
    """Each Battle Standard Bearer who has just fallen, after the unit that felled him."""
    terror_tested: Sequence[BlockMember] = ()
    """Those that have had the battle's one Terror test, even if they leave their unit."""

    # Panic

    def fails_panic_test(self, unit: AlternatingUnit, by: AlternatingUnit | None) -> bool:
        """Whether it fails a Panic test, of which it takes one a phase at most."""
        tested = unit.panic_tested_in == self.phases_begun
        if tested or unit.fleeing or not (unit.present and unit.wounds) or unit.has("immune"):
            return False
        if unit.has("no panic"):
            return False
        self.notes.use("panic")
        unit.panic_tested_in = self.phases_begun
        if self.passes_leadership(unit, "Panic"):
            return False
        rout(unit, by)
        self.emit("break", "{} panics.", unit, unit=unit)
        return True

    def flee_in_panic(self, unit: AlternatingUnit, by: AlternatingUnit | None) -> None:
        if unit.foes:
            for foe in unit.foes:
                # It has had its pursuit, or its chance of one, in place of a move.
                foe.move_used |= foe.side is self.active
            self._lose_standard(unit, flee_from_melee(self, unit, list(unit.foes)))
        elif unit.present:
            enemy = by or self.nearest_enemy(unit)
            flee(self, unit, away_from(unit, enemy) if enemy else self.towards_home(unit))

    def panic(self, unit: AlternatingUnit, by: AlternatingUnit | None) -> None:
        if self.fails_panic_test(unit, by):
            self.flee_in_panic(unit, by)

    def friends_near(self, unit: AlternatingUnit, inches: float) -> list[AlternatingUnit]:
        """Those that are near enough to panic at a unit's fate, and care about it."""
        friends = (other for other in self.own(unit.side) if other is not unit)
        near = (friend for friend in friends if within(friend.shape, unit.shape, inches))
        return [friend for friend in near if self.panics_at(friend, unit)]

    def panics_at(self, unit: AlternatingUnit, friend: AlternatingUnit) -> bool:
        """Whether it minds that a friend flees or is destroyed."""
        if friend.hazard:
            return False
        kit = unit.exposed.profile.regiment.kit
        if not kit.says("scornful"):
            return True
        self.notes.use("races")
        facts = race_facts(friend.members[0].profile.regiment)
        return not self.notes.effects(kit, facts).has("scornful")

    def after_shots(
        self, unit: AlternatingUnit, wounds: int, models: int, by: AlternatingUnit
    ) -> None:
        if not unit.wounds:
            for friend in self.friends_near(unit, PANIC_RANGE):
                self.panic(friend, by)
        elif 4 * (models - unit.models) >= models:
            self.panic(unit, by)

    def after_break_tests(self, units: Sequence[AlternatingUnit]) -> None:
        fallen = [unit for unit in units if unit.fleeing or not unit.wounds]
        near = [friend for unit in fallen for friend in self.friends_near(unit, _MELEE_PANIC_RANGE)]
        self._panicked = [u for u in near if self.fails_panic_test(u, None) and u not in units]

    def after_pursuits(
        self,
        units: Sequence[AlternatingUnit],
        pursuers: dict[AlternatingUnit, list[AlternatingUnit]],
    ) -> None:
        for unit, chasers in pursuers.items():
            self._lose_standard(unit, chasers)
        for unit in self._panicked:
            self.flee_in_panic(unit, None)

    def _lose_standard(self, unit: AlternatingUnit, pursuers: Sequence[AlternatingUnit]) -> None:
        troops = unit.members[0]
        if troops.character or "standard" not in troops.profile.words:
            return
        self.notes.use("captured-standards")
        self.change_profile(troops, self.attack_cache.without(troops.profile.own, "standard"))
        captors = [pursuer for pursuer in pursuers if pursuer.present]
        if captors and not troops.profile.has("serf"):
            captor = self.choose(unit.side.other, CAPTOR, captors, loser=unit)
            captor.trophies += 1
            self.emit("objective", "{} captures the standard of {}.", captor, unit, unit=captor)

    def wound(self, target: Member, wounds: int, by: Member | None, cause: str = "wounded") -> int:
        """A Battle Standard is captured when its bearer is slain in a melee or run down."""
        lost = super().wound(target, wounds, by, cause)
        if lost and not target.wounds and by and by.side is not target.side:
            assert isinstance(target, BlockMember)
            in_combat = cause == "caught" or (self.phase == "melee" and cause != "fled")
            captor = self.home_of(by)
            if captor and in_combat and "army standard" in target.profile.words:
                self._captures = [*self._captures, (captor, target)]
        return lost

    def remove_casualties(self) -> None:
        super().remove_casualties()
        captures, self._captures = self._captures, ()
        for captor, bearer in captures:
            if captor.present and not bearer.wounds:
                self.notes.use("captured-battle-standard")
                captor.trophies += 1
                self.emit("objective", "{} captures the Battle Standard.", captor, unit=captor)

    # Fear and Terror

    def _face_to_face(
        self, unit: AlternatingUnit, enemy: AlternatingUnit
    ) -> tuple[Combatant, Combatant, State]:
        """Two units as `fight` sees them, and the wounds that they have left."""
        ours = self.attack_cache.combatant(UnitSnapshot(unit.profiles))
        theirs = self.attack_cache.combatant(UnitSnapshot(enemy.profiles), Side.B)
        wounds = [member.wounds for member in unit.members + enemy.members]
        left = dict(zip(ours.pools + theirs.pools, wounds, strict=True))
        return ours, theirs, MemberWounds(left, {}, None)

    def _is_overawed(self, unit: AlternatingUnit, enemy: AlternatingUnit) -> bool:
        """Whether an enemy that it fears outnumbers it, once it has no frenzy."""
        ours, theirs, state = self._face_to_face(unit, enemy)
        return bool(outnumbered(ours, theirs, Moment(1, frozenset([Side.A])))(state))

    def _dread(self, unit: AlternatingUnit, enemy: AlternatingUnit) -> Dread:
        """The test that an enemy calls for now. After its one Terror test, a unit only fears."""
        ours, theirs, state = self._face_to_face(unit, enemy)
        if not (may_dread(ours, theirs) and must_test(ours, theirs)(state)):
            return Dread.NONE
        fresh = unit.members[0] not in self.terror_tested
        return Dread.TERROR if fresh and dread(ours, theirs) is Dread.TERROR else Dread.FEAR

    def _gives_way_to(self, unit: AlternatingUnit, enemy: AlternatingUnit) -> Dread:
        """Takes the test that an enemy calls for, if any, and returns the kind that it fails."""
        felt = self._dread(unit, enemy)
        if not felt:
            return felt
        self.notes.use("fear-tests")
        if felt is Dread.TERROR:
            self.terror_tested = [*self.terror_tested, *unit.members]
        return Dread.NONE if self.passes_leadership(unit, felt.name.title()) else felt

    def _flee_in_terror(self, unit: AlternatingUnit, enemy: AlternatingUnit) -> None:
        rout(unit, enemy)
        self.emit("break", "{} is terrified of {}.", unit, enemy, unit=unit)
        self.flee_in_panic(unit, enemy)

    def test_for_terror(self) -> None:
        """For the active side's units that start their turn near an enemy who causes it."""
        enemies = self.own(self.active.other)
        terrible = [u for u in enemies for m in u.members if "terror" in m.profile.words]
        for enemy in dict.fromkeys(terrible):
            if not any("terror" in member.profile.words for member in enemy.standing):
                continue
            for unit in self.own(self.active):
                near = unit.present and enemy.present and not unit.fleeing
                near = near and within(unit.shape, enemy.shape, TERROR_RANGE)
                due = near and self._dread(unit, enemy) is Dread.TERROR
                if due and self._gives_way_to(unit, enemy):
                    self._flee_in_terror(unit, enemy)

    # Charges

    def may_redirect(self, unit: AlternatingUnit) -> bool:
        self.notes.use("redirected-charges")
        return True

    def dares_to_charge(self, unit: AlternatingUnit, target: AlternatingUnit) -> bool:
        self.notes.use("measured-charges")
        failed = self._gives_way_to(unit, target)
        if failed is Dread.TERROR:
            self._flee_in_terror(unit, target)
        return not failed

    def _flees_in_fear(self, unit: AlternatingUnit, charger: AlternatingUnit) -> bool:
        failed = self._gives_way_to(unit, charger)
        if not failed:
            return False
        if failed is Dread.TERROR or self._is_overawed(unit, charger):
            return True
        unit.flags[AFRAID] = 1
        return False

    def must_charge(
        self, unit: AlternatingUnit, targets: Sequence[AlternatingUnit]
    ) -> Sequence[AlternatingUnit]:
        if stampedes(unit):
            self.notes.use("herd-stampede")
            return targets[:1]
        return targets if self.is_frenzied(unit) else ()

    def reactions(self, unit: AlternatingUnit, charger: AlternatingUnit) -> Sequence[str]:
        if unit.fleeing or self._flees_in_fear(unit, charger):
            return ("flee",)
        if unit.has("holds"):
            self.notes.use("undead-only-hold")
            return ("hold",)
        far = 2 * gap(unit.shape, charger.shape) > self.charge_range(charger).dice.mean
        able = not unit.has_acted and STUPEFIED not in unit.flags
        ready = able and longest_range(self.attack_cache, unit) > 0
        shoots = far and ready and (in_front(unit.shape, charger.shape) or unit.has("nimble"))
        reactions = ["shoot", "hold"] if shoots else ["hold"]
        return reactions if unit.has("immune") else [*reactions, "flee"]

    def after_contact(self, unit: AlternatingUnit, target: AlternatingUnit, facing: Facing) -> None:
        if target.fleeing:
            self.destroy(target, unit.exposed, "caught", "{} is run down by {}.", unit)
            for friend in self.friends_near(target, PANIC_RANGE):
                self.panic(friend, unit)
        elif target in self.engaged_at_start and self.phase in ("movement", "magic"):
            if self._flees_in_fear(target, unit):
                rout(target, unit)
                self.flee_in_panic(target, unit)
            elif facing != "front":
                self.panic(target, unit)

    def passes_test(self, unit: AlternatingUnit, what: str, test: Tree, needs: int) -> bool:
        """No dice are thrown for a test that none could pass."""
        if what != "Break" or needs >= min(TWO_D6.chances):
            return super().passes_test(unit, what, test, needs)
        why = "has lost by too much to pass a Break test"
        if any(self._is_overawed(unit, foe) for foe in unit.foes):
            why = "is beaten by a fearsome enemy that outnumbers it"
        self.emit("test", "{} {}.", unit, why, unit=unit, needs=needs)
        return False

    # Frenzy

    def is_frenzied(self, unit: AlternatingUnit) -> bool:
        return unit.has("frenzy")

    def restrains_pursuit(self, unit: AlternatingUnit) -> bool:
        self.notes.use("restraint")
        return self.passes_leadership(unit, "Leadership")

    def after_lost_round(self, unit: AlternatingUnit) -> None:
        frenzied = [member for member in unit.standing if "frenzy" in member.profile.words]
        frenzied = [member for member in frenzied if not member.profile.has("keeps frenzy")]
        for member in frenzied:
            calm = self.attack_cache.without(member.profile.own, "frenzy", "frenzied")
            self.change_profile(member, calm)
        if frenzied:
            self.emit("state", "{} loses its frenzy.", unit, unit=unit)
