"""The measures of benchmarks/conduct.py, on made-up logs and staged scenes."""

from dataclasses import replace

import pytest

from benchmarks import armies, conduct
from benchmarks import conduct_findings as found
from benchmarks.conduct_findings import Count, Finding, GameRecord, Listed, Note
from benchmarks.conduct_watching import Watcher, watched_game
from tests.battles import stage
from warwright.combat.state import Side
from warwright.core.armies.audit import Audit
from warwright.lab.matches.match import MatchRunner
from warwright.library.games import book_of, lists_of
from warwright.tabletop.blocks.alternating.charging import declare_charges
from warwright.tabletop.engine.orders import Charge

LISTED = {
    11: Listed("a", "troops", 300),
    12: Listed("a", "machine", 50),
    13: Listed("b", "troops", 300),
    14: Listed("b", "character", 100),
}
HOUSE = {"id": 9, "name": "house", "look": "building", "going": "impassable"}


def unit(number, y, **keys):
    listed, name = LISTED[10 + number], ("Spears", "Gun", "Axes", "Witch")[number - 1]
    x = 10 if number % 2 else 30
    shown = {"id": number, "side": listed.side, "name": name, "members": [{"id": 10 + number}]}
    return shown | {"bases": [[x, y, 1]], "foes": [], "states": []} | keys


def event(turn, kind, phase="movement", **keys):
    return {"turn": turn, "phase": phase, "kind": kind, "text": "Words."} | keys


def game(*events, present=(1, 2, 3, 4), terrain=(), winner="a", **keys):
    units = [unit(n, 10 if n < 3 else 40) for n in present]
    opening = event(0, "deploy", units=units, terrain=list(terrain))
    listed = {10 + n: LISTED[10 + n] for n in present}
    turn = event(1, "turn", "start")
    return GameRecord([opening, turn, *events, event(6, "end", "end")], winner, listed, **keys)


def named(count):
    return [(each.turn, each.unit) for each in count.found]


def test_troops_are_idle_unless_they_shoot_cast_or_are_in_a_melee():
    shot = found.idle_troops(game(event(2, "shoot", unit=1, target=3)))
    assert (named(shot), shot.out_of) == ([(6, "Axes (B)")], 2)
    assert not found.idle_troops(game(event(2, "melee", unit=1, target=3))).found
    lost = game(event(2, "cast", unit=1), event(3, "fled", units=[{"id": 3, "gone": True}]))
    assert named(found.idle_troops(lost)) == [(3, "Axes (B)")]


def test_a_late_melee_counts_only_between_melee_armies():
    assert found.late_melee(game(event(3, "melee"))) == Count([], 1)
    assert named(found.late_melee(game(event(4, "melee")))) == [(4, "")]
    assert found.late_melee(game()).found
    assert found.late_melee(game(present=(2, 3))).out_of == 0


def test_a_draw_counts_only_in_a_mirror_game():
    assert found.drawn_mirror(game(winner=None, is_mirror=True)).found
    assert found.drawn_mirror(game(is_mirror=True)) == Count([], 1)
    assert found.drawn_mirror(game(winner=None)).out_of == 0


def test_a_remnant_must_be_alone_and_have_under_half_the_points():
    assert named(found.unbeaten_remnant(game(present=(1, 4), winner=None))) == [(6, "Witch (B)")]
    assert found.unbeaten_remnant(game(present=(1, 4))) == Count([], 1)
    assert found.unbeaten_remnant(game(present=(1, 3), winner=None)).out_of == 0


def test_the_nexus_is_attacked_when_it_is_wounded_and_the_rebels_may_win():
    nexus = {"member": 99, "rebels": "b"}
    assert found.nexus_attacked(game(event(3, "melee", wounds=[{"member": 99}]), nexus=nexus)).found
    assert not found.nexus_attacked(game(event(3, "melee", target=1), nexus=nexus)).found
    assert found.rebels_win(game(winner="b", nexus=nexus)).found
    assert found.rebels_win(game(nexus=nexus)) == Count([], 1)


def test_only_a_crew_is_blamed_for_a_charge():
    notes = [Note("charge", 2, 1, n, {"target": "Axes"}) for n in (1, 2)]
    assert named(found.crew_charges(game(notes=notes))) == [(1, "Gun (A)")]


def stuck(inches, *events, turns=(1, 2), **keys):
    notes = [Note("order", 2, turn, 1, {"inches": inches}) for turn in turns]
    return named(found.stuck_units(game(*events, notes=notes, **keys)))


def test_a_unit_is_stuck_if_it_is_told_twice_to_move_and_does_not():
    assert stuck(6) == [(1, "Spears (A)")]
    assert not stuck(6, turns=(1, 3))
    assert not stuck(6, event(2, "move", unit=1, units=[unit(1, 12)]))
    assert not stuck(6, event(2, "shoot", unit=1))


