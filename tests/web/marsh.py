"""A small catalogue for the builder, with one of each kind of option.

A Levy is 5 points a model, from 10 to 30. Its Shield is 10 points for each full five models.
"""

from tests.catalogue_xml import category, entry, every, group, limit, modifier, when
from tests.listed_catalogue import SHIELD, hero, option, regiment, written

FACTION = "whfb6--marsh--warhammer-fantasy-battle-6th-edition"
MARKUP = "<img src=x onerror=alert(1)>"

WEAPONS = group("Weapon", limit("max", 1), option("Spear", pts=20), option("Halberd", pts=30))
BANNER = option("Standard Bearer", option("Reed Banner", pts=25), pts=10)
RELICS = group(
    "Relics",
    limit("max", 50, field="pts"),
    entry("Bog Blade", limit("max", 1, "roster"), pts=30),
    option("Eel Charm", pts=25),
)
LANCE = entry(
    "Lance",
    limit("max", 1),
    modifier("set", "hidden", "false", when("atLeast", 1, "Horse")),
    pts=4,
    hidden="true",
)
_FOR_EACH = [modifier("increment", key, 1, every(1, "Slingers model")) for key in ("min", "max")]
SLINGS = group(
    "Slings",
    limit("min", 0),
    limit("max", 0),
    *_FOR_EACH,
    entry("Sling"),
    entry("Staff sling", pts=1),
    defaultSelectionEntryId="Sling",
)
TRIBE = entry(
    "Tribe",
    limit("min", 1),
    limit("max", 1),
    group("Tribes", limit("min", 1), limit("max", 1), option("Eels"), option("Herons")),
)
HERON_ONLY = modifier(
    "set", "hidden", "true", when("lessThan", 1, "Herons", "force", includeChildSelections="true")
)
UNITS = (
    TRIBE,
    hero("Chief", RELICS, option("Horse", pts=10), LANCE),
    regiment("Levy", "Core", SHIELD, WEAPONS, BANNER),
    regiment("Slingers", "Core", SLINGS),
    regiment("Stilt Guard", "Rare", HERON_ONLY, each=9),
    hero(MARKUP.replace("<", "&lt;").replace(">", "&gt;"), pts=7),
)
FORCE = (
    category("Heroes", limit("max", 2), primary="false"),
    category("Core", limit("min", 1), primary="false"),
    category("Rare", primary="false"),
)


def keep(server, folder, units=UNITS, revision=1):
    """Import the catalogue into a server's folder. `folder` is for its files."""
    written(folder, *units, force=FORCE, revision=revision)
    files = [("file", (name, (folder / name).read_bytes())) for name in ("Marsh.cat", "system.gst")]
    reply = server.post("/api/v1/upload", files=files)
    assert reply.is_success, reply.text
