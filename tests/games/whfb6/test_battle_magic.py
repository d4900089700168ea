"""Warhammer's magic phase: the dice, miscasts, dispelling, and how the computer uses them."""

import pytest

from tests.battles.regiments import A, B, answer, apart, hurt, margins, meet, said, set_out, thrown
from tests.battles.stage import (
    army,
    evaluator_of,
    load_dice,
    new_battle,
    play_phase,
    prepare,
    scenario,
)
from tests.games.whfb6.helpers import dummy, soldier
from tests.games.whfb6.scenes import FAR, duel, men, row, scene
from tests.games.whfb6.wizards import cast, crowd, facing, knowing, mage
from tests.support import cases, proves
from warwright.tabletop.ai.tactician import Tactician
from warwright.tabletop.blocks.alternating.movement import move_units
from warwright.tabletop.blocks.alternating.shooting import targets_of

POOLS = next(c for c in cases("whfb6-armies")["cases"] if c["id"] == "dice-pools")["expected"]
MISCAST = [1, 1, 6, 6]


def in_line(units, y):
    return [(unit, 10 + 5 * n, y) for n, unit in enumerate(units)]


def with_dice(count):
    return lambda dispel: getattr(dispel, "dice", 0) == count


def spells_of(battle, unit):
    return battle.wizards[unit.members[0]].spells


@proves("magic-dice", "level-1-wizard", "level-2-wizard", "level-3-wizard", "level-4-wizard")
def test_the_pools_count_the_wizards_who_are_not_fleeing():
    ours, theirs = ([mage(level=n) for n in levels] for levels in ((4, 2, 1), (3, 2)))
    battle, lord, *_ = scene(in_line(ours, 5), in_line(theirs, 40))
    assert (battle.magic.pool(A), battle.magic.pool(B)) == (POOLS["power"], POOLS["dispel"])
    lord.fleeing = True
    assert battle.magic.pool(A) == POOLS["power"] - 4


@proves("runesmith", "dwarf-resistance")
@pytest.mark.parametrize(("line", "faction"), [("Dwarf resistance", ""), ("", "Dwarfs")])
def test_dwarfs_have_more_dispel_dice(line, faction):
    theirs = army("whfb6", [soldier(f"1 Smith, Runesmith, {line}")], faction=faction)
    prepared, _ = prepare(army("whfb6", [mage("+1 power dice")]), theirs)
    battle = new_battle(prepared, scenario("whfb6"))
    set_out(battle, [(10, 10), (10, 40)])
    assert (battle.magic.pool(A), battle.magic.pool(B)) == (2 + 3 + 1, POOLS["dwarf_dispel"])


@pytest.mark.parametrize(
    ("options", "keys", "first", "sixth"),
    [
        row("lore-of-fire", "Lore of Fire", {}, "fire-ball", "wall-of-fire"),
        row("lore-of-metal", "Lore of Metal", {}, "rule-of-burning-iron", "bane-of-forged-steel"),
        row("lore-of-shadow", "Lore of Shadow", {}, "steed-of-shadows", "pit-of-shades"),
        row("lore-of-beasts", "Lore of Beasts", {}, "the-oxen-stands", "the-wolf-hunts"),
        row("lore-of-heavens", "Lore of Heavens", {}, "second-sign-of-amul", "comet-of-casandora"),
        row("lore-of-light", "Lore of Light", {}, "phas-illumination", "blinding-light"),
        row("lore-of-life", "Lore of Life", {}, "mistress-of-the-marsh", "the-rain-lord"),
        row("lore-of-death", "Lore of Death", {}, "dark-hand-of-death", "doom-and-darkness"),
        row("necromancy", "Necromancy", {}, "invocation-of-nehek", "curse-of-years"),
        row("little-waaagh", "Little Waaagh!", {}, "gaze-of-mork", "hand-of-gork"),
        row("big-waaagh", "Big Waaagh!", {}, "mork-save-uz", "waaagh"),
        row("usual-lore", "", {}, "fire-ball", "wall-of-fire"),
        row("usual-lore", "Undead", {}, "invocation-of-nehek", "curse-of-years"),
        row("usual-lore", "", {"race": "Goblins"}, "gaze-of-mork", "hand-of-gork"),
    ],
)
def test_a_wizard_rolls_a_spell_for_each_level(options, keys, first, sixth):
    battle, wizard, _ = scene([(mage(options, 2, **keys), 20, 10)], [FAR])
    load_dice(battle, spells=[6, 6, 1])
    battle.choose_spells()
    assert spells_of(battle, wizard) == [sixth, first]


