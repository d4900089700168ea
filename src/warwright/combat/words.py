"""The words and prefixes that more than one game uses. A game's vocabulary picks from these."""

from __future__ import annotations

from warwright.core.rules.phrases import Prefix, Word

HIT_ONLY = ("hit",)
EITHER_ROLL = ("hit", "wound")
ODDS = ("odds",)
FIGHT = ("fight",)
CHANCE = ("chance",)
TESTS = ("fight", "chance")
BATTLE = ("battle",)
EVERYWHERE = ("odds", "fight", "chance")


def rerolls(roll: str, faces: tuple[int, ...] = (1, 6)) -> tuple[Word, ...]:
    """The re-rolls of the hit, wound, save or ward roll. `attack.py` applies them."""
    failed = f"re-roll failed {roll}s|re-roll failed {roll} rolls"
    return (
        Word(f"re-roll {roll}", f"re-roll {roll}s|re-roll {roll} rolls|re-roll all {roll}s"),
        Word(f"re-roll failed {roll}", failed + ("|re-roll misses" if roll == "hit" else "")),
        *(
            Word(f"re-roll {roll} {n}s", f"re-roll {roll} {n}s|re-roll {n}s to {roll}")
            for n in faces
        ),
    )


TO_HIT = (
    Word("to hit", "+1 to hit"),
    Word("to be hit", "-1 to be hit"),
    Word("attacks", "+D3 attacks"),
    Word("auto hit", "auto-hit|hits automatically"),
    Word("hits", "D3 hits", on=HIT_ONLY, only_triggered=True),
    Word("follow-up", "extra attack for each unsaved wound"),
)
TO_WOUND = (
    Word("to wound", "+1 to wound", on=HIT_ONLY),
    Word("to be wounded", "-1 to be wounded"),
    Word("auto wound", "auto-wound|wounds automatically", on=HIT_ONLY),
    *rerolls("wound"),
)
STRENGTH = Word("strength", "+1 strength|+1 str|+1 s", on=HIT_ONLY)
DAMAGE = Word("damage", "+D3 damage", on=EITHER_ROLL)
IGNORES_ARMOUR = Word("ignores armour", "ignores armour|no save", on=EITHER_ROLL)
WARDS = (
    Word("ward", "ward 5+|5+ ward|ward save 5+|5+ ward save"),
    Word("ignores wards", "ignores wards", on=EITHER_ROLL),
    *rerolls("ward", ()),
)
RANGE_AND_COVER = (Word("long range", "long range", ODDS), Word("cover", "cover 1", ODDS))
MORTAL_WOUNDS = (
    Word(
        "mortal wounds",
        "D3 mortal wounds|D3 mortal wounds as well|D3 mortal wounds in addition",
        on=EITHER_ROLL,
        only_triggered=True,
    ),
    Word("mortal wounds instead", "D3 mortal wounds instead", on=EITHER_ROLL, only_triggered=True),
    Word("mortal ward", "ward 5+ against mortal wounds|5+ ward against mortal wounds"),
)

PREFIXES = (
    Prefix("charging", "on the charge|charging|when charging"),
    Prefix("charged", "when charged|charged"),
    Prefix("round", "round 1|rounds 1-2"),
    Prefix("melee", "melee|in melee"),
    Prefix("missile", "missile|shooting|against missiles"),
)
