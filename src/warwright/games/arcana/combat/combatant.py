"""An Arcana unit in a fight: its pools, its formation, and the rules in force on it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from copy import copy
from itertools import product
from typing import Self

from warwright.combat.counts import Count, least, one_if, pick
from warwright.combat.ranks import Block
from warwright.combat.situation import Situation, last_distinct_round
from warwright.combat.state import Flag, Formula, Pool, Side, State, Track, starting_state
from warwright.core.rules.effects import Effects, Kit
from warwright.core.rules.notes import Notes
from warwright.games.arcana.combat.formation import base_of, numbers_of, usual_files
from warwright.games.arcana.units.enchantments import note_spells
from warwright.games.arcana.units.model import Model
from warwright.games.arcana.units.notation import Attack
from warwright.games.arcana.units.regiment import FULL_RANK, Regiment
from warwright.games.arcana.units.unplayed import without_a_table

_HEALING = ("regenerates", "feeds")
_BEST_ARMOUR = 6
_THAWED = 5
"""Deep Freeze holds for the round that it is cast in and at most three more."""

LOWEST_MORALE, HIGHEST_MORALE = 2, 11
"""No spell takes Morale past these."""
HAUNTING = -2

Standing = list[int]
"""The indices of the members that still have models."""
Helper = tuple[Regiment, int, int]
"""A character, what it adds to its unit's stat, and its own stat, which is the limit."""


