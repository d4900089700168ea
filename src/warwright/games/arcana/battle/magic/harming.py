"""Spells that wound, and what follows from their wounds."""

from __future__ import annotations

from warwright.dice.notation import D6
from warwright.dice.rolls import Tree, repeat
from warwright.games.arcana.battle.armies import base_in_inches
from warwright.games.arcana.battle.attacks import ArcanaAttacks
from warwright.games.arcana.battle.fighters import Stance
from warwright.games.arcana.battle.magic.targets import Casting
from warwright.games.arcana.battle.phases.melee import emit_loss, wounds_text
from warwright.games.arcana.battle.phases.morale import needed, on_dice, restore
from warwright.games.arcana.battle.state import ArcanaBattle
from warwright.games.arcana.battle.units import ArcanaMember, ArcanaUnit, Charm
from warwright.games.arcana.combat import harm
from warwright.games.arcana.combat.attacks import BEST_ROLL, saves_on
from warwright.games.arcana.combat.morale import WOUNDS_PER_POINT
from warwright.games.arcana.combat.morale_phase import REGENERATE
from warwright.games.arcana.units.spells import Spell
from warwright.tabletop.table.footprints import refit

_DISCARDED = "-1 ordinary armour"


def is_immune(unit: ArcanaUnit, spell: Spell) -> bool:
    return spell.lore == "Ice" and unit.has("insulated")


def save_number(
    attack_cache: ArcanaAttacks,
    spell: Spell,
    unit: ArcanaUnit,
    member: ArcanaMember | None,
    power: int,
) -> int:
    """What an unwilling target needs on a D6 to cancel a spell, or 0 if it gets no such save."""
    if spell.save == "model":
        return attack_cache.unit_magic(((member or unit.exposed).profile,))
    if spell.save not in ("unit", "unwilling"):
        return 0
    extra = spell.overpower(power)
    attack_cache.notes.use("spell-saves", *["a17"] * (extra > 0))
    return attack_cache.unit_magic(tuple(member.profile for member in unit.standing)) - extra


def resists(
    battle: ArcanaBattle, spell: Spell, unit: ArcanaUnit, member: ArcanaMember | None, power: int
) -> bool:
    if is_immune(unit, spell):
        battle.emit("save", "{} is insulated against {}.", unit, spell.name, unit=unit)
        return True
    number = save_number(battle.attack_cache, spell, unit, member, power)
    if number <= 0:
        return False
    saved = battle.roller.throw("Magic save", D6) in saves_on(number, battle.notes)
    verb = "resists" if saved else "fails to resist"
    needs = min(number, BEST_ROLL)
    sentence = "{} {} {}, needing {}."
    battle.emit("save", sentence, unit, verb, spell.name, needs, unit=unit, needs=needs)
    return saved


def armour(attack_cache: ArcanaAttacks, member: ArcanaMember) -> int:
    unit = attack_cache.fighter(Stance((member.profile,)))
    return harm.armour_of(unit, unit.regiment)[0]


def hits_of(attack_cache: ArcanaAttacks, cast: Casting) -> tuple[ArcanaMember, Tree]:
    """Whom a spell's hits fall on, and their dice."""
    spell, unit = cast.spell, cast.target
    assert unit
    member = cast.member or unit.exposed
    count = _times(attack_cache, cast, member)
    return member, attack_cache.spell_hits(spell, member.profile, not unit.files, count, False)


def _times(attack_cache: ArcanaAttacks, cast: Casting, member: ArcanaMember) -> int:
    touching = harm.in_contact(cast.caster.base[0], member.base[0], member.models)
    unit = attack_cache.fighter(Stance((member.profile,)))
    models = cast.victims or touching
    return harm.times(
        cast.spell, unit, unit.regiment, power=cast.power, distance=cast.distance, models=models
    )


def hurt(
    battle: ArcanaBattle,
    spell: Spell,
    caster: ArcanaMember,
    unit: ArcanaUnit,
    member: ArcanaMember,
    tree: Tree,
) -> int:
    lost = battle.strike(member, tree, caster, battle.overkill(member))
    battle.notes.use("spell-hits")
    emit_loss(battle, "spell", spell.name, unit)
    return lost


def _hurt_each(
    battle: ArcanaBattle, cast: Casting, member: ArcanaMember, die: Tree, models: int
) -> int:
    assert cast.target
    lost = battle.wound_each(member, die, models, cast.caster)
    battle.notes.use("spell-hits")
    emit_loss(battle, "spell", cast.spell.name, cast.target)
    return lost


def hit(battle: ArcanaBattle, cast: Casting) -> None:
    assert cast.target
    member, tree = hits_of(battle.attack_cache, cast)
    alone = member.models == 1
    if cast.spell.strikes_each:
        die = battle.attack_cache.spell_hits(
            cast.spell, member.profile, not cast.target.files, 1, False
        )
        lost = _hurt_each(battle, cast, member, die, _times(battle.attack_cache, cast, member))
    else:
        lost = hurt(battle, cast.spell, cast.caster, cast.target, member, tree)
    if lost and cast.spell.then and (alone or cast.spell.then != "stun"):
        _AFTER[cast.spell.then](battle, cast, lost)


def _heal(battle: ArcanaBattle, caster: ArcanaMember, wounds: int) -> int:
    mended = battle.mend(caster, wounds)
    return mended + battle.heal(caster, wounds - mended)


def _leech(battle: ArcanaBattle, cast: Casting, lost: int) -> None:
    if cast.caster.wounds < cast.caster.full:
        healed = _heal(battle, cast.caster, battle.roller.total(repeat(lost, REGENERATE)))
        battle.emit("heal", "{} regains {}.", cast.caster.name, wounds_text(healed), unit=cast.home)


