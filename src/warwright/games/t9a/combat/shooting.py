"""A volley in The Ninth Age."""

from __future__ import annotations

from collections.abc import Iterable
from copy import copy
from functools import cache, partial
from typing import Self

from warwright.combat.attack import FACES
from warwright.combat.sequence import AttackDie, labelled
from warwright.combat.shooting import cannot_shoot, check_range, is_long_range, troops_that_shoot
from warwright.combat.steps import Strike, always
from warwright.core.errors import quoted, refuse
from warwright.core.names import listed
from warwright.core.rules.effects import ANY_NUMBER, Effect, Effects, Source
from warwright.core.rules.notes import Notes
from warwright.dice.notation import D6, ONE, Dice
from warwright.dice.rolls import (
    NOTHING,
    Roll,
    Total,
    Tree,
    on_d6,
    repeat,
    repeat_rolled,
    roll,
    total,
)
from warwright.games.t9a.combat.artillery import (
    MISFIRING,
    area_hits,
    counting_sixes,
    flame_hits,
    is_artillery,
)
from warwright.games.t9a.combat.attacks import aimed, shot
from warwright.games.t9a.combat.breath import BREATH_HITS, BREATH_RANGE, breath_effects
from warwright.games.t9a.combat.characteristics import strength_and_ap, weapon_range
from warwright.games.t9a.combat.combatant import Combatant
from warwright.games.t9a.combat.places import can_be_picked
from warwright.games.t9a.units.muster import FIRING, Regiment
from warwright.games.t9a.units.parts import Part
from warwright.games.t9a.units.unplayed import is_crew_only

_TALLEST = 5
_AREAS = ("area width", "area depth", "flamethrower")


class Shot:
    """One part's shooting at a unit that has so many `models`, for `odds` and for battles."""

    _picked: Tree | None = None
    _alone = False

    def __init__(
        self,
        unit: Combatant,
        member: Regiment,
        part: Part,
        enemy: Combatant,
        models: int,
        *,
        far: bool,
    ) -> None:
        def effects(direct: bool) -> Effects:
            facts = {"direct hit": direct, "short range": not far}
            return unit.attack_effects(member, part, enemy.regiment, 1, shot=facts)

        self.own, self._others = effects(True), effects(False)
        """What is in force on the first hit, which is the Direct Hit."""
        self._aim, self._far, self._enemy, self._models = part.aim or 0, far, enemy, models
        self._stats = enemy.regiment.stats
        self._defences = partial(enemy.defences, enemy.regiment, 1, by=member, about={"shot": True})
        self._target = self._defences(self.own)
        self._notes = unit.notes
        if member.kit.bounds("direct hit"):
            unit.notes.use("direct-hit")
        risky = any(self.own.has(word) for word in MISFIRING)
        self.may_misfire = risky and bool(unit.notes.setting("misfires"))

    def picking(self, hit: Tree, *, alone: bool = False) -> Self:
        """With `hit` in place of each hit that may pick a character: for an area, its first.

        If `alone`, the rest of an area is left out.
        """
        twin = copy(self)
        twin._picked, twin._alone = hit, alone
        return twin

    def direct_hit(self) -> Tree:
        return self._hit(self.own)

    def rolls(self, misfire: Tree = NOTHING) -> tuple[Dice, Tree]:
        """How many times one model throws a tree, and that tree. `misfire` follows a misfire."""
        own, fumble = self.own, misfire if self.may_misfire else None
        shots = own.dice("attacks") + (own.highest("shots") or 1)
        times = own.highest("shot multiplier") or 1
        if own.has("flamethrower"):
            return shots, repeat(times, self._flame(fumble or NOTHING))
        if fumble is None or not own.has("volley gun"):
            return shots, repeat(times, self._aimed(0, fumble))
        each = cache(lambda sixes: self._aimed(-sixes, fumble if own.has("misfires") else None))
        return ONE, counting_sixes(
            shots, lambda count, sixes: misfire if sixes > 1 else repeat(count * times, each(sixes))
        )

    def _aimed(self, modifier: int, fumble: Tree | None) -> Tree:
        own, enemy = self.own, self._enemy
        if own.has("artillery") and (enemy.height == _TALLEST or enemy.is_solid(self._models)):
            modifier += 1
        hit = aimed(self._aim, own, self._target, modifier, long_range=self._far)
        width, depth = own.highest("area width"), own.highest("area depth")
        splash: Tree = NOTHING
        if width or depth:
            self._notes.use("area-attack")
            hits = area_hits(enemy.block, self._models, width or 1, depth or 1)
            splash = NOTHING if self._alone else repeat(hits - 1, self._hit(self._others))
        tree = shot(hit._replace(fumble=fumble), own, self._stats, self._target, splash)
        if self._picked is not None:
            tree = _on_faces(tree, hit.passes, total([self._picked, splash]))
        is_partial = own.has("partial hits") and not self._alone
        if not (width and depth and is_partial and self._notes.setting("partial-hits")):
            return tree
        hits = area_hits(enemy.block, self._models, width - 1, depth - 1)
        lesser = repeat(hits, self._hit(_halved(self._others)))
        second = roll("partial hit", D6, lambda face: lesser if face in hit.passes else NOTHING)
        misses = [n for n in FACES if n not in hit.passes and (n > 1 or fumble is None)]
        return _on_faces(tree, misses, second)

    def _flame(self, failed: Tree) -> Tree:
        first = self.direct_hit() if self._picked is None else self._picked
        other = NOTHING if self._alone else self._hit(self._others)
        hits = roll(
            "hits",
            flame_hits(self._enemy.block, self._models),
            lambda count: total([first, repeat(min(count, self._models) - 1, other)]),
        )
        return labelled(AttackDie, on_d6("flamethrower", 2, hits, failed))

    def _hit(self, own: Effects) -> Tree:
        return shot(None, own, self._stats, self._defences(own))


