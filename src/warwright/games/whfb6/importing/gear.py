"""What one selection gives its unit: items, rules, command, a steed or other models."""

from __future__ import annotations

import re
from functools import cached_property

from warwright.core.armies.imported import Entry, Profile
from warwright.core.errors import InputError
from warwright.core.names import fold
from warwright.core.rules.book import Book
from warwright.games.whfb6.importing.carriers import is_everyones
from warwright.games.whfb6.importing.composition import MIXED, Composition, counted_once
from warwright.games.whfb6.importing.crewed.chariots import chariot_keys, creatures_of, extra_part
from warwright.games.whfb6.importing.crewed.machines import describes_its_weapon
from warwright.games.whfb6.importing.found import Gear, has_gun
from warwright.games.whfb6.importing.items import (
    WIELDED,
    described,
    description_of,
    gear_meaning,
    holder_of,
)
from warwright.games.whfb6.importing.omissions import take_prayers
from warwright.games.whfb6.importing.pages import is_from_a_page
from warwright.games.whfb6.importing.prose.placing import STATED_STRENGTH, Holder
from warwright.games.whfb6.importing.prose.rules import MISSILES, POISONED_SHOTS, rule_meaning
from warwright.games.whfb6.importing.prose.sentences import own_names
from warwright.games.whfb6.importing.ranks import size_of, words
from warwright.games.whfb6.importing.roles import OWNERS, Owner, Role, role_of
from warwright.games.whfb6.importing.stat_lines import (
    StatLine,
    line_of,
    lines_of,
    number,
    readable,
    stat_profiles,
    steed_line,
    unreadable,
)
from warwright.games.whfb6.importing.tree import LORE, all_held, held
from warwright.games.whfb6.importing.wordings import (
    COMMAND,
    ITEM_RULES,
    ITEM_TYPES,
    SHOTS,
    ItemMeaning,
    items_named,
)
from warwright.games.whfb6.units.upgrades import SPECIAL_MISSILE_WEAPON, SPECIAL_WEAPON

HEADING = re.compile(
    r"(?:state )?magic(?: items?| banner)?(?: selection| and \w+)?|\d+ crew", re.IGNORECASE
)
"""A node that only holds others."""
SPELL_LIST = re.compile(r"(?:show|display) \w+", re.IGNORECASE)

_OF_A_WEAPON = frozenset(
    {"Killing Blow", "Magical attacks", "Armour piercing", "Poisoned attacks", "Flaming attacks"}
)
_OF_THE_WHOLE_MODEL = frozenset({"Flight", "Fear", "Large target", "Undead", "Cold-blooded"})
_STEEDS_OWN = _OF_A_WEAPON.union(
    {
        "Fear",
        "Stupidity",
        "Flight",
        "Horns",
        "Great horns",
        "Large target",
        "Thick-skinned",
        "Hatred",
        "Terror",
        "Frenzy",
        "Fast cavalry",
        "Slavering Charge",
        "barding does not slow it",
    }
)
"""The rules that can be played on a steed without passing to its rider wrongly."""
_A_LOSS = re.compile(r"no longer|\bloses? (?:its|their|the) (?!\+)", re.IGNORECASE)
_ROLLED_ATTACKS = re.compile(r"(?:special|random) attacks", re.IGNORECASE)
"""The rule that explains Attacks which are written as dice."""
_WHOSE = re.compile(r"^(?:rider|steed): ")
_CHAMPIONS = {
    "WS": "{:+} WS",
    "BS": "{:+} BS",
    "S": "melee: {:+} strength",
    "I": "{:+} initiative",
    "Ld": "{:+} Ld",
}


