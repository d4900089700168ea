"""Other words for the same thing, and the same words in another order."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache
from typing import Any

from warwright.core.prose.parts import needed_words

_THE_SAME = r"(?: (?:to|from) (?:that characteristic|those rolls))?"
_ON_A_FACE = r"on an? unmodified (?P<roll>hit|wound) roll of (?P<face>6|[2-5]\+)"
WORD_ORDER = (
    (r"\bthe attack\b(?! sequence| char)", "that attack"),
    (
        r"(the \w+ characteristic of) (?:that|the) weapon( by \d)? for that attack",
        r"\1 that attack\2",
    ),
    (
        r"(^|\. |, )((?:its |this unit's )?attacks\b[^.,]*?) (automatically wound|wound the "
        r"target automatically|score \w+ hits|(?:cause|inflict) \w+ mortal "
        rf"wounds?)([^.,]*?) {_ON_A_FACE}",
        lambda m: (
            f"{m[1]}if the unmodified {m['roll']} roll for {m[2]} is {m['face']}, that attack "
            + re.sub(r"\b(wound(?= the|$)|score|cause|inflict)\b", r"\1s", m[3], count=1)
            + m[4]
        ),
    ),
    (
        rf"(^|\. ){_ON_A_FACE} for ([^,.]+),",
        r"\1if the unmodified \g<roll> roll for \4 is \g<face>,",
    ),
    (
        r"(^|\. |, )((?:that|the) [\w ]*?(?:unit|target) suffers \w+ mortal wounds?) ((?:for "
        r"each|on an?) (?:roll of )?[2-6]\+?)(?=\.|$)",
        r"\1\3, \2",
    ),
    (
        r"((?:\. (?:on an?|for each) \d[^.]+)+)(\. (?:add|subtract) \d (?:to|from) \w+ "
        r"(?:dice )?roll if [^.]+)",
        r"\2\1",
    ),
    (r"(^|\. )([\w' -]+?) (has a wounds characteristic of \d+) and (?=is armed)", r"\1\2 \3. \2 "),
    (
        r"(is armed with [^.]+?|is the unit(?:'s)? champion) and (has a wounds "
        r"characteristic of \d+)(?=\.|$)",
        r"\1. that model \2",
    ),
    (
        r"\bof any friendly (?:[A-Z][A-Z -]+ )?units that includes? (any [^.]+)(?=\.|$)",
        r"of this unit if this unit includes \1",
    ),
    (r"\b([A-Z]{2}) units? or (?:an? )?(?=[A-Z][A-Z -]+ unit)", r"\1 or "),
    (
        r"(?<=made with )this unit (?=(?!that|if|while|in |is |are |target|until|and "
        r"|ha)[a-z-]+ [a-z-]+ is \d)",
        "this unit's ",
    ),
    (
        rf"((add|subtract) \d ((?:to|from) [^.]+))\. (?:(if [^,.]+), \2 (\d){_THE_SAME} instead"
        rf"(?: of \d)?|\2 (\d){_THE_SAME} instead(?: of \d)? (if [^,.]+))(?=\.|$)",
        lambda m: f"{m[1]}. {m[4] or m[7]}, {m[2]} {m[5] or m[6]} {m[3]} instead",
    ),
    (
        r"(this unit can (run|retreat) and (?:still )?(charge|shoot) [\w ]+\. )if it does(?: so)?,",
        lambda m: (
            f"{m[1]}if this unit {'ran' if m[2] == 'run' else 'retreated'} this turn"
            + " and it charged this turn" * (m[3] == "charge")
            + ","
            if m[3] == "charge"
            else m[0]
        ),
    ),
    (
        r"(until the end of th\w+ (phase|turn)\. )(?:however, |then, )?at the end of th(?:at"
        r"|e) \2, (th\w+ unit|it) suffers (\w+ mortal wounds?)(?=\.|$)",
        r"\1\3 pays \4 until the end of that \2",
    ),
    (r"once per (phase|turn|battle), (you can re-roll 1 [^.]+)", r"\2 each \1"),
    (
        r"(you can re-roll 1 [^.]+?),? (?:once )?(?:per|in each) (phase|turn|battle)(?=\.|$)",
        r"\1 each \2",
    ),
    (
        r"(the first time this unit is slain,[^.]* roll a dice)\. (?:on a 1-\d, this unit is "
        r"slain\. )?(?=on a)",
        r"\1 ; ",
    ),
    (
        r"^(?:if|when) you carry out \w+ stomp monstrous rampage with this unit(?: and the "
        r"enemy unit you pick(?:ed)? (has [^,.]+))?, th\w+ enemy unit (?:you pick(?:ed)? "
        r")?suffers (\S+) mortal wounds on a 2\+ instead of d3(?=\.?$)",
        lambda m: (
            'it stomps. pick 1 enemy unit within 3" of this unit that is not a MONSTER '
            f"{m[1] or ''} and roll a dice. on a 2+, that unit "
            f"suffers {m[2]} mortal wounds".replace("  ", " ")
        ),
    ),
    (
        r"if the roll is less than ([^,.]+), nothing happens\. (?:otherwise|if it is not),",
        r"if the roll is equal to or greater than \1,",
    ),
    (
        r"^when (?:you pick this unit|this unit is picked) to fight, (.+ can fight "
        r"immediately) after this unit(?: has fought)?(?=\.?$)",
        r"after this unit has fought, \1",
    ),
    (r"(would flee, roll a dice)\. (?=on a)", r"\1 ; "),
    (
        r"\ban? ([a-z -]+) makes (\d) attacks (?:rather than|instead of) (\d) with (?:its"
        r"|his|her|their) ([a-z' -]+)(?=\.|$)",
        r"the attacks characteristic of a \1's \4 is \2 instead of \3",
    ),
    (r"\bby this (?=if |that )", "by this unit "),
    (r"\bfriendly enemy\b", "enemy"),
    (r"\bequals or exceeds\b", "is equal to or greater than"),
    (r"\bis (\d\d?) or (?:more|higher)\b(?=,)", r"is \1+"),
    (r"\. (?:the slain model|this unit) is then removed from (?:play|the battlefield)(?=\.|$)", ""),
    (
        r"(?:when|if) this unit (?:makes an attack|attacks|shoots) with ([^,.]+), it can target",
        r"attacks made with \1 can target",
    ),
    (
        r"^(the attacks characteristic of [^.]+?) is doubled\b",
        r"double \1",
    ),
)
"""The same words in another order, or with a slip that can mean only one thing."""

_ROLLS = r"(?:hit|wound|save|run|charge|ward|casting|unbinding|chanting)"
_CHANGE = r"(?:you can )?(?:add \d to|subtract \d from|re-roll(?: failed)?)"
_TIMES = (
    (r"\b(?:in|during) (?:the current|this|that same) turn\b", "in the same turn"),
    (r"\b(?:the current|the same|this same) phase\b", "that phase"),
    (
        r"\b(charge move|charged) (?:earlier )?in (?:that|this|the) (?:charge )?phase",
        r"\1 this turn",
    ),
    (r"\b(charge move|charged) earlier in the turn", r"\1 this turn"),
    (r"\buntil th\w+ (phase|turn) ends\b", r"until the end of that \1"),
    (r"\buntil end of\b", "until the end of"),
    (r"\b(of|in) a (?=(?:combat|shooting|charge|battleshock|hero) phase)", r"\1 any "),
    (r"\b(?:an enemy|each enemy|the opponent's|any enemy)(?= \w+ phase)", "the enemy"),
    (r"\bevery (?!\d)", "each "),
    (r"\b(?:whenever|each time that)\b", "each time"),
    (r"\b(?:whilst|(?:for )?(?:as|so) long as|provided(?: that)?)\b", "while"),
    (
        r"\bwhen (?=(?:it|they|this unit|the target) (?:is|are|has|have) (?:wholly |not "
        r")?(?:within|more|\d))",
        "while ",
    ),
    (r"\bonly (?=while|if)", ""),
    (
        r"\bin (?:a|any|the) turn (?:in which|when) (it|they|this unit|that unit) (?:has "
        r"|have )?(?:made a charge move|charged)",
        r"if \1 charged this turn",
    ),
    (r"\bon the turn (it|they) charges?\b", r"if \1 charged this turn"),
    (
        r"\b(?:after|when) (this unit|it) (?:charges|has charged)\b(?! this| in)",
        r"after \1 makes a charge move",
    ),
    (r"\b(?:ends|has completed) a charge move", "finishes a charge move"),
    (r"\bis (?:chosen|selected) to\b", "is picked to"),
)
_WORDS = (
    (r"\b(?:also|currently|always) (?!armed)", ""),
    (r"(?<=can |ust )then ", ""),
    (r"\bimmediately (?=suffer|heal|roll|pick|return)", ""),
    (r"\brather than\b", "instead of"),
    (r"\bwhich\b(?! to| unit)", "that"),
    (r"\b(?:deals|does) (?=\w+ mortal)", "causes "),
    (r"\b(?:takes|receives|will suffer) (?=\w+ mortal)", "suffers "),
    (
        r"\b(suffers|causes|inflicts) (?:an additional|an extra) (?=\w+ mortal wounds? in "
        r"addition)",
        r"\1 ",
    ),
    (r"\b(?:as well as|on top of) (?=(?:its|any|the) (?:normal )?damage)", "in addition to "),
    (
        r"\bin addition to (?:its|the|any) (?:usual|normal) (?:damage|effects)\b[a-z ]*?(?=$"
        r"| and| if)",
        "in addition to any normal damage",
    ),
    (r"\binstead of (?:its|the|any) (?:normal |usual )?damage\b", "and the attack sequence ends"),
    (r"\bthe attack sequence (?:then )?ends for that attack", "the attack sequence ends"),
    (r"\bthat (?:hit|wound) (?=causes|inflicts|has an? )", "that attack "),
    (r"\bdo not make a wound roll[:;,]? (?:instead,? )?(?=that attack)", ""),
    (r"\bscores (\w+) hits( on the target)?(?=$| and| if)", r"scores \1 hits\2 instead of 1"),
    (r"\b(?:gains?|receives?|gets?|ha(?:s|ve)) an? (\d\+) ward(?: save)?", r"has a ward of \1"),
    (r"\b(?:receives?|gets?) a ward\b", "has a ward"),
    (r"\bincrease (?=the rend)", "improve "),
    (r"\bdecrease (?=the rend)", "worsen "),
    (r"\b(the|its|their) (rend|damage|attacks|bravery) (?=of|by)", r"\1 \2 characteristic "),
    (r"\bto-hit\b", "hit"),
    (rf"\b(to|from) (?:all|any|each) (?={_ROLLS} rolls?)", r"\1 "),
    (rf"\b({_ROLLS} rolls?) (?:that are |that you make |you make )(?:made )?", r"\1 "),
    (r"\b(?:directed (?:at|against)|aimed at|targeted at|that are targeting)\b", "that target"),
    (r"\bby that (?=until|if|while)", "by that unit "),
    (r"\bthis prayers is\b", "this prayer is"),
    (
        r"\b(if (?:it|they|this unit) (?:has |have )?(?:made|makes) a charge move)(?=$|,| and)",
        r"\1 this turn",
    ),
    (
        r"\b((?:hit|wound) rolls(?: of 1)? for) (this unit|that unit) for attacks (?:made "
        r")?(?=against|with|that)",
        r"\1 attacks made by \2 ",
    ),
    (r"\b(?:is|are) a (?=\d\+?,)", "is "),
    (
        r"^(hit|wound) rolls of (6|[3-5])(?:\+| or more) for (.+?) (inflict|cause|score) ",
        r"if the \1 roll for \3 is \2+, that attack \4s ",
    ),
    (r"\bany (?:other )?damage they inflict\b", "any damage it inflicts"),
    (
        r"\b((?:if|unless|or|and) (?:it |they |this unit )?(?:ran|retreated|charged|did not "
        r"(?:move|run|charge)|ha(?:s|ve) not moved|remained stationary))(?=$|,| and| or)",
        r"\1 in the same turn",
    ),
    (
        r"\bdid not run(?: in the same turn)? or (?:make a charge move|charge) (in the same turn)",
        r"did not run \1 and did not charge \1",
    ),
    (
        r'((?:wholly )?within \d+" of) (an objective) or (?:a )?terrain feature',
        r"\1 \2 or \1 a terrain feature",
    ),
    (
        r'(melee weapon that targets this unit is \d),? and the attacking unit is within 3" '
        r"of (?:this unit|it),",
        r"\1,",
    ),
    (
        r"^when you take a battleshock test for ([^,]+), (?=halve the number)",
        r"if \1 fails a battleshock test, ",
    ),
    (
        r"(characteristic of (this unit's [a-z' -]+?)(?: by \d)?), and (improve|add \w+ to) "
        r"its (\w+ characteristic)",
        r"\1 and \3 the \4 of \2",
    ),
    (
        r"(add \d to the \w+ characteristic) and (improve the rend characteristic)( by \d) "
        r"(?:for|of) (.+?)(?=$| if | while | until )",
        r"\1 of \4 and \2 of \4\3",
    ),
    (r"\bmade using\b", "made with"),
    (r"\b(?:when|while) (?:targeting|attacking) (?=an? |enemy)", "if the target is "),
    (r"\bthe target is an (?:enemy )?unit (?:that|with) ?(?=is|has|can|a )", "the target "),
    (r"\bat least (\d+) (?=models|wounds|friendly|enemy|other)", r"\1 or more "),
    (r"\b(\d+)\+ (?=models|wounds)", r"\1 or more "),
    (
        r"\b(?:contains|includes|consists of|numbers) (?=\d+ or \w+ models|(?:more|fewer"
        r"|less) than)",
        "has ",
    ),
    (r"\bhas only (?=\d)", "has "),
    (r"\bor higher\b", "or more"),
    (r"\bor lower\b", "or less"),
    (r"\bwounds characteristic of (\d+) or fewer", r"wounds characteristic of \1 or less"),
    (r"\b(?:higher than|more than|beats|exceeds) (?=its |the \w+ char)", "greater than "),
    (r"\broll greater than", "roll is greater than"),
    (r"\bits (wounds|bravery) characteristic(?=, )", r"that unit's \1 characteristic"),
    (r'(?<=within )(\d+") from\b', r"\1 of"),
    (r"\b(?:1|one) or more (?=(?:other )?(?:friendly|enemy))", "any "),
)
_SHAPES = (
    (
        rf"({_CHANGE} [a-z ]*?rolls(?: of 1)?),? and ({_CHANGE} [a-z ]*?rolls(?: of 1)?)( for .+)",
        r"\1\3 and \2\3",
    ),
    (
        r"(improve the rend characteristic)( by \d) (of|for) (.+?)(?=$| if | while | until )",
        r"\1 \3 \4\2",
    ),
    (
        rf"\b(add \d to|subtract \d from) (this unit|that unit)'s ((?:{_ROLLS}(?: "
        rf"rolls)?(?:,| and) )*{_ROLLS} rolls)",
        r"\1 \3 for \2",
    ),
    (
        rf"\b(add \d to|subtract \d from|re-roll) (?:its|their) ((?:{_ROLLS}(?: rolls)?(?:,| "
        rf"and) )*{_ROLLS} rolls(?: of 1)?)",
        r"\1 \2 for it",
    ),
    (
        r"^((?:add|improve) [^,]+? (?:for|of)) (an attack made .+?)( by \d)? if (the "
        r"unmodified \w+ roll)(?: for that attack)? (?:is|was) (6|[2-5]\+)$",
        r"if \4 for \2 is \5, \1 that attack\3",
    ),
    (
        r"^(.+?) if (the unmodified \w+ roll for (?:an )?attacks? .+ is (?:6|[2-5]\+))$",
        r"if \2, \1",
    ),
    (
        r"\b(?:if|when|each time) you (?:roll|make) an unmodified (\w+ roll) of (6|[2-5]\+) "
        r"(for [^,]+),",
        r"if the unmodified \1 \3 is \2,",
    ),
    (
        r"^for each unmodified (\w+ roll) of (6|[2-5]\+) (for [^,]+),",
        r"if the unmodified \1 \3 is \2,",
    ),
    (
        r"^unmodified (\w+) rolls of (6|[2-5]\+) for (.+?) (automatically wound|wound "
        r"automatically|have an? .+)(?: the target)?$",
        lambda m: (
            f"if the unmodified {m[1]} roll for {m[3]} is {m[2]}, that attack "
            + m[4].replace("wound", "wounds").replace("have", "has")
        ),
    ),
    (
        r"(?<=6, )it (?=scores|causes|inflicts|automatically|wounds|has an? \w+ char)",
        "that attack ",
    ),
)
_compiled = cache(re.compile)


def rewriter(*table: tuple[str, Any]) -> Callable[[str], str]:
    """A function that makes each of some replacements in turn."""
    rows = [(needed_words(pattern), pattern, replacement) for pattern, replacement in table]

    def rewritten(text: str) -> str:
        for needed, pattern, replacement in rows:
            if not needed or (needed[0] in text and all(map(text.__contains__, needed))):
                text = _compiled(pattern).sub(replacement, text)
        return text

    return rewritten


loosened = rewriter(*_TIMES, *_WORDS, *_SHAPES)
"""For a sentence that no wording matches. It is bold, since it cannot spoil one that does."""
