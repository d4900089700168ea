"""Every roll against every operation on a roll, and the ways to say that of each."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial

from warwright.core.prose.parts import Wordings
from warwright.games.t9a.importing.wordings.terms import A_FURTHER, ANY, ITS

_OF_AN_ATTACK = {
    "modify": "{n} to {roll}",
    "failed": "re-roll failed {roll}s",
    "passed": "re-roll successful {roll}s",
    "face": "re-roll {roll} {n}s",
    "passes": "auto-{roll}",
    "always": "{roll}s on {n}+",
    "best": "{roll}s on {n}+ at best",
    "worst": "{roll}s on {n}+ at worst",
}
_OF_ARMOUR = {
    "failed": "re-roll failed saves",
    "passed": "attackers: passed armour saves are re-rolled",
    "face": "re-roll save {n}s",
    "fails": "Arm is fixed at 0",
}
_OF_A_SPECIAL_SAVE = {
    "modify": "{n} to {roll} saves",
    "failed": "its failed {roll} saves are re-rolled",
    "passed": "attackers: passed {roll} saves are re-rolled",
    "fails": "fails {roll} saves",
}
_OF_A_TEST = {
    "modify": "{n} to {roll} tests",
    "failed": "re-roll failed {roll} tests",
    "passed": "re-roll passed {roll} tests",
    "passes": "passes {roll} tests",
    "minimised": "minimised {roll} tests",
    "maximised": "maximised {roll} tests",
}
_OF_A_DISTANCE = {
    "modify": "{n} to {roll} rolls",
    "failed": "re-roll failed {roll} rolls",
    "minimised": "minimised {roll} rolls",
    "maximised": "maximised {roll} rolls",
}
_ROLLS: dict[str, tuple[dict[str, str], tuple[str, ...]]] = {
    r"to[\s-]hit": (_OF_AN_ATTACK, ("hit",)),
    r"to[\s-]wound": (_OF_AN_ATTACK, ("wound",)),
    "armour": (_OF_ARMOUR, ("save",)),
    "aegis": (_OF_A_SPECIAL_SAVE, ("ward",)),
    "fortitude": (_OF_A_SPECIAL_SAVE, ("regeneration",)),
    "special": (_OF_A_SPECIAL_SAVE, ("ward", "regeneration")),
    **{test: (_OF_A_TEST, (test,)) for test in ("panic", "break", "rally", "command")},
    "discipline": (_OF_A_TEST, ("panic", "break", "command")),
    r"dangerous\sterrain": (_OF_A_TEST, ("terrain",)),
    # The 3rd edition has no such tests, so they add nothing to a list of others.
    "fear|frenzy|march|decimated": (_OF_A_TEST, ()),
    "charge": (_OF_A_DISTANCE, ("charge",)),
    "flee": (_OF_A_DISTANCE, ("flee",)),
    "pursuit": (_OF_A_DISTANCE, ("pursuit",)),
    "overrun": (_OF_A_DISTANCE, ()),
    r"random\smovement": (_OF_A_DISTANCE, ("random move",)),
    "casting": ({"modify": "{n} to cast"}, ("cast",)),
    "dispel(?:ling)?": ({"modify": "{n} to dispel"}, ("dispel",)),
    "misfire": ({"modify": "{n} to misfire rolls"}, ("misfire",)),
}
"""The first word of a roll's name, what each operation on it comes to, and this edition's rolls."""

_STEM = "|".join(_ROLLS)
_NOUN = r"(?:\s(?:saves?|tests?|range|distances?|table)(?:\srolls?)?|\srolls?)"
_LAST = rf"(?:to[\s-](?:hit|wound)(?:\srolls?)?|(?:{_STEM}){_NOUN})"
ROLLS = rf"((?:(?:{_STEM}){_NOUN}?(?:,?\s(?:and/or|and|or)\s|,\s))*{_LAST})"
"""A list of rolls, as in "panic and break tests"."""
_TESTS = r"((?:(?:\w+)(?:\stests?)?(?:,?\s(?:and|or)\s|,\s))*\w+\stests?)"
FACE = r"(?:an? )?(?:natural )?'?([1-6])(?:'?s|\+'?|'\+?)?"
_NEEDS = r"(?:an? )?(?:(?:natural |to-hit |to-wound )?rolls? (?:of )?)?'?([2-6])\+?'?"
_MAY_REROLL = "(?:(?:must|may|can)(?: always)? re-roll|re-rolls?)"
_WEIGHTED = "(?:an? )?(minimi[sz]ed|maximi[sz]ed) rolls?"
_AMOUNT = rf'{A_FURTHER}([+-]\d)"?'
_NEVER = "(?:can never|cannot|never|may not|may never)"
_FOR = "(?:to|on|for|when taking|when making|when rolling(?: for)?)"


def operated(operation: str, written: str, n: str = "") -> str | None:
    """An operation on each of some rolls, if they all have it."""
    operation = operation.replace("ized", "ised")
    phrases: list[str] = []
    for stem, (operations, rolls) in _ROLLS.items():
        if re.search(rf"\b(?:{stem})\b", written):
            if operation not in operations:
                return None
            phrases += [operations[operation].format(roll=roll, n=n) for roll in rolls]
    kind = "stat" if operation == "modify" else "gives"
    return f"{kind}={'|'.join(dict.fromkeys(phrases))}" if phrases else None


def _modified(amount: str, rolls: str) -> str | None:
    # A bonus to the roll of a Discipline test would make it harder, and texts differ on that.
    is_test = "test" in rolls and "terrain" not in rolls
    return None if is_test else operated("modify", rolls, amount)


def _to_discipline(amount: str, tests: str) -> str | None:
    is_known = re.fullmatch(ROLLS, tests)
    return operated("modify", tests, amount) if is_known else None


def _needing(operation: str, mark: str = "") -> Callable[[str, str], str | None]:
    def read(verb: str, number: str) -> str | None:
        found = operated(operation, "to-hit" if verb == "hit" else "to-wound", number)
        return f"{mark}; {found}" if mark else found

    return read


def _passive(which: str, rolls: str, face: str, *verb: str) -> str | None:
    again, weighted, result, amount = verb
    if again and face:
        return operated("face", rolls, face) if which in ("", "natural") else None
    if again:
        return operated({"successful": "passed"}.get(which, which), rolls)
    if which or face:
        return None
    if amount:
        return _modified(amount, rolls)
    return operated(weighted or ("fails" if result == "failed" else "passes"), rolls)


THING: Wordings = {
    rf"{_AMOUNT} (?:modifier )?(?:{_FOR} (?:all )?(?:{ITS} )?)?{ROLLS}(?: modifiers?)?": _modified,
    rf"{_AMOUNT} (?:to )?discipline(?: modifier)? {_FOR} (?:all )?(?:{ITS} |an? )?{_TESTS}": (
        _to_discipline
    ),
    rf"{_WEIGHTED} {_FOR} (?:all )?(?:{ITS} )?{ROLLS}": operated,
}
ACT: Wordings = {
    rf"adds? (\+\d) to (?:all )?(?:{ITS} )?{ROLLS}": _modified,
    rf"{_MAY_REROLL} {ANY}failed {ROLLS}": partial(operated, "failed"),
    rf"must re-roll {ANY}(?:successful|passed) {ROLLS}": partial(operated, "passed"),
    rf"{_MAY_REROLL} {ANY}(?:natural )?{ROLLS}(?: results)? of {FACE}": partial(operated, "face"),
    rf"{_MAY_REROLL} {ANY}(?:(?:natural )?(?:rolls|results) of )?{FACE} (?:{_FOR} |when rolling )?"
    rf"(?:{ITS} )?{ROLLS}": lambda face, rolls: operated("face", rolls, face),
    rf"(?:automatically|always) pass(?:es)? {ANY}{ROLLS}": partial(operated, "passes"),
    rf"pass(?:es)? {ANY}{ROLLS} automatically": partial(operated, "passes"),
    rf"(?:(?:does|do) not|never) (?:takes?|ha(?:ve|s) to take|needs? to take) {ANY}{_TESTS}": (
        lambda tests: operated("passes", tests) if re.fullmatch(ROLLS, tests) else None
    ),
    rf"(?:automatically fails?|{_NEVER} (?:take|use|make|benefit from)) {ANY}{ROLLS}": (
        partial(operated, "fails")
    ),
    rf"(?:ha(?:s|ve)|takes?|makes?|rolls?|must take) {ANY}{ROLLS} (?:subject to|with)"
    f" {_WEIGHTED}": lambda rolls, weighted: operated(weighted, rolls),
    rf"(?:is|are) subject to {_WEIGHTED} {_FOR} {ANY}{ROLLS}": operated,
    "(hit|wound)s? automatically|automatically (hit|wound)s?": "gives=auto-{}{}",
    rf"always (hit|wound)s? on (?:at least {_NEEDS}|{_NEEDS} or better)": lambda verb, *n: _needing(
        "worst"
    )(verb, "".join(n)),
    rf"always (hit|wound)s? on {_NEEDS}": _needing("always"),
    rf"{_NEVER} (hit|wound)s? on (?:an? )?(?:to-\w+ )?(?:rolls? )?better than {_NEEDS}": (
        _needing("best")
    ),
    rf"{_NEVER} (hit|wound)s? on (?:an? )?(?:to-\w+ )?(?:rolls? )?worse than {_NEEDS}": (
        _needing("worst")
    ),
    rf"{_NEVER} be (hit|wound)(?:ed)? on (?:an? )?(?:to-\w+ )?(?:rolls? )?better than {_NEEDS}": (
        _needing("best", "at")
    ),
    rf"can only be (hit|wound)(?:ed)? on {_NEEDS}": _needing("best", "at"),
    rf"is always (hit|wound)(?:ed)? on {_NEEDS} or better": _needing("worst", "at"),
}
_SUBJECT = rf"(?:all |any )?(?:(failed|successful|passed|natural) )?{ROLLS}(?: of {FACE})?"
_VERB = (
    rf"(?:(?:must|may|can) be (re-rolled)|(?:is|are) subject to {_WEIGHTED}"
    rf"|(?:is|are) automatically (passed|failed|successful)"
    rf"|(?:suffers?|gains?|receives?) {_AMOUNT}(?: modifier)?)"
)
CLAUSE: Wordings = {
    f"{{owner?}} {_SUBJECT} {{whose*}} {_VERB} {{condition*}}": _passive,
    f"no {ROLLS}(?: of any kind)? (?:can be taken|may be taken|are allowed) {{facing_it}}": (
        partial(operated, "fails")
    ),
    f"{ROLLS} {_NEVER} be (?:taken|used) {{facing_it}}": partial(operated, "fails"),
    rf"{{incoming}} {_NEVER} (hit|wound) {{who}} on (?:an? )?(?:to-\w+ )?(?:rolls? )?better than"
    f" {_NEEDS}": _needing("best", "at"),
    rf"{{incoming}} (?:can )?only (hit|wound)s? {{who}} on {_NEEDS}": _needing("best", "at"),
    rf"{{incoming}} (?:(?:automatically |always )?fails? to|{_NEVER}) wound {{who}}": (
        "at; gives=never wounds"
    ),
    "(?:the )?rolls? for the number of (?:hits (?:from|of|caused by) )?{attacks} (?:is|are) subject"
    f" to {_WEIGHTED}": lambda weighted: f"gives={weighted[:5]}ised special hits rolls",
    "(?:the )?rolls? for the distance moved with random movement(?: in the movement phase)?"
    f" (?:is|are) subject to {_WEIGHTED}": lambda way: operated(way, "random movement"),
}
_SIX = r"(?:an? )?(?:natural )?'?([2-6])(\+?)'?(\+?)(?:s| (or (?:more|higher|better)))?"


def _trigger(roll: str, face: str, *more: str) -> str | None:
    if face == "6":
        return f"if={roll} 6"
    return f"if={roll} {face}+" if any(more) else None


TRIGGER: Wordings = {
    rf"(?:an? |each |every |any |all )?(?:successful )?natural to-(hit|wound) rolls? of {_SIX}": (
        _trigger
    ),
    rf"(?:an? |each |every |any |all )?natural (?:rolls? of )?{_SIX}"
    r"(?: rolled| when rolling| on (?:the|a|its|their))? to[\s-](hit|wound)(?: rolls?)?": (
        lambda *groups: _trigger(groups[-1], *groups[:-1])
    ),
}
