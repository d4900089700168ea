"""Offering a player his powers, paying for them, and putting them into play."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial

from warwright.combat.state import Side
from warwright.core.names import listed
from warwright.dice.notation import D6
from warwright.games.aos3.battle.abilities import effects
from warwright.games.aos3.battle.abilities.targets import limit_of, tally_of, uses
from warwright.games.aos3.battle.state import Battle
from warwright.games.aos3.battle.units import Band, Camp, Mark, Use
from warwright.tabletop.engine.decisions import Option, Spend
from warwright.tabletop.geometry.measure import within


def offer(
    battle: Battle,
    side: Side,
    when: str,
    at: Band | None = None,
    *,
    worth: Callable[[Use], float] | None = None,
    cause: Band | None = None,
    once: bool = False,
) -> list[Use]:
    """Ask a side which powers it uses at a moment, until it wants no more, and use them.

    `worth` is for a moment at which the caller knows best what one would gain. `cause` is the
    enemy that they would answer, which must be in their range.
    """
    camp, done = battle.camps[side], list[Use]()
    while when in camp.army.moments and not (once and done) and (at is None or at.present):
        found = [
            use
            for use in uses(battle, camp, when, at)
            if not (cause and at) or within(at.shape, cause.shape, use.power.inches)
        ]
        use = pick(battle, side, found, worth or battle.adviser.worth)
        if use is None:
            break
        _pay(battle, camp, use)
        announce(battle, use, side)
        resolve(battle, use, side)
        done.append(use)
    return done


def pick(
    battle: Battle, side: Side, found: Iterable[Use], worth: Callable[[Use], float]
) -> Use | None:
    adviser = battle.adviser
    options = [Option(use, partial(adviser.net, use, worth), power=_cost(use)) for use in found]
    if not options:
        return None
    saving = adviser.saving(side) if any(option.power for option in options) else 0.0
    chosen = battle.players[side].spend(Spend(side, options, saving))
    return None if chosen is None else options[chosen].subject


def _cost(use: Use) -> int:
    return int(use.issuer is not None and not use.favour and not use.issuer.own_point)


def _pay(battle: Battle, camp: Camp, use: Use) -> None:
    power, notes = use.power, battle.notes
    camp.this_phase.add(limit_of(power, use.user))
    camp.used[tally_of(power, use.user)] += 1
    if power.rule.kind != "command":
        return
    notes.use("using-commands", "command-issuer")
    if camp.army.ossiarch:
        notes.use("spending-discipline-points")
        if use.issuer and "ossiarch" in use.issuer.recruit.words:
            notes.use("nagash-commands-use-rdp")
    camp.points -= _cost(use)
    for band in use.targets:
        band.received = True
    if use.favour:
        notes.use(use.favour.rule.id)
        camp.this_turn.add((use.favour.rule.id, use.favour.battalion))
        if use.favour.rule.numbers.get("once"):
            camp.favours.remove(use.favour)
    if use.issuer:
        use.issuer.issued = True
        use.issuer.own_point = use.issuer.own_point and bool(use.favour)


def announce(battle: Battle, use: Use, side: Side) -> None:
    battle.notes.use(use.power.rule.id)
    if battle.log:
        who = use.issuer or use.user
        others = [band for band in use.targets if band is not who]
        ids = {"unit": who} if who and who.present else {}
        ids |= {"target": others[0]} if others and others[0].present else {}
        on = f" on {listed([str(band) for band in others])}" if others else ""
        kind = "command" if use.power.rule.kind == "command" else "ability"
        facts = {"rule": use.power.rule.id, "points": battle.camps[side].points, **ids}
        user = f"{who} {who.verb('use')}" if who else f"{side.name} uses"
        battle.tell(kind, "{} {}{}.", user, use.power.name, on, **facts)


def resolve(battle: Battle, use: Use, side: Side) -> None:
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
        for band in battle.own(side):
            battle.form(band)


def _works(battle: Battle, use: Use) -> bool:
    if not use.power.roll:
        return True
    needs = use.power.roll + weakening(battle, use.user)
    works = battle.roller.throw(use.power.name, D6) >= needs
    outcome = "works" if works else "fails"
    battle.tell("roll", "{} {}, needing {}+.", use.power.name, outcome, needs, needs=needs)
    return works


def weakening(battle: Battle, user: Band | None) -> int:
    """What the wounds on a Nexus take from its rolls."""
    if user is None or user is not battle.besieged:
        return 0
    steps = battle.notes.book.rules["nexus-weakening"].numbers["wounds"]
    weaker = sum(user.suffered >= wounds for wounds in steps)
    if weaker:
        battle.notes.use("nexus-weakening")
    return int(weaker)


def ignores(battle: Battle, band: Band, use: Use) -> bool:
    """Whether a unit shrugs off an enemy's spell."""
    if "nulls" not in battle.form(band).fighter.words:
        return False
    if use.power.rule.kind == "endless spell":
        harm = battle.adviser.haunting(use.power, band, 0)
    else:
        harm = battle.adviser.worth(use._replace(targets=(band,)))
    offer(battle, band.side, "spell", band, worth=lambda _: harm / 2)
    battle.notes.use("eldritch-nulls-order")
    ignored = battle.passes("ignore the spell", band.form.lowest("nulls"))
    battle.expire("used")
    outcome = band.verb("ignore") if ignored else f"{band.verb('fail')} to ignore"
    battle.tell("roll", "{} {} {}.", band, outcome, use.power.name, unit=band)
    return ignored
