"""Warhammer's strikes, results, shots and tests, as the table asks for them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from warwright.combat.ranks import Base
from warwright.combat.state import Side
from warwright.core.rules.notes import Notes
from warwright.dice.rolls import NOTHING, Tree, score
from warwright.games.whfb6.battle.combatants import TableCombatant, WarhammerPairing
from warwright.games.whfb6.combat.attacks import equipment_facts
from warwright.games.whfb6.combat.combatant import FIRST_ROUND
from warwright.games.whfb6.combat.morale import (
    RE_ROLL,
    WarhammerMorale,
    fears,
    leadership_roll,
    leadership_test,
    outnumbered,
)
from warwright.games.whfb6.combat.psychology import is_stupid
from warwright.games.whfb6.combat.result import UnitScore, lead
from warwright.games.whfb6.combat.round import note_rules
from warwright.games.whfb6.combat.shooting import (
    ON_A_MASTER,
    shooting_effects,
    shooting_ranks,
    shots,
)
from warwright.games.whfb6.units.regiment import Regiment
from warwright.tabletop.blocks.alternating.attacks import AttackCache, Defeat, MissileWeapon, Shots
from warwright.tabletop.blocks.alternating.melee_units import MeleeUnit, at_full_strength
from warwright.tabletop.blocks.alternating.units import AlternatingUnit, UnitSnapshot
from warwright.tabletop.blocks.melee import CACHE_SIZE, MemberWounds
from warwright.tabletop.blocks.units import EffectiveProfile

_WIDEST_LINE = 12
_WIDEST_SCREEN = 7


@cache
def _test(packed: int) -> Tree:
    return leadership_roll(packed) if packed else NOTHING


class WarhammerAttacks(AttackCache):
    def __init__(self, notes: Notes) -> None:
        super().__init__(notes)
        self.combatant = lru_cache(CACHE_SIZE)(self._fighter)
        self.test = lru_cache(CACHE_SIZE)(self._leadership)
        self.is_stupid = lru_cache(CACHE_SIZE)(self._is_stupid)
        self.fears = lru_cache(CACHE_SIZE)(self._fears)
        self._instability = lru_cache(CACHE_SIZE)(WarhammerMorale.unstable_roll)

    def _fighter(
        self, snapshot: UnitSnapshot, side: Side = Side.A, missile: bool = False
    ) -> TableCombatant:
        return TableCombatant(self, snapshot, side, missile)

    def members(self, regiment: Regiment) -> Sequence[Regiment]:
        return regiment.paid_for

    def profile(self, regiment: Regiment) -> EffectiveProfile:
        published = regiment.from_an_army_book
        facts = equipment_facts(regiment, missile=False) | {"frenzied": 1, "army book": published}
        move = max(0, regiment.move + self.notes.effects(regiment.kit, facts).total("move"))
        character = regiment.is_character and regiment.models == 1
        return EffectiveProfile(regiment, self.notes, facts, regiment.stats.w, move, character)

    def base(self, profile: EffectiveProfile) -> Base:
        regiment: Regiment = profile.regiment
        return regiment.base

    def usual_files(self, profiles: tuple[EffectiveProfile, ...]) -> int:
        """That of `fight`, except that infantry with bows, or a few fast cavalry, form a line."""
        troops: Regiment = profiles[0].regiment
        if profiles[0].character or profiles[0].has("loose"):
            return 0
        bows = not troops.cavalry and any(
            weapon.max_range > 8 for weapon in self.missile_weapons(profiles[0], ())
        )
        screen = "no ranks" in profiles[0].words and troops.models <= _WIDEST_SCREEN
        if not troops.files and (bows or screen):
            return min(troops.models, _WIDEST_LINE)
        return self.combatant(UnitSnapshot(profiles)).block.files

    # Melees

    def _pairing(self, ours: UnitSnapshot, theirs: UnitSnapshot, number: int) -> WarhammerPairing:
        return WarhammerPairing(self.combatant(ours), self.combatant(theirs, Side.B), number)

    def wounds_at_start(self, melee_unit: MeleeUnit, foe: MeleeUnit) -> list[int]:
        """A casualty takes a fighter only from the side on which he fell."""
        elsewhere = sum([wounds for other, wounds in melee_unit.taken.items() if other is not foe])
        return (
            [melee_unit.began[0] - elsewhere, *melee_unit.began[1:]]
            if elsewhere
            else melee_unit.began
        )

    def margin(self, ours: Sequence[MeleeUnit], theirs: Sequence[MeleeUnit]) -> int:
        return int(lead(list(self._unit_scores(ours)), list(self._unit_scores(theirs))))

    def _unit_scores(self, side: Sequence[MeleeUnit]) -> Iterator[UnitScore]:
        for melee_unit in side:
            shown = []
            for foe in melee_unit.foes:
                pairing: WarhammerPairing = self.pairing(melee_unit, foe, with_conditions=True)
                shown.append(pairing.unit_score(self.state(pairing, melee_unit, foe)))
            ranks, standard, uphill, flank, rear = list(zip(*shown, strict=True))[:5]
            # A unit that has been wiped out is left with its wounds alone.
            up = melee_unit.alive
            once = min(ranks), standard[0] * up, uphill[0] * up, max(flank), max(rear)
            yield UnitScore(*once, shown[0].more, shown[0].strength, shown[0].musician * up)

    def defeat(self, melee_unit: MeleeUnit, margin: int) -> Defeat:
        """The enemy that it has most cause to fear decides."""
        numbers, wounds = [], NOTHING
        for foe in [foe for foe in melee_unit.foes if foe.alive]:
            pairing: WarhammerPairing = self.pairing(melee_unit, foe, with_conditions=True)
            state, nerve = self.state(pairing, melee_unit, foe), pairing.nerve
            numbers.append(int(nerve.test_number(state, margin)) if "tests" in nerve.fates else 0)
        unstable: Tree = NOTHING
        if "crumbles" in nerve.fates:
            wounds = score(int(nerve.crumbled(state, margin)))
        if "unstable" in nerve.fates:
            unstable = self._instability(nerve, *map(int, nerve.instability(state, margin)))
        lost = unstable if wounds is NOTHING else wounds
        return Defeat(_test(min(numbers)), min(numbers) % RE_ROLL, lost)

    # Psychology

    def _leadership(self, snapshot: UnitSnapshot, modifier: int = 0) -> tuple[Tree, int]:
        """A Leadership test, and what it needs."""
        unit = self.combatant(snapshot)
        packed = int(leadership_test(unit, FIRST_ROUND, modifier)(at_full_strength(unit.track)))
        return _test(packed), packed % RE_ROLL

    def _is_stupid(self, profiles: tuple[EffectiveProfile, ...]) -> bool:
        return bool(is_stupid(self.combatant(UnitSnapshot(profiles)), FIRST_ROUND)[0])

    def _fears(
        self, ours: tuple[EffectiveProfile, ...], theirs: tuple[EffectiveProfile, ...]
    ) -> bool:
        return bool(
            fears(
                self.combatant(UnitSnapshot(ours)),
                self.combatant(UnitSnapshot(theirs), Side.B),
                FIRST_ROUND,
            )[0]
        )

    def is_outnumbered(self, unit: AlternatingUnit, enemy: AlternatingUnit) -> bool:
        """By those of an enemy's models that cause Fear."""
        ours, theirs = (
            self.combatant(UnitSnapshot(unit.profiles)),
            self.combatant(UnitSnapshot(enemy.profiles), Side.B),
        )
        wounds = [member.wounds for member in unit.members + enemy.members]
        left = dict(zip(ours.pools + theirs.pools, wounds, strict=True))
        return bool(outnumbered(ours, theirs, FIRST_ROUND)(MemberWounds(left, {}, None)))

    # Shooting

    def _missile_weapons(
        self, profile: EffectiveProfile, conditions: tuple[str, ...]
    ) -> list[MissileWeapon]:
        kit = profile.regiment.kit
        if not kit.says("range"):
            return []
        unit, weapons = (
            self.combatant(UnitSnapshot((profile,), conditions=conditions), Side.A, True),
            [],
        )
        leads = any(when.fact == "champion" for effect in kit.effects for when in effect.when)
        for champion in (False, True)[: 1 + (leads and kit.holds("champion"))]:
            own = shooting_effects(unit, unit.regiment, unit, far=False, champion=champion)
            if reach := own.highest("range"):
                weapons.append(
                    MissileWeapon(reach, shooting_ranks(own), 0, champion, own.has("move or fire"))
                )
        return weapons

    def _shots(self, ours: UnitSnapshot, weapon: MissileWeapon, theirs: UnitSnapshot) -> Shots:
        unit, enemy = self.combatant(ours, Side.A, True), self.combatant(theirs, Side.B, True)
        note_rules(self.notes, unit.situation, [unit, enemy])
        far = unit.effects(unit.regiment, FIRST_ROUND).has("long range")
        dice, at = shots(unit, unit.regiment, enemy, far=far, champion=weapon.leader)
        self.notes.use(*["herd-shooting"] * (len(at) > 1))
        self.notes.use(*["weapons-as-listed"] * unit.kit.says("multiple shots"))
        return Shots(dice, at, unit.spills_into(enemy), ON_A_MASTER if len(at) > 1 else NOTHING)
