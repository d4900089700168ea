"""Who attacks in Age of Sigmar, with what, and how often."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, partial

from warwright.combat.counts import Count, least
from warwright.combat.ranks import MM_PER_INCH, usual_width
from warwright.combat.state import State
from warwright.combat.steps import Reads
from warwright.core.errors import refuse
from warwright.core.rules.effects import Effects
from warwright.dice.notation import D6, TWO_D6, Dice
from warwright.dice.rolls import NOTHING, Tree, on_d6, repeat, repeat_rolled, roll, total
from warwright.games.aos3.combat.allocation import Damage
from warwright.games.aos3.combat.caps import note_floor
from warwright.games.aos3.combat.combatant import Combatant, Moment
from warwright.games.aos3.combat.context import IN_COMBAT, RuleContext
from warwright.games.aos3.combat.mortal_wounds import (
    mortal_wounds,
    mortal_wounds_over,
    slain_outright,
)
from warwright.games.aos3.combat.state_reader import StateReader
from warwright.games.aos3.units.armament import ModelWeapons
from warwright.games.aos3.units.muster import MusteredUnit
from warwright.games.aos3.units.weapons import Weapon
from warwright.games.aos3.units.words import DEFENCE, MORALE, OFFENCE

_ONE_RANK = 5
_MOST_JAMMING_DICE = 4


def width(mustered: MusteredUnit) -> int:
    if mustered.files:
        return mustered.files
    if mustered.models <= _ONE_RANK:
        return mustered.models
    return usual_width(mustered.models, deep=2, narrowest=1)


def in_reach(mustered: MusteredUnit) -> list[ModelWeapons]:
    """The melee weapons that each model can use, from the front to the last model in reach."""
    files, depth = width(mustered), max(mustered.warscroll.base)
    models = []
    for place, arms in enumerate(mustered.armament.models):
        behind = 0 if mustered.all_fight else place // files * depth
        melee = (weapon for weapon in arms if not weapon.missile)
        models.append(tuple(w for w in melee if behind <= w.columns[0].range * MM_PER_INCH))
    return _trimmed(models)


def shoots_in_melee(unit: Combatant) -> bool:
    return any(weapon.missile for member in unit.members for weapon in member.armament.weapons)


def _trimmed(models: list[ModelWeapons]) -> list[ModelWeapons]:
    while models and not models[-1]:
        models.pop()
    return models


def attack_damage(unit: Combatant, enemy: Combatant, moment: Moment) -> list[Damage]:
    """All of a unit's attacks in one phase."""
    damage = _Attacks(unit, enemy, moment).damage()
    if not moment.missile and unit.may("fights again", moment):
        damage += _Attacks(unit, enemy, moment, again=True).damage()
    return damage


def _target_reader(unit: Combatant, enemy: Combatant, *, slays: bool = False) -> StateReader:
    weapons = [weapon for member in unit.members for weapon in member.armament.weapons]
    asks_bravery = any(weapon.kit.says("bypass bravery") for weapon in weapons)
    counts = slays or any(weapon.counts_enemies for weapon in weapons)
    asked = DEFENCE | MORALE if asks_bravery else DEFENCE
    return StateReader(enemy, unit, asked, OFFENCE, every_model=counts)


def dying_blows(unit: Combatant, enemy: Combatant, moment: Moment, slain: Reads) -> Damage:
    """The attacks of the models just slain, whom `slain` counts for each member."""
    theirs = _target_reader(unit, enemy)

    def one_model(index: int, counts: tuple[int, ...]) -> Tree:
        """It fights as the last of its kind would, on its last wound."""
        left = unit.track.floors[unit.pools[index]] + 1
        context = RuleContext(unit, enemy, moment, left, 0, *counts)
        needs, trees = context.effects(index).lowest("dying blows"), []
        if needs is None or not context.foe.standing:
            return NOTHING
        for weapon in unit.members[index].armament.models[-1]:
            if not weapon.missile:
                own = context.weapon_effects(index, weapon, champion=False)
                column, how = context.column(index), {"champion": False, "again": False}
                trees.append(weapon_attacks(context, index, weapon, own, column, **how)[1])
        return on_d6("dying blows", needs, total(trees)) if needs else total(trees)

    def tree(*counts: int) -> Tree:
        return total(repeat(n, one_model(i, counts[:2])) for i, n in enumerate(counts[2:]) if n)

    return Damage(f"{unit.name}, dying blows", lambda state: (*theirs(state), *slain(state)), tree)


