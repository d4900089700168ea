"""From blows to models slain, one wound at a time, and all that follows from a death."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from math import hypot
from typing import NamedTuple

from warwright.core.names import counted
from warwright.dice.notation import D6
from warwright.games.aos3.battle.attacks import REBOUNDS, Blow, Meeting
from warwright.games.aos3.battle.healing import harvest
from warwright.games.aos3.battle.moves import vanish
from warwright.games.aos3.battle.profiles import Fighter
from warwright.games.aos3.battle.state import COHERENCY, Battle
from warwright.games.aos3.battle.units import Band
from warwright.games.aos3.combat.scene import IN_COMBAT
from warwright.tabletop.engine.sentences import attack_sentence
from warwright.tabletop.geometry.measure import within
from warwright.tabletop.geometry.shapes import Bases, Disc, circle

_ATTACKS = ("melee", "shoot")


class _Guard(NamedTuple):
    band: Band
    needs: int
    negates: int


def blast(
    battle: Battle, word: str, own: Fighter, by: Band, target: Band, name: str, **meeting: int
) -> int:
    """Harm from outside an attack, by one word of `own`. Returns the wounds that it cost."""
    met = exactly(battle, by, target)._replace(**meeting)  # type: ignore[arg-type]
    theirs = battle.form(target, nerve=True).fighter
    blows = battle.roller.blows(battle.armoury.blast(word, own, theirs, met))
    return inflict(battle, target, blows, by, name)


def exactly(battle: Battle, by: Band, target: Band) -> Meeting:
    """A meeting with both units' true numbers, for what rolls a die for each model."""
    met = battle.meeting(by, target, missile=target is not battle.besieged)
    return met._replace(missile=False, models=by.troops.models, target_models=target.troops.models)


def inflict(battle: Battle, target: Band, blows: Sequence[int], by: Band, cause: str) -> int:
    """`cause` is melee, shoot, or the name of a rule. Returns the wounds that the target lost."""
    attack = cause in _ATTACKS
    taken, rebounds = _allocated(battle, target, blows, by, cause)
    lost = {band: _lose(battle, band, wounds, by) for band, wounds in taken.items()}
    wounds = lost[target]
    slain = len(target.places) - target.troops.models
    if attack:
        by.bled = by.bled or any(n and band.recruit.ossiarch for band, n in lost.items())
        by.slew = by.slew or (cause == "melee" and slain > 0)
        _tell_attack(battle, by, target, cause, wounds)
    else:
        _tell_harm(
            battle, by, target, cause, warded=Blow.MORTAL in blows and not any(lost.values())
        )
    if Blow.SILENCES in blows:
        _silence(battle, target, blows.count(Blow.SILENCES))
    for band in lost:
        bury(battle, band, by, melee=cause == "melee")
    if wounds and target.present and target.form.has("vanishes"):
        vanish(battle, target)
    if rebounds and attack and by.present:
        inflict(battle, by, [Blow.MORTAL] * rebounds, target, f"The ward of {target}")
    return wounds


def _tell_attack(battle: Battle, by: Band, target: Band, kind: str, wounds: int) -> None:
    attacker = f"Shooting, {by}" if kind == "shoot" else str(by)
    if target is battle.besieged and wounds:
        # The Nexus is no unit, so its wounds are not in the ledger that other sentences come from.
        dealt = f"{by.verb('deal')} {counted(wounds, 'wound')} to {target}"
        left = counted(target.troops.wounds, "wound") if target.troops.wounds else "none"
        battle.tell(kind, "{} {} ({} left).", attacker, dealt, left, unit=by, target=target)
    else:
        battle.tell_attack(kind, attacker, by, target, plural=by.is_plural)


def _tell_harm(battle: Battle, by: Band, target: Band, cause: str, *, warded: bool) -> None:
    if battle.log:
        text = attack_sentence(cause, target, battle.log, battle.bodies, plural=False)
        if warded:
            text = f"{cause} strikes {target}, but every wound is negated."
        ids = {key: band for key, band in (("unit", by), ("target", target)) if band.present}
        battle.tell("harm", "{}", text, **ids)


def _lose(battle: Battle, band: Band, wounds: int, by: Band) -> int:
    if band is not battle.besieged:
        return battle.wound(band.troops, wounds, by.troops if by.troops.id else None)
    wounds = min(wounds, band.troops.wounds)
    band.troops.wounds -= wounds
    by.troops.deeds.wounds_dealt += wounds
    for piece in battle.pieces:
        if piece.shape is band.shape:
            piece.note = f"{band.name}: {band.troops.wounds} of {band.troops.full} wounds left"
    return wounds


def _allocated(
    battle: Battle, target: Band, blows: Sequence[int], by: Band, cause: str
) -> tuple[Counter[Band], int]:
    """The wounds that each unit takes after guards and wards, and the mortal wounds turned back."""
    taken, rebounds = Counter({target: 0}), 0
    wounds = sorted((b for b in blows if b <= Blow.WARDED), key=lambda blow: blow == Blow.MORTAL)
    guards = _guards(battle, target) if wounds and target.present else []
    meeting, mortal = Meeting(missile=cause == "shoot"), Blow.MORTAL in wounds
    takers = (target, *(guard.band for guard in guards)) if wounds else ()
    wards = {
        band: battle.armoury.wards(battle.form(band).fighter, by.form.fighter, meeting, mortal)
        for band in takers
    }
    for blow in wounds:
        if taken[target] >= target.troops.wounds:
            break
        band = target
        guard = next((g for g in guards if taken[g.band] < g.band.troops.wounds), None)
        if guard:
            battle.notes.use("bodyguard-then-ward")
            face = battle.roller.throw("bodyguard", D6)
            if face >= guard.negates and blow != Blow.SURE:
                continue
            band = guard.band if face >= guard.needs else target
        if blow <= Blow.MORTAL:
            ward = wards[band].wound if blow == Blow.WOUND else wards[band].mortal
            result = battle.roller.total(ward)
            rebounds += result == REBOUNDS
            if result != 1:
                continue
        if blow == Blow.SURE or not _negates(battle, band, wards[band].shrugs, taken[band]):
            taken[band] += 1
    taken[target] += blows.count(Blow.SLAYS) * target.troops.each
    battle.notes.use("allocating-wounds")
    return taken, rebounds


