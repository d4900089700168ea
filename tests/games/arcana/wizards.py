"""A wizard on a bare table, and a way to have it cast one spell through the whole magic phase."""

from tests.battles.stage import NORTH, SOUTH, events, load_dice
from tests.games.arcana.helpers import dummy, hero, soldier
from tests.games.arcana.scenes import scene
from warwright.combat.state import Side
from warwright.games.arcana.battle.magic.phase import Dispel, magic_phase
from warwright.games.arcana.battle.phases.melee import melee_phase
from warwright.games.arcana.battle.phases.missiles import missile_phase
from warwright.games.arcana.units.spells import all_spells
from warwright.library.games import book_of
from warwright.tabletop.abilities.ability import Use

SPELLS = {spell.name: spell for spell in all_spells(book_of("arcana")).values()}
BOW = '24" 1/3 Str(0)'


def wizard(spell, line="Mage", **keys):
    """It has three wounds and no attack, and knows the lore of a spell."""
    keys = {"Wounds": 3, "melee": [], "rules": ["spellcaster"]} | keys
    return hero(line, lore=SPELLS[spell].lore, **keys)


def facing(spell, enemy, *, y=18, files=None, mage=None, **keys):
    """The battle, the wizard at (30, 10), and an enemy. Twenty in ranks are then 5.5" away."""
    return scene([(mage or wizard(spell), 30, 10)], [(enemy, 30, y, SOUTH, files)], **keys)


def touching(spell, enemy, mage=None):
    """The battle, a wizard, and the lone model or single rank that it is fighting."""
    battle, home, foe = facing(spell, enemy, y=11, mage=mage)
    battle.engage(home, "front", foe, "front")
    return battle, home, foe


def fighting(spell, ours, theirs, files=5):
    """The battle, a wizard, and beside it two units of ten that fight five wide."""
    a = [(wizard(spell), 24, 18), (ours, 30, 20, NORTH, files)]
    battle, home, friend, foe = scene(a, [(theirs, 30, 22, SOUTH, 5)])
    battle.engage(friend, "front", foe, "front")
    return battle, home, friend, foe


def caster_of(battle, side=Side.A):
    return next(m for unit in battle.own(side) for m in unit.members if m.lore)


def spend(battle, side, power, wanted, **dice):
    """A magic phase in which a side has so much power, and spends it on what is wanted."""
    caster_of(battle, side).power = power - 1
    battle.players[side].spends = lambda each: each.cost == power and wanted(each)
    load_dice(battle, **dice)
    magic_phase(battle)
    battle.players[side].spends = lambda _: False
    assert caster_of(battle, side).power == 0, "it was not on offer"


def cast(battle, name, on=None, *, power=None, only=lambda _: True, **dice):
    """A casts a spell on a unit or a model. Saves fail unless `dice` say otherwise."""

    def wanted(each):
        if not isinstance(each, Use) or each.ability.name != name:
            return False
        return (on is None or on in (each.target, each.member)) and only(each)

    spend(battle, Side.A, power or SPELLS[name].cost, wanted, **{"save": 6, "Magic_save": 6} | dice)


def dispel(battle, power=1, **dice):
    """B's wizard tries a spell in play, and by default its dice cannot fail."""
    dice = {"caster": 1, "opposing_wizard": 6} | dice
    spend(battle, Side.B, power, lambda each: isinstance(each, Dispel) and each.active, **dice)


def offered(battle, name, power=None, side=Side.A):
    """Each way in which a side's wizard could cast a spell now."""
    caster = caster_of(battle, side)
    kept, caster.power = caster.power, power or SPELLS[name].cost
    use = Use(battle.profiles.spells[SPELLS[name].id], battle.home_of(caster), caster)
    uses = list(battle.magic.legal_uses(use)) if use.ability.lore == caster.lore else []
    caster.power = kept
    return uses


def lost(unit):
    return sum(member.full_wounds - member.wounds for member in unit.members)


def harm(name, enemy=None, *, y=18, files=None, power=None, **dice):
    """The wounds that a spell takes from a unit, by default 20 in ranks with no saves."""
    battle, _, foe = facing(name, enemy or dummy("20 Foes"), y=y, files=files)
    troops = foe.members[0]
    cast(battle, name, foe, power=power, **dice)
    return troops.full_wounds - troops.wounds


def saves_up_to(name, **keys):
    """The highest face that saves a spell's hits, for 20 dummies with these keys."""
    return sum(not harm(name, dummy("20 Foes", **keys), hits=1, save=n) for n in range(1, 7))


def melee(battle, **dice):
    """The wounds that each unit loses in a melee phase, in the order of the scene."""
    return _losses(battle, melee_phase, dice)


def shooting(battle, **dice):
    return _losses(battle, missile_phase, dice)


def _losses(battle, phase, dice):
    before = {unit: unit.wounds for unit in battle.units}
    load_dice(battle, **{"hit": 1, "save": 6} | dice)
    phase(battle)
    return [wounds - unit.wounds for unit, wounds in before.items()]


def blessed(name, ours=None, theirs=None, *, on_foe=False, **dice):
    """The wounds that our ten, and then theirs, lose in a melee after a spell on one of them."""
    ours, theirs = ours or soldier("10 Ours"), theirs or dummy("10 Theirs")
    battle, _, friend, foe = fighting(name, ours, theirs)
    cast(battle, name, foe if on_foe else friend)
    return melee(battle, **dice)[1:]


def next_turn(battle, **dice):
    """Up to the fleeing phase, in which nobody here is fleeing."""
    battle.end_turn()
    battle.turn += 1
    for unit in battle.units:
        unit.new_turn()
    load_dice(battle, **{"save": 6, "Magic_save": 6} | dice)
    battle.magic.recur("turn")


def thrown(battle, name):
    """How many dice of a name the whole log shows."""
    dice = (each for event in battle.log.events for each in event.get("dice", ()))
    return sum(len(each["faces"]) for each in dice if each["name"] == name)


def needed_in_tests(battle):
    return [event["needs"] for event in events(battle, "test") if "needs" in event]


def summoned(name, power=None):
    """The battle, the wizard, and the unit that it calls up."""
    battle, home, _ = facing(name, dummy("20 Foes"), y=40)
    cast(battle, name, power=power)
    return battle, home, battle.own(Side.A)[1]
