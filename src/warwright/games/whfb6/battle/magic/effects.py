"""What Warhammer's spells do, besides moving a unit and what every game's spells do."""

from __future__ import annotations

from typing import NamedTuple

from warwright.core.names import counted
from warwright.dice.notation import D3, D6
from warwright.games.whfb6.battle.magic.state import Casting, MagicState
from warwright.games.whfb6.battle.magic.targets import CHAMPION, before, working_items
from warwright.games.whfb6.battle.templates import (
    Struck,
    allot,
    deal_hits,
    hit_under,
    logged_template,
)
from warwright.games.whfb6.combat.shooting.artillery import middle_model
from warwright.games.whfb6.combat.shooting.sharing import TemplateHits
from warwright.tabletop.abilities.system import AnyActive, Handlers
from warwright.tabletop.blocks.alternating.blows import remove_slain_champion
from warwright.tabletop.blocks.alternating.fleeing import rally
from warwright.tabletop.blocks.alternating.melee import exchange_blows
from warwright.tabletop.blocks.alternating.spells import burst, give, hit, lay
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.blocks.melee import melee_of
from warwright.tabletop.blocks.units import BlockMember
from warwright.tabletop.engine.decisions import Question
from warwright.tabletop.geometry.measure import within
from warwright.tabletop.geometry.shapes import Box, circle, towards
from warwright.tabletop.geometry.templates import (
    LARGE_TEMPLATE,
    SMALL_TEMPLATE,
    LineTemplate,
    RoundTemplate,
    Template,
)
from warwright.tabletop.table.templates import ModelUnder, model_bases, units_under
from warwright.tabletop.table.terrain import Kind, Piece

SPOIL = Question("item to lose", "Which magic item of {unit} fails?")
TRAMPLE = Question("trample", "Which unit does {use} strike next?")

_WALL_DEPTH = 0.5
_FOR_GOOD = 5
_HALF_THE_TIME = 3
_GOES_ON = 4


class CarriedItem(NamedTuple):
    bearer: BlockMember
    name: str

    def __str__(self) -> str:
        return f"{self.bearer.name}: {self.name}"


def template_of(use: Casting) -> Template:
    """Through, or on, the target's middle model. A line starts just outside the caster's unit."""
    if use.ability.count == "around the caster":
        bases = model_bases(use.user)
        his = next((base for base in bases if base.owner is use.caster), bases[0]).shape
        return RoundTemplate(his.x, his.y, LARGE_TEMPLATE)
    its, ours = middle_model(model_bases(use.targets[0])).shape, use.user.shape
    if use.ability.count != "line":
        return RoundTemplate(its.x, its.y, SMALL_TEMPLATE)
    dx, dy, _ = towards(ours.x, ours.y, its.x, its.y)
    out, length = ours.extent(dx, dy) + 0.01, use.ability.range
    x, y = ours.x + dx * out, ours.y + dy * out
    return LineTemplate(x, y, x + dx * length, y + dy * length)


def models_hit(battle: MagicState, use: Casting) -> dict[AlternatingUnit, list[ModelUnder]]:
    """Those under a spell's template whom it can harm."""
    under, words = units_under(battle, template_of(use)), use.ability.harms
    if not words:
        return under
    harmed = {
        unit: [each for each in found if not each.model.owner.profile.words.isdisjoint(words)]
        for unit, found in under.items()
    }
    return {unit: found for unit, found in harmed.items() if found}


def _hit(battle: MagicState, use: Casting) -> int:
    """Returns the wounds lost."""
    if use.detail != CHAMPION:
        return hit(battle, use)
    unit = use.targets[0]
    troops, lost = unit.members[0], unit.members[0].champion_lost
    struck = Struck(troops, TemplateHits(covered=1), champion=True)
    deal_hits(battle, unit, [struck], battle.magic.hit_phrases(use), use.caster)
    lost = troops.champion_lost - lost
    if lost and troops.champion_lost < troops.wounds_each:
        words = use.ability.name, counted(lost, "wound"), unit
        battle.emit("spell", "{} deals {} to the champion of {}.", *words, unit=use.user)
    else:
        battle.emit_attack("spell", use.ability.name, use.user, unit, plural=False)
    remove_slain_champion(battle, unit)
    battle.remove_casualties()
    return lost


def _template(battle: MagicState, use: Casting) -> None:
    template, phrases = template_of(use), battle.magic.hit_phrases(use)
    drawn = logged_template(template)
    if isinstance(template, LineTemplate):
        under = units_under(battle, template)
        for unit, found in under.items():
            # The models are taken one by one, since a cannon's line hits only one in each rank.
            struck = [each for model in found for each in allot(battle, unit, template, [model])]
            deal_hits(battle, unit, struck, phrases, use.caster)
            battle.emit_attack("spell", use.ability.name, use.user, unit, plural=False, **drawn)
        touched = list(under)
    elif use.ability.harms:
        under = models_hit(battle, use)
        for unit, found in under.items():
            deal_hits(battle, unit, allot(battle, unit, template, found), phrases, use.caster)
            battle.emit_attack("spell", use.ability.name, use.user, unit, plural=False, **drawn)
        touched = list(under)
    else:
        touched, target = hit_under(battle, template, phrases, use.caster), use.targets[0]
        battle.emit_attack("spell", use.ability.name, use.user, target, plural=False, **drawn)
    for unit in touched:
        remove_slain_champion(battle, unit)
    battle.remove_casualties()


