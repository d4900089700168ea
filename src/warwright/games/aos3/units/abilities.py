"""The `[[abilities]]` that a design or an army declares: spells, prayers, commands and the rest.

Each becomes a `Rule` whose `numbers` are those of a built-in ability, so battles play both alike.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from math import inf
from typing import Any, NamedTuple

from warwright.core.errors import InputError, quoted, refuse
from warwright.core.fields import REQUIRED, Fields
from warwright.core.names import did_you_mean, fold, listed
from warwright.core.rules.book import Book, Rule
from warwright.core.rules.effects import Condition, Effect, Kit, Source
from warwright.core.rules.kits import read_kit
from warwright.core.rules.unplayed import WHOLE_RULE
from warwright.core.units.designs import Design
from warwright.dice.notation import ONE, ZERO, Dice
from warwright.games.aos3.units.futility import check_use, check_user
from warwright.games.aos3.units.keywords import PLACES
from warwright.games.aos3.units.rolls import (
    for_the_user,
    is_of_the_user,
    is_the_users,
    read_die,
    roll_keys,
    stat_roll,
)
from warwright.games.aos3.units.words import ACTIONS, HARMS

CAST = ("spell", "prayer")
ENHANCEMENTS = ("trait", "artefact", "mount trait")
KINDS = ("ability", *CAST, "command", "heroic action", "rampage", "battle trait", *ENHANCEMENTS)
FREE_KINDS = ("ability", "battle trait", *ENHANCEMENTS)
SUMMONED = ("endless spell", "invocation")
PHASES = ("hero", "movement", "shooting", "charge", "combat", "battleshock")
EVENTS = {
    "after deployment": "set-up",
    "start of the round": "round",
    "end of the round": "round's end",
    "your hero phase": "hero",
    "before it moves": "move",
    "after it moves": "moved",
    "before it shoots": "shoot",
    "after it shoots": "shot",
    "after it is set up": "arrived",
    "after a short charge roll": "charge roll",
    "after it charges": "impact",
    "after an enemy charges": "enemy charged",
    "after an enemy moves": "enemy moved",
    "after it casts": "cast",
    "after it unbinds": "unbound",
    "before it fights": "fight",
    "when it is targeted": "targeted",
    "after it fights": "fought",
    "when it is slain": "slain",
    "when it fails battleshock": "failed test",
}
"""What `when` may say besides the start or end of a phase, and the battle's name for each."""
EACH_TIME = ("enemy moved", "cast", "unbound")
"""The moments at which a free ability may be used again within a phase."""
ANYWHERE = 1000
MOST_ABILITIES = 500
MOST_STACKS = 20

_EDGE_OF_A_PHASE = re.compile(
    rf"(?:(start|end) of )?(your|the enemy|enemy|the|any) ({'|'.join(PHASES)}) phase"
)
_AFTER_A_COMMAND = re.compile(
    rf"after it (issues|receives) (.+?)(?: in the ({'|'.join(PHASES)}) phase)?"
)
_SINGLE = ("self", "friend", "other friend", "enemy", "chosen enemy")
_ALL = {"all friends": "friend", "all other friends": "other friend", "all enemies": "enemy"}
_EVERYONE = "all other units"
_UNTIL = {
    "end of the phase": "phase",
    "end of the turn": "turn",
    "end of the round": "battle round",
    "your next hero phase": "round",
    **{f"your next {phase} phase": f"next {phase}" for phase in PHASES[1:5]},
    "end of the battle": "battle",
}
_NEEDS = (
    *("in combat", "not in combat", "wounded", "charged", "wizard", "passed across"),
    *("wounded by it", "hit by it", "attacked by it", "yet to fight", "nearest", "at an objective"),
)
_OWN_MOMENT = {"spell": [], "prayer": [], "heroic action": ["heroic"], "rampage": ["rampage"]}
_OF_A_USE = ("once_per", "uses", "until", "roll", "times", "needs", "requires", "stacks")
_PLACES = ("user", "edge", *PLACES, "other overgrown terrain")
_HEALS = re.compile(r"\bheals (?=\S+ wounds?$)", re.IGNORECASE)


class SetUp(NamedTuple):
    """Where an ability sets a unit up."""

    from_enemies: int = 9
    within: int = ANYWHERE
    of: str = ""
    """It is wholly within so far of the "user", an "edge", "terrain", or a friend's keywords."""
    half: bool = False
    """Whether no more units may be in reserve by it than are deployed."""


