"""Who strikes in Warhammer, how often, and how early."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple

from warwright.combat.aiming import AIMING, IN_A_CHALLENGE, MARKS_OUTRIGHT, OUTRIGHT, share
from warwright.combat.counts import Count, least, most, one_if
from warwright.combat.state import Pool, State
from warwright.combat.steps import Strike
from warwright.core.caching import cached_method
from warwright.core.rules.effects import Effect, Effects, Kit, Source
from warwright.dice.exact import ExactCalculator
from warwright.dice.notation import D3, D6, ZERO, Dice
from warwright.dice.rolls import NOTHING, Tree, on_d6, repeat, repeat_rolled, total
from warwright.games.whfb6.combat.attacks import attack_dice, automatic_hit, melee_attack
from warwright.games.whfb6.combat.combatant import FIRST_ROUND, Blow, Combatant, Moment
from warwright.games.whfb6.combat.melee.giants import giant_attack
from warwright.games.whfb6.units.mounts import on_foot
from warwright.games.whfb6.units.profile import CREW, IMPACT, Part
from warwright.games.whfb6.units.regiment import Regiment
from warwright.games.whfb6.units.words.army_books import TARGET_RANKS
from warwright.games.whfb6.units.words.rolls import SPECIAL

_LAST, _IN_ORDER, _CHARGING, _FIRST, _IMPACT = range(5)
_WRECK_STRENGTH = 5


class FighterGroup(NamedTuple):
    """A member's models that strike: those in contact, with the ranks behind, or with whips."""

    member: int
    reach: Literal["contact", "ranks", "whips"]


class AttackKind(NamedTuple):
    """The attacks of one part of some fighters."""

    speed: tuple[int, int]
    """Higher strikes earlier: by its place in the order, and then by Initiative."""
    fighters: FighterGroup
    part: Part

    @property
    def is_impact(self) -> bool:
        return self.speed[0] == _IMPACT


class _Foe(NamedTuple):
    """The member that is struck, and how."""

    member: int
    only_sixes: bool
    is_thrown: bool
    """His chariot has been destroyed."""
    marks_outright: bool
    ranks: int
    """Those of his unit, if any phrase asks."""
    duels: bool
    """Whether the blow is struck in a challenge, if any phrase asks."""


