"""Each operation on each roll, and the prefixes that pick a roll or an opponent."""

from fractions import Fraction as F

import pytest

import warwright as ww
from tests.battles.regiments import meet, melee_phase
from tests.battles.stage import load_dice
from tests.games.whfb6.helpers import KILLER, dummy, horse, passing, soldier
from tests.games.whfb6.machines import machine
from tests.games.whfb6.scenes import FAR, duel, men, scene, wall
from tests.games.whfb6.troop_types import big, chariot, hero
from tests.support import exactly

HALF, THIRD, SIXTH, PLAIN = F(1, 2), F(1, 3), F(1, 6), F(1, 4)
SPIT = "1 special attack, with its special attack: auto-hit"


def damage(ours, theirs, **how):
    target = dummy(f"B, {theirs}", W=9) if isinstance(theirs, str) else theirs
    attacker = soldier(f"1 A, {ours}") if isinstance(ours, str) else ours
    return ww.odds(attacker, target, **how).damage.mean


@pytest.mark.parametrize(
    ("ours", "theirs", "expected"),
    [
        ("hits on 3+ or better", "", 2 * THIRD * HALF),
        ("hits on 5+ or better", "", PLAIN),
        ("wounds on 4+ or better", "+4 toughness", PLAIN),
        ("wounds on 4+ or better, +2 strength", "", HALF * 5 * SIXTH),
        ("", "enemies in contact: re-roll successful hits", PLAIN * HALF),
        ("re-roll successful wounds", "", HALF * PLAIN),
        ("enemies re-roll wards", "ward 4+", PLAIN * 3 * PLAIN),
        ("-1 attack", "", 0),
        ("-1 attack, keeps at least 1 attack", "", PLAIN),
        ("", "half WS", 2 * THIRD * HALF),
        ("+1 to hit", "is hit only on 6+", SIXTH * HALF),
        ("+3 strength", "is wounded only on 4+", PLAIN),
        ("+1 strength", "-1 to the strength of hits on it, light armour", PLAIN * 5 * SIXTH),
        ("+5 armour piercing", "heavy armour, armour save never worse than 6+", PLAIN * 5 * SIXTH),
        ("+5 armour piercing", "heavy armour, ignores save modifiers", PLAIN * 2 * THIRD),
        ("", "armour save never worse than 6+", PLAIN),
        ("Poisoned attacks", "ignores poison", PLAIN),
        ("Killing Blow", "ignores killing blows", PLAIN),
        ("+2 damage", "ignores multiple wounds", PLAIN),
        ("Flaming attacks", "against flaming attacks: ward 4+", PLAIN * HALF),
        ("", "against flaming attacks: ward 4+", PLAIN),
        ("Magical attacks", "unless against magical attacks: ward 4+", PLAIN),
        ("", "unless against magical attacks: ward 4+", PLAIN * HALF),
        ("", "against hits of strength 1-3: enemies re-roll wounds", HALF * PLAIN),
        ("+1 strength", "against hits of strength 1-3: enemies re-roll wounds", THIRD),
        ("", "against models on foot: -1 to be hit", THIRD * HALF),
        ("", "against cavalry: -1 to be hit", PLAIN),
        ("Undead", "against those who cause fear: ward 4+", PLAIN * HALF),
        ("against infantry: +1 attack", "", HALF),
        ("against monsters: +1 attack", "", PLAIN),
        ("against monsters: +1 attack", big("monster", "B", WS=3, T=3, W=5), HALF),
        ("against unit strength 1-2: +1 attack", "", HALF),
        ("against unit strength 3+: +1 attack", "", PLAIN),
        ("against swarms: +1 attack", "Swarm", HALF),
        ("against wizards: +1 attack", "casts at level 1", HALF),
        ("against Daemons: +1 attack", "instability", HALF),
        ("against 2+ wounds: +1 attack", "", HALF),
        ("against those named Bog Elves: +1 attack", dummy("5 Spears", faction="Bog Elf"), HALF),
        ("against those named Bog Elves: +1 attack", dummy("5 Spears", faction="Sea Elf"), PLAIN),
        ("against those named Trolls: +1 attack", dummy("5 Cave Troll Guards"), HALF),
        ("halberd, using halberds: +1 attack", "", 2 * THIRD),
        ("using halberds: +1 attack", "", PLAIN),
        (f"halberd, Frenzy, {SPIT}", "", 2 * THIRD + HALF),
        (f"{SPIT}, its special attacks replace the others", "", HALF),
        (f"+2 attacks, {SPIT}, its special attacks replace the others", "", 3 * PLAIN),
    ],
)
def test_blows(ours, theirs, expected):
    assert damage(ours, theirs) == exactly(expected)


