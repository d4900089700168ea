"""Who strikes in The Ninth Age, how often, and at which Agility step."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from warwright.combat.aiming import AIMING
from warwright.combat.counts import Count, least, most, one_if
from warwright.combat.state import Pool, State
from warwright.combat.steps import Strike
from warwright.core.caching import cached_method
from warwright.core.rules.effects import Effect, Effects, Facts, Source
from warwright.dice.exact import ExactCalculator
from warwright.dice.notation import ZERO, Dice
from warwright.dice.rolls import NOTHING, Tree, repeat, roll, total
from warwright.games.t9a.combat.attacks import melee_attack
from warwright.games.t9a.combat.characteristics import agility, attack_value, rolled_for
from warwright.games.t9a.combat.combatant import Combatant
from warwright.games.t9a.combat.magic.spell_hits import LoneGrind, lone_grinds
from warwright.games.t9a.combat.places import (
    can_be_picked,
    characters_in_contact,
    displaced,
    in_ranks,
)
from warwright.games.t9a.combat.standing import Standing, Values
from warwright.games.t9a.units.muster import Regiment
from warwright.games.t9a.units.parts import Part
from warwright.games.t9a.units.words.conditions import IN_SUPPORT, ONE_ATTACK

FIRST_STEP = 10

_SPECIAL_ATTACKS = ("impact hits", "grind", "stomp")
_ONCE_A_MODEL = ("impact hits", "stomp")
"""Only one part of a model makes each of these in a round."""
_FREE, _TURNED, _SUPPORTING = "to the front", "to a flank or the rear", "in support"
"""How a model fights. Only to the front is it free of its Height's limit on attacks."""
_CRUSHING = Effect("multiple wounds", Dice((3,)), Source("Crush Attack"))


@dataclass(frozen=True, slots=True, eq=False)
class _AttackKind:
    """One kind of attack of one part."""

    step: int
    member: int
    part: Part
    special: str | None
    """The word of a special attack, which hits automatically and is not made in support."""
    lone: LoneGrind | None = None
    """Set for a Grind Attack that only one of the models makes."""


class _Formation(NamedTuple):
    """How the two units stand, as far as that matters to a blow."""

    pressing: int
    ours: Values
    theirs: Values


