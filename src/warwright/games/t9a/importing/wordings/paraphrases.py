"""Other ways to say what the wordings know. Each is rewritten before a sentence is parsed."""

from __future__ import annotations

import re

_ATTRIBUTE = "(?:lethal strike|multiple wounds|battle focus|(?:poison|toxic|divine) attacks)"
_ATTRIBUTES = f"({_ATTRIBUTE}(?:,? (?:and/or|and|or) {_ATTRIBUTE})*)"
_PARAPHRASES = [
    (word, re.compile(pattern), replacement)
    for word, pattern, replacement in (
        # Who
        ("every", r"\bevery (?=model|enemy|friendly|r&f)", "each "),
        (
            "enemy",
            r'^units (within \d+" of|in base contact with) (1 or more|an?) enemy',
            r"enemy units \1 \2",
        ),
        ("contact", r"^while (in base contact with [^,]+), (enemy (?:units|models))", r"\2 \1"),
        ("(", r" \(including (?:any )?(?:characters|champions?|mounts?|its mount)\)", ""),
        ("(", r" \((?:but not|excluding|except(?: for)?) ([a-z& ]+)\)", r" except \1"),
        (
            " the ",
            r"\bthe (?!same|following)((?:[a-z'-]+ ){0,2}[a-z'-]+)(?<!this)"
            r" (?:universal rule|attack attribute)",
            r"\1",
        ),
        ("side", r"^its side\b", "the model's side"),
        # Which attacks
        ("hits", r"^(?:all )?hits (?:caused by|from) (?=this weapon)", "attacks made with "),
        (
            "wounds",
            r"^(?:unsaved )?wounds (?:caused by|from) (?=this weapon)",
            "attacks made with ",
        ),
        ("caused", r"^(?:hits|(?:unsaved )?wounds) caused by (?=.* attacks (?:gain|are))", ""),
        ("from this", r"^((?:grind|stomp) attacks|impact hits) from this rule", r"its \1"),
        ("both", r"\b(for|with) both\b", r"\1"),
        # When
        (
            "natural",
            r"^if the attack (?:hits|wounds)(?: successfully)? (?:with|on) (.+?), its",
            r"on \1, the attack has its",
        ),
        ("natural", r"^(on .+?, the attack has its [a-z ]+?) is (?=set|increased|always)", r"\1 "),
        (
            "natural",
            r"^if the attack (?:hits|wounds)(?: successfully)? (?:with|on) (.+?), it\b",
            r"on \1, the attack",
        ),
        (
            "rolled",
            r"^(?:if|when|whenever) (a natural \S+) is rolled (to[ -](?:hit|wound))",
            r"on \1 \2",
        ),
        (
            "rolling",
            r"^when rolling (to[ -](?:hit|wound))( with [a-z ]+)?, (.*rolls of \S+)$",
            r"\3 \1\2",
        ),
        ("charge", r"(?<=charge range rolls) in the charge phase", ""),
        ("moved", r"\b(has not moved|did not move)(?=$|,)", r"\1 this turn"),
        ("engaged", r"\bengaged with (?=(?:its|the \w+'s) (?:front|flank|rear))", "engaged in "),
        (
            "charged",
            r"\b(?:was|is|has been) charged in (?:the|its) (?=front|flank|rear)",
            "is charged and engaged in its ",
        ),
        # What
        (
            "lose",
            rf"^attacks with {_ATTRIBUTES} lose th(?:is|ese) \w+ \w+ when allocated \w+ (.+)",
            r"\2 is immune to \1",
        ),
        (
            "effect",
            rf"^{_ATTRIBUTES} ha(?:s|ve) no effect (?:against|on) (.+)",
            r"\2 is immune to \1",
        ),
        (" by ", r"(be (?:hit|wounded) on better than \d\+) by\b", r"\1 against"),
        ("improved", r"'s (aegis|fortitude)(?: save)? is improved by (\d)", r" gains \1 (+\2)"),
        ("parry", r"^parry (can|may) be used\b", r"the model \1 use parry"),
        (
            "supporting",
            r"(?:can|may) make (?:supporting attacks with )?up to (\d) (?:supporting )?attacks",
            r"gains extra support (\1)",
        ),
        (
            "impact",
            r"\b(?:causes|inflicts) (\d?d?\d(?:\+\d)?) impact hits",
            r"gains impact hits (\1)",
        ),
        (
            "steadfast",
            r"(?<!always )(?<!not )(?<!never )\b(counts?) as (?:being )?steadfast",
            r"always \1 as steadfast",
        ),
        (
            "other than",
            r"discipline tests,? (?:other than|except(?: for)?) break tests",
            "panic and command tests",
        ),
        ("swiftstride", r"swiftstride (?=(?:for|on) )", "maximised roll "),
    )
]
"""A word that the sentence must have, which is quick to look for, and then what is rewritten."""


def reworded(sentence: str) -> str:
    for word, pattern, replacement in _PARAPHRASES:
        if word in sentence:
            sentence = pattern.sub(replacement, sentence)
    return sentence
