"""The wordings of what may be asked of a unit, and of the conditions that those make."""

from __future__ import annotations

import re

from warwright.core.prose.parts import Wordings
from warwright.games.aos3.importing.prose.subjects import (
    GONE,
    ITS_ATTACKS,
    KEYWORDS,
    NAMES,
    SOME,
    THIS_PHASE,
    deed_of,
    keyed,
)

_IS = r"(?:(?:is|are)(?: both| each)? )?"
_ALONE = r"(?!\s(?:units?|models?|that(?!\starget)|which|with|wholly|within)\b)"
"""Ends the words for a third unit, since any more that is said might be said of that one."""
_HAS = r"(?:with|has|have|had)"
_FOE = r"(?:the target(?: unit)?|that (?:enemy )?unit)"
_THIS_TURN = r"(?:(?:earlier )?(?:in|during) (?:th(?:e same|at|is|e)|the current) turn|this turn)"
_TRAITS = {
    r"(?:has|have|with) any wounds allocated to (?:it|them)": "WOUNDED",
    r"can fly": "FLYING",
    r"made a charge move in th(?:e same|at) turn": "CHARGING",
    r"(?:has|have|with) \d+ or more models": "{}+ MODELS",
    r"(?:has|have|with|bears|bearing) an artefact of power": "ARTEFACT",
}
"""What a rule may ask of a unit nearby as it does for a keyword."""
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5}
_MOST_MODELS, _MOST_WOUNDS = 60, 20
_ORDINAL = f"({'|'.join(_ORDINALS)})"


def _near(wholly: str, inches: str, other: str, side: str, wanted: str) -> str | None:
    return keyed(f"near={wholly}within {inches} of {other and 'another '}{side} {{}}", wanted)


def _far(inches: str, other: str, side: str, wanted: str) -> str | None:
    near = _near("", inches, other, side, wanted)
    return near and near.replace("near=", "near=unless ")


def _near_such(inches: str, other: str, side: str, wanted: str, trait: str) -> str | None:
    keyword = next(word for pattern, word in _TRAITS.items() if re.fullmatch(pattern, trait))
    keyword = keyword.format(*re.findall(r"\d+", trait))
    choices = re.split(",? (?:or an?|or|and|and/or) |, ", wanted)
    return _near(
        "", inches, other, side, " or ".join(f"{each} {keyword}".strip() for each in choices)
    )


def _near_several(wholly: str, inches: str, least: str, *whom: str) -> str | None:
    near = _near(wholly, inches, *whom)
    return near and near.replace(" of ", f" of {least}+ ", 1)


def _rounds(first: str, later: str = "", last: str = "") -> str:
    span = "+" if later else f"-{_ORDINALS[last]}" if last else ""
    return f"round=in battle round{'s' * bool(last)} {_ORDINALS[first]}{span}"


def _span(number: str, side: str) -> str:
    return {"more": f"{number}+", "less": f"0-{number}", "fewer": f"0-{number}"}.get(side, number)


