"""One Arcana attack: the rules in force on it, and what its rolls need."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from warwright.combat.attack import AttackRolls, DieCheck, at_most, attack, needs
from warwright.combat.sequence import AttackDie, labelled
from warwright.core.rules.effects import Effects
from warwright.core.rules.notes import Notes
from warwright.dice.exact import ExactCalculator
from warwright.dice.notation import ONE, ZERO, Dice
from warwright.dice.rolls import NOTHING, Roll, Tree, repeat, repeat_rolled, roll, total
from warwright.games.arcana.combat.combatant import Combatant
from warwright.games.arcana.units.model import part_names
from warwright.games.arcana.units.notation import WEAK, Attack, AttackChoice
from warwright.games.arcana.units.regiment import Regiment
from warwright.games.arcana.units.words import ELEMENTS

BEST_ROLL = 5
"""A 6 neither hits nor saves."""

_MOST_KEPT = 32
_SLOW, _MOST_EVASION = -1, 2
_SPECIAL_ATTACKS = {"ramming", "sweep", "eldritch"}


class EffectiveAttack:
    """One attack of one member of a unit, in one round."""

    def __init__(
        self,
        unit: Combatant,
        member: Regiment,
        choice: AttackChoice,
        printed: Attack,
        number: int,
        facts: Mapping[str, int],
        *,
        single: bool = False,
    ) -> None:
        """With `single` it is only the one die of the attack that Frost Blades changes."""
        self.member = member
        self.printed = printed
        self.number = number
        self.notes = unit.notes
        self.missile = unit.situation.missile
        self._single = single
        choices = member.model.missile if self.missile else member.model.melee
        self._leads = choice is next(each for each in choices if each[0].part == printed.part)
        about = {
            "first attack": choice is choices[0],
            "one attack": single,
            "ordinary attack": _SPECIAL_ATTACKS.isdisjoint(printed.traits),
        }
        kit = (member.kit + member.traits[printed]).once_each()
        every_fact = {**unit.facts(member, number), **facts, **about}
        self._models: dict[Tree, Tree] = {}
        self.own = unit.notes.effects(kit, every_fact, part_names(printed))
        self.one_die: EffectiveAttack | None = None
        """The die that a spell has made unlike the others. `dice` and `thrown` leave it out."""
        first_in_melee = about["first attack"] and not self.missile
        if first_in_melee and not single and kit.bounds("one attack") and self.dice.mean >= 1:
            self.one_die = EffectiveAttack(
                unit, member, choice, printed, number, facts, single=True
            )

    @property
    def parts(self) -> list[EffectiveAttack]:
        """The attack, split in two if a spell has made one of its dice unlike the others."""
        if self.one_die is None:
            return [self]
        return [self.one_die, self] if self.dice.mean else [self.one_die]

    @property
    def by_wounds(self) -> bool:
        """Whether a model rolls a die for each wound that it has left."""
        return self.printed.dice is None and not self._single

    @property
    def extra_dice(self) -> Dice:
        """What "+1 attack" adds: to the first attack of the rider, and to that of the mount."""
        extra = self.own.dice("attacks") if self._leads else ZERO
        return extra + -1 if self.one_die else extra

    @property
    def dice(self) -> Dice:
        """What an unhurt model rolls."""
        if self._single:
            return ONE
        return self.extra_dice + (self.printed.dice or self.member.model.wounds)

    @property
    def can_overkill(self) -> bool:
        return self.printed.wounds != ONE or self.member.kit.says("damage")

    def note(self) -> None:
        """Record in the result the rules that the attack uses, now that it is made."""
        # A spell that gave the attack is applied only now.
        self.own.has("spell attack")
        if self.printed.weapon:
            self.notes.use(self.printed.weapon, "a21")
        if self.printed.guessed:
            written = self.printed.written(self.notes.book)
            self.notes.assume("dice and skill", f"{self.member.name} has {written}")
        if self.printed.dice is None:
            self.notes.use("dice-by-wounds")
        if (self.printed.hits, self.printed.wounds) != (ONE, ONE):
            self.notes.use("multi-hit")

    def die(
        self,
        enemy: Combatant,
        target: Regiment,
        modifier: int = 0,
        *,
        capped: bool = False,
        spell: bool = False,
    ) -> Tree:
        """One attack die, or a spell's hit. `capped` leaves out wounds past a whole model's."""
        own, notes = self.own, self.notes
        theirs = enemy.effects(target, self.number, {each: own.has(each) for each in ELEMENTS})
        if theirs.has("immune"):
            return NOTHING
        hit = DieCheck(at_most(self._to_hit(theirs, modifier)))
        skirmish_armour = 0
        if self.missile and not spell and enemy.skirmishing and target.model.base <= 2:
            skirmish_armour = notes.setting("skirmish-save")

        def needed(now: Effects) -> AttackRolls:
            save = self._save(now, enemy, target, theirs, skirmish_armour) + theirs.total("save")
            # Wards are the user's own phrases, so "5+" keeps its everyday meaning.
            ward, mortal = theirs.lowest("ward"), None
            if any(map(self.member.kit.says, ("mortal wounds", "mortal wounds instead"))):
                mortal = theirs.lowest("ward", "mortal ward")
            if (ward or mortal) and now.has("ignores wards"):
                ward = mortal = None
            return AttackRolls(
                hit=hit,
                wound=None,
                save=DieCheck(saves_on(save, notes)),
                ward=DieCheck(needs(ward)) if ward else None,
                mortal_ward=DieCheck(needs(mortal)) if mortal else None,
                damage=self.printed.wounds + now.dice("damage"),
                most_damage=target.model.wounds if capped else None,
                hits=self.printed.hits,
            )

        return attack(own, theirs, needed, automatic=spell)

    def thrown(self, count: int, die: Tree) -> Tree:
        """The dice of `count` models, or of `count` wounds where a model rolls one for each."""
        if die not in self._models:
            if len(self._models) > _MOST_KEPT:
                # A batch of battles reuses this against ever more targets, so it needs a limit.
                self._models.clear()
            self._models[die] = self._rolled(self.dice, die)
        each = self._models[die]
        if not self.by_wounds:
            return repeat(count, each)
        models, odd = divmod(count, self.member.model.wounds)
        hurt = self._rolled(self.extra_dice + odd, die) if odd else NOTHING
        return total([repeat(models, each), hurt])

    def _rolled(self, dice: Dice, die: Tree) -> Tree:
        hit = die.parts[0] if isinstance(die, AttackDie) else die
        if not (isinstance(hit, Roll) and hit.name == "hit" and self._has_spare):
            return repeat_rolled("attacks", dice, die)
        counted = labelled(AttackDie, NOTHING)
        return roll("attacks", dice, lambda n: total([repeat(n, counted), _with_spare(n, hit)]))

    @property
    def _has_spare(self) -> bool:
        """Whether it rolls one more die and drops the worst. If it has `one_die`, that does."""
        return self.one_die is None and self.own.has("spare die")

    def worth(self, enemy: Combatant, target: Regiment, modifier: int = 0) -> float:
        """The wounds that one model's `dice` do on average."""
        die = self.die(enemy, target, modifier, capped=True)
        if self._has_spare:
            return ExactCalculator().mean(self._rolled(self.dice, die))
        return self.dice.mean * ExactCalculator().mean(die)

    def _to_hit(self, theirs: Effects, modifier: int) -> int:
        own = self.own
        skill = self.printed.skill + own.total("skill")
        steps = theirs.total("evasion")
        evasion = min(max(steps, _SLOW), _MOST_EVASION)
        if skill < 1:
            self._capped(f"skill {skill} counts as 1")
        if steps > evasion:
            self._capped(f"the target's Evasion {steps} counts as {evasion}")
        number = max(1, skill) + modifier + own.total("to hit") + theirs.total("to be hit")
        if evasion:
            number -= evasion * self.notes.setting("evasion")
        needed = min(max(number, 1), BEST_ROLL, own.lowest("hit at best") or BEST_ROLL)
        if not 1 <= number <= BEST_ROLL:
            self.notes.use("hit-limits")
        if needed != number:
            self._capped(f"{number} or less to hit counts as {needed}")
        return needed

    def _capped(self, what: str) -> None:
        self.notes.assume("cap", f"{what} for {self.member.name}")

    def _strength(self, own: Effects, theirs: Effects) -> tuple[int, bool]:
        """The strength of a hit, and whether it is Magical."""
        magical = own.has("magical")
        if not magical and own.has("dulled"):
            strength = WEAK
        else:
            strength = self.printed.strength + own.total("strength")
        if strength < WEAK:
            self._capped(f"strength {strength} counts as Weak")
            strength = WEAK
        if theirs.has("sensitive"):
            self.notes.use("a3")
            return strength + 1, True
        if strength == WEAK:
            self.notes.use("weak")
        return strength, magical

    def _save(
        self,
        own: Effects,
        enemy: Combatant,
        target: Regiment,
        theirs: Effects,
        skirmish_armour: int,
    ) -> int:
        """The best save open to the target."""
        if own.has("eldritch"):
            return target.model.magic + theirs.total("magic")
        strength, magical = self._strength(own, theirs)
        armour, fixed = enemy.armour(target, theirs)
        bonus, saves = 0, []
        if self.missile and not own.has("artillery"):
            bonus = theirs.total("missile armour") + skirmish_armour
            if in_all := theirs.highest("missile total"):
                saves.append(in_all + skirmish_armour - strength)
        saves.append(armour + bonus - strength)
        if fixed > 0:
            self.notes.use("fixed-armour")
            if bonus > 0:
                self.notes.use("fixed-and-shield")
            saves += [fixed + bonus - max(strength, 0), *([] if magical else [fixed])]
        return max(saves)


