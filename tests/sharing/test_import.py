"""Characters and routes from the GM's own files."""

import json
from pathlib import Path

import pytest

from tests.gm import GM

EXAMPLES = Path(__file__).parents[2] / "fixtures" / "import"
PARTY = (EXAMPLES / "party.csv").read_text()


def saved(name, content):
    text = content if isinstance(content, str | bytes) else json.dumps(content)
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return name


def imported(game, what, name, content):
    return GM.of(game).when(f"{what} import {saved(name, content)}").json(f"{what} list")[f"{what}s"]


def sheet(game, content):
    return next(iter(imported(game, "character", "actor.json", content).values()))


def actor(system_id, system, items=()):
    return {"name": "Ida", "system": system, "items": list(items), "_stats": {"systemId": system_id}}


def item(kind, name="", **system):
    return {"type": kind, "name": name, "system": system}


def gcs(**parts):
    scores = {"st": 10, "dx": 12, "ht": 11, "hp": 10, "fp": 11, "basic_speed": 5.75, "basic_move": 5}
    attributes = [
        {"attr_id": "separator"},
        *[{"attr_id": id, "calc": {"value": each}} for id, each in scores.items()],
    ]
    return {"version": 5, "id": "A1", "profile": {"name": "Ida"}, "attributes": attributes, **parts}


@pytest.mark.parametrize("what", ["character", "route"])
def test_the_shipped_csv_and_toml_say_the_same(what):
    stem = {"character": "party", "route": "routes"}[what]
    one, other = (
        imported("sohl", what, name, (EXAMPLES / name).read_text())
        for name in (f"{stem}.csv", f"{stem}.toml")
    )
    assert one == other
    assert len(one) > 1


@pytest.mark.parametrize(
    "text",
    [
        PARTY.replace(",", ";").replace("52.5", "52,5"),
        PARTY.replace("52.5", '"52,5"').replace("72", "72.0"),
        PARTY.replace(",", "\t"),
        "\ufeff" + PARTY.replace("\n", "\r\n"),
        PARTY.replace("\n", "\r"),
        PARTY.replace("Name,Climbing", " NAME , climbing")
        .replace("Armour", "Armor")
        .replace("Move", "Move (ft)"),
        "Our party,,,\n\n" + PARTY.replace("\n", "\n,,,\n\n"),
        "sep=,\n" + PARTY,
    ],
)
def test_a_table_as_spreadsheets_save_it_reads_as_the_clean_one(text):
    assert imported("sohl", "character", "party.csv", text) == imported(
        "sohl", "character", "party.csv", PARTY
    )


def test_an_import_says_what_it_read_and_what_it_defaulted(gm):
    told = gm.types(f"character import {saved('a.csv', 'name,will' + chr(10) + 'Cat,12')}")
    assert told.startswith("#7 Cat joins: will=12\n   Left at the default: strength, endurance,")


def test_importing_again_updates_the_sheet_and_keeps_the_state(gm):
    before = gm.given("fatigue Ada --add 5")["Ada"]
    gm.when(f"character import {saved('a.csv', 'name,climbing,survival' + chr(10) + 'ada,70,')}")
    assert (gm["Ada"], gm.types("character list").splitlines()[0]) == (before, "Ada   climbing=70")
    assert gm.types("character import a.csv") == "Ada is unchanged.\n"


def test_lengths_in_a_metric_campaign_are_converted_once(gm):
    gm.when(
        "rules set units=m", f"character import {saved('a.csv', 'name,move' + chr(10) + 'Cat,3.048')} will=9"
    )
    assert [gm.json("character show Cat")[key] for key in ("move", "will")] == [10, 9]


def test_a_row_with_no_route_continues_the_one_above():
    routes = imported(
        "sw", "route", "r.csv", "Route;Pitch;Length (m);Surface\nWell;1;30,48;Knotted rope\n;2;6 ft;\n"
    )
    assert [(each["length"], each["surface"]) for each in routes["Well"]["pitches"]] == [
        (100, "knotted-rope"),
        (6, "rock"),
    ]


@pytest.mark.parametrize(
    ("what", "name", "content", "cause"),
    [
        ("character", "a.csv", "name,climbing\nCat,50\nDara,lots", "a.csv: Line 3: climbing: 'lots'"),
        ("character", "a.csv", "name,climbnig\nCat,50", "Did you mean climbing?"),
        ("character", "a.csv", "name,class,hp\nCat,thief,9", "'class' is not a column that this game has"),
        ("character", "a.csv", "name,will,Will\nCat,5,5", "two 'will' columns"),
        ("character", "a.csv", "name,will\nCat,5\ncat,6", "Line 3: cat is there twice"),
        ("character", "a.csv", "name,will\nCat,5\nTotal,5", "looks like a footer"),
        ("character", "a.csv", "name,will\nCat,5,5", "under no heading"),
        ("character", "a.csv", "name,will\n,5", "has no name"),
        ("character", "a.csv", "name;move\nCat;1.250", "could be 1250 or 1.250"),
        ("character", "a.csv", "Cat,50", "no header row"),
        ("character", "a.csv", "name\n", "no character in it"),
        ("character", "a.csv", "name\nZoë".encode("cp1252"), "not UTF-8 text (line 2)"),
        ("character", "a.csv", "name\n" + "x\n" * 5001, "over 5,000 rows"),
        ("character", "a.csv", " " * (16 * 2**20 + 1), "over 16 MiB"),
        (
            "character",
            "a.csv",
            "name\n" + "\n".join(f"C{nth}" for nth in range(999)),
            "at most 1,000 characters",
        ),
        ("character", "a.xlsx", "PK", "is a workbook"),
        ("character", "a.toml", "ruleset = 'sw'\n[Cat]", "It is for 'sw'"),
        ("character", "a.toml", "[Cat]\nmove = 30ft", "line 2"),
        ("character", "a.toml", "a = " + "[" * 5000, "64 levels"),
        ("character", "a.json", "[" * 100 + "]" * 100, "64 levels"),
        ("character", "a.json", "[" * 100_000, "64 levels"),
        ("character", "a.json", "{}", "not a GCS sheet"),
        ("character", "a.json", actor("dnd5e", {}), "Foundry's 'dnd5e' system"),
        ("character", "a.gcs", gcs(), "It is for GURPS, and this campaign plays Song of Heroic Lands"),
        ("character", "a.gcs", "<?xml version='1.0'?>", "current GCS"),
        ("route", "a.csv", "route,length\nSlab,20\nraven crag,20", "already a route"),
        ("route", "a.csv", "route,pitch,length\nSlab,2,20", "where pitch 1 should be"),
        ("route", "a.toml", "[Slab]\nlength = 20", "'length' is not a key of a route"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_is_refused_whole_with_the_cause(gm, what, name, content, cause):
    assert cause in gm.refused(f"{what} import {saved(name, content)}")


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
    assert [read[key] for key in keys] == [36, 40, 7 + 5 - 5, 2, 2]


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