class Declared(NamedTuple):
    rule: Rule
    kit: Kit
    """Its effects as they act on whoever it is used on. The first source is its own."""

    @property
    def source(self) -> Source:
        return self.kit.sources[0]

    @property
    def is_used(self) -> bool:
        """Whether it is used at some moment, and is not always in force."""
        return "when" in self.rule.numbers

    @property
    def is_picked(self) -> bool:
        """Whether a unit has it only if its line names it."""
        return self.rule.kind in ENHANCEMENTS or "lore" in self.rule.numbers

    def answers_to(self, name: str) -> bool:
        return fold(name) in map(fold, (self.rule.name, *self.rule.aliases))


def read_abilities(fields: Fields, book: Book, weapons: Sequence[str] = ()) -> tuple[Declared, ...]:
    tables = fields.tables("abilities")
    if len(tables) > MOST_ABILITIES:
        raise fields.refuse("abilities", f"is past the limit of {MOST_ABILITIES}")
    found: dict[str, Declared] = {}
    for table in tables:
        if declared := _read_offer(json.dumps(table.record, default=str), book):
            table.allow(*table.record)
        else:
            declared = _read(table, book, weapons)
        if found.setdefault(declared.rule.id, declared) is not declared:
            raise table.refuse("name", "is that of an earlier ability", "Give each its own.")
    return tuple(found.values())


@lru_cache(maxsize=4096)
def _read_offer(written: str, book: Book) -> Declared | None:
    """All the heroes of a catalogue offer the same enhancements, lores and battle traits.

    Returns None for any other ability, and for one that needs its design to be read or refused.
    """
    fields = Fields(json.loads(written), "")
    try:
        if fields.text("kind", "") not in (*ENHANCEMENTS, "battle trait") and not fields.has(
            "lore"
        ):
            return None
        declared = _read(fields, book, ())
        fields.close()
    except InputError:
        return None
    return None if "summons" in declared.rule.numbers else declared


def _read(fields: Fields, book: Book, weapons: Sequence[str]) -> Declared:
    name, kind = fields.text("name"), fields.choice("kind", (*KINDS, *SUMMONED), "ability")
    reference, unplayed = fields.text("reference", ""), fields.text("unplayed", "")
    texts = [_HEALS.sub("heals itself of ", text) for text in fields.texts("effects")]
    texts += ["summons a unit"] if fields.has("summons") else []
    if bool(texts) == (unplayed == WHOLE_RULE):
        cause = 'cannot go with unplayed = "all"' if texts else "is missing"
        fix = f'List its phrases, or else write unplayed = "{WHOLE_RULE}".'
        raise fields.refuse("effects", cause, fix)
    numbers: dict[str, Any] = {"declared": True}
    rule = Rule(
        f"own:{fold(name)}", name, kind, fields.text("summary", ""), reference,
        "derived" if reference else "house", aliases=fields.texts("aliases"), numbers=numbers,
    )  # fmt: skip
    kit = _of_one_rule(rule, read_kit(texts, book, fields.where("effects"), weapons), unplayed)
    bearer = _keywords(fields, "for")
    numbers |= _given(
        {"for": [bearer] if bearer else None, "subfaction": fields.text("subfaction", "")},
        not_for=_keywords(fields, "not_for"),
        lore=kind in CAST and fields.yes("lore"),
        one_weapon=fields.yes("one_weapon"),
        of_the_army=fields.yes("of_the_army"),
    )
    if kind in (*CAST, *SUMMONED):
        value = "casting_value|answer_value"
        most = 6 if kind in ("prayer", "invocation") else 20
        numbers["casting_value"] = fields.whole(value, 2, most, REQUIRED if texts else 0)
    if texts and kind in SUMMONED:
        effects = _summoned_spell(fields, numbers, kit.effects)
    elif texts and (kind in _OWN_MOMENT or kind == "command" or fields.has("when")):
        effects, roll = read_die(fields, numbers, kit.effects, is_cast=kind in CAST)
        numbers |= _timing(fields, kind, book) | _aim(fields, book) | _given(roll=roll)
        numbers |= _given(test=stat_roll(fields, roll))
        numbers |= roll_keys(fields, numbers, effects, book)
        numbers |= _by_weapons(fields, numbers, weapons)
        theirs = [effect for effect in effects if not is_the_users(effect)]
        check_use(fields, kind, numbers, theirs)
        numbers |= _given(optional_target=fields.yes("optional_target"))
        check_user(fields, numbers, *for_the_user(rule, effects))
        numbers |= _implied(fields, numbers, {effect.word for effect in theirs}, book)
        if numbers["target"] == "chosen enemy":
            effects = tuple(map(_against_the_chosen, effects))
    else:
        effects = _standing(fields, kit.effects)
    return Declared(rule, Kit(kit.sources, effects))