def test_holding_is_no_blunder_unless_it_is_against_a_building():
    assert not stuck(0)
    assert stuck(0, terrain=[HOUSE | {"box": [10, 14, 90, 6, 4]}]) == [(1, "Spears (A)")]
    assert not stuck(0, terrain=[HOUSE | {"box": [10, 6, 90, 6, 4]}])


@pytest.mark.parametrize(
    ("moment", "then", "is_wasted"),
    [
        ("move", event(1, "move", unit=1, allowance=8, units=[unit(1, 15)]), True),
        ("move", event(1, "move", unit=1, allowance=8, units=[unit(1, 16)]), False),
        ("run", event(1, "move", unit=1, allowance=11, units=[unit(1, 16)]), True),
        ("run", event(1, "move", unit=1, allowance=11, units=[unit(1, 17)]), False),
        ("enemy moves", event(1, "redeploy", unit=1, allowance=3), True),
        ("shoot", event(1, "shoot", unit=1), False),
        ("shoot", event(1, "shoot", "charge", unit=1), True),
        ("targeted", event(1, "melee", unit=3, target=1), False),
    ],
)
def test_a_command_is_wasted_if_what_it_helps_does_not_follow(moment, then, is_wasted):
    note = Note("command", 2, 1, 1, {"name": "Hurry", "moment": moment})
    record = game(event(1, "command"), then, notes=[note])
    assert bool(found.unused_commands(record).found) is is_wasted


def test_a_command_is_not_wasted_by_a_lucky_run():
    run = event(1, "move", unit=1, text='Spears (A) run, gaining 5" of Move.')
    moved = event(1, "move", unit=1, allowance=13, units=[unit(1, 19)])
    note = Note("command", 2, 1, 1, {"name": "Hurry", "moment": "move"})
    assert not found.unused_commands(game(event(1, "command"), run, moved, notes=[note])).found


def test_a_wizard_is_idle_if_he_tries_nothing_and_is_not_saving_power():
    def note(kind, turn):
        return Note(kind, 2, turn, 4, {"caster": 14, "name": "Witch", "spell": "Bolt"})

    once = game(notes=[note("pass", 2)])
    assert named(found.idle_wizards(once)) == [(2, "Witch (B)")]
    assert not found.idle_wizards(game(notes=[note("cast", 2), note("pass", 2)])).found
    assert not found.idle_wizards(replace(once, saves_power=True)).found
    twice = game(notes=[note("pass", 2), note("pass", 3)], saves_power=True)
    assert named(found.blunders(twice)) == [(3, "Witch (B)")]


@pytest.mark.parametrize(("room", "chance"), [(4.5, 30 / 36), (9.5, 6 / 36)])
def test_the_chance_that_a_chosen_flight_leaves_the_table_is_that_of_its_dice(room, chance):
    lists = (stage.army("whfb6", [line]) for line in ("10 Swordsmen", "10 Halberdiers"))
    battle = stage.new_battle(stage.prepare(*lists)[0], stage.scenario("whfb6"))
    charger, target = battle.reserves
    stage.stand(battle, target, 30, 30)
    stage.stand(battle, target, 30, 48 - room - target.shape.half_depth)
    stage.stand(battle, charger, 30, target.shape.y - 6)
    players = {
        Side.A: stage.Puppet({charger: [Charge(target)]}),
        Side.B: stage.Puppet(answers={"charge reaction": "flee"}),
    }
    watcher = Watcher("whfb6", battle, players)
    battle.players, battle.turn, battle.active = dict.fromkeys(Side, watcher), 1, Side.A
    declare_charges(battle)
    record = GameRecord(battle.log.events, None, {}, watcher.notes)
    assert record.noted("flight")[0].facts["chance"] == pytest.approx(chance)
    assert bool(found.flights_off_the_table(record).found) is (chance > 0.5)


def test_an_interval_takes_games_and_not_units_as_its_sample():
    idle = Finding(1, "", "")
    # Half of 1,000 units, but all or none of a game's: a standard error of 0.5 / sqrt(99).
    counts = [Count([idle] * 10, 10), Count([], 10)] * 50
    assert conduct.interval(counts, per_game=False) == pytest.approx((0.4015, 0.5985), abs=1e-3)


@pytest.mark.slow
def test_drawn_armies_are_legal_and_watching_changes_no_battle(monkeypatch):
    monkeypatch.setitem(armies.FACTIONS, "aos3", ("Ossiarch Bonereapers",))
    everyone = armies.army_set("aos3")
    for army in everyone:
        audit = Audit()
        lists_of("aos3").check(army.force, audit, book_of("aos3"))
        assert not audit.problems
        assert 0.95 <= army.force.total / army.force.limit <= 1
    assert {game.kind for game in conduct.fixtures(everyone, 6)} == {"battle", "remnant", "nexus"}
    runner = MatchRunner(armies.match_of(*armies.pairs(everyone)[0], seed=1))
    assert watched_game(runner, 0).events == runner.game(0, logged=True).events
