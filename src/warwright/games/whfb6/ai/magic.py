"""What casting and dispelling are worth in Warhammer."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from warwright.combat.morale import chance_of_reaching
from warwright.core.rules.kits import find_rule
from warwright.games.whfb6.ai.forecasts import FIGHTER
from warwright.games.whfb6.ai.spells import WarhammerSpellEvaluator, rush_worth
from warwright.games.whfb6.battle.magic.effects import SPOIL, TRAMPLE
from warwright.games.whfb6.battle.magic.moving import HUNT
from warwright.games.whfb6.battle.magic.phase import (
    CAST,
    CASTING_DICE,
    DISPEL,
    DISPEL_LATER,
    FREE_SPELL,
)
from warwright.games.whfb6.battle.magic.rules import SWAP_SPELL
from warwright.games.whfb6.battle.magic.spellbook import Spell
from warwright.games.whfb6.battle.magic.state import RE_ROLL, Casting
from warwright.games.whfb6.combat.casting import (
    Attempt,
    Outcome,
    chance_to_dispel,
    chance_to_stand,
    most_dice,
    outcomes,
)
from warwright.games.whfb6.combat.spell_hits import hit_phrases
from warwright.tabletop.abilities.system import AnyActive
from warwright.tabletop.ai.blocks.spells import hit_worth
from warwright.tabletop.ai.evaluator import Valuations
from warwright.tabletop.ai.figures import Outline, Script, with_costs
from warwright.tabletop.blocks.alternating.spells import dice_of
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.engine.decisions import Choice, Option
from warwright.tabletop.geometry.measure import gap
from warwright.tabletop.geometry.shapes import Shape
from warwright.tabletop.table.sight import crosses
from warwright.tabletop.table.units import AnyUnit

_MISCAST = 0.12
"""The share of a wizard's worth that a miscast is taken to cost."""
_OPPOSED = 0.6
"""The chance that the enemy spends dice on any one spell, while he has some."""
_SCROLL, _STONE = 70.0, 20.0
"""What one is worth keeping for at the start of a battle. That dwindles as the turns pass."""
_GETS_THROUGH = 0.5
"""The share of a magic missile's worth that a wizard expects from being in range."""
_FALLS = 0.7
"""The chance that a comet falls before a unit can move again."""
_FARTHEST = 30
"""The reach that a player credits to a spell of unlimited range."""
_SPELL_HIT = 6.0
"""The points that one hit of a spell is taken to destroy."""
_USUAL_HITS = 5
"""Of a spell whose hits depend on where its target's models stand."""
_USUAL_WORTHS = {"summon": 25.0, "move or charge": 25.0, "mark": 30.0, "warpath": 10.0}
_USUAL_WORTH, _USUAL_HIT = 10.0, 3.0
"""What an effect, and one hit, are taken to be worth before the armies are on the table."""


class _Plan(NamedTuple):
    """Some spells that could all be tried with the dice that are left."""

    worth: float = 0.0
    spells: tuple[tuple[float, Casting], ...] = ()


