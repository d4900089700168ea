"""Re-rolls of a single die, which go to the first roll that fails."""

from __future__ import annotations

from warwright.dice.rolls import Repeat, Roll, Score, Total, Tree
from warwright.games.aos3.battle.state import SigmarBattle
from warwright.games.aos3.battle.units import SigmarUnit
from warwright.games.aos3.units.battle_words import SINGLE_REROLLS

_OF_AN_ARMY = "spare re-roll"
REROLL_WORDS = ("one re-roll", _OF_AN_ARMY, *SINGLE_REROLLS)


class SingleRerolls:
    """Throws the dice of one unit's attacks, with the re-rolls that it and its targets have."""

    def __init__(self, battle: SigmarBattle, unit: SigmarUnit, *, missile: bool) -> None:
        self._battle, self._unit = battle, unit
        facts = {"missile": missile, "melee": not missile, "rider": True}
        self._facts = facts
        self._own = battle.notes.effects(unit.profile.rules.kit, facts)
        self._is_spent = False

    def blows(self, tree: Tree, target: SigmarUnit) -> list[int]:
        roller = self._battle.roller
        while isinstance(tree, Roll):
            shown = roller.throw(tree.name, tree.dice)
            if shown in tree.reroll or self._spends_one(tree, shown, target):
                shown = roller.throw(f"{tree.name}, re-rolled", tree.dice)
            tree = tree.branches[shown]
        if isinstance(tree, Score):
            return [tree.amount] if tree.amount else []
        if isinstance(tree, Repeat | Total):
            parts = [tree.each] * tree.times if isinstance(tree, Repeat) else tree.parts
            return [blow for part in parts for blow in self.blows(part, target)]
        return self.blows(tree.follow(sum(self.blows(tree.first, target))), target)

    def _spends_its_own(self, unit: SigmarUnit, name: str) -> bool:
        battle, rules = self._battle, unit.profile.rules
        uses = battle.side_states[unit.side].uses
        turn = battle.turn, battle.active
        spans = {"phase": (*turn, battle.phase), "turn": turn, "battle": ()}
        for word, (roll, span) in SINGLE_REROLLS.items():
            key = unit, "re-roll", spans[span]
            is_left = roll == name and word in rules.words and key not in uses
            if is_left and battle.notes.effects(rules.kit, self._facts).has(word):
                uses[key] = 1
                return True
        return False

    def _spends_one(self, roll: Roll, shown: int, target: SigmarUnit) -> bool:
        if roll.name not in ("hit", "wound", "save"):
            return False
        # A 1 always fails, so any face that leads where it does has failed too.
        failure = roll.branches[1]
        if roll.branches[shown] is not failure or roll.branches[6] is failure:
            return False
        if roll.name == "hit" and not self._is_spent and self._own.has("one re-roll"):
            self._is_spent = True
            return True
        unit = target if roll.name == "save" else self._unit
        if self._spends_its_own(unit, roll.name):
            return True
        used = self._battle.abilities.used_this_phase
        if (_OF_AN_ARMY, unit.side) in used or not unit.profile.has(_OF_AN_ARMY):
            return False
        used.add((_OF_AN_ARMY, unit.side))
        return True
