"""The wordings of psychology, movement, shooting and magic."""

from __future__ import annotations

from warwright.core.prose.parts import Wordings
from warwright.games.whfb6.importing.prose.conditions import OPPONENTS, against
from warwright.games.whfb6.importing.prose.terms import (
    BY,
    RE_ROLL,
    TO,
    how_many,
    list_of,
)

_ONE_MORE = r"\+?(an?|\d) (?:extra |additional |more )?"
_SIDE = r"(?:(?:the|his|its|their|your) )?(?:\w+ )?(?:player's |side's |army's )?"
_POOL = r"(?: dice)?(?: pool| pile)?"
_AND = r"(?: and| or|,) "
_WATER = (
    r"(?:(?:any )?(?:other )?water(?: features?| terrain)?|marsh(?:es)?|rivers?|lakes?|swamps?|"
    r"streams?)"
)
_FATES = list_of(r"breaks?|flees?|(?:(?:is|are) )?(?:destroyed|broken|wiped out|slain)")
_GETS_NO = (
    r"(?:the )?(?:enem(?:y|ies)|opponents?)(?: units?)? (?:(?:never|(?:do|does) not|"
    r"cannot) (?:gets?|"
    r"gains?|claims?|receives?) (?:an?|the|any)|(?:gets?|gains?|receives?) no)(?: \+1)?(?: combat "
    r"res(?:ult|olution))? bonus(?:es)? for"
)
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4}


def _hates(text: str) -> str:
    return "; and=; ".join(f"roll={each}: Hatred" for each in against(text))


def _feared_by(text: str) -> str:
    return "model=Fear; when=" + "|".join(against(text))


def _unslowed(terrain: str) -> str:
    """The ways to say that some terrain costs a unit nothing."""
    terrain, crossing = rf"(?:all |any )?{terrain}", r"(?:through|in|over|across)"
    return (
        rf"treats? {terrain} as (?:if it were )?open(?: ground| terrain)?|"
        rf"moves? {crossing} {terrain} (?:without|with no|at no) (?:any )?(?:movement )?penalty|"
        r"(?:ignores?|(?:suffers? )?no|(?:do|does) not suffer)(?: any| all| the)?(?: movement)? "
        rf"penalt(?:y|ies) (?:for|when|from)(?: moving {crossing})? {terrain}|"
        rf"(?:ignores?|(?:not|never) slowed by) {terrain}"
    )


def _breath(strength: str, modifier: str = "") -> str | None:
    """A stated save modifier includes what its Strength gives."""
    more = int(modifier or 0) and int(modifier) - max(0, int(strength) - 3)
    piercing = f"; unit=with its breath: +{more} armour piercing" if more else ""
    return None if more < 0 else f"unit=Breath weapon ({strength}){piercing}"


