"""The data behind the workbench's Design and Army pages, in every game."""

from copy import deepcopy

import pytest

import warwright as ww
from warwright.api.forms import army as army_forms
from warwright.api.forms import design as forms
from warwright.api.forms.field_values import put
from warwright.api.forms.fields import Edit, Form
from warwright.api.forms.unit_options import options
from warwright.core.errors import InputError
from warwright.library.games import all_games, book_of, built_in, form_of, sample_armies
from warwright.library.library import Library

every_game = pytest.mark.parametrize("game", list(all_games()))


def draft(record, *edits):
    return forms.draft(record, Library(), [Edit(*edit) for edit in edits])


def fields_of(drafted):
    return {f.path: f for top in drafted.fields for f in top.walk() if f.type != "section"}


def leaves(drafted):
    return [field for top in drafted.fields for field in top.walk() if not field.fields]


def toggles(line, game=None, purpose="fight"):
    found = options(line, Library(game), purpose=purpose)
    return {toggle.label: toggle for group in found.groups for toggle in group.options}


def variety(game):
    """Designs that between them show every field of a game's form."""
    records = [forms.start(game), forms.start(game, "example")]
    for field in Form("design", book_of(game)).all_fields(records[0]):
        if field.type == "choice" and field.words.get("wide"):
            records += [draft(records[0], (field.path, c.value)).design for c in field.choices]
        elif field.type in ("table", "rows", "lines"):
            path = field.path if field.type == "table" else (*field.path, 0)
            records.append(draft(records[0], (path, field.start)).design)
    return records


@every_game
@pytest.mark.parametrize("which", ["blank", "example"])
def test_a_new_design_is_legal_and_all_on_the_form(game, which):
    drafted = draft(forms.start(game, which))
    assert drafted.fault is None
    assert drafted.price.legal
    assert drafted.price.total > 0
    assert drafted.kept == ()


@every_game
@pytest.mark.slow
def test_every_built_in_unit_survives_being_typed_into_the_form(game):
    form = Form("design", book_of(game))
    for design in built_in(game):
        opened = draft(forms.copy_of(design.id, Library()) | {"name": design.name})
        shown = [field for field in leaves(opened) if field.value not in (None, [], False)]
        # Each value is wiped and then typed back as the form showed it.
        wiped = deepcopy(opened.design)
        for field in shown:
            put(wiped, field.path, "?")
        typed = draft(form.edited(wiped, [Edit(field.path, field.value) for field in shown]))
        original = ww.show(design.id)
        lines = tuple(
            line for line in typed.card.lines if line in original.lines or line[0] != "As typed"
        )
        assert (typed.card.tables, lines) == (original.tables, original.lines)
        assert typed.price.total == original.points
        assert set(opened.kept) <= {("may_lead",), ("upgrades",)}


def test_keys_that_the_form_does_not_show_are_kept():
    upgrades = [{"name": "Banner of Dust", "points": 40, "rules": ["+1 combat score"]}]
    record = forms.start("t9a") | {"notes": "Mine", "upgrades": upgrades, "one_per": 1000}
    changed = draft(record, (("stats", "Res"), "4"))
    assert changed.design == record | {"stats": record["stats"] | {"Res": 4}}
    assert changed.kept == (("notes",), ("upgrades",), ("one_per",))


def test_a_declared_ability_changes_its_kind_and_keeps_the_keys_that_no_field_shows():
    unshown = {"burst": 3, "needs": ["in combat"]}
    harm = {"name": "Lash", "target": "enemy", "effects": ["inflicts D3 mortal wounds"], **unshown}
    record = forms.start("aos3") | {"abilities": [harm | {"when": "your hero phase"}]}
    spell = draft(record, (("abilities", 0, "kind"), "spell"), (("abilities", 0, "range"), "18"))
    assert spell.fault is None
    assert spell.design["abilities"] == [harm | {"kind": "spell", "casting_value": 6, "range": 18}]
    assert spell.kept == (("abilities", 0, "burst"), ("abilities", 0, "needs"))


def test_a_field_finds_its_key_however_the_file_spells_it():
    stats = {"movement": 5, "WNDS": 1, "armor": 1, "magic": 1, "morale": 7}
    record = {"game": "arcana", "Name": "Levy", "Stats": stats, "Rules": "shield; slow"}
    fields = fields_of(draft(record))
    assert fields["Stats", "armor"].value == "1"
    assert fields["Rules",].value == ["shield", "slow"]
    assert draft(record, (("Stats", "armor"), "3")).design["Stats"] == stats | {"armor": 3}


