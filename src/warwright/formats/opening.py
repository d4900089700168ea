"""Telling what a file is from its content, and reading it to a neutral record.

Each reader is imported only when its kind of file turns up: most files are our own.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from warwright.core.armies.imported import Roster, Sheet
from warwright.core.errors import InputError, refuse, too_big
from warwright.formats import own
from warwright.formats.files import decode, files_in, is_folder, is_zip, read_bytes

CATALOGUE_SUFFIXES = (".cat", ".catz", ".gst", ".gstz")

_MOST_IN_A_FOLDER = 500
_CATALOGUE_ROOTS = ("catalogue", "gamesystem")
_WORKBOOK_PARTS = ("xl/workbook.xml", "xl/workbook.bin", "content.xml")
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_ROOT_TAG = re.compile(r"<(?:\w+:)?([A-Za-z]+)[\s>/]")
_TOML_LINE = re.compile(r"""(?:[\w"' .-]+=|\[\[?[\w.]+\]\]? *$)""")
_VERDICT = re.compile(r"\d points\. The list (?:is legal|is illegal|breaks no rule)")
"""It marks forum text that was pasted without its last line."""
_KINDS = "a unit or army file, a roster, a catalogue or a sheet"


class Keys(NamedTuple):
    """TOML or JSON: one of our files, or another tool's."""

    record: Any


class Catalogues(NamedTuple):
    files: Mapping[str, bytes]
    beside: Mapping[str, Callable[[], bytes]]
    """Their neighbours, among which a game system or a library may be. Both are by place."""
    others: tuple[str, ...] = ()
    """The files that were given along with them, and are no catalogues."""


class Sheets(NamedTuple):
    sheets: list[Sheet]


class ForumText(NamedTuple):
    """A list as `export` writes it for a forum. Reading it takes the games' titles."""

    text: str


Opened: TypeAlias = Keys | ForumText | Roster | Catalogues | Sheets


def open_path(path: Path, is_column: Callable[[str], bool]) -> Opened:
    """`is_column` tells the headings that a sheet of designs may have."""
    if not is_folder(path):
        return open_bytes(read_bytes(path), str(path), is_column, path.parent)
    return _catalogues({place: read() for place, read in _in_folder(path).items()}, ())


def open_paths(paths: Sequence[Path]) -> Catalogues:
    """Several files, zips or folders as one set of catalogues."""
    files: dict[str, Callable[[], bytes]] = {}
    for path in paths:
        files |= _in_folder(path) if is_folder(path) else {str(path): partial(read_bytes, path)}
    folders = dict.fromkeys(path.parent for path in paths if not is_folder(path))
    return open_together(((place, read()) for place, read in files.items()), folders)


def open_together(files: Iterable[tuple[str, bytes]], folders: Iterable[Path] = ()) -> Catalogues:
    """Files, each after its place, as one set of catalogues."""
    from warwright.formats.containers import MOST_UNPACKED, unpack

    found: dict[str, bytes] = {}
    others = []
    budget = MOST_UNPACKED
    for place, content in files:
        if is_zip(content):
            held = _catalogues_among(_by_place(unpack(content, place, budget), place))
        else:
            held = {place: content} if _is_catalogue(content, place) else {}
        budget -= sum(map(len, held.values()))
        found |= held
        if budget < 0 or len(found) > _MOST_IN_A_FOLDER:
            limit = f"{MOST_UNPACKED // 10**6} MB or {_MOST_IN_A_FOLDER} catalogues"
            raise too_big(place, f"takes the files past the limit of {limit}", "Import fewer.")
        if not held:
            others.append(place)
    if not found:
        cause = "only catalogues can be imported together, and none of these files is one"
        raise refuse("", cause, "Import lists and sheets one at a time.")
    return _catalogues(found, folders)._replace(others=tuple(others))


def _is_catalogue(content: bytes, place: str) -> bool:
    """One with a catalogue's ending counts, so that it is refused if it is damaged."""
    with suppress(InputError):
        text = decode(content, place).lstrip()
        if text.startswith("<") and _root_name(text) in _CATALOGUE_ROOTS:
            return True
    return place.lower().endswith(CATALOGUE_SUFFIXES)


def _root_name(text: str) -> str:
    root = _ROOT_TAG.search(text[:20_000])
    return root[1].lower() if root else ""


def open_bytes(
    content: bytes, place: str, is_column: Callable[[str], bool], folder: Path | None = None
) -> Opened:
    """`folder` is where a catalogue's game system and libraries may lie."""
    is_column = lru_cache(maxsize=4096)(is_column)
    if content.startswith(b"%PDF"):
        raise refuse(place, "is a PDF", "Copy the list's text from it into a text file.")
    if content.startswith(_OLD_OFFICE):
        # An xls file's size cannot be checked before all of its grid has been built.
        cause = "is an old Office file (xls), or has a password"
        raise refuse(place, cause, "Save it as xlsx, ods or CSV, without a password.")
    if is_zip(content):
        return _archive(content, place, is_column, folder)
    text = decode(content, place)
    start = text.lstrip()
    if start.startswith("<") and (found := _markup(content, start, place, folder)):
        return found
    lines = map(str.strip, start[:20_000].split("\n"))
    first = next((line for line in lines if line and not line.startswith(("#", "```"))), "")
    is_toml = place.lower().endswith(".toml") or (
        _TOML_LINE.match(first[:200]) and first[:4] != "sep="
    )
    if is_toml or own.is_json(start, place):
        record = own.parse_any(text, place)
        if not (isinstance(record, dict) and "roster" in record):
            return Keys(record)
        from warwright.formats.battlescribe.rosters import read_json_roster

        return read_json_roster(record, place)
    if own.SIGNATURE in text or _VERDICT.search(text):
        return ForumText(text)
    from warwright.formats.sheets.read import read_delimited
    from warwright.formats.text_lists.read import read_text_list

    if sheets := read_delimited(text, place, is_column):
        return Sheets(sheets)
    if roster := read_text_list(text, place):
        return roster
    cause = f"is not {_KINDS} that Warwright can read" if start else "is empty"
    fix = (
        "A sheet needs a row of headings with the game's stats; a list, its builder's text export."
    )
    raise refuse(place, cause, fix)


def _markup(content: bytes, text: str, place: str, folder: Path | None) -> Opened | None:
    name = _root_name(text)
    if name in _CATALOGUE_ROOTS:
        return _catalogues({place: content}, [folder] if folder else [])
    if name == "roster":
        from warwright.formats.battlescribe.rosters import read_xml_roster
        from warwright.formats.containers import parse_xml

        return read_xml_roster(parse_xml(content, place), place)
    if name in ("html", "head", "body", "div", "meta", "style"):
        from warwright.formats.battlescribe.html import read_html_roster

        return read_html_roster(text, place)
    if text.startswith(("<?xml", "<!")):
        from warwright.formats.containers import parse_xml

        parse_xml(content, place)  # If the XML is damaged, that is the more useful message.
        raise refuse(place, f"is XML, but not {_KINDS}", "Check that it is the right file.")
    return None


def _archive(
    content: bytes, place: str, is_column: Callable[[str], bool], folder: Path | None
) -> Opened:
    from warwright.formats.containers import unpack

    members = unpack(content, place)
    if any(part in members for part in _WORKBOOK_PARTS):
        from warwright.formats.sheets.read import read_workbook

        if sheets := read_workbook(content, place, is_column):
            return Sheets(sheets)
        fix = "Give it a row of headings such as Name and the game's stats."
        raise refuse(place, "has no sheet of designs", fix)
    files = _by_place(members, place)
    if catalogues := _catalogues_among(files):
        return _catalogues(catalogues, [folder] if folder else [])
    if len(files) != 1 or is_zip(next(iter(files.values()))):
        raise refuse(place, "is a zip archive of neither one roster nor catalogues", "Unpack it.")
    return open_bytes(next(iter(files.values())), place, is_column, folder)


def _by_place(members: Mapping[str, bytes], place: str) -> dict[str, bytes]:
    """An archive's files, without the hidden ones that macOS and git add."""
    return {
        f"{place}/{name}": member
        for name, member in members.items()
        if not name.rpartition("/")[2].startswith(".")
    }


def _catalogues_among(files: Mapping[str, bytes]) -> dict[str, bytes]:
    return {at: file for at, file in files.items() if at.lower().endswith(CATALOGUE_SUFFIXES)}


def _in_folder(folder: Path) -> dict[str, Callable[[], bytes]]:
    if files := _catalogue_files(folder):
        return files
    fix = "Name a file in it. A folder of your own designs goes with --from."
    raise refuse(str(folder), "is a folder with no catalogues in it", fix)


def _catalogue_files(folder: Path) -> dict[str, Callable[[], bytes]]:
    paths = files_in(folder, CATALOGUE_SUFFIXES)
    if len(paths) > _MOST_IN_A_FOLDER:
        raise too_big(str(folder), f"has more than {_MOST_IN_A_FOLDER} catalogues")
    return {str(path): partial(read_bytes, path) for path in paths}


def _catalogues(files: Mapping[str, bytes], folders: Iterable[Path]) -> Catalogues:
    from warwright.formats.containers import MOST_UNPACKED, unpack

    plain: dict[str, bytes] = {}
    budget = MOST_UNPACKED
    for place, content in files.items():
        members = unpack(content, place, budget) if is_zip(content) else {"": content}
        budget -= sum(map(len, members.values()))
        plain |= {
            f"{place}/{name}" if len(members) > 1 else place: m for name, m in members.items()
        }
    beside = {at: read for folder in folders for at, read in _catalogue_files(folder).items()}
    return Catalogues(plain, {place: read for place, read in beside.items() if place not in files})
