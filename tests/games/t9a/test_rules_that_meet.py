"""Where Ninth Age rules meet: characters under spells and artillery, duels, and objectives."""

from fractions import Fraction as F

import pytest

import warwright as ww
from tests.battles.regiments import (
    A,
    B,
    answer,
    listed_army,
    logged,
    meet,
    melee_phase,
    order,
    said,
    set_out,
    thrown,
)
from tests.battles.stage import (
    EAST,
    NORTH,
    SOUTH,
    Puppet,
    army,
    evaluator_of,
    load_dice,
    new_battle,
    play_phase,
    prepare,
    scenario,
)
from tests.games.t9a.helpers import dummy, hero, soldier
from tests.games.t9a.machines import CANNON, FLAME, MISFIRES, machine
from tests.games.t9a.scenes import scene
from tests.games.t9a.wizards import cast, mage
from tests.support import exactly, proves
from warwright.games.t9a.ai.objectives import objective_goals
from warwright.games.t9a.battle.movement.headings import COMPASS
from warwright.tabletop.ai.players import PLAYERS
from warwright.tabletop.engine.orders import Advance, Join, Leave

FAR = [(dummy("5 Far"), 66, 44)]
WEST = next(each for each in COMPASS if each.name == "west")
MM = 25.4


def table(a, b, places, house=None, players=None, **keys):
    prepared, _ = prepare(army("t9a", a), army("t9a", b), house)
    battle = new_battle(prepared, scenario("t9a", **keys), players=players or (Puppet(), Puppet()))
    return battle, *set_out(battle, places)


def rider(**stats):
    """He is taller than the troops, and so can be picked out."""
    return hero("Lord", **{"HP": 9, "Height": 2} | stats)


# Footprints


@proves("character-bases")
@pytest.mark.parametrize(
    ("base", "size"), [(20, (100, 60)), (40, (100, 60)), (60, (100, 80)), ("25x50", (125, 50))]
)
def test_a_characters_base_takes_its_own_room(base, size):
    _, unit, _ = scene([(dummy("10 A, 5 wide", hero(base=base)), 20, 10)], FAR)
    assert (2 * unit.shape.half_width * MM, unit.shape.depth * MM) == pytest.approx(size)


@proves("character-bases")
@pytest.mark.parametrize("there", [1, 2])
def test_only_two_characters_stand_at_the_sides(there):
    own = [(dummy("10 A", *[hero(base=25)] * there), 20, 10), (hero(base=25), 26, 10)]
    battle, unit, third, _ = scene(own, FAR)
    assert battle.may_join(third, unit) == (there < 2)
    line = "20 State Infantry" + ", with (Marshal, horse)" * (there + 1)
    for result in (ww.cost(line, game="t9a").units[0], ww.check(listed_army("Barrow Host", line))):
        assert ("character-bases" in {each.rule for each in result.problems}) == (there == 2)


# Areas and spells at characters


@pytest.mark.parametrize("house", [None, MISFIRES])
def test_a_cannon_gives_a_character_its_direct_hit_and_the_troops_the_rest(house):
    target = dummy("24 B, 5 wide, fearless", rider())
    battle, _, foe = table([machine(Ball=CANNON)], [target], [(36, 8), (36, 28)], house)
    answer(battle, A, "pick out", foe.members[1])
    # Aim 4+ needs the +1 for a Solid target.
    load_dice(battle, hit=3, wound=6, damage=2)
    play_phase(battle, "shooting")
    assert [member.wounds for member in foe.members] == [24 - 4, 9 - 3]


def test_a_cannon_that_picks_a_character_still_aims_at_a_solid_unit():
    gun, target = machine("Gun, aim at character", Ball=CANNON), dummy("24 B, 5 wide", rider())
    result = ww.odds(gun, target, missile=True)
    assert result.damage.mean == exactly(F(4, 6) * F(5, 6) * 3)
    assert any("Lord takes one hit" in each for each in result.assumptions)


@pytest.mark.parametrize(("spell", "hits"), [("The Grave Calls", 8), ("The Devouring Dark", 1)])
def test_odds_aims_a_spell_at_a_character(spell, hits):
    caster = mage(rules="Wizard, aim at character")
    result = ww.odds(caster, dummy("20 B", rider(Res=6)), spell=spell)
    assert result.damage.mean == exactly(hits * F(2, 6))
    with pytest.raises(ww.InputError, match="cannot pick a character"):
        ww.odds(caster, dummy("20 B", hero()), spell=spell)


