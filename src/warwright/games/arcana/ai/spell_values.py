"""The points that a wizard expects a spell to gain, by the exact odds of its dice."""

from __future__ import annotations

from math import sqrt

from warwright.games.arcana.battle.magic import harming
from warwright.games.arcana.battle.magic.lasting import caught_in
from warwright.games.arcana.battle.magic.marks import at_large, marks_of
from warwright.games.arcana.battle.magic.summoning import summoned_models
from warwright.games.arcana.battle.magic.targets import Casting, under
from warwright.games.arcana.battle.phases.missiles import MIRAGE
from warwright.games.arcana.battle.profiles import Form
from warwright.games.arcana.battle.state import Battle
from warwright.games.arcana.battle.units import Charm, Host, Troop
from warwright.games.arcana.combat import harm
from warwright.tabletop.geometry.measure import within

_USUAL_DEPTH = 2
"""How deep a spell that deepens, or that is rolled for, is taken to go."""
_NEAR = 6
_RANKS, _RASHNESS = 0.15, 0.03
"""The share of its value that going Berserk costs each turn, for a block and for skirmishers."""
_WARBAND = 110
"""A new unit of fewer points than this breaks or dies before it has done its share."""


def _signed(cast: Casting, host: Host, points: float) -> float:
    """What a loss to a unit is worth to the caster."""
    return points if host.side is not cast.home.side else -points


def _later(battle: Battle) -> float:
    """The coming turns that can be counted on, as a battle may end or the spell be dispelled."""
    return min(2.0, 0.7 * battle.turns_left)


def lands(battle: Battle, cast: Casting, host: Host | None) -> float:
    """The chance that a target does not resist."""
    if host is None or (host.side is cast.home.side and not cast.place):
        return 1.0
    if harming.is_immune(host, cast.spell):
        return 0.0
    number = harming.save_number(battle.adviser.armoury, cast.spell, host, cast.member, cast.power)
    return 1 - min(max(number, 0), 5) / 6


def _wounding(battle: Battle, cast: Casting, member: Troop, wounds: float) -> float:
    assert cast.target
    if not cast.member:
        return battle.adviser.harm(cast.target, wounds)
    left = (member.wounds - 1) % member.each + 1
    return 0.8 * min(wounds, left) * battle.adviser.per_wound(member) * sqrt(member.each / left)


def hits(battle: Battle, cast: Casting) -> float:
    armoury = battle.adviser.armoury
    member, tree = harming.hits_of(armoury, cast)
    wounds = armoury.mean(tree)
    gain, caster = _wounding(battle, cast, member, wounds), cast.caster
    if cast.spell.then == "stun" and member.models == 1:
        gain += min(1.0, wounds) * enchant(battle, cast)
    elif cast.spell.then:
        healed = min(wounds / (1 + (cast.spell.then == "leech")), caster.full - caster.wounds)
        gain += healed * battle.adviser.per_wound(caster)
        troops = cast.home.members[0]
        if cast.spell.then == "harvest" and troops is not caster:
            gain += min(wounds - healed, troops.full - troops.wounds) * battle.adviser.per_wound(
                troops
            )
    return gain


def _recurring(battle: Battle, cast: Casting, host: Host, count: int = 1) -> float:
    armoury = battle.adviser.armoury
    tree = armoury.spell_hits(cast.spell, host.exposed.form, not host.files, count, True)
    return _signed(cast, host, battle.adviser.harm(host, armoury.mean(tree)))


