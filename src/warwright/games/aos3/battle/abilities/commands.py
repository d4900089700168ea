"""Who may issue a command, and what pays for it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from warwright.core.names import fold
from warwright.core.rules.effects import Effects
from warwright.games.aos3.battle.armies.battalions import FreeCommand
from warwright.games.aos3.battle.state import SigmarBattle
from warwright.games.aos3.battle.units import SigmarUnit, SigmarUse
from warwright.games.aos3.units.keywords import fits
from warwright.tabletop.engine.decisions import Question

ISSUE = Question("issue", "Who issues {command} for {unit}?", "routine")
FREE_COMMANDS = ("free command", "free each round", "free once")
"""The words by which a unit issues a command for nothing: once a turn, a round or a battle."""
_REPEAT = "repeat"


class Issue(NamedTuple):
    """One way to issue a command. A battalion's once-a-battle command needs no issuer."""

    issuer: SigmarUnit | None
    free: FreeCommand | None
    gift: object = None
    """What its issuer uses up, if that issues it for nothing."""

    @property
    def cost(self) -> int:
        return 0 if self.free or self.gift or (self.issuer and self.issuer.own_point) else 1

    def __str__(self) -> str:
        who = self.issuer or "nobody"
        return f"{who}, free by {self.free.rule.name}" if self.free else str(who)


def hears_commands(battle: SigmarBattle, unit: SigmarUnit) -> bool:
    """Whether it can issue and receive commands."""
    return not ((unit.roared and battle.phase == "combat") or battle.has(unit, "no commands"))


def free_command(battle: SigmarBattle, use: SigmarUse) -> FreeCommand | None:
    """The ability by which the target's battalion has this command for nothing, if any."""
    side_state = battle.side_states[use.side]
    for free in side_state.free_commands:
        covers = use.ability.id in free.rule.numbers["free"]
        unused = (free.rule.id, free.battalion) not in side_state.this_turn
        if covers and unused and free.battalion == use.targets[0].prepared.battalion:
            return free
    return None


def ways_to_issue(battle: SigmarBattle, use: SigmarUse) -> list[Issue]:
    """Those that its side can pay for, with the cheapest first."""
    by_issuer = {issue.issuer: issue for issue in _ways(battle, use)}
    return sorted(by_issuer.values(), key=_preference)


def least_cost(battle: SigmarBattle, use: SigmarUse) -> int | None:
    """What the cheapest way costs, or None if there is none."""
    ways = _ways(battle, use)
    first = next(ways, None)
    if first is None:
        return None
    return min(each.cost for each in (first, *ways)) if _may_differ(battle, use) else first.cost


def _may_differ(battle: SigmarBattle, use: SigmarUse) -> bool:
    """Whether one issuer could be cheaper than another."""
    has_gifts = not battle.profiles.words.isdisjoint(FREE_COMMANDS)
    return has_gifts or battle.side_states[use.user.side].has_own_point


def _preference(issue: Issue) -> tuple[int, bool]:
    """A point that only its issuer can spend goes before the army's."""
    is_second = issue.issuer and not issue.issuer.own_point and issue.gift != _REPEAT
    return issue.cost, bool(is_second)


def _ways(battle: SigmarBattle, use: SigmarUse) -> Iterator[Issue]:
    side_state, abilities = battle.side_states[use.user.side], battle.abilities
    if not side_state.army.faction.can_pay_for(use.ability.rule):
        return
    if abilities.used_this_phase and abilities.limit(use) in abilities.used_this_phase:
        yield from _repeats(battle, use)
        return
    free = free_command(battle, use) if side_state.free_commands else None
    if free and free.once:
        yield Issue(None, free)
        free = None
    for issuer in _issuers(battle, use):
        if not (issuer.issued or issuer.silenced) and hears_commands(battle, issuer):
            issue = Issue(issuer, free, None if free else _gift(battle, issuer, use))
            if side_state.points > 0 or not issue.cost:
                yield issue


def _issuers(battle: SigmarBattle, use: SigmarUse) -> Iterable[SigmarUnit]:
    user = use.user
    is_received_by_it = use.ability.declared and use.ability.target == "self" and user.present
    if use.ability in user.prepared.abilities and not is_received_by_it:
        return [user] if user.commands_itself else []
    return battle.allegiances[user.side].issuers(use)


def may_be_repeated(battle: SigmarBattle, use: SigmarUse) -> bool:
    """Whether some unit has issued this command in this phase, and may do so again."""
    return "same command" in battle.profiles.words and any(
        use.ability.id in unit.repeats for unit in battle.own(use.side)
    )


def _repeats(battle: SigmarBattle, use: SigmarUse) -> Iterator[Issue]:
    for issuer in dict.fromkeys(_issuers(battle, use)):
        if use.ability.id in issuer.repeats and _towards(battle, issuer, use).has("same command"):
            yield Issue(issuer, None, _REPEAT)


def _towards(battle: SigmarBattle, issuer: SigmarUnit, use: SigmarUse) -> Effects:
    """An issuer's effects, given this command and its receiver."""
    rules, command = issuer.profile.rules, frozenset([fold(use.ability.name)])
    facts = dict.fromkeys(use.targets[0].prepared.facts_as_target if use.targets else (), 1)
    named = [fact for fact in rules.asks if fact.startswith("issuing:")]
    facts |= {fact: fits(command, fact.partition(":")[2]) for fact in named}
    return battle.notes.effects(rules.kit, facts)


def _gift(battle: SigmarBattle, issuer: SigmarUnit, use: SigmarUse) -> object:
    """An issuer's free command, if it has one left that may go to this receiver."""
    rules = issuer.profile.rules
    if rules.words.isdisjoint(FREE_COMMANDS) or not use.targets:
        return None
    effects = _towards(battle, issuer, use)
    spans = (battle.turn, battle.active), battle.turn, None
    for word, span in zip(FREE_COMMANDS, spans, strict=True):
        key = issuer, word, span
        if key not in battle.side_states[use.side].uses and effects.has(word):
            return key
    return None


def pay_for_command(battle: SigmarBattle, use: SigmarUse) -> None:
    side_state, (issuer, free, gift) = battle.side_states[use.side], use.detail
    battle.allegiances[use.side].note_command(issuer)
    side_state.points -= use.detail.cost
    for unit in use.targets:
        unit.received = unit.received or unit.side is use.side
    if free:
        battle.notes.use(free.rule.id)
        side_state.this_turn.add((free.rule.id, free.battalion))
        if free.once:
            side_state.free_commands.remove(free)
    if issuer and gift == _REPEAT:
        issuer.repeats = issuer.repeats[1:]
        return
    if gift:
        side_state.uses[gift] = 1
    if issuer and "same command" in issuer.profile.rules.words:
        times = _towards(battle, issuer, use).highest("same command") or 1
        issuer.repeats = (use.ability.id,) * (times - 1)
    if issuer:
        issuer.issued = True
        issuer.own_point = issuer.own_point and bool(free or gift)
