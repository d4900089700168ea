"""What an ability `needs` of its target."""

from __future__ import annotations

from functools import partial

from warwright.games.aos3.battle.abilities.effects import models_across
from warwright.games.aos3.battle.battleplans.scoring import contests
from warwright.games.aos3.battle.state import SigmarBattle
from warwright.games.aos3.battle.units import SigmarUse
from warwright.tabletop.abilities.system import Handlers
from warwright.tabletop.geometry.measure import gap


def _can_hear(battle: SigmarBattle, use: SigmarUse) -> bool:
    return not (battle.endless_spells and battle.profile(use.targets[0]).has("shrieked"))


def _was_struck(how: str, _: SigmarBattle, use: SigmarUse) -> bool:
    target, user, weapons = use.targets[0], use.user, use.ability.rule.numbers.get("by_weapons")
    if how == "wounded by it" and not weapons:
        return target in user.wounded_units
    blows = (name for unit, kind, name in user.struck if unit is target and kind == how)
    return any(not weapons or name in weapons for name in blows)


def _is_nearest(battle: SigmarBattle, use: SigmarUse) -> bool:
    """Of those on its side that the user can see."""
    user, target = use.user, use.targets[0]
    inches = gap(user.shape, target.shape)
    rivals = (unit for unit in battle.own(target.side) if unit is not user)
    return not any(gap(user.shape, u.shape) < inches and battle.sees(user, u) for u in rivals)


def _has_shield(battle: SigmarBattle, use: SigmarUse) -> bool:
    unit = use.targets[0]
    if unit.prepared.hero and not unit.profile.has("shield"):
        battle.notes.use("answer-battle-shields")
    return "shield" in unit.prepared.words


CONDITIONS: Handlers = {
    "not in combat": lambda _, use: not use.targets[0].foes,
    "in combat": lambda _, use: use.targets[0].foes,
    "charged": lambda _, use: use.targets[0].charging,
    "raging": lambda _, use: use.targets[0].raging,
    "wounded": lambda _, use: use.targets[0].suffered,
    **{how: partial(_was_struck, how) for how in ("hit by it", "wounded by it")},
    "attacked by it": lambda _, use: use.targets[0] in use.user.attacked,
    "yet to fight": lambda _, use: not use.targets[0].fought,
    "mounted": lambda _, use: use.targets[0].prepared.mounted,
    "wizard": lambda _, use: use.targets[0].prepared.wizard,
    "no wizard": lambda _, use: not use.targets[0].prepared.wizard,
    "hearing": _can_hear,
    "not terrified": lambda battle, use: not battle.has(use.targets[0], "terrified"),
    "passed across": lambda _, use: models_across(use.user, use.targets[0]),
    "nearest": _is_nearest,
    "at an objective": lambda battle, use: contests(battle, use.targets[0]),
    "shield": _has_shield,
}
