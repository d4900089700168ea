"""Small Warhammer catalogues, and players' files of what they hold."""

from tests.catalogue_xml import catalogue_file, category, entry, limit, xml
from warwright.core.units.designs import Unit
from warwright.library.sources.catalogues import converted
from warwright.protocol import Origin
from warwright.rosters.reading.catalogues import CatalogueSet
from warwright.rosters.units import read_catalogues

COLUMNS = ("Mv", "WS", "BS", "S", "T", "W", "I", "A", "Ld")
MAN, HERO, HORSE = "4 3 3 3 3 1 3 1 7", "4 3 3 3 3 2 3 1 7", "8 3 0 3 3 1 3 1 5"
SYSTEM = xml(
    "gameSystem",
    "",
    xml("costType", "costTypes", id="pts", name="pts"),
    *(xml("categoryEntry", "categoryEntries", id=n, name=n) for n in ("Core", "Heroes", "Lord")),
    id="game",
    name="Warhammer Fantasy Battle 6th edition",
)[1].encode()


def profile(kind, name, cells):
    written = (
        ("characteristics", f'<characteristic name="{key}" typeId="{key}">{cell}</characteristic>')
        for key, cell in cells.items()
    )
    return xml("profile", "profiles", *written, id=f"{kind} {name}", name=name, typeName=kind)


def stats(name, line):
    return profile("Profile", name, dict(zip(COLUMNS, line.split(), strict=True)))


def weapon(name, reach, strength, rules=""):
    return profile("Weapon", name, {"Range": reach, "Strength": strength, "Special Rules": rules})


def rule(name, text=""):
    return xml(
        "rule", "rules", ("", f"<description>{text}</description>"), id=f"r {name}", name=name
    )


def limits(least, most):
    return [limit(kind, n) for kind, n in (("min", least), ("max", most)) if n]


def node(name, *parts, kind="upgrade", points=0, each=0, least=0, most=1):
    """`each` is a price for each model of its unit."""
    if each:
        repeat = xml("repeat", "repeats", value=1, repeats=1, childId="model", scope="parent")
        parts = (
            *parts,
            xml("modifier", "modifiers", repeat, type="increment", field="pts", value=each),
        )
    return entry(name, *parts, *limits(least, most), pts=points, type=kind)


def models(name="Trooper", *parts, least=10, most=30, points=6):
    return node(name, *parts, kind="model", points=points, least=least, most=most)


def regiment(name, *parts, points=0, slot="Core"):
    return entry(name, *parts, category(slot), pts=points, type="unit")


def troops(*parts, line=MAN, name="Troopers"):
    return regiment(name, stats("Trooper", line), models(), *parts)


def lord(*parts, line=HERO):
    return regiment("Baron", stats("Baron", line), *parts, points=80, slot="Lord")


def unit(written, *options, count=None, faction="Realm", beside=()):
    """A catalogue's unit as a design alone, which is priced without running the catalogue."""
    files = {"a.cat": catalogue_file(faction, written, *beside), "a.gst": SYSTEM}
    (catalogue,) = read_catalogues(CatalogueSet(files))
    origin = Origin(faction, "", False, catalogue.entries)
    design = converted(catalogue.entries[0], origin, "whfb6", "test", "a test")
    return Unit(design, design.name, count, options)


def taken(name, *parts, number=1, points=0, kind="upgrade"):
    """A selection of a .ros file. `points` is for all of them."""
    cost = xml("cost", "costs", name="pts", typeId="pts", value=points)
    keys = {"id": name, "entryId": name, "name": name, "number": number, "type": kind}
    return xml("selection", "selections", cost, *parts, **keys)


def roster_file(folder, name, *parts, points=0, slot="Core"):
    """The unit line of the only unit of a new .ros file."""
    heading = xml("category", "categories", name=slot, primary="true")
    only = taken(name, heading, *parts, points=points, kind="unit")
    force = xml("force", "forces", only, name="Standard", catalogueName="Realm")
    system = "Warhammer Fantasy Battle 6th edition"
    (folder / "list.ros").write_text(xml("roster", "", force, name="A", gameSystemName=system)[1])
    return f"{folder / 'list.ros'}#{name}"


def page_file(folder, name, selections, lines, rules="", slot="Core"):
    """The same for BattleScribe's HTML page, which has every table of stats under the unit."""
    head = "".join(f"<th>{column}</th>" for column in ("Profile", *COLUMNS))
    rows = "".join(
        "<tr>" + "".join(f"<td>{cell}</td>" for cell in (model, *line.split())) + "</tr>"
        for model, line in lines.items()
    )
    (folder / "list.html").write_text(
        '<html><body class="battlescribe"><div class="battlescribe">'
        "<h1>A (Warhammer Fantasy Battle 6th edition) [100pts]</h1>"
        '<ul><li class="force"><h2>Standard (Realm) [100pts]</h2>'
        f'<ul><li class="category"><h3>{slot} [100pts]</h3>'
        f'<ul><li class="rootselection"><h4>{name} [100pts]</h4>'
        f'<p><span class="bold">Selections:</span> {selections}</p>'
        f'<p><span class="bold">Rules:</span> {rules}</p>'
        f"<table><tr>{head}</tr>{rows}</table></li></ul></li></ul></li></ul></div></body></html>"
    )
    return f"{folder / 'list.html'}#{name}"
