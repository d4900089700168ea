"""The wordings of what changes a model's stats, its attacks and its defences."""

from __future__ import annotations

from warwright.core.prose.parts import Wordings
from warwright.games.whfb6.importing.prose.terms import (
    BY,
    HIT_ROLLS,
    IT,
    IT_OR_UNIT,
    MISSED,
    RE_ROLL,
    ROLL,
    SAVES,
    TO,
    how_many,
)

_FIRE = r"(?:(?:all|any) )?(?:fire|flaming)(?:-based| based)?(?: attacks)?"


def _multiplied(wounds: str) -> str:
    return f"roll=+{int(wounds) - 1} damage" if wounds.isdecimal() else f"roll=+{wounds}-1 damage"


def _special(count: str, automatic: str, strength: str, what: str) -> str:
    parts = [f"special={how_many(count)}", "blow=auto-hit" * bool(automatic or what == "hit")]
    parts += [f"blow=strikes at strength {strength}"] if strength else []
    return "; ".join(filter(None, parts))


_STRENGTH = r"(?:strength|str|s) ?(10|[1-9])"
_ITS_BLOWS = r"(?=\s(?!(?:him|her|them|flaming|magic\w*|the (?:bearer|wearer|unit|model))\b(?!')))"
_THEIRS = r"(?:the |an )?(?:enemy|opponent|target|victim)(?:'?s'?)? "
_HIS_ATTACKS = r"(?:(?:his|her|its|their) )?(?:normal|usual|other|ordinary) attacks"
ATTACKS: Wordings = {
    r"(?:\+1 (?:a|attack)|1 (?:extra|additional) attack) (?:per|for (?:each|every)) rank (?:of|in) "
    r"(?:the )?enemy(?: unit)? up ?to a maximum of 3": "; ".join(
        f"blow=against {n}+ ranks: +1 attacks" for n in (1, 2, 3)
    ),
    r"(an|\d|d[36]) (?:extra|additional|further|special) attacks? (?:resolved )?at "
    rf"{_STRENGTH}": lambda n, strength: f"besides=; {_special(n, '', strength, '')}",
    rf"(an|\d|d[36]) (?:extra|additional|further) (automatic )?(?:{_STRENGTH} (?=attack|hit))?"
    r"(attack(?<=\d\sattack)|hit(?<=automatic\shit)|hit(?<=\d\shit))s?": (
        lambda *each: f"besides=; {_special(*each)}"
    ),
    rf"(?:inflicts?|causes?|makes?) (an?|\d|d[36]) (?:single )?(automatic )?{_STRENGTH} "
    r"(hit|attack)s?": _special,
    rf"(?:in addition to|as well as) {_HIS_ATTACKS}": "besides=",
    rf"(?:instead of|rather than) (?:attacking(?: normally)?|(?:making )?{_HIS_ATTACKS})"
    r"(?: an? \w+ may (?:elect|choose) to \w+(?: on| at)? the enemy$)?": "instead=",
    r"at (?:his|her|its|their) (?:basic|normal|own) strength(?: value)?": "",
    r"(?:scores?|causes?|inflicts?|counts? as|becomes?) (2|d3) hits(?: instead of 1)?": (
        "roll={} hits"
    ),
    r"(?:scores?|causes?|inflicts?) (?:an|1) (?:extra|additional) hit": "roll=2 hits",
    r"(?:for )?(?:each|every) unsaved wound(?: (?:he|it|they) (?:causes?|inflicts?)| caused)?"
    rf" (?:(?:{IT}) (?:may )?(?:immediately )?(?:makes?|gains?)|grants?|generates?|allows?) (?:an|"
    rf"1)"
    r" (?:extra|additional|further) attack": "blow=extra attack for each unsaved wound",
    r"(an|\d|d[36]) (?:extra|additional) attacks?": lambda n: f"blow=+{how_many(n)} attacks",
    rf"{BY} {TO}{HIT_ROLLS}(?: penalty| modifier| bonus)*": "roll={} to hit",
    rf"{BY} {TO}(?:rolls? to wound|wound rolls?)": "roll={} to wound",
    rf"{RE_ROLL}{MISSED} (?:close combat|cc) attacks": "blow=re-roll failed hits",
    rf"{RE_ROLL}(?:{MISSED} (?:{HIT_ROLLS}|attacks)|miss(?:es)?(?: to hit)?|"
    rf"(?:to hit \w+|{HIT_ROLLS}) that (?:miss|fail))": "roll=re-roll failed hits",
    rf"when rolling to (hit|wound)(?: in close combat)? (?:{IT}) (?:may|can) {RE_ROLL}(?:dice )?"
    r"(?:rolls of )?1s?": "blow=re-roll {} 1s",
    rf"(?:always )?hits?(?: any opponent)? {ROLL}(?: regardless of [a-z'\s]*(?:weapon "
    r"skills?|ws|modifiers))?": ("blow=hits on {}+"),
    rf"always wounds?(?: any \w+)? {ROLL}|wounds? {ROLL} regardless of (?:\w+ )?toughness": (
        "roll=wounds on {}{}+"
    ),
    r"(?:automatically|auto) hits?|hits? automatically": "blow=auto-hit",
    r"(?:hits|to hit rolls?|rolls) of (?:a )?6 (?:to hit )?(?:auto(?:matically)? wounds?|"
    r"wounds? automatically)": "roll=Poisoned attacks",
    r"(?:automatically|auto)[\s-]wounds?(?: if it hits)?|wounds? automatically": "roll=auto-wound",
    r"(?<!has\s)(?<!have\s)(?<!gets\s)(?<!get\s)(?<!take\s)(?<!receives\s)(?<!receive\s)"
    r"(?:(?:with )?no|ignor(?:es?|ing)(?: all)?|negates?|den(?:y|ies)|cancels (?:an|the) "
    r"opponent's) (armour(?: saves?)? (?:or|and) ward|armour|ward)(?: saves?)?(?: (?:is|are|"
    r"can be|may be))?"
    r"(?: allowed| made| taken| possible| permitted)?"
    rf"(?: against{_ITS_BLOWS})?": lambda saves: "; and=; ".join(
        f"roll=ignores {each}" for each in ("armour", "wards") if each.rstrip("s") in saves
    ),
    rf"armour saves (?:cannot|may not) be (?:taken|made) "
    rf"against{_ITS_BLOWS}": "roll=ignores armour",
    r"when wounded by this weapon the target is not allowed an armour save(?: of any kind)?": (
        "roll=ignores armour"
    ),
    rf"(?:an? )?-(\d) {SAVES} modifier (?:in addition to|on top of) (?:(?:that|any|"
    rf"the) (?:modifiers? )?"
    r"(?:for|from) )?(?:(?:his|their|the \w+'s) )?strength": "roll=+{} armour piercing",
    r"(?:counts? as )?(?:having|being armed with|fighting with) (?:2|two) hand weapons": (
        "weapon=additional hand weapon"
    ),
    r"armour[\s-]piercing": "roll=+1 armour piercing",
    r"(?:with )?(?:an? )?(?:additional|extra|further) -(\d) (?:modifier |penalty )?(?:to |on )?"
    rf"(?:{_THEIRS})?{SAVES}(?: modifier)?|-(\d) (?:modifier |penalty )?(?:to|on) {_THEIRS}{SAVES}|"
    rf"{_THEIRS}{SAVES} (?:are|is) (?:reduced by|at|taken at)(?: an? (?:additional|extra|further))?"
    r" -?(\d)": "roll=+{}{}{} armour piercing",
    r"(?:a |any )?models? wounded by (?:it|this \w+) (?:loses?|suffers?) (?:not 1 but )?"
    r"(d[36]|[23]) wounds(?: instead of 1)?": _multiplied,
    r"(?:each|every|any|all|(?=wounds))(?: ?unsaved)? ?(?:wound(?:s|ing hit)?)(?: caused|"
    r" inflicted)?"
    r"(?: by (?:it|th(?:is|e) \w+)| (?:he|it|they) (?:causes?|inflicts?))? (?:is |are )?"
    r"(?:multiplied (?:in)?to|multiplied by|causes?|becomes?|"
    r"inflicts?) (d[36]|[23])(?: wounds)?(?: (?:rather than|instead of) 1)?": _multiplied,
    r"(?:causes?|does|do|inflicts?) double (?:wounds|damage)": "roll=+1 damage",
    r"(?:causes?|does|do|inflicts?) (d[36]|[23]) wounds(?: each)?(?: (?:rather than|instead of) 1)?"
    r"|multiple wounds (d[36]|[23])": (lambda *each: _multiplied("".join(each))),
    r"before (?:any|all) other blows are struck": "blow=strikes first",
    r"(?:always )?(?:strikes?|attacks?) first(?: in (?:close )?combat)?(?: even (?:if|when|before)"
    r" (?:charged|enemies that have charged)(?: or armed with a weapon that \w+ strikes last)?)?": (
        "blow=strikes first"
    ),
    r"(?:always )?(?:strikes?|attacks?) last (?:except|unless) [a-z\s]{0,30}charg(?:es?|ing)": (
        "blow=strikes last"
    ),
    r"(?:always )?(?:strikes?|attacks?) last even (?:if|when) (?:\w+ )?charg\w+"
    r"(?: or [a-z\s]{0,30}strikes? first)?": "last=",
    r"always (?:strikes?|attacks?) last": "blow=always strikes last",
    r"(?:strikes?|fights?|attacks?) in (?:normal )?(?:order of initiative|initiative order) "
    r"(?:even )?"
    r"(?:with|(?:when|if|though they are) (?:using|armed with)) (?:their |a )?great (?:weapon|"
    r"sword|axe)s?|"
    r"(?:ignores?|(?:do|does) not (?:suffer|follow|use)) the (?:always )?'?strikes?[\s-]last'? "
    r"(?:rule|penalty)(?: (?:for|of|with) great weapons?)?": "blow=never strikes last",
    r"doubles? (?:(?:his|its|their) )?strength": "blow=double strength",
    r"strikes? last": "blow=strikes last",
    r"(?:scores )?(?:a )?killing blow on (?:a )?(?:roll of )?([2-5])\+": (
        "blow=against man-sized: wound {}+: slays outright"
    ),
    r"killing blow": "roll=Killing Blow",
    r"poison(?:ed|ous)(?: attacks?| hits)?": "roll=Poisoned attacks",
    r"flaming(?: attacks?)?(?!.* (?:hit|wound|against) (?:it|him|her|them)\b)(?: for the purposes "
    r"of regeneration)?": "roll=Flaming attacks",
    r"magical attacks?(?!.* (?:hit|wound|against) (?:it|him|her|them)\b)|(?:are|is|"
    r"counts? as)(?: both)? magical|(?<=flaming\sand\s)magical(?: attacks)?|"
    r"(?:being from )?a magic(?:al)? weapon": ("roll=Magical attacks"),
    r"(?:requires?|needs?|uses?) (?:2|both) hands?(?: to use)?|(?:2|two)[\s-]handed": (
        "blow=two-handed"
    ),
    r"(?:(?:counts?|treated) |^)as (?:an? )?(great weapon|halberd|lance|flail|spear|morning star|"
    r"additional hand weapon)s?|^(great weapon|halberd|lance|flail|morning star)s?$": "weapon={}{}",
    r"(?:is|are|strikes? at|attacks? at) (?:strength|str|s) ?(10|[1-9])(?! (?:hit|breath))": (
        "blow=strikes at strength {}"
    ),
    r"fights? in (?:2 ranks|(?:an|1) (?:extra|additional|more) rank)|(?:when |if )?(?:armed with|"
    r"using) spears (?:may |can )?fights? in 3 ranks|fights? in 3 ranks (?:with|(?:when|if) "
    r"(?:armed "
    r"with|using)) (?:their )?spears": "blow=+1 rank",
    r"(?:causes?|inflicts?|does) (\d?d[36](?:\+\d)?|\d) impact hits?"
    r"(?: (?:when|if) (?:it charges|they charge|charging)| on the charge)?|impact hits "
    r"(\d?d[36])": ("unit={}{} impact hits"),
    r"scythe[sd](?: wheels)?": "unit=Scythes",
    r"(?:can force )?1 (?:enemy )?(?:model|enemy) in base contact(?: bearer's choice)? "
    r"(?:to lose|loses) 1 attack": "unit=parries 1 attack",
}
DEFENCES: Wordings = {
    rf"(?:if {IT_OR_UNIT} fails his armour save he may make )?(?:an? )?([2-6])\+ "
    r"(?:ward(?: save)?|ws)|ward(?: save)?(?: of)? ([2-6])\+": "model=ward {}{}+",
    r"(?:an? )?([2-6])\+ (?:armour save from )?scaly skin(?: save)?|"
    r"scaly skin(?: save)?(?: of| gives)?(?: an?)? ([2-6])\+(?: (?:armour )?save)?": (
        lambda *each: f"model=+{7 - int(''.join(each))} to save"
    ),
    r"(?:an? )?([1-6])\+ (?:(?:armour |sv )?save|as(?=,|$)|armour$)|(?:armour )?save(?: of)? "
    r"([1-6])\+": "armour={}{}",
    r"(?:(?:which|that|this) )?(?:cannot|can't|may not) be improved"
    r"(?: in any way| by any means| further| by other (?:equipment|armour|means))?": "fixed=",
    rf"{BY} {TO}{SAVES}": "model={} to save",
    rf"\+2 to (?:the {SAVES} of (?:its|their) riders?|(?:its|their) rider'?s'? {SAVES}) (?:rather "
    r"than|instead of) (?:the )?(?:usual |normal )?\+1": ("model=Thick-skinned"),
    rf"{BY} {TO}scaly skin(?: save)?": "model={} to save",
    r"up to a maximum(?: armour save)? of 1\+": "",
    rf"(?:improves?|increases?) {TO}{SAVES} by \+?(\d)(?: points?)?|{SAVES} is (?:improved|"
    r"increased) by \+?(\d)(?: points?)?": "model=+{}{} to save",
    r"(?:(?:which|this|that) )?(?:is )?(?:increas|improv|ris)(?:es?|ed|ing) to (?:an? )?([2-6])\+"
    r"(?: ward(?: save)?)?": "stop=; better={}",
    rf"(?:{SAVES}|which|that) (?:cannot|can never|may never) be (?:modified|reduced) (?:to worse "
    r"than|below|beyond|past) (?:an? )?([2-6])\+(?: by (?:the )?strength(?: of the attack)?)?": (
        "model=armour save never worse than {}+"
    ),
    rf"(?:{SAVES}|which|that) (?:is never|is not|cannot be|can never be) (?:modified|reduced)"
    r"(?: in any way| by any means)?$|ignores? (?:all )?(?:armour )?save modifiers": (
        "model=ignores save modifiers"
    ),
    r"counts? as shields": "item=shield",
    r"^(light armour|heavy armour|shield|full plate armour)\b(?=$|,| ;)": "item={}",
    r"(?:counts? as|treated (?:as|like)|is)(?: wearing)?(?: an?)?(?: suit(?: of)?)?(?: normal)? "
    r"(light armour|heavy armour|shield|full plate armour|chaos armour|gromril armour)": "item={}",
    r"counts as wearing armour": "",
    rf"regenerat(?:es?|ion)(?: wounds)?(?: but)?(?: only)? {ROLL}(?: (?:instead of|rather than) "
    r"(?:the (?:usual|normal) |a )?4\+)?": "model=regenerates on {}+",
    r"regenerat(?:es?|ion)": "model=Regeneration",
    rf"cannot be (?:affected|harmed|wounded|hurt) by {_FIRE}": "model=ignores flaming attacks",
    rf"flammable|(?:suffers?|takes?) double (?:wounds|damage) from {_FIRE}|{_FIRE} (?:(?:which|"
    rf"that) "
    r"wound it |against it )(?:cause|inflict|do) double (?:wounds|damage)": "model=Flammable",
    r"ethereal": "model=Ethereal",
}
