"""The choices of Age of Sigmar's design form, and the options of its units."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from warwright.core.fields import Fields
from warwright.core.names import fold
from warwright.core.rules.book import Book, Rule
from warwright.core.rules.forms import (
    COMMAND,
    FieldChoice,
    FieldContext,
    Forms,
    Menu,
    MenuOption,
    entries_of,
    fixed,
    names_of_kind,
    rules_of_kind,
    states,
)
from warwright.core.rules.kits import acts_in, read_kit
from warwright.games.aos3.army.choices import BATTLEPLAN, OSSIARCH
from warwright.games.aos3.army.enhancements import is_wizard
from warwright.games.aos3.units.abilities import EVENTS, FREE_KINDS, PHASES
from warwright.games.aos3.units.muster import MusteredUnit
from warwright.games.aos3.units.warscroll import ROLES, Warscroll
from warwright.games.aos3.units.weapons import SLAYING, Loadout
from warwright.games.aos3.units.words import KEYWORDS

_ARMY, _FIGHT = ("army",), ("fight",)

_ABILITY_KINDS = (
    *("ability", "spell", "prayer"),
    FieldChoice("command", "Command ability"),
    "heroic action",
    FieldChoice("rampage", "Monstrous rampage"),
    FieldChoice("trait", "Command trait"),
    *("artefact", "mount trait", "battle trait"),
)
_ONE_TARGET = (
    FieldChoice("friend", "One friendly unit"),
    FieldChoice("other friend", "One other friendly unit"),
    FieldChoice("enemy", "One enemy unit"),
    FieldChoice("chosen enemy", "The unit itself, against one enemy"),
)
_ALL_IN_RANGE = (
    FieldChoice("all friends", "All friendly units"),
    FieldChoice("all other friends", "All other friendly units"),
    FieldChoice("all enemies", "All enemy units"),
)
_LIMITS = [FieldChoice(each, f"Once a {each}") for each in ("phase", "turn", "battle")]
_ENDS = (
    *(f"end of the {each}" for each in ("phase", "turn", "round")),
    *("your next hero phase", "end of the battle"),
)
_DONE_ONCE = (
    *(f"inflicts {many}" for many in ("1 mortal wound", "D3 mortal wounds", "D6 mortal wounds")),
    *("heals D3 wounds", "returns D3 slain models", "gains 1 command point"),
)
_LASTING = ("+1 bravery", "-1 bravery", "-1 to hit", "-1 to wound", "-1 to save", "halves its move")


def _menus(mustered: MusteredUnit, book: Book) -> Iterator[Menu]:
    def open_to(*kinds: str) -> list[str]:
        return [rule.name for rule in rules_of_kind(book, *kinds) if _suits(rule, mustered, book)]

    warscroll = mustered.warscroll
    yield from _weapon_menus(warscroll)
    yield Menu("Aspect", [rule.name for rule in warscroll.one_of], one=True, usual=True)
    models = [COMMAND[key] for key in ("standard", "musician") if key in warscroll.command]
    if "champion" in warscroll.command:
        models.append("no champion|no Hekatos|without champion")
    yield Menu("Command", models)
    yield Menu("Options", [rule.name for rule in warscroll.options if rule.kind != "command"])
    yield Menu("Role", ["general"] if "Leader" in warscroll.roles else [], purposes=_ARMY)
    if mustered.is_a(OSSIARCH):
        yield Menu("Legion", names_of_kind(book, "legion"), one=True, purposes=_FIGHT)
    if mustered.is_a("Hero") and not warscroll.unique:
        yield Menu("Command trait", open_to("trait"), one=True)
        yield Menu("Artefact", open_to("artefact"), one=True)
    if is_wizard(mustered):
        to_all = book.rules["spell-lores"].numbers["known_to_all"]
        spells = [s for s in rules_of_kind(book, "spell") if _in_lore(s, mustered)]
        picks = [MenuOption(f"knows {s.name}", s.name) for s in spells if s.id not in to_all]
        yield Menu("Spell", picks, purposes=_ARMY)
        yield Menu("Spells cast", [s.name for s in (*warscroll.spells, *spells)], purposes=_FIGHT)
    if mustered.is_a("Priest"):
        to_all, prayers = (
            book.rules["prayers"].numbers["known_to_all"],
            rules_of_kind(book, "prayer"),
        )
        picks = [MenuOption(f"knows {p.name}", p.name) for p in prayers if p.id not in to_all]
        yield Menu("Prayer", picks, purposes=_ARMY)
    yield Menu("Abilities used", open_to("command", "heroic action", "rampage"), purposes=_FIGHT)
    yield Menu("Reach", ["all fight|all in reach"] if mustered.models > 1 else [], purposes=_FIGHT)
    yield states(book)._replace(offers=sorted(names_of_kind(book, "state")))


def _weapon_menus(warscroll: Warscroll) -> Iterator[Menu]:
    def offers(loadouts: Iterable[Loadout]) -> list[MenuOption]:
        ordered = sorted(loadouts, key=lambda each: not each.default)
        return [MenuOption("|".join(each.names)) for each in ordered]

    special: list[Loadout] = []
    for group in warscroll.loadouts:
        others = [each for each in group if not each.default]
        usual = len(others) < len(group)
        are_rivals = len({(each.one_in, each.up_to) for each in group}) == 1
        if others and are_rivals and (len(group) > 1 or not group[0].one_in):
            label = "Champion's weapon" if group[0].champion else "Weapon" if usual else "Wargear"
            yield Menu(label, offers(group), one=True, usual=usual)
        else:
            special += others
    yield Menu("Special weapon", offers(special))


def _suits(rule: Rule, mustered: MusteredUnit, book: Book) -> bool:
    legion = rule.numbers.get("legion")
    if legion and not mustered.is_a(book.rules[legion].name):
        return False
    if rule.numbers.get("command_points") and mustered.is_a(OSSIARCH):
        return False
    return "for" not in rule.numbers or any(map(mustered.is_a, rule.numbers["for"]))


def _in_lore(spell: Rule, mustered: MusteredUnit) -> bool:
    owners = spell.numbers.get("known_by")
    return owners is None or (owners == [OSSIARCH] and mustered.is_a(OSSIARCH))


def _other_weapons(place: FieldContext, book: Book) -> list[str]:
    """The weapons that this one could replace. There are none if another replaces it."""
    weapons = Fields(place.whole, "").tables("weapons")
    name = fold(Fields(place.table, "").text("name", ""))
    if name and any(fold(weapon.text("replaces", "")) == name for weapon in weapons):
        return []
    basic = (w for w in weapons if w.record is not place.table and not w.has("replaces|with"))
    return [weapon.text("name", "") for weapon in basic if weapon.has("name")]


def _own_weapons(place: FieldContext, book: Book) -> list[str]:
    """The weapons that a loadout can name."""
    weapons = Fields(place.whole, "").tables("weapons")
    return [w.text("name", "") for w in weapons if w.has("name") and not w.has("replaces|with")]


def _weapon_rules(place: FieldContext, book: Book) -> list[str]:
    """The rules that affect an attack, but not those that take the place of a weapon's stats."""
    rules = (rule for rule in rules_of_kind(book, "ability") if "odds" in acts_in(rule, book))
    return [r.name for r in rules if not any(map(read_kit([r.name], book, r.id).says, SLAYING))]


