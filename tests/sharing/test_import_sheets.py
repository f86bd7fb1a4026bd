"""The numbers in a GCS sheet or a Foundry actor."""

import pytest

from tests.gm import GM
from tests.sharing.test_import import actor, gcs, item, saved, sheet


def told(game, content, words=""):
    return " ".join(GM.of(game).types(f"character import {saved('a.json', content)} {words}").split())


def with_scores(sheet, **calcs):
    others = [each for each in sheet["attributes"] if each["attr_id"] not in calcs]
    return sheet | {"attributes": [*others, *[{"attr_id": id, "calc": calc} for id, calc in calcs.items()]]}


def bonus(amount, qualifier="Climbing", compare="is", **more):
    return {
        "type": "skill_bonus",
        "name": {"compare": compare, "qualifier": qualifier},
        "amount": amount,
        **more,
    }


def gurps_actor(**parts):
    scores = {"ST": {"import": 10}, "DX": {"import": 12}, "HT": {"import": 10}}
    return actor("gurps", {"attributes": scores, "basicspeed": {"value": "5.5"}, **parts})


def keyed(*rows):
    return {f"{nth:05}": row for nth, row in enumerate(rows)}


def being(system, *items):
    return actor("sohl", system, [item("attribute", shortcode="str", scoreBase=16), *items])


def monster(**system):
    return actor("swords-wizardry", {"hp": {"max": 0}, **system}) | {"type": "npc"}


def test_gcs_does_not_count_encumbrance_twice_or_read_what_is_disabled():
    climbing = {"name": "Climbing", "encumbrance_penalty_multiplier": 1, "calc": {"level": 11}}
    read = sheet(
        "gurps",
        gcs(
            skills=[
                {"id": "S1", "children": [{"id": "s1", **climbing}]},
                {"id": "q1", "name": "Acrobatics", "calc": {"level": 9}},
            ],
            traits=[{"name": "Claws, Sharp (Hands)"}, {"disabled": True, "children": [{"name": "Catfall"}]}],
            equipment=[
                {"calc": {"extended_weight": "20.5 kg"}, "children": [{"calc": {"extended_weight": "9 lb"}}]}
            ],
            other_equipment=[{"calc": {"extended_weight": "1,000 lb"}}],
        ),
    )
    keys = "load", "encumbrance", "climbing", "acrobatics", "claws", "catfall"
    assert [read[key] for key in keys] == [41, 2, 13, None, True, False]


def test_a_trait_dropped_from_the_file_is_dropped_from_the_sheet():
    gm = GM.of("gurps").given(f"character import {saved('a.gcs', gcs(traits=[{'name': 'Catfall'}]))}")
    assert not gm.when(f"character import {saved('a.gcs', gcs())}").json("character show Ida")["catfall"]


@pytest.mark.parametrize(("version", "cause"), [(1, "save it again"), (6, "newest known is 5")])
def test_gcs_versions_outside_two_to_five_are_refused(version, cause):
    assert cause in GM.of("gurps").refused(f"character import {saved('a.gcs', gcs(version=version))}")


def test_a_foundry_gurps_actor_of_old():
    data = {
        "attributes": {"ST": {"import": "11"}, "DX": {"import": 12}, "HT": {"import": 10}},
        "encumbrance": {"00000": {"level": 0, "dodge": "9"}, "00001": {"level": 1, "current": True}},
        "skills": {"00000": {"name": "Outdoor", "contains": {"00000": {"name": "Climbing", "import": "12"}}}},
        "ads": {"00000": {"name": "High Pain Threshold"}},
    }
    read = sheet(
        "gurps", {"name": "Ida", "data": data, "items": [], "flags": {"exportSource": {"system": "gurps"}}}
    )
    assert [read[key] for key in ("st", "dodge", "encumbrance", "climbing", "high_pain_threshold")] == [
        11,
        9,
        1,
        13,
        True,
    ]


