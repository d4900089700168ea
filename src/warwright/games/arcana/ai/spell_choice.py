"""The spells open to a wizard, what each would gain, and what its power is worth if kept."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import Any

from warwright.games.arcana.ai.spell_values import lands
from warwright.games.arcana.battle.magic.effects import VERBS
from warwright.games.arcana.battle.magic.harming import save_number
from warwright.games.arcana.battle.magic.targets import AIMS, Casting, Outlook, under, with_victims
from warwright.games.arcana.battle.state import ArcanaBattle
from warwright.games.arcana.battle.units import ArcanaMember, ArcanaUnit
from warwright.games.arcana.units.spells import Spell
from warwright.tabletop.engine.old import Option

MOST_OFFERED = 6
"""More power than this past what is needed is never on offer, to keep the choices few."""

_HIGHEST_LEVEL = 3
_PATIENCE = 0.9
"""The share of a spell's worth that is counted on for each turn of waiting."""


def effect_of(battle: ArcanaBattle, casting: Casting) -> float:
    """The points that a spell gains if it is not resisted."""
    return sum([VERBS[verb].worth(battle, casting) for verb in casting.spell.does])


class Repertoire:
    """One wizard's lore as the table now stands. Each casting is valued once, when asked."""

    def __init__(self, battle: ArcanaBattle, home: ArcanaUnit, caster: ArcanaMember) -> None:
        self.battle, self.home, self.caster = battle, home, caster
        self._view = Outlook(battle, home)
        self._lore = battle.profiles.lores.get(caster.lore, [])
        self._effects: dict[Casting, float] = {}

    def offers(self) -> Iterator[Any]:
        """Every spell at every target, with each amount of power that changes what it does."""
        power = self.caster.power
        for spell in self._lore:
            for aimed in self._aims(spell) if spell.level <= power else ():
                extra = self._useful(aimed) if power > spell.level else 0
                for spent in range(spell.level, min(power, spell.level + extra) + 1):
                    casting = aimed._replace(power=spent)
                    yield Option(casting, partial(self._gain, casting), aimed.distance, spent)

    def rate_if_kept(self, enough: float) -> float:
        """The points for each point of power of the best spell that it cannot yet afford.

        It looks no further once one gives `enough`.
        """
        best = 0.0
        for spell in sorted(self._lore, key=lambda spell: "enchant" in spell.does):
            cost = _HIGHEST_LEVEL if spell.grows and spell.creature else spell.level
            wait = cost - self.caster.power
            if not 0 < wait < self.battle.turns_left + (not spell.lasts and not spell.creature):
                continue
            aims = list(self._aims(spell))
            if "enchant" in spell.does:
                # Each of these takes a forecast, so one target has to stand for all.
                aims = sorted(aims, key=self._promise)[-1:]
            for aimed in aims:
                best = max(best, self._gain(aimed._replace(power=cost)) * _PATIENCE**wait / cost)
            if best >= enough:
                break
        return best

    def _promise(self, aimed: Casting) -> tuple[bool, bool, float]:
        unit = aimed.target or self.home
        as_meant = aimed.spell.is_blessing == (unit.side is self.home.side)
        return as_meant, bool(unit.foes), unit.points

    def _aims(self, spell: Spell) -> Iterator[Casting]:
        bare = Casting(spell, self.caster, self.home, spell.level)
        for aimed in AIMS[spell.target](self._view, bare):
            yield from with_victims(self._view, aimed) if spell.victims else (aimed,)

    def _useful(self, aimed: Casting) -> int:
        """The most extra power that enlarges a spell, or lowers a Unit Save against it."""
        spell, battle = aimed.spell, self.battle
        if spell.grows:
            return MOST_OFFERED
        if spell.save not in ("unit", "unwilling"):
            return 0
        struck = under(battle, aimed.place) if aimed.place else filter(None, [aimed.target])
        saves = [
            save_number(battle.evaluator.attack_cache, spell, unit, None, spell.level)
            for unit in struck
            if unit.side is not self.home.side
        ]
        return max([0, *saves])

    def _gain(self, casting: Casting) -> float:
        spell = casting.spell
        alike = casting if spell.grows or casting.place else casting._replace(power=spell.level)
        if alike not in self._effects:
            self._effects[alike] = effect_of(self.battle, alike)
        effect = self._effects[alike]
        return effect and effect * lands(self.battle, casting, casting.target)
