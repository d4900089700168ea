"""The wordings of what a unit or an attack has, does or suffers, where that is named first."""

from __future__ import annotations

from warwright.core.prose.parts import Wordings
from warwright.games.aos3.importing.prose.subjects import AMOUNT
from warwright.games.aos3.importing.prose.wordings import (
    CAN,
    CHANGE,
    FLYING,
    SET,
    WOUNDS,
    mortal,
    re_roll,
    set_stats,
    several,
)

_PILING = (
    r"when (?:(?:it|they) (?:piles? in|makes? a pile-in move)|mak(?:e|ing) a pile-in move|piling "
    r"in)"
)
_LATER = r"(?:later )?(?:in (?:the same|the|that|this)|this) turn"


def _after(move: str, first: str, second: str) -> str | None:
    """ "Shoot or charge" lets it do only one, which no phrase says."""
    moves = ["retreating" if each.startswith("re") else "running" for each in move.split(" or ")]
    return several(
        [f"today={each}s after {done}" for done in moves for each in (first, second) if each]
    )


ON_A_ROLL: Wordings = {
    rf"that attack (?:scores|inflicts) {AMOUNT} hits(?: on (?:the|that) target)? instead of 1": (
        "triggered={} hits"
    ),
    r"that attack (?:automatically wounds(?: the target)?|wounds(?: the target)? automatically)": (
        "triggered=auto-wound"
    ),
    rf"(?:(?:the|that) target(?: unit)? suffers|that attack (?:inflicts|causes)) {WOUNDS}"
    r"(?: (?:on|to) th(?:e|at) target(?: unit)?)?( instead of \w+)? (and the attack sequence ends"
    r"|in addition to (?:any|its|the) (?:(?:normal|other) damage(?: it (?:inflicts|causes))?|"
    r"damage (?:it (?:inflicts|causes)|inflicted)))": lambda amount, other, ending: (
        f"triggered={mortal(amount)}{' instead' if 'ends' in ending else ''}"
        f"{other and '; instead'}; shared"
    ),
    r"(?:that attack (?:inflicts|causes)|the target(?: unit)? suffers) (?:a number of )?mortal "
    r"wounds (?:(?:to|on) the "
    r"target )?equal to (?:(?:(?:the|that) (?:weapon|attack)'s|its) damage characteristic|the "
    r"damage characteristic "
    r"of (?:the|that) (?:weapon(?: used(?: for th(?:e|at) attack)?)?|attack)) and the attack "
    r"sequence ends": ("triggered=mortal wounds equal to damage instead"),
    r"(?:that attack (?:inflicts|causes)|the target(?: unit)? suffers) (?:a number of "
    r")?mortal wounds (?:(?:to|on) the target )?equal to (?:the damage characteristic of "
    r"(?:the|that) (?:weapon|attack)|(?:the|that) weapon's damage characteristic) in "
    r"addition to any (?:normal damage"
    r"|damage it inflicts)": "triggered=mortal wounds equal to damage as well",
    rf"that attack has {SET}(?: and {SET})?(?: for that attack)?": set_stats,
    r"that attack scores (\d) (?:additional|extra) hits?(?: on the target)?": (
        lambda more: f"triggered={int(more) + 1} hits"
    ),
    rf"the (rend|damage) characteristic (?:of|for) that attack is {CHANGE}": "becomes={} {} {}",
    r"(?:no save roll can be made|save rolls cannot be made|do not make a save roll) (?:for"
    r"|against) that attack|that attack cannot be saved": "triggered=ignores armour",
    rf"that attack (?:scores|causes|inflicts) {AMOUNT} wounds(?: (?:on|to) the target)? "
    r"instead of 1(?: ?\(make a save roll for each(?: wound)?\))?": "triggered={} wounding hits",
    rf"{CAN}add (\d) to (?:the )?wound rolls? for that attack": "triggered=+{} to wound",
    r"ward rolls cannot be made for (?:wounds|damage) (?:caused|inflicted) "
    r"by that attack": "triggered=ignores wards",
    rf"that attack inflicts {AMOUNT} damage instead of (\w+)": "becomes=damage {} {}",
    r"improve the rend characteristic (?:of|for) that attack by (\d)": "triggered=+{} rend",
    rf"add {AMOUNT} to the damage (?:characteristic (?:of|for)|inflicted by) that attack": (
        "triggered=+{} damage"
    ),
}
SUBJECT_FIRST: Wordings = {
    r"(?:ha(?:s|ve)|gains?) a (?:ward (?:save )?of (\d\+)|(\d\+) ward)"
    r"( (?:against|for damage inflicted by) mortal wounds)?": lambda one, other, only: (
        f"lasts=ward {one or other}{only and ' against mortal wounds'}"
    ),
    r"ha(?:s|ve) a ward of (\d\+) (?:against|for) (?:(?:wounds|damage) (?:caused|inflicted) "
    r"by )?(?:attacks "
    r"made with )?(melee|missile) weapons": (lambda roll, kind: f"lasts={kind}: ward {roll}"),
    r"(?:ha(?:s|ve)|gains?) the strike-(first|last) effect": "lasts=strikes {}",
    r"ha(?:s|ve) a wounds characteristic of (\d+)(?: instead of \d+)?": "lasts=wounds become {}",
    r"cannot (?:be healed|heal (?:any )?wounds)": "lasts=cannot be healed",
    r"cannot (?:attempt to )?(cast|unbind|chant) (?:any )?(spells|prayers)": "lasts=cannot {} {}",
    r"cannot (?:attempt to )?cast or "
    r"unbind (?:any )?spells": "lasts=cannot cast spells; lasts=cannot unbind spells; shared",
    r"cannot carry out (?:a |any )?monstrous rampages?": "lasts=cannot rampage",
    r"(?:do(?:es)? not|cannot) (?:make|take) (?:any )?battleshock tests|(?:is|are) immune to "
    r"battleshock|automatically pass(?:es)? (?:all |any )?battleshock tests|never takes? "
    r"battleshock tests": "lasts=no battleshock",
    r"must re-roll successful save rolls": "lasts=re-rolls successful saves",
    r"must (?:immediately )?retreat": "acts=retreats",
    r"cannot receive commands": "lasts=cannot receive commands",
    r"cannot be (?:picked (?:to be|as) )?the target of (?:a "
    r")?monstrous rampages?": "lasts=ignores rampages",
    r"cannot (run|retreat|move|shoot) or (run|retreat|"
    r"shoot|charge)": "lasts=cannot {}; lasts=cannot {}; shared",
    r"cannot make ward rolls": "lasts=has no ward",
    r"(?:is|are) (?:always )?(?:treated as being|considered "
    r"to be) in cover": "lasts=unless charging: with Wounds 1-9: has the benefit of cover",
    r"suffers? a number of mortal wounds equal to the number of the "
    r"current battle round": "harms=the round",
    r"can attempt to dispel 1 endless spell (?:at the start of|in) your hero phase and (?:attempt "
    r"to )?"
    r"unbind 1 spell in the enemy hero phase in the same "
    r"manner as a WIZARD": "lasts=unbinds spells",
    r"can attempt (?:a|to) charge if it is within (\d+)\" of (?:the enemy|an enemy unit) instead "
    r"of 12\"": "lasts=charges from {}",
    r"cannot be (?:targeted by|picked as the target of) (?:a )?shooting attacks? if the attacking "
    r"(?:unit|model) is more than "
    r"(\d+)\" (?:away(?: from it)?|from it)": "lasts=is unseen beyond {} inches",
    r"ha(?:s|ve) a save characteristic of (\d)\+(?: instead of \d\+)? against attacks made with "
    r"(melee|missile) weapons": (lambda save, kind: f"lasts={kind}: save becomes {save}+"),
    r"can immediately (?:attempt a charge|attempt to charge)": "acts=attempts a charge",
    r"can (?:immediately )?make a pile-in move": "acts=makes a pile-in move",
    r"can fight (?:for )?a second time "
    r"with strike-last": "lasts=fights a second time with strike-last",
    r"fights immediately": "acts=fights",
    r"can re-roll (run|charge|run and charge) rolls": lambda rolls: re_roll("", rolls, ""),
    r"suffers? a number of mortal wounds equal to (?:the|that) (?:dice "
    r")?(?:roll|score)": "harms=the roll",
    rf"heals {AMOUNT} wounds?(?: that ha(?:s|ve) been allocated to it)?": "acts=heals {} wounds",
    r"cannot be picked as the target of a shooting attack unless the attacking (?:unit|model) is "
    r"within (\d+)\" of (?:it|this unit|that unit)": "lasts=is unseen beyond {} inches",
    r"can fly": "lasts=moves as a flyer",
    r"ha(?:s|ve) a move characteristic of (\d+)\"(?: instead of \d+\")?": "lasts=move becomes {}",
    r"ha(?:s|ve) a bravery characteristic of (\d+)(?: instead of \d+)?": "lasts=bravery becomes {}",
    r"ha(?:s|ve) a save characteristic of (\d)\+ instead of (\d)\+": "save={} {}",
    r"ha(?:s|ve) a save characteristic of (\d)\+": "lasts=save becomes {}+",
    r"can (run or retreat|run|retreat) and (?:still )?(shoot|charge)(?: (?:and/or|and) (shoot|"
    r"charge))? "
    rf"?{_LATER}": (_after),
    r"can (?:attempt (?:a|to) )?(shoot|charge)(?: move)?(?: in th(?:at|is) phase)? even if "
    r"(?:it|they) (ran or retreated|"
    r"ran|retreated) "
    rf"(?:earlier )?{_LATER}": lambda action, move: _after(move, action, ""),
    r"cannot (run|retreat|charge|move|shoot|fight)": "lasts=cannot {}",
    r"cannot (?:attempt (?:a|to) charge|make (?:a )?charge moves?)": "lasts=cannot charge",
    r"cannot (?:make (?:a )?pile-in moves?|pile in)": "lasts=cannot pile in",
    r"cannot move in the (?:following|next) movement phase": "today=cannot move",
    r"cannot (?:issue or receive|receive or issue) commands": "lasts=cannot use commands",
    r"cannot receive the inspiring presence command": "lasts=cannot be inspired",
    r"cannot contest objectives": "lasts=counts as 0 models",
    r"do(?:es)? not (?:(?:have|need) to )?take (?:a )?battleshock tests?": "lasts=no battleshock",
    rf"can move an (?:extra|additional) (\d)\" {_PILING}": lambda more: (
        f"lasts=piles in {3 + int(more)} inches"
    ),
    rf"can move up to (\d)\" (?:{_PILING} instead of (?:up to )?3\"|instead of (?:up to "
    rf")?3\" {_PILING})": "lasts=piles in {} inches",
    r"(?:is|are) eligible to fight in the combat phase if (?:it is|they are) within (\d+)\" of an "
    r"enemy unit instead of 3\"": "lasts=fights from {} inches",
    rf"can pass across terrain features {FLYING}": "lasts=crosses terrain",
    r"counts? as? (\d+) models (?:instead of \d )?(?:for the purposes? of (?:contesting|"
    r"controlling)|when (?:contesting|determining "
    r"control of)) (?:objectives|an objective)(?: instead of \d)?": ("lasts=counts as {} models"),
    r"is treated as a general even if it (?:is )?not the (?:model|unit) picked to be the army's "
    r"general": "lasts=counts as a general",
    r"can issue commands to (?:(?:their|its) own unit|itself)": "lasts=commands itself",
    r"can attempt to unbind 1 spell in the enemy hero phase in the same manner as a WIZARD": (
        "lasts=unbinds spells"
    ),
    r"can attempt to (cast|unbind) (\d) (?:additional|extra|"
    r"more) spells?": "lasts={}s {} more spell",
    r"(?:is|are) not visible to enemy (?:units|models) (?:that are )?more than (\d+)\" (?:away(?: "
    r"from (?:it|them))?|from (?:it|them))": ("lasts=is unseen beyond {} inches"),
    rf"suffers? {WOUNDS} less (bravery|move)": "harms={} less {}",
    rf"suffers? (?:of )?{WOUNDS}": "harms={}",
    rf"pays {WOUNDS}": "lasts=suffers {} mortal wounds as it ends",
    r"is slain": "slain",
    r"can (?:immediately )?make a normal move": "acts=makes a normal move",
    rf"can (?:immediately )?(?:make a normal move of(?: up to)?|move(?: up to)?) {AMOUNT}\"": (
        "acts=moves {} inches"
    ),
    r"can (?:immediately )?retreat": "acts=retreats",
    r"can (?:immediately )?retreat (\d+)\"": "acts=retreats {} inches",
    r"can (?:immediately )?(shoot|fight)(?: immediately)?": "acts={}s",
}
