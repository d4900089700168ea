"""The Magic phase, and the two spells that raise the dead."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, partial
from math import ceil, hypot
from typing import NamedTuple

from warwright.combat.morale import chance_of_reaching
from warwright.core.names import counted
from warwright.dice.notation import Dice
from warwright.games.t9a.battle.state import Battle
from warwright.games.t9a.combat.chances import CASTING_DICE
from warwright.tabletop.blocks.units import Form, Host, Troop
from warwright.tabletop.engine.decisions import Option, Spend
from warwright.tabletop.geometry.measure import within
from warwright.tabletop.geometry.shapes import towards
from warwright.tabletop.table.footprints import drawn_up, refit, refitted, room_for

FLUX = (4, 5, 5, 5, 6, 6, 6, 7)
ARISE, SUMMON = "arise", "the-dead-arise"

_RANGES = {ARISE: 18, SUMMON: 12}
_CHARACTER_HEALING = 2
"""The most Health Points that a character regains in one phase."""
_SUMMONED = 4.0
"""The points that one summoned model is taken to be worth."""


class Spell(NamedTuple):
    """One way to cast one spell."""

    id: str
    caster: Troop
    home: Host
    worth: float
    host: Host | None = None
    member: Troop | None = None
    summons: Form | None = None


@cache
def _dice(count: int) -> Dice:
    return Dice((6,) * count)


@cache
def _reaches(count: int, total: int) -> float:
    return chance_of_reaching(_dice(count), total)


@cache
def _stands(count: int, value: int, against: int) -> float:
    """The chance of a cast that is not dispelled, if the enemy spends a die more than it."""
    dispel = min(against, count + 1)
    rolls = _dice(count).chances.items()
    return sum(p * (1 - 0.7 * _reaches(dispel, total)) for total, p in rolls if total >= value)


def wizards(battle: Battle) -> list[tuple[Troop, Host]]:
    hosts = battle.own(battle.active)
    return [(m, host) for host in hosts for m in host.standing if "channels" in m.form.words]


def magic_phase(battle: Battle, card: int, dead: list[Form]) -> None:
    """`dead` are the profiles that can be summoned."""
    battle.begin("magic")
    side, cast = battle.active, list[tuple[str, Troop | None]]()
    healed: dict[Troop, int] = {}
    if not any(_spells(battle, dead, cast, healed)):
        return
    battle.notes.use("magic-dice", "raising-spells")
    channelled = sum(m.form.effects.highest("channels") or 0 for m, _ in wizards(battle))
    dice, against = min(2 * card, card + 1 + channelled), card
    sentence = "{} has {} magic dice, and {} has {}."
    battle.tell("power", sentence, side.name, dice, side.other.name, against, dice_left=dice)
    while dice >= CASTING_DICE[0] and (spells := list(_spells(battle, dead, cast, healed))):
        counts = [count for count in CASTING_DICE if count <= dice]
        if not cast and (feint := _feint(battle, spells, dice, against)):
            spells, counts = [feint], [count for count in counts if count <= max(2, dice - 5)]
        options = [
            Option(spell, partial(_worth, battle, spell, count, against), power=count)
            for spell in spells
            for count in counts
        ]
        several = len({(spell.id, spell.caster) for spell in spells}) > 1
        saving = 0.05 * max(spell.worth for spell in spells) * several
        chosen = battle.players[side].spend(Spend(side, options, saving))
        if chosen is None:
            return
        spell, count = options[chosen].subject, options[chosen].power
        # Only Arise! may be cast again, and then by another wizard.
        cast.append((spell.id, spell.caster if spell.id == ARISE else None))
        dice -= count
        spent, stands = _cast(battle, spell, count, against, last=dice < CASTING_DICE[0])
        against -= spent
        if stands:
            spell.caster.deeds.spells += 1
            _raise(battle, spell, healed) if spell.id == ARISE else _summon(battle, spell)


def _value(battle: Battle, spell: Spell) -> int:
    value: int = battle.notes.book.rules[spell.id].numbers["casting_value"]
    return value


def _worth(battle: Battle, spell: Spell, count: int, against: int) -> float:
    return spell.worth * _stands(count, _value(battle, spell), against)


def _feint(battle: Battle, spells: list[Spell], dice: int, against: int) -> Spell | None:
    """A lesser spell, if the player would open with one to draw the enemy's dispel dice."""
    best, *others = sorted(spells, key=lambda spell: -spell.worth)
    lesser = next((spell for spell in others if spell.id != best.id), None)
    if lesser is None or dice < 2 * CASTING_DICE[0]:
        return None
    least, most = CASTING_DICE[0], min(dice - CASTING_DICE[0], CASTING_DICE[-1])

    def both(first: Spell, count: int, second: Spell, rest: int) -> float:
        left = max(0, against - count - 1)
        return _worth(battle, first, count, against) + _worth(battle, second, rest, left)

    opening = battle.choose(
        battle.active,
        "best spell or feint",
        best=partial(both, best, most, lesser, least),
        feint=partial(both, lesser, least, best, most),
    )
    return lesser if opening == "feint" else None


