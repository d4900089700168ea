"""What Age of Sigmar adds to the shared ability system: its targets, limits, costs and rolls."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from math import inf
from typing import ClassVar

from warwright.combat.state import Side
from warwright.core.names import fold, listed
from warwright.core.rules.effects import Condition
from warwright.games.aos3.battle.abilities import commands, endless, magic, prayers, rolls, tokens
from warwright.games.aos3.battle.abilities.conditions import CONDITIONS
from warwright.games.aos3.battle.abilities.effects import EFFECTS
from warwright.games.aos3.battle.abilities.moments import offer
from warwright.games.aos3.battle.attacks import DamageKind
from warwright.games.aos3.battle.phases.charge import attempt_charge
from warwright.games.aos3.battle.phases.combat import pile_in
from warwright.games.aos3.battle.state import SigmarBattle
from warwright.games.aos3.battle.units import SigmarUnit, SigmarUse, use_of
from warwright.games.aos3.battle.wounds import inflict
from warwright.games.aos3.combat.chances import note_rule
from warwright.games.aos3.units.abilities import ANYWHERE
from warwright.tabletop.abilities.ability import ActiveAbility
from warwright.tabletop.abilities.system import AbilitySystem, AnyActive, AnyUse
from warwright.tabletop.engine.decisions import Option, Question
from warwright.tabletop.geometry.measure import within
from warwright.tabletop.geometry.ranges import in_reach
from warwright.tabletop.geometry.shapes import circle
from warwright.tabletop.table.units import AnyUnit

NEXT_TARGET = Question("next target", "Which unit does {use} pick next?", "routine")
RELEASE = Question("release", "At whom does {unit} release the spell that it holds?", "spend")
_BARRED_BY = {
    **dict.fromkeys(("spell", "endless spell"), "no casting"),
    **dict.fromkeys(("prayer", "invocation"), "no chanting"),
    "rampage": "tame",
}


def _all_hold(battle: SigmarBattle, unit: SigmarUnit, conditions: Sequence[Condition]) -> bool:
    facts = rolls.facts_of_user(battle, unit, [condition.fact for condition in conditions])
    return all(condition.holds(facts) for condition in conditions)


def _is_open_to(battle: SigmarBattle, use: SigmarUse, unit: SigmarUnit) -> bool:
    """Whether a unit can be an ability's target, wherever it stands."""
    ability, user, numbers = use.ability, use.user, use.ability.rule.numbers
    if not unit.prepared.is_suited_to(ability) or (ability.others and unit is user):
        return False
    if unit.in_play and not (ability.declared and ability.instant.effects):
        times = unit.times_under(ability)
        if times and times >= numbers.get("stacks", 1):
            return False
    if ability.declared and (ability.group, "on", unit) in battle.side_states[user.side].this_turn:
        return False
    if "of_target" in numbers and not _all_hold(battle, unit, numbers["of_target"]):
        return False
    if "fellows" in numbers and unit.prepared.battalion != user.prepared.battalion:
        return False
    if ability.rule.kind == "rampage" and unit.profile.has("no rampage"):
        return False
    if not ability.is_command or unit.side is not user.side:
        return True
    is_deaf = unit.received or battle.has(unit, "no orders")
    return not is_deaf and commands.hears_commands(battle, unit)


def _itself(system: SigmarAbilities, use: SigmarUse) -> list[SigmarUse]:
    user = use.user
    return [use_of(use.ability, user, user)] if _is_open_to(system.battle, use, user) else []


def _friends(system: SigmarAbilities, use: SigmarUse) -> list[SigmarUse]:
    """A use that already has a target is kept to that one."""
    return system.at_each(use, use.targets or system.battle.own(use.user.side))


def _enemies(system: SigmarAbilities, use: SigmarUse) -> list[SigmarUse]:
    return system.at_each(use, system.battle.own(use.user.side.other))


def _others(system: SigmarAbilities, use: SigmarUse) -> list[SigmarUse]:
    return system.at_each(use, [unit for unit in system.battle.units if unit.troops.wounds])


def _burst(battle: SigmarBattle, use: SigmarUse, inches: float) -> SigmarUse:
    """A use on an enemy, and on all enemies near the point of it that is nearest to the user."""
    here = use.user.shape
    point = circle(*use.targets[0].shape.nearest(here.x, here.y), 0)
    near = battle.around(point, use.side.other, inches)
    others = (u for u in near if u is not use.target and _is_open_to(battle, use, u))
    return use._replace(targets=(*use.targets, *others))