@pytest.mark.parametrize(
    ("spell", "share", "left"),
    [("The Devouring Dark", 1, [17, 8]), ("The Grave Calls", 3, [15, 6])],
)
def test_a_spells_hits_are_shared_between_a_character_and_his_troops(spell, share, left):
    battle, _, foe = scene([(mage(spell), 20, 14)], [(dummy("20 B, fearless", rider()), 20, 24)])
    answer(battle, A, "pick out", foe.members[1])
    answer(battle, A, "how many hits", 3)
    cast(battle, spell, wound=6)
    assert [member.wounds for member in foe.members] == left == [left[0], 9 - share]


def test_odds_lets_a_sacrifice_lengthen_a_spell():
    result = ww.odds(mage(), dummy("20 B"), spell="The Grave Calls", distance=18)
    assert result.damage.mean == exactly(8 * F(5, 6))
    assert any("a friend first suffers" in each for each in result.assumptions)
    with pytest.raises(ww.InputError, match='18"'):
        ww.odds(mage(), dummy("20 B"), spell="The Grave Calls", distance=19)


def test_the_computer_spends_no_more_hits_on_a_character_than_he_is_worth():
    battle, _, foe = scene([(dummy("A"), 20, 14)], [(dummy("20 B", rider(HP=1)), 20, 24)])
    shares = battle.share_hits(foe, 12)
    assert 1 < shares[foe.members[1]] < 6
    assert sum(shares.values()) == 12


@proves("spells-on-characters")
def test_a_character_stays_under_a_spell_when_he_leaves():
    battle, _, foe = scene([(mage("Evil Eye"), 20, 4)], [(dummy("9 B", hero()), 20, 30)])
    lord = foe.members[1]
    cast(battle, "Evil Eye")
    battle.active = B
    order(battle, foe, Leave(lord))
    play_phase(battle, "movement")
    battle.begin("magic")
    assert (lord in foe.members, lord.profile.move) == (False, 3)
    cast(battle, None)
    assert lord.profile.move == 4


@proves("spells-on-characters")
def test_a_character_cannot_shed_a_doom_by_joining_a_unit():
    foes = [(hero("Lord", HP=3), 20, 26), (dummy("10 B"), 24, 26)]
    battle, _, lord, unit = scene([(mage("Inescapable Doom"), 20, 10)], foes)
    cast(battle, "Inescapable Doom", lord)
    battle.active = B
    order(battle, lord, Join(unit))
    play_phase(battle, "movement")
    cast(battle, None)
    assert [member.wounds for member in unit.members] == [10, 1]


def test_illusory_paths_does_not_send_a_machine_charging():
    battle, _, gun = scene([(mage("Illusory Paths"), 20, 14)], [(machine(Ball=CANNON), 20, 24)])
    cast(battle, "Illusory Paths (fast)", gun)
    battle.active = B
    play_phase(battle, "movement")
    assert (gun.shape.y, gun.foes) == (24, {})


# Places and directions


class Picker(Puppet):
    """He casts at a place of his own."""

    def spend(self, decision):
        return self._first(decision, lambda use: use.detail and use.cost == 2)

    def choose(self, decision):
        if decision.question.name == "place spell":
            return self._first(decision, lambda spot: (spot.x, spot.y) == (33, 21))
        return super().choose(decision)


@pytest.mark.parametrize("spell", ["Wall of Lead", "Wrath of God"])
def test_a_spell_on_the_ground_goes_anywhere_in_range(spell):
    players = Picker(answers={"wall facing": "west-north-west"}), Puppet()
    battle, *_ = table([mage(spell)], [dummy("5 B")], [(20, 10), (60, 44)], players=players)
    load_dice(battle, casting=[6, 5])
    battle.magic.play_phase(5)
    (piece,) = battle.pieces
    assert (piece.shape.x, piece.shape.y) == (33, 21)
    assert spell != "Wall of Lead" or piece.shape.ux == pytest.approx(-0.924, abs=0.001)
    with pytest.raises(ww.InputError, match="cast on the ground"):
        ww.chance("cast", spell=spell, power=3, against=dummy("5 B"))


def test_random_movement_may_head_away_from_every_enemy():
    battle, unit, _ = scene([(dummy("5 A, random movement (3D6)"), 30, 10)], FAR)
    answer(battle, A, "random way", WEST)
    load_dice(battle, Random_Movement=3)
    play_phase(battle, "movement")
    assert (unit.shape.x, unit.shape.y) == pytest.approx((21, 10), abs=0.1)


def test_a_post_combat_pivot_may_face_away_from_every_enemy():
    battle, unit, foe, _ = scene([(soldier("5 A"), 20, 10)], [(dummy("B"), 20, 24), *FAR])
    meet(battle, unit, foe, charging=False)
    answer(battle, A, "pivot or stay", WEST)
    load_dice(battle, hit=6, wound=6)
    melee_phase(battle)
    assert unit.shape.ux == pytest.approx(-1)


# Duels


