"""The wordings of Warhammer's rules.

A sentence is any run of a "what", a "when", a "who" and words that only link them, so that one
wording serves in every order of words. No link denies, compares or sets a condition, and so a
sentence that does any of these is read only if a wording covers it.

A "what" is one of these kinds of part:

    blow    a change to the attacks of close combat, unless the sentence speaks of shots
    roll    a change to blows and shots alike
    model   something that each model has
    unit    something that a unit or an army has once, however many models carry it
    armour  an armour save, which may be a suit's, a shield's, a helm's or a hide's
    item    one of the library's items
    gun     a figure of a missile weapon

A few more kinds, such as `foil` and `first`, mean different phrases in different company.
"""

from __future__ import annotations

from functools import lru_cache

from warwright.core.prose.parts import Parser, Part, Wordings
from warwright.games.whfb6.importing.prose.combat import ATTACKS, DEFENCES
from warwright.games.whfb6.importing.prose.conditions import WHEN, WHO
from warwright.games.whfb6.importing.prose.powers import MAGIC, MOVES, NERVE, SHOTS
from warwright.games.whfb6.importing.prose.rolls import LISTS, OPERATIONS, plainer
from warwright.games.whfb6.importing.prose.terms import ITEMS

_PHASE = r"(?:in|during|at the start of) (?:each|the|every) (?:\w+'?s? )?magic phase"
_LINKS: Wordings = {
    r"(?:(?:which|that|and|it) )?(?:(?:can|may) be (?:combined|worn|used)|combines) (?:with|"
    r"in addition to) "
    r"(?:(?:other|normal|normal or magical) )?(?:equipment|armour)(?: and shields)?(?: normally|"
    r" as normal)?"
    r"(?: other than light armour and heavy armour)?": "stacks=",
    r"in addition to (?:other modifiers|its aura save)|in all respects|as normal|normally": "",
    rf"{_PHASE}|presence(?: on the battlefield)?|as long as (?:it|he|a \w+ \w+) is on the "
    r"battlefield|as long as their war machine is not destroyed": "",
    r"ha(?:s|ve|ving)|is|are|be|becomes?|gains?|gets?|gives?|giving|grants?|confers?(?: on)?|"
    r"adds?|receives?|provides?|benefits? from|suffers?|makes?|generate[sd]?|allows?|enables?|"
    r"counts? as(?: having)?|subject to|affected by|treated as|follows?(?: all)?|may|can|will": (
        "verb="
    ),
    rf"(?:(?:the|this|each|any|an?) )?(?:{ITEMS})(?:'s)?": "",
    rf"the (?:(?!enem|oppon|other|first|same|\S+ (?:abilit|gift|power))[a-z']+ )?(?:{ITEMS})(?: "
    rf"of (?:the )?[a-z']+)?": "",
    r"this(?= is| gives| grants| confers| allows)|provides? [a-z]+ with": "verb=",
    r"(?:(?:all|any) )?(?:attacks|hits|wounds)(?: made| caused| inflicted)? (?:by|with|from)|"
    r"all of(?= his| her| its| their)|(?:all|his|her|its|their) (?:attacks|hits|blows)|"
    r"attacks(?= are| count| have| ignore| cause)": "",
    r"(?:carrying|bearing|(?:that|which) carries|wearing|wielding|fighting with|armed with|"
    rf"engraved with|with|of)(?= (?:it|this|the (?:\w+ )?(?:{ITEMS}))\b)|made by|played to": "",
    r"(?:special )?(?:rules?|abilit(?:y|ies))(?: for)?": "",
    r"on pages? \d+(?:-\d+)?(?: of (?:the )?(?:warhammer |main )?rule ?book)?": "",
    r"the following bonuses(?: to (?:his|her|its) profile)?|always(?= ha)": "",
    r"(?:is |are )?able to": "verb=",
    # Of the choices in one wording only the first that fits is tried, so "is" would hide this.
    r"(?:is|are) at|counts? as being|always(?= rolls?| counts?| gets?| adds?| gains?)": "verb=",
    r"(?:this|these|the) (?:bonus(?:es)?|rule|ability|effect|(?:ward )?save|re-roll|penalty)"
    r"(?= only| appl| does| do\b| ha(?:s|ve) no| cannot)|this(?= only| appl| does| has no|"
    r" cannot)": "",
    r"(?<=attacks\s)not spells or magic (?:items|weapons)": "",
    r"(?:be )?(?:uses?|using|deploy(?:ed|s)?|(?:always )?fights?)(?: as| in an?| using)?"
    r"(?= (?:the )?(?:rules|scout|skirm|fast cav|killing))": "verb=",
    r"(?<=skirmish\s)formation|whatever the cause|"
    r"for (?:the purposes? of )?movement(?: purposes)?|(?<=penalty\s)to (?:their |its )?movement|"
    r"(?:in the same way as|(?:just |exactly )?like) (?:a chariot|chariots)|"
    r"(?<=save\s)(?:against (?:all|any) (?:wounds|attacks)(?: suffered)?(?=$|,| and)|"
    r"in addition to "
    r"(?:his|her|its|their|any) (?:normal )?armour saves?)|(?<=\sit\s)attacks(?= both| are| count)|"
    r"(?<=^it\s)attacks(?= both| are| count)|regardless of (?:who charged|initiative)": "",
    r"never (?:flees?|breaks?)(?: from combat)?|never ha(?:s|ve) to take break tests": (
        "implied=Unbreakable"
    ),
    r"re-roll (?:any |all )?(?:misses|missed attacks) in the first round of (?:close )?combat "
    r"against them": "implied=Hatred",
    r"appl(?:y|ies)|works?": "applies=",
    r"(?:but )?only(?= (?:appl|work|when|while|if|in|on|during|against|for|at)|$)": "",
    r"(?:up )?to a maximum of 10|max(?:imum)? 10|must be re-rolled": "",
    r"even (?:if|when) (?:(?:he|it|they) (?:is|are|was|were|ha(?:s|ve) been) )?charged": "",
    r"roll to (?:hit|wound) as normal|(?:the|that) (?:attack|hit|blow|shot|wound)": "",
    r"and|but|plus|as well as": "and=",
    r";": "stop=",
    r"in addition|additionally|furthermore|also|therefore|consequently|so|however|as a result|"
    r"to (?:represent|reflect) this|because of this|thus|as such|as well|too|then|"
    r"the|an?|to|onto|all|his|her|its|their|both": "",
}


_PIECES = {
    **ATTACKS, **DEFENCES, **MAGIC, **NERVE, **MOVES, **SHOTS, **OPERATIONS, **WHO, **WHEN,
    **_LINKS, **LISTS,
}  # fmt: skip
_PARSER = Parser(sentence={"{piece*}": ""}, piece=_PIECES)


@lru_cache(maxsize=4096)
def parts_of(sentence: str) -> tuple[Part, ...] | None:
    return _PARSER.parse("sentence", plainer(sentence))