def _terrain(system: SigmarAbilities, use: SigmarUse) -> Iterator[SigmarUse]:
    for piece in system.battle.terrain_features:
        if within(use.user.shape, piece.shape, system.range_of(use)):
            yield use._replace(piece=piece)


def _faction_terrain(system: SigmarAbilities, use: SigmarUse) -> Iterator[SigmarUse]:
    enemy = system.battle.side_states[use.side.other]
    terrain = None if enemy.terrain_smashed else enemy.terrain
    if terrain and within(use.user.shape, terrain.shape, system.range_of(use)):
        yield use._replace(targets=(terrain,))
    for piece in system.battle.defensible:
        if within(use.user.shape, piece.shape, system.range_of(use)):
            yield use._replace(piece=piece)


@dataclass(eq=False)
class SigmarAbilities(AbilitySystem[SigmarBattle]):
    targets: ClassVar = {
        **AbilitySystem.targets,
        "self": _itself,
        "friend": _friends,
        "unit": _others,
        "army": lambda _, use: [use],
        "enemy": _enemies,
        "chosen enemy": _enemies,
        "terrain": _terrain,
        "faction terrain": _faction_terrain,
    }
    conditions: ClassVar = CONDITIONS
    effects: ClassVar = {
        **EFFECTS,
        "charges": lambda battle, use: attempt_charge(battle, use.targets[0]),
        "piles": lambda battle, use: pile_in(battle, use.targets[0]),
    }

    # Being ready

    def limit(self, use: AnyUse) -> object:
        ability, user, rule = use.ability, use.user, use.ability.rule
        if ability.once_per == "kind":
            return rule.kind, user.side
        if "unlimited" in rule.numbers:
            return None
        if rule.kind == "rampage":
            # A monster's own way to stomp is still the army's one Stomp.
            return fold(rule.numbers.get("one_of", rule.name)), user.side
        if ability.declared:
            return ability.group, user.side if ability.once_per == "army" else user
        if ability.is_spell or ability.is_prayer or not ability.once_per:
            return super().limit(use)
        # Two units that have the same command on their warscrolls may each use it.
        return ability, user.side if ability.once_per == "army" else user

    def is_ready(self, use: AnyUse) -> bool:
        battle, ability, user = self.battle, use.ability, use.user
        kind, numbers = ability.rule.kind, ability.rule.numbers
        if kind == "triumph" and any(a is ability for a, _ in self.used_this_battle):
            return False
        if kind in _BARRED_BY and battle.has(user, _BARRED_BY[kind]):
            return False
        if "token" in numbers and not tokens.may_spend(battle, user):
            return False
        if most := numbers.get("army_limit"):
            fellows = battle.side_states[use.side].units
            if sum((ability.id, unit) in self.used_this_phase for unit in fellows) >= most:
                return False
        if ability.user_conditions and not _all_hold(battle, user, ability.user_conditions):
            return False
        if ability.declared:
            state, key = battle.side_states[user.side], _bearer(use)
            if key in state.this_turn or state.uses.get(key, 0) >= ability.uses:
                return False
        if super().is_ready(use):
            return True
        if ability.is_command and ability.uses == inf and commands.may_be_repeated(battle, use):
            return True
        return bool(ability.held and user.profile.has("repeats"))

    # Aiming

    def range_of(self, use: AnyUse) -> float:
        ability = use.ability
        extends = ability.is_spell and not ability.held and "fixed" not in ability.rule.numbers
        return float(ability.range + (use.user.profile.total("spell range") if extends else 0))

    def reaches(self, use: AnyUse, unit: AnyUnit) -> bool:
        assert isinstance(unit, SigmarUnit)
        return bool(self.at_each(use, [unit]))

    def at_each(self, use: SigmarUse, units: Iterable[SigmarUnit]) -> list[SigmarUse]:
        """A use at each of some units that is open to it, in its range, and in sight if need be."""
        battle, ability, user, found = self.battle, use.ability, use.user, []
        inches = None
        for unit in units:
            if not _is_open_to(battle, use, unit):
                continue
            # To read a rule that adds to its range lists that as applied, so it waits for a target.
            inches = self.range_of(use) if inches is None else inches
            if in_reach(unit.shape, user.shape, inches, ability.wholly) and (
                not ability.visible or unit is user or self.can_see(use, unit)
            ):
                found.append(use.at(unit))
        return found

    def can_see(self, use: AnyUse, unit: AnyUnit) -> bool:
        """A wizard may look from an endless spell that lends it its sight."""
        assert isinstance(unit, SigmarUnit)
        battle, user = self.battle, use.user
        return battle.sees(user, unit) or any(
            battle.sees(user, unit, spell.piece.shape)
            for spell in (battle.endless_spells if use.ability.is_spell else ())
            if spell.use.user is user and "lends_sight" in spell.ability.rule.numbers
        )

    def aimed(self, use: AnyUse) -> Iterator[AnyUse]:
        uses = self._at_targets(use)
        return iter(list(uses) or [use]) if use.ability.optional_target else uses

    def _at_targets(self, use: AnyUse) -> Iterator[AnyUse]:
        """An ability with several targets is aimed at all, and picks among them as it is used."""
        ability = use.ability
        if ability.is_endless or ability.held:
            return iter([use])
        if inches := ability.rule.numbers.get("burst"):
            return (_burst(self.battle, single, inches) for single in super().aimed(use))
        if ability.most_targets == 1 and not ability.or_all_within:
            return super().aimed(use)
        singles = list(super().aimed(use))
        units = tuple(single.targets[0] for single in singles)
        if ability.most_targets > 1:
            return iter([use._replace(targets=units)] if units else [])
        close = tuple(u for u in units if within(use.user.shape, u.shape, ability.or_all_within))
        return iter([*singles, use._replace(targets=close)] if len(close) > 1 else singles)

    # Paying and resolving

    def payments(self, use: AnyUse) -> Iterable[AnyUse]:
        if not use.ability.is_command:
            return (use,)
        cost = commands.least_cost(self.battle, use)
        return () if cost is None else (use.costing(cost),)

    def use(self, use: AnyUse) -> None:
        battle, ability, user = self.battle, use.ability, use.user
        if 1 < ability.most_targets < ANYWHERE and "more_targets" not in ability.rule.numbers:
            dice = ability.rule.numbers.get("target_dice")
            count = battle.roller.throw("targets", dice) if dice else ability.most_targets
            count = (len(use.targets) + 1) // 2 if "half" in ability.rule.numbers else count
            use = use._replace(targets=tuple(islice(_pick_targets(battle, use), count)))
        if ability.declared:
            state, key = battle.side_states[use.side], _bearer(use)
            state.uses[key] = state.uses.get(key, 0) + 1
            if "token" in ability.rule.numbers:
                tokens.spend(battle, user)
            if "once_a_turn" in ability.rule.numbers:
                state.this_turn.add(key)
            if "once_each" in ability.rule.numbers:
                state.this_turn.update((ability.group, "on", unit) for unit in use.targets)
        if ability.is_command:
            ways = commands.ways_to_issue(battle, use)
            issue = battle.choose(use.side, commands.ISSUE, ways, command=ability.name, unit=user)
            use = use._replace(detail=issue)
        spells = user.troops.unit_stats.spells
        super().use(use)
        magic.suffer_backlash(battle, user)
        if ability.is_spell and user.troops.unit_stats.spells > spells:
            offer(battle, use.side, "cast", user)
        if ability.is_command and use.targets:
            self._follow_command(use)

    def _follow_command(self, command: SigmarUse) -> None:
        """Use what its issuer and its receiver add to a command. That costs nothing."""
        issuer, receiver = command.detail.issuer, command.targets[0]
        for verb, user in (("issues", issuer), ("receives", receiver)):
            moment = f"{verb} {fold(command.ability.name)}"
            for when in (moment, f"{moment} {self.battle.phase}") if user else ():
                for ability in user.prepared.abilities_at.get(when, ()):
                    aimed = [receiver] if ability.target == "friend" else []
                    if use := next(self.legal_uses(use_of(ability, user, *aimed)), None):
                        self.use(use)

    def pay(self, use: AnyUse) -> None:
        if use.ability.is_command:
            commands.pay_for_command(self.battle, use)
        elif use.ability.is_spell:
            use.user.casts += 1
            use.user.summoned = use.user.summoned or use.ability.is_endless

    def succeeds(self, use: AnyUse) -> bool:
        if use.ability.is_spell:
            return magic.cast(self.battle, use)
        if use.ability.is_prayer:
            return prayers.chant(self.battle, use)
        _announce(self.battle, use)
        return True

    def resolve(self, use: AnyUse) -> None:
        if use.ability.is_endless:
            endless.summon(self.battle, use)
        elif use.ability.held and not use.targets:
            self.put_in_play(ActiveAbility(use))
        else:
            if use.ability.declared and (use.ability.is_spell or use.ability.is_prayer):
                use = rolls.as_cast(_aimed_as_cast(self.battle, use))
            if use.ability.for_user or "one_roll" in use.ability.rule.numbers:
                self._resolve_in_parts(use)
            else:
                super().resolve(use)
            for unit in self.battle.own(use.side) if use.ability.auras else ():
                self.battle.profile(unit)

    def _resolve_in_parts(self, use: SigmarUse) -> None:
        """Each target has its own die, unless it `rolls_once`. The user's part comes last."""
        own = use.ability.for_user if use.ability.optional_target else None
        is_shared = use.targets and "rolls_once" in use.ability.rule.numbers
        use = rolls.as_rolled(self.battle, use) if is_shared else use
        for single in [use.at(unit) for unit in use.targets]:
            if self.affects(single):
                rolled = single if is_shared else rolls.as_rolled(self.battle, single)
                self._act(rolled)
                own = own if own and own.does else rolled.ability.for_user
        if own:
            self._act(use_of(own, use.user, use.user))

    def _act(self, use: SigmarUse) -> None:
        for effect in use.ability.does:
            if use.targets[0].present:
                self.effects[effect](self.battle, use)

    def affects(self, use: AnyUse) -> bool:
        target = use.target
        is_its_last_act = "slain" in use.ability.when and target is use.user
        is_gone = target and not target.troops.wounds and not is_its_last_act
        if is_gone or not rolls.works(self.battle, use):
            return False
        is_hostile_spell = use.ability.is_spell and target and target.side is not use.side
        return not (target and is_hostile_spell and magic.ignores(self.battle, target, use))

    def expired(self, active: AnyActive) -> None:
        unit, lasting = active.unit, active.ability.lasting
        if unit and unit.present and "toll" in lasting.words:
            rules = self.battle.profiles.using(unit.prepared, lasting, unit.profile.status)
            wounds = self.battle.roller.throw("mortal wounds", rules.effects.dice("toll"))
            inflict(self.battle, unit, [DamageKind.MORTAL] * wounds, unit, active.ability.name)

    def changed(self, active: AnyActive) -> None:
        unit = active.unit
        if active.piece:
            active.piece.note = active.ability.name if active in self.in_play else ""
        elif unit and unit.present:
            auras = [aura for each in unit.in_play for aura in each.use.ability.auras]
            unit.auras = (*unit.prepared.auras, *auras)
            self.battle.profile(unit)


