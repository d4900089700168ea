"""Which declared abilities a unit has, and what `odds` and `fight` make of those that are used."""

from __future__ import annotations

from collections.abc import Sequence

from warwright.core.errors import refuse
from warwright.core.names import fold, listed
from warwright.core.rules.effects import ANY_NUMBER, Condition, Effect, Kit
from warwright.core.rules.options import Options
from warwright.games.aos3.units.abilities import (
    CAST,
    ENHANCEMENTS,
    FREE_KINDS,
    Declared,
    keyword_conditions,
)
from warwright.games.aos3.units.keywords import fits, follows_losses
from warwright.games.aos3.units.rolls import for_the_user, is_the_users
from warwright.games.aos3.units.words import (
    ACTIONS,
    AURA,
    DEFENCE,
    ENEMY,
    HARMS,
    MORALE,
    OFFENCE,
    RETIMED,
)

_IN_COMBAT = 3
FIRST_ROUND, _OWN_TURN = Condition("round", 1, 1), Condition("own turn")
_ROLLS_AT = {
    **dict.fromkeys(("combat", "fight", "fought"), ("melee",)),
    **dict.fromkeys(("shooting", "shoot", "shot"), ("missile",)),
    **dict.fromkeys(("battleshock", "test"), ("battleshock",)),
    "targeted": ("melee", "missile"),
}
"""The rolls of a fight that come in the same phase as a moment, by the last word of its name."""
_ON_A_TABLE = (
    "arrives",
    "teleports",
    "steps",
    "free move",
    "withdraws",
    "charges",
    "piles",
    "grows",
)
_NO_STEP = {"set-up", "shot", "targeted", "charge roll", "failed test"}
"""The moments at which a fight can deal no harm and heal nobody."""
_NEVER_IN_A_FIGHT = {
    "move",
    "moved",
    "arrived",
    "enemy charged",
    "enemy moved",
    "cast",
    "unbound",
    "round's end",
}
_SLEW = Condition("slew")


def take_named(offered: Sequence[Declared], options: Options, prefix: str = "") -> list[Declared]:
    """Those that the line names. With the prefix "knows ", only spells and prayers."""
    named = []
    for each in offered:
        names = "|".join(prefix + name for name in (each.rule.name, *each.rule.aliases))
        if (not prefix or each.rule.kind in CAST) and options.take(names):
            named.append(each)
    return named


def borne(
    offered: Sequence[Declared],
    named: Sequence[Declared],
    keywords: frozenset[str],
    subfactions: Sequence[str],
    *,
    ally: bool,
    place: str,
) -> tuple[Declared, ...]:
    """Those that its line names, and those that need no picking and are for such a unit."""
    found = []
    for each in offered:
        numbers = each.rule.numbers
        is_named, subfaction = any(each is other for other in named), numbers.get("subfaction")
        is_for_it = all(fits(keywords, wanted) for wanted in numbers.get("for", ()))
        if is_named and not is_for_it and each.rule.kind not in ENHANCEMENTS:
            cause = f"{each.rule.name} is for: {listed(numbers['for'])}"
            raise refuse(place, cause, "Leave it out, or name it on such a unit.")
        is_for_it = is_for_it and not ("not_for" in numbers and fits(keywords, numbers["not_for"]))
        is_open = is_for_it and (not subfaction or fold(subfaction) in map(fold, subfactions))
        if is_named or (is_open and not each.is_picked and not (ally and _is_of_the_army(each))):
            found.append(each)
    return tuple(found)


def castable(
    abilities: tuple[Declared, ...], kit: Kit, keywords: frozenset[str]
) -> tuple[Declared, ...]:
    """Of an army's spells that are in no lore only its wizards have any, and so with prayers."""
    kits = (kit, *(each.kit for each in abilities))
    is_wizard = fits(keywords, "Wizard") or any(each.says("wizard") for each in kits)
    able = {"spell": is_wizard, "prayer": fits(keywords, "Priest")}
    return tuple(
        each
        for each in abilities
        if each.is_picked or able.get(each.rule.kind, True) or not _is_of_the_army(each)
    )


