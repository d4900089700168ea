"""The blows that a spell gives to the slain, after all the others of a round."""

from __future__ import annotations

from warwright.combat.state import Pool
from warwright.combat.steps import Strike
from warwright.dice.rolls import Tree, repeat
from warwright.games.whfb6.combat.attacks import melee_attack
from warwright.games.whfb6.combat.combatant import Blow, Combatant, Moment
from warwright.games.whfb6.units.profile import WEAPON_KINDS
from warwright.games.whfb6.units.regiment import Regiment
from warwright.games.whfb6.units.wizard_gear import ITEM


def dying_blow(
    unit: Combatant, member: Regiment, enemy: Combatant, target: Regiment, moment: Moment
) -> Tree:
    """One slain model's attack, which has no help from its weapon."""
    bare = member.kit.only(lambda s: not any(e.kind in (*WEAPON_KINDS, ITEM) for e in s.lineage))
    facts = unit.facts(member, moment) | enemy.target_facts(target, moment)
    rider = member.parts[0]
    own = unit.notes.effects(bare, facts, rider.names)
    blow = Blow(own, rider.stats.s, unit.target_facts(member, moment))
    defence = enemy.as_a_target(target, moment, blow)
    return melee_attack(rider.stats, own, target, defence, only_sixes=False)


def dying_blows(unit: Combatant, enemy: Combatant, moment: Moment) -> list[Strike]:
    """A step for each member whose slain strike."""

    def strike(member: Regiment, pool: Pool) -> Strike:
        def blows(at: Pool, slain: int) -> Tree:
            target = enemy.members[enemy.pools.index(at)]
            return repeat(slain, dying_blow(unit, member, enemy, target, moment))

        return Strike(
            f"{member.name}, as they die",
            enemy.track,
            lambda state: (state.began.models(pool) - state.models(pool),),
            blows,
            spills=False,
        )

    members = zip(unit.members, unit.pools, strict=True)
    return [strike(m, pool) for m, pool in members if unit.effects(m, moment).has("dying blows")]