def _given(more: dict[str, Any] | None = None, **numbers: Any) -> dict[str, Any]:
    """Code asks whether a key is among a rule's numbers, so those that say nothing are left out."""
    return {key: value for key, value in {**(more or {}), **numbers}.items() if value}


def _of_one_rule(rule: Rule, kit: Kit, unplayed: str) -> Kit:
    """The phrases become the rule's own effects, and the named rules come with it."""
    if unplayed == WHOLE_RULE:
        return Kit((Source(rule.name, kind="ignored"),))
    own = Source(rule.name, kind=rule.kind, declared=rule)
    renewed: dict[Source | None, Source] = {None: own}
    for source in kit.sources:
        renewed[source] = replace(source, parent=renewed[source.parent]) if source.rule else own
    rest = [Source(f"{rule.name} ({unplayed})", kind="ignored")] if unplayed else []
    effects = tuple(effect._replace(source=renewed[effect.source]) for effect in kit.effects)
    return Kit((*dict.fromkeys(renewed.values()), *rest), effects)


def _timing(fields: Fields, kind: str, book: Book) -> dict[str, Any]:
    """When it is used, how often, and for how long."""
    if kind in _OWN_MOMENT:
        when = _OWN_MOMENT[kind]
    else:
        if not fields.raw("when"):
            raise fields.refuse("when", "names no moment", 'Write the like of "your hero phase".')
        when = [moment for text in fields.texts("when") for moment in _moments(fields, text, book)]
    usual = "phase"
    if kind in CAST:
        usual = "round"
    elif when[:1] in (["set-up"], ["round"]):
        usual = "battle" if when[0] == "set-up" else "battle round"
    elif kind in _OWN_MOMENT or any(
        m.startswith(("end", "impact", "moved", "arrived")) for m in when
    ):
        usual = "turn"
    once_per = fields.choice("once_per", ("phase", "turn", "battle", "target"), "phase")
    times = fields.whole("uses", 1, 20, 1 if once_per == "battle" else inf)
    numbers = {"when": when, "until": _UNTIL.get(fields.choice("until", _UNTIL, ""), usual)}
    return numbers | _given(
        uses=times,
        one_of=fields.text("one_of", ""),
        once_each=fields.yes("once_each") or once_per == "target",
        unlimited=once_per == "target",
        army_limit=fields.whole("army_limit", 1, 20, 0),
        stacks=fields.whole("stacks", 2, MOST_STACKS, 0),
        token=fields.yes("token"),
        once_a_turn=once_per == "turn",
        shared=fields.yes("per_army"),
        per_army=fields.yes("per_army") or kind in (*CAST, "command", "rampage"),
        compulsory=kind not in (*_OWN_MOMENT, "command") and fields.yes("compulsory"),
    )


def _moments(fields: Fields, text: str, book: Book) -> list[str]:
    if event := EVENTS.get(text.lower()):
        return [event]
    if found := _EDGE_OF_A_PHASE.fullmatch(text.lower()):
        whose = [word for word in ("your", "enemy") if word in found[2]] or ["your", "enemy"]
        return [f"{found[1] or 'start'} of {each} {found[3]}" for each in whose]
    if found := _AFTER_A_COMMAND.fullmatch(text.lower()):
        command = book.named(found[2])
        if not command or command.kind != "command":
            cause = f"names {quoted(found[2])}, which is no built-in command"
            raise fields.refuse("when", cause, 'Write the like of "after it issues Rally".')
        return [f"{found[1]} {fold(command.name)} {found[3] or ''}".strip()]
    usual = (
        '"start of your combat phase", "end of the enemy charge phase", "start of any hero phase"'
    )
    fix = f"Write the like of {usual}, or {listed([quoted(event) for event in EVENTS], 'or')}."
    raise fields.refuse("when", f"cannot be {quoted(text)}", did_you_mean(text, EVENTS, fix))


