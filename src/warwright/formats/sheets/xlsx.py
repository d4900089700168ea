"""What calamine does not tell of an xlsx file: its size, and its odd cells and rows."""

from __future__ import annotations

import posixpath
import re
from functools import lru_cache

from lxml import etree

from warwright.formats.containers import parse_xml
from warwright.formats.sheets.grid import UNSAVED, Marks, SizeBudget, TabDetails, error_cell

BOOK = "xl/workbook.xml"

_LINKS = "xl/_rels/workbook.xml.rels"
_STYLES = "xl/styles.xml"
_STRINGS = "xl/sharedStrings.xml"
_FAR_CELL = re.compile(rb'<c r="(?=[A-Z]{3}|[A-Z]+\d{6})([A-Z]{1,3})(\d{1,9})"[^<>/]*><[vfi]')
_LITERALS = re.compile(r'"[^"]*"|\[[^\]]*\]|\\.')


def read_details(parts: dict[str, bytes], place: str) -> tuple[dict[str, TabDetails], set[str]]:
    """Each tab's details, and the parts that were found safe to read."""
    book = parse_xml(parts[BOOK], place)
    links = parse_xml(parts[_LINKS], place)
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    # Programs that write formulas without working them out save 0, and ask for a recalculation.
    is_stale = any(c.get("fullCalcOnLoad") in ("1", "true") for c in book.iter("{*}calcPr"))
    lengths = _string_lengths(parts, place)
    orders = _date_orders(parts, place)
    budget = SizeBudget(place)
    tabs: dict[str, TabDetails] = {}
    safe = {BOOK, _LINKS, _STYLES, _STRINGS, "_rels/.rels"}
    for tab in book.iter("{*}sheet"):
        budget.next_tab()
        link = next((value for key, value in tab.items() if str(key).endswith("}id")), "")
        path = posixpath.normpath(posixpath.join("/xl", targets[str(link)])).lstrip("/")
        if path in safe:
            raise ValueError  # No spreadsheet shows one part as two tabs.
        safe.add(path)
        if far := _FAR_CELL.search(parts[path]):
            # A stray cell comes last, and a long tab takes seconds to walk.
            budget.reach(int(far[2]), _column(far[1].decode()))
        root = parse_xml(parts[path], place)
        tabs[tab.get("name", "")] = _tab_details(root, budget, lengths, orders, is_stale)
    return tabs, safe


def _string_lengths(parts: dict[str, bytes], place: str) -> list[int]:
    if _STRINGS not in parts:
        return []
    root = parse_xml(parts[_STRINGS], place)
    if int(root.get("uniqueCount", "0")) > len(parts[_STRINGS]):
        raise ValueError  # calamine would allocate memory for them all.
    return [sum(map(len, string.itertext())) for string in root.iter("{*}si")]


def _date_orders(parts: dict[str, bytes], place: str) -> dict[str | None, bool]:
    """By style: whether the day comes first. Built-in formats follow the reader's country."""
    if _STYLES not in parts:
        return {}
    root = parse_xml(parts[_STYLES], place)
    orders = {}
    for form in root.iter("{*}numFmt"):
        code = _LITERALS.sub("", form.get("formatCode", "")[:255]).lower().lstrip()
        if "d" in code and "m" in code and not code.startswith("y"):
            orders[form.get("numFmtId")] = code.index("d") < code.index("m")
    forms = [style.get("numFmtId") for style in root.iterfind("{*}cellXfs/{*}xf")]
    return {str(n): orders[form] for n, form in enumerate(forms) if form in orders}


def _tab_details(
    root: etree._Element,
    budget: SizeBudget,
    lengths: list[int],
    orders: dict[str | None, bool],
    is_stale: bool,
) -> TabDetails:
    marks: Marks = {}
    hidden = []
    formulas = {formula.getparent() for formula in root.iter("{*}f")}
    row = column = bottom = right = 0
    for node in root.iter("{*}row", "{*}c"):
        reference = node.get("r")
        if node.tag.endswith("w"):
            row, column = int(reference) if reference else row + 1, 0
            if node.get("hidden") in ("1", "true"):
                hidden.append(range(row, row + 1))
            continue
        if reference:
            name = reference.rstrip("0123456789")
            row, column = int(reference[len(name) :]), _column(name)
        else:
            column += 1
        if not len(node):
            continue  # Formatting alone, which may run to the edge of the sheet.
        if row > bottom or column > right:
            bottom, right = max(bottom, row), max(right, column)
            budget.reach(bottom, right)
        kind = node.get("t")
        if kind == "s":
            # Each cell gets its own copy of a shared string.
            budget.write(sum(lengths[int(value.text or 0)] for value in node.iter("{*}v")))
        elif kind == "e":
            marks[row, column] = error_cell(node.findtext("{*}v") or "")
        elif node in formulas and _is_unsaved(node.findtext("{*}v"), kind, is_stale):
            marks[row, column] = UNSAVED
        elif orders and node.get("s") in orders:
            marks[row, column] = orders[node.get("s")]
    return TabDetails(marks, hidden, merged=[])  # calamine tells of those.


def _is_unsaved(value: str | None, kind: str | None, is_stale: bool) -> bool:
    return value is None or (not value and kind != "str") or (is_stale and value in ("", "0"))


@lru_cache(maxsize=1024)
def _column(name: str) -> int:
    if not re.fullmatch("[A-Za-z]{1,3}", name):
        raise ValueError
    return sum((ord(letter) - 64) * 26**n for n, letter in enumerate(reversed(name.upper())))
