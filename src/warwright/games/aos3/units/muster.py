"""An Age of Sigmar unit: a warscroll with its options, its size and its heroes."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

from warwright.core.errors import quoted, refuse
from warwright.core.names import did_you_mean, fold
from warwright.core.rules.abilities import add_house_abilities
from warwright.core.rules.book import Book, Rule
from warwright.core.rules.effects import Condition, Effect, Kit, Source
from warwright.core.rules.kits import read_kit
from warwright.core.rules.options import CHAMPION, MUSICIAN, STANDARD, Options
from warwright.core.units.designs import Unit
from warwright.games.aos3.units.abilities import CAST, SUMMONED, Declared
from warwright.games.aos3.units.armament import Armament, choose_weapons, with_longer_range
from warwright.games.aos3.units.bearing import (
    FIRST_ROUND,
    borne,
    castable,
    in_a_fight,
    is_automatic,
    only_moves,
    take_named,
)
from warwright.games.aos3.units.warscroll import Warscroll, read_warscroll
from warwright.games.aos3.units.words import KEYWORDS

TEMPORARY_KINDS = (
    "command",
    "spell",
    "endless spell",
    "prayer",
    "rampage",
    "heroic action",
    "punishment",
)
"""The kinds of rule that wear off unless they are used again."""

_BATTLE_TRAITS = ("Deathless Warriors", "Ranks Unbroken by Dissent")


class MusteredUnit(NamedTuple):
    unit: Unit
    warscroll: Warscroll
    models: int
    wounds: int
    """Of one model, with any that a trait or artefact adds."""
    lost: int
    """The wounds that it has lost already."""
    files: int | None
    """The width, if the user chose one."""
    all_fight: bool
    charge_roll: int | None
    battle_round: int
    """The one that its line gives for `odds` and `fight`, or 0."""
    champion: bool
    armament: Armament
    keywords: frozenset[str]
    """In the form that `fold` gives. Its name and its legion count as keywords."""
    kit: Kit
    """All its rules. One that cannot be in force on it is listed, but has no effects."""
    chosen: Kit
    """What the unit line added to the warscroll."""
    defaults: tuple[str, ...]
    """The names of what it has only because its line chose nothing else."""
    foreign: bool
    """Whether its warscroll ties it to another legion than the line's."""
    general: bool
    ally: bool
    """Whether its line says that it is an ally."""
    knows: tuple[Rule, ...]
    """The spells picked for it. Unlike those in `kit`, they have not been cast."""
    prayers: tuple[Rule, ...]
    """The prayers picked for it."""
    subfactions: tuple[str, ...]
    """Its army's. Results list those whose rules are not declared as not played."""
    declared: tuple[Declared, ...]
    """The declared abilities that it has. Of those that are used, `kit` has what a fight plays."""
    joined: tuple[MusteredUnit, ...]

    @property
    def name(self) -> str:
        return self.unit.name

    @property
    def known_as(self) -> frozenset[str]:
        """Its keywords, with its roles, as a declared ability may ask for them."""
        return _known_as(self.keywords, self.warscroll, general=self.general)

    def is_a(self, keyword: str) -> bool:
        return fold(keyword) in self.keywords


def _known_as(keywords: Iterable[str], warscroll: Warscroll, *, general: bool) -> frozenset[str]:
    roles = (*warscroll.roles, *(["General"] if general else []))
    return frozenset({*keywords, *map(fold, roles), *warscroll.build})


def rule_of(source: Source, book: Book) -> Rule | None:
    return book.rules[source.rule] if source.rule else source.declared


def rule_number(source: Source, book: Book, key: str) -> Any:
    """The value of a key in the `numbers` of a source's rule, or None."""
    rule = rule_of(source, book)
    return rule.numbers.get(key) if rule else None


