"""Builders of small BattleScribe catalogues. Each gives a section's name and its XML."""

from warwright.rosters.reading.catalogues import CatalogueSet
from warwright.rosters.roster import Roster


def xml(tag, section, *inside, **attributes):
    """An element in a section of its own. `wrap` joins sections of one name."""
    written = " ".join(f'{key.rstrip("_")}="{value}"' for key, value in attributes.items())
    return section, f"<{tag} {written}>{wrap(inside)}</{tag}>"


def wrap(parts):
    sections = {}
    for section, text in parts:
        sections[section] = sections.get(section, "") + text
    return "".join(f"<{name}>{text}</{name}>" if name else text for name, text in sections.items())


def entry(name, *inside, pts=0, type="upgrade", section="selectionEntries", **more):
    cost = xml("cost", "costs", typeId="pts", value=pts)
    return xml("selectionEntry", section, cost, *inside, id=name, name=name, type=type, **more)


def shared(name, *inside, **more):
    return entry(name, *inside, section="sharedSelectionEntries", **more)


def group(name, *inside, section="selectionEntryGroups", **more):
    return xml("selectionEntryGroup", section, *inside, id=name, name=name, **more)


def link(link_id, target, *inside):
    return xml("entryLink", "entryLinks", *inside, id=link_id, targetId=target)


def limit(kind, value, scope="parent", field="selections", **more):
    more = {"id": kind, "type": kind, "value": value, "scope": scope, "field": field} | more
    return xml("constraint", "constraints", **more)


def modifier(kind, field, value, *inside, **more):
    return xml("modifier", "modifiers", *inside, type=kind, field=field, value=value, **more)


def when(kind, value, child, scope="parent", **more):
    return xml(
        "condition", "conditions", type=kind, value=value, childId=child, scope=scope, **more
    )


def every(value, child, scope="parent", **more):
    return xml("repeat", "repeats", value=value, repeats=1, childId=child, scope=scope, **more)


def category(name, *inside, primary="true"):
    return xml("categoryLink", "categoryLinks", *inside, targetId=name, primary=primary)


def catalogue_file(name, *inside):
    return xml("catalogue", "", *inside, id=name, name=name, gameSystemId="game")[1].encode()


def opened(*inside, force=(), libraries=()):
    allies = xml("forceEntry", "forceEntries", id="Allies", name="Allies")
    system = xml(
        "gameSystem",
        "",
        xml("costType", "costTypes", id="pts", name="gold"),
        *(xml("categoryEntry", "categoryEntries", id=n, name=n) for n in ("Core", "Rare")),
        xml("forceEntry", "forceEntries", allies, *force, id="Army", name="Army"),
        id="game",
    )
    files = {"a.cat": catalogue_file("Marsh", *inside), "a.gst": system[1].encode()}
    return CatalogueSet(files | dict(libraries))


def army(*inside, **more):
    roster = Roster(opened(*inside, **more).catalogues[0])
    return roster, roster.add_force("Army")
