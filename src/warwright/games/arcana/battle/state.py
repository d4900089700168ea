"""An Arcana battle in progress: its units, their formations, and the spells in play."""

from __future__ import annotations

from abc import ABC
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate

from warwright.combat.situation import Facing
from warwright.dice.rolls import Tree
from warwright.games.arcana.battle.armies import ArcanaArmies
from warwright.games.arcana.battle.magic.profile_changes import (
    area_spells,
    on_ground,
    profile_changes,
    single_changes,
)
from warwright.games.arcana.battle.shots import Volley
from warwright.games.arcana.battle.terrain import slowing
from warwright.games.arcana.battle.units import (
    ActiveSpell,
    ArcanaMember,
    ArcanaUnit,
    OneModel,
    place_of,
)
from warwright.games.arcana.combat.formation import INCH
from warwright.games.arcana.combat.strikes import REGENERATION_DICE
from warwright.tabletop.abilities.system import AbilitySystem
from warwright.tabletop.blocks.state import BlockBattle
from warwright.tabletop.blocks.units import MoveLimits
from warwright.tabletop.engine.decisions import Question
from warwright.tabletop.engine.sentences import attack_sentence
from warwright.tabletop.engine.state import GameSeed
from warwright.tabletop.geometry.measure import CONTACT, nearest_part, within
from warwright.tabletop.geometry.shapes import Box, Shape
from warwright.tabletop.table.charges import side_of
from warwright.tabletop.table.footprints import is_fitted
from warwright.tabletop.table.paths import Path
from warwright.tabletop.table.scenario import Scenario
from warwright.tabletop.table.sight import obstacle_before
from warwright.tabletop.table.terrain import Piece
from warwright.tabletop.table.units import AnyUnit, Member

HAUNTED = "haunted"

_SCREEN = 12
"""The inches within which a unit sees through friendly skirmishers."""