def enchant(battle: Battle, cast: Casting) -> float:
    spell, adviser = cast.spell, battle.adviser
    target = cast.target
    if target and spell.is_blessing and target.side is not cast.home.side:
        # Forced on an enemy, a blessing can only help by breaking its ranks.
        maddens = "skirmishes" in battle.forms.also(target.exposed.form, spell.id).words
        if not (maddens and target.files):
            return 0.0
    depth = _USUAL_DEPTH if spell.morale or spell.recurs == "deepen" else 1
    charm = Charm(spell, cast.caster, cast.power, cast.target, cast.member, depth=depth)
    turns = battle.turns_left + 1 if spell.lasts else 3 if spell.turns else 1
    friends = battle.own(cast.home.side)
    near = (host for host in friends if within(host.shape, cast.home.shape, spell.range))
    gain = 0.0
    for host in [cast.target] if cast.target else near:
        if not spell.only_recurs and not _is_idle(battle, host):
            gain -= _signed(cast, host, _change(battle, host, charm, turns))
        troops = host.members[0]
        if spell.recurs == "hits":
            gain += _later(battle) * _recurring(battle, cast, host)
        elif spell.recurs == "raise" and troops.each <= 3:
            dead = troops.full - troops.models * troops.each + (3 if host.foes else 0)
            gain += min(dead, (1 + _later(battle)) * 2 / troops.each**0.5) * adviser.per_wound(
                troops
            )
    return gain


def _prospect(battle: Battle, host: Host, turns: int = 3) -> float:
    key = host, min(turns, 3)
    if key not in battle.prospects:
        battle.prospects[key] = battle.adviser.prospect(host, turns=turns)
    return battle.prospects[key]


def _is_idle(battle: Battle, host: Host) -> bool:
    """Whether no enemy is near enough to fight or shoot it soon, so a spell on it can wait."""
    if host.foes:
        return False
    if host not in battle.idle:
        adviser = battle.adviser
        speed, reach = adviser.speed(host), adviser.reach(host)
        battle.idle[host] = not any(
            within(host.shape, e.shape, max(speed + adviser.speed(e), reach, adviser.reach(e)))
            for e in battle.own(host.side.other)
        )
    return battle.idle[host]


def _change(battle: Battle, host: Host, charm: Charm, turns: int) -> float:
    """What a unit's own side gains from a spell on it."""
    marks = marks_of(battle, host, [*at_large(battle), charm])
    forms = [battle.forms.marked(m.form, own) for m, own in zip(host.members, marks, strict=True)]
    if tuple(forms) == host.forms:
        return 0.0
    after = battle.adviser.prospect(host, forms=forms, turns=turns)
    return after - _prospect(battle, host, turns) - _discipline_lost(battle, host, forms[0])


def _discipline_lost(battle: Battle, host: Host, form: Form) -> float:
    """What a forecast of one melee misses: the ranks never form again, and every charge is made."""
    if "must charge" not in form.words or "must charge" in host.members[0].form.words:
        return 0.0
    share = (_RANKS if host.files else _RASHNESS) * _later(battle)
    return share * battle.adviser.value(host) + _later(battle) * battle.adviser.shooting(host)


def scatter(battle: Battle, cast: Casting) -> float:
    host = cast.target
    assert host
    kept = _prospect(battle, host) - battle.adviser.prospect(host, files=0)
    return kept if host.foes else 0.3 * kept


def sacrifice(battle: Battle, cast: Casting) -> float:
    assert cast.donor
    return -battle.adviser.harm(cast.donor, cast.donor.members[0].wounds_of(cast.victims))


def summon(battle: Battle, cast: Casting) -> float:
    form = battle.forms.summoned(cast.spell.creature)
    points = battle.adviser.price(form) * summoned_models(cast)
    if cast.victims:
        points *= cast.victims / form.regiment.model.wounds
    if cast.member and cast.target:
        # A rider gains the wounds at once, and the speed only when it is on its own.
        gains = cast.target.foes or len(cast.target.members) == 1
        return points * (0.8 if gains else 0.3) * bool(battle.turns_left or cast.target.foes)
    enemy = battle.nearest_enemy(cast.home)
    away = battle.adviser.turns_apart(cast.home, enemy, max(form.ground, form.air)) if enemy else 9
    # In three turns of fighting it earns its price, and losing it costs no victory points.
    share = min(1.5, max(0.0, (battle.turns_left + 1 - away) / 3)) * (battle.turns_left > 0)
    return points * share * (1.0 if cast.target else sqrt(min(1.0, points / _WARBAND)))


