"""The Ninth Age's strikes, results, shots and tests, as the table asks for them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from warwright.combat.morale import roll_under
from warwright.combat.ranks import Base
from warwright.combat.state import Flag, Side
from warwright.core.rules.notes import Notes
from warwright.dice.notation import TWO_D6
from warwright.dice.rolls import HIT, NOTHING, Tree, score
from warwright.games.t9a.battle.fighters import SURROUNDED, Clash, Fighter
from warwright.games.t9a.combat.attacks import hazard
from warwright.games.t9a.combat.morale import WITH_REROLL, break_roll
from warwright.games.t9a.combat.result import Showing, combat_score
from warwright.games.t9a.combat.shooting import aiming, shooting_ranks, shots
from warwright.games.t9a.units.muster import Regiment
from warwright.tabletop.blocks.alternating.attacks import (
    CACHE_SIZE,
    AttackCache,
    Defeat,
    MissileWeapon,
    Shots,
)
from warwright.tabletop.blocks.alternating.melee_units import (
    MeleeUnit,
    MemberWounds,
    at_full_strength,
)
from warwright.tabletop.blocks.alternating.shooting import STAND_AND_SHOOT
from warwright.tabletop.blocks.alternating.units import EffectiveProfile, UnitSnapshot

NO_RANK_SCORE = ("forest", "water")
_WIDEST_LINE = 10


@cache
def _break_test(number: int) -> Tree:
    return break_roll(number, HIT) if number else NOTHING


class NinthAgeAttacks(AttackCache):
    def __init__(self, notes: Notes) -> None:
        super().__init__(notes)
        self.fighter = lru_cache(CACHE_SIZE)(self._fighter)
        self.discipline = lru_cache(CACHE_SIZE)(self._discipline)
        self.ranks = lru_cache(CACHE_SIZE)(self._ranks)
        self.test = lru_cache(CACHE_SIZE)(self._test)
        self._armed: dict[EffectiveProfile, dict[str, EffectiveProfile]] = {}
        self.hazard = lru_cache(CACHE_SIZE)(self._hazard)

    def _fighter(
        self, snapshot: UnitSnapshot, side: Side = Side.A, missile: bool = False
    ) -> Fighter:
        return Fighter(self, snapshot, side, missile)

    def profile(self, regiment: Regiment) -> EffectiveProfile:
        unit = regiment.body
        if regiment.unit.design.id:
            self.notes.use("second-edition-stats")
        facts = {"height": unit.height}
        return self.new_profile(regiment, facts, unit.hp, unit.mob, regiment.is_character)

    def armed(self, profile: EffectiveProfile) -> dict[str, EffectiveProfile]:
        """A Weapon Master with each of its weapons: the usual one first, whichever it holds now."""
        if profile not in self._armed:
            regiment: Regiment = profile.regiment
            weapons = dict.fromkeys([regiment.weapon, *regiment.arsenal.sources])
            weapons |= {} if regiment.kit.says("innate") else {None: None}
            profiles = {
                weapon.label if weapon else "Hand Weapon": self.profile(regiment.wielding(weapon))
                for weapon in weapons
            }
            self._armed |= dict.fromkeys([profile, *profiles.values()], profiles)
        return self._armed[profile]

    def base(self, profile: EffectiveProfile) -> Base:
        regiment: Regiment = profile.regiment
        return regiment.body.base

    def usual_files(self, profiles: tuple[EffectiveProfile, ...]) -> int:
        """That of `fight`, except that shooters stand so that all can shoot."""
        troops: Regiment = profiles[0].regiment
        if profiles[0].character:
            return 0
        files = self.fighter(UnitSnapshot(profiles)).block.files
        if troops.files or "range" not in profiles[0].words:
            return files
        return max(files, min(-(-troops.models // 2), _WIDEST_LINE))

    def _pairing(self, ours: UnitSnapshot, theirs: UnitSnapshot, number: int) -> Clash:
        return Clash(self.fighter(ours), self.fighter(theirs, Side.B), number)

    def flags(self, melee_unit: MeleeUnit, foe: MeleeUnit, *, began: bool) -> dict[Flag, int]:
        flags: dict[Flag, int] = {}
        for side, unit in ((Side.A, melee_unit), (Side.B, foe)):
            for flanker, facing in unit.foes.items():
                if facing != "front":
                    self.notes.use("surrounded")
                    wounds = tuple(flanker.began if began else flanker.wounds)
                    ranks = self.ranks(flanker.snapshot.profiles, flanker.snapshot.files, wounds)
                    flags[SURROUNDED[side]] = flags.get(SURROUNDED[side], 0) + ranks
        return flags

    def _ranks(
        self, profiles: tuple[EffectiveProfile, ...], files: int, wounds: tuple[int, ...]
    ) -> int:
        unit = self.fighter(UnitSnapshot(profiles, files))
        state = MemberWounds(dict(zip(unit.pools, wounds, strict=True)), {}, None)
        return int(unit.own_ranks(state))

    def margin(self, ours: Sequence[MeleeUnit], theirs: Sequence[MeleeUnit]) -> int:
        a, b = list(self._showings(ours)), list(self._showings(theirs))
        wiped_out = sum([not p.alive for p in theirs]) - sum([not p.alive for p in ours])
        return int(combat_score(a, b) - combat_score(b, a)) + wiped_out

    def _showings(self, side: Sequence[MeleeUnit]) -> Iterator[Showing]:
        for melee_unit in side:
            foe = next(iter(melee_unit.foes))
            clash: Clash = self.pairing(melee_unit, foe)
            shown = clash.showing(self.state(clash, melee_unit, foe))
            sides = [facing for facing in melee_unit.foes.values() if facing != "front"]
            hampered = any(look in melee_unit.looks for look in NO_RANK_SCORE)
            flanked = min(2, sides.count("flank")) + ("rear" in sides)
            yield shown._replace(ranks=0 if hampered else shown.ranks, flanked=flanked)

    def defeat(self, melee_unit: MeleeUnit, margin: int) -> Defeat:
        """It is Steady only against all its enemies, so the one that does most harm decides."""
        numbers, losses = [], []
        for foe in melee_unit.foes:
            if foe.alive:
                clash: Clash = self.pairing(melee_unit, foe, with_conditions=True)
                state, nerve = self.state(clash, melee_unit, foe), clash.nerve
                numbers.append(int(nerve.test_number(state, margin)) if nerve.may_break else 0)
                losses.append(int(nerve.losses(state, margin)) if nerve.may_crumble else 0)
        return Defeat(_break_test(min(numbers)), min(numbers) % WITH_REROLL, score(max(losses)))

    def _test(self, snapshot: UnitSnapshot, courage: bool) -> tuple[Tree, int]:
        """A Courage or a Command test, and what it needs."""
        unit, needs = self.fighter(snapshot), self.discipline(snapshot)

        def any_has(word: str) -> bool:
            return any(unit.effects(member, 1).has(word) for member in unit.members)

        if courage:
            return roll_under("Discipline", needs, reroll=any_has("beacon")), needs
        dice = TWO_D6.with_spare(any_has("unruly") - any_has("disciplined"))
        return roll_under("Discipline", needs, dice=dice), needs

    def _discipline(self, snapshot: UnitSnapshot) -> int:
        self.notes.use("discipline-test")
        unit = self.fighter(snapshot)
        return int(unit.discipline(1)(at_full_strength(unit.track)))

    def _hazard(self, profile: EffectiveProfile, hurts_on: int) -> Tree:
        unit = self.fighter(UnitSnapshot((profile,)), Side.B, True)
        return hazard(hurts_on, unit.effects(unit.regiment, 1))

    def _missile_weapons(
        self, profile: EffectiveProfile, conditions: tuple[str, ...]
    ) -> list[MissileWeapon]:
        if not profile.regiment.kit.says("range"):
            return []
        unit, weapons = self.fighter(UnitSnapshot((profile,)), Side.A, True), []
        for index, part in enumerate(unit.regiment.parts):
            if part.aim is not None:
                own = aiming(unit, unit.regiment, part, unit)
                if STAND_AND_SHOOT in conditions and not own.has("stands and shoots"):
                    continue
                if (reach := own.highest("range")) and own.highest("shot strength"):
                    weapons.append(MissileWeapon(reach, shooting_ranks(own), index))
        return weapons

    def _shots(self, ours: UnitSnapshot, weapon: MissileWeapon, theirs: UnitSnapshot) -> Shots:
        unit, enemy = self.fighter(ours, Side.A, True), self.fighter(theirs, Side.B, True)
        part = unit.regiment.parts[weapon.part]
        own = aiming(unit, unit.regiment, part, enemy)
        count, each = shots(part, own, enemy, far=own.has("long range"))
        return Shots(count, [each])
