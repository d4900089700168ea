"""What army books let a player choose: the round in which to use an item, and whether to pray."""

from __future__ import annotations

from abc import ABC
from collections.abc import Iterable, Sequence

from warwright.combat.state import Side
from warwright.dice.notation import D6
from warwright.dice.rolls import Tree
from warwright.games.whfb6.battle.psychology import PsychologyRules
from warwright.games.whfb6.combat.combatant import facts_of_a_test
from warwright.tabletop.blocks.alternating.melee_units import MeleeUnit
from warwright.tabletop.blocks.alternating.one_use import use_items
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.blocks.units import BlockMember
from warwright.tabletop.engine.decisions import Question

PRAY = Question("pray", "Does your army pray for the Blessing, and let the enemy say who starts?")

_FIRST_WOUND = ("first wound", "first ward")


class ArmyBookRules(PsychologyRules, ABC):
    def before_melee_round(self, units: Sequence[AlternatingUnit]) -> None:
        # An item may change the tests of Fear that the other rules then call for.
        if use_items(self, units):
            self.notes.use("once-a-battle")
        super().before_melee_round(units)

    def throw_blows(self, target: BlockMember, blows: Tree, by: BlockMember | None) -> list[int]:
        """A model may ignore the first unsaved wound of the battle, before it is multiplied."""
        thrown, profile = super().throw_blows(target, blows, by), target.profile
        if not thrown or profile.own.words.isdisjoint(_FIRST_WOUND):
            return thrown
        word = next(word for word in _FIRST_WOUND if word in profile.own.words)
        needs = profile.effects.lowest(word) or 0
        self.change_profile(target, self.attack_cache.without(profile.own, word))
        if needs and self.roller.throw("first wound", D6) < needs:
            return thrown
        self.emit("state", "{} ignores its first wound.", target.name)
        return thrown[1:]

    def passes_test(self, unit: AlternatingUnit, what: str, test: Tree, needs: int) -> bool:
        for member in unit.standing:
            own = member.profile.own
            kit, facts = own.regiment.kit, facts_of_a_test(what.lower())
            if kit.says("first test") and self.notes.effects(kit, facts).has("first test"):
                self.change_profile(member, self.attack_cache.without(own, "first test"))
                self.emit("state", "{} passes its first {} test.", unit, what, unit=unit)
                return True
        return super().passes_test(unit, what, test, needs)

    def reactions(self, unit: AlternatingUnit, charger: AlternatingUnit) -> Sequence[str]:
        usual = super().reactions(unit, charger)
        barred = {"flee": unit.has("stands"), "shoot": charger.has("sudden")}
        # A unit that has failed a test has only one reaction left.
        return [each for each in usual if not barred.get(each)] or usual

    def panics_at(self, unit: AlternatingUnit, friend: AlternatingUnit) -> bool:
        is_expendable = friend.members[0].profile.has("expendable")
        return not is_expendable and super().panics_at(unit, friend)

    # The Blessing of the Lady

    def prays(self, side: Side) -> bool:
        """Ask a side, if it has anything to pray for."""
        knights = [m for unit in self.own(side) for m in unit.members if m.profile.has("prays")]
        if not knights:
            return False
        if self.choose(side, PRAY, ("pray", "do not pray"), knights=knights) == "pray":
            self.emit("state", "{} prays for the Blessing of the Lady.", side.name)
            return True
        for member in knights:
            self.change_profile(member, self.attack_cache.without(member.profile.own, "prays"))
        return False

    def _lose_the_blessing(self, unit: AlternatingUnit, members: Iterable[BlockMember]) -> None:
        for member in members:
            if "blessed" in member.profile.own.words:
                own = self.attack_cache.without(member.profile.own, "blessed")
                self.change_profile(member, own)
                self.emit("state", "The Blessing leaves {}.", member.name, unit=unit)

    def before_flight(self, unit: AlternatingUnit, pursuers: Sequence[AlternatingUnit]) -> None:
        self._lose_the_blessing(unit, unit.standing)
        super().before_flight(unit, pursuers)

    def after_blows(self, melee_units: dict[AlternatingUnit, MeleeUnit]) -> None:
        super().after_blows(melee_units)
        for unit in melee_units:
            self._lose_the_blessing(unit, (m for m in unit.members if m.is_retired and m.character))
