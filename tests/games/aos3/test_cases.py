"""The worked cases, and Statshammer's own test suites, to 1e-9."""

from fractions import Fraction as F

import pytest

import warwright as ww
from tests.games.aos3.helpers import STATS, dummy, slayer
from tests.support import assert_pmf, cases, exactly, made, proves

ODDS = cases("aos3-odds")["cases"]
PEER = cases("aos3-statshammer")["cases"]
HUNTING = {"settings": {"reroll-successes": True}}
ROLLS = {"to_hit": "hit", "to_wound": "wound"}
BONUSES = {"to_hit": "to hit", "to_wound": "to wound"}


def each(kind):
    return pytest.mark.parametrize("case", [c for c in ODDS if c["kind"] == kind], ids=name)


def name(case):
    return case["id"]


def weapon(profile, models, rules):
    rolls = [f"auto-{roll}" for key, roll in ROLLS.items() if profile[key] is None]
    stats = {"Attacks": profile["attacks"], "Rend": -profile["rend"], "Damage": profile["damage"]}
    stats |= {"Hit": profile["to_hit"] or 2, "Wound": profile["to_wound"] or 2}
    return {"models": models, "stats": stats, "rules": rules + rolls}


def armed(weapons):
    weapons = [w | {"name": f"Weapon {n}"} for n, w in enumerate(weapons) if w["models"]]
    models = sum(w["models"] for w in weapons)
    return made("aos3", "Attackers, all fight", models=models, stats=STATS, weapons=weapons)


def phrases(inputs, forms):
    """A phrase for each input that has a form, and for each item of a list."""
    lists = {k: v if isinstance(v, list) else [v] for k, v in inputs.items() if k in forms}
    return [forms[key].format(value) for key, values in lists.items() for value in values]


@each("attack")
@proves("hit-roll", "wound-roll", "save-roll", "best-ward-only", "mortal-wounds")
def test_attacks(case):
    (profile,), target = case["inputs"]["weapons"], case["inputs"]["target"]
    assert profile.get("reroll_hits", "ones") == "ones"
    rules = phrases(
        profile,
        {
            "hit_modifiers": "{:+} to hit",
            "wound_modifiers": "{:+} to wound",
            "extra_mortal_wounds_on_hit_6": "hit 6: {} mortal wounds",
            "two_hits_on": "hit {}+: 2 hits",
            "reroll_hits": "re-roll hit 1s",
            "no_save": "Baleful Blade",
        },
    )
    champion = phrases(profile, {"champion_extra_attacks": "+{} attack"})
    weapons = [weapon(profile, 1, rules + champion), weapon(profile, profile["models"] - 1, rules)]
    defences = {
        "worsen_rend": "Petrifex Elite",
        "ward": "ward {}+",
        "mortal_ward": "ward {}+ against mortal wounds",
        "save_modifiers": "{:+} to save",
        "reroll_saves": "re-roll saves",
        "negate_first_wound": "Godbone Armour",
    }
    line = ", ".join(["Target", *phrases(target, defences)])
    found = ww.odds(
        armed(weapons), dummy(line, Save=target["save"] or "-", Wounds=target.get("wounds", 99))
    )
    assert_pmf(found.damage, case["expected"]["pmf"])
    assert found.damage.mean == exactly(case["expected"]["mean"])
    assert found.destroyed == exactly(case["expected"].get("destroyed", 0))


@proves("decapitating-swing", "oathsworn-honour-guard", "champion")
def test_the_library_s_greatswords_at_the_library_s_nexus():
    (expected,) = (c["expected"] for c in ODDS if c["id"] == "greatswords-at-the-nexus")
    found = ww.odds("10 Greatswords, near hero", "Bone-tithe Nexus", game="aos3")
    assert_pmf(found.damage, expected["pmf"])
    assert found.destroyed == exactly(expected["destroyed"])


@each("immolation")
@proves("crematorians", "immolation", "wrathful-avenger")
def test_immolation(case):
    inputs = case["inputs"]
    trait = ", Wrathful Avenger" * bool(inputs["roll_bonus"])
    victims = dummy(
        f"{inputs['slain']} Victims, Crematorians{trait}", keywords=["Hero"] * bool(trait)
    )
    killers = made(
        "aos3",
        "10 Killers, auto-hit, auto-wound",
        stats=STATS,
        weapons=[{"name": "Axe", "stats": {"Attacks": 1, "Hit": 2, "Wound": 2, "Damage": 1}}],
    )
    left = ww.fight(killers, victims, charge="a").survivors.a
    assert_pmf(left, {10 - int(lost): p for lost, p in case["expected"]["pmf"].items()})