class MeleeAttacks:
    """One unit's blows at another in one round."""

    def __init__(
        self, unit: Combatant, enemy: Combatant, moment: Moment, *, across_obstacle: bool
    ) -> None:
        """A unit that fights `across_obstacle` hits only on 6s."""
        self.unit = unit
        self.enemy = enemy
        self.moment = moment
        self.across_obstacle = across_obstacle
        self._results: dict[object, Tree | Strike] = {}
        self._champion = unit.regiment.kit.holds("champion") and not unit.regiment.is_champion
        self._extra_ranks = self._ranks_behind()
        self._lance_ranks = self._ranks_of_a_lance()
        self.kinds = tuple(self._attack_kinds())

    def _effects(
        self, member: int, part: Part, foe: _Foe | None = None, champion: bool = False
    ) -> Effects:
        unit, model = self.unit, self.unit.members[member]
        also = self.enemy.target_facts(self.enemy.members[foe.member if foe else 0], self.moment)
        also |= {TARGET_RANKS: foe.ranks, "challenge": foe.duels} if foe else {}
        also["champion"] = champion or model.is_champion
        if SPECIAL in part.names:
            facts = unit.facts(model, self.moment) | also | {SPECIAL: True}
            return unit.notes.effects(_of_a_special_attack(model.kit), facts)
        # Facts that no phrase asks about would only make copies in the cache.
        also = {fact: value for fact, value in also.items() if fact in unit.asks}
        return unit.effects(model, self.moment, part, also)

    def _ranks_behind(self) -> int:
        unit = self.unit
        if unit.block.engaged_in != "front":
            return 0
        own = self._effects(0, unit.regiment.parts[0])
        ranks = own.total("ranks")
        if ranks <= 0:
            return 0
        unit.notes.use("fight-in-ranks")
        return ranks - (self.moment.number == 1 and (unit.charges or own.has("moved")))

    def _ranks_of_a_lance(self) -> int:
        """Those behind the first, whose outer models strike as it charges."""
        unit = self.unit
        charges = self.moment.number == 1 and unit.charges and unit.block.engaged_in == "front"
        if not (
            unit.is_a_lance and charges and unit.effects(unit.regiment, self.moment).has("lance")
        ):
            return 0
        return sum(member.models for member in unit.members) // unit.block.files

    def _attack_kinds(self) -> Iterator[AttackKind]:
        in_front = self.unit.block.engaged_in == "front"
        for index, member in enumerate(self.unit.members):
            if not self.unit.fights(index, self.moment):
                continue
            charges = self.moment.number == 1 and self.unit.charges and in_front
            if charges and self._impact_hits(index) != ZERO:
                body = Part((IMPACT,), member.steed.stats if member.steed else member.stats)
                yield AttackKind((_IMPACT, 0), FighterGroup(index, "contact"), body)
            if member.kit.says("special attacks") and not member.kit.says("special instead"):
                part = Part((SPECIAL,), member.stats)
                speed = self._speed(part, self._effects(index, part))
                yield AttackKind(speed, FighterGroup(index, "contact"), part)
            for part in member.parts:
                if member.is_chariot and CREW not in part.names and not in_front:
                    continue
                if not part.stats.a and not any(map(member.kit.says, ("attacks", "set attacks"))):
                    continue
                speed = self._speed(part, self._effects(index, part))
                rider = part == member.parts[0]
                deep = index == 0 and rider and self._extra_ranks
                yield AttackKind(speed, FighterGroup(index, "ranks" if deep else "contact"), part)
                master = rider and member is self.unit.regiment.masters
                if master and in_front and self._effects(index, part).has("lashes"):
                    yield AttackKind(speed, FighterGroup(index, "whips"), part)

    def _speed(self, part: Part, own: Effects) -> tuple[int, int]:
        charging = self.moment.number == 1 and self.unit.charges
        last = own.has("always last") or (not charging and own.has("strikes last"))
        last = last and not own.has("never last")
        first = own.has("strikes first")
        usual = _CHARGING if charging else _IN_ORDER
        place = usual if first == last else _FIRST if first else _LAST
        initiative = own.lowest("set initiative") or part.stats.i + own.total("initiative")
        is_halved = own.has("dulled") or own.has("half initiative")
        return place, -(-initiative // 2) if is_halved else initiative

    def _impact_hits(self, index: int) -> Dice:
        """Those of one model. A chariot has its usual ones unless it is given others."""
        member = self.unit.members[index]
        own, chariot = self.unit.effects(member, self.moment), member.profile.chariot
        hits = own.dice("impact")
        if hits == ZERO and chariot and own.has("chariot"):
            hits = D3 if chariot.light else D6
        return hits if hits == ZERO else hits + own.total("more impact")

    def is_flaming(self, kind: AttackKind) -> bool:
        return self._effects(kind.fighters.member, kind.part).has("flaming")

    @cached_method
    def strike(self, kinds: tuple[AttackKind, ...]) -> Strike:
        """`new_strike`, for the exact engine, which keeps its tables by a step's identity."""
        return self.new_strike(kinds)

    def new_strike(self, kinds: tuple[AttackKind, ...]) -> Strike:
        """The blows of some of its `kinds`, with no enemy blows between them."""
        unit, enemy = self.unit, self.enemy
        groups = list(dict.fromkeys(kind.fighters for kind in kinds))
        aboard = [n for n in enemy.riders if n and enemy.members[n].rides == "chariot"]
        slays, regenerates = unit.slays_outright, enemy.kit.says("regenerates")
        deepest = max(unit.kit.bounds(TARGET_RANKS), default=0)
        minds_duels = "challenge" in unit.asks | enemy.asks

        def reads(state: State) -> tuple[Count, ...]:
            champion, counts = self._fighters(state, groups)
            duels = state[IN_A_CHALLENGE]
            marks = slays and bool(state[MARKS_OUTRIGHT] and (duels or regenerates))
            # The Attacks that a net takes are those of the troops who strike at the enemy's.
            netted = 0 if duels or state[AIMING] > 0 else state[unit.netted]
            thrown = sum(one_if(state.wounds(enemy.pools[n - 1]) == 0) * 2**n for n in aboard)
            ranks = deepest and least(enemy.block.ranks(enemy.bases(state.began), 1), deepest)
            return (
                state[unit.afraid],
                state[unit.stupefied],
                champion,
                marks,
                netted,
                thrown,
                ranks,
                minds_duels and duels,
                *counts,
            )

        def blows(pool: Pool, afraid: int, stupefied: int, champion: int, *read: int) -> Tree:
            marks, netted, thrown, ranks, duels, *counts = read
            target, sixes = enemy.pools.index(pool), bool(afraid) or self.across_obstacle
            foe = _Foe(target, sixes, bool(thrown >> target & 1), bool(marks), ranks, bool(duels))
            trees = []
            for kind in kinds:
                member, models = kind.fighters.member, counts[groups.index(kind.fighters)]
                nets = netted if not member and kind.part == unit.regiment.parts[0] else 0
                rest = kind, foe, bool(champion) and not member, nets
                if stupefied and self._effects(member, kind.part).has("stupid"):
                    half = self._group(models // 2, *rest)
                    with_odd = self._group(models // 2 + 1, *rest)
                    trees.append(on_d6("the odd model", 4, with_odd, half) if models % 2 else half)
                else:
                    trees.append(self._group(models, *rest))
            return total(trees)

        return Strike(unit.name, enemy.track, reads, blows, unit.spills_into(enemy))

    def _fighters(self, state: State, groups: list[FighterGroup]) -> tuple[Count, list[Count]]:
        """Whether the champion fights, and how many of each group do."""
        unit, block = self.unit, self.unit.block
        began = [state.began.models(pool) for pool in unit.pools]
        models = unit.bases(state.began) - unit.lapping(state)
        frontage = self.enemy.block.frontage(self.enemy.bases(state.began))
        touching = unit.touching(state, models, frontage)
        placed = unit.placed(began, touching, self.moment)
        champion = self._champion_fights(state, models)
        leads = champion
        counts = []
        for member, reach in groups:
            left, places = state.models(unit.pools[member]), placed[member]
            if reach == "whips":
                # A whip reaches over any number of ranks of small beasts, but over one of large.
                near = unit.regiment.unit_strength < 2 or models <= 2 * block.files
                counts.append(least(least(left, began[member] - places), touching) * near)
                continue
            if reach == "ranks":
                places = least(places + block.behind(models, touching, self._extra_ranks), began[0])
            if member == 0 and self._lance_ranks:
                # An outer file strikes only if its first model touches the enemy.
                outer = block.behind(models, most(touching - 1, 0), self._lance_ranks)
                places = least(places + outer, began[0])
            if member == 0 and (turned := unit.turned_to_fight(state)):
                places = least(places + turned, began[0])
            # Each casualty takes a fighter away, and those who step up do not strike.
            count = most(places - began[member] + left, 0)
            if member == 0 and self._champion:
                count = most(count, one_if(champion & (left > 0) & (places > 0)))
            if member == 0:
                count, leads = share(state, count, champion)
            elif state[AIMING]:
                count, _ = share(state, count, False)
            counts.append(count)
        return leads if any(group.member == 0 for group in groups) else False, counts

    def _champion_fights(self, state: State, models: Count) -> Count:
        block = self.unit.block
        return self._champion and (block.engaged_in == "front" or models <= block.files)

    @cached_method
    def _group(self, models: int, kind: AttackKind, foe: _Foe, champion: bool, netted: int) -> Tree:
        """The `netted` Attacks are lost evenly, and by the champion last."""
        if not models:
            return NOTHING
        each, odd = divmod(netted, models)
        his = self._model(kind, foe, True, each) if champion else NOTHING
        fewer = repeat(odd, self._model(kind, foe, False, each + 1)) if odd else NOTHING
        rest = repeat(models - champion - odd, self._model(kind, foe, False, each))
        return total([his, fewer, rest])

    @cached_method
    def _model(self, kind: AttackKind, foe: _Foe, champion: bool, netted: int) -> Tree:
        usual = self._attacks(kind, foe, champion, netted)
        member = self.unit.members[kind.fighters.member]
        if kind.part != member.parts[0] or not member.kit.says("special instead"):
            return usual
        special = kind._replace(part=Part((SPECIAL,), member.stats))
        if not self._effects(kind.fighters.member, special.part).has("special instead"):
            return usual
        sentence = f"{member.name}: made whenever it does more wounds on average than the others"
        self.unit.notes.assume("special attack", sentence)
        return max(usual, self._attacks(special, foe, champion, netted), key=ExactCalculator().mean)

    def _attacks(self, kind: AttackKind, foe: _Foe, champion: bool, netted: int) -> Tree:
        own = self._effects(kind.fighters.member, kind.part, foe, champion)
        if kind.is_impact:
            own = _at_strength(own, kind.part.stats.s)
        member, enemy = self.unit.members[kind.fighters.member], self.enemy.members[foe.member]
        by = self.unit.target_facts(member, self.moment) if self.enemy.asks else {}
        blow = Blow(own, kind.part.stats.s, by | {"challenge": foe.duels})
        defence = self.enemy.as_a_target(enemy, self.moment, blow)
        if foe.is_thrown:
            enemy = on_foot(enemy)
        if foe.marks_outright:
            enemy = enemy._replace(stats=enemy.stats._replace(w=OUTRIGHT))
        if kind.is_impact:
            self.unit.notes.use("impact-hits")
            hit = automatic_hit(own, enemy, defence)
            return repeat_rolled("impact hits", self._impact_hits(kind.fighters.member), hit)
        if own.has("giant"):
            facts = self.enemy.target_facts(enemy, self.moment)
            return giant_attack(
                member, own, enemy, defence, man_sized=bool(facts["target man-sized"])
            )
        each = melee_attack(kind.part.stats, own, enemy, defence, only_sixes=foe.only_sixes)
        if kind.fighters.reach == "whips":
            return each
        if SPECIAL in kind.part.names:
            return repeat_rolled("special attacks", own.dice("special attacks"), each)
        attacks = attack_dice(kind.part.stats, own) + -netted
        return repeat(kind.part.models, repeat_rolled("attacks", attacks, each))


def _of_a_special_attack(kit: Kit) -> Kit:
    """Its own phrases, and what others do to the model. No weapon or rule of the model helps it."""

    def bears(effect: Effect) -> bool:
        if effect.word.startswith("special") or any(when.fact == SPECIAL for when in effect.when):
            return True
        is_its_nature = effect.word in ("stupid", "magical") and not effect.when
        return is_its_nature or (effect.source not in kit.sources and effect.part is None)

    return Kit(effects=tuple(filter(bears, kit.effects)))


def _at_strength(own: Effects, strength: int) -> Effects:
    return own.fired([Effect("shot strength", Dice(plus=strength), Source("Strength"))])


def hit_in_a_wreck(unit: Combatant, rider: Regiment) -> Tree:
    """The hit on a character whose chariot is destroyed."""
    unit.notes.use("characters-in-chariots")
    own = _at_strength(unit.notes.effects(Kit(), {}), _WRECK_STRENGTH)
    return automatic_hit(own, on_foot(rider), unit.as_a_target(rider, FIRST_ROUND))