def test_a_chariot_is_an_opponent_of_its_own_kind():
    assert damage("against chariots: +1 attack", chariot("B")) == 2 * damage("", chariot("B"))


def test_a_flank_is_a_condition():
    how = {"charge": True, "flank": True}
    assert damage("against a flank or rear: +1 attack", dummy("20 B"), **how) == exactly(HALF)
    assert damage("against a flank or rear: +1 attack", dummy("20 B")) == exactly(PLAIN)


@pytest.mark.parametrize(
    ("ours", "theirs", "to_hit"),
    [
        ("long range, moved, no penalty for long range", "", THIRD),
        ("long range, moved, no penalty for moving", "", THIRD),
        ("2 shots, no penalty for multiple shots", "", 2 * HALF),
        ("ignores cover", "hard cover", HALF),
        ("long range, hits on 2+", "", 5 * SIXTH),
        ("stand and shoot, as it stands and shoots: +1 to hit", "", HALF),
        ("as it stands and shoots: +1 to hit", "", HALF),
        ("unless after moving: +1 to hit", "", 2 * THIRD),
        ("moved, unless after moving: +1 to hit", "", THIRD),
        ("long range", "at long range: -1 to be hit", SIXTH),
        ("", "at long range: -1 to be hit", HALF),
        ("", "enemies re-roll hits", PLAIN),
    ],
)
def test_shots(ours, theirs, to_hit):
    assert damage(f"bow, {ours}", dummy(f"5 B, {theirs}"), missile=True) == exactly(to_hit * HALF)


LOWEST_TWO_MAKE_7 = F(174, 216)


@pytest.mark.parametrize(
    ("rules", "lost", "enemy", "expected"),
    [
        ("for break tests: +2 Ld", 2, "", passing(7)),
        ("for break tests: +2 Ld", 0, "Fear", passing(7)),
        ("for fear tests: +2 Ld", 0, "Fear", passing(9)),
        ("for fear tests: +2 Ld", 0, "Terror", passing(7)),
        ("for terror tests: +2 Ld", 0, "Terror", passing(9)),
        ("for psychology tests: cold-blooded", 0, "Fear", LOWEST_TWO_MAKE_7),
        ("for psychology tests: cold-blooded", 1, "", passing(6)),
        ("for fear tests: passes leadership tests", 0, "Fear", 1),
        ("for break tests: passes leadership tests", 9, "", 1),
        ("tests on the highest two of three dice", 0, "Fear", F(69, 216)),
        ("cold-blooded, tests on the highest two of three dice", 0, "Fear", passing(7)),
        ("re-roll successful leadership tests", 1, "", passing(6) ** 2),
        ("near general 9, ignores the general's leadership", 1, "", passing(6)),
        ("with a character: Stubborn", 3, "", passing(4)),
        ("", 1, "enemies within 6: for break tests: -1 Ld", passing(5)),
        ("", 1, "Fear", 0),
        ("is never outnumbered by those it fears", 1, "Fear", passing(6)),
        ("", 0, "against Elves: causes fear", 1),
        ("counts as Elves", 0, "against Elves: causes fear", passing(7)),
    ],
)
def test_leadership_tests(rules, lost, enemy, expected):
    against = soldier(f"20 B, {enemy}")
    answer = ww.chance("morale", soldier(f"5 A, {rules}"), against=against, lost=lost or None)
    assert answer.chance == exactly(expected)