@proves("choosing-spells")
def test_a_rolled_spell_may_be_swapped_for_the_first_and_a_named_one_is_kept():
    battle, wizard, _ = scene([(mage("Fiery Blast"), 20, 10)], [FAR])
    load_dice(battle, spells=[3, 4, 6])
    answer(battle, A, "swap spell", "Wall of Fire")
    battle.choose_spells()
    assert spells_of(battle, wizard) == ["fiery-blast", "burning-head", "fire-ball"]


def test_a_spell_named_in_a_list_is_known_and_not_in_play():
    battle, wizard, _ = scene([(mage("halberd, Flaming Sword of Rhuin"), 20, 10)], [FAR])
    assert spells_of(battle, wizard) == ["flaming-sword-of-rhuin"]
    assert wizard.exposed.profile.effects.total("strength") == 1


@proves("casting", "dispelling")
@pytest.mark.parametrize(
    ("casting", "dispel", "lost"),
    [
        ([2, 2, 2, 1], [], 0),
        ([2, 2, 2, 2], [4, 3], 6),
        ([2, 2, 2, 2], [4, 4], 0),
        ([5, 5, 5, 5], [6, 6], 0),
        ([6, 6, 2, 2], [6, 6], 6),
    ],
)
def test_a_spell_must_reach_its_value_and_get_past_the_dispel(casting, dispel, lost):
    battle, _, enemy = facing("Fiery Blast", crowd())
    cast(battle, casting=casting, dispel=dispel, opposed=with_dice(2))
    assert 30 - enemy.models == lost
    assert len(said(battle, "Fiery Blast with")) == 1 + (len(thrown(battle, "dispel")) > 0)


@pytest.mark.parametrize(
    ("options", "lost"), [("shield", 0), ("light armour", 0), ("shield, casts in armour", 3)]
)
def test_armour_stops_a_wizard(options, lost):
    battle, _, enemy = facing("", crowd(), caster=knowing("Fire Ball", options=options))
    cast(battle)
    assert 30 - enemy.models == lost


@proves("magic-missiles", "aiming-spells")
@pytest.mark.parametrize(("spell", "lost"), [("Fire Ball", 0), ("Forked Lightning", 3)])
def test_a_magic_missile_needs_sight_and_a_caster_who_is_free(spell, lost):
    battle, _, enemy = facing(
        spell, crowd(), y=30, terrain=[{"kind": "hill", "x": 20, "y": 18, "diameter": 8}]
    )
    cast(battle)
    assert 30 - enemy.models == lost
    battle, wizard, near, far = facing(spell, crowd(), others=[(crowd(), 32, 20)])
    meet(battle, wizard, near)
    cast(battle)
    assert (near.models, 30 - far.models) == (30, lost)


@proves("magic-resistance", "staff-of-sorcery")
@pytest.mark.parametrize(
    ("options", "dice", "lost"),
    [("", 2, 3), ("Magic Resistance (2)", 4, 0), ("Staff of Sorcery", 2, 0)],
)
def test_a_characters_resistance_and_staff_help_his_unit(options, dice, lost):
    hero = soldier(f"1 Hero, {options}", slot="hero")
    battle, _, enemy = facing("Fire Ball", dummy("30 Crowd", hero))
    cast(battle, casting=[3, 2, 2, 2], dispel=4, opposed=with_dice(2))
    assert (len(thrown(battle, "dispel")), 31 - enemy.models) == (dice, lost)


