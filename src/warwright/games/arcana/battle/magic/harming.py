"""Spells that wound, and what follows from their wounds."""

from __future__ import annotations

from warwright.dice.notation import D6
from warwright.dice.rolls import Tree, repeat
from warwright.games.arcana.battle.armies import base_in_inches
from warwright.games.arcana.battle.attacks import Armoury
from warwright.games.arcana.battle.fighters import Stance
from warwright.games.arcana.battle.magic.targets import Casting
from warwright.games.arcana.battle.phases.melee import tell_loss, wounds_text
from warwright.games.arcana.battle.phases.morale import needed, on_dice, restore
from warwright.games.arcana.battle.state import Battle
from warwright.games.arcana.battle.units import Charm, Host, Troop
from warwright.games.arcana.combat import harm
from warwright.games.arcana.combat.attacks import BEST_ROLL, saves_on
from warwright.games.arcana.combat.morale import WOUNDS_PER_POINT
from warwright.games.arcana.combat.morale_phase import REGENERATE
from warwright.games.arcana.units.spells import Spell
from warwright.tabletop.table.footprints import refit

_DISCARDED = "-1 ordinary armour"


def is_immune(host: Host, spell: Spell) -> bool:
    return spell.lore == "Ice" and host.has("insulated")


def save_number(
    armoury: Armoury, spell: Spell, host: Host, member: Troop | None, power: int
) -> int:
    """What an unwilling target needs on a D6 to cancel a spell, or 0 if it gets no such save."""
    if spell.save == "model":
        return armoury.unit_magic(((member or host.exposed).form,))
    if spell.save not in ("unit", "unwilling"):
        return 0
    extra = spell.overpower(power)
    armoury.notes.use("spell-saves", *["a17"] * (extra > 0))
    return armoury.unit_magic(tuple(member.form for member in host.standing)) - extra


def resists(battle: Battle, spell: Spell, host: Host, member: Troop | None, power: int) -> bool:
    if is_immune(host, spell):
        battle.tell("save", "{} is insulated against {}.", host, spell.name, unit=host)
        return True
    number = save_number(battle.armoury, spell, host, member, power)
    if number <= 0:
        return False
    saved = battle.roller.throw("Magic save", D6) in saves_on(number, battle.notes)
    verb = "resists" if saved else "fails to resist"
    needs = min(number, BEST_ROLL)
    sentence = "{} {} {}, needing {}."
    battle.tell("save", sentence, host, verb, spell.name, needs, unit=host, needs=needs)
    return saved


def armour(armoury: Armoury, member: Troop) -> int:
    unit = armoury.fighter(Stance((member.form,)))
    return harm.armour_of(unit, unit.regiment)[0]


def hits_of(armoury: Armoury, cast: Casting) -> tuple[Troop, Tree]:
    """Whom a spell's hits fall on, and their dice."""
    spell, host = cast.spell, cast.target
    assert host
    member = cast.member or host.exposed
    count = _times(armoury, cast, member)
    return member, armoury.spell_hits(spell, member.form, not host.files, count, False)


def _times(armoury: Armoury, cast: Casting, member: Troop) -> int:
    touching = harm.in_contact(cast.caster.base[0], member.base[0], member.models)
    unit = armoury.fighter(Stance((member.form,)))
    models = cast.victims or touching
    return harm.times(
        cast.spell, unit, unit.regiment, power=cast.power, distance=cast.distance, models=models
    )


def hurt(battle: Battle, spell: Spell, caster: Troop, host: Host, member: Troop, tree: Tree) -> int:
    lost = battle.strike(member, tree, caster, battle.overkill(member))
    battle.notes.use("spell-hits")
    tell_loss(battle, "spell", spell.name, host)
    return lost


def _hurt_each(battle: Battle, cast: Casting, member: Troop, die: Tree, models: int) -> int:
    assert cast.target
    lost = battle.wound_each(member, die, models, cast.caster)
    battle.notes.use("spell-hits")
    tell_loss(battle, "spell", cast.spell.name, cast.target)
    return lost


def hit(battle: Battle, cast: Casting) -> None:
    assert cast.target
    member, tree = hits_of(battle.armoury, cast)
    alone = member.models == 1
    if cast.spell.strikes_each:
        die = battle.armoury.spell_hits(cast.spell, member.form, not cast.target.files, 1, False)
        lost = _hurt_each(battle, cast, member, die, _times(battle.armoury, cast, member))
    else:
        lost = hurt(battle, cast.spell, cast.caster, cast.target, member, tree)
    if lost and cast.spell.then and (alone or cast.spell.then != "stun"):
        _AFTER[cast.spell.then](battle, cast, lost)


def _heal(battle: Battle, caster: Troop, wounds: int) -> int:
    mended = battle.mend(caster, wounds)
    return mended + battle.heal(caster, wounds - mended)


def _leech(battle: Battle, cast: Casting, lost: int) -> None:
    if cast.caster.wounds < cast.caster.full:
        healed = _heal(battle, cast.caster, battle.roller.total(repeat(lost, REGENERATE)))
        battle.tell("heal", "{} regains {}.", cast.caster.name, wounds_text(healed), unit=cast.home)


