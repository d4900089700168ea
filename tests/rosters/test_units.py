"""Small catalogues: links, modifiers, neighbouring files, and what is refused."""

import contextlib
import io
import re
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from warwright.core.errors import InputError, LimitError
from warwright.rosters.reading.catalogues import CatalogueSet
from warwright.rosters.units import read_catalogues

SYSTEM = b"""<gameSystem id="game" name="Skirmish" xmlns="urn:system">
<costTypes><costType id="p" name="pts"/><costType id="d" name=" Dice"/></costTypes>
<categoryEntries><categoryEntry id="core" name="Core"/><categoryEntry id="foot" name="Foot"/>
</categoryEntries>
<sharedRules><rule id="tough" name="Tough"><description>Hard.</description></rule></sharedRules>
</gameSystem>"""

GUARD = """<sharedSelectionEntries>
<selectionEntry id="guard" name="Town\u200b  Guard " type="unit">
 <costs><cost name=" Dice" typeId="d" value="3"/><cost name="pts" typeId="p" value="-10.0"/></costs>
 <categoryLinks><categoryLink targetId="foot" name="Stale" primary="true"/></categoryLinks>
 <infoLinks>
  <infoLink targetId="tough"><modifiers><modifier type="append" field="name" value="(4+)"/>
  </modifiers></infoLink>
  <infoLink targetId="kit"/>
 </infoLinks>
 <selectionEntries>
  <selectionEntry id="man" name="Guard" type="model">
   <constraints><constraint id="lo" type="min" field="selections" scope="parent" value="5"/>
    <constraint id="hi" type="max" field="selections" scope="guard" value="20"/>
    <constraint id="all" type="max" field="selections" scope="roster" value="7"/></constraints>
   <modifiers><modifier type="increment" field="hi" value="10"/>
    <modifier type="set" field="name" value="Veteran">
    <conditions><condition type="never"/></conditions>
    </modifier></modifiers>
  </selectionEntry>
  <selectionEntry id="secret" name="Secret" hidden="true"/>
 </selectionEntries>
 <selectionEntryGroups><selectionEntryGroup id="arms" name="Arms" defaultSelectionEntryId="l2">
  <entryLinks><entryLink id="l2" targetId="pike"/></entryLinks>
  <selectionEntries><selectionEntry id="club" name="Club"/></selectionEntries>
 </selectionEntryGroup></selectionEntryGroups>
</selectionEntry>
<selectionEntry id="pike" name="Pike" type="upgrade"><modifiers>
 <modifier type="increment" field="p" value="1.5"><repeats>
  <repeat field="selections" scope="parent" childId="model" value="1" repeats="1"/>
 </repeats></modifier></modifiers></selectionEntry>
</sharedSelectionEntries>
<sharedInfoGroups><infoGroup id="kit"><profiles>
 <profile name="Guard" typeName="Unit">
  <modifiers><modifier type="decrement" field="sv" value="1"/></modifiers>
  <characteristics><characteristic name="Save" typeId="sv">5+</characteristic></characteristics>
 </profile><profile name="Unseen" typeName="Unit" hidden="true"/>
</profiles></infoGroup></sharedInfoGroups>"""


def cat(body, name="Town", library=False, imports=(), roots=True):
    links = "".join(
        f'<catalogueLink name="{one}" targetId="{one}" importRootEntries="{str(roots).lower()}"/>'
        for one in imports
    )
    return (
        f'<?xml version="1.0" encoding="UTF-8"?><catalogue gameSystemId="game" id="{name}" '
        f'name="{name}" revision="3" library="{str(library).lower()}" xmlns="urn:catalogue">'
        f"<catalogueLinks>{links}</catalogueLinks>{body}</catalogue>"
    ).encode()


def links(*targets):
    inner = "".join(f'<entryLink name="{one}" targetId="{one}"/>' for one in targets)
    return f"<entryLinks>{inner}</entryLinks>"


def shared(**entries):
    inner = "".join(
        f'<selectionEntry id="{name}" name="{name}" type="unit">{body}</selectionEntry>'
        for name, body in entries.items()
    )
    return f"<sharedSelectionEntries>{inner}</sharedSelectionEntries>"


def read_all(files, beside=None):
    """Read to the last entry, as a game's importer may."""
    found = read_catalogues(CatalogueSet(files, beside or {}))
    for catalogue in found:
        for entry in catalogue.entries:
            list(entry.walk())
    return [one._replace(warnings=(*one.source.warnings, *one.warnings)) for one in found]


