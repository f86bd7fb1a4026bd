"""Importing a file again applies what has changed in it, and no more."""

import shutil
from pathlib import Path

import pytest

from tests.gm import GM
from tests.sharing.test_import import gcs, saved
from tracker.campaign import Campaign, Request
from tracker.errors import FileProblem
from tracker.importers.applying import import_characters
from tracker.importers.telling import tell_import

RELEASED = Path(__file__).parents[2] / "fixtures" / "formats" / "0001"


def party(*rows):
    """The command, for a file of its own."""
    name, text = f"party{len(list(Path().glob('*.csv')))}.csv", "\n".join(["Name,HP,Armour", *rows])
    return f"character import {saved(name, text)}"


def sheets(gm, *keys):
    return {
        name: [each[key] for key in keys] for name, each in gm.json("character list")["characters"].items()
    }


@pytest.fixture
def gm():
    return GM.of("sw").given(party("Ada,9,leather", "Bram,14,chain"), "character set Bram armour=none")


def test_only_what_changed_in_the_file_is_applied_and_both_are_told(gm):
    assert gm.types(party("Ada,13,leather", "Bram,14,Chain mail")).splitlines() == [
        "#5 Ada's sheet changes: hp=13",
        "   hp: 9 → 13",
        "Bram is unchanged.",
        "   armour stays none, as you set it; the file still has chain",
    ]
    assert sheets(gm, "hp", "armour") == {"Ada": [13, "leather"], "Bram": [14, "none"]}


def test_a_change_in_the_file_wins_over_one_in_play_even_back_to_an_old_value(gm):
    assert "armour: none → plate" in gm.types(party("Bram,14,plate"))
    assert sheets(gm.when(party("Bram,14,chain")), "armour")["Bram"] == ["chain"]


def test_a_file_that_catches_up_with_play_is_remembered_to_have(gm):
    gm.given(party("Bram,14,none"), "character set Bram armour=plate")
    assert sheets(gm.when(party("Bram,14,none")), "armour")["Bram"] == ["plate"]


def test_a_dry_run_tells_the_changes_and_stores_nothing_even_in_a_script(gm):
    line, before = f"{party('Ada,13,leather', 'Cat,4,')} --dry-run", gm.path.read_bytes()
    told = gm.types(line)
    assert told.startswith("Ada's sheet changes: hp=13\n   hp: 9 → 13\nCat joins: hp=4\n")
    assert told.endswith("A dry run: nothing was stored.\n")
    assert gm.json(line)["details"]["Ada"]["changes"] == {"hp": {"old": 9, "new": 13}}
    gm.types(f"route import {saved('r.csv', 'route,length' + chr(10) + 'Slab,20')} --dry-run")
    assert gm.path.read_bytes() == before
    gm.types("run -", f"{line}\nnote Dusk")
    assert sheets(gm, "hp") == {"Ada": [9], "Bram": [14]}


def test_a_dry_run_refuses_what_the_import_would(gm):
    assert "would leave" in gm.given("injury Ada --damage 6").refused(f"{party('Ada,2,leather')} --dry-run")


def test_what_was_read_is_undone_with_its_ruling_and_travels_in_an_archive(gm):
    gm.given(party("Ada,13,leather"), party("Ada,13,ring"), "undo 5 --yes", "export -o all.jsonl")
    copy = GM("copy.db").given("import all.jsonl").when(party("Ada,13,ring", "Bram,14,chain"))
    assert sheets(copy, "hp", "armour") == {"Ada": [13, "ring"], "Bram": [14, "none"]}


def test_an_override_stays_until_the_file_changes_and_hides_a_bad_value(gm):
    gm.given(f"{party('Cat,lots,')} hp=5")
    assert "Cat is unchanged" in gm.types(party("Cat,lots,"))
    assert sheets(gm.when(party("Cat,7,")), "hp")["Cat"] == [7]


def test_a_change_of_units_is_no_change_in_the_file():
    line = f"character import {saved('a.csv', 'name,move' + chr(10) + 'Cat,40')}"
    assert GM.of("sohl").given(line, "rules set units=m", line).json("character show Cat")["move"] == 40


@pytest.mark.parametrize(
    ("play", "rows", "hp"),
    [
        (["rename Ada Adela"], ["Ada,13,"], {"Adela": 13, "Bram": 14}),
        (["rename Ada Adela"], ["Adela,13,", "Ada,5,"], {"Adela": 13, "Bram": 14, "Ada": 5}),
        (["rename Ada Adela", "rename Adela Addy"], ["Adela,13,"], {"Addy": 13, "Bram": 14}),
        (["rename Ada Adela", "add Ada hp=2"], ["Ada,13,"], {"Adela": 13, "Bram": 14, "Ada": 2}),
        (
            ["rename Ada X", "rename Bram Ada", "rename X Bram"],
            ["Ada,13,", "Bram,15,"],
            {"Bram": 13, "Ada": 15},
        ),
        (["add Guard hp=2", "rename Guard Hob"], ["Guard,3,"], {"Ada": 9, "Bram": 14, "Hob": 3}),
        (["retire Ada"], ["Ada,13,"], {"Ada": 13, "Bram": 14}),
    ],
)
def test_someone_renamed_or_retired_is_followed_and_not_added_twice(gm, play, rows, hp):
    gm.given(*[f"character {line}" for line in play]).when(party(*rows))
    assert sheets(gm, "hp") == {name: [each] for name, each in hp.items()}