def test_a_foundry_sohl_actor():
    items = [
        *[
            item("attribute", shortcode=code, scoreBase=score)
            for code, score in (("str", 12), ("agl", 13), ("dex", 10))
        ],
        item(
            "skill", shortcode="clmb", masteryLevelBase=None, initSkillMult=3, skillBaseFormula="@agl, @dex"
        ),
        item("miscgear", weightBase=10, quantity=3, isCarried=True),
        item("miscgear", weightBase=99, quantity=1, isCarried=False),
        item(
            "armorgear",
            weightBase=40,
            isWorn=True,
            encumbrance=5,
            protectionBase={"blunt": 2},
            locations={"rigid": ["thrxloc"], "flexible": ["Left Upper Arm"]},
        ),
    ]
    read = sheet("sohl", actor("sohl", {"movementProfiles": [{"feetPerRound": 40}]}, items))
    keys = "climbing", "move", "encumbrance", "armour.thorax", "armour.left-upper-arm"
    assert [read[key] for key in keys] == [36, 40, 7 + 5, 2, 2]


def test_a_foundry_swords_and_wizardry_actor():
    system = {"class": "Elf Magic User", "level": {"value": "3"}, "hp": {"max": 9}, "save": {"value": 12}}
    system |= {"abilities": {"str": {"value": 13}}, "carryWeight": {"value": 80}}
    items = [
        item("armor", "Mail", effectOnAC=4),
        item("armor", "Shield", effectOnAC=1),
        item("feature", "Climb Walls", target=70),
    ]
    read = sheet("sw", actor("swords-wizardry", system, items))
    keys = "class", "level", "hp", "save", "strength", "load", "armour", "climb_walls"
    assert [read[key] for key in keys] == ["magic-user", 3, 9, 12, 13, 80, "chain", 70]


@pytest.mark.parametrize(
    ("parts", "climbing"),
    [
        ({"traits": [{"name": "Flexibility", "features": [bonus(3)]}]}, 10),
        ({"traits": [{"name": "Flexibility", "features": [bonus(3)], "disabled": True}]}, 7),
        (
            {
                "traits": [
                    {"modifiers": [{"features": [bonus(5)]}, {"features": [bonus(3)], "disabled": True}]}
                ]
            },
            12,
        ),
        (
            {"advantages": [{"levels": "2", "features": [bonus(1, "climb", "starts_with", per_level=True)]}]},
            9,
        ),
        ({"traits": [{"replacements": {"Skill": "Climbing"}, "features": [bonus(1, "@Skill@")]}]}, 8),
        ({"traits": [{"features": [bonus(3, "Escape"), bonus(2, selection_type="weapons_with_name")]}]}, 7),
        ({"traits": [{"features": [bonus(2, "", "any", tags={"compare": "is", "qualifier": "Combat"})]}]}, 7),
        ({"equipment": [{"equipped": True, "features": [bonus(2)]}, {"features": [bonus(4)]}]}, 9),
        ({"traits": [{"features": [bonus(3)]}], "skills": [{"name": "Climbing", "calc": {"level": 14}}]}, 14),
    ],
)
def test_gcs_adds_the_bonuses_in_effect_to_a_default_climbing_and_not_to_a_learnt_one(parts, climbing):
    assert sheet("gurps", gcs(**parts))["climbing"] == climbing


@pytest.mark.parametrize("fp", [{"value": 11, "current": 2}, {"value": 0, "current": 0}])
def test_gcs_saved_while_tired_has_its_rested_dodge_and_basic_lift(fp):
    calc = {"dodge": [5], "dodge_bonus": 1, "basic_lift": "7.2 lb", "lifting_st_bonus": 2}
    read = sheet(
        "gurps", with_scores(gcs(calc=calc, equipment=[{"calc": {"extended_weight": "29 lb"}}]), fp=fp)
    )
    assert [read[key] for key in ("dodge", "encumbrance", "fp")] == [5 + 3 + 1, 0, fp["value"]]


def test_gcs_with_no_totals_has_its_dodge_from_its_features():
    reflexes = {"features": [{"type": "attribute_bonus", "attribute": "dodge", "amount": 1}]}
    assert sheet("gurps", gcs(version=2, advantages=[reflexes]))["dodge"] == 9


