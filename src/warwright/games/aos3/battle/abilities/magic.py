"""Casting, unbinding and dispelling."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from warwright.combat.state import Side
from warwright.core.names import counted
from warwright.dice.notation import D3, D6, TWO_D6
from warwright.games.aos3.battle.abilities import endless
from warwright.games.aos3.battle.abilities.declarations import Power
from warwright.games.aos3.battle.abilities.moments import announce, pick, resolve
from warwright.games.aos3.battle.abilities.targets import aimed
from warwright.games.aos3.battle.attacks import Blow
from warwright.games.aos3.battle.state import SigmarBattle
from warwright.games.aos3.battle.units import Mark, SigmarUnit, Use
from warwright.games.aos3.battle.wounds import inflict, spend
from warwright.games.aos3.combat.chances import MISCAST
from warwright.tabletop.geometry.measure import within

UNBINDING = 30
"""The range of unbinding, and of dispelling."""

_SPENT = 1000


def casts_left(battle: SigmarBattle, unit: SigmarUnit, word: str = "more casts") -> int:
    """Its attempts to cast in this phase, or with "more unbinds" to unbind."""
    troop, profile = unit.prepared.troop, battle.profile(unit)
    born = troop.profile.casts * troop.is_a("Wizard")
    taught = len(profile.rules.effects.each("wizard"))
    if word == "more casts":
        return (born + taught + profile.total(word) if unit.prepared.wizard else 0) - unit.casts
    return (born or min(1, taught)) + profile.total(word) + profile.has("unbinder") - unit.unbinds


def cast_spells(battle: SigmarBattle) -> None:
    side = battle.active
    wizards = [unit for unit in battle.own(side) if unit.prepared.wizard]
    for wizard in wizards:
        while wizard.present and casts_left(battle, wizard) > 0:
            known = [*wizard.prepared.spells, *endless.summonable(battle, wizard)]
            fresh = [spell for spell in known if _may_attempt(battle, wizard, spell)]
            if not _attempt(battle, wizard, fresh):
                break


def cast_again(battle: SigmarBattle) -> None:
    """The further attempts at its own spell that some wizards have as the phase ends."""
    for wizard in battle.own(battle.active):
        if wizard.casts < _SPENT and wizard.profile.has("throne"):
            face = battle.roller.throw("throne", D6)
            times = battle.roller.throw("attempts", D3) if face == 6 else int(face > 1)
            attempts = counted(times, "more attempt") if times else "no further attempt"
            battle.emit("power", "{} gains {} at its own spell.", wizard, attempts, unit=wizard)
            own = [
                s for s in wizard.prepared.spells if s.rule in wizard.prepared.troop.profile.spells
            ]
            for _ in range(times):
                if wizard.present and wizard.casts < _SPENT:
                    _attempt(battle, wizard, own)


def _may_attempt(battle: SigmarBattle, wizard: SigmarUnit, spell: Power) -> bool:
    fresh = spell.rule.id not in battle.side_states[wizard.side].this_phase
    return fresh or ("held" in spell.rule.numbers and wizard.profile.has("repeats"))


def _castings(battle: SigmarBattle, wizard: SigmarUnit, spells: list[Power]) -> Iterator[Use]:
    more = wizard.profile.total("spell range")
    for spell in spells:
        if "held" in spell.rule.numbers or spell.rule.kind == "endless spell":
            yield Use(spell, wizard)
        else:
            yield from aimed(battle, spell, wizard, more=more)


def casting_bonus(
    battle: SigmarBattle, wizard: SigmarUnit, spell: Power, *, guess: bool = False
) -> int:
    rules = wizard.profile.rules
    notes = battle.evaluator.notes if guess else battle.notes
    effects = notes.effects(rules.kit, rules.facts | {"lore": "mortisan" in spell.rule.numbers})
    realms = [s.rule.numbers.get("realm") for s in wizard.prepared.spells]
    return effects.total("cast") + (effects.total("realm") if battle.plan.realm in realms else 0)


def _attempt(battle: SigmarBattle, wizard: SigmarUnit, spells: list[Power]) -> bool:
    """Whether the player wanted any of them."""
    side, evaluator = wizard.side, battle.evaluator
    bonuses = {spell: casting_bonus(battle, wizard, spell, guess=True) for spell in spells}

    def worth(use: Use) -> float:
        return evaluator.casting(use, bonuses[use.power])

    use = pick(battle, side, _castings(battle, wizard, spells), worth)
    if use is None:
        return False
    spell, side_state = use.power, battle.side_states[side]
    wizard.casts += 1
    side_state.this_phase.add(spell.rule.id)
    if spell.rule.kind == "endless spell":
        side_state.this_phase.add((wizard, "summoning"))
    battle.notes.use("casting", "spell-lores")
    needs, bonus = spell.rule.numbers["casting_value"], casting_bonus(battle, wizard, spell)
    face, burnt = _roll(battle, wizard, "casting", max(needs - bonus, MISCAST + 1))
    cast = face != MISCAST and face + bonus >= needs
    outcome = "casts" if cast else "miscasts" if face == MISCAST else "fails to cast"
    facts: dict[str, object] = {"unit": wizard, "spell": spell.rule.id, "rule": spell.rule.id}
    facts |= {"target": use.targets[0]} if use.targets else {}
    on = f" on {use.targets[0]}" if use.targets and use.targets[0] is not wizard else ""
    words = wizard, outcome, spell.name, on, face + bonus, needs
    battle.emit("cast", "{} {} {}{}, rolling {} and needing {}.", *words, **facts)
    if face >= (wizard.profile.lowest("exhausts") or _SPENT):
        spend(battle, wizard, "exhausts")
    if face == MISCAST:
        battle.notes.use("miscast")
        wizard.casts = _SPENT
        burnt += battle.roller.throw("miscast", D3)
    if cast and not _unbound(battle, use, face + bonus):
        battle.notes.use(spell.rule.id)
        wizard.troops.unit_stats.spells += 1
        if spell.rule.kind == "endless spell":
            endless.summon(battle, use)
        elif "held" in spell.rule.numbers:
            side_state.held.append(Mark(spell, side, wizard))
        else:
            resolve(battle, use, side)
    _burn(battle, wizard, burnt)
    return True


def _roll(battle: SigmarBattle, wizard: SigmarUnit, name: str, needs: int) -> tuple[int, int]:
    """2D6, re-rolled if it falls short and may be, and the mortal wounds that that costs."""
    face, profile = battle.roller.throw(name, TWO_D6), wizard.profile
    if face >= needs or needs > 12 or "re-roll magic" not in profile.rules.words:
        return face, 0
    burns = profile.rules.unrecorded.total("burns")
    if (wizard.rerolled and not burns) or wizard.troops.wounds <= burns:
        return face, 0
    wizard.rerolled = profile.has("re-roll magic")
    return battle.roller.throw(f"{name}, re-rolled", TWO_D6), profile.total("burns")


def _burn(battle: SigmarBattle, wizard: SigmarUnit, wounds: int) -> None:
    if wounds and wizard.present:
        inflict(battle, wizard, [Blow.MORTAL] * wounds, wizard, "The backlash of its magic")


def _unbound(battle: SigmarBattle, use: Use, total: int) -> bool:
    caster = use.user
    assert caster
    side = caster.side.other
    able = [
        unit
        for unit in battle.own(side)
        if (unit.prepared.wizard or "unbinder" in unit.profile.rules.words)
        and within(unit.shape, caster.shape, UNBINDING)
        and casts_left(battle, unit, "more unbinds") > 0
    ]
    if not able:
        return False
    wizard = max(able, key=lambda unit: unit.profile.rules.unrecorded.total("unbind"))
    odds = partial(battle.evaluator.unbinding, use, wizard, total)
    if battle.choose_old(side, "unbind", unbind=odds, allow=lambda: 1.0) == "allow":
        return False
    battle.notes.use("unbinding", "unbind-modified-roll")
    wizard.unbinds += 1
    return _beats(battle, wizard, "unbinding", total - caster.profile.total("unbound"), use.power)


def _beats(battle: SigmarBattle, wizard: SigmarUnit, name: str, total: int, spell: Power) -> bool:
    needs = total + 1 - wizard.profile.total("unbind")
    face, burnt = _roll(battle, wizard, name, needs)
    verb = "unbind" if name == "unbinding" else "dispel"
    outcome = f"{verb}s" if face >= needs else f"fails to {verb}"
    sentence = "{} {} {}, needing {}."
    battle.emit("counter", sentence, wizard, outcome, spell.name, needs, unit=wizard, needs=needs)
    _burn(battle, wizard, burnt)
    return face >= needs


def dispel(battle: SigmarBattle, side: Side) -> None:
    """An attempt takes the place of a spell in its own hero phase, and else of an unbinding."""
    word = "more casts" if side is battle.active else "more unbinds"
    for spell in [s for s in battle.summoned if s.caster.side is not side]:
        able = [
            unit
            for unit in battle.around(spell.piece.shape, side, UNBINDING)
            if (unit, "dispelling") not in battle.side_states[side].this_phase
            and battle.sees(unit, spell.piece.shape)
            and _may_dispel(battle, unit, word)
        ]
        if not able or spell not in battle.summoned:
            continue
        wizard = max(able, key=lambda unit: unit.profile.rules.unrecorded.total("unbind"))
        odds = partial(battle.evaluator.dispelling, spell, wizard)
        if battle.choose_old(side, "dispel", dispel=odds, leave=lambda: 0.0) == "leave":
            continue
        battle.notes.use("dispelling")
        battle.side_states[side].this_phase.add((wizard, "dispelling"))
        wizard.casts, wizard.unbinds = wizard.casts + 1, wizard.unbinds + 1
        value = spell.power.rule.numbers["casting_value"]
        if _beats(battle, wizard, "dispelling", value, spell.power):
            battle.banish(spell)


def _may_dispel(battle: SigmarBattle, unit: SigmarUnit, word: str) -> bool:
    if unit.prepared.wizard:
        return casts_left(battle, unit, word) > 0
    return unit.prepared.is_a("Priest") or (word == "more casts" and unit.profile.has("unbinder"))


def hurl(battle: SigmarBattle, side: Side) -> None:
    """As a phase starts, each spell that is held may be let go."""
    side_state = battle.side_states[side]
    for held in list(side_state.held):
        found = aimed(battle, held.power, held.user) if held.user.present else ()
        if use := pick(battle, side, found, battle.evaluator.hurling):
            side_state.held.remove(held)
            announce(battle, use, side)
            resolve(battle, use, side)
