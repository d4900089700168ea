"""Whom each character and each monster in a melee strikes, as their owners choose."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from warwright.games.arcana.battle.state import ArcanaBattle
from warwright.games.arcana.battle.units import ArcanaMember, ArcanaUnit
from warwright.games.arcana.combat.pairing import pair_off
from warwright.tabletop.blocks.melee import melee_of
from warwright.tabletop.engine.decisions import Question

DUEL = Question("duel", "Who takes on whom?", "routine")
HUNT = Question("strike troops or characters", "Does {unit} strike the troops of {foe}?")
PREY = Question("monster's prey", "Which character does {monster} strike?", "routine")


class Duel(NamedTuple):
    character: ArcanaMember
    opponent: ArcanaMember

    def __str__(self) -> str:
        return f"{self.character.name} takes on {self.opponent.name}"


def in_reach(unit: ArcanaUnit, foe: ArcanaUnit) -> list[ArcanaMember]:
    """The characters of a unit who stand where one enemy is.

    They are in the front rank, of which one model is on each flank and none at the rear.
    """
    side, characters = unit.foes[foe], unit.characters
    if side == "flank":
        corner = [each for each, its in unit.foes.items() if its == side].index(foe)
        return characters[corner : corner + 1]
    return characters if side == "front" else []


def opponents_of(
    battle: ArcanaBattle, engaged: Iterable[ArcanaUnit]
) -> dict[ArcanaMember, ArcanaMember]:
    """Each character's opponent in this melee phase."""
    opponents: dict[ArcanaMember, ArcanaMember] = {}
    seen: list[ArcanaUnit] = []
    for unit in engaged:
        if unit.characters and unit not in seen:
            seen += (melee := melee_of(unit))
            opponents |= _pair_off(battle, melee)
    return opponents


def _pair_off(battle: ArcanaBattle, melee: list[ArcanaUnit]) -> dict[ArcanaMember, ArcanaMember]:
    rivals: dict[ArcanaMember, list[ArcanaMember]] = {c: [] for u in melee for c in u.characters}
    troops: dict[ArcanaMember, list[ArcanaMember]] = {character: [] for character in rivals}
    for unit in melee:
        for foe in () if unit.fleeing else unit.front_first(unit.foes):
            others = [member for member in foe.standing if not member.character]
            for character in in_reach(unit, foe):
                rivals[character] += in_reach(foe, unit) + _monsters(foe)
                troops[character] += [m for m in others[:1] if not m.profile.is_monster]
    if any(rivals.values()):
        battle.notes.use("duels")
    if len(rivals) > 2 and any(rivals.values()):
        battle.notes.use("pairing-off")

    def choose(pairs: list[tuple[ArcanaMember, ArcanaMember]]) -> Duel:
        return battle.choose(pairs[0][0].side, DUEL, [Duel(*pair) for pair in pairs])

    sides = [[c for c in rivals if c.side is side] for side in (battle.first, battle.first.other)]
    return pair_off(sides, rivals.__getitem__, troops.__getitem__, lambda m: m.models, choose)


def _monsters(unit: ArcanaUnit) -> list[ArcanaMember]:
    return [m for m in unit.members if m.profile.is_monster and m.wounds and not m.character]


def prey_of(
    battle: ArcanaBattle, unit: ArcanaUnit, foe: ArcanaUnit
) -> Iterator[tuple[ArcanaMember, ArcanaMember]]:
    """Each monster that its owner sets on one of an enemy's characters, with that character."""
    for monster in _monsters(unit):
        if characters := in_reach(foe, unit):
            battle.notes.use("duels")
            about, options = {"unit": unit, "foe": foe}, ("troops", "characters")
            if (
                foe.exposed.character
                or battle.choose(unit.side, HUNT, options, **about) != "troops"
            ):
                yield monster, battle.choose(unit.side, PREY, characters, monster=monster)