def test_a_golem_hurries_without_tiring_and_a_swarm_climbs_with_no_strength():
    gm = GM.of("gurps").given("route add Wall --pitch 10ft")
    gm.given(f"character import {saved('a.gcs', with_scores(gcs(), st={'value': 0}, fp={'value': 0}))}")
    ida = gm.when("climb Ida Wall --fast 5")["Ida"]
    assert (ida.height, ida.hp, ida.conditions) == (10, 10, [])


def test_a_sheet_hands_over_its_weights_in_pounds_whatever_the_campaign_uses():
    heavy = gcs(
        profile={"name": "Ida", "weight": "90 kg"}, equipment=[{"calc": {"extended_weight": "12 lb"}}]
    )
    gm = GM.of("gurps").given("rules set units=m", f"character import {saved('a.gcs', heavy)}")
    assert [gm.json("character show Ida")[key] for key in ("load", "weight")] == [12, 192]


def test_an_override_of_the_load_replaces_the_encumbrance_too():
    heavy = saved("a.gcs", gcs(equipment=[{"calc": {"extended_weight": "70 lb"}}]))
    assert (
        GM.of("gurps").when(f"character import {heavy} load=30").json("character show Ida")["encumbrance"]
        == 1
    )


@pytest.mark.parametrize(
    ("game", "content", "hint", "words"),
    [
        ("gurps", gcs(profile={}), "--name NAME", "--name Grund"),
        ("gurps", gcs(profile={"name": "47"}), "--name NAME", "--name Grund"),
        ("gurps", with_scores(gcs(), hp={"value": 0}), "hp=VALUE", "hp=4"),
        ("gurps", gurps_actor(HP={"max": "lots"}), "hp=VALUE", "hp=4"),
        ("gurps", gcs(skills=[{"name": "Lizard Climb", "calc": {"level": 9}}]), "after the file",
         "waive_prerequisites=yes"),
        ("sw", monster(hd="varies"), "after the file", "hp=4"),
    ],
)  # fmt: skip
def test_what_a_sheets_hint_suggests_gets_it_in(game, content, hint, words):
    assert hint in GM.of(game).refused(f"character import {saved('a.json', content)}").splitlines()[-1]
    assert "joins" in told(game, content, words)


def test_a_comma_is_taken_out_of_a_name_and_that_is_said():
    assert told("gurps", gcs(profile={"name": "Bear, Black"})).startswith("#2 Bear Black joins")
    assert "'Bear, Black' loses its comma" in told("gurps", gcs(profile={"name": "Bear, Black"}))


def test_what_bears_on_climbing_and_is_not_used_is_told_harmlessly():
    grip = {
        "name": "Pads\x1b[2J",
        "features": [{"type": "conditional_modifier", "situation": "climbing ice", "amount": 2}],
    }
    text = told("gurps", gcs(traits=[{"name": "Clinging"}, {"name": "Luck"}, grip]))
    assert "yours to rule on: Clinging and Pads\ufffd[2J (+2 climbing ice)." in text
    assert "body scale 1.6" in told("sohl", being({"body": {"bodyScaleBase": 1.6}}))
    assert "'It climbs well'" in told(
        "sw", monster(hd="1", description="<p>It bites. It&nbsp;climbs well.</p>")
    )


def test_the_gear_line_that_is_offered_runs_and_counts_only_what_is_carried():
    things = {'Rope, 3/8", 10 yards': 2, "Iron Spike": 6, "Grapnel": 1, "Rope Ladder": 1, "Spiked Shield": 1}
    pack = {"quantity": 1, "children": [{"description": name, "quantity": n} for name, n in things.items()]}
    at_home = [{"description": "Piton", "quantity": 9}]
    gm = GM.of("gurps")
    last = gm.types(f"character import {saved('a.gcs', gcs(equipment=[pack], other_equipment=at_home))}")
    assert gm["Ida"].gear["rope"] is None
    assert gm.when(last.rpartition(": tracker ")[2])["Ida"].gear == {"rope": 60, "pitons": 6, "hooks": 1}


