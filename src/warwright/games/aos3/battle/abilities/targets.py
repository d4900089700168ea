"""Who may use a power, who may issue it, and on whom."""

from __future__ import annotations

from collections.abc import Iterator
from math import inf

from warwright.games.aos3.battle.abilities.declarations import Power
from warwright.games.aos3.battle.armies.battalions import Favour
from warwright.games.aos3.battle.state import Battle
from warwright.games.aos3.battle.surroundings import leading_hekatos
from warwright.games.aos3.battle.units import Band, Camp, Use
from warwright.tabletop.geometry.measure import within
from warwright.tabletop.geometry.ranges import wholly_within

_HERO, _GENERAL = 12, 18
"""How far each issues commands."""
_ONE_OF_ITS_KIND = ("heroic action", "punishment")


def uses(battle: Battle, camp: Camp, when: str, at: Band | None) -> Iterator[Use]:
    """Every legal use at one moment, or with `at` those of or on one unit."""
    own = battle.own(camp.side)
    penniless = not (camp.points or camp.favours or any(band.own_point for band in own))
    for power in camp.army.powers.get(when, ()):
        if penniless and power.rule.kind == "command":
            continue
        if power.on == "army" and _is_ready(camp, power, None):
            yield Use(power, None)
        for band in () if power.on == "army" else [at] if at else own:
            if _is_for(battle, power, band) and _is_ready(camp, power, band):
                yield from _paid(battle, camp, aimed(battle, power, band), anyone=True)
    for band in [*own, camp.nexus] if camp.nexus and not camp.rubble else own:
        for power in band.recruit.powers.get(when, ()):
            if _is_ready(camp, power, band):
                yield from _paid(battle, camp, aimed(battle, power, band, at), anyone=False)


def _is_for(battle: Battle, power: Power, band: Band) -> bool:
    numbers = power.rule.numbers
    if "legion" in numbers:
        return band.recruit.is_a(battle.notes.book.rules[numbers["legion"]].name)
    return any(map(band.recruit.is_a, numbers.get("for", [band.name])))


def limit_of(power: Power, user: Band | None) -> object:
    """What is used up for the phase. Discipline points may buy one command again and again."""
    if power.rule.kind in _ONE_OF_ITS_KIND:
        return power.rule.kind
    once = power.rule.kind == "rampage" or "command_points" in power.rule.numbers
    return power if once else (power, user)


def tally_of(power: Power, user: Band | None) -> tuple[Power, Band | None]:
    return power, None if power.rule.kind == "triumph" else user


def _is_ready(camp: Camp, power: Power, user: Band | None) -> bool:
    if power.uses < inf and camp.used[tally_of(power, user)] >= power.uses:
        return False
    if user and power.gate and not all(c.holds({"suffered": user.suffered}) for c in power.gate):
        return False
    return 1 < power.uses < inf or limit_of(power, user) not in camp.this_phase


