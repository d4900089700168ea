"""The wordings of the steps in using an ability, and the sentences that all the parts make."""

from __future__ import annotations

from functools import cache

from warwright.core.prose.parts import Parser, Wordings
from warwright.games.aos3.importing.prose.conditions import CONDITION_SLOTS
from warwright.games.aos3.importing.prose.predicates import ON_A_ROLL, SUBJECT_FIRST
from warwright.games.aos3.importing.prose.subjects import AMOUNT, KEYWORDS, NAMES, SLOTS, keywords
from warwright.games.aos3.importing.prose.wordings import (
    CAN,
    EFFECT,
    OF_ROLLS,
    signed,
)

_SAYING = (
    r"(?!.*\b(?:instead|either|if|whether|or|until|when|while|unless|but|reserve|each)\b)"
    r"[a-z'\s-]+"
)
"""Words that announce an ability, and hold no rule."""
_FOREGOES = (
    r"instead of (?:attacking|making (?:any )?attacks) with (?:its|this unit's) (melee|missile) "
    r"weapons"
)
_SLAYING = {
    "greater than": "beating",
    "equal to or greater than": "reaching",
    "at least": "reaching",
}

_PLACE: Wordings = {
    r"(?:anywhere )?on the battlefield|anywhere|and": "",
    r"(?:that is )?more than (\d+)\" (?:away )?from (?:all|any) enemy "
    r"(?:units|models)": "from_enemies={}",
    r"wholly within (\d+)\" of this unit": "within={}; of=user",
    r"wholly within (\d+)\" of (?:the|a|any) (?:battlefield edge|edge of the battlefield)": (
        "within={}; of=edge"
    ),
    r"wholly within (\d+)\" of (?:a|any) terrain features?": "within={}; of=terrain",
    r"wholly within (\d+)\" of (?:an|any) objectives?": "within={}; of=objective",
    rf"wholly within (\d+)\" of (?:a|any) friendly {KEYWORDS}(?: units?)?": lambda inches, wanted: (
        keywords(wanted) and f"within={inches}; of={keywords(wanted)}"
    ),
}
_POOL: Wordings = {
    r"(?:(?:a|1) dice for each model|a number of dice equal to the number of models) in the "
    r"target unit "
    r"(?:that (?:is|are) )?within range(?: "
    r"of th(?:e|at) attack)?": "dice=for each enemy model in range",
    r"(?:a dice|1 dice) for each model (?:in|from)|a number of dice equal to the number of models "
    r"in "
    r"{who} {limit?}": "models=1",
    r"(?:a|1) dice for each model in {who} {across}": "models=1",
    r"(\d?d[36]) dice": "times={}",
    r"([2-4]) dice (?:for )?each model in {who}": "models={}",
    r"a number of dice equal to the (?:unmodified )?charge roll(?: for that charge move)?": (
        "times=charge roll"
    ),
    r"a number of dice equal to the ((?:unmodified )?casting roll)": "times={}",
    r"a number of dice equal to (?:the wounds characteristic of that (?:enemy )?unit|that unit's "
    r"wounds characteristic)": "times=wounds of the target",
    r"([2-9]|\d\d) dice(?: for this unit)?": "times={}",
    r"a number of dice equal to (\d\d?)": "times={}",
    r"(?:a|1) dice(?: for this unit| for each(?! \w))?": "dice=a die",
    r"([23])d6": "dice={} dice",
}
_STEP: Wordings = {
    r"(?<=instead,\s)pick 1 enemy unit within range(?= and roll)": "of a bypass",
    rf"{CAN}pick (?:up to )?{AMOUNT} {{group}} {{limit*}} {{purpose?}}": "pick={}",
    rf"{CAN}pick {{group}} {{limit*}}": "pick=1",
    rf"{CAN}pick (?:1|a) point on the battlefield {{limit*}}": "point",
    r"pick 1 of (?:this unit's|the) (?:melee )?weapons?(?: this unit is armed with)?": "weapon",
    rf"{CAN}roll {{pool}} for (?=each)each {{group}} {{limit*}}": "roll for each",
    rf"{CAN}roll {{pool}}": "roll",
    rf"{CAN}roll {{pool}} {{most}}": "roll",
    r"if the (unmodified )?(?:casting|chanting) roll (?:was|is) (?:an? )?(\d+)(?:\+| or more) "
    rf"{CAN}pick (?:up to )?{AMOUNT} {{group}} {{limit*}} instead of (?:only )?1": (
        lambda bare, roll, count: (
            f"more targets={count} on a{bare and 'n'} {bare}casting roll of {roll}+"
        )
    ),
    r"if both players can move units before the first battle round begins they must roll off and "
    r"the winner chooses who moves their units first|(?:these dice rolls|each of these rolls) "
    r"(?:are|is) (?:referred to as|called) [a-z\s-]+ rolls?": "aside",
    r"if this unit has more than 1 model roll to determine if mortal wounds are "
    r"(?:caused|inflicted) "
    r"after each model (?:finishes|completes) its charge move but do not allocate the mortal "
    r"wounds "
    r"until (?:after )?all of the models in (?:this|the) unit have (?:moved|finished their charge "
    r"moves)": "aside",
    r"(?:you can (?:only )?use this ability|this ability can (?:only )?be used)(?: only)? once "
    r"per (battle|turn|phase)(?! round)": "once={}",
    r"this ability (?:has no effect on|does not affect) units that can fly": "except=FLYING",
    r"(?:the range of )?this spell must be measured from this unit even if an ability would allow "
    r"you to measure it from elsewhere": "aside",
    r"(add|subtract) (\d) (?:to|from) (?:the|each|that) (?:dice )?roll {if}": lambda verb, n: (
        f"bonus={signed(verb, n)}"
    ),
    r"you can heal (?:up to )?1 wound (?:that has been )?allocated to this unit for each mortal "
    r"wound "
    r"(?:that was )?(?:caused|inflicted|allocated)(?: by this (?:spell|ability))? (?:\(and not "
    r"negated\)|(?:that is|and) not negated)(?: by this (?:spell|ability))?": "drain",
    r"this unit can be included in an? [\w\s,-]+ army|you can still use the army's allegiance "
    r"abilities even though this unit is not from the army's faction; however this unit does not "
    r"benefit from them": "aside",
    r"do not use the attack sequence for {attacks}": "bypass",
    r"you can use this command ability {when} {when_or_if*}": "command",
    r"(?:the|that) unit that receives the command must be|the command must be received by {group} "
    r"{limit*}": "receiver",
    rf"only (?:an? )?{KEYWORDS}(?: unit)? can carry out this (?:monstrous rampage|heroic action)": (
        lambda wanted: keywords(wanted) and f"for={keywords(wanted)}"
    ),
    r"any (?:excess|further wounds) (?:wounds )?(?:and mortal wounds )?are (?:negated"
    r"|ignored)(?: and have no effect)?": "aside",
    r"th(?:is|at) unit must receive the command|the command must be received by this unit": "aside",
    rf"the command can only be issued by (?:a model in )?this unit(?:'s {NAMES})?|this unit must "
    r"issue the command": "aside",
    r"(?:during deployment )?instead of setting up {to} on the battlefield you can place "
    r"(?:it|this "
    r"unit) to 1 side and say [\w'\s-]+ (?:as a reserve unit|in reserve)": "reserve",
    r"you can set up 1 (?:reserve )?unit [\w'\s-]+ for each [\w'\s-]*unit you have (?:already "
    r")?set up "
    r"on the battlefield": "half",
    r"you can set (?:up this unit|(?:it|this unit) up|up (?:1 or more|any) (?:of the |friendly )?"
    r"(?:reserve )?units (?:that are )?(?:in|on) [\w'\s-]+?(?= on the battlefield)) {place} "
    r"{place*}": ("arrive"),
    rf"{CAN}(?:say|declare) {_SAYING}": "aside",
    rf"{CAN}(?:say|declare) (?:that )?(?:this unit|it) will (?:(?!instead|if |or "
    rf"|until)[a-z'-]+ ){{1,6}}{_FOREGOES}": "for {} attacks",
    r"(?:th(?:is|e) effect(?: of this ability)? is|these effects are) cumulative": "cumulative",
    r"(?:the same|an?) (?:enemy |friendly )?unit cannot (?:be affected by|benefit from) this "
    r"ability more than once(?: per battle)?": "once only",
    r"only this unit can carry out this (?:monstrous rampage|heroic action)|you can carry "
    r"out this heroic action with this unit instead of any other heroic action you can carry "
    r"out with (?:this unit|it)": "aside",
    r"it stomps": "one_of=Stomp",
    r"(?:each|that|the|its|this) effect lasts {until}": "lasting",
    r"make a (?:separate )?wound (?:roll )?and (?:a )?save roll for each hit|nothing happens"
    r"|(?:this unit|the slain model) is then removed from (?:play|the battlefield)": "aside",
    r"you can carry out this monstrous rampage with this unit instead of any other monstrous "
    r"rampage you can carry out with this unit": "aside",
    r"this (?:ability|spell|prayer) (?:has no effect on|does not affect) "
    rf"{KEYWORDS}(?: units)?": lambda wanted: keywords(wanted) and f"except={keywords(wanted)}",
    r"this ability (?:has no effect on|does not affect) attacks made by (?:a|this unit's) "
    r"mounts?": "riders only",
    r"(?:(?:the same|an?) (?:enemy |friendly )?unit cannot (?:be affected by|benefit from|be "
    r"picked to benefit from)|you "
    r"cannot pick the same unit (?:to benefit from|with)) (?:this|the [\w'\s-]+) (?:ability|spell|"
    r"prayer) more than once (?:per|in the same) (?:hero )?(?:turn|phase)": "once each",
}
_OPENER: Wordings = {
    r"if (?:th(?:is|e) spell is )?(?:successfully )?cast|if (?:th(?:is|e) prayer is "
    r")?answered|then": "",
    r"(?:if|when) (?:you do|it does|they do)(?: so|(?=,))|if it is(?=,)": "",
    r"{when}": "",
    r"{until}": "",
    r"on an? (?:roll of )?(\d\d?\+|[1-6](?:-[2-6])?)": "die={}",
    _FOREGOES: "for {} attacks",
    r"instead of (?:piling in and )?attacking(?=,)": "for melee attacks",
    r"instead of (?:shooting with this unit|(?:making "
    r"(?:any )?)?shooting(?: attacks)?)": "for missile attacks",
    r"on an? (?:roll of )?([2-5]) or more": "die={}+",
    r"on an? (?:roll of )?([1-5]) or ([2-6])": lambda low, high: (
        f"die={low}-{high}" if int(high) == int(low) + 1 else None
    ),
    r"if any wounds (?:caused|inflicted) by {wounder} (?:in that phase )?(?:are|were) allocated "
    r"to {group} {limit*} {unnegated*}": "wounded by",
    r"if any {wounder} scores? a hit(?: on| against) {group} {limit*} {unnegated*}": "hit by",
    r"if any {wounder} scores? a hit {unnegated*}": "hit by",
    r"for each (?:(?:[a-z]+ ){0,2}roll of )?([2-6](?:\+|-[3-6])?)": "each={}",
    rf"if the (?:dice )?(?:roll|score|result|total) (?:is )?({'|'.join(_SLAYING)}) (double "
    r")?(?:th(?:at|e) "
    r"(?:enemy )?(?:model|unit|target|[A-Z]+)'s (wounds|bravery|save) characteristic|the "
    r"(wounds|bravery|save) "
    r"characteristic of that (?:enemy )?(?:unit|model))": lambda test, double, one, other: (
        f"test={_SLAYING[test]} {double}{one or other}"
    ),
    r"if the (?:dice )?roll is (?:equal to or greater than|at least) (\d\d?)\+?": "die={}+",
    r"if the (?:dice )?(?:roll|result|score|total) is (?:an? )?(\d\d?\+|6|1)": "die={}",
    r"(?:if|when|each time) (?:the|an) unmodified (hit|wound) roll (?:for|of) {wounder} (?:is|"
    r"was) (?:an? )?(6|[2-5]\+) {and_condition*}": ("trigger={} {}"),
    r"if the (?:dice )?roll is (equal to or )?(less|greater) than the number of (models in that "
    r"(?:enemy )?unit|the current battle round)": lambda equal, side, what: (
        f"count={side} {'round' if 'round' in what else 'models'} {int(bool(equal))}"
    ),
    r"for each {group} {limit*} (?=roll )": "every",
    r"if the hit roll for {wounder} is (6|[3-5])(?:\+| or more)": "trigger=modified hit {}+",
    r"if the wound roll for {wounder} is (6|[3-5])(?:\+| or more)": "trigger=modified wound {}+",
    r"(?:each time|if) you (?:make|roll) a (hit|wound) roll of (6|[3-5])(?:\+| or more) for "
    r"{wounder}": "trigger=modified {} {}+",
    r"if {attacks} scores a hit": "trigger=hit 1+",
    r"if {attacks} {aimed}": "trigger=aimed",
    r"if {attacks} wounds the target": "trigger=wound 1+",
    r"instead of (?:making|picking this unit to make) a normal move( or retreat(?:ing)?)?"
    r"(?: with this unit)?": "for a move={}",
    r"instead": "of a bypass",
    r"however|also": "",
    r"{if}": "",
}
_CLOSER: Wordings = {
    r"{until}": "",
    r"{if}": "",
    r"{per} {most_bonus?}": "",
    rf"instead(?: of (?:-?{AMOUNT[1:-1].replace('|', '|-?')})\+?)?": "instead",
    r"{when}": "",
}
_CLAUSE: Wordings = {r"{step}": "", r"{step} {when}": "step first", r"{effect} {closer*}": "clause"}