class MeleeAttacks:
    """One unit's blows at another in one round."""

    def __init__(
        self, unit: Combatant, enemy: Combatant, round_number: int, *, losses: bool = True
    ) -> None:
        """`losses` is False for `odds`, in which nobody has fallen before the unit strikes."""
        self.unit = unit
        self.enemy = enemy
        self.round_number = round_number
        self._results: dict[object, Tree] = {}
        self._ranks = unit.ranks(round_number, enemy)
        self._models_left = _models_left(unit, round_number, losses)
        self._enemy_models_left = _models_left(enemy, round_number, losses)
        self._ours = Standing(unit, enemy, round_number)
        self._theirs = Standing(enemy, unit, round_number)
        first = unit.regiment.parts[0]
        self._supporting_ranks = {
            ours: 1 + self._effects(0, first, ours).total("supporting ranks")
            for ours in self._ours.possible()
        }
        self._solid_at = unit.solid_at() if unit.height == 1 else None

    def strikes(self) -> dict[int, Strike]:
        """By Agility step."""
        steps: dict[int, list[_AttackKind]] = {}
        for kind in self._attack_kinds():
            steps.setdefault(kind.step, []).append(kind)
        return {step: self._strike(step, kinds) for step, kinds in steps.items()}

    def strikes_by_member(self) -> Iterator[tuple[int, int, Strike, str]]:
        """(Agility step, member, strike, name of a steed that strikes alone). Each can be aimed."""
        groups: dict[tuple[int, int, int], list[_AttackKind]] = {}
        for kind in self._attack_kinds():
            apart = bool(kind.special) + bool(kind.lone) if self.enemy.regiment.characters else 0
            groups.setdefault((kind.step, kind.member, apart), []).append(kind)
        for (step, member, _), kinds in groups.items():
            part = kinds[0].part
            rider = part.name == self.unit.members[member].parts[0].name
            yield step, member, self._strike(step, kinds), "" if rider else part.name

    def _effects(
        self,
        index: int,
        part: Part,
        ours: Values,
        target: int = 0,
        *,
        armed: bool = True,
        about: Facts | None = None,
    ) -> Effects:
        member, enemy = self.unit.members[index], self.enemy.members[target]
        facts = {**self._ours.facts(ours, index), **(about or {})}
        return self.unit.attack_effects(member, part, enemy, self.round_number, armed, facts)

    def _step(self, index: int, part: Part, ours: Values, *, armed: bool, behind: bool) -> int:
        charging = self.unit.facts(self.unit.regiment, self.round_number)["charging"]
        about = {IN_SUPPORT: behind, "grind": not armed}
        return _step(part, self._effects(index, part, ours, armed=armed, about=about), charging)

    def _steps(self, index: int, part: Part, *, armed: bool) -> list[int]:
        """Those at which it may strike. There are several if its standing changes its Agility."""
        places = (False, True) if armed and self._minds_support(index) else (False,)
        steps = (
            self._step(index, part, ours, armed=armed, behind=behind)
            for ours in self._ours.possible()
            for behind in places
        )
        return list(dict.fromkeys(steps))

    def _minds_support(self, index: int) -> bool:
        return IN_SUPPORT in self.unit.awaits(self.unit.members[index])

    def _attack_kinds(self) -> Iterator[_AttackKind]:
        for index, member in enumerate(self.unit.members):
            special = []
            for part in () if member.retired else member.parts:
                for step in self._steps(index, part, armed=True):
                    yield _AttackKind(step, index, part, None)
                grinds = self._steps(index, part, armed=False) if member.kit.says("grind") else []
                for word, steps in zip(_SPECIAL_ATTACKS, ([FIRST_STEP], grinds, [0]), strict=True):
                    if member.kit.says(word):
                        special += [_AttackKind(step, index, part, word) for step in steps]
            yield from (kind for kind in special if kind.special == "grind")
            facts = self.unit.facts(member, self.round_number)
            for lone in lone_grinds(member, facts, self.unit.notes):
                for step in self._steps(index, lone.part, armed=False):
                    yield _AttackKind(step, index, lone.part, "lone grind", lone)
            for word in _ONCE_A_MODEL:
                if kinds := [kind for kind in special if kind.special == word]:
                    yield max(kinds, key=self._harm) if len(kinds) > 1 else kinds[0]

    def _harm(self, kind: _AttackKind) -> float:
        """The most that one model's attacks of this kind do to the enemy's troops, on average."""
        theirs, mean = self._theirs.possible()[0], ExactCalculator().mean
        formations = (_Formation(0, ours, theirs) for ours in self._ours.possible())
        return max(mean(self._model_attacks(kind, 0, each, _FREE, 0)) for each in formations)

    def _strike(self, step: int, kinds: list[_AttackKind]) -> Strike:
        striking, members = {kind.member for kind in kinds}, self.unit.members
        raging = [n for n in sorted(striking) if _may_rage(members[n])]
        own, asked = len(self._ours), len(self._ours) + len(self._theirs)

        def reads(state: State) -> tuple[Count, ...]:
            supporting, *in_contact = self._strikers(state, kinds)
            counts = (count if index in striking else 0 for index, count in enumerate(in_contact))
            lost = (members[n].stats.hp - state.wounds(self.unit.pools[n]) for n in raging)
            began = state.began
            standing: tuple[Count, ...] = ()
            pressing = self._solid_at is not None and self._ranks(began) >= self._solid_at
            if asked:
                standing = self._ours.read(state, began) + self._theirs.read(state, began)
            return one_if(pressing), supporting if 0 in striking else 0, *standing, *counts, *lost

        def blows(pool: Pool, pressing: int, supporting: int, *counts: int) -> Tree:
            formation = _Formation(pressing, counts[:own], counts[own:asked])
            target, counts = self.enemy.pools.index(pool), counts[asked:]
            lost = dict(zip(raging, counts[len(members) :], strict=True))
            stance = _FREE if self.unit.block.engaged_in == "front" else _TURNED
            trees = []
            for kind in kinds:
                in_contact = counts[kind.member]
                groups = [(min(in_contact, 1) if kind.lone else in_contact, stance)]
                if kind.member == 0 and not kind.special:
                    groups.append((supporting, _SUPPORTING))
                hurt = lost.get(kind.member, 0)
                trees += [
                    repeat(models, self._model_attacks(kind, target, formation, how, hurt))
                    for models, how in groups
                    if models
                ]
            if supporting:
                self.unit.notes.use("supporting-attacks")
            return total(trees)

        return Strike(f"{self.unit.regiment.name}, Agility {step}", self.enemy.track, reads, blows)

    def _strikers(self, state: State, kinds: list[_AttackKind]) -> Sequence[Count]:
        """The troops that support, and then each member's models in contact."""

        def with_ranks(ranks: int) -> list[Count]:
            found = self._fighters(state, ranks)
            if aiming := state[AIMING]:
                found = self._aiming(state, kinds, found, ranks, int(aiming))
            return [found[0], *found[1]]

        depths = self._supporting_ranks
        if () in depths:
            return with_ranks(depths[()])
        cases = {ranks: with_ranks(ranks) for ranks in dict.fromkeys(depths.values())}
        depth = self._ours.choose(state, state.began, depths.__getitem__)
        return [
            sum(one_if(depth == ranks) * counts[index] for ranks, counts in cases.items())
            for index in range(1 + len(self.unit.members))
        ]

    def _fighters(self, state: State, ranks: int) -> tuple[Count, list[Count]]:
        """The troops that support, and each member's models in contact."""
        block, places = self.unit.block, self.unit.places
        troops, *characters = self._models_left(state)
        theirs, *their_characters = self._enemy_models_left(state)
        models = in_ranks(troops, characters, places)
        at_the_side = [
            n for n, p in zip(their_characters, self.enemy.places, strict=True) if not p.files
        ]
        frontage = self.enemy.block.frontage(in_ranks(theirs, their_characters, self.enemy.places))
        if at_the_side and self.enemy.block.engaged_in == "front":
            frontage = (
                frontage + sum(at_the_side) * one_if(theirs > 0) * self.enemy.block.base.width
            )
        touching = self.unit.touching(state, models, frontage)
        in_contact: list[Count] = []
        taken: Count = 0
        taken_behind: Count = 0
        if characters:
            in_contact = characters_in_contact(block, troops, characters, places, touching)
            spare = block.edge(models) - touching
            taken, taken_behind = displaced(block, in_contact, places, spare, ranks)
        front = least(troops, most(touching - taken, 0))
        if block.engaged_in != "front":
            return 0, [front, *in_contact]
        behind = most(block.behind(models, touching, ranks) - taken_behind, 0)
        return least(behind, troops - front), [front, *in_contact]

    def _aiming(
        self,
        state: State,
        kinds: list[_AttackKind],
        fighters: tuple[Count, list[Count]],
        ranks: int,
        aiming: int,
    ) -> tuple[Count, list[Count]]:
        """Of those fighters, the ones that aim at a character, or below 0 the rest."""
        enemy, reach = self.enemy, abs(aiming)
        supporting, in_contact = fighters
        able: Count = True
        if kinds[0].lone:
            in_contact = [least(count, 1) for count in in_contact]
        if kinds[0].special:
            self.unit.notes.use("picking-characters")
            for index in enemy.in_reach:
                troops = state.models(enemy.pools[0])
                able = able & can_be_picked(enemy.members[index], enemy.regiment, troops)
        front = [least(count, reach) * one_if(able) for count in in_contact]
        behind = least(supporting, front[0] * ranks)
        if aiming > 0:
            return behind, front
        return supporting - behind, [count - n for count, n in zip(in_contact, front, strict=True)]

    @cached_method
    def _model_attacks(
        self, kind: _AttackKind, target: int, formation: _Formation, stance: str, lost: int
    ) -> Tree:
        """`lost` is the Health Points that a model with Rage is short of."""
        member, ours, armed = self.unit.members[kind.member], formation.ours, not kind.special
        minds = self._minds_support(kind.member)
        behind = minds and stance == _SUPPORTING
        moves = (self._ours or minds) and kind.special not in _ONCE_A_MODEL
        if moves and kind.step != self._step(
            kind.member, kind.part, ours, armed=armed, behind=behind
        ):
            return NOTHING
        about = {kind.special: True} if kind.special else {IN_SUPPORT: behind}
        own = self._effects(kind.member, kind.part, ours, target, armed=armed, about=about)
        if kind.special:
            return self._special_hits(kind, own, target, formation)
        dice = _attacks(kind.part, own) + (lost if lost and own.has("rage") else 0)
        limit = max(dice.chances) if stance == _FREE else self._restricted(kind, ours, target)
        if stance == _SUPPORTING:
            limit = 0 if own.has("no support") else max(limit, own.highest("support") or 0)
        if not limit:
            return NOTHING
        each = first = self._attack(kind, target, formation, behind)
        if ONE_ATTACK in self.unit.awaits(member):
            first = self._attack(kind, target, formation, behind, ONE_ATTACK)

        def attacks(rolled: int) -> Tree:
            count = min(attack_value(rolled, own), limit)
            if first is each or not count:
                return repeat(count, each)
            return total([first, repeat(count - 1, each)])

        usual = roll("attacks", dice, attacks)
        if stance != _FREE or member.crushes is False or not own.has("crush"):
            return usual
        crush = self._attack(kind, target, formation, behind, "crush")
        return crush if member.crushes else max(usual, crush, key=ExactCalculator().mean)

    def _special_hits(
        self, kind: _AttackKind, own: Effects, target: int, formation: _Formation
    ) -> Tree:
        assert kind.special
        theirs = self.enemy.effects(self.enemy.members[target], self.round_number)
        dice = kind.lone.hits if kind.lone else own.dice(kind.special)
        if not max(dice.chances) or (kind.special == "stomp" and theirs.has("unstompable")):
            return NOTHING
        each = self._attack(kind, target, formation, False)
        dice = dice if kind.lone else rolled_for("special hits", dice, [own])
        return roll(kind.special, dice, lambda count: repeat(count, each))

    def _restricted(self, kind: _AttackKind, ours: Values, target: int) -> int:
        """A model's Height in attacks is shared out over its parts, first part first."""
        member = self.unit.members[kind.member]
        left = member.stats.height
        for earlier in member.parts[: member.parts.index(kind.part)]:
            own = self._effects(kind.member, earlier, ours, target)
            left -= attack_value(max(_attacks(earlier, own).chances), own)
        return max(left, 0)

    @cached_method
    def _attack(
        self, kind: _AttackKind, target: int, formation: _Formation, behind: bool, sort: str = ""
    ) -> Tree:
        """`sort` is "crush", or `ONE_ATTACK` for the attack that some rule singles out."""
        member, enemy = self.unit.members[kind.member], self.enemy.members[target]
        if pressing := bool(formation.pressing):
            self.unit.notes.use("press-of-ranks")
        number, crushing = self.round_number, sort == "crush"
        armed = not (kind.special or crushing)
        special = {kind.special: 1} if kind.special else {}
        facts = {ONE_ATTACK: sort == ONE_ATTACK, IN_SUPPORT: behind, **special}
        own = self._effects(
            kind.member, kind.part, formation.ours, target, armed=armed, about=facts
        )
        charging = self.unit.facts(member, number)["charging"]
        about = {"close combat": not kind.special, "target charging": charging, **special}
        about |= self._theirs.facts(formation.theirs, target)
        own = kind.lone.effects if kind.lone else own
        part = kind.part._replace(strength=10, ap=10) if crushing else kind.part
        own = own.fired([_CRUSHING]) if crushing else own
        return melee_attack(
            part,
            own,
            enemy.stats,
            self.enemy.defences(enemy, number, own, member, about, part),
            in_front=self.enemy.block.engaged_in == "front",
            pressing=pressing,
            automatic=kind.special is not None,
        )


def _attacks(part: Part, own: Effects) -> Dice:
    if own.has("inanimate"):
        return ZERO
    given = own.highest("set attacks")
    return (part.att if given is None else Dice((), given)) + own.dice("attacks")


def _may_rage(member: Regiment) -> bool:
    return member.models == 1 and member.kit.says("rage")


def _step(part: Part, own: Effects, charging: int) -> int:
    first, last = own.has("strikes first"), own.has("strikes last") and not own.has("keeps agility")
    if first != last:
        return FIRST_STEP if first else 0
    return min(max(agility(part, own, charging), 0), FIRST_STEP)


def _models_left(unit: Combatant, number: int, losses: bool) -> Callable[[State], list[Count]]:
    """A formula for each member's models that are still there to fight in round `number`."""
    dying_blow = [losses and e.has("strikes when slain") for e in unit.member_effects(number)]
    return lambda state: [
        (state.began if stays else state).models(pool)
        for pool, stays in zip(unit.pools, dying_blow, strict=True)
    ]
