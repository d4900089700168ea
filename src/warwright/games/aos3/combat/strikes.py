"""Who attacks in Age of Sigmar, with what, and how often."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import cache

from warwright.combat.counts import Count, least
from warwright.combat.ranks import MM_PER_INCH, usual_width
from warwright.combat.state import State
from warwright.core.errors import refuse
from warwright.core.rules.effects import Effects
from warwright.dice.notation import D6, TWO_D6, Dice
from warwright.dice.rolls import NOTHING, Tree, on_d6, repeat, repeat_rolled, roll, score, total
from warwright.games.aos3.combat.allocation import Harm
from warwright.games.aos3.combat.caps import note_floor
from warwright.games.aos3.combat.combatant import Combatant, Moment, Stance
from warwright.games.aos3.combat.mortal_wounds import mortal_wounds
from warwright.games.aos3.combat.scene import IN_COMBAT, Scene
from warwright.games.aos3.combat.watch import Watch
from warwright.games.aos3.units.muster import Troop
from warwright.games.aos3.units.roster import Arms
from warwright.games.aos3.units.weapons import Weapon
from warwright.games.aos3.units.words import DEFENCE, OFFENCE

_ONE_RANK = 5
_MOST_JAMMING_DICE = 4


def width(troop: Troop) -> int:
    if troop.files:
        return troop.files
    if troop.models <= _ONE_RANK:
        return troop.models
    return usual_width(troop.models, deep=2, narrowest=1)


def in_reach(troop: Troop) -> list[Arms]:
    """The melee weapons that each model can use, from the front as far back as any can."""
    files, depth = width(troop), max(troop.profile.base)
    models = []
    for place, arms in enumerate(troop.roster.models):
        behind = 0 if troop.all_fight else place // files * depth
        models.append(tuple(w for w in arms if not w.missile and behind <= _range(w) * MM_PER_INCH))
    return _trimmed(models)


def shoots_in_melee(unit: Combatant) -> bool:
    return any(weapon.missile for member in unit.members for weapon in member.roster.weapons)


def _range(weapon: Weapon) -> float:
    return weapon.columns[0].range


def _trimmed(models: list[Arms]) -> list[Arms]:
    while models and not models[-1]:
        models.pop()
    return models


class Striker:
    """One side's attacks on another in one phase. `again` is for a second activation."""

    def __init__(
        self, unit: Combatant, enemy: Combatant, moment: Moment, *, again: bool = False
    ) -> None:
        self.unit = unit
        self.enemy = enemy
        self.moment = moment
        self.again = again
        self._armed = [
            _trimmed([tuple(w for w in arms if w.missile) for arms in member.roster.models])
            if moment.missile
            else in_reach(member)
            for member in unit.members
        ]
        self._slays = any(w.slays for models in self._armed for arms in models for w in arms)
        self._own = Watch(unit, enemy, OFFENCE, DEFENCE, acting=True)
        self._theirs = Watch(enemy, unit, DEFENCE, OFFENCE, every_model=self._slays)
        self._scene = cache(self._make_scene)
        self._model = cache(self._one_model)

    def harms(self) -> list[Harm]:
        name = f"{self.unit.name}, {'shooting' if self.moment.missile else 'attacks'}"
        harm = Harm(name, self._reads, lambda *n: self._blows("wounds", *n), cases=self._cases)
        if self.unit.kit.says("ignores wards"):
            harm = harm._replace(sure=lambda *counts: self._blows("sure", *counts))
        if not self._slays:
            return [harm]
        return [harm, Harm(name, self._reads, lambda *n: self._blows("slain", *n), outright=True)]

    def _reads(self, state: State) -> tuple[Count, ...]:
        fighters = least(state.models(self.unit.pools[0]), len(self._armed[0]))
        return fighters, *self._own(state), *self._theirs(state)

    def _cases(self) -> Iterator[tuple[int, ...]]:
        for own in self._own.stances():
            for theirs in self._theirs.stances():
                yield len(self._armed[0]), *own, *theirs

    def _make_scene(self, *counts: int) -> Scene:
        return Scene(self.unit, self.enemy, self.moment, Stance(*counts[:2]), Stance(*counts[2:]))

    def _blows(self, kind: str, fighters: int, *counts: int) -> Tree:
        scene = self._scene(*counts)
        if not scene.foe.standing:
            return NOTHING
        carried: Counter[tuple[int, Weapon, bool, int]] = Counter()
        for index in scene.standing:
            member, models = self.unit.members[index], scene.models(index)
            # The model that is barred from attacking is the foremost, and so the best armed.
            first = scene.moods.get("barred", 0) if index == scene.exposed else 0
            column = scene.column(index)
            for place, arms in enumerate(self._armed[index][: models if index else fighters]):
                how = member.champion and not place, column if place == models - 1 else 0
                for weapon in arms if place >= first else ():
                    carried[index, weapon, *how] += 1
        trees = ((self._model(scene, *key), models) for key, models in carried.items())
        return total(repeat(models, tree) for (of, tree), models in trees if of == kind)

    def _one_model(
        self, scene: Scene, index: int, weapon: Weapon, champion: bool, column: int
    ) -> tuple[str, Tree]:
        """The kind of blows that a model deals with one weapon, and the blows."""
        notes, stats = scene.notes, weapon.columns[column]
        owner = self.unit.members[index]
        distance = IN_COMBAT if self.unit.fighting else self.unit.situation.distance
        if weapon.missile and distance is not None and not stats.nearest <= distance <= stats.range:
            notes.idle(owner.name, f"{weapon.name}, out of range")
            return "", NOTHING
        own = scene.weapon_effects(index, weapon, champion=champion)
        in_its_turn = self.moment.active is self.unit.side
        if weapon.missile and self.unit.fighting and not (in_its_turn or own.has("unleashing")):
            return "", NOTHING
        return blows_of(scene, index, weapon, own, column, again=self.again)


