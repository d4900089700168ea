"""Brawl, the smallest of games: roll Skill or more to hit, and Armour or more to save."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from warwright.combat import words
from warwright.combat.attack import AttackRolls, DieCheck, attack, needs
from warwright.combat.situation import Situation
from warwright.combat.state import Pool, Side, Track
from warwright.combat.steps import AtOnce, Melee, Strike
from warwright.core.errors import refuse
from warwright.core.pricing.prices import Bill, Price
from warwright.core.rules.abilities import add_house_abilities
from warwright.core.rules.book import Book
from warwright.core.rules.effects import Kit
from warwright.core.rules.kits import read_kit
from warwright.core.rules.notes import Notes
from warwright.core.rules.options import Options
from warwright.core.rules.phrases import Vocabulary
from warwright.core.units.cards import Card, StatTable
from warwright.core.units.designs import Unit
from warwright.dice.rolls import Tree, repeat
from warwright.protocol import Game, Lists, Rules, later


class Mob(NamedTuple):
    unit: Unit
    skill: int
    armour: int
    kit: Kit


def muster(unit: Unit, book: Book) -> Mob:
    fields = unit.design.fields()
    stats = fields.table("stats")
    kit = read_kit(fields.texts("rules"), book, fields.where("rules")) + Options(unit, book).rest()
    kit = add_house_abilities(kit, unit.design, book)
    mob = Mob(unit, stats.whole("Skill", 2, 6), stats.whole("Armour", 2, 7), kit)
    fields.close()
    return mob


def card(mob: Mob) -> Card:
    stats = StatTable.of([{"Skill": f"{mob.skill}+", "Armour": f"{mob.armour}+"}])
    return Card.of([stats], {"Rules": mob.kit.labels()})


def price(mob: Mob, book: Book) -> Price:
    bill = Bill(mob.unit.name, mob.unit.size())
    for stat, roll in (("skill", mob.skill), ("armour", mob.armour)):
        bill.each(f"{stat} {roll}+", (7 - roll) * book.entry("pips", stat), book.authority("pips"))
    bill.unpriced(mob.kit.labels())
    return bill.close(by_the_model=True)


def _track(mob: Mob, side: Side, notes: Notes) -> Track:
    notes.add_unit(mob.unit.design, mob.kit)
    return Track(side, Pool(mob.unit.name, mob.unit.size(), wounds=1))


def one_attack(mob: Mob, enemy: Mob, notes: Notes) -> Tree:
    return attack(
        notes.effects(mob.kit, {}),
        notes.effects(enemy.kit, {}),
        lambda now: AttackRolls(
            hit=DieCheck(needs(mob.skill - now.total("to hit"))),
            wound=None,
            save=DieCheck(needs(enemy.armour)),
        ),
    )


def _strike(mob: Mob, own: Track, enemy: Mob, target: Track, notes: Notes) -> Strike:
    """Each model that stands makes one attack."""
    one = one_attack(mob, enemy, notes)
    return Strike(
        mob.unit.name, target, lambda state: (state.models(own),), lambda _, n: repeat(n, one)
    )


def attacks(mobs: Sequence[Mob], enemy: Mob, situation: Situation, notes: Notes) -> Melee:
    if situation.missile:
        raise refuse("", "nobody shoots in Brawl", "Leave out --missile.")
    target, tracks = _track(enemy, Side.B, notes), [_track(mob, Side.A, notes) for mob in mobs]
    strikes = [_strike(m, t, enemy, target, notes) for m, t in zip(mobs, tracks, strict=True)]
    return Melee((*tracks, target), lambda *_: [AtOnce(strikes)])


def fight(a: Mob, b: Mob, situation: Situation, notes: Notes) -> Melee:
    notes.use("at-once")
    first, second = _track(a, Side.A, notes), _track(b, Side.B, notes)
    both = AtOnce([_strike(a, first, b, second, notes), _strike(b, second, a, first, notes)])
    return Melee((first, second), lambda *_: [both])


RULES = Rules(
    vocabulary=Vocabulary([words.TO_HIT[0], *words.rerolls("hit")], []),
    muster=muster,
    card=card,
    price=price,
    attacks=attacks,
    fight=fight,
    chances={},
    has_flanks=False,
    lists=lambda: Lists(check=lambda force, audit, _: audit.total(force, step=50)),
    prepared_armies=later("brawl.battle", "Armies"),
    evaluator=later("brawl.battle", "BrawlEvaluator"),
)
GAME = Game("brawl", "Brawl", Path(__file__).parent / "data", lambda: RULES, scenario="Back Alley")