def burn(battle: Battle, cast: Casting) -> float:
    assert cast.target
    troops, *characters = cast.target.standing
    risks = [harming.armour(battle.adviser.armoury, m) / 6 for m in (troops, *characters)]
    gain = battle.adviser.harm(cast.target, troops.models * min(1, risks[0]))
    return gain + sum(
        r * battle.adviser.per_wound(m) for r, m in zip(risks[1:], characters, strict=True)
    )


def judge(battle: Battle, cast: Casting) -> float:
    assert cast.member
    number = harming.judgement_number(battle, cast)
    wounds = battle.adviser.armoury.mean(harm.judgement(number))
    return _wounding(battle, cast, cast.member, wounds)


def betray(battle: Battle, cast: Casting) -> float:
    assert cast.target
    rider = next(filter(cast.target.is_ridden, cast.target.standing))
    thrown = battle.adviser.armoury.mean(harm.betrayal(*harming.betrayal_test(cast.target)))
    share = 0.2 if rider.character else 1.0
    return share * min(thrown, 0.8 * rider.models) * rider.each * battle.adviser.per_wound(rider)


def pull(battle: Battle, cast: Casting) -> float:
    host = cast.target
    assert host
    metal = harming.armour(battle.adviser.armoury, host.exposed)
    if not metal or not battle.turns_left:
        return 0.0
    loose = _prospect(battle, host) - battle.adviser.prospect(host, files=0)
    return _recurring(battle, cast, host, metal) + loose


def lay(battle: Battle, cast: Casting) -> float:
    place, spell, gain = cast.place, cast.spell, 0.0
    assert place
    for host in battle.bodies:
        if not host.wounds or host.foes or host.fleeing:
            continue
        enemy, delay = host.side is not cast.home.side, battle.adviser.delay
        if spell.terrain == "marker":
            if enemy and within(host.shape, place, MIRAGE - spell.radius):
                gain += delay(host) + battle.adviser.shooting(host)
        elif host.flying:
            continue
        elif spell.size:
            gain += 0.7 * delay(host) * (enemy and within(host.shape, place, 1))
        elif within(host.shape, place, -1):
            free = any(m.lore == "Ice" or "insulated" in m.form.words for m in host.standing)
            gain += _signed(cast, host, (0.7 if host.files else 0.5) * delay(host) * (not free))
    return gain * _later(battle)


def storm(battle: Battle, cast: Casting) -> float:
    assert cast.place
    caught = under(battle, cast.place)
    # It is laid between its target and the wizard, and so blinds about half of the target's shots.
    blinded = sum(_signed(cast, host, battle.adviser.shooting(host)) for host in caught) / 2
    return blinded + sum(
        lands(battle, cast, host) * _recurring(battle, cast, host, gust) / 6
        for host in caught
        for gust in harm.GUSTS.values()
    )


def _about(battle: Battle, cast: Casting) -> list[Host]:
    """The units on foot that a piece lies ahead of."""
    piece = cast.piece
    assert piece
    return [
        host
        for host in battle.bodies
        if host.wounds and not (host.foes or host.fleeing or host.flying)
        if (piece.shape.y - host.shape.y) * battle.forwards(host.side) > -1
        and within(host.shape, piece.shape, _NEAR)
    ]


def haunt(battle: Battle, cast: Casting) -> float:
    enemies = [host for host in _about(battle, cast) if host.side is not cast.home.side]
    timid = [host for host in enemies if "may stand" not in host.exposed.form.words]
    return 0.3 * _later(battle) * sum(map(battle.adviser.delay, timid))


def freeze(battle: Battle, cast: Casting) -> float:
    assert cast.piece
    caught = [h for h in caught_in(battle, cast.piece) if not harming.is_immune(h, cast.spell)]
    freed = sum(_signed(cast, host, battle.adviser.delay(host)) for host in _about(battle, cast))
    return sum(_recurring(battle, cast, host) for host in caught) - 0.3 * _later(battle) * freed