def read(content, **beside):
    files = {"game.gst": SYSTEM, **beside}
    (found,) = read_all({"town.cat": content}, {k: v.__bytes__ for k, v in files.items()})
    return found


def names(entries):
    return [one.name for one in entries]


def facts(entry):
    return [
        one._replace(children=(), taking=None, without=None, affects=None) for one in entry.walk()
    ]


TOWN = cat(links("guard") + GUARD)


def test_an_entry_has_its_price_limits_profiles_and_defaults():
    found = read(TOWN)
    assert (found.name, found.system, found.revision) == ("Town", "Skirmish", "3")
    assert not found.warnings
    (guard,) = found.entries
    assert (guard.name, guard.points, guard.categories) == ("Town Guard", -10, ("Foot",))
    assert guard.profiles == (
        ("Rule", "Tough (4+)", {"Description": "Hard."}),
        ("Unit", "Guard", {"Save": "4+"}),
    )
    model, arms = guard.children
    assert (model.name, model.kind, model.least, model.most) == ("Guard", "model", 5, 30)
    assert arms.kind == "group"
    options = [(one.name, one.default, one.points, one.points_per_model) for one in arms.children]
    assert sorted(options) == [("Club", False, 0, 0), ("Pike", True, 0, 1.5)]


def test_a_link_adds_to_its_target_and_leaves_other_links_alone():
    link = f"""<entryLinks><entryLink targetId="guard">{links("pike")}
    <costs><cost name="pts" typeId="p" value="25"/></costs>
    <categoryLinks><categoryLink targetId="core" primary="true"/></categoryLinks>
    <modifiers><modifier type="set" field="name" value="Watch"/></modifiers>
    </entryLink></entryLinks>"""
    watch, guard = read(cat(link + links("guard") + GUARD)).entries
    assert (watch.name, watch.points, watch.categories) == ("Watch", 25, ("Core", "Foot"))
    assert names(watch.children) == ["Guard", "Arms", "Pike"]
    assert facts(guard) == facts(read(TOWN).entries[0])


def test_libraries_are_found_by_id_through_zips_and_junk():
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as file:
        file.writestr("x.cat", cat(links("guard") + GUARD, "Far", library=True))
    beside = {
        "a": b"PK\x03\x04junk",
        "b": b"\xff\x00",
        "c": archive.getvalue(),
        "d": cat("", "Near", library=True, imports=["Far"]).decode().encode("utf-16"),
    }
    assert names(read(cat("", imports=["Near"]), **beside).entries) == ["Town Guard"]
    own = cat(links("pike"), imports=["Near"], roots=False)
    assert names(read(own, **beside).entries) == ["Pike"]


def test_a_neighbour_is_not_opened_without_need():
    beside = {"other.cat": lambda: pytest.fail("opened"), "game.gst": lambda: SYSTEM}
    assert read_all({"town.cat": TOWN}, beside)


def test_a_library_offers_its_units_only_when_no_other_file_imports_it():
    library = cat(GUARD, "Data", library=True)
    assert names(read(library).entries) == ["Town Guard"]
    files = {"a": library, "b": cat(links("guard"), imports=["Data"]), "c": SYSTEM}
    assert names(read_all(files)) == ["Town"]


def test_what_is_missing_is_one_warning_that_names_the_files():
    (found,) = read_all({"town.cat": cat(links("guard", "Ogre") + GUARD, imports=["Data"])})
    assert names(found.entries) == ["Town Guard"]
    (warning,) = found.warnings
    assert re.search(r'town.cat: .*"Ogre".*"Data" \(.cat\).*\(.gst\)', warning)


def test_a_hidden_unit_is_named():
    found = read(TOWN.replace(b'type="unit"', b'type="unit" hidden="true"'))
    assert not found.entries
    assert '"Town Guard"' in found.warnings[0]


def test_utf_16_reads_the_same():
    assert facts(read(TOWN.decode().encode("utf-16")).entries[0]) == facts(read(TOWN).entries[0])


def chain(length, width):
    entries = {f"e{n}": links(*[f"e{n + 1}"] * width) for n in range(length)}
    return shared(**entries, **{f"e{length}": ""})


