"""A battle of Brawl. In a turn units shout, then move, and then all strike at once."""

from dataclasses import dataclass
from math import inf

from brawl import one_attack
from warwright.combat.state import Side
from warwright.dice.rolls import repeat
from warwright.tabletop.abilities.ability import Ability, Use
from warwright.tabletop.abilities.system import AbilitySystem
from warwright.tabletop.ai.evaluator import Evaluator
from warwright.tabletop.engine.decisions import Move, PossibleCharge, Question
from warwright.tabletop.engine.deployment import deploy
from warwright.tabletop.engine.orders import Advance, Charge
from warwright.tabletop.engine.state import BattleState, Phase
from warwright.tabletop.table.charges import approach
from warwright.tabletop.table.footprints import refit
from warwright.tabletop.table.paths import advance
from warwright.tabletop.table.units import Member, TableUnit, UnitStats

MOVE = 8
SHOUT = Question("shout", "Does {unit} shout?", "spend")


@dataclass(slots=True, eq=False, kw_only=True)
class Brawlers(Member):
    mob: object


class Armies:
    def __init__(self, forces, notes):
        self.forces, self.notes = forces, notes
        self.shouts = [Ability.read(rule) for rule in notes.book.rules.values() if rule.numbers]
        for force in forces.values():
            for entry in force.entries:
                notes.add_unit(entry.unit.unit.design, entry.unit.kit)

    def new_battle(self, scenario, game_seed):
        return Brawl(self, scenario, game_seed)


def _scare(battle, use):
    battle.wound(use.target.exposed, 1, use.caster)
    battle.emit("harm", "One of {} runs away.", use.target, unit=use.user, target=use.target)


class Shouts(AbilitySystem):
    effects = {"scare": _scare}  # noqa: RUF012


class Brawl(BattleState):
    def __init__(self, armies, scenario, game_seed):
        super().__init__(scenario, game_seed)
        self.armies, self.notes, self.shouts = armies, armies.notes, Shouts(self)
        for side in self.sides:
            self.unit_stats[side] = [self._enlist(side, e) for e in armies.forces[side].entries]

    def _enlist(self, side, entry):
        models = entry.unit.unit.size()
        sizes = {
            "wounds_each": 1,
            "wounds": models,
            "full_wounds": models,
            "base": (1, 1),
            "character": False,
        }
        cost = float(entry.points) / models
        mob = Brawlers(
            name=entry.name, side=side, cost=cost, unit_stats=UnitStats(), mob=entry.unit, **sizes
        )
        self.listed_members.append(mob)
        self.reserves.append(self.register(TableUnit(side=side, members=[mob])))
        return mob.unit_stats

    def slowing(self, unit, piece):
        return inf if piece.kind.going == "impassable" else 1.0

    def deploy_armies(self):
        units, self.reserves = self.reserves, []
        deploy(self, units)

    def start_turn(self):
        self.turn += 1
        self.emit("turn", "Turn {}.", self.turn)

    def shouting(self):
        for unit in list(self.units):
            for shout in self.armies.shouts if unit.present else ():
                uses = self.shouts.legal_uses(Use(shout, unit, unit.exposed))
                if self.shouts.offer(unit.side, SHOUT, uses, unit=unit):
                    self.notes.use(shout.id)
                    self._remove_casualties()

    def movement(self):
        for unit in [unit for side in self.sides for unit in self.own(side)]:
            if not unit.foes:
                self._move(unit)

    def _move(self, unit):
        enemies = self.own(unit.side.other)
        ways = {e: way for e in enemies if (way := approach(self, unit, e, MOVE, 0))}
        order = self.ask(Move(unit.side, unit, MOVE, [PossibleCharge(Charge(e)) for e in ways]))
        if isinstance(order, Charge) and (target := order.target) in ways:
            self.place(unit, ways[target].path.shape)
            self.engage(unit, "front", target, "front")
            self.emit(
                "charge", "{} charges {}.", unit, target, unit=unit, target=target, allowance=MOVE
            )
        elif isinstance(order, Advance):
            self.place(unit, advance(self, unit, order.to, MOVE).shape)
            self.emit("move", "{} moves.", unit, unit=unit, allowance=MOVE)

    def melee(self):
        for unit, models in [(unit, unit.models) for unit in self.units if unit.foes]:
            self.notes.use("at-once")
            foe = next(iter(unit.foes))
            attack = one_attack(unit.exposed.mob, foe.exposed.mob, self.notes)
            self.strike(foe.exposed, repeat(models, attack), unit.exposed)
            self.emit_attack("melee", str(unit), unit, foe, plural=True)
        self._remove_casualties()

    def _remove_casualties(self):
        for unit in list(self.units):
            if unit.wounds:
                refit(self, unit)
            else:
                self.remove(unit)
        self.emit("casualties", "Casualties are removed.")

    def check_for_victory(self):
        if self.turn == self.scenario.turns or not all(map(self.own, Side)):
            lead = self.losses(Side.B) - self.losses(Side.A)
            winner = Side.A if lead > 0 else Side.B if lead else None
            self.finish(winner, "it lost less" if winner else "both lost as much")

    set_up = (Phase("deployment", deploy_armies),)
    turn_sequence = (
        Phase("start", start_turn),
        Phase("shouting", shouting),
        Phase("movement", movement),
        Phase("melee", melee),
        Phase("end", check_for_victory),
    )


class BrawlEvaluator(Evaluator):
    def speed(self, unit):
        return MOVE

    def value(self, unit):
        return unit.points

    def clash(self, charger, target, facing):
        return self._harm(charger, target), self._harm(target, charger)

    def _harm(self, unit, enemy):
        hits = unit.models * (7 - unit.exposed.mob.skill) / 6
        return min(enemy.models, hits * (enemy.exposed.mob.armour - 1) / 6) * enemy.exposed.cost
