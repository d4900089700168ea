"""Recovering what a player typed in a cell, which the spreadsheet may have changed."""

from __future__ import annotations

import re

from warwright.core.errors import quoted
from warwright.formats.sheets.grid import Cell, Date, Fault, error_cell

_FORMULA_START = re.compile(r"[' ]*[-=+@\t\r\n]")
_PLAIN_NUMBER = re.compile(r"[+-]?[0-9]+(?:\.[0-9]+)?")
_ERROR = re.compile(
    r"#(?:DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!|SPILL!|CALC!|ERROR!|BEZUG!|WERT!|#{3,})"
    r"|Err:5\d\d"
)
_KEPT_AS_TEXT = re.compile(r'="([^"]*)"')
_DECIMAL = re.compile(r"([+-]?\d+)([.,])(\d+)")
_GROUPED = re.compile(r"([+-]?[1-9]\d{0,2}([ \u00a0\u202f.,])\d{3}(?:\2\d{3})*)(?:[.,](\d+))?")
_EXPONENT = re.compile(r"[+-]?\d(?:[.,]\d{1,15})?[Ee][+-]\d\d")
_MONTHS = {
    name: number
    for number, names in enumerate(
        (
            "jan january janv ene gen",
            "feb february fév févr",
            "mar march mär mrz mars mrt",
            "apr april avr abr",
            "may mai mei mag",
            "jun june juin giu",
            "jul july juil lug",
            "aug august août ago",
            "sep sept september set",
            "oct october okt ott",
            "nov november",
            "dec december dez déc dic",
        ),
        1,
    )
    for name in names.split()
}
_TIME = r"(?:[ T]\d\d?:00(?::00)?(?: ?AM)?)?"
_DAY_NAME = re.compile(r"(\d\d?)(?:[-/ ]|\. ?)([^\W\d_]{3,9})\.?(?:[-/ ]\d{2,4})?")
_NAME_DAY = re.compile(r"([^\W\d_]{3,9})[-/](\d\d?)")
_YEAR_LAST = re.compile(rf"(\d\d?)([-/.])(\d\d?)\2(?:20)?[2-9]\d{_TIME}")
_YEAR_FIRST = re.compile(rf"20\d\d[-/](\d\d?)[-/](\d\d?){_TIME}")


def escape_formula(text: str) -> str:
    """The text with an apostrophe before it, if a spreadsheet would run it as a formula."""
    return f"'{text}" if _FORMULA_START.match(text) and not _PLAIN_NUMBER.fullmatch(text) else text


def read_cell(text: str, *, decimal_comma: bool | None) -> Cell:
    """What a cell's text stands for. `decimal_comma` is whether its file writes 1,5, if known."""
    if text.startswith("'") and _FORMULA_START.match(text, 1):
        return text[1:]
    if found := _KEPT_AS_TEXT.fullmatch(text):
        return found[1]
    if _ERROR.fullmatch(text):
        return error_cell(text)
    if found := _DECIMAL.fullmatch(text):
        return _decimal(found, decimal_comma)
    if found := _GROUPED.fullmatch(text):
        return _number(found[1].replace(found[2], ""), found[3] or "")
    if _EXPONENT.fullmatch(text):
        return f"{float(text.replace(',', '.')):.15g}"
    return _date(text) or text


def _number(whole: str, decimals: str) -> str:
    return f"{whole}.{decimals.rstrip('0')}".removesuffix(".")


def _decimal(found: re.Match[str], decimal_comma: bool | None) -> Cell:
    whole, mark, rest = found.groups()
    if len(rest) == 3 and len(whole) <= 3 and whole.strip("+-0"):
        # A spreadsheet would drop the last zero of the number 1.250, so that was typed as text.
        if decimal_comma or (decimal_comma is None and mark == "." and rest.endswith("0")):
            fix = "Write it without a thousands mark, or with two decimals."
            return Fault(found[0], f"is {found[0]}, which could be thousands or decimals", fix)
        if mark == ",":
            return whole + rest
    return _number(whole, rest)


def _date(text: str) -> Date | None:
    if (found := _DAY_NAME.fullmatch(text)) and found[2].lower() in _MONTHS:
        date = Date(int(found[1]), _MONTHS[found[2].lower()], text)
    elif (found := _NAME_DAY.fullmatch(text)) and found[1].lower() in _MONTHS:
        date = Date(int(found[2]), _MONTHS[found[1].lower()], text)
    elif found := _YEAR_FIRST.fullmatch(text):
        date = Date(int(found[2]), int(found[1]), text)
    elif found := _YEAR_LAST.fullmatch(text):
        first, second = int(found[1]), int(found[3])
        date = Date(second, first, text, False) if second > 12 else Date(first, second, text)
    else:
        return None
    return date if 1 <= date.day <= 31 and 1 <= date.month <= 12 else None


def undo_date(date: Date) -> str | Fault:
    """The two numbers that were typed, if the date still tells their order."""
    by_day, by_month = f"{date.day}/{date.month}", f"{date.month}/{date.day}"
    if date.day_first is not None:
        return by_day if date.day_first else by_month
    if date.day == date.month or date.day > 12:
        return by_day
    cause = f"is {quoted(date.shown)}, a date that the spreadsheet made of {by_day} or {by_month}"
    return Fault(date.shown, cause, "Format the column as text, and type it again.")