@proves("dispel-scroll")
@pytest.mark.parametrize(
    ("scrolls", "face", "lost"),
    [
        ("Dispel Scroll", 5, 6),
        ("2 Dispel Scrolls", 5, 3),
        ("Dispel Scroll, Dispel Scroll", 5, 3),
        ("Dispel Scroll", 6, 9),
    ],
)
def test_each_scroll_stops_one_spell_that_is_not_irresistible(scrolls, face, lost):
    battle, _, enemy, _ = facing("Fire Ball", crowd(), others=[(mage(scrolls), 60, 44)])
    for _ in range(3):
        cast(battle, casting=face, opposed=lambda dispel: dispel.reader)
    assert 30 - enemy.models == lost


@proves("power-stone")
def test_a_power_stone_adds_two_dice_once_and_is_never_irresistible():
    battle, _, enemy = facing("", crowd(), caster=knowing("Fiery Blast", 1, "Power Stone"))
    battle.players[A].choose = lambda choice: len(choice.options) - 1
    cast(battle, casting=6, dispel=6, opposed=with_dice(2))
    assert (len(thrown(battle, "casting")), enemy.models) == (1 + 2, 30)
    cast(battle, casting=6)
    assert len(thrown(battle, "casting")) == 3 + 1


@proves("bound-spells")
@pytest.mark.parametrize(
    ("item", "dispel", "lost"),
    [
        ("bound 4: Fire Ball", 3, 6),
        ("bound 4: Fire Ball", 4, 0),
        ("one use: bound 4: Fire Ball", 3, 3),
    ],
)
def test_a_bound_spell_needs_no_dice_and_no_wizard(item, dispel, lost):
    battle, _, enemy = facing("", crowd(), caster=soldier(f"1 Hero, heavy armour, {item}"))
    for _ in range(2):
        cast(battle, dispel=dispel, opposed=with_dice(1))
    assert (30 - enemy.models, thrown(battle, "casting")) == (lost, [])


def test_losses_to_magic_cause_panic():
    battle, _, enemy = facing("Fiery Blast", crowd(models=24))
    cast(battle, Leadership=6, flight=1)
    assert enemy.fleeing


# Items in combat


@pytest.mark.parametrize(
    ("ours", "theirs", "faces", "lost"),
    [
        row("sword-of-striking", "Sword of Striking", "", {"hit": 3}, 1),
        row("sword-of-battle", "Sword of Battle", "", {}, 2),
        row("sword-of-might", "Sword of Might", "", {"wound": 3}, 1),
        row("sword-of-might", "Sword of Might, great weapon", "", {"wound": 2}, 0),
        row("biting-blade", "Biting Blade", "light armour", {"save": 6}, 1),
        row("enchanted-shield", "", "Enchanted Shield", {"save": 4}, 0),
        row("talisman-of-protection", "", "Talisman of Protection", {"ward": 6}, 0),
        row("flammable", "Flaming attacks", "Flammable", {}, 2),
    ],
)
def test_an_item_changes_a_blow(ours, theirs, faces, lost):
    enemy = dummy(f"1 B, Unbreakable, {theirs}", W=5)
    _, _, struck = duel(men(ours, 1), enemy, **{"hit": 4, "wound": 4, "save": 1} | faces)
    assert 5 - struck.wounds == lost


@proves("war-banner")
def test_a_war_banner_adds_to_the_result():
    battle, *_ = duel(men("standard, War Banner"), men(), hit=1)
    assert margins(battle) == [2]


# Spells that remain in play


def shaded(options=""):
    caster = knowing("Shades of Death", options=options)
    battle, wizard, ours, theirs = facing("", mage(), friends=[(men(), 24, 10)], caster=caster)
    cast(battle, ours, aim=lambda use: use.ability.remains)
    assert ours.has("fear")
    return battle, wizard, ours, theirs