def _bearer(use: SigmarUse) -> tuple[str, object]:
    """Whose uses of a declared ability are counted together: the army's, or one unit's."""
    is_shared = "shared" in use.ability.rule.numbers
    return use.ability.id, use.side if is_shared else use.user


def _pick_targets(battle: SigmarBattle, use: SigmarUse) -> Iterator[SigmarUnit]:
    left, unaimed = list(use.targets), use._replace(targets=(), cost=0)
    while left:
        unit = battle.choose(use.side, NEXT_TARGET, tuple(left), use=unaimed)
        left.remove(unit)
        yield unit


def _aimed_as_cast(battle: SigmarBattle, use: SigmarUse) -> SigmarUse:
    """If a high roll gives more targets, they are picked once the roll is known."""
    if "more_targets" not in use.ability.rule.numbers:
        return use
    condition, dice = use.ability.rule.numbers["more_targets"]
    count = (
        battle.roller.throw("targets", dice) if condition.holds(rolls.cast_facts(use.user)) else 1
    )
    return use._replace(targets=tuple(islice(_pick_targets(battle, use), count)))


def _announce(battle: SigmarBattle, use: SigmarUse) -> None:
    ability, side = use.ability, use.side
    note_rule(ability.rule, battle.notes)
    if battle.log:
        issuer = use.detail.issuer if ability.is_command else None
        who = None if ability.target == "army" else issuer or use.user
        others = [unit for unit in use.targets if unit is not who]
        ids = {"unit": who} if who and who.present else {}
        ids |= {"target": others[0]} if others and others[0].present else {}
        on = f" on {listed([str(unit) for unit in others])}" if others else ""
        facts = {"rule": ability.id, "points": battle.side_states[side].points, **ids}
        subject = f"{who} {who.verb('use')}" if who else f"{side.name} uses"
        kind = "command" if ability.is_command else "ability"
        battle.emit(kind, "{} {}{}.", subject, ability.name, on, **facts)


def release_held_spells(battle: SigmarBattle, side: Side) -> None:
    """As a phase starts, each spell that is cast and held may be aimed and released."""
    system = battle.abilities
    for held in [each for each in system.in_play if each.use.ability.held]:
        wizard = held.use.user
        is_able = wizard.present and wizard.side is side
        uses = system.targets[held.ability.target](system, held.use) if is_able else ()
        if use := battle.offer(side, RELEASE, list(map(Option, uses)), unit=wizard):
            system.end(held)
            _announce(battle, use)
            system.resolve(use)
