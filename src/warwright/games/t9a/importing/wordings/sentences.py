"""Whole clauses and sentences, and the parser that joins all the wordings."""

from __future__ import annotations

from functools import cache

from warwright.core.prose.parts import Parser, Wordings
from warwright.games.t9a.importing.qualifiers import FOES, STAT
from warwright.games.t9a.importing.rules import IMMUNITIES
from warwright.games.t9a.importing.wordings import conditions, effects, rolls, subjects
from warwright.games.t9a.importing.wordings.conditions import SIDES
from warwright.games.t9a.importing.wordings.effects import NEVER, conceded
from warwright.games.t9a.importing.wordings.terms import (
    CHANGED,
    DICE,
    ITS,
    LASTS,
    PATH,
    SET,
    THIS,
    THIS_WEAPON,
    WEAPONS,
    against_foes,
    changed_stats,
    set_stats,
    sweep,
)

_ENEMIES = "(?:all )?(?:enemy (?:models|units|model parts)|enemies)"
_STRENGTH_AND_AP = r"strength (\d+)(?: and)? armour penetration (\d+)"
_FALLS = "(?:when|if) {fallen} (?:is removed as a casualty|loses its last health point)"
_ROUND = "(?:any|a|each|every) (?:(?:phase or )?round of combat|melee phase)"