@proves("remains-in-play")
@pytest.mark.parametrize("side", [A, B])
@pytest.mark.parametrize(("dice", "stays"), [([4, 3], True), ([4, 4], False)])
def test_leftover_dice_dispel_a_spell_in_play_against_its_casting_value(side, dice, stays):
    battle, _, ours, _ = shaded()
    battle.active, battle.players[A].spends = side, lambda _: False
    battle.players[B].spends = with_dice(2)
    load_dice(battle, dispel=dice)
    play_phase(battle, "magic")
    assert ours.has("fear") == stays


def test_a_spell_in_play_ends_with_its_caster_or_his_attention():
    battle, wizard, ours, _ = shaded()
    hurt(battle, wizard, 2)
    assert not ours.has("fear")
    battle, _, ours, _ = shaded("knows: Creeping Death")
    cast(battle, aim=lambda use: not use.ability.remains, casting=[2, 1, 2, 2], wound=1)
    assert not ours.has("fear")
    battle, _, ours, _ = shaded()
    answer(battle, A, "keep spell", "end")
    cast(battle, aim=lambda _: False)
    assert not ours.has("fear")
    battle, _, ours, theirs = shaded("Dispel Scroll")
    spells_of(battle, theirs).append("fire-ball")
    cast(battle, side=B, opposed=lambda dispel: dispel.reader)
    assert not ours.has("fear")


# Miscasts


@proves("miscasts")
@pytest.mark.parametrize(
    ("dice", "wounds", "level", "casts"),
    [
        ([2, 3], 2, 3, [0, 0, 2]),
        ([3, 3], 1, 3, [0, 2, 2]),
        ([3, 4], 1, 3, [0, 2, 2]),
        ([4, 4], 2, 3, [0, 2, 2]),
        ([4, 5], 2, 3, [0, 2, 2]),
        ([5, 5], 1, 2, [1, 2, 2]),
        ([5, 6], 1, 2, [1, 2, 2]),
        ([6, 6], 2, 3, [2, 1, 1]),
    ],
)
def test_the_miscast_table(dice, wounds, level, casts):
    """`casts` are the spells that he gets off in the phase of the miscast, and in his next two."""
    caster = knowing("Fire Ball", options="knows: Fiery Blast, +3 power dice")
    battle, wizard, enemy = facing("", crowd(models=60), caster=caster)
    for phase, spells in enumerate(casts):
        before = enemy.wounds, len(said(battle, " kills "))
        cast(battle, casting=([] if phase else MISCAST) + [5] * 8, miscast=list(dice))
        assert len(said(battle, " kills ")) - before[1] == spells
    assert (wizard.wounds, battle.wizards[wizard.exposed].level) == (wounds, level)


def test_a_double_one_blasts_all_that_touch_the_caster():
    battle, ours, _ = scene(
        [(dummy("19 A, 5 wide", knowing("Fire Ball")), 20, 10)], [(crowd(), 20, 20)]
    )
    cast(battle, casting=MISCAST, miscast=1, wound=2)
    assert [member.wounds for member in ours.members] == [19 - 5, 1]


@pytest.mark.parametrize(("y", "wounds", "models"), [(25, 2, 30), (14, 1, 29)])
def test_a_thrown_caster_may_collide_and_is_stunned_until_he_rolls_a_six(y, wounds, models):
    battle, wizard, enemy = facing("Fire Ball", crowd(), y=y)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("warwright.games.whfb6.battle.magic.miscasts.turned", lambda *_: (0, 1))
        cast(battle, casting=MISCAST, miscast=[1, 2], thrown=4)
    assert (wizard.wounds, enemy.models) == (wounds, models)
    assert wizard.shape.y == 14 or wounds == 1
    cast(battle, recovery=5)
    assert enemy.models == models
    cast(battle, recovery=6)
    assert enemy.models == models - 3


