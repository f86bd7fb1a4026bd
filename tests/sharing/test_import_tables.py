"""Tables as people really keep them: headings, values, notes and workbooks."""

import io
import subprocess
import sys
import zipfile

import pytest

from tests.gm import GM
from tests.sharing.test_import import imported, saved

CLEAN = "name,level,hp\nAda,3,9\nBram,2,14\n"
ROWS = [["Name", "Lvl", "HP"], ["Ada", 3, 9], ["Bram", 2, 14]]
ODF = "urn:oasis:names:tc:opendocument:xmlns"
RELATED = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def zipped(parts):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return data.getvalue()


def xlsx(tabs, hidden=(), far=""):
    """`far` is the address of one more cell on each tab."""

    def cell(value):
        if not isinstance(value, str):
            return f"<c><v>{value}</v></c>"
        return (
            f'<c t="e"><v>{value}</v></c>'
            if "#" in value
            else f'<c t="inlineStr"><is><t>{value}</t></is></c>'
        )

    stray = f'<row><c r="{far}"><v>1</v></c></row>' * bool(far)
    sheets, links, parts = "", "", {}
    for nth, (title, rows) in enumerate(tabs.items()):
        state = "hidden" if title in hidden else "visible"
        sheets += f'<sheet name="{title}" sheetId="{nth + 1}" state="{state}" r:id="r{nth}"/>'
        links += f'<Relationship Id="r{nth}" Type="{RELATED}/worksheet" Target="worksheets/{nth}.xml"/>'
        body = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
        parts[f"xl/worksheets/{nth}.xml"] = f"<worksheet><sheetData>{body}{stray}</sheetData></worksheet>"
    root = f'<Relationship Id="r" Type="{RELATED}/officeDocument" Target="xl/workbook.xml"/>'
    parts["_rels/.rels"] = f"<Relationships>{root}</Relationships>"
    parts["xl/workbook.xml"] = f'<workbook xmlns:r="{RELATED}"><sheets>{sheets}</sheets></workbook>'
    return zipped(parts | {"xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>"})


def ods(rows):
    """With the million empty rows that LibreOffice may save."""

    def cell(value):
        kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
        return f"<table:table-cell office:value-type={kind}><text:p>{value}</text:p></table:table-cell>"

    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    body += (
        '<table:table-row table:number-rows-repeated="1048000">'
        '<table:table-cell table:number-columns-repeated="1024"/></table:table-row>'
    )
    spaces = " ".join(f'xmlns:{each}="{ODF}:{each}:1.0"' for each in ("office", "table", "text"))
    table = f'<table:table table:name="Party">{body}</table:table>'
    content = f"<office:document-content {spaces}>{table}</office:document-content>"
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<manifest/>", "content.xml": content})