_CLAUSE: Wordings = {
    f"r&f models with {THIS} can only be joined by characters with {THIS}": (
        "gives=is joined only by its like"
    ),
    "{attacks} {condition*} {does} {more*}": "",
    "{who} {qualifier*} {does} {more*}": "",
    **rolls.CLAUSE,
    "{trigger} {source_of_roll?} {does} {more*}": "",
    r"reduce the number of health points lost by this unit due to (?:dust to dust|ashes to ashes)"
    r" and unstable by (\d)": "gives=-{} HP lost by crumbling",
    "{incoming} {at} {who} {condition*} {does} {more*}": "",
    f"{_ENEMIES} (?:attacking|that attack|allocating attacks (?:towards|against)) {{who}} {{does}}"
    " {more*}": "at",
    f"{_ENEMIES} {{does}} (?:when attacking|against) {{who}}": "at",
    f"(?:{_ENEMIES}|the (?:target|enemy)) {{target?}} {{does}} {{facing_it}}": "",
    "the number of wounds (?:that )?{me} suffers from (?:an? )?attacks? with multiple wounds"
    " is halved rounding (?:fractions )?up": "gives=halves multiple wounds",
    "each successful (?:hit|to-hit roll) {source_of_hit} {condition*} {does}": "if=hit 2+",
    f"{_ENEMIES} {NEVER} (?:gain|claim|receive|get) (?:an? |any |the )?(?:combat score )?"
    f"(?:bonus(?:es)? )?(?:to combat score )?for (?:being engaged (?:in|with)|fighting(?: in)?"
    f"|attacking) {{mine}} {SIDES}": conceded,
    f"{_ENEMIES} {NEVER} (?:gain|claim|receive|get) (?:an? |any |the )?{SIDES} bonus(?:es)?"
    "(?: to (?:their )?combat score)? (?:against|when fighting) {who}": conceded,
    r"(?:when|if|whenever) {me} suffers an? (?:unsaved )?wound from an attack with multiple wounds"
    r"(?: \(x\))? (?:reduce x by half|halve x|(?:x|the number of wounds(?: suffered)?) is halved)"
    " rounding (?:fractions )?up": "gives=halves multiple wounds",
    "(?:for )?(?:each|every) unsaved wound (?:caused|inflicted) {source_of_hit} (?:generates|grants"
    "|(?:it|the (?:model part|model|wielder|bearer)) (?:may make|makes|gains)) (?:another|(?:an|1)"
    " (?:additional|extra)) (?:close combat )?attack(?: at the same initiative step)?": (
        "chains; gives=extra attack for each unsaved wound"
    ),
    "(?:before rolling to hit )?nominate 1 {attacks}": "if=one attack",
    r'the range of {attacks} is increased by \+?(\d+)"': "gives=missile: +{} range",
    rf"the ({STAT}) of {{attacks}} is {CHANGED} by \+?(\d)": changed_stats,
    rf"the ({STAT}) of {{incoming}} {{at}} {{who}} is {CHANGED} by \+?(\d)": changed_stats,
    "a general mounted on this model {does}": "",
    "{all?} {blows} {at} {who} with {immunity} {further_immunity*} lose (?:this|these) attack"
    " attributes?": "",
    "when rolling to wound with {attacks} use the (?:enemy|target)'s discipline instead of its"
    " resilience": "gives=wounds against discipline",
    "(?:its|their) discipline tests are subject to minimised roll except for panic and break"
    " tests": "gives=Disciplined",
    rf'the ({STAT})(?: and ({STAT}))? of {{who}} (?:is|are) {CHANGED} by \+?(\d)"?': changed_stats,
    rf"the ({STAT})(?: and ({STAT}))? of {{who}} (?:is|are) {SET} (\d+)": set_stats,
    r"{bearer}'s side (?:gains|adds) (\+\d) (?:to )?(?:its )?combat score": "gives={} combat score",
    "{owner} {own} {more*}": "",
    r"{me}'s spells have their casting values? reduced by (\d)": "gives=-{} casting value",
    r"spells cast by {me} have their casting values? reduced by (\d)": "gives=-{} casting value",
    r"dispelling rolls made by {me}'s army gain an? (\+\d) modifier": "gives={} to dispel",
    r'{me}\'s (?:range of commanding presence|commanding presence range) is increased by (\d+)"': (
        "gives=+{} to command range"
    ),
    r"the range of {me}\'s commanding presence is (?:set|increased)"
    r' to (\d+)"': "gives=commands within {}",
    r"the range of {me}\'s commanding presence is increased"
    r' by (\d+)"': "gives=+{} to command range",
    r'the range of {me}\'s rally around the flag is increased by (\d+)"': (
        "gives=+{} to battle standard range"
    ),
    r"r&f models in this unit must be fewer than (\d) before hits can be distributed onto"
    " characters with the same type and (?:size|height) as this unit": (
        "gives=screens characters with {} models"
    ),
    "a model with this weapon cannot be joined by characters": "gives=cannot be joined",
}
_RESTRICTED = r"(?:(?!use\b|once\b|can\b|may\b|is\b|are\b)[a-z&-]+\s){1,6}"
_SENTENCE: Wordings = {
    "universal rule|personal protection|attack attribute|dominant|armour equipment": "aside",
    "1 of a kind|model rules?|(?:universal|special) rules?": "aside",
    f"{THIS} (?:is not cumulative|does not stack)(?: with itself)?": "aside",
    "attack attribute -? ?(?:close combat|melee)(?: and| &)? shooting": "aside",
    "attack attribute[:,] (?:close combat|melee)|close combat|melee": "heading=close combat",
    "attack attribute[:,] shooting|shooting": "heading=shots",
    f"(?:attack attribute|{THIS}) - (?:close combat|melee)": "heading=close combat",
    f"(?:attack attribute|{THIS}) - shooting": "heading=shots",
    rf"((?:{WEAPONS[1:-1]}|melee weapon|close combat weapon|weapon)) enchantment": "sort={}",
    r"(?:(?:light|heavy|plate|body|suit of) )?(?:armour|shield|banner) enchantment|artefact": (
        "aside"
    ),
    "(?:shooting|artillery) weapon": "sort=fired",
    "hand weapon": "sort=hand weapon",
    r"(great weapon|paired weapons|halberd|spear|lance|light lance)": "follows={}",
    rf"(?:cannot|can only) be taken by [a-z&\s,'-]+|{_RESTRICTED}only": "aside",
    r"\d-\d (?:[a-z]+\s)?per army|(?:close combat|melee) weapon": "aside",
    # This is the reading of one copy. `with_copies` reads the others, or they are not played.
    r"2(?: or more)? this rule .+": "aside",
    rf"{{me}} has access to (?:(?:{PATH})(?:,?\sand\s|,\s)?)+": "aside",
    r"{who} (?:also )?counts? towards (?:core|special|characters)": "aside",
    r"the sum of [a-z\s]+ is restricted to \d+ per \d+ army points(?: rounding"
    r" fractions up)?": "aside",
    r"[a-z\s,]+ (?:may not|cannot) be (?:taken|included) in the (?:same )?army": "aside",
    "(?:special attack )?sweeping attack": "sweep",
    "special attack": "special",
    "the enemy unit suffers {sweep} {swept?}": "clause",
    "1 use only|once per game": "use=once",
    f"(?:{THIS} )?(?:may|can) be (?:activated|used) at the (?:start|beginning) of {_ROUND}": (
        "use=when"
    ),
    f"1 use only:? (?:may be )?activated? at the (?:start|beginning) of {_ROUND}"
    f"|once per game at the (?:start|beginning) of {_ROUND} (?:the (?:bearer|model|unit|owner)"
    f" (?:may|can) (?:activate|use) {THIS}|{THIS} (?:may|can) be activated)"
    f"|(?:{THIS} )?(?:may|can) be activated once per game at the (?:start|beginning) of {_ROUND}": (
        "use=once; use=when"
    ),
    "(?:these|such|the) (?:new |additional |extra )?attacks (?:do not|cannot|never)"
    " (?:themselves )?generate (?:any )?(?:further|additional|more|new) attacks": "unchained",
    "resolve these attacks before removing (?:any )?casualties": "aside",
    "if the attack is turned into more than 1 hit only a single hit(?: chosen by the owner)? gains"
    " the effect": "limit; if=hit 2+",
    "(?:this is|these (?:hits )?are|the hits are) (?:considered |treated as )?(?:an? )?special"
    " attacks?": "special",
    "{moment} {victim} suffers {blast} {attributes?}": "clause",
    "{victim} suffers {blast} {attributes?} {moment}": "clause",
    f"{_FALLS} the (?:enemy )?model (?:which|that) (?:caused|inflicted) the (?:final|last)"
    " (?:unsaved )?wound suffers {blast} {attributes?}": (
        "hits=deals {{}} hits to its slayer; clause"
    ),
    rf'{_FALLS} (?:all|each|every) units? within (\d+)"(?: of it)? suffers? {{blast}}'
    " {attributes?}": "hits=deals {{}} hits as it falls|its fall reaches {}; clause",
    f"{_FALLS} (?:all|each|every) units? in base contact(?: with it)? suffers? {{blast}}"
    " {attributes?}": "hits=deals {{}} hits as it falls; clause",
    "for each (?:unsaved wound|health point) (?:that )?{bearer} (?:suffers|loses) (?:from|to)"
    " (?:a )?melee attacks? the (?:attacking (?:model's )?|attacker's )unit suffers {blast}"
    " {attributes?}": "hits=deals {{}} hits for each HP lost in melee; clause",
    "this is treated as a ranged attack|if more than 1 model was .* randomise .*": "of_hits",
    f"(?:the|this) effects? lasts? {LASTS}": "use=lasts",
    f"(?:{THIS}|this|this bonus) (?:can only be used|only applies|applies only|only works)"
    " {condition} {condition*}": "limit",
    f"(?:{THIS}|this|this bonus) (?:cannot be used|does not apply|has no effect) {{ruled_out}}": (
        "except"
    ),
    f"{{spared}} {{further_spared*}} (?:are not affected|are unaffected|are immune)"
    f"(?: (?:by|to) (?:{THIS}|this))?": "except",
    f"(?:{THIS}|this) (?:does not (?:affect|apply to)|has no effect on) {{spared}}"
    " {further_spared*}": ("except"),
    "{condition*} this (?:bonus |modifier |save )?(?:is (?:improved|increased) to|becomes)"
    " {better} {condition*}": "improves",
    "{opening?} {condition*} {clause} {further*} {rather?}": "",
    "{bare} {more*}": "clause",
    "{does} {more*}": "clause",
}


