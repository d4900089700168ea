"""The wordings of what an ability does.

An effect is a phrase, under a kind that says who gets it: "offence" goes to whoever makes an
attack, "defence" to its target, "either" to whichever of them the ability reaches, and "lasts" to
the unit named. One that "harms" or "acts" is done once.
"""

from __future__ import annotations

import re

from warwright.core.prose.parts import Wordings
from warwright.games.aos3.importing.prose.subjects import AMOUNT, COMMAND, ROLL

CAN = r"(?:you can |you must |you )?"
_ADD = rf"{CAN}(add|subtract) {AMOUNT}\"? (?:to |from )?(?:th(?:e|at) )?"
WOUNDS = rf"{AMOUNT} mortal wounds?"
_ROLL_NAMES = "hit|wound|save|ward|run|charge|casting|unbinding|dispelling|chanting|prayer"
_ROLLS = rf"((?:{_ROLL_NAMES})(?: (?:and |or )?(?:{_ROLL_NAMES}))*) rolls?"
_STATS = r"((?:attacks|damage)(?: and (?:attacks|damage))?) characteristics?"
CHANGE = rf"-?{AMOUNT}\+?(?: (?:instead of|rather than) '?(-?\d?d[36]|-?\d+|-)\+?'?)?"
SET = rf"an? (rend|damage|attacks|to hit|to wound) characteristic of {CHANGE}"
FLYING = r"in the same manner as (?:a )?(?:models?|units?) that can fly"
_SPELL = r"a spell(?: or (?:the (?:abilities|effects) of )?(?:an )?endless spell)?"
_IGNORE = (
    r"(?:you can )?ignore the effects? of that spell(?: or (?:the effects? of )?(?:that )?endless "
    r"spell(?:'?s? abilities)?)?"
    r" on (?:this unit|that unit|it)"
)
_AFTERWARDS = r"(?: after all of (?:its|their|this unit's) attacks have been resolved)?"
_FREE = r"without (?:(?:a|any) command points? being spent|spending (?:a|any) command points?)"

_BONUSES = {
    "run": "lasts={} to run",
    "charge": "lasts={} to charge",
    "casting": "lasts={} to cast",
    "unbinding": "lasts={} to unbind",
    "chanting": "lasts={} to chant",
    "prayer": "lasts={} to chant",
    "ward": "lasts={} to ward",
    "hit": "either={} to hit",
    "wound": "either={} to wound",
    "save": "defence={} to save",
}
_RE_ROLLS = {
    "run": "lasts=re-roll runs",
    "charge": "lasts=re-roll charges",
    "chanting": "lasts=re-roll chanting",
    "casting unbinding": "lasts=re-roll casting and unbinding",
}


def signed(verb: str, amount: str) -> str:
    return f"{'+' if verb == 'add' else '-'}{amount}"


def _rolls(written: str) -> list[str]:
    """A wizard dispels with its bonus to unbind."""
    rolls = re.findall(_ROLL_NAMES, written)
    return [roll for roll in rolls if roll != "dispelling" or "unbinding" not in rolls]


def several(effects: list[str | None]) -> str | None:
    """Effects that share all their qualifiers, which the last part holds."""
    return None if None in effects else "; ".join([*map(str, effects), "shared"])


def _bonus(verb: str, amount: str, written: str) -> str | None:
    forms = [_BONUSES.get(roll) for roll in _rolls(written)]
    return several([form and form.format(signed(verb, amount)) for form in forms])


def re_roll(failed: str, written: str, ones: str) -> str | None:
    rolls = _rolls(written)
    if rolls == ["ward"] and ones:
        return "lasts=re-roll ward 1s"
    if not {"hit", "wound", "save"}.issuperset(rolls):
        rolls = [" ".join(rolls)] if "casting" in rolls else rolls
        return None if ones else several([_RE_ROLLS.get(roll) for roll in rolls])
    form = "re-roll {} 1s" if ones else f"re-roll {failed}{{}}s"
    kinds = ["defence" if roll == "save" else "offence" for roll in rolls]
    return several([f"{kind}={form.format(roll)}" for kind, roll in zip(kinds, rolls, strict=True)])


def _stats(verb: str, amount: str, written: str) -> str | None:
    more = signed(verb, amount)
    if verb != "add":
        return None if "and" in written else f"offence={more} {written} to a minimum of 1"
    names = ("attack" if name == "attacks" and amount == "1" else name for name in written.split())
    return several([f"offence={more} {name}" for name in names if name != "and"])


