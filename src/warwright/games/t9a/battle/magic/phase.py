"""Magic dice, casting and dispelling."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import ClassVar

from warwright.combat.ranks import Block
from warwright.combat.state import Side
from warwright.dice.notation import Dice
from warwright.dice.rolls import Tree, score
from warwright.games.t9a.battle.magic import effects, places
from warwright.games.t9a.battle.magic.miscasts import miscast
from warwright.games.t9a.battle.magic.spellbook import Casting, Spell
from warwright.games.t9a.battle.magic.state import MagicState
from warwright.games.t9a.combat.magic import spell_hits
from warwright.games.t9a.combat.magic.casting import (
    CASTING_DICE,
    SACRIFICE_GAINS,
    Attempt,
    flux_deck,
    magic_resistance,
)
from warwright.tabletop.abilities.ability import Use
from warwright.tabletop.blocks.alternating.spells import BlockMagic, dice_of, hit, restore
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.blocks.units import BlockMember, EffectiveProfile
from warwright.tabletop.engine.decisions import Option, Question
from warwright.tabletop.geometry.measure import within

LEARN = Question("learn", "Which spell does {wizard} pick next?")
CAST = Question("cast", "Which spell do you cast, and with how many dice?", "spend")
DISPEL = Question("dispel", "How many dice oppose {use}, which was cast with {total}?", "spend")
VICTIM = Question("sacrifice", "Which friend suffers for the range of {use}?", "routine")

SACRIFICE = "with a sacrifice"
"""The `detail` of a use that needs one."""
_SACRIFICE_WITHIN = 12
_REPEATED, _REPEATED_BOUND = 3, 1


@dataclass(eq=False, kw_only=True)
class NinthAgeMagic(MagicState):
    targets: ClassVar = {
        **BlockMagic.targets,
        "troops": effects.troops,
        "wall": places.walls,
        "point": places.points,
    }
    conditions: ClassVar = {
        **BlockMagic.conditions,
        "new": effects.is_new,
        "not yet healed": effects.is_unhealed,
        "raisable": effects.is_raisable,
        "other unit": lambda _, use: use.target is not use.user,
    }
    recurrences: ClassVar = {
        "doom": effects.doom,
        "wrath": effects.wrath,
        "burn": effects.burn,
        "sink": effects.sink,
    }
    effects: ClassVar = {
        **BlockMagic.effects,
        "give": effects.give,
        "heal": effects.heal,
        "summon": effects.summon,
        "chain": effects.chain,
        "splash": effects.splash,
        "wall": effects.wall,
        "vanish": effects.vanish,
    }

    def __post_init__(self) -> None:
        for member in self.battle.listed_members:
            if spells := self.spellbook.given(member.profile.own):
                self.known[member] = list(spells)

    # Before the battle

    def select_spells(self) -> None:
        battle, book = self.battle, self.spellbook
        for wizard in [member for member in battle.listed_members if member.profile.has("level")]:
            left, ids = book.choice(wizard.profile.own)
            offered = {book.versions(each)[0].rule.name: book.versions(each) for each in ids}
            for _ in range(min(left, len(offered))):
                battle.notes.use("spell-selection")
                about = {"wizard": wizard, "spells": dict(offered)}
                name = battle.choose(wizard.side, LEARN, list(offered), **about)
                self.known.setdefault(wizard, []).extend(offered.pop(name))
            names = ", ".join(dict.fromkeys(s.rule.name for s in self.known.get(wizard, ())))
            battle.emit("state", "{} ({}) knows {}.", wizard.name, wizard.side.name, names)

    # The phase

    def draw_flux_card(self) -> int:
        side = self.battle.active
        if not self.decks.get(side):
            deck = flux_deck(self.battle.prepared.size)
            self.decks[side] = self.shuffler.sample(deck, len(deck))
        return self.decks[side].pop()

    def reshuffle(self, shuffler: Random) -> None:
        self.shuffler = shuffler
        for deck in self.decks.values():
            # Sorted first, so that the new order owes nothing to the real one.
            deck[:] = shuffler.sample(sorted(deck), len(deck))

    def play_phase(self, card: int) -> None:
        battle, side = self.battle, self.battle.active
        self.expire("next magic", side)
        if not self.known:
            return
        before = {unit: (unit.wounds, unit.models) for unit in battle.units}
        self.recur("magic")
        gained = 1 + self._channelled(side) + self.stored.get(side, 0)
        self.casting_dice, self.dispel_dice = min(2 * card, card + gained), card
        if uses := self.castings():
            battle.notes.use("magic-dice")
            words = side.name, self.casting_dice, side.other.name, card
            sentence = "{} has {} magic dice, and {} has {}."
            battle.emit("power", sentence, *words, dice_left=self.casting_dice)
        while self.offer(side, CAST, uses):
            self.follow_targets()
            uses = self.castings()
        # Storing a die costs nothing, so it is not asked.
        self.stored[side] = min(1, self.casting_dice)
        for unit, (wounds, models) in before.items():
            if unit.present and unit.wounds < wounds:
                battle.after_shots(unit, wounds, models, battle.nearest_enemy(unit) or unit)
        self.expire("phase")
        self.attempts, self.healed, self.sacrificed = Counter(), {}, []

    def _in_force(self, side: Side, word: str) -> list[EffectiveProfile]:
        members = (member for unit in self.battle.own(side) for member in unit.standing)
        return [member.profile for member in members if word in member.profile.words]

    def _channelled(self, side: Side) -> int:
        own = [each.effects.highest("channels") or 0 for each in self._in_force(side, "channels")]
        more = [each.effects.total("magic dice") for each in self._in_force(side, "magic dice")]
        return sum(own + more)

    def castings(self) -> list[Casting]:
        """Every spell that the active side could cast now, at each target and with each cost."""
        units = self.battle.own(self.battle.active) if self.casting_dice >= CASTING_DICE[0] else ()
        return [
            use
            for unit in units
            for caster in (unit.standing if not unit.fleeing else ())
            for spell in self.known.get(caster, ())
            for use in self.legal_uses(Use(spell, unit, caster))
        ]

    # Aiming

    def aimed(self, use: Casting) -> Iterator[Casting]:
        """A sacrifice is offered only where it brings a unit into range."""
        usual = list(super().aimed(use))
        yield from usual
        if use.ability.sacrifice and self.victims(use):
            reached = [each.targets for each in usual]
            longer = super().aimed(use._replace(detail=SACRIFICE))
            yield from (each for each in longer if each.targets not in reached)

    def range_of(self, use: Casting) -> float:
        return super().range_of(use) + (SACRIFICE_GAINS if use.detail == SACRIFICE else 0)

    def victims(self, use: Casting) -> list[AlternatingUnit]:
        friends = (unit for unit in self.battle.own(use.side) if unit not in self.sacrificed)
        return [unit for unit in friends if within(use.user.shape, unit.shape, _SACRIFICE_WITHIN)]

    def sacrifice_of(self, use: Casting, victim: AlternatingUnit) -> Casting:
        spell = self.spellbook.versions(use.ability.sacrifice)[0]
        return Use(spell, use.user, use.caster, (victim,))

    # Casting

    def payments(self, use: Casting) -> list[Casting]:
        return [use.costing(dice) for dice in CASTING_DICE if dice <= self.casting_dice]

    def use(self, use: Casting) -> None:
        super().use(places.placed(self, use) if use.detail == places.ELSEWHERE else use)

    def pay(self, use: Casting) -> None:
        self.casting_dice -= use.cost
        if use.ability.uses == 1:
            self.forget(use)
        if use.detail == SACRIFICE:
            self.battle.notes.use("sacrifice")
            victim = self.battle.choose(use.side, VICTIM, self.victims(use), use=use)
            self.sacrificed.append(victim)
            hit(self.battle, self.sacrifice_of(use, victim))

    def attempt(self, use: Casting) -> Attempt:
        spell = use.ability
        modifier = use.caster.profile.effects.total("to cast")
        modifier -= magic_resistance(
            [m.profile.effects for m in unit.standing] for unit in use.targets
        )
        if not spell.replicable:
            modifier -= self.attempts[spell.id] * (_REPEATED_BOUND if spell.bound else _REPEATED)
        easier = 0 if spell.bound else use.caster.profile.effects.total("casting value")
        return Attempt(use.cost, spell.casting_value + easier, modifier, spell.bound)

    def succeeds(self, use: Casting) -> bool:
        battle, spell, attempt = self.battle, use.ability, self.attempt(use)
        if not use.caster.wounds:
            return False
        self._note(use)
        self.attempts[spell.id] += 1
        faces = [battle.roller.throw("casting", Dice((sides,))) for sides in attempt.sides]
        total = sum(faces) + attempt.modifier
        verb = "casts" if total >= attempt.value else "fails to cast"
        words = use.caster.name, use.side.name, verb, spell.name, total
        facts = {"spell": spell.id, "caster": use.caster.id, "needs": attempt.value, "total": total}
        sentence = "{} ({}) {} {} with {}."
        battle.emit("cast", sentence, *words, unit=use.user, target=use.target, **facts)
        if total < attempt.value:
            self.casting_dice += self._fizzle(use.side, attempt.fizzled(faces))
            return False
        if self._is_dispelled(use, total):
            return False
        use.caster.unit_stats.spells += 1
        self.miscast = attempt.miscast(faces)
        return True

    def _note(self, use: Casting) -> None:
        spell, notes = use.ability, self.battle.notes
        # Asking for these words lists the rules behind the spell as applied.
        for word in ("path", "spell", "more spells"):
            use.caster.profile.has(word)
        notes.use("casting", spell.id, *filter(None, [spell.ruling]))
        if spell.bound:
            notes.use("bound-spells")
        if self.attempts[spell.id] and not spell.replicable:
            notes.use("repeated-attempts")

    def _fizzle(self, side: Side, dice: int) -> int:
        if dice:
            self.battle.notes.use("fizzle")
            self.battle.emit("fizzle", "{} gets back {} of those dice.", side.name, dice, back=dice)
        return dice

    def dispel_bonus(self, side: Side) -> int:
        bonuses = (each.effects.total("to dispel") for each in self._in_force(side, "to dispel"))
        return max(bonuses, default=0)

    def _is_dispelled(self, use: Casting, total: int) -> bool:
        battle, enemy = self.battle, use.side.other
        options = [Option(dice, cost=dice) for dice in range(1, self.dispel_dice + 1)]
        spent = battle.offer(enemy, DISPEL, options, use=use, total=total)
        if spent is None:
            return False
        self.dispel_dice -= spent
        faces = [battle.roller.throw("dispel", Dice((6,))) for _ in range(spent)]
        roll = sum(faces) + self.dispel_bonus(enemy)
        verb = "dispels" if roll >= total else "fails to dispel"
        battle.emit("counter", "{} {} it with {}.", enemy.name, verb, roll, target=use.user)
        if roll < total:
            self.dispel_dice += self._fizzle(enemy, faces.count(1))
        return roll >= total

    def resolve(self, use: Casting) -> None:
        battle, spell, result = self.battle, use.ability, self.miscast
        # A caster who vanishes with his unit could not suffer his miscast afterwards.
        if result and "vanish" in spell.does:
            miscast(battle, use, result)
            result = None
        omen = effects.read_omen(battle, use) if spell.results else 0
        wounds = sum(unit.wounds for unit in use.targets)
        super().resolve(use._replace(ability=spell.results[omen - 1]) if omen else use)
        if spell.drains and sum(unit.wounds for unit in use.targets) < wounds:
            home = self.home_of(use.caster)
            if home and use.caster.wounds < use.caster.full_wounds:
                restore(battle, home, use.caster, spell.drains)
        if result:
            miscast(battle, use, result)

    # What the shared effects ask

    def hits(self, use: Casting) -> Sequence[tuple[BlockMember | None, Tree]]:
        if "area" not in use.ability.rule.numbers:
            return super().hits(use)
        unit = use.targets[0]
        block = Block(unit.files or 1, unit.exposed.profile.regiment.place, "front")
        hits = spell_hits.hit_count(use.ability.rule.numbers, block, unit.models)
        # An area has at most one hit for each model, and so only one that may pick a character.
        return [(None, score(1)), (unit.exposed, score(hits.plus - 1))]

    def hit_phrases(self, use: Casting) -> tuple[str, ...]:
        target = use.targets[0].exposed.profile.effects
        return spell_hits.hit_phrases(use.ability.rule.numbers, target, self.battle.turn)

    def wound_dice(self, use: Casting) -> Dice:
        if not use.ability.resurrects:
            return dice_of(use.ability.wounds)
        profile = use.member.profile if use.member else use.detail
        resurrect: Dice = profile.regiment.stats.rsr
        return resurrect

    def summons(self, spell: Spell) -> Sequence[EffectiveProfile]:
        return spell.summons

    def follow_targets(self) -> None:
        """The spells on a unit that has vanished stay with it."""
        away = [active for active in self.in_play if active.unit in self.battle.reserves]
        self.in_play = [active for active in self.in_play if active not in away]
        super().follow_targets()
        self.in_play += away
