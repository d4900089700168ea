"""How Warhammer's spells reach their targets, what they come to there, and how long they last."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from warwright.dice.notation import Dice
from warwright.dice.rolls import Tree, score
from warwright.games.whfb6.battle.magic.effects import EFFECTS, RECURRENCES
from warwright.games.whfb6.battle.magic.moving import MOVES
from warwright.games.whfb6.battle.magic.spellbook import Spell
from warwright.games.whfb6.battle.magic.state import Casting, MagicState
from warwright.games.whfb6.battle.magic.targets import CONDITIONS, TARGETS
from warwright.games.whfb6.combat.spell_hits import hit_count, hit_phrases
from warwright.tabletop.abilities.system import AnyActive
from warwright.tabletop.blocks.alternating.spells import BlockMagic, dice_of
from warwright.tabletop.blocks.units import BlockMember, EffectiveProfile
from warwright.tabletop.geometry.measure import within
from warwright.tabletop.table.templates import model_bases


@dataclass(eq=False)
class SpellSystem(BlockMagic[MagicState]):
    targets: ClassVar = {**BlockMagic.targets, **TARGETS}
    conditions: ClassVar = {**BlockMagic.conditions, **CONDITIONS}
    effects: ClassVar = {**BlockMagic.effects, **EFFECTS, **MOVES}
    recurrences: ClassVar = {**BlockMagic.recurrences, **RECURRENCES}

    # What a spell comes to

    def reaches(self, use: Casting, unit: Any) -> bool:
        spell = use.ability
        if not spell.near:
            return super().reaches(use, unit)
        ground = (piece for piece in self.battle.pieces if piece.kind.look in spell.near)
        is_near = any(within(piece.shape, unit.shape, spell.range) for piece in ground)
        return is_near or super().reaches(use, unit)

    def hits(self, use: Casting) -> list[tuple[BlockMember | None, Tree]]:
        spell, unit = use.ability, use.targets[0]
        if spell.count == "each model":
            struck = [use.member] if use.member else unit.standing
            return [(member, score(member.models)) for member in struck]
        if spell.count == "front rank":
            front = [base.owner for base in model_bases(unit) if base.rank == 1]
            return [(member, score(front.count(member))) for member in dict.fromkeys(front)]
        is_inside = any(piece.kind.look in spell.near for piece in unit.ground)
        dice = spell.hits_inside if is_inside and spell.hits_inside else spell.hits
        return [(use.member, hit_count(dice, spell.count))]

    def hit_phrases(self, use: Casting) -> tuple[str, ...]:
        unit = use.targets[0]
        times = next((a.strength for a in unit.in_play if a.ability is use.ability), 1)
        target = (use.member or unit.exposed).profile.regiment
        return hit_phrases(use.ability.rule.numbers, target, times)

    def wound_dice(self, use: Casting) -> Dice:
        """A spell of no `power` heals one model of all its Wounds."""
        spell, member = use.ability, use.member
        if member and not spell.power:
            return Dice(plus=-member.wounds % member.wounds_each)
        profile: EffectiveProfile = member.profile if member else use.detail
        is_foot_soldier = profile.wounds_each == profile.regiment.unit_strength == 1
        name = profile.regiment.name.lower() if is_foot_soldier else ""
        each = next((dice for word, dice in spell.raises.items() if word in name), "1")
        return sum([dice_of(each)] * spell.power, Dice())

    def summons(self, spell: Spell) -> Sequence[EffectiveProfile]:
        return self.battle.prepared.spellbook.summons(spell)

    # Spells in play

    def put_in_play(self, active: AnyActive) -> None:
        battle = self.battle
        if active.ability.remains:
            battle.notes.use("remains-in-play")
        if active.ability.until == "their turn" and active.unit:
            active.last_turn = battle.turn + (active.unit.side is battle.active)
        super().put_in_play(active)

    def sustained_by(self, wizard: BlockMember) -> list[AnyActive]:
        """What ends if he tries another spell, or reads a scroll."""
        his = (active for active in self.in_play if active.use.caster is wizard)
        return [each for each in his if each.ability.remains and not each.ability.power_level]

    def ended_by(self, use: Casting) -> list[AnyActive]:
        """What its caster gives up by trying a spell. An item's costs him nothing."""
        if use.ability.prayer:
            return [a for a in self.in_play if a.use.caster is use.caster and a.ability.prayer]
        return [] if use.ability.power_level else self.sustained_by(use.caster)

    def dismiss(self, *actives: AnyActive) -> None:
        """End some spells, and say so."""
        for active in actives:
            self.end(active)
            self.expired(active)

    def expired(self, active: AnyActive) -> None:
        self.battle.emit("spell", "{} ends.", active.ability.name)

    def tidy(self) -> None:
        """End the spells whose caster or target is gone, and move those that follow a model."""
        for active in self.in_play:
            self._narrow_to_joiner(active)
        self.follow_targets()
        lasting = (active for active in self.in_play if active.ability.remains)
        self.dismiss(*(active for active in lasting if self.home_of(active.use.caster) is None))

    def _narrow_to_joiner(self, active: AnyActive) -> None:
        """A spell on a lone model stays on him, and on him alone, when he joins a unit."""
        was = active.unit
        if was and not (was.present or active.member) and self.home_of(was.members[0]):
            active.member = was.members[0]
            active.use = active.use._replace(member=active.member)

    def end_turn(self) -> None:
        battle = self.battle
        self.expire("turn")
        for active in [active for active in self.in_play if active.ability.until == "their turn"]:
            is_theirs = active.unit and active.unit.side is battle.active
            if is_theirs and active.last_turn <= battle.turn:
                self.dismiss(active)