class _Attacks:
    """One activation of a unit. `again` is for its second in a phase."""

    def __init__(
        self, unit: Combatant, enemy: Combatant, moment: Moment, *, again: bool = False
    ) -> None:
        self.unit = unit
        self.enemy = enemy
        self.moment = moment
        self.again = again
        self._usable = [
            _trimmed([tuple(w for w in arms if w.missile) for arms in member.armament.models])
            if moment.missile
            else in_reach(member)
            for member in unit.members
        ]
        self._slays = any(w.slays for models in self._usable for arms in models for w in arms)
        self._own = StateReader(unit, enemy, OFFENCE, DEFENCE, acting=True)
        self._theirs = _target_reader(unit, enemy, slays=self._slays)
        self._context = cache(partial(RuleContext, unit, enemy, moment))
        self._model = cache(self._one_model)

    def damage(self) -> list[Damage]:
        name = f"{self.unit.name}, {'shooting' if self.moment.missile else 'attacks'}"
        wounds = Damage(name, self._reads, partial(self._tree, "wounds"), cases=self._cases)
        if self.unit.kit.says("ignores wards"):
            wounds = wounds._replace(unstoppable=partial(self._tree, "unstoppable"))
        if not self._slays:
            return [wounds]
        return [wounds, Damage(name, self._reads, partial(self._tree, "slain"), slays=True)]

    def _reads(self, state: State) -> tuple[Count, ...]:
        attackers = least(state.models(self.unit.pools[0]), len(self._usable[0]))
        return attackers, *self._own(state), *self._theirs(state)

    def _cases(self) -> Iterator[tuple[int, ...]]:
        for own in self._own.cases():
            for theirs in self._theirs.cases():
                yield len(self._usable[0]), *own, *theirs

    def _tree(self, kind: str, attackers: int, *counts: int) -> Tree:
        context = self._context(*counts)
        if not context.foe.standing:
            return NOTHING
        carried: Counter[tuple[int, Weapon, bool, int]] = Counter()
        for index in context.standing:
            member, models = self.unit.members[index], context.models(index)
            # The model that is barred from attacking is the foremost, and so the best armed.
            first = context.statuses.get("barred", 0) if index == context.exposed else 0
            column = context.column(index)
            for place, arms in enumerate(self._usable[index][: models if index else attackers]):
                how = member.champion and not place, column if place == models - 1 else 0
                for weapon in arms if place >= first else ():
                    carried[index, weapon, *how] += 1
        trees = ((self._model(context, *key), models) for key, models in carried.items())
        return total(repeat(models, tree) for (of, tree), models in trees if of == kind)

    def _one_model(
        self, context: RuleContext, index: int, weapon: Weapon, champion: bool, column: int
    ) -> tuple[str, Tree]:
        """As `weapon_attacks`, but nothing if the weapon cannot be used now."""
        notes, stats = context.notes, weapon.columns[column]
        owner = self.unit.members[index]
        distance = IN_COMBAT if self.unit.fighting else self.unit.situation.distance
        if weapon.missile and distance is not None and not stats.reaches(distance):
            notes.idle(owner.name, f"{weapon.name}, out of range")
            return "", NOTHING
        own = context.weapon_effects(index, weapon, champion=champion)
        if weapon.missile and own.has("no shooting"):
            return "", NOTHING
        in_its_turn = self.moment.active is self.unit.side
        if weapon.missile and self.unit.fighting and not (in_its_turn or own.has("unleashing")):
            return "", NOTHING
        return weapon_attacks(
            context, index, weapon, own, column, champion=champion, again=self.again
        )


