"""The wordings of who, how far, with what, when and for how long."""

from __future__ import annotations

import re

from warwright.core.prose.parts import Wordings

AMOUNT = r"(\d?d[36](?:\+\d)?|\d{1,2})"
ROLL = r"(?:an? )?([2-6])\+?"
FAR = 1000
"""A range that covers the battlefield."""
_KEYWORD = r"[A-Z][A-Z-]*(?:'[A-Z]+|'(?=\s[A-Z]))*"
_RUN = rf"{_KEYWORD}(?:\s{_KEYWORD})*"
KEYWORDS = rf"({_RUN}(?:(?: or an? | or | and | and/or |,\s){_RUN})*)"
COMMAND = (
    r"(all-out attack|all-out defence|rally|redeploy|at the double|forward to victory|unleash hell"
    r"|inspiring presence)"
)
_NO_UNIT = re.compile(
    r"WYLDWOOD|LOONSHRINE|SHIPWRECK|GNAWHOLE|HERDSTONE|GNARLMAW|NEXUS|GRAVESITE|TERRAIN|SCENERY"
    r"|ENDLESS|INVOCATION|\bBEARER|MUSICIAN|DRUMMER|HORNBLOWER"
)
"""Keywords of things that no battle has as units, so that a rule about them would never act."""
_CLAUSE = (
    "that|if|while|when|unless|until|target|targets|within|by|against|which|in|for|on|is|are|but|"
    "it|to|with|as|at|after|during|then|only|once|per|can|cannot|excluding|friendly|enemy|each|"
    "other|this|units?|models?|has|have|add|improve|subtract|worsen|you|instead|used|scores?|"
    "attacks?|wholly|causes?|inflicts?|re-roll|melee|missile|mounts?|made|characteristics?|"
    "automatically|makes|receives|does|no|halve"
)
"""Words that no weapon's name has, and that would hide a condition in one."""
_NAME = rf"(?!(?:{_CLAUSE}|and|or)(?![\w-]))[a-z'][\w'-]*"
NAMES = rf"({_NAME}(?: (?:and |or )?{_NAME})*)"
SOME = r"(?:an?|any|all|each|1 or more)"
_PHASES = "(hero|movement|shooting|charge|combat|battleshock)"
THIS_PHASE = r"(?:earlier )?(?:in|during) th(?:e same|at|is|e)(?: combat| shooting)? phase"
ITS_ATTACKS = (
    r"(?:wounds (?:that were )?(?:caused|inflicted) by )?(?:(?:this unit's|its) attacks"
    r"|(?:an attack|(?:any )?attacks) made by (?:this unit|it)|this unit)"
)
GONE = r"(?:slain|destroyed)"


def keywords(written: str) -> str | None:
    """A list of keywords, any one of which will do."""
    if _NO_UNIT.search(written):
        return None
    return re.sub(r",? (?:or an?|or|and|and/or) |, ", " or ", written)


def keyed(meaning: str, written: str) -> str | None:
    wanted = keywords(written)
    return None if wanted is None else meaning.format(wanted).strip()


def _group(other: str, side: str, written: str, noun: str) -> str | None:
    wanted = keywords(written)
    if wanted is None or not (wanted or noun):
        return None
    several = "several" * (noun or written).lower().endswith("s")
    found = [f"side={side or 'any'}", other and "other", wanted and f"is={wanted}"]
    return "; ".join(filter(None, [*found, "models" * noun.startswith("model"), several]))


def deed_of(wanted: str, noun: str, verb: str) -> str | None:
    """A unit that is slain, as a hero may be said to be, is destroyed."""
    is_model = noun.startswith("model") or (not noun and verb == "slain")
    fact = "after slaying {}" if is_model else "after destroying " + ("{}" if wanted else "a unit")
    return keyed(fact, wanted)


def _after_a_deed(when: str, wanted: str, noun: str, verb: str = "destroyed") -> str | None:
    # It acts once after all the attacks, and so cannot count the slain of a larger unit.
    is_one = noun or verb == "destroyed" or re.search("HERO|MONSTER|WIZARD|PRIEST", wanted)
    deed = deed_of(wanted, noun, verb) if is_one and (wanted or noun) else None
    return deed and f"{'first time; ' * ('first' in when)}deed={deed}"


def _moment(edge: str, whose: str, phase: str) -> str:
    owner = "your" if whose == "your" else "any" if whose in ("the", "each", "any") else "the enemy"
    if not edge:
        return f"during={owner} {phase} phase"
    return f"when={edge.replace('beginning', 'start')} of {owner} {phase} phase"