def _aim(fields: Fields, book: Book) -> dict[str, Any]:
    """On whom it is used, and what must be true of them and of its user."""
    written = fields.choice("target", (*_SINGLE, *_ALL, _EVERYONE), "self")
    target = "other unit" if written == _EVERYONE else _ALL.get(written, written)
    numbers: dict[str, Any] = {"target": target.removeprefix("other ")}
    if target != "self":
        half = written in _SINGLE[1:4] and fields.raw("targets", "") == "half"
        count = Dice(plus=ANYWHERE - 1) if half else ONE
        count = fields.dice("targets", 20, ONE) if written in _SINGLE[1:4] and not half else count
        if min(count.chances) < 1:
            raise fields.refuse("targets", "could be none", "Write 1 or more, or dice such as D3.")
        numbers["most_targets"] = max(count.chances) if written in _SINGLE else ANYWHERE
        numbers["range"] = fields.whole("range", 1, ANYWHERE, ANYWHERE)
        numbers |= {"visible": fields.yes("visible")} if fields.has("visible") else {}
        only, but = _keywords(fields, "keywords"), _keywords(fields, "except")
        numbers |= _given(
            half=half,
            only=only and [only],
            but=but,
            others=target.startswith("other"),
            burst=fields.whole("burst", 1, 24, 0) if written == "enemy" and count == ONE else 0,
            wholly=fields.yes("wholly"),
            target_dice=count if count.sides else None,
            on_attackers=target == "enemy" and fields.yes("on_attackers"),
            in_range_only=fields.yes("models_in_range"),
        )
    needs = tuple(need for need in fields.texts("needs") if need in _NEEDS)
    fixes = {
        "needs": f'Use {listed(_NEEDS, "or")}, or a prefix about the target, such as "in cover".',
        "requires": 'Write a prefix about its user, such as "charging" or "unless in combat".',
    }
    asked: dict[str, tuple[Condition, ...]] = dict.fromkeys(fixes, ())
    for key, fix in fixes.items():
        for text in (each for each in fields.texts(key) if key != "needs" or each not in needs):
            condition = book.vocabulary.condition(text)
            if not (condition and is_of_the_user(condition.fact)):
                raise fields.refuse(key, f"cannot be {quoted(text)}", fix)
            asked[key] += (condition,)
    return numbers | _given(needs=needs, requires=asked["requires"], of_target=asked["needs"])


def _by_weapons(fields: Fields, numbers: dict[str, Any], weapons: Sequence[str]) -> dict[str, Any]:
    names = fields.texts("by_weapons")
    for name in (each for each in names if each not in weapons):
        fix = did_you_mean(name, weapons, "Name a weapon of this design.")
        raise fields.refuse("by_weapons", f"names {quoted(name)}, which it does not carry", fix)
    if names and {"hit by it", "wounded by it"}.isdisjoint(numbers.get("needs", ())):
        raise fields.refuse("by_weapons", "has no need to narrow", 'Add needs = ["wounded by it"].')
    return _given(by_weapons=names)


def _implied(
    fields: Fields, numbers: dict[str, Any], words: set[str], book: Book
) -> dict[str, Any]:
    """The numbers that follow from its effect words."""
    is_picked = numbers["target"] != "self" and numbers["most_targets"] < ANYWHERE
    if "compulsory" in numbers and is_picked:
        raise fields.refuse("compulsory", "needs a target that nobody picks", "Leave it out.")
    needs = [*numbers.get("needs", ())]
    needs += ["not in combat"] if words & {"steps", "free move", "charges"} else []
    needs += ["in combat"] if words & {"withdraws", "fights", "piles"} else []
    found = _given(needs=tuple(needs))
    if words & {"teleports", "arrives", "summons", "grows"}:
        found["set_up"] = _set_up(fields.table("set_up", {}), arrives="arrives" in words)
    found |= {"arcs": fields.whole("arcs", 1, 24)} if "arcs" in words else {}
    return found | ({"summons": _summoned(fields, book)} if "summons" in words else {})


def _against_the_chosen(effect: Effect) -> Effect:
    chosen = Condition("chosen")
    is_settled = chosen in effect.when or is_the_users(effect)
    return effect if is_settled else effect._replace(when=(chosen, *effect.when))


def _keywords(fields: Fields, key: str) -> str:
    if "," in (written := fields.text(key, "")) and written.isupper():
        fix = 'Write "HERO or MONSTER" for either, and "HERO MONSTER" for both.'
        raise fields.refuse(key, "has a comma between its keywords", fix)
    return written