def test_a_character_s_presence_is_a_condition():
    unit = soldier("5 A, with a character: Stubborn", hero("Lord", Ld=7))
    led = ww.chance("morale", unit, lost=3).chance
    assert led == exactly(passing(7))


@pytest.mark.parametrize(("nature", "lost", "wounds"), [("Crumbling", 3, 2), ("Instability", 1, 0)])
def test_a_beaten_unit_may_lose_a_wound_fewer(nature, lost, wounds):
    unit = soldier(f"5 A, {nature}, loses 1 wound fewer when beaten")
    losses = ww.chance("morale", unit, lost=lost).losses
    gone = 0 if wounds else 5 * (1 - passing(7))
    assert losses.mean == exactly(wounds + gone)


@pytest.mark.parametrize(
    ("rules", "inches", "expected"),
    [
        ("+2 to charge", 10, 1),
        ("+D6 to charge", 13, THIRD),
        ("difficult ground", 8, 0),
        ("difficult ground, ignores difficult ground", 8, 1),
    ],
)
def test_charges(rules, inches, expected):
    assert ww.chance("charge", soldier(f"5 A, {rules}"), distance=inches).chance == exactly(
        expected
    )


def test_distances_on_the_table():
    rules = "+D3 to charge, flees with 1 die, +1 spare die to flee, -1 spare die to pursue"
    battle, unit, _ = scene([(men(rules), 20, 14)], [FAR])
    assert battle.charge_range(unit).dice.mean == pytest.approx(10)
    assert battle.flight_dice(unit).mean == pytest.approx(161 / 36)
    assert battle.pursuit_dice(unit).mean == pytest.approx(10.5 - 1071 / 216)


def crumbled(ours, theirs, **how):
    """The margin by which B, who strike no blow and are not hurt, lose the first round."""
    fight = ww.fight(dummy(ours), dummy(f"{theirs}, Crumbling"), rounds=1, **how)
    return int(theirs.split()[0]) - fight.survivors.b.mean


@pytest.mark.parametrize(
    ("ours", "theirs", "margin"),
    [
        ("25 A, 5 wide", "5 B", 4),
        ("25 A, 5 wide, rank bonus up to 4", "5 B", 5),
        ("25 A, 5 wide", "5 B, gives no bonus for outnumbering", 3),
    ],
)
def test_the_combat_result(ours, theirs, margin):
    assert crumbled(ours, theirs) == exactly(margin)


@pytest.mark.parametrize(
    ("rules", "margin"),
    [("", 5), ("keeps its ranks when flanked", 4), ("gives no bonus for its flank or rear", 4)],
)
def test_a_flank_may_be_guarded(rules, margin):
    how = {"charge": "a", "flank": True}
    assert crumbled("20 A, 5 wide", f"10 B, 5 wide, {rules}", **how) == exactly(margin)


@pytest.mark.parametrize(
    ("rules", "left"), [("", (1, 0)), ("has initiative 1", (0, 1)), ("half initiative", (0, 1))]
)
def test_initiative_may_be_set_or_halved(rules, left):
    ours, theirs = soldier(f"1 A, {rules}", I=5), soldier("1 B", I=4)
    _, unit, foe = duel(ours, theirs, FAR, charger=None, hit=6, wound=6)
    assert (unit.wounds, foe.wounds) == left