@every_game
@pytest.mark.slow
def test_every_choice_on_the_form_is_accepted(game):
    form, tried = Form("design", book_of(game)), set()
    for record in variety(game):
        drafted = draft(record)
        assert drafted.fault is None
        for field in leaves(drafted):
            for value in (choice.value for choice in form.choices(field)):
                if (field.path, value) in tried or field.type == "lines":
                    continue
                tried.add((field.path, value))
                wrapped = {"names": [value], "toggles": [value], "prices": {value: 1}}
                if field.type in wrapped or field.type == "number":
                    changed = deepcopy(record)
                    put(changed, field.path, wrapped.get(field.type, value))
                else:
                    changed = form.edited(record, [Edit(field.path, value)])
                forms._read_unit({"points": 100} | changed, Library(), book_of(game))
    assert len(tried) > 100


def test_every_word_offered_for_an_attack_is_accepted():
    record = forms.start("arcana") | {"melee": ["1/3"], "missile": ['12" 1/3']}
    form = Form("design", book_of("arcana"))
    for key in ("melee", "missile"):
        offered = {choice.value for choice in form.choices(fields_of(draft(record))[key,])}
        assert {each.value for each in forms.suggestions(record, (key, 0), Library())} == offered
        assert ("Lance" in offered) == (key == "melee")


def test_a_suggestion_has_its_price_or_says_why_it_is_illegal():
    found = forms.suggestions(forms.start("whfb6"), ("equipment",), Library())
    by_name = {each.value: each for each in found}
    # Ten models, and a halberd is 2 points in the price table.
    assert (by_name["Halberd"].points, by_name["Halberd"].why) == (20, "")
    assert "needs at least WS 4" in by_name["Great weapon"].why


def test_another_kind_of_creature_brings_its_own_fields_and_is_legal():
    riders = forms.start("whfb6", "example")
    for kind in ("beast", "steed", "herd"):
        changed = draft(riders, (("kind",), kind), (("models",), ""))
        assert changed.price.legal
        assert not {"steed", "equipment", "type"} & set(changed.design)
    hero = draft(riders, (("kind",), "hero")).design
    assert (hero["stats"], hero["steed"]) == (riders["stats"], riders["steed"])


def test_a_first_part_takes_over_the_attacks_and_the_last_gives_way():
    strong = draft(forms.start("t9a"), (("stats", "Str"), "5"))
    rider = draft(strong.design, (("parts", 0), fields_of(strong)["parts",].start))
    assert "Str" not in rider.design["stats"]
    assert rider.design["parts"][0]["stats"]["Str"] == 5
    assert fields_of(rider)["parts",].start["name"] == "Steed"
    assert draft(rider.design, (("parts", 0), None)).fault is None


def test_a_stat_that_runs_down_a_damage_table_is_written_as_a_list():
    edits = [(("stats", "Wounds"), "9"), (("damage_table",), "0/4"), (("stats", "Move"), "8 / 4")]
    changed = draft(forms.start("aos3"), *edits)
    assert (changed.design["damage_table"], changed.design["stats"]["Move"]) == ([0, 4], [8, 4])
    assert changed.fault is None


@pytest.mark.parametrize(
    ("game", "path", "value"),
    [
        ("arcana", ("stats", "Move"), "fast"),
        ("arcana", ("rules",), ["Sheild"]),
        ("aos3", ("weapons", 0, "stats", "Hit"), "9+"),
        ("aos3", ("stats", "Wounds"), ""),
        ("t9a", ("base",), "wide"),
        ("whfb6", ("steed",), "Camel"),
    ],
)
def test_a_fault_points_at_its_field(game, path, value):
    fault = draft(forms.start(game), (path, value)).fault
    assert fault.path == path
    assert not fault.message.startswith(forms.PLACE)


@every_game
@pytest.mark.parametrize("junk", [7, "x", True, [], [[1]], [{"a": 1}], {"a": {"b": 1}}])
def test_any_value_under_any_key_gives_a_draft(game, junk):
    record = forms.start(game, "example")
    for key in set(record) - {"game"}:
        assert draft(record | {key: junk}).design[key] == junk


def test_an_attack_that_is_wiped_to_be_typed_again_keeps_its_line():
    changed = draft(forms.start("arcana"), (("melee",), ["", "2/3"]))
    assert fields_of(changed)["melee",].value == ["", "2/3"]
    assert changed.fault is None


def test_a_change_to_a_row_that_is_not_there_is_refused():
    with pytest.raises(InputError, match=r"weapons\[6\]"):
        draft(forms.start("aos3"), (("weapons", 5, "name"), "Axe"))


