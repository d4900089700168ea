"""What the words that act at once do on the table."""

from __future__ import annotations

from warwright.combat.state import Side
from warwright.core.rules.effects import Kit
from warwright.games.aos3.battle.abilities.declarations import HARMS
from warwright.games.aos3.battle.healing import bring_back, heal, mend
from warwright.games.aos3.battle.state import SigmarBattle
from warwright.games.aos3.battle.units import SigmarUnit, Use
from warwright.games.aos3.battle.wounds import blast
from warwright.games.aos3.combat.turn import DRAINING
from warwright.tabletop.geometry.ranges import gaps


def carry_out(battle: SigmarBattle, use: Use, side: Side, target: SigmarUnit | None) -> None:
    power, user = use.power, use.user
    for word in power.instant.words:
        if word not in HARMS:
            _do(battle, word, use, side, target)
            continue
        assert user
        victim = victim_of(battle, user) if target is user else target
        if victim is None or not victim.present:
            return
        own = battle.profiles.using(user.prepared, power.instant, battle.profile(user).status)
        counts = {"target_models": models_in_range(use, victim)} if word == "storm" else {}
        wounds = blast(battle, word, own, user, victim, power.name, **counts)
        if word in DRAINING:
            heal(battle, user, wounds, power.name)


def victim_of(battle: SigmarBattle, charger: SigmarUnit) -> SigmarUnit | None:
    """The enemy within 1" that a charger tramples."""
    near = battle.around(charger.shape, charger.side.other, 1)
    return max(near, key=battle.evaluator.per_wound, default=None)


def models_in_range(use: Use, target: SigmarUnit) -> int:
    assert use.user
    return sum([inches <= use.power.inches for inches in gaps(target.bases, use.user.shape)])


def _do(battle: SigmarBattle, word: str, use: Use, side: Side, target: SigmarUnit | None) -> None:
    name, throw, taker = use.power.name, battle.roller.throw, target or use.user
    if taker is None:
        effects = battle.notes.effects(Kit((), use.power.instant.effects), {})
    else:
        status = battle.profile(taker).status
        effects = battle.profiles.using(taker.prepared, use.power.instant, status).effects
    if word == "discipline":
        battle.earn(side, throw("discipline", effects.dice(word)), name)
    elif word == "command point":
        battle.grant(side, effects.total(word), name)
    elif word == "shrouds" and effects.has(word) and use.piece:
        battle.mists.append((use.piece, side))
        use.piece.note = name
    elif target is None:
        return
    elif word == "mend":
        mend(battle, target, throw("mend", effects.dice(word)), name)
    elif word == "heals":
        heal(battle, target, effects.total(word), name)
    elif word == "recover":
        profile = battle.profiles.also(battle.profile(target, for_bravery=True), use.power.instant)
        heal(battle, target, battle.roller.total(battle.attack_cache.recovery(profile.rules)), name)
    elif word == "rally":
        needs = effects.lowest(word) or 0
        back = sum([battle.passes("rally", needs) for _ in range(target.missing)])
        bring_back(battle, target, back, name)
    elif word == "returns":
        bring_back(battle, target, effects.has(word), name)
    elif word == "leads":
        earned = battle.passes("leadership", effects.lowest(word) or 0)
        ossiarch = battle.side_states[side].army.ossiarch
        target.own_point = earned and not ossiarch and battle.keeps_point(side)
        outcome = "earns a" if target.own_point else "earns no"
        battle.emit("power", "{} {} command point.", target, outcome, unit=target)
    elif word == "roars":
        target.roared = battle.passes("roar", effects.lowest(word) or 0)
        outcome = "cowed, and can use no commands in this combat" if target.roared else "not cowed"
        battle.emit("roll", "{} {} {}.", target, target.verb("are"), outcome, unit=target)
    elif word == "smashes" and effects.has(word):
        battle.notes.use("nexus-rubble")
        battle.side_states[target.side].rubble = True
        battle.emit("ability", "{} is smashed, and its punishments end.", target, target=target)
