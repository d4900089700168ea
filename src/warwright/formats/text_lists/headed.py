"""Warscroll Builder and the Age of Sigmar app: headings, "10 x Name (250)*" and "- option"."""

from __future__ import annotations

import re

from warwright.core.armies.imported import Roster, TextLine
from warwright.core.errors import quoted
from warwright.core.names import spelling
from warwright.formats.text_lists.builder import (
    AGE_OF_SIGMAR,
    EntryBuilder,
    RosterBuilder,
    first_list,
    label_of,
)
from warwright.formats.text_lists.lines import (
    POINTS,
    amount,
    labelled,
    numbered,
    pattern,
)

_UNIT = pattern(
    rf"(?:(\d{{1,4}}) ?x ?)?([^-*].*?) ?\( ?{POINTS} ?\) ?(\*{{0,20}})(?: ?in ([^()]{{1,80}}))?"
)
_ROLE = pattern(
    r"leaders?|heroe?s?|battlelines?|units?|others?|behemoths?|artillery|warmachines?|allies"
    r"|(?:warscroll)?battalions?|(?:faction)?terrain(?:features?)?|scenery|invocations?"
    r"|endlessspells?(?:and)?(?:invocations?)?(?:terrain)?(?:commandpoints|cps)?"
    r"|regiments?ofrenown|generalsregiment|regiment\d+|auxiliar(?:yunits?|ies)"
)
_BATTALIONS = "Core Battalion"
_ENHANCEMENTS = "Additional Enhancement"
_FOOT = "Total"
_SECTIONS = {
    spelling(name) + plural: name for name in (_BATTALIONS, _ENHANCEMENTS) for plural in ("", "s")
}
_TALLY = pattern(
    r"(?:wounds|drops|allies|leaders|battlelines?|behemoths|artillery|artefacts|reinforced units"
    r"|extra command points|endless spells(?: & invocations)?) ?: ?\d"
)
_SIGNED = pattern(r"(?:(?:in)?valid ?: ?)?created with warhammer age of sigmar.*")
_APP_NOISE = pattern(rf"{_SIGNED.pattern}|app ?: ?v?\d.*")
_FOURTH = pattern(r"general'?s regiment")
# The PDF prints Move, Save, Wounds and Bravery beside each unit, and they are copied with it.
_CELL = r"""(?:[mswb*]|(?:\d?d\d\+?)?\d{0,2}(?:"|''|\+|\*)?|-)"""
_STATS = pattern(rf"{_CELL}(?: {_CELL}){{0,3}}")
_THIRD = pattern(r"[- ]*(?:grand strateg|core battalion|reinforced|additional enhancement|drops)")
_SECOND = pattern(r"extra command point|/ ?(?:command points|cps)$")


def read_app(lines: list[TextLine]) -> Roster | None:
    """The app's later layouts, which differ in their dashes, counts and brackets."""
    is_fourth = any(_FOURTH.fullmatch(line.text) for line in lines)
    is_app = any(label_of(line) == "armyfaction" or _SIGNED.match(line.text) for line in lines)
    if not (is_app or is_fourth) or not any(map(_is_unit, lines)):
        return None
    # The app came out with the 3rd edition, so none of its lists is older.
    edition = 4 if is_fourth else 3
    return _read(lines, _APP_NOISE).roster(AGE_OF_SIGMAR, "Age of Sigmar app", edition)


def read_warscroll_builder(lines: list[TextLine]) -> Roster | None:
    """Warscroll Builder's text, and the same list copied out of its PDF."""
    # Players often leave out the lines above the first heading.
    is_headed = any(label_of(line) == "allegiance" or _is_role(line) for line in lines)
    if not is_headed or not any(map(_is_unit, lines)):
        return None
    return _read(lines, _STATS).roster(AGE_OF_SIGMAR, "Warscroll Builder", _edition(lines))


def _edition(lines: list[TextLine]) -> int | None:
    if any(_THIRD.match(line.text) for line in lines):
        return 3
    return 2 if any(_SECOND.search(line.text) for line in lines) else None


def _is_unit(line: TextLine) -> bool:
    return bool(_UNIT.fullmatch(line.text))


def _is_role(line: TextLine) -> bool:
    return bool(_ROLE.fullmatch(spelling(line.text))) and not line.text.startswith("-")


def _read(lines: list[TextLine], noise: re.Pattern[str]) -> RosterBuilder:
    """`noise` matches the lines that this builder prints and that say nothing about the list."""
    above, body, below = first_list(lines)
    reader = _HeadedReader()
    builder = reader.builder
    builder.unread += filter(_is_unit, above)
    for line in body:
        if not noise.fullmatch(line.text) and not reader.take(line):
            builder.unread.append(line)
            reader.item = None  # It may be a damaged unit, whose options are not the last one's.
    builder.unread += below
    reader.name_battalions()
    return builder


class _HeadedReader:
    def __init__(self) -> None:
        self.builder = RosterBuilder()
        self.item: EntryBuilder | None = None
        self._section = ""
        self._by_stars: dict[str, str] = {}
        self._seen: dict[str, int] = {}

    def take(self, line: TextLine) -> bool:
        """Whether the line was understood."""
        text = line.text
        if self.builder.take_total(text):
            self._section, self.item = _FOOT, None
        elif _TALLY.match(text):
            pass
        elif section := _SECTIONS.get(spelling(text)):
            self._section, self.item = section, None
        elif _is_role(line):
            self._section, self.item = text.strip(":*# "), None
        elif self._section == _FOOT:
            return False
        elif found := _UNIT.fullmatch(text):
            count, name, points, stars, battalion = found.groups()
            models = int(count) if count else None
            role = "" if self._section in _SECTIONS.values() else self._section
            battalion = battalion or stars
            self.item = EntryBuilder(name, line.place, amount(points), models, role, battalion)
            self.builder.entries.append(self.item)
        elif self._section == _BATTALIONS and not self.item:
            return self._battalion(text)
        else:
            return self._detail(text)
        return True

    def _detail(self, text: str) -> bool:
        label, value = labelled(text)
        if self.item and text.startswith("-"):
            self.item.add(text)
        elif self._section == _ENHANCEMENTS:
            self.builder.choices.append((label or _ENHANCEMENTS, value))
        elif label and not self._section and not self.builder.entries:
            self.builder.set_labelled(label, value)
        else:
            return False
        return True

    def _battalion(self, text: str) -> bool:
        bare = text.lstrip("- ")
        stars = bare[: len(bare) - len(bare.lstrip("*"))]
        name, _, bonus = bare.lstrip("* ").partition(" - ")
        is_named = any(
            item.battalion.casefold() == name.casefold() for item in self.builder.entries
        )
        if not (stars or is_named) and self._by_stars and text.startswith("-"):
            bonus = bare
        elif stars in self._by_stars or not (is_named or text.startswith(("*", "-"))):
            return False
        else:
            name = numbered(name, self._seen)
            self.builder.choices.append((_BATTALIONS, name))
            if stars:
                self._by_stars[stars] = name
        if bonus:
            self.builder.choices.append(("Battalion Bonus", bonus))
        return True

    def name_battalions(self) -> None:
        """Replace each unit's stars with the battalion that the foot of the list gives for them."""
        for item in self.builder.entries:
            if not item.battalion.startswith("*"):
                continue
            stars, item.battalion = item.battalion, self._by_stars.get(item.battalion, "")
            if not item.battalion:
                cause = f"{quoted(item.name)} is marked {stars}, but no core battalion is"
                self.builder.warnings.append(f"{item.place}: {cause}.")
