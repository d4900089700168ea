"""The wordings of who has an effect and when, and which conditions can be played on which effects.

A "when" with bars in it holds if any of its pieces does.
"""

from __future__ import annotations

import re

from warwright.core.prose.parts import Wordings
from warwright.games.whfb6.importing.prose.terms import (
    IT,
    IT_OR_UNIT,
    TESTS,
    kinds_of_test,
    list_of,
    meanings_in,
)

_MISSILES = (
    r"(?:(?:all|any) )?(?:normal and magical )?(?:enemy )?(?:missiles?|shooting|ranged)"
    r"(?: attacks?| fire| weapons| hits)?"
)
_MELEE = r"(?:close combat|hand[\s-]to[\s-]hand(?: combat)?)"
_BLOWS = r"(?:attacks?|weapons?|hits|wounds|damage)"
_THOSE = r"(?:models?|units?|creatures?|enem(?:y|ies)|opponents?|targets?|troops|foes?|anything)"
_OPPONENTS = {
    r"(?:high|dark|wood|night|black|savage|forest|chaos) (?:elves|dwarfs|goblins|orcs)|lizardmen|"
    r"tomb kings|vampire counts": "against those named {}",
    r"dwar(?:fs?|ves)": "against Dwarfs",
    r"el(?:f|ves)": "against Elves",
    r"greenskins?": "against Orcs|against Goblins",
    r"orcs?": "against Orcs",
    r"goblins?": "against Goblins",
    r"skaven": "against Skaven",
    r"humans?": "against Humans",
    r"undead": "against the Undead",
    r"da?emon(?:s|ic)?": "against Daemons",
    r"(?:(?:forces|followers|servants) of )?chaos": "against Chaos",
    r"large targets?": "against large targets",
    r"characters?": "against characters",
    r"cavalry|mounted (?:models|troops|opponents|enemies)": "against cavalry",
    r"infantry": "against infantry",
    r"monsters?": "against monsters",
    r"swarms?": "against swarms",
    r"chariots?": "against chariots",
    r"war ?machines?": "against war machines",
    r"wizards?|spellcasters?": "against wizards",
    r"man[\s-]sized": "against man-sized",
    rf"flyers|flying|{_THOSE} (?:that|which|who) (?:can )?fl(?:y|ies)|"
    r"targets with the fly special ability": "against flyers",
    rf"{_THOSE} on foot": "against models on foot",
    rf"fear[\s-]causing|{_THOSE} (?:that|which|who) causes? fear(?: or terror)?": (
        "against those who cause fear"
    ),
    rf"{_THOSE} (?:with|that ha(?:s|ve)) (?:more than 1 wound|2 or more wounds)"
    r"(?: on (?:their|its) profile)?|multi[\s-]wound": "against 2+ wounds",
}
_ATTACKS = {
    rf"(?:non[\s-]?magical|mundane) {_BLOWS}": "unless against magical attacks",
    r"(?:spells (?:and|or) )?magic(?:al)? (?:attacks?|damage)(?: (?:and|or) spells)?": (
        "against magical attacks"
    ),
    rf"(?:flaming|fire(?:[\s-]based)?) {_BLOWS}": "against flaming attacks",
}
_EACH = r"(?:(?:all|any|an?|the) )?(?:enemy )?(?:{})(?: " + _THOSE + ")?"
OPPONENTS = list_of(_EACH.format("|".join(_OPPONENTS)))
_ANY = list_of(_EACH.format("|".join((*_OPPONENTS, *_ATTACKS))))
_KINDS = {
    "cavalry": "mounted",
    "undead": "undead",
    "daemon(?:s|ic)?": "daemonic",
    "wizards?": "as a wizard",
}
"""The kinds of model that an aura can pick out."""
_OF_STRENGTH = (
    r"(missile |shooting |)(?:attacks|hits) (?:of|with|at)(?: a)? (?:strength|"
    r"s)(?: of)? ?(\d) or (less|lower|more|"
    r"higher|greater)"
)


def against(text: str) -> list[str]:
    """The condition for each opponent, or kind of attack, of a list."""
    return "|".join(meanings_in(text, _ATTACKS | _OPPONENTS)).split("|")


def negated(condition: str) -> str:
    is_negative = condition.startswith("unless ")
    return condition.removeprefix("unless ") if is_negative else f"unless {condition}"


def _when_against(text: str) -> str:
    return "when=" + "|".join(against(text))


def _unless_against(text: str) -> str:
    return "; ".join(f"when={negated(each)}" for each in against(text))


