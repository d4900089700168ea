"""Rules and items written as prose. Every text here is made up."""

import pytest

from warwright.games.whfb6.importing.prose.placing import Holder
from warwright.games.whfb6.importing.prose.reading import read
from warwright.games.whfb6.importing.prose.rules import rule_meaning
from warwright.library.games import book_of

BOOK = book_of("whfb6")
MELEE = "rider: melee: "


def phrases(text, holder=Holder.MODEL, name="Oddity", mounts=()):
    reading = read(text, name, holder, BOOK, mounts)
    return "; ".join(reading.phrases) + (" ?" if reading.unread else "")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Bog Lurkers have a 5+ Scaly Skin save.", "+2 to save"),
        ("Years of toil have hardened their backs, giving them a 6+ ward save.", "ward 6+"),
        (
            "They never sleep. Reed Folk are immune to fear and panic.",
            "ignores fear; ignores panic",
        ),
        (
            "The regiment may re-roll failed Panic or Fear tests (see page 12).",
            "re-roll failed panic tests; re-roll failed fear tests",
        ),
        ("Gains +1 Attack on the turn it charges.", MELEE + "on the charge: +1 attacks"),
        (
            "When charging, the hero has +1 S and +1 A.",
            f"{MELEE}on the charge: +1 strength; {MELEE}on the charge: +1 attacks",
        ),
        (
            "Adds +2 to his armour save against shooting, "
            "and +1 to his armour save in close combat.",
            "missile: +2 to save; melee: +1 to save",
        ),
        ("Any shots fired at the unit suffer a -1 penalty to hit.", "missile: -1 to be hit"),
        ("Enemies shooting at the unit suffer an additional -1 to hit.", "missile: -1 to be hit"),
        ("Enemies attacking a Bog Lurker suffer -1 to hit.", "melee: -1 to be hit"),
        ("Enemies shooting at the bearer are at -1 to hit.", "missile: -1 to be hit"),
        ("They are Stubborn. The rules for this are on page 12 of the rulebook.", "Stubborn"),
        ("They follow the rules for frenzy on pages 12-13.", "Frenzy"),
        ("It confers Killing Blow onto the bearer.", "rider: Killing Blow"),
        ("Each unsaved wound becomes 2 wounds rather than 1.", "rider: +1 damage"),
        ("The bearer and any unit he joins are Stubborn.", "whole unit: Stubborn"),
        (
            'Friendly units within 6" may re-roll failed Break tests.',
            "friends within 6: re-roll failed break tests",
        ),
        ('Enemy units within 6" suffer -1 Leadership.', "enemies within 6: -1 Ld"),
        ("Moss Walkers move through woods without penalty.", "at home in woods"),
        ("Moss Walkers treat woods as open ground.", "at home in woods"),
        (
            "Newts are aquatic, and may move through water features without penalty. "
            "They gain soft cover while in water.",
            "at home in water",
        ),
        (
            "Newts treat marshes, rivers and lakes as open ground, "
            "and count as being in soft cover while in them.",
            "at home in water",
        ),
        ("Newts roll 3D6 for all Leadership tests and discard the highest dice.", "Cold-blooded"),
        ("Marsh Guard hate all Skaven.", "rider: against Skaven: Hatred"),
        (
            "Marsh Guard hate Orcs and Goblins.",
            "rider: against Orcs: Hatred; rider: against Goblins: Hatred",
        ),
        ("Marsh Guard may fight in three ranks when armed with spears.", MELEE + "+1 rank"),
        (
            "Marsh Guard ignore the strikes last rule for great weapons.",
            MELEE + "never strikes last",
        ),
        ("The beast causes D6+1 impact hits when it charges.", "D6+1 impact hits"),
        ("The beast has a Strength 4 breath weapon.", "Breath weapon (4)"),
        ("Rat Folk add +1 to their flee rolls.", "+1 to flee"),
        ('They only pursue 1D6" instead of 2D6".', "pursues with 1 dice"),
        ("Their arrows count as poisoned attacks.", "rider: missile: Poisoned attacks"),
        ("Each unsaved wound is multiplied into D3 wounds.", "rider: +D3-1 damage"),
        (
            "Counts as heavy armour. The wearer is immune to all fire-based attacks.",
            "body armour 2; ignores flaming attacks",
        ),
        ("Sages add +1 to all attempts to dispel.", "+1 to dispel"),
        ("Fen Ponies suffer no movement penalty for barding.", "barding does not slow it"),
        (
            "One use only. Bound spell, power level 4. It contains the Fire Ball spell.",
            "one use: bound 4: Fire Ball",
        ),
        (
            "Once per battle the bearer may automatically dispel an enemy spell.",
            "stops 1 spell a battle",
        ),
        (
            "Sages only.\nThe hearer has a +5 Wand save. and may re\u2022roll failed armour sates.",
            "ward 5+; re-roll failed saves",
        ),
        ("He has a 5+ ward save. In addition, his gaze wilts one enemy in contact.", "ward 5+ ?"),
    ],
)
def test_a_text_is_read(text, expected):
    assert phrases(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "As long as the Duke is with the unit. Marsh Guard are Stubborn.",
        "He has a 4+ ward save. This only works in woods.",
        "He has a 4+ ward save against the first wound.",
        "One use only. He has +2 Strength.",
        "Once per battle he may add +2 to his Strength.",
        "He does not cause fear.",
        "He loses his frenzy.",
        "-1 to hit.",
        "Enemies have +1 Attack.",
        "Enemy Wizards have -1 to cast.",
        "The unit hates Marsh Guard.",
        "He causes fear and has +1 Attack when charging.",
        "He has either +1 Strength or +1 Attack.",
        "Bound spell, power level 3. It contains the Unheard Of spell.",
        "Nominate a foe at the start of the game. He may re-roll failed rolls to hit.",
        "If he passes a Leadership test, his rage gives him +1 Attack.",
        "Wounds caused by flaming attacks are doubled.",
        "Characters who join the unit gain Killing Blow.",
        "The champion has +1 Strength.",
        "Attacks against him have Killing Blow.",
        "He can be harmed by magical attacks.",
        "Models wounded by him suffer -1 Toughness.",
    ],
)
def test_a_text_in_doubt_is_not(text):
    assert phrases(text) == " ?"