def _listed(slot: str) -> Wordings:
    return {f"(?:and/or|and|or) {{{slot}}}": "", f"{{{slot}}}": ""}


_HITS: dict[str, Wordings] = {
    "sweep": {"{hits}": "does"},
    "hits": {
        rf"{DICE} hits?(?: and an additional {DICE} hits for each rank after the first)?"
        rf"(?: with {_STRENGTH_AND_AP})?"
        rf"( for each (?:model(?: with {THIS})?|this model) in the unit)?": sweep
    },
    "swept": {"{next} {next*}": "scope=sweeping; does"},
    # Hits in every round, on a unit that the model touches, are a Grind Attack.
    "moment": {
        "(?:in each round of combat )?at (?:its|the (?:model|model part|bearer)'s) initiative"
        " step": "scope=on grind attacks",
        "at the (start|end) of each round of combat(?: before calculating combat score)?": (
            lambda at: f"scope=on grind attacks; step={'first' if at == 'start' else 'last'}"
        ),
        "(?:in each round of combat )?at initiative step (10|0)(?: of each round of combat)?": (
            lambda step: f"scope=on grind attacks; step={'first' if step == '10' else 'last'}"
        ),
    },
    "victim": {
        "(?:each|every|an|1|a single) enemy unit in base contact with (?:it|the model|this model"
        "|the bearer(?:'s model)?)": "aside"
    },
    "blast": {
        rf"(?:an? |{DICE} )hits? (?:which (?:is|are) resolved )?with {_STRENGTH_AND_AP}": (
            lambda hits, strength, ap: (
                f"count={hits or 1}; gives=strikes at strength {strength}|strikes at AP {ap}"
            )
        )
    },
    "attributes": {"{next} {next*}": ""},
}
_OF_A_ROLL: dict[str, Wordings] = {
    "trigger": rolls.TRIGGER,
    "owner": {"{who}'s?": "", "its|his": "same=its", "their": "same=their"},
    "whose": {
        "{source_of_roll}": "",
        "(?:(?:made|taken|rolled) by|of|for) {who} {qualifier*}": "",
        "(?:(?:made )?(?:from|with|for|of)) {incoming} {at} {who}": "",
        "{at} {who}": "",
        "{facing_it}": "",
        "(?:taken|made) {facing_it}": "",
        "{condition}": "",
    },
    "source_of_hit": {"{source_of_roll}": "", "with {weapon}": ""},
    "target": {f"(?:of|with) ({FOES})": against_foes},
    "source_of_roll": {"(?:made )?(?:from|with|for|of|by) {attacks}": ""},
    "facing_it": {
        "against {attacks}": "by",
        "against (?:wounds|hits) (?:caused by|from) {attacks}": "by",
    },
}


