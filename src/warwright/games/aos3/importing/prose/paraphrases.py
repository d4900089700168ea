"""Other ways to say a thing, each rewritten as the way that the wordings know.

They are applied in order, to a text that is in lower case but for its keywords.
"""

from __future__ import annotations

import re

from warwright.games.aos3.importing.prose.synonyms import WORD_ORDER, rewriter

_REMINDERS = (
    r"core rules.*?|pg.*?|do?t? ?not make an? .*? rolls?|make a wound .*?|roll .*?separately.*?"
    r"|to a minimum of (?:1|0|6\+|'?-'?)|to a maximum of 2\+|if any|rounding down|if it has "
    r"one|it cannot run"
    r"|including this (?:unit|model)|see (?:below|above|[\d.]+)|(?:you )?do not (?:need to )?roll "
    r"to \w+"
)
"""What brackets may hold that only repeats the core rules."""
_UNIT = r"(?:(?:an?|that|this|the) (?:enemy |friendly )?(?:unit|target|[A-Z]+)|it)"
_STATE = r"(?P<state>[a-z-]+(?: (?:in|by|with) [a-z-]+)?)"
_UNTIL = r"(?P<until>(?:until|for the rest of) [\w' ]+)"
_STAT = r"(?:attacks|damage|move|bravery)"
_FREE = (
    r"no command points? (?:is|are) spent the second (?:time|and third times) this unit issues? "
    r"(?:that|this|the) command in that phase"
)