@pytest.mark.parametrize("current", [0, 1, 3])
def test_foundry_gurps_has_one_climbing_whatever_encumbrance_is_clicked(current):
    levels = keyed(*[{"level": level, "current": level == current} for level in range(5)])
    skills = keyed({"name": "Climbing", "import": "12", "relativelevel": "DX+1"})
    read = sheet("gurps", gurps_actor(encumbrance=levels, skills=skills))
    assert (read["climbing"], read["encumbrance"]) == (13, current)


def test_foundry_gurps_default_climbing_crushing_dr_halved_dodge_and_newer_names():
    read = sheet(
        "gurps",
        gurps_actor(
            attributes={key: {"importedValue": 12} for key in ("ST", "DX", "HT")},
            ads=keyed({"name": "Flexibility"}, {"collapsed": keyed({"name": "Double-Jointed"})}),
            hitlocations=keyed({"where": "Torso", "import": "4", "split": {"cr": 2}}),
            encumbrance=keyed({"level": 0, "dodge": "4"}),
        ),
    )
    assert [read[key] for key in ("st", "climbing", "dr", "dodge")] == [12, 12, 2, 8]


@pytest.mark.parametrize(("arm_pieces", "harness"), [(2, 0), (3, 5)])
def test_foundry_sohl_encumbrance_is_the_systems_own(arm_pieces, harness):
    arms = [item("armorgear", isWorn=True, weightBase=9, encumbranceGroup="arm")] * arm_pieces
    spare = item("armorgear", isWorn=False, weightBase=5, encumbrance=10, encumbranceGroup="arm")
    pike = item("weapongear", weightBase=8, encumbranceBase=5)
    assert sheet("sohl", being({}, *arms, spare, pike))["encumbrance"] == 13 // 4 + 5 + harness


@pytest.mark.parametrize("on_an_item", [False, True])
def test_foundry_sohl_adds_natural_armour_to_what_is_worn(on_an_item):
    hide = {"Thorax": 3, "Left Foreleg": 2, "Tail": 2, "Left Eye": 0}
    locations = [{"name": name, "protectionBase": {"blunt": blunt}} for name, blunt in hide.items()]
    barding = item("armorgear", isWorn=True, protectionBase={"blunt": 4}, locations={"rigid": ["thrxloc"]})
    corpus = item("corpus", structure={"parts": [{"locations": locations}]})
    beast = (
        being({}, corpus, barding)
        if on_an_item
        else being({"body": {"structure": {"locations": locations}}}, barding)
    )
    read = sheet("sohl", beast)
    assert [read[key] for key in ("armour.thorax", "armour.left-eye", "armour")] == [7, 0, 2]


@pytest.mark.parametrize(
    ("hit_dice", "level", "hp"),
    [
        ("3", 3, 13), (2, 2, 9), ("4+1", 4, 19), ("1-1", 1, 3), ("1d4 hp", 1, 2), ("½", 0, 2), ("1 hp", 0, 1),
        ("6-8", 6, 27), ("8 (40 hp)", 8, 40), ("2d8+2", 2, 11), ("8+1d4", 8, 38),
    ],
)  # fmt: skip
def test_a_monster_with_only_hit_dice_is_an_npc_with_their_average(hit_dice, level, hp):
    read = sheet("sw", monster(hd=hit_dice))
    assert (read["npc"], read["level"], read["hp"]) == (True, level, hp)


def test_swords_and_wizardry_works_out_a_load_that_the_export_has_as_nothing():
    system = {"hp": {"max": 4}, "level": {"value": "0"}, "carryWeight": {"value": 0}, "treasure": {"gp": 125}}
    read = sheet("sw", actor("swords-wizardry", system, [item("item", "Torch", weight=1.5, quantity=4)]))
    assert (read["load"], read["level"]) == (6 + 12, 0)
