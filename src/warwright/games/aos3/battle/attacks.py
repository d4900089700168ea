"""The trees of `odds` and `fight`, for two units as they stand on the table.

A battle shares wounds out one at a time, so each tree is copied with a `Blow` for each wound, and
without the ward roll, which is left to whoever takes it.
"""

from __future__ import annotations

from collections.abc import Callable
from enum import IntEnum
from functools import cache, lru_cache
from typing import NamedTuple

from warwright.combat.situation import Situation
from warwright.combat.state import Side
from warwright.core.rules.effects import Kit
from warwright.core.rules.notes import Notes
from warwright.dice.notation import Dice
from warwright.dice.rolls import HIT, NOTHING, Roll, Score, Then, Total, Tree, repeat, score, total
from warwright.games.aos3.battle.armies.units import Arms, Kin, PreparedUnit
from warwright.games.aos3.battle.profiles import KEPT, UnitRules
from warwright.games.aos3.combat.attacks import Mortal, Wound, mortal_wound, wound
from warwright.games.aos3.combat.combatant import Combatant, Moment
from warwright.games.aos3.combat.healing import recovery
from warwright.games.aos3.combat.marked import rewritten
from warwright.games.aos3.combat.mortal_wounds import OUTRIGHT, blast_of, mortal_wounds
from warwright.games.aos3.combat.scene import IN_COMBAT, Scene
from warwright.games.aos3.combat.strikes import blows_of

REBOUNDS = 2
"""What a ward scores in place of 0 when it turns a mortal wound back."""

_JAM = Total([NOTHING])


class Blow(IntEnum):
    WOUND = 1
    MORTAL = 2
    SURE = 3
    """Nothing negates it."""
    WARDED = 4
    """A mortal wound that has already got past the ward."""
    SLAYS = 5
    SILENCES = 6
    JAMS = 7


class Meeting(NamedTuple):
    """How an attacker or a caster stands to its target."""

    missile: bool = False
    distance: int = IN_COMBAT
    farthest: int = IN_COMBAT
    models: int = 1
    target_models: int = 1
    charging: bool = False
    charged: bool = False
    chosen: bool = False
    """Whether one of its rules has picked this target."""
    chosen_by: bool = False
    charge_roll: int = 0

    def turned(self) -> Meeting:
        return self._replace(
            models=self.target_models,
            target_models=self.models,
            charged=self.charging,
            chosen=self.chosen_by,
        )


_MET = [name.replace("_", " ") for name in Meeting._fields]


class Wards(NamedTuple):
    wound: Tree
    mortal: Tree
    shrugs: bool


def facts_of(own: UnitRules, enemy: Kin, meeting: Meeting) -> dict[str, int]:
    facts = dict(zip(_MET, meeting, strict=True)) | dict.fromkeys(enemy, 1)
    return facts | own.facts | {"melee": not meeting.missile}


class _Spot(Scene):
    """A scene whose facts are measured on the table, where a fight's are assumed."""

    def __init__(
        self, unit: Combatant, rules: UnitRules, enemy: PreparedUnit, meeting: Meeting
    ) -> None:
        self.rules, self.meeting = rules, meeting
        super().__init__(unit, None, Moment(1, Side.A, meeting.missile))
        self.moods = {"gained": rules.gained}
        self.known = rules.kit, facts_of(rules, enemy.kin, meeting)

    def models(self, index: int | None = None) -> int:
        return max(1, self.meeting.models)

    def suffered(self, index: int) -> int:
        return self.member.profile.table[self.rules.column]

    def charge_roll(self, index: int) -> Dice:
        return Dice(plus=self.meeting.charge_roll)

    def jam(self, index: int) -> Tree:
        return _JAM

    def _kit(self, index: int) -> tuple[Kit, dict[str, int]]:
        return self.known


