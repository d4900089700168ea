"""Builders of an Age of Sigmar unit's XML, as a catalogue has it or as a player's roster does."""

from collections import Counter
from itertools import count
from xml.sax.saxutils import escape

from lxml import etree

from tests.catalogue_xml import limit, opened, wrap, xml
from tests.support import made
from warwright.formats.battlescribe.rosters import read_xml_roster
from warwright.games.aos3.importing.catalogue import design
from warwright.games.aos3.units.muster import muster
from warwright.library.games import book_of
from warwright.protocol import Origin
from warwright.rosters.units import read_catalogues

COLUMNS = ("Type", "Range", "Attacks", "To Hit", "To Wound", "Rend", "Damage")
BOW = 'Missile 18" 1 4+ 4+ - 1'
HEAVY = 'Melee 1" 4 4+ 4+ - 1'
_IDS = count()


def profile(kind, name, cells, *inside):
    cell = '<characteristic name="{0}" typeId="{0}">{1}</characteristic>'
    columns = [("characteristics", cell.format(key, escape(text))) for key, text in cells.items()]
    return xml("profile", "profiles", *columns, *inside, id=next(_IDS), name=name, typeName=kind)


def weapon(name, row='Melee 1" 1 4+ 4+ - 1'):
    return profile("Weapon", name, dict(zip(COLUMNS, row.split(), strict=True)))


def ability(text, name="Knack"):
    return profile("Unit Abilities", name, {"Ability Details": text})


def stats(name="Reeve", *inside, **cells):
    usual = {"Move": '5"', "Wounds": "9", "Bravery": "7", "Save": "-"}
    return profile("Unit", name, usual | cells, *inside)


def _limits(least, most):
    return [limit(kind, n) for kind, n in (("min", least), ("max", most)) if n]


def option(name, *inside, least=0, most=1, pts=0, type="upgrade", id=None):
    parts = (xml("cost", "costs", typeId="pts", value=pts), *_limits(least, most), *inside)
    keys = {"id": id or next(_IDS), "name": escape(name), "type": type}
    return xml("selectionEntry", "selectionEntries", *parts, **keys)


def held(name, *inside, least=1, **keys):
    """A compulsory entry, which is a plain weapon unless it is given other contents."""
    return option(name, *(inside or [weapon(name)]), least=least, most=least, **keys)


def offered(name, row='Melee 1" 1 4+ 4+ - 1', **keys):
    return option(name, weapon(name, row), **keys)


def group(name, *inside, least=1, most=1, default=""):
    keys = {"id": next(_IDS), "name": name, "defaultSelectionEntryId": default}
    return xml(
        "selectionEntryGroup", "selectionEntryGroups", *_limits(least, most), *inside, **keys
    )


def entry(*parts, models=1, categories=("HERO",), pts=None, own_stats=True, **cells):
    """A unit called Reeves. `models=None` gives it no count, and no category that implies one."""
    block = [option(f"{models} Reeves", least=1, pts=85)] if (models or 1) > 1 else []
    if categories == ("HERO",) and models != 1:
        categories = ()
    links = [xml("categoryLink", "categoryLinks", targetId=name) for name in categories]
    pts = (0 if block else 100) if pts is None else pts
    own = [stats(**cells)] if own_stats else []
    unit = option("Reeves", *own, *block, *links, *parts, most=0, pts=pts, type="unit")
    kinds = [xml("categoryEntry", "categoryEntries", id=name, name=name) for name in categories]
    return read_catalogues(opened(unit, *kinds))[0].entries[0]


def selection(name, *inside, number=1, pts=0, type="upgrade"):
    cost = xml("cost", "costs", name="pts", value=pts * number)
    keys = {"id": next(_IDS), "name": escape(name), "type": type, "number": number}
    return xml("selection", "selections", cost, *inside, **keys)


def chosen(name, row='Melee 1" 1 4+ 4+ - 1', number=1):
    return selection(name, weapon(name, row), number=number)


def listed_unit(*parts, models=5, **cells):
    """A unit called Reeves, as read from a player's roster."""
    block = [selection(f"{models} Reeves", pts=85, type="model")] if models else []
    unit = selection("Reeves", stats(**cells), *block, *parts, type="unit")
    force = xml("force", "forces", unit, name="Army", catalogueName="Shire")
    text = f'<roster name="Test" gameSystemName="Age of Sigmar">{wrap([force])}</roster>'
    return read_xml_roster(etree.fromstring(text), "test.ros").units[0]


def keys(found, taken=False):
    return design(found, Origin("Shire", "Age of Sigmar", taken), book_of("aos3"))


def unit(found, line="Reeves", taken=False):
    return made("aos3", f"{line}, all fight", **keys(found, taken))


def mustered(found, line="Reeves", taken=False):
    return muster(unit(found, line, taken), book_of("aos3"))


def carried(found, line="Reeves", taken=False):
    """How many models have each set of weapons. The line must be a legal one."""
    armament = mustered(found, line, taken).armament
    assert not armament.problems
    return Counter("+".join(sorted(w.name for w in arms)) for arms in armament.models)