def _harvest(battle: ArcanaBattle, cast: Casting, lost: int) -> None:
    healed = _heal(battle, cast.caster, lost)
    healed += raise_dead(battle, cast.home, lost - healed)
    if healed:
        battle.emit("heal", "{} regains {}.", cast.home, wounds_text(healed), unit=cast.home)


def raise_dead(battle: ArcanaBattle, unit: ArcanaUnit, wounds: int) -> int:
    """Bring back whole models of a unit's troops, and return their wounds."""
    troops = unit.members[0]
    models = min(wounds // troops.each, troops.full // troops.each - troops.models)
    for raised in range(models, 0, -1):
        before = troops.wounds
        troops.wounds += raised * troops.each
        fits = refit(battle, unit)
        troops.wounds = before
        if fits:
            return restore(battle, unit, troops, raised * troops.each)
    return 0


def _stun(battle: ArcanaBattle, cast: Casting, lost: int) -> None:
    member = cast.member
    if member and member.wounds:
        charm = Charm(cast.spell, cast.caster, cast.power, cast.target, member, until=battle.turn)
        battle.enchant(charm)
        battle.emit("spell", "{} is helpless with pain.", member.name, unit=cast.target)


_AFTER = {"leech": _leech, "harvest": _harvest, "stun": _stun}


def sacrifice(battle: ArcanaBattle, cast: Casting) -> None:
    assert cast.donor
    troops = cast.donor.members[0]
    battle.wound(troops, troops.wounds_of(cast.victims), cast.caster, "sacrificed")
    battle.emit("spell", "{} gives up {} of its models.", cast.donor, cast.victims, unit=cast.donor)
    battle.remove_casualties()


def burn(battle: ArcanaBattle, cast: Casting) -> None:
    unit = cast.target
    assert unit
    risk = (
        sum(m.models * m.price / m.each for m in unit.standing if armour(battle.attack_cache, m))
        / 6
    )
    kept = battle.evaluator.prospect(unit) - battle.evaluator.prospect(unit, (_DISCARDED,))
    if (
        risk
        and battle.choose_old(unit.side, "armour", keep=lambda: kept, shed=lambda: risk) == "shed"
    ):
        for member in unit.members:
            member.scars = (*member.scars, _DISCARDED)
        battle.refresh(unit)
        battle.emit("spell", "{} throws off part of its armour.", unit, unit=unit)
    for member in unit.standing:
        _hurt_each(
            battle, cast, member, harm.burning(armour(battle.attack_cache, member)), member.models
        )


def judgement_number(battle: ArcanaBattle, cast: Casting) -> int:
    """A model tests as its unit would, and a character on its own Morale if that is better."""
    assert cast.target
    assert cast.member
    troops = cast.target.exposed.morale
    leaders = [
        min(troops + (m.profile.effects.highest("leadership") or 0), m.morale)
        for m in cast.target.standing[1:]
        if "no leadership" not in m.profile.words
    ]
    led = max([troops, *leaders])
    return needed(battle, cast.target) + max(0, cast.member.morale - led)


def evaluator(battle: ArcanaBattle, cast: Casting) -> None:
    assert cast.target
    assert cast.member
    tree = harm.judgement(judgement_number(battle, cast))
    hurt(battle, cast.spell, cast.caster, cast.target, cast.member, tree)


def betrayal_test(unit: ArcanaUnit) -> tuple[int, int]:
    """The Morale that a unit's riders test on, and the fear that they are in."""
    rider = next(filter(unit.is_ridden, unit.standing))
    enemies = [member.profile.effects for foe in unit.foes for member in foe.standing]
    morale = rider.morale - unit.lost // WOUNDS_PER_POINT
    return morale, harm.fear_of(rider.profile.effects, enemies)


def betray(battle: ArcanaBattle, cast: Casting) -> None:
    unit = cast.target
    assert unit
    riders = list(filter(unit.is_ridden, unit.standing))
    morale, fear = betrayal_test(unit)
    needs = on_dice(morale - fear + harm.BETRAYAL)
    thrown = battle.roller.total(harm.betrayal(morale, fear))
    sentence = "{} {} against {}, needing {}."
    verb = f"fails by {thrown}" if thrown else "passes"
    battle.emit("test", sentence, unit, verb, cast.spell.name, needs, unit=unit, needs=needs)
    for member in riders:
        count = min(thrown, member.models)
        thrown -= count
        if (
            count
            and member.character
            and member.models == 1
            and member.profile.regiment.profile.mount
        ):
            _unhorse(battle, cast, unit, member)
        elif count:
            battle.wound(member, member.wounds_of(count), cast.caster, "thrown")
            emit_loss(battle, "spell", cast.spell.name, unit)


def _unhorse(battle: ArcanaBattle, cast: Casting, unit: ArcanaUnit, member: ArcanaMember) -> None:
    on_foot = battle.profiles.remounted(member.profile.origin, "")
    each = on_foot.regiment.model.wounds
    falls = unit.high and not on_foot.air
    battle.wound(member, member.wounds - (0 if falls else each), cast.caster, "thrown")
    member.profile, member.each, member.full = on_foot, each, each
    member.base = member.base[0], base_in_inches(on_foot, battle.notes)[1]
    battle.refresh(unit)
    verb = "falls from the sky" if falls else "is thrown, and goes on foot"
    battle.emit("spell", "{} {}.", member.name, verb, unit=unit)
