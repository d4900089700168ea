"""Published prices, by size, and the rules that bind one unit. There is no formula."""

from __future__ import annotations

from warwright.core.names import counted, listed
from warwright.core.pricing.prices import Bill, NoPriceError, Price
from warwright.core.rules.book import Book, Rule
from warwright.core.rules.effects import Source
from warwright.games.aos3.units.muster import Troop
from warwright.games.aos3.units.profile import UNPAID, Profile
from warwright.games.aos3.units.words import KEYWORDS

_ENHANCEMENTS = {"trait": "command-traits", "artefact": "artefacts-of-power"}
_RULES_OF = _ENHANCEMENTS | {"legion": "legions", "command": "using-commands"}
_BOUGHT_WITH_POINTS = ("phrase", "ability", "upgrade")
"""The kinds of rule that a warscroll's price would have to cover. The rules make the rest free."""


def price(troop: Troop, book: Book) -> Price:
    profile = troop.profile
    if profile.points is None:
        raise NoPriceError(profile.design, book)
    authority = profile.design.price_authority
    bill = Bill(troop.name, troop.models)
    bill.once(counted(profile.size, "model"), profile.points, authority)
    reinforced = reinforcements(troop)
    if reinforced:
        label = f"{counted(reinforced, 'reinforcement')} of {counted(profile.size, 'model')}"
        bill.once(label, profile.points * reinforced, authority)
        bill.details["reinforcements"] = reinforced
    if troop.models % profile.size:
        paid = (reinforced + 1) * profile.size
        bill.details["under strength"] = f"the price of {paid} models is paid for {troop.models}"
    if not profile.points:
        bill.details["no price"] = _why_free(troop, book)
    if profile.roles:
        bill.details["roles"] = ", ".join(profile.roles)
    _check_size(troop, reinforced, bill)
    rules = given_rules(troop, book)
    _price_options(troop, rules, bill)
    _check_options(troop, rules, bill)
    if is_repriced(troop) or (profile.imported and troop.unit.stated is not None):
        bill.details["not checked"] = "enhancements, as its list may be of another season"
    else:
        for rule in rules:
            _check_bearer(troop, rule, bill)
        _check_enhancements(troop, rules, bill, book)
    if clash := clashing_commands(rules):
        message = f"A unit receives one command in a phase, and {troop.name} has {listed(clash)}."
        bill.problem("command-issuer", message)
    return bill.close(by_the_model=False)


def reinforcements(troop: Troop) -> int:
    return (troop.models - 1) // troop.profile.size


def is_repriced(troop: Troop) -> bool:
    """Whether a list gives a library unit another price, and so follows another season's rules."""
    profile, stated = troop.profile, troop.unit.stated
    own = (profile.points or 0) * (1 + reinforcements(troop))
    return bool(profile.design.id) and stated is not None and stated != own


def given_rules(troop: Troop, book: Book) -> list[Rule]:
    """The named rules that the unit was given, but for commands kept to certain rounds."""
    timed = {e.source for e in troop.chosen.effects if any(c.fact == "round" for c in e.when)}
    ids = (
        source.rule
        for source in troop.kit.sources
        if source.parent is None and not (source.kind == "command" and source in timed)
    )
    return [book.rules[rule] for rule in dict.fromkeys(ids) if rule]


def clashing_commands(rules: list[Rule]) -> list[str]:
    """The names of its combat phase commands, if it has more than one."""
    names = [rule.name for rule in rules if rule.numbers.get("phase") == "combat"]
    return names if len(names) > 1 else []


def _check_size(troop: Troop, reinforced: int, bill: Bill) -> None:
    profile, name = troop.profile, troop.name
    # Some factions reinforce single chariots and the like, and a catalogue does not say which.
    lone = profile.size == 1 and not (profile.imported and set(profile.roles) <= {"Battleline"})
    if profile.size == 1 and reinforced and not lone:
        bill.details["unchecked"] = "whether this single model can be reinforced"
    if lone or profile.unique:
        if reinforced:
            most = counted(profile.size, "model")
            bill.problem("unit-size", f"A unit of {name} has {most}, not {troop.models}.")
        return
    perhaps = profile.battleline_if or profile.imported or is_repriced(troop)
    allowed = 2 if "Battleline" in profile.roles or perhaps else 1
    if reinforced > allowed:
        how = "twice" if allowed == 2 else "once"
        sizes = f"to {(allowed + 1) * profile.size} models, and this unit has {troop.models}"
        bill.problem("reinforcement", f"{name} can be reinforced {how}, {sizes}.")
    elif reinforced == 2 and "Battleline" not in profile.roles:
        general = f"a {profile.battleline_if} as general, " if profile.battleline_if else ""
        bill.details["needs"] = f"{general}to be Battleline"


