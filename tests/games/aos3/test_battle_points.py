"""Rounds and turns, command points and discipline points, and who may command whom."""

import pytest

from tests.battles.stage import events
from tests.games.aos3.scenes import (
    A,
    B,
    Player,
    case,
    facing,
    lost,
    play,
    play_round,
    play_turn,
    post,
    scene,
)
from tests.support import proves
from warwright.games.aos3.battle.abilities.moments import offer
from warwright.tabletop.engine.orders import Advance

LIEGE, GENERAL = "Liege-Kavalos", "Freeguild General"
FAR = [(post(), 5, 42)]


def lined_up(*lines):
    return [(line, 8 + 7 * n, 5) for n, line in enumerate(lines)]


def start_round(battle):
    battle.allegiances[A].start_round()
    offer(battle, A, "round")


def earned(lines, *uses, first=A, phases=(), enemy=FAR, keys=({}, {}), active=A, **faces):
    """A's points after the start of a round, if `first` is given, and some phases."""
    players = [Player(*uses)]
    battle, *_ = scene(
        lined_up(*lines), enemy, players=players, keys=keys, dice=faces, active=active
    )
    if first:
        battle.first = first
        start_round(battle)
    play(battle, *phases)
    return battle.side_states[A].points


@proves("priority", "turn-sequence")
@pytest.mark.parametrize(
    ("ours", "theirs", "answer", "order"),
    [(4, 3, "first", "AB"), (4, 3, "second", "BA"), (3, 4, "first", "BA"), (3, 3, "first", "AB")],
)
def test_the_higher_die_picks_who_goes_first_and_a_tie_keeps_the_order(ours, theirs, answer, order):
    faces = {"priority, A": ours, "priority, B": theirs, "charge": 6}
    bows = [(post(missile=True, Attacks=1), 30, 10)], [(post(Attacks=1), 30, 11.5)]
    battle, *_ = scene(*bows, players=[Player(priority=answer)], dice=faces)
    start = len(battle.log.events)
    play_round(battle)
    assert "".join(event["text"][0] for event in events(battle, "player")[1:]) == order
    phases = dict.fromkeys(event["phase"] for event in battle.log.events[start:])
    assert {"start", "hero", "shooting", "combat", "battleshock"} <= set(phases)
    assert len(events(battle, "melee")) == 2


@proves("relentless-discipline", "liege-counts-twice", "warmaster-is-general", "warmaster")
@proves("ancient-knowledge", "no-cp-for-ossiarchs")
def test_discipline_comes_from_heroes_lieges_katakros_and_the_turn_order():
    assert [earned(["Mortek Guard"], first=side) for side in (A, B)] == [1, 2]
    assert earned(["Boneshaper", "Arkhan"]) == 1 + 2
    assert earned([LIEGE]) == 1 + 2
    assert earned(["Boneshaper, general", "Katakros"]) == 1 + 1 + 5
    assert earned(["Boneshaper, Ancient Knowledge"]) == 1 + 2
    assert (
        earned(
            [f"{LIEGE}, Skilled Leader"],
            "Skilled Leader",
            first=None,
            phases=["hero"],
            **{"Skilled Leader": 6},
        )
        == 0
    )


@proves("relentless-discipline", "rdp-both-hero-phases")
@pytest.mark.parametrize("active", [A, B])
def test_each_unit_rolls_for_discipline_in_every_hero_phase(active):
    lines = [LIEGE, "Mortek Guard", "Stalkers"]
    assert earned(lines, first=None, phases=["hero"], active=active, discipline=[6, 5, 6]) == 2


@proves("relentless-discipline", "command-points")
def test_points_lapse_with_the_round():
    battle, *_ = scene(
        lined_up(LIEGE), [(GENERAL, 5, 40)], dice={"priority, A": 6, "priority, B": 1}
    )
    play_round(battle)
    held = [event["points"] for event in events(battle, "power") if "points" in event]
    assert held == [3, 2, 3, 4]
    battle.end_round()
    assert [side_state.points for side_state in battle.side_states.values()] == [0, 0]


