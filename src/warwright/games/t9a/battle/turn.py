"""A whole battle: the six phases of a player's turn, Spoils of War, and Battle Points."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Mapping, Sequence

from warwright.combat.state import Side
from warwright.core.armies.audit import Force
from warwright.core.rules.notes import Notes
from warwright.core.units.designs import Unit
from warwright.games.t9a.ai.evaluator import Adviser
from warwright.games.t9a.battle.attacks import Armoury
from warwright.games.t9a.battle.magic import FLUX, magic_phase
from warwright.games.t9a.battle.melee import choose_weapons, combat_reforms
from warwright.games.t9a.battle.state import Battle, is_scoring
from warwright.games.t9a.combat.ashes import ashes_roll
from warwright.games.t9a.units.muster import Regiment, muster
from warwright.tabletop.blocks.armies import Camp, Recruit
from warwright.tabletop.blocks.charging import declare_charges, move_chargers
from warwright.tabletop.blocks.fleeing import away_from, flee_on, rally
from warwright.tabletop.blocks.melee import melee_phase
from warwright.tabletop.blocks.orders import give_orders, move_units
from warwright.tabletop.blocks.shooting import shooting_phase
from warwright.tabletop.blocks.units import Form, Gait, Host
from warwright.tabletop.engine.state import Deal
from warwright.tabletop.table.scenario import Scenario

_LEADS = (0.05, 0.1, 0.2, 0.3, 0.4, 0.5)
"""Each of these shares of the army's size that a lead passes is one more Battle Point."""
_EVEN, _PRIMARY = 10, 3
_WIDTHS = {0: 48, 3500: 60, 4000: 72}
_SUMMONED = ("Skeletons", "Zombies")
_NOT_PLAYED = (
    "Secondary objectives",
    "Post-Combat Pivots",
    "Any Combat Reform but a turn to face one enemy",
)


def battle_points(lead: float, size: float, spoils: int = 0) -> int:
    """Of 20, for a side with this lead in Victory Points and in tokens. Either may be below 0."""
    steps = bisect_left(_LEADS, abs(lead) / max(size, 1) - 1e-9)
    return _EVEN + (steps if lead > 0 else -steps) + _PRIMARY * max(-1, min(spoils, 1))


class Arena(Camp):
    def __init__(self, forces: Mapping[Side, Force[Regiment]], notes: Notes) -> None:
        super().__init__(forces, notes, Armoury)
        book = notes.book
        designs = filter(None, map(book.design, _SUMMONED))
        self.dead = [self.armoury.form(muster(Unit(d, d.name), book)) for d in designs]
        if any("channels" in form.words for form in self.forms):
            self.leave_out("Miscasts", "Stored magic dice")
        self.leave_out(*_NOT_PLAYED)
        for side, army in self.armies.items():
            self._note_gates(side, [recruit.form for recruit in army])

    def _note_gates(self, side: Side, forms: Sequence[Form]) -> None:
        words = {word for form in forms for word in form.words}
        if "ashes" in words and "gates" not in words:
            cause = f"no model that {side.name} fields has the Gates of the Netherworld"
            self.notes.assume("gates", f"{cause}, so its dead crumble from the first turn")

    def general(self, army: Sequence[Recruit]) -> Recruit | None:
        return next((recruit for recruit in army if "general" in recruit.form.words), None)

    def premium(self, recruit: Recruit, side: Side) -> float:
        """An army misses its General, and the dead fall apart without the Gates."""
        words = recruit.form.words
        dead = (r for r in self.armies[side] if "gates" in words and "ashes" in r.form.words)
        ashes = sum(each.cost * each.form.regiment.models for each in dead)
        return 0.05 * self.size * ("general" in words) + 0.3 * ashes

    def field(self, scenario: Scenario, deal: Deal) -> SpoilsOfWar:
        width = max(width for points, width in _WIDTHS.items() if self.size >= points)
        if width != scenario.width:
            wide = (
                f"it is {scenario.width:g}\" wide, and the rulebook's for {self.size:,.0f} points"
            )
            self.notes.assume("table", f'{wide} is {width}"; --scenario picks another')
        return SpoilsOfWar(self, scenario, deal)