def _span(figure: str, side: str) -> str:
    return f"1-{figure}" if side in ("less", "lower") else f"{figure}+" if side else figure


def _of_strength(missile: str, figure: str, side: str) -> str:
    return "when=missile; " * bool(missile) + f"when=against hits of strength {_span(figure, side)}"


def _of_a_kind(side: str, kinds: str, inches: str) -> str | None:
    reach = f"{'friends' if side == 'friendly' else 'enemies'} within {inches}"
    if side == "friendly" and not inches:
        return None
    who = reach if inches else "enemies in contact"
    return f"who={who}; only={'|'.join(meanings_in(kinds, _KINDS))}"


def _for_tests(text: str) -> str:
    kinds = kinds_of_test(text)
    return "verb=" if "leadership" in kinds else "when=" + "|".join(f"for {k} tests" for k in kinds)


_HIS_UNIT = (
    r"(?:any|the|an?) (?:\w+ )?unit (?:that |which )?(?:(?:he|she|it|they) (?:(?:is|are) with|"
    r"ha(?:s|ve) joined|joins?|leads?|is leading|accompanies)|(?:led|joined) by (?:him|her|it))|"
    r"(?:his|her|the bearer's) unit|all models in (?:his|her|the bearer's) unit"
)
_CONTACT = (
    r"(?:that (?:are|is) |with at least 1 model )?in (?:(?:base(?:[\s-]to[\s-]base)? )?cont?r?act|"
    r"base[\s-]to[\s-]base)(?: with (?:1 or more "
    rf"models with [a-z\s]+?(?= (?:halve|reduce|suffer))|{IT_OR_UNIT}(?: of it)?))?"
)
_FOES = (
    r"(?:(?:all|any|your|the|an?|his|her) )?(?:enem(?:y|ies)|opponents?|foes)(?: units?| models?)?"
)
_ANYONE = rf"(?:{_FOES}|(?:(?:all|any) )?(?:units?|models?)|anyone|those)"
_AIMED = r"(?:that are )?(?:made |fired |directed |aimed |shot )?(?:against|at|targeting)"
_AT_IT = rf"{_AIMED} {IT_OR_UNIT}"
_STRIKES_IT = rf"(?=.*\b(?:hit|wound|against|attacking|shooting at|firing at) {IT_OR_UNIT}\b)"
_STEEDS = r"(?:mount|steed|warhorse|horse)s?"
WHO: Wordings = {
    rf"(?:(?:and|or) )?(?:{_HIS_UNIT})": "who=whole unit",
    rf"(?:{IT}) and (?:his|her|its) (?:mount|steed)": "who=",
    rf"(?:(?:all|any) )?(enemy|friendly) ({list_of('|'.join(_KINDS))})(?: units?| models?)? "
    rf'(?:within (\d+)"(?: of {IT_OR_UNIT})?|{_CONTACT})': _of_a_kind,
    rf"(?:charging {_FOES}|{_FOES} (?:that|who|which) (?:ha(?:s|ve) )?charged?(?: th(?:is|"
    rf"at) turn)?)"
    rf"{_STRIKES_IT}": "who=attackers; only=when charged",
    rf"(?:both )?(?:the )?riders? and (?:their |the )?{_STEEDS}(?: alike)?": "who=both",
    rf"(?:{IT}) unit or chariot": "who=",
    rf'(?:(?:all|any) )?friendly (?:units?|models?) within (\d+)"(?: of (?:{IT_OR_UNIT}|the '
    r"banner))?": "who=friends within {}",
    rf'(?:all )?non-daemonic friendly units within (\d+)" of (?:{IT}|the banner)': (
        "who=friends within {}; when=unless daemonic"
    ),
    r'(?:all|any) units? (?:with at least 1 model )?within (\d+)" of it(?= can| may)': (
        "who=friends within {}"
    ),
    rf'{_FOES} within (\d+)"(?: of (?:{IT_OR_UNIT}|the banner))?': "who=enemies within {}",
    rf"{_ANYONE} {_CONTACT}|{_FOES} (?:fighting|(?:engaged )?in (?:close )?combat with) "
    rf"(?:the|this) unit": "who=enemies in contact",
    rf"(?:(?:all|any) )?(?:{_MELEE}|hand-to-hand) attacks {_AT_IT}": "who=attackers; when=melee",
    rf"(?:(?:all|any) )?(?:enemy )?(?:shots|missiles?(?: fire| attacks| weapons)?|shooting"
    rf"(?: attacks)?) {_AT_IT}|{_ANYONE} (?:(?:that|who) )?(?:shoot(?:s|ing)?|fir(?:es?|ing)) at "
    rf"{IT_OR_UNIT}": "who=attackers; when=missile",
    rf"{_ANYONE} (?:attacking|striking(?: at)?|(?:that|who) attacks?|(?:attempting|wishing|trying) "
    rf"to (?:attack|hit|strike)) {IT_OR_UNIT}": "who=attackers; when=melee",
    rf"({_ANY}){_STRIKES_IT}": lambda text: f"who=attackers; {_when_against(text)}",
    rf"(?:(?:all|any) )?(?:enemy )?(?:attacks|hits|blows) {_AT_IT}|{_FOES}(?= must re-roll)|"
    rf"{_ANYONE}{_STRIKES_IT}": "who=attackers",
    rf"{_OF_STRENGTH}{_STRIKES_IT}": lambda *each: f"who=attackers; {_of_strength(*each)}",
    rf"(?:{_MISSILES}){_STRIKES_IT}": "who=attackers; when=missile",
    r"(?:(?<=\bhit\s)|(?<=to\swound\s)|(?:made )?against |when (?:attacking|rolling against) )"
    r"(?:(?:the|this) (?:unit|bearer|wearer|wielder|model|character)|it|him|her|them)\b(?!')": (
        "who=attackers"
    ),
    rf"(?:when )?(?:shooting|firing) at {IT_OR_UNIT}": "who=attackers; when=missile",
    rf"(?:(?:attacks|hits) (?:from|by) )?(?:the|his|her|its|their) {_STEEDS}(?:'s?)?|"
    r"(?:but )?not (?:the|their|its) riders?": "who=steed",
    rf"(?:but )?not (?:the|their|his|her|its) {_STEEDS}(?:'s?)?|(?:the )?riders? only": "who=",
    r"a charging the mount|charging the mount": "who=steed; when=on the charge",
    r"(?:this|these|the) (?:(?:additional|extra|special|automatic) (?:attack|hit)s?)|this "
    r"(?:attack|hit)": "who=special",
    r"(?:all |each |every )?models? in (?:the|this) unit(?: including characters)?|(?:each|"
    r"every) model"
    r"(?: fighting)?(?! in)|(?:(?:the|this|an?) )?(?:unit|regiment)s?(?:'s)?": "who=unit",
    r"(?:a hit from )?(?:the|this) (?:war )?(?:machine|engine)(?:'s)?(?! crew)": "who=",
    rf"(?:the war machine )?(?:{IT})": "who=",
}
_HE = rf"(?:{IT_OR_UNIT})"
_IF = r"(?:when(?:ever)?|while|whilst|if|(?:as|so) long as|provided(?: that)?)"
_IF_HE_IS = rf"{_IF}(?: {_HE} (?:is|are))?"
_IN_A_TURN = (
    r"(?:(?:on|in|during|for) )?(?:(?:the|any|a) )?(?:first )?(?:turns?|rounds?)(?: of combat)?"
    r"(?: (?:that|(?:in|on|during) which|when))?"
)
_CHARGES = rf"{_HE} (?:charge[sd]?|ha(?:s|ve) charged)(?: into combat)?"
_OF_COMBAT = r"(?: of (?:(?:a|any|each|every|the) )?(?:close )?(?:combat|fight))"
WHEN: Wordings = {
    r"including (?:shooting|(?:their |his )?(?:missile|ranged|shooting) attacks)": "when=always",
    rf"(?:when |against )?(?:both )?shooting and (?:in )?{_MELEE}(?: attacks)?|(?:both )?in "
    rf"{_MELEE} and (?:when shooting|with (?:shooting|missiles|missile weapons))|"
    rf"with missile weapons and in {_MELEE}": "when=always",
    rf"{_IF_HE_IS} charged|(?:{_IF}|{_IN_A_TURN}) {_HE} (?:is|are|was|were|ha(?:s|ve) been) "
    r"charged|when receiving a charge": "when=when charged",
    rf"{_IF_HE_IS} charging|(?:on|in) (?:the |a )?charge|{_IN_A_TURN} (?:{_CHARGES}|charging|"
    rf"the \w+ charges?)|{_IF} {_CHARGES}": "when=on the charge",
    rf"(?:unless|except (?:when|if|{_IN_A_TURN})) (?:charging|{_CHARGES})": (
        "when=unless on the charge"
    ),
    rf"(?:in|during|on|for) (?:the )?first (?:round{_OF_COMBAT}?|turn{_OF_COMBAT})": "when=round 1",
    r"(?:after the first round|(?:in|from) the second (?:and (?:all )?(?:subsequent|later) "
    rf"rounds|round(?= on| of combat on))|in (?:all )?(?:subsequent|later) rounds){_OF_COMBAT}?"
    r"(?: onwards?)?": "when=round 2+",
    rf"(?:{_IF_HE_IS} )?(?:fighting )?(?:in|during) (?:a |any )?challenges?|{_IF_HE_IS} fighting "
    r"a challenge": "when=in a challenge",
    rf"(?:{_IF_HE_IS} )?(?:fighting )?(?:in|during) (?:{_MELEE}|combat)|in cc|(?:against )?"
    rf"{_MELEE} attacks?": "when=melee",
    rf"(?:against(?: (?:any|all) (?:wounds|hits) (?:caused by|from))?|from|"
    rf"(?<=hit\s)by) {_MISSILES}|when (?:shooting|firing)|(?:missile|shooting) "
    r"attacks|arrows|shots|darts|with (?:(?:his|their|its) )?(?:missile weapons|shooting)": (
        "when=missile"
    ),
    r"at (?:short|close) range|within half range": "when=missile; when=unless at long range",
    r"at long range": "when=missile; when=at long range",
    rf"(?:{_IF}|{_IN_A_TURN}) {_HE} (?:(?:did|do|does|ha(?:s|ve)) not moved?|remain(?:s|ed)? "
    r"stationary)(?: (?:in (?:its|their|the) (?:preceding )?movement phase|th(?:at|is) turn))?": (
        "when=unless after moving"
    ),
    rf"when (?:{_HE} )?stand(?:s|ing)? and shoot(?:s|ing)?": (
        "when=missile; when=as it stands and shoots"
    ),
    rf"(?:{_IF_HE_IS} )?(?:fighting )?(mounted|on foot)(?<!^mounted)": "when={}",
    rf"{_IF_HE_IS} frenzied": "when=while frenzied",
    rf"(?:{_IF_HE_IS} (?:fighting|engaged) |against (?:attacks|enemies) )(?:to|from) "
    r"(?:the|their|its|his) front": "when=melee; when=to the front",
    rf"{_IF} {_HE} charges? (?:an? |the )?enemy(?: unit)? in the (?:flank|side) or rear": (
        "when=on the charge; when=against a flank or rear"
    ),
    r"(?:when|if) (?:attacking|fighting|striking) (?:an? |the )?(?:enemy|unit)(?: unit)?(?:'s| in "
    r"(?:the|its)) (?:flank or rear|side or rear)": "when=melee; when=against a flank or rear",
    rf"(?:{_IF_HE_IS}|and) (?:using|armed with|fighting with|wielding) (?:an? |their |his )?"
    r"(spear|lance|halberd|great weapon|flail|additional hand weapon|2 hand weapon)s?": (
        lambda weapon: f"when=melee; when=using {weapon.replace('2', 'additional')}s"
    ),
    rf"{_IF_HE_IS} (?:led|joined|accompanied) by (?:a|any) character|{_IF} (?:a|any) character "
    rf"(?:is (?:with|in|leading)|leads|has joined) {_HE}": "when=with a character",
    rf"{_IF} (?:the|your) (?:army(?:'s)? )?general is (?:with|in) {_HE}": "when=with the general",
    rf"against (?:any |an? )?{_THOSE} (?:with|that ha(?:s|ve)|of)(?: a)? toughness(?: of)? "
    r"(\d)(?:\+| or (?:more|greater|higher))": "when=against toughness {}+",
    rf"(?:against|when (?:fighting|attacking)(?: against)?|(?<=shooting\s)at|(?<=firing\s)at|"
    rf"(?<=to\shit\s)|(?<=to\swound\s)) ?({_ANY})": _when_against,
    rf"against (?:any |an? )?{_THOSE} (?:with|of)(?: a)? (?:unit strength|us)(?: of)? (\d)"
    r"(?: or (less|lower|more|higher|greater))?(?!\+)": (
        lambda *each: f"when=against unit strength {_span(*each)}"
    ),
    rf"against {_OF_STRENGTH}": _of_strength,
    rf"(?:except|but not|though not) (?:against|with|from) ({_ANY})": _unless_against,
    rf"(?:ha(?:s|ve) no effect|no effect|(?:do|does) not (?:work|apply)|cannot be (?:used|taken)) "
    rf"(?:on|against) ({_ANY})": lambda text: f"applies=; {_unless_against(text)}",
    rf"(?:for|on|when (?:taking|making)|(?:for|when) (?:the purposes? of|it takes|they take)) "
    rf"({TESTS})": _for_tests,
    r"(?:(?:on|for) )?(?:(?:an?|any|each|every|all) )?(?:natural |unmodified )?(?:(?:to )?"
    r"(hit|wound) rolls? of (?:an? )?([56]\+?)|(?:rolls? of (?:an? )?)?(?:natural )?([56]\+?)s? "
    r"(?:rolled )?to (hit|wound)|rolls? to (hit|wound) of (?:an? )?([56]\+?))": (
        lambda a, b, c, d, e, f: None if "5" in (b, c, f) else f"when={a}{d}{e} {b}{c}{f}"
    ),
    rf"{_IF} {_HE} rolls? an? (?:natural |unmodified )?6 to (hit|wound)": "when={} 6",
    r"(?:this \w+ may only be used )?once (?:per|a|in the|during the) (?:battle|game)(?: only)?|"
    r"1 use(?: only)?": "once=",
    r"[ft]or (?:the (?:duration|rest) of )?(?:that|1|a single) (?:turn|round|(?:close )?combat "
    r"(?:phase|round))(?: of (?:close )?combat)?(?: only)?|until the end of (?:the|that) "
    r"(?:close combat )?(?:phase|round)": "brief=",
    r"(?:(?:may|can) be )?(?:used?|activated?|declared?|drunk|drink)(?: it| this| its use)? at the "
    r"(?:start|beginning) of (?:any|an?) (?:close combat (?:phase|round)|round of (?:close )?"
    r"combat)": "timed=",
}

