"""Magic's steps in the turn, and what spells in play change in the other phases."""

from __future__ import annotations

from abc import ABC
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from warwright.combat.state import Side
from warwright.core.names import listed
from warwright.core.rules.spells import named_spells
from warwright.dice.notation import D6, Dice
from warwright.dice.rolled import Roller
from warwright.dice.rolls import NOTHING, Roll, Tree, repeat
from warwright.games.whfb6.battle.magic.effects import follow_caster
from warwright.games.whfb6.battle.magic.phase import WarhammerMagic
from warwright.games.whfb6.battle.magic.spellbook import MagicArmies
from warwright.games.whfb6.battle.magic.state import MagicState, Wizard
from warwright.games.whfb6.battle.state import is_flying, move_dice
from warwright.games.whfb6.combat.combatant import FIRST_ROUND
from warwright.games.whfb6.combat.spell_blows import dying_blow
from warwright.games.whfb6.units.wizards import level_of, lore_of, number_of_spells
from warwright.tabletop.abilities.system import AnyActive
from warwright.tabletop.blocks.alternating.melee_units import MeleeUnit
from warwright.tabletop.blocks.alternating.units import AlternatingUnit, ChargeRange, UnitSnapshot
from warwright.tabletop.blocks.units import BlockMember, MoveLimits
from warwright.tabletop.engine.decisions import Question
from warwright.tabletop.engine.state import GameSeed
from warwright.tabletop.geometry.measure import overlap
from warwright.tabletop.geometry.shapes import Box, Shape
from warwright.tabletop.table.paths import Path
from warwright.tabletop.table.scenario import Scenario
from warwright.tabletop.table.sight import crosses
from warwright.tabletop.table.templates import ModelBase, model_bases
from warwright.tabletop.table.terrain import Piece

SWAP_SPELL = Question("swap spell", "Which spell does {caster} swap for {first}, if any?")
KEEP_ALL = "none"


class _ReRoller(Roller):
    """The battle's dice for one attack, with each failed die offered to its side to re-roll."""

    def __init__(self, battle: MagicState, attacker: Side | None, defender: Side) -> None:
        self._battle = battle
        self._sides = {"hit": attacker, "wound": attacker, "save": defender, "ward": defender}

    def throw(self, name: str, dice: Dice) -> int:
        return self._battle.roller.throw(name, dice)

    def _follow(self, tree: Tree, scored: list[int]) -> None:
        if not isinstance(tree, Roll):
            super()._follow(tree, scored)
            return
        shown = self.throw(tree.name, tree.dice)
        if shown in tree.reroll or self._is_re_rolled(tree, shown):
            shown = self.throw(f"{tree.name}, re-rolled", tree.dice)
        self._follow(tree.branches[shown], scored)

    def _is_re_rolled(self, tree: Roll, shown: int) -> bool:
        def fails(face: int) -> bool:
            return (tree.branches[face] is NOTHING) == (tree.name in ("hit", "wound"))

        side = self._sides.get(tree.name)
        if side is None or not fails(shown) or all(map(fails, tree.branches)):
            return False
        return self._battle.takes_re_roll(side, tree.name, shown)


