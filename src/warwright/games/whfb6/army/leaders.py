"""An army's General and Battle Standard, and who may join whom."""

from __future__ import annotations

from collections.abc import Sequence

from warwright.core.armies.audit import Audit
from warwright.core.names import fold, listed
from warwright.games.whfb6.army.detachments import has_a_parent
from warwright.games.whfb6.army.slots import CHARACTERS, ArmyChoice
from warwright.games.whfb6.pricing.joining import joining_bar
from warwright.games.whfb6.units.regiment import Regiment

_RULE = "the-general"


def check_leaders(choices: Sequence[ArmyChoice], audit: Audit) -> None:
    generals = [c for c in choices if _is(c, "general", "General")]
    bearers = [c for c in choices if _is(c, "battle-standard", "Battle Standard Bearer")]
    for title, holders in (("General", generals), ("Battle Standard Bearer", bearers)):
        names = listed([c.entry.name for c in holders])
        audit.allow(
            _RULE, f"{title}s", len(holders), most=1, counts="model", because=names, shown=False
        )
        for choice in holders:
            if choice.slot and choice.slot not in CHARACTERS and not _is_offered(choice, title):
                audit.problem(_RULE, f"{choice.entry.name} is no character, so is no {title}.")
    for choice in generals:
        # Only Heroes carry it, unless an army book makes an exception for its General.
        is_exception = choice.entry.facts and choice.slot == "lord"
        if choice in bearers and not is_exception:
            cause = f"{choice.entry.name} is the General, who cannot carry the Battle Standard"
            audit.problem(_RULE, f"{cause}. Give it to another character.")
    characters = [c for c in choices if c.slot in CHARACTERS]
    able = [c for c in characters if c not in bearers and _may_lead(c)]
    if len(generals) == 1 and generals[0].entry.unit:
        _check_general(generals[0], generals[0].entry.unit, able, audit)
    elif generals:
        return
    elif able:
        best = max(able, key=_leadership)
        known = all(c.entry.unit for c in able)
        who = best.entry.name if known else "whoever"
        audit.assume("general", f"{who} has the highest Leadership of those who may lead")
    elif characters and all(
        c.slot and not (c.entry.facts and c.entry.pick.listed) for c in choices
    ):
        why = (
            f"{c.entry.name} {'carries the Battle Standard' if c in bearers else 'cannot lead it'}"
            for c in characters
        )
        audit.problem(_RULE, f"The army needs 1 General, and {listed(list(why))}.")


def _is_offered(choice: ArmyChoice, title: str) -> bool:
    return choice.entry.facts is not None and choice.entry.facts.offers(title)


def _may_lead(choice: ArmyChoice) -> bool:
    facts, unit = choice.entry.facts, choice.entry.unit
    if facts and choice.entry.pick.listed:
        # A roster's own profiles do not tell.
        return facts.offers("General")
    return unit is None or unit.profile.may_lead


def _is(choice: ArmyChoice, rule: str, written: str) -> bool:
    entry = choice.entry
    if entry.facts and entry.facts.has(written):
        return True
    if entry.unit:
        return entry.unit.kit.holds(rule)
    return bool(entry.pick.listed and fold(written) in map(fold, entry.pick.listed.options))


def _leadership(choice: ArmyChoice) -> int:
    return choice.entry.unit.stats.ld if choice.entry.unit else 0


def _check_general(
    general: ArmyChoice, unit: Regiment, able: Sequence[ArmyChoice], audit: Audit
) -> None:
    name, best = general.entry.name, max(able, key=_leadership, default=general)
    if not (general.entry.facts or unit.profile.may_lead):
        audit.problem(_RULE, f"{name} cannot be the General. Name another character.")
    elif (short := _leadership(best) - unit.stats.ld) > 0:
        cause = f"The General, {name}, has {short} less Leadership than {best.entry.name}"
        if best.entry.pick.listed and not best.entry.facts:
            # A roster does not tell whether its army book lets that character lead.
            audit.cannot_check(f"{cause}, which is legal only if that character cannot lead.")
        else:
            audit.problem(_RULE, f"{cause}, and must have the highest.")


def check_joining(choices: Sequence[ArmyChoice], audit: Audit) -> None:
    for choice in choices:
        entry = choice.entry
        if entry.joins is None or has_a_parent(entry):
            continue
        host = choices[entry.joins].entry
        if choice.slot not in CHARACTERS and (choice.slot or entry.unit):
            message = f"Only characters join units, and {entry.name} is not one."
            audit.problem("joining-units", message)
        elif host.joins is not None and not has_a_parent(host):
            cause = f"{entry.name} cannot join {host.name}, who has joined a unit"
            audit.problem("joining-units", f"{cause}. Name that unit instead.")
        # One that joins by `with (...)` is judged along with its unit's price.
        if entry.pick.joins and host.unit and (bar := joining_bar(host.unit, entry.name)):
            audit.problem(bar.rule, bar.message)