class Duellist(Puppet):
    def choose(self, decision):
        wanted = self.answers.get(decision.question.name)
        return wanted % len(decision.options) if isinstance(wanted, int) else 0


@proves("challenges")
@pytest.mark.parametrize("then", ["waits", "duels", "has no rival"])
def test_a_refusal_lasts_until_he_duels_or_no_rival_is_left(then):
    ours = dummy("9 A, unbreakable", hero("Hero", Att=0, HP=9))
    theirs = dummy("9 B, unbreakable", hero("Lord, auto-hit, auto-wound", Dis=10))
    players = Duellist(answers={"issue a challenge": -1}), Duellist(answers={})
    house, places = {"settings": {"duels": True}}, [(20, 10, NORTH), (20, 24, SOUTH)]
    battle, unit, foe = table([ours], [theirs], places, house, players)
    meet(battle, unit, foe, charging=False)
    answer(battle, B, "accept a challenge", -1)
    melee_phase(battle)
    battle.begin("magic")
    assert battle.attack_cache.discipline(battle.snapshot(foe)) == 7
    answer(battle, A, "issue a challenge", -1 if then == "duels" else 0)
    answer(battle, B, "accept a challenge", 0)
    if then == "has no rival":
        battle.wound(unit.members[1], 9, None)
        battle.remove_casualties()
    before = unit.wounds
    melee_phase(battle)
    assert before - unit.wounds == (then != "waits")


# Sweeping Attacks, Hidden, Special Ambush and explosions


@proves("sweeping-attack")
@pytest.mark.parametrize(
    ("rule", "to", "lost"),
    [
        ("sweeping attack (2D6)", (20, 26), 6),
        ("sweeping attack (2D6)", (32, 16), 0),
        ("sweeping attack (2D6), sweeping: shots have strength 2", (20, 26), 0),
        ("each model sweeps for D3 hits", (20, 26), 2 * 3),
        ("sweeping attack (D6), sweeping: 2 times the shots", (20, 26), 6),
        ("sweeping attack (1), sweeps D3 more for each further rank", (20, 26), 1 + 3 * 3),
    ],
)
def test_a_sweeping_attack_hits_a_unit_that_is_flown_over(rule, to, lost):
    flyer = dummy(f"2 A, fly, {rule}", Mob=8)
    battle, unit, foe = scene([(flyer, 20, 10)], [(dummy("20 B, 5 wide, fearless"), 20, 18)])
    order(battle, unit, Advance(to))
    load_dice(battle, hits=3, wound=4)
    play_phase(battle, "movement")
    assert foe.models == 20 - lost


@pytest.mark.parametrize(("rule", "sweeps"), [("", 2), ("sweeps once a game", 1)])
def test_a_sweep_of_one_use(rule, sweeps):
    flyer = dummy(f"A, fly, sweeping attack (1), {rule}", Mob=8)
    battle, unit, _ = scene([(flyer, 20, 12)], [(dummy("10 B"), 20, 16)])
    for y in (20, 12):
        unit.new_turn()
        order(battle, unit, Advance((20, y)))
        play_phase(battle, "movement")
    assert len(said(battle, "Sweeping Attack")) == sweeps


def test_the_tactician_flies_over_an_enemy_to_sweep_it():
    flyer = dummy("2 A, fly, light troops, sweeping attack (2D6)", Mob=9)
    battle, *_ = scene([(flyer, 20, 10)], [(soldier("10 B"), 20, 18)])
    battle.players[A] = PLAYERS["tactician"](evaluator_of(battle), A)
    play_phase(battle, "movement")
    assert said(battle, "Sweeping Attack")


def deployed(a, **keys):
    prepared, _ = prepare(army("t9a", a), army("t9a", [dummy("5 B")]))
    battle = new_battle(prepared, scenario("t9a", **keys), players=(Puppet(), Puppet()))
    units = list(battle.reserves)
    battle.play_next_phase()
    return battle, *units


@proves("hidden")
@pytest.mark.parametrize(("base", "revealed"), [(20, True), (25, False)])
def test_a_hidden_model_replaces_one_of_its_like_or_is_lost(base, revealed):
    battle, unit, killer, _ = deployed([dummy("10 A", hero("Killer, hidden", base=base))])
    assert (killer.present, unit.models) == (False, 10)
    battle.play()
    assert [member.models for member in unit.members] == ([9, 1] if revealed else [10])
    assert bool(said(battle, "never revealed")) != revealed