def test_a_challenge_is_a_condition_for_both_duellists():
    def slain(ours, theirs):
        a, b = hero(f"A, {KILLER}, {ours}", A=1), hero(f"B, Unbreakable, {theirs}", A=0, W=2)
        return 1 - ww.fight(a, b, rounds=1).survivors.b.mean

    assert slain("in a challenge: +1 attack", "") == exactly(0)
    assert slain("in a challenge: +1 attack, challenge", "") == exactly(1)
    assert slain("+1 attack, challenge", "in a challenge: ward 4+") == exactly(PLAIN)


@pytest.mark.parametrize(
    ("rules", "face", "left"),
    [("", 1, 5), ("ignores its first wound", 1, 6)]
    + [("ignores its first wound on 3+", face, left) for face, left in ((2, 5), (3, 6))],
)
def test_only_the_first_wound_of_a_battle_is_ignored(rules, face, left):
    target = dummy(f"1 B, Unbreakable, {rules}", W=9)
    faces = {"first wound": face}
    assert duel(men(f"{KILLER}, +1 attack", 1), target, rounds=2, **faces)[2].wounds == left


def test_exact_odds_say_that_they_leave_the_first_wound_out():
    odds = ww.odds(soldier("1 A"), dummy("B, ignores its first wound"))
    assert "first wound" in str(odds.rules.ignored)


def test_only_the_first_test_of_its_kind_is_passed_unrolled():
    rules = "for panic tests: passes its first leadership test"
    battle, unit, _ = scene([(soldier(f"5 A, {rules}"), 20, 14)], [FAR])
    load_dice(battle, Leadership=12)
    passed = [battle.passes_leadership(unit, kind) for kind in ("Fear", "Panic", "Panic")]
    assert passed == [False, True, False]


@pytest.mark.parametrize(("rules", "may"), [("", True), ("cannot be shot as it charges", False)])
def test_a_charge_may_allow_no_shots(rules, may):
    battle, unit, foe = scene([(soldier("5 A, bow"), 20, 14)], [(wall(rules), 20, 24)])
    assert ("shoot" in battle.reactions(unit, foe)) == may


def test_a_ball_that_sticks_may_bounce_again():
    def hits(*rules):
        cannon = machine("Cannon", *rules)
        return ww.odds(cannon, dummy("40 B, 5 wide"), missile=True, distance=24).steps.hits

    # The re-roll leaves 1 ball in 36 stuck and not 6, and only a ball that bounces gains by it.
    assert hits() < hits("re-roll a ball that sticks") <= hits() * 35 / 30


def test_a_character_may_lengthen_his_unit_s_charge():
    unit = soldier("5 A", hero("Lord, whole unit: +2 to charge"))
    assert ww.chance("charge", unit, distance=10).chance == 1
    assert ww.chance("charge", soldier("5 A", hero("Lord, +2 to charge")), distance=10).chance == 0


def test_a_special_attack_strikes_on_the_table():
    assert duel(men(SPIT), wall(), hit=1, wound=6)[2].wounds == 25


def test_a_defence_on_the_table_knows_who_attacks():
    battle, unit, foe = scene(
        [(men("", steed=horse()), 20, 14)], [(wall("against cavalry: is hit only on 6+"), 20, 24)]
    )
    meet(battle, unit, foe)
    load_dice(battle, hit=5, wound=6)
    melee_phase(battle)
    assert foe.wounds == 30


@pytest.mark.parametrize(("rules", "may"), [("", True), ("never flees from a charge", False)])
def test_a_unit_may_be_too_proud_to_flee(rules, may):
    battle, unit, foe = scene([(soldier(f"5 A, {rules}"), 20, 14)], [(wall(), 20, 24)])
    assert ("flee" in battle.reactions(unit, foe)) == may


@pytest.mark.parametrize(("rules", "minded"), [("", 1), ("causes no panic", 0)])
def test_nobody_minds_the_fate_of_the_expendable(rules, minded):
    battle, unit, *_ = scene([(soldier(f"5 A, {rules}"), 20, 14), (soldier("5 C"), 20, 11)], [FAR])
    assert len(battle.friends_near(unit, 4)) == minded
