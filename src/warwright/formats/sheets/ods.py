"""What calamine does not tell of an ods file: its size, and its odd cells and rows."""

from __future__ import annotations

from lxml import etree

from warwright.formats.containers import parse_xml
from warwright.formats.sheets.grid import UNSAVED, Fault, Marks, SizeBudget, TabDetails, error_cell

MEDIA_TYPE = b"application/vnd.oasis.opendocument.spreadsheet"

_CONTENT = "content.xml"
_OFFICE, _TABLE, _TEXT, _STYLE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "table", "text", "style")
)
_KIND = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
_VALUES = {f"{_OFFICE}{kind}value" for kind in ("", "date-", "time-", "boolean-", "string-")}
_CONTENTS = _VALUES | {f"{_OFFICE}value-type", f"{_TABLE}formula"}
_WIDEST_SHEET = 16_384


def read_details(parts: dict[str, bytes], place: str) -> tuple[dict[str, TabDetails], set[str]]:
    """Each tab's details, and the parts that were found safe to read."""
    root = parse_xml(parts[_CONTENT], place)
    if root.nsmap.get("table") != _TABLE[1:-1] or root.nsmap.get("office") != _OFFICE[1:-1]:
        raise ValueError  # calamine goes by these prefixes, and would see cells that we do not.
    orders = _date_orders(root)
    budget = SizeBudget(place)
    tabs: dict[str, TabDetails] = {}
    for table in root.iter("{*}table"):
        budget.next_tab()
        tabs[table.get(f"{_TABLE}name", "")] = _tab_details(table, budget, orders)
    return tabs, {_CONTENT, "mimetype", "META-INF/manifest.xml"}


def _date_orders(root: etree._Element) -> dict[str | None, bool]:
    """By style: whether the day comes first."""
    orders = {}
    for form in root.iter("{*}date-style"):
        fields = [etree.QName(f).localname for f in form.iter("{*}day", "{*}month", "{*}year")]
        is_fixed = not any(str(key).endswith("automatic-order") for key in form.attrib)
        if is_fixed and {*fields[:2]} == {"day", "month"}:
            orders[form.get(f"{_STYLE}name")] = fields[0] == "day"
    return {
        style.get(f"{_STYLE}name"): orders[name]
        for style in root.iter(f"{_STYLE}style")
        if (name := style.get(f"{_STYLE}data-style-name")) in orders
    }


def _times(node: etree._Element, attribute: str) -> int:
    times = int(node.get(attribute, "1"))
    if times < 1:
        raise ValueError
    return times


def _tab_details(
    table: etree._Element, budget: SizeBudget, orders: dict[str | None, bool]
) -> TabDetails:
    marks: Marks = {}
    hidden, merged = [], []
    bottom = 0
    for row in table.iter("{*}table-row"):
        height = _times(row, f"{_TABLE}number-rows-repeated")
        bottom += height
        if row.get(f"{_TABLE}visibility", "visible") != "visible":
            hidden.append(range(bottom - height + 1, bottom + 1))
        right = 0
        for cell in row.iter("{*}table-cell", "{*}covered-table-cell"):
            width = _times(cell, f"{_TABLE}number-columns-repeated")
            right += width
            # Empty rows and cells are repeated to the edge of the sheet, and are never built.
            if right <= _WIDEST_SHEET and _CONTENTS.isdisjoint(cell.keys()):
                continue
            budget.reach(bottom, right)
            budget.write(_length(cell) * height * width)
            if (spanned := _times(cell, f"{_TABLE}number-rows-spanned")) > 1:
                merged.append((range(bottom, bottom + spanned), right))
            if (mark := _mark(cell, orders)) is not None:
                for down in range(height):
                    marks.update({(bottom - down, right - left): mark for left in range(width)})
    return TabDetails(marks, hidden, merged)


def _length(cell: etree._Element) -> int:
    length = sum(map(len, cell.values()))
    for node in cell.iterdescendants():
        length += len(node.text or "") + len(node.tail or "") + _times(node, f"{_TEXT}c")
    return length


def _mark(cell: etree._Element, orders: dict[str | None, bool]) -> Fault | bool | None:
    if cell.get(_KIND) == "error":
        return error_cell(cell.findtext("{*}p") or "")
    if cell.get(f"{_TABLE}formula") and not len(cell) and _VALUES.isdisjoint(cell.keys()):
        return UNSAVED
    return orders.get(cell.get(f"{_TABLE}style-name")) if orders else None
