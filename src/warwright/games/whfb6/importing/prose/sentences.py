"""A scanned text as sentences, and which of them are flavour, asides or rules."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from warwright.core.names import spelling
from warwright.core.prose.sentences import sentences

_OPENERS = "The|This|Also|In addition|Multiples?|Note that|Gives|Counts|Flaming"
_MENDING = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?<=\w)\u2022(?=\w)", "-"),
        (r"[\u2022\t]", " "),
        (r"\bWand save", "Ward save"),
        (r"(?<=[a-z,]) *\n *(?=[a-z(])", " "),
        (r"\b([Pp]|etc|pg)\.(?= ?[\d)])", r"\1"),
        (r"\b([ei])\.?([ge])[.,]+(?= )", r"\1\2"),
        (r"\.+ +(?=[a-z])", ", "),
        (r"(?<=[a-z]\.)(?=[A-Z][a-z])", " "),
        (r"\bloins\b", "joins"),
        (r"\bonw\b", "one"),
        (r"\bvs\.", "vs"),
        (r"(?<=[a-z]) (?=Double Strength)", ". "),
        (r"(?<=its )banding\b", "barding"),
        (r"(?<=armour )saw\b", "save"),
        (r"(?<=only) (?=Bound [Ss]pell)", ". "),
        (r"\bthat art\b", "that are"),
        (rf"(?<=[a-z)+]) (?=(?:{_OPENERS})\b)", ". "),
        (r"(?<=[\s(])\.?([+-]) ?[Il1]\b", r"\g<1>1"),
        (r"^([+-]) (?=\d)", r"\1"),
        (r"\b([1-6]) \+(?!\s?\w*\d)", r"\1+"),
        (r"(?i)\+([2-6]) (?=ward|scaly)", r"\1+ "),
        (r"(?i)(?<=scaly skin )\+([2-6])", r"\1+"),
        (r"(?<=\d\+)(?=[A-Za-z])|(?<=[+-]\d)(?=[A-Za-z])|(?<=\ba)(?=\d)|(?<=[Ss]tr)(?=\d)", " "),
        (r"\b1[dD]([36])\b", r"D\1"),
        (r"\b(can|may|cannot|will|not|to|must|only|never) he\b", r"\1 be"),
        (r"\barc\b", "are"),
        (r"\bhearer", "bearer"),
        (r"\bdose combat", "close combat"),
        (r"\btenor\b", "terror"),
        (r"\bbate all\b", "hate all"),
        (r"(?i)\barm?ou?r (?:sates|saving throws)", "armour saves"),
        (r"(?i)\bsaving throw", "save"),
        (r"(?i)\bp(?:sy|ys)ch?ology", "psychology"),
        (r"(?i)\bdie\b(?<=1 die)|(?<=one )die\b|(?<=extra )die\b", "dice"),
    )
]
_GLOSS = re.compile(
    r" ?\((?:see|pages?|pp?|pg|eg|ie|le|so|that is|for example|including|even|making|because|"
    r"h-t-h|after saves|\d+[a-z ]*$)\b[^()]*\)|,? \(?etc\b\)?"
)
_REFERENCE = re.compile(
    r",? (?:and )?(?:(?:exactly )?as (?:described|detailed|explained)|see|(?:complete|full) rules "
    r"can be found)\b[\w\s,-]*\b(?:rule ?book|pages?|p ?\d+)[\d\s,-]*$"
)
_AS_NORMAL = re.compile(
    r", (?:al)?though (?:the )?enem\w+ (?:will )?still [^,]* as (?:normal|usual)$"
)
_MARKS = re.compile(r"[():*]|(?<=\s)-(?=\s)|^'|'$|^rules?:")

_NOT_ITSELF = (
    "enem|oppon|foe|victim|attack|target|friend|other|charact|champion|wizard|missile|shot|spell|"
    "wound|hit|any|no|none|only|if|when|it|he|she|they|this|these|those|that|there|also|roll|"
    "general|dice|always|never|armour|ward|model|unit|mount|steed|crew|machine|ridden|fleeing|all"
)
_VERBS = (
    "has|have|is|are|gains?|gets?|gives?|grants?|confers?|adds?|causes?|may|can|counts?|makes?|"
    "receives?|follows?|hates?|suffers?|rolls?|provides?|allows?|strikes?|wounds?|benefits?|"
    "contains|knows|ignores?|moves?|treats?|pursues?|flees?|never|always|also|must|do|"
    "cannot|fights?|automatically|takes?|regenerates?|add|does|will"
)
_SUBJECT = re.compile(
    r"(?:^|(?<=[.!\n:] )|(?<=\n)|(?<=[Cc]onsequently, )|(?<=addition, )|(?<=Also, ))"
    r"(?:(?:All|[Tt]he|An?|Each|This|These) )?"
    rf"(?!(?i:{_NOT_ITSELF})(?:s|y|ies|ers?|ents?|ly)?\b)"
    rf"[A-Z][\w'\u2019-]+(?: (?:of |the )*(?!(?i:{_VERBS})\b)[A-Z][\w'\u2019-]+){{0,3}}"
    rf"(?= (?:{_VERBS})\b)"
)
_TARGET = re.compile(
    r"\b(attacking|to attack|(?:shooting|firing|fired|aimed|directed) at) (?:(?:the|an?) )?"
    rf"(?!(?i:{_NOT_ITSELF})(?:s|y|ies|ers?|ents?|ly)?\b)"
    r"[A-Z][\w'\u2019-]+(?: [A-Z][\w'\u2019-]+){0,2}(?= (?:suffer|in close combat)\b)"
)
"""The unit's own name, as what its enemies attack."""