class SpoilsOfWar(Battle):
    # The first to march is the first within charge range, and the second has the last word.
    head_start = -1.0

    def __init__(self, arena: Arena, scenario: Scenario, deal: Deal) -> None:
        super().__init__(arena, scenario, deal)
        self.judge = Adviser(self, _LEADS[0] * arena.size, "driven")
        self.dead = arena.dead
        self.decks: dict[Side, list[int]] = {side: [] for side in self.sides}
        self.shuffler = deal.random("flux")
        self.vanguard: list[Host] = []
        self.scoring: dict[Host, list[Host]] = {}
        """The Scoring units in combat as the Melee phase began, each with its enemies."""

    def picks_the_start(self, finished: Side) -> Side:
        return finished

    def before_the_first_turn(self) -> None:
        for host in [host for host in self.bodies if host.all_have("vanguard")]:
            self.notes.use("vanguard-move")
            inches = min(m.form.effects.highest("vanguard") or 0 for m in host.members)
            self.active = host.side
            give_orders(self, host, Gait(inches, inches, inches, pivots=True))
            self.vanguard += [host] * (host.moved and host.side is self.first)
        self.settle()

    def phases_of_a_turn(self) -> None:
        self.begin("charge")
        for host in self.vanguard:
            host.done = True
        declare_charges(self)
        move_chargers(self)
        self.begin("movement")
        while self.vanguard:
            self.vanguard.pop().done = False
        move_units(self)
        magic_phase(self, self._flux(), self.dead)
        shooting_phase(self)
        self.rally_phase()
        self.melee_phase()
        self.ashes_to_ashes()

    def _flux(self) -> int:
        deck = self.decks[self.active]
        deck += [] if deck else self.shuffler.sample(FLUX, len(FLUX))
        return deck.pop()

    def rally_phase(self) -> None:
        self.begin("rally")
        self._drop_tokens()
        for host in self.own(self.active):
            if host.fleeing and host.present and not host.foes:
                self.notes.use("shaken")
                if self.holds(host, "Rally"):
                    rally(self, host)
                else:
                    flee_on(self, host, self._way_out(host))

    def _way_out(self, host: Host) -> tuple[float, float]:
        enemies = [enemy for enemy in self.own(host.side.other) if not enemy.fleeing]
        nearest = min(enemies, key=lambda e: e.shape.distance(*host.shape.front), default=None)
        return away_from(host, nearest) if nearest else self.towards_home(host)

    def melee_phase(self) -> None:
        self.scoring = {host: list(host.foes) for host in self.bodies if is_scoring(host)}
        melee_phase(self)
        self._drop_tokens()

    def facing_off(self, hosts: Sequence[Host]) -> None:
        choose_weapons(self, hosts)

    def fought(self, hosts: Sequence[Host], pursuers: dict[Host, list[Host]]) -> None:
        combat_reforms(self, hosts)
        for fallen in hosts if self.scenario.own else ():
            foes = () if fallen.present else self.scoring.get(fallen, ())
            if victor := next((foe for foe in foes if foe.present and is_scoring(foe)), None):
                self.notes.use("spoils-of-war")
                victor.trophies += 1
                self.tell("objective", "{} takes the spoils of {}.", victor, fallen, unit=victor)

    def _drop_tokens(self) -> None:
        for host in self.bodies:
            if host.fleeing and host.trophies:
                host.trophies = 0
                self.tell("objective", "{} drops its spoils.", host, unit=host)

    def ashes_to_ashes(self) -> None:
        self.begin("end")
        own = self.own(self.active)
        if not any("ashes" in member.form.words for host in own for member in host.members):
            return
        if any(host.any_has("gates") for host in own):
            return
        for host in own:
            doomed = [m for m in host.standing if m.form.regiment.body.rsr and m.form.has("ashes")]
            if doomed:
                value = doomed[0].form.regiment.body.rsr
                self.notes.use("ashes-roll-then-halve")
                wounds = self.roller.total(ashes_roll(value))
                lost = self.bleed(doomed, wounds, None, "crumbled")
                self.tell_loss("crumble", host, lost, "to Ashes to Ashes")
        self.settle()

    def battle_points(self, side: Side) -> int:
        lead = self.victory_points(side) - self.victory_points(side.other)
        tokens = (h.trophies * (1 if h.side is side else -1) for h in self.bodies if not h.fleeing)
        return battle_points(lead, self.camp.size, sum(tokens))

    def outcome(self) -> tuple[Side | None, str]:
        points = self.battle_points(Side.A)
        winner = None if points == _EVEN else Side.A if points > _EVEN else Side.B
        most = max(points, 2 * _EVEN - points)
        return winner, f"{most} Battle Points to {2 * _EVEN - most}"