@cache
def parser() -> Parser:
    return Parser(
        **SLOTS,
        **CONDITION_SLOTS,
        sentence={r"{opener*} {clause} {next_clause*}": ""},
        next_clause={
            r"(?:and|but)(?: then)?|then {opener*} {clause}": "",
            r"(?<=,\s)(?=add|subtract|improve|worsen) {clause}": "",
        },
        opener=_OPENER,
        closer=_CLOSER,
        clause=_CLAUSE,
        step=_STEP,
        pool=_POOL,
        across={r"that passed across (?:(?:a|any) models? in )?that (?:enemy )?unit": "across"},
        most_bonus={r"\(?(?:up )?to a maximum (?:bonus )?of \+(\d)\)?": "most={}"},
        most={r"\(?(?:up )?to a maximum of (\d\d?)(?: dice)?\)?": "most={}"},
        place=_PLACE,
        effect=EFFECT,
        on_a_roll=ON_A_ROLL,
        predicate=SUBJECT_FIRST,
        predicates={r"{predicate}": "", r"{predicate} and {predicate}": ""},
        of_rolls=OF_ROLLS,
        aimed={r"targets {parties}": "at"},
        wounder={r"{attacks}": "attacks", r"{arms}": "attacks"},
        unnegated={
            r"in that phase|and (?:are |were )?not negated": "",
            r"after (?:all of )?(?:those|its) attacks have been resolved": "",
            r"and that (?:enemy )?(?:unit|model|[A-Z]+) has not been (?:slain|destroyed)": "",
        },
        purpose={r"to be [a-z]+ed": ""},
        also={r"{limit}": "also"},
        for_attacks={r"for {attacks}": ""},
        ordered={r"to {who}": "at"},
        when_or_if={r"{when}": "", r"{if}": ""},
    )