class MagicRules(MagicState, ABC):
    magic: WarhammerMagic
    _came_from: Sequence[ModelBase] = ()
    """Where the models of the last unit to move stood, while a wall is in play."""

    def __init__(self, prepared: MagicArmies, scenario: Scenario, game_seed: GameSeed) -> None:
        self.magic = WarhammerMagic(self)
        super().__init__(prepared, scenario, game_seed)
        self.items_used, self.re_rolls, self.wizards = Counter(), {}, {}
        for member in self.listed_members if prepared.has_magic else ():
            if level := level_of(member.profile.regiment):
                self.wizards[member] = Wizard(level, named_spells(member.profile.regiment.kit))

    # The steps of the turn

    def choose_spells(self) -> None:
        """Each wizard rolls for as many spells as his list has not named."""
        book = self.notes.book
        for member, wizard in self.wizards.items():
            for word in ("level", "lore", "more spells"):
                # Asking for a word lists its rule as applied.
                member.profile.has(word)
            regiment, rolled = member.profile.regiment, []
            lore, wanted = lore_of(regiment, book).numbers["spells"], number_of_spells(regiment)
            while len(wizard.spells) < wanted and not set(lore) <= set(wizard.spells):
                if (spell := lore[self.roller.throw("spells", D6) - 1]) not in wizard.spells:
                    self.notes.use("choosing-spells")
                    wizard.spells.append(spell)
                    rolled.append(spell)
            if rolled and lore[0] not in wizard.spells:
                self._offer_swap(member, rolled, lore[0])
            names = listed([book.rules[spell].name for spell in wizard.spells]) or "no spells"
            self.emit("spell", "{} ({}) knows {}.", member.name, member.side.name, names)

    def _offer_swap(self, member: BlockMember, rolled: Sequence[str], first: str) -> None:
        rules, spells = self.notes.book.rules, self.wizards[member].spells
        ids = {rules[spell].name: spell for spell in rolled}
        about = {"caster": member.name, "first": rules[first].name}
        name = self.choose(
            member.side, SWAP_SPELL, [KEEP_ALL, *ids], level=self.wizards[member].level, **about
        )
        if name in ids:
            spells[spells.index(ids[name])] = first

    def spells_at_start_of_turn(self) -> None:
        if self.magic.in_play:
            self._with_panic(lambda: self.magic.recur("start"))
        for unit in self.own(self.active) if self.prepared.has_magic else ():
            unit.move_used |= unit.any_has("held")

    def cast_spells(self) -> None:
        if self.prepared.has_magic:
            self._with_panic(self.magic.play_phase)

    def spells_at_end_of_turn(self) -> None:
        self.re_rolls.clear()
        self.magic.end_turn()

    def _with_panic(self, play: Callable[[], object]) -> None:
        """Losses to magic cause Panic as losses to shots do."""
        before = {unit: (unit.wounds, unit.models, list(unit.members)) for unit in self.units}
        play()
        for unit, (wounds, models, members) in before.items():
            # A character who has left a unit is no loss to it.
            gone = [member for member in members if member.wounds and member not in unit.members]
            had = wounds - sum([member.wounds for member in gone])
            is_hurt = unit.wounds < had and (unit.present or not unit.wounds)
            if is_hurt and (enemy := self.nearest_enemy(unit)):
                self.after_shots(unit, had, models - len(gone), enemy)

    def begin(self, phase: str) -> None:
        if self.magic.in_play:
            self.magic.tidy()
            for active in self.magic.in_play:
                if active.piece and active.unit:
                    follow_caster(self, active)
        super().begin(phase)

    def remove_casualties(self) -> None:
        super().remove_casualties()
        if self.magic.in_play:
            self.magic.tidy()

    # Moving

    def _pace(self, unit: AlternatingUnit, inches: float) -> float:
        if unit.any_has("flight limit") and is_flying(unit):
            inches = min(inches, unit.exposed.profile.effects.lowest("flight limit") or inches)
        return inches / 2 if unit.any_has("half move") else inches

    def _is_slowed(self, unit: AlternatingUnit) -> bool:
        return self.prepared.has_magic and any(map(unit.any_has, ("flight limit", "half move")))

    def move_limits(self, unit: AlternatingUnit) -> MoveLimits:
        limits = super().move_limits(unit)
        if not self._is_slowed(unit):
            return limits
        move, march = self._pace(unit, limits.move), self._pace(unit, limits.march)
        return limits._replace(move=move, march=march, reformed=min(limits.reformed, march))

    def charge_range(self, unit: AlternatingUnit) -> ChargeRange:
        if self.spell_charge and self.spell_charge.unit is unit:
            return ChargeRange(Dice(plus=self.spell_charge.inches), self.spell_charge.inches / 2)
        usual = super().charge_range(unit)
        if (unit.rolled_move is None and move_dice(unit)) or not self._is_slowed(unit):
            return usual
        inches = int(self._pace(unit, usual.dice.plus))
        return ChargeRange(replace(usual.dice, plus=inches), self._pace(unit, usual.when_failed))

    def flight_dice(self, unit: AlternatingUnit, chasers: Sequence[AlternatingUnit] = ()) -> Dice:
        dice = super().flight_dice(unit, chasers)
        if not (self.prepared.has_magic and unit.any_has("half flight")):
            return dice
        self.notes.use("half-flight")
        return replace(dice, sides=tuple(sides // 2 for sides in dice.sides))

    def slowing(self, unit: AlternatingUnit, piece: Piece) -> float:
        is_spared = piece.against is not None and piece.against is not unit.side
        return 1.0 if is_spared else super().slowing(unit, piece)

    def must_charge(
        self, unit: AlternatingUnit, targets: Sequence[AlternatingUnit]
    ) -> Sequence[AlternatingUnit]:
        if self.spell_charge and self.spell_charge.quarry in targets:
            return [enemy for enemy in targets if enemy is self.spell_charge.quarry]
        return super().must_charge(unit, targets)

    def reactions(self, unit: AlternatingUnit, charger: AlternatingUnit) -> Sequence[str]:
        """An enemy that must hold still runs if it is fleeing already, or fails a test."""
        usual = super().reactions(unit, charger)
        must_hold = self.spell_charge and self.spell_charge.must_hold
        return ("hold",) if must_hold and "hold" in usual else usual

    # Walls of fire

    def walls(self) -> list[AnyActive]:
        return [active for active in self.magic.in_play if "wall" in active.ability.does]

    def place(self, unit: AlternatingUnit, shape: Shape) -> None:
        if self.magic.in_play and unit.present and shape is not unit.shape and self.walls():
            # Closing up after losses is no move, and its old bases no longer match its models.
            is_whole = isinstance(unit.shape, Box) or len(unit.shape.discs) == len(unit.owners)
            self._came_from = model_bases(unit) if is_whole else ()
        super().place(unit, shape)

    def after_move(
        self, unit: AlternatingUnit, start: Sequence[Piece], path: Path, fast: bool
    ) -> None:
        self._cross_walls(unit)
        super().after_move(unit, start, path, fast)

    def after_fast_move(
        self,
        unit: AlternatingUnit,
        ground: Sequence[Piece],
        through: Sequence[AlternatingUnit] = (),
    ) -> None:
        self._cross_walls(unit)
        super().after_fast_move(unit, ground, through)

    def _cross_walls(self, unit: AlternatingUnit) -> None:
        """A hit on each model that the move just made has taken into a wall, or through it."""
        came_from, self._came_from = self._came_from, ()
        for wall in self.walls() if came_from and not unit.flying else ():
            assert wall.piece
            shape = wall.piece.shape
            crossers = [
                now.owner
                for was, now in zip(came_from, model_bases(unit), strict=False)
                if was.owner is now.owner and not overlap(was.shape, shape)
                if overlap(now.shape, shape) or crosses(was.shape.middle, now.shape.middle, shape)
            ]
            phrases = self.magic.hit_phrases(wall.use.at(unit))
            lost = sum(self.take_hits(unit, 1, phrases, wall.use.caster, m) for m in crossers)
            if crossers:
                self.emit_loss("spell", unit, lost, f"to the {wall.ability.name}")

    # Blows

    def throw_blows(self, target: BlockMember, blows: Tree, by: BlockMember | None) -> list[int]:
        if not any(self.re_rolls.values()):
            return super().throw_blows(target, blows, by)
        attacker = by.side if by and by.side is not target.side else None
        return _ReRoller(self, attacker, target.side).blows(blows)

    def after_blows(self, melee_units: dict[AlternatingUnit, MeleeUnit]) -> None:
        for unit, ours in melee_units.items():
            for member, began in zip(unit.members, ours.began, strict=True):
                if "dying blows" not in member.profile.words:
                    continue
                slain = -(-began // member.wounds_each) - member.models
                foe = next((foe for foe in unit.front_first(unit.foes) if foe.wounds), None)
                if slain > 0 and foe in melee_units and member.profile.has("dying blows"):
                    self._dying_blows(unit, member, slain, foe)
                    melee_units[foe].wounds = [each.wounds for each in foe.members]
        super().after_blows(melee_units)

    def _dying_blows(
        self, unit: AlternatingUnit, member: BlockMember, slain: int, foe: AlternatingUnit
    ) -> None:
        ours = self.attack_cache.combatant(UnitSnapshot((member.profile,)))
        theirs = self.attack_cache.combatant(UnitSnapshot((foe.exposed.profile,)), Side.B)
        each = dying_blow(ours, ours.regiment, theirs, theirs.regiment, FIRST_ROUND)
        self.hit(foe.exposed, repeat(slain, each), member, spills=False)
        self.emit_unit_attack("melee", "As they fall, ", unit, foe)
