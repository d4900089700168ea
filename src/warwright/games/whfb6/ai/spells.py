"""What each of Warhammer's spells is worth in points, if it takes effect."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import ClassVar

from warwright.combat.morale import chance_of_reaching
from warwright.games.whfb6.battle.magic.effects import fleeing_near, models_hit
from warwright.games.whfb6.battle.magic.moving import enemies_in_sight
from warwright.games.whfb6.battle.magic.rules import MagicRules
from warwright.games.whfb6.battle.magic.state import Casting
from warwright.games.whfb6.battle.magic.targets import CHAMPION
from warwright.tabletop.abilities.system import AnyActive
from warwright.tabletop.ai.blocks.forecasts import Forecaster, MeleeTerms
from warwright.tabletop.ai.blocks.spells import (
    SpellEvaluator,
    burst_worth,
    give_worth,
    hit_worth,
    move_worth,
)
from warwright.tabletop.blocks.alternating.spells import dice_of
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.geometry.measure import gap, rough_gap
from warwright.tabletop.geometry.shapes import Box

_FOR_GOOD = 2.5
"""What a spell that never ends is worth, against one that lasts a turn."""
_REMAINS = 1.5
"""The same for one that remains in play."""
_HINDERED = 0.06
"""The share of its value that a unit loses by being slowed or halted, when an enemy is near."""
_RALLIED = 0.5
"""The share of its value that a fleeing unit gains by rallying at once."""
_ESCAPE = 0.6
"""The share of his worth that a wizard gains by flying out of a combat."""
_SPARE_WOUND = 0.2
"""The share of his worth that he gains with one more Wound."""
_CHAMPION = 2.0
"""What a champion is worth, against one of his troops."""
_STRANDED = 0.15
"""The share of its value that a unit loses by rushing into reach of the enemy."""
_RE_ROLLS, _ITEM = 6.0, 8.0
_WARPATH = 1.6
"""Its hits, against those on its first target."""
_SLOWING = frozenset({"half move", "held", "move"})
_UNFORECAST = {"dying blows": 0.04, "to tests": 0.03, "cannot shoot": 0.15, "fires on": 0.08}
"""For the words that no forecast reads, the share of a unit's value that each is worth."""


def _signed(use: Casting, worth: float) -> float:
    """The worth of harm to a spell's target."""
    return -worth if use.targets[0].side is use.side else worth


def _hindrance(evaluator: WarhammerSpellEvaluator, use: Casting) -> float:
    unit = use.targets[0]
    enemy = evaluator.battle.nearest_enemy(unit)
    is_near = enemy and rough_gap(unit.shape, enemy.shape) < 2 * evaluator.speed(unit)
    return _signed(use, _HINDERED * evaluator.value(unit)) if is_near and unit.is_ready else 0.0


def _give(evaluator: WarhammerSpellEvaluator, use: Casting) -> float:
    spell, worth = (
        use.ability,
        give_worth(evaluator, use) if len(use.ability.kit.effects) > 1 else 0,
    )
    words = {effect.word for effect in spell.kit.effects}
    if words & _SLOWING:
        worth += _hindrance(evaluator, use)
    if not worth:
        share = sum([each for word, each in _UNFORECAST.items() if word in words])
        is_idle = "fires on" in words and not evaluator.reach(use.targets[0])
        worth = 0.0 if is_idle else share * evaluator.value(use.targets[0])
    if not evaluator.turns_left:
        return worth
    return worth * (_REMAINS if spell.remains else 1.0 if spell.until else _FOR_GOOD)


def _hit(evaluator: WarhammerSpellEvaluator, use: Casting) -> float:
    """A spell that strikes again is taken to do so once."""
    again = use.ability.again and evaluator.turns_left
    worth = hit_worth(evaluator, use) * (2 if again else 1)
    return worth * _CHAMPION if use.detail == CHAMPION else worth


def _template(evaluator: WarhammerSpellEvaluator, use: Casting) -> float:
    phrases = evaluator.battle.magic.hit_phrases(use)
    return sum(
        evaluator.cost_of_hits(each.model.owner, 1.0 if each.covered else 0.5, phrases)
        * (-1 if unit.side is use.side else 1)
        for unit, found in models_hit(evaluator.battle, use).items()
        for each in found
    )


def _strike(evaluator: WarhammerSpellEvaluator, use: Casting) -> float:
    unit = use.targets[0]
    foe = next(iter(unit.foes))
    ours, theirs = evaluator.appraise(unit), evaluator.appraise(foe)
    terms = MeleeTerms("front", 0, rounds=(1.0,))
    _, dealt = evaluator.forecaster.melee(ours.summary, theirs.summary, terms)
    return theirs.cost_of(dealt.share * theirs.wounds)


def _charge_worth(
    evaluator: SpellEvaluator, unit: AlternatingUnit, enemy: AlternatingUnit
) -> float:
    its = enemy.shape
    facing = its.arc_of(*unit.shape.front) if isinstance(its, Box) else "front"
    won, lost = evaluator.clash(unit, enemy, facing)
    return won - lost