def told(game, name, content, words=""):
    return GM.of(game).types(f"character import {saved(name, content)} {words}")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "Player,PC,Race,Lvl.,Hit Points,Height\nJo,Ada,Elf,3rd,9,5ft\nAl,Bram,Orc,2,14,6ft"),
        ("a.csv", "Name,Character,Level,HP,Max HP\nJo,Ada,3,1,9\nAl,Bram,2,3,14"),
        ("a.csv", ",Name,Level,HP,NPC?\n0,Ada,3,4/9,☐\n1,Bram,2,14 (2d8),FALSE\n2,,,,FALSE"),
        ("a.csv", CLEAN + "Hirelings,,\nTotal,5,23\n* not counting the mule\nLast updated in May\n"),
        ("a.csv", CLEAN.replace("Bram", "name,level,hp\nBram").replace(",9", ",9.0E+00")),
        ("a.csv", "Our party\nName,Ada,Bram\nRace,Elf,Orc\nLevel,3,2\nHP,9,14"),
        ("a.csv", ",Ada,Bram,Notes\nLevel,3,2,\nHP,9,14,"),
        ("a.csv", CLEAN.removeprefix("name")),
        ("a.csv", "Stats,Ada,Bram\nLevel,3,2\nHP,9,14"),
        ("a.csv", "Name,HP,,Level\n,Now,Max,\nAda,1,9,3\nBram,2,14,2"),
        ("a.csv", ",Hit points,,\nName,Now,Max,Level\nAda,1,9,3\nBram,2,14,2"),
        ("a.csv", CLEAN + "\nLoot\nName,Cost\nGem,50"),
        ("a.csv", "Name,Level,HP,Type\nAda,3,9,PC\nBram,2,14,ditto"),
        ("a.toml", "[Ada]\nLvl = 3\nhit_points = 9\nrace = 'Elf'\n[Bram]\nlevel = 2\nHP = '14'"),
        ("a.md", "---\ntags: [a]\n---\n# Us\n| Name | Level | HP |\n|:-|-:|-|\n| **Ada** | 3 | ~~7~~ 9 |\n"
                 "| [[People/Bram the Bold\\|Bram]] | 2[^1] | `14` |\n| ~~Cat~~ | 1 | 2 |\nWe march\n"),
        ("a.md", "<!-- a -->\n\nName | Cost\n--|--\nRope | 1\n\n> Name | Level | HP\n> --|--|--\n"
                 "> [Ada](a.md) | 3 | 9\n> [[Bram]] | 2 | 14"),
        ("a.txt", "```\nName | Level | HP\n---|---|---\nAda | 3 | 9\nBram | 2 | 14\n```\nWe march"),
        ("a.xlsx", xlsx({"Old": [*ROWS, ["Cat", 1, 1]], "Loot": [["Name"], ["Gem"]],
                         "Us": [["Us"], [], *ROWS]}, hidden=["Old"])),
        ("a.ods", ods(ROWS)),
    ],
    ids=lambda value: str(value)[:20],
)  # fmt: skip
def test_a_party_as_people_keep_it_reads_as_the_clean_one(name, content):
    assert imported("sw", "character", name, content) == imported("sw", "character", "clean.csv", CLEAN)


@pytest.mark.parametrize(
    ("game", "heading", "cell", "key", "value"),
    [
        ("sw", "Armor", "Plate mail + shield", "armour", "plate"),
        ("sw", "Armour Worn", "Ring mail", "armour", "ring"),
        ("sw", "Armor", "Robes", "armour", "none"),
        ("sw", "Class", "M-U", "class", "magic-user"),
        ("sw", "Class", "Fighter/Thief", "climb_walls", 85),
        ("sw", "Class & Level", "Thief 4", "level", 4),
        ("sw", "Class", "Fighter 3 / Thief 5", "level", 5),
        ("sw", "Class,Level", "Fighter/Thief,3/5", "level", 5),
        ("sw", "STR", "18/76", "strength", 18),
        ("sw", "STR", "16 (+2)", "strength", 16),
        ("sw", "Saving Throw", "12+", "save", 12),
        ("sw", "Climb (%)", "87%", "climb_walls", 87),
        ("sw", "Load (kg)", "20", "load", 40),
        ("sw", "Load", '"1,200.5 lbs."', "load", 1200.5),
        ("sw", "Load", "1 200", "load", 1200),
        ("sw", "Load", "—", "load", 0),
        ("sw", "Group", "Front rank", "group", "front-rank"),
        ("gurps", "Strength", "13", "st", 13),
        ("gurps", "Speed", "5.250", "basic_speed", 5.25),
        ("gurps", "Enc.", "Extra-Heavy", "encumbrance", 4),
        ("gurps", "Class", "Knight", "claws", False),
        ("sohl", "Climbing ML", "62", "climbing", 62),
        ("sohl", "Move in yards", "10", "move", 30),
        ("sohl", "Armour (left knee)", "2", "armour.left-knee", 2),
        ("sohl", "Armour", "None", "armour", 0),
    ],
)
def test_the_usual_headings_and_values(game, heading, cell, key, value):
    assert imported(game, "character", "a.csv", f"Name,HP,{heading}\nAda,9,{cell}")["Ada"][key] == value