def set_stats(*groups: str) -> str | None:
    changes = (groups[:3], groups[3:6], groups[6:])
    return several([f"becomes={' '.join(change)}" for change in changes if any(change)])


def mortal(amount: str) -> str:
    return "1 mortal wound" if amount == "1" else f"{amount} mortal wounds"


def _ignored(sign: str, written: str) -> str | None:
    kinds = {"hit": "offence", "wound": "offence", "save": "defence"}
    rolls = _rolls(written)
    return several([kinds.get(r) and f"{kinds[r]}=ignores {sign} modifiers to {r}" for r in rolls])


def _single_re_roll(written: str, span: str) -> str | None:
    kinds = {roll: "defence" if roll == "save" else "offence" for roll in _rolls(written)}
    return several([f"{kind}=re-roll 1 {roll} roll each {span}" for roll, kind in kinds.items()])


def _only_hit(roll: str) -> str:
    return f"defence=only hit on {roll[0]}{'+' * (roll != '6')}"


def _orders(command: str, what: str) -> str:
    return f"orders={f'issuing {command.upper()}: ' if command else ''}issues {what}"


def _free(per: str, command: str) -> str:
    return _orders(
        command, f"a free command {'once' if per == 'battle' else 'each ' + per.split()[-1]}"
    )


OF_ROLLS: Wordings = {
    r"(?:made )?(?:for|of|by) {to}": "",
    r"(?:made )?for {attacks}": "",
    r"(?:that|which) target {parties}": "at",
    r"(?:made )?(?:for|with) {arms}": "",
}
EFFECT: Wordings = {
    rf"{_ADD}{_ROLLS} {{of_rolls}}": _bonus,
    rf"{CAN}re-roll (?:any |all )?(failed )?{_ROLLS}( of 1)? {{of_rolls}}": re_roll,
    rf"{_ADD}{_STATS} of {{arms}} {{for_attacks?}}": _stats,
    rf"{_ADD}damage inflicted by (?:successful )?{{attacks}}": (
        lambda verb, n: _stats(verb, n, "damage") if verb == "add" else None
    ),
    r"improve the rend(?:er)? characteristics? of {arms} by (\d) "
    r"{for_attacks?}": "offence=+{} rend",
    r"improve the rend characteristics? (?:of|for) {attacks} by (\d)": "offence=+{} rend",
    rf"{{attacks}} ha(?:s|ve) {SET}(?: and {SET})?": set_stats,
    r"{attacks} (?:automatically (hit|wound)s?|(hit|wound)s? "
    r"automatically)(?: the target)?": "offence=auto-{}{}",
    r"(?:you can )?re-roll 1 (?:failed )?(hit|wound|save|hit or wound|hit wound or save|hit "
    r"roll or 1 wound) rolls? {of_rolls} each (phase|turn|battle)": _single_re_roll,
    r"no more than (\d) wounds (?:and/or|or|and) mortal wounds can be allocated to {to} in "
    r"the same (phase|turn)": "lasts=takes at most {} wounds each {}",
    r"no more than (\d) models? can flee from {to} as (?:a|the) result of a (?:single "
    r"|failed )?battleshock test": "lasts=only {} models flee",
    rf"if {{to}} fails a battleshock test {{also?}} {AMOUNT} (?:additional|extra|more) "
    r"models? (?:from that unit )?flees?": "lasts={} more models flee",
    r"wound rolls for {attacks} (?:always )?fail on an unmodified roll of (?:1 2 or (3)|1 or "
    r"(2)|1-([2-4]))": lambda *most: f"defence=only wounded on {int(''.join(most)) + 1}+",
    r"an unmodified (hit|wound) roll of 1-([2-4]) for "
    r"{attacks} (?:always )?fails": lambda roll, most: (
        f"defence=only {roll.replace('wound', 'wounded')} on {int(most) + 1}+"
    ),
    r"the first time {to} is slain (?:before removing (?:it|them|this unit) from (?:play"
    rf"|the battlefield) )?roll a dice ; on {ROLL} (?:this unit|it) is not slain (?:any "
    rf"remaining wounds are negated )?and you can heal (?:up to )?{AMOUNT} wounds allocated "
    r"to (?:it|them)(?: and any (?:remaining wounds|wounds that remain to be allocated to "
    r"(?:it|them)) are negated)?": (
        lambda roll, wounds: several(
            [f"lasts=escapes death on {roll}+", f"lasts=escapes with {wounds} wounds"]
        )
    ),
    r"(?:your opponent cannot re-roll|re-rolls cannot be made for) (hit|wound) rolls for "
    r"{attacks}": "defence=attackers cannot re-roll {}s",
    r"(hit|wound) rolls for {attacks} cannot be re-rolled": "defence=attackers cannot re-roll {}s",
    r"if the unmodified (hit|wound) roll for {attacks} is (?:1 or (2)|1 2 or (3)|1-([2-4])) "
    r"that attack fails(?: and the attack sequence ends)?": lambda roll, *most: (
        f"defence=only {roll.replace('wound', 'wounded')} on {int(''.join(most)) + 1}+"
    ),
    rf"{CAN}heal (?:up to )?{AMOUNT} wounds? allocated to {{to}} for each enemy model "
    r"(?:that was )?slain by (?:its|this "
    r"unit's) attacks in that phase": "acts=heals {} wounds for each model it slew",
    r"add 1 to the attacks characteristic of {arms} for each enemy model (?:that is )?within "
    r"(\d)\" of (?:this unit|it)": "offence=gains an attack for each enemy model within {} inches",
    r"save rolls cannot be made for {attacks}": "offence=ignores armour",
    r"(?:do not|you do not (?:have|need) to) subtract 1 from (?:the )?hit rolls for "
    r"{attacks} (?:when|if) (?:it|this unit) receives "
    r"the unleash hell command": "offence=shoots chargers without the penalty",
    r"(?:each time|if) a model (?:in|from) {to} would flee roll a dice ; on an? ([2-6])\+? "
    r"(?:that model|it) does not flee": "lasts=each model that would flee stays on {}+",
    r"if the unmodified battleshock roll for {to} is (?:a )?1 {if?} no models (?:from (?:it"
    r"|th\w+ unit) )?(?:will )?flee": "lasts=no models flee on a roll of 1",
    r"double the attacks characteristics? of {arms} {for_attacks?}": "offence=doubles its attacks",
    r"if the damage (?:inflicted by|characteristic of) {attacks} is (?:greater|more) than "
    r"(\d) change it to (\d)": lambda over, most: (
        f"defence=damage taken is at most {most}" if over == most else None
    ),
    r"(?:your opponent must |you must )?re-roll (?:all )?successful (hit|wound) rolls for "
    r"{attacks}": "defence=attackers re-roll successful {}s",
    r"(?:your opponent must |you must )?re-roll (?:all "
    r")?successful save rolls for {attacks}": "defence=re-rolls successful saves",
    r"(improve|worsen) the save characteristic of {to} by (\d)": "lasts=save {}s by {}",
    r"(improve|worsen) {whose} save characteristic by (\d)": "lasts=save {}s by {}",
    r"(?:you cannot heal (?:any )?wounds allocated to"
    r"|wounds cannot be healed on) {to}": "lasts=cannot be healed",
    r"wounds allocated to {to} cannot be healed": "lasts=cannot be healed",
    r"halve the number of models that flee from {to} as a "
    r"result of a failed battleshock test": "lasts=half as many models flee",
    r"if {to} fails a battleshock test {also?} halve the "
    r"number of models that flee": "lasts=half as many models flee",
    r"{attacks} can target (?:an )?enemy units? that (?:is|are) not visible to (?:it|this "
    r"unit|the attacking (?:unit|model))": "offence=shoots without sight",
    r"{attacks} only (?:successfully )?wounds?(?: the target| it)? on an unmodified wound "
    r"roll of (6|[3-5]\+)": "defence=only wounded on {}",
    r"(?:if|each time) (?:the|an) unmodified hit roll for {attacks} is (?:a )?1 the "
    rf"attacking unit suffers {WOUNDS}{_AFTERWARDS}": lambda n: (
        f"defence=returns {mortal(n)} on a hit roll of 1"
    ),
    r"(?:if|each time) (?:the|an) unmodified hit roll for {attacks} is (?:a )?1 this unit "
    rf"suffers {WOUNDS}{_AFTERWARDS}": lambda n: f"offence=suffers {mortal(n)} on a hit roll of 1",
    r"each time a wound (?:caused|inflicted) by (?:an attack made with )?a melee weapon is "
    r"allocated to {to} "
    rf"(?:and not negated )?roll a dice ; on {ROLL} the attacking unit suffers {WOUNDS}": (
        lambda roll, n: f"lasts=on a roll of {roll}+: {mortal(n)} for each melee wound it takes"
    ),
    r"halve the damage inflicted by {attacks} \(rounding up\)": "defence=halves damage taken",
    r"subtract (\d) from the damage (?:inflicted by|characteristic "
    r"of) {attacks}": "defence=-{} damage taken",
    r"subtract (\d) from the damage characteristic of (?:(melee|missile) )?weapons "
    r"that target {to}": (lambda n, kind: f"lasts={kind and kind + ': '}-{n} damage taken"),
    r"if the weapon used for an attack that targets {to} has a rend characteristic of -(1)(?: or "
    r"-(2))? "
    r"change the rend characteristic (?:for|of) that attack to '?-'?": lambda one, two: (
        f"lasts=ignores rend of {two or one}"
    ),
    rf"ignore (positive|negative) modifiers (?:to|when making) {_ROLLS} {{of_rolls}}": _ignored,
    r"ignore (?:the )?(?:benefits? of cover|cover modifier) (?:for|when making save rolls for) "
    r"{attacks}": "offence=ignores cover",
    r"the target of {attacks} does not receive the benefits? of cover": "offence=ignores cover",
    r"ignore the look out sir rule (?:for|when making) {attacks}": "offence=picks out heroes",
    r"wounds (?:and mortal wounds )?(?:caused|inflicted) by {wounder} "
    r"cannot be negated": "offence=ignores wards",
    r"when {to} is targeted by an attack if the weapon used for that attack has a rend "
    r"characteristic of -1 "
    r"change the rend characteristic for that attack to '?-'?": "lasts=ignores rend of 1",
    r"add (\d+)\" to the range characteristics? of {to} 's "
    r"missile weapons": "lasts=+{} to missile range",
    r"add (\d+)\" to the range characteristics? of missile "
    r"weapons used by {to}": "lasts=+{} to missile range",
    r"subtract (\d) from the attacks characteristic of (?:(melee|missile) )?weapons that target "
    r"{to}": (
        lambda n, kind: f"lasts={kind and kind + ': '}-{n} attacks against it to a minimum of 1"
    ),
    rf"if {{to}} fails a battleshock test {{also?}} add {AMOUNT} to the number of "
    r"models that flee": "lasts={} more models flee",
    rf"{_ADD}battleshock rolls (?:made )?for {{to}}": lambda verb, n: (
        f"lasts={signed(verb, n)} to battleshock rolls"
    ),
    r"treat charge rolls of less than (\d) for {to} as (\d)": lambda low, least: (
        f"lasts=charges at least {least}" if low == least else None
    ),
    r"the attacks characteristic of {arms} is equal to the number of models in the target unit "
    r"\(?(?:up )?to a maximum (?:attacks characteristic "
    r")?of ([12]?\d)\)?": "scales=attacks models {}",
    r"the (attacks|damage) characteristic of {arms} is equal to the number of the current battle "
    r"round": "scales={} round 5",
    r"the damage characteristic of {arms} is (\d) plus 1 for each ([2-6])\+ on a dice for each "
    r"wound (?:up )?to a maximum (?:damage characteristic )?of (\d+)": lambda least, roll, most: (
        several(
            [
                f"becomes=damage {least} *",
                f"offence=gains damage on {roll}+ for each wound of the target",
                f"offence=damage is at most {most}",
            ]
        )
    ),
    r"the attacks characteristic of {arms} is equal to the number of enemy models within (\d)\" of "
    r"the attacking model": lambda inches: several(
        [
            "becomes=attacks 0 *",
            f"offence=gains an attack for each enemy model within {inches} inches",
        ]
    ),
    r"slain models return to {to} on a (\d)\+": "acts=slain models return on {}+",
    rf"this unit repeats the (?:same|{COMMAND}) command (\d) times {{ordered?}}": (
        lambda command, times: _orders(command, f"the same command {times} times")
    ),
    r"(?:worsen|reduce) the rend characteristic of {arms} by (\d)": "offence=worsen rend by {}",
    r"(?:worsen|reduce) the rend characteristic of (?:(melee|missile) )?(?:weapons|attacks) that "
    r"target {to} by (\d)": lambda kind, n: f"lasts={kind and kind + ': '}worsen enemy rend by {n}",
    rf"{{arms}} ha(?:s|ve) {SET}(?: (?:and )?{SET})?(?: and {SET})? {{for_attacks?}}": set_stats,
    rf"{_ADD}(bravery|move)(?: characteristics?)? of {{to}}": lambda verb, amount, stat: (
        f"lasts={signed(verb, amount)} {stat}"
    ),
    rf"{CAN}(add|subtract) {AMOUNT}\"? (?:to|from) {{whose}} (bravery|move) characteristic": (
        lambda verb, amount, stat: f"lasts={signed(verb, amount)} {stat}"
    ),
    r"halve the move characteristic of {to}": "lasts=halves its move",
    r"halve {whose} move characteristic": "lasts=halves its move",
    r"halve (run|charge|run and charge) rolls (?:made )?for {to}": lambda rolls: several(
        [f"lasts=halves its {roll} rolls" for roll in _rolls(rolls)]
    ),
    r"add (\d) to {to} 's wounds characteristic": "lasts=+{} wounds",
    r"add (\d) to the wounds characteristic of {to}": "lasts=+{} wounds",
    r"only unmodified hit rolls of (5 or 6|[45]\+|6) (?:successfully )?score a hit for "
    r"{attacks}": _only_hit,
    r"only unmodified hit rolls of (5 or 6|[45]\+|6) for {attacks} (?:successfully )?score a "
    r"hit": _only_hit,
    r"add (\d+)\" to the range of (?:any )?spells cast by {to}": "lasts=+{} to spell range",
    r"ignore (?:all )?modifiers \(positive (?:and|or) negative\) (?:to|when making) save rolls for "
    r"{attacks}": "defence=ignores save modifiers",
    r"ward rolls cannot be made for wounds (?:(?:and|or) mortal wounds )?(?:caused|inflicted) by "
    r"{wounder}": ("offence=ignores wards"),
    r"ward rolls cannot be made for {to}": "lasts=has no ward",
    r"{attacks} (?:can )?only (?:scores? a hit|hits?) on an unmodified hit roll of (5 or 6"
    r"|[45]\+|6)": _only_hit,
    r"when {to} is targeted by an attack (?:worsen|reduce) the rend characteristic of that attack "
    r"by (\d)": "lasts=worsen enemy rend by {}",
    rf"the (rend|damage|attacks|to hit|to wound) characteristic of {{arms}} is (?:equal to "
    rf")?{CHANGE} "
    rf"{{for_attacks?}}": ("becomes={} {} {}"),
    r"change the (rend|damage|attacks) characteristic of {arms} to -?(\d+)": "becomes={} {} ",
    r"the first wound(?: or mortal wound)? (?:that (?:is|would be) )?(?:caused|allocated) to {to} "
    r"(?:in )?each phase is negated": ("lasts=negates the first wound each phase"),
    rf"{_ADD}damage characteristic of {{attacks}}": lambda verb, n: (
        _stats(verb, n, "damage") if verb == "add" else None
    ),
    r"the strike-(first|last) effect (?:applies|is applied) to {to}": "lasts=strikes {}",
    r"(?:do not|you do not (?:have|need) to) (?:take|make) (?:a )?battleshock tests? for {to}": (
        "lasts=no battleshock"
    ),
    rf"{CAN}re-roll (?:failed )?battleshock (?:tests|"
    rf"rolls) for {{to}}": "lasts=re-roll battleshock",
    r"if {to} receives the rally command {if?} when you roll a dice for a slain model from "
    r"th\w+ unit "
    rf"you can return 1 slain model to th\w+ unit on {ROLL} instead of (?:only )?a 6": (
        "lasts=rallies on {}+"
    ),
    r"(?:when|if) {to} receives the rally command {if?} you can return 1 slain model to (?:it|"
    r"th\w+ unit) (?:for "
    r"each|on a) ([2-5])\+ (?:that is rolled )?instead of (?:each|a) 6": "lasts=rallies on {}+",
    r"slain models cannot be returned to {to}": "lasts=cannot regain models",
    r"you can attempt (?:to|a) charge with {to} if it is within (\d+)\" of (?:the enemy|an enemy "
    r"unit) instead of 12\"": "lasts=charges from {}",
    r"roll (\d)d6 instead of 2d6 when making (?:a charge roll|charge rolls) for {to}": (
        "lasts=charges with {} dice"
    ),
    r"when making a charge roll for {to} roll (\d)d6 instead of 2d6": "lasts=charges with {} dice",
    r"when {to} (?:makes a move|moves) (?:it|they) can pass across terrain features "
    + FLYING: "lasts=crosses terrain",
    r"whenever {to} makes a pile-in move you can move it up to 6\" instead of up to 3\"": (
        "lasts=piles in 6 inches"
    ),
    r"for the purposes? of contesting objectives {to} counts? as (\d+) models": (
        "lasts=counts as {} models"
    ),
    rf"(?:if|each time) (?:the|an) unmodified save roll for {{attacks}} is (?:a )?6 the attacking "
    rf"unit suffers {WOUNDS}{_AFTERWARDS}": lambda amount: (
        f"defence=returns {mortal(amount)} on a save of 6"
    ),
    rf"(?:you can )?roll a dice each time (?:you allocate )?a (wound or )?mortal wound (?:is "
    rf"allocated )?to (?:a model in )?{{to}} ; on {ROLL} (?:(?:that|the) (?:wound or )?mortal "
    r"wound|it) is negated": lambda wounds, roll: (
        f"lasts=ward {roll}+{'' if wounds else ' against mortal wounds'}"
    ),
    rf"(?:each time|when) {{to}} is affected by {_SPELL} (?:you can )?roll a dice ; (?:if you "
    r"do so )?"
    rf"on {ROLL} {_IGNORE}": "lasts=ignores spells on {}+",
    rf"you can roll a dice each time {{to}} (?:is )?affected by {_SPELL} ; on {ROLL} {_IGNORE}": (
        "lasts=ignores spells on {}+"
    ),
    r"if (?:the effect of )?a spell or ability would slay {to} without any wounds or mortal wounds "
    rf"being (?:caused|inflicted) by the spell or ability this unit suffers {WOUNDS} instead"
    r"(?: of being slain)?": "lasts=suffers {} mortal wounds instead of being slain",
    r"if {to} fails a battleshock test {also?} only 1 model (?:(?:from|in) th\w+ unit "
    r")?(?:will flee|flees|can flee)": "lasts=only 1 model flees",
    r"you can heal up to a number of wounds allocated to {to} equal to the number of wounds and "
    r"mortal wounds "
    r"caused by those attacks that were allocated to enemy units(?: \(to a maximum of (\d+)\))?": (
        lambda most: f"acts=heals the wounds it causes up to {most or 100}"
    ),
    r"(?:if any models in|each time a model in|if a model in) {to} (?:are|is) slain(?: by an "
    r"attack made with a melee weapon| in the combat phase)? {if?} (?:(?:you can )?roll a "
    r"dice ; on an? ([2-6]\+) )?(?:those models|that model|it) can "
    r"(?:pile in and )?fight before (?:they are|it is) removed from play": (
        lambda roll: f"lasts=fights when slain{roll and ' on '}{roll}"
    ),
    r"{to} is coherent if each model i[ns] the unit is within (\d)\" horizontally of at least \d "
    r"other models? in the unit instead of 1\"": "lasts=coherent within {} inches",
    r"once per (turn|battle round|battle) this unit can issue (?:a command(?: ability)?|the "
    rf"{COMMAND} command) {{ordered?}} "
    rf"{_FREE}": _free,
    r"this unit can issue (?:a|1) command(?: ability)? (?:once )?per (turn|battle round|battle) "
    rf"{_FREE}": lambda per: _free(per, ""),
    rf"{CAN}heal (?:up to )?{AMOUNT} wounds? (?:that ha(?:s|ve) been |currently )?allocated to "
    rf"{{to}}": ("acts=heals {} wounds"),
    rf"{CAN}heal all (?:of the )?wounds allocated to {{to}}": "acts=heals 100 wounds",
    rf"{CAN}(?:either )?heal (?:up to )?{AMOUNT} wounds? allocated to {{to}} or if no wounds "
    r"(?:have "
    r"been|are) allocated (?:to )?(?:that unit|it) you can return a number (?:of )?slain models to "
    rf"(?:it|that unit) that have a combined wounds characteristic of {AMOUNT} or less": (
        lambda healed, returned: f"acts=mends {healed} wounds" if healed == returned else None
    ),
    rf"you can move {{to}} (?:up to )?{AMOUNT}\"": "acts=moves {} inches",
    rf"roll a dice if {{to}} is (?:slain|destroyed) in the combat phase ; on {ROLL} (?:this "
    r"unit|it) "
    r"can fight before it is removed from play": "lasts=fights when slain on {}+",
    rf"{CAN}inflict {WOUNDS} on {{to}}": "harms={}",
    rf"{CAN}return (?:up to )?{AMOUNT} slain models? to {{to}}": "acts=returns {} slain models",
    r"you (?:receive|gain) (\d) (?:extra |additional )?command points?": (
        "acts=gains {} command point"
    ),
    rf"{CAN}remove {{to}} from the battlefield and (?:then )?set (?:it|them) up(?: again)? "
    r"{place} {place*}": "acts=teleports",
    r"{on_a_roll}": "",
    r"{to} {predicates}": "subject",
}
