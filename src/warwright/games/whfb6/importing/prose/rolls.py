"""Each operation on each roll or value, built from tables of their names."""

from __future__ import annotations

import re

from warwright.core.prose.parts import Wordings
from warwright.games.whfb6.importing.prose.terms import (
    BY,
    HIS,
    IT,
    MISSED,
    RE_ROLL,
    ROLL,
    TESTS,
    TO,
    how_many,
    kinds_of_test,
    list_of,
    meanings_in,
)

_STATS = {
    "weapon skill|ws": "blow=# WS",
    "ballistic skill|bs": "gun=# BS",
    "strength|str|st|s": "blow=# strength",
    "toughness|t": "model=# toughness",
    "wounds?|w": "model=# wound",
    "initiative|i": "blow=# initiative",
    "attacks?|a": "blow=# attacks",
    "leadership|ld": "model=# Ld",
    "movement|move|m": "model=# move",
}
_SET = {
    "weapon skill|ws": "blow=has WS #",
    "ballistic skill|bs": "gun=has BS #",
    "strength|str|s": "blow=strikes at strength #",
    "initiative": "blow=has initiative #",
    "attacks": "blow=has # attacks",
}
_HALVED = {"weapon skill|ws": "model=half WS", "initiative|i": "blow=half initiative"}
_DISTANCES = {
    "charges?|charging": "model=# to charge",
    "flee(?:s|ing)?|flight": "unit=# to flee",
    "pursu(?:its?|es?|ing)": "unit=# to pursue",
}
_SPARE = {"flee(?:s|ing)?|flight": "flee", "pursu(?:its?|es?|ing)": "pursue"}
_ROLLS = {"hit(?:s|ting)?|miss(?:es)?|attacks": "hit", "wounds?": "wound"}
_SAVES = {"ward(?: saves?)?": "wards", "armour(?: saves?)?|saves?": "saves"}
_PENALTIES = {
    r"(?:(?:shooting|firing) )?(?:at )?long range|range": "gun=no penalty for long range",
    r"moving(?: and (?:shooting|firing))?|movement": "gun=no penalty for moving",
    r"(?:firing |using )?multiple shots": "gun=no penalty for multiple shots",
    r"(?:soft (?:and|or) hard )?cover": "gun=ignores cover",
    r"(?:they |he |it |a )?stand(?:s|ing)? and shoot(?:s|ing)?(?: (?:charge )?reactions?)?": (
        "gun=as it stands and shoots: +1 to hit"
    ),
}
_IMMUNITIES = {
    r"poison(?:ed attacks|s)?": "model=ignores poison",
    r"killing blows?": "model=ignores killing blows",
    r"multiple wounds?": "model=ignores multiple wounds",
    r"(?:fire|flam(?:ing|es?))(?:[\s-]based)?(?: attacks)?": "model=ignores flaming attacks",
    r"psychology": "model=Immune to Psychology",
    r"fear": "model=ignores fear",
    r"terror": "model=ignores terror",
    r"panic": "model=ignores panic",
}


def _any(table: dict[str, str]) -> str:
    return rf"(?:{'|'.join(table)})\b"


def _each(table: dict[str, str], names: str, figure: str = "") -> str:
    return "; and=; ".join(each.replace("#", figure) for each in meanings_in(names, table))


def _changed(amount: str, names: str) -> str:
    return _each(_STATS, names, amount)


def _by(verb: str, amount: str) -> str:
    return f"{'+' if verb.startswith(('inc', 'imp', 'rais')) else '-'}{amount}"


def _rolls(template: str, names: str) -> str:
    return "; and=; ".join(map(template.format, dict.fromkeys(meanings_in(names, _ROLLS))))


def _tests(phrase: str, names: str) -> str:
    kinds = kinds_of_test(names)
    if "leadership" in kinds:
        return f"model={phrase}"
    # A test of Panic is one of psychology too, and must not be changed twice.
    kinds = [k for k in kinds if "psychology" not in kinds or k in ("psychology", "break", "rally")]
    return "; and=; ".join(f"model=for {kind} tests: {phrase}" for kind in kinds)