def muster(unit: Unit, book: Book, surroundings: Kit | None = None) -> MusteredUnit:
    """`surroundings` are the legion and states of the unit that this one has joined."""
    warscroll = read_warscroll(unit.design, book)
    options = Options(unit, book)
    models = unit.size(warscroll.size)
    times = 3 if options.take("reinforced twice") else 2 if options.take("reinforced") else 0
    if times and unit.count not in (None, times * warscroll.size):
        cause = f"that reinforcement makes {times * warscroll.size} models, not {unit.count}"
        raise refuse(unit.place, cause, "Keep the count or the word.")
    models = times * warscroll.size or models
    files, all_fight = options.width(), options.take("all fight|all in reach")
    charge_roll = options.number("charge roll 9|charge roll of 9", 2, 18)
    battle_round = options.number("battle round 3|in battle round 3", 1, 20) or 0
    options.wounds_lost(10**7)  # Taken now and checked below, once a model's Wounds are known.
    general, ally = options.take("general"), options.take("ally|allied")
    offered = tuple(each for each in warscroll.abilities if each.rule.kind not in SUMMONED)
    # A loadout may have the name of its ability, which is then both taken and used.
    of_gear = {name for group in warscroll.loadouts for each in group for name in each.abilities}
    geared = [each for each in offered if fold(each.rule.name) in of_gear] if of_gear else []
    offered, written = tuple(each for each in offered if each not in geared), list(options.left())
    learnt, named = take_named(offered, options, "knows "), take_named(offered, options)
    knows, subfactions = _known_spells(options, offered, book), _named_after("subfaction", options)
    champion, command, defaults = _command_models(warscroll, models, options, book)
    armament = choose_weapons(warscroll, models, options, champion=champion)
    had = {name for each in armament.loadouts for name in each.abilities}
    geared = [each for each in geared if fold(each.rule.name) in had]
    take_named(geared, options)
    named += [each for each in geared if any(map(each.answers_to, written))]
    offered += tuple(geared)
    chosen = command + options.rest([weapon.name for weapon in warscroll.weapons])
    kit = sum((weapon.kit for weapon in armament.weapons), warscroll.kit) + chosen
    for loadout in armament.loadouts:
        kit += loadout.kit
        warscroll = warscroll._replace(**loadout.stats)
    kit = add_house_abilities(kit, unit.design, book, [each.name for each in warscroll.weapons])
    if warscroll.one_of and not any(kit.holds(rule.id) for rule in warscroll.one_of):
        defaults.append(warscroll.one_of[0].name)
        kit += read_kit(defaults[-1:], book, unit.place)
    if surroundings and surroundings.labels("legion") and kit.labels("legion"):
        if set(surroundings.labels("legion")) != set(kit.labels("legion")):
            raise refuse(unit.place, "is of another legion than its unit", "Name the legion once.")
        kit = kit.only(lambda source: source.lineage[-1].kind != "legion")
    kit += surroundings or Kit()
    shared = kit.only(lambda source: source.lineage[-1].kind in ("legion", "state"))
    keywords = {*warscroll.keywords, unit.name, *(["Hero"] if "Leader" in warscroll.roles else [])}
    keywords = set(map(fold, (*keywords, *(() if ally else subfactions))))
    known_as, picked = _known_as(keywords, warscroll, general=general), [*learnt, *named]
    declared = borne(offered, picked, known_as, subfactions, ally=ally, place=unit.place)
    declared = castable(declared, kit, known_as)
    for each in declared:
        is_named = any(each is other for other in named)
        kit += (own := _declared_kit(each, models, is_named=is_named))
        chosen += own if is_named and each.is_picked else Kit()
    knows += tuple(each.rule for each in learnt if each.is_picked)
    kit, foreign = _resolve_rivals(kit, warscroll, keywords, book)
    if any(source.kind == "artefact" for source in kit.sources) or any(
        each.rule.kind == "artefact" for each in declared
    ):
        keywords.add(fold("Artefact"))
    if kit.says("ossiarch"):
        keywords.add(fold(KEYWORDS["Ossiarch"]))
    if fold(KEYWORDS["Ossiarch"]) in keywords and not ally:
        traits = [name for name in _BATTLE_TRAITS if name not in kit.labels()]
        kit += read_kit(traits, book, unit.place)
    kit = Kit(kit.sources, tuple(_narrowed(e, armament, book) for e in kit.effects)).once_each()
    wounds = max(1, warscroll.wounds + added_wounds(kit))
    if inches := sum(
        e.amount.plus for e in kit.effects if e.word == "missile range" and not e.when
    ):
        warscroll, armament = with_longer_range(warscroll, armament, inches)
    return MusteredUnit(
        unit=unit,
        warscroll=warscroll,
        models=models,
        wounds=wounds,
        lost=options.wounds_lost(models * wounds),
        files=files,
        all_fight=all_fight,
        charge_roll=charge_roll,
        battle_round=battle_round,
        champion=champion,
        armament=armament,
        keywords=frozenset(keywords),
        kit=kit,
        chosen=chosen,
        defaults=(*armament.defaults, *defaults),
        foreign=foreign,
        general=general,
        ally=ally,
        knows=tuple(rule for rule in knows if rule.kind == "spell"),
        prayers=tuple(rule for rule in knows if rule.kind == "prayer"),
        subfactions=tuple(subfactions),
        declared=declared,
        joined=tuple(muster(other, book, shared) for other in unit.joined),
    )


def _declared_kit(declared: Declared, models: int, *, is_named: bool) -> Kit:
    """What `odds` and `fight` play of an ability. Naming one on a line says that it is used."""
    if not declared.is_used:
        return declared.kit
    if is_named or is_automatic(declared) or only_moves(declared):
        return in_a_fight(declared, models)
    return declared.kit.only(lambda source: source.kind == "ignored")


