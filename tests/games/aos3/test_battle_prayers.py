"""Priests and their prayers, on the table and in a list."""

import pytest

import warwright as ww
from tests.battles.stage import army, events
from tests.games.aos3.scenes import A, B, Player, case, facing, lost, play, post
from tests.support import exactly, made, proves
from warwright.games.aos3.form import FORMS
from warwright.games.aos3.units.muster import muster
from warwright.library.games import book_of

THUG = post("Thug", Attacks=3)
"""Each of its attacks hits and wounds on the usual dice of a scene."""


def priest(options="", *keywords, **stats):
    return post("Friar" + options, "Priest", "Hero", *keywords, **stats)


def chanting(unit, prayer, roll, enemy=THUG, inches=0.2, *, faces=(), **how):
    """A's hero phase. `prayer` may be (prayer, target's name)."""
    dice = {"chanting": roll} | dict(faces)
    battle, *units = facing(unit, enemy, inches, players=[Player(prayer)], dice=dice, **how)
    play(battle, "hero")
    return battle, *units


@proves("bless", "prayers")
@pytest.mark.parametrize(("roll", "ward", "wounds"), [(4, 6, 0), (4, 5, 3), (3, 6, 3)])
def test_bless_gives_a_ward_of_six(roll, ward, wounds):
    battle, friar, _ = chanting(priest(), "Bless", roll, faces={"ward": ward})
    play(battle, "combat")
    assert lost(friar) == wounds


@proves("bless")
def test_a_prayer_lasts_until_its_priests_next_hero_phase():
    battle, friar, _ = chanting(priest(), "Bless", 4, faces={"ward": 6})
    for side, wounds in ((B, 0), (A, 3)):
        battle.begin_turn(side)
        play(battle, "combat")
        assert lost(friar) == wounds


@pytest.mark.parametrize(("roll", "counted"), [(4, 1), (3, 0)])
def test_an_answered_prayer_counts_among_a_units_spells(roll, counted):
    _, friar, _ = chanting(priest(), "Bless", roll)
    assert friar.troops.unit_stats.spells == counted


@proves("smite")
@pytest.mark.parametrize(
    ("roll", "keyword", "wounds"),
    [(2, "Priest", 1), (5, "Priest", 1), (6, "Priest", 3), (6, "Hero", 0)],
)
def test_smite_wounds_only_a_priest_and_worse_on_a_six(roll, keyword, wounds):
    faces = {"mortal wounds": 3}
    assert (
        lost(chanting(priest(), "Smite", roll, post("Foe", keyword), 20, faces=faces)[2]) == wounds
    )


@proves("guidance")
@pytest.mark.parametrize(
    ("options", "roll", "more"),
    [(", knows Guidance", 5, 1), (", knows Guidance", 4, 0), ("", 5, 0)],
)
def test_guidance_gains_a_command_point_for_one_who_knows_it(options, roll, more):
    battle, *_ = chanting(priest(options), "Guidance", roll)
    # The other is for having a general.
    assert battle.side_states[A].points == 1 + more


@proves("heal")
@pytest.mark.parametrize(("roll", "wounds"), [(3, 2), (2, 5)])
def test_heal_mends_d3_wounds(roll, wounds):
    _, friar, _ = chanting((priest(", knows Heal"), 5), "Heal", roll, faces={"mend": 3})
    assert lost(friar) == wounds


@proves("heal")
def test_heal_brings_back_no_slain_model():
    friends = [(post("3 Mob", Wounds=1), 34, 15, 1)]
    battle, *_, mob = chanting(priest(", knows Heal"), "Heal", 6, friends=friends)
    assert (mob.models, events(battle, "cast")) == (2, [])


@proves("curse")
@pytest.mark.parametrize(("roll", "hit", "wounds"), [(4, 6, 6), (4, 5, 3), (3, 6, 3)])
def test_a_curse_adds_a_mortal_wound_to_each_six_to_hit(roll, hit, wounds):
    battle, friar, thug = chanting(
        priest(", knows Curse", Attacks=3), "Curse", roll, faces={"hit": hit}
    )
    play(battle, "combat")
    assert (lost(thug), lost(friar)) == (wounds, 3)


@proves("curse")
def test_a_curse_helps_every_attacker_of_that_unit_and_of_no_other():
    archer = [(post("Archer", Attacks=2, missile=True), 40, 15)]
    for target, wounds in (("Cursed", 4), ("Other", 2)):
        how = {"friends": archer, "enemies": [(post("Other"), 45, 25)], "faces": {"hit": 6}}
        battle, *units = chanting(
            priest(", knows Curse"), ("Curse", "Cursed"), 4, post("Cursed"), 5, **how
        )
        battle.players[A].aims = lambda enemy, target=target: enemy.name == target
        play(battle, "shooting")
        assert sum(map(lost, units)) == wounds


@pytest.mark.parametrize(
    ("prayer", "inches"), [case("curse", "Curse", 9), case("smite", "Smite", 48)]
)
def test_a_prayer_has_its_range(prayer, inches):
    table = {"table": {"width": 60, "depth": 70}}
    for away, chants in ((inches - 0.15, 1), (inches + 0.15, 0)):
        battle, *_ = chanting(priest(", knows Curse"), prayer, 4, priest(), away, **table)
        assert len(events(battle, "cast")) == chants


@pytest.mark.parametrize(
    ("prayer", "across", "chants"),
    # The two bases are an inch wide, and Bless needs all of its target in range.
    [("Bless", 11.9, 1), ("Bless", 12.1, 0), ("Heal", 12.9, 1), ("Heal", 13.1, 0)],
)
def test_a_friend_must_be_within_twelve_inches(prayer, across, chants):
    friends = [(post("Friend"), 30 + across, 15, 1)]
    battle, *_ = chanting(priest(", knows Heal"), (prayer, "Friend"), 4, friends=friends)
    assert len(events(battle, "cast")) == chants