def _move_or_charge(evaluator: WarhammerSpellEvaluator, use: Casting) -> float:
    unit, inches = use.targets[0], dice_of(use.ability.inches).mean
    near = (
        e for e in enemies_in_sight(evaluator.battle, unit) if gap(unit.shape, e.shape) < inches
    )
    return max([move_worth(evaluator, use), *(_charge_worth(evaluator, unit, e) for e in near)])


def rush_worth(evaluator: WarhammerSpellEvaluator, use: Casting, goal: AlternatingUnit) -> float:
    unit = use.targets[0]
    if goal.side is unit.side:
        return 0.0
    arrives = chance_of_reaching(dice_of(use.ability.inches), gap(unit.shape, goal.shape))
    charge = arrives * _charge_worth(evaluator, unit, goal) if arrives else 0.0
    # It cannot stop short, and may be left alone where the enemy can charge it.
    inches = gap(unit.shape, goal.shape) - dice_of(use.ability.inches).mean
    is_stranded = inches < evaluator.speed(goal) + 2 and evaluator.chance_of_reply(unit.side)
    moving = -_STRANDED * evaluator.value(unit) if is_stranded else move_worth(evaluator, use)
    return charge + (1 - arrives) * moving


def _rush(evaluator: WarhammerSpellEvaluator, use: Casting) -> float:
    seen = enemies_in_sight(evaluator.battle, use.targets[0])
    goals = seen[: 2 if "hunt" in use.ability.does else 1]
    return max((rush_worth(evaluator, use, goal) for goal in goals), default=0.0)


def _fly(evaluator: WarhammerSpellEvaluator, use: Casting) -> float:
    """A wizard flies out of a combat, and a lone hero into one."""
    unit, member = use.targets[0], use.member
    assert member
    if unit.foes:
        is_frail = member in evaluator.battle.wizards and member.profile.regiment.stats.a == 1
        return _ESCAPE * member.cost if is_frail else 0.0
    return _move_or_charge(evaluator, use) if unit.models == 1 else 0.0


def _times(share: float, worth: Callable[..., float]) -> Callable[..., float]:
    return lambda *arguments: share * worth(*arguments)


def _steal(evaluator: WarhammerSpellEvaluator, use: Casting) -> float:
    return _hit(evaluator, use) + _SPARE_WOUND * use.caster.cost


def _rally(evaluator: WarhammerSpellEvaluator, use: Casting) -> float:
    return _RALLIED * evaluator.value(use.targets[0])


def _rally_all(evaluator: WarhammerSpellEvaluator, use: Casting) -> float:
    return _RALLIED * sum(map(evaluator.value, fleeing_near(evaluator.battle, use)))


class WarhammerSpellEvaluator(SpellEvaluator):
    battle: MagicRules
    effect_worths: ClassVar[Mapping[str, Callable[..., float]]] = {
        **SpellEvaluator.effect_worths,
        "give": _give,
        "hit": _hit,
        "template": _template,
        "may give": _times(0.5, _hindrance),
        "wall": _hindrance,
        "wind": _give,
        "spoil": lambda *_: _ITEM,
        "re-rolls": lambda *_: _RE_ROLLS,
        "rally": _rally,
        "rally all": _rally_all,
        "steal": _steal,
        "strike": _strike,
        "warpath": _times(_WARPATH, hit_worth),
        "move or charge": _move_or_charge,
        "rush": _rush,
        "hunt": _rush,
        "fly": _fly,
        "startle": _hindrance,
    }

    def __init__(self, battle: MagicRules, forecasts: Forecaster) -> None:
        super().__init__(battle, forecasts)
        self._spell_worths: dict[Casting, float] = {}
        self._valued_at: object = None

    def spell_worth(self, use: Casting) -> float:
        """Worths are kept until something on the table changes."""
        units = self.battle.units
        now = self.battle.phases_begun, [(u.shape, u.wounds, u.profiles, u.fleeing) for u in units]
        if now != self._valued_at:
            self._spell_worths, self._valued_at = {}, now
        if use not in self._spell_worths:
            self._spell_worths[use] = super().spell_worth(use)
        return self._spell_worths[use]

    def lasting_worth(self, active: AnyActive) -> float:
        """What a spell in play has still to bring to its caster's side."""
        unit, spell = active.unit, active.ability
        if unit is None:
            is_wall = "wall" in spell.does
            if is_wall and not active.use.targets[0].present:
                return 0.0
            return (_hindrance if is_wall else burst_worth)(self, active.use)
        if spell.hit_with:
            return hit_worth(self, active.use._replace(targets=(unit,)))
        now = self.appraise(unit).summary
        under, own = (
            self.prospects(unit, now._replace(snapshot=now.snapshot._replace(profiles=profiles)))
            for profiles in (unit.profiles, tuple(profile.own for profile in unit.profiles))
        )
        return abs(under - own)
