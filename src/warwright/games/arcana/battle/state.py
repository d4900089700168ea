"""An Arcana battle in progress: its units, their formations, and the spells in play."""

from __future__ import annotations

from abc import ABC
from itertools import accumulate
from typing import TYPE_CHECKING

from warwright.core.rules.notes import Notes
from warwright.dice.rolls import Tree
from warwright.games.arcana.battle import casualties, pace
from warwright.games.arcana.battle.attacks import ArcanaAttacks
from warwright.games.arcana.battle.magic.profile_changes import area_spells, profile_changes
from warwright.games.arcana.battle.profiles import ProfileCache
from warwright.games.arcana.battle.units import CLOSING_UP, ArcanaMember, ArcanaUnit
from warwright.games.arcana.combat.strikes import REGENERATION_DICE
from warwright.tabletop.abilities.system import AbilitySystem
from warwright.tabletop.engine.state import BattleState, GameSeed
from warwright.tabletop.geometry.shapes import Bases, Disc, Shape
from warwright.tabletop.table.charges import engage_touching
from warwright.tabletop.table.footprints import scattered
from warwright.tabletop.table.pile_in import pile_in
from warwright.tabletop.table.scenario import Scenario
from warwright.tabletop.table.terrain import Piece
from warwright.tabletop.table.units import Member

if TYPE_CHECKING:
    from warwright.games.arcana.ai.evaluator import ArcanaEvaluator

HAUNTED = "haunted"


def _discs(shape: Shape) -> list[Disc]:
    assert isinstance(shape, Bases)
    return list(shape.discs)


class ArcanaBattle(BattleState[ArcanaUnit], ABC):
    evaluator: ArcanaEvaluator
    magic: AbilitySystem[ArcanaBattle]
    height = 6.0

    def __init__(
        self,
        scenario: Scenario,
        game_seed: GameSeed,
        profiles: ProfileCache,
        attack_cache: ArcanaAttacks,
    ) -> None:
        super().__init__(scenario, game_seed)
        self.profiles = profiles
        self.attack_cache = attack_cache
        self.notes: Notes = attack_cache.notes
        self.moved_first = self.sides[0]

    @property
    def turns_left(self) -> int:
        """After this one."""
        return self.scenario.turns - self.turn

    def home_of(self, member: ArcanaMember) -> ArcanaUnit | None:
        return next((unit for unit in self.units if member in unit.members), None)

    # Moving

    def speed(self, unit: ArcanaUnit) -> float:
        return pace.speed(unit)

    def slowing(self, unit: ArcanaUnit, piece: Piece) -> float:
        return pace.slowing(self.profiles, unit, piece)

    def scatter(self, unit: ArcanaUnit, why: str = "") -> None:
        """Break ranks. Skirmishers in a melee then close up."""
        if not unit.files or not unit.wounds:
            return
        shape, unit.owners = scattered(self, unit)
        unit.files = 0
        self.place(unit, shape)
        for foe in unit.foes:
            unit.foes[foe] = "front"
        verb = "scatters" if unit.fleeing else "breaks ranks"
        self.emit("reform", "{} {}{}.", unit, verb, why and f" {why}", unit=unit)
        self.close_up(unit)

    def close_up(self, unit: ArcanaUnit) -> None:
        foes = [foe for foe in unit.foes if foe.wounds]
        if unit.files or not foes or unit.fleeing or not unit.wounds or unit.has("frozen"):
            return
        before = unit.shape
        self.place(unit, pile_in(self, unit, foes, CLOSING_UP))
        if engage_touching(self, unit) or _discs(unit.shape) != _discs(before):
            self.emit("close", "{} closes up.", unit, unit=unit, allowance=CLOSING_UP)

    def must_skirmish(self, unit: ArcanaUnit) -> bool:
        if any(piece.kind.look == "forest" for piece in unit.ground):
            self.notes.use("a22")
            return True
        if unit.members[0].profile.regiment.profile.role == "war machine":
            self.notes.use("a24")
            return True
        return unit.has("skirmishes") or unit.models == 1 or unit.members[0].character

    # Spells and states

    def fall(self, unit: ArcanaUnit) -> None:
        """Whoever is high up with nothing left to fly on is killed."""
        fallen = [member for member in unit.movers if unit.high and not member.profile.air]
        for member in unit.standing if fallen == unit.movers else fallen:
            self.wound(member, member.wounds, None, "fell")
        if fallen:
            self.emit("spell", "{} falls from the sky.", unit, unit=unit)

    def refresh(self, *units: ArcanaUnit) -> None:
        """Bring the forms of some units, or of all, up to date with their ground and spells."""
        around = area_spells(self.magic.in_play)
        for unit in units or self.units:
            if unit.in_play or unit.ground or around or unit.disrupted_until:
                each = profile_changes(unit, around, self.units, self.profiles)
                for member, marks in zip(unit.members, each, strict=True):
                    member.profile = self.profiles.marked(member.profile, marks)
            else:
                for member in unit.members:
                    member.profile = self.profiles.marked(member.profile, member.scars)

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

    def mend(self, target: ArcanaMember, wounds: int) -> int:
        """Heal the living, where several are wounded. Returns the wounds that this took."""
        if not target.spread:
            return 0
        left = target.by_model()
        for index, now in enumerate(left):
            left[index] = min(target.each, now + max(0, wounds))
            wounds -= left[index] - now
        healed = self.heal(target, sum(left) - target.wounds)
        target.note_wounded(left)
        return healed

    def overkill(self, member: ArcanaMember) -> int:
        return REGENERATION_DICE if "regenerates" in member.profile.words else 0

    def may_rise(self, unit: ArcanaUnit) -> bool:
        """Whether its dead stay where they fell until the morale phase."""
        return any(not m.profile.words.isdisjoint(("regenerates", "feeds")) for m in unit.members)

    def remove_casualties(self, *, for_good: bool = False) -> None:
        """Take off the dead, and close the gaps that they leave in a melee."""
        casualties.remove_casualties(self, for_good)