@pytest.mark.parametrize(
    ("holder", "expected"),
    [
        (Holder.MODEL, "rider: re-roll failed wounds"),
        (Holder.WEAPON, "rider: melee: re-roll failed wounds"),
        (Holder.GUN, "rider: missile: re-roll failed wounds"),
        (Holder.BANNER, "whole unit: rider: re-roll failed wounds"),
        (Holder.MACHINE, "whole unit: missile: re-roll failed wounds"),
    ],
)
def test_what_holds_a_rule_settles_whom_it_covers(holder, expected):
    assert phrases("May re-roll failed rolls to wound.", holder) == expected


def test_a_banner_s_combat_result_is_not_given_to_each_model():
    assert phrases("The unit adds +1 to its combat result.", Holder.BANNER) == "+1 combat result"


def test_a_rule_may_be_the_steed_s():
    assert phrases("Elks have +1 Strength.", mounts=("Elk",)) == "steed: melee: +1 strength"
    assert phrases("Elks have a 5+ ward save.", mounts=("Elk",)) == " ?"


@pytest.mark.parametrize(
    ("name", "text", "rules", "ignored"),
    [
        ("Causes Terror", "", "Terror", ""),
        ("Cold Blooded", "", "Cold-blooded", ""),
        ("Imune to Psychology", "", "Immune to Psychology", ""),
        ("Magic Resistance (2)", "Spells slide off it.", "Magic Resistance (2)", ""),
        ("Scaly Skin (5+)", "", "+2 to save", ""),
        ("Large Target", "+1 to hit.", "Large target", ""),
        ("Regeneration", "A 4+ save.", "Regeneration", ""),
        ("Frenzy", "Subject to frenzy. +1 Attack. It must pursue.", "Frenzy", ""),
        ("Fear", "It causes fear and is Stubborn.", "Fear; Stubborn", ""),
        ("Hatred", "They hate Dwarfs.", "rider: against Dwarfs: Hatred", ""),
        ("Hatred", "They hate Marsh Guard.", "", "Hatred"),
        ("Stubborn", "While the Duke lives, the unit is Stubborn.", "", "Stubborn"),
        ("Scouts", "As Scouts, except that they roll to arrive.", "Scouts", "Scouts (in part)"),
        ("Quickblood", "He has +1 Initiative.", "rider: melee: +1 initiative", ""),
        ("Rabble", "This unit does not count towards the minimum number of Core units.", "", ""),
        ("Proud", "They are a proud folk.", "", "Proud"),
    ],
)
def test_a_name_stands_unless_its_text_says_otherwise(name, text, rules, ignored):
    meaning = rule_meaning(name, text, BOOK)
    assert ("; ".join(meaning.rules), "; ".join(meaning.ignored)) == (rules, ignored)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Immune to Psychology", "While the Duke lives, they are Immune to Psychology."),
        ("Immune to Psychology", "They are immune to psychology as long as they stand in a bog."),
        ("Killing Blow", "He has Killing Blow in woods."),
        ("Killing Blow", "He has Killing Blow. This only works at night."),
        ("Hatred", "They are subject to hatred if the Duke is slain."),
        ("Poisoned Attacks", "They have poisoned attacks unless it rains."),
        ("Fear", "It does not cause fear."),
        ("Stubborn", "They have a 5+ ward save."),
        ("Fly", "It can fly once per battle."),
        ("Scaly Skin 5+", "It has a 3+ Scaly Skin save."),
        ("Quickblood", "He may flee from any challenge."),
        ("Quickblood", "He has a 3+ ward save in a bog."),
        ("Scavengers", "They never pursue a foe who has dropped his purse."),
        ("Horde", "Each rank adds 1 to their Leadership."),
    ],
)
def test_a_name_is_not_played_against_its_text(name, text):
    meaning = rule_meaning(name, text, BOOK)
    assert (meaning.rules, meaning.ignored) == ((), (name,))


