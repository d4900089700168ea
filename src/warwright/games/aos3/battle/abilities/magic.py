"""The rolls of magic: casting, unbinding, dispelling, and ignoring a spell."""

from __future__ import annotations

from warwright.combat.state import Side
from warwright.core.rules.notes import Notes
from warwright.dice.notation import D3, TWO_D6
from warwright.games.aos3.battle.abilities import tokens
from warwright.games.aos3.battle.abilities.declarations import SigmarAbility
from warwright.games.aos3.battle.abilities.moments import offer
from warwright.games.aos3.battle.attacks import DamageKind
from warwright.games.aos3.battle.state import SigmarBattle
from warwright.games.aos3.battle.units import SigmarUnit, SigmarUse
from warwright.games.aos3.battle.wounds import inflict, use_up_rule
from warwright.games.aos3.combat.chances import MISCAST, casting_needs, note_rule, unbinding_needs
from warwright.tabletop.engine.decisions import Question

UNBINDER = Question("unbinder", "Who would try to unbind or dispel {spell}?", "routine")
UNBIND = Question("unbind", "Does {unit} try to unbind {use}, which was cast with {total}?")
DISPEL = Question("dispel", "Does {unit} try to dispel {spell}?")
BOOST = Question("boost", "Does {unit} spend a token on {roll}, when it needs {needs}?", "routine")
REROLL_MAGIC = Question(
    "re-roll magic", "Does {unit} re-roll {roll}, when it needs {needs}?", "routine"
)

_UNBINDING_RANGE = 30
"""It is the range of dispelling too."""


def casts_left(battle: SigmarBattle, unit: SigmarUnit) -> int:
    """Its attempts to cast in this phase."""
    profile = battle.profile(unit)
    taught = len(profile.rules.effects.each("wizard"))
    if unit.miscast or not unit.prepared.wizard:
        return 0
    return unit.prepared.casts + taught + profile.total("more casts") - unit.casts


def _unbinds_left(battle: SigmarBattle, unit: SigmarUnit) -> int:
    profile = battle.profile(unit)
    taught = bool(profile.rules.effects.each("wizard"))
    more = profile.total("more unbinds") + profile.has("unbinder")
    return (unit.prepared.casts or taught) + more - unit.unbinds


def casting_bonus(
    battle: SigmarBattle, wizard: SigmarUnit, spell: SigmarAbility, notes: Notes
) -> int:
    """The rules that give it are listed as applied in `notes`."""
    rules = wizard.profile.rules
    effects = notes.effects(rules.kit, rules.facts | {"lore": "mortisan" in spell.rule.numbers})
    realms = [known.rule.numbers.get("realm") for known in wizard.prepared.spells]
    at_home = battle.scenario_keys.realm in realms
    return effects.total("cast") + (effects.total("realm") if at_home else 0)


def cast(battle: SigmarBattle, use: SigmarUse) -> bool:
    """Roll to cast a spell, and let the enemy unbind it. Says whether it takes effect."""
    spell, wizard, target = use.ability, use.user, use.target
    battle.notes.use("casting", "spell-lores")
    bonus = casting_bonus(battle, wizard, spell, battle.notes)
    needs = casting_needs(spell.casting_value, bonus)
    roll = _roll(battle, wizard, "casting", needs)
    if "boost" in wizard.profile.rules.words and tokens.may_spend(battle, wizard):
        about = {"unit": wizard, "roll": roll, "needs": needs}
        answer = battle.choose(wizard.side, BOOST, ("keep", "add 1", "re-roll"), **about)
        if answer != "keep" and wizard.profile.has("boost"):
            tokens.spend(battle, wizard)
            bonus += answer == "add 1"
            needs = casting_needs(spell.casting_value, bonus)
            roll = roll if answer == "add 1" else battle.roller.throw("casting, re-rolled", TWO_D6)
    outcome = "casts" if roll >= needs else "miscasts" if roll == MISCAST else "fails to cast"
    facts: dict[str, object] = {"unit": wizard, "spell": spell.id, "rule": spell.id}
    facts |= {"target": target} if target else {}
    on = f" on {target}" if target and target is not wizard else ""
    words = wizard, outcome, spell.name, on, roll + bonus, spell.casting_value
    battle.emit("cast", "{} {} {}{}, rolling {} and needing {}.", *words, **facts)
    if 0 < wizard.profile.lowest("exhausts") <= roll:
        use_up_rule(battle, wizard, "exhausts")
    if roll == MISCAST:
        battle.notes.use("miscast")
        wizard.miscast = True
        wizard.backlash += battle.roller.throw("miscast", D3)
    if roll < needs or _is_unbound(battle, use, roll + bonus):
        return False
    note_rule(spell.rule, battle.notes)
    if spell.declared:
        wizard.chanting_roll, wizard.natural_roll = roll + bonus, roll
    wizard.troops.unit_stats.spells += 1
    return True


def _roll(battle: SigmarBattle, wizard: SigmarUnit, name: str, needs: int) -> int:
    """2D6, which some wizards may re-roll: once in a phase, or each time for a mortal wound."""
    roll, profile = battle.roller.throw(name, TWO_D6), wizard.profile
    if "re-roll magic" not in profile.rules.words:
        return _roll_again_for_the_army(battle, wizard, name, roll, needs)
    if wizard.rerolled and not profile.rules.unrecorded.total("burns"):
        return roll
    about = {"unit": wizard, "roll": roll, "needs": needs}
    if battle.choose(wizard.side, REROLL_MAGIC, ("keep", "re-roll"), **about) == "keep":
        return roll
    wizard.rerolled = profile.has("re-roll magic")
    wizard.backlash += profile.total("burns")
    return battle.roller.throw(f"{name}, re-rolled", TWO_D6)


