"""What a rule gives or does."""

from __future__ import annotations

import re

from warwright.core.prose.parts import Wordings
from warwright.games.t9a.importing.qualifiers import FOES, STAT, stat_named
from warwright.games.t9a.importing.rules import is_known
from warwright.games.t9a.importing.wordings import rolls
from warwright.games.t9a.importing.wordings.conditions import SIDES
from warwright.games.t9a.importing.wordings.terms import (
    A_FURTHER,
    BRACKET,
    CHANGED,
    ITS,
    SET,
    THIS,
    WEAPONS,
    against_foes,
    changed_stats,
    modified_stats,
    set_stats,
    weapon_prefixes,
)
from warwright.games.t9a.units.words.rolls import LOSABLE

_SPARED = (
    "(?:ignores?|(?:does|do) not suffer|never suffers?) (?:the |any |all )?(?:-1 |negative )?"
    "(?:to-hit )?(?:modifiers?|penalty|penalties) (?:to hit )?(?:for|from|due to)"
)
NEVER = "(?:cannot|can never|may not|may never|never|(?:does|do) not)"
_GETS = "(?:gains?|claims?|receives?|gets?|benefits? from|counts?|adds?)"
_LOST = {rule.lower(): f"loses {rule}" for rule in LOSABLE} | {
    "fear": "loses Horror",
    "parry": "cannot parry",
}
LOSS: Wordings = {f"({'|'.join(_LOST)})": lambda name: f"gives={_LOST[name]}"}
IGNORED: Wordings = {
    "parry": "gives=ignores parry",
    "distracting": "gives=ignores distracting",
    r"hard target(?: \(x\))?": "gives=ignores hard target",
    "(?:soft and hard )?cover": "gives=ignores cover",
    "armour saves?": "gives=ignores armour",
    "aegis(?: saves?)?": "gives=ignores wards",
    "fortitude(?: saves?)?": "gives=ignores regeneration",
    "special saves?": "gives=ignores wards|ignores regeneration",
}
PENALTY: Wordings = {
    "(?:shooting at )?long range": "gives=Accurate",
    "moving and shooting": "gives=Quick to Fire",
    "(?:soft (?:and|or) hard )?cover": "gives=ignores cover",
    "hard target": "gives=ignores hard target",
    "distracting": "gives=ignores distracting",
    # As with Steady Aim, this edition has none.
    "(?:a )?stand and shoot(?: charge reactions?)?": "gives",
}


def conceded(written: str) -> str | None:
    sides = [side for side in ("flank", "rear") if side in written]
    phrases = (f"concedes nothing for its {side.replace('flank', 'flanks')}" for side in sides)
    return None if "front" in written else f"gives={'|'.join(phrases)}"


def _limit(stat: str, side: str, value: str) -> str | None:
    name = {"attack": "attacks"}.get(stat_named(stat), stat_named(stat))
    way = "least" if re.search("least|below|lower|less", side) else "most"
    return f"gives={'melee: ' * (name in ('attacks', 'Str', 'AP'))}{name} at {way} {value}"