_WHO: Wordings = {
    r"(?:(?:each |the |all )?models? (?:in|from) )?this unit": "who=self",
    r"the attacking (?:unit|model)|the attacker": "who=attacker",
    r"the caster(?: of that spell)?|the (?:WIZARD|unit) that (?:cast|attempted to cast) "
    r"(?:it|that spell)": "who=target",
    rf"that (?:enemy |friendly )?{_RUN} or {_RUN}": "who=target",
    r"(?:that|the) (?:enemy |friendly )?model": "who=model",
    r"(?:(?:the )?models in )?(?:(?:that|the|(?:each of )?those) (?:enemy |friendly )?"
    rf"(?:units?(?: you picked| that receives? the command)?|{_RUN}(?: units?)?)|(?:the|that) "
    r"target(?: unit)?(?: of th(?:e|at) attack)?)": "who=target",
    r"it|they|them": "who=it",
    r"{group} {limit*}": "who=group",
}
_GROUP: Wordings = {
    rf"(?:{SOME} )?(?:different )?(other |another )?(?:(friendly|enemy) ?)?(?:{KEYWORDS} ?)?"
    r"(units?|models?)?(?<!\s)": _group,
}
_WEAPONS: Wordings = {
    r"(?:an? |the |any )?(melee|missile) weapons?": "kind={}",
    r"(?:an? |the |any )?(?:(?:melee|missile) (?:weapons? )?(?:and|or) (?:melee|missile) "
    r")?weapons?": "kind",
    r"that weapon|those weapons": "one_weapon",
    NAMES: "weapons={}",
}
_ARMS: Wordings = {
    r"{owner} {weapons} {riders?}": "",
    r"{weapons} used by {by} 's mounts?": "mount",
    r"{by} 's mount's {weapons}": "mount",
    r"{weapons} (?:that are |which are )?(?:used|wielded|carried) by {by} {riders?}": "",
    r"{weapons}": "",
}
_OF_AN_ATTACK: Wordings = {
    r"(?:made )?by {by} 's mounts?": "mount",
    r"(?:that are |that is )?(?:made )?by {by} {riders?}": "",
    r"(?:that are |that is )?(?:made )?(?:with|by|using) {arms}": "",
    r"(?:that|which) targets?|targeting {parties}": "at",
    r"(?:made )?against {parties}": "at",
    r"(?:made )?(?:with|by) (?:an? )?(melee |missile )?weapons? (?:that ha(?:s|ve)|with) "
    r"{of_a_weapon}": lambda kind: f"kind={kind.strip()}; attacks",
}
_ATTACKS: Wordings = {
    r"(?:an? |any |all |each |the )?(?:successful )?attacks? {of_an_attack} {of_an_attack*}": "",
    r"(?:an? )?(combat|melee) attacks? {of_an_attack*}": "kind=melee; attacks",
    r"(?:an? )?(shooting|missile) attacks? {of_an_attack*}": "kind=missile; attacks",
    r"{owner} attacks {of_an_attack*}": "",
    r"those attacks": "one_weapon",
    r"{arms} attacks {of_an_attack*}": "",
}
_UNTIL: Wordings = {
    r"until (?:the (?:start|beginning) of your (?:next )?|your "
    r"next )hero phase|until (?:the (?:start"
    r"|beginning) of )?your next turn": "until=your next hero phase",
    r"(?:until the end of|for the rest of|in|during|for) (?:th(?:at|is)(?: \w+)?|the(?: same)?) "
    r"phase"
    r"|until the start of the next phase|this phase": "until=end of the phase",
    r"(?:until the end of|for the rest of|in) (?:the|that|this|your) turn|(?:during )?th(?:at|is) "
    r"turn": "until=end of the turn",
    r"(?:until the end of|for the rest of|in(?= that)) (?:the|that|this)(?: current)? (?:battle "
    r")?round": ("until=end of the round"),
    r"until (?:the (?:start|beginning) of )?your next (movement"
    r"|shooting|charge|combat) phase": "until=your next {} phase",
    r"(?:until the end of|for the rest of) the (?:battle|game)": "until=end of the battle",
    r"(?:until the end of|for the rest of) the combat phase": "until=the combat phase",
    r"(?:in|until the end of) the (?:following|next) (combat )?phase": "until=following {}",
}
_FOUGHT = r"(?:after |once )?all of (?:its|is|their|this unit's) attacks have been resolved"
_WHEN: Wordings = {
    r"(?:at the (start|beginning|end) of|in|during) "
    rf"(?:each of )?(your|the|each|any|the enemy|your opponent's) {_PHASES} phases?": _moment,
    r"at the end (?:of )?your movement phase": "when=end of your movement phase",
    r"at the (start|end) of (?:a|any|each) phase": "when={} of any phase",
    rf"at the (start|end) of (your|the|your opponent's|the enemy) {_PHASES} phase (?:and|or) at "
    r"the "
    rf"(start|end) of (your|the|your opponent's|the enemy) {_PHASES} phase": lambda *said: (
        f"{_moment(*said[:3])} and {_moment(*said[3:]).removeprefix('when=')}"
    ),
    r"after (?:a|each) model (?:in|from) this unit (?:finishes|makes) a charge move": "each model",
    r"at the (start|end) of (?:each|the|a|any) battle round": "when={} of the round",
    r"at the start of the (?:first battle round|battle(?! round))(?: before determining "
    r"(?:who has|which player (?:has|takes)) the first turn)?"
    r"|after deployment(?! but| and)": "when=after deployment",
    r"at the (start|end) of (?:each of )?(your|each|the|any|the enemy|your opponent's) turns?": (
        lambda edge, whose: _moment(edge, whose, "hero" if edge == "start" else "battleshock")
    ),
    r"(?:each time|if|when|after) this unit (?:successfully )?unbinds a spell": "unbinds",
    r"(?:each time|if|when|after) this unit successfully casts a spell (?:that|and (?:it"
    r"|that spell)) is not unbound": "when=after it casts",
    rf"(the first time|each time|when|if) (?:an?|any) (?:enemy )?(?:{KEYWORDS} )?(?:(unit) )?is "
    rf"({GONE[3:-1]}) by {ITS_ATTACKS}": _after_a_deed,
    rf"(the first time|each time|when|if) this unit destroys an enemy (?:{KEYWORDS} "
    r"?)?(unit)?(?<!\s)": (_after_a_deed),
    r"(?:after|if|when|each time) {group} (?:finishes|ends) a normal move run or retreat "
    r"{limit}": "moved by",
    r"after (?:deployment|(?:both )?armies (?:are|have been) set up|set up is complete) (?:but|"
    r"and) before the first battle round"
    r"(?: begins)?": "when=after deployment",
    r"(?:immediately )?(?:after|when|each time|whenever) (?:this unit|it) (?:makes|has made|"
    r"finishes|has finished|completes) a charge move": ("when=after it charges"),
    r"after this unit (?:makes|has made|finishes) (?:a|its) normal move(?: or (?:a )?run| runs? "
    r"or retreats?)?": ("when=after it moves"),
    r"after this unit (?:makes|has made|finishes) (?:a normal move run or charge move|a move"
    r"|any kind of move|moved)|after this "
    r"unit (?:moves|has moved)": "when=after it moves and after it charges",
    r"after this unit (?:is|has been) set up on the battlefield for "
    r"the first time": "when=after it is set up",
    r"after this unit (?:shoots|has shot)|each time this unit "
    rf"shoots {_FOUGHT}": "when=after it shoots",
    r"(?:immediately )?(?:after this unit (?:has fought|fights)|(?:each time|when) this unit "
    r"fights(?=,? "
    r"after"
    r"|,? once))(?: for the first time in (?:a|that|the) (?:combat )?phase| in a combat phase "
    rf"for the first time)?(?: (?:and )?{_FOUGHT})?"
    rf"|{_FOUGHT}": "when=after it fights",
    r"after this unit (?:makes a pile-in move|piles in)|(?:each time|when) this unit "
    r"(?:fights|is picked to fight)": "when=before it fights",
    r"(?:if|when) this unit is (?:slain|destroyed) before (?:removing (?:it|the model|this unit)"
    r"|(?:it|the model|this unit) is removed) from (?:play|the battlefield)": (
        "when=when it is slain"
    ),
    r"(?:each time|if|when) a model (?:in|from) this unit is slain by an attack made with a melee "
    r"weapon"
    r"(?: before (?:(?:it|th\w+ (?:slain )?model) is removed|removing (?:it|th\w+ model)) from "
    r"play)?(?: if that model is within "
    r'3" of the attacking unit)?': "a model is slain",
    r"once per (battle|turn|phase)(?! round)": "once={}",
    r"once per battle round": "once=round",
    r"(?:after|if|when|each time) {group} (?:finishes|ends|makes) a "
    r"charge move {limit}": "charged by",
    r"when you pick this unit to (fight|shoot)": "when=before it {}s",
    r"each time an enemy model is slain by (?:an attack made by this unit|this unit's "
    r"attacks|this unit)": "for each slain",
    r"at the end of th(?:e|at) phase": "phase end",
    r"(?:when|each time) this unit (?:is picked to shoot"
    r"|shoots(?=, you can (?:say|declare)))": "when=before it shoots",
    r"when you pick {group} {limit*} to (fight|shoot)": "picked to={}",
    r"when {group} {limit*} is picked to (fight|shoot)": "picked to={}",
    rf"(?:when|if|each time) this unit issues the {COMMAND} command to {{group}} {{limit*}} "
    rf"{{in_a_phase?}}": "issues={}",
    rf"(?:when|if|each time) this unit receives the {COMMAND} command "
    rf"{{in_a_phase?}}": "receives={}",
}

SLOTS: dict[str, Wordings] = {
    "who": _WHO,
    "group": _GROUP,
    "parties": {r"{who} (?:and|or)(?: by| for)? {who}": "", r"{who}": ""},
    "by": {r"{parties}": "by"},
    "to": {r"{parties}": "to"},
    "owner": {r"{by} 's": "", r"its|their|his|her": "its"},
    "whose": {r"{to} 's": "", r"{its}": "to"},
    "its": {r"its|their": "who=it"},
    "weapons": _WEAPONS,
    "riders": {r"\(?excluding (?:those of )?(?:its |their |any )?mount(?:'?s)?\)?": "rider"},
    "arms": _ARMS,
    "of_an_attack": _OF_AN_ATTACK,
    "attacks": _ATTACKS,
    "in_a_phase": {rf"in the {_PHASES} phase": "in={}"},
    "until": _UNTIL,
    "when": _WHEN,
}
