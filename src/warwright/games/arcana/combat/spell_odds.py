"""What one casting of a damaging spell does, for `odds`, with the dice that a battle throws."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from warwright.combat.counts import Count, most
from warwright.combat.situation import Situation
from warwright.combat.state import Flag, Pool, Side, State, Track, starting_state
from warwright.combat.steps import AtOnce, Melee, Step, Strike, Test, always
from warwright.core.errors import refuse
from warwright.core.rules.notes import Notes
from warwright.dice.notation import D6
from warwright.dice.rolls import HIT, NOTHING, Tree, repeat, roll, score, total
from warwright.games.arcana.combat import spell_dice
from warwright.games.arcana.combat.combatant import Combatant
from warwright.games.arcana.combat.formation import INCH, base_of
from warwright.games.arcana.combat.magic import check_caster, power_for, resisting
from warwright.games.arcana.combat.morale import ArcanaMorale, for_each_roll, morale_test
from warwright.games.arcana.units.regiment import Regiment
from warwright.games.arcana.units.spells import Spell, named_spell
from warwright.protocol import Cast

_RESISTED, _THROWN = Flag("resisted"), Flag("thrown")

_LEFT_OUT = {
    "pull": "its hits are counted, and not where it drags the unit",
    "freeze": "the target stands in deep water",
    "storm": "the target is under it, for one turn",
    "burn": "the target throws off none of its armour",
    "enchant": "one turn's hits are counted, and nothing else that it does",
    "scatter": "the change of formation is not counted",
    "sacrifice": "it takes all the victims that it may, who are not counted",
}
"""What is assumed about each of a spell's effects, since there is no table."""


class _Target(Combatant):
    def _tracks(self, healing: bool) -> list[Track]:
        """A spell may hurt a character while the troops stand."""
        return [Track(self.side, pool) for pool in self.pools]


class _SeparateModels(NamedTuple):
    """A member's models, for a spell that deals each one wound at most."""

    frail: Track
    """Those with one wound left, whom it can kill."""
    sturdy: Track
    """The others, as one creature that has more wounds than it can be dealt."""

    @staticmethod
    def of(pool: Pool) -> _SeparateModels:
        frail = pool.start if pool.wounds == 1 else int(pool.start % pool.wounds == 1)
        rest = pool.start - frail
        return _SeparateModels(
            Track(Side.B, Pool(pool.name, frail, 1)),
            Track(Side.B, Pool(pool.name, min(rest, 1), max(rest, 1))),
        )

    def strikes(self, die: Tree, models: int) -> list[Strike]:
        """A die for each of so many models, the wounded one first."""
        frail = min(models, self.frail.start)
        counts = {self.frail: frail, self.sturdy: models - frail}
        return [_strike(track, repeat(n, die)) for track, n in counts.items() if n]


class _SpellAttack(NamedTuple):
    spell: Spell
    power: int
    distance: float
    target: Combatant
    home: Regiment | None
    """The caster's unit."""
    caster: Regiment | None
    separate: list[_SeparateModels]
    """Each member's models, if the spell strikes them one by one."""


def spell_attack(cast: Cast[Regiment], notes: Notes) -> Melee:
    listing = f"`warwright rules {notes.book.game}` lists them."
    spell = named_spell(cast.spell, notes, listing)
    _check_does_damage(spell)
    power = power_for(spell, cast.power, notes)
    caster = check_caster(cast.caster, spell, notes) if cast.caster else None
    situation = Situation(missile=spell.missile)
    target = _Target(cast.target, Side.B, situation, notes, note_formation="judge" in spell.does)
    separate = [_SeparateModels.of(pool) for pool in target.pools] if spell.strikes_each else []
    distance = _distance(spell, cast, notes)
    attack = _SpellAttack(spell, power, distance, target, cast.caster, caster, separate)
    faces = resisting(spell, power, target)
    steps: list[Step] = []
    if faces:
        save = roll("Magic save", D6, lambda face: HIT if face in faces else NOTHING)
        steps.append(Test("Unit Save", _RESISTED, always, lambda: save))
    steps += _BY_EFFECT.get(spell.does[0], _hits)(attack)
    _note(attack, overpowers=faces is not None)
    tracks = [track for member in separate for track in member if track.start] or target.tracks
    return Melee(tuple(tracks), lambda *_: steps)


def _check_does_damage(spell: Spell) -> None:
    if "odds" not in spell.rule.acts_in:
        fix = "It acts only in a battle."
        if spell.rule.effects:
            fix = f'Give it to the unit that it is cast on, as the option "{spell.name}".'
        raise refuse("", f"{spell.name} does no damage of its own", fix)


def _distance(spell: Spell, cast: Cast[Regiment], notes: Notes) -> float:
    if cast.distance is None:
        if spell.per == "3 inches":
            notes.assume("range", f'the full {spell.range:g}"; --distance gives another')
        return spell.range
    reach = spell.range + spell.radius
    if cast.distance > reach:
        cause = f'reaches {reach:g}"' if reach else "needs contact"
        fix = f"Give {reach:g} or less." if reach else "Leave out --distance."
        raise refuse("--distance", f"{spell.name} {cause}", fix)
    return cast.distance