class GearReader:
    def __init__(self, body: Composition, book: Book) -> None:
        self.body = body
        self.book = book

    def with_role(self, node: Entry) -> tuple[Entry, Role]:
        """A node with the profiles that are its own wherever they are written, and its role."""
        if self.body.lent and (lent := self.body.lent.get(fold(node.name))):
            node = node._replace(
                profiles=(*node.profiles, *(p for p in lent if p not in node.profiles))
            )
        return node, role_of(node, self.body)

    def owner_below(self, node: Entry, owner: Owner) -> Owner:
        if owner not in (Owner.UNIT, Owner.EACH_MODEL):
            return owner
        return OWNERS.get(self.with_role(node)[1], owner)

    def take_unit(self, gear: Gear) -> None:
        body = self.body
        gear.rules += body.rules
        gear.ignored += body.missing
        self.take_profiles(body.unit, gear, on_unit=True)
        if body.steed:
            self._take_steed(Entry(body.steed.name, "upgrade", profiles=(body.steed,)), gear)
        self._take_below(body.unit, gear, Owner.UNIT)

    def take(self, node: Entry, gear: Gear, owner: Owner, role: Role | None = None) -> None:
        """Add a node and all that it holds. With a `role`, both have come from `with_role`."""
        if role is None:
            if SPELL_LIST.fullmatch(node.name):
                return
            node, role = self.with_role(node)
        if (models := counted_rule(node.name, self.book)) and owner is not Owner.CHAMPION:
            gear.rules.append(f"{models} ({node.number or 1})")
        elif owner is Owner.CHAMPION:
            self._take_for_champion(node, gear)
        elif owner is Owner.ANOTHER_MODEL or (owner is Owner.STEED and not _is_barding(node)):
            gear.ignored.append(node.name)
        elif self.body.chariot and not node.number and (more := self._extra_part(node)):
            gear.tables |= more
        else:
            self._take_by_role(node, role, gear, owner)

    def _take_below(self, node: Entry, gear: Gear, owner: Owner) -> None:
        if node.number:
            for child in held(node):
                self.take(child, gear, owner)

    def _take_by_role(self, node: Entry, role: Role, gear: Gear, owner: Owner) -> None:
        match role:
            case Role.GEAR | Role.STEED if not is_everyones(node, role, owner, self.body):
                gear.ignored.append(node.name)
            case Role.GEAR:
                self._take_gear(node, gear)
                self._take_below(node, gear, owner)
            case Role.TROOPS | Role.PART | Role.VARIANT:
                self.take_profiles(node, gear, on_unit=True)
                if role is Role.VARIANT and not words(node.name) <= words(self.body.unit.name):
                    meaning = rule_meaning(node.name, None, self.book)
                    rest = [f"{node.name} (all but its profile)"] * len(meaning.ignored)
                    gear.add(
                        self._once(meaning._replace(ignored=tuple(rest)), node.name), node.name
                    )
                self._take_below(node, gear, OWNERS.get(role, owner))
            case Role.CHAMPION:
                self._take_champion(node, gear)
            case Role.STEED:
                self._take_steed(node, gear)
            case Role.LEADER if "leader" not in gear.tables:
                self._take_leader(node, gear)
            case Role.SECOND_KIND if "leader" not in gear.tables and _is_playable(node):
                self._take_second_kind(node, gear)
            case Role.CHARIOT:
                self._take_chariot(node, gear)
            case Role.CREW if node.number:
                # The chariot's own tables have its parts and their plain equipment.
                self.take_profiles(node, gear, on_unit=True)
                gear.ignored += [n.name for n in held(node) if items_named(n.name) is None]
            case Role.NOT_PLAYED | Role.CREW:
                gear.ignored.append(node.name)
            case _:
                gear.tables["cannot_fight"] = MIXED

    def _take_gear(self, node: Entry, gear: Gear) -> None:
        if command := COMMAND.get(fold(node.name)):
            gear.command.append(command)
            return
        items = items_named(node.name)
        its = Gear(equipment=list(items or ()), rules=list(ITEM_RULES.get(fold(node.name), ())))
        told = self.take_profiles(node, its)
        holder = self._holder(node)
        if items is None and not (told or HEADING.fullmatch(node.name)):
            lore = self.book.named(f"Lore of {node.name}") if LORE in node.categories else None
            its.add(self._fitting(rule_meaning(lore.name if lore else node.name, None, self.book)))
        if items is None and has_gun(its.rules):
            its.equipment = [SPECIAL_MISSILE_WEAPON]
        elif items is None and holder is Holder.WEAPON and self.body.is_character and its.rules:
            its.equipment = [each for each in its.equipment if each != SPECIAL_WEAPON]
            is_common = (rule := self.book.named(its.rules[0])) and rule.kind == "magic item"
            its.rules += () if is_common or has_gun(its.rules) else WIELDED
        if fold("rune") in words(node.name) and node.number > 1:
            its.rules = [counted(rule, str(node.number)) for rule in its.rules]
        meaning = ItemMeaning(tuple(its.equipment), tuple(its.rules), tuple(its.ignored))
        gear.add(counted_once(meaning, node, self.body), node.name)
        gear.stated_strength = its.stated_strength or gear.stated_strength

    def _holder(self, node: Entry, *, on_unit: bool = False) -> Holder:
        if self.body.is_crew:
            return Holder.MACHINE
        return Holder.MODEL if on_unit else holder_of(node, self.book)

    def take_profiles(self, node: Entry, gear: Gear, *, on_unit: bool = False) -> bool:
        """Add a node's weapons, armour and rules, and say whether it has any."""
        if not node.profiles:
            return False
        profiles, holder = take_prayers(node.profiles, gear), self._holder(node, on_unit=on_unit)
        if self.body.is_crew:
            unit = self.body.unit
            profiles = [p for p in profiles if not describes_its_weapon(p, unit, self.book)]
        items = [p for p in profiles if p.type in ITEM_TYPES]
        for item in items:
            # An item's rule of the same name is its description.
            if rule := description_of(item, profiles):
                profiles.remove(rule)
            if not (on_unit and fold(item.name) in self.body.lent):
                its = holder_of(Entry(item.name, "upgrade", profiles=(item,)), self.book)
                gear.add(self._fitting(described(item, rule, its, self.book)), item.name)
        meanings = {}
        for profile in (p for p in profiles if p.type == "Rule"):
            named = items_named(profile.name)
            if self.body.rules and on_unit and _ROLLED_ATTACKS.fullmatch(profile.name):
                continue
            if named is None:
                meanings[profile.name] = self._meaning(profile, node, holder)
            elif not on_unit:
                gear.equipment += named
                if _A_LOSS.search(profile.cells.get("Description", "")):
                    gear.ignored.append(f"{profile.name} (in part)")
        # An item's own rule may put a condition on a well-known one that comes with it.
        in_doubt = not on_unit and any(m.ignored and not m.rules for m in meanings.values())
        for name, meaning in meanings.items():
            is_well_known = self.book.named(name) is not None and fold(name) != fold(node.name)
            if (
                (in_doubt and is_well_known)
                or (on_unit and self._may_be_the_mounts(meaning, node))
                or (meaning.only_limits and not on_unit and node.points)
            ):
                gear.ignored.append(name)
            elif _OF_A_WEAPON.intersection(meaning.rules) and holder is Holder.GUN:
                gear.add(
                    meaning._replace(rules=tuple(SHOTS + rule for rule in meaning.rules)), name
                )
            else:
                gear.add(self._once(meaning, name) if on_unit else meaning, name)
        for profile in profiles if on_unit else ():
            if profile.type not in (*ITEM_TYPES, "Rule") and "WS" not in profile.cells:
                gear.ignored.append(profile.name)
        return any(p.type in (*ITEM_TYPES, "Rule") for p in node.profiles)

    def _once(self, meaning: ItemMeaning, name: str) -> ItemMeaning:
        """A player's file may print an option's rule among the unit's own."""
        options = all_held(self.body.unit) if self.body.taken else ()
        option = next((each for each in options if fold(each.name) == fold(name)), None)
        return counted_once(meaning, option, self.body) if option else meaning

    @cached_property
    def _mounts(self) -> tuple[str, ...]:
        """What a rule may call the unit's steeds."""
        body = self.body
        steeds = (n for n in held(body.unit) if stat_profiles(n) and role_of(n, body) is Role.STEED)
        names = [*(p.name for n in steeds for p in stat_profiles(n)[:1])]
        names += (
            creatures_of(body.unit) if body.chariot else [body.steed.name] if body.steed else []
        )
        last = (name.split()[-1] for name in names if name.split() and " of " not in name)
        return tuple(dict.fromkeys([*names, *(word for word in last if len(word) > 3)]))

    def _fitting(self, meaning: ItemMeaning, name: str = "Its mount's rule") -> ItemMeaning:
        """A unit with no steed cannot play a phrase for one."""
        if any("steed: " in rule for rule in meaning.rules) and not self._mounts:
            return ItemMeaning(ignored=(name,))
        return meaning

    def _extra_part(self, node: Entry) -> dict[str, object]:
        return extra_part(node, self.body.unit, self.book)

    def _may_be_the_mounts(self, meaning: ItemMeaning, node: Entry) -> bool:
        """A page lists a monster's rules among its rider's, who must not get its scales."""
        if not (self.body.is_character and is_from_a_page(self.body.unit)):
            return False
        beasts = [line for line in lines_of([node, *held(node)]) if line != self.body.troop]
        is_monster = any(line["BS"] == 0 and number(line, "W") > 1 for line in beasts)
        return is_monster and not _OF_THE_WHOLE_MODEL.issuperset(meaning.rules)

    def _meaning(
        self, rule: Profile, node: Entry, holder: Holder, *, on_steed: bool = False
    ) -> ItemMeaning:
        text = rule.cells.get("Description", "")
        named = () if on_steed else (each for each in self._mounts if each.lower() in text.lower())
        own = own_names(node.name if on_steed else self.body.unit.name, text)
        meaning = rule_meaning(rule.name, text, self.book, holder, tuple(named), own)
        if holder is not Holder.GUN and has_gun(meaning.rules):
            meaning = rule_meaning(rule.name, text, self.book, Holder.GUN, own=own)
            return meaning._replace(equipment=(SPECIAL_MISSILE_WEAPON,))
        if not on_steed:
            meaning = self._fitting(meaning, rule.name)
        if meaning.rules != (POISONED_SHOTS,):
            return meaning
        # One rule about darts is shared by every poisonous unit, with or without darts.
        line = next(iter(lines_of([node])), self.body.troop)
        texts = (text for p in node.profiles if p != rule for text in p.cells.values())
        shoots = line["BS"] or any(map(MISSILES.search, texts))
        return meaning if shoots else ItemMeaning(rules=("Poisoned attacks",))

    def _take_champion(self, node: Entry, gear: Gear) -> None:
        gear.command.append("champion")
        for line in lines_of([node])[:1]:
            if set(unreadable(line)) & {*_CHAMPIONS, "A"}:
                gear.ignored.append(f"{node.name} (all but one more Attack)")
            else:
                gear.champion += _differences(line, self.body.troop)
        gear.ignored += [p.name for p in node.profiles if "WS" not in p.cells]
        self._take_below(node, gear, Owner.CHAMPION)

    def _take_for_champion(self, node: Entry, gear: Gear) -> None:
        """Only his gun is played. It is spelt out, as a unit carries one named missile weapon."""
        if HEADING.fullmatch(node.name):
            self._take_below(node, gear, Owner.CHAMPION)
            return
        his = Gear()
        self._take_gear(node, his)
        phrases = [rule.removeprefix("rider: ") for rule in his.rules if "melee:" not in rule]
        for item in his.equipment:
            rule = self.book.named(item)
            if rule and rule.kind == "missile weapon":
                phrases += [each for each in rule.effects if not self.book.named(each)]
        if has_gun(phrases):
            gear.champion += phrases
            gear.ignored += [*his.ignored, f"{node.name} (all but its shots)"]
        elif his.keys():
            gear.ignored.append(node.name)

    def _take_leader(self, node: Entry, gear: Gear) -> None:
        line = lines_of([node])[0]
        alone = self.body._replace(ranks=(), models=1, most=1, is_crew=False, troop=line)
        reader, his = GearReader(alone, self.book), Gear()
        reader.take_profiles(node, his, on_unit=True)
        reader._take_below(node, his, Owner.UNIT)
        his.tables.pop("leader", None)
        keys = {"name": node.name, "stats": line, **his.keys()}
        if size_of(node) > 1:
            keys["models"] = size_of(node)
        gear.tables["leader"] = keys

    def _take_second_kind(self, node: Entry, gear: Gear) -> None:
        self._take_leader(node, gear)
        keys = gear.tables["leader"]
        if any(node.points < rank.points for rank in self.body.ranks):
            keys["rules"] = [*keys.get("rules", ()), "stands behind the troops"]
        gear.ignored.append(f"{node.name} as a target (the others are struck first)")

    def _take_chariot(self, node: Entry, gear: Gear) -> None:
        if not stat_profiles(node):
            gear.ignored.append(f"{node.name} (join him to one on a line of its own)")
            return
        rules: list[str] = []
        for each in (p for p in node.profiles if p.type == "Rule"):
            meaning = self._meaning(each, node, Holder.MODEL, on_steed=True)
            rules += meaning.rules
            gear.ignored += meaning.ignored
        try:
            keys, _, missing = chariot_keys(node._replace(number=1), 1, rules, self.book)
        except InputError as error:
            gear.tables["cannot_fight"] = str(error)
            return
        items = [item for below in held(node) for item in items_named(below.name) or ()]
        gear.tables["steed"] = {"name": node.name, **keys} | ({"equipment": items} if items else {})
        gear.ignored += missing

    def _take_steed(self, node: Entry, gear: Gear) -> None:
        try:
            name, line = _steed_stats(node, self.body.troop, self.book)
        except InputError as error:
            gear.tables["cannot_fight"] = str(error)
            return
        # Catalogues leave out a Boar's thick skin, which the library knows.
        twin = self.book.design(name)
        same = twin and twin.record.get("kind") == "steed" and twin.record["stats"] == line
        rules = list(twin.record.get("rules", ())) if twin and same else []
        is_a_monster = self.body.is_character and int(line["W"]) > 1
        for each in node.profiles:
            if each.type == "Rule":
                meaning = self._meaning(each, node, Holder.MODEL, on_steed=True)
                playable = [r for r in meaning.rules if not r.startswith(STATED_STRENGTH)]
                own = is_a_monster or all(r in _STEEDS_OWN or _WHOSE.match(r) for r in playable)
                rules += [_WHOSE.sub("", rule) for rule in playable] if own else ()
                gear.ignored += meaning.ignored if own else [each.name]
            elif each.type == "Armour":
                gear.add(gear_meaning(each, self.book), each.name)
            elif each.type == "Weapon":
                gear.ignored.append(each.name)
        gear.tables["steed"] = {"name": name, "stats": line, "rules": list(dict.fromkeys(rules))}
        if "Stupidity" in rules and line["W"] == 1:
            gear.rules.append("Stupidity")
        if (wounds := int(line["W"])) > 1:
            gear.tables["base"] = 40 if wounds < 4 else 50
            if not self.body.is_character:
                # A monster gives its rider no save, and its Unit Strength is its Wounds.
                gear.rules.append("-1 to save")
                gear.tables["unit_strength"] = wounds + 1
                gear.ignored.append(f"{name} as a target: only its rider is struck")
        self._take_below(node, gear, Owner.STEED)