_NO_NAME = re.compile(
    r"(?:Orc|Goblin|Dwarf|Elf|Elve|Skaven|Chao|Undead|Daemon|General|Champion|Wizard|Crew|Banner|"
    r"Standard|Bearer|Cavalry|Infantry)s?"
)
"""The last words of units' names that may as well mean somebody else."""

_CHOSEN = "taken|given|chosen|included|inscribed|engraved|placed|put|carried|worn|bought"
_LIMIT_OF_A_LIST = re.compile(
    r"(?!.*\b(?:once|uses?|turn|round|phase|challenges?|against|combat|charg\w+|save|rolls?)\b)"
    r"(?:[a-z\s,/&'-]{3,70} only|not (?:models|characters) with [a-z\s]+)|"
    rf"(?:[a-z\s']{{0,30}} )?(?:may|can|cannot|can't)(?: only| not| never)? be (?:{_CHOSEN}) "
    r"(?:by|to|on|onto|for)\b(?!.*\b(?:and|but) (?:gives|has|adds|confers)).*|"
    r"(?:[a-z\s']{0,30} )?(?:cannot|can't|may not) be (?:combined|used) with [a-z\s']+|"
    r"(?!.*\bif\b).*\b(?:can|may)(?: never| not|not)? be (?:the |an? |your )?(?:army'?s? )?general|"
    r"(?!.*\d\+).*\b(?:counts? (?:as|towards)|takes? up|uses? up)\b.*\b(?:choices?|slots?|"
    r"minimum number of core|when choosing the army)\b.*|0-1\b.*|"
    r".*\b(?:on the same item|to the same character|rule of pride)\b.*"
)
_IN_PLAY = re.compile(
    r"[+-]\d|\d\+|\b(?:re-roll|saves?\b|immune|stubborn|unbreakable|frenz|hat(?:es?|red)\b|"
    r"causes? (?:fear|terror)|killing blow|to (?:hit|wound)|strikes?\b|leadership|tests?\b|"
    r"join|pursue|flee|march)|\b(?:affects?|works?|applies|apply|wounded|harmed|hit|shoots?|moves?|"
    r"fires?|attacks|rider|in woods)\b.* only$|^(?:the )?(?:rider|mount|steed|shooting)s? only$"
)
"""A sentence with one of these does more than limit a list."""
_ASIDE = re.compile(
    "|".join(
        (
            r"(?:see|for (?:more )?details|refer to|(?:complete|full) rules|pages? \d|pg? ?\d)\b.*",
            r"(?:the )?rules for [a-z\s]+ (?:are|can be found) on pages? \d[\d\s-]*"
            r"(?:of the (?:\w+ )?rule ?book)?",
            r"(?:for example|eg|proposed by|stats and design by)\b.*",
            r"(?:as you're only .*)?multipl\w+\b.*\bno (?:\w+ )?effect.*",
            r"an? \w+ cannot have multiple .*",
            # What the game's own order of blows, saves and dice already do.
            r"(?:if|in situations|when)\b.*\b(?:strikes? first|same (?:power|initiative|ability)|"
            r"this ability)\b.*\b(?:ini\w*tive|roll).*",
            r"if initiative\w* (?:values )?are equal.*",
            r"(?:armour |ward )?(?:saves?|sve?|hits)(?: modifier)?(?: are| is| still)? (?:taken |"
            r"appl\w+ )?(?:as normal|still appl\w+|modified by|using|at attacker)(?!.*\bbut\b).*",
            r"use the \w+'s strength for the save modifier",
            r"roll to (?:hit|wound)(?: and wound)? as normal|no roll to wound is required",
            r"(?:this penalty .*)?a (?:natural )?roll of (?:a )?6 (?:will )?always .*",
            r"this cannot be modified in any way",
            r"(?:note that |however,? )?(?:(?:they|he|it|the unit) )?(?:must |"
            r"will )?still (?:ha(?:s|ve) "
            r"to )?takes? break tests(?: as (?:normal|usual))?",
            r"this can cause extra damage on .*",
            r"(?:if you re-roll the dice,? |however,? )?you (?:must accept|are \w+ by) the "
            r"(?:result of the )?second (?:dice )?roll.*",
            r"the second results?(?: s)? stands?",
            r"against castles\b.*",
            r"(?:roll after declaring (?:the )?charges?,? ?)?(?:if the charge (?:is failed|"
            r"fails),? "
            r"(?!.*\b(?:not|no)\b)[a-z\s]* (?:normal failed charge \w+|as normal))?",
            # Whatever is left as it is. A unit that "may march as normal" has gained something.
            r"(?!.*(?:\d|\b(?:but|except|only|not|no|even|also|re-roll)\b))(?:note that |"
            r"however,? )?"
            r"(?:(?:all |any )?(?:armour|ward|other) (?:and \w+ )?(?:saves?|modifiers|rules)|"
            r"regeneration|"
            r"(?:they|he|it) (?:may|can|will) (?:still )?lose)\b.*\b(?:as (?:normal|usual)|"
            r"normally|"
            r"in the (?:normal|usual) way|still (?:appl\w+|allowed|be taken))",
            r"(?:note that )?th(?:is|ese)(?: \w+)? (?:is|are) (?:in addition to|cumulative with) "
            r"(?:the|any|all) (?:usual|normal|other)\b\D*",
            r"(?:note that )?th(?:is|e|ese)(?: \w+)? (?:is|are) not cumulative(?! "
            r"with)\D*(?:1\D*)?",
            r"(?:note that )?(?:this|these|it)(?: \w+)? (?:does|do) not (?:apply to|affect|benefit|"
            r"extend to) (?:(?:his|her|its|their|the) )?(?:mount|steed|horse|warhorse)s?"
            r"(?:'s? attacks)?",
            r"magic(?:al)? (?:banner|standard|armour|item)|talisman|(?:enchanted|arcane) item",
            r"(?:these|the) (?:extra|additional) attacks (?:do not|cannot|never) (?:themselves )?"
            r"(?:generate|cause|grant) (?:any )?(?:further|more|additional|extra) attacks",
            r"a unit which causes fear is not affected by fear itself",
            r"this does not (?:increase|[ae]ffect) (?:his|her|its|their) (?:magic )?level",
            r"no dice are generated if the unit is \w+",
            r"(?:the spell requires no power|no power (?:is|dice))\b.*",
            r"[a-z'\s]+ may cast its (?:bound )?spell once per (?:\w+ )?magic phase.*",
            r"in the (?:\w+ )?shooting phase,? if [a-z\s]+ not in combat,? it may [a-z\s]+",
            r"this includes any special or ranged attacks.*",
            r"once used,? the \w+ has no further effect",
            r"(?:it|this \w+) (?:won't help|cannot be used|has no effect) against spells cast with "
            r"irresist\w+ force",
            r"(?:in the case of|for) mounted models,? only the rider .*",
            r"(?:this bonus|these rules) (?:applies to|are for) the mount (?:only|itself),? not .*",
            r"an? [\w\s]+ (?:may not|cannot) wear (?:any )?armour.* may carry a shield",
        )
    )
)
_HARD_TERMS = (
    r"\d|\broll|\btests?\b|\bsaves?\b|\bphase|\bmodels?\b|\brules?\b|\bonce per|"
    r"\b1 use|\bonce (?:a|in the|during the) (?:game|battle|turn)|close combat|base contact|base "
    r"to base|\bcounts? as|\btreat(?:ed)? |\bimmune|"
    r"subject to|\bcauses? (?:fear|terror)|psychology|\bto (?:hit|wound)\b|\bdispel|bound spell|"
    r"toughness|initiative|skirmish|\bnominate|of the game|\b(?:this|that|each|per|first) turn|"
    r"penalt|\bbard(?:ed|ing)|\bdice\b|deploy|combat res|killing blow|regenerat|\bpanic|"
    r"\btemplate|in challenges|"
    r"(?:2|both) hands|"
    r"strikes? (?:first|last)|\bautomatically|special (?:ability|attack)|\barmy list"
)
_HARD_TERMS += (
    r"|^(?:the|this) unit\b|\bfrenzy|\bhat(?:es?|red)\b|stubborn|unbreakable|stupidity|"
    r"\b(?:is|are) poisoned|"
    r"(?:flaming|magical|poisoned) attacks|\bused? as\b|(?:great|hand) weapon|weapon skill|"
    r"ballistic skill|armour[\s-]piercing|magic(?:al)? resistance|line of sight|victory points|"
    r"charge reaction|stand (?:and|&) shoot|(?:difficult|open|impassable) (?:terrain|ground)|"
    r"(?:soft|hard) cover|rank bonus|fast cavalry|large target|impact hits|breath weapon|"
    r"\bmiscast|\bmisfire|irresist\w+ force|unit strength|(?:extra|additional) (?:attack|rank)|"
    r"\bignores? (?:all |any )?armour|\bno armour|\bd[36]\b|\b(?:uses?|on) (?:\S+ ){1,2}leadership"
)
_MODAL = r"\b(?:may|must|cannot|can't|can only|can never|never|not|only|unless|always)\b"
_IF = r"(?:as long as|so long as|if|when|while|whilst|provided)\b"
_DEEDS = (
    r"\b(?:units?|characters?|charg\w+|march|pursue|overrun|flee|shoot|join\w*|cast|move|general|"
    r"challenges?|bearer|wielder|wearer|leadership|attacks|wounds)\b"
)
_PLAINLY_A_RULE = re.compile(rf"{_HARD_TERMS}|^(?=.*{_MODAL}|{_IF})(?=.*{_DEEDS})")
_PERHAPS_A_RULE = re.compile(
    rf"{_HARD_TERMS}|{_MODAL}|{_DEEDS}|\b(?:can|if|when|also|addition|effect\w*|affect\w*|fear|"
    r"terror|hates?|hatred|frenz\w+|stubborn|stupid\w*|ignor\w+|spells?|enem\w+|hits?|attack\w*|"
    r"wound\w*|strength|armour|fl(?:y|ies|yers?)|poison\w*|magical|flaming|cover|terrain)\b"
)
_OTHERS = re.compile(
    r"\b(?:if|when|while|whilst|once|until|after|against|enem\w+|foes?|oppon\w+|victims?|those|"
    r"who|leads?|led|followers|long as|provided|unless|should|champions?|crew|general|handlers?|"
    r"horses?|warhorses?|"
    r"any\w*|others?|(?<!this )mount|steeds?|within|near\w*|no|can|may|fear|terror|hat\w+|"
    r"frenz\w+)\b"
)
"""Words that may give a clause a condition or another subject, or make it a rule of its own."""
_CONSEQUENCE = re.compile(
    r"\b(?:(?=giv(?:es?|ing)\b|grant|provid|confer)|(?:that|meaning|means) (?=(?:they|he|it) )|"
    r"(?:and )?(?:so|therefore|consequently|"
    r"thus)\b,? |"
    r"that (?=causes? (?:fear|terror)$)|(?:and|which) (?:as such )?(?=(?:is|are|ha(?:s|ve)|"
    r"follows?|counts?|causes?|gains?|suffers?|may|can|adds?|"
    r"gets?|they|he|always|must|hates?|ignores?)\b))|(?<=[,;] )(?=(?:the|any|all|he|they) )"
)
_A_DRAWBACK = re.compile(
    r"(?!any |all |the |enem).*(?:(?<!\w)-\d|\b(?:strikes? last|halved?|reduced?|loses?|"
    r"subtracts?)\b)"
)
"""Whoever has one may be the enemy, and so its subject is never passed over as flavour."""
_REASON = re.compile(
    r",? (?:due to|thanks to|because|owing to|from (?:their|its|his)|as (?:they|he|it) (?:is|are))"
    r"\b|, (?=[a-z]+ing )"
)