class ArcanaBattle(BlockBattle[ArcanaUnit], ABC):
    magic: AbilitySystem[ArcanaBattle]
    height = 6.0
    step_up_sentence, slain_troops_verb = "{} steps up.", "is"
    logs_idle_close_ups = killers_close_up_first = bystanders_count_as_charged = False

    def __init__(self, armies: ArcanaArmies, scenario: Scenario, game_seed: GameSeed) -> None:
        super().__init__(armies, scenario, game_seed)
        self.profiles, self.attack_cache = armies.profiles, armies.attack_cache
        self.unlisted_attacks = armies.unlisted_attacks
        self.aimed: list[Volley] = []
        """The volleys of this missile phase that have been aimed, and are still to be shot."""

    @property
    def turns_left(self) -> int:
        """After this one."""
        return self.scenario.turns - self.turn

    def enlist(self, unit: ArcanaUnit) -> None:
        """Number a unit's new member. The unit keeps its id, but may now go by another name."""
        kept, unit.number = unit.id, 0
        self.register(unit).id = kept

    def in_owners_order(
        self, question: Question, units: Iterable[ArcanaUnit], able: Callable[[ArcanaUnit], object]
    ) -> Iterator[ArcanaUnit]:
        """Like `in_chosen_order`, but for units of both sides, which keep their turns in the list.

        The owner of the first unit that is `able` picks which of its own goes next.
        """
        waiting = list(units)
        while waiting:
            unit = waiting[0]
            if not able(unit):
                del waiting[0]
                continue
            side = unit.side
            others = [other for other in waiting[1:] if other.side is side and able(other)]
            unit = self.choose(side, question, [unit, *others])
            waiting.remove(unit)
            yield unit

    def sees_past(self, unit: ArcanaUnit, target: ArcanaUnit, between: Sequence[AnyUnit]) -> bool:
        screen = between[0]
        friendly = len(between) == 1 and screen.side is unit.side and not screen.files
        if sees := friendly and within(unit.shape, screen.shape, _SCREEN):
            self.notes.use("a16")
        return sees

    # Moving

    def place(self, unit: ArcanaUnit, shape: Shape) -> None:
        super().place(unit, shape)
        _, unit.flying, unit.open_ground = unit.fastest_way()

    def speed(self, unit: ArcanaUnit) -> float:
        first = unit.exposed
        if not first.wounds or first.profile.has("frozen"):
            return 0.0
        return unit.fastest_way()[0] * unit.move_share

    def move_limits(self, unit: ArcanaUnit) -> MoveLimits:
        """Nobody marches, and a change of formation costs half the Move."""
        speed = self.speed(unit)
        return MoveLimits(speed, speed, reformed=speed / 2)

    def slowing(self, unit: ArcanaUnit, piece: Piece) -> float:
        return slowing(self.profiles, unit, piece)

    def may_join(self, character: ArcanaUnit, unit: ArcanaUnit) -> bool:
        return not unit.members[0].is_monster_or_vehicle

    def after_move(self, unit: ArcanaUnit, start: object, path: Path, fast: bool) -> None:
        if path.crossed:
            self.notes.use("terrain")
        if unit.flying:
            self.notes.use("flight")
        elif unit.snakes:
            self.notes.use("a11", "snaking")
        self.scatter_in_forest(unit, path.crossed)
        self.refresh(unit)

    def first_contact(self, unit: ArcanaUnit, target: ArcanaUnit, flush: Box | None) -> Facing:
        # The obstacle is looked for now, as closing up leaves both units astride it.
        target.foes_over_obstacle = [foe for foe in target.foes_over_obstacle if foe is not unit]
        unit.foes_over_obstacle = [foe for foe in unit.foes_over_obstacle if foe is not target]
        if obstacle_before(self, target, unit):
            target.foes_over_obstacle.append(unit)
        box = unit.shape
        if flush or not isinstance(box, Box):
            return "front"
        leading = within(box.resized(2 * box.half_width, CONTACT), target.shape, 2 * CONTACT)
        return "front" if leading else side_of(box, target.shape)

    def close_in(self, unit: ArcanaUnit, target: ArcanaUnit, facing: Facing) -> None:
        if not self.scatter_if_it_must(unit):
            self.close_up(unit)
        self.close_up(target)

    def models_opposite(self, unit: ArcanaUnit, ours: Box, theirs: Box, flank: bool) -> int:
        """Only an end of the block that reaches past its enemy has a model at the corner."""
        if self.notes.book.setting("who-fights") == "whole rank":
            return unit.models
        ours, theirs = nearest_part(ours, theirs), nearest_part(theirs, ours)
        nx, ny = (ours.ux, ours.uy) if flank else (ours.uy, -ours.ux)
        middle = (theirs.x - ours.x) * nx + (theirs.y - ours.y) * ny
        half, its_half = ours.extent(nx, ny), theirs.extent(nx, ny)
        low, high = max(-half, middle - its_half), min(half, middle + its_half)
        facing = max(0, round((high - low) * INCH)) // round(unit.members[0].base[flank] * INCH)
        return facing + (low > CONTACT - half) + (high < half - CONTACT)

    def close_up(self, unit: ArcanaUnit) -> None:
        if unit.wounds and unit.foes and not (unit.files or unit.fleeing or unit.has("frozen")):
            super().close_up(unit)

    # Formations

    def scatter(self, unit: ArcanaUnit, why: str = "") -> None:
        """Break ranks. Skirmishers in a melee then close up."""
        if unit.files and unit.wounds:
            verb = "scatters" if unit.fleeing else "breaks ranks"
            self.break_ranks(unit, f"{verb} {why}".strip())
            self.close_up(unit)

    def scatter_in_forest(self, unit: ArcanaUnit, crossed: Sequence[Piece] = ()) -> None:
        pieces = (*crossed, *unit.ground)
        if pieces and unit.files and any(piece.kind.look == "forest" for piece in pieces):
            self.notes.use("a22")
            self.scatter(unit, "in the forest")

    def must_skirmish(self, unit: ArcanaUnit) -> bool:
        if unit.may_form_ranks():
            return False
        if unit.touches_forest:
            self.notes.use("a22")
        elif unit.members[0].profile.role == "war machine":
            self.notes.use("a24")
        return True

    def scatter_if_it_must(self, unit: ArcanaUnit, why: str = "in the forest") -> bool:
        if must := bool(unit.files) and self.must_skirmish(unit):
            self.scatter(unit, why)
        return must

    # Spells and states

    def fall(self, unit: ArcanaUnit) -> None:
        """Whoever is high up with nothing left to fly on is killed."""
        fallen = [member for member in unit.movers if unit.high and not member.profile.air]
        for member in unit.standing if fallen == unit.movers else fallen:
            self.wound(member, member.wounds, None, "fell")
        if fallen:
            self.emit("spell", "{} falls from the sky.", unit, unit=unit)

    def refresh(self, *units: ArcanaUnit) -> None:
        """Bring the profiles of some units, or of all, up to date with their ground and spells."""
        around = area_spells(self.magic.in_play) if self.magic.in_play else []
        for unit in units or self.units:
            if unit.in_play or around or unit.disrupted_until or (unit.ground and on_ground(unit)):
                self._change(unit, profile_changes(unit, around, self.units, self.profiles))
            else:
                for member in unit.members:
                    if member.profile.changes != member.lasting_changes or member.singled_out:
                        self._change(unit, [each.lasting_changes for each in unit.members])
                        break
            _, unit.flying, unit.open_ground = unit.fastest_way()

    def _change(self, unit: ArcanaUnit, each: list[tuple[str, ...]]) -> None:
        for member, changes in zip(unit.members, each, strict=True):
            member.profile = self.profiles.with_changes(member.profile, changes)
            if member.singled_out or (unit.in_play and member.models > 1):
                member.singled_out = {
                    place: self.profiles.with_more(member.profile, *spells)
                    for place, spells in single_changes(unit, member).items()
                }

    # Casualties

    def land(self, target: Member, blows: list[int], by: Member | None, overkill: int = 0) -> int:
        lost, blows = 0, list(blows)
        while blows and isinstance(target, ArcanaMember) and target.spread:
            lost += self.wound(target, min(blows.pop(0), target.by_model()[0]), by)
        return lost + super().land(target, blows, by, overkill)

    def wound(self, target: Member, wounds: int, by: Member | None, cause: str = "wounded") -> int:
        if isinstance(target, ArcanaMember) and target.spread and wounds > 0:
            left = target.by_model()
            upto = accumulate(left)
            target.note_wounded(
                [min(n, max(0, sofar - wounds)) for n, sofar in zip(left, upto, strict=True)]
            )
        return super().wound(target, wounds, by, cause)

    def wound_each(self, target: ArcanaMember, die: Tree, models: int, by: ArcanaMember) -> int:
        """Throw a die for each of so many models, the wounded first. It deals one wound at most."""
        left = target.by_model()
        for index in range(min(models, len(left))):
            left[index] -= min(1, self.roller.total(die))
        lost = super().wound(target, target.wounds - sum(left), by)
        target.note_wounded(left)
        return lost

    def wound_one(self, target: ArcanaMember, place: int, wounds: int, by: ArcanaMember) -> int:
        """Wound one of several models. Returns its new place, as the most hurt fall first."""
        left = target.by_place()
        left[place] = max(0, left[place] - wounds)
        super().wound(target, target.wounds - sum(left), by)
        target.note_wounded(left)
        order = sorted(range(len(left)), key=lambda each: -left[each])
        for active in self.magic.in_play:
            if active.member is target and (was := place_of(active)) in order:
                active.use = active.use._replace(detail=OneModel(order.index(was)))
        return order.index(place)

    def heal_living(self, target: ArcanaMember, wounds: int) -> int:
        """Heal the living, where several are wounded. Returns the wounds that this took."""
        if not target.spread:
            return 0
        left = target.by_model()
        for index, now in enumerate(left):
            left[index] = min(target.wounds_each, now + max(0, wounds))
            wounds -= left[index] - now
        healed = self.heal(target, sum(left) - target.wounds)
        target.note_wounded(left)
        return healed

    def wound_unit(self, unit: ArcanaUnit, wounds: int, by: ArcanaMember | None) -> None:
        """Wounds with no save, through the troops and then each character."""
        for member in unit.members:
            wounds -= self.wound(member, wounds, by)

    def emit_loss(self, kind: str, cause: str, unit: ArcanaUnit) -> None:
        """Log the wounds that something other than an enemy's attack has just taken from a unit."""
        if self.log:
            text = attack_sentence(cause, unit, self.log, self.units, plural=False)
            self.emit(kind, "{}", text, unit=unit)

    def overkill(self, member: ArcanaMember) -> int:
        return REGENERATION_DICE if "regenerates" in member.profile.words else 0

    def may_rise(self, unit: ArcanaUnit) -> bool:
        """Whether its dead stay where they fell until the morale phase."""
        members = unit.members
        if len(members) == 1:
            return members[0].profile.may_rise
        return any(member.profile.may_rise for member in members)

    def remove_casualties(self, *, for_good: bool = False) -> None:
        """Until the morale phase removes them `for_good`, dead troops stay in their unit."""
        hurt = [
            unit
            for unit in self.units
            if not (unit.wounds and is_fitted(unit))
            or (for_good and len(unit.members) > 1 and unit.standing != unit.members)
            if for_good or not self.may_rise(unit)
        ]
        for unit in hurt:
            self.fall(unit)
            dead = [m for m in (unit.members if for_good else unit.members[1:]) if not m.wounds]
            self.remove_dead(unit, dead)
            # The wounds of the fallen still count against this turn's morale.
            unit.members[0].began += sum([member.began for member in dead])
        if hurt:
            self.emit("casualties", "Casualties are removed.")
        # A wizard can die, or flee the table, without any footprint changing.
        if self.magic.in_play:
            self._end_spells_of_the_dead(for_good)
        for unit in self.units if hurt else ():
            if unit.foes:
                self.keep_contact(unit)

    def _has_lost_its_model(self, active: ActiveSpell, for_good: bool) -> bool:
        unit, member, place = active.unit, active.member, place_of(active)
        if unit is None or member is None or place is None:
            return False
        return place >= member.models and (for_good or not self.may_rise(unit))

    def _end_spells_of_the_dead(self, for_good: bool) -> None:
        magic = self.magic
        for active in list(magic.in_play):
            if active not in magic.in_play:
                continue
            spell, caster = active.ability, active.use.caster
            if active.unit and not active.unit.present:
                magic.end(active)
            elif self._has_lost_its_model(active, for_good):
                magic.end(active)
                self.emit("spell", "{} ends with the model that it was on.", spell.name)
            elif spell.is_persistent and not caster.wounds:
                home = self.home_of(caster)
                if home is None or not (caster.began and self.may_rise(home)):
                    magic.end(active)
                    on = f" on {active.unit}" if active.unit else ""
                    self.emit("spell", "{}{} ends with its caster.", spell.name, on)
                    # Those whom it held in the air have fallen.
                    self.remove_casualties()
