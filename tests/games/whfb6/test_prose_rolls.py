"""Any party, condition and operation, read together. Every text here is made up."""

import pytest

from warwright.games.whfb6.importing.prose.placing import Holder
from warwright.games.whfb6.importing.prose.reading import read
from warwright.games.whfb6.importing.prose.sentences import own_names
from warwright.library.games import book_of

BOOK = book_of("whfb6")
MELEE, SHOTS, SPECIAL = "rider: melee: ", "rider: missile: ", "with its special attack: "


def reading(text):
    return read(text, "Oddity", Holder.MODEL, BOOK, own=own_names("Marsh Guard", text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        # Operations
        ("He has +1 Strength and Initiative.", f"{MELEE}+1 strength; {MELEE}+1 initiative"),
        ("His Initiative is reduced to 1.", MELEE + "has initiative 1"),
        ("They count their Strength as one higher.", MELEE + "+1 strength"),
        ('The unit adds D6" to its charge move.', "+D6 to charge"),
        ("They add 1 to Panic tests.", "for panic tests: +1 to leadership tests"),
        ("They automatically pass Fear tests.", "for fear tests: passes leadership tests"),
        ("They take Break tests on 3D6 and use the best two.", "for break tests: cold-blooded"),
        ("They roll an extra D6 when they flee, and use the best two.", "+1 spare die to flee"),
        ("They roll an extra D6 when pursuing and drop the highest.", "-1 spare die to pursue"),
        ("He is immune to poison and Killing Blow.", "ignores poison; ignores killing blows"),
        ("They are immune to fear and treat terror as fear.", "ignores fear"),
        ("They treat terror as fear.", "ignores terror"),
        ("They suffer no penalty for long range.", SHOTS + "no penalty for long range"),
        ("They are never slowed by difficult ground.", "ignores difficult ground"),
        ("He ignores the first wound he suffers.", "ignores its first wound"),
        ("He always wounds on a 4+ or better.", "rider: wounds on 4+ or better"),
        ("It regenerates, but only on a 5+.", "regenerates on 5+"),
        ("Their scales give them a 5+ armour save.", "+2 to save"),
        # Parties
        ("Flaming attacks are at -1 to wound it.", "against flaming attacks: -1 to be wounded"),
        ("Cavalry only hit Marsh Guard on a 6.", "against cavalry: is hit only on 6+"),
        ("Models on foot have -1 to hit him.", "against models on foot: -1 to be hit"),
        ("Charging enemies are at -1 to hit him.", "when charged: -1 to be hit"),
        (
            "Shots at the unit lose 1 point of Strength.",
            "missile: -1 to the strength of hits on it",
        ),
        (
            "Enemy cavalry in base contact lose 1 Attack, to a minimum of 1.",
            "enemies in contact: melee: mounted: -1 attacks; "
            "enemies in contact: melee: mounted: keeps at least 1 attack",
        ),
        ("Their horses are Strength 4 instead of 3.", "steed: melee: +1 strength"),
        ("He and his unit ignore difficult terrain.", "whole unit: ignores difficult ground"),
        # Conditions
        ("In a challenge he has Killing Blow.", "rider: in a challenge: Killing Blow"),
        ("If led by a character, the unit is Stubborn.", "with a character: Stubborn"),
        ("They hate Night Goblins.", "rider: against those named night goblins: Hatred"),
        ("Any to hit roll of 6 causes 2 hits.", "rider: hit 6: 2 hits"),
        (
            "He has +1 to wound against monsters and chariots.",
            "rider: against monsters: +1 to wound; "
            "rider: against chariots: unless against monsters: +1 to wound",
        ),
        (
            "He has a 5+ ward save, increased to 3+ against magical attacks.",
            "ward 5+; against magical attacks: ward 3+",
        ),
        (
            "+1 Strength; +1 Attack on the charge.",
            f"{MELEE}+1 strength; {MELEE}on the charge: +1 attacks",
        ),
        ("He has +1 to hit in the first round.", "rider: round 1: melee: +1 to hit"),
        # Sentences that bear on each other
        (
            "He has +2 Strength. This only applies when charged.",
            MELEE + "when charged: +2 strength",
        ),
        (
            "He has Killing Blow. It has no effect on Undead.",
            "rider: unless against the Undead: Killing Blow",
        ),
        (
            "He makes an extra attack at Strength 5. This attack ignores armour saves.",
            f"1 special attacks; {SPECIAL}strikes at strength 5; {SPECIAL}ignores armour",
        ),
        (
            "Breath weapon, Strength 2, no armour saves.",
            "Breath weapon (2); with its breath: ignores armour",
        ),
        (
            "They are Stubborn. This means they take Break tests on their own Leadership.",
            "Stubborn",
        ),
        ("They are Unbreakable and will never flee.", "Unbreakable"),
        ("He ignores armour saves. Ward saves may be taken as normal.", "rider: ignores armour"),
        ("He gains the Stubborn ability and +1 Leadership.", "Stubborn; +1 Ld"),
    ],
)
def test_a_text_is_read_whole(text, expected):
    found = reading(text)
    assert ("; ".join(found.phrases), found.unread) == (expected, ())


@pytest.mark.parametrize(
    "text",
    [
        # Denied
        "He is not immune to poison.",
        "He has no armour save.",
        "No armour saves are allowed against him.",
        "He hates all models except Elves.",
        "He is Immune to Psychology. Remember that he is not immune to panic.",
        # Somebody else's, or either side's
        "Enemies in base contact suffer -1 Attack when charging.",
        "If he is mounted, his unit is Stubborn.",
        'Friendly Goblin units within 6" are immune to panic.',
        "Men are so afraid of it that they suffer -1 Leadership.",
        "Troops that he leads are so proud that they are Stubborn.",
        "Missile attacks are at -1 Strength.",
        "Flaming attacks cause D3 wounds against him.",
        "Each model ignores the first wound it suffers.",
        "He causes fear. This means that his unit never flees.",
        # A condition that the game does not know in time
        "He is Immune to Psychology on the turn he charges.",
        "He causes terror against Elves.",
        "He regenerates against flaming attacks.",
        "He always strikes first in a challenge.",
        # It is not clear what it covers
        "+1 Strength, +1 Attack on the charge.",
        "He has +1 Attack. He has +1 Strength. This only applies on the charge.",
        "It causes D6 impact hits with no armour saves.",
        "He inflicts D6 Strength 4 hits.",
        "He is Stubborn and will never flee.",
    ],
)
def test_a_near_miss_is_not(text):
    assert reading(text).unread