INFO_BOMB = "".join(
    f'<infoGroup id="g{n}"><infoLinks>' + f'<infoLink targetId="g{n + 1}"/>' * 9 + "</infoLinks>"
    "</infoGroup>"
    for n in range(20)
)
REFUSED = {
    "own library": (cat("", imports=["Town"]), "form a cycle"),
    "fan-out": (cat(links("e0") + chain(30, 5)), "100,000 parts"),
    "deep": (cat(links("e0") + chain(2000, 1)), "40 deep"),
    "deep, from below": (cat(links("e60", "e30", "e0") + chain(90, 1)), "40 deep"),
    "entities": (b'<!DOCTYPE c [<!ENTITY a "b">]><catalogue name="&a;"/>', "entities"),
    "cut short": (TOWN[:900], "cut short"),
    "empty": (b"", "cut short"),
    "roster": (b"<roster/>", "not a BattleScribe catalogue"),
    "number": (TOWN.replace(b"-10.0", b"1e999999999"), "not a number"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_bad_file_is_refused(case):
    content, cause = REFUSED[case]
    with pytest.raises(InputError, match=f"^town.cat.*{cause}"):
        read(content)


def test_links_in_a_circle_are_left_out_and_named():
    found = read(cat(links("a") + shared(a=links("b"), b=links("a"))))
    assert names(found.entries[0].walk()) == ["a", "b"]
    assert 'puts "a" inside itself' in found.warnings[0]


def test_rules_that_multiply_through_links_are_read_once():
    unit = shared(a='<infoLinks><infoLink targetId="g0"/></infoLinks>')
    last = '<infoGroup id="g20"><rules><rule name="Tough"/></rules></infoGroup>'
    found = read(cat(f"{links('a')}{unit}<sharedInfoGroups>{INFO_BOMB}{last}</sharedInfoGroups>"))
    assert names(found.entries[0].profiles) == ["Tough"]


def test_a_unit_holds_what_is_compulsory_and_can_take_the_rest():
    limits = "".join(
        f'<constraint type="{kind}" field="selections" scope="parent" value="1"/>'
        for kind in ("min", "max")
    )
    start = 'defaultSelectionEntryId="l2">'
    body = GUARD.replace(start, f"{start}<constraints>{limits}</constraints>")
    (guard,) = read(cat(links("guard") + body)).entries
    held = {one.name: one.number for one in guard.walk()}
    assert held == {"Town Guard": 1, "Guard": 5, "Arms": 1, "Pike": 1, "Club": 0}
    model, _, club, _ = sorted(list(guard.walk())[1:], key=lambda e: (e.kind != "model", e.name))
    changed = {one.name: one.number for one in guard.taking(club, model).walk()}
    assert changed == held | {"Guard": 6, "Pike": 0, "Club": 1}


@pytest.mark.parametrize(("test", "offered"), [("atLeast", True), ("instanceOf", False)])
def test_a_hidden_option_is_offered_only_if_a_choice_can_reveal_it(test, offered):
    reveal = f"""hidden="true"><modifiers><modifier type="set" field="hidden" value="false">
    <conditions><condition type="{test}" value="1" scope="parent" childId="club"/></conditions>
    </modifier></modifiers></selectionEntry>"""
    body = GUARD.replace('name="Secret" hidden="true"/>', f'name="Secret" {reveal}')
    (guard,) = read(cat(links("guard") + body)).entries
    assert [one.name for one in guard.walk() if one.hidden] == (["Secret"] if offered else [])


def test_a_chain_of_libraries_has_a_limit():
    beside = {f"c{n}": cat("", f"c{n}", imports=[f"c{n + 1}"]) for n in range(150)}
    with pytest.raises(LimitError, match="more catalogues"):
        read(cat("", imports=["c0"]), **beside)


# Changing a value keeps the XML well formed, so that the reader and not the parser is tried.
PIECES = re.split(rb'(?<==")([^"]*)', TOWN)
VALUES = st.sampled_from([*PIECES[1::2], b"", b"0", b"-1", b"nan", b"1/0", b"hidden", b"category"])


@settings(max_examples=300)
@given(st.dictionaries(st.integers(2, len(PIECES) // 2 - 1), VALUES, max_size=12))
def test_changed_values_give_a_result_or_a_refusal(changes):
    pieces = list(PIECES)
    for at, value in changes.items():
        pieces[2 * at + 1] = value
    with contextlib.suppress(InputError):
        read_all({"town.cat": b"".join(pieces), "game.gst": SYSTEM})


@settings(max_examples=100)
@given(st.integers(0, len(TOWN)), st.integers(0, 200), st.binary(max_size=4))
def test_changed_bytes_give_a_result_or_a_refusal(at, length, noise):
    damaged = TOWN[:at] + noise + TOWN[at + length :]
    with contextlib.suppress(InputError):
        read_all({"town.cat": damaged})
    with contextlib.suppress(InputError):
        read(cat("", "Other", imports=["Town"]), town=damaged)
