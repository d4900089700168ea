"""The movement phase: a normal move, a run or a retreat for each unit, and the enemy's answer."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial

from warwright.combat.situation import Facing
from warwright.dice.notation import D6
from warwright.games.aos3.ai.outlook import Outlook
from warwright.games.aos3.battle.abilities.commands import offer
from warwright.games.aos3.battle.moves import go, march, take_off, ways_out
from warwright.games.aos3.battle.state import Battle
from warwright.games.aos3.battle.units import Band, Use
from warwright.games.aos3.units.muster import about
from warwright.tabletop.engine import decisions as d
from warwright.tabletop.geometry.measure import gap
from warwright.tabletop.geometry.ranges import wholly_within
from warwright.tabletop.geometry.shapes import Bases

_LIKELY = 0.55
"""A charge is put to a player in the movement phase if it would then have this chance."""
_LONG_CHARGE = 12
_LOW_RUN = 3
_JUST_CLEAR = (3.5, 5.0, 8.0)


def movement_phase(battle: Battle) -> None:
    ahead = battle.forwards(battle.active)
    # The foremost go first, to be out of the way of the rest.
    for band in sorted(battle.own(battle.active), key=lambda band: -ahead * band.shape.y):
        if not battle.form(band).fighter.stride:
            continue
        if _retreats(battle, band) if band.foes else _moves(battle, band):
            _redeploy(battle, band)


def _allowance(battle: Battle, band: Band) -> float:
    form = band.form
    if form.fighter.column:
        battle.notes.use("damage-tables")
    dice = form.fighter.move
    return max(
        0, (battle.roller.throw("move", dice) if dice.sides else dice.plus) + form.total("move")
    )


def _moves(battle: Battle, band: Band) -> bool:
    view = battle.adviser.outlook(band)
    offer(battle, band.side, "move", band, worth=view.gain)
    allowance = _allowance(battle, band)
    if not band.form.has("no run"):
        ways = {"run": partial(view.running, band.form), "walk": partial(view.walking, band.form)}
        # The bold choice is to keep a shot or a charge, and with neither to hurry.
        order = ["walk", "run"] if battle.adviser.has_work(band) else ["run", "walk"]
        if battle.choose(band.side, "run", **{word: ways[word] for word in order}) == "run":
            offer(battle, band.side, "run", band, worth=view.sprint)
            allowance += _run(battle, band)
    take_off(band)
    battle.notes.use("run" if band.ran else "normal-move")
    return _obey(battle, view, allowance, _likely(battle, band, allowance))


def _likely(battle: Battle, band: Band, allowance: float) -> list[Band]:
    """The enemies that it could count on charging after a move straight at them, nearest first."""
    adviser, enemies = battle.adviser, battle.own(band.side.other) if may_charge(band) else []
    near = (
        enemy
        for enemy in sorted(enemies, key=partial(adviser.apart, band))
        if adviser.apart(band, enemy) - allowance < _LONG_CHARGE
    )
    chance = partial(adviser.charge_chance, band.form)
    return [e for e in near if chance(gap(band.shape, e.shape) - allowance) >= _LIKELY]


def _run(battle: Battle, band: Band) -> int:
    form, band.ran = band.form, True
    face = form.lowest("sure run") or battle.roller.throw("run", D6)
    if face <= _LOW_RUN and form.has("re-roll run"):
        face = battle.roller.throw("run, re-rolled", D6)
    inches = face + form.total("run")
    battle.tell("move", '{} {}, gaining {}" of Move.', band, band.verb("run"), inches, unit=band)
    return inches


def may_charge(band: Band) -> bool:
    if band.foes or (band.ran and not band.form.has("run and charge")):
        return False
    return not band.retreated or band.form.has("retreat and charge")


def ask(
    battle: Battle,
    band: Band,
    allowance: float,
    targets: list[Band],
    plans: Callable[[], list[d.Option]],
) -> d.Order:
    charges: list[tuple[d.Charge, Facing]] = [(d.Charge(enemy), "front") for enemy in targets]
    decision = d.Move(band.side, band, allowance, charges, enemy_to_move=True, plans=plans)
    return battle.players[band.side].move(decision)


def _obey(battle: Battle, view: Outlook, allowance: float, targets: list[Band]) -> bool:
    """An order to charge is a move straight at the enemy, and the charge in its own phase."""
    band = view.band
    plans = partial(view.plans, allowance, charges=may_charge(band))
    if battle.own(band.side.other):
        order = ask(battle, band, allowance, targets, plans)
    else:
        order = max(plans(), key=lambda plan: plan.worth()).subject
    if isinstance(order, d.Charge) and isinstance(order.target, Band):
        band.quarry = order.target
        order = d.Advance((order.target.shape.x, order.target.shape.y))
    if isinstance(order, d.Advance | d.Shuffle):
        return march(battle, band, order.to, allowance)
    return False


def _retreats(battle: Battle, band: Band) -> bool:
    adviser, foes = battle.adviser, list(band.foes)
    view = adviser.outlook(band)
    gain, again = cache(view.withdrawal), view.fresh_charge
    may = band.form.fighter.guess.has("retreat and charge")
    ways = {"stay": lambda: 0.0, "retreat": lambda: max(gain(), again()) if may else gain()}
    leaving = battle.choose(band.side, "retreat", **ways) == "retreat"

    def exits(inches: float) -> list[Bases]:
        return ways_out(battle, band, inches, *foes)

    def fresh_charge(_: Use) -> float:
        worth = again() - (gain() if leaving else 0.0)
        return worth if worth <= 0 or exits(adviser.stride(band)) else 0.0

    if not may and offer(battle, band.side, "retreat", band, worth=fresh_charge):
        leaving = may = True
        _refund(battle, band)
    if not leaving:
        return False
    stuck = not exits(adviser.stride(band))
    offer(battle, band.side, "move", band, worth=lambda _: gain() * stuck)
    allowance = _allowance(battle, band)
    # A unit that is to charge again goes no farther than it must.
    steps = [*(inches for inches in _JUST_CLEAR if may and inches < allowance), allowance]
    places = next(filter(None, map(exits, steps)), [])
    places += [] if may else view.refuges(allowance)
    if not places:
        battle.tell("move", "{} {} no room to retreat.", band, band.verb("have"), unit=band)
        return False
    options = [d.Option(place, partial(view.standing, place.x, place.y)) for place in places]
    place = places[battle.players[band.side].choose(d.Choice(band.side, "where to", options))]
    battle.notes.use("retreat")
    band.retreated = True
    return go(battle, band, place, "retreat", "retreat", allowance)


def _refund(battle: Battle, band: Band) -> None:
    if battle.passes("refund", band.form.lowest("refund")):
        battle.earn(band.side, 1, "its battalion")


def _redeploy(battle: Battle, mover: Band) -> None:
    camp = battle.camps[mover.side.other]
    powers = camp.army.powers.get("enemy moves", ())
    for band in battle.around(mover.shape, camp.side, powers[0].inches) if powers else ():
        worth = partial(battle.adviser.sidestep, band, mover)
        if offer(battle, camp.side, "enemy moves", band, worth=worth, cause=mover):
            inches = battle.roller.throw("redeploy", band.form.fighter.effects.dice("redeploys"))
            band.redeployed = True
            for place in ways_out(battle, band, inches, mover)[:1]:
                go(battle, band, place, "redeploy", "redeploy", inches)
            battle.expire("used")


def head_starts(battle: Battle) -> None:
    """The moves that some battalions make before the first round."""
    for side in battle.sides:
        for band in [band for band in battle.own(side) if _has_head_start(battle, band)]:
            dice = battle.form(band).fighter.effects.dice("head start")
            _obey(battle, battle.adviser.outlook(band), battle.roller.throw("head start", dice), [])


def _has_head_start(battle: Battle, band: Band) -> bool:
    book = battle.notes.book
    source = next((e.source for e in band.recruit.effects if e.word == "head start"), None)
    if source is None:
        return False
    keyword, inches = about(source, book, "gathered_at"), about(source, book, "wholly_within")
    fellows = [b for b in battle.own(band.side) if b.recruit.battalion == band.recruit.battalion]
    return not keyword or any(
        all(wholly_within(fellow.bases, leader.shape, inches) for fellow in fellows)
        for leader in fellows
        if leader.recruit.is_a(keyword)
    )
