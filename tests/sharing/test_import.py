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
        ("character", "a.csv", "name,will,Will\nCat,5,5", "two 'will' columns"),
        ("character", "a.csv", "name,will\nCat,5\ncat,6", "Line 3: cat is there twice"),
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
        ("character", "a.xlsx", "PK\x03\x04", "can't be read as a workbook"),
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