def _spells(
    battle: Battle, dead: list[Form], cast: list[tuple[str, Troop | None]], healed: dict[Troop, int]
) -> Iterator[Spell]:
    for caster, home in wizards(battle):
        if home.fleeing:
            continue
        if (ARISE, caster) not in cast and caster.form.has("gates"):
            for host in battle.own(home.side):
                hurt = [m for m in host.standing if m.wounds < m.full and m.form.regiment.body.rsr]
                for member in (
                    hurt if hurt and within(home.shape, host.shape, _RANGES[ARISE]) else ()
                ):
                    mean = member.form.regiment.body.rsr.mean
                    most = min(ceil(mean), _missing(member, healed))
                    wounds = min(mean, _with_room(battle, host, member, most))
                    worth = wounds * member.worth / member.each * (1.5 if host.foes else 1)
                    if wounds:
                        yield Spell(ARISE, caster, home, worth, host, member)
        if (SUMMON, None) not in cast and caster.form.has("driven"):
            for form in dead:
                worth = _SUMMONED * form.regiment.body.rsr.mean
                yield Spell(SUMMON, caster, home, worth, summons=form)


def _missing(member: Troop, healed: dict[Troop, int]) -> int:
    missing = member.full - member.wounds
    return min(missing, _CHARACTER_HEALING - healed.get(member, 0)) if member.character else missing


def _with_room(battle: Battle, host: Host, member: Troop, wounds: int) -> int:
    """As many of these wounds as the unit has room to regain."""
    before = member.wounds
    while wounds:
        member.wounds = before + wounds
        if refitted(battle, host):
            break
        wounds -= 1
    member.wounds = before
    return wounds


def _cast(
    battle: Battle, spell: Spell, count: int, against: int, *, last: bool
) -> tuple[int, bool]:
    """The dice that the enemy spent on it, and whether it takes effect."""
    battle.notes.use("casting", spell.id)
    name, value = battle.notes.book.rules[spell.id].name, _value(battle, spell)
    total, enemy = battle.roller.throw("casting", _dice(count)), spell.home.side.other
    verb = "casts" if total >= value else "fails to cast"
    words = spell.caster.name, spell.home.side.name, verb, name, total
    battle.tell("cast", "{} ({}) {} {} with {}.", *words, unit=spell.home, target=spell.host)
    if total < value or not against:
        return 0, total >= value

    def saved(dice: int) -> float:
        return spell.worth * _reaches(dice, total)

    options = [Option("dispel", partial(saved, n), power=n) for n in range(1, against + 1)]
    chosen = battle.players[enemy].spend(Spend(enemy, options, 0.05 * spell.worth * (not last)))
    if chosen is None:
        return 0, True
    spent = options[chosen].power
    dispel = battle.roller.throw("dispel", _dice(spent))
    verb = "dispels" if dispel >= total else "fails to dispel"
    battle.tell("counter", "{} {} it with {}.", enemy.name, verb, dispel, target=spell.home)
    return spent, dispel < total


def _raise(battle: Battle, spell: Spell, healed: dict[Troop, int]) -> None:
    """The wounded are healed first, and then models added at the rear while there is room."""
    host, member = spell.host, spell.member
    assert host
    assert member
    rolled = battle.roller.throw("Resurrect", member.form.regiment.body.rsr)
    wounds = _with_room(battle, host, member, min(rolled, _missing(member, healed)))
    healed[member] = healed.get(member, 0) + battle.heal(member, wounds, "raised")
    refit(battle, host)
    words = member.name, host.side.name, counted(wounds, "wound")
    battle.tell("spell", "{} ({}) regains {}.", *words, unit=host)


def _summon(battle: Battle, spell: Spell) -> None:
    """They rise as far towards the nearest enemy as the spell reaches."""
    home, form, enemy = spell.home, spell.summons, battle.nearest_enemy(spell.home)
    assert form
    troop = battle.camp.troop(form, home.side, spell.caster.deeds, 0.0)
    wounds = troop.full = troop.wounds = battle.roller.throw("Resurrect", form.regiment.body.rsr)
    troop.worth = _SUMMONED
    host = Host(side=home.side, members=[troop], files=5, routed=battle.routed)
    here, there = home.shape, (enemy or home).shape
    dx, dy, apart = towards(here.x, here.y, there.x, there.y)
    out = min(_RANGES[SUMMON], max(apart - there.radius - 2, apart / 2))
    block, _ = drawn_up(host, host.files, (here.x + dx * out, here.y + dy * out), (dx, dy))
    place = room_for(
        battle, host, block, 8, lambda p: hypot(p.x - here.x, p.y - here.y) <= _RANGES[SUMMON], 2
    )
    if place is None:
        battle.tell("spell", "There is no room for the dead to rise.", unit=home)
        return
    troop.wounds = 0
    battle.heal(battle.enrol(host).members[0], wounds, "summoned")
    battle.place(host, place)
    battle.tell("summon", "{} rise, {} strong.", host, troop.models, unit=host)
