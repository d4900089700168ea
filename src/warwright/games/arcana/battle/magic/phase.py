"""The magic phase: power, casting in turn, counterspells and dispelling."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from warwright.combat.state import Side
from warwright.dice.notation import D6
from warwright.games.arcana.battle.magic import damage, lasting, summoning
from warwright.games.arcana.battle.magic.targets import SpellTargeting
from warwright.games.arcana.battle.state import ArcanaBattle
from warwright.games.arcana.battle.units import (
    ActiveSpell,
    ArcanaMember,
    ArcanaUnit,
    Casting,
    laid_by,
)
from warwright.tabletop.abilities.ability import Use
from warwright.tabletop.engine.decisions import Option, Question
from warwright.tabletop.geometry.measure import within
from warwright.tabletop.geometry.shapes import Shape

CASTING_ORDER = Question("cast first or second", "Does your side cast first or second?")
CAST = Question("cast", "Which spell do you cast or dispel, and with how much power?", "spend")
COUNTER = Question("counter", "Who counters {use}, and with how much power?", "spend")

_DISPEL_RANGE = 24
"""A wizard may counter or dispel within this many inches of the caster or the target."""


class Dispel(NamedTuple):
    """An attempt to end a spell in play, or without one to counter the spell being cast."""

    user: ArcanaUnit
    caster: ArcanaMember
    cost: int
    active: ActiveSpell | None = None

    def __str__(self) -> str:
        what = f"dispel ({self.active.use})" if self.active else "counter"
        return f"{self.caster.name}: {what} for {self.cost}"


@dataclass(eq=False)
class ArcanaMagic(SpellTargeting):
    effects: ClassVar = {
        "hits": damage.hit,
        "sacrifice": damage.sacrifice,
        "burn": damage.burn,
        "judge": damage.judge,
        "betray": damage.betray,
        "summon": summoning.summon,
        "enchant": lasting.enchant,
        "scatter": lasting.scatter,
        "pull": lasting.pull,
        "lay": lasting.lay,
        "storm": lasting.storm,
        "haunt": lasting.haunt,
        "freeze": lasting.freeze,
    }
    recurrences: ClassVar = {
        "hits": lasting.hit_again,
        "deepen": lasting.deepen,
        "raise": lasting.resurrect,
        "drift": lasting.drift,
        "drag": lasting.drag,
    }

    def payments(self, use: Casting) -> list[Casting]:
        # There are hundreds of these in a battle, and `_replace` takes three times as long.
        spell, user, caster, targets, member, piece, place, _, distance, detail = use
        return [
            Use(spell, user, caster, targets, member, piece, place, cost, distance, detail)
            for cost in range(spell.cost, caster.power + 1)
        ]

    def pay(self, use: Casting) -> None:
        use.caster.power -= use.cost
        use.caster.last_cast = self.battle.turn

    def succeeds(self, use: Casting) -> bool:
        battle, spell, target = self.battle, use.ability, use.target
        use.caster.unit_stats.spells += 1
        battle.notes.use("casting", "a14", spell.id, *spell.rulings)
        if spell.is_persistent:
            battle.notes.use("persistence")
        battle.emit(
            "cast",
            "{} ({}) casts {}, with {} power.",
            *(use.caster.name, use.side.name, _spell_and_target(use), use.cost),
            unit=use.user,
            spell=spell.id,
            **{"target": target} if target else {},
        )
        if _is_countered(battle, use):
            return False
        return not (target and target.side is not use.side and damage.resists(battle, use, target))

    def resolve(self, use: Casting) -> None:
        super().resolve(use)
        self.battle.remove_casualties()

    def recur(self, moment: str) -> bool:
        if due := super().recur(moment):
            self.battle.remove_casualties()
        return due

    def changed(self, active: ActiveSpell) -> None:
        self.battle.refresh()

    def end(self, active: ActiveSpell) -> None:
        for piece in laid_by(active):
            self.battle.lift(piece)
        if active.piece:
            active.piece.note = ""
        super().end(active)
        if active.unit:
            self.battle.fall(active.unit)

    def expired(self, active: ActiveSpell) -> None:
        self.battle.emit("spell", "{} wears off.", active.ability.name)


def magic_phase(battle: ArcanaBattle) -> None:
    battle.refresh()
    battle.magic.recur("magic")
    ready = [caster for side in battle.sides for _, caster in _wizards(battle, side)]
    if not ready:
        return
    battle.notes.use("power", "casting-order")
    for caster in ready:
        caster.power += 1
    battle.emit("power", "Each wizard gains a point of power.")
    first = battle.first
    if battle.choose(first, CASTING_ORDER, ("first", "second")) == "second":
        first = first.other
    sides = [first, first.other]
    while sides:
        side = sides.pop(0)
        if _cast_or_dispel(battle, side, ready):
            sides.append(side)


def _wizards(battle: ArcanaBattle, side: Side) -> Iterator[tuple[ArcanaUnit, ArcanaMember]]:
    for unit in battle.units:
        for member in unit.members:
            able = member.lore and unit.side is side and member.wounds and not unit.fleeing
            if able and member.profile.has("caster") and not member.profile.has("frozen"):
                yield unit, member


def _cast_or_dispel(battle: ArcanaBattle, side: Side, ready: list[ArcanaMember]) -> bool:
    """One of a side's `ready` wizards may act. Returns False if the side passes."""
    magic = battle.magic
    assert isinstance(magic, ArcanaMagic)
    able = [(home, c) for home, c in _wizards(battle, side) if c in ready and c.power]
    with magic.standing_still():
        options = [
            Option(use, use.distance, use.cost)
            for home, caster in able
            for spell in battle.profiles.lores.get(caster.lore, ())
            if spell.cost <= caster.power
            for use in magic.legal_uses(Use(spell, home, caster))
        ]
        for home, caster in able:
            for active in magic.in_play:
                if _may_dispel(battle, home, active):
                    options += _attempts(home, caster, active)
        chosen = battle.offer(side, CAST, options, wizards=[caster for _, caster in able])
    if chosen is None:
        return False
    ready.remove(chosen.caster)
    if isinstance(chosen, Dispel):
        _dispel(battle, chosen)
    else:
        magic.use(chosen)
    return True


