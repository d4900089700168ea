"""The answers that follow from the army's plan: commands to move, runs, retreats and charges.

Each valuation takes the plan, one option's subject, and the keys of its question's `about`.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import hypot, inf

from warwright.games.aos3.ai.estimates import BULK, Estimates, full_move
from warwright.games.aos3.ai.scripts import Pace, SigmarScripts
from warwright.games.aos3.battle.phases.charge import arrival
from warwright.games.aos3.battle.units import SigmarUnit, SigmarUse
from warwright.games.aos3.combat.chances import charge_roll
from warwright.games.aos3.combat.context import IN_COMBAT
from warwright.tabletop.ai.figures import Script
from warwright.tabletop.ai.planning.plan import ArmyPlan
from warwright.tabletop.engine.decisions import Option, PossibleCharge
from warwright.tabletop.engine.orders import Advance, Hold, Order
from warwright.tabletop.geometry.measure import gap
from warwright.tabletop.geometry.shapes import Bases, towards
from warwright.tabletop.skirmish.moves import walk_towards

_HASTE = 0.004
"""The share of its value that a unit gives for an inch that its plan did not count on."""
_SPARE = 0.5
"""The inches by which a command must carry a unit farther than it would go without."""


def _writer(plan: ArmyPlan, unit: SigmarUnit) -> SigmarScripts:
    writer = plan.writer_of(unit)
    assert isinstance(writer, SigmarScripts)
    return writer


def _best(plan: ArmyPlan, unit: SigmarUnit, *commands: str) -> tuple[float, Script]:
    """Of the scripts that are open to it, if it is given a command at these moments."""
    writer = _writer(plan, unit)
    is_hurried = full_move(unit.profile) > writer.move
    given = {"": True, "move": is_hurried, "run": "sure run" in unit.profile.rules.words}

    def may(pace: Pace) -> bool:
        return given[pace.command] or pace.command in commands

    return writer.best(plan, may)


def _uses_more(writer: SigmarScripts, script: Script) -> bool:
    """Whether it goes farther than it could with no command and the worst of runs."""
    end, here, runs = writer.end(script), writer.here, writer.paces[script.name].runs
    return hypot(end.x - here.x, end.y - here.y) > writer.move + runs + _SPARE


def hastening(plan: ArmyPlan, use: SigmarUse, unit: SigmarUnit) -> float:
    """What an ability that makes it faster gains."""
    writer = _writer(plan, unit)
    if unit.foes or writer.runners:
        return 0.0
    worth, script = _best(plan, unit, "move", "run")
    pace = writer.paces[script.name]
    if use.cost or use.ability.is_command:
        is_planned = pace.command == "move" and _uses_more(writer, script)
        return pace.cost + worth if is_planned and full_move(unit.profile) <= writer.move else 0.0
    more = full_move(writer.battle.profiles.also(unit.profile, use.ability.lasting)) - writer.move
    return _HASTE * writer.outline.value * more * bool(worth)


def sprinting(plan: ArmyPlan, _: SigmarUse, unit: SigmarUnit) -> float:
    """What a sure 6 to run gains."""
    writer, (worth, script) = _writer(plan, unit), _best(plan, unit, "run")
    pace = writer.paces[script.name]
    return pace.cost + worth if pace.command == "run" and _uses_more(writer, script) else 0.0


def running(plan: ArmyPlan, answer: str, unit: SigmarUnit) -> float:
    writer = _writer(plan, unit)
    runs = writer.paces[_best(plan, unit, "run")[1].name].runs
    return float((answer == "run") == bool(runs or writer.runners))


def retreating(plan: ArmyPlan, answer: str, unit: SigmarUnit) -> float:
    if answer == "stay":
        return 0.0
    worth, script = _best(plan, unit)
    plan.adopt(unit, script)
    return worth


def retreating_to(plan: ArmyPlan, place: Bases, unit: SigmarUnit) -> float:
    """As near as it can to the best of its retreats."""
    ends = (script for _, script in plan.ranked(unit) if isinstance(script.order, Advance))
    if end := next(ends, None):
        return -hypot(end.x - place.x, end.y - place.y)
    return _writer(plan, unit).finder.prize(unit, place.x, place.y)


def charging(plan: ArmyPlan, answer: str, unit: SigmarUnit, gaps: object) -> float:
    return float((answer == "attempt") == bool(_best(plan, unit)[1].target))


def aiming(plan: ArmyPlan, enemy: SigmarUnit, unit: SigmarUnit, gaps: object) -> float:
    return float(_best(plan, unit)[1].target is enemy)


def rerolling_charge(plan: ArmyPlan, _: SigmarUse, unit: SigmarUnit, **_about: object) -> float:
    """A second try is worth what the first was."""
    return _best(plan, unit)[0]


def order(plan: ArmyPlan, unit: SigmarUnit) -> Order:
    """In the movement phase, once it has its commands and its run."""
    writer = _writer(plan, unit)
    if gone := [each for each in writer.runners if each.ran and each is not unit]:
        return _keeping_up(writer.estimates, unit, gone)
    # A sure run that it was not given leaves it to hope for a good roll.
    script = _best(plan, unit, *["run"] * unit.ran)[1]
    plan.adopt(unit, script)
    # It only moves up, and so is free to think again once it sees how the enemy answers.
    return Advance(script.target.shape.front) if script.target else script.order


def declaration(plan: ArmyPlan, unit: SigmarUnit, reached: Sequence[PossibleCharge]) -> Order:
    """The best of the charges that its roll allows, if there is a way through."""
    orders, effects = [each.order for each in reached], unit.profile.rules.unrecorded
    gains = [(n / s.chance, s) for n, s in plan.ranked(unit) if n > 0 and s.order in orders]
    scripts = [script for _, script in sorted(gains, key=lambda each: -each[0])]
    battle, inches = _writer(plan, unit).battle, charge_roll(effects).inches(unit.charge_dice)
    for script in scripts:
        assert isinstance(script.target, SigmarUnit)
        crosses = effects.has("crosses terrain")
        if script is scripts[-1] or arrival(battle, unit, script.target, inches, crosses):
            plan.adopt(unit, script)
            return script.order
    return Hold()


def moving_next(_: Estimates, plan: ArmyPlan, options: Sequence[Option]) -> list[float]:
    """The foremost goes first, unless it would meet a friend who is about to move off."""
    units = [option.subject for option in options]
    scripts = {unit: plan.script_of(unit) for unit in units if plan.moves(unit)}
    for unit in scripts:
        runners = [each for each in _writer(plan, unit).runners if each in units]
        if runners and len(runners) < len(_writer(plan, unit).runners):
            return [float(each is runners[0]) for each in units]
    leaving = [unit for unit, script in scripts.items() if script.inches]
    for unit, script in scripts.items():
        follows = unit in _writer(plan, unit).runners[1:]
        if not (follows or any(_meets(unit, script, other) for other in leaving)):
            return [float(each is unit) for each in units]
    return [
        float(each in scripts and each not in _writer(plan, each).runners[1:]) for each in units
    ]


def _meets(unit: SigmarUnit, script: Script, other: SigmarUnit) -> bool:
    here, its = unit.shape, other.shape
    dx, dy, inches = towards(here.x, here.y, script.x, script.y)
    x, y, room = its.x - here.x, its.y - here.y, BULK * (here.radius + its.radius)
    is_ahead = 0 < x * dx + y * dy < inches + room
    return bool(script.inches) and other is not unit and is_ahead and abs(x * dy - y * dx) < room


def _keeping_up(estimates: Estimates, unit: SigmarUnit, gone: list[SigmarUnit]) -> Order:
    """It moves as the first of them did, unless that would leave it apart from those who ran."""
    battle, here, first = estimates.battle, unit.bases, gone[0]
    start, places = first.came_from or first.shape, [each.shape for each in gone]
    middle = sum(p.x for p in places) / len(places), sum(p.y for p in places) / len(places)
    alike = here.x + first.shape.x - start.x, here.y + first.shape.y - start.y
    best: tuple[float, Order] = inf, Hold()
    for to in (alike, middle, *(place.front for place in places), here.front):
        inches = full_move(unit.profile) + 1
        end = walk_towards(battle, unit, to, inches, IN_COMBAT, over_terrain=False)
        if (apart := max(gap(end, place) for place in places)) < best[0]:
            best = (
                apart,
                Hold() if end is here else Advance(end.front if apart <= IN_COMBAT else to),
            )
        if best[0] <= IN_COMBAT:
            break
    return best[1]
