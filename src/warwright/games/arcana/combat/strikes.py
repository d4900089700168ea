"""Who strikes in Armies of Arcana, at whom, and whether first."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from warwright.combat.counts import Count, least, most
from warwright.combat.state import Pool, State, Track, starting_state
from warwright.combat.steps import Strike
from warwright.dice.rolls import NOTHING, Tree, total
from warwright.games.arcana.combat.attacks import EffectiveAttack, best
from warwright.games.arcana.combat.combatant import Combatant
from warwright.games.arcana.combat.formation import INCH
from warwright.games.arcana.units.notation import AttackChoice
from warwright.games.arcana.units.regiment import Regiment

REGENERATION_DICE = 5
"""The most that one model rolls, and so the most overkill that can matter."""

_PER_INCH = 2
"""The skirmishers who can fight along each inch of other skirmishers."""


class FighterGroup(NamedTuple):
    """The models that make an attack."""

    member: int
    ranks: int
    slain_too: bool
    """Whether models slain earlier in the round still make it, as they do a Ramming attack."""
    by_wounds: bool
    """Whether they roll a die for each wound that they have left."""


class AttackKind(NamedTuple):
    attack: EffectiveAttack
    group: FighterGroup
    first: bool
    against: frozenset[int]
    """The enemy members against which it is chosen."""


class MeleeAttacks:
    """One unit's blows at another in one round."""

    def __init__(self, unit: Combatant, enemy: Combatant, number: int) -> None:
        self.unit = unit
        self.enemy = enemy
        self.number = number
        self._all_fight = unit.notes.setting("who-fights") == "whole rank"
        self._facts = self._contact_facts()
        self._shielded = enemy.kit.says("shielded")
        self._measured: tuple[State, Count] | None = None
        self._dice: dict[tuple[EffectiveAttack, int, int, int], Tree] = {}
        self.kinds = [
            kind
            for index, member in enumerate(unit.members)
            for choice in member.model.melee
            for kind in self._choose(index, choice)
        ]
        for kind in [kind for kind in self.kinds if kind.attack.own.has("instead")]:
            self._choose_replacement(kind)

    def strikes(self, kinds: list[AttackKind]) -> list[Strike]:
        """Some of its attacks, as one step for each enemy track."""
        return [self._strike(track, kinds) for track in self.enemy.tracks] if kinds else []

    def _choose_replacement(self, alternative: AttackKind) -> None:
        """An attack that replaces all of a model's others is made where it does more than they."""
        member, targets = alternative.group.member, self.enemy.members
        others = [n for n in self.kinds if n.group.member == member and n is not alternative]

        def worth(kinds: list[AttackKind], at: int) -> float:
            able = [n for n in kinds if at in n.against and self.reaches(n.attack, targets[at])]
            return sum(n.group.ranks * self._worth(n.attack, targets[at]) for n in able)

        better = {at for at in range(len(targets)) if worth([alternative], at) > worth(others, at)}
        self.kinds = [
            kind._replace(against=kind.against & better)
            if kind is alternative
            else kind._replace(against=kind.against - better)
            if kind in others
            else kind
            for kind in self.kinds
        ]

    def _contact_facts(self) -> dict[str, int]:
        """The facts of how the two units stand to each other."""
        unit, enemy, number = self.unit, self.enemy, self.number
        fresh = number == 1 and not unit.effects(unit.regiment, number).has("engaged")
        walled = any(each.effects(each.regiment, number).has("obstacle") for each in (unit, enemy))
        if walled:
            unit.notes.use("a8")
        runs = fresh and not walled and not unit.effects(unit.regiment, number).has("unsettled")
        kits = [kit for member in unit.members for kit in (member.kit, *member.traits.values())]
        return {
            "first clash": fresh,
            "run-up": runs and unit.block.engaged_in != "rear",
            "can ram": runs and unit.moved,
            "open enemy": enemy.skirmishing or not enemy.faces_front,
            # Only asked where it can matter, so that idle spears are named as idle.
            "hedge": any(kit.bounds("hedge") for kit in kits) and self._enemy_stops_lances(),
        }

    def _enemy_stops_lances(self) -> bool:
        enemy, troops = self.enemy, self.enemy.regiment
        return any(
            EffectiveAttack(enemy, troops, choice, attack, self.number, {}).own.has("stops lances")
            for choice in troops.model.melee
            for attack in choice
        )

    def _choose(self, index: int, choice: AttackChoice) -> Iterator[AttackKind]:
        unit, enemy = self.unit, self.enemy
        options = self._options(index, choice)

        def worth(target: Regiment, attack: EffectiveAttack) -> float:
            start = starting_state(*unit.tracks, *enemy.tracks)
            fighting = self._fighting(self._group(index, attack)._replace(by_wounds=False), start)
            parts = (part for part in attack.parts if self.reaches(part, target))
            return max(1, int(fighting)) * sum(self._worth(part, target) for part in parts)

        chosen = [best(options, unit, target, partial(worth, target)) for target in enemy.members]
        for attack in dict.fromkeys(chosen):
            against = frozenset(n for n, each in enumerate(chosen) if each is attack)
            for part in attack.parts:
                if any(self.reaches(part, target) for target in enemy.members):
                    part.note()
                    first = part.own.has("strikes first")
                    yield AttackKind(part, self._group(index, part), first, against)

    def _options(self, index: int, choice: AttackChoice) -> list[EffectiveAttack]:
        unit, member = self.unit, self.unit.members[index]
        return [EffectiveAttack(unit, member, choice, a, self.number, self._facts) for a in choice]

    def _worth(self, attack: EffectiveAttack, target: Regiment) -> float:
        return attack.worth(self.enemy, target)

    def reaches(self, attack: EffectiveAttack, target: Regiment) -> bool:
        own = attack.own
        if own.has("cannot attack") or (own.has("ramming") and not self._facts["can ram"]):
            return False
        return not own.has("sweep") or target.model.base < attack.member.model.base

    def _group(self, index: int, attack: EffectiveAttack) -> FighterGroup:
        deep = index == 0 and not self.unit.skirmishing and self.unit.faces_front
        ranks = (deep and attack.own.highest("ranks")) or 1
        return FighterGroup(index, ranks, attack.own.has("ramming"), attack.by_wounds)

    def _strike(self, track: Track, kinds: list[AttackKind]) -> Strike:
        unit, enemy = self.unit, self.enemy
        groups = list(dict.fromkeys(kind.group for kind in kinds))
        aims = [self._aim(group, track) for group in groups]
        depends_on_target = any(len(kind.against) < len(enemy.members) for kind in kinds)

        def reads(state: State) -> tuple[Count, ...]:
            # A choice of attack holds for the round, even if First Strike uncovers a new target.
            facing = state.began.exposed(track) if depends_on_target else 0
            counts = (
                aim(state, self._fighting(g, state)) for g, aim in zip(groups, aims, strict=True)
            )
            shield = enemy.shielding(state.began) if self._shielded else 0
            return facing, state[unit.charmed], shield, *counts

        def blows(pool: Pool, facing: int, charmed: int, shield: int, *counts: int) -> Tree:
            target, chosen_for = enemy.pools.index(pool), enemy.pools.index(track.pools[facing])
            return total(
                kind.attack.thrown(count, self._die(kind.attack, target, charmed, shield))
                for kind in kinds
                if chosen_for in kind.against and (count := counts[groups.index(kind.group)])
            )

        return Strike(
            f"{unit.regiment.name}, {'First Strike' if all(n.first for n in kinds) else 'melee'}",
            track,
            reads,
            blows,
            spills=not any(kind.attack.can_overkill for kind in kinds),
            overkill=overkill_of(enemy, track),
        )

    def _aim(self, group: FighterGroup, track: Track) -> Callable[[State, Count], Count]:
        """A formula that keeps a count only while this track is the one to strike."""
        enemy = self.enemy
        if len(enemy.tracks) > 1 and (opponent := self.unit.opponents.get(group.member)):
            first = enemy.pools.index(track.pools[0])

            def duelling(state: State, count: Count) -> Count:
                at = opponent(state.began)
                return count * ((at >= first) & (at < first + len(track.pools)))

            return duelling
        earlier = enemy.tracks[: enemy.tracks.index(track)]

        def aimed(state: State, count: Count) -> Count:
            for other in earlier:
                count = count * (state.began.wounds(other) == 0)
            return count

        return aimed

    def _touching(self, models: Count, state: State) -> Count:
        """The places in contact, against the frontage that the enemy began the round with."""
        block = self.unit.block
        if self._all_fight:
            return block.edge(models)
        frontage = self._frontage(state)
        if self.unit.skirmishing and self.enemy.skirmishing:
            return least(models, frontage * _PER_INCH // INCH)
        return block.in_contact(models, frontage)

    def _frontage(self, state: State) -> Count:
        # Every attack of a round asks, and in a large duel that is a quarter of the work.
        if self._measured is None or self._measured[0] is not state.began:
            self._measured = state.began, self.enemy.frontage(state.began)
        return self._measured[1]

    def _fighting(self, group: FighterGroup, state: State) -> Count:
        unit, block = self.unit, self.unit.block
        own = state.began if group.slain_too else state
        troops = own.models(unit.pools[0])
        characters = [own.models(unit.pools[index]) for index in unit.front_rank]
        models = sum(characters, troops)
        touching = self._touching(models, state)
        in_contact = block.characters_in_contact(troops, characters, touching)
        if group.member:
            fighting = in_contact[unit.front_rank.index(group.member)]
            if not unit.members[group.member].is_character:
                # At a flank or the rear, they fill the places that nobody else is left for.
                others = models - own.models(unit.pools[group.member])
                fighting = most(fighting, touching - others)
        else:
            fighting = touching + block.behind(models, touching, group.ranks - 1)
            if characters:
                fighting = least(troops, fighting - sum(in_contact))
        pool = unit.pools[group.member]
        return least(own.wounds(pool), fighting * pool.wounds) if group.by_wounds else fighting

    def _die(self, attack: EffectiveAttack, target: int, charmed: int, shield: int) -> Tree:
        key = attack, target, charmed, shield
        if key not in self._dice:
            reaches = self.reaches(attack, self.enemy.members[target])
            self._dice[key] = self._new_die(*key) if reaches else NOTHING
        return self._dice[key]

    def _new_die(self, attack: EffectiveAttack, target: int, charmed: int, shield: int) -> Tree:
        return attack.die(self.enemy.shielded_by(shield), self.enemy.members[target], -charmed)


def overkill_of(unit: Combatant, track: Track) -> int:
    """How many wounds past the death of a track's last model have to be remembered."""
    return REGENERATION_DICE if track.heals and unit.first_of(track).kit.says("regenerates") else 0