@proves("command-points", "skilled-leader", "strategists", "warmaster")
def test_command_points_come_from_the_turn_order_and_a_living_general():
    assert [earned(["Freeguild Guard"], first=side, phases=["hero"]) for side in (A, B)] == [1, 2]
    assert earned([GENERAL], phases=["hero"], active=B) == 2
    for face, points in ((4, 2), (5, 3)):
        faces = {"Skilled Leader": face}
        assert (
            earned([f"{GENERAL}, Skilled Leader"], "Skilled Leader", phases=["hero"], **faces)
            == points
        )
    warlord = {"battalion": "Warlord"}, {}
    assert earned([GENERAL], "Strategists", first=None, phases=["hero"] * 2, keys=warlord) == 3


@pytest.mark.parametrize(
    ("line", "power", "keys", "points"),
    [
        case("katakros-chosen", f"{LIEGE}, Katakros' Chosen", "Katakros' Chosen", {}, 2),
        case("lordly-phylactery", f"{LIEGE}, Lordly Phylactery", "Lordly Phylactery", {}, 2),
        case("arcane-command", "Boneshaper, knows Arcane Command", "Arcane Command", {}, 4),
        case(
            "cohort-discipline", LIEGE, "Cohort Discipline",
            {"entries": [("Ossiarch Cohort", "Warscroll battalion")]}, 4,
        ),
    ],
)  # fmt: skip
def test_more_discipline_in_two_hero_phases(line, power, keys, points):
    assert (
        earned([line], power, first=None, phases=["hero"] * 2, keys=(keys, {}), discipline=2)
        == points
    )


@proves("battalion-discipline-points")
def test_a_battalions_ability_is_one_discipline_point_once():
    keys, players = ({"battalion": "Vanguard"}, {}), [Player("Battalion discipline points")]
    battle, *_ = scene(lined_up("Mortek Guard"), FAR, keys=keys, players=players)
    for total in (2, 3):
        start_round(battle)
        battle.abilities.expire("phase")
        assert battle.side_states[A].points == total
    assert not battle.side_states[A].free_commands


@proves("oathbreaker-curse", "aviarch-spymaster")
@pytest.mark.parametrize(
    ("enemy", "wounds", "faces", "points"),
    [
        ("Boneshaper, Oathbreaker Curse", 0, {"curse of oaths": [6, 5]}, 1),
        ("Katakros", 7, {"spy": 4}, 1),
        ("Katakros", 7, {"spy": 3}, 2),
        ("Katakros", 8, {"spy": 4}, 2),
    ],
)
def test_the_enemy_takes_command_points_away(enemy, wounds, faces, points):
    assert earned([GENERAL], first=B, enemy=[(enemy, 30, 38, wounds)], **faces) == points


def commanded(units, command, points=5, phase="movement", **how):
    """The units that receive a command in one phase, and the points that are left."""
    enemy = how.pop("enemy", FAR)
    battle, *_ = scene(
        units,
        enemy,
        players=[Player(*command.split("|"), **how.pop("answers", {}))],
        points=(points, 0),
        **how,
    )
    play(battle, phase)
    return len(events(battle, "command")), battle.side_states[A].points


@proves("using-commands", "warmaster")
@pytest.mark.parametrize(
    ("heroes", "inches", "received"),
    [
        ([], 0, 0),
        (["Boneshaper"], 11.9, 1),
        (["Boneshaper"], 12.4, 0),
        (["Boneshaper, general"], 17.9, 1),
        (["Boneshaper, general"], 18.4, 0),
        (["Katakros"], 19.5, 1),
    ],
)
def test_a_hero_commands_wholly_within_twelve_inches_and_a_general_eighteen(
    heroes, inches, received
):
    player = Player(("Unstoppable Advance", "Mortek Guard"))
    others = [(hero, 10 + inches, 5) for hero in heroes]
    others += [("Soulmason" + ", general" * ("general" not in "".join(heroes)), 58, 40)]
    battle, *_ = scene(
        [("1 Mortek Guard, no champion", 10, 5), *others], FAR, players=[player], points=(1, 0)
    )
    play(battle, "movement")
    assert len(events(battle, "command")) == received


