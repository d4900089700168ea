"""Allocating wounds one at a time, removing the slain, and the rules that a death sets off."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import hypot

from warwright.core.names import counted
from warwright.core.rules.effects import Effects, Facts
from warwright.dice.rolls import HIT, repeat, score
from warwright.games.aos3.battle.abilities.moments import offer
from warwright.games.aos3.battle.attacks import REBOUNDS, AttackFacts, DamageKind, Wards
from warwright.games.aos3.battle.healing import harvest, heal
from warwright.games.aos3.battle.moves import vanish
from warwright.games.aos3.battle.profiles import UnitRules
from warwright.games.aos3.battle.state import SigmarBattle
from warwright.games.aos3.battle.units import SigmarUnit
from warwright.games.aos3.combat.context import IN_COMBAT, bodyguard_needs
from warwright.games.aos3.combat.wounds import bodyguard_roll, first_wound_negated
from warwright.tabletop.engine.decisions import Question
from warwright.tabletop.engine.sentences import attack_sentence
from warwright.tabletop.geometry.measure import within
from warwright.tabletop.geometry.shapes import Bases, Disc, circle

GUARD = Question("bodyguard", "Which unit tries to take a wound for {unit}?", "routine")
SPEND_WARD = Question("spend ward", "Does {unit} spend its ward to negate a wound?", "routine")
IMMOLATE = Question("immolate", "Which enemy does the death of a model of {unit} burn?", "routine")

_BLAZE_RANGE = 1
_ALLOCATED_FIRST = (DamageKind.WOUND, DamageKind.UNSTOPPABLE, DamageKind.WARDED)
"""Mortal wounds come after these."""


def deal_ability_damage(
    battle: SigmarBattle,
    word: str,
    own: UnitRules,
    by: SigmarUnit,
    target: SigmarUnit,
    name: str,
    **overrides: int,
) -> int:
    """Deal the damage of one effect word of `own`. Returns the wounds that the target lost."""
    facts = exact_facts(battle, by, target)._replace(**overrides)  # type: ignore[arg-type]
    theirs = battle.profile(target, for_bravery=True).rules
    blows = battle.roller.blows(battle.attack_cache.ability(word, own, theirs, facts))
    return inflict(battle, target, blows, by, name)


def exact_facts(battle: SigmarBattle, by: SigmarUnit, target: SigmarUnit) -> AttackFacts:
    """The facts with both units' exact sizes, for rules that roll a die for each model."""
    facts = battle.attack_facts(by, target, missile=not target.is_terrain)
    return facts._replace(
        missile=False, models=by.troops.models, target_models=target.troops.models
    )


def inflict(
    battle: SigmarBattle, target: SigmarUnit, blows: Sequence[int], by: SigmarUnit, cause: str
) -> int:
    """`cause` is melee, shoot, or the name of a rule. Returns the wounds that the target lost."""
    attack = cause in ("melee", "shoot")
    taken, rebounds = _allocate(battle, target, blows, by, cause)
    lost = {unit: _lose(battle, unit, _borne(battle, unit, n), by) for unit, n in taken.items()}
    wounds = lost[target]
    slain = len(target.places) - target.troops.models
    if attack:
        by.wounded_units += tuple(unit for unit, wounds in lost.items() if wounds)
        by.slew, by.destroyed = by.slew or slain > 0, by.destroyed or not target.troops.wounds
        by.victims += (target,) * slain
        by.dealt += wounds if cause == "melee" else 0
        _log_attack(battle, by, target, cause, wounds)
    else:
        warded = DamageKind.MORTAL in blows and not any(lost.values())
        _log_ability(battle, by, target, cause, warded=warded)
    if DamageKind.SILENCES in blows:
        _silence(battle, target, blows.count(DamageKind.SILENCES))
    own = target.profile.rules
    for unit in lost:
        remove_slain(battle, unit, by, melee=cause == "melee")
    if cause == "melee" and "spurts" in own.words and by.present:
        tree = battle.attack_cache.ability("spurts", own, battle.profile(by).rules, AttackFacts())
        if back := battle.roller.blows(repeat(wounds, tree)):
            inflict(battle, by, back, target, f"The wounding of {target}")
    if wounds and target.present and target.profile.has("vanishes"):
        vanish(battle, target)
    if (ripostes := blows.count(DamageKind.RIPOSTE)) and by.present:
        inflict(battle, by, [DamageKind.MORTAL] * ripostes, target, f"The defence of {target}")
    if rebounds and attack and by.present:
        inflict(battle, by, [DamageKind.MORTAL] * rebounds, target, f"The ward of {target}")
    return wounds