@cache
def parser() -> Parser:
    return Parser(
        **conditions.SLOTS,
        **subjects.BY_NAME,
        **_HITS,
        **_OF_A_ROLL,
        sentence=_SENTENCE,
        opening={
            "in addition|additionally|furthermore|also|moreover|finally": "aside",
            "(?:if|when|once) (?:activated|used)": "use=when",
        },
        clause={"{statement}": "clause"},
        statement=_CLAUSE,
        further={"(?:and|while|but) {condition*} {statement}": "clause"},
        rather={r"or ([+-]\d) {condition} {condition*}": "rather={}"},
        better={"{things}": "", r"([+-]\d|[2-6]\+)": "number={}"},
        ruled_out={"{condition}": "not"},
        does={"{act} {condition*}": "does"},
        bare={"{things} {condition*}": "does"},
        more={"(?:and|but|as well as)(?: also)? {does}": "", "{does}": "", "and {bare}": ""},
        act=effects.ACT,
        own={"{value} {condition*}": "does"},
        value=effects.VALUE,
        things={"{thing} {next*} {bound?}": ""},
        next={"(?:and|as well as) {thing}": "", "{thing}": ""},
        bound={
            "(?:(?:both|all|each) )?(?:down )?to a minimum of 1": "floor",
            "(?:(?:both|all|each) )?(?:down )?to a minimum of 0": "aside",
            r"(?:up )?to a maximum of (\d+)": "ceiling={}",
        },
        thing=effects.THING,
        loss=effects.LOSS,
        ignored=effects.IGNORED,
        penalty=effects.PENALTY,
        immunity={f"({'|'.join(IMMUNITIES)})": "immune={}"},
        spared=subjects.SPARED,
        **{
            f"further_{slot}": _listed(slot)
            for slot in ("loss", "ignored", "penalty", "immunity", "spared")
        },
        who=subjects.WHO,
        qualifier={
            "(?:that|which) {predicate}": "",
            "(?:except(?: for)?|other than|excluding) {spared} {further_spared*}": "",
            "{which}": "",
            "{condition}": "",
        },
        bearer={"{me}": "aside"},
        fallen={"{me}": "aside", "an? this model": "aside"},
        enemy={"enemy": "aside"},
        me=subjects.ME,
        mine={"{who}'s?": "", ITS: "aside"},
        unit=subjects.UNIT,
        group={"{unit}": "", "{near}": ""},
        near=subjects.NEAR,
        kind=subjects.KIND,
        but={"without harnessed": "if=unless harnessed"},
        of={"of {source}": ""},
        source={"{me}'s unit": "aside", "{me}": "aside", "it|(?:this|the) unit": "aside"},
        touched={"{me}'s unit": "aside", "{me}": ""},
        attacks=subjects.ATTACKS,
        incoming=subjects.INCOMING,
        blows=subjects.BLOWS,
        all={"all|any": "aside"},
        at={
            "(?:made |directed )?against|(?:that are )?(?:allocated|distributed) (?:towards|against"
            "|onto|to)|targeting|that target": "at"
        },
        # As a subject, "it" is whatever was last spoken of.
        named_weapon={rf"(?!it\b){THIS_WEAPON}": "weapon"},
        weapon={THIS_WEAPON: "weapon"},
    )
