"""Playing a logged battle, and noting what its log lacks: the lists, and choices that were open.

Nothing here asks a player what an option is worth, and nothing changes the battle.
"""

from __future__ import annotations

from collections.abc import Iterator
from math import dist
from typing import Any

from benchmarks.armies import role_of
from benchmarks.conduct_findings import GameRecord, Listed, Note
from warwright.games.aos3.units.words import DIRECT_HARMS
from warwright.games.arcana.battle.phases.fleeing import FLIGHT
from warwright.games.arcana.battle.phases.morale import STAND
from warwright.lab.matches.match import MatchRunner
from warwright.tabletop.abilities.ability import Use
from warwright.tabletop.blocks.alternating.charging import CHARGE_REACTION
from warwright.tabletop.blocks.alternating.fleeing import run_through
from warwright.tabletop.blocks.fleeing import away_from, escape_path
from warwright.tabletop.engine.decisions import Choice, Decision, Move
from warwright.tabletop.engine.orders import Advance, Charge, Shuffle
from warwright.tabletop.engine.state import GameSeed
from warwright.tabletop.geometry.shapes import Box

_HARMS = frozenset(("hit", "hits", "template", "strike", "burn", *DIRECT_HARMS))
_LASTING = frozenset(("give", "enchant", "remain"))
_MEAN_ROLL = 3.5


def watched_game(runner: MatchRunner, number: int, *, is_mirror: bool = False) -> GameRecord:
    match = runner.match
    battle = runner.armies.new_battle(match.scenario, GameSeed(match.seed, number, logged=True))
    watcher = Watcher(match.book.game, battle, runner.seating(battle))
    battle.players = dict.fromkeys(match.forces, watcher)
    winner, _, _, losses = battle.play()
    roles = {
        id(stats): role_of(match.book.game, entry.unit)
        for side, force in match.forces.items()
        for stats, entry in zip(battle.unit_stats[side], force.entries, strict=True)
    }
    listed = {
        member.id: Listed(_letter(member.side), roles[id(member.unit_stats)], member.full_cost)
        for member in battle.listed_members
    }
    nexus = getattr(getattr(battle, "battleplan", None), "nexus", None)
    return GameRecord(
        battle.log.events,
        None if winner is None else _letter(winner),
        listed,
        watcher.notes,
        losses={_letter(side): share for side, share in losses.items()},
        is_mirror=is_mirror,
        saves_power=match.book.game == "arcana",
        nexus={"member": nexus.members[0].id, "rebels": _letter(nexus.side.other)} if nexus else {},
    )


def _letter(side: Any) -> str:
    return side.name.lower()


class Watcher:
    """Sits between a battle and both of its players."""

    def __init__(self, game: str, battle: Any, players: Any) -> None:
        self.game, self.battle, self.players = game, battle, players
        self.notes: list[Note] = []

    def decide(self, decision: Decision) -> Any:
        answer = self.players[decision.side].decide(decision)
        if isinstance(decision, Move):
            self._order(decision, answer)
        elif isinstance(decision, Choice):
            self._choice(decision, None if answer is None else decision.options[answer].subject)
        return answer

    def _note(self, kind: str, unit: Any, **facts: Any) -> None:
        battle = self.battle
        if unit.present and battle.turn:
            self.notes.append(Note(kind, len(battle.log.events), battle.turn, unit.id, facts))

    def _order(self, move: Move, order: Any) -> None:
        unit = move.unit
        # In Age of Sigmar the order to charge is given again in the charge phase.
        is_final = move.declaring or self.game != "aos3"
        if isinstance(order, Charge) and move.charges and is_final and not move.must_charge:
            self._note("charge", unit, target=str(order.target))
        if not move.declaring:
            away = dist(unit.shape.middle, order.to) if isinstance(order, Advance | Shuffle) else 0
            self._note("order", unit, inches=min(away, move.allowance))

    def _choice(self, choice: Choice, chosen: Any) -> None:
        question, unit = choice.question, choice.about.get("unit")
        if question is CHARGE_REACTION and chosen == "flee":
            self._note("flight", unit, chance=self._reaction_leaves(unit, choice.about["charger"]))
        elif question is STAND and chosen == "flee":
            self._note("flight", unit, chance=self._arcana_leaves(unit, far=bool(unit.foes)))
        elif question is FLIGHT and chosen == "far" and self._arcana_leaves(unit, far=False) <= 0.5:
            self._note("flight", unit, chance=self._arcana_leaves(unit, far=True))
        elif question.name == "cast" and chosen is None:
            for use in self._useful_spells(choice):
                spell = f"{use.ability.name} on {use.target}"
                self._note(
                    "pass", use.user, caster=use.caster.id, name=use.caster.name, spell=spell
                )
        elif question.name == "cast":
            self._note("cast", self.battle.home_of(chosen.caster), caster=chosen.caster.id)
        elif isinstance(chosen, Use) and getattr(chosen.ability, "is_command", 0) and chosen.cost:
            receiver, moment = chosen.target or chosen.user, question.name.partition(" at ")[2]
            facts = {"name": chosen.ability.name, "moment": moment, "slain": receiver.slain}
            self._note("command", receiver, **facts)

    def _reaction_leaves(self, unit: Any, charger: Any) -> float:
        """The chance that a flight straight away from a charger ends off the table."""
        battle, shape, way = self.battle, unit.shape, away_from(unit, charger)
        start = shape.posed(shape.x, shape.y, *way) if isinstance(shape, Box) else shape
        return sum(
            float(chance)
            for inches, chance in battle.flight_dice(unit, [charger]).chances.items()
            if not battle.on_table(run_through(battle, unit, start, way, inches).end)
        )

    def _arcana_leaves(self, unit: Any, *, far: bool) -> float:
        battle = self.battle
        speed, per_pip = battle.speed(unit) if far else 0, 1 if unit.flying else unit.open_ground
        ends = (escape_path(battle, unit, pip * per_pip + speed)[0].shape for pip in range(1, 7))
        return sum(not battle.on_table(end) for end in ends) / 6

    def _useful_spells(self, choice: Choice) -> Iterator[Use]:
        """One for each wizard: a spell that an average roll of the dice at hand would cast."""
        found = {}
        for use in (option.subject for option in choice.options):
            if not (isinstance(use, Use) and use.targets):
                continue
            does, target = use.ability.does, use.target
            harms = not _HARMS.isdisjoint(does) and target.side is not use.side
            sways_a_melee = target.foes and not _LASTING.isdisjoint(does)
            if (harms or sways_a_melee) and use.ability.casting_value <= _MEAN_ROLL * self._dice(
                use
            ):
                found.setdefault(use.caster, use)
        yield from found.values()

    def _dice(self, use: Use) -> int:
        if self.game == "whfb6":
            wizard = self.battle.wizards.get(use.caster)
            return min(self.battle.magic.dice[use.side], wizard.level + 1) if wizard else 0
        return 2 if self.game == "aos3" else use.cost
