"""A game's strikes, shots and tests, each built when first needed and kept for later games."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache, partial
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, TypeAlias, TypeVar

from warwright.combat.aiming import AIMING
from warwright.combat.defeat import Defeat, Morale, worst_defeat
from warwright.combat.joined import UnitTrack
from warwright.combat.ranks import Base
from warwright.combat.situation import Facing
from warwright.combat.state import Flag, Pool, Side, State
from warwright.combat.steps import Strike
from warwright.core.armies.audit import Force
from warwright.core.rules.auras import together
from warwright.core.rules.effects import Effects, Kit
from warwright.core.rules.kits import read_kit
from warwright.core.rules.notes import Notes
from warwright.dice.notation import Dice
from warwright.dice.rolls import NOTHING, Tree
from warwright.tabletop.blocks.alternating.melee_units import Aim, MeleeUnit, Model
from warwright.tabletop.blocks.alternating.units import UnitSnapshot
from warwright.tabletop.blocks.melee import CACHE_SIZE, MemberWounds
from warwright.tabletop.blocks.units import EffectiveProfile


class FightingUnit(Protocol):
    """A game's `Combatant`."""

    pools: list[Pool]
    track: UnitTrack


C = TypeVar("C", bound=FightingUnit)

TO_BE_SHARED = -100
"""The score of a hit that is given to a member only once all such hits are counted."""


class MemberStrike(NamedTuple):
    """One member's strikes at one moment of a round."""

    order: tuple[int, ...]
    """Higher strikes earlier."""
    by: int
    step: Strike
    part: str = ""
    """The steed's name, if the blows are its alone."""
    words: frozenset[str] = frozenset()
    """What the blows are, where that matters after them, such as "flaming" or "slays"."""
    at_the_unit: bool = False
    """They cannot be aimed, and a challenge does not keep them off the troops."""


class Blow(NamedTuple):
    unit: MeleeUnit
    by: int
    foe: MeleeUnit
    at: int
    tree: Tree
    spills: bool
    part: str
    words: frozenset[str] = frozenset()
    at_champion: bool = False
    by_champion: bool = False
    in_challenge: bool = False


class MissileWeapon(NamedTuple):
    """One missile weapon of one member."""

    max_range: int
    ranks: int
    part: int = 0
    """Which of the model's parts shoots."""
    leader: bool = False
    """It is that of one model alone, who shoots in place of one of the others."""
    move_or_fire: bool = False
    """It cannot shoot after a move."""
    min_range: int = 0
    name: str = ""
    """Of the weapons that have a name, a unit fires only the one that its player picks."""
    artillery: bool = False
    """Its shots depend on the target's formation, and a misfire may silence it."""


class Shots(NamedTuple):
    """One model's."""

    dice: Dice
    at: Sequence[Tree]
    """One shot at each member."""
    spills: bool = True
    marked: Tree | None = None
    """What a battle throws in place of `at`. Below 0, a score is `TO_BE_SHARED` or a misfire."""
    shared_hits: Sequence[Tree] = ()
    """What a hit that is `TO_BE_SHARED` does to each member."""
    at_a_hit: tuple[Tree, Sequence[Tree]] | None = None
    """Where hits are shared out and not shots: the roll to hit, and one hit on each member."""


class Pairing(ABC, Generic[C]):
    """One unit against one enemy in one round. The unit is side A."""

    def __init__(self, unit: C, enemy: C, number: int) -> None:
        self.unit, self.enemy, self.number = unit, enemy, number
        self.pools = (*unit.pools, *enemy.pools)
        self.targets = enemy.pools

    @abstractmethod
    def strikes(self) -> Iterator[MemberStrike]: ...

    @property
    @abstractmethod
    def morale(self) -> Morale: ...

    @cached_property
    def aims(self) -> Mapping[int, Sequence[Aim | None]]:
        """For each member that has a choice, all that it may do. None is to strike the troops."""
        return {}

    @cached_property
    def duellists(self) -> Sequence[Model]:
        """Its characters and champion who touch the enemy, and so may fight a challenge."""
        return ()

    @cached_property
    def falling_order(self) -> Sequence[int]:
        """The enemy's members, in the order in which blows that are not aimed fall on them."""
        return range(len(self.targets))

    @cached_property
    def member_strikes(self) -> list[MemberStrike]:
        return list(self.strikes())


