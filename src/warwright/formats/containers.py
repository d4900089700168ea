"""Zip archives and XML from strangers: both are opened within limits."""

from __future__ import annotations

import io
import re
import zipfile
import zlib
from codecs import BOM_UTF8
from contextlib import suppress

from lxml import etree

from warwright.core.errors import refuse, too_big
from warwright.formats.files import decode

MOST_UNPACKED = 60_000_000
MOST_MEMBERS = 2000

_DAMAGED = "Download or export it again."
_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)


def unpack(content: bytes, place: str, budget: int = MOST_UNPACKED) -> dict[str, bytes]:
    """An archive's files by name, in memory. A member is never read past the size it declares."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = [member for member in archive.infolist() if not member.is_dir()]
            if len(members) <= MOST_MEMBERS and sum(m.file_size for m in members) <= budget:
                return {member.filename: _member(archive, member) for member in members}
    except _UNREADABLE:
        raise refuse(place, "is a zip archive that is cut short or damaged", _DAMAGED) from None
    limit = f"{MOST_UNPACKED // 10**6} MB or {MOST_MEMBERS:,} files"
    raise too_big(place, f"unpacks past the limit of {limit}", "Check that it is the right file.")


def _member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError  # Only these two can be unpacked a bounded piece at a time.
    with archive.open(member) as file:
        return file.read(member.file_size + 1)


def _in_utf8(content: bytes, place: str) -> bytes:
    # Detecting an encoding takes three times as long as parsing, and is seldom needed.
    with suppress(UnicodeDecodeError):
        if "\0" not in content.decode():
            return content.removeprefix(BOM_UTF8)
    return decode(content, place).encode()


def parse_xml(content: bytes, place: str) -> etree._Element:
    """The root element. Nothing is fetched, and a file that declares entities is refused."""
    # The XML's own declaration is not trusted: editors change the encoding and leave it in place.
    content = _in_utf8(content, place)
    if re.search(rb"<!(?:DOCTYPE|ENTITY)", content):
        fix = "List builders do not write these. Export the file again."
        raise refuse(place, "declares XML entities or a document type, which are not read", fix)
    parser = etree.XMLParser(
        encoding="utf-8",
        resolve_entities=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        return etree.fromstring(content.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        cause = (
            f"is XML that is cut short or damaged ({str(error.msg).partition(', line')[0][:80]})"
        )
        raise refuse(f"{place}, line {error.lineno or 1}", cause, _DAMAGED) from None