class Sentence(NamedTuple):
    text: str
    """As tidied."""
    written: str
    name: str
    """That of its rule."""
    own: tuple[str, ...] = ()
    """What it may call its own unit."""

    def forms(self) -> Iterator[str]:
        """Itself, then with pronouns for its subject and its item, and then without flavour."""
        yield self.text
        written = self.written.strip(" '")
        for name in self.own:
            mention = rf"\b(?:(?:[Tt]he|[Aa]n?|[Aa]ll|[Ee]ach) )?{re.escape(name)}\b(['\u2019]s?)?"
            written = re.sub(mention, lambda found: "its" if found[1] else "it", written)
        if written != self.written.strip(" '"):
            yield _tidied(written)
        subject = _TARGET.sub(r"\1 it", _SUBJECT.sub("it", written))
        if subject != self.written:
            yield _tidied(subject)
        named = _tidied(_without(self.name, subject, "it"))
        yield named
        ends = [at.start() for at in _REASON.finditer(named) if _is_flavour(named[at.end() :])]
        starts = [
            at.end()
            for at in _CONSEQUENCE.finditer(named)
            if _is_flavour(named[: at.start()]) and not _A_DRAWBACK.match(named[at.end() :])
        ]
        for start in (0, *starts):
            yield from (named[start:end] for end in (None, *ends[:1]))

    @property
    def limits_a_list(self) -> bool:
        return bool(_LIMIT_OF_A_LIST.fullmatch(self.text)) and not _IN_PLAY.search(self.text)

    @property
    def is_aside(self) -> bool:
        """Whether it changes nothing in play."""
        return self.limits_a_list or bool(_ASIDE.fullmatch(self.text))

    def may_be_a_rule(self, *, opening: bool) -> bool:
        """Flavour comes before the rules, so a later sentence is given less benefit of doubt."""
        has_figures = any(map(str.isdigit, self.written))
        words = self.text if has_figures else re.sub(r"\d(?! use| hands)", "", self.text)
        return bool((_PLAINLY_A_RULE if opening else _PERHAPS_A_RULE).search(words))


