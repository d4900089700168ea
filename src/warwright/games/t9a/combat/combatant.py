"""A Ninth Age unit in a fight: its pools, its ranks, and the rules in force on it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property

from warwright.combat.counts import Count, most, within
from warwright.combat.joined import UnitTrack, up_to_a_character
from warwright.combat.ranks import Block, usual_width
from warwright.combat.situation import Situation
from warwright.combat.state import Flag, Formula, Pool, Side, State, Track
from warwright.core.rules.auras import without_the_fallen
from warwright.core.rules.effects import Effects, Facts, Kit
from warwright.core.rules.notes import Notes
from warwright.games.t9a.combat.attacks import Defences
from warwright.games.t9a.combat.characteristics import overridden, strength_and_ap
from warwright.games.t9a.combat.facts import (
    company,
    comparisons,
    foe_facts,
    is_harnessed,
    own_facts,
)
from warwright.games.t9a.combat.places import Place, characters_in_contact, in_ranks
from warwright.games.t9a.units.abilities import MAGIC_ITEM, is_on_attackers
from warwright.games.t9a.units.joining import answers_to, covered
from warwright.games.t9a.units.muster import Regiment
from warwright.games.t9a.units.parts import Part
from warwright.games.t9a.units.unplayed import CREW_ONLY, is_crew_only
from warwright.games.t9a.units.words import conditions, rolls
from warwright.games.t9a.units.words.conditions import (
    ATTACKERS,
    ATTRIBUTES,
    COMPARISONS,
    OF_THE_TABLE,
)

PROPER_RANK = (5, 5, 5, 3, 3, 1)
SOLID_RANKS = (4, 4, 3, 2, 2, 2)
"""Both by Height."""

_USUAL_DEPTH = 5
_SETTLED = frozenset(("hp", *(word.word for word in (*rolls.LOSSES, *conditions.WORDS))))


class Combatant:
    def __init__(
        self,
        regiment: Regiment,
        side: Side,
        situation: Situation,
        notes: Notes,
        *,
        width_matters: bool = True,
        shares_losses: bool = False,
    ) -> None:
        """The width is listed among the assumptions only if `width_matters`.

        `shares_losses` is for `fight`, which must keep count of losses that characters share.
        """
        self.regiment = regiment
        self.side = side
        self.situation = situation
        self.notes = notes
        self._known_facts: dict[tuple[int, int], tuple[Regiment, dict[str, int]]] = {}
        """By a member's identity, which keeping the member makes safe, and the round."""
        self._in_force: dict[tuple[int, int], Effects] = {}
        """By the same keys."""
        self.members = (regiment, *regiment.characters)
        """The troops and then each character, in the order in which they fall."""
        self.pools = [Pool(m.name, m.models, m.stats.hp, m.lost) for m in self.members]
        self.kit = sum((member.kit for member in self.members), Kit())
        characters = [member is not regiment or member.is_character for member in self.members]
        self._together = self._in_order(characters) if shares_losses else 0
        self.track = UnitTrack(side, self.pools, characters, self._together)
        self.height = regiment.stats.height
        self.overkill = Flag("overkill")
        """What its duellist has lost this round past his last Health Point."""
        for member in self.members:
            notes.add_unit(member.unit.design, member.kit)
            if is_crew_only(member):
                notes.ignore(member.name, CREW_ONLY)
            usual = [upgrade.name for upgrade in member.upgrades if upgrade.assumed]
            if usual := [*filter(None, [member.default]), *usual]:
                notes.assume("equipment", f"{member.name}: {', '.join(usual)}")
        files = self._files(width_matters)
        self.block = Block(files, regiment.place, situation.engaged_in(side))
        for member in self.members:
            converted = member.profile.converted
            if any(s.kind == MAGIC_ITEM or (s.declared and converted) for s in member.kit.sources):
                notes.use("second-edition-items")
            # These have changed the model already. Asking lists their rules as applied.
            for effect in member.kit.effects:
                if effect.word in _SETTLED:
                    notes.effects(member.kit, {}).has(effect.word)

    @cached_property
    def places(self) -> list[Place]:
        """Of each of its characters."""
        places = []
        for member in self.regiment.characters:
            files, ranks = (1, 1) if self.regiment.is_character else covered(member, self.regiment)
            if files * ranks != 1:
                self.notes.use("character-bases")
            own = self.effects(member, 1)
            behind = bool(files) and own.has("stands behind")
            may_swap = files and self.block.engaged_in != "front" and not own.has("platform")
            places.append(Place(files, ranks, behind, bool(may_swap) and own.has("makes way")))
        return places

    def in_ranks(self, state: State) -> Count:
        """The places in its ranks that are filled."""
        if not self.regiment.characters:
            return state.models(self.track)
        troops, *characters = map(state.models, self.pools)
        return in_ranks(troops, characters, self.places)

    @cached_property
    def in_reach(self) -> list[int]:
        """The members who are characters and touch the enemy, while the unit is as it began."""
        troops, *characters = (member.models for member in self.members)
        touching = self.block.edge(in_ranks(troops, characters, self.places))
        found = characters_in_contact(self.block, troops, characters, self.places, touching)
        first = [0] if self.regiment.is_character else []
        return first + [index for index, count in enumerate(found, 1) if count]

    @cached_property
    def duellists(self) -> list[int]:
        return [index for index in self.in_reach if not self.members[index].kit.says("platform")]

    def able_to_reach(self, member: int, target: Regiment) -> int:
        """How many of a member's models touch one enemy character: those opposite, and corners."""
        opposite = target.stats.base.width // int(self.block.frontage(1))
        return 1 if member else opposite + 2

    def separate(self, member: int) -> None:
        """Let a member be hurt while those before him stand. Do it before `track` is read."""
        self._together = min(self._together or len(self.pools), max(member, 1))
        self.track = UnitTrack(self.side, self.pools, self.track.characters, self._together)

    def axis(self, member: int) -> Track:
        return next(axis for axis in self.track.axes if self.pools[member] in axis.pools)

    def _in_order(self, characters: list[bool]) -> int:
        """How many of the members are sure to fall in order, or 0 for all of them."""
        ashes = self.kit.says("no gates") and self.kit.says("ashes")
        if ashes and not (self.regiment.kit.says("ashes") and self.regiment.stats.rsr):
            # A character may crumble while the troops stand.
            return 1
        return up_to_a_character(characters) if ashes or self.kit.says("unstable") else 0

    def _files(self, width_matters: bool) -> int:
        models = sum(member.models for member in self.members)
        if self.regiment.files:
            return self.regiment.files
        proper = PROPER_RANK[self.height]
        files = min(models, usual_width(self.regiment.models, deep=_USUAL_DEPTH, narrowest=proper))
        if models > 1 and width_matters:
            self.notes.assume("width", f"{self.regiment.name} {files} wide")
        return files

    def facts(self, member: Regiment, round_number: int) -> dict[str, int]:
        key = id(member), round_number
        if key not in self._known_facts:
            self._known_facts[key] = member, self._facts(member, round_number)
        return dict(self._known_facts[key][1])

    def awaits(self, member: Regiment) -> frozenset[str]:
        return member.kit.awaited

    def _facts(self, member: Regiment, round_number: int) -> dict[str, int]:
        # An enchantment can make a weapon two-handed.
        weapon = member.kit.only(
            lambda s: s is member.weapon or bool(s.declared) or s.kind == MAGIC_ITEM
        )
        two_hands = weapon.says("two-handed") and not self.situation.missile
        wanted = self.awaits(member)
        return self.situation.facts(self.side, round_number) | {
            **({} if wanted.isdisjoint(OF_THE_TABLE) else self._as_it_began(member)),
            **own_facts(member, wanted),
            self.block.engaged_in: not self.situation.missile,
            "close combat": not self.situation.missile,
            "shield": not two_hands and member.kit.holds("shield"),
            "hand weapon": member.weapon is None and not member.kit.says("innate"),
            "two hands": two_hands,
            "great weapon": weapon.says("strikes last"),
            "guarding": member is self.regiment and bool(self.guarded),
        }

    def _as_it_began(self, member: Regiment) -> dict[str, int]:
        """The facts that a battle measures, as far as a unit line tells them."""
        models = [each.models - each.lost // each.stats.hp for each in self.members]
        lost = member.lost if member.models == 1 else 0
        ranks = self.block.ranks(sum(models), PROPER_RANK[self.height])
        has_general = self.kit.says("general")
        return {
            **self._company(range(len(self.members))),
            "near general": has_general or self.kit.says("dis at least"),
            "near standard": self.kit.says("beacon"),
            "engaged": not self.situation.missile,
            "files": min(self.block.files, sum(models)),
            "ranks": 0 if self.regiment.kit.says("no ranks") else int(ranks),
            "models": sum(models),
            "hp lost": lost,
            "hp left": member.stats.hp - lost,
        }

    def _company(self, left: Iterable[int]) -> dict[str, int]:
        return company([self.members[index] for index in left])

    @cached_property
    def guarded(self) -> list[int]:
        """The members whom its troops would guard, if they are a Bodyguard."""
        names = self.regiment.profile.guards
        return [
            index
            for index, member in enumerate(self.members)
            if index and not member.retired and (not names or answers_to(member, names))
        ]

    def survivors_effects(
        self, left: Sequence[int], round_number: int, now: Sequence[Facts]
    ) -> list[Effects]:
        """What is in force on each of these members, once the others have fallen.

        `now` has the facts that have changed, for each of the unit's members.
        """
        standing = [self.members[index].kit for index in left]
        fallen = [each.kit for index, each in enumerate(self.members) if index not in left]
        effects = []
        for index in left:
            member = self.members[index]
            facts = self.facts(member, round_number)
            facts["guarding"] &= any(each in left for each in self.guarded)
            if fallen:
                facts |= self._company(left)
            kit = without_the_fallen(member.kit, fallen, standing)
            effects.append(self.notes.effects(kit, {**facts, **now[index]}))
        return effects

    def effects(self, member: Regiment, round_number: int, now: Facts | None = None) -> Effects:
        """What is in force on one member's models as a whole. `now` has further facts."""
        if now:
            return self.notes.effects(member.kit, {**self.facts(member, round_number), **now})
        if (key := (id(member), round_number)) not in self._in_force:
            self._in_force[key] = self.notes.effects(member.kit, self.facts(member, round_number))
        return self._in_force[key]

    def attack_effects(
        self,
        member: Regiment,
        part: Part,
        target: Regiment,
        round_number: int,
        armed: bool = True,
        shot: Facts | None = None,
    ) -> Effects:
        """What is in force on one part's attacks. Unless `armed`, its weapon is left out.

        `shot` has the facts of one attack, such as the Direct Hit of a missile.
        """
        kit = member.kit if armed else member.kit.only(lambda source: source.kind != "weapon")
        facts, wanted = self.facts(member, round_number), self.awaits(member)
        facts |= foe_facts(target, wanted)
        if not wanted.isdisjoint(COMPARISONS):
            facts |= comparisons(member, part, target, facts)
        facts["target charging"] = facts["charged"]
        facts["close combat"] &= armed
        facts["harnessed"] = "harnessed" in wanted and is_harnessed(member, part)
        return self.notes.effects(kit, {**facts, **(shot or {})}, part.name)

    def defences(
        self,
        member: Regiment,
        round_number: int,
        attack: Effects,
        by: Regiment | None = None,
        about: Facts | None = None,
        part: Part | None = None,
    ) -> Effects:
        """What is in force on a member against one attack: a `part`'s blow, or else a shot.

        `about` has further facts of that attack.
        """
        facts, wanted = self.facts(member, round_number), self.awaits(member)
        facts |= {word: attack.has(word) for word in ATTRIBUTES if word in wanted}
        facts |= {**foe_facts(by, wanted), **(about or {})}
        if "attack strength" in wanted or "attack ap" in wanted:
            found = strength_and_ap(part, attack, special=not facts["close combat"])
            facts["attack strength"], facts["attack ap"] = found
        if ATTACKERS not in wanted:
            return self.notes.effects(member.kit, facts)
        given = filter(is_on_attackers, member.kit.in_force(facts | {ATTACKERS: True}))
        return Defences(self.notes.effects(member.kit, facts), given)

    def member_effects(self, round_number: int) -> list[Effects]:
        return [self.effects(member, round_number) for member in self.members]

    def discipline(self, round_number: int) -> Formula:
        def of(member: Regiment) -> int:
            effects = self.effects(member, round_number)
            own = overridden(member.stats.dis, effects, "base dis") + effects.total("dis")
            lent = effects.highest("dis at least")
            return int(within(max(own, lent or 0), 0, 10))

        return self.track.for_survivors([of(member) for member in self.members], max)

    def ranks(self, round_number: int, enemy: Combatant | None) -> Formula:
        """A formula for its Proper Ranks, less those of an enemy in its flank or rear."""
        effects = self.effects(self.regiment, round_number)
        if effects.has("no ranks"):
            return lambda _: 0
        change = effects.total("proper ranks")

        def own(state: State) -> Count:
            ranks = self.block.ranks(self.in_ranks(state), PROPER_RANK[self.height])
            return most(ranks + change, 0) if change else ranks

        if enemy is None or self.block.engaged_in == "front" or effects.has("never surrounded"):
            return own
        self.notes.use("surrounded")
        theirs = enemy.ranks(round_number, None)
        return lambda state: most(own(state) - theirs(state), 0)

    def touching(self, state: State, models: Count, frontage: Count) -> Count:
        """The models that touch an enemy of this frontage."""
        return self.block.in_contact(models, frontage)

    def is_solid(self, models: int) -> bool:
        """Whether it is Solid with so many models, and no enemy in contact."""
        ranks = self.block.ranks(models, PROPER_RANK[self.height])
        return bool(ranks >= self.solid_at()) and not self.effects(self.regiment, 1).has("no ranks")

    def solid_at(self) -> int:
        """The Proper Ranks that make it Solid."""
        if self.height <= 1 and self.notes.setting("solid-thresholds") == "three":
            return 3
        return SOLID_RANKS[self.height]