def _re_rolled_tests(names: str) -> str:
    kinds = dict.fromkeys(kind.replace("terror", "fear") for kind in kinds_of_test(names))
    stupidity = "for stupidity tests: re-roll failed leadership"
    words = (stupidity if kind == "stupidity" else f"re-roll failed {kind}" for kind in kinds)
    return "; and=; ".join(f"model={each} tests" for each in words)


def _passed(names: str) -> str:
    if kinds_of_test(names) == ["panic"]:
        return "model=ignores panic"
    return _tests("passes leadership tests", names)


def _keeps_the_high(verb: str, end: str, high: str) -> bool:
    """`high` is what a high roll is for this roll: best or worst."""
    return verb.startswith(("disc", "drop", "ignor")) != (end in ("highest", high))


def _test_dice(names: str, verb: str, end: str) -> str | None:
    if _keeps_the_high(verb, end, "worst"):
        return _tests("tests on the highest two of three dice", names)
    is_for_all = "leadership" in kinds_of_test(names)
    return "model=Cold-blooded" if is_for_all else _tests("cold-blooded", names)


def _flight_dice(count: str, names: str, verb: str = "", end: str = "") -> str:
    """With no `count` it rolls one more than is usual, and with a `verb` it drops one."""
    found = []
    for move in dict.fromkeys(meanings_in(names, _SPARE)):
        found += [f"{move}s with {int(count) - bool(verb)} dice"] if count else []
        sign = "+" if _keeps_the_high(verb, end, "best") else "-"
        found += [f"{sign}1 spare die to {move}"] if verb else []
    return "; and=; ".join(f"unit={each}" for each in found)


_OF_IT = (
    r"(?: characteristics?| values?| bonus| scores?)?(?: (?:on|to) (?:his|her|its|their) profile)?"
    rf"(?: of (?:{IT}|a hit from the war machine)\b| (?:on|to) the \w+'s profile)?"
)
_STAT = rf"({_any(_STATS)}){_OF_IT}"
# After "and", a single letter is more likely to be a word.
_STAT_LIST = rf"({list_of(rf'(?![ai] )(?:{HIS} )?{_any(_STATS)}')}){_OF_IT}"
_CHANGES = r"(increase|improve|raise|reduce|lower|decrease)[sd]?"
_IS = r"(?:(?:is|are) )?"
_ROLL_LIST = list_of(
    r"(?:(?:dice )?rolls? )?(?:to[\s-])?(?:hit|wound)(?:s|(?: dice)? rolls?| dice)?\b"
)
_TO_ROLLS = list_of(r"(?:rolls? )?(?:to[\s-]|(?<=and\s))(?:hit|wound)\b(?: rolls?)?")
_MOVES = r"(?: (?:rolls?|distances?|moves?|movement|range))"
_FLIGHTS = (
    rf"(?:when(?:ever)?|for|to|on) (?:(?:it|they|he|{HIS}) )?({list_of(_any(_SPARE))}){_MOVES}?"
)
_KEEPING = (
    r"(?:and )?(discard|drop|ignor|us|tak|pick|choos|keep)(?:e|es|s|p?ing)? the (?:2 )?"
    r"(highest|lowest|best|worst)(?: 2)?(?: dice| die| scores?| results?| rolls?| 1)*"
)
_A_SPARE = r"an? (?:extra|additional) (?:d6|dice|die)"
_THREE_DICE = rf"(?:3 ?(?:d6|dice)|{_A_SPARE})"
_NOT_SUFFERED = (
    r"(?:ignores?|(?:(?:do|does|will) not|never) (?:suffers?|takes?|incurs?)|(?:suffers? )?no)"
    r"(?: the| any| all)?(?: usual| normal)?(?: -1)?(?: to hit)?(?: penalt(?:y|ies)| modifiers?)?"
    r"(?: to hit)? (?:for|when|from|due to|(?=at long))"
)