def _harvest(battle: Battle, cast: Casting, lost: int) -> None:
    healed = _heal(battle, cast.caster, lost)
    healed += raise_dead(battle, cast.home, lost - healed)
    if healed:
        battle.tell("heal", "{} regains {}.", cast.home, wounds_text(healed), unit=cast.home)


def raise_dead(battle: Battle, host: Host, wounds: int) -> int:
    """Bring back whole models of a unit's troops, and return their wounds."""
    troops = host.members[0]
    models = min(wounds // troops.each, troops.full // troops.each - troops.models)
    for raised in range(models, 0, -1):
        before = troops.wounds
        troops.wounds += raised * troops.each
        fits = refit(battle, host)
        troops.wounds = before
        if fits:
            return restore(battle, host, troops, raised * troops.each)
    return 0


def _stun(battle: Battle, cast: Casting, lost: int) -> None:
    member = cast.member
    if member and member.wounds:
        charm = Charm(cast.spell, cast.caster, cast.power, cast.target, member, until=battle.turn)
        battle.enchant(charm)
        battle.tell("spell", "{} is helpless with pain.", member.name, unit=cast.target)


_AFTER = {"leech": _leech, "harvest": _harvest, "stun": _stun}


def sacrifice(battle: Battle, cast: Casting) -> None:
    assert cast.donor
    troops = cast.donor.members[0]
    battle.wound(troops, troops.wounds_of(cast.victims), cast.caster, "sacrificed")
    battle.tell("spell", "{} gives up {} of its models.", cast.donor, cast.victims, unit=cast.donor)
    battle.settle()


def burn(battle: Battle, cast: Casting) -> None:
    host = cast.target
    assert host
    risk = sum(m.models * m.price / m.each for m in host.standing if armour(battle.armoury, m)) / 6
    kept = battle.adviser.prospect(host) - battle.adviser.prospect(host, (_DISCARDED,))
    if risk and battle.choose(host.side, "armour", keep=lambda: kept, shed=lambda: risk) == "shed":
        for member in host.members:
            member.scars = (*member.scars, _DISCARDED)
        battle.refresh(host)
        battle.tell("spell", "{} throws off part of its armour.", host, unit=host)
    for member in host.standing:
        _hurt_each(
            battle, cast, member, harm.burning(armour(battle.armoury, member)), member.models
        )


def judgement_number(battle: Battle, cast: Casting) -> int:
    """A model tests as its unit would, and a character on its own Morale if that is better."""
    assert cast.target
    assert cast.member
    troops = cast.target.exposed.morale
    leaders = [
        min(troops + (m.form.effects.highest("leadership") or 0), m.morale)
        for m in cast.target.standing[1:]
        if "no leadership" not in m.form.words
    ]
    led = max([troops, *leaders])
    return needed(battle, cast.target) + max(0, cast.member.morale - led)


def judge(battle: Battle, cast: Casting) -> None:
    assert cast.target
    assert cast.member
    tree = harm.judgement(judgement_number(battle, cast))
    hurt(battle, cast.spell, cast.caster, cast.target, cast.member, tree)


def betrayal_test(host: Host) -> tuple[int, int]:
    """The Morale that a unit's riders test on, and the fear that they are in."""
    rider = next(filter(host.is_ridden, host.standing))
    enemies = [member.form.effects for foe in host.foes for member in foe.standing]
    morale = rider.morale - host.lost // WOUNDS_PER_POINT
    return morale, harm.fear_of(rider.form.effects, enemies)


def betray(battle: Battle, cast: Casting) -> None:
    host = cast.target
    assert host
    riders = list(filter(host.is_ridden, host.standing))
    morale, fear = betrayal_test(host)
    needs = on_dice(morale - fear + harm.BETRAYAL)
    thrown = battle.roller.total(harm.betrayal(morale, fear))
    sentence = "{} {} against {}, needing {}."
    verb = f"fails by {thrown}" if thrown else "passes"
    battle.tell("test", sentence, host, verb, cast.spell.name, needs, unit=host, needs=needs)
    for member in riders:
        count = min(thrown, member.models)
        thrown -= count
        if count and member.character and member.models == 1 and member.form.regiment.profile.mount:
            _unhorse(battle, cast, host, member)
        elif count:
            battle.wound(member, member.wounds_of(count), cast.caster, "thrown")
            tell_loss(battle, "spell", cast.spell.name, host)


def _unhorse(battle: Battle, cast: Casting, host: Host, member: Troop) -> None:
    on_foot = battle.forms.remounted(member.form.origin, "")
    each = on_foot.regiment.model.wounds
    falls = host.high and not on_foot.air
    battle.wound(member, member.wounds - (0 if falls else each), cast.caster, "thrown")
    member.form, member.each, member.full = on_foot, each, each
    member.base = member.base[0], base_in_inches(on_foot, battle.notes)[1]
    battle.refresh(host)
    verb = "falls from the sky" if falls else "is thrown, and goes on foot"
    battle.tell("spell", "{} {}.", member.name, verb, unit=host)