def test_one_sheet_under_given_names():
    line = f"character import {saved('a.gcs', gcs())}"
    gm = GM.of("gurps").given(
        f"{line} --name Grik", "character rename Grik Grok", f"{line} --name Grik", line
    )
    assert list(sheets(gm)) == ["Grok"]
    assert "Ida could be Grok or Grak" in gm.when(f"{line} --name Grak").refused(line)
    assert list(sheets(gm.when(f"{line} --name Ida", line))) == ["Grok", "Grak", "Ida"]


def test_a_name_is_for_one_character(gm):
    assert "it has 2" in gm.refused(f"{party('Ada,9,', 'Bram,9,')} --name Cat")


def test_a_load_set_in_play_outlasts_a_change_to_something_else():
    gm = GM.of("gurps").given(f"character import {saved('a.gcs', gcs())}", "character set Ida load=50")
    gm.when(f"character import {saved('a.gcs', gcs(traits=[{'name': 'Catfall'}]))}")
    assert sheets(gm, "encumbrance", "catfall") == {"Ida": [2, True]}


def test_before_compares_with_how_things_stood_just_before_that_ruling(gm):
    gm.given(party("Ada,13,leather"))
    line = f"{party('Ada,13,leather')} --before 5"
    assert "hp: 9 → 13" in gm.types(f"{line} --dry-run")
    assert gm.json(f"{line} --yes")["rulings"] == [6]
    assert gm.json("status --at 6")["characters"]["Ada"]["hp"] == 13


def test_a_campaign_of_the_first_format_keeps_its_changes_at_its_first_import():
    shutil.copy(RELEASED / "sw.db", "old.db")
    gm = GM("old.db", dice="roll")
    name, (hp, armour) = next(iter(sheets(gm, "hp", "armour").items()))
    gm.given(f"character set '{name}' armour=ring", f"character rename '{name}' Renamed")
    gm.when(party(f"{name},{hp + 1},{armour}"))
    assert (armour != "ring", name in sheets(gm)) == (True, False)
    assert sheets(gm, "hp", "armour")["Renamed"] == [hp + 1, "ring"]


def test_the_players_get_nothing_of_what_was_read_of_an_npc_or_in_secret(gm):
    gm.given(f"{party('Ogre,4321,')} npc=yes", party("Ogre,4322,"), f"{party('Ada,4323,leather')} --secret")
    with Campaign.open(gm.when(party("Ada,4323,ring")).path) as campaign:
        seen, whole = (
            repr([each.action for each in campaign.history(players=only)]) for only in (True, False)
        )
    assert ("Ogre" in seen, "ring" in seen, "432" in seen, "4321" in whole) == (True, True, False, True)


def test_an_import_needs_only_a_name_and_bytes_and_is_all_or_nothing(gm):
    with Campaign.open(gm.path) as campaign:
        with pytest.raises(FileProblem, match=r"nowhere\.csv: Line 3"):
            import_characters(campaign, "nowhere.csv", b"name,hp\nCat,4\n,5", Request())
        imported = import_characters(campaign, "nowhere.csv", b"name,hp\nCat,4", Request(words=["level=2"]))
        assert tell_import(imported, campaign)[0].text == "#5 Cat joins: hp=4 level=2"


def test_an_import_of_several_says_how_to_undo_them_all(gm):
    assert gm.types(party("Ada,13,leather", "Cat,4,")).endswith("To take it all back: tracker undo 5-6\n")
    assert sheets(gm.when("undo 5-6"), "hp") == {"Ada": [9], "Bram": [14]}


def test_a_name_changed_in_the_file_is_pointed_out_and_a_newcomer_is_not(gm):
    assert "rename" not in gm.types(f"{party('Cat,9,leather')} --dry-run")
    line = party("Ada the Bold,9,leather", "Bram,14,chain")
    assert 'tracker character rename Ada "Ada the Bold"\n' in gm.types(f"{line} --dry-run")
    assert list(sheets(gm.when('character rename Ada "Ada the Bold"', line))) == ["Ada the Bold", "Bram"]


def test_a_given_name_holds_even_if_nothing_else_has_changed(gm):
    line = party("Adela,9,leather")
    assert list(sheets(gm.when(f"{line} --name Ada", line))) == ["Ada", "Bram"]


def test_every_faulty_row_is_told_at_once(gm):
    told = gm.refused(party("Ada,lots,", "Cat,4,", "Dara,5,chian"))
    assert ("Line 2: hp: 'lots'" in told, "Line 4: armour: 'chian'" in told) == (True, True)


def test_two_files_are_two_imports(gm):
    assert "reads one file" in gm.refused(f"{party('Cat,4,')} party0.csv")
