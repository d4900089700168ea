"""A small Warhammer catalogue that whole lists can be built on."""

from tests.catalogue_xml import catalogue_file, category, entry, every, limit, modifier, xml

SLOTS = ("Lords", "Heroes", "Core", "Special", "Rare")
_STATS = {"M": 4, "WS": 3, "BS": 3, "S": 3, "T": 3, "W": 1, "I": 3, "A": 1, "Ld": 7}


def profile(name):
    cells = (
        xml("characteristic", "characteristics", ("", str(value)), name=stat)
        for stat, value in _STATS.items()
    )
    return xml("profile", "profiles", *cells, id=f"{name}P", name=name, typeName="Profile")


def hero(name, *inside, pts=50):
    return entry(name, category("Heroes"), profile(name), *inside, pts=pts, type="unit")


def regiment(name, slot, *inside, each=5, most=30):
    sizes = (limit("min", 10), limit("max", most))
    models = entry(f"{name} model", *sizes, pts=each, type="model")
    return entry(name, category(slot), profile(name), models, *inside, type="unit")


def option(name, *inside, **more):
    return entry(name, limit("max", 1), *inside, **more)


def written(folder, *inside, force=(), revision=1):
    """Write the catalogue Marsh and its game system, and return the catalogue's path."""
    allies = xml("forceEntry", "forceEntries", id="Allies", name="Allies")
    system = xml(
        "gameSystem",
        "",
        xml("costType", "costTypes", id="pts", name="pts"),
        *(xml("categoryEntry", "categoryEntries", id=slot, name=slot) for slot in SLOTS),
        xml("forceEntry", "forceEntries", allies, *force, id="Army", name="Army"),
        id="game",
        name="Warhammer Fantasy Battle 6th edition",
    )
    (folder / "system.gst").write_text(system[1])
    content = catalogue_file("Marsh", *inside)
    content = content.replace(b"<catalogue ", b'<catalogue revision="%d" ' % revision, 1)
    (folder / "Marsh.cat").write_bytes(content)
    return folder / "Marsh.cat"


SHIELD = option("Shield", modifier("increment", "pts", 10, every(5, "Levy model")))
"""10 points for each full five models."""
MARSH = (hero("Chief"), regiment("Levy", "Core", SHIELD), option("Fog"))
