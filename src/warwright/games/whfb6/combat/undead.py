"""An army book's undead, who crumble each turn once their General is dead."""

from __future__ import annotations

from warwright.combat.counts import Count, pick
from warwright.combat.state import State
from warwright.combat.steps import Step
from warwright.combat.turns import goes_on
from warwright.core.errors import refuse
from warwright.dice.notation import TWO_D6
from warwright.dice.rolls import Tree, roll, score
from warwright.games.whfb6.combat.combatant import FIRST_ROUND, Combatant
from warwright.games.whfb6.combat.morale import leadership

_CANNOT_FAIL = max(TWO_D6.chances)


def crumble_roll(needs: int) -> Tree:
    """The wounds that the troops lose as their turn starts."""
    return roll("Leadership", TWO_D6, lambda shown: score(max(shown - needs, 0)))


def crumbling(unit: Combatant) -> list[Step]:
    """The steps of that test in a fight, if the unit's line says `general slain`."""
    troops, notes = unit.regiment, unit.notes
    if not troops.kit.says("bound") or troops.is_character:
        return []
    effects = unit.effects(troops, FIRST_ROUND, also={"army book": troops.from_an_army_book})
    if not effects.has("bound"):
        return []
    if not effects.has("general slain"):
        sentence = f'that of {unit.name} lives; add "general slain" to have them crumble each turn'
        notes.assume("general", sentence)
        return []
    if unit.kit.says("commands") or unit.kit.says("general"):
        cause = 'says "general slain", and also that the General is in it or near it'
        raise refuse(troops.unit.place, cause, "Keep one of the two.")
    notes.assume("general", f"that of {unit.name} is dead, so they crumble as their turns start")
    notes.use("death-of-the-general")
    best = leadership(unit)

    def reads(state: State) -> tuple[Count]:
        return (pick(goes_on(state) > 0, best(state), _CANNOT_FAIL),)

    return unit.track.lose("Death of the General", reads, crumble_roll, among=[0])