_OF_THE_MODEL = re.compile(
    r"(?:unless )?(?:mounted|on foot|daemonic|undead|as a wizard|melee|while frenzied)"
)
_OF_A_BLOW = re.compile(r"(?:unless )?against (?:flaming attacks|magical attacks|hits of .*)")
_OF_A_ROUND = re.compile(
    r"(?:unless )?(?:on the charge|when charged|round .*|to the front|with a character|using .*)"
)
_OF_EITHER = re.compile(r"charge|^mounted|^on foot|using|frenzied|with a|with the|moving")
_DEFENCE = re.compile(
    r"ward \d|to save|toughness|to be (?:hit|wounded)|re-roll failed (?:saves|wards)|"
    r"enemies re-roll (?:hits|wounds)|is (?:hit|wounded) only|hits on it|save modifiers|"
    r"never worse|ignores (?:poison|killing|multiple|flaming)|half WS$"
)
_TESTED = re.compile(r"\bLd\b|leadership test|cold-blooded|highest two", re.IGNORECASE)
_AFTER_A_ROUND = re.compile(r"Stubborn|break tests|combat result")
_BEFORE_THE_BLOWS = re.compile(r"strikes (?:first|last)|initiative|rank")


def is_clear(when: list[str], who: str) -> bool:
    """In "enemies in contact lose an Attack when charging", either side may be the charger."""
    if who == "attackers" or who.startswith(("enem", "friend")):
        is_his_own = who == "attackers" or "in a challenge" not in when
        return is_his_own and not any(map(_OF_EITHER.search, when))
    return who != "whole unit" or {"mounted", "on foot", "in a challenge"}.isdisjoint(when)


def can_be_played(when: list[str], phrase: str, *, is_an_attack: bool) -> bool:
    """Whether the game knows these conditions at the moment when it asks for the phrase."""
    for each in when:
        if _OF_THE_MODEL.fullmatch(each):
            continue
        if each.endswith(" tests"):
            fits = bool(_TESTED.search(phrase))
        elif "after moving" in each:
            fits = is_an_attack and "missile" in when
        elif is_an_attack:
            too_early = each == "in a challenge" and _BEFORE_THE_BLOWS.search(phrase)
            fits = not (too_early or _OF_A_BLOW.fullmatch(each))
        elif _DEFENCE.search(phrase):
            fits = each != "as it stands and shoots"
        elif phrase == "Fear":
            fits = each.startswith("against") and not _OF_A_BLOW.fullmatch(each)
        else:
            is_a_test = (
                each == "with a character"
                and re.search("tests|Ld", phrase)
                and "first" not in phrase
            )
            is_timely = _AFTER_A_ROUND.search(phrase) or "for break tests" in when or is_a_test
            fits = bool(is_timely and _OF_A_ROUND.fullmatch(each))
        if not fits:
            return False
    return True
