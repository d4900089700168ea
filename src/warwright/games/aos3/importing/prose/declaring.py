"""What was read of a text, as the phrases and `[[abilities]]` tables that a design can hold."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, TypeAlias

from warwright.core.armies.imported import Profile
from warwright.core.errors import InputError
from warwright.core.fields import Fields
from warwright.core.names import alike, fold, plain
from warwright.core.rules.book import Book
from warwright.core.rules.kits import read_kit
from warwright.games.aos3.importing.arms import ImportedWeapon, named
from warwright.games.aos3.importing.prose.clauses import ANY_VALUE, SPREADS, Context, Phrase
from warwright.games.aos3.importing.prose.parties import require
from warwright.games.aos3.importing.prose.uses import Piece
from warwright.games.aos3.importing.prose.variants import Variant
from warwright.games.aos3.units.abilities import CAST, read_abilities
from warwright.games.aos3.units.unplayed import published_faction
from warwright.games.aos3.units.words import KEYWORDS

Table: TypeAlias = dict[str, Any]

_KINDS = {
    "spell": re.compile(r"^spell$", re.I),
    "prayer": re.compile(r"^prayer$", re.I),
    "rampage": re.compile(r"rampage", re.I),
    "heroic action": re.compile(r"heroic action", re.I),
    "mount trait": re.compile(r"mount trait", re.I),
    "trait": re.compile(r"command trait", re.I),
    "artefact": re.compile(r"artefact", re.I),
    "ability": re.compile(r"abilit|unit leader|battle trait|^rule$", re.I),
}
_CARRIED_OUT = re.compile(
    r"can carry out this (?:monstrous )?(rampage|heroic action)|^(?:If|When) you carry out "
    r"\w+ Stomp (?!.*In addition)"
)
_INCHES = re.compile(r'(\d{1,3}) ?"?')
_NUMBER_CELL = re.compile(r"(?:casting|answer) value|^range", re.I)


def kind_of(profile: Profile) -> str | None:
    """The kind of declared ability that a profile could be."""
    kind = next((kind for kind, pattern in _KINDS.items() if pattern.search(profile.type)), None)
    if kind == "ability" and (action := _CARRIED_OUT.search(prose_of(profile))):
        return action[1] or "rampage"
    return kind


def prose_of(profile: Profile) -> str:
    return " ".join(text for key, text in profile.cells.items() if not _NUMBER_CELL.search(key))


def number_in(profile: Profile, column: str) -> int | None:
    cells = (text for key, text in profile.cells.items() if re.search(column, key, re.I))
    found = _INCHES.fullmatch(plain(next(cells, "")))
    return int(found[1]) if found else None


def context_of(profile: Profile, kind: str) -> Context:
    return Context(kind, number_in(profile, "^range") if kind in CAST else None)


def spreads(phrase: Phrase) -> bool:
    return any(map(SPREADS.match, phrase.prefixes))


def on_weapons(
    phrase: Phrase, arms: Sequence[ImportedWeapon]
) -> Iterator[tuple[ImportedWeapon | None, str]]:
    """Its text for each weapon that it names, or once if it names none."""
    if not phrase.weapons:
        # "Instead of 1" would leave out the weapons that have another value.
        require(not phrase.change or phrase.change[0] == "Save" or not phrase.change[2])
        yield None, phrase._replace(body=phrase.body or _becomes(*phrase.change[:2])).text
        return
    found = named(phrase.weapons, arms) or _within(phrase.weapons, arms)
    require(found)
    # A unit sees, or does not, for all of its shots together.
    require("without sight" not in phrase.body or all(a in found for a in arms if a.missile))
    for arm in found:
        if not phrase.change:
            yield arm, phrase.text
            continue
        stat, new, old = phrase.change
        if old == ANY_VALUE:
            yield arm, phrase._replace(body=_becomes(stat, new)).text
            continue
        usual = str(arm.stats.get(stat)).strip("-+")
        require(usual != new and (not old or (old.lstrip("-") or "0") == usual))
        is_more = (
            stat not in ("Hit", "Wound")
            and usual.isdigit()
            and new.isdigit()
            and int(new) > int(usual)
        )
        body = f"+{int(new) - int(usual)} {stat.lower()}" if is_more else _becomes(stat, new)
        yield arm, phrase._replace(body=body).text


def _within(text: str, arms: Sequence[ImportedWeapon]) -> list[ImportedWeapon]:
    """The one weapon that is named after its owner, as Fangs are in "Giant Spider's Fangs"."""
    found = [arm for arm in arms if fold(text.rpartition("'s ")[2]) == fold(arm.family)]
    return found if len(found) == 1 and not re.search(" and | or |,", text) else []


def _becomes(stat: str, value: str) -> str:
    forms = {
        "Rend": "rend becomes -{}",
        "Damage": "damage becomes {}",
        "Attacks": "attacks become {}",
        "Hit": "to hit becomes {}+",
        "Wound": "to wound becomes {}+",
        "Save": "save becomes {}+",
    }
    return forms[stat].format(value)


def tables(
    profile: Profile,
    kind: str,
    found: Sequence[Variant],
    arms: Sequence[ImportedWeapon],
    book: Book,
) -> list[Table]:
    """A table for each piece that is used, and one for all that are always in force."""
    name = plain(profile.name)
    pieces = [(variant, piece) for variant in found for piece in variant.reading.pieces]
    standing = [piece for _, piece in pieces if not piece.is_used]
    declared = []
    if standing:
        require(all(piece.keys == standing[0].keys for piece in standing))
        phrases = tuple(phrase for piece in standing for phrase in piece.phrases)
        declared.append(_table(name, kind, standing[0]._replace(phrases=phrases), arms, book))
    for variant, piece in pieces:
        if piece.is_used:
            label = variant.label or (declared and f"part {len(declared) + 1}")
            table = _table(f"{name} ({label})" if label else name, kind, piece, arms, book)
            declared.append(table | ({"one_of": name} if variant.is_option else {}))
    for table in declared:
        if kind in CAST:
            table["casting_value"] = number_in(profile, "(?:casting|answer) value")
        require(_is_declarable(json.dumps(table), tuple(arm.name for arm in arms), book))
    return declared


def _table(name: str, kind: str, piece: Piece, arms: Sequence[ImportedWeapon], book: Book) -> Table:
    require(not any(phrase.gear or phrase.role for phrase in piece.phrases))
    placed = (each for phrase in piece.phrases for each in on_weapons(phrase, arms))
    effects = [f"{arm.name}: {text}" if arm else text for arm, text in placed]
    keys = dict(piece.keys)
    if wounding := keys.pop("wounding", None):
        keys |= _after_wounding(wounding[0], wounding[1], "".join(keys["when"]), arms)
    if army := keys.pop("army", ""):
        is_faction = published_faction(army, book) or alike(army, KEYWORDS["Ossiarch"])
        # A built-in legion is chosen in another way than a subfaction.
        require(is_faction or not book.named(army))
        keys |= {"of_the_army": True} if is_faction else {"subfaction": army.title()}
    # An enhancement that is a command could be used by a unit that has not taken it.
    require(kind in ("ability", "battle trait") or "kind" not in keys)
    return {
        "name": name,
        **({} if kind == "ability" else {"kind": kind}),
        **keys,
        "effects": effects,
    }


def _after_wounding(kind: str, names: str, said: str, arms: Sequence[ImportedWeapon]) -> Table:
    """The keys for what follows the wounds of some weapons. `said` is the moment in the text."""
    used = named(names, arms) if names else [a for a in arms if kind in ("", _kind(a))]
    kinds = [each for each in ("missile", "melee") if each in map(_kind, used)]
    is_all = all(arm in used for arm in arms if _kind(arm) in kinds)
    keys = {} if is_all else {"by_weapons": [arm.name for arm in used]}
    phases = [{"missile": "shooting", "melee": "combat"}[each] for each in kinds]
    phases = [phase for phase in phases if phase in said or said in ("", "end of any phase")]
    require(phases)
    if said.startswith("end"):
        return keys | {"when": [f"end of any {phase} phase" for phase in phases]}
    return keys | {
        "when": [f"after it {'shoots' if p == 'shooting' else 'fights'}" for p in phases]
    }


def _kind(arm: ImportedWeapon) -> str:
    return "missile" if arm.missile else "melee"


@lru_cache(maxsize=4096)
def _is_declarable(written: str, weapons: tuple[str, ...], book: Book) -> bool:
    fields = Fields({"abilities": [json.loads(written)]}, "")
    try:
        read_abilities(fields, book, weapons)
        fields.close()
    except InputError:
        return False
    return True


@lru_cache(maxsize=4096)
def is_phrase(text: str, book: Book) -> bool:
    """Not every prefix and trigger goes with every effect."""
    try:
        read_kit([text], book, "")
    except InputError:
        return False
    return True
