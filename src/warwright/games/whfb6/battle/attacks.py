"""Warhammer's strikes, results, shots and tests, as the table asks for them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from warwright.combat.ranks import Base
from warwright.combat.state import Side
from warwright.core.rules.notes import Notes
from warwright.dice.rolls import NOTHING, Tree, score
from warwright.games.whfb6.battle.fighters import Clash, Fighter
from warwright.games.whfb6.combat.attacks import bearing
from warwright.games.whfb6.combat.combatant import OUTSET
from warwright.games.whfb6.combat.morale import (
    RE_ROLL,
    Nerve,
    fears,
    leadership_roll,
    leadership_test,
    outnumbered,
)
from warwright.games.whfb6.combat.psychology import dull
from warwright.games.whfb6.combat.result import Showing, lead
from warwright.games.whfb6.combat.round import note_rules
from warwright.games.whfb6.combat.shooting import ON_A_MASTER, aiming, shooting_ranks, shots
from warwright.games.whfb6.units.regiment import Regiment
from warwright.tabletop.blocks.attacks import KEPT, AttackCache, Defeat, Gun, Shots
from warwright.tabletop.blocks.melee_units import Headcount, MeleeUnit, alone
from warwright.tabletop.blocks.units import BlockUnit, EffectiveProfile, Stance

_WIDEST_LINE = 12
_WIDEST_SCREEN = 7


@cache
def _test(packed: int) -> Tree:
    return leadership_roll(packed) if packed else NOTHING


class WarhammerAttacks(AttackCache):
    def __init__(self, notes: Notes) -> None:
        super().__init__(notes)
        self.fighter = lru_cache(KEPT)(self._fighter)
        self.test = lru_cache(KEPT)(self._leadership)
        self.is_dull = lru_cache(KEPT)(self._is_dull)
        self.fears = lru_cache(KEPT)(self._fears)
        self._instability = lru_cache(KEPT)(Nerve.unstable_roll)

    def _fighter(self, stance: Stance, side: Side = Side.A, missile: bool = False) -> Fighter:
        return Fighter(self, stance, side, missile)

    def members(self, regiment: Regiment) -> Sequence[Regiment]:
        return regiment.paid_for

    def profile(self, regiment: Regiment) -> EffectiveProfile:
        published = regiment.from_an_army_book
        facts = bearing(regiment, missile=False) | {"frenzied": 1, "army book": published}
        move = max(0, regiment.move + self.notes.effects(regiment.kit, facts).total("move"))
        character = regiment.is_character and regiment.models == 1
        return self.shaped(regiment, facts, regiment.stats.w, move, character)

    def base(self, profile: EffectiveProfile) -> Base:
        regiment: Regiment = profile.regiment
        return regiment.base

    def usual_files(self, profiles: tuple[EffectiveProfile, ...]) -> int:
        """That of `fight`, except that infantry with bows, or a few fast cavalry, form a line."""
        troops: Regiment = profiles[0].regiment
        if profiles[0].character or profiles[0].has("loose"):
            return 0
        bows = not troops.cavalry and any(gun.reach > 8 for gun in self.guns(profiles[0], ()))
        screen = "no ranks" in profiles[0].words and troops.models <= _WIDEST_SCREEN
        if not troops.files and (bows or screen):
            return min(troops.models, _WIDEST_LINE)
        return self.fighter(Stance(profiles)).block.files

    # Melees

    def _pairing(self, ours: Stance, theirs: Stance, number: int) -> Clash:
        return Clash(self.fighter(ours), self.fighter(theirs, Side.B), number)

    def ranked(self, party: MeleeUnit, foe: MeleeUnit) -> list[int]:
        """A casualty takes a fighter only from the side on which he fell."""
        elsewhere = sum([wounds for other, wounds in party.taken.items() if other is not foe])
        return [party.began[0] - elsewhere, *party.began[1:]] if elsewhere else party.began

    def margin(self, ours: Sequence[MeleeUnit], theirs: Sequence[MeleeUnit]) -> int:
        return int(lead(list(self._showings(ours)), list(self._showings(theirs))))

    def _showings(self, side: Sequence[MeleeUnit]) -> Iterator[Showing]:
        for party in side:
            shown = []
            for foe in party.foes:
                clash: Clash = self.pairing(party, foe, marked=True)
                shown.append(clash.showing(self.state(clash, party, foe)))
            ranks, standard, uphill, flank, rear = list(zip(*shown, strict=True))[:5]
            # A unit that has been wiped out is left with its wounds alone.
            up = party.alive
            once = min(ranks), standard[0] * up, uphill[0] * up, max(flank), max(rear)
            yield Showing(*once, shown[0].more, shown[0].strength, shown[0].musician * up)

    def defeat(self, party: MeleeUnit, margin: int) -> Defeat:
        """The enemy that it has most cause to fear decides."""
        numbers, wounds = [], NOTHING
        for foe in [foe for foe in party.foes if foe.alive]:
            clash: Clash = self.pairing(party, foe, marked=True)
            state, nerve = self.state(clash, party, foe), clash.nerve
            numbers.append(int(nerve.test_number(state, margin)) if "tests" in nerve.fates else 0)
        unstable: Tree = NOTHING
        if "crumbles" in nerve.fates:
            wounds = score(int(nerve.crumbled(state, margin)))
        if "unstable" in nerve.fates:
            unstable = self._instability(nerve, *map(int, nerve.instability(state, margin)))
        lost = unstable if wounds is NOTHING else wounds
        return Defeat(_test(min(numbers)), min(numbers) % RE_ROLL, lost)

    # Psychology

    def _leadership(self, stance: Stance, modifier: int = 0) -> tuple[Tree, int]:
        """A Leadership test, and what it needs."""
        unit = self.fighter(stance)
        packed = int(leadership_test(unit, OUTSET, modifier)(alone(unit.track)))
        return _test(packed), packed % RE_ROLL

    def _is_dull(self, profiles: tuple[EffectiveProfile, ...]) -> bool:
        return bool(dull(self.fighter(Stance(profiles)), OUTSET)[0])

    def _fears(
        self, ours: tuple[EffectiveProfile, ...], theirs: tuple[EffectiveProfile, ...]
    ) -> bool:
        return bool(
            fears(self.fighter(Stance(ours)), self.fighter(Stance(theirs), Side.B), OUTSET)[0]
        )

    def is_outnumbered(self, unit: BlockUnit, enemy: BlockUnit) -> bool:
        """By those of an enemy's models that cause Fear."""
        ours, theirs = (
            self.fighter(Stance(unit.profiles)),
            self.fighter(Stance(enemy.profiles), Side.B),
        )
        wounds = [member.wounds for member in unit.members + enemy.members]
        left = dict(zip(ours.pools + theirs.pools, wounds, strict=True))
        return bool(outnumbered(ours, theirs, OUTSET)(Headcount(left, {}, None)))

    # Shooting

    def _guns(self, profile: EffectiveProfile, marks: tuple[str, ...]) -> list[Gun]:
        kit = profile.regiment.kit
        if not kit.says("range"):
            return []
        unit, guns = self.fighter(Stance((profile,), marks=marks), Side.A, True), []
        leads = any(when.fact == "champion" for effect in kit.effects for when in effect.when)
        for champion in (False, True)[: 1 + (leads and kit.holds("champion"))]:
            own = aiming(unit, unit.regiment, unit, far=False, champion=champion)
            if reach := own.highest("range"):
                guns.append(Gun(reach, shooting_ranks(own), 0, champion, own.has("move or fire")))
        return guns

    def _shots(self, ours: Stance, gun: Gun, theirs: Stance) -> Shots:
        unit, enemy = self.fighter(ours, Side.A, True), self.fighter(theirs, Side.B, True)
        note_rules(self.notes, unit.situation, [unit, enemy])
        far = unit.effects(unit.regiment, OUTSET).has("long range")
        dice, at = shots(unit, unit.regiment, enemy, far=far, champion=gun.leader)
        self.notes.use(*["herd-shooting"] * (len(at) > 1))
        self.notes.use(*["weapons-as-listed"] * unit.kit.says("multiple shots"))
        return Shots(dice, at, unit.spills_into(enemy), ON_A_MASTER if len(at) > 1 else NOTHING)