_SPELLINGS = (
    (r"\bmay\b", "can"),
    (r"\bonce per game\b", "once per battle"),
    (r"\bshoot phase\b", "shooting phase"),
    (r"\b(?:withing|in within)\b|\bwith(?= \d+\" of)", "within"),
    (r"\bthis units's\b|(?<=with )unit's", "this unit's"),
    (r"\bcharacteristic if (?=this unit's)", "characteristic of "),
    (r"\bfor the test of\b|\bfor the (?:remainder|duration) of\b", "for the rest of"),
    (r"\bunit the end of\b|\bup until the end of\b", "until the end of"),
    (r"\bhas a ward (?=\d)|\bas a ward of |(?<= )has a ward save of ", "has a ward of "),
    (r'(?<=") form (?=a)', " from "),
    (r"\bmount\(s\)", "mounts"),
    (r"\bthis command ability more than", "this ability more than"),
    (r"\bthat (?=strike-\w+ effect)", "the "),
    (r"\bany of your (\w+) phases\b", r"your \1 phase"),
    (r"(?<=[a-z]{2})\.(?=[a-z]{2,} )", ". "),
    (r"\battack's (?=characteristic)", "attacks "),
    (r"\b1 in (?=\d+ models)", "1 in every "),
    (r"\bwound is ignored\b", "wound is negated"),
    (r"\bpile in move", "pile-in move"),
    (r"\ba d6\b(?![\"+])", "a dice"),
    (r"\b(?:select|choose) (?=(?:1|one|an?|up to \w+) (?:other )?(?:enemy|friendly))", "pick "),
    (r"\bnatural (?=(?:hit|wound|save) roll)", "unmodified "),
    (r"\b(the same|that) (?:player's )?turn that\b", r"\1 turn in which"),
)
_NOTES = (
    (r"(?:^| )designer'?s'? note:.*", ""),
    (r"\. for example,[^.]*", ""),
    (r"\. th(?:is|ese) effects? (?:is|are) in addition to the normal effects? of [^.]*", ""),
)
_VOICE = (
    # "It" cannot be several units.
    (
        r"(^|\. )((?![^.]*\b(?:an?|that|1) (?:enemy|friendly|unit))[^.]*(?:units|[A-Z]S)\b[^.]* "
        r"of this unit,? (?:if|while)) it\b",
        r"\1\2 this unit",
    ),
    (
        r"\b(add \w+) to that model's attacks characteristics?(?=\.|$)",
        r"\1 to the attacks characteristic of that model's melee weapons",
    ),
    (r"(can be an? [\w' -]+?)[;,] (?:and )?(?=add |that model )", r"\1. "),
    (
        r"(characteristic of (this unit's [a-z' -]+?)(?: by \d)? and (?:improve|add \w+ to)) its "
        r"(\w+ characteristic)",
        r"\1 the \3 of \2",
    ),
    (
        r"if the target of (an attack made [^,.]+?) (is [^,.]+), ([^.]*)\b(?:that|the) "
        r"attack\b([^.]*)",
        r"if \1 targets a unit that \2, \3that attack\4",
    ),
    (
        r"(?:when|if) this unit targets ([^,.]+), ([^.]+ for) its attacks",
        r"\2 attacks made by this unit that target \1",
    ),
    (r"\battacks (?:that )?(it|this unit|that unit) makes\b", r"attacks made by \1"),
    (
        r"(weapons) \(excluding those of (?:\w+ )?mounts\) (used by [^.]+?)(?= if | while | until "
        r"|\.|$)",
        r"\1 \2, excluding mounts",
    ),
    (
        r"(\w+ rolls?) for (this unit|that unit) (?:for|against) attacks (made (?:with|against))",
        lambda m: (
            f"{m[1]} for attacks {'that target' if m[1].startswith('save') else 'made by'} {m[2]} "
            f"{m[3]}"
        ),
    ),
    (
        r"\b(?:any|1 or more) wounds (?:have been|are(?: currently)?) allocated to this "
        r"unit(?=[,.]|$)",
        "this unit has any wounds allocated to it",
    ),
    (r"(?<=\w) as well(?=\.|$)", ""),
    (
        rf"\b(?:increase|improve) (the {_STAT} characteristics? of [^.]+?) by (\w+\"?)",
        r"add \2 to \1",
    ),
    (
        rf"\b(?:reduce|decrease|worsen) (the {_STAT} characteristics? of [^.]+?) by (\w+\"?)",
        r"subtract \2 from \1",
    ),
    (r"\b(the rend characteristic (?:of|for) [^.,]+?) is (improve|worsen)e?d by", r"\2 \1 by"),
    (rf"\b(the {_STAT} characteristic of [^.,]+?) is increased by (\w+\"?)", r"add \2 to \1"),
    (
        r"\b(th(?:at|is) unit's move characteristic|the move characteristic of [^.,]+?) is halved",
        r"halve \1",
    ),
    (
        r"\bignore (?:positive and negative|negative and positive|all) modifiers (?!\()",
        "ignore modifiers (positive and negative) ",
    ),
    (r"(characteristic of \S+(?: instead of \S+)? and) (?=(?:rend|damage|attacks) char)", r"\1 a "),
    (r"(that target [^.]+?) (in that phase|until [\w ]+?) (have an? [^.]+)", r"\1 \3 \2"),
    (
        r"((?:add \w+ to|subtract \w+ from) the (attacks|damage) characteristic)( of [^.]+?)"
        r"( if [^.]+\. add \w+ to the (?!\2)\w+ characteristic) instead if",
        r"\1\3\4\3 if",
    ),
    (
        r"(improve the rend characteristic)( and add \w+ to the \w+ characteristic)( of [^.]+?)( "
        r"by \d)",
        r"\1\3\4\2\3",
    ),
)
_STEPS = (
    (
        r"((?:this|that) unit|it) can fight for a second time(?: in that phase)?(?:\. |,? but "
        r")(?:however, )?the strike-last "
        r"effect applies to (?:it|th\w+ unit) when it fights for th\w+ second time",
        r"\1 can fight a second time with strike-last until the end of that phase",
    ),
    (
        r"(if the unmodified \w+ roll for [^.]+, that attack (?:causes|inflicts)) \w+ mortal "
        r"wounds?([^.]+)\. "
        r"(if [^,.]+), (?:it|that attack) (?:causes|inflicts) (\w+ mortal wounds?) instead(?: of "
        r"\w+)?(?=\.|$)",
        lambda m: f"{m[0].partition('. ')[0]}. {m[3]}, {m[1]} {m[4]}{m[2]} instead",
    ),
    (
        r"if this unit is within (\d\") of (?:any|1 or more) enemy units, ((?:you can )?pick 1) "
        r"of those "
        r"(?:enemy )?units",
        r"\2 enemy unit within \1 of this unit",
    ),
    (
        r"(if|when|each time) this unit issues the ([a-z -]+?) command((?: in the \w+ phase)?), "
        r"(?=[^.]*unit that receives)",
        r"\1 this unit issues the \2 command to a friendly unit\3, ",
    ),
    (r"(?<=unit that receives )(?:it|that command)\b", "the command"),
    (r"(if this unit includes [^,.]+), models in the unit can", r"\1, this unit can"),
    (
        r"this unit can (?:use|unleash|drink|eat|sound|blow|invoke|activate|release|raise) "
        r"(?:its|the|an?) (?:(?!instead|if|when|to |at |in )[a-z'-]+ ?){1,4}\. if it does(?: so)?,",
        "you can say so. if you do so,",
    ),
    (
        r"it can (?!make|move|run|retreat)[a-z]+ the [a-z -]+ (instead of making a normal move)"
        r"(?: in that phase)?\. if it does so,",
        r"\1, you can say so. if you do so,",
    ),
    (
        r"roll a dice for each enemy unit (?:that is )?within (\d)\" of a model (?:from|in) this "
        r"unit "
        r"after (?:the|that) model (?:from this unit )?finishes a charge move",
        r"after a model in this unit finishes a charge move, roll a dice for each enemy unit "
        r'within \1" of that model',
    ),
    (
        r"roll (?:a|1) dice for each slain model (?:from|in) ((?:this|that) unit)\. (?:on a|for "
        r"each) "
        r"(\d)\+?, you can return 1 slain model to (?:\1|it)",
        r"slain models return to \1 on a \2+",
    ),
    (
        r", (that unit suffers \w+ mortal wounds?) (for each \d\+?) instead of (?:for )?each \d\+?",
        r", \2, \1 instead",
    ),
    (
        r"\. enemy units (within \d+\" of this unit) suffers? (?=\w+ mortal wounds instead)",
        r". if that unit is \1, it suffers ",
    ),
    (r"\bto (suffer \w+ mortal wounds?) and\b", r"and that unit \1 and"),
    (
        r"this unit can issue the ([a-z -]+?) command up to (\d) times (to [^.]+? )?in the same "
        r"phase\. "
        r"if it does so, (?:each command must be received by ([^.]+)\. )?" + _FREE,
        lambda m: (
            f"this unit repeats the {m[1]} command {m[2]} times "
            + (m[3] or (f"to {m[4]}" if m[4] else ""))
        ),
    ),
    (
        r"this unit (?:fights|can fight) at the (start|end) of the combat phase(?:, (?:before|it "
        r"is negated|"
        r"after) the "
        r"players (?:have )?pick(?:ed)? any other units to fight(?: with)?(?: in that combat "
        r"phase)?)?"
        r"(?P<if> if [^.]+)?[.,] (?:this unit|(?:but )?it) cannot fight again in th\w+ (?:combat "
        r")?phase unless an "
        r"ability (?:or spell )?allows it to fight more than once",
        lambda m: (
            f"the strike-{'first' if m[1] == 'start' else 'last'} effect applies to this "
            f"unit{m['if'] or ''}"
        ),
    ),
    (
        r"roll a dice each time (a (?:wound or )?mortal wound) (?:is|would be) allocated to|each "
        r"time "
        r"(?:you allocate )?(a (?:wound or )?mortal wound) (?:is allocated )?to (this unit), "
        r"(?:you can )?roll a dice",
        lambda m: f"roll a dice each time you allocate {m[1] or m[2]} to {m[3] or ''}".strip(),
    ),
)
_ROLLED = r"roll (?P<dice>a dice|[23]d6)"
_BY_THE_DIFFERENCE = (
    r"(?: and add (?P<plus>\d)(?: to the roll)?)?\. if the (?:roll|total|score|result) "
    r"(?:is )?greater than (?:(?:that|the) (?:enemy |target )?(?:unit|target)'s|its) "
    r"(?P<stat>bravery|move) characteristic, "
    r"(?:(?:that|the) (?:enemy |target )?(?:unit|target)|it) suffers (?:a number "
    r"of )?mortal wounds equal to the difference(?: between (?:its (?P=stat) characteristic and "
    r"the (?:roll|total|score|result)|the (?:roll|total|score|result) and its (?P=stat) "
    r"characteristic))?(?=\.|$)"
)


