"""What Warhammer's spells may be cast at."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from warwright.games.whfb6.battle.combatants import STUPEFIED
from warwright.games.whfb6.battle.magic.state import Casting, MagicState
from warwright.games.whfb6.battle.state import SQUABBLING, is_flying
from warwright.games.whfb6.battle.templates import champion_stands
from warwright.games.whfb6.units.guns import is_machine
from warwright.games.whfb6.units.wizard_gear import ITEM, SPOILED, USED_UP, armed
from warwright.tabletop.abilities.system import Handlers
from warwright.tabletop.blocks.alternating.shooting import targets_of
from warwright.tabletop.blocks.alternating.spells import BlockMagic
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.blocks.units import BlockMember
from warwright.tabletop.geometry.measure import overlap
from warwright.tabletop.geometry.shapes import Box

CHAMPION = "the champion"
"""The `detail` of a spell at one model that picks him out of the troops."""

_CLEAR_IN_FRONT = 1.0
_BEASTS = frozenset({"chariot", "monster", "swarm"})
_NOT_ALIVE = frozenset({"crumbles", "unstable"})


def _caster(_: BlockMagic[Any], use: Casting) -> Iterator[Casting]:
    yield use._replace(targets=(use.user,), member=use.caster)


def _missile(magic: BlockMagic[Any], use: Casting) -> Iterator[Casting]:
    for seen in () if use.user.foes else targets_of(magic.battle, use.user, use.ability.range):
        yield use._replace(targets=(seen.subject,), distance=seen.distance)


def _models(uses: Iterable[Casting]) -> Iterator[Casting]:
    for use in uses:
        for member in use.targets[0].standing:
            yield use._replace(member=member)
            if champion_stands(member):
                yield use._replace(member=member, detail=CHAMPION)


TARGETS = {
    "caster": _caster,
    "missile": _missile,
    "missile at a model": lambda magic, use: _models(_missile(magic, use)),
    "enemy model": lambda magic, use: _models(BlockMagic.targets["enemy"](magic, use)),
}


def before(box: Box, depth: float) -> Box:
    """A strip along a block's front."""
    x, y = box.point(0, box.half_depth + depth / 2)
    return Box(x, y, box.ux, box.uy, 2 * box.half_width, depth)


def is_kept_from_acting(unit: AlternatingUnit) -> bool:
    return STUPEFIED in unit.flags or SQUABBLING in unit.flags


def working_items(battle: MagicState, unit: AlternatingUnit) -> list[tuple[BlockMember, str]]:
    """Each magic item in a unit that still does something, with its bearer."""
    found = []
    for member in unit.standing:
        regiment = member.profile.regiment
        effects = (armed(regiment) if SPOILED in member.profile.words else regiment).kit.effects
        found += [
            (member, source.label)
            for effect in effects
            if effect.word not in USED_UP or battle.items_left(member, effect.word) > 0
            for source in effect.source.lineage
            if source.kind == ITEM
        ]
    return list(dict.fromkeys(found))


def _aimed_at(use: Casting) -> BlockMember:
    return use.member or use.targets[0].exposed


def _is_clear_in_front(battle: MagicState, use: Casting) -> bool:
    unit, box = use.targets[0], use.targets[0].shape
    if not isinstance(box, Box) or battle.sees_all_round(unit):
        return False
    strip = before(box, _CLEAR_IN_FRONT)
    return not any(other is not unit and overlap(strip, other.shape) for other in battle.units)


def _is_beast(_: MagicState, use: Casting) -> bool:
    profile = use.targets[0].exposed.profile
    return bool(profile.regiment.cavalry or profile.words & _BEASTS)


def _is_man_on_foot(_: MagicState, use: Casting) -> bool:
    member = _aimed_at(use)
    is_small = member.profile.regiment.unit_strength == 1 and not member.carried
    return member.character and is_small and not use.targets[0].fleeing


def _is_alive(_: MagicState, use: Casting) -> bool:
    profile = _aimed_at(use).profile
    return not (profile.words & _NOT_ALIVE or is_machine(profile.regiment))


def _is_able_to_charge(battle: MagicState, use: Casting) -> bool:
    unit = use.targets[0]
    is_stuck = unit.hazard or battle.is_emplaced(unit) or unit.any_has("held")
    return unit.is_ready and not (is_stuck or is_kept_from_acting(unit))


def _has_word(use: Casting, *words: str) -> bool:
    return any(word in m.profile.words for m in use.targets[0].standing for word in words)


CONDITIONS: Handlers = {
    "own unit": lambda _, use: use.target is use.user,
    "clear in front": _is_clear_in_front,
    "machine or chariot": lambda _, use: _has_word(use, "war machine", "chariot"),
    "no machine": lambda _, use: not _has_word(use, "war machine"),
    "has items": lambda battle, use: working_items(battle, use.targets[0]),
    "character": lambda _, use: _aimed_at(use).character,
    "no ward": lambda _, use: "ward" not in _aimed_at(use).profile.words,
    "beast": _is_beast,
    "man on foot": _is_man_on_foot,
    "able to charge": _is_able_to_charge,
    "living": _is_alive,
    "undead": lambda _, use: "crumbles" in _aimed_at(use).profile.words,
    "wounded": lambda _, use: _aimed_at(use).wounds % _aimed_at(use).wounds_each,
    "earthbound": lambda _, use: not (is_flying(use.targets[0]) or _has_word(use, "ethereal")),
    "not immune": lambda _, use: "immune" not in _aimed_at(use).profile.words,
}