def _is_flavour(clause: str) -> bool:
    return not (_PLAINLY_A_RULE.search(clause) or _OTHERS.search(clause))


def _without(name: str, text: str, pronoun: str) -> str:
    """The text with a pronoun for each mention of a name, in the singular or the plural."""
    name = name.lower().removeprefix("the ")
    if not name or spelling(name) not in spelling(text):
        return text
    words = " ".join(map(re.escape, re.sub(r"['\u2019]", "", name).split()))
    words = re.sub(r"s\b", "['\u2019]?s", words)
    return re.sub(rf"(?i)\b(?:(?:the|an?) )?{words}s?\b", pronoun, text)


def own_names(unit: str, text: str) -> tuple[str, ...]:
    """The forms of a unit's name that a text has: whole or its last word, singular or plural."""
    words = re.sub(r"\(.*\)", "", unit).split()
    last = [] if not words or "of" in words or _NO_NAME.fullmatch(words[-1]) else words[-1:]
    stems = (each.removesuffix("s") for each in (" ".join(words), *last) if each[:1].isupper())
    forms = (form for stem in stems if stem in text for form in (f"{stem}s", stem))
    return tuple(dict.fromkeys(form for form in forms if form in text))


def sentences_of(
    text: str, name: str, mounts: Sequence[str], own: tuple[str, ...] = ()
) -> Iterator[Sentence]:
    """`name` is the rule's own. `mounts` and `own` are what it may call its steed and its unit."""
    text = text.strip()
    if name and text.lower().startswith((f"{name.lower()}:", f"{name.lower()}\n")):
        text = text[len(name) + 1 :].strip()
    for pattern, replacement in _MENDING:
        text = pattern.sub(replacement, text)
    for mount in mounts:
        text = _without(mount, text, "the mount")
    for piece in re.split(r"\n|(?<=[.!?])(?<!gh!)\s+", text):
        if tidied := _tidied(piece):
            yield Sentence(tidied, piece, name, own)


def _tidied(piece: str) -> str:
    text = _REFERENCE.sub("", _GLOSS.sub("", " ".join(sentences(piece))))
    text = _AS_NORMAL.sub("", text)
    return (
        " ".join(_MARKS.sub(" ", text.replace(";", " ; ")).split()).replace(" ,", ",").strip(" ,;")
    )