class SigmarAttacks:
    def __init__(self, notes: Notes) -> None:
        self.notes = notes
        self._combatant = cache(self._enter)
        self.scene = lru_cache(KEPT)(self._scene)
        self._strikes = lru_cache(KEPT)(self._strike)
        self.blast = lru_cache(KEPT)(self._blast)
        self.wards = lru_cache(KEPT)(self._wards)
        self._uses = 0

    def tidy(self) -> None:
        """A combatant keeps every attack that it has made, so now and then all are entered anew."""
        if self._uses > KEPT:
            self._uses = 0
            self._combatant.cache_clear()

    def _enter(self, prepared: PreparedUnit) -> Combatant:
        return Combatant([prepared.troop], Side.A, Situation(), self.notes)

    def _scene(self, own: UnitRules, target: UnitRules, meeting: Meeting) -> Scene:
        self._uses += 1
        ours = _Spot(self._combatant(own.prepared), own, target.prepared, meeting)
        ours.foe = _Spot(self._combatant(target.prepared), target, own.prepared, meeting.turned())
        return ours

    def strike(
        self,
        own: UnitRules,
        arms: Arms,
        target: UnitRules,
        meeting: Meeting,
        *,
        again: bool = False,
    ) -> Tree:
        """One model's `Blow`s with one weapon."""
        return self._strikes(own.attacker, arms, target.defender, meeting, again)

    def _strike(
        self, own: UnitRules, arms: Arms, target: UnitRules, meeting: Meeting, again: bool
    ) -> Tree:
        scene = self.scene(own, target, meeting)
        effects = scene.weapon_effects(0, arms[0], champion=arms[1])
        kind, tree = blows_of(scene, 0, arms[0], effects, scene.column(0), again=again)
        silencing = [e for e in effects.triggers("hit") if e.word == "silences"]
        effects.fired(silencing).has("silences")
        return _as_blows(kind == "slain", [e.trigger.low for e in silencing if e.trigger])(tree)

    def _harm(self, word: str, own: UnitRules, target: UnitRules, meeting: Meeting) -> Tree:
        scene = self.scene(own, target, meeting)
        if word != "immolates":
            return blast_of(word, scene, 0, resisted=False)
        found = scene.rolled(0, word, lambda n: mortal_wounds(n, scene.foe), one_die=True)
        return total(tree for _, tree in found)

    def _blast(self, word: str, own: UnitRules, target: UnitRules, meeting: Meeting) -> Tree:
        tree = self._harm(word, own, target, meeting)
        if word == "curse":
            # Each wave waits for the wards of the last.
            return Then(tree, lambda wounds: repeat(wounds, score(Blow.WARDED)))
        return _as_blows(word in OUTRIGHT, [])(tree)

    def _wards(self, target: UnitRules, by: UnitRules, meeting: Meeting, mortal: bool) -> Wards:
        effects = self.scene(by, target, meeting).foe.effects()
        against = mortal_wound(effects, self.notes).parts[0] if mortal else HIT
        if isinstance(against, Roll) and (needs := effects.lowest("rebounds")):
            branches = {
                face: score(REBOUNDS) if tree is NOTHING and face >= needs else tree
                for face, tree in against.branches.items()
            }
            against = Roll(against.name, against.dice, branches, against.reroll)
        return Wards(wound(effects, self.notes), against, effects.has("shrugs"))

    def recovery(self, own: UnitRules) -> Tree:
        return total(recovery(self.scene(own, own, Meeting())))


def _as_blows(slays: bool, silencing: list[int]) -> Callable[[Tree], Tree]:
    def leaf(tree: Tree) -> Tree | None:
        if isinstance(tree, Score):
            return score(Blow.SLAYS if slays else Blow.SURE) if tree.amount else tree
        if isinstance(tree, Wound | Mortal):
            return score(Blow.WOUND if isinstance(tree, Wound) else Blow.MORTAL)
        if silencing and isinstance(tree, Roll) and tree.name == "hit":
            branches = {
                face: total([copy(then), score(Blow.SILENCES * (face >= min(silencing)))])
                for face, then in tree.branches.items()
            }
            return Roll(tree.name, tree.dice, branches, tree.reroll)
        return score(Blow.JAMS) if tree is _JAM else None

    copy = rewritten(leaf)
    return copy