@proves("prayers")
def test_a_target_must_be_visible():
    wood = [{"kind": "wood", "x": 30, "y": 21, "diameter": 6}]
    assert lost(chanting(priest(), "Smite", 2, priest(), 14, terrain=wood)[2]) == 0


@proves("prayers")
def test_a_natural_one_fails_and_wounds_the_priest():
    _, friar, enemy = chanting(priest(), "Smite", 1, priest())
    assert (lost(friar), lost(enemy)) == (1, 0)


@proves("prayers")
def test_each_priest_chants_once_in_its_own_turn_and_an_army_tries_each_prayer_once():
    def chanted(*prayers, priests, active=A):
        friends, players = [(priest(), 40, 15)] * (priests - 1), [Player(*prayers)]
        how = {"friends": friends, "players": players, "dice": {"chanting": 3}, "active": active}
        battle, *_ = facing(priest(), priest("", "Wizard"), 9, **how)
        play(battle, "hero")
        assert events(battle, "counter") == []
        return [event["rule"] for event in events(battle, "cast")]

    assert chanted("Bless", "Smite", priests=1) == ["bless"]
    assert chanted("Bless", "Smite", priests=2) == ["bless", "smite"]
    assert chanted("Bless", priests=2) == ["bless"]
    assert chanted("Bless", priests=1, active=B) == []


@proves("prayers", "dispelling")
@pytest.mark.parametrize(("answer", "spells", "chants"), [("dispel", 0, 0), ("leave", 1, 1)])
def test_a_priest_dispels_in_place_of_its_prayer(answer, spells, chants):
    keys = {"entries": [("Bone-tithe Shrieker", "Endless spell")]}, {}
    players = Player("Bone-tithe Shrieker"), Player("Bless", dispel=answer)
    dice = {"dispelling": 6, "chanting": 4}
    battle, _, friar = facing("Boneshaper", priest(), 20, keys=keys, players=players, dice=dice)
    play(battle, "hero")
    battle.begin_turn(B)
    play(battle, "hero")
    assert (len(battle.endless_spells), len(friar.in_play)) == (spells, chants)


@pytest.mark.parametrize(
    ("ours", "theirs", "inches", "prayer"),
    [
        (priest(Wounds=5), post("Thug", Attacks=9), 0.2, "bless"),
        (priest(Wounds=5), priest(Wounds=5), 25, "smite"),
        ((post("Friar, knows Heal", "Priest", Wounds=5), 3), post(), 25, "heal"),
        (priest(", knows Curse", Attacks=30), post(Wounds=20), 0.2, "curse"),
        (priest(", knows Guidance"), post(), 0.2, "guidance"),
        (priest(), post(), 25, None),
    ],
)
def test_the_tactician_chants_what_helps_most_and_nothing_in_vain(ours, theirs, inches, prayer):
    battle, *_ = facing(ours, theirs, inches, players=["tactician"] * 2, dice={"chanting": 2})
    play(battle, "hero")
    assert next((event["rule"] for event in events(battle, "cast")), None) == prayer


@proves("prayer-scriptures")
@pytest.mark.parametrize(
    ("unit", "problem"),
    [
        (priest(", knows Curse, knows Bless"), None),
        (priest(", knows Curse, knows Heal"), "2 prayers picked for one priest"),
        (post("Layman, knows Curse", "Hero"), "Layman is no priest, so cannot know Curse."),
    ],
)
def test_a_list_gives_each_priest_one_prayer(unit, problem):
    priced = made("aos3", unit.line, **unit.design.record, points=100)
    result = ww.check(army("aos3", [priced]))
    found = [p.message for p in result.problems if p.rule in ("enhancements", "prayer-scriptures")]
    assert [problem in message for message in found] == ([True] if problem else [])


@pytest.mark.parametrize(
    ("prayer", "modifier", "sixths"),
    [
        ("Bless", 0, 3),
        ("Smite", 0, 5),
        ("Smite", 2, 5),
        ("Guidance", 0, 2),
        ("Heal", 0, 4),
        ("Curse", -1, 2),
    ],
)
def test_chance_gives_the_odds_that_a_prayer_is_answered(prayer, modifier, sixths):
    result = ww.chance("cast", spell=prayer, modifier=modifier, game="aos3")
    assert result.chance == exactly(sixths / 6)


def test_chance_refuses_a_prayer_from_a_layman_or_against_an_unbinder():
    with pytest.raises(ww.InputError, match="is not a Priest"):
        ww.chance("cast", "Battlemage", spell="Bless", game="aos3")
    with pytest.raises(ww.InputError, match="cannot be unbound"):
        ww.chance("cast", spell="Bless", enemy_power=1, game="aos3")


def test_the_army_form_offers_a_priest_the_three_prayers_that_it_does_not_know():
    def offered(unit):
        menus = FORMS.menus(muster(unit, book_of("aos3")), book_of("aos3"))
        return [offer.label for menu in menus if menu.label == "Prayer" for offer in menu.offers]

    assert offered(priest()) == ["Guidance", "Heal", "Curse"]
    assert offered(post("Layman", "Hero")) == []


def test_odds_says_how_to_ask_for_a_prayer_and_which_roll_it_assumes():
    with pytest.raises(ww.InputError, match="Smite is a prayer"):
        ww.odds(priest(), priest(), spell="Smite")
    assert "on a roll below 6" in str(ww.to_json(ww.odds(priest(", Smite"), priest())))