def weapon_attacks(
    context: RuleContext,
    index: int,
    weapon: Weapon,
    own: Effects,
    column: int,
    *,
    champion: bool,
    again: bool,
) -> tuple[str, Tree]:
    """One model's attacks with one weapon, and their kind: "wounds", "unstoppable" or "slain"."""
    notes, foe, stats = context.notes, context.foe, weapon.columns[column]
    if own.has("no attacks"):
        return "", NOTHING
    if weapon.slays:
        return "slain", _slaying(own, context)
    if (again and not own.has("fights again")) or not max(stats.attacks.chances):
        return "", NOTHING
    if weapon.mount:
        notes.use("mounts-companions-and-crew")
    if weapon.bypasses:
        each = _without_the_sequence(context, index, weapon)
    else:
        saves = foe.member.warscroll.save
        save = saves[foe.column(foe.exposed) if len(saves) > 1 else 0]

        def attack(effects: Effects) -> Tree:
            return context.unit.attack(
                stats,
                effects,
                save,
                foe.given(stats.facts),
                missile=weapon.missile,
                wounds=foe.member.wounds if context.reads_target_wounds(index) else 0,
            )

        if context.rolls_for_damage(index, weapon):
            with_die = partial(context.weapon_effects, index, weapon, champion=champion)
            each = roll("more damage", D6, lambda face: attack(with_die(die=face)))
        else:
            each = attack(own)
    extra = own.dice("attacks")
    if set_to := own.each("set attacks"):
        stats = stats._replace(attacks=max(set_to, key=lambda dice: dice.mean))
    if own.has("double attacks"):
        # Doubling comes before any bonus. Rolled Attacks are rolled twice.
        extra += stats.attacks
    if weapon.counts_enemies and own.has("attacks by models"):
        extra += _enemies_near(context, weapon)
    if context.statuses.get("gained") and own.has("savage"):
        extra += context.statuses["gained"]
    note_floor("Attacks", stats.attacks + extra, context.unit.name, notes)
    if len(stats.attacks.sides) > 1 and own.has("jams"):
        tree = _unless_jammed(stats.attacks, extra, each, context, index)
    elif fewer := own.total("fewer attacks") + foe.effects().total("hampers"):
        tree = roll("attacks", stats.attacks + extra, lambda n: repeat(max(1, n + fewer), each))
    else:
        tree = repeat_rolled("attacks", stats.attacks + extra, each)
    return "unstoppable" if own.has("ignores wards") else "wounds", tree


def _enemies_near(context: RuleContext, weapon: Weapon) -> int:
    target = context.foe.member
    return context.enemies_near(weapon, target.models if weapon.missile else width(target))


def _without_the_sequence(context: RuleContext, index: int, weapon: Weapon) -> Tree:
    """One attack of a weapon that deals mortal wounds."""

    def rolled(word: str, outcome: Callable[[Dice], Tree]) -> Tree:
        rolls = context.each_rule(index, word, outcome, one_die=True, part=weapon.name)
        return total(tree for _, tree in rolls)

    plain = partial(mortal_wounds, target=context.foe)
    over_bravery = partial(mortal_wounds_over, "bravery", target=context.foe)
    trees = [rolled("bypass", plain), rolled("bypass bravery", over_bravery)]
    if weapon.kit.says("bypass storm"):
        trees.append(repeat(_enemies_near(context, weapon), rolled("bypass storm", plain)))
    return total(trees)


def _slaying(own: Effects, context: RuleContext) -> Tree:
    foe = context.foe
    target, modifier = foe.member, own.total("to slay")
    if context.unit.kit.says("attacks"):
        foe.notes.use("answer-endless-duty")
    slain = slain_outright(foe)
    if own.has("cauldron"):
        foe.notes.use("answer-cauldron")
        needs = target.warscroll.bravery - modifier
        return repeat(foe.models(), on_d6("cauldron", needs, slain))
    own.has("stele")
    return roll("stele", TWO_D6, lambda n: slain if n + modifier >= target.wounds else NOTHING)


def _unless_jammed(
    attacks: Dice, extra: Dice, each: Tree, context: RuleContext, index: int
) -> Tree:
    """The dice are thrown one by one, since a double cannot be told from their total."""
    owner, jam = context.unit.members[index], context.jam(index)
    if len(attacks.sides) > _MOST_JAMMING_DICE or set(attacks.sides) != set(D6.sides):
        fix = f"Give it up to {_MOST_JAMMING_DICE}D6 attacks."
        raise refuse(owner.unit.place, f"a weapon of {attacks} attacks cannot jam", fix)

    @cache
    def throw(shown: frozenset[int]) -> Tree:
        if len(shown) == len(attacks.sides):
            return repeat_rolled("attacks", extra + (sum(shown) + attacks.plus), each)
        return roll("shots", D6, lambda face: jam if face in shown else throw(shown | {face}))

    return throw(frozenset())