def _with_spare(count: int, die: Roll) -> Tree:
    """Rolling one more die and dropping the worst has the odds of re-rolling the first miss."""
    tree: Tree = NOTHING
    for dice in range(1, count + 1):
        branches = {
            face: repeat(dice, die) if hit is NOTHING else total([hit, tree])
            for face, hit in die.branches.items()
        }
        tree = Roll(die.name, die.dice, branches, die.reroll)
    return tree


def saves_on(number: int, notes: Notes) -> frozenset[int]:
    """The faces that pass an Armour or Magic save."""
    if number > BEST_ROLL:
        notes.use("a20")
        notes.assume("cap", f"a save of more than {BEST_ROLL} counts as {BEST_ROLL}")
    return at_most(min(number, BEST_ROLL))


def best(
    attacks: list[EffectiveAttack],
    unit: Combatant,
    target: Regiment,
    worth: Callable[[EffectiveAttack], float],
) -> EffectiveAttack:
    """Of a choice of attacks, the one that does most against a target."""
    if len(attacks) == 1:
        return attacks[0]
    # Rounding lets the first listed win a tie.
    attack = max(attacks, key=lambda each: round(worth(each), 12))
    key = (attack.member.name, attacks[0].printed, target.name)
    if unit.choices.get(key) != attack.printed:
        when = f" from round {attack.number}" if key in unit.choices else ""
        written = attack.printed.written(unit.notes.book)
        sentence = (
            f"{attack.member.name} uses {written} against {target.name}{when}, as it does most"
        )
        unit.notes.assume("choice of attack", sentence)
    unit.choices[key] = attack.printed
    return attack