_STATE: Wordings = {
    rf'{_IS}(wholly )?within (\d+)" (?:of )?(?:this unit|it|them|the attacking model|the slain '
    r"model|any (?:friendly )?"
    r"(?:units?|models?) with th(?:is|e) (?:command )?ability|a friendly (?:unit|model) with "
    r"this (?:command )?ability)": "reach={}{}",
    r'(?:is|are) more than (\d+)" away(?! from)': "beyond={}",
    rf"{_HAS} an artefact(?: of power)?|(?:bears?"
    r"|bearing) an artefact(?: of power)?": "is=ARTEFACT",
    r"(?:has|have) lost (?:half or more|at least "
    r"half) of (?:its|their) models": "own=at half strength",
    rf'{_IS}within (\d+)" of {SOME} (other )?(friendly|enemy) (?:{KEYWORDS} )?(?:units?|models?)? '
    rf"?(?:that )?({'|'.join(_TRAITS)})": _near_such,
    r'(?:is|are) (wholly )?within (\d+)"(?=[,.]|$)': "reach={}{}",
    rf"{_IS}(wholly )?within (?:the )?range(?: of (?:this unit|this ability|it"
    r"|any friendly (?:units|models) with this ability))?": "reach={}range",
    rf'{_IS}within (\d+)" of that point': "burst={}",
    rf'{_IS}within (\d)" of that (?:enemy )?(?:unit|model)': "close={}",
    r"(?:has any models that )?(?:this unit|it) passed across|(?:has|have) any models (?:that "
    r"were )?"
    r"passed across(?: by this unit)?": "own=passed across",
    rf'{_IS}more than (\d+)" (?:away )?from (?:this unit|it|the attacking '
    r"(?:unit|model))": "beyond={}",
    rf'{_IS}more than (\d+)" from and within (\d+)" of this unit': "beyond={}; reach={}",
    rf"can fly or (?:is|are) (?:an? )?{KEYWORDS}": lambda w: keyed("is=FLYING or {}", w),
    r"can fly": "is=FLYING",
    r"cannot fly": "not=FLYING",
    rf"{_HAS} a mount or (?:is|are) (?:an? )?{KEYWORDS}": lambda w: keyed("is=MOUNTED or {}", w),
    rf"{_HAS} (?:a mount|mounts)": "is=MOUNTED",
    r"(?:do(?:es)? not have|without) (?:a mount|mounts)": "not=MOUNTED",
    r"is (?:your|the|the enemy|your army's) general": "is=GENERAL",
    r"(?:has|have) not (?:yet )?fought(?: yet)? in th(?:at|is|e same) "
    r"(?:combat )?phase": "own=unless after fighting",
    rf"(?:has|have) (?:already )?fought {THIS_PHASE}": "own=after fighting",
    rf"(?:was|were|has been) (?:targeted by|the target of) {ITS_ATTACKS} {THIS_PHASE}|(?:was"
    r"|were) targeted by (?:any of )?those attacks|(?:this unit|it) (?:targeted|attacked) "
    rf"{THIS_PHASE}": "own=attacked by it",
    rf"(?:ran|(?:has|have) run) {_THIS_TURN}": "own=after running",
    rf"(?:did not|(?:has|have) not) run {_THIS_TURN}": "own=unless after running",
    rf"(?:(?:has|have) )?retreated {_THIS_TURN}": "own=after retreating",
    rf"(?:was|were|has been) set up(?: on the battlefield)? {_THIS_TURN}": "own=after arriving",
    rf"(?:has |have )?(?:made a move|moved) {_THIS_TURN}": "own=moved",
    rf"(?:has|have) had any models slain {_THIS_TURN}": "own=after losing models",
    rf"{_IS}(?:in cover|in cover or garrisoning a terrain feature)": "own=in cover",
    rf"{_IS}not in cover": "own=unless in cover",
    rf"{_IS}(?:garrisoning a terrain feature|(?:part of|in) a garrison)": "own=in a garrison",
    rf"{_IS}wholly (?:on|within|on or within|within or on) "
    rf"{SOME} terrain features?{_ALONE}": "own=wholly within 0 of terrain",
    rf"{_IS}wholly within your territory": "own=in its territory",
    rf"{_IS}wholly within (?:enemy|your opponent's) territory": "own=in enemy territory",
    rf"{_HAS} a save characteristic of ([2-6])\+(?: or (better|worse))?": lambda save, side: (
        "save=" + {"better": f"1-{save}", "worse": f"{save}+", "": save}[side]
    ),
    rf"{_HAS} a save characteristic of ([2-5])\+ or ([3-6])\+": lambda one, other: (
        f"save={one}-{other}" if int(other) == int(one) + 1 else None
    ),
    rf"{_HAS} (?:fewer|less) than (\d+) wounds allocated to (?:it|them)": (
        "own=unless at {}+ wounds suffered"
    ),
    r"(?:has|have) suffered (\d+) or more wounds": "own=at {}+ wounds suffered",
    rf"{_HAS} a wounds characteristic of at least (\d+)": "wounds={}+",
    rf"{_HAS} (more|fewer|less) models than this unit": lambda side: (
        f"numbers={'more' if side == 'more' else 'fewer'}"
    ),
    rf"{_HAS} a wounds characteristic (?:of )?(greater|more|less) than (\d+)": lambda side, n: (
        f"wounds=0-{int(n) - 1}" if side == "less" else f"wounds={int(n) + 1}+"
    ),
    rf"{_HAS} at least (\d+) models|(?:contains?|includes?) (\d+) or more models": "size={}{}+",
    rf"(?:other than|excluding) {KEYWORDS}(?: units)?": lambda wanted: keyed("not={}", wanted),
    # No unit is ever embarked, since transports are not played.
    rf"{_IS}not embarked": "no limit",
    rf"{_IS}(?:anywhere )?on the battlefield": "anywhere",
    rf"{_IS}visible to (?:this unit|it|them)": "visible",
    rf'{_IS}within 3" of {SOME} enemy (?:units?|models?){_ALONE}': "own=in combat",
    rf'{_IS}more than 3" (?:away )?from {SOME} enemy (?:units?|models?){_ALONE}': (
        "own=unless in combat"
    ),
    rf'{_IS}more than (\d+)" (?:away )?from {SOME} enemy (?:units?|models?){_ALONE}': (
        "own=unless within {} of enemy"
    ),
    rf'{_IS}(wholly )?within (\d+)" of (?:{SOME} )?(other |another )?(friendly|enemy) '
    rf"(?:{KEYWORDS}(?: units?| models?)?|units?){_ALONE}": _near,
    rf'{_IS}(wholly )?within (\d+)" of (?:the'
    rf"|your) general{_ALONE}": "near={}within {} of friendly GENERAL",
    rf'{_IS}(wholly )?within (\d+)" of the '
    rf"enemy general{_ALONE}": "near={}within {} of enemy GENERAL",
    rf'{_IS}(wholly )?within (\d+)" of ([2-9]) or more (other )?(friendly|enemy) '
    rf"(?:{KEYWORDS}(?: units)?|units){_ALONE}": _near_several,
    rf'{_IS}(?:more than|not within) (\d+)" (?:(?:away )?from|of) {SOME} (other )?(friendly|enemy) '
    rf"(?:{KEYWORDS}(?: units?| models?)?|units?|models?){_ALONE}": _far,
    rf'{_IS}(wholly )?within (\d+)" of {SOME} '
    rf"objectives?{_ALONE}": "own={}within {} of an objective",
    rf'{_IS}(wholly )?within (\d+)" of {SOME} terrain features?{_ALONE}': (
        "own={}within {} of terrain"
    ),
    rf"{_IS}contesting an objective (?:that )?you control": "own=within 6 of held objective",
    rf'{_IS}(wholly )?within (\d+)" of an objective (?:that '
    r")?you control": "own={}within {} of held objective",
    rf'{_IS}(wholly )?within (\d+)" of {SOME} overgrown terrain features? or (?:friendly )?'
    r"(?i:awakened wyldwoods?)(?: in your army)?": "own={}within {} of overgrown terrain",
    r"(?:has )?destroyed (?:an|any|1 or more) enemy units? in that "
    r"(?:combat )?phase": "own=after destroying a unit",
    rf"{_IS}contesting (?:an objective|any objectives)": "own=within 6 of an objective",
    rf"{_IS}not (?:an? )?{KEYWORDS}(?: units?)?": lambda wanted: keyed("not={}", wanted),
    rf"(?:is|are) (?:an? )?(?:enemy )?{KEYWORDS}(?: units?)?": lambda w: keyed("is={}", w),
    rf"(?:does|do) not have the {KEYWORDS} keywords?": lambda wanted: keyed("not={}", wanted),
    rf"{_HAS} the {KEYWORDS} keyword": lambda wanted: keyed("is={}", wanted),
    rf"{_HAS} a wounds characteristic of (\d+)\+": "wounds={}+",
    rf"{_HAS} a wounds characteristic of (\d+)(?: or (more|less))?": (
        lambda number, side: f"wounds={_span(number, side)}"
    ),
    rf"{_HAS} a wounds characteristic of 1 or 2": "wounds=1-2",
    rf"(?:only )?{_HAS} (\d+)(?: or (more|less|fewer))? models?": (
        lambda number, side: f"size={_span(number, side)}"
    ),
    rf"{_HAS} (more|fewer|less) than (\d+) models": lambda side, number: (
        f"size={_span(str(int(number) + (1 if side == 'more' else -1)), side)}"
    ),
    rf"{_HAS} (?:between |from )?(\d+)(?: and | to |-)(\d+) models": "size={}-{}",
    rf"{_HAS} (?:any|1 or more|at least 1) wounds? (?:currently )?allocated "
    r"to (?:it|them)": "wounded",
    rf"{_HAS} (\d+) or more wounds allocated to (?:it|them)": "own=at {}+ wounds suffered",
    rf"{_HAS} no wounds allocated to (?:it|them)": "own=unless wounded",
    rf'{_IS}not within (\d+)" of {SOME} enemy (?:units?|models?){_ALONE}': lambda inches: (
        "own=unless in combat" if inches == "3" else f"own=unless within {inches} of enemy"
    ),
    r"(?:(?:has |have )?(?:made|finished|completed)|makes) a charge(?: move)?(?: (?:earlier )?in "
    r"th(?:e same|at) turn| this "
    r"turn)"
    r"|(?:has )?charged (?:in th(?:e same|at)|this) turn": "charged",
    r"(?:(?:has|have) not made|did not make) a charge move (?:in th(?:e same|at)|this) turn|did "
    r"not "
    r"charge in th(?:e same|at) turn": "not charged",
    r"(?:(?:has|have) not (?:made a move|moved)|did not (?:make a move|move)) "
    r"in th(?:e same|at|is) turn|(?:has )?remain(?:s|ed) stationary in th(?:e same|at) turn"
    r"|(?:has|have) not made a normal move run retreat(?:ed)? or (?:made a )?charge move in "
    r"th(?:e same|at) turn": ("own=unless moved"),
    r"(?:did not (?:move|make a move)|remained stationary) in (?:the|your) (?:preceding"
    r"|previous|last) "
    r"movement phase": ("own=unless moved"),
    rf"(?:includes?|contains?|has) (?:any|an?|1 or more|at least 1) {NAMES}": "includes={}",
    rf"{_IS}(?:armed with|carries) {NAMES}": "armed={}",
    r"(?:is )?(?:part of|included in) an? ([\w'\s-]+?) army": "army={}",
    r"(?:is )?(?:part of|included in) your army": "anywhere",
    r"\(excluding (?:their )?mounts\)": "rider",
}
_LIMIT: Wordings = {r"{state}": "", r"(?:and |but )?(?:that|which)|and|but {state}": ""}
_CONDITION: Wordings = {
    r"{who} {state} {limit*}": "about",
    r"there are (\d+) or more models in the target unit": "foe=against {}+ models",
    r"there are (\d+)(?:-| to )(\d+) models in the target unit": "foe=against {}-{} models",
    r"(?:there are )?(\d+) or more wounds (?:are |have been )?(?:currently )?allocated to "
    r"this unit": "user=at {}+ wounds suffered",
    r"no wounds (?:are|have been) (?:currently )?allocated to this unit": "user=unless wounded",
    r"any wounds (?:or mortal wounds )?(?:were|have been) allocated to (?:this unit|it) "
    rf"{THIS_PHASE}(?: and not negated)?": "user=after taking wounds",
    r"any models (?:in|from) this unit (?:were|have "
    rf"been) slain {_THIS_TURN}": "user=after losing models",
    r"no models (?:in|from) this unit (?:were|have "
    rf"been) slain {_THIS_TURN}": "user=unless after losing models",
    rf"(?:any|an?|1 or more) (friendly|enemy) {KEYWORDS}(?: units?)? (?:has|have) been "
    rf"{GONE}(?: (?:in|during) the battle)?(?=[,.]|$)": lambda side, wanted: keyed(
        f"user=after the loss of {side} {{}}", wanted
    ),
    rf"(?:the model picked to be )?(the enemy|your) general has been {GONE}": lambda whose: (
        f"user=after the loss of {'friendly' if whose == 'your' else 'enemy'} GENERAL"
    ),
    r"(?:there are )?no (other )?(friendly|enemy) "
    rf'(?:{KEYWORDS}(?: units| models)?|units|models) (?:are )?within (\d+)" of (?:this unit|it)': (
        lambda other, side, wanted, inches: (
            (far := _far(inches, other, side, wanted))
            and far.replace("near=", "user=").replace("within 3 of enemy", "in combat", not wanted)
        )
    ),
    r"there are ([2-9]) or more (other )?(friendly|enemy) "
    rf'(?:{KEYWORDS}(?: units)?|units) within (\d+)" of (?:this unit|it)': (
        lambda least, other, side, wanted, inches: keyed(
            f"user=within {inches} of {least}+ {other and 'another '}{side} {{}}", wanted
        )
    ),
    r"any models in the target(?: unit)? (?:were|have "
    rf"been) slain {_THIS_TURN}": "foe=against those after losing models",
    r"any models (?:in|from) this unit have been slain(?=[,.]|$)": "user=below full strength",
    r"the weapon used(?: for that attack)? has {of_a_weapon}": "",
    r"it is your turn": "user=own turn",
    r"it is (?:the enemy|your opponent's) turn": "user=unless own turn",
    r"there are (\d+) or more models in this unit": "user=with {}+ models",
    rf"the number of models in {_FOE} is (greater|less) than the number of models in this unit": (
        lambda side: f"versus={'outnumbered' if side == 'greater' else 'outnumbering'}"
    ),
    rf"the number of models in this unit is (greater|less) than the number of models in {_FOE}": (
        lambda side: f"versus={'outnumbering' if side == 'greater' else 'outnumbered'}"
    ),
    rf"(?:this unit|it) has (more|fewer) models than {_FOE}": (
        lambda side: f"versus={'outnumbering' if side == 'more' else 'outnumbered'}"
    ),
    r"(?:you make an|the) unmodified charge roll (?:of|(?:(?:made )?for (?:this unit|it) )?"
    rf"(?:{_THIS_TURN} )?(?:is|was)) (?:an? )?(\d+)(?:\+| or more)(?: for this unit)?(?: "
    rf"{_THIS_TURN})?": "user=on a charge roll of {}+",
    r"the unmodified casting roll (?:for this spell )?(?:was|is) (?:an? )?(\d+)\+"
    r"(?: and this spell is not unbound)?": "cast=on an unmodified casting roll of {}+",
    r"there (?:is|are) {who}": "about",
    rf"you picked an? (?:unit of )?{KEYWORDS}(?: "
    r"unit)?": lambda wanted: keyed("picked={}", wanted),
    rf"at least half of the models in this unit are armed with {NAMES}": "gear={}",
    r"the (?:casting|chanting) roll (?:for this (?:spell|prayer) )?(?:was|is) (?:an? )?"
    r"(\d+)(?:\+| or more)": "cast=on a casting roll of {}+",
    rf"(?:any|1 or more|an?) (?:enemy )?(?:{KEYWORDS} )?(?:(models?|units?) )?(?:were|was|are|is|"
    rf"ha(?:ve|s) been) ({GONE[3:-1]}) by {ITS_ATTACKS} {THIS_PHASE}": (
        lambda *said: (deed := deed_of(*said)) and f"user={deed}"
    ),
}
_IF: Wordings = {
    r"(?:if|while|whilst|as long as|in(?= this unit made)) {condition} {and_condition*}": "if",
    r"(?:if|while) {condition} or {other_condition}": "or",
    r"unless {condition}": "unless",
    r"unless {condition} or {other_condition}": "nor",
    rf"(?:in|during) the {_ORDINAL}( and subsequent)? battle rounds?": _rounds,
    rf"(?:from|starting (?:from|in|with)) (?:the start of )?the {_ORDINAL} battle round(?: "
    r"onwards?| on)?": lambda first: _rounds(first, "+"),
    rf"(?:in|during) the {_ORDINAL} (?:and|or) {_ORDINAL} battle rounds?": lambda first, last: (
        _rounds(first, "", last) if _ORDINALS[last] == _ORDINALS[first] + 1 else None
    ),
    r"(?:in|during) your (?:own )?turn(?=,|$)": "round=own turn",
    r"(?:in|during) (?:the enemy|your opponent's) turn": "round=unless own turn",
}
_PER: Wordings = {
    r"for every (\d+) models in this unit": lambda n: (
        f"per={n} {_MOST_MODELS} with #+ models" if int(n) > 2 else None
    ),
    r"for every (\d+) models in the target unit": lambda n: (
        f"per={n} {_MOST_MODELS} against #+ models" if int(n) > 2 else None
    ),
    r"for (?:each|every) (?:(\d) wounds|wound) (?:that (?:is|are|ha(?:s|ve) been) )?(?:currently )?"
    r"allocated to (?:this unit|it)": lambda n: (
        f"per={n or 1} {_MOST_WOUNDS} at #+ wounds suffered"
    ),
    rf"for each (other )?(friendly|enemy) (?:{KEYWORDS}(?: unit)?|unit) (?:that is )?"
    r'within (\d+)" of (?:this unit|it)': lambda other, side, wanted, inches: keyed(
        f"per=1 9 within {inches} of #+ {other and 'another '}{side} {{}}", wanted
    ),
}
"""Each gives the step of a count, how far it is followed, and the prefix for reaching a number."""

CONDITION_SLOTS: dict[str, Wordings] = {
    "state": _STATE,
    "limit": _LIMIT,
    "condition": _CONDITION,
    "other_condition": {r"(?:if|while) {condition}": "", r"{condition}": "", r"{state}": "same"},
    "and_condition": {r"and {condition}": ""},
    "if": _IF,
    "per": _PER,
    "of_a_weapon": {
        r"a damage characteristic of (\d)(?: or (more|less))?": lambda n, side: (
            f"weapon=against Damage {_span(n, side)}"
        ),
        r"a rend characteristic of -(\d)(?: or (better))?": lambda n, more: (
            f"weapon=against Rend {n}{more and '+'}"
        ),
        r"a rend characteristic of '?-'?|no rend": "weapon=against Rend 0",
    },
}
