"""Spells on the table. Unless told, a casting roll is 10 and an unbinding roll 2."""

import pytest

import warwright as ww
from tests.battles.stage import dice, events
from tests.games.aos3.scenes import A, B, Player, bring, case, facing, lost, play, post, scene
from tests.support import proves
from warwright.tabletop.geometry.measure import gap

THUG = post("Thug", Attacks=3)
FAR = [(post(), 5, 42)]
SHIELD = "Mystic Shield"


def casting(wizard, enemy, inches, *spells, theirs=(), phases=("hero",), faces=(), **how):
    players = Player(*spells), Player(*theirs)
    battle, *units = facing(wizard, enemy, inches, players=players, dice=dict(faces), **how)
    play(battle, *phases)
    return battle, *units


def is_shielded(wizard, enemy=None, inches=20, **how):
    _, unit, *_ = casting(wizard, enemy or post(), inches, (SHIELD, wizard_name(wizard)), **how)
    return SHIELD in unit.states()


def wizard_name(wizard):
    return ww.unit(wizard if isinstance(wizard, str) else wizard[0], game="aos3").name


def rolls(total):
    return [total // 2, total - total // 2]


@proves("casting", "miscast")
def test_a_spell_needs_its_value_and_a_double_one_hurts_and_ends_the_casting():
    assert [is_shielded("Battlemage", faces={"casting": rolls(n)}) for n in (4, 5)] == [False, True]
    faces = {"casting": 1, "miscast": 3}
    battle, nagash, _ = casting("Nagash", post(), 20, SHIELD, "Arcane Bolt", faces=faces)
    assert (lost(nagash), len(events(battle, "cast")), nagash.in_play) == (3, 1, [])


@proves("unbinding", "unbind-modified-roll", "grim-warnings", "heroic-willpower")
def test_unbinding_beats_the_modified_roll_from_within_thirty_inches():
    def stands(wizard, roll, enemy="Battlemage", **how):
        return is_shielded(wizard, enemy, faces={"casting": 3, "unbinding": rolls(roll)}, **how)

    assert [stands("Boneshaper", roll) for roll in (6, 7)] == [True, False]
    assert [stands("Arkhan", roll) for roll in (8, 9)] == [True, False]
    assert [stands("Vokmortian", roll) for roll in (7, 8)] == [True, False]
    assert stands("Boneshaper", 12, "Freeguild General")
    assert not stands("Boneshaper", 12, "Freeguild General", theirs=["Heroic Willpower"])
    for x, stood in ((40, False), (42, True)):
        players, faces = [Player(SHIELD)], {"unbinding": 6}
        battle, unit, _ = scene(
            [("Boneshaper", 10, 5)], [("Battlemage", x, 5)], players=players, dice=faces
        )
        play(battle, "hero")
        assert bool(unit.in_play) is stood


@pytest.mark.parametrize(
    ("wizard", "needs", "how"),
    [
        case("staff-of-power", ("Nagash", 7), 3, {}),
        case("staff-of-spirits", ("Arkhan", 5), 4, {}),
        case("soul-reservoir", "Soulmason, Soul Reservoir", 3, {}),
        case("magic-of-the-realms", "Battlemage", 4, {"realm": "Aqshy"}),
        case("magic-of-the-realms", "Battlemage", 5, {"realm": "Hysh"}),
    ],
)
def test_a_bonus_lowers_the_roll(wizard, needs, how):
    found = [is_shielded(wizard, faces={"casting": rolls(n)}, **how) for n in (needs - 1, needs)]
    assert found == [False, True]


@proves("soul-reservoir", "soul-energy", "master-of-magic")
def test_rerolls_and_a_reservoir_have_their_price():
    faces = {"casting": [5, 5, 1, 2]}
    battle, *_ = casting(
        "Soulmason, Soul Reservoir", post(), 20, SHIELD, "Arcane Bolt", faces=faces | {"throne": 1}
    )
    assert ["fails" in event["text"] for event in events(battle, "cast")] == [False, True]
    faces = {"casting": 2, "casting, re-rolled": 6, "throne": 1}
    for trait, cast, wounds in (("Soul Energy", 2, 2), ("Master of Magic", 1, 0)):
        _, unit, _ = casting(f"Soulmason, {trait}", post(), 20, SHIELD, "Arcane Bolt", faces=faces)
        assert (unit.troops.unit_stats.spells, lost(unit)) == (cast, wounds)


@proves("nine-books-of-nagash", "staff-of-power", "arcane-tome", "dark-acolyte", "casting")
@pytest.mark.parametrize(
    ("wizard", "casts"),
    [
        ("Nagash", 8), (("Nagash", 7), 6), ("Arkhan", 3), ("Vokmortian", 2), ("Boneshaper", 1),
        ("Boneshaper, Arcane Tome", 2), ("Liege-Kavalos", 0), ("Liege-Kavalos, Dark Acolyte", 1),
    ],
)  # fmt: skip
def test_each_wizard_has_so_many_spells(wizard, casts):
    battle, *_ = casting(wizard, post(), 20, SHIELD, "Arcane Bolt", phases=["hero"])
    assert len(events(battle, "cast")) == casts


@proves("casting", "spell-lores", "lore-of-the-mortisans")
def test_a_spell_is_tried_once_a_phase_and_only_by_one_who_knows_it():
    friends = [("Soulreaper", 20, 10)]
    assert len(events(casting("Boneshaper", post(), 9, SHIELD, friends=friends)[0], "cast")) == 1
    for wizard, casts in (
        ("Boneshaper", 0),
        ("Boneshaper, knows Drain Vitality", 1),
        ("Arkhan", 1),
    ):
        assert len(events(casting(wizard, post(), 9, "Drain Vitality")[0], "cast")) == casts


@proves("trident-focus")
@pytest.mark.parametrize(("inches", "casts"), [(2.9, 2), (3.1, 1)])
def test_a_trident_casts_more_while_its_harvester_fights(inches, casts):
    keys, friends = ({"battalion": "Mortisan Trident"}, {}), [("Boneshaper", 20, 10)]
    battle, *_ = casting(
        "Harvester", post(), inches, SHIELD, "Arcane Bolt", keys=keys, friends=friends
    )
    assert len(events(battle, "cast")) == casts


@proves("mortek-throne")
@pytest.mark.parametrize(("face", "casts"), [(1, 1), (2, 2), (6, 4)])
def test_a_soulmason_guides_again_from_his_throne(face, casts):
    friends = [("1 Mortek Guard", x, 10) for x in (20, 24, 28)]
    faces = {"throne": face, "attempts": 3}
    battle, *_ = casting("Soulmason", post(), 20, "Soul-guide", friends=friends, faces=faces)
    assert len(events(battle, "cast")) == casts


CURSE = {"curse": [6, 6] + [1] * 8 + [5, 4, 1, 1]}
"""Two in the first wave, and then one of them goes on for two more."""


@pytest.mark.parametrize(
    ("wizard", "spell", "target", "inches", "faces", "wounds"),
    [
        case("fireball", "Battlemage", "Fireball", post("10 Post"), 18, {"mortal wounds": 5}, 5),
        case("shard-storm", "Boneshaper", "Shard-storm", post("2 Post"), 18, {"Shard-storm": 6}, 2),
        case("soul-blast", "Soulreaper", "Soul-blast", post(), 18, {"Soul-blast": 4}, 2),
        case("hand-of-dust", "Nagash", "Hand of Dust", post("2 Post"), 3, {"Hand of Dust": 4}, 100),
        case("mortal-touch", "Vokmortian", "Mortal Touch", post(), 1, {"Mortal Touch": 5}, 100),
        case(
            "soul-stealer",
            "Nagash",
            "Soul Stealer",
            post(Bravery=5),
            24,
            {"soul": 5, "mortal wounds": 6},
            6,
        ),
        case("curse-of-years", "Arkhan", "Curse of Years", post(), 18, CURSE, 4),
        case(
            "marrowpact", "Liege-Kavalos, Marrowpact", "Marrowpact", post(), 6, {"Marrowpact": 3}, 2
        ),
        case(
            "vial-of-binding",
            "Soulreaper, Vial of Binding",
            "Vial of Binding",
            post(Wounds=5),
            12,
            {"binding": 5},
            5,
        ),
    ],
)
def test_a_spell_or_an_artefact_harms_within_its_range(
    wizard, spell, target, inches, faces, wounds
):
    for away, expected in ((inches - 0.15, wounds), (inches + 0.15, 0)):
        assert lost(casting(wizard, target, away, spell, faces=faces)[2]) == expected


@proves("soul-stealer", "marrowpact", "soul-blast", "first-of-the-mortarchs")
def test_some_harm_heals_spreads_or_reaches_farther():
    faces = {"soul": 3, "Marrowpact": 3, "Soul-blast": 2}
    assert lost(casting(("Nagash", 3), post(Bravery=5), 9, "Soul Stealer", faces=faces)[1]) == 1
    twice = {"faces": faces, "phases": ["hero"] * 2}
    assert lost(casting(("Liege-Kavalos, Marrowpact", 5), post(), 5, "Marrowpact", **twice)[1]) == 3
    player = Player()
    player.spends = lambda use: len(use.targets) > 1
    battle, _, *enemies = facing(
        "Soulreaper", post(), enemies=[(post(), 33, 15)], players=[player], dice=faces
    )
    play(battle, "hero")
    assert [lost(enemy) for enemy in enemies] == [1, 1]
    both = "Curse of Years", "First of the Mortarchs"
    for points, wounds in ((1, 4), (0, 0)):
        assert (
            lost(casting("Arkhan", post(), 23, *both, faces=CURSE, points=(points, 0))[2]) == wounds
        )


@proves("answer-curse-of-years")
def test_a_negated_wound_of_the_curse_earns_no_die():
    faces = {"curse": [6, 6] + [1] * 20, "ward": [6, 1]}
    battle, _, target = casting("Arkhan", post("Post, ward 6+"), 9, "Curse of Years", faces=faces)
    assert (lost(target), len(dice(events(battle, "harm")[0], "curse"))) == (1, 11)
    assert events(battle, "cast")[0]["spell"] == "curse-of-years"


@proves("arcane-bolt")
@pytest.mark.parametrize(("inches", "wounds"), [(2.9, 2), (11.9, 1), (12.1, 0)])
def test_a_bolt_is_held_until_a_phase_starts(inches, wounds):
    battle, _, target = casting("Battlemage", post(), inches, "Arcane Bolt")
    assert lost(target) == 0
    play(battle, "movement", "shooting")
    assert lost(target) == wounds


SEARER = post("Thug, hit 4+: 1 mortal wound instead", Attacks=3)
EMPOWER, REINFORCE = "Empower Nadirite Weapons", "Reinforce Battle-shields"


@pytest.mark.parametrize(
    ("wizard", "spell", "unit", "enemy", "faces", "struck", "wounds"),
    [
        case("mystic-shield", "Boneshaper", SHIELD, "Mortek Guard", THUG, {"save": 3}, 0, [0, 3]),
        case(
            "empower-nadirite-weapons",
            "Arkhan",
            EMPOWER,
            "1 Mortek Guard",
            post(),
            {"hit": 5},
            1,
            [6, 3],
        ),
        case(
            "reinforce-battle-shields",
            "Arkhan",
            REINFORCE,
            "Mortek Guard",
            SEARER,
            {"ward": 5},
            0,
            [0, 3],
        ),
        case(
            "answer-battle-shields", "Arkhan", REINFORCE, "Katakros", SEARER, {"ward": 5}, 0, [3, 3]
        ),
        case("soul-guide", "Soulmason", "Soul-guide", "1 Stalkers", post(), {"hit": 1}, 1, [10, 0]),
        case(
            "phas-protection",
            "Battlemage, knows Pha's Protection",
            "Pha's Protection",
            "Freeguild Guard",
            THUG,
            {},
            0,
            [0, 3],
        ),
        case(
            "drain-vitality",
            "Arkhan",
            "Drain Vitality",
            "Stalkers",
            THUG,
            {"hit": 6, "hit, re-rolled": 1},
            0,
            [0, 3],
        ),
    ],
)
def test_a_spell_changes_a_combat(wizard, spell, unit, enemy, faces, struck, wounds):
    found = []
    for spells in ([(spell, wizard_name(unit)), (spell, enemy.name)], []):
        friends, phases = [(wizard, 22, 12)], ["hero", "combat"]
        _, *units = casting(unit, enemy, 0.2, *spells, friends=friends, phases=phases, faces=faces)
        found.append(lost(units[struck]))
    assert found == wounds


@proves("mystic-shield", "flaming-weapon")
def test_a_spell_lasts_until_its_casters_next_hero_phase():
    battle, _, enemy = casting("Battlemage, knows Flaming Weapon", post(), 0.2, "Flaming Weapon")
    for side, wounds in ((B, 3), (A, 3 + 2)):
        battle.begin_turn(side)
        play(battle, "combat")
        assert lost(enemy) == wounds


@proves("mortal-contract")
def test_a_contract_is_collected_after_each_phase_that_draws_blood():
    faces = {"Mortal Contract": 3, "wound": [1] * 2 + [4] + [1] * 30}
    battle, _, thug = casting(
        "Boneshaper, knows Mortal Contract", THUG, 0.2, "Mortal Contract", faces=faces
    )
    battle.players[A].powers = []
    battle.begin_turn(A)
    for wounds in (2, 2):
        play(battle, "combat")
        assert lost(thug) == wounds


@proves("protection-of-nagash")
@pytest.mark.parametrize(("ward", "vanishes"), [(5, False), (4, True)])
def test_a_protected_wizard_vanishes_once_he_is_wounded(ward, vanishes):
    spell, phases = "Protection of Nagash", ["hero", "combat"]
    _, wizard, thug = casting(
        f"Boneshaper, knows {spell}", THUG, 0.2, spell, phases=phases, faces={"ward": ward}
    )
    assert (lost(wizard), gap(wizard.shape, thug.shape) > 9) == (3 * vanishes, vanishes)
    assert bool(wizard.in_play) is not vanishes


@proves("ghost-mist")
def test_mist_hides_what_is_behind_it():
    ruin = [{"kind": "ruin", "x": 30, "y": 21, "diameter": 6}]
    for spells, wounds in ((["Ghost-mist"], 0), ([], 1)):
        battle, mage, _ = casting(
            "Battlemage, knows Ghost-mist", "1 Crossbowmen", 14, *spells, terrain=ruin
        )
        battle.begin_turn(B)
        play(battle, "shooting")
        assert lost(mage) == wounds


@proves("eldritch-nulls", "null-myriad", "holdfast", "eldritch-nulls-order")
@pytest.mark.parametrize(
    ("face", "theirs", "wounds"),
    [(4, [], 2), (5, [], 0), (2, ["Holdfast"], 0), (1, ["Holdfast"], 2)],
)
def test_the_null_myriad_ignore_spells(face, theirs, wounds):
    how = {"faces": {"ignore the spell": face}, "theirs": theirs, "points": (0, 1)}
    battle, _, target = casting("Battlemage", "Stalkers, Null Myriad", 9, "Fireball", **how)
    assert (lost(target), battle.side_states[B].points) == (wounds, 1 - len(theirs))


def summoning(spell, enemy, inches, *, wizard="Boneshaper", **how):
    keys = {"entries": [(spell, "Endless spell")]}, {}
    return casting(wizard, enemy, inches, spell, keys=keys, **how)


@proves("bone-tithe-shrieker", "predatory-spells", "spells-take-no-room")
def test_the_shrieker_flies_to_the_enemy_and_lays_it_open():
    how = {"friends": [("Crawler", 10, 5)], "theirs": ["Inspiring Presence"], "points": (0, 1)}
    battle, wizard, guard, _ = summoning("Bone-tithe Shrieker", "Freeguild Guard", 24, **how)
    (spell,) = battle.endless_spells
    assert gap(wizard.shape, spell.piece.shape) == pytest.approx(12 - 2 + 8, abs=0.1)
    assert battle.is_free(guard, spell.piece.shape)
    guard.slain = 5
    play(battle, "battleshock")
    assert guard.models == 9
    battle, *_, enemy, _ = summoning(
        "Bone-tithe Shrieker",
        post(),
        0.2,
        phases=["hero", "combat"],
        faces={"hit": 2},
        friends=[("Crawler", 5, 5)],
    )
    assert lost(enemy) == 2


@proves("nightmare-predator", "predatory-spells")
@pytest.mark.parametrize(
    ("enemy", "wounds"), [(post(), 3), (post("Post", "Hero"), 6), ("Stalkers", 0)]
)
def test_the_predator_bites_in_both_hero_phases_and_its_prey_hardest(enemy, wounds):
    faces = {"Nightmare Predator": 2, "mortal wounds": 6, "spell's move": 3}
    battle, _, target = summoning("Nightmare Predator", enemy, 10, faces=faces)
    assert lost(target) == wounds
    battle.begin_turn(B)
    play(battle, "hero")
    assert lost(target) == 2 * wounds


@proves("dispelling", "nightmare-predator")
def test_a_predator_that_goes_with_its_prey_is_not_summoned_again_in_that_turn():
    faces = {"Nightmare Predator": 2, "mortal wounds": 6, "spell's move": 3}
    how = {"faces": faces, "enemies": [(post(), 50, 40)]}
    battle, _, prey, _ = summoning("Nightmare Predator", post("Post", "Hero", Wounds=1), 10, **how)
    assert (prey.present, battle.endless_spells) == (False, [])
    for turn, summoned in ((False, 0), (True, 1)):
        if turn:
            battle.begin_turn(A)
        play(battle, "hero")
        assert len(battle.endless_spells) == summoned


@proves("soulstealer-carrion")
@pytest.mark.parametrize(("face", "healed", "wounds"), [(2, 1, 0), (3, 0, 1), (5, 1, 1)])
def test_the_carrion_feeds_on_the_living(face, healed, wounds):
    how = {"wizard": ("Boneshaper", 2), "faces": {"Soulstealer Carrion": face}}
    battle, wizard, enemy = summoning(
        "Soulstealer Carrion", post("5 Post", "Order", Wounds=1), 0.2, **how
    )
    assert (lost(wizard), lost(enemy)) == (2, 0)
    play(battle, "combat")
    assert (lost(wizard), lost(enemy)) == (2 - healed, 2 + wounds)


@proves("dispelling", "predatory-spells")
@pytest.mark.parametrize(("roll", "stays"), [(5, True), (6, False)])
def test_dispelling_beats_the_casting_value_and_costs_a_spell(roll, stays):
    how = {"faces": {"dispelling": rolls(roll)}, "theirs": [SHIELD]}
    battle, _, mage = summoning("Bone-tithe Shrieker", "Battlemage", 20, **how)
    battle.begin_turn(B)
    play(battle, "hero")
    assert (bool(battle.endless_spells), mage.in_play) == (stays, [])


@proves("predatory-spells")
def test_a_spell_goes_with_its_summoner():
    battle, wizard, thug = summoning("Bone-tithe Shrieker", post(Attacks=9), 9)
    bring(battle, thug, wizard, 0.2)
    play(battle, "combat")
    assert (wizard.present, battle.endless_spells, battle.pieces) == (False, [], [])


@proves("soulstealer-carrion")
def test_the_carrion_lends_its_summoner_its_sight():
    wood = [{"kind": "wood", "x": 30, "y": 21, "diameter": 6}]
    how = {"terrain": wood, "faces": {"Shard-storm": 6}}
    assert lost(casting("Boneshaper", post(), 14, "Shard-storm", **how)[2]) == 0
    battle, _, enemy = summoning("Soulstealer Carrion", post(), 14, **how)
    battle.players[A].powers = ["Shard-storm"]
    play(battle, "hero")
    assert lost(enemy) == 1


@proves("eldritch-nulls", "bone-tithe-shrieker")
@pytest.mark.parametrize(("face", "wounds"), [(4, 2), (5, 0)])
def test_the_null_myriad_may_ignore_the_shrieker(face, wounds):
    how = {"phases": ["hero", "combat"], "faces": {"hit": 2, "ignore the spell": face}}
    assert lost(summoning("Bone-tithe Shrieker", "Stalkers, Null Myriad", 0.2, **how)[2]) == wounds