def _may_give(battle: MagicState, use: Casting) -> None:
    if use.targets[0].present and battle.roller.throw("spell", D6) <= _HALF_THE_TIME:
        give(battle, use)


def _wall(battle: MagicState, use: Casting) -> None:
    box = use.targets[0].shape
    assert isinstance(box, Box)
    # It stands a little way off, so that a unit which only turns about does not touch it.
    strip = before(box, _WALL_DEPTH).moved(box.ux * _WALL_DEPTH / 2, box.uy * _WALL_DEPTH / 2)
    lay(battle, use, Kind(use.ability.name, "marker"), strip)


def _wind(battle: MagicState, use: Casting) -> None:
    give(battle, use)
    active, ground = battle.magic.in_play[-1], Kind(use.ability.name, "storm", "difficult")
    active.piece = Piece(ground, use.user.shape, against=use.side.other, holder=use.side)
    follow_caster(battle, active)


def follow_caster(battle: MagicState, active: AnyActive) -> None:
    """Centre a spell's piece of ground on the unit that the spell is on."""
    assert active.piece
    assert active.unit
    shape = active.unit.shape
    active.piece.shape = circle(shape.x, shape.y, active.ability.range)
    battle.lay(active.piece)


def _spoil(battle: MagicState, use: Casting) -> None:
    unit = use.targets[0]
    items = [CarriedItem(*each) for each in working_items(battle, unit)]
    item = battle.choose(unit.side, SPOIL, items, unit=unit)
    for_good = battle.roller.throw("spell", D6) >= _FOR_GOOD
    spell = battle.prepared.spellbook.spoiling(use.ability, item.name, for_good)
    give(battle, use._replace(ability=spell, member=item.bearer))
    battle.emit("spell", "{} fails {}.", item.name, "for good" if for_good else "for a turn")


def _re_rolls(battle: MagicState, use: Casting) -> None:
    left = battle.re_rolls.get(use.side, 0) + battle.roller.throw("re-rolls", D3)
    battle.re_rolls[use.side] = left
    battle.emit("spell", "{} has re-rolls for this turn: {}.", use.side.name, left, unit=use.user)


def fleeing_near(battle: MagicState, use: Casting) -> list[AlternatingUnit]:
    near = (u for u in battle.own(use.side) if within(u.shape, use.user.shape, use.ability.range))
    return [unit for unit in near if unit.fleeing and not unit.foes]


def _rally_all(battle: MagicState, use: Casting) -> None:
    for unit in fleeing_near(battle, use):
        rally(battle, unit)


def _steal(battle: MagicState, use: Casting) -> None:
    """A caster who has all his Wounds gains one more than he started with."""
    caster = use.caster
    if not _hit(battle, use):
        return
    if caster.wounds == caster.full_wounds == caster.wounds_each:
        regiment = caster.profile.own.regiment
        stats = regiment.stats._replace(w=regiment.stats.w + 1)
        battle.change_profile(caster, battle.attack_cache.profile(regiment._replace(stats=stats)))
        caster.wounds_each = caster.full_wounds = stats.w
    if caster.wounds % caster.wounds_each:
        battle.heal(caster, 1)
        battle.emit("spell", "{} ({}) gains a Wound.", caster.name, use.side.name, unit=use.user)


def _strike(battle: MagicState, use: Casting) -> None:
    unit = use.targets[0]
    exchange_blows(battle, melee_of(unit), only=unit)
    battle.remove_casualties()


def _warpath(battle: MagicState, use: Casting) -> None:
    struck, side = [use.targets[0]], use.side.other
    hit(battle, use)
    while side is not use.side:
        face = battle.roller.throw("spell", D6)
        side = side if face >= _GOES_ON else use.side
        units = [unit for unit in battle.own(side) if unit not in struck and not unit.foes]
        if 1 < face < _GOES_ON or not units:
            return
        struck.append(battle.choose(side.other, TRAMPLE, units, use=use))
        hit(battle, use.at(struck[-1]))


EFFECTS: Handlers = {
    "hit": _hit,
    "template": _template,
    "may give": _may_give,
    "wall": _wall,
    "wind": _wind,
    "spoil": _spoil,
    "re-rolls": _re_rolls,
    "rally": lambda battle, use: rally(battle, use.targets[0]),
    "rally all": _rally_all,
    "steal": _steal,
    "strike": _strike,
    "warpath": _warpath,
}


def _fall(battle: MagicState, active: AnyActive) -> None:
    if battle.roller.throw("spell", D6) <= _HALF_THE_TIME:
        assert active.piece
        active.strength += 1
        active.piece.note = f"{active.strength} markers"
        battle.emit("spell", "{} now has {}.", active.ability.name, active.piece.note)
    else:
        battle.magic.end(active)
        burst(battle, active.use, active.strength)


def _shake_off(battle: MagicState, active: AnyActive) -> None:
    unit = active.unit
    if unit and unit.side is battle.active and battle.passes_leadership(unit, "Leadership"):
        battle.magic.end(active)
        battle.emit("spell", "{} shakes off {}.", unit, active.ability.name, unit=unit)


RECURRENCES = {"fall": _fall, "shake off": _shake_off}
