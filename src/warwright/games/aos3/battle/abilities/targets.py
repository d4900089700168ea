"""Who may use a power, who may issue it, and on whom."""

from __future__ import annotations

from collections.abc import Iterator
from math import inf

from warwright.games.aos3.battle.abilities.declarations import Power
from warwright.games.aos3.battle.armies.battalions import FreeCommand
from warwright.games.aos3.battle.state import SigmarBattle
from warwright.games.aos3.battle.surroundings import leading_hekatos
from warwright.games.aos3.battle.units import SideState, SigmarUnit, Use
from warwright.tabletop.geometry.measure import within
from warwright.tabletop.geometry.ranges import wholly_within

_HERO, _GENERAL = 12, 18
"""How far each issues commands."""
_ONE_OF_ITS_KIND = ("heroic action", "punishment")


def uses(
    battle: SigmarBattle, side_state: SideState, when: str, at: SigmarUnit | None
) -> Iterator[Use]:
    """Every legal use at one moment, or with `at` those of or on one unit."""
    own = battle.own(side_state.side)
    penniless = not (
        side_state.points or side_state.free_commands or any(unit.own_point for unit in own)
    )
    for power in side_state.army.powers.get(when, ()):
        if penniless and power.rule.kind == "command":
            continue
        if power.on == "army" and _is_ready(side_state, power, None):
            yield Use(power, None)
        for unit in () if power.on == "army" else [at] if at else own:
            if _is_for(battle, power, unit) and _is_ready(side_state, power, unit):
                yield from _paid(battle, side_state, aimed(battle, power, unit), anyone=True)
    for unit in [*own, side_state.nexus] if side_state.nexus and not side_state.rubble else own:
        for power in unit.prepared.powers.get(when, ()):
            if _is_ready(side_state, power, unit):
                yield from _paid(battle, side_state, aimed(battle, power, unit, at), anyone=False)


def _is_for(battle: SigmarBattle, power: Power, unit: SigmarUnit) -> bool:
    numbers = power.rule.numbers
    if "legion" in numbers:
        return unit.prepared.is_a(battle.notes.book.rules[numbers["legion"]].name)
    return any(map(unit.prepared.is_a, numbers.get("for", [unit.name])))


def limit_of(power: Power, user: SigmarUnit | None) -> object:
    """What is used up for the phase. Discipline points may buy one command again and again."""
    if power.rule.kind in _ONE_OF_ITS_KIND:
        return power.rule.kind
    once = power.rule.kind == "rampage" or "command_points" in power.rule.numbers
    return power if once else (power, user)


def tally_of(power: Power, user: SigmarUnit | None) -> tuple[Power, SigmarUnit | None]:
    return power, None if power.rule.kind == "triumph" else user


def _is_ready(side_state: SideState, power: Power, user: SigmarUnit | None) -> bool:
    if power.uses < inf and side_state.used[tally_of(power, user)] >= power.uses:
        return False
    if user and power.gate and not all(c.holds({"suffered": user.suffered}) for c in power.gate):
        return False
    return 1 < power.uses < inf or limit_of(power, user) not in side_state.this_phase


def aimed(
    battle: SigmarBattle,
    power: Power,
    user: SigmarUnit,
    at: SigmarUnit | None = None,
    more: float = 0,
) -> Iterator[Use]:
    """Each target of a power, with `more` inches of range. `at` is a friend to keep to."""
    inches, numbers = (
        power.inches + (0 if "fixed" in power.rule.numbers else more),
        power.rule.numbers,
    )
    if power.on == "self":
        if at in (None, user) and is_open_to(battle, power, user, user):
            yield Use(power, user, (user,))
    elif power.on == "terrain":
        pieces = (p for p in battle.pieces if p.kind.look not in ("marker", "storm"))
        yield from (Use(power, user, (), p) for p in pieces if within(user.shape, p.shape, inches))
    elif power.on == "faction terrain":
        theirs = battle.side_states[user.side.other]
        if theirs.nexus and not theirs.rubble and within(user.shape, theirs.nexus.shape, inches):
            yield Use(power, user, (theirs.nexus,))
    else:
        friendly = power.on == "friend"
        units = [at] if at and friendly else battle.own(user.side if friendly else user.side.other)
        found = [
            unit
            for unit in units
            if is_open_to(battle, power, user, unit)
            and _in_reach(battle, power, user, unit, inches)
        ]
        if "targets" in numbers and found:
            found.sort(key=lambda unit: -battle.evaluator.worth(Use(power, user, (unit,))))
            yield Use(power, user, tuple(found[: numbers["targets"]]))
            return
        yield from (Use(power, user, (unit,)) for unit in found)
        close = [b for b in found if within(user.shape, b.shape, numbers.get("or_all_within", -1))]
        if len(close) > 1:
            yield Use(power, user, tuple(close))


