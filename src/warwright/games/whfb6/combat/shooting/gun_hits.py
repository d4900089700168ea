"""What a gun's hits do to each member of one target."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache, cached_property, partial

from warwright.combat.sequence import AttackDie, labelled
from warwright.core.rules.effects import Effects, Kit
from warwright.dice.notation import Dice
from warwright.dice.rolls import NOTHING, Then, Tree, repeat_rolled, score, total
from warwright.games.whfb6.combat.attacks import automatic_hit, shot
from warwright.games.whfb6.combat.combatant import FIRST_ROUND, Blow, Combatant
from warwright.games.whfb6.combat.shooting.artillery import Firing
from warwright.games.whfb6.combat.shooting.sharing import TemplateHits, template_tree
from warwright.games.whfb6.combat.shooting.shots import split_at_the_hit, to_hit
from warwright.games.whfb6.units.guns import GUESSED, Gun
from warwright.games.whfb6.units.profile import Stats


class GunHits:
    def __init__(
        self, gun: Gun, crew: Stats, facts: Mapping[str, int], enemy: Combatant, *, far: bool
    ) -> None:
        """`facts` are those of the model that has the gun."""
        self.gun, self.enemy, self._crew = gun, enemy, crew
        self._facts = {**facts, "far": far}
        self._by = {"far": far, "target machine": gun.manner != "breath"}
        # Its hits are shared out before they wound, so no face of a roll to hit stands apart.
        kept = (e for e in gun.kit.effects if not (e.trigger and e.trigger.roll == "hit"))
        self._kit = Kit(effects=tuple(kept))
        self.own = self._effects(0)
        target = enemy.effects(enemy.regiment, FIRST_ROUND)
        self.firing = Firing.of(gun, self.own, target, far=far)
        self.hit = cache(self._hit)
        self.under = cache(self._under)
        self.each = cache(self._each)

    def note_rules(self) -> None:
        notes, manner = self.enemy.notes, self.gun.manner
        self.own.has("war machine")
        if manner in GUESSED:
            notes.use("guessed-ranges", "misfire")
        if manner in ("template", "flame", "breath"):
            notes.use("templates")
        if manner == "artillery dice":
            notes.use("misfire", "volley-gun-misfires")

    def _effects(self, index: int, *, centre: bool = False, weaker: int = 0) -> Effects:
        enemy, kit = self.enemy, self._kit
        facts = self._facts | enemy.target_facts(enemy.members[index], FIRST_ROUND)
        if weaker:
            strength = next(effect for effect in kit.effects if effect.word == "shot strength")
            kit += Kit(effects=(strength._replace(word="strength", amount=Dice(plus=-weaker)),))
        return enemy.notes.effects(kit, facts | {"centre": centre})

    def _hit(self, index: int, centre: bool = False, weaker: int = 0) -> Tree:
        target = self.enemy.members[index]
        own = self._effects(index, centre=centre, weaker=weaker)
        defence = self.enemy.as_a_target(target, FIRST_ROUND, Blow(own, 0, self._by))
        return automatic_hit(own, target, defence)

    def _under(self, index: int, hits: TemplateHits) -> Tree:
        return template_tree(hits, partial(self.hit, index))

    @cached_property
    def rolled_hits(self) -> Tree:
        """For a gun that rolls to hit: how many of one model's shots do."""
        enemy, own = self.enemy, self.own
        several = own.highest("multiple shots") or 1
        blow = Blow(own, self._crew.s, self._by)
        number = to_hit(self._crew, blow, enemy, several=several > 1)
        at = [
            shot(number, self._crew, own, member, enemy.as_a_target(member, FIRST_ROUND, blow))
            for member in enemy.members
        ]
        hit, _ = split_at_the_hit(at) or (labelled(AttackDie, NOTHING), ())
        return repeat_rolled("shots", own.dice("shots") + several, hit)

    def _each(self, index: int, ranks: int, wounds: int) -> Tree:
        """One of a number of hits, on a member whose next model has so many wounds left."""
        if self.gun.manner != "bolt" or index:
            return self.hit(index)
        strength = (self.own.highest("shot strength") or 0) + self.own.total("strength")
        onward: Tree = NOTHING
        for rank in reversed(range(max(1, min(ranks, strength)))):
            to_kill = self.enemy.members[0].stats.w if rank else wounds
            onward = Then(self.hit(0, False, rank), cache(partial(_pierces, to_kill, onward)))
        return onward


def _pierces(to_kill: int, onward: Tree, damage: int) -> Tree:
    return total([score(damage), onward if damage >= to_kill else NOTHING])
