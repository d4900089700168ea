"""Which model of a unit carries which weapons."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from warwright.core.names import counted, fold, listed
from warwright.core.rules.options import Options
from warwright.games.aos3.units.warscroll import Warscroll
from warwright.games.aos3.units.weapons import Weapon

ModelWeapons: TypeAlias = tuple[Weapon, ...]


class Armament(NamedTuple):
    models: tuple[ModelWeapons, ...]
    """Front to back. Casualties come off the back, so champions and special weapons fall last."""
    defaults: tuple[str, ...]
    """The weapons that it has because no other was chosen."""
    problems: tuple[str, ...]

    @property
    def weapons(self) -> ModelWeapons:
        return tuple(dict.fromkeys(weapon for arms in reversed(self.models) for weapon in arms))


def choose_weapons(
    warscroll: Warscroll, models: int, options: Options, *, champion: bool
) -> Armament:
    written = [fold(option) for option in options.left()]
    armament = _as_written(warscroll, models)
    if champion:
        armament.insert(0, armament.pop())
    defaults: list[str] = []
    problems: list[str] = []
    for basic in warscroll.weapons:
        others = [weapon for weapon in warscroll.weapons if weapon.replaces == basic.name]
        if not others:
            continue
        whole = [basic, *(weapon for weapon in others if not (weapon.one_in or weapon.champion))]
        chosen = _named_weapons(whole, warscroll, options, written)
        for_champion = _named_weapons(
            [w for w in others if w.champion], warscroll, options, written
        )
        for rivals in (chosen, for_champion):
            if len(rivals) > 1:
                problems.append(f"may take only one of {listed([w.name for w in rivals])}")
        if len(whole) > 1 and not chosen:
            defaults.append(basic.name)
        # Special weapons go to the front, and to the champion only if nobody else is left.
        bearers = [i for i in (*range(champion, models), *range(champion)) if basic in armament[i]]
        swaps = dict.fromkeys(bearers, chosen[-1] if chosen else basic)
        for weapon in others:
            if weapon.one_in:
                count = _special_count(weapon, warscroll, models, options, problems)
                swaps.update(dict.fromkeys(bearers[:count], weapon))
                bearers = bearers[count:]
        if for_champion:
            swaps[0] = for_champion[-1]
            if not champion:
                problems.append(f"needs a champion to carry the {for_champion[-1].name}")
        for index, weapon in swaps.items():
            armament[index] = tuple(weapon if w is basic else w for w in armament[index])
    for weapon in warscroll.weapons:
        if weapon.along:
            armament = [
                (*arms, weapon) if any(held.name == weapon.along for held in arms) else arms
                for arms in armament
            ]
    return Armament(tuple(armament), tuple(defaults), tuple(problems))


def _as_written(warscroll: Warscroll, models: int) -> list[ModelWeapons]:
    """Each model's weapons before options. Missile and melee weapons are each dealt out in turn."""
    block: list[ModelWeapons] = [()] * warscroll.size
    dealt = {True: 0, False: 0}
    for weapon in warscroll.weapons:
        if weapon.replaces or weapon.along:
            continue
        for _ in range(weapon.models or warscroll.size):
            block[dealt[weapon.missile] % warscroll.size] += (weapon,)
            dealt[weapon.missile] += 1
    alike = Counter(block)
    block.reverse()
    block.sort(key=alike.__getitem__)
    if models <= warscroll.size:
        return block[:models]
    whole, more = divmod(models, warscroll.size)
    return [arms for arms in block for _ in range(whole)] + block[warscroll.size - more :]


def names_of(weapon: Weapon, warscroll: Warscroll) -> list[str]:
    """Its name and aliases, and its last word unless another weapon ends alike."""
    endings = [fold(other.name.split()[-1]) for other in warscroll.weapons if other.name]
    last = weapon.name.split()[-1:]
    return [weapon.name, *weapon.aliases, *(w for w in last if endings.count(fold(w)) == 1)]


def _named_weapons(
    weapons: Sequence[Weapon], warscroll: Warscroll, options: Options, written: list[str]
) -> list[Weapon]:
    """Those of the weapons that the unit's line names, in the order of the line."""
    places = {}
    for weapon in weapons:
        names = names_of(weapon, warscroll)
        if options.take("|".join(names)):
            folded = set(map(fold, names))
            places[weapon] = max((n for n, w in enumerate(written) if w in folded), default=0)
    return sorted(places, key=places.__getitem__)


def _special_count(
    weapon: Weapon, warscroll: Warscroll, models: int, options: Options, problems: list[str]
) -> int:
    """The number in "2 greatblades", or for "greatblade" as many as the unit may have."""
    names = names_of(weapon, warscroll)
    allowed = models // (weapon.one_in or 1) * weapon.up_to
    named = options.take("|".join(names))
    count = options.number("|".join(f"2 {name}" for name in names), 0, models)
    if count is None:
        count = max(allowed, 1) if named else 0
    if count > allowed:
        problems.append(
            f"may give the {weapon.name} to {weapon.share}, "
            f"which is {counted(allowed, 'model')} here and not {count}"
        )
    return count
