"""A battle that waits for its answers one at a time, and can be saved while it waits.

A phase is an ordinary function, which cannot be frozen halfway. So a playthrough keeps a clone of
the battle as the phase began. After each answer it plays the phase again on a copy of that clone,
with the same dice and the answers so far, until it comes to a decision that nobody has answered.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

from warwright.combat.state import Side
from warwright.core.errors import refuse
from warwright.tabletop.engine.answers import decode, encode
from warwright.tabletop.engine.decisions import Decision, Player
from warwright.tabletop.engine.state import BattleState, GameSeed, PreparedArmies
from warwright.tabletop.table.scenario import Scenario

Seating: TypeAlias = Callable[[BattleState[Any]], Mapping[Side, Player]]
"""Makes the computer players of a battle. The playthrough waits for any side that has none."""

_RESUMING = "Give what `save` returned, with the same armies and scenario."


class _UnansweredError(Exception):
    """Unwinds a phase from a decision that has no answer yet."""


def _read_save(saved: object) -> tuple[GameSeed, list[Any]]:
    match {"number": 0, "answers": []} | dict(saved) if isinstance(saved, Mapping) else None:
        case {"seed": int(seed), "number": int(number), "answers": [*answers]}:
            return GameSeed(seed, number, logged=True), answers
    cause = "`seed` and `number` must be whole numbers, and `answers` a list"
    raise refuse("saved battle", cause, _RESUMING)


class Playthrough:
    def __init__(
        self,
        armies: PreparedArmies,
        scenario: Scenario,
        saved: Mapping[str, Any],
        seating: Seating = lambda _: {},
    ) -> None:
        """`saved` is what `save` returned. A new battle needs only its key `seed`."""
        self._seating = seating
        game_seed, self._answers = _read_save(saved)
        self._phase_start = armies.new_battle(scenario, game_seed)
        self._answered_before_phase = 0
        self._play_on()
        if self._next < len(self._answers):
            raise refuse("saved battle", "it has answers past the end of the battle", _RESUMING)

    battle: BattleState[Any]
    """The position now. It may be in the middle of a phase, and is only to be read."""
    decision: Decision | None
    """What it is waiting for, or None once the battle is over."""

    @property
    def answers(self) -> Sequence[Any]:
        """Those of both sides so far, as JSON."""
        return self._answers

    def answer(self, data: Any) -> None:
        """Answer the decision in JSON. An answer that does not fit changes nothing."""
        if self.decision is None:
            raise refuse("answer", "the battle is over", "Start another.")
        answers, before = [*self._answers, encode(decode(self.decision, data))], dict(vars(self))
        try:
            self._answers = answers
            self._play_on()
        except BaseException:
            # Such as an army with no room left to deploy. The battle must not seem to be over.
            vars(self).update(before)
            raise

    def save(self) -> dict[str, Any]:
        """JSON from which the same release can resume, given the same armies and scenario."""
        seed, number, _ = self.battle.game_seed
        return {"seed": seed, "number": number, "answers": self._answers[:]}

    def _play_on(self) -> None:
        self.decision = None
        while self._phase_start.result is None:
            self.battle = self._phase_start.clone()
            self.battle.keeps_phase_start = True
            self.battle.players = dict.fromkeys(Side, self)
            self._computers: Mapping[Side, Player] | None = None
            self._next = self._answered_before_phase
            try:
                self.battle.play_next_phase()
            except _UnansweredError:
                return
            self._phase_start, self._answered_before_phase = self.battle, self._next

    def decide(self, decision: Decision) -> Any:
        """The battle calls this, as the playthrough sits in both of its seats."""
        if self._next == len(self._answers):
            if self._computers is None:
                self._computers = self._seating(self.battle)
            if decision.side not in self._computers:
                self.decision = decision
                raise _UnansweredError
            self._answers.append(encode(self._computers[decision.side].decide(decision)))
        self._next += 1
        return decode(decision, self._answers[self._next - 1])