def test_what_is_passed_over_or_guessed_is_said():
    text = told(
        "sw", "a.csv", 'Name,Race,Class,HP,AC,Gear\nAda,Elf,Bard,9,7,"Rope, 50 ft, 12 iron spikes"\nTotal,,,9'
    )
    assert "The class 'Bard' is taken as fighter." in text
    assert "tracker log gear Ada rope=50ft pitons=12\n" in text
    assert text.endswith("Columns passed over: Race, AC, Gear.\nRows passed over: Total.\n")


def test_a_misspelling_beside_its_key_is_only_another_column_and_will_is_a_name():
    assert "passed over: Strenght." in told("sw", "a.csv", "Name,HP,Str,Strenght\nAda,9,11,12")
    assert list(imported("sohl", "character", "a.csv", "Name,Race\nWill,Elf\nAda,Orc")) == ["Will", "Ada"]


def test_monsters_in_a_table_need_only_hit_dice():
    ogre = imported("sw", "character", "a.csv", "Monster,HD\nOgre,4+1")["Ogre"]
    assert (ogre["npc"], ogre["hp"]) == (True, 19)


def test_a_workbooks_numbers_are_never_ambiguous_and_its_percentages_are_whole():
    book = xlsx({"Us": [["Name", "HP", "Load", "Climb Walls"], ["Ada", 9, 1.125, 0.87]]})
    ada = imported("sw", "character", "a.xlsx", book)["Ada"]
    assert (ada["load"], ada["climb_walls"]) == (1.125, 87)


def test_one_percentage_among_whole_numbers_and_one_npc_among_the_party():
    book = xlsx({"Us": [["Name", "Climbing", "Type"], ["Ada", 0.62, "PC"], ["Hob", 45, "NPC"]]})
    party = imported("sohl", "character", "a.xlsx", book).values()
    assert [(each["climbing"], each["npc"]) for each in party] == [(62, False), (45, True)]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.xlsx", xlsx({"Party": ROWS, "Foes": [ROWS[0], ["Ogre", 4, 19]]})),
        ("a.md", "# Party\n|Name|HP|\n|-|-|\n|Ada|9|\n\n## Foes\n|Name|HP|\n|-|-|\n|Ogre|19|"),
        ("a.csv", "Party\nName,HP\nAda,9\n\nFoes\nHP,Name\n19,Ogre"),
    ],
    ids=["workbook", "note", "one under another"],
)
def test_of_two_tables_the_first_is_read_and_the_other_can_be_asked_for(name, content):
    assert "This is the table 'Party'. To read 'Foes', name it with --table." in told("sw", name, content)
    assert told("sw", name, content, "--table foes").startswith("#2 Ogre joins")
    assert "--table takes Party or Foes" in GM.of("sw").refused(f"character import {name} --table Loot")


@pytest.mark.parametrize(
    "text",
    [
        "Route,Grade,Length\n,,(m)\nEiger,ED,1800",
        "Climb;Pitch;Height [m]\nEiger;;\n;P1;1.800,0",
        "Route,Metres\nEiger,1800",
        "| Route | length_m |\n|-|-|\n| Eiger | 1 800 |",
    ],
)
def test_routes_as_people_keep_them(text):
    assert imported("sw", "route", "r.txt", text) == imported(
        "sw", "route", "r.csv", "route,length\nEiger,1800m"
    )


