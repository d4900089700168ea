"""The rules in force on a unit at one moment, given how both sides stand."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from math import ceil

from warwright.combat.attack import FACES
from warwright.core.names import fold
from warwright.core.rules.book import Rule
from warwright.core.rules.effects import Effect, Effects, Facts, Kit, Source
from warwright.dice.notation import D6, TWO_D6, Dice
from warwright.dice.rolls import NOTHING, Roll, Tree
from warwright.games.aos3.combat.combatant import Combatant, Moment
from warwright.games.aos3.combat.wounds import may_guard
from warwright.games.aos3.units.keywords import (
    IN_COVER,
    THOSE,
    Nearness,
    answers,
    fits,
    is_measured,
    nearness,
    passing_keywords,
)
from warwright.games.aos3.units.muster import MusteredUnit
from warwright.games.aos3.units.weapons import Weapon
from warwright.games.aos3.units.words import (
    AURA,
    CONDITIONS,
    DAMAGE_BONUSES,
    ENEMY,
    KEYWORDS,
    REACHES,
)

IN_COMBAT = 3
"""Inches."""

_FAR = 1000
_VENOMS = {"venom": "mortal wounds instead", "more venom": "mortal wounds"}
_FOLDED_KEYWORDS = {short: fold(keyword) for short, keyword in KEYWORDS.items()}
_FACTIONS = {_FOLDED_KEYWORDS["Ossiarch"], _FOLDED_KEYWORDS["Freeguild"]}


class RuleContext:
    """Answers what a rule may ask about one side. A battle has a subclass that measures the table.

    Methods take the index of a member. Without one they mean the exposed member, which is the one
    that attacks fall on.
    """

    def __init__(
        self,
        unit: Combatant,
        enemy: Combatant | None,
        moment: Moment,
        wounds: int | None = None,
        statuses: int = 0,
        *enemy_counts: int,
    ) -> None:
        """The numbers are what each side's `StateReader` read. Without them, a side is as given."""
        self.unit = unit
        self.notes = unit.notes
        self.moment = moment
        self._enemy = enemy
        wounds = unit.track.start if wounds is None else wounds
        self._counts = wounds, statuses
        self._enemy_counts = enemy_counts or (enemy.track.start if enemy else 0, 0)
        self._state = unit.at(wounds)
        self.exposed: int = self._state.exposed(unit.track)
        self.standing = [index for index in range(len(unit.pools)) if self.models(index)]
        self.statuses = unit.status_facts(statuses)
        self._known: dict[int, tuple[Kit, dict[str, int]]] = {}

    @cached_property
    def foe(self) -> RuleContext:
        """The enemy's context at the same moment."""
        assert self._enemy is not None
        return RuleContext(self._enemy, self.unit, self.moment, *self._enemy_counts, *self._counts)

    def after_losing(self, models: int) -> RuleContext:
        """The same moment, with so many of the exposed member's models slain."""
        left = self._counts[0] - models * self.member.wounds
        return RuleContext(self.unit, self._enemy, self.moment, left, 0, *self._enemy_counts)

    @property
    def member(self) -> MusteredUnit:
        return self.unit.members[self.exposed]

    def models(self, index: int | None = None) -> int:
        return int(self._state.models(self.unit.pools[self.exposed if index is None else index]))

    def suffered(self, index: int) -> int:
        """The wounds on a member's wounded model."""
        pool = self.unit.pools[index]
        return int(-self._state.wounds(pool) % pool.wounds)

    def column(self, index: int) -> int:
        """Where a member's wounded model is on its damage table."""
        if column := self.unit.members[index].warscroll.column(self.suffered(index)):
            self.notes.use("damage-tables")
        return column

    def enemies_near(self, weapon: Weapon, at_most: int) -> int:
        """The enemy models that a weapon counts. Off the table, `at_most` are near enough."""
        near = "all the target's models are" if weapon.missile else "the target's front rank is"
        self.notes.assume(weapon.name, f"{near} near enough to be counted")
        return min(self.foe.models(), at_most)

    def charge_roll(self, index: int) -> Dice:
        member = self.unit.members[index]
        if member.charge_roll is None:
            self.notes.assume("charge roll", f'2D6 for {member.name}; "charge roll 9" fixes it')
        return TWO_D6 if member.charge_roll is None else Dice(plus=member.charge_roll)

    def casting_rolls(self, index: int, spell: Rule, *, modified: bool) -> list[int]:
        """The roll of each throw of the dice that would have cast a spell or answered a prayer."""
        self.notes.assume(spell.name, "its roll was any that succeeds, with no re-roll")
        is_prayer = spell.kind == "prayer"
        bonus = self.effects(index).total("chant" if is_prayer else "cast")
        throws = list(FACES) if is_prayer else [a + b for a in FACES for b in FACES]
        # The lowest throw always fails.
        needs = min(max(spell.numbers["casting_value"] - bonus, throws[0] + 1), throws[-1])
        return [throw + bonus * modified for throw in throws if throw >= needs]

    def jam(self, index: int) -> Tree:
        """What comes of a volley that jams."""
        if self.unit.fighting:
            self.notes.ignore(self.unit.members[index].name, "The mortal wound of a jam")
        return NOTHING

    def effects(self, index: int | None = None, **facts: int) -> Effects:
        """What is in force on a member's models as a whole."""
        kit, known = self._kit(self.exposed if index is None else index)
        return self.unit.effects(kit, known | facts)

    def given(self, facts: Facts) -> Effects:
        return self.effects(None, **facts)

    def reads_target_wounds(self, index: int) -> bool:
        """Whether its damage may depend on its target's Wounds. If not, targets share an attack."""
        kit = self._kit(index)[0]
        return kit.says("damage by wounds") or kit.says("damage dice")

    def rolls_for_damage(self, index: int, weapon: Weapon) -> bool:
        """Whether a die decides if an attack with this weapon does more damage."""
        return any(
            effect.part in (None, weapon.name) and _waits_for_die(effect)
            for effect in self._kit(index)[0].effects
            if effect.word in DAMAGE_BONUSES
        )

    def weapon_effects(
        self, index: int, weapon: Weapon, *, champion: bool, die: int = 0
    ) -> Effects:
        """`die` is the face of an attack's roll for more damage, if it makes one."""
        kit, facts = self._kit(index)
        if die:
            effects = (e for e in kit.effects if e.word in DAMAGE_BONUSES or not _waits_for_die(e))
            kit, facts = Kit((), tuple(effects)), facts | {"die": die}
        facts = facts | {"rider": not weapon.mount, "mount": weapon.mount, "champion": champion}
        facts |= weapon.named_by(c.fact for effect in kit.effects for c in effect.when)
        if faces := self._mortals_sooner(kit, facts, weapon):
            kit = Kit((), tuple(_sooner(e, faces) if _is_poison(e) else e for e in kit.effects))
        if facts.get("shield"):
            facts["shield"] = self.unit.effects(kit, facts, weapon.name).has("shield")
        own = self.unit.effects(kit, facts, weapon.name)
        if any(e.word in _VENOMS for roll in ("hit", "wound") for e in own.triggers(roll)):
            usual = weapon.columns[self.column(index)].damage
            damage = max(own.each("set damage"), key=lambda dice: dice.mean, default=usual)
            damage += own.dice("damage")
            kit = Kit((), tuple(e for each in kit.effects for e in _as_mortals(each, damage, own)))
            own = self.unit.effects(kit, facts, weapon.name)
        extra_hits = [e for e in own.triggers("hit") if e.word == "hits" and e.part]
        if extra_hits and (sooner := own.highest("hits sooner")):
            effects = (_sooner(e, sooner) if e in extra_hits else e for e in kit.effects)
            own = self.unit.effects(Kit((), tuple(effects)), facts, weapon.name)
        return own

    def _mortals_sooner(self, kit: Kit, facts: Facts, weapon: Weapon) -> int:
        if not (kit.says("mortals sooner") and any(map(_is_poison, kit.effects))):
            return 0
        return self.unit.effects(kit, facts, weapon.name).highest("mortals sooner") or 0

    def each_rule(
        self,
        index: int,
        word: str,
        outcome: Callable[[Dice], Tree],
        *,
        one_die: bool = False,
        part: str | None = None,
    ) -> Iterator[tuple[Source, Tree]]:
        """A tree for each rule with this word: any "on a roll of" die, and then its `outcome`.

        With `one_die` all the rules share one die, and each face gives the best of them.
        With `part`, only that weapon's rules count.
        """
        kit, facts = self._kit(index)
        groups: dict[Source | None, list[Effect]] = {}
        for effect in kit.effects:
            if effect.word == word and part in (None, effect.part):
                groups.setdefault(None if one_die else effect.source, []).append(effect)
        for group in groups.values():
            each = Kit((), tuple(group))
            found = (self.unit.effects(each, facts | {"die": face}).each(word) for face in FACES)
            amounts = [max(a, key=lambda dice: dice.mean, default=None) for a in found]
            trees = {dice: NOTHING if dice is None else outcome(dice) for dice in set(amounts)}
            branches = {face: trees[dice] for face, dice in zip(FACES, amounts, strict=True)}
            tree = Roll(group[0].source.label, D6, branches) if len(trees) > 1 else branches[6]
            if tree is not NOTHING:
                yield group[0].source, tree

    def _kit(self, index: int) -> tuple[Kit, dict[str, int]]:
        """A member's own effects and the auras on it, and the facts that their prefixes ask."""
        if index not in self._known:
            effects = [
                e for e in self.unit.members[index].kit.effects if aura_prefix_index(e) is None
            ]
            if self.unit.fighting and self.moment.active is self.unit.side:
                # In its own turn it is not shooting at a charger, so it has no penalty for that.
                effects = [effect for effect in effects if effect.word != "unleashing"]
            givers = [
                (self, AURA),
                *((RuleContext(a, None, self.moment), AURA) for a in self.unit.allies),
            ]
            if self._enemy:
                givers.append((self.foe, ENEMY))
                givers += [
                    (RuleContext(a, self.unit, self.moment), ENEMY) for a in self._enemy.allies
                ]
            passed = [
                effect
                for giver, prefix in givers
                for effect in giver._auras(prefix, index if giver is self else None)
            ]
            kit = Kit((), (*effects, *passed))
            kit = kit.once_each() if passed else kit
            self._known[index] = kit, self._with_conditions(index, kit)
        return self._known[index]

    def _auras(self, prefix: str, receiver: int | None) -> Iterator[Effect]:
        """What its members now give to friends or to enemies. `receiver` is one of themselves."""
        for index in self.standing:
            for effect in self.unit.members[index].kit.effects:
                at = aura_prefix_index(effect)
                if at is None:
                    continue
                passing = effect.when[at]
                reach = REACHES[passing.fact]
                if reach.hostile != (prefix == ENEMY) or (reach.others and index == receiver):
                    continue
                if reach.hostile and not self._enemy_is_within(passing.high):
                    continue
                if reach.by_model:
                    self.notes.assume(effect.source.label, "every attacking model is in its range")
                facts = self._facts(index) if at else {}
                if all(condition.holds(facts) for condition in effect.when[:at]):
                    yield effect._replace(when=effect.when[at + 1 :])

    def _enemy_is_within(self, inches: int) -> bool:
        situation = self.unit.situation
        usual = _FAR if situation.missile else 0
        return (usual if situation.distance is None else situation.distance) <= inches

    def _is_near(self, index: int, near: Nearness) -> bool:
        """All the friends that are named are near, and no terrain or objective is."""
        if near.of.endswith("enemy"):
            if not (self._enemy and self._enemy_is_within(near.inches)):
                return False
            foe, is_other = self.foe, near.of == "other enemy"
            found = [foe._keywords(n) for n in foe.standing if not (is_other and n == foe.exposed)]
            found += [_as_listed(m) for ally in foe.unit.allies for m in ally.members if is_other]
        elif near.of in ("friend", "other friend"):
            own = [n for n in self.standing if n != index or (near.of == "friend" and near.wanted)]
            found = [self._keywords(n) for n in own]
            found += [_as_listed(m) for ally in self.unit.allies for m in ally.members]
        else:
            return False
        return sum(fits(each, near.wanted) for each in found) >= near.least

    def _keywords(self, index: int) -> frozenset[str]:
        charging = bool(self.unit.timing(self.moment).get("charging"))
        now = passing_keywords(self.models(index), self.suffered(index) > 0, charging)
        return self.unit.members[index].known_as | now

    def _stands(self, index: int, fact: str) -> bool:
        """A fact that a battle would measure. A line can only say that a unit is in cover."""
        if near := nearness(fact):
            return self._is_near(index, near)
        states = {IN_COVER: ("cover", "garrison"), "in a garrison": ("garrison",)}.get(fact, ())
        return any(map(self.unit.members[index].kit.holds, states))

    def _facts(self, index: int) -> dict[str, int]:
        unit = self.unit
        member, distance = unit.members[index], unit.situation.distance
        usual = _FAR if unit.situation.missile else IN_COMBAT
        facts = unit.timing(self.moment) | self.statuses
        facts |= {
            "models": self.models(index),
            "wounds": member.wounds,
            "suffered": self.suffered(index),
            "hurt": self.suffered(index) > 0,
            "champion": member.champion,
            "charged with": (member.charge_roll or 0) if facts.get("charging") else 0,
            "distance": usual if distance is None else ceil(distance),
        }
        # There is only one enemy, so any rule has picked it. All its models are equally far away.
        facts |= {"chosen": True, "farthest": facts["distance"], "in combat": unit.fighting}
        sides = [unit, *unit.allies, *([self._enemy, *self._enemy.allies] if self._enemy else [])]
        asked = [fact for side in sides for fact in side.asked]
        facts |= keyword_facts("as", member, asked)
        if "battle round" in asked:
            facts["battle round"] = _battle_round(sides)
        facts |= {fact: self._stands(index, fact) for fact in filter(is_measured, asked)}
        if self._enemy:
            for fact in (each for each in asked if each.startswith(THOSE)):
                facts[fact] = self.foe._stands(self.foe.exposed, fact.removeprefix(THOSE))
            facts |= keyword_facts("against", self.foe.member, asked)
            facts["target models"] = theirs = self.foe.models()
            facts["outnumbering"] = facts["models"] > theirs
            facts["outnumbered"] = facts["models"] < theirs
            facts["target hurt"] = self.foe.suffered(self.foe.exposed) > 0
        return facts

    def _with_conditions(self, index: int, kit: Kit) -> dict[str, int]:
        facts = self._facts(index)
        member = self.unit.members[index]
        asked = {condition.fact for effect in kit.effects for condition in effect.when}
        if "roared" in asked:
            asked.add("no commands")
        if "led" in asked:
            asked |= {"near hero", "near Hekatos"}
        # Being calm waits for other conditions, so it is settled after them.
        for words in (CONDITIONS - {"calm"}, {"calm"}):
            effects = self.unit.effects(kit, facts)
            for word in asked.intersection(words):
                facts[word] = facts.get(word) or _holds(word, effects, facts)
            facts["near hero"] = facts.get("near hero") or self._has_hero(member)
            near = facts["near hero"] or facts.get("near Hekatos", False)
            facts["led"] = near or member.is_a("Hekatos")
        facts["roared"] = facts.get("roared", 0) or facts.get("no commands", 0)
        return facts

    def _has_hero(self, member: MusteredUnit) -> bool:
        """Whether a hero of the member's own faction is with it. A hero is near himself."""
        friends = [self.unit.members[index] for index in self.standing]
        friends += [friend for ally in self.unit.allies for friend in ally.members]
        return any(is_hero_of(one, member) for one in friends)