@every_game
def test_every_option_offered_makes_a_line_that_is_read_and_can_be_undone(game):
    seen = set()
    for number, design in enumerate(built_in(game)[:30]):
        for purpose in ("army", "fight") if number % 12 == 0 else ("army",):
            found = toggles(design.id, game, purpose)
            new = [each for label, each in found.items() if not each.taken and label not in seen]
            seen.update(found)
            for toggle in new:
                assert ww.unit(toggle.line).options
            for toggle in new[:1]:
                again = toggles(toggle.line, game, purpose)[toggle.label]
                assert (again.taken, again.line) == (True, design.id)
    assert set(map(str.lower, form_of(game)["buffs"])) <= set(map(str.lower, seen))


def test_options_are_known_by_their_other_names():
    found = toggles("20 Mortek Guard, spear, 2 greatblades")
    assert found["Nadirite Spear"].taken
    assert found["Soulcleaver Greatblade"].line == "20 Mortek Guard, spear"
    assert found["Nadirite Blade"].line == "20 Mortek Guard, 2 greatblades, Nadirite Blade"
    assert not toggles("Mortek Guard, -1 to hit")["+1 to hit"].taken


def test_one_of_a_full_command_can_be_dropped_and_a_character_stays():
    line = "20 Swordsmen, full command, with (Captain, shield)"
    standard = toggles(line)["Standard"]
    assert standard.line == "20 Swordsmen, with (Captain, shield), musician, champion"
    assert standard.points == 10
    assert [other.line for other in options(line, Library()).others] == [
        "20 Swordsmen, full command"
    ]


def test_a_melee_is_not_offered_what_only_shots_heed():
    melee, shots = (toggles("10 Crossbowmen", "whfb6", each) for each in ("fight", "shooting"))
    assert {"long range", "soft cover", "stand and shoot"} <= set(
        map(str.lower, shots.keys() - melee.keys())
    )
    assert "Stubborn" in melee.keys() - shots.keys()
    assert "+1 to hit" in melee.keys() & shots.keys()


def test_a_design_is_told_when_it_would_hide_one_of_the_librarys():
    assert not draft(forms.start("t9a")).hides
    assert draft(forms.start("t9a"), (("name",), "zombies")).hides


def test_an_illegal_option_says_why():
    assert "with a mount" in toggles("Barrow King")["Lance"].why
    assert toggles("Barrow King, steed")["Lance"].why == ""


def test_an_armys_legion_opens_its_own_artefact():
    army = army_forms.start("aos3")

    def offered(record):
        groups = army_forms.entry_options(record, "Liege-Kavalos", Library()).groups
        return {toggle.label for group in groups for toggle in group.options}

    petrifex = army | {"legion": "Petrifex Elite", "units": ["Liege-Kavalos"]}
    assert "Godbone Armour" in offered(petrifex) - offered(army)
    assert army_forms.draft(petrifex, Library()).entries[0].given == ("Petrifex Elite",)


@pytest.mark.parametrize("army", sample_armies().values(), ids=lambda army: army["name"])
def test_a_sample_armys_entries_add_up_to_its_total(army):
    drafted = army_forms.draft(army, Library())
    entries = [each for entry in drafted.entries for each in (entry, *entry.characters)]
    assert sum(entry.points for entry in entries) == ww.check(army["name"]).total
    assert drafted.checked.legal == ww.check(army["name"]).legal
    assert drafted.army == army


@every_game
def test_every_army_wide_choice_is_accepted(game):
    example = army_forms.draft(army_forms.start(game, "example"), Library())
    assert example.checked.legal
    blank = army_forms.start(game)
    for field in example.fields:
        for value in (choice.value for choice in field.choices):
            edit = Edit(field.path, [value] if field.type == "toggles" else value)
            assert army_forms.draft(blank, Library(), [edit]).fault is None
    for name in example.others:
        assert army_forms.draft(blank | {"units": [name]}, Library()).entries[0].points > 0


def test_one_bad_line_does_not_hide_the_rest_of_an_army():
    units = ["20 Skeltons", "Necromancer, joins Zombies#2", "20 Zombies", "30 Zombies"]
    drafted = army_forms.draft({"game": "t9a", "units": units}, Library())
    bad, necromancer, *_ = drafted.entries
    assert 'Did you mean "Skeletons"' in bad.fault
    assert (necromancer.host, necromancer.single, necromancer.heading) == (3, True, "Character")
    assert drafted.checked.total == ww.cost("Necromancer", *units[2:], game="t9a").total
    assert drafted.checked.legal is False


