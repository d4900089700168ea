"""Warhammer's strikes, results and tests, as the table asks for them."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator, Sequence
from functools import lru_cache, partial

from warwright.combat.ranks import Base
from warwright.combat.state import Flag, starting_state
from warwright.core.armies.audit import Force
from warwright.core.rules.effects import Kit
from warwright.core.rules.notes import Notes
from warwright.dice.rolls import Tree
from warwright.games.whfb6.battle.combatants import (
    LAPPED,
    LAPPING,
    TableCombatant,
    WarhammerPairing,
)
from warwright.games.whfb6.battle.shots import WarhammerShots
from warwright.games.whfb6.combat.melee.challenges import MOST_OVERKILL
from warwright.games.whfb6.combat.melee.result import UnitScore, lead
from warwright.games.whfb6.combat.melee.strikes import hit_in_a_wreck
from warwright.games.whfb6.combat.morale import leadership, plain_test
from warwright.games.whfb6.combat.psychology import stupid_by_stage
from warwright.games.whfb6.units.leaders import champion_of, retired, without_champion
from warwright.games.whfb6.units.mounts import (
    mount_points,
    mounted,
    on_foot,
    riderless,
    takes_aboard,
)
from warwright.games.whfb6.units.regiment import Regiment, equipment_facts
from warwright.tabletop.blocks.alternating.melee_units import MeleeUnit
from warwright.tabletop.blocks.alternating.units import UnitSnapshot
from warwright.tabletop.blocks.melee import CACHE_SIZE
from warwright.tabletop.blocks.units import EffectiveProfile

_Profiles = tuple[EffectiveProfile, ...]

_WIDEST_LINE = 12
_WIDEST_SCREEN = 7


def _lapping(unit: MeleeUnit) -> int:
    each = zip(unit.began, unit.snapshot.profiles, strict=True)
    models = sum([-(-wounds // its.wounds_each) for wounds, its in each if not its.carried])
    return min(unit.flags.get(LAPPING, 0), max(0, models - unit.snapshot.files))


def _burnt(member: Regiment) -> Regiment:
    kept = tuple(effect for effect in member.kit.effects if effect.word != "regenerates")
    return member._replace(kit=Kit(member.kit.sources, kept))


class WarhammerAttacks(WarhammerShots):
    combatant_type, pairing_type = TableCombatant, WarhammerPairing
    aims_at_characters, most_overkill = True, MOST_OVERKILL

    def __init__(self, notes: Notes) -> None:
        super().__init__(notes)
        self.test = lru_cache(CACHE_SIZE)(self._test)
        self.near_general = lru_cache(CACHE_SIZE)(self._near_general)
        self.is_stupid = lru_cache(CACHE_SIZE)(self._is_stupid)
        self.on_foot = lru_cache(CACHE_SIZE)(partial(self._changed, on_foot))
        self.riderless = lru_cache(CACHE_SIZE)(partial(self._changed, riderless))
        self.burnt = lru_cache(CACHE_SIZE)(partial(self._changed, _burnt))

    def fielded(self, force: Force[Regiment], index: int) -> Regiment | None:
        """The first character who joins a lone chariot rides in it."""
        entries = force.entries
        at = index if (joins := entries[index].joins) is None else joins
        first = next((n for n, entry in enumerate(entries) if entry.joins == at), at)
        host, character = entries[at].unit, entries[first].unit
        if index not in (at, first) or at == first or not (host and character):
            return entries[index].unit
        # A chariot whose own line names him has taken him aboard already.
        if takes_aboard(host._replace(is_mount=False), character):
            rider, chariot = mounted(character, host)
            return rider if index == first else host if host.is_mount else chariot
        return entries[index].unit

    def mount_points(self, rider: EffectiveProfile) -> float:
        return float(mount_points(rider.regiment))

    def members(self, regiment: Regiment) -> Sequence[Regiment]:
        return (*regiment.paid_for, regiment.machine) if regiment.machine else regiment.paid_for

    def profile(self, regiment: Regiment) -> EffectiveProfile:
        published = regiment.from_an_army_book
        facts = equipment_facts(regiment, missile=False) | {"frenzied": 1, "army book": published}
        move = max(0, regiment.move + self.notes.effects(regiment.kit, facts).total("move"))
        character = regiment.is_character and regiment.models == 1
        profile = EffectiveProfile(regiment, self.notes, facts, regiment.stats.w, move, character)
        profile.carried, profile.is_mount = bool(regiment.rides), regiment.is_mount
        return profile

    def base(self, profile: EffectiveProfile) -> Base:
        regiment: Regiment = profile.regiment
        return regiment.base

    def usual_files(self, profiles: _Profiles) -> int:
        """The width that `fight` gives it, but infantry bows and a few fast cavalry form a line."""
        troops: Regiment = profiles[0].regiment
        if profiles[0].character or profiles[0].has("loose"):
            return 0
        weapons = () if troops.cavalry else self.missile_weapons(profiles[0], ())
        bows = any(weapon.max_range > 8 for weapon in weapons)
        screen = "no ranks" in profiles[0].words and troops.models <= _WIDEST_SCREEN
        if not troops.files and (bows or screen):
            return min(troops.models, _WIDEST_LINE)
        return int(self.combatant(UnitSnapshot(profiles)).block.files)

    def _changed(
        self, change: Callable[[Regiment], Regiment], profile: EffectiveProfile
    ) -> EffectiveProfile:
        return self.profile(change(profile.regiment))

    def _champion(self, troops: EffectiveProfile) -> EffectiveProfile:
        return self._changed(champion_of, troops)

    def _without_champion(self, troops: EffectiveProfile) -> EffectiveProfile:
        return self._changed(without_champion, troops)

    def _retired(self, profile: EffectiveProfile) -> EffectiveProfile:
        return self._changed(retired, profile)

    # Wounds

    def hit_in_a_wreck(self, rider: EffectiveProfile) -> Tree:
        unit = self.combatant(UnitSnapshot((self.on_foot(rider),)))
        return hit_in_a_wreck(unit, unit.regiment)

    def lasting_share(self, target: EffectiveProfile, words: Container[str]) -> float:
        if "regenerates" not in target.words or "flaming" in words:
            return 1.0
        return min(max((target.effects.lowest("regenerates") or 7) - 1, 0), 6) / 6

    def is_flaming(self, phrases: tuple[str, ...]) -> bool:
        return self._states(phrases).says("flaming")

    def shoots_fire(self, shooter: EffectiveProfile) -> bool:
        facts = equipment_facts(shooter.regiment, missile=True) | {"breath": True}
        return self.notes.effects(shooter.regiment.kit, facts).has("flaming")

    # Melees

    def flags(self, unit: MeleeUnit, foe: MeleeUnit, *, began: bool) -> dict[Flag, int]:
        """Models lap round only while two units fight alone, and only from the rear ranks."""
        if LAPPING not in unit.flags and LAPPING not in foe.flags:
            return {}
        alone = len(unit.foes) == len(foe.foes) == 1
        ours, theirs = (_lapping(each) * alone for each in (unit, foe))
        return {LAPPING: ours, LAPPED: theirs}

    def wounds_at_start(self, unit: MeleeUnit, foe: MeleeUnit) -> list[int]:
        """A casualty costs the unit a blow only against the enemy that killed him."""
        if unit.taken.keys() <= {foe}:
            return unit.began
        elsewhere = sum([wounds for other, wounds in unit.taken.items() if other is not foe])
        return [unit.began[0] - elsewhere, *unit.began[1:]] if elsewhere else unit.began

    def margin(self, ours: Sequence[MeleeUnit], theirs: Sequence[MeleeUnit]) -> int:
        return int(lead(list(self._unit_scores(ours)), list(self._unit_scores(theirs))))

    def _unit_scores(self, side: Sequence[MeleeUnit]) -> Iterator[UnitScore]:
        for unit in side:
            scores = []
            # Leaders' conditions bear on no score, so without them it shares the blows' pairing.
            is_uphill = self._states(unit.snapshot.conditions).says("high ground")
            for foe in unit.foes:
                pairing: WarhammerPairing = self.pairing(unit, foe, with_conditions=is_uphill)
                scores.append(pairing.unit_score(self.state(pairing, unit, foe)))
            score = scores[0]
            if len(scores) > 1:
                ranks, _, _, flank, rear, *_ = zip(*scores, strict=True)
                score = score._replace(ranks=min(ranks), flank=max(flank), rear=max(rear))
            yield score if unit.alive else score._replace(standard=0, high_ground=0, musician=0)

    # Psychology

    def _test(self, snapshot: UnitSnapshot, modifier: int = 0, kind: str = "") -> tuple[Tree, int]:
        return plain_test(self.combatant(snapshot), modifier, kind)

    def _near_general(self, general: EffectiveProfile) -> str:
        """The condition of the units that he leads."""
        return f"Near General {self.test(UnitSnapshot((general,)))[1]}"

    def leadership(self, snapshot: UnitSnapshot) -> int:
        self.notes.use("leadership-test")
        unit = self.combatant(snapshot)
        return int(leadership(unit)(starting_state(unit.track)))

    def _is_stupid(self, profiles: _Profiles) -> bool:
        return bool(stupid_by_stage(self.combatant(UnitSnapshot(profiles)))[0])