def aimed(
    battle: Battle, power: Power, user: Band, at: Band | None = None, more: float = 0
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
        theirs = battle.camps[user.side.other]
        if theirs.nexus and not theirs.rubble and within(user.shape, theirs.nexus.shape, inches):
            yield Use(power, user, (theirs.nexus,))
    else:
        friendly = power.on == "friend"
        bands = [at] if at and friendly else battle.own(user.side if friendly else user.side.other)
        found = [
            band
            for band in bands
            if is_open_to(battle, power, user, band)
            and _in_reach(battle, power, user, band, inches)
        ]
        if "targets" in numbers and found:
            found.sort(key=lambda band: -battle.adviser.worth(Use(power, user, (band,))))
            yield Use(power, user, tuple(found[: numbers["targets"]]))
            return
        yield from (Use(power, user, (band,)) for band in found)
        close = [b for b in found if within(user.shape, b.shape, numbers.get("or_all_within", -1))]
        if len(close) > 1:
            yield Use(power, user, tuple(close))


def _in_reach(battle: Battle, power: Power, user: Band, band: Band, inches: float) -> bool:
    if inches < inf:
        near = wholly_within if power.wholly else within
        if not near(band.bases, user.shape, inches):
            return False
    if not power.visible or battle.sees(user, band):
        return True
    lent = (
        s for s in battle.summoned if s.caster is user and "lends_sight" in s.power.rule.numbers
    )
    return power.is_spell and any(battle.sees(user, band, spell.piece.shape) for spell in lent)


def is_open_to(battle: Battle, power: Power, user: Band, band: Band) -> bool:
    recruit, rule = band.recruit, power.rule
    if not recruit.suited(power) or (band.marks and any(m.power.rule is rule for m in band.marks)):
        return False
    if "fellows" in rule.numbers and recruit.battalion != user.recruit.battalion:
        return False
    if rule.kind == "rampage" and band.form.has("no rampage"):
        return False
    if rule.kind == "command" and (band.received or not _heeds(battle, band)):
        return False
    return all(_meets(battle, band, need) for need in power.needs)


def _meets(battle: Battle, band: Band, need: str) -> bool:
    """What `needs` may ask of a target. To be led or commanded is a matter of the issuer."""
    recruit = band.recruit
    if need == "hearing":
        return not (battle.summoned and battle.form(band).has("shrieked"))
    if need == "shield" and recruit.ossiarch and recruit.hero and not band.form.has("shield"):
        battle.notes.use("answer-battle-shields")
    return {
        "clear": not band.foes,
        "raging": band.raging,
        "mounted": recruit.mounted,
        "shield": "shield" in recruit.words,
        "wizard": recruit.wizard,
        "no wizard": not recruit.wizard,
    }.get(need, True)


def _paid(battle: Battle, camp: Camp, found: Iterator[Use], *, anyone: bool) -> Iterator[Use]:
    """A command needs a point or a favour, and a model to issue it."""
    for use in found:
        power, user = use.power, use.user
        if power.rule.kind != "command":
            yield use
            continue
        assert user
        # Discipline points buy only Ossiarch commands, and nothing else buys those.
        if ("command_points" in power.rule.numbers) == camp.army.ossiarch:
            return
        favour = _favour(camp, power, use.targets[0])
        if favour and favour.rule.numbers.get("once"):
            yield use._replace(favour=favour)
            continue
        issuers = _issuers(battle, power, user) if anyone else _itself(user)
        able = [b for b in issuers if not (b.issued or b.silenced) and _heeds(battle, b)]
        able.sort(key=lambda band: not band.own_point)
        if able and (favour or camp.points or able[0].own_point):
            yield use._replace(issuer=able[0], favour=favour)


def _heeds(battle: Battle, band: Band) -> bool:
    """Whether it can issue and receive commands."""
    return not (band.roared and battle.phase == "combat")


def _favour(camp: Camp, power: Power, band: Band) -> Favour | None:
    for favour in camp.favours:
        covers = power.rule.id in favour.rule.numbers["free"]
        fresh = (favour.rule.id, favour.battalion) not in camp.this_turn
        if covers and fresh and favour.battalion == band.recruit.battalion:
            return favour
    return None


def _itself(band: Band) -> list[Band]:
    recruit = band.recruit
    return [band] if recruit.hero or recruit.elite or band.has_champion else []


def _issuers(battle: Battle, power: Power, band: Band) -> list[Band]:
    """Whoever is near enough. A legion's command asks for a Hekatos or a hero of that legion."""
    own, numbers = battle.own(band.side), power.rule.numbers
    if "legion" not in numbers:
        far = [*battle.generals(band.side), *(b for b in own if b.recruit.totem)]
        return _itself(band) + [
            other
            for other in own
            if (other.recruit.hero or other in far)
            and wholly_within(band.bases, other.shape, _GENERAL if other in far else _HERO)
        ]
    found = [band] * band.recruit.hekatos
    if "commanded" in power.needs:
        found += [band] * (band.has_champion and band.recruit.hekatos_range > 0)
    elif hekatos := leading_hekatos(battle, band, to_issue=True):
        found.append(hekatos)
    heroes = (other for other in own if other.recruit.hero and _is_for(battle, power, other))
    return found + [hero for hero in heroes if wholly_within(band.bases, hero.shape, _HERO)]