@proves("spending-discipline-points", "command-issuer", "using-commands", "nagash-commands-use-rdp")
def test_discipline_repeats_a_command_and_command_points_do_not():
    running = {"answers": {"run": "run"}}
    assert commanded(lined_up(*["Mortek Guard"] * 3), "Unstoppable Advance") == (3, 2)
    assert commanded(lined_up(*["Mortek Guard"] * 3), "Unstoppable Advance", 2) == (2, 0)
    assert commanded(lined_up(*["Freeguild Guard"] * 3), "At the Double", **running) == (1, 4)
    assert commanded(lined_up("Mortek Guard"), "At the Double", **running) == (0, 5)
    assert commanded(lined_up("Freeguild Guard"), "Unstoppable Advance") == (0, 5)
    assert commanded(lined_up("Nagash"), "Supreme Lord of the Undead", phase="hero") == (1, 4)
    mute = ["1 Mortek Guard, no champion"] * 2
    assert commanded(lined_up(mute[0], LIEGE, mute[1]), "Unstoppable Advance") == (1, 4)
    melee = {"enemy": [(post(), 8, 7)], "phase": "combat"}
    guard = lined_up("Mortek Guard, Petrifex Elite")
    assert commanded(guard, "Shieldwall|Bludgeon", **melee) == (1, 4)


@pytest.mark.parametrize(
    ("battalion", "unit", "command", "phase", "times"),
    [
        case("swift", "Vanguard", "Freeguild Guard", "At the Double", "movement", 1),
        case("expert", "Linebreaker", "Helblaster", "All-out Attack", "shooting", 1),
        case("slayers", "Grand Battery", "Helblaster", "All-out Attack", "shooting", 1),
        case(
            "shield-corps-drill", "Mortek Shield-corps", "Mortek Guard", "Shieldwall", "combat", 2
        ),
        case("lance-drill", "Kavalos Lance", "Deathriders", "Deathrider Wedge", "charge", 2),
    ],
)
def test_a_battalion_has_a_command_for_nothing(battalion, unit, command, phase, times):
    player = Player(command, run="run")
    inches = {"combat": 0.5, "charge": 5}.get(phase, 15)
    keys = {"battalion": battalion}, {}
    battle, band, enemy = facing(
        unit, post(), inches, players=[player], keys=keys, dice={"charge": 4}
    )
    start = band.shape
    for _ in range(2):
        battle.place(band, start)
        battle.abilities.expire("turn")
        battle.begin_turn(A)
        band.charge_target = enemy
        play(battle, phase)
    assert (len(events(battle, "command")), battle.side_states[A].points) == (times, 0)


@proves("heroic-leadership")
@pytest.mark.parametrize(("face", "general_lost", "commands"), [(4, 0, 1), (3, 0, 0), (2, 5, 1)])
def test_heroic_leadership_buys_its_hero_a_command(face, general_lost, commands):
    player = Player(("Heroic Leadership", "Battlemage"), ("At the Double", "Battlemage"), run="run")
    units = [("Battlemage", 10, 5), (f"{GENERAL}, general", 50, 5)]
    battle, _, general, _ = scene(units, FAR, players=[player], dice={"leadership": face})
    if battle.wound(general.troops, general_lost, None):
        battle.remove(general)
    play(battle, "hero")
    battle.side_states[A].points = 0
    play(battle, "movement")
    assert len(events(battle, "command")) == commands


def after_orders(a, b, power, *, friends=(), attacker=0, active=A, move=False, **faces):
    """The wounds of a combat phase, after a hero phase in which A may use a power."""
    found = []
    for uses in ([power], []):
        player = Player(*uses)
        battle, *units = facing(
            a, b, friends=friends, players=[player], points=(1, 0), dice=faces, active=active
        )
        before = lost(units[1 - attacker])
        play(battle, "hero")
        units[0].moved = move
        play(battle, "combat")
        found.append(lost(units[1 - attacker]) - before)
    return found