def _halved(own: Effects) -> Effects:
    """With half the Str and AP, rounded up."""
    strength, ap = strength_and_ap(None, own)
    less = {"strength": strength // 2, "ap": ap // 2}
    return own.fired(Effect(word, Dice((), -n), Source("Partial Hit")) for word, n in less.items())


def _on_faces(tree: Tree, faces: Iterable[int], then: Tree) -> Tree:
    """A shot's tree, with something to follow these faces of its roll to hit."""
    if isinstance(tree, Total) and len(tree.parts) == 1:
        return labelled(AttackDie, _on_faces(tree.parts[0], faces, then))
    if not isinstance(tree, Roll) or tree.name != "hit":
        return tree
    return Roll(tree.name, tree.dice, {**tree.branches, **dict.fromkeys(faces, then)}, tree.reroll)


def loaded(regiment: Regiment, distance: float | None, notes: Notes) -> Regiment:
    """A war machine with the first of its weapons that can fire so far."""
    guns = regiment.guns.sources
    if len(guns) < 2:
        return regiment

    def reaches(gun: Source) -> bool:
        own = Effects(regiment.firing(gun).kit.in_force({"missile": 1}), lambda _: None)
        least, most = own.highest("minimum range") or 0, weapon_range(own) or 0
        return distance is None or least <= distance <= most

    gun = next(filter(reaches, guns), guns[0])
    others = listed([quoted(FIRING + other.label) for other in guns if other is not gun], "or")
    notes.assume("weapon", f"{regiment.name} fires its {gun.label}; its line may say {others}")
    return regiment.firing(gun)


def picked_character(unit: Combatant, enemy: Combatant) -> int:
    """The enemy's member at whom a unit is told to shoot, or 0. Ask before any `volley`."""
    if not (enemy.regiment.characters and unit.effects(unit.regiment, 1).has("aim character")):
        return 0
    troops = enemy.regiment
    for index, character in enumerate(troops.characters, 1):
        if can_be_picked(character, troops, _standing(troops)):
            unit.notes.use("picking-characters")
            enemy.separate(index)
            return index
    cause = f"cannot pick a character out of so many {troops.name} of his own Height"
    raise refuse(unit.regiment.unit.place, cause, 'Leave out "aim at character".')


def picked_out(enemy: Combatant, at: int) -> Combatant:
    """One of a unit's characters as a target of his own, or with 0 the unit."""
    if not at:
        return enemy
    return Combatant(enemy.members[at], enemy.side, enemy.situation, enemy.notes.reads_only())


def note_area_on_a_character(enemy: Combatant, at: int) -> None:
    rest = f"its other hits fall on {enemy.regiment.name}, and are not counted here"
    enemy.notes.assume("area", f"{enemy.members[at].name} takes one hit of it; {rest}")


def volley(unit: Combatant, enemy: Combatant, at: int = 0, *, at_a_charger: bool = False) -> Strike:
    """All of a unit's shots, at the enemy's troops or `at` one of its characters."""
    track, whole = enemy.axis(at) if at else enemy.track, enemy
    enemy = picked_out(enemy, at)
    distance, trees = unit.situation.distance, []
    check_sight(unit, distance)
    if is_crew_only(unit.regiment):
        for part in unit.regiment.parts:
            own = unit.attack_effects(unit.regiment, part, enemy.regiment, 1)
            if own.highest("range") and not unit.regiment.profile.converted:
                _check_weapon(unit.regiment.unit.place, part, own, None)
        raise cannot_shoot(unit.regiment.unit.place, is_war_machine=True)
    targets = sum(map(_standing, whole.members))
    for member in unit.members:
        if not at_a_charger and any(map(member.kit.says, ("breath", "lone breath"))):
            trees += _breath(unit, member, enemy)
        for part in member.parts:
            own = unit.attack_effects(member, part, enemy.regiment, 1)
            reach = weapon_range(own)
            if reach is None or (at_a_charger and not own.has("stands and shoots")):
                continue
            _check_weapon(member.unit.place, part, own, distance)
            check_range(member.unit.place, distance, reach)
            if any(map(own.has, _AREAS)):
                unit.notes.assume("arc", f"{member.name} is to the front or rear of its target")
            far = own.has("long range") if distance is None else is_long_range(distance, reach)
            each = Shot(unit, member, part, enemy, targets, far=far)
            if at and is_artillery(own):
                # It is the unit that is Solid or not, and that an area covers.
                at_the_unit = Shot(unit, member, part, whole, targets, far=far)
                each = at_the_unit.picking(each.direct_hit(), alone=True)
                if any(map(own.has, _AREAS)):
                    note_area_on_a_character(whole, at)
            count, one = each.rolls()
            models = _standing(member)
            if member is unit.regiment:
                files, ranks = (
                    unit.block.files,
                    shooting_ranks(own, steady=not (at_a_charger or own.has("moved"))),
                )
                models = troops_that_shoot(models, files, ranks, len(member.characters))
            trees.append(repeat(models, repeat_rolled("shots", count, one)))
    if not (trees or at_a_charger):
        raise cannot_shoot(unit.regiment.unit.place, is_war_machine=False)
    return Strike(f"{unit.regiment.name}, shooting", track, always, lambda _: total(trees))


def check_sight(unit: Combatant, distance: float | None) -> None:
    if distance and (sight := unit.effects(unit.regiment, 1).lowest("sight")) and distance > sight:
        cause = f'sees only {sight}", and the target is {distance:g}" away'
        raise refuse(unit.regiment.unit.place, cause, "Come closer.")


def _breath(unit: Combatant, member: Regiment, enemy: Combatant) -> list[Tree]:
    """Its Breath Attack, unless that falls short and the unit has another weapon to use."""
    distance = unit.situation.distance
    if (distance or 0) > BREATH_RANGE and unit.kit.says("range"):
        return []
    check_range(member.unit.place, distance, BREATH_RANGE)
    own = unit.effects(member, 1)
    models = 1 if own.has("lone breath") else _standing(member) * own.has("breath")
    if not models:
        return []
    unit.notes.assume("breath", f'{member.name} is within {BREATH_RANGE}", and has yet to use it')
    breath = breath_effects(member, unit.notes)
    target = enemy.defences(enemy.regiment, 1, breath, about={"shot": True})
    hit = shot(None, breath, enemy.regiment.stats, target)
    return [repeat(models, repeat_rolled("hits", BREATH_HITS, hit))]


def shooting_ranks(own: Effects, *, steady: bool) -> int:
    """A unit is `steady` unless it has moved or is shooting at its charger."""
    if own.has("skirmisher") or own.has("every rank"):
        return ANY_NUMBER
    return 2 + own.total("supporting ranks") + (steady and own.has("volley fire"))


def _standing(member: Regiment) -> int:
    return member.models - member.lost // member.stats.hp


def _check_weapon(place: str, part: Part, own: Effects, distance: float | None) -> None:
    if part.aim is None and not own.has("flamethrower"):
        raise refuse(place, "has a missile weapon and no Aim", "Give its stats an Aim, such as 4+.")
    if own.highest("shot strength") is None:
        raise refuse(place, "has a range and no Strength for it", 'Add "shots have strength 3".')
    if own.has("move or fire") and own.has("moved"):
        raise refuse(place, "cannot shoot after moving", 'Leave out "moved".')
    least = own.highest("minimum range")
    if least and distance is not None and distance < least:
        cause = f'shoots no nearer than {least}", and the target is {distance:g}" away'
        raise refuse(place, cause, "Give a greater distance.")