_Striking: TypeAlias = tuple[MeleeUnit, MeleeUnit | None, Pairing[Any], MemberStrike]
"""A unit, the enemy that it strikes (None in a challenge), and how."""


class AttackCache(ABC):
    combatant_type: ClassVar[Any]
    pairing_type: ClassVar[type[Pairing[Any]]]
    aims_at_characters = False
    """Whether its `Pairing` gives `aims`."""
    most_overkill = 0
    """The wounds past a duellist's last that count. With 0, nobody issues challenges."""
    refusal_lasts = False
    """Whether a character who refuses a challenge stays retired after that round."""

    def __init__(self, notes: Notes) -> None:
        self.notes = notes
        self.combatant = lru_cache(CACHE_SIZE)(partial(self.combatant_type, self))
        """A unit as `fight` sees it. It takes a snapshot, and then any `Side` and `missile`."""
        self.without = lru_cache(None)(self._without)
        self.champion = lru_cache(CACHE_SIZE)(self._champion)
        self.without_champion = lru_cache(CACHE_SIZE)(self._without_champion)
        self.retired = lru_cache(CACHE_SIZE)(self._for_one_round)
        self.given = lru_cache(CACHE_SIZE)(self._given)
        self.automatic_hit = lru_cache(CACHE_SIZE)(self._automatic_hit)
        self.missile_weapons = lru_cache(CACHE_SIZE)(self._missile_weapons)
        self.shots = lru_cache(CACHE_SIZE)(self._shots)
        self.longest_range = lru_cache(CACHE_SIZE)(self._longest_range)
        self._pairings_as_asked = lru_cache(CACHE_SIZE)(self._pairing_as_asked)
        self._pairings = lru_cache(CACHE_SIZE)(self._pairing)
        self._states = lru_cache(CACHE_SIZE)(self._read)

    # What a game supplies

    @abstractmethod
    def profile(self, regiment: Any) -> EffectiveProfile:
        """One member's, from the game's own figures."""

    def fielded(self, force: Force[Any], index: int) -> Any:
        """An entry's unit, as those that it joins or that join it leave it."""
        return force.entries[index].unit

    def mount_points(self, rider: EffectiveProfile) -> float:
        """The part of a carried character's price that is for his mount, or 0 if none is known."""
        return 0.0

    def members(self, regiment: Any) -> Sequence[Any]:
        """The profiles that one entry of a list pays for."""
        return [regiment]

    @abstractmethod
    def base(self, profile: EffectiveProfile) -> Base:
        """In millimetres."""

    @abstractmethod
    def usual_files(self, profiles: tuple[EffectiveProfile, ...]) -> int:
        """The width of a unit's block, or 0 if it has none."""

    @abstractmethod
    def margin(self, ours: Sequence[MeleeUnit], theirs: Sequence[MeleeUnit]) -> int:
        """How far one side of a melee has won the round."""

    @abstractmethod
    def _missile_weapons(
        self, profile: EffectiveProfile, conditions: tuple[str, ...]
    ) -> Sequence[MissileWeapon]: ...

    @abstractmethod
    def _shots(self, ours: UnitSnapshot, weapon: MissileWeapon, theirs: UnitSnapshot) -> Shots:
        """`ours` is the one member that shoots."""

    @abstractmethod
    def hit_on(self, own: Effects, target: EffectiveProfile) -> Tree:
        """One hit that needs no roll, with these effects, as a spell or a machine deals it."""

    def flags(self, unit: MeleeUnit, foe: MeleeUnit, *, began: bool) -> dict[Flag, int]:
        """What the rest of a melee changes for two units in it, now or as the round began."""
        return {}

    def lasting_share(self, target: EffectiveProfile, words: Container[str]) -> float:
        """For forecasts, the share of the wounds from blows with these words that stay lost."""
        return 1.0

    def wounds_at_start(self, unit: MeleeUnit, foe: MeleeUnit) -> list[int]:
        """The wounds with which a unit began its fight with one enemy, for counting its blows."""
        return unit.began

    def _champion(self, troops: EffectiveProfile) -> EffectiveProfile:
        """Their champion as a model of his own, in a game in which he can be singled out."""
        raise NotImplementedError

    def _without_champion(self, troops: EffectiveProfile) -> EffectiveProfile:
        raise NotImplementedError

    def _retired(self, profile: EffectiveProfile) -> EffectiveProfile:
        """A new profile, for a character who has refused a challenge or for his mount."""
        raise NotImplementedError

    # Profiles

    def _without(self, profile: EffectiveProfile, word: str, fact: str = "") -> EffectiveProfile:
        """Once it has lost for good the rules that gave it a word, and any that wait for a fact."""
        kit: Kit = profile.regiment.kit
        lost = [effect.source for effect in kit.effects if effect.word == word]
        kept = tuple(
            effect
            for effect in kit.effects
            if effect.source not in lost
            if not any(when.fact == fact and not when.unless for when in effect.when)
        )
        return self.profile(profile.regiment._replace(kit=Kit(kit.sources, kept)))

    def _given(self, profile: EffectiveProfile, kits: tuple[Kit, ...]) -> EffectiveProfile:
        """With the effects of some spells and auras."""
        kit = (profile.regiment.kit + together(kits)).once_each()
        changed = self.profile(profile.regiment._replace(kit=kit))
        changed.own = profile.own
        return changed

    def _for_one_round(self, profile: EffectiveProfile, champion: bool) -> EffectiveProfile:
        """While a character, or the champion of these troops, has retired from a challenge."""
        changed = self._without_champion(profile) if champion else self._retired(profile)
        changed.own = profile.own
        return changed

    def _automatic_hit(self, phrases: tuple[str, ...], target: EffectiveProfile) -> Tree:
        return self.hit_on(self.notes.effects(self._states(phrases), {"missile": True}), target)

    def _longest_range(self, profiles: tuple[EffectiveProfile, ...]) -> int:
        weapons = (weapon for each in profiles for weapon in self.missile_weapons(each, ()))
        return max([weapon.max_range for weapon in weapons], default=0)

    def with_conditions(self, snapshot: UnitSnapshot) -> list[Any]:
        """The game's reading of each member, with the snapshot's conditions as its states."""
        regiments = [profile.regiment for profile in snapshot.profiles]
        if not snapshot.conditions:
            return regiments
        states = self._states(snapshot.conditions)
        return [regiment._replace(kit=regiment.kit + states) for regiment in regiments]

    def _read(self, conditions: tuple[str, ...]) -> Kit:
        kit = read_kit(conditions, self.notes.book, "the table")
        self.notes.use(*(source.rule for source in kit.sources if source.rule))
        return kit

    # Melees

    def pairing(
        self,
        unit: MeleeUnit,
        foe: MeleeUnit,
        *,
        with_conditions: bool = False,
        at_champion: bool = False,
    ) -> Any:
        """The game's own kind of `Pairing`."""
        sides = unit.foes[foe], foe.foes[unit]
        return self._pairings_as_asked(
            unit.snapshot, foe.snapshot, sides, unit.number, with_conditions, at_champion
        )

    def _pairing_as_asked(
        self,
        ours: UnitSnapshot,
        theirs: UnitSnapshot,
        sides: tuple[Facing, Facing],
        number: int,
        with_conditions: bool,
        at_champion: bool,
    ) -> Pairing[Any]:
        """Many questions share one pairing, once what does not bear on it is left out."""
        ours, theirs = ours.engaged(sides[0], with_conditions), theirs.engaged(sides[1], False)
        if at_champion:
            troops, *others = theirs.profiles
            theirs = theirs._replace(profiles=(self.champion(troops), *others))
        last = max([profile.last_distinct_round for profile in ours.profiles + theirs.profiles])
        return self._pairings(ours, theirs, min(number, last))

    def _pairing(self, ours: UnitSnapshot, theirs: UnitSnapshot, number: int) -> Pairing[Any]:
        return self.pairing_type(self.combatant(ours), self.combatant(theirs, Side.B), number)

    def defeat(self, unit: MeleeUnit, margin: int) -> Defeat:
        """What losing a round does to a unit that still stands, and has an enemy left."""
        against: list[tuple[Morale, State]] = []
        for foe in unit.foes:
            if foe.alive:
                pairing = self.pairing(unit, foe, with_conditions=True)
                against.append((pairing.morale, self.state(pairing, unit, foe)))
        return worst_defeat(against, margin)

    def state(
        self, pairing: Pairing[Any], unit: MeleeUnit, foe: MeleeUnit, *, striking: bool = False
    ) -> State:
        """All but a unit's first member strike only at its first enemy."""
        elsewhere = striking and foe is not next(iter(unit.foes))
        began = self.wounds_at_start(unit, foe) if striking else unit.began
        now, flags = unit.wounds, unit.flags | unit.flags_against(foe, elsewhere)
        if elsewhere:
            began, now = ([wounds[0], *[0] * (len(wounds) - 1)] for wounds in (began, now))
        left = dict(zip(pairing.pools, began + foe.began, strict=True))
        before = MemberWounds(left, flags | self.flags(unit, foe, began=True), None)
        if now != began or foe.wounds != foe.began:
            left = dict(zip(pairing.pools, now + foe.wounds, strict=True))
        return MemberWounds(left, flags | self.flags(unit, foe, began=False), before)

    def blows(
        self, units: Sequence[MeleeUnit], before: Callable[[tuple[int, ...]], None] | None = None
    ) -> Iterator[list[Blow]]:
        """A round's blows, as many at a time as fall together. Apply each group before the next."""
        steps: dict[tuple[tuple[int, ...], bool], list[_Striking]] = {}
        for striking in self._strikes(units):
            steps.setdefault((striking[3].order, striking[0].wins_ties), []).append(striking)
        for (step, _), at_once in sorted(steps.items(), reverse=True):
            if before:
                before(step)
            group: list[Blow] = []
            for unit, foe, pairing, strike in at_once:
                if foe is None:
                    aim = unit.aims.get((unit.duelling_member(strike.by), unit.rival or unit))
                    group += self._at_the_rival(unit, pairing, strike, aim)
                elif foe.alive:
                    aim = unit.aims.get((strike.by, foe)) if unit.aims else None
                    group += self._of_one_strike(unit, foe, pairing, strike, aim)
            yield group

    def _strikes(self, units: Sequence[MeleeUnit]) -> Iterator[_Striking]:
        for unit in units:
            for place, foe in enumerate(unit.foes):
                pairing = self.pairing(unit, foe)
                for strike in pairing.member_strikes:
                    if not (place and strike.by):
                        yield unit, foe, pairing, strike
        for unit in units:
            for pairing, strike in self._duelling(unit) if unit.rival else ():
                yield unit, None, pairing, strike

    def blows_of(
        self, unit: MeleeUnit, by: int, foe: MeleeUnit, aim: Aim | None, *, champion: bool = False
    ) -> Iterator[Blow]:
        """One member's blows with some aim, or its champion's, as the round stands."""
        if aim and aim.in_challenge:
            for pairing, strike in self._duelling(unit):
                if unit.duelling_member(strike.by) == by:
                    yield from self._at_the_rival(unit, pairing, strike, aim)
            return
        pairing = self.pairing(unit, foe)
        for strike in pairing.member_strikes:
            if strike.by == by and not strike.at_the_unit and unit.step in (None, strike.order):
                yield from self._of_one_strike(unit, foe, pairing, strike, aim, int(champion))

    def challenge_blows(self, units: Sequence[MeleeUnit]) -> Iterator[Blow]:
        """The blows of two duellists, in their order, if neither were to fall."""
        queue = [(unit, *each) for unit in units for each in self._duelling(unit)]
        queue.sort(key=lambda entry: (entry[2].order, entry[0].wins_ties), reverse=True)
        for unit, pairing, strike in queue:
            yield from self._at_the_rival(unit, pairing, strike, None)

    def _of_one_strike(
        self,
        unit: MeleeUnit,
        foe: MeleeUnit,
        pairing: Pairing[Any],
        strike: MemberStrike,
        aim: Aim | None,
        aiming: int = 0,
    ) -> Iterator[Blow]:
        """Those of the models that aim, and then those of the rest."""
        if unit.duellist and not strike.at_the_unit and strike.by in unit.busy:
            return
        state = self.state(pairing, unit, foe, striking=True)

        def at(model: Model, aiming: int, by_champion: bool = False) -> Iterator[Blow]:
            state.flags[AIMING] = aiming
            step, targets = strike.step, pairing.targets
            counts = step.reads(state)
            if model.champion:
                its = self.pairing(unit, foe, at_champion=True)
                step = its.member_strikes[pairing.member_strikes.index(strike)].step
                targets = its.targets
            tree = step.blows(targets[model.member], *counts)
            if tree is not NOTHING:
                how = step.spills, strike.part, strike.words, model.champion, by_champion
                yield Blow(unit, strike.by, foe, model.member, tree, *how)

        if aim and (
            strike.at_the_unit or aim.in_challenge or (aim.champion and unit.champion_away)
        ):
            aim = None
        if aim and foe.is_open(aim.at):
            yield from at(aim.at, aim.models, aim.champion)
            if not aim.models:
                return
            aiming = -aim.models
        standing = [member for member in pairing.falling_order if foe.wounds[member]]
        if foe.duellist:
            standing = foe.outside_the_challenge(standing) or standing * strike.at_the_unit
        if standing:
            yield from at(Model(standing[0]), aiming)

    def _alone(self, unit: MeleeUnit) -> tuple[MeleeUnit, MeleeUnit]:
        """A unit's duellist and his rival, each as a unit of his own with any mount."""
        assert unit.rival
        ours, theirs = unit.duellist_alone(self.champion), unit.rival.duellist_alone(self.champion)
        ours.foes[theirs], theirs.foes[ours] = "front", "front"
        return ours, theirs

    def _duelling(self, unit: MeleeUnit) -> list[tuple[Pairing[Any], MemberStrike]]:
        pairing = self.pairing(*self._alone(unit))
        return [(pairing, strike) for strike in pairing.member_strikes if not strike.at_the_unit]

    def _at_the_rival(
        self, unit: MeleeUnit, pairing: Pairing[Any], strike: MemberStrike, aim: Aim | None
    ) -> Iterator[Blow]:
        """A duellist strikes on at a rival who is dead, as that counts for overkill."""
        rival, (ours, theirs) = unit.rival, self._alone(unit)
        assert rival
        members = rival.busy or [0]
        is_open = aim and aim.in_challenge and rival.wounds[aim.at.member]
        at = aim.at.member if aim and is_open else members[-1]
        counts = strike.step.reads(self.state(pairing, ours, theirs, striking=True))
        tree = strike.step.blows(pairing.targets[members.index(at)], *counts)
        if tree is not NOTHING:
            how = strike.part, strike.words, not rival.busy, not unit.busy, True
            yield Blow(unit, unit.duelling_member(strike.by), rival, at, tree, True, *how)
