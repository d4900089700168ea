"""A Warhammer unit in a fight: its pools, its ranks, and the rules in force on it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property
from types import MappingProxyType
from typing import NamedTuple

from warwright.combat.counts import Count, least, most, pick
from warwright.combat.joined import UnitTrack, up_to_a_character
from warwright.combat.ranks import Block, usual_width
from warwright.combat.situation import Situation
from warwright.combat.state import Flag, Formula, Pool, Side, State, Track
from warwright.core.errors import InputError
from warwright.core.rules.auras import without_the_fallen
from warwright.core.rules.effects import ANY_NUMBER, Effects, Facts, Kit
from warwright.core.rules.notes import Notes
from warwright.games.whfb6.combat.attacks import blow_strength
from warwright.games.whfb6.combat.races import race_facts
from warwright.games.whfb6.units.leaders import has_champion, retired
from warwright.games.whfb6.units.mounts import on_foot, riderless
from warwright.games.whfb6.units.profile import COMMAND, Part
from warwright.games.whfb6.units.regiment import Regiment, equipment_facts
from warwright.games.whfb6.units.wizard_gear import all_armed

_NARROWEST = 5
LANCE_FILES = 3
_USUAL_DEPTH = 5
_PSYCHOLOGY = ("fear", "terror", "panic", "stupidity")
_OF_A_BLOW = ("hit by flames", "hit by magic", "hit strength")


class Moment(NamedTuple):
    """What tells one round from another."""

    number: int = 1
    lost_frenzy: frozenset[Side] = frozenset()
    """The sides that have lost their frenzy."""
    retired: tuple[Side, int] | None = None
    """The member who has refused a challenge."""
    test: str = ""
    """The kind of Leadership test that is being taken, if any phrase asks."""


FIRST_ROUND = Moment()
"""The first round, and any time outside a melee."""


class LiveMember(NamedTuple):
    """A member that has not yet fallen, and what is in force on it."""

    member: Regiment
    effects: Effects


class Blow(NamedTuple):
    """An attack, as the phrases of its target may ask about it."""

    own: Effects
    strength: int = 0
    """That of the creature that makes it."""
    by: Facts = MappingProxyType({})
    """The facts about that creature, and about the range or the challenge."""

    def facts(self) -> dict[str, int]:
        return {
            **self.by,
            "hit by flames": self.own.has("flaming"),
            "hit by magic": self.own.has("magical"),
            "hit strength": blow_strength(self.strength, self.own),
        }


def facts_of_a_test(kind: str) -> dict[str, int]:
    return {"psychology test": kind in _PSYCHOLOGY, f"{kind} test": True} if kind else {}


class Combatant:
    def __init__(
        self,
        regiment: Regiment,
        side: Side,
        situation: Situation,
        notes: Notes,
        *,
        shares_losses: bool = False,
    ) -> None:
        """`shares_losses` is for `fight`, which must keep count of losses that characters share."""
        regiment = all_armed(regiment)
        self.name = regiment.unit.name
        paid_for = len(regiment.paid_for)
        if any(member.mount for member in (regiment, *regiment.characters)):
            regiment = regiment.with_members(regiment.members)
        self.regiment = regiment
        self.side = side
        self.situation = situation
        self.notes = notes
        self.members = regiment.members
        for member in self.members:
            if why := member.profile.cannot_fight:
                raise InputError(f"{member.name} cannot fight: {why}")
        self.pools = [Pool(m.name, m.models, m.stats.w, m.lost) for m in self.members]
        self.kit = sum((member.kit for member in self.members), Kit())
        self._characters = characters = [
            index >= paid_for or (member.is_character and member.models == 1)
            for index, member in enumerate(self.members)
        ]
        shares = shares_losses and (self.kit.says("crumbles") or self.kit.says("unstable"))
        self._in_order = up_to_a_character(characters) if shares else 0
        self._breaks: set[int] = set()
        self.track = UnitTrack(side, self.pools, characters, self._in_order)
        self.charges = situation.charger is side
        self.afraid = Flag(f"{self.name} afraid")
        """Set for the first round by a failed Fear test."""
        self.stupefied = Flag(f"{self.name} stupefied")
        self.netted = Flag(f"{self.name} netted")
        """The Attacks that it loses this round."""
        self.overkill = Flag(f"overkill on {self.name}")
        self.riders = [index for index, member in enumerate(self.members) if member.rides]
        for member in self.members:
            notes.add_unit(member.unit.design, member.kit)
        if self.kit.says("more wounds") or self.kit.says("behind"):
            # These have done their work before any die is rolled.
            own = notes.effects(self.kit, {})
            own.has("more wounds")
            own.has("behind")
        loose = regiment.kit.says("loose")
        self._in_force: dict[object, Effects] = {}
        self._as_seen: dict[object, dict[str, int]] = {}
        self.asks = self.kit.awaited
        """The facts that any of its phrases waits for."""
        self.block = Block(
            self._files(), regiment.base, "front" if loose else situation.engaged_in(side)
        )

    def _files(self) -> int:
        models = sum(member.models for member in self.members) - len(self.riders)
        troops = self.regiment.models + sum(member.is_champion for member in self.members[1:])
        usual = usual_width(troops, deep=_USUAL_DEPTH, narrowest=_NARROWEST)
        if self.regiment.kit.says("lance") and models >= 2 * LANCE_FILES:
            usual = LANCE_FILES
        return self.regiment.files or (models if self.situation.missile else min(models, usual))

    @property
    def is_a_lance(self) -> bool:
        return self.block.files == LANCE_FILES and self.regiment.kit.says("lance")

    def facts(self, member: Regiment, moment: Moment) -> dict[str, int]:
        return (
            self.situation.facts(self.side, moment.number)
            | equipment_facts(member, missile=self.situation.missile)
            | {
                "front": self.block.engaged_in == "front",
                "champion": member.is_champion,
                "frenzied": self.side not in moment.lost_frenzy or member.kit.says("keeps frenzy"),
                "led": "led" in self.asks and self._is_led(range(len(self.members))),
            }
            | facts_of_a_test(moment.test)
        )

    @cached_property
    def _retired(self) -> Callable[[int], Regiment]:
        return cache(lambda index: retired(self.members[index]))

    def _is_led(self, members: Iterable[int]) -> bool:
        return any(n and self.members[n].is_character for n in members)

    def testing(self, moment: Moment, kind: str) -> Moment:
        """The moment of a Leadership test of this kind."""
        is_asked = any(fact.endswith(" test") for fact in self.asks)
        return moment._replace(test=kind.lower()) if is_asked else moment

    def effects(
        self, member: Regiment, moment: Moment, part: Part | None = None, also: Facts | None = None
    ) -> Effects:
        """What is in force on one part of a member's models, or on each model as a whole."""
        names = part.names if part else None
        key = id(member), moment, names, tuple(also.items()) if also else ()
        if (found := self._in_force.get(key)) is None:
            facts = {**self.facts(member, moment), **(also or {})} if member.kit.awaited else {}
            found = self._in_force[key] = self.notes.effects(member.kit, facts, names)
        return found

    def as_a_target(self, member: Regiment, moment: Moment, blow: Blow | None = None) -> Effects:
        """What is in force on a model that is struck. A steed's own stats are not in play."""
        own = (
            e
            for e in member.kit.effects
            if e.word not in ("ws", "set ws", "toughness")
            or e.part in (None, *member.parts[0].names)
        )
        facts = self.facts(member, moment)
        if blow:
            facts |= blow.by if self.asks.isdisjoint(_OF_A_BLOW) else blow.facts()
        return self.notes.effects(Kit(effects=tuple(own)), facts)

    def target_facts(self, member: Regiment, moment: Moment) -> dict[str, int]:
        """The facts about one of its members that an opponent's phrases can depend on."""
        key = id(member), moment, self.block.engaged_in
        if key not in self._as_seen:
            self._as_seen[key] = self._target_facts(member, moment)
        return dict(self._as_seen[key])

    def _target_facts(self, member: Regiment, moment: Moment) -> dict[str, int]:
        own, kind = self.effects(member, moment), member.profile.kind
        walks = not (member.is_mounted or member.cavalry or member.is_monster)
        large = own.has("monstrous") or member.unit_strength > 2 or own.has("large")
        facts = {
            "target cavalry": member.cavalry,
            "target man-sized": not large,
            "target toughness": member.stats.t + own.total("toughness"),
            "target large": own.has("large"),
            "target character": member.is_character,
            "target flyer": member.kit.says("flies"),
            "target infantry": walks and kind in ("humanoid", "hero", "monstrous infantry"),
            "target on foot": not member.is_mounted,
            "target monster": member.is_monster,
            "target chariot": member.is_chariot,
            "target machine": kind == "machine",
            "target wizard": member.kit.says("level"),
            "target daemonic": member.kit.says("unstable"),
            "target fearsome": member.kit.says("fear"),
            "target size": member.unit_strength,
            "target swarm": member.is_swarm or member.kit.says("swarm"),
            "target wounds": member.stats.w,
            "target flanked": self.block.engaged_in != "front",
        }
        return {**facts, **race_facts(member)}

    def live_members(self, moment: Moment) -> list[LiveMember]:
        members = list(self.members)
        if moment.retired and moment.retired[0] is self.side:
            for index in self.with_mount(moment.retired[1]):
                members[index] = self._retired(index)
        return [LiveMember(member, self.effects(member, moment)) for member in members]

    def by_stage(self, moment: Moment, value: Callable[[list[LiveMember]], int]) -> list[int]:
        """`value` takes the members that still stand. The unit has the psychology of the first."""
        return self.track.by_stage(*self._as_left(moment, value))

    def for_survivors(self, moment: Moment, value: Callable[[list[LiveMember]], int]) -> Formula:
        return self.track.for_survivors(*self._as_left(moment, value))

    def _as_left(
        self, moment: Moment, value: Callable[[list[LiveMember]], int]
    ) -> tuple[Sequence[int], Callable[[list[int]], int]]:
        """`value` by the members' indices. A rider or a mount who is left alone is changed."""
        live = self.live_members(moment)
        alone = {}
        for rider in filter(None, self.riders):
            for index, other, change in (rider, rider - 1, on_foot), (rider - 1, rider, riderless):
                member = change(live[index].member)
                own = self.notes.effects(member.kit, self.facts(member, moment))
                alone[index] = other, LiveMember(member, own)

        def of(left: list[int]) -> int:
            found = [
                alone[n][1] if n in alone and alone[n][0] not in left else live[n] for n in left
            ]
            leading = [n for n in left if not live[n].member.is_retired]
            if len(leading) < len(live) and (self.kit.auras or "led" in self.asks):
                found = [self._led_by(leading, each.member, moment) for each in found]
            return value(found)

        return range(len(live)), of

    def _led_by(self, leading: list[int], member: Regiment, moment: Moment) -> LiveMember:
        """A member without the auras of those who have fallen or retired."""
        kits = [each.kit for each in self.members]
        fallen = [kit for index, kit in enumerate(kits) if index not in leading]
        kit = without_the_fallen(member.kit, fallen, [kits[index] for index in leading])
        facts = self.facts(member, moment) | {"led": self._is_led(leading)}
        return LiveMember(member, self.notes.effects(kit, facts))

    def any_has(self, word: str, moment: Moment) -> Formula:
        return self.for_survivors(moment, lambda left: any(s.effects.has(word) for s in left))

    def strength(self, of: Iterable[int] | None = None) -> Formula:
        """A formula for its Unit Strength, or that of some of its members."""
        chosen = list(range(len(self.members)) if of is None else of)
        if any(self.members[n].cavalry and not self.members[n].steed for n in chosen):
            self.notes.use("beasts-as-cavalry")
        each = [(self.pools[n], self.members[n].unit_strength) for n in chosen]
        return lambda state: sum(state.models(pool) * strength for pool, strength in each)

    def separate(self, *members: int) -> None:
        """Let some members be hurt while the others stand. Neighbours among them share a track."""
        inside = range(1, len(self.members))
        edges = {n for n in inside if (n in members) != (n - 1 in members)}
        if not edges <= self._breaks:
            self._breaks |= edges
            how = self._characters, self._in_order, self._breaks
            self.track = UnitTrack(self.side, self.pools, *how)

    def axis(self, member: int) -> Track:
        return next(axis for axis in self.track.axes if self.pools[member] in axis.pools)

    # Who stands where

    def with_mount(self, member: int) -> list[int]:
        return [member - 1, member] if self.members[member].rides and member else [member]

    def fights(self, member: int, moment: Moment) -> bool:
        """A war machine does not, nor does a character who has refused a challenge."""
        side, index = moment.retired or (None, 0)
        if side is self.side and member in self.with_mount(index):
            return False
        return not (
            self.members[member].is_retired or self.members[member].profile.kind == "machine"
        )

    def bases(self, state: State) -> Count:
        """Its models, of which a rider and his mount are one."""
        models = state.models(self.track)
        for rider in self.riders:
            models = models - state.models(self.pools[rider]) * state.models(self.pools[rider - 1])
        return models

    def can_hide(self, state: State) -> Count:
        """Whether it has a second rank, to which a character could retire."""
        has_troops = not (self.regiment.is_character or self.regiment.is_mount)
        return has_troops & (self.bases(state) > self.block.files)

    @cached_property
    def command(self) -> int:
        """The places in its front rank that command models take."""
        if self.regiment.is_champion or self.regiment.kit.says("loose") or self.is_a_lance:
            return 0
        return sum(map(self.regiment.kit.holds, COMMAND))

    def placed(self, began: Sequence[Count], touching: Count, moment: Moment) -> list[Count]:
        """Each member's models that touch the enemy, given those that it has and all that do."""
        troops, *others = began
        if not others:
            return [touching]
        # Characters stand in the front rank, but in a herd they are at the rear with the masters.
        post = "rear" if self.regiment.is_herd else "front"
        engaged_in = self.block.engaged_in
        places = touching if engaged_in == post else most(touching - troops, 0)
        if engaged_in == "flank":
            places = pick(touching > 0, most(places, 1), 0)
        elif engaged_in == post == "front" and self.command:
            places = least(places, most(self.block.files - least(troops, self.command), 0))
        placed, taken = [least(troops, touching)], 0
        for index, models in enumerate(others, 1):
            own = least(models, places - taken) if self.fights(index, moment) else 0
            if self.members[index].kit.says("behind"):
                own = least(own, most(touching - troops - taken, 0))
            if self.members[index].rides:
                own = own * (began[index - 1] == 0)
                placed.append(own + models * placed[-1])
            else:
                placed.append(own)
            taken = taken + own
        return [least(troops, touching - taken), *placed[1:]]

    @cached_property
    def in_reach(self) -> list[int]:
        """The members that touch an enemy as wide as itself, before it has lost any."""
        models = [member.models for member in self.members]
        placed = self.placed(models, self.block.edge(sum(models) - len(self.riders)), FIRST_ROUND)
        return [index for index, count in enumerate(placed) if count or not index]

    @cached_property
    def champion_in_reach(self) -> bool:
        one_rank = sum(member.models for member in self.members) <= self.block.files
        return has_champion(self.regiment) and (self.block.engaged_in == "front" or one_rank)

    @cached_property
    def duellists(self) -> list[int]:
        """The members who are one model, and could fight a challenge."""
        members = ((index, self.members[index]) for index in self.in_reach)
        return [n for n, m in members if m.is_champion or (m.is_character and m.models == 1)]

    def able_to_reach(self, member: int, enemy: Combatant, at: int) -> int:
        """How many of a member's models can strike one model of the enemy's, or 0 if all can."""
        mount = enemy.with_mount(at)[0]
        is_all_of_it = not mount and enemy.members[0].models == 1
        if self.members[member].models == 1 or is_all_of_it:
            return 0
        width = Block(1, enemy.members[mount].base, enemy.block.engaged_in).frontage(1)
        touching = self.block.in_contact(ANY_NUMBER, width)
        # Its own characters stand opposite him.
        return max(int(touching) - sum(index != member for index in self.duellists), 1)

    def lapping(self, state: State) -> Count:
        """Its models that have left the rear ranks to lap round the enemy."""
        return 0

    def turned_to_fight(self, state: State) -> Count:
        """Its models, besides those `touching`, that fight because either unit has lapped round."""
        return 0

    def touching(self, state: State, models: Count, frontage: Count) -> Count:
        """The models that touch an enemy of this frontage."""
        return self.block.in_contact(models, frontage)

    @property
    def slays_outright(self) -> bool:
        """Whether any of its blows may take all of a model's Wounds, as a Killing Blow does."""
        return self.kit.says("slays") or self.kit.says("deadly")

    def spills_into(self, enemy: Combatant) -> bool:
        """Whether each of its blows does one wound at most, so that no damage is wasted."""
        slays = self.slays_outright and any(pool.wounds > 1 for pool in enemy.pools)
        burns = self.kit.says("flaming") and enemy.kit.says("flammable")
        several = self.kit.says("damage") or self.kit.says("giant")
        return not (slays or burns or several or enemy.kit.says("chariot"))
