"""What The Ninth Age supplies to the commands."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from warwright.games.t9a.combat import chances, round
from warwright.games.t9a.pricing import published
from warwright.games.t9a.units import card, muster, unplayed, words
from warwright.protocol import Asking, Rules, later

if TYPE_CHECKING:
    from warwright.combat.state import Side
    from warwright.core.armies.audit import Force
    from warwright.core.fields import Fields
    from warwright.core.rules.notes import Notes
    from warwright.lab.matches.tally import Arena


def _arena(forces: Mapping[Side, Force[muster.Regiment]], notes: Notes) -> Arena:
    from warwright.games.t9a.battle.turn import Arena

    return Arena(forces, notes)


def _has_spoils(fields: Fields) -> bool:
    return fields.choice("objective", ("spoils of war", "none"), "spoils of war") != "none"


RULES = Rules(
    vocabulary=words.VOCABULARY,
    muster=muster.muster,
    card=card.card,
    price=published.price,
    attacks=round.attacks,
    fight=round.fight,
    chances={
        "charge": Asking(chances.charge, ("unit", "distance"), ("modifier",)),
        "morale": Asking(chances.morale, ("unit|needs",), ("lost", "against", "modifier")),
        "cast": Asking(chances.cast, ("spell|needs", "power"), ("enemy_power", "modifier")),
    },
    lists=later("warwright.games.t9a.importing.lists", "LISTS"),
    forms=later("warwright.games.t9a.form", "FORMS"),
    duels=later("warwright.games.t9a.combat.duels", "DUELS"),
    arena=_arena,
    unplayed=unplayed.unplayed,
    scenario_keys=_has_spoils,
)