OPERATIONS: Wordings = {
    # Add to it
    rf"{BY} (?:(?:to|on) (?:all )?(?:{HIS} )?)?({_TO_ROLLS})(?: penalty| modifier| bonus)*": (
        lambda amount, names: _rolls(f"roll={amount} to {{}}", names)
    ),
    rf"{BY} to be (hit|wounded)": "model={} to be {}",
    rf"{BY} (?:to|on) ({TESTS})": lambda n, names: _tests(f"{n} to leadership tests", names),
    rf'{BY}"? {TO}({list_of(_any(_DISTANCES))}){_MOVES}': lambda n, of: _each(_DISTANCES, of, n),
    rf'{BY}" when ({list_of(_any(_DISTANCES))})': lambda n, of: _each(_DISTANCES, of, n),
    rf"{BY} {TO}{_STAT}": _changed,
    rf"{_STAT} (?:of )?([+-]\d)": lambda name, amount: _changed(amount, name),
    rf"{_CHANGES} {TO}{_STAT_LIST} by [+-]?(\d)": lambda verb, of, n: _changed(_by(verb, n), of),
    rf"{_STAT_LIST} {_IS}{_CHANGES} by [+-]?(\d)": lambda of, verb, n: _changed(_by(verb, n), of),
    rf"counts? {HIS} {_STAT_LIST} as (?:being )?(\d)(?: points?)? (higher|lower)": (
        lambda of, n, way: _changed(f"{'+' if way == 'higher' else '-'}{n}", of)
    ),
    r"loses? (1|2|an) attacks?": lambda n: f"blow=-{how_many(n)} attacks",
    r"(?:down )?(?:to a )?min(?:i?mi?um)?(?: of)? ([12])": "least={}",
    # Set it, or halve it
    rf"({_any(_STATS)}) (\d) (?:instead of|rather than) (\d)": (
        lambda name, new, old: _changed(f"{int(new) - int(old):+}", name)
    ),
    rf"({_any(_SET)}){_OF_IT} {_IS}(?:{_CHANGES.replace('(', '(?:')} to|becomes?|is) (10|[1-9])": (
        lambda name, figure: _each(_SET, name, figure)
    ),
    rf"(?:reduces?|increases?) {HIS} ({_any(_SET)}) to (10|[1-9])": (
        lambda name, figure: _each(_SET, name, figure)
    ),
    r"(weapon skill|ws|ballistic skill|bs|initiative)(?: of)? ?(10|[1-9])": (
        lambda name, figure: _each(_SET, name, figure)
    ),
    r"halves? (?:their|its|his) (?:ws|weapon skill) and (?:i|initiative)(?: rounding up)?": (
        "model=half WS and initiative"
    ),
    rf"(?:halves? {HIS} ({list_of(_any(_HALVED))})|({list_of(_any(_HALVED))}) {_IS}halved)"
    r"(?: round(?:ing|ed)(?: fractions)? up)?": lambda *names: _each(_HALVED, "".join(names)),
    # Say what it needs
    rf"(?:always )?(hit|wound)s?(?: any \w+)? {ROLL} (?:or better|at worst)"
    r"(?: regardless of [a-z'\s]*(?:toughness|weapon skill|ws))?": (
        lambda roll, n: f"{'blow' if roll == 'hit' else 'roll'}={roll}s on {n}+ or better"
    ),
    rf"(?:can |may )?only (?:ever )?be (hit|wounded) {ROLL}|(?:can never|cannot) be (hit|wounded) "
    r"on (?:a roll )?(?:better|less) than (?:an? )?([2-6])\+?": "model=is {0}{2} only on {1}{3}+",
    r"(?:can |may )?only (?:ever )?be (hit|wounded) on (?:a roll of )?(?:a )?(?:natural )?6s?": (
        "model=is {} only on 6+"
    ),
    r"(?:only (?=hit|wound)(hit|wound)s?(?: (?:it|him|her|them))? on|needs?) (?:a )?(?:roll of )?"
    r"(?:a )?(6|[345](?=\+))[s+]?(?: to (hit|wound))?": (
        lambda one, n, other: f"needs={one}{other} {n}" if one or other else None
    ),
    # Roll it again
    rf"re-rolls? (?:any|all)(?: of)?(?: {HIS})? "
    rf"({_TO_ROLLS})": lambda of: _rolls("roll=re-roll {}s", of),
    rf"{RE_ROLL}{MISSED} ({_ROLL_LIST})": lambda of: _rolls("roll=re-roll failed {}s", of),
    rf"{RE_ROLL}(?:(?:dice )?rolls? of )?(?:a )?(?:natural )?1s? (?:rolled |when rolling )?"
    rf"({_TO_ROLLS})|{RE_ROLL}({_ROLL_LIST}) of (?:a )?1": (
        lambda *names: _rolls("roll=re-roll {} 1s", "".join(names))
    ),
    rf"(?:must |forced to )?{RE_ROLL}successful ({_ROLL_LIST})": lambda of: _rolls("foil={}s", of),
    rf"successful ({_ROLL_LIST})(?=.* must be re-rolled)": lambda of: _rolls("foil={}s", of),
    rf"(?:(?:enem(?:y|ies)|opponents?|(?:enemy )?models)(?: wounded by (?:it|th(?:e|"
    rf"is) \w+))? must {RE_ROLL}"
    rf"successful ({list_of(_any(_SAVES))})(?: against(?= wounds| hits))?|"
    rf"successful ({list_of(_any(_SAVES))})(?: (?:made |"
    r"taken )?against (?:it|this \w+|(?:his|its|their) attacks)) must be re-rolled)": (
        lambda *names: "; ".join(
            f"roll=enemies re-roll {each}" for each in meanings_in("".join(names), _SAVES)
        )
    ),
    rf"{RE_ROLL}{MISSED} ({list_of(_any(_SAVES))})(?: rolls?)?": lambda names: "; and=; ".join(
        f"model=re-roll failed {each}" for each in meanings_in(names, _SAVES)
    ),
    rf"{RE_ROLL}(?:armour )?(?:saves?(?: rolls?)?) of (?:a )?1": "model=re-roll save 1s",
    rf"{RE_ROLL}(?:{MISSED} )?({TESTS})(?: (?:that )?(?:it|he|they) fails?)?": _re_rolled_tests,
    rf"must {RE_ROLL}(?:successful|passed) ({TESTS})": (
        lambda names: _tests("re-roll successful leadership tests", names)
    ),
    # Pass it, or roll other dice
    r"(?:(?:automatically|always) pass(?:es)?|(?:never|(?:do|does|need) not)(?: needs? to| ha(?:s|"
    rf"ve) to)? takes?) ({TESTS})|pass(?:es)? ({TESTS}) automatically": (
        lambda *names: _passed("".join(names))
    ),
    r"(?:automatically )?pass(?:es)? the first (break|panic|fear|terror|"
    r"psychology) test(?: (?:that )?"
    r"(?:it|he|they) (?:(?:is|are) (?:required|called upon) to |must |ha(?:s|ve) to )?takes?)?"
    r"(?: (?:in|during|of) the (?:battle|game))?": "first test={}",
    r"(?:cannot|may not|may never|never) uses? the (?:army )?general'?s (?:leadership|ld)": (
        "model=ignores the general's leadership"
    ),
    rf"{RE_ROLL}(?:it|this save) if (?:it is |it )?fail(?:s|ed)": "again=",
    r"(?:never|cannot) (?:suffers?|loses?|takes?) more than 1 wound from (?:a|any|1) (?:single )?"
    r"(?:hit|attack|blow)": "model=ignores multiple wounds",
    r"(?<=fear\s)(?:but|though) not terror|(?<=fear,\s)(?:but|though) not terror": "",
    rf"(?:must )?(?:rolls?|uses?) {_THREE_DICE} (?:for|on|when taking) ({TESTS}) "
    rf"{_KEEPING}": _test_dice,
    r"automatically rall(?:y|ies)|rall(?:y|ies) automatically": lambda: _passed("rally"),
    rf"({TESTS}) (?:is|are) taken (?:on|with|using) {_THREE_DICE} {_KEEPING}": _test_dice,
    rf"(?:must )?takes? ({TESTS}) (?:on|with|using) {_THREE_DICE} {_KEEPING}": _test_dice,
    rf"rolls? (?:([2-4]) ?d6|{_A_SPARE}) {_FLIGHTS} {_KEEPING}": _flight_dice,
    rf'rolls? ([1-4]) ?d6"? {_FLIGHTS}': _flight_dice,
    rf'(?:only )?({list_of(_any(_SPARE))})(?: on| only)? ([1-4])?d6"?': (
        lambda names, count: _flight_dice(count or "1", names)
    ),
    r'(?<=[6"]\s)(?:instead of|rather than) (?:the )?(?:normal |usual )?\d?d6"?': "",
    # Ignore it
    rf"poisoned attacks do not (?:wound automatically|automatically wound)(?: against)? (?:{IT})": (
        "model=ignores poison"
    ),
    rf"{_NOT_SUFFERED} ?({list_of(_any(_PENALTIES))})": lambda names: _each(_PENALTIES, names),
    r"move and (?:shoot|fire) (?:without|with no|at no)(?: the| any)?(?: usual| normal)?(?: -1)?"
    r"(?: to hit)? penalty": "gun=no penalty for moving",
    r"ignores? (?:all )?(?:soft and hard )?cover(?: modifiers| penalties)?": "gun=ignores cover",
    r"(?:(?:completely|totally) )?(?:immune (?:to|from)|(?:not |never |un)affected by|ignores?)"
    rf"(?: all)?(?: the effects of| enemies that cause)?(?: the)? ({list_of(_any(_IMMUNITIES))})"
    r"(?: tests)?": lambda names: _each(_IMMUNITIES, names),
    rf"({list_of(_any(_IMMUNITIES))})(?: special rule)? ha(?:s|ve) no effect (?:on|against) "
    rf"(?:{IT})": lambda names: _each(_IMMUNITIES, names),
    r"(?:ignores|discounts|(?<=may\s)ignore|(?<=can\s)ignore) the first (?:unsaved )?wound "
    r"(?:suffered|(?:that )?(?:he|she|it) "
    rf"suffers)(?: (?:in|during) (?:the|each|a) (?:battle|game))?(?: {ROLL})?": (
        lambda roll: "first=" + (roll and f" on {roll}+")
    ),
    r"(?:an? )?([2-6])\+ ward save against the first (?:unsaved )?wound (?:suffered|(?:he|she|it) "
    r"suffers)(?: (?:in|during) the (?:battle|game))?": "first= on {}+",
}
LISTS: Wordings = {rf"{BY} {TO}(?:both )?{_STAT_LIST}": _changed}
"""These come last, as in "+1 Strength and attacks count as magical" there is no list."""