def _is_of_the_army(declared: Declared) -> bool:
    rule = declared.rule
    return rule.kind == "battle trait" or bool({"subfaction", "of_the_army"} & rule.numbers.keys())


def only_moves(declared: Declared) -> bool:
    """Whether it needs a table to have any effect, and so is idle in a fight."""
    return all(effect.word in _ON_A_TABLE for effect in declared.kit.effects)


def is_automatic(declared: Declared) -> bool:
    """Whether a fight uses it unasked: it is free, and only harms an enemy or heals its user."""
    numbers, words = declared.rule.numbers, {effect.word for effect in declared.kit.effects}
    is_limited = numbers["uses"] < ANY_NUMBER or {"one_of", "token"} & numbers.keys()
    if declared.rule.kind not in FREE_KINDS or is_limited:
        return False
    if any(map(is_the_users, declared.kit.effects)):
        return False
    if numbers["target"] == "self":
        return words <= {"heals", "mend", "leech"}
    return numbers["target"] == "enemy" and words <= set(HARMS)


def in_a_fight(declared: Declared, models: int) -> Kit:
    """An ability that is used, as the phrases of a unit whose only enemy is in front of it."""
    numbers = declared.rule.numbers
    rule, own = for_the_user(declared.rule, declared.kit.effects)
    parts = [(effect, declared) for effect in declared.kit.effects if not is_the_users(effect)]
    # A fight does not know whether the rest of the ability found its target and worked.
    is_sure = not {"roll", "test", "needs", "of_target", "only", "but"} & numbers.keys()
    parts += [(effect, declared._replace(rule=rule)) for effect in own if is_sure]
    effects = filter(None, (_in_a_fight(effect, whole, models) for effect, whole in parts))
    once = numbers["uses"] == 1 and numbers["until"] != "battle"
    timed = (e._replace(when=(FIRST_ROUND, *e.when)) if once else e for e in effects)
    return Kit(declared.kit.sources, tuple(timed))


def _in_a_fight(effect: Effect, declared: Declared, models: int) -> Effect | None:
    """None for an effect that a fight has no place for."""
    numbers, timing = declared.rule.numbers, _timing(effect, declared)
    if timing is None or effect.word == "refights" or "stacks" in numbers:
        return None
    if (
        "one_roll" in numbers
        and effect.word not in HARMS
        and any(c.fact == "die" for c in effect.when)
    ):
        return None
    if any(follows_losses(condition.fact) for condition in timing):
        return None
    if any(condition.fact == "slew" for condition in (*timing, *effect.when)):
        # A fight knows only of healing after a combat phase in which a model was slain.
        is_feast = effect.word == "heals" and numbers["target"] == "self" and timing[:1] == [_SLEW]
        feast = effect._replace(word="feast", when=(*timing[1:], *effect.when))
        return feast if is_feast and not {"roll", "test"} & numbers.keys() else None
    # A fight has no objectives, and nobody moves or arrives in it.
    if "at an objective" in numbers.get("needs", ()):
        return None
    if _NEVER_IN_A_FIGHT.intersection(numbers["when"]) or "passed across" in numbers.get(
        "needs", ()
    ):
        return None
    # A fight does not know who issued a command, or whose attacks caused a wound.
    is_of_a_command = any(moment.startswith(("issues", "receives")) for moment in numbers["when"])
    is_of_an_attack = {"wounded by it", "hit by it", "attacked by it"}.intersection(
        numbers.get("needs", ())
    )
    if is_of_an_attack or (is_of_a_command and effect.word in ACTIONS):
        return None
    if effect.word in ACTIONS and _NO_STEP.intersection(numbers["when"]):
        return None
    if "slain" in numbers["when"] and not (effect.word == "blast" and models == 1):
        return None
    if effect.word in ACTIONS:
        return None if "of_target" in numbers else _action(effect, declared, timing, models)
    if "of_target" in numbers and (
        numbers["target"] == "chosen enemy" or "on_attackers" in numbers
    ):
        return None
    only, but, target = numbers.get("only", ()), numbers.get("but", ""), numbers["target"]
    if "on_attackers" in numbers:
        timing += [Condition(AURA), *keyword_conditions("against", only, but)]
    elif target in ("friend", "enemy"):
        friends = Condition("others near", 1, 1) if "others" in numbers else Condition(AURA)
        timing += [Condition(ENEMY) if target == "enemy" else friends]
        timing += keyword_conditions("as", only, but)
    return (
        None
        if target == "unit"
        else effect._replace(when=(*timing, *numbers.get("of_target", ()), *effect.when))
    )


