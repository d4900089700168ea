"""The troops that `exploits` designs, and the entries of the formula that they pay."""

from __future__ import annotations

from warwright.core.fields import Record
from warwright.core.pricing.formulas import Choose, Formula, Ladder, perhaps, rows
from warwright.core.rules.book import Book

_BASES = {1: 1, 2: 2, 3: 4, 4: 4}
"""By a model's wounds, as in the army lists. The formula charges nothing for a base."""
_ARMOURS = (*range(7), *range(7), *(f"{level} fixed" for level in range(1, 6)))
_SKILLS = (1, 2, 2, 3, 3, 3, 4, 4, 5)
_STRENGTHS = ("weak", "eldritch", *(f"Str({n})" for n in (0, 0, 1, 1, 2, 2, 3, 4, 5, 6)))
_MELEE_TRAITS = (*[""] * 5, "first strike", "lance")
_IN_RANKS = ("long weapon", "long weapon", "phalanx", "phalanx")
_RANGES = (6, 9, 12, 15, 18, 21, 24, 27, 30, 36)
_DEFENCES = (*[""] * 8, "evasion 1", "evasion 2", "slow")
_LEAST_FACTOR = 0.05


def _design(choose: Choose, book: Book) -> Record:
    wounds = choose("wounds", (1, 1, 1, 1, 2, 2, 3, 4))
    morale = choose("morale", range(6, 12))
    stats = {
        "Move": choose("move", (3, 4, 5, 5, 6, 6, 7, 8, 10)),
        "Wounds": wounds,
        "Armour": choose("armour", _ARMOURS),
        "Magic": 1,
        "Morale": f"{morale} fearless" if perhaps(choose, "fearless", 4) else morale,
    }
    rules = [
        choose("shield", ("", "", "", "", "shield", "shield", "missile armour 2")),
        choose("defence", _DEFENCES),
        choose("fearsome", (*[""] * 8, "fearsome 1", "fearsome 2")),
        *perhaps(choose, "regeneration", 12),
        *perhaps(choose, "charmer", 12),
    ]
    missile = [_missile(choose) for _ in perhaps(choose, "missile", 3)]
    # Larger models and shooters come in units too small for more ranks to count.
    in_ranks = _IN_RANKS if wounds == 1 and not missile else ()
    trait = choose("manner", _MELEE_TRAITS + in_ranks)
    keys = {
        "role": "troop",
        "base": _BASES[wounds],
        "stats": stats,
        "melee": [_attack(choose, "melee", (1, 1, 1, 2, 2, 3), trait)],
        "missile": missile,
        "rules": list(filter(None, rules)),
    }
    return {key: value for key, value in keys.items() if value}


def _attack(choose: Choose, kind: str, dice: tuple[int, ...], *traits: str) -> str:
    skill = f"{choose(f'{kind} dice', dice)}/{choose(f'{kind} skill', _SKILLS)}"
    strength = choose(f"{kind} strength", _STRENGTHS)
    more = choose(f"{kind} multiples", (*[""] * 6, "d3 hits", "d3 wounds"))
    return ", ".join(filter(None, (f"{skill} {strength}", *traits, more)))


def _missile(choose: Choose) -> str:
    traits = perhaps(choose, "artillery", 5)
    return f'{choose("range", _RANGES)}" {_attack(choose, "missile", (1, 1, 1, 2), *traits)}'


def _summary(record: Record) -> str:
    stats = ", ".join(f"{stat} {value}" for stat, value in record["stats"].items())
    lists = (", ".join(record.get(key, ())) for key in ("melee", "missile", "rules"))
    return "; ".join(filter(None, (f"{stats}, base {record['base']}", *lists)))


def _ladders(book: Book) -> list[Ladder]:
    def factors(*keys: str) -> Ladder:
        return Ladder(tuple(("attack_factors", key) for key in keys), least=1)

    added = (
        ("strength", "eldritch"),
        ("attack_additions", "lance"),
        ("attack_additions", "artillery"),
        ("other", "charmer"),
    )
    return [
        Ladder(rows(book, "ground"), _LEAST_FACTOR, held=True),
        Ladder((("magic", "1"),), most=book.entry("magic", "1"), held=True),
        *(Ladder(rows(book, table), _LEAST_FACTOR) for table in ("armour", "fixed", "skill")),
        Ladder((("strength", "weak"), *rows(book, "strength")), _LEAST_FACTOR),
        Ladder(rows(book, "range")[1:], _LEAST_FACTOR),
        Ladder(rows(book, "missile_armour")),
        *(Ladder(rows(book, table), only_dearer=True) for table in ("morale", "fearless")),
        Ladder((("morale_extras", "fearsome"),), only_dearer=True),
        *(Ladder(rows(book, table), least=1) for table in ("regeneration", "evasion")),
        Ladder((("defence", "slow"),), _LEAST_FACTOR, most=1),
        factors("long_weapon", "phalanx"),
        *map(factors, ("d3_hits", "d3_wounds", "first_strike", "lance")),
        *(Ladder((entry,)) for entry in added),
    ]


FORMULA = Formula(
    design=_design,
    summary=_summary,
    ladders=_ladders,
    betters={
        (better, str(row)): (worse, str(row))
        for better, worse, shared in (
            ("fixed", "armour", range(1, 6)),
            ("fearless", "morale", range(6, 12)),
            ("magical_strength", "strength", ("weak", *range(7))),
        )
        for row in shared
    },
    left_out={
        "Move": "designs vary it, but it is not repriced, as a duel has no flanks or objectives",
        "Magic, Spellcaster and Warding": "a duel has no spells, so every design has Magic 1",
        "Leadership": "it serves other models",
        "Panic and rallying": "a duel has neither, so Morale, Fearless and Fearsome are never "
        "made cheaper",
        "Fly, Swim, Forester, Rock Climber and Ignore Terrain": "a duel has no terrain",
        "Infiltrate": "a duel has no deployment",
        "Discipline, Berserk, Impetus and Natural": "they act on manoeuvres that a duel lacks",
        "Reload and limited shots": "their worth depends on the length of a whole battle",
        "Magical, Sweep, the elements and their immunities": "they act only on certain enemies",
        "Characters, monsters, vehicles and war machines": "only troops are designed, with "
        "up to 4 wounds, the usual base for them, two attacks at most, and no Ramming",
    },
)