def _spell_and_target(use: Casting) -> str:
    target, member = use.target, use.member
    on = f"the {use.piece.kind.name}" if use.piece else str(target or "")
    if target and member and member is not target.members[0]:
        on = f"{member.name} ({member.side.name})"
    elif member and member.models > 1:
        on = f"one of {on}"
    return f"{use.ability.name} on {on}" if on else use.ability.name


def _attempts(home: ArcanaUnit, caster: ArcanaMember, active: ActiveSpell | None) -> list[Option]:
    return [Option(Dispel(home, caster, n, active), cost=n) for n in range(1, caster.power + 1)]


def _is_near(home: ArcanaUnit, caster: ArcanaUnit | None, target: Shape | None) -> bool:
    shapes = (caster and caster.shape, target)
    return any(shape and within(home.shape, shape, _DISPEL_RANGE) for shape in shapes)


def _may_dispel(battle: ArcanaBattle, home: ArcanaUnit, active: ActiveSpell) -> bool:
    if not active.ability.is_persistent or active.use.side is home.side:
        return False
    caster, parts = (
        battle.home_of(active.use.caster),
        laid_by(active) or [active.unit or active.piece],
    )
    return any(_is_near(home, caster, on.shape if on else None) for on in parts)


def _is_countered(battle: ArcanaBattle, use: Casting) -> bool:
    side, on = use.side.other, use.piece or use.target
    options = [
        option
        for home, caster in _wizards(battle, side)
        if _is_near(home, use.user, on.shape if on else use.place)
        for option in _attempts(home, caster, None)
    ]
    attempt = battle.offer(side, COUNTER, options, use=use)
    if attempt is None:
        return False
    battle.notes.use("counterspell")
    won = _roll_off(battle, attempt, use) > 0
    _emit_attempt(battle, attempt, "counters" if won else "fails to counter", use)
    return won


def _dispel(battle: ArcanaBattle, attempt: Dispel) -> None:
    active = attempt.active
    assert active
    battle.notes.use("dispelling")
    won = _roll_off(battle, attempt, active.use) >= 0
    _emit_attempt(battle, attempt, "dispels" if won else "fails to dispel", active.use)
    if won:
        battle.magic.end(active)
        battle.emit("spell", "{} ends.", active.ability.name)
        battle.remove_casualties()


def _roll_off(battle: ArcanaBattle, attempt: Dispel, use: Casting) -> int:
    """Pay for an attempt, and return by how much the opposing wizard beats the caster."""
    attempt.caster.power -= attempt.cost
    theirs = battle.roller.throw("caster", D6) + use.cost
    return battle.roller.throw("opposing wizard", D6) + attempt.cost - theirs


def _emit_attempt(battle: ArcanaBattle, attempt: Dispel, verb: str, use: Casting) -> None:
    words = attempt.caster.name, attempt.user.side.name, verb, use.ability.name, attempt.cost
    battle.emit("counter", "{} ({}) {} {}, with {} power.", *words, unit=attempt.user)
