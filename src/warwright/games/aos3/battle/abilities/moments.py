"""Offering a player his powers, paying for them, and putting them into play."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from warwright.combat.state import Side
from warwright.core.names import listed
from warwright.dice.notation import D6
from warwright.games.aos3.battle.abilities import effects
from warwright.games.aos3.battle.abilities.targets import limit_of, tally_of, uses
from warwright.games.aos3.battle.state import SigmarBattle
from warwright.games.aos3.battle.units import Mark, SideState, SigmarUnit, Use
from warwright.tabletop.engine.old import Option, Spend
from warwright.tabletop.geometry.measure import within


def offer(
    battle: SigmarBattle,
    side: Side,
    when: str,
    at: SigmarUnit | None = None,
    *,
    worth: Callable[[Use], float] | None = None,
    cause: SigmarUnit | None = None,
    once: bool = False,
    about: dict[str, Any] | None = None,
) -> list[Use]:
    """Ask a side which powers it uses at a moment, until it wants no more, and use them.

    `worth` is for a moment at which the caller knows best what one would gain. `cause` is the
    enemy that they would answer, which must be in their range.
    """
    if about and at:  # OLD
        if when == "targeted":
            worth = battle.evaluator.defence(
                about["attacker"], at, about["armed"], about["missile"]
            )
        else:
            loss = battle.evaluator.harm(at, about["fleeing"] * at.troops.each)
            worth = lambda _: loss  # noqa: E731
    side_state, done = battle.side_states[side], list[Use]()
    while when in side_state.army.moments and not (once and done) and (at is None or at.present):
        found = [
            use
            for use in uses(battle, side_state, when, at)
            if not (cause and at) or within(at.shape, cause.shape, use.power.inches)
        ]
        use = pick(battle, side, found, worth or battle.evaluator.worth)
        if use is None:
            break
        _pay(battle, side_state, use)
        announce(battle, use, side)
        resolve(battle, use, side)
        done.append(use)
    return done


def pick(
    battle: SigmarBattle, side: Side, found: Iterable[Use], worth: Callable[[Use], float]
) -> Use | None:
    evaluator = battle.evaluator
    options = [Option(use, partial(evaluator.net, use, worth), power=_cost(use)) for use in found]
    if not options:
        return None
    saving = evaluator.point_value(side) if any(option.cost for option in options) else 0.0
    chosen = battle.ask(Spend(side, options, saving))
    return None if chosen is None else options[chosen].subject


def _cost(use: Use) -> int:
    return int(use.issuer is not None and not use.favour and not use.issuer.own_point)


def _pay(battle: SigmarBattle, side_state: SideState, use: Use) -> None:
    power, notes = use.power, battle.notes
    side_state.this_phase.add(limit_of(power, use.user))
    side_state.used[tally_of(power, use.user)] += 1
    if power.rule.kind != "command":
        return
    notes.use("using-commands", "command-issuer")
    if side_state.army.ossiarch:
        notes.use("spending-discipline-points")
        if use.issuer and "ossiarch" in use.issuer.prepared.words:
            notes.use("nagash-commands-use-rdp")
    side_state.points -= _cost(use)
    for unit in use.targets:
        unit.received = True
    if use.favour:
        notes.use(use.favour.rule.id)
        side_state.this_turn.add((use.favour.rule.id, use.favour.battalion))
        if use.favour.rule.numbers.get("once"):
            side_state.free_commands.remove(use.favour)
    if use.issuer:
        use.issuer.issued = True
        use.issuer.own_point = use.issuer.own_point and bool(use.favour)


def announce(battle: SigmarBattle, use: Use, side: Side) -> None:
    battle.notes.use(use.power.rule.id)
    if battle.log:
        who = use.issuer or use.user
        others = [unit for unit in use.targets if unit is not who]
        ids = {"unit": who} if who and who.present else {}
        ids |= {"target": others[0]} if others and others[0].present else {}
        on = f" on {listed([str(unit) for unit in others])}" if others else ""
        kind = "command" if use.power.rule.kind == "command" else "ability"
        facts = {"rule": use.power.rule.id, "points": battle.side_states[side].points, **ids}
        user = f"{who} {who.verb('use')}" if who else f"{side.name} uses"
        battle.emit(kind, "{} {}{}.", user, use.power.name, on, **facts)


def resolve(battle: SigmarBattle, use: Use, side: Side) -> None:
    """A power's effects on each of its targets, once it is paid for or cast."""
    power, user = use.power, use.user
    if not use.targets and _works(battle, use):
        effects.carry_out(battle, use, side, None)
    for target in use.targets:
        assert user
        if not target.troops.wounds or not _works(battle, use):
            continue
        if power.is_spell and target.side is not side and ignores(battle, target, use):
            continue
        if power.on == "rival":
            battle.mark(user, Mark(power, side, user, target))
        elif power.lasting.effects or power.auras:
            battle.mark(target, Mark(power, side, user))
        effects.carry_out(battle, use, side, target)
    if power.auras:
        for unit in battle.own(side):
            battle.profile(unit)


def _works(battle: SigmarBattle, use: Use) -> bool:
    if not use.power.roll:
        return True
    needs = use.power.roll + weakening(battle, use.user)
    works = battle.roller.throw(use.power.name, D6) >= needs
    outcome = "works" if works else "fails"
    battle.emit("roll", "{} {}, needing {}+.", use.power.name, outcome, needs, needs=needs)
    return works


def weakening(battle: SigmarBattle, user: SigmarUnit | None) -> int:
    """What the wounds on a Nexus take from its rolls."""
    if user is None or user is not battle.besieged:
        return 0
    steps = battle.notes.book.rules["nexus-weakening"].numbers["wounds"]
    weaker = sum(user.suffered >= wounds for wounds in steps)
    if weaker:
        battle.notes.use("nexus-weakening")
    return int(weaker)


def ignores(battle: SigmarBattle, unit: SigmarUnit, use: Use) -> bool:
    """Whether a unit shrugs off an enemy's spell."""
    if "nulls" not in battle.profile(unit).rules.words:
        return False
    if use.power.rule.kind == "endless spell":
        harm = battle.evaluator.haunting(use.power, unit, 0)
    else:
        harm = battle.evaluator.worth(use._replace(targets=(unit,)))
    offer(battle, unit.side, "spell", unit, worth=lambda _: harm / 2)
    battle.notes.use("eldritch-nulls-order")
    ignored = battle.passes("ignore the spell", unit.profile.lowest("nulls"))
    battle.expire("used")
    outcome = unit.verb("ignore") if ignored else f"{unit.verb('fail')} to ignore"
    battle.emit("roll", "{} {} {}.", unit, outcome, use.power.name, unit=unit)
    return ignored
