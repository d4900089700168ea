"""A round of combat in Warhammer 6th edition."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import groupby, product

from warwright.combat.counts import one_if
from warwright.combat.defeat import lost_by
from warwright.combat.fallen import Absent, AuraGivers
from warwright.combat.joined import with_axes
from warwright.combat.situation import Situation, last_distinct_round
from warwright.combat.state import MARGIN, Flag, Side, Track
from warwright.combat.steps import AtOnce, Melee, SetFlag, Step, Strike, Test, always
from warwright.core.rules.notes import Notes
from warwright.dice.rolls import on_d6
from warwright.games.whfb6.combat.assumptions import (
    check_one_model_spells,
    note_first_wounds,
    note_not_played,
    note_rules,
)
from warwright.games.whfb6.combat.combatant import FIRST_ROUND, Combatant, Moment
from warwright.games.whfb6.combat.melee.aims import AimedBlows, Wrecks, ready_to_be_aimed_at
from warwright.games.whfb6.combat.melee.challenges import (
    FOUGHT,
    Challenge,
    challenge_between,
    ready_for_a_challenge,
    wants_a_challenge,
)
from warwright.games.whfb6.combat.melee.result import DICE_OFF, pursuit, result
from warwright.games.whfb6.combat.melee.slaying import with_any_slaying
from warwright.games.whfb6.combat.melee.strikes import AttackKind, MeleeAttacks
from warwright.games.whfb6.combat.psychology import (
    WarhammerTurns,
    fear_of_the_charge,
    stupidity_test,
)
from warwright.games.whfb6.combat.regeneration import Regeneration
from warwright.games.whfb6.combat.shooting import volley
from warwright.games.whfb6.combat.spell_blows import dying_blows
from warwright.games.whfb6.units.regiment import Regiment


def attacks(
    attackers: Sequence[Regiment], target: Regiment, situation: Situation, notes: Notes
) -> Melee:
    apart = situation.inches_apart
    units = [Combatant(r.with_auras([target], apart), Side.A, situation, notes) for r in attackers]
    target = target.with_auras(attackers, apart)
    target = target if situation.missile else ready_to_be_aimed_at(target, attackers)
    enemy = Combatant(target, Side.B, situation, notes)
    aims = [] if situation.missile else [AimedBlows(unit, enemy) for unit in units]
    _separate(enemy)
    check_one_model_spells([*units, enemy])
    note_rules(notes, situation, [*units, enemy])
    note_first_wounds(enemy)
    if situation.missile:
        burns = [m.kit.says("flaming") for unit in units for m in _that_shoot(unit)]
        return with_aftermath(with_axes(volley(units, enemy)), enemy, burns)
    notes.assume("round", "this is the first round of the combat")
    tests = [s for unit in units if not unit.charges for s in stupidity_test(unit, FIRST_ROUND)]
    obstacle = _defends_obstacle(enemy)
    strikers = [MeleeAttacks(unit, enemy, FIRST_ROUND, across_obstacle=obstacle) for unit in units]
    regeneration = Regeneration(enemy, _burns(strikers, enemy))
    blows = [
        step
        for aim, striker in zip(aims, strikers, strict=True)
        for step in aim.steps(striker, striker.kinds, regeneration)
    ]
    if all(isinstance(step, Strike) for step in blows):
        blows = [AtOnce([step for step in blows if isinstance(step, Strike)])]
    steps = [*tests, *blows, *_aftermath(enemy, regeneration, enemy.track.axes)]
    return with_axes(Melee((*(unit.track for unit in units), enemy.track), lambda *_: steps))


def _that_shoot(unit: Combatant) -> list[Regiment]:
    machine = unit.regiment.machine
    return [machine] if machine else [m for m in unit.members if m.kit.says("range")]


def with_aftermath(shots: Melee, target: Combatant, burns: list[bool]) -> Melee:
    """Shots or a spell, and what follows them. `burns` says which of their kinds are flaming."""
    if len(set(burns)) > 1 and target.kit.says("regenerates"):
        target.notes.ignore(target.name, "That flaming shots among others stop Regeneration")
        burns = []
    regeneration = Regeneration(target, burns)
    after = _aftermath(target, regeneration, shots.tracks)
    if not after:
        return shots
    steps = [*with_any_slaying(shots.round(1, {}), regeneration), *after]
    return shots._replace(round=lambda *_: steps)


def _aftermath(
    target: Combatant, regeneration: Regeneration, tracks: tuple[Track, ...]
) -> list[Step]:
    """What follows the attacks of `odds`."""
    if regeneration.members:
        sentence = "damage is counted before it, and wounds lost and models slain after it"
        target.notes.assume("regeneration", sentence)
    return [*Wrecks(target).steps(tracks), *regeneration.steps(tracks)]


def _separate(unit: Combatant) -> None:
    """Wounds that come back must go to the member who lost them."""
    for index, member in enumerate(unit.members):
        if member.kit.says("regenerates"):
            unit.separate(index)


def _burns(strikers: Sequence[MeleeAttacks], target: Combatant) -> list[bool]:
    """Whether each kind of attack is flaming, if that matters to the target."""
    if not target.kit.says("regenerates"):
        return []
    return [striker.is_flaming(kind) for striker in strikers for kind in striker.kinds]


def fight(first: Regiment, second: Regiment, situation: Situation, notes: Notes) -> Melee:
    asked = wants_a_challenge(first, second)

    def combatant(regiment: Regiment, enemy: Regiment, side: Side) -> Combatant:
        regiment = ready_to_be_aimed_at(regiment.with_auras([enemy], 0), [enemy])
        regiment = ready_for_a_challenge(regiment) if asked else regiment
        return Combatant(regiment, side, situation, notes, shares_losses=True)

    a, b = combatant(first, second, Side.A), combatant(second, first, Side.B)
    check_one_model_spells([a, b])
    note_rules(notes, situation, [a, b])
    notes.use("strike-order", "casualties-do-not-strike", "combat-result")
    notes.assume("formation", "nobody reforms or laps round, and casualties come off the rear")
    challenge = challenge_between(a, b) if asked else None
    note_not_played(a, b, challenge=asked)
    note_not_played(b, a, challenge=asked)
    return with_axes(_Fight(a, b, challenge).melee())


def _defends_obstacle(unit: Combatant) -> bool:
    """A unit that charges leaves its obstacle behind, and an obstacle covers only the front."""
    holds = not unit.charges and unit.block.engaged_in == "front"
    return holds and unit.effects(unit.regiment, FIRST_ROUND).has("obstacle")


class _Fight:
    """Each lasting flag multiplies the work, so a fight has only those that its units need."""

    def __init__(self, a: Combatant, b: Combatant, challenge: Challenge | None) -> None:
        self.a, self.b, self.challenge = a, b, challenge
        self.units = {Side.A: a, Side.B: b}
        self.aims = {Side.A: AimedBlows(a, b), Side.B: AimedBlows(b, a)}
        for unit in (a, b):
            _separate(unit)
        self.wrecks = {side: Wrecks(unit) for side, unit in self.units.items()}
        self.givers = AuraGivers(self.units, lambda unit, new: unit.regiment.with_members(new))
        self.last_distinct_round = last_distinct_round(a.kit, b.kit)
        self.turns = WarhammerTurns(a, b)
        self.lost_frenzy = {
            side: Flag(f"{unit.name} lost their frenzy")
            for side, unit in self.units.items()
            if any(unit.effects(member, FIRST_ROUND).has("frenzy") for member in unit.members)
        }
        self.crossed = {
            side.other: Flag(f"{unit.name} lost the obstacle")
            for side, unit in self.units.items()
            if _defends_obstacle(unit)
        }
        self.a_first = Flag("A wins Initiative ties")
        self._striker = cache(self._new_striker)
        self.regeneration = {
            side: Regeneration(unit, _burns([self._striker(side.other, FIRST_ROUND, False)], unit))
            for side, unit in self.units.items()
        }
        self._steps = cache(self._new_steps)
        self._after_blows = cache(self._new_after_blows)
        self._result = cache(self._new_result)
        self._ties = [self._tied(number) for number in range(1, self.last_distinct_round + 1)]
        charger, target = (a, b) if a.charges else (b, a)
        self._fear = fear_of_the_charge(charger, target) if charger.charges else []

    def melee(self) -> Melee:
        dice_off = Test("dice-off", self.a_first, always, lambda: on_d6("dice-off", 4))
        ties = [self.a_first] if any(self._ties) else []
        flags = (*self.lost_frenzy.values(), *self.crossed.values(), *self.turns.lasting)
        flags += tuple(flag for each in self.regeneration.values() for flag in each.lasting)
        flags += (self.challenge.flag,) if self.challenge else ()
        flags += self.givers.lasting
        return Melee(
            tracks=(self.a.track, self.b.track),
            round=self._round,
            last_distinct_round=self.last_distinct_round,
            lasting=(*ties, *flags),
            before=[dice_off, *self.turns.before] if self._ties[0] else self.turns.before,
            pursuit=[pursuit(self.a, self.b)],
        )

    def _new_striker(
        self, side: Side, moment: Moment, across_obstacle: bool, absent: Absent = frozenset()
    ) -> MeleeAttacks:
        unit, enemy = (self.givers.unit(each, absent) for each in (side, side.other))
        return MeleeAttacks(unit, enemy, moment, across_obstacle=across_obstacle)

    def _new_result(self, moment: Moment, absent: Absent) -> list[Step]:
        a, b = (self.givers.unit(side, absent) for side in Side)
        return result(a, b, moment, dice_off=self._tie_follows(moment.number))

    def _tied(self, number: int) -> bool:
        """Whether any blows of the two sides can come at the same speed in this round."""
        if self.givers.lasting and any(unit.kit.says("initiative") for unit in (self.a, self.b)):
            return True
        for calm in product(*([(), (side,)] for side in self.lost_frenzy)):
            moment = Moment(number, frozenset(side for sides in calm for side in sides))
            a, b = (self._striker(side, moment, side in self.crossed).kinds for side in Side)
            if {kind.speed for kind in a} & {kind.speed for kind in b}:
                return True
        return False

    def _tie_follows(self, number: int) -> bool:
        return self._ties[min(number, self.last_distinct_round - 1)]

    def _round(self, number: int, flags: Mapping[Flag, int]) -> list[Step]:
        calm = frozenset(side for side, flag in self.lost_frenzy.items() if flags[flag])
        moment = Moment(number, calm, self.challenge.retired(flags) if self.challenge else None)
        absent = self.givers.fallen(flags).union(filter(None, [moment.retired]))
        return [
            *self.turns.opening(moment, flags),
            *(self._fear if number == 1 else ()),
            *self._blows(moment, flags, absent),
            *self._after_blows(moment),
            *self._result(moment, absent),
            *self.givers.closing,
            *self._carry_over(number, flags),
            *self.turns.closing(flags),
            *(self.challenge.carry_over(flags) if self.challenge else ()),
        ]

    def _blows(self, moment: Moment, flags: Mapping[Flag, int], absent: Absent) -> list[Step]:
        sides = (Side.A, Side.B) if flags.get(self.a_first) else (Side.B, Side.A)
        across_obstacle = {side for side, flag in self.crossed.items() if not flags[flag]}
        strikers = [self._striker(side, moment, side in across_obstacle, absent) for side in sides]
        queue = [(striker, kind) for striker in strikers for kind in striker.kinds]
        # The sort is stable, so the side that wins ties stays ahead.
        queue.sort(key=lambda entry: entry[1].speed, reverse=True)
        is_fought = bool(self.challenge and flags[self.challenge.flag] == FOUGHT)
        return [
            step
            for striker, run in groupby(queue, key=lambda entry: entry[0])
            for step in self._steps(striker, tuple(kind for _, kind in run), is_fought)
        ]

    def _new_steps(
        self, striker: MeleeAttacks, kinds: tuple[AttackKind, ...], in_challenge: bool
    ) -> list[Step]:
        side, enemy = striker.unit.side, striker.enemy
        duellists = self.challenge.duellists if self.challenge and in_challenge else None
        steps = self.aims[side].steps(striker, kinds, self.regeneration[side.other], duellists)
        return steps + self.wrecks[side.other].steps(enemy.track.axes)

    def _new_after_blows(self, moment: Moment) -> list[Step]:
        a, b = self.a, self.b
        steps: list[Step] = []
        for unit, enemy in ((a, b), (b, a)):
            blows = dying_blows(unit, enemy, moment)
            steps += with_any_slaying(blows, self.regeneration[enemy.side])
        for side, unit in self.units.items():
            steps += self.regeneration[side].steps(unit.track.axes)
        return steps + (self.challenge.overkill() if self.challenge else [])

    def _carry_over(self, number: int, flags: Mapping[Flag, int]) -> list[Step]:
        """What this round's result settles for the next."""
        changes = [(flag, side) for side, flag in self.lost_frenzy.items()]
        changes += [(flag, side.other) for side, flag in self.crossed.items()]
        steps: list[Step] = [
            _set_if_beaten(flag, side) for flag, side in changes if not flags[flag]
        ]
        if self._tie_follows(number):
            steps.append(
                SetFlag(self.a_first, lambda s: one_if((s[MARGIN] > 0) | (s[DICE_OFF] > 0)))
            )
        elif any(self._ties):
            steps.append(SetFlag(self.a_first, lambda _: 0))
        return steps


def _set_if_beaten(flag: Flag, side: Side) -> SetFlag:
    return SetFlag(flag, lambda state: one_if(lost_by(state, side) > 0))