def in_turn(record, *edits):
    """As a page sends them: one at a time, each with what the last one set aside."""
    drafted = draft(record)
    for edit in edits:
        drafted = forms.draft(drafted.design, Library(), [Edit(*edit)], aside=drafted.aside)
    return drafted


@pytest.mark.parametrize("way", ["beast", "steed", "herd", "hero", "beast herd hero steed"])
def test_a_look_at_other_kinds_of_creature_loses_nothing(way):
    riders = forms.start("whfb6", "example") | {"rules": ["Frenzy"], "nature": "cold-blooded"}
    kinds = [(("kind",), kind) for kind in (*way.split(), "humanoid")]
    assert in_turn(riders, *kinds).design == riders


def test_a_steed_that_was_designed_here_comes_back():
    riders = forms.start("whfb6", "example")
    start = fields_of(draft(riders))["steed",].start
    assert (
        in_turn(riders, (("steed",), "Warhorse"), (("steed",), ""), (("steed",), start)).design
        == riders
    )


def test_an_option_that_is_made_a_weapon_of_all_and_back_is_as_it_was():
    wardens, replaces = forms.start("aos3", "example"), ("weapons", 1, "replaces")
    assert in_turn(wardens, (replaces, ""), (replaces, "Warden's Blade")).design == wardens


def test_what_names_a_weapon_follows_it_letter_by_letter():
    wardens = forms.start("aos3", "example") | {"rules": ["melee: +1 to hit"]}
    wardens["weapons"] = deepcopy(wardens["weapons"])
    wardens["weapons"].append({**wardens["weapons"][0], "name": "Dirk", "with": "warden's blade"})
    # On its way the name is blank, another weapon's, and a prefix.
    typed = ["", "Tomb", "Tomb Maul", "Tomb Maul II", "Melee", "Melee Sword"]
    changed = in_turn(wardens, *((("weapons", 0, "name"), text) for text in typed))
    _, maul, dirk = changed.design["weapons"]
    assert (maul["replaces"], dirk["with"], changed.fault) == ("Melee Sword", "Melee Sword", None)
    assert changed.design["rules"] == ["melee: +1 to hit"]


def test_a_rule_for_one_part_follows_that_parts_name():
    riders = forms.start("t9a", "example") | {"rules": ["round 1: Steed: +1 to hit"]}
    changed = in_turn(riders, (("parts", 1, "name"), "Nightmare"))
    assert (changed.design["rules"], changed.fault) == (["round 1: Nightmare: +1 to hit"], None)


def test_a_weapon_that_replaced_a_removed_one_is_always_carried():
    wardens = draft(forms.start("aos3", "example"), (("weapons", 1, "up_to"), "2")).design
    changed = in_turn(wardens, (("weapons", 0), None))
    (maul,) = changed.design["weapons"]
    assert (set(maul), maul["name"], changed.fault) == ({"name", "stats"}, "Tomb Maul", None)


def test_a_herds_masters_can_ride():
    herd = draft(forms.start("whfb6"), (("kind",), "herd"), (("beast", "stats", "M"), "7"))
    steed = fields_of(herd)["master", "steed"]
    assert "Warhorse" in [choice.value for choice in steed.choices]
    riding = draft(herd.design, (steed.path, steed.start))
    assert (riding.fault, riding.price.legal, riding.kept) == (None, True, ())
    assert riding.price.total > herd.price.total
    # Avian's steeds have Move 7 to 9.
    assert 4 not in [c.value for c in fields_of(riding)["master", "steed", "stats", "M"].choices]


def test_the_form_says_which_stats_are_played_at_another_value():
    trooper = forms.start("whfb6")
    assert draft(trooper).played == ()
    played = {path[1]: value for path, value in draft(trooper, (("kind",), "hero")).played}
    assert played == {"WS": "5", "S": "4", "T": "4", "W": "2", "I": "5", "A": "3", "Ld": "8"}


@pytest.mark.parametrize(
    ("game", "path", "start"),
    [
        ("aos3", ("weapons", 0, "stats", "Hit"), 'Weapon 1, To Hit cannot be "lots"'),
        ("whfb6", ("steed", "stats", "WS"), 'Steed, WS cannot be "lots"'),
        ("t9a", ("extra_model",), 'Extra model cannot be "lots"'),
    ],
)
def test_a_fault_names_its_field_as_the_form_does(game, path, start):
    assert draft(forms.start(game, "example"), (path, "lots")).fault.message.startswith(start)