THUG = post("Thug", Attacks=3)


@proves("their-finest-hour")
def test_a_finest_hour_comes_once():
    assert after_orders(GENERAL, post(), "Their Finest Hour", wound=2) == [6, 0]
    assert after_orders(GENERAL, THUG, "Their Finest Hour", attacker=1, save=3) == [0, 3]
    battle, *_ = facing(GENERAL, post(), 20, players=[Player("Their Finest Hour")])
    play_turn(battle, A)
    play_turn(battle, A)
    assert len(events(battle, "ability")) == 1


@proves("supreme-lord-of-the-bonereaper-legions", "prime-necrophoros")
@pytest.mark.parametrize(("x", "wounds", "reached"), [(12, 4, True), (8, 4, False), (3, 3, True)])
def test_katakros_commands_eighteen_inches_or_with_his_herald_thirty_six(x, wounds, reached):
    lord, name = [("Katakros", x, 15, wounds)], "Supreme Lord of the Bonereaper Legions"
    guard = "1 Stalkers, Mortis Praetorians"
    assert after_orders(guard, post(), name, friends=lord, hit=2) == [10 * reached, 0]
    assert after_orders(guard, THUG, name, friends=lord, attacker=1, save=3) == [3 - 3 * reached, 3]


@proves("supreme-lord-of-the-undead", "hold-the-line", "gnosis-scrollbearer", "lode-of-saturation")
def test_powers_of_the_hero_phase_last_into_the_combat():
    nagash, general = [("Nagash", 4, 4)], [(GENERAL, 20, 10)]
    assert after_orders(
        "1 Stalkers", post(), "Supreme Lord of the Undead", friends=nagash, hit=1
    ) == [10, 0]
    guard = "1 Freeguild Guard"
    assert after_orders(guard, post(), "Hold the Line", friends=general, hit=3, wound=2) == [2, 0]
    assert after_orders(guard, post(), "Hold the Line", friends=general, hit=3, move=True) == [0, 0]
    for wounds, found in ((1, [0, 3]), (2, [3, 3])):
        lord = [("Katakros", 4, 4, wounds)]
        assert (
            after_orders("Stalkers", THUG, "Gnosis Scrollbearer", friends=lord, attacker=1) == found
        )
    lode = [("Boneshaper, Lode of Saturation", 30, 13)]
    assert after_orders(
        "Stalkers", THUG, "Lode of Saturation", friends=lode, attacker=1, ward=5
    ) == [0, 3]


@proves("marked-for-the-tithe")
@pytest.mark.parametrize(("face", "wounds"), [(2, 0), (1, 3)])
def test_a_marked_hero_is_worse_against_vokmortian(face, wounds):
    keys, players = (
        ({"battalion": "Vokmortian's Dread Retinue"}, {}),
        [Player("Marked for the Tithe")],
    )
    faces = {"Marked for the Tithe": face, "bars": 1}
    battle, hero, _ = facing(
        "Vokmortian", post("Thug", "Hero", Attacks=3), keys=keys, players=players, dice=faces
    )
    offer(battle, A, "set-up")
    play(battle, "combat")
    assert lost(hero) == wounds


@proves("scrimshawed-savage")
def test_a_savage_general_keeps_the_attacks_that_he_gains():
    battle, _, enemy = facing(f"{LIEGE}, Scrimshawed Savage", post(), dice={"savagery": [5, 4, 6]})
    play(battle, "hero", "hero", "hero", "combat")
    assert lost(enemy) == 13 + 2 * (2 + 1)


@proves("unstoppable-advance")
def test_a_command_lasts_only_its_phase():
    player = Player("Unstoppable Advance")
    battle, unit, _ = scene([("Mortek Guard", 30, 5)], FAR, players=[player], points=(1, 0))
    player.orders[unit] = [Advance((30, 40))] * 2
    play(battle, "movement", "movement")
    assert unit.shape.y == pytest.approx(5 + 7 + 4)