@pytest.mark.parametrize(
    ("rule", "kind"),
    [
        pytest.param("Special Ambush (Forest)", "forest", marks=proves("forest-ambush")),
        pytest.param("Special Ambush (Ruins)", "ruins", marks=proves("ruins-ambush")),
        pytest.param("Special Ambush (Water)", "water", marks=proves("water-ambush")),
        pytest.param("Special Ambush (Open Terrain)", None, marks=proves("open-ambush")),
    ],
)
def test_a_special_ambush_comes_from_its_ground_and_cannot_shoot(rule, kind):
    piece = {"kind": kind or "forest", "x": 36, "y": 24, "diameter": 8}
    battle, unit, *_ = deployed([soldier(f"5 A, bow, {rule}"), dummy("5 C")], terrain=[piece])
    battle.turn, battle.active = 2, A
    load_dice(battle, Ambush=3)
    play_phase(battle, "movement")
    assert unit.present
    assert (unit.is_in(battle.pieces[0].kind.look), unit.may_shoot()) == (bool(kind), False)


@proves("explosion")
@pytest.mark.parametrize(("inches", "lost"), [(1, 0), (3, 2), (6, 5)])
def test_an_explosion_hits_each_model_within_its_reach(inches, lost):
    # The gun's edge is 1.18" from its middle, and each model of the file is 0.79" deep.
    own = [machine(Jet=FLAME), dummy("5 A, 1 wide, fearless")]
    places = [(36, 8), (36 + 1.18 + 1.7 + 1.97, 8, EAST), (36, 20)]
    battle, gun, friend, _ = table(own, [dummy("5 B")], places, MISFIRES)
    load_dice(battle, flamethrower=1, misfire=1, blast=inches, wound=2)
    play_phase(battle, "shooting")
    assert (gun.present, friend.models) == (False, 5 - lost)
    assert thrown(battle, "blast") == [inches]


# Objectives


@pytest.mark.parametrize(
    ("objective", "points"), [("breakthrough", 19), ("hold the ground", 19), ("spoils of war", 16)]
)
def test_an_army_that_has_wiped_out_its_enemy_still_takes_the_ground(objective, points):
    prepared, _ = prepare(army("t9a", [dummy("10 A, standard")]), army("t9a", [dummy("5 B")]))
    battle = new_battle(prepared, scenario("t9a", objective=objective))
    battle.play_next_phase()
    battle.destroy(*battle.own(B), None, "destroyed", "{} is destroyed.")
    battle.play()
    assert battle.battle_points(A) == points
    assert len(logged(battle, "turn")) == (1 if points == 16 else 2 * battle.scenario.turns)


def test_a_scoring_unit_is_drawn_to_the_enemy_s_zone_to_break_through():
    own = [(dummy("10 A, standard"), 30, 20), (dummy("10 Rabble"), 50, 20)]
    battle, unit, rabble, _ = scene(own, [(dummy("10 B"), 31, 28)], objective="breakthrough")
    (goal,) = objective_goals(battle, A)
    assert goal.y - goal.half_depth >= 36
    assert goal.points[unit] > goal.points.get(rabble, 0) == 0


# Picking spells


@proves("spell-selection")
@pytest.mark.parametrize(
    ("options", "fault"),
    [
        ("Pyromancy, Fireball, Flaming Swords, Pyroclastic Flow", ""),
        ("Pyromancy, knows: Pillars of Fire", "an Adept, cannot pick Pillars of Fire"),
        ("master, Pyromancy, knows: Pillars of Fire", ""),
        ("Pyromancy, Evil Eye", "cannot pick Evil Eye"),
        (
            "Alchemy, Living Steel, Corruption of Tin, Wall of Lead, Molten Copper",
            "3 spells, not 4",
        ),
        ("Pyromancy, Alchemy", "a Wizard has one Path"),
        ("Pyromancy, +1 spell known, Pillars of Fire", ""),
        ("Pyromancy, bound: Evil Eye", ""),
    ],
)
def test_check_holds_a_wizard_to_his_level_and_path(options, fault):
    result = ww.check(listed_army("Sonnstahl Muster", f"College Wizard, {options}"))
    found = [each.message for each in result.problems if each.rule == "spell-selection"]
    assert [fault in each for each in found] == [True] * bool(fault)


@pytest.mark.parametrize(("friends", "better"), [("20 A", "Living Steel"), ("20 A, auto-hit", "")])
def test_the_computer_picks_a_spell_for_what_it_would_do_for_its_army(friends, better):
    own = [(soldier(friends), 20, 10), (mage(rules="Wizard, Alchemy"), 30, 10)]
    battle, _, wizard, _ = scene(own, [(soldier("20 B"), 20, 40)])
    steel, tin = (
        evaluator_of(battle).promise(battle.magic.spellbook.versions(each)[0], wizard.members[0])
        for each in ("living-steel", "corruption-of-tin")
    )
    # Neither side has armour for Corruption of Tin to take.
    assert (steel > 1.2 * tin) == bool(better)