def _log_attack(
    battle: SigmarBattle, by: SigmarUnit, target: SigmarUnit, kind: str, wounds: int
) -> None:
    if not battle.log:
        return
    attacker = f"Shooting, {by}" if kind == "shoot" else str(by)
    if target.is_terrain and wounds:
        # Terrain is no unit, so its wounds are not in the ledger that other sentences come from.
        dealt = f"{by.verb('deal')} {counted(wounds, 'wound')} to {target}"
        left = counted(target.troops.wounds, "wound") if target.troops.wounds else "none"
        battle.emit(kind, "{} {} ({} left).", attacker, dealt, left, unit=by, target=target)
    else:
        battle.emit_attack(kind, attacker, by, target, plural=by.is_plural)


def _log_ability(
    battle: SigmarBattle, by: SigmarUnit, target: SigmarUnit, cause: str, *, warded: bool
) -> None:
    if battle.log:
        text = attack_sentence(cause, target, battle.log, battle.units, plural=False)
        if warded:
            text = f"{cause} strikes {target}, but every wound is negated."
        ids = {key: unit for key, unit in (("unit", by), ("target", target)) if unit.present}
        battle.emit("harm", "{}", text, **ids)


def _borne(battle: SigmarBattle, unit: SigmarUnit, wounds: int) -> int:
    """The wounds that it loses of so many, after any cap and any escape from death."""
    profile, troops = unit.profile, unit.troops
    for word, so_far in (("phase cap", unit.phase_wounds), ("turn cap", unit.turn_wounds)):
        if wounds and (most := profile.lowest(word)):
            wounds = min(wounds, max(0, most - so_far))
    if not unit.present or wounds < troops.wounds or not (needs := profile.lowest("escapes")):
        return wounds
    dice = profile.rules.effects.dice("escapes with")
    use_up_rule(battle, unit, "escapes")
    if not battle.passes("escape", needs):
        return wounds
    left = min(troops.wounds_each, max(1, battle.roller.throw("escape with", dice)))
    if left > troops.wounds:
        heal(battle, unit, left - troops.wounds, "Its escape")
    return max(0, troops.wounds - left)


def _lose(battle: SigmarBattle, unit: SigmarUnit, wounds: int, by: SigmarUnit) -> int:
    unit.phase_wounds, unit.turn_wounds = unit.phase_wounds + wounds, unit.turn_wounds + wounds
    if not unit.is_terrain:
        return battle.wound(unit.troops, wounds, by.troops if by.troops.id else None)
    wounds = min(wounds, unit.troops.wounds)
    unit.troops.wounds -= wounds
    by.troops.unit_stats.wounds_dealt += wounds
    for piece in battle.pieces:
        if piece.shape is unit.shape:
            piece.note = (
                f"{unit.name}: {unit.troops.wounds} of {unit.troops.full_wounds} wounds left"
            )
    return wounds


def _allocate(
    battle: SigmarBattle, target: SigmarUnit, blows: Sequence[int], by: SigmarUnit, cause: str
) -> tuple[dict[SigmarUnit, int], int]:
    """The wounds that each unit takes after bodyguards and wards, and the number that rebound."""
    taken, rebounds = {target: 0}, 0
    wounds = [blow for blow in blows if blow in _ALLOCATED_FIRST]
    wounds += [DamageKind.MORTAL] * blows.count(DamageKind.MORTAL)
    guards = _guards(battle, target) if wounds and target.present else {}
    missile, mortal = cause == "shoot", DamageKind.MORTAL in wounds
    wards = {
        unit: battle.attack_cache.wards(battle.profile(unit).rules, by.prepared, missile, mortal)
        for unit in ((target, *guards) if wounds else ())
    }
    for blow in wounds:
        if taken[target] >= target.troops.wounds:
            break
        unit, stoppable = target, blow != DamageKind.UNSTOPPABLE
        if standing := guards and [g for g in guards if taken.get(g, 0) < g.troops.wounds]:
            battle.notes.use("bodyguard-then-ward")
            guard = battle.choose(target.side, GUARD, standing, unit=target)
            needs, negates = guards[guard]
            roll = bodyguard_roll(needs, HIT, score(2), negates if stoppable else None)
            if not (result := battle.roller.total(roll)):
                continue
            unit = guard if result == 1 else target
        if blow <= DamageKind.MORTAL:
            ward = wards[unit].wound if blow == DamageKind.WOUND else wards[unit].mortal
            result = battle.roller.total(ward)
            rebounds += result == REBOUNDS
            if result != 1:
                continue
        so_far = taken.get(unit, 0)
        if not (stoppable and _negates(battle, unit, wards[unit], so_far)):
            taken[unit] = so_far + (not _falls_on_champion(unit, so_far))
    taken[target] += blows.count(DamageKind.SLAYS) * target.troops.wounds_each
    battle.notes.use("allocating-wounds")
    return taken, rebounds