def added_wounds(kit: Kit) -> int:
    return sum(e.amount.plus for e in kit.effects if e.word == "wounds" and not e.when)


def _named_after(word: str, options: Options) -> list[str]:
    """Take each option that starts with a word, as "knows Fireball" does, and give the names."""
    names = []
    for option in options.left():
        first, _, name = option.partition(" ")
        if fold(first) == fold(word) and name:
            options.take(option)
            names.append(name)
    return names


def _known_spells(options: Options, offered: tuple[Declared, ...], book: Book) -> tuple[Rule, ...]:
    known = {}
    for name in _named_after("knows", options):
        spell = book.named(name)
        if spell is None or spell.kind not in CAST:
            rules = (*(each.rule for each in offered), *book.rules.values())
            spells = [rule.name for rule in rules if rule.kind in CAST]
            fix = did_you_mean(name, spells, "`warwright rules aos3` lists them.")
            raise refuse(options.place, f"there is no spell {quoted(name)} to know", fix)
        known[spell.id] = spell
    return tuple(known.values())


def _command_models(
    warscroll: Warscroll, models: int, options: Options, book: Book
) -> tuple[bool, Kit, list[str]]:
    """Whether it has a champion, what its command models bring, and what was chosen for it."""
    full = options.take("full command")
    titles = warscroll.command.get("champion", Kit()).labels("upgrade")
    own_names = "".join(f"|{title}|{title.split()[-1]}" for title in titles)
    kit, defaults, taken = Kit(), [], []
    for names in (CHAMPION + own_names, STANDARD, MUSICIAN):
        key = names.partition("|")[0]
        # Where a warscroll has no command models at all, "full command" asks for the usual three.
        in_full = full and (key in warscroll.command or not warscroll.command)
        if options.take(names.replace("|full command", "")) or in_full:
            taken.append(key)
    if options.take("no champion|no Hekatos|without champion"):
        taken = [key for key in taken if key != "champion"]
    elif "champion" in warscroll.command and "champion" not in taken:
        # A champion costs nothing, so hardly a unit is fielded without one.
        taken.append("champion")
        if models > 1:
            defaults.append("a champion")
    for key in taken:
        brought = warscroll.command.get(key) or read_kit([key], book, options.place)
        if key == "champion":
            effects = (e._replace(when=(Condition(key), *e.when)) for e in brought.effects)
            brought = Kit(brought.sources, tuple(effects))
        kit += brought
    return "champion" in taken, kit, defaults


def _resolve_rivals(
    kit: Kit, warscroll: Warscroll, keywords: set[str], book: Book
) -> tuple[Kit, bool]:
    """Of several legions or aspects, keep only the last in force, and add the legion to `keywords`.

    Also returns whether the warscroll belongs to another legion, which leaves it with neither.
    """
    given = [source for source in kit.sources if source.parent is None]
    legions = [source for source in given if source.kind == "legion"]
    aspects = [source for source in given if any(source.rule == r.id for r in warscroll.one_of)]
    idle = [s for rivals in (legions, aspects) for s in rivals if s.label != rivals[-1].label]
    foreign = False
    if legions:
        every = {fold(rule.name) for rule in book.rules.values() if rule.kind == "legion"}
        legion = fold(book.rules[legions[-1].rule or ""].name)
        foreign = bool(keywords & every - {legion})
        if foreign:
            idle += legions + [source for source in given if rule_number(source, book, "legion")]
        else:
            keywords.add(legion)
    effects = kit.only(lambda source: source.lineage[-1] not in idle).effects
    return Kit(kit.sources, effects), foreign


def _narrowed(effect: Effect, armament: Armament, book: Book) -> Effect:
    """Limit an effect to one weapon or round, if its rule asks and the user named none."""
    given = effect.source.lineage[-1]
    if rule_number(given, book, "one_weapon") and effect.part is None:
        effect = effect._replace(part=main_weapon(armament))
    brief = given.kind in TEMPORARY_KINDS and book.setting("commands-last") == "first round"
    once = rule_number(given, book, "once") or (brief and not rule_number(given, book, "lasts"))
    if once and not any(condition.fact == "round" for condition in effect.when):
        effect = effect._replace(when=(FIRST_ROUND, *effect.when))
    return effect


def main_weapon(armament: Armament) -> str:
    """The bearer's own melee weapon with the most Attacks times Damage."""
    worth = {
        weapon.name: weapon.columns[0].attacks.mean * weapon.columns[0].damage.mean
        for weapon in armament.weapons
        if not (weapon.missile or weapon.mount)
    }
    return max(worth, key=worth.__getitem__, default="no weapon")