def _note(attack: _SpellAttack, *, overpowers: bool) -> None:
    spell, target, notes = attack.spell, attack.target, attack.target.notes
    rules = notes.book.rules
    notes.use(spell.id, *(each for each in spell.rulings if "odds" in rules[each].acts_in))
    notes.assume("counterspell", "none is tried; `chance cast` gives the odds of one")
    for effect in spell.does:
        if effect in _LEFT_OUT:
            notes.assume(spell.name, _LEFT_OUT[effect])
    if spell.then:
        notes.assume(spell.name, "what follows from its wounds is not counted")
    if spell.overpower(attack.power) and not overpowers:
        notes.idle(spell.name, "extra power, as there is no Unit Save to lower")
    if spell.halved and target.regiment.formation is None and not target.skirmishing:
        notes.assume("formation", 'the target is in ranks; "skirmish" halves the hits')
    if target.kit.says("regenerates"):
        notes.assume("regeneration", "it comes later in the turn, and is not counted")
    if spell.target == "enemy model" and sum(member.models for member in target.members) > 1:
        notes.assume("model", "one of the troops; to strike a character, name it alone")
    elif len(target.members) > 1 and spell.hits:
        notes.use("a25")


def _strike(track: Track, tree: Tree) -> Strike:
    def blows(_: object, resisted: int) -> Tree:
        return NOTHING if resisted else tree

    return Strike("spell", track, lambda state: (state[_RESISTED],), blows, False)


def _hits(attack: _SpellAttack) -> Iterator[Step]:
    spell, target = attack.spell, attack.target
    notes, member = target.notes, target.regiment
    notes.use("spell-hits")
    hit = spell_dice.bare_attack(spell.one_hit, notes, missile=spell.missile)
    die = hit.die(target, member, spell=True)

    def hits(count: int) -> Tree:
        return spell_dice.hits(spell, die, count, skirmishing=target.skirmishing)

    if spell.per == "gust":
        yield _strike(target.tracks[0], roll("Blizzard", D6, lambda n: hits(spell_dice.GUSTS[n])))
        return
    front = base_of(attack.caster, notes).width if attack.caster else INCH
    alive = int(starting_state(*target.tracks).models(target.tracks[0]))
    models = spell.victims or spell_dice.in_contact(front, target.bases[0].width, alive)
    count = spell_dice.times(
        spell, target, member, power=attack.power, distance=attack.distance, models=models
    )
    if spell.strikes_each:
        yield AtOnce(attack.separate[0].strikes(hits(1), count))
    else:
        yield _strike(target.tracks[0], hits(count))


def _burn(attack: _SpellAttack) -> Iterator[Step]:
    target, state = attack.target, starting_state(*attack.target.tracks)
    strikes = []
    for member, pool, separate in zip(target.members, target.pools, attack.separate, strict=True):
        die = spell_dice.burning(spell_dice.armour_of(target, member))
        strikes += separate.strikes(die, int(state.models(pool)))
    yield AtOnce(strikes)


def _judge(attack: _SpellAttack) -> Iterator[Step]:
    target, notes = attack.target, attack.target.notes
    enemies = [Combatant(attack.home, Side.A, Situation(), notes)] if attack.home else []
    fighting = "the caster's unit" if enemies else "a lone wizard"
    notes.assume("test", f"the target is fighting {fighting}, and has lost nothing this turn")
    state = starting_state(*(track for unit in (target, *enemies) for track in unit.tracks))

    def test(unit: Combatant) -> Tree:
        return morale_test(int(ArcanaMorale(unit, enemies, 1).number(state, 0)))

    yield _strike(target.tracks[0], for_each_roll(target, test))


def _is_ridden(unit: Combatant, member: Regiment) -> bool:
    lone_monster = member.profile.role == "monster" and member.models == 1
    carries = lone_monster and member is unit.members[0] and len(unit.members) > 1
    return member.has_riders or carries or unit.effects(member, 1).has("mounted")


def _betray(attack: _SpellAttack) -> Iterator[Step]:
    target, notes = attack.target, attack.target.notes
    riders = [n for n, member in enumerate(target.members) if _is_ridden(target, member)]
    if target.regiment.unit.design.stand_in:
        notes.assume("mounts", "each defence is taken to be mounted")
        riders = [0]
    if not riders:
        cause = f"is not mounted, and {attack.spell.name} works only on riders"
        raise refuse(target.regiment.unit.place, cause, "Choose another target.")
    notes.assume("test", "the target is unengaged, and has lost nothing this turn")
    first = target.members[riders[0]]
    effects = target.effects(first, 1)
    test = for_each_roll(
        target, lambda u: morale_test(u.morale(first, effects, 1) + spell_dice.BETRAYAL)
    )
    yield Test(
        "Morale", _THROWN, lambda state: (state[_RESISTED],), lambda no: NOTHING if no else test
    )
    state, before, strikes = starting_state(*target.tracks), 0, []
    for index in riders:
        track = target.tracks[index]
        strikes.append(_throwing(target.members[index], track, before))
        before += int(state.models(track))
    yield AtOnce(strikes)


def _throwing(member: Regiment, track: Track, before: int) -> Strike:
    """`before` riders are thrown ahead of this member's."""
    each, left = member.model.wounds, member.models * member.model.wounds - member.lost
    models, wounded = -(-left // each), (left - 1) % each + 1
    if member.is_character and member.models == 1 and member.profile.mount:
        wounded -= member.profile.model.wounds

    def thrown(state: State) -> tuple[Count]:
        return (most(state[_THROWN] - before, 0),)

    def blows(_: object, count: int) -> Tree:
        whole = repeat(min(count, models) - 1, score(each))
        return total([score(wounded), whole]) if count else NOTHING

    return Strike("spell", track, thrown, blows, False)


_BY_EFFECT: dict[str, Callable[[_SpellAttack], Iterator[Step]]] = {
    "burn": _burn,
    "judge": _judge,
    "betray": _betray,
}