def _as_listed(member: MusteredUnit) -> frozenset[str]:
    return member.known_as | passing_keywords(member.models, False, False)


def _battle_round(sides: Sequence[Combatant]) -> int:
    """Any one line gives it for all. Without it, the rules that ask for it are named."""
    members, notes = [member for side in sides for member in side.members], sides[0].notes
    given = max(member.battle_round for member in members)
    if given and sides[0].fighting:
        notes.assume("battle round", f"the whole fight is in battle round {given}")
    for member in () if given else members:
        for effect in member.kit.effects:
            if any(condition.fact == "battle round" for condition in effect.when):
                notes.ignore(member.name, f'{effect.source.label}, without "battle round 3"')
    return given


def is_hero_of(hero: MusteredUnit, mustered: MusteredUnit) -> bool:
    """Whether `hero` is a Hero of the faction that the other unit belongs to."""
    return (
        _FOLDED_KEYWORDS["Hero"] in hero.keywords and mustered.keywords & _FACTIONS <= hero.keywords
    )


def keyword_facts(prefix: str, mustered: MusteredUnit, asked: Iterable[str] = ()) -> dict[str, int]:
    """The facts "as Hero" and the like, or "against Hero", and those `asked` of other keywords."""
    facts: dict[str, int] = {
        f"{prefix} {short}": word in mustered.keywords for short, word in _FOLDED_KEYWORDS.items()
    }
    for fact in asked:
        if fact.startswith(f"{prefix}:"):
            stats = {"wounds": mustered.wounds, "save": mustered.warscroll.save[0]}
            facts[fact] = answers(fact.partition(":")[2], mustered.known_as, stats)
    return facts