@pytest.mark.parametrize(
    ("name", "text", "rule"),
    [
        ("Killing Blow", "If he rolls a 6 to wound, the foe is slain.", "Killing Blow"),
        ("Hatred", "Their hatred lets them try misses again in the first round.", "Hatred"),
        (
            "Regeneration",
            "It may only try to regenerate, on a 4+, each wound once.",
            "Regeneration",
        ),
        ("Fly", "See page 9.", "Flight"),
        ("Strength of Steel", "He has +1 Strength.", MELEE + "+1 strength"),
        (
            "Hatred",
            "May re-roll misses against Elves.",
            "rider: against Elves: re-roll failed hits",
        ),
    ],
)
def test_a_name_is_played_as_its_text_has_it(name, text, rule):
    meaning = rule_meaning(name, text, BOOK)
    assert (meaning.rules, meaning.ignored) == ((rule,), ())


@pytest.mark.parametrize(
    ("name", "text", "rule"),
    [
        ("Stubborn", "They are Stubborn. They may march through a bog.", "Stubborn"),
        (
            "The Grand Master",
            "He is Immune to Psychology. In addition, so are riders of his own lodge if he leads.",
            "Immune to Psychology",
        ),
    ],
)
def test_what_a_text_adds_to_its_name_is_listed(name, text, rule):
    meaning = rule_meaning(name, text, BOOK)
    assert (meaning.rules, meaning.ignored) == ((rule,), (f"{name} (in part)",))


@pytest.mark.parametrize(
    "text",
    [
        "Can be used as a great weapon. It ignores armour saves.",
        "He has a 4+ ward save. He has a 5+ ward save.",
        "He has a 4+ ward save. Works in woods only.",
        "He is frenzied in a bog and cannot be the General. He has +1 Attack.",
    ],
)
def test_no_sentence_of_a_rule_is_passed_over(text):
    assert phrases(text) == " ?"


@pytest.mark.parametrize("text", ["Marsh Guard are Stubborn.", "The bearer has a 5+ ward save."])
def test_a_banner_is_not_read_unless_it_covers_its_unit(text):
    assert phrases(text, Holder.BANNER) == " ?"


def test_a_banner_s_frenzy_sets_no_condition_on_its_other_effect():
    text = "The unit may re-roll failed Panic tests and never loses its frenzy if beaten in combat."
    expected = "whole unit: re-roll failed panic tests; whole unit: never loses its frenzy"
    assert phrases(text, Holder.BANNER) == expected


def test_a_banner_shelters_all_of_its_unit():
    text = "Shots fired at the {} suffer -1 to hit."
    assert phrases(text.format("unit"), Holder.BANNER) == "whole unit: missile: -1 to be hit"
    assert phrases(text.format("bearer"), Holder.BANNER) == " ?"


def test_what_the_phrases_cannot_say_leaves_a_rule_played_in_part():
    assert phrases("He and his mount have a 6+ ward save.") == "ward 6+ ?"
    assert phrases("He is subject to stupidity (even if he is immune).") == "Stupidity ?"


def test_a_single_use_is_not_tied_to_the_first_round():
    text = "Once per battle he may add +2 to his Strength for one round."
    assert phrases(text) == MELEE + "once a battle: +2 strength"