def _falls_on_champion(unit: SigmarUnit, taken: int) -> bool:
    """The champion falls last, so his further wounds are lost before the unit's very last."""
    if unit.troops.wounds - taken > 1 or not unit.has_champion:
        return False
    is_left = unit.champion_wounds < unit.profile.total("champion wounds")
    unit.champion_wounds += is_left
    return is_left


def _negates(battle: SigmarBattle, unit: SigmarUnit, wards: Wards, taken: int) -> bool:
    """Whether a wound is negated without a die: once in a phase, or by spending a rule for good."""
    if wards.negates_first and first_wound_negated(1, unit.shrugged):
        unit.shrugged = True
        battle.notes.use("godbone-after-ward")
        return True
    if "last ward" in unit.profile.rules.words:
        left = unit.troops.wounds - taken
        answer = battle.choose(unit.side, SPEND_WARD, ("keep", "spend"), unit=unit, left=left)
        if answer == "spend" and unit.profile.has("last ward"):
            use_up_rule(battle, unit, "last ward")
            return True
    return False


def use_up_rule(battle: SigmarBattle, unit: SigmarUnit, word: str) -> None:
    """A unit loses the rule with this word for good, also if a spell or an aura gives it."""
    held = (*unit.prepared.effects, *unit.profile.rules.kit.effects)
    unit.spent += tuple(dict.fromkeys(effect.source for effect in held if effect.word == word))
    battle.profile(unit)
    spent = unit.spent[-1].label
    battle.emit("ability", "{} {} spent the {}.", unit, unit.verb("have"), spent, unit=unit)


def _guards(battle: SigmarBattle, target: SigmarUnit) -> dict[SigmarUnit, tuple[int, int]]:
    """The units that can take its wounds, with the rolls on which each takes and negates one."""
    guards, prepared = {}, target.prepared
    passes, guarded = "passes" in prepared.words, "guarded" in prepared.words
    for unit in battle.own(target.side) if prepared.hero or passes or guarded else ():
        words = unit.prepared.words
        protects = guarded or "bodyguard" in words
        shields = passes and "shields" in words and unit.prepared.battalion == prepared.battalion
        able = (protects or shields) and unit is not target
        if able and within(unit.shape, target.shape, IN_COMBAT):
            profile = battle.profile(unit)
            needs = _bodyguard_needs(battle, unit, target) if protects else 0
            if shields and profile.has("shields"):
                needs = battle.profile(target).lowest("passes")
            negates = profile.lowest("guard negates") or target.profile.lowest("guard negates")
            if needs:
                guards[unit] = needs, negates
    return guards


def _bodyguard_needs(battle: SigmarBattle, guard: SigmarUnit, target: SigmarUnit) -> int:
    ours, its = guard.profile.rules, battle.profile(target).rules

    def given(rules: UnitRules) -> Callable[[Facts], Effects]:
        return lambda facts: battle.notes.effects(rules.kit, {**rules.facts, **facts})

    sides = guard.prepared.mustered, given(ours), target.prepared.mustered, given(its)
    return bodyguard_needs(*sides, [*ours.asks, *its.asks])


def _silence(battle: SigmarBattle, hero: SigmarUnit, times: int) -> None:
    side_state, hero.silenced = battle.side_states[hero.side], True
    side_state.lose_command_points(times)
    sentence = "{} is silenced, and issues no more commands."
    battle.emit("ability", sentence, hero, unit=hero, points=side_state.points)