def blows_of(
    scene: Scene, index: int, weapon: Weapon, own: Effects, column: int, *, again: bool
) -> tuple[str, Tree]:
    """A model's blows with a weapon in range: "wounds", "sure" wounds, or models "slain"."""
    notes, foe, stats = scene.notes, scene.foe, weapon.columns[column]
    if weapon.slays:
        return "slain", _slaying(own, scene)
    if (again and not own.has("fights again")) or not max(stats.attacks.chances):
        return "", NOTHING
    if weapon.mount:
        notes.use("mounts-companions-and-crew")
    if weapon.bypasses:
        rolls = scene.rolled(
            index, "bypass", lambda n: mortal_wounds(n, foe), one_die=True, part=weapon.name
        )
        each = total(tree for _, tree in rolls)
    else:
        saves = foe.member.profile.body.save
        save = saves[foe.column(foe.exposed) if len(saves) > 1 else 0]
        each = scene.unit.attack(stats, own, save, foe.effects(), missile=weapon.missile)
    extra = own.dice("attacks")
    if scene.moods.get("gained") and own.has("savage"):
        extra += scene.moods["gained"]
    note_floor("Attacks", stats.attacks + extra, scene.unit.name, notes)
    if len(stats.attacks.sides) > 1 and own.has("jams"):
        tree = _unless_jammed(stats.attacks, extra, each, scene, index)
    else:
        tree = repeat_rolled("attacks", stats.attacks + extra, each)
    return "sure" if own.has("ignores wards") else "wounds", tree


def _slaying(own: Effects, scene: Scene) -> Tree:
    foe = scene.foe
    target, modifier = foe.member, own.total("to slay")
    if scene.unit.kit.says("attacks"):
        foe.notes.use("answer-endless-duty")
    slain = score(target.wounds)
    if own.has("cauldron"):
        foe.notes.use("answer-cauldron")
        needs = target.profile.body.bravery - modifier
        return repeat(foe.models(), on_d6("cauldron", needs, slain))
    own.has("stele")
    return roll("stele", TWO_D6, lambda n: slain if n + modifier >= target.wounds else NOTHING)


def _unless_jammed(attacks: Dice, extra: Dice, each: Tree, scene: Scene, index: int) -> Tree:
    """The dice are thrown one by one, since a double cannot be told from their total."""
    owner, jam = scene.unit.members[index], scene.jam(index)
    if len(attacks.sides) > _MOST_JAMMING_DICE or set(attacks.sides) != set(D6.sides):
        fix = f"Give it up to {_MOST_JAMMING_DICE}D6 attacks."
        raise refuse(owner.unit.place, f"a weapon of {attacks} attacks cannot jam", fix)

    @cache
    def throw(shown: frozenset[int]) -> Tree:
        if len(shown) == len(attacks.sides):
            return repeat_rolled("attacks", extra + (sum(shown) + attacks.plus), each)
        return roll("shots", D6, lambda face: jam if face in shown else throw(shown | {face}))

    return throw(frozenset())