@pytest.mark.parametrize(("ours", "wounds"), [("Fiery Blast", 0), ("Rule of Burning Iron", 2)])
def test_a_four_lets_the_enemy_cast_a_spell_of_no_higher_value(ours, wounds):
    battle, wizard, *_ = facing(ours, knowing("Fire Ball"), friends=[(men(), 60, 5)])
    cast(battle, casting=MISCAST, miscast=2, opposed=lambda use: hasattr(use, "ability"))
    assert wizard.wounds == wounds


# The computer


def by_computer(battle, side=A, **faces):
    battle.players = {each: Tactician(evaluator_of(battle), each) for each in (A, B)}
    battle.active = side
    load_dice(battle, **{"casting": 4, "hits": 3, "wound": 6, "Leadership": 1} | faces)
    play_phase(battle, "magic")
    return [event["text"] for event in battle.log.events if event["kind"] in ("cast", "counter")]


def test_the_computer_shares_its_dice_and_aims_at_the_dearer_target():
    caster = knowing("Fire Ball", options="knows: Fiery Blast")
    battle, _, cheap, dear = facing(
        "", "30 Goblins", caster=caster, others=[("20 Greatswords", 30, 20)]
    )
    casts = [text for text in by_computer(battle, dispel=1, save=1) if text.startswith("Mage")]
    assert casts == [
        "Mage (A) casts Fire Ball with 8 on 2 dice.",
        "Mage (A) casts Fiery Blast with 12 on 3 dice.",
    ]
    assert (cheap.models, dear.models) == (30, 20 - 9)


def test_the_computer_casts_a_lasting_spell_last():
    caster = knowing("Curse of Years", 4, "knows: Gaze of Nagash, +2 power dice")
    battle, _, enemy = facing("", "40 Greatswords", caster=caster)
    by_computer(battle, dispel=1, wound=1)
    assert said(battle, "Gaze of Nagash")
    assert [active.ability.id for active in enemy.in_play] == ["curse-of-years"]


@pytest.mark.parametrize(("target", "reads"), [("30 Goblins", False), ("30 Greatswords", True)])
def test_the_computer_keeps_its_scroll_for_a_spell_that_matters(target, reads):
    battle, *_ = facing("Curse of Years", target, others=[(mage("Dispel Scroll", 1), 60, 44)])
    assert any("Scroll" in text for text in by_computer(battle, casting=5)) == reads


@pytest.mark.parametrize(("inches", "charges"), [(7, True), (9, False)])
def test_the_computer_dances_its_dead_into_a_charge(inches, charges):
    own = [("20 Grave Guard, full command", 30, 10)]
    enemy = (crowd("Unbreakable"), 30, 30)
    battle, _, ours, theirs = scene([(knowing("Danse Macabre"), 20, 5), *own], [enemy])
    apart(battle, ours, theirs, inches)
    assert bool(by_computer(battle, dispel=1)) == bool(ours.foes) == charges


def test_a_lone_wizard_keeps_where_shots_cannot_pick_him():
    friends = [("20 Swordsmen", 26, 7)]
    battle, wizard, _, bows = facing("Fire Ball", "10 Crossbowmen", friends=friends, y=30)
    battle.players[A] = Tactician(evaluator_of(battle), A)
    assert wizard in [each.subject for each in targets_of(battle, bows, 30)]
    move_units(battle)
    assert wizard not in [each.subject for each in targets_of(battle, bows, 30)]


def test_a_clone_keeps_its_own_wizards_and_spells():
    battle, wizard, ours, _ = shaded()
    twin = battle.clone()
    hurt(battle, wizard, 2)
    assert (ours.has("fear"), twin.own(A)[1].has("fear")) == (False, True)
    assert twin.own(A)[0].exposed in twin.wizards
    assert twin.magic.battle is twin