@pytest.mark.parametrize(
    ("what", "name", "content", "cause"),
    [
        ("route", "a.tsv", "Route\tLength\nEiger\t1.800", "could be 1800 or 1.800"),
        ("route", "a.md", "|Route|Length|\n|-|-|\n|Eiger|1.800 m|", "could be 1800 or 1.800"),
        ("route", "a.csv", 'Route,Length\nEiger,1.800\n,"42,5"', "could be 1800 or 1.800"),
        ("route", "a.xlsx", xlsx({"A": [["Route", "Length"], ["Eiger", "1.800"]]}), "Row 2: Length: '1.800'"),
        ("route", "a.csv", "Route,Height,Angle\nScree,30,35", "longer than it is high"),
        ("route", "a.csv", "Route,Length,Angel\nScree,30,35", "Did you mean angle?"),
        ("route", "a.csv", "Route,Grade\nScree,3", "Scree has no length"),
        ("character", "a.csv", "Name,Hit Pionts\nAda,9", "Did you mean hp?"),
        (
            "character",
            "a.toml",
            "[Ada]\nhp = 9\nlevle = 2",
            "not a key that this game has. Did you mean level?",
        ),
        ("character", "a.csv", "Name,HP,Class\nAda,9,Theif", "Did you mean thief?"),
        ("character", "a.csv", "Name,HP,Armor\nAda,9,7", "If that column is for something else, rename it"),
        ("character", "a.csv", "Player,HP,NPC\nJo,9,no", "no header row"),
        (
            "character",
            "a.csv",
            'Name,HP,Notes\nAda,9,"tall\nBram,4,',
            'Line 2: a " is opened and never closed',
        ),
        ("character", "a.csv", "Name,HP" + ",x" * 300, "over 256 columns"),
        (
            "character",
            "a.md",
            "|Name|Race|HP|\n|-|-|-|\n|[[Ada|A]]|4|9|",
            "Line 3: a cell is under no heading",
        ),
        ("character", "a.md", "|Name|\n|-|\n" + " " * 2**20, "over 1 MiB"),
        ("character", "a.md", "|Name|\n|-|\n" + "|x|\n" * 6000, "over 5,000 rows"),
        ("character", "a.html", "<table></table>", "XML or HTML"),
        (
            "character",
            "a.xlsx",
            xlsx({"A": [["Name", "HP", "Str"], ["Ada", 9, "#REF!"]]}),
            "strength: '#REF!'",
        ),
        ("character", "a.xlsx", xlsx({"A": [["Name", "HP"], ["#REF!", 9]]}), "the name is the error"),
        ("character", "a.xlsx", xlsx({"A": ROWS}, far="A9000"), "The tab 'A' reaches too far"),
        ("character", "a.xlsx", xlsx({"A": ROWS}, far="XFD1048576"), "5,000 rows and 256 columns"),
        ("character", "a.xlsx", xlsx({"A": ROWS}, far="BZ1048576"), "5,000 rows and 256 columns"),
        ("character", "a.xlsx", zipped({"a.xml": " " * (64 * 2**20 + 1)}), "unpacks to over 64 MiB"),
        ("character", "a.xlsx", xlsx({"A": ROWS})[:-40], "cut short or damaged"),
        ("character", "a.docx", zipped({"word/document.xml": ""}), "or is another kind of file"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_doubtful_table_is_refused_with_the_cause(what, name, content, cause):
    assert cause in GM.of("sw").refused(f"{what} import {saved(name, content)}")


def test_a_metric_campaign_wants_the_unit_of_a_weight():
    gm = GM.of("sw").given("rules set units=m")
    assert "Load (kg)" in gm.refused(
        f"character import {saved('a.csv', 'Name,HP,Load' + chr(10) + 'Ada,9,40')}"
    )


def test_no_library_is_loaded_for_a_file_that_does_not_need_it():
    GM.of("sw")
    command = [
        sys.executable,
        "-X",
        "importtime",
        "-m",
        "tracker",
        "character",
        "import",
        saved("a.csv", CLEAN),
    ]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "tracker.importers.delimited" in loaded
    assert [name for name in ("calamine", "markdown_it", "tomllib") if name in loaded] == []