class MagicEvaluator(WarhammerSpellEvaluator):
    # Casting

    def _attempt_worth(self, use: Casting, attempt: Attempt, worth: float) -> float:
        magic = self.battle.magic
        against = min(magic.dice[use.side.other], attempt.thrown + 1)
        free = magic.resistance(use)
        stands = _OPPOSED * chance_to_stand(attempt, against + free)
        stands += (1 - _OPPOSED) * chance_to_stand(attempt, free)
        risk = outcomes(attempt)[Outcome.MISCAST] * _MISCAST * use.caster.cost
        return worth * stands - risk - (self._keeping(_STONE) if attempt.stone else 0.0)

    def _keeping(self, worth: float) -> float:
        return worth * self.turns_left / self.battle.scenario.turns

    def _net_worth(self, use: Casting) -> float:
        """Less the spell in play that its caster would end by trying it."""
        ended = self.battle.magic.ended_by(use)
        return self.spell_worth(use) - sum([self.lasting_worth(active) for active in ended])

    def _plans(self, uses: Sequence[Casting]) -> list[_Plan]:
        """The best use of each number of power dice, with each spell at its best target."""
        best: dict[object, tuple[float, Casting]] = {}
        for use in uses:
            worth = self._net_worth(use)
            if worth > best.get((use.caster, use.ability), (0.0,))[0]:
                best[use.caster, use.ability] = worth, use
        # A wizard tries a spell once, and keeps only one in play.
        groups: dict[object, list[tuple[float, Casting]]] = {}
        for worth, use in best.values():
            group = use.caster, use.ability.remains or use.ability.id
            groups.setdefault(group, []).append((worth, use))
        magic = self.battle.magic
        plans = [_Plan()] * (magic.dice[self.battle.active] + 1)
        for spells in groups.values():
            before = list(plans)
            for worth, use in spells:
                for attempt in magic.attempts(use):
                    gain = self._attempt_worth(use, attempt, worth)
                    for dice in range(attempt.dice, len(plans)):
                        rest = before[dice - attempt.dice]
                        if rest.worth + gain > plans[dice].worth:
                            plans[dice] = _Plan(rest.worth + gain, (*rest.spells, (gain, use)))
        return plans

    def _castings(self, options: Sequence[Option]) -> list[float]:
        """Only the next spell of the best plan is worth anything.

        Bound and lesser spells come first, to draw the enemy's dice. One that remains in play comes
        last, as another would end it.
        """
        uses: list[Casting] = [option.subject for option in options]
        bound = [self.spell_worth(use) if use.ability.power_level else 0.0 for use in uses]
        if max(bound) > 0:
            return bound
        plan = self._plans([use for use in uses if not use.ability.power_level])[-1]
        if not plan.spells:
            return bound
        order = 1 if self.battle.magic.dice[self.battle.active.other] else -1
        _, first = min(plan.spells, key=lambda each: (each[1].ability.remains, order * each[0]))
        return [plan.worth if use is first else 0.0 for use in uses]

    def _still_to_come(self) -> list[_Plan]:
        uses = self.battle.magic.castings(self.battle.active)
        return self._plans([use for use in uses if not use.ability.power_level])

    def _casting_dice(self, options: Sequence[Option], use: Casting) -> list[float]:
        later, worth = self._still_to_come(), self.spell_worth(use)
        attempts: list[Attempt] = [option.subject for option in options]
        return [self._attempt_worth(use, a, worth) + later[-1 - a.dice].worth for a in attempts]

    # Dispelling

    def _dispels(self, options: Sequence[Option], use: Casting, total: int) -> list[float]:
        magic, worth = self.battle.magic, self.spell_worth(use)
        free, bonus = magic.resistance(use), magic.dispel_bonus(use.side.other)
        anyway = chance_to_dispel(free, total, bonus)
        worths = []
        for dice, reader, _ in (option.subject for option in options):
            if reader:
                ended = sum([self.lasting_worth(active) for active in magic.sustained_by(reader)])
                worths.append(worth * (1 - anyway) - self._keeping(_SCROLL) - ended)
            else:
                worths.append(worth * (chance_to_dispel(dice + free, total, bonus) - anyway))
        return worths

    def _later_dispels(self, options: Sequence[Option]) -> list[float]:
        actives = dict.fromkeys(option.subject.active for option in options)
        worths = {active: max(1.0, self.lasting_worth(active)) for active in actives}
        return [
            worths[active] * chance_to_dispel(dice, active.ability.value)
            for dice, _, active in (option.subject for option in options)
        ]

    def saving(self, choice: Choice, worths: Sequence[float]) -> float:
        """A dispel die is kept for its share of the spells that the enemy can still cast."""
        if choice.question is DISPEL and choice.side is not self.battle.active:
            dice = self.battle.magic.dice[self.battle.active]
            return self._still_to_come()[-1].worth / (dice + 2) if dice else 0.0
        return super().saving(choice, worths)

    # Smaller choices

    def _swaps(self, options: Sequence[Option], caster: str, first: str, level: int) -> list[float]:
        book, dice = self.battle.notes.book, most_dice(level)

        def usual(name: str) -> float:
            rule = book.named(name)
            assert rule
            worths = []
            for spell in self.battle.prepared.spellbook.versions(rule.id):
                effects = [_USUAL_WORTHS.get(effect, _USUAL_WORTH) for effect in spell.does]
                worth = sum(effects) + _USUAL_HIT * spell.hit_dice.mean
                worths.append(worth * chance_to_stand(Attempt(dice, spell.casting_value)))
            return max(worths)

        return [0.0, *(usual(first) - usual(option.subject) for option in options[1:])]

    def _items_to_lose(self, options: Sequence[Option], unit: AlternatingUnit) -> list[float]:
        book = self.battle.notes.book
        rules = [find_rule(option.subject.name, book) for option in options]
        return [-float(found[0].numbers["points"]) if found else 0.0 for found in rules]

    def _tramples(self, options: Sequence[Option], use: Casting) -> list[float]:
        return [abs(hit_worth(self, use._replace(targets=(each.subject,)))) for each in options]

    def _hunts(self, options: Sequence[Option], unit: AlternatingUnit, use: Casting) -> list[float]:
        return [rush_worth(self, use, option.subject) for option in options]

    def _re_rolls(self, _: object, roll: str, face: int) -> list[float]:
        """A miss is worth a re-roll only in the last phase that could use one."""
        return [float(roll != "hit" or self.battle.phase == "melee")]

    valuations: ClassVar[Valuations] = {
        CAST: _castings,
        CASTING_DICE: _casting_dice,
        FREE_SPELL: lambda self, options: [self._net_worth(each.subject) for each in options],
        DISPEL: _dispels,
        DISPEL_LATER: _later_dispels,
        SWAP_SPELL: _swaps,
        SPOIL: _items_to_lose,
        TRAMPLE: _tramples,
        HUNT: _hunts,
        RE_ROLL: _re_rolls,
    }

    # Where a wizard stands

    def _ranged_spells(self, unit: AnyUnit) -> list[Spell]:
        """The damaging spells of a wizard who is on his own, and no fighter."""
        member = unit.members[0]
        wizard = self.battle.wizards.get(member)
        if wizard is None or member.profile.regiment.stats.a >= FIGHTER:
            return []
        versions = self.battle.prepared.spellbook.versions
        return [spell for known in wizard.spells for spell in versions(known) if spell.hit_with]

    def reach(self, unit: AnyUnit) -> float:
        ranges = [min(spell.range, _FARTHEST) for spell in self._ranged_spells(unit)]
        return max([super().reach(unit), *ranges])

    def volley(self, shooter: AnyUnit, target: AnyUnit, distance: float, moved: bool) -> float:
        worth, member = 0.0, target.exposed
        for spell in self._ranged_spells(shooter):
            if distance <= spell.range:
                phrases = hit_phrases(spell.rule.numbers, member.profile.regiment)
                hits = spell.hit_dice.mean or min(member.models, _USUAL_HITS)
                worth = max(worth, self.cost_of_hits(member, hits, phrases))
        return super().volley(shooter, target, distance, moved) + _GETS_THROUGH * worth

    def outline(self, unit: AlternatingUnit) -> Outline:
        outline, spells = super().outline(unit), self._ranged_spells(unit)
        if not spells:
            return outline
        best = max(spells, key=lambda spell: spell.hit_dice.mean)
        worth = _GETS_THROUGH * _SPELL_HIT * (best.hit_dice.mean or _USUAL_HITS)
        return outline._replace(spell_reach=min(best.range, _FARTHEST), spells=worth)

    def adjust_scripts(self, unit: AlternatingUnit, scripts: list[Script]) -> list[Script]:
        scripts = super().adjust_scripts(unit, scripts)
        if not any(active.piece for active in self.battle.magic.in_play):
            return scripts
        return with_costs(unit, scripts, self._spells_on_the_way)

    def _spells_on_the_way(self, unit: AnyUnit, place: Shape) -> float:
        """What it would lose by walking through a wall of fire, or standing under a comet."""
        cost, magic = 0.0, self.battle.magic
        for active in magic.in_play:
            if active.piece and active.ability.hit_with and (hits := _hits_at(active, unit, place)):
                phrases = magic.hit_phrases(active.use._replace(targets=(unit,)))
                cost += self.cost_of_hits(unit.exposed, hits, phrases)
        return cost


def _hits_at(active: AnyActive, unit: AnyUnit, place: Shape) -> float:
    """The hits that a unit expects from a spell on the ground, if it goes to a place."""
    assert active.piece
    spell, shape = active.ability, active.piece.shape
    if "wall" in spell.does:
        return unit.models * (not unit.flying and crosses(unit.shape.front, place.front, shape))
    reached = chance_of_reaching(dice_of(spell.radius), gap(place, shape) / active.strength)
    return float(_FALLS * reached * spell.hit_dice.mean)