def _in_reach(
    battle: SigmarBattle, power: Power, user: SigmarUnit, unit: SigmarUnit, inches: float
) -> bool:
    if inches < inf:
        near = wholly_within if power.wholly else within
        if not near(unit.bases, user.shape, inches):
            return False
    if not power.visible or battle.sees(user, unit):
        return True
    lent = (
        s for s in battle.summoned if s.caster is user and "lends_sight" in s.power.rule.numbers
    )
    return power.is_spell and any(battle.sees(user, unit, spell.piece.shape) for spell in lent)


def is_open_to(battle: SigmarBattle, power: Power, user: SigmarUnit, unit: SigmarUnit) -> bool:
    prepared, rule = unit.prepared, power.rule
    if not prepared.suited(power) or (unit.marks and any(m.power.rule is rule for m in unit.marks)):
        return False
    if "fellows" in rule.numbers and prepared.battalion != user.prepared.battalion:
        return False
    if rule.kind == "rampage" and unit.profile.has("no rampage"):
        return False
    if rule.kind == "command" and (unit.received or not _heeds(battle, unit)):
        return False
    return all(_meets(battle, unit, need) for need in power.needs)


def _meets(battle: SigmarBattle, unit: SigmarUnit, need: str) -> bool:
    """What `needs` may ask of a target. To be led or commanded is a matter of the issuer."""
    prepared = unit.prepared
    if need == "hearing":
        return not (battle.summoned and battle.profile(unit).has("shrieked"))
    if need == "shield" and prepared.ossiarch and prepared.hero and not unit.profile.has("shield"):
        battle.notes.use("answer-battle-shields")
    return {
        "clear": not unit.foes,
        "raging": unit.raging,
        "mounted": prepared.mounted,
        "shield": "shield" in prepared.words,
        "wizard": prepared.wizard,
        "no wizard": not prepared.wizard,
    }.get(need, True)


def _paid(
    battle: SigmarBattle, side_state: SideState, found: Iterator[Use], *, anyone: bool
) -> Iterator[Use]:
    """A command needs a point or a favour, and a model to issue it."""
    for use in found:
        power, user = use.power, use.user
        if power.rule.kind != "command":
            yield use
            continue
        assert user
        # Discipline points buy only Ossiarch commands, and nothing else buys those.
        if ("command_points" in power.rule.numbers) == side_state.army.ossiarch:
            return
        favour = _favour(side_state, power, use.targets[0])
        if favour and favour.rule.numbers.get("once"):
            yield use._replace(favour=favour)
            continue
        issuers = _issuers(battle, power, user) if anyone else _itself(user)
        able = [b for b in issuers if not (b.issued or b.silenced) and _heeds(battle, b)]
        able.sort(key=lambda unit: not unit.own_point)
        if able and (favour or side_state.points or able[0].own_point):
            yield use._replace(issuer=able[0], favour=favour)


def _heeds(battle: SigmarBattle, unit: SigmarUnit) -> bool:
    """Whether it can issue and receive commands."""
    return not (unit.roared and battle.phase == "combat")


def _favour(side_state: SideState, power: Power, unit: SigmarUnit) -> FreeCommand | None:
    for favour in side_state.free_commands:
        covers = power.rule.id in favour.rule.numbers["free"]
        fresh = (favour.rule.id, favour.battalion) not in side_state.this_turn
        if covers and fresh and favour.battalion == unit.prepared.battalion:
            return favour
    return None


def _itself(unit: SigmarUnit) -> list[SigmarUnit]:
    prepared = unit.prepared
    return [unit] if prepared.hero or prepared.elite or unit.has_champion else []


def _issuers(battle: SigmarBattle, power: Power, unit: SigmarUnit) -> list[SigmarUnit]:
    """Whoever is near enough. A legion's command asks for a Hekatos or a hero of that legion."""
    own, numbers = battle.own(unit.side), power.rule.numbers
    if "legion" not in numbers:
        far = [*battle.generals(unit.side), *(b for b in own if b.prepared.totem)]
        return _itself(unit) + [
            other
            for other in own
            if (other.prepared.hero or other in far)
            and wholly_within(unit.bases, other.shape, _GENERAL if other in far else _HERO)
        ]
    found = [unit] * unit.prepared.hekatos
    if "commanded" in power.needs:
        found += [unit] * (unit.has_champion and unit.prepared.hekatos_range > 0)
    elif hekatos := leading_hekatos(battle, unit, to_issue=True):
        found.append(hekatos)
    heroes = (other for other in own if other.prepared.hero and _is_for(battle, power, other))
    return found + [hero for hero in heroes if wholly_within(unit.bases, hero.shape, _HERO)]