def _timing(effect: Effect, declared: Declared) -> list[Condition] | None:
    """What must hold of the user and of the moment. None if it is over before it could matter."""
    numbers, word = declared.rule.numbers, effect.word
    when, until = numbers["when"], numbers["until"]
    timing = [*numbers.get("requires", ()), *([Condition("charging")] if "impact" in when else [])]
    turns = {"enemy" in moment for moment in when}
    has_a_turn = len(turns) == 1 and all(moment == "hero" or " of " in moment for moment in when)
    if has_a_turn and (word in ACTIONS or until in ("phase", "turn")) and numbers["uses"] > 1:
        timing.append(_OWN_TURN._replace(unless=True in turns))
    if declared.rule.kind == "command":
        timing.append(Condition("roared", unless=True))
    if word in ACTIONS or until != "phase" or not when:
        return timing
    rolls = {roll for moment in when for roll in _ROLLS_AT.get(moment.rpartition(" ")[2], ())}
    attacks = [Condition(fact) for fact in ("melee", "missile") if fact in rolls]
    if word in OFFENCE | DEFENCE:
        return [*timing, *(attacks if len(attacks) == 1 else ())] if attacks else None
    return None if word in MORALE and "battleshock" not in rolls else timing


def _action(
    effect: Effect, declared: Declared, timing: list[Condition], models: int
) -> Effect | None:
    """Harm to the enemy, or healing. The word that a fight is given says at which step it comes."""
    numbers, word = declared.rule.numbers, effect.word
    when, target = numbers["when"], numbers["target"]
    if word in HARMS and target == "enemy":
        if declared.rule.kind not in FREE_KINDS or numbers["uses"] < ANY_NUMBER:
            timing.append(FIRST_ROUND)
        reach = Condition("distance", 0, max(_IN_COMBAT, numbers["range"]))
        wanted = keyword_conditions("against", numbers.get("only", ()), numbers.get("but", ""))
        timing += [*([reach] if when else []), *wanted]
        words = {_word_at(moment, word) for moment in when} or {word}
        if len(words) > 1 or not (word := words.pop()):
            return None
    elif target in ("self", "friend") and (word == "mend" or (word == "heals" and models == 1)):
        # Mending also returns the slain, which a lone model never has.
        word = "mend"
    elif not (word == "leech" and target == "self" and "roll" not in numbers):
        return None
    has_dice = effect.word in ("storm", "wedge") or any(c.fact == "die" for c in effect.when)
    if "roll_bonuses" in numbers or ("roll" in numbers and (has_dice or "times" in numbers)):
        return None
    # A fight rolls for each effect apart, and only for harm that it deals while the user stands.
    is_lone_harm = len(declared.kit.effects) == 1 and effect.word in HARMS and "slain" not in when
    if "test" in numbers and not is_lone_harm:
        return None
    timing += [Condition("die", numbers["roll"])] if "roll" in numbers else []
    return effect._replace(word=word, when=(*timing, *effect.when))


def _word_at(moment: str, word: str) -> str:
    """The word by which a fight deals some harm at a moment, or "" if it has none."""
    word = "blast" if word == "stomp" else word
    if moment == "slain":
        return "immolates"
    if (moment, word) == ("impact", "wedge"):
        return word
    if moment == "fought":
        step = "after its attacks"
    elif moment.endswith("battleshock") or (moment.startswith("end") and moment.endswith("combat")):
        step = "after combat"
    elif moment.endswith(("impact", "fight", "rampage", "charge", "combat")):
        step = "before combat"
    else:
        return word
    return f"{word} {step}" if f"{word} {step}" in RETIMED else ""