NERVE: Wordings = {
    r"causes? (fear|terror)(?: in (?:the|their|his|its) (?:enemy|enemies|foes))?": "model={}",
    rf"causes? fear (?:in|to|against) ({OPPONENTS})": _feared_by,
    r"(?:treats?|counts?) (?:enemies that cause )?terror as (?:if it were |causing )?fear"
    r"(?: instead)?": "terror as fear=",
    r"(?:never|(?:do|does) not) panics?": "model=ignores panic",
    r"(?:(?:do|does) not|never) causes? panic(?: tests)?(?: in (?:other |friendly )*(?:units|"
    r"troops))?(?: (?:when|if) (?:they|it) FATE)?|(?:other |friendly )+units (?:do not|never)(?: "
    r"have to| need to)? (?:take panic tests|test for panic|panic) (?:for|because of|if|when) "
    r"(?:it|them|they|this unit)(?: (?:that |which |who )?FATE)?".replace("FATE", _FATES): (
        "unit=causes no panic"
    ),
    r"(?:may|can|will)(?: never| not|not) (?:choose|elect|declare)(?: to| a)? flee(?: as a)?"
    r"(?: charge)? reaction|(?:may|can|will)(?: never| not|not) flee (?:as a charge reaction|from "
    r"a charge)": "unit=never flees from a charge",
    r"(?:never counts? as|(?:is|are) never)(?: being)? outnumbered(?: (?:whatever|regardless of) "
    r"the (?:enemy's )?unit strength(?: of the enemy)?)?": (
        "unit=gives no bonus for outnumbering; unit=is never outnumbered by those it fears"
    ),
    rf"{_GETS_NO} outnumber(?:ing)?(?: (?:it|them|the unit))?": (
        "unit=gives no bonus for outnumbering"
    ),
    rf"{_GETS_NO} (?:attacking |fighting |charging )?(?:it |them |the unit )?(?:in |to )?(?:the |"
    r"its |their )?flanks? (?:or|and) (?:the )?rear": "unit=gives no bonus for its flank or rear",
    r"(?:(?:do|does) not lose|never loses?|keeps?|retains?) (?:its|their) rank bonus(?:es)? "
    r"(?:even )?(?:when|if) (?:(?:it is|they are) )?(?:flanked|(?:charged|attacked|engaged|"
    r"fighting) (?:in|to) the flank(?: or rear)?)": "unit=keeps its ranks when flanked",
    r"(?:(?:claim|count) )?(?:an? )?(?:maximum rank bonus (?:of|is)|rank bonus of up to) \+?([1-5])"
    r"(?: (?:instead of|rather than) (?:the (?:usual|normal) )?\+?3)?": "unit=rank bonus up to {}",
    r"(?:never|cannot|(?:may|do|does) not|may never) (?:claims?|gains?|gets?|receives?) (?:a |"
    r"any )?"
    r"rank bonus|no (?:rank bonus|(?:combat )?bonus for ranks)|loses? (?:its|their) rank bonus": (
        "model=no rank bonus"
    ),
    r"(?:the )?enem(?:y|ies)(?: units?)? (?:cannot|may not|may never) (?:(?:choose|declare) "
    r"(?:the |a |to )?)?stand and shoot(?: charge)?(?: reaction)? (?:against (?:(?:a|"
    r"the) charge (?:by|"
    r"of|from) )?(?:it|them|th(?:e|is) unit)|when (?:it|they|th(?:e|is) unit) charges?)": (
        "unit=cannot be shot as it charges"
    ),
    r"(?:wins?) (?:all |any )?(?:drawn combats|draws|ties in combat)": "unit=wins draws",
    r"(?:suffers?|loses?|takes?) 1 (?:less|fewer) wounds?(?: than normal)? (?:when|if) (?:defeated|"
    r"beaten) in (?:close )?combat": "model=loses 1 wound fewer when beaten",
    r"leadership (?:may|can) be used by (?:friendly )?units within (\d+)\" (?:instead of|rather "
    r"than) (?:the (?:usual|normal) )?12\"": "unit=commands within {}",
    r"counts? as having a standard(?: bearer)?": "unit=counts as a standard",
    r"counts? as having a musician": "unit=wins draws; and=; unit=+1 to rally",
    r"stubborn": "model=Stubborn",
    r"unbreakable": "model=Unbreakable",
    r"frenz(?:y|ied)(?: even if normally immune to psychology)?": "model=Frenzy",
    r"(?:will not|never|(?:do|does) not|cannot) loses? (?:their|his|its) frenzy(?: (?:even )?(?:if|"
    r"when) (?:beaten|defeated)(?: in (?:close )?combat)?)?": "model=never loses its frenzy",
    r"stupid(?:ity)?": "model=Stupidity",
    r"animosity": "unit=Animosity",
    r"cold[\s-]blooded": "model=Cold-blooded",
    rf"(?:hates?|hatred(?: of| towards| against| for)?) ({OPPONENTS})": _hates,
    r"hatred|hates? (?:all (?:their |his )?(?:enemies|foes)|every(?:one|body))": "roll=Hatred",
    rf"{BY} {TO}(?:side's )?combat res(?:ult|olution)(?: score| bonus)?": "unit={} combat result",
    rf"{BY} {TO}(?:attempts? to rally|rally (?:tests?|attempts?)|rally)": "unit={} to rally",
    r"must (?:always )?(?:(?:issue and accept|accept and issue) (?:a )?challenges?|issue "
    r"challenges and (?:will|must) (?:always )?accept them)(?: if possible)?": (
        "unit=must issue and accept challenges"
    ),
    r"(?:cannot|can never|may not|may never) be joined by (?:any )?characters?|"
    r"no (?:\w+ ){0,3}characters? (?:may|can) (?:ever )?join(?: (?:it|them|the unit|an? "
    r"[a-z\s]+))?|"
    r"characters (?:may not|cannot|may never) join (?:it|them|(?:the|this) unit)": (
        "unit=takes no character"
    ),
}
MOVES: Wordings = {
    r"(?:a )?(?:flying (?:unit|cavalry|creature)s?|units? of flyers)|fly|flies|fl[yi]ers?": (
        "unit=Flight"
    ),
    r'(?:with the exception that )?(?:their|its) fly(?:ing)? move is (?:reduced to|only) (\d+)"'
    r'(?: instead of the usual 20")?': "unit=flies at most {}",
    r"skirmish(?:ers?|es|ing(?: troops| units?)?)?": "unit=Skirmish",
    r"fast cavalry": "unit=Fast cavalry",
    r"(?:(?:do|does) not suffer|suffers? no|no)(?: any| the)?(?: usual| normal)?(?: -1)? "
    r"(?:movement penalt(?:y|ies)|penalt(?:y|ies) to (?:their |its )?movement) (?:for|from) "
    r"(?:being barded|(?:wearing )?(?:their |its )?barding)|not slowed by (?:its |their "
    r")?barding": ("unit=barding does not slow it"),
    r"(?:always )?counts? as (?:being )?in (soft|hard) cover$": (
        lambda kind: f"model=cover {1 + (kind == 'hard')}"
    ),
    r"scouts?": "unit=Scouts",
    r"large targets?": "unit=Large target",
    r"(?:a )?swarms?": "unit=Swarm",
    rf"aquatic|(?:moves? (?:through|over|across)|treats?) {_WATER}(?:(?:{_AND}| ){_WATER})* "
    r"(?:without (?:any )?(?:movement )?penalty|with no (?:movement )?penalty|as open (?:ground|"
    r"terrain))|(?:count as )?(?:being )?(?:in )?soft cover (?:while|when|whilst|if) in "
    rf"(?:them|such terrain|{_WATER})": "unit=at home in water",
    _unslowed(r"(?:woods|forests|wooded (?:terrain|areas))(?: (?:and|or) (?:woods|forests))?"): (
        "unit=at home in woods"
    ),
    _unslowed(r"difficult (?:and very difficult )?(?:terrain|ground)"): (
        "unit=ignores difficult ground"
    ),
    r"(?:never|cannot|may not|may never) pursues? n?or overruns?": "unit=never pursues",
    r"(?:cannot|can never|may not|may never) (?:make (?:a )?)?march(?: moves?)?": (
        "unit=cannot march"
    ),
    r'march(?: move)? even (?:if|when) .{0,30}within 8"(?: of (?:the |an )?enem\w+)?': (
        "unit=marches near the enemy"
    ),
    r"(?:must always|must|always) pursues?(?: (?:an? |any )?(?:broken|fleeing|beaten) \w+)?": (
        "unit=always pursues"
    ),
    r"(?:never|cannot|may not|may never) pursues?(?: (?:a )?(?:broken|fleeing) \w+)?": (
        "unit=never pursues"
    ),
    r"(?:never|cannot|may not|may never) '?over?runs?'?(?: even if [a-z\s]+)?": (
        "unit=never overruns"
    ),
    r"(?:a )?(?:unit strength|us)(?: of)? (10|[1-9])(?: this is not increased by [a-z\s]+)?": (
        "size={}"
    ),
    r"(?:a )?\d+ ?mm base": "",
}
SHOTS: Wordings = {
    r'(?:an? )?(?:maximum )?range(?: of)? (\d+)"?(?:,| and| ;)? (?:an? )?(?:strength|str|'
    r"s)(?: of)? "
    r"?(\d+)": "gun=range {}; gun=shots have strength {}",
    r'(?:maximum )?range (\d+)"(?: ;)? (?:strength|str|s) as user': "gun=range {}",
    r"(?:shoots?|fires?) in (?:2 ranks|(?:an|1) (?:extra|additional) rank)"
    r"(?: even (?:on level ground|(?:if|when) not on a hill))?": "gun=+1 rank",
    r"(?:shoots?|fires?) (twice|3 times)(?: (?:per|each|a|in each) (?:turn|shooting phase))?": (
        lambda times: f"gun=+{1 if times == 'twice' else 2} shots"
    ),
    r"(\d) ?x ?multiple ?shots?|multiple shots? x? ?(\d)x?": "gun={}{} shots",
    r"(?:move|mv)[\s-]or[\s-](?:fire|shoot)|(?:cannot|may not) move and (?:fire|shoot)": (
        "gun=move or fire"
    ),
    r"thrown weapons?|(?:(?:do|does) not suffer|suffers? no|no) (?:to hit )?penalt(?:y|ies) for "
    r"(?:long range (?:n?or|and) (?:for )?moving|moving(?: and shooting)? (?:n?or|and) (?:for )?"
    r"long range)": "gun=no penalty for range or moving",
    r"(?:a )?(?:strength|str|s) ?(\d) breath(?: weapon)?(?: attack)?": _breath,
    r"(?:a )?(?:strength|str|s) ?(\d) (?:flaming|fiery|fire) breath(?: weapon)?(?: attack)?|"
    r"breathes? (?:fire|flames?) (?:at |with )?(?:a )?(?:strength|str|s) ?(?:of "
    r")?(\d)(?: hits?)?": ("unit=Fiery breath ({}{})"),
    r"(?:breath weapon(?: attack)?|(?:use )?(?:the )?flamer? template) (?:at |with |of )?(?:a )?"
    r"(?:strength|str|s) ?(\d)(?: hits?)?(?: with)?(?: an?)?(?: -(\d) (?:armour )?(?:save|sv)"
    r"(?: modifier)?)?": _breath,
    r"breath (?:weapon|attack) with a strength of (\d)": _breath,
    r"breathes? (?:fire|flames)(?: in the shooting phase)?": "fire=",
    r"if you roll a misfire( when rolling [a-z\s]+?)? then you (?:can|may) roll again": (
        lambda when: "gun=re-roll a ball that sticks" if "bounce" in when else "implied=misfires"
    ),
    rf"{RE_ROLL}(?:the )?scatter dice(?: if he wishes)?": "gun=re-roll the scatter die",
    rf"{RE_ROLL}(?:the )?(?:artillery dice when he rolls a misfire|misfires?)": (
        "gun=re-roll misfires"
    ),
    r"(?:an? )?(stone thrower|bolt thrower|great cannon|cannon)s?": "machine={}",
}
_WIZARD = r"(?:\w+ )?(?:wizard|sorcer(?:er|ess)?|shaman|mage|magic user|caster)"
MAGIC: Wordings = {
    r"magic(?:al)? resistance(?: of)? ?([1-3])": "unit=Magic Resistance ({})",
    rf"(?:adds?|generates?|gives?) {_ONE_MORE}(?:dispel )?dice (?:to|when|for) (?:(?:any|all) )?"
    r"(?:attempts? to dispel|dispel (?:attempts?|rolls?) against|dispelling)? ?(?:an )?(?:enemy )?"
    r"spells? (?:cast|target+ed|directed|(?:that|which) would affect)(?: against| at)?": (
        lambda n: f"unit=Magic Resistance ({how_many(n)})"
    ),
    rf"{_ONE_MORE}dice to both the power{_POOL} and (?:the )?dispel{_POOL}"
    r"(?: of the bearer'?s side)?": (
        lambda n: f"unit=+{how_many(n)} power dice; unit=+{how_many(n)} dispel dice"
    ),
    rf"{_ONE_MORE}dice to {_SIDE}(?:pile of |pool of )?(power|dispell?){_POOL}"
    r"(?: no effect on the dispel dice)?": (
        lambda n, pool: f"unit=+{how_many(n)} {pool.replace('ll', 'l')} dice"
    ),
    rf"{_ONE_MORE}(power|dispel) dice(?: to {_SIDE}pool)?(?: unless fleeing)?": (
        lambda n, pool: f"unit=+{how_many(n)} {pool} dice"
    ),
    rf"{BY} {TO}(?:total of the )?(?:casting (?:rolls?|attempts?)|cast|attempts to cast)"
    r"(?: for every spell(?: he attempts)?)?": "unit={} to cast",
    rf"{BY} {TO}(?:attempts to dispel|dispel(?: rolls?| attempts?)?)"
    r"(?: made by the \w+ player)?": "unit={} to dispel",
    r"knows? 1 (?:more|extra|additional) spell(?: from the lore of \w+)?"
    r"(?: than (?:he )?is normal\w*(?: allowed| known| for his level)?)?": "unit=+1 spell known",
    r"use 1 (?:more|extra) (?:power )?dice(?: from the power dice pool)? than he is normally "
    r"allowed(?: to)? when casting a spell": "unit=+1 dice on a spell",
    rf"level ([1-4]) {_WIZARD}(?: of \w+)?": "unit=Level {} Wizard",
    rf"({'|'.join(_ORDINALS)}) level {_WIZARD}": lambda n: f"unit=Level {_ORDINALS[n]} Wizard",
    r"(?:always )?uses? (?:spells from )?'?the lore of (?:the )?(\w+)": "unit=Lore of {}",
    r"cast spells (?:whilst|while|when) wearing (?:mundane and/or magic )?armour|"
    r"wear (?:this|chaos) armour (?:and (?:still )?|without losing (?:his|the) ability to )"
    r"cast spells|still cast spells(?: (?:whilst|while|when) wearing it)?": "unit=casts in armour",
    r"(?:automatically )?dispell? (?:1|an?|any) (?:enemy |cast )?spell(?: there is no need to "
    r"roll)?(?: unless cast with irresist\w+ force)?|stop enemy magic instantly|"
    r"(?:(?:used with )?the (?:exact )?same effects? as|works (?:exactly )?like) a dispel scroll": (
        "scroll="
    ),
    r"bound spell power level (\d+)|power level (\d+)": "power={}{}",
    r"bound spell": "",
    r"(?:contains|release|casts?) (?:the )?(?:bound )?(?:spell )?([a-z'\s]+?)(?: spell\b|$)"
    r"(?: contained in the \w+)?(?: described in .*)?(?: once per magic phase)?"
    r"(?: like an ordinary spell)?": "spell={}",
    r"roll a d6 each time (?:it|the \w+) is used": "runs out=roll",
    r"on a (?:result|roll) of (?:a )?1 .{0,40}exhausted and .{0,20}be used again (?:that|this) "
    r"battle": "runs out=result",
}