def bodyguard_needs(
    guard: MusteredUnit,
    guards: Callable[[Facts], Effects],
    hero: MusteredUnit,
    its_own: Callable[[Facts], Effects],
    asked: Sequence[str],
) -> int:
    """The roll on which one unit takes another's wounds by a rule of either, or 0.

    Each function gives that unit's effects, with some facts about the other.
    """
    rolls = [its_own(keyword_facts("guarded by", guard, asked)).lowest("guarded")]
    if may_guard(guard, hero):
        rolls.append(guards(keyword_facts("guarding", hero, asked)).lowest("bodyguard"))
    return min(filter(None, rolls), default=0)


def _waits_for_die(effect: Effect) -> bool:
    return any(condition.fact == "die" for condition in effect.when)


def _holds(word: str, effects: Effects, facts: Facts) -> bool:
    return (word != "charged" or facts["round"] == 1) and effects.has(word)


def aura_prefix_index(effect: Effect) -> int | None:
    """The index of "aura:" or "enemy:" among an effect's prefixes, if it has either."""
    for at, condition in enumerate(effect.when):
        if condition.fact in REACHES:
            return at
    return None


def _as_mortals(effect: Effect, damage: Dice, own: Effects) -> list[Effect]:
    """An effect that deals a weapon's Damage as mortal wounds, with that Damage filled in."""
    if effect.word not in _VENOMS:
        return [effect]
    effect = effect._replace(word=_VENOMS[effect.word], amount=damage)
    if not (effect.trigger and _is_poison(effect)):
        return [effect]
    usual, six = _sooner(effect, own.highest("venom sooner") or 0), effect.trigger._replace(low=6)
    more = own.highest("stronger venom")
    # The two are of one rule, so a six sets off both.
    return [usual, effect._replace(amount=Dice(plus=more), trigger=six)] if more else [usual]


def _is_poison(effect: Effect) -> bool:
    """Whether a hit roll sets it off, and it then deals mortal wounds in place of the attack."""
    on_a_hit = effect.trigger is not None and effect.trigger.roll == "hit"
    return on_a_hit and effect.word == "mortal wounds instead"


def _sooner(effect: Effect, faces: int) -> Effect:
    """The effect, triggered by so many lower faces as well."""
    assert effect.trigger is not None
    return effect._replace(trigger=effect.trigger._replace(low=effect.trigger.low - faces))
