"""Reading a unit line's options into a `Regiment`."""

from __future__ import annotations

from dataclasses import replace

from warwright.core.errors import refuse
from warwright.core.rules.abilities import add_house_abilities
from warwright.core.rules.book import Book
from warwright.core.rules.effects import Kit, Source
from warwright.core.rules.kits import find_rule, read_kit
from warwright.core.rules.options import Options
from warwright.core.units.designs import Unit
from warwright.games.arcana.units.enchantments import enchanted
from warwright.games.arcana.units.model import ability_names, add_traits, equip, parts_of
from warwright.games.arcana.units.mounts import merged
from warwright.games.arcana.units.profile import read_profile
from warwright.games.arcana.units.regiment import FULL_RANK, Formation, Regiment

_FORMATIONS: dict[Formation, str] = {
    "skirmish": "skirmish|skirmishing|skirmishers|skirmished",
    "column": "column|in column",
    "ranks": "ranks|in ranks|rank and file|RAF",
}
_OFFERED = ("6 wide", "3 wounds lost", "no shield", *_FORMATIONS)


def muster(unit: Unit, book: Book, surroundings: Kit | None = None) -> Regiment:
    """`surroundings` are the states and spells of the unit that a character has joined."""
    profile = read_profile(unit.design, book)
    options = Options(unit, book)
    formation, files = _formation(options)
    if (formation or files) and surroundings is not None:
        cause = "a character has no formation of its own"
        raise refuse(unit.place, cause, "Give it to the unit.")
    models, model = unit.size(), profile.model
    lost = options.wounds_lost(models * sum(m.wounds for m in (model, profile.mount) if m))
    chosen = []
    if options.take("no shield|without shield"):
        chosen.append("no shield")
        model = replace(model, abilities={**model.abilities, "shield": 0})
    texts = options.left()
    model, left = equip(model, texts, book, unit.place)
    model, dropped = merged(model, profile.mount, book) if profile.mount else (model, [])
    model = add_traits(model, left, book, unit.place, _OFFERED)
    kit = read_kit(ability_names(model.abilities, book), book, unit.place) + model.extras
    kit = add_house_abilities(kit, unit.design, book, parts_of(model))
    shared = model.extras.only(lambda source: _covers_the_unit(source, book))
    regiment = Regiment(
        unit=unit,
        profile=profile,
        model=model,
        bought=model,
        models=models,
        formation=formation,
        files=files,
        lost=lost,
        kit=(kit + (surroundings or Kit())).once_each(),
        traits={
            attack: read_kit([book.rules[t].name for t in attack.traits], book, unit.place)
            for attack in model.attacks
        },
        chosen=(*chosen, *(t for t in texts if not _is_state(t, book))),
        dropped=tuple(dropped),
        characters=tuple(muster(character, book, shared) for character in unit.joined),
        book=book,
        joined=surroundings is not None,
    )
    return enchanted(regiment)


def joining(character: Regiment, unit: Regiment) -> Regiment:
    """A character that was mustered alone, with the states and spells of the unit that it joins."""
    shared = unit.model.extras.only(lambda source: _covers_the_unit(source, unit.book))
    return enchanted(character._replace(kit=(character.kit + shared).once_each(), joined=True))


def _formation(options: Options) -> tuple[Formation | None, int | None]:
    files = options.width()
    named = [formation for formation, names in _FORMATIONS.items() if options.take(names)]
    by_width: list[Formation] = ["ranks" if files >= FULL_RANK else "column"] if files else []
    if len({*named, *by_width}) > 1:
        fix = f"Keep one: ranks are {FULL_RANK} or more wide, and a column is narrower."
        raise refuse(options.place, "has two formations", fix)
    return next(iter(named + by_width), None), files


def _covers_the_unit(source: Source, book: Book) -> bool:
    given = source.lineage[-1]
    if given.rule is None or given.kind not in ("state", "spell"):
        return False
    return not book.rules[given.rule].numbers.get("one_model")


def _is_state(text: str, book: Book) -> bool:
    found = find_rule(text, book)
    return found is not None and found[0].kind == "state"