def remove_bases(battle: SigmarBattle, unit: SigmarUnit, order: Sequence[int] = ()) -> list[Disc]:
    """Take away the bases of the models that it no longer has, and return them."""
    count, discs = len(unit.places) - unit.troops.models, unit.bases.discs
    if count <= 0:
        return []
    if not unit.troops.wounds:
        unit.places = []
        battle.remove(unit)
        battle.changes += 1
        battle.emit("destroyed", "{} {} destroyed.", unit, unit.verb("are"), unit=unit)
        battle.banish_spells_of(unit)
        return list(discs)
    battle.notes.use("casualties")
    foes = [foe.shape for foe in unit.foes] or [unit.shape]

    def removal_order(n: int) -> tuple[float, float]:
        """Common models first, and of those the farthest from the enemy or the unit's middle."""
        away = min([hypot(foe.x - discs[n][0], foe.y - discs[n][1]) for foe in foes])
        return unit.prepared.keep_priority[unit.places[n]], -away

    gone = order or unit.coherency.casualties(
        discs, sorted(range(len(discs)), key=removal_order), count
    )
    kept = [n for n in range(len(discs)) if n not in gone]
    unit.places, unit.owners = [unit.places[n] for n in kept], [unit.troops] * len(kept)
    unit.returned = min(unit.returned, len(kept) - 1)
    battle.place(unit, Bases([discs[n] for n in kept]))
    left = counted(len(kept), "model")
    battle.emit("casualties", "{} {} {} left.", unit, unit.verb("have"), left, unit=unit)
    return [discs[n] for n in gone]


def remove_slain(battle: SigmarBattle, unit: SigmarUnit, by: SigmarUnit, *, melee: bool) -> None:
    """Remove the slain models, and play the rules that their deaths set off."""
    if unit.present and not unit.troops.wounds:
        offer(battle, unit.side, "slain", unit)
    if not unit.present:
        return
    dying, before = unit.profile.rules, list(unit.places)
    last_stand = melee and "dying blows" in dying.words and by.present
    facts = battle.attack_facts(unit, by) if last_stand else None
    fallen = [circle(*disc) for disc in remove_bases(battle, unit)]
    if not fallen:
        return
    unit.slain += len(fallen)
    side_state = battle.side_states[unit.side.other]
    if not unit.present:
        side_state.this_turn.add((unit, "slain by a monster" if by.prepared.monster else "slain"))
    if unit.prepared.general or "general" in unit.prepared.words:
        for enemy in battle.around(fallen[0], side_state.side, IN_COMBAT):
            enemy.grim = enemy.grim or "grim" in enemy.prepared.asks
    battle.feed_spells(unit, fallen)
    for model in fallen if melee and "immolates" in dying.words else ():
        if near := battle.around(model, side_state.side, IN_COMBAT):
            battle.notes.use("immolation-melee-only")
            victim = battle.choose(unit.side, IMMOLATE, near, unit=unit)
            theirs = battle.profile(victim).rules
            tree = battle.attack_cache.ability("immolates", dying, theirs, AttackFacts())
            if blows := battle.roller.blows(tree):
                inflict(battle, victim, blows, unit, f"The death of {unit}")
    for model in fallen if "blaze" in dying.words else ():
        if near := battle.around(model, side_state.side, _BLAZE_RANGE):
            victim = battle.choose(unit.side, IMMOLATE, near, unit=unit)
            theirs = battle.profile(victim).rules
            tree = battle.attack_cache.ability("blaze", dying, theirs, AttackFacts())
            if blows := battle.roller.blows(tree):
                battle.blazes.append((unit, victim, list(blows)))
    if facts and by.present:
        slain = [place for place in before if place not in unit.places]
        _strike_dying(battle, unit, dying, slain, by, facts)
    harvest(battle, fallen, unit.troops.wounds_each)


def settle_blazes(battle: SigmarBattle) -> None:
    """As a phase ends, deal the wounds that its deaths have earned. These may earn more."""
    while battle.blazes:
        unit, victim, blows = battle.blazes.pop(0)
        if victim.present:
            inflict(battle, victim, blows, unit, f"The death of {unit}")


def _strike_dying(
    battle: SigmarBattle,
    unit: SigmarUnit,
    dying: UnitRules,
    slain: list[int],
    by: SigmarUnit,
    facts: AttackFacts,
) -> None:
    """The slain fight whoever slew them, each as on its last wound."""
    needs = dying.effects.lowest("dying blows")
    if needs is None:
        return
    battle.notes.use("dying-blows")
    mustered, profile = unit.prepared.mustered, unit.profile
    status = profile.status._replace(suffered=mustered.wounds - 1)
    own = battle.profiles.of(unit.prepared, profile.granted, status, profile.spent).rules
    theirs, blows = battle.profile(by).rules, []
    for place in [place for place in slain if not needs or battle.passes("dying blows", needs)]:
        for weapon in [w for w in mustered.armament.models[place] if not w.missile]:
            tree = battle.attack_cache.strike(own, (weapon, False), theirs, facts)
            blows += battle.roller.blows(tree)
    inflict(battle, by, blows, unit, f"The last stand of {unit}")