def counted_rule(name: str, book: Book) -> str:
    """The rule for what is bought one at a time, such as Fanatics, if this names one."""
    rule = book.named(name)
    return rule.name if rule and {"by_the_model", "spent"} & rule.numbers.keys() else ""


def counted(phrase: str, times: str) -> str:
    """A rune's phrase, for a weapon or a banner that bears it several times."""
    return re.sub(r"(?:(?<=^\+)|(?<=: \+)|(?<=Resistance \())1\b", times, phrase)


def _is_playable(node: Entry) -> bool:
    return any(not unreadable(line) for line in lines_of([node])[:1])


def _is_barding(node: Entry) -> bool:
    return "barding" in words(node.name) or any(p.type == "Armour" for p in node.profiles)


def _steed_stats(node: Entry, rider: StatLine, book: Book) -> tuple[str, StatLine]:
    profiles = stat_profiles(node)
    twin = book.design(node.name)
    if not profiles and twin and twin.record.get("kind") == "steed":
        return twin.name, dict(twin.record["stats"])
    if not profiles:
        raise InputError(f"the catalogue gives its {node.name} no stats.")
    name = profiles[0].name
    return name, readable(name, steed_line(line_of(profiles[0]), rider))


def _differences(champion: StatLine, troop: StatLine) -> list[str]:
    gains = {stat: int(champion[stat]) - int(troop[stat]) for stat in (*_CHAMPIONS, "A")}
    phrases = [phrase.format(gains[stat]) for stat, phrase in _CHAMPIONS.items() if gains[stat]]
    # Every champion is given one more Attack, which a Marksman does not have.
    return phrases if gains["A"] == 1 else [*phrases, f"{gains['A'] - 1:+} attack"]
