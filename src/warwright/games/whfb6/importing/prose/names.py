"""Whether a text that is not understood bears out the rule that it is named after."""

from __future__ import annotations

import re
from collections.abc import Sequence

from warwright.core.rules.book import Rule

_NERVE = "psychology|fear|terror|panic|frenz|break|flee|charg|leadership|immune"
_TEST = "leadership|test|fail|pass"
_WOUNDING = "wound|to hit|save|attack|strength|automatic"
_FLIGHT = 'fl[yi]|skirmish|charg|march|flee|pursu|terrain|strength|to hit|20"'
_USUAL = {
    "immune-to-psychology": ("immune", f"{_NERVE}|stupid|hat|automatic"),
    "unbreakable": ("unbreakable", f"{_NERVE}|defeated|beaten"),
    "stubborn": ("stubborn", "break|leadership"),
    "fear": ("fear", f"fear|charg|flee|to hit|break|strength|automatic|outnumber|{_TEST}"),
    "terror": ("terror", f'{_NERVE}|6"|{_TEST}'),
    "frenzy": ("frenz", f"{_NERVE}|attack|pursu|overrun|defeated|beaten|\\blose"),
    "hatred": ("hat(?:e|red)", "re-roll|to hit|miss|attack|pursu|flee|first (?:round|turn)"),
    "stupidity": ("stupid", f"psychology|{_TEST}"),
    "killing-blow": ("killing blow", f"{_WOUNDING}|ward|regenerat|\\b6|sized?\\b"),
    "poison": ("poison", f"{_WOUNDING}|\\b6|\\b7\\+|shoot"),
    "regeneration": ("regenerat", f"{_WOUNDING}|panic|spell|flam|fire|4\\+|hurt|roll"),
    "daemonic-aura": ("aura", "ward|save|attack|magic|spell|5\\+"),
    "flight": ("fl(?:y|ies|ight)", _FLIGHT),
    "skirmish": ("skirmish", "to hit|shoot|terrain|march|charg|rank"),
    "scouts": ("scout", 'deploy|terrain|10"'),
    "fast-cavalry": ("fast cavalry", "flee|rally|march|shoot|charg|rank"),
    "large-target": ("large target", "to hit|shoot|\\+1"),
    "magical-attacks": ("magical", "attack|wound|ethereal"),
}
"""For each rule that all armies share: the word for it, and what its usual account speaks of."""
_TERMS = re.compile(
    r'[+-]\d\b|\b\d\+|\b\d+"|\b(?:psychology|fear|terror|panic|frenz|stubborn|unbreakable|stupid|'
    r"hat(?=e|red)|break|rally|leadership|immune|flee|pursu|overrun|charg|march|join|deploy|scout|"
    r"skirmish|fl[yi]|terrain|shoot|re-roll|to hit|wound|attack|strength|toughness|initiative|"
    r"weapon skill|save|ward|regenerat|poison|killing blow|flam|spell|dispel|challenge|animosity|"
    r"strikes? (?:first|last)|combat res|automatic|ethereal|rank|power dice)"
)
_FIGURE = re.compile(r"[+-]\d\b|\b\d\+")
_CONDITION = re.compile(
    r"(?<!even )\b(?:(?:as|so) long as|provided|if|while|whilst|when|unless|until|once(?= )|"
    r"only(?= (?:works?|appl|affects?|in|on|at|for|during|with)|$)|"
    r"in (?:woods|forests?|water|\w+ terrain)|"
    r"against|within|towards|in (?:a )?challenge|(?:on|in|during) (?:the|a|any) "
    r"(?:first|turn|round|charge))[^,]*"
)
_OPENING_CONDITION = re.compile(
    r"^(?:as long as|if|while|whilst|when|once)\b[^,]*|\bonly (?:if|when|against)\b[^,]*"
)
_EXPLAINING = re.compile(r"(?:this means|that is|in other words|in effect|ie|remember)\b")
_QUALIFYING = re.compile(
    r"\b(?:only|unless|except|but|if|while|until|also|too|as well|unit|friend\w*|mounts?|steeds?)\b"
)
_DENYING = re.compile(r"\b(?:only|unless|except|but|if|while|until|not|no|cannot|never)\b")
_CHANGE = re.compile(r"\b(?:no longer|loses?|(?:is|are|does|do) not)(?: \w+){0,2} $")


def is_shared(rule: Rule) -> bool:
    """One army's rule is not, and another army may use its name for something else."""
    return rule.id in _USUAL or "army book" not in rule.reference.lower()


def has_a_condition(rule: Rule | None, unread: Sequence[str]) -> bool:
    """Whether the sentences deny a shared rule, or limit it as its usual account does not."""
    word, usual = _USUAL.get(rule.id if rule else "", ("$^", "$^"))
    clauses = [found[0] for each in unread[:1] for found in _OPENING_CONDITION.finditer(each)]
    for sentence in unread:
        named = re.search(rf"\b(?:{word})", sentence)
        if named and sentence is unread[0] and _CHANGE.search(sentence[: named.start()]):
            return True
        if named or re.match(r"(?:however,? )?this\b", sentence):
            clauses += _CONDITION.findall(sentence)
    # A clause may run on into the rule's own name, which does not make it a usual one.
    return any(not re.search(usual, re.split(rf"\b(?:{word})", each)[0]) for each in clauses)


def says_more(rule: Rule | None, sentences: Sequence[str]) -> bool:
    """Whether the sentences speak of something that a shared rule has nothing to do with."""
    if rule is None or rule.id not in _USUAL:
        return False
    known = re.compile("|".join(_USUAL[rule.id]))
    ours = _terms(rule)
    found = (term for each in sentences for term in _TERMS.findall(each))
    return any(term not in ours and not known.search(term) for term in found)


def restates(sentence: str, rules: Sequence[Rule], said: str) -> bool:
    """Whether a sentence only explains what was `said`, with no figure, term or limit to add."""
    opening = _EXPLAINING.match(sentence)
    if not opening:
        return False
    rest = sentence[opening.end() :]
    # A reminder may speak of other units, but it too must take nothing away.
    if (_DENYING if opening[0] == "remember" else _QUALIFYING).search(rest):
        return False
    if not set(re.findall(r"\d+", rest)) <= set(re.findall(r"\d+", said)):
        return False
    terms = set(_TERMS.findall(rest))
    is_explained = any(rule.id in _USUAL and not says_more(rule, [rest]) for rule in rules)
    return bool(terms) and (is_explained or terms <= set(_TERMS.findall(said)))


def is_another_rule(rule: Rule, unread: Sequence[str]) -> bool:
    """Whether a text with the name of one army's rule has another subject or other figures."""
    said = " ".join(unread)
    theirs, ours = set(_TERMS.findall(said)), _terms(rule)
    figures, our_figures = set(_FIGURE.findall(said)), set(filter(_FIGURE.match, ours))
    if figures and our_figures and figures.isdisjoint(our_figures):
        return True
    return bool(theirs - figures) and (theirs - figures).isdisjoint(ours)


def _terms(rule: Rule) -> set[str]:
    return set(_TERMS.findall(" ".join((rule.name, rule.summary, *rule.effects)).lower()))