_PLAINER = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r'\badds? (\d|d[36])("?) to\b', r"+\1\2 to"),
        (r'\b(?:subtract|deduct)s? (\d|d[36])("?) from\b', r"-\1\2 to"),
        (r"\bloses? (?:a|1) point of\b", "-1"),
        (r"\b(?:an?|1) (?:extra |additional )?point of\b", "+1"),
        (r"\b(?:an? )?(?:bonus|penalty|modifier) of (?=[+-]\d)", ""),
        (r"\bneeds? (\d) (?:more|higher) than (?:normal|usual)\b", r"-\1"),
        (r"\b(?:vs|versus)\b", "against"),
        (r"\b(did|do|does|has|have|is|are)n'?t\b", r"\1 not"),
        (r"\bcan't\b", "cannot"),
        (r"^regardless of whether [^,]*, ", ""),
        (r"\b1st\b", "first"),
        (r"\bcr\b", "combat result"),
        (r"\b(?:h2h|hth|melee)\b", "close combat"),
        (r"\bpsych\b", "psychology"),
        (" & ", " and "),
    )
]


def plainer(sentence: str) -> str:
    """With one way of writing each sum, and without short forms."""
    for pattern, replacement in _PLAINER:
        sentence = pattern.sub(replacement, sentence)
    return sentence
