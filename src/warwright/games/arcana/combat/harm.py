"""The dice of a spell that does harm, for `odds` and for battles alike."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from warwright.combat.situation import Situation
from warwright.combat.state import Side
from warwright.core.rules.effects import Effects
from warwright.core.rules.notes import Notes
from warwright.core.units.designs import Design, Unit
from warwright.dice.notation import D6, Dice
from warwright.dice.rolls import HIT, NOTHING, Then, Tree, repeat, roll, score
from warwright.games.arcana.combat.attacks import Blow
from warwright.games.arcana.combat.combatant import Combatant
from warwright.games.arcana.combat.morale import feels_fear, morale_test
from warwright.games.arcana.units.muster import Regiment, muster

if TYPE_CHECKING:
    from warwright.games.arcana.units.spells import Spell

GUSTS = {1: 1, 2: 1, 3: 4, 4: 4, 5: 4, 6: 6}
"""How many D3s of hits a Blizzard deals, for each face of its die."""
MOST_IN_CONTACT = 4
BETRAYAL = -4

_STATS = {"Move": 0, "Wounds": 1, "Armour": 0, "Magic": 0, "Morale": 7}
_BOLT_STEP = 3


def bare_blow(attack: str, notes: Notes, number: int = 1, *, missile: bool = False) -> Blow:
    """An attack that belongs to no model, and so has no model's abilities."""
    record = {"stats": _STATS, **({"missile": f'1" {attack}'} if missile else {"melee": attack})}
    design = Design(notes.book.game, "Spell", "rules-spells.toml", record, stand_in=True)
    regiment = muster(Unit(design, design.name), notes.book)
    unit = Combatant(regiment, Side.A, Situation(missile=missile), notes, arrayed=False)
    (choice,) = regiment.model.missile if missile else regiment.model.melee
    return Blow(unit, regiment, choice, choice[0], number, {})


def armour_of(unit: Combatant, member: Regiment) -> tuple[int, int]:
    """A model's ordinary armour in melee and its fixed, as spells have left them."""
    return unit.armour(member, unit.effects(member, 1))


def times(
    spell: Spell, unit: Combatant, member: Regiment, *, power: int, distance: float, models: int
) -> int:
    """How many times a spell's hits are thrown. `models` are its victims, or those in contact."""
    if spell.per == "armour":
        return max(member.model.armour, member.model.fixed or 0)
    if spell.per == "troop armour":
        return armour_of(unit, member)[0]
    by_what = {
        "power": power,
        "3 inches": 1 + int(distance / _BOLT_STEP),
        "victim": models,
        "contact": min(models, MOST_IN_CONTACT),
    }
    return by_what.get(spell.per, 1)


def in_contact(front: float, theirs: float, models: int) -> int:
    """The enemies that touch a base: those along its front, and one at each corner."""
    return min(models, int(front // theirs) + 2)


def hits(spell: Spell, die: Tree, count: int, *, loose: bool, again: bool = False) -> Tree:
    """All its hits. `die` is one, and `loose` says that the target skirmishes."""
    each = Dice.parse(spell.later if again and spell.later else spell.hits)
    dice = Dice(each.sides * count, each.plus * count)
    halved = spell.halved and loose
    tree = roll("hits", dice, lambda n: repeat(-(-n // 2) if halved else n, die))
    # As one blow, the wounds cannot pass to another model.
    return Then(tree, score) if spell.target == "enemy model" else tree


def burning(armour: int) -> Tree:
    """One model's roll against Burning Iron."""
    return roll("Burning Iron", D6, lambda face: HIT if face <= armour else NOTHING)


def judgement(morale: int) -> Tree:
    """Hammer of Judgement: one blow, of a wound for each point by which a test is failed."""
    return morale_test(morale)


def betrayal(morale: int, fear: int) -> Tree:
    """The riders thrown. `morale` is their own, less what this turn's wounds take from it."""
    return morale_test(morale - fear + BETRAYAL)


def fear_of(own: Effects, enemies: Sequence[Effects]) -> int:
    """What the enemies that a model is fighting take from its Morale by being Fearsome."""
    if not enemies or not feels_fear(own):
        return 0
    return max(own.highest("dread") or 0, *(enemy.highest("fearsome") or 0 for enemy in enemies))


def is_ridden(unit: Combatant, member: Regiment) -> bool:
    by_build = member.profile.mount is not None or member.profile.role == "vehicle"
    lone_monster = member.profile.role == "monster" and member.models == 1
    carries = lone_monster and member is unit.members[0] and len(unit.members) > 1
    return by_build or carries or unit.effects(member, 1).has("mounted")