class Combatant:
    _on_a_table = False

    def __init__(
        self,
        regiment: Regiment,
        side: Side,
        situation: Situation,
        notes: Notes,
        *,
        duelling: bool = False,
        paired: bool = False,
        healing: bool = False,
        note_formation: bool = True,
    ) -> None:
        """With `duelling` its characters can be struck while its troops stand.

        If they are `paired` off, each can also be struck while those before it stand.
        `healing` allows regeneration. `note_formation` lists its formation among the assumptions.
        """
        self.regiment = regiment
        self.side = side
        self.situation = situation
        self.notes = notes
        self.moved = situation.charger is side
        self.checked: tuple[int, ...] = ()
        """Its characters who have fought a Fearless one this turn, who may since have fallen."""
        self.opponents: Mapping[int, Formula] = {}
        """For each character in a duel, the index of the enemy member that it strikes."""
        self.members = (regiment, *regiment.characters)
        """The troops and then each character."""
        self.front_rank = sorted(
            range(1, len(self.members)), key=lambda n: not self.members[n].is_character
        )
        """The other members in the order in which they claim its places: characters first."""
        self.pools = [Pool(m.name, m.models, m.model.wounds, m.lost) for m in self.members]
        self.duelling = duelling and len(self.members) > 1 and not regiment.is_character
        self._paired = paired
        self.tracks = self._tracks(healing)
        self.kit = sum((member.kit for member in self.members), Kit())
        self.charmed = Flag(f"{regiment.name} charmed")
        self.fed = Flag("Soul Eater")
        """The wounds that it has dealt this round."""
        self.emboldened = Flag("Embolden", 3)
        self.frozen = Flag("Deep Freeze", 3)
        """`emboldened` and `frozen` each hold their spell's D3, less 1."""
        self._rolled: Mapping[Flag, int] = {}
        self._numbers: int | None = None
        self.choices: dict[object, Attack] = {}
        """What was last taken from each choice of attacks, so that a result says so only once."""
        for member in self.members:
            self._note_member(member)
        here = notes.effects(regiment.kit, situation.facts(side, 1))
        self._place = {place: here.has(place) for place in ("in forest", "in rocks")}
        self.skirmishing = self._skirmishes(here)
        self.bases = [base_of(member, notes) for member in self.members]
        self.block = self._block(note_formation)

    def _tracks(self, healing: bool) -> list[Track]:
        """A member that heals needs a track to itself, or healing would raise the wrong models."""
        heals = [healing and any(map(member.kit.says, _HEALING)) for member in self.members]
        heals[0] |= healing and self.regiment.kit.says("reborn")
        groups: list[tuple[list[Pool], bool]] = []
        for index, pool in enumerate(self.pools):
            exposed = not index or self._paired or (index == 1 and self.duelling)
            if exposed or heals[index] or heals[index - 1]:
                groups.append(([], heals[index]))
            groups[-1][0].append(pool)
        return [Track(self.side, *pools, heals=mends) for pools, mends in groups]

    def _note_member(self, member: Regiment) -> None:
        notes, mount = self.notes, member.profile.mount
        notes.add_unit(member.unit.design, member.kit)
        if mount:
            notes.use("a2", "mount-merge")
        for name in member.dropped:
            notes.idle(member.name, f"{name}, lost by mounting")
        if not self._on_a_table:
            for name in without_a_table(member):
                notes.ignore(member.name, name)
            note_spells(member, self.regiment, notes)

    def show_attacks(self) -> None:
        """List its attacks in the result. Those that this phase does not use are marked idle."""
        for member in self.members:
            if any(effect.part or effect.word == "attacks" for effect in member.kit.effects):
                # Only these phrases care which attacks are the mount's.
                self.effects(member, 1).has("mounted")
            for attack, traits in member.traits.items():
                if (attack.reach is not None) == self.situation.missile:
                    self.notes.add_unit(member.unit.design, traits)
                else:
                    self.notes.idle(member.name, attack.written(member.book))

    def _skirmishes(self, here: Effects) -> bool:
        regiment = self.regiment
        machine = regiment.profile.role == "war machine"
        if self._place["in forest"]:
            self.notes.use("a22")
        if machine:
            self.notes.use("a24")
        alone = sum(member.models for member in self.members) == 1
        if here.has("skirmishes") or self._place["in forest"] or machine or alone:
            if regiment.formation not in (None, "skirmish"):
                self.notes.idle(regiment.name, "ranks, as it has to skirmish")
            return True
        if regiment.formation is None:
            return regiment.models == 1 or regiment.profile.role != "troop"
        return regiment.formation == "skirmish"

    def _block(self, note_formation: bool) -> Block:
        regiment = self.regiment
        models = sum(member.models for member in self.members)
        files = regiment.files or models
        if not regiment.files and not self.skirmishing:
            files = min(models, usual_files(regiment, regiment.models))
            if note_formation:
                self.notes.assume("width", f"{regiment.name} {files} wide")
        facing = self.situation.engaged_in(self.side)
        if not self.skirmishing:
            return Block(files, self.bases[0], facing)
        if note_formation and models > 1 and regiment.formation is None:
            self.notes.assume("formation", f"{regiment.name} skirmish")
        if facing != "front":
            self.notes.idle(regiment.name, f"Its {facing}, as skirmishers have none")
        return Block(models, self.bases[0])

    def facts(self, member: Regiment, number: int) -> dict[str, int]:
        formed = not self.skirmishing
        return {
            **self.situation.facts(self.side, number),
            **self._place,
            "formed": formed,
            "formed front": formed and self.faces_front and not self.situation.missile,
            "monster": member.profile.role == "monster",
            "flyer": member.model.fly > 0,
            "frozen": number <= 2 + self._rolled.get(self.frozen, 0),
        }

    @property
    def spell_rolls(self) -> list[Flag]:
        """The D3s that its spells roll once, as they are cast."""
        rolls = {
            self.emboldened: self.kit.says("emboldened"),
            self.frozen: self.kit.bounds("frozen"),
        }
        return [flag for flag, needed in rolls.items() if needed]

    def having_rolled(self, rolled: Mapping[Flag, int]) -> Self:
        """The same unit, with its `spell_rolls` known."""
        unit = copy(self)
        unit._rolled = rolled
        return unit

    def under_fire(self) -> Self:
        """The same unit, as the target of missiles."""
        unit = copy(self)
        unit.situation = self.situation._replace(missile=True)
        return unit

    @property
    def last_distinct_round(self) -> int:
        """The first round from which its rules act alike in every round."""
        rounds = [last_distinct_round(self.kit)]
        if self.kit.bounds("frozen"):
            rounds.append(_THAWED)
        if self.kit.says("doubts"):
            best = max(member.model.morale for member in self.members)
            bonus = self.emboldened.values if self.kit.says("emboldened") else 0
            rounds.append(best + bonus - LOWEST_MORALE - 1)
        return max(rounds)

    def shielding(self, state: State) -> Count:
        """Its numbers, where Shield of the Faithful makes armour of them, and otherwise 0."""
        return least(self.numbers(state), _BEST_ARMOUR) if self.kit.says("shielded") else 0

    def shielded_by(self, numbers: int) -> Self:
        """The same unit, once its `shielding` has come to this."""
        if not self.kit.says("shielded"):
            return self
        unit = copy(self)
        unit._numbers = numbers
        return unit

    @property
    def faces_front(self) -> bool:
        return self.block.engaged_in == "front"

    def effects(
        self, member: Regiment, number: int, facts: Mapping[str, int] | None = None
    ) -> Effects:
        """What is in force on one member's models as a whole."""
        return self.notes.effects(member.kit, {**self.facts(member, number), **(facts or {})})

    def as_they_fall(self, value: Callable[[Standing], int]) -> Callable[[State], Count]:
        """A formula for something about the whole unit, which may change as its members fall."""
        usual = int(value(list(range(len(self.members)))))
        others = []
        for fallen in product(*(range(len(track.pools) + 1) for track in self.tracks)):
            left = [p for t, gone in zip(self.tracks, fallen, strict=True) for p in t.pools[gone:]]
            if left and (other := int(value([self.pools.index(p) for p in left]))) != usual:
                others.append((fallen, other))

        def formula(state: State) -> Count:
            result: Count = usual
            for fallen, other in others:
                now: Count = True
                for track, gone in zip(self.tracks, fallen, strict=True):
                    now = now & (state.exposed(track) + one_if(state.wounds(track) == 0) == gone)
                result = pick(now, other, result)
            return result

        return formula

    def first_of(self, track: Track) -> Regiment:
        return self.members[self.pools.index(track.pools[0])]

    def lost(self, state: State) -> Count:
        """The wounds that it has lost so far this round."""
        return self.wounds(state.began) - self.wounds(state)

    def wounds(self, state: State) -> Count:
        return _summed([state.wounds(track) for track in self.tracks])

    def models(self, state: State) -> Count:
        return _summed([state.models(track) for track in self.tracks])

    def base_units(self, state: State) -> Count:
        return self._total_over_models(state, [member.model.base for member in self.members])

    def _total_over_models(self, state: State, each: list[int]) -> Count:
        return _summed([state.models(p) * n for p, n in zip(self.pools, each, strict=True)])

    def frontage(self, state: State) -> Count:
        """The length of the side that the enemy is on."""
        if not self.skirmishing and len(self.members) == 1:
            return self.block.frontage(self.models(state))
        fronts = self._total_over_models(state, [base.width for base in self.bases])
        if self.skirmishing:
            return fronts
        return pick(
            state.wounds(self.pools[0]) > 0, self.block.frontage(self.models(state)), fronts
        )

    def numbers(self, state: State) -> Count:
        """Its morale bonus from numbers, which is also the penalty that it imposes."""
        narrow = self.skirmishing or self.block.files < FULL_RANK
        return numbers_of(self.base_units(state), 0 if narrow else self.models(state))

    def armour(self, member: Regiment, effects: Effects) -> tuple[int, int]:
        """A model's ordinary armour in melee and its fixed, as spells have left them."""
        ordinary, fixed = member.model.armour, member.model.fixed or 0
        more = effects.total("armour")
        if ordinary or not fixed:
            ordinary += more
        if fixed:
            fixed += more
        fixed = max(fixed, effects.highest("fixed armour") or 0)
        if at_most := effects.highest("shielded"):
            numbers = self._numbers
            if numbers is None:
                numbers = int(self.shielding(starting_state(*self.tracks)))
            fixed = max(fixed, min(numbers, at_most))
        return max(0, ordinary + effects.total("ordinary armour")), fixed

    def morale(self, member: Regiment, effects: Effects, number: int) -> int:
        """A model's own Morale in a round's morale phase, as spells have left it."""
        own = morale = member.model.morale
        if effects.has("emboldened"):
            morale += 1 + self._rolled.get(self.emboldened, 0)
        if effects.has("doubts"):
            # It takes one point as it is cast, and one more as each morale phase begins.
            morale -= 1 + number
        morale = within_morale_limits(morale, own)
        if member.kit.says("haunted") and not effects.has("may stand") and effects.has("haunted"):
            morale += HAUNTING
        return morale + effects.total("morale")

    def raised_by(self, own: int, helpers: Iterable[Helper], ability: str, stat: str) -> int:
        """A stat, as the best character's Leadership or Warding raises it (A.1)."""
        best = own
        for character, level, limit in helpers:
            best = max(best, min(own + level, limit))
            if level and own + level > limit:
                self.notes.assume("cap", f"{ability} stops at the {stat} of {character.name}")
        if best > own:
            self.notes.use("a1")
        return best

    def magic(self, member: Regiment, number: int) -> int:
        return member.model.magic + self.effects(member, number).total("magic")

    def speeds(self, member: Regiment, number: int) -> tuple[float, float]:
        effects = self.effects(member, number)
        return (0.0, 0.0) if effects.has("frozen") else speeds(member.model, effects)


def within_morale_limits(morale: int, own: int) -> int:
    """Limit a Morale that spells have changed. A model's `own` may lie past the limits."""
    return min(max(morale, min(own, LOWEST_MORALE)), max(own, HIGHEST_MORALE))


def speeds(model: Model, effects: Effects) -> tuple[float, float]:
    """A model's Move on the ground and in the air."""
    # The movement is already in the model. Asking lists its spell as applied.
    effects.has("spell move")
    more = effects.total("move")
    ground, air = (max(0.0, float(speed + more)) for speed in (model.move, model.fly))
    return ground, air if model.fly else 0.0


def _summed(counts: list[Count]) -> Count:
    return sum(counts[1:], counts[0])
