"""At whom blows are aimed in `odds` and `fight`, and the duel that a unit's line may ask for."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from warwright.combat.aiming import aimed, in_challenge
from warwright.combat.counts import Count, one_if, pick
from warwright.combat.state import Formula, Pool, Side, State
from warwright.combat.steps import SetFlag, Step, Strike
from warwright.dice.rolls import NOTHING, Tree
from warwright.games.t9a.combat.combatant import Combatant
from warwright.games.t9a.combat.strikes import MeleeAttacks

MOST_OVERKILL = 3


class Duel:
    """It goes on while both duellists begin a round alive."""

    def __init__(self, units: Mapping[Side, Combatant], duellists: Mapping[Side, int]) -> None:
        self.units, self.duellists = units, duellists
        for side, unit in units.items():
            unit.separate(duellists[side])

    def goes_on(self, state: State) -> Count:
        a, b = (self.units[side].pools[member] for side, member in self.duellists.items())
        return (state.began.wounds(a) > 0) & (state.began.wounds(b) > 0)

    def overkill(self) -> list[Step]:
        def counted(unit: Combatant, member: int) -> SetFlag:
            return SetFlag(unit.overkill, lambda state: state.excess(unit.axis(member)))

        return [counted(self.units[side], member) for side, member in self.duellists.items()]


def duel_between(a: Combatant, b: Combatant) -> Duel | None:
    """The challenger is the first character told to issue one, and the enemy's first accepts."""
    units = {Side.A: a, Side.B: b}
    if not (a.kit + b.kit).says("challenges"):
        return None
    if not a.notes.setting("duels"):
        fix = "set duels = true under [settings] in a house file to play those of the 2nd"
        a.notes.assume("duel", f"the 3rd edition has none; {fix}")
        return None
    if not (a.duellists and b.duellists):
        a.notes.assume("duel", "there is none, as it takes a character in contact on each side")
        return None
    duellists = {
        side: max(unit.duellists, key=lambda n: _keenness(unit, n)) for side, unit in units.items()
    }
    names = " and ".join(units[side].members[n].name for side, n in duellists.items())
    a.notes.use("challenges")
    a.notes.assume("duel", f"the challenge is accepted, {names} fight it, and there is no other")
    return Duel(units, duellists)


def _keenness(unit: Combatant, index: int) -> tuple[bool, bool]:
    member = unit.members[index]
    return member.chosen.says("challenges"), unit.effects(member, 1).has("challenges")


class AimedBlows:
    """One unit's blows at another. Make all of these before anything reads a unit's track."""

    def __init__(self, unit: Combatant, enemy: Combatant, duel: Duel | None = None) -> None:
        self.unit, self.enemy, self.duel = unit, enemy, duel
        self.at = next((index for index in enemy.in_reach if index), 0)
        self.aiming = [index for index in range(len(unit.members)) if self.at and self._aims(index)]
        if self.aiming:
            unit.notes.use("aimed-blows")
            enemy.separate(self.at)

    def _aims(self, index: int) -> bool:
        unit, member = self.unit, self.unit.members[index]
        own, words = unit.effects(member, 1), ("aim troops", "aim character")
        # His own line comes before that of his unit.
        for word in sorted(words, key=lambda word: not member.chosen.says(word)):
            if own.has(word):
                return word == "aim character"
        # The lab's duels leave a joined character to the last, which keeps them quick.
        if unit.situation.duel:
            unit.notes.assume("aim", "a joined character is struck only once his troops are dead")
            return False
        unit.notes.use("usual-aim")
        fix = 'add "aim at character" or "aim at troops" to a line to change that'
        unit.notes.assume("aim", f"only characters strike at a character before his troops; {fix}")
        return bool(index) or member.is_character

    def strikes(self, attacks: MeleeAttacks) -> dict[int, list[Strike]]:
        """By Agility step."""
        if not (self.aiming or self.duel):
            return {step: [strike] for step, strike in attacks.strikes().items()}
        steps: dict[int, list[Strike]] = {}
        for step, member, strike, _ in attacks.strikes_by_member():
            steps.setdefault(step, []).extend(self._of_one_member(member, strike))
        return steps

    def _of_one_member(self, member: int, strike: Strike) -> Iterator[Strike]:
        duel, enemy = self.duel, self.enemy
        if duel is None:
            yield from self._outside_a_duel(member, strike, None)
            return
        rival = duel.duellists[enemy.side]
        during = [in_challenge(strike, enemy.axis(rival), MOST_OVERKILL, marks_outright=False)]
        if member != duel.duellists[self.unit.side]:
            during = self._outside_a_duel(member, strike, rival)
        yield from (_only_if(duel.goes_on, each) for each in during)
        for each in self._outside_a_duel(member, strike, None):
            yield _only_if(lambda state: one_if(duel.goes_on(state)) == 0, each)

    def _outside_a_duel(self, member: int, strike: Strike, rival: int | None) -> list[Strike]:
        enemy = self.enemy
        order = [
            axis for axis in enemy.track.axes if rival is None or axis is not enemy.axis(rival)
        ]
        if member not in self.aiming or self.at == rival:
            return aimed(strike, order) if order else []
        his, reach = enemy.axis(self.at), self.unit.able_to_reach(member, enemy.members[self.at])
        first = [his, *(axis for axis in order if axis is not his)]
        return aimed(strike, first, reach) + aimed(strike, order, -reach)


def _only_if(holds: Formula, strike: Strike) -> Strike:
    def reads(state: State) -> tuple[Count, ...]:
        now = holds(state)
        return one_if(now), *(pick(now, count, 0) for count in strike.reads(state))

    def blows(pool: Pool, now: int, *counts: int) -> Tree:
        return strike.blows(pool, *counts) if now else NOTHING

    return strike._replace(reads=reads, blows=blows)
