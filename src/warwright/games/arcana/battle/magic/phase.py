"""The magic phase: power, casting in turn, counterspells and dispelling."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, partial
from typing import Any, NamedTuple

from warwright.combat.morale import chance_of_nothing, chase
from warwright.combat.state import Side
from warwright.dice.notation import D6
from warwright.games.arcana.ai.spell_choice import MOST_OFFERED, Repertoire, effect_of
from warwright.games.arcana.ai.spell_values import lands
from warwright.games.arcana.battle.magic.effects import VERBS
from warwright.games.arcana.battle.magic.harming import resists
from warwright.games.arcana.battle.magic.lasting import recur
from warwright.games.arcana.battle.magic.targets import Casting
from warwright.games.arcana.battle.state import ArcanaBattle
from warwright.games.arcana.battle.units import ArcanaMember, ArcanaUnit, Charm
from warwright.tabletop.engine.old import Option, Spend
from warwright.tabletop.geometry.measure import within
from warwright.tabletop.geometry.shapes import Shape

OPPOSING = 24
"""A wizard may counter or dispel within this many inches of the caster or the target."""


class Dispel(NamedTuple):
    """An attempt on a spell in play, or with no charm on the one being cast."""

    caster: ArcanaMember
    home: ArcanaUnit
    power: int
    charm: Charm | None = None


def magic_phase(battle: ArcanaBattle) -> None:
    battle.phase = "magic"
    battle.refresh()
    recur(battle, "magic")
    ready = [caster for side in battle.sides for _, caster in _wizards(battle, side)]
    if not ready:
        return
    battle.notes.use("power", "casting-order")
    for caster in ready:
        caster.power += 1
    battle.emit("power", "Each wizard gains a point of power.")
    chooser = battle.moved_first
    order = battle.choose_old(chooser, "cast first or second", first=lambda: 1.0, second=float)
    sides = [chooser, chooser.other] if order == "first" else [chooser.other, chooser]
    while sides:
        side = sides.pop(0)
        if _take_turn(battle, side, ready):
            sides.append(side)


def _wizards(battle: ArcanaBattle, side: Side) -> Iterator[tuple[ArcanaUnit, ArcanaMember]]:
    for unit in battle.own(side):
        for member in unit.members:
            able = member.lore and member.wounds and not unit.fleeing
            if able and member.profile.has("caster") and not member.profile.has("frozen"):
                yield unit, member


def _take_turn(battle: ArcanaBattle, side: Side, ready: list[ArcanaMember]) -> bool:
    """One spell or dispel. A side that passes is finished."""
    battle.prospects.clear()
    battle.idle.clear()
    able = [(home, c) for home, c in _wizards(battle, side) if c in ready and c.power]
    wizards = [Repertoire(battle, *each) for each in able]
    options = [option for wizard in wizards for option in wizard.offers()]
    options += [option for each in able for option in _dispels(battle, *each)]
    if not options:
        return False
    chosen = battle.ask(Spend(side, options, _saving(battle, wizards, options)))
    if chosen is None:
        return False
    action = options[chosen].subject
    ready.remove(action.caster)
    if isinstance(action, Dispel):
        dispel(battle, action)
    else:
        cast(battle, action)
    return True


def _saving(battle: ArcanaBattle, wizards: list[Repertoire], options: list[Any]) -> float:
    """What a point of power is worth if kept. Dearer spells are weighed only if one tempts now."""
    usual = battle.evaluator.point_value(max(wizard.caster.power for wizard in wizards))
    now = max(option.worth() / option.cost for option in options)
    if now <= usual:
        return usual
    return max(usual, min(wizard.rate_if_kept(now) for wizard in wizards))


def _dispels(battle: ArcanaBattle, home: ArcanaUnit, caster: ArcanaMember) -> Iterator[Any]:
    for charm in battle.charms:
        if charm.spell.lasts and charm.caster.side is not home.side:
            on = charm.unit.shape if charm.unit else charm.piece.shape if charm.piece else None
            if _is_near(home, battle.home_of(charm.caster), on):
                for power in range(1, min(caster.power, charm.power + MOST_OFFERED) + 1):
                    gain = partial(_dispel_worth, battle, charm, power)
                    yield Option(Dispel(caster, home, power, charm), gain, power=power)


def _is_near(home: ArcanaUnit, caster: ArcanaUnit | None, target: Shape | None) -> bool:
    shapes = (caster and caster.shape, target)
    return any(shape and within(home.shape, shape, OPPOSING) for shape in shapes)


@cache
def _beats(lead: int) -> float:
    """The chance that a D6 plus this lead equals or beats another D6."""
    return 1 - chance_of_nothing(chase(D6 + max(0, -lead), D6 + max(0, lead)))


def _dispel_worth(battle: ArcanaBattle, charm: Charm, power: int) -> float:
    unit = charm.unit
    gain = charm.worth * min(1.0, (battle.turns_left + 0.5) / 4)
    if unit and unit.high and charm.spell.fly and not unit.exposed.profile.origin.air:
        gain = battle.evaluator.value(unit)
    return _beats(power - charm.power) * gain


def cast(battle: ArcanaBattle, casting: Casting) -> None:
    spell, caster, target = casting.spell, casting.caster, casting.target
    effect = effect_of(battle, casting)
    caster.power -= casting.power
    caster.unit_stats.spells += 1
    battle.notes.use("casting", "a14", spell.id, *spell.rulings, *["persistence"] * spell.lasts)
    battle.emit(
        "cast",
        "{} ({}) casts {}, with {} power.",
        *(caster.name, caster.side.name, casting, casting.power),
        unit=casting.home,
        spell=spell.id,
        **{"target": target} if target else {},
    )
    if _countered(battle, casting, effect):
        return
    hostile = target and target.side is not caster.side
    if target and hostile and resists(battle, spell, target, casting.member, casting.power):
        return
    before = list(battle.charms)
    for verb in spell.does:
        VERBS[verb].do(battle, casting)
    for charm in battle.charms:
        if charm not in before:
            charm.worth = effect
    battle.remove_casualties()


def _countered(battle: ArcanaBattle, casting: Casting, effect: float) -> bool:
    side = casting.home.side.other
    on = casting.target.shape if casting.target else casting.place
    on = casting.piece.shape if casting.piece else on

    def gain(power: int) -> float:
        return (1 - _beats(casting.power - power)) * effect * lands(battle, casting, casting.target)

    options = [
        Option(Dispel(caster, home, power), partial(gain, power), power=power)
        for home, caster in _wizards(battle, side)
        if _is_near(home, casting.home, on)
        for power in range(1, min(caster.power, casting.power + MOST_OFFERED) + 1)
    ]
    if not options:
        return False
    saving = battle.evaluator.point_value(max(option.cost for option in options))
    chosen = battle.ask(Spend(side, options, saving))
    if chosen is None:
        return False
    counter: Dispel = options[chosen].subject
    battle.notes.use("counterspell")
    won = _contest(battle, counter, casting.power) > 0
    _tell(battle, counter, "counters" if won else "fails to counter", casting.spell.name)
    return won


def dispel(battle: ArcanaBattle, attempt: Dispel) -> None:
    charm = attempt.charm
    assert charm
    battle.notes.use("dispelling")
    won = _contest(battle, attempt, charm.power) >= 0
    _tell(battle, attempt, "dispels" if won else "fails to dispel", charm.spell.name)
    if won:
        battle.end(charm)
        battle.emit("spell", "{} ends.", charm.spell.name)
        battle.remove_casualties()


def _contest(battle: ArcanaBattle, attempt: Dispel, power: int) -> int:
    """By how much the opposing wizard wins."""
    attempt.caster.power -= attempt.power
    theirs = battle.roller.throw("caster", D6) + power
    return battle.roller.throw("opposing wizard", D6) + attempt.power - theirs


def _tell(battle: ArcanaBattle, attempt: Dispel, verb: str, spell: str) -> None:
    who = attempt.caster.name, attempt.caster.side.name
    sentence = "{} ({}) {} {}, with {} power."
    battle.emit("counter", sentence, *who, verb, spell, attempt.power, unit=attempt.home)