def _difference(who: str, match: re.Match[str]) -> str:
    dice = match["dice"].replace("a dice", "d6") + (f"+{match['plus']}" if match["plus"] else "")
    return f"{who} suffers {dice} mortal wounds less {match['stat']}"


_SUMS = (
    (
        r"(roll \w+(?: dice)?)\. ((?:that|the) [\w ]*?unit) suffers 1 mortal wound for each "
        r"point by which the \w+ (?:exceeds|is greater than) its (bravery|move) characteristic",
        r"\1. if the roll is greater than its \3 characteristic, \2 suffers mortal wounds "
        r"equal to the difference",
    ),
    (_ROLLED + _BY_THE_DIFFERENCE, lambda m: _difference("the target unit", m)),
    (
        rf"{_ROLLED} for (?P<who>each enemy unit [^.]+?){_BY_THE_DIFFERENCE}",
        lambda m: _difference(m["who"], m),
    ),
    (
        r"to determine the damage characteristic (?:for|of) an attack made with ([^,.]+), roll a "
        r"number of dice equal to the wounds characteristic of the target(?: unit)?\. the damage "
        r"characteristic is equal to (\d),? plus 1 for each (?:roll of )?(\d\+)",
        r"the damage characteristic of \1 is \2 plus 1 for each \3 on a dice for each wound",
    ),
)
_STATES = (
    # A state that is only named to say what it does.
    (
        r"\. (?:an?|the same) (?:enemy )?(?:unit|[A-Z]+) cannot be [a-z]+ed(?: \w+ \w+)? more "
        r"than once (?:at the same time|in the same turn)",
        "",
    ),
    (
        rf"(?P<who>{_UNIT}) (?:is|becomes) {_STATE} {_UNTIL}\. while {_UNIT} is (?P=state), "
        r"(?P<rest>[^.]+)",
        lambda m: f"{m['until']}, " + re.sub(r"\bit\b", m["who"], m["rest"]),
    ),
    (
        rf"(?P<who>{_UNIT}) (?:is|becomes) {_STATE} {_UNTIL}\. (?P<before>[^.]*?)"
        r"(?:an? (?:enemy )?unit that is (?P=state)|(?:an? )?(?P=state) units?)",
        r"\g<until>, \g<before>\g<who>",
    ),
)
_USUAL = (
    (rf" ?\((?:{_REMINDERS})\)", ""),
    (r"\b(t) (his)\b|\b(u) (nit)\b", r"\1\2\3\4"),
    (r"\bore more\b", "or more"),
    (r"\bthis (?:model|general)\b|\bthe (?:bearer|chanter)\b", "this unit"),
    (r"\bthis unit(?:s|') (?=\w)", "this unit's "),
    (r"\bthat models\b", "that model's"),
    (r"\battack characteristic", "attacks characteristic"),
    (r"\bstrike (first|last)\b", r"strike-\1"),
    (r"\bset-up\b", "set up"),
    (r"\ba die\b", "a dice"),
    (
        r"(?:in|on|during) (?:a|any|the same) turn in which (it|this unit) (?:has )?made a charge "
        r"move",
        r"if \1 charged this turn",
    ),
    (r"(?<=effect applies to this unit) in the combat phase", ""),
    (
        r"(?:each )?unmodified (hit|wound) rolls? of 6 for ([^.]+?) (cause|inflict|score)s? ",
        r"if the unmodified \1 roll for \2 is 6, that attack \3s ",
    ),
    (r"any damage they inflict\b", "any damage it inflicts"),
    (
        r"(add \d to the \w+ characteristic)( and improve the rend characteristic)( of "
        r"[^.]+?) by",
        r"\1\3\2\3 by",
    ),
    (
        r"if (?:it|this unit) passed across any enemy units, ((?:you can )?pick 1) of those "
        r"units",
        r"\1 enemy unit that it passed across",
    ),
    (r"\. (?:a unit|units) set up (?:with this ability|in this way) cannot", ". it cannot"),
    (r"\b(suffers?|inflicts?|causes?) a(?: single)?(?= mortal wound)", r"\1 1"),
    (r"\bthe (that|the)\b", r"\1"),
    (r",? to a minimum of (?:1|0|'-')(?=[.,]|$)", ""),
    (r"(pick [^.]+?) to (suffer \w+ mortal wounds?)(?=\.|$)", r"\1. that unit \2"),
    (r"\bif (?=includes|is )", "if it "),
    (r"\b(?:higher|more) than (?=th)|\bexceeds (?=th)", "greater than "),
    (r"\bequal or greater\b", "equal to or greater"),
    (
        r"your opponent must pick (?:1|one) model (?:in|from) that unit\. that model",
        "that model",
    ),
    (
        r"(suffers? \w+ mortal wounds?) (if it is an? [A-Z ]+?),? or (\w+ mortal wounds?) "
        r"if it is "
        r"not(?: an? [A-Z ]+)?(?=\.|$)",
        r"suffers \3. \2, it \1 instead",
    ),
    (
        r"(a melee weapon is allocated to [^.]+ roll a dice)\. (?=on an? \d\+, the attacking unit)",
        r"\1 ; ",
    ),
    # These two sentences are one rule, which is no step in using an ability.
    (
        r"\. (?=(?:if you do so, )?on an? \d\+?,? (?:ignore|this unit can fight "
        r"before|th\w+ [\w ]*wound is negated|it is negated|that model can (?:pile in and "
        r")?fight before))",
        " ; ",
    ),
    (r"\b(\d+) or more\b(?=,|$)", r"\1+"),
    (
        r"\b(run|charge|hit|wound|casting|unbinding|dispelling) rolls(?=,? (?:and )?\w+ rolls)",
        r"\1",
    ),
)


paraphrased = rewriter(
    *_SPELLINGS, *_NOTES, *_STEPS, *_USUAL, *_VOICE, *WORD_ORDER, *_SUMS, *_STATES
)