def _negates(battle: Battle, band: Band, shrugs: bool, taken: int) -> bool:
    """What stops a wound without a die: once in a phase, or for good to save a life."""
    if shrugs and not band.shrugged:
        band.shrugged = True
        battle.notes.use("godbone-after-ward")
        return True
    if taken + 1 == band.troops.wounds and band.form.has("last ward"):
        spend(battle, band, "last ward")
        return True
    return False


def spend(battle: Battle, band: Band, word: str) -> None:
    """A unit loses the rule with this word for good."""
    band.spent += tuple(effect.source for effect in band.recruit.effects if effect.word == word)
    battle.form(band)
    spent = band.spent[-1].label
    battle.tell("ability", "{} {} spent the {}.", band, band.verb("have"), spent, unit=band)


def _guards(battle: Battle, ward: Band) -> list[_Guard]:
    guards, recruit = [], ward.recruit
    passing = "passes" in recruit.words
    for band in battle.own(ward.side) if recruit.hero or passing else ():
        words = band.recruit.words
        protects = (
            recruit.hero and "bodyguard" in words and band.recruit.ossiarch <= recruit.ossiarch
        )
        shields = passing and "shields" in words and band.recruit.battalion == recruit.battalion
        if (protects or shields) and band is not ward and within(band.shape, ward.shape, IN_COMBAT):
            form = battle.form(band)
            needs = form.lowest("bodyguard") if protects else 0
            if shields and form.has("shields"):
                needs = battle.form(ward).lowest("passes")
            guards += [_Guard(band, needs, form.lowest("guard negates") or 7)] * (needs > 0)
    return guards


def _silence(battle: Battle, hero: Band, times: int) -> None:
    camp, hero.silenced = battle.camps[hero.side], True
    if not camp.army.ossiarch:
        camp.points = max(0, camp.points - times)
    sentence = "{} is silenced, and issues no more commands."
    battle.tell("ability", sentence, hero, unit=hero, points=camp.points)


def remove_bases(battle: Battle, band: Band, order: Sequence[int] = ()) -> list[Disc]:
    """Take away the bases of the models that it no longer has, and return them."""
    count, discs = len(band.places) - band.troops.models, band.bases.discs
    if count <= 0:
        return []
    if not band.troops.wounds:
        band.places = []
        battle.remove(band)
        battle.changes += 1
        battle.tell("destroyed", "{} {} destroyed.", band, band.verb("are"), unit=band)
        for spell in [s for s in battle.summoned if band in (s.caster, s.prey)]:
            battle.banish(spell)
        return list(discs)
    battle.notes.use("casualties")
    foes, rarity = [foe.shape for foe in band.foes] or [band.shape], band.recruit.rarity
    sign = -1 if band.foes else -0.5

    def loathness(n: int) -> tuple[float, float]:
        away = min([hypot(foe.x - discs[n][0], foe.y - discs[n][1]) for foe in foes])
        return rarity[band.places[n]], sign * away

    gone = order or COHERENCY.casualties(discs, sorted(range(len(discs)), key=loathness), count)
    kept = [n for n in range(len(discs)) if n not in gone]
    band.places, band.owners = [band.places[n] for n in kept], [band.troops] * len(kept)
    band.returned = min(band.returned, len(kept) - 1)
    battle.place(band, Bases([discs[n] for n in kept]))
    left = counted(len(kept), "model")
    battle.tell("casualties", "{} {} {} left.", band, band.verb("have"), left, unit=band)
    return [discs[n] for n in gone]


def bury(battle: Battle, band: Band, by: Band, *, melee: bool) -> None:
    """Remove the slain, and set off what waits for a death."""
    if not band.present:
        return
    dying = band.form.fighter
    fallen = [circle(*disc) for disc in remove_bases(battle, band)]
    if not fallen:
        return
    band.slain += len(fallen)
    camp = battle.camps[band.side.other]
    if not band.present:
        camp.this_turn.add((band, "slain by a monster" if by.recruit.monster else "slain"))
    if band.recruit.general or "general" in band.recruit.words:
        for enemy in battle.around(fallen[0], camp.side, IN_COMBAT):
            enemy.grim = enemy.grim or "grim" in enemy.recruit.asks
    for spell in battle.summoned:
        living = any(map(band.recruit.is_a, spell.power.only))
        if living and any(within(m, spell.piece.shape, spell.power.inches) for m in fallen):
            spell.fed = True
    for model in fallen if melee and "immolates" in dying.words else ():
        if near := battle.around(model, camp.side, IN_COMBAT):
            battle.notes.use("immolation-melee-only")
            victim = max(near, key=battle.adviser.per_wound)
            theirs = battle.form(victim).fighter
            tree = battle.armoury.blast("immolates", dying, theirs, Meeting())
            if blows := battle.roller.blows(tree):
                inflict(battle, victim, blows, band, f"The death of {band}")
    harvest(battle, fallen, band.troops.each)