THING: Wordings = {
    **rolls.THING,
    r'([+-]\d)"? (?:to (?:its |their )?)?advance rate (?:in the charge phase|for (?:its |their )?'
    r"charge range(?: rolls?)?)": "gives={} to charge",
    r'([+-]\d+)" (?:to (?:its |their )?)?range': "gives=missile: {} range",
    r"([+-]\d) shots?": "gives=missile: {} attacks",
    r"aim \(?([2-6])\+\)?": "gives=has Aim {}+",
    rf'{A_FURTHER}([+-]\d)"? (?:(?:modifier )?to (?:{ITS} )?)?({STAT})(?: modifier)?': (
        modified_stats
    ),
    rf"([+-]\d) (?:to (?:both )?(?:{ITS} )?)?({STAT}) and ({STAT})(?! (?:is|are|set|\d))": (
        modified_stats
    ),
    rf"{ITS} ({STAT})(?: and ({STAT}))? {CHANGED} by \+?(\d)\"?": changed_stats,
    rf"(?:an? )?([+-]\d) (?:modifier )?to (?:{ITS} )?(?:cast|casting rolls?)": "gives={} to cast",
    r"(?:an? )?([+-]\d) casting modifier": "gives={} to cast",
    rf"(?:an? )?([+-]\d) (?:to )?(?:{ITS} )?(?:side's )?combat score": "gives={} combat score",
    rf"(?:{ITS} )?({STAT})(?: and ({STAT}))? {SET} (\d+)": set_stats,
    r"(strength|armour penetration) (?:of )?(\d+)": set_stats,
    rf"(at least|at most) ({STAT}) (\d+)": lambda side, stat, value: _limit(stat, side, value),
    rf"(?:an? )?({STAT}) of (at least|at most) (\d+)": _limit,
    r"shots (\d)": "gives=fires {} shots",
    r"(?:1|an) additional learned spell": "gives=+1 spell known",
    r"(?:an? )?((?:light|heavy|plate) armour|shield)": lambda name: f"rule={name.title()}",
    "(?:having )?a musician": "gives=Musician",
    r"rule_(\w+)": "other={}",
    **{
        rf"((?:[a-z'-]+\s){{{words}}}[a-z'-]+{BRACKET})": lambda name: (
            f"rule={name}" if is_known(name) else None
        )
        for words in (3, 2, 1, 0)
    },
}
VALUE: Wordings = {
    rf'({STAT})(?: and ({STAT}))? (?:is|are) {CHANGED} by \+?(\d)"?': changed_stats,
    rf"({STAT})(?: and ({STAT}))? (?:is|are) {SET} (\d+)": set_stats,
    rf"({STAT}) (?:cannot|can never|may never) (exceed|be (?:higher|more|lower|less) than"
    r"|be reduced below) (\d+)": _limit,
    rf"({STAT}) is (?:always )?(at least|at most) (\d+)": _limit,
    rf'range is {SET} (\d+)"': "gives=missile: has range {}",
    rf'range is {CHANGED} by \+?(\d+)"': lambda verb, inches: (
        f"gives=missile: {'+' if verb[0] == 'i' or verb == 'raised' else '-'}{inches} range"
    ),
    rf"aim is (?:{SET}|improved to) \(?([2-6])\+\)?": "gives=has Aim {}+",
    rf"armour is {SET} (\d)(?: and| which)? can(?:not| never) be improved"
    "(?: beyond this| further)?": "gives=Arm is fixed at {}",
    r"armour can(?:not| never) be improved beyond (\d)": "gives=Arm at most {}",
    r"base(?: size)? (?:is )?(?:changed )?to (\d+) ?x ?(\d+) ?mm": "gives=base is {}x{}",
    "(?:height|size) is changed to large": "gives=Height is 3",
}
ACT: Wordings = {
    **rolls.ACT,
    "(?:also |always |additionally )?(?:gains?|suffers?|benefits? from|causes(?= fear| terror)"
    "|ha(?:s|ve)|becomes?|counts? as|gets?|receives?|knows"
    "|(?:is|are) (?:resolved|made) (?:with|at)|is an?|is|are) {things}": "",
    f"{ITS} {{value}}": "",
    rf"ha(?:s|ve) {ITS} ({STAT}) {CHANGED} by \+?(\d)\"?": changed_stats,
    "must (?:always )?pursue(?: (?:and|or) overrun)?(?: if (?:possible|able))?"
    "(?: and cannot (?:take a discipline test|attempt|test) to restrain)?"
    "|cannot restrain(?: from)? pursuit": "gives=always pursues",
    f"{NEVER} (?:declare|choose|use|make|perform) (?:a )?flee(?: as (?:a|its))? charge reactions?"
    f"|{NEVER} flee as a charge reaction": "gives=never flees from a charge",
    "automatically pass(?:es)? (?:all )?fear tests": "gives=ignores horror",
    r"(?:may|can) (?:count|claim|add) up to \+?([4-6]) (?:rank bonus|full ranks)(?: (?:towards|to)"
    " (?:its |their )?combat score)?": lambda most: (
        f"gives=+{int(most) - 3} to its greatest rank score"
    ),
    f"(?:may|can) (?:use )?parry even (?:when|while) (?:wielding|using) {WEAPONS}": lambda names: (
        f"if=with a shield; if={'|'.join(weapon_prefixes(names))}; gives=melee: parry"
    ),
    "(?:is|are) immune to (impact hits|stomp attacks|grind attacks)": lambda foes: (
        f"at; {against_foes(foes)}; gives=never wounds"
    ),
    r"(?:is|are) (?:multiplied|turned) into (\d|d3) hits": "gives={} hits",
    rf'(increase|improve|reduce|decrease)s? {ITS} ({STAT}) by \+?(\d)"?': (
        lambda verb, stat, amount: changed_stats(stat, verb, amount)
    ),
    "(?:ignores?|allows? no|(?:does|do) not allow) (?:the effects of )?(?:the target's )?{ignored}"
    " {further_ignored*}": "",
    f"{_SPARED} {{penalty}} {{further_penalty*}}": "",
    f"(?:loses?|{NEVER} (?:use|benefit from|perform|make)) {{loss}} {{further_loss*}}": "",
    r"replaces? (?:its|their) shooting weapons?'s? aim with \(?([2-6])\+\)?": "gives=has Aim {}+",
    r"(?:causes?|inflicts?|scores?) (\d|d3) (hit|wound)s(?: instead of 1)?": lambda n, what: (
        f"gives={n} {'hits' if what == 'hit' else 'wounding hits'}"
    ),
    "(?:causes?|inflicts?|scores?) (?:an|1) (?:additional|extra) hit": "gives=a further hit",
    f"{NEVER} (?:make|perform) supporting attacks": "gives=makes no supporting attacks",
    "(?:can|may) (?:use )?parry (?:in any facing|against attacks from any facing|to (?:its|the)"
    " flanks? and rear)": "gives=parries to every side",
    "(?:is|are) always steadfast|always counts? as (?:being )?steadfast": "gives=is always steady",
    f"{NEVER} (?:be|count as(?: being)?|benefit from(?: being)?) steadfast|(?:is|are) never"
    " steadfast": "gives=is never steady",
    f"{NEVER} be(?:come)? disrupted|(?:is|are) never disrupted": "gives=is never surrounded",
    f"(?:{NEVER} {_GETS} (?:an? |any |{ITS} )?|{_GETS} no |loses? {ITS} )rank bonus"
    f"(?: to (?:{ITS} )?combat score)?": "gives=scores nothing for ranks",
    f"(?:{NEVER} {_GETS} (?:an? |any |the )?|{_GETS} no )(?:\\+1 )?(?:combat score(?: bonus)? for"
    " charging|charge bonus to (?:its |their )?combat score)": "gives=scores nothing for charging",
    f"{NEVER} (?:gives?|grants?|concedes?) (?:enemies |enemy units )?(?:any |the )?{SIDES}"
    " bonus(?:es)?": conceded,
    r"counts? as having (?:(?:an|1) (?:additional|extra)|1 (more|fewer|less)) full rank": (
        lambda more: f"gives={'-' if more in ('fewer', 'less') else '+'}1 proper rank"
    ),
    f"{NEVER} be wounded by ({FOES})": lambda foes: (
        (found := against_foes(foes)) and f"at; {found}; gives=never wounds"
    ),
    "halves? (?:the value of |the wounds (?:suffered )?from )?multiple wounds(?: \\(x\\))?"
    "(?: against it)? round(?:ing|ed) (?:fractions )?up": "gives=halves multiple wounds",
    r"wounds? automatically on (?:a )?(?:successful )?natural to-hit rolls? of '?([56])\+?'?": (
        lambda roll: f"gives=hit {'6' if roll == '6' else '5+'}: auto-wound"
    ),
    "(?:can|may) (?:perform|make) (?:a )?swift reforms?(?: as if it had a musician)?": (
        "gives=Swift Reform"
    ),
    "(?:cannot|can never) be stomped": "gives=Cannot be Stomped",
    r"changes its base size to (\d+) ?x ?(\d+) ?mm": "gives=base is {}x{}",
    "automatically pass(?:es)? panic tests caused by terror": "gives=ignores terror",
    "(?:is|are) immune to (?:the effects of )?fear": "gives=ignores horror",
    "(?:is|are) immune to (?:the effects of )?terror": "gives=ignores terror",
    "(?:is|are) immune to (?:the effects of )?fear"
    " and terror": "gives=ignores horror|ignores terror",
    "(?:is|are) immune to (?:the effects of )?{immunity} {further_immunity*}": "",
    "loses? scoring": "gives",
    "(?:may|can) (?:perform|make) a sweeping attack": "sweep",
    "(?:may|can) (?:perform|make) a sweeping attack that causes {hits}": "sweep",
    "always hits on a roll equal to or greater th[ae]n its aim|ignores? all to-hit modifiers"
    " when shooting": "gives=hits on its Aim",
    "can make a number of supporting attacks equal to its attack value": "gives=Extra Support (99)",
    "(?:always )?(?:strikes?|(?:is|are) (?:always )?(?:made|performed|resolved)) at initiative step"
    " (10|0)": lambda step: f"gives=strikes {'first' if step == '10' else 'last'}",
    "(?:may|can) (?:always )?(?:use shooting attacks|shoot) from"
    " any rank": "gives=shoots from every rank",
    f"(?:follows the rules for|counts as|uses the rules for) {WEAPONS}": "follows={}",
    "(?:may|can) (?:perform|make|declare) (?:a )?stand and shoot(?: charge reactions?)?": (
        "gives=Stand and Shoot"
    ),
    "cannot be joined by (?:any )?characters": "majority; gives=cannot be joined",
    "(?:cannot|can never) join (?:any |other )?units (?:n?or|and cannot) be joined(?: by"
    " characters)?": "gives=Solitary",
    f"can only be joined by characters with {THIS}": "gives=is joined only by its like",
    rf"adds? (\+\d) to (?:{ITS} )?(?:side's |unit's )?combat score": "gives={} combat score",
    r"adds (\+\d) to any roll on the misfire table": "gives={} to misfire rolls",
    rf"increases? the maximum of {ITS} rank bonus"
    r" by \+?(\d)": "gives=+{} to its greatest rank score",
    "(?:always )?counts? as having (?:an|1) (?:additional|more|extra) full rank"
    " for the purposes? of (?:determining )?steadfast"
    "(?: and disrupt(?:ed|ion))?": "gives=+1 rank to be steady",
    r"reduces? the number of health point(?: losse)?s (?:caused by|lost (?:due )?to)"
    r" (?:ashes to ashes|dust to dust) and unstable by (\d)": "gives=-{} HP lost by crumbling",
    r'increases the range of its commanding presence by (\d+)"': "gives=+{} to command range",
    r'increases the range of its commanding presence to (\d+)"': "gives=commands within {}",
    r"can cast ([a-z' ]+?)(?: \([a-z]+\)| from [a-z]+)? as a bound spell with power level"
    r" \(\d+/\d+\)": "spell={}",
    "(?:cannot|may not) (?:be equipped with|take|buy|select|purchase) an?"
    " (?:shield|mount)": "gives",
    "(?:also )?counts? towards (?:core|special|characters)"
    "(?: instead of (?:core|special))?": "gives",
    "(?:cannot|must|may not) be the (?:army's )?(?:general|battle standard bearer)": "gives",
}
