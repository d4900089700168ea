"""What Armies of Arcana supplies to the commands."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from warwright.games.arcana import card, chances, magic, muster, pricing, round, words
from warwright.protocol import Asking, Cast, Duels, Lists, Rules

if TYPE_CHECKING:
    from warwright.combat.state import Side
    from warwright.combat.steps import Melee
    from warwright.core.audit import Force
    from warwright.core.forms import Forms
    from warwright.core.formulas import Formula
    from warwright.core.notes import Notes
    from warwright.tabletop.batch import Arena


def _lists() -> Lists[muster.Regiment]:
    from warwright.games.arcana.lists import LISTS

    return LISTS


def _forms() -> Forms[muster.Regiment]:
    from warwright.games.arcana.form import FORMS

    return FORMS


def _spell(cast: Cast[muster.Regiment], notes: Notes) -> Melee:
    from warwright.games.arcana.spell_odds import spell_attack

    return spell_attack(cast, notes)


def _duels() -> Duels[muster.Regiment]:
    from warwright.games.arcana.duels import DUELS

    return DUELS


def _arena(forces: Mapping[Side, Force[muster.Regiment]], notes: Notes) -> Arena:
    from warwright.games.arcana.battle.turn import Arena

    return Arena(forces, notes)


def _formula() -> Formula:
    from warwright.games.arcana.designs import FORMULA

    return FORMULA


RULES = Rules(
    vocabulary=words.VOCABULARY,
    muster=muster.muster,
    card=card.card,
    price=pricing.price,
    attacks=round.attacks,
    fight=round.fight,
    chances={
        "charge": Asking(chances.charge, ("unit", "distance")),
        "morale": Asking(chances.morale, ("unit|needs",), ("lost", "against", "modifier")),
        "cast": Asking(magic.cast, ("spell|needs",), ("unit", "power", "enemy_power", "against")),
    },
    spell=_spell,
    lists=_lists,
    forms=_forms,
    duels=_duels,
    arena=_arena,
    formula=_formula,
)