def _set_up(fields: Fields, *, arrives: bool) -> SetUp:
    of = fields.text("of", REQUIRED if fields.has("within") else "")
    if of and of not in _PLACES and of.islower():
        fix = did_you_mean(of, _PLACES, f"Write {listed(_PLACES, 'or')}, or keywords in capitals.")
        raise fields.refuse("of", f"cannot be {quoted(of)}", fix)
    if arrives and of == "user":
        raise fields.refuse("of", "cannot be a user that is in reserve", "Name a keyword.")
    within = fields.whole("within", 1, ANYWHERE, REQUIRED if of else ANYWHERE)
    return SetUp(fields.whole("from_enemies", 3, 30, 9), within, of, fields.yes("half_at_most"))


def _summoned(fields: Fields, book: Book) -> Design:
    """A built-in unit by its name, or a design that is written out in a table."""
    if not isinstance(written := fields.raw("summons"), str):
        table = fields.table("summons")
        table.allow(*table.record)
        return Design(book.game, table.text("name"), fields.where("summons"), table.record)
    if design := book.design(written):
        return design
    fix = did_you_mean(written, [each.name for each in book.designs], "Write its keys as a table.")
    raise fields.refuse("summons", f"names {quoted(written)}, which is no built-in unit", fix)


def _standing(fields: Fields, effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
    """The effects of an ability that is always in force. With a target it is an aura."""
    if action := next((effect for effect in effects if effect.word in ACTIONS), None):
        cause = f"{quoted(action.source.label)} does something once, and does not say when"
        raise refuse(fields.where("when"), cause, 'Add the like of when = "your hero phase".')
    if any(map(is_the_users, effects)):
        cause = 'has "user:", which is for an ability that is used on a target'
        raise fields.refuse("effects", cause, "Leave that prefix out.")
    is_aimed = fields.text("target", "") in _SINGLE[1:]
    if key := next(filter(fields.has, _OF_A_USE), "target" if is_aimed else None):
        cause = "is for an ability that is used, and this does not say when"
        raise fields.refuse(key, cause, 'Add the like of when = "your hero phase".')
    target = fields.choice("target", ("self", *_ALL), "self")
    if target == "self":
        return effects
    who = {"all friends": "aura", "all other friends": "others", "all enemies": "enemy"}[target]
    inches = fields.whole("range", 1, ANYWHERE, ANYWHERE)
    reach = Condition(f"{who} {'wholly' if fields.yes('wholly') else 'near'}", inches, inches)
    wanted = keyword_conditions("as", [_keywords(fields, "keywords")], _keywords(fields, "except"))
    return tuple(effect._replace(when=(reach, *wanted, *effect.when)) for effect in effects)


def _summoned_spell(
    fields: Fields, numbers: dict[str, Any], effects: tuple[Effect, ...]
) -> tuple[Effect, ...]:
    """An endless spell or an invocation harms those near it, and its other effects are an aura."""
    if any(effect.word in ACTIONS and effect.word not in HARMS for effect in effects):
        raise fields.refuse("effects", "can only deal harm or last", "Name the rest in `unplayed`.")
    whom = fields.choice("target", ("all enemies", "all friends", "all units"))
    only, but = _keywords(fields, "keywords"), _keywords(fields, "except")
    inches, how = fields.whole("range", 1, ANYWHERE), "wholly" if fields.yes("wholly") else "near"
    numbers |= {"when": [], "range": inches, "moves": str(fields.dice("moves", 40, ZERO))}
    numbers |= {"set_up": fields.whole("set_up", 3, ANYWHERE), "reaches": whom, "until": "battle"}
    numbers |= _given(only=only and [only], but=but, roll=fields.whole("roll", 2, 6, 0))
    sides = ["aura"] * (whom != "all enemies") + ["enemy"] * (whom != "all friends")
    wanted = keyword_conditions("as", [only], but)
    auras = (
        effect._replace(when=(Condition(f"{side} {how}", inches, inches), *wanted, *effect.when))
        for effect in effects
        for side in sides
        if effect.word not in HARMS
    )
    return (*(effect for effect in effects if effect.word in HARMS), *auras)


def keyword_conditions(prefix: str, only: Iterable[str], but: str) -> tuple[Condition, ...]:
    """What the keys `keywords` and `except` ask, as prefixes "as" or "against"."""
    wanted = [Condition(f"{prefix}:{each}") for each in only if each]
    return (*wanted, *([Condition(f"{prefix}:{but}", unless=True)] if but else []))
