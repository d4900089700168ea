"""What Armies of Arcana supplies to the commands."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from warwright.games.arcana.combat import chances, magic, round
from warwright.games.arcana.pricing import formula as pricing
from warwright.games.arcana.units import card, muster, unplayed, words
from warwright.protocol import Asking, Cast, Rules, later

if TYPE_CHECKING:
    from warwright.combat.state import Side
    from warwright.combat.steps import Melee
    from warwright.core.armies.audit import Force
    from warwright.core.rules.notes import Notes
    from warwright.lab.matches.tally import Arena


def _spell(cast: Cast[muster.Regiment], notes: Notes) -> Melee:
    from warwright.games.arcana.combat.spell_odds import spell_attack

    return spell_attack(cast, notes)


def _arena(forces: Mapping[Side, Force[muster.Regiment]], notes: Notes) -> Arena:
    from warwright.games.arcana.battle.turn import Arena

    return Arena(forces, notes)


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
    lists=later("warwright.games.arcana.importing.lists", "LISTS"),
    forms=later("warwright.games.arcana.form", "FORMS"),
    duels=later("warwright.games.arcana.combat.duels", "DUELS"),
    arena=_arena,
    unplayed=unplayed.in_battle,
    formula=later("warwright.games.arcana.pricing.designs", "FORMULA"),
)