def _roll_again_for_the_army(
    battle: SigmarBattle, wizard: SigmarUnit, name: str, roll: int, needs: int
) -> int:
    """Some armies may re-roll one casting, one unbinding and one dispelling roll in a turn."""
    done = battle.side_states[wizard.side].this_turn
    if (name, "re-rolled") in done or not battle.has(wizard, "army re-roll"):
        return roll
    about = {"unit": wizard, "roll": roll, "needs": needs}
    if battle.choose(wizard.side, REROLL_MAGIC, ("keep", "re-roll"), **about) == "keep":
        return roll
    done.add((name, "re-rolled"))
    return battle.roller.throw(f"{name}, re-rolled", TWO_D6)


def suffer_backlash(battle: SigmarBattle, unit: SigmarUnit) -> None:
    wounds, unit.backlash = unit.backlash, 0
    if wounds and unit.present:
        inflict(battle, unit, [DamageKind.MORTAL] * wounds, unit, "The backlash of its magic")


def _is_unbound(battle: SigmarBattle, use: SigmarUse, total: int) -> bool:
    side = use.side.other
    able = [
        unit
        for unit in battle.around(use.user.shape, side, _UNBINDING_RANGE)
        if (unit.prepared.wizard or "unbinder" in unit.profile.rules.words)
        and _unbinds_left(battle, unit) > 0
        and not unit.profile.has("no unbinding")
    ]
    if not able:
        return False
    wizard = battle.choose(side, UNBINDER, able, spell=use.ability.name)
    about = {"unit": wizard, "use": use, "total": total}
    if battle.choose(side, UNBIND, ("unbind", "allow"), **about) == "allow":
        return False
    battle.notes.use("unbinding", "unbind-modified-roll")
    wizard.unbinds += 1
    to_beat = total - use.user.profile.total("unbound")
    if beaten := _beats(battle, wizard, "unbind", to_beat, use.ability):
        offer(battle, side, "unbound", wizard, about={"cause": use.user})
    return beaten


def _beats(
    battle: SigmarBattle, wizard: SigmarUnit, verb: str, to_beat: int, spell: SigmarAbility
) -> bool:
    """Roll to "unbind" or to "dispel"."""
    needs = unbinding_needs(to_beat, wizard.profile.total("unbind"))
    beaten = (
        _roll(battle, wizard, "unbinding" if verb == "unbind" else "dispelling", needs) >= needs
    )
    outcome = f"{verb}s" if beaten else f"fails to {verb}"
    sentence = "{} {} {}, needing {}."
    battle.emit("counter", sentence, wizard, outcome, spell.name, needs, unit=wizard, needs=needs)
    suffer_backlash(battle, wizard)
    return beaten


def dispel(battle: SigmarBattle, side: Side) -> None:
    """An attempt takes the place of a spell in its own hero phase, and else of an unbinding."""
    theirs = [each for each in battle.endless_spells if each.use.side is not side]
    for spell in [each for each in theirs if each.ability.is_spell]:
        able = [
            unit
            for unit in battle.around(spell.piece.shape, side, _UNBINDING_RANGE)
            if not unit.dispelled
            and battle.sees(unit, spell.piece.shape)
            and _may_dispel(battle, unit)
        ]
        if not able or spell not in battle.endless_spells:
            continue
        wizard = battle.choose(side, UNBINDER, able, spell=spell)
        if battle.choose(side, DISPEL, ("dispel", "leave"), unit=wizard, spell=spell) == "leave":
            continue
        battle.notes.use("dispelling")
        wizard.dispelled, wizard.casts, wizard.unbinds = True, wizard.casts + 1, wizard.unbinds + 1
        # A priest that is a wizard too dispels in place of a spell.
        wizard.prayed = not wizard.prepared.wizard
        beaten = _beats(battle, wizard, "dispel", spell.ability.casting_value, spell.ability)
        if beaten and spell in battle.endless_spells:
            battle.banish(spell)


def _may_dispel(battle: SigmarBattle, unit: SigmarUnit) -> bool:
    own_turn = unit.side is battle.active
    if unit.prepared.wizard:
        return (casts_left if own_turn else _unbinds_left)(battle, unit) > 0
    return unit.prepared.is_a("Priest") or (own_turn and unit.profile.has("unbinder"))


def ignores(battle: SigmarBattle, unit: SigmarUnit, use: SigmarUse) -> bool:
    """Roll for a unit that can ignore spells, and say whether it ignores this one."""
    if "nulls" not in battle.profile(unit).rules.words:
        return False
    offer(battle, unit.side, "spell", unit, about={"spell": use})
    battle.notes.use("eldritch-nulls-order")
    ignored = battle.passes("ignore the spell", unit.profile.lowest("nulls"))
    battle.abilities.expire("used")
    outcome = unit.verb("ignore") if ignored else f"{unit.verb('fail')} to ignore"
    battle.emit("roll", "{} {} {}.", unit, outcome, use.ability.name, unit=unit)
    return ignored