def _keywords(place: FieldContext, book: Book) -> list[str]:
    written = (keyword for design in book.designs for keyword in design.record.get("keywords", ()))
    return sorted({*KEYWORDS.values(), *written})


def _is_used(ability: Fields) -> bool:
    return ability.has("when") or fold(ability.text("kind", "ability")) not in map(fold, FREE_KINDS)


def _moments(place: FieldContext, book: Book) -> list[str]:
    moments = list(EVENTS)
    if Fields(place.table, "").text("target", "self") == "self":
        moments.remove("when it is slain")  # Nothing would be left to affect.
    return moments + [
        f"{edge} of {whose} {phase} phase"
        for phase in PHASES
        for edge in ("start", "end")
        for whose in ("any", "your", "the enemy")
    ]


def _targets(place: FieldContext, book: Book) -> list[FieldChoice]:
    """An ability that is always in force picks nobody."""
    itself = FieldChoice("self", "The unit itself")
    if not _is_used(Fields(place.table, "")):
        return [itself, *_ALL_IN_RANGE]
    return [itself, *_ONE_TARGET, *_ALL_IN_RANGE, FieldChoice("all other units")]


def _ability_effects(place: FieldContext, book: Book) -> list[str]:
    return [*(_DONE_ONCE if _is_used(Fields(place.table, "")) else ()), *_LASTING]


FORMS = Forms(
    menus=_menus,
    choosers={
        "roles": fixed(ROLES),
        "battleplans": fixed([BATTLEPLAN]),
        "strategies": lambda place, book: book.rules["grand-strategies"].numbers["aims"],
        "battalions": lambda place, book: entries_of(book, "core_battalions"),
        "other entries": lambda place, book: names_of_kind(book, "endless spell"),
        "other weapons": _other_weapons,
        "own weapons": _own_weapons,
        "weapon rules": _weapon_rules,
        "keywords": _keywords,
        "ability kinds": fixed(_ABILITY_KINDS),
        "moments": _moments,
        "targets": _targets,
        "ability effects": _ability_effects,
        "limits": fixed(_LIMITS),
        "ends": fixed(_ENDS),
    },
)