def _why_free(troop: Troop, book: Book) -> str:
    for payer, *others in book.rules["unique-units"].numbers["together"]:
        if troop.name in others:
            return f"it comes with {payer}, whose price covers both"
    return "its warscroll gives it 0 points"


def _is_offered(source: Source, profile: Profile) -> bool:
    """Whether the warscroll has it already, or lets the unit take it."""
    if source.rule in [rule.id for rule in (*profile.options, *profile.one_of)]:
        return True
    commanders = [each for kit in profile.command.values() for each in kit.sources]
    # A phrase adds to one of the same words, where a named rule counts once.
    named = [each.label for each in (*profile.kit.sources, *commanders) if each.rule]
    return source.label in named


def _price_options(troop: Troop, rules: list[Rule], bill: Bill) -> None:
    """Each thing that the line adds is paid for, or named as free, or named as having no price."""
    profile = troop.profile
    paid = [rule for rule in rules if "points" in rule.numbers]
    for rule in paid:
        bill.once(rule.name, rule.numbers["points"], rule.authority)
    free = [weapon.name for weapon in troop.roster.weapons if weapon.replaces]
    for key, kit in profile.command.items():
        if key != "champion" and not set(kit.sources).isdisjoint(troop.chosen.sources):
            free.append(key)
    for source in troop.chosen.sources:
        brought = any(source in kit.sources for kit in profile.command.values())
        if source.parent or brought or source.rule in [rule.id for rule in paid]:
            continue
        if source.kind not in _BOUGHT_WITH_POINTS or _is_offered(source, profile):
            free.append(source.label)
            continue
        bill.unpriced([source.label])
        if source.kind == "upgrade" and profile.design.id:
            bill.problem("unit-options", f"{troop.name} cannot take a {source.label}.")
    bill.unpriced(name for name in profile.design.ignored if UNPAID in name)
    free += [rule.name for rule in (*troop.knows, *troop.prayers)]
    if free:
        bill.details["free in this game"] = listed(list(dict.fromkeys(free)))


def _check_options(troop: Troop, rules: list[Rule], bill: Bill) -> None:
    profile, name = troop.profile, troop.name
    for problem in troop.roster.problems:
        bill.problem("unit-options", f"{name} {problem}.")
    taken = [rule.name for rule in profile.one_of if rule in rules]
    if len(taken) > 1:
        bill.problem("unit-options", f"{name} may take only one of {listed(taken)}.")


def _check_bearer(troop: Troop, rule: Rule, bill: Bill) -> None:
    broken = _RULES_OF.get(rule.kind, "unit-options")
    wanted = rule.numbers.get("for", ["Hero"] if rule.kind in _ENHANCEMENTS else [])
    if wanted and not any(map(troop.is_a, wanted)):
        message = f"{troop.name} cannot take {rule.name}, which is for: {listed(wanted, 'or')}."
        bill.problem(broken, message)
    elif rule.kind in _ENHANCEMENTS and troop.profile.unique:
        bill.problem(broken, f"{troop.name} is Unique, and cannot take {rule.name}.")
    if rule.numbers.get("command_points") and troop.is_a(KEYWORDS["Ossiarch"]):
        message = f"{rule.name} costs a command point, and an Ossiarch army has none."
        bill.problem("spending-discipline-points", message)


def _check_enhancements(troop: Troop, rules: list[Rule], bill: Bill, book: Book) -> None:
    name = troop.name
    for kind, broken in _ENHANCEMENTS.items():
        taken = [rule.name for rule in rules if rule.kind == kind]
        if len(taken) > 1:
            bill.problem(broken, f"A hero has one {kind} at most, and {name} has {listed(taken)}.")
    of_legion = [r for r in rules if r.kind == "legion" or "legion" in r.numbers]
    legions = list(dict.fromkeys(rule.numbers.get("legion", rule.id) for rule in of_legion))
    if len(legions) > 1:
        names = listed([book.rules[legion].name for legion in legions])
        bill.problem("legions", f"An army is of one legion, and {name} has rules of {names}.")
    if of_legion and not troop.is_a(KEYWORDS["Ossiarch"]):
        bill.problem("legions", f"Only Ossiarch Bonereapers join a legion, and {name} is not one.")
    for rule in of_legion:
        if troop.foreign and rule.kind != "legion":
            bill.problem("legions", f"{name} keeps its own legion, so cannot take {rule.name}.")
    for rule in rules:
        if len(legions) == 1 and rule.kind == "trait" and "legion" not in rule.numbers:
            legion = book.rules[legions[0]].name
            message = f"A general of the {legion} must have that legion's trait, not {rule.name}."
            bill.problem("command-traits", message)