@each("cast")
@proves("casting", "miscast", "unbinding", "null-myriad", "eldritch-nulls", "holdfast")
def test_casting(case):
    inputs, expected = case["inputs"], case["expected"]
    nulls = "Mortek Guard, Null Myriad"
    found = ww.chance(
        "cast",
        "Nagash" if "cast_modifier" in inputs else None,
        needs=inputs["casting_value"],
        against={5: nulls, 2: f"{nulls}, Holdfast"}.get(inputs.get("ignore_on")),
        enemy_power=1 if "unbind_modifier" in inputs else None,
        game="aos3",
    )
    stages = [stage.chance for stage in found.stages]
    names = ["miscast", "cast", "cast_and_not_unbound"][: len(stages)]
    assert stages == exactly([expected[key] for key in names])
    assert found.chance == exactly(expected["takes_effect"])


@each("battleshock")
@proves("battleshock", "standard", "rebel-hatred", "mortis-praetorians", "the-dread-legion")
def test_battleshock(case):
    guard, foe = "10 Freeguild Guard, standard, Rebel Hatred", "Mortek Guard, Mortis Praetorians"
    found = ww.chance("morale", guard, lost=case["inputs"]["slain"], against=foe)
    assert_pmf(found.losses, case["expected"]["pmf"])
    assert found.chance == 0
    # The same in a fight: six are slain at once, and the other four do not strike back.
    meek = f"{guard}, -1 attack, no champion"
    fight = ww.fight(slayer(6, "Mortis Praetorians", Rend=-6), meek, charge="a", rounds=1)
    assert_pmf(fight.survivors.b, {4 - int(n): p for n, p in case["expected"]["pmf"].items()})


def peer_phrase(modifier):
    kind, options = modifier["id"], modifier["options"]
    what = options["characteristic"]
    if kind.endswith("BONUS") and kind != "CONDITIONAL_BONUS":
        return f"+{options['bonus']} {BONUSES.get(what, what)}"
    if kind.startswith("REROLL"):
        return f"re-roll {ROLLS[what]}{' 1s' if kind == 'REROLL_ONES' else 's'}"
    when = f"{'' if options['unmodified'] else 'modified '}{ROLLS[what]} {options['on']}+: "
    if kind == "EXPLODING":
        extra = options["extraHits"]
        return f"{when}{extra + 1 if isinstance(extra, int) else extra + '+1'} hits"
    if kind == "MORTAL_WOUNDS":
        how = "as well" if options["inAddition"] else "instead"
        return f"{when}{options['mortalWounds']} mortal wounds {how}"
    return f"{when}+{options['bonus']} {options['bonusToCharacteristic']}"


def peer_damage(case, save, without=None, house=None):
    weapons = []
    for profile in case["weapon_profiles"]:
        modifiers = [modifier for modifier in profile["modifiers"] if modifier["id"] != without]
        for model in range(profile["num_models"]):
            own = [m for m in modifiers if model < m["options"].get("numLeaders", model + 1)]
            weapons.append(weapon(profile, 1, list(map(peer_phrase, own))))
    kinds = [w for n, w in enumerate(weapons) if w not in weapons[:n]]
    attackers = armed([kind | {"models": weapons.count(kind)} for kind in kinds])
    forms = {"save_modifier": "{:+} to save", "ethereal": "ignores save modifiers"}
    assert set(case["target"]) <= set(forms)
    target = dummy(", ".join(["Target", *phrases(case["target"], forms)]), Save=save or "-")
    return ww.odds(attackers, target, house=house).damage


@pytest.mark.parametrize("case", PEER, ids=name)
@proves("one-trigger-per-roll", "reroll-failures-only", "reroll-successes")
def test_statshammer(case):
    for row in case["rows"]:
        mean = peer_damage(case, row["save"]).mean
        if case["measure"] == "extra_hits":
            mean -= peer_damage(case, row["save"], without="EXPLODING").mean
        assert mean == exactly(row["exact_mean"])
        if case["measure"] == "damage":
            best = row.get("exact_mean_best_rerolls", row["exact_mean"])
            assert peer_damage(case, row["save"], house=HUNTING).mean == exactly(best)
    if "exact_max" in case:
        assert len(peer_damage(case, None).pmf) - 1 == case["exact_max"]


def test_random_attacks_are_rolled_for_each_model():
    profile = {"attacks": "D6", "to_hit": 4, "to_wound": 4, "rend": 0, "damage": 1}
    damage = ww.odds(armed([weapon(profile, 10, [])]), dummy()).damage
    variance = sum(p * (n - damage.mean) ** 2 for n, p in enumerate(damage.pmf))
    assert variance == exactly(10 * (F(7, 2) * F(3, 16) + F(35, 12) / 16))
