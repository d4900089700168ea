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
from warwright.games.t9a.battle.combatants import SURROUNDED, NinthAgePairing, TableCombatant
from warwright.games.t9a.combat.attacks import dangerous_terrain_die
from warwright.games.t9a.combat.morale import WITH_REROLL, break_roll
from warwright.games.t9a.combat.result import UnitScore, combat_score
from warwright.games.t9a.combat.shooting import shooting_effects, shooting_ranks, shots
from warwright.games.t9a.units.muster import Regiment
from warwright.tabletop.blocks.alternating.attacks import AttackCache, Defeat, MissileWeapon, Shots
from warwright.tabletop.blocks.alternating.melee_units import MeleeUnit, at_full_strength
from warwright.tabletop.blocks.alternating.shooting import STAND_AND_SHOOT
from warwright.tabletop.blocks.alternating.units import UnitSnapshot
from warwright.tabletop.blocks.melee import CACHE_SIZE, MemberWounds
from warwright.tabletop.blocks.units import EffectiveProfile

NO_RANK_SCORE = ("forest", "water")
_WIDEST_LINE = 10


@cache
def _break_test(number: int) -> Tree:
    return break_roll(number, HIT) if number else NOTHING


class NinthAgeAttacks(AttackCache):
    def __init__(self, notes: Notes) -> None:
        super().__init__(notes)
        self.combatant = lru_cache(CACHE_SIZE)(self._fighter)
        self.discipline = lru_cache(CACHE_SIZE)(self._discipline)
        self.ranks = lru_cache(CACHE_SIZE)(self._ranks)
        self.test = lru_cache(CACHE_SIZE)(self._test)
        self._with_weapons_chosen: dict[EffectiveProfile, dict[str, EffectiveProfile]] = {}
        self.dangerous_terrain_die = lru_cache(CACHE_SIZE)(self._dangerous_terrain_die)

    def _fighter(
        self, snapshot: UnitSnapshot, side: Side = Side.A, missile: bool = False
    ) -> TableCombatant:
        return TableCombatant(self, snapshot, side, missile)

    def profile(self, regiment: Regiment) -> EffectiveProfile:
        unit = regiment.stats
        if regiment.unit.design.id:
            self.notes.use("second-edition-stats")
        facts = {"height": unit.height}
        return EffectiveProfile(
            regiment, self.notes, facts, unit.hp, unit.mob, regiment.is_character
        )

    def armed(self, profile: EffectiveProfile) -> dict[str, EffectiveProfile]:
        """A Weapon Master with each of its weapons: the usual one first, whichever it holds now."""
        if profile not in self._with_weapons_chosen:
            regiment: Regiment = profile.regiment
            weapons = dict.fromkeys([regiment.weapon, *regiment.arsenal.sources])
            weapons |= {} if regiment.kit.says("innate") else {None: None}
            profiles = {
                weapon.label if weapon else "Hand Weapon": self.profile(regiment.wielding(weapon))
                for weapon in weapons
            }
            self._with_weapons_chosen |= dict.fromkeys([profile, *profiles.values()], profiles)
        return self._with_weapons_chosen[profile]

    def base(self, profile: EffectiveProfile) -> Base:
        regiment: Regiment = profile.regiment
        return regiment.stats.base

    def usual_files(self, profiles: tuple[EffectiveProfile, ...]) -> int:
        """That of `fight`, except that shooters stand so that all can shoot."""
        troops: Regiment = profiles[0].regiment
        if profiles[0].character:
            return 0
        files = self.combatant(UnitSnapshot(profiles)).block.files
        if troops.files or "range" not in profiles[0].words:
            return files
        return max(files, min(-(-troops.models // 2), _WIDEST_LINE))

    def _pairing(self, ours: UnitSnapshot, theirs: UnitSnapshot, number: int) -> NinthAgePairing:
        return NinthAgePairing(self.combatant(ours), self.combatant(theirs, Side.B), number)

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
        unit = self.combatant(UnitSnapshot(profiles, files))
        state = MemberWounds(dict(zip(unit.pools, wounds, strict=True)), {}, None)
        return int(unit.own_ranks(state))

    def margin(self, ours: Sequence[MeleeUnit], theirs: Sequence[MeleeUnit]) -> int:
        a, b = list(self._unit_scores(ours)), list(self._unit_scores(theirs))
        wiped_out = sum([not p.alive for p in theirs]) - sum([not p.alive for p in ours])
        return int(combat_score(a, b) - combat_score(b, a)) + wiped_out

    def _unit_scores(self, side: Sequence[MeleeUnit]) -> Iterator[UnitScore]:
        for melee_unit in side:
            foe = next(iter(melee_unit.foes))
            pairing: NinthAgePairing = self.pairing(melee_unit, foe)
            shown = pairing.unit_score(self.state(pairing, melee_unit, foe))
            sides = [facing for facing in melee_unit.foes.values() if facing != "front"]
            hampered = any(look in melee_unit.looks for look in NO_RANK_SCORE)
            flanked = min(2, sides.count("flank")) + ("rear" in sides)
            yield shown._replace(ranks=0 if hampered else shown.ranks, flanked=flanked)

    def defeat(self, melee_unit: MeleeUnit, margin: int) -> Defeat:
        """It is Steady only against all its enemies, so the one that does most harm decides."""
        numbers, losses = [], []
        for foe in melee_unit.foes:
            if foe.alive:
                pairing: NinthAgePairing = self.pairing(melee_unit, foe, with_conditions=True)
                state, nerve = self.state(pairing, melee_unit, foe), pairing.nerve
                numbers.append(int(nerve.test_number(state, margin)) if nerve.may_break else 0)
                losses.append(int(nerve.losses(state, margin)) if nerve.may_crumble else 0)
        return Defeat(_break_test(min(numbers)), min(numbers) % WITH_REROLL, score(max(losses)))

    def _test(self, snapshot: UnitSnapshot, courage: bool) -> tuple[Tree, int]:
        """A Courage or a Command test, and what it needs."""
        unit, needs = self.combatant(snapshot), self.discipline(snapshot)

        def any_has(word: str) -> bool:
            return any(unit.effects(member, 1).has(word) for member in unit.members)

        if courage:
            return roll_under("Discipline", needs, reroll=any_has("beacon")), needs
        dice = TWO_D6.with_spare(any_has("unruly") - any_has("disciplined"))
        return roll_under("Discipline", needs, dice=dice), needs

    def _discipline(self, snapshot: UnitSnapshot) -> int:
        self.notes.use("discipline-test")
        unit = self.combatant(snapshot)
        return int(unit.discipline(1)(at_full_strength(unit.track)))

    def _dangerous_terrain_die(self, profile: EffectiveProfile, hurts_on: int) -> Tree:
        unit = self.combatant(UnitSnapshot((profile,)), Side.B, True)
        return dangerous_terrain_die(hurts_on, unit.effects(unit.regiment, 1))

    def _missile_weapons(
        self, profile: EffectiveProfile, conditions: tuple[str, ...]
    ) -> list[MissileWeapon]:
        if not profile.regiment.kit.says("range"):
            return []
        unit, weapons = self.combatant(UnitSnapshot((profile,)), Side.A, True), []
        for index, part in enumerate(unit.regiment.parts):
            if part.aim is not None:
                own = shooting_effects(unit, unit.regiment, part, unit)
                if STAND_AND_SHOOT in conditions and not own.has("stands and shoots"):
                    continue
                if (reach := own.highest("range")) and own.highest("shot strength"):
                    weapons.append(MissileWeapon(reach, shooting_ranks(own), index))
        return weapons

    def _shots(self, ours: UnitSnapshot, weapon: MissileWeapon, theirs: UnitSnapshot) -> Shots:
        unit, enemy = self.combatant(ours, Side.A, True), self.combatant(theirs, Side.B, True)
        part = unit.regiment.parts[weapon.part]
        own = shooting_effects(unit, unit.regiment, part, enemy)
        count, each = shots(part, own, enemy, far=own.has("long range"))
        return Shots(count, [each])
