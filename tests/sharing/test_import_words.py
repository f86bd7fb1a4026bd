"""What people write in a table's cells."""

import pytest

from tests.gm import GM
from tests.sharing.test_import import imported, saved
from tests.sharing.test_import_tables import told


def row(game, headings, cells):
    return imported(game, "character", "a.csv", f"Name;HP;{headings}\nAda;9;{cells}")["Ada"]


@pytest.mark.parametrize(
    ("cells", "kind", "level"),
    [
        ("Elf F/MU;3/2", "fighter", 3),
        ("MU/T;3/4", "thief", 4),
        ("F3/T4;", "thief", 4),
        ("M/U;2", "magic-user", 2),
        ("Th;3", "thief", 3),
        ("Thief4;", "thief", 4),
        ("Bard/Cleric;5/2", "cleric", 2),
    ],
)
def test_classes_by_their_initials_each_with_its_level(cells, kind, level):
    ada = row("sw", "Class;Level", cells)
    assert (ada["class"], ada["level"]) == (kind, level)


@pytest.mark.parametrize(
    ("game", "headings", "cells", "key", "value"),
    [
        ("sw", "Armor", "Leather (plate in pack)", "armour", "leather"),
        ("sw", "Armor", "None, chain on the mule", "armour", "none"),
        ("sw", "Armor", "Shield, chain", "armour", "chain"),
        ("sw", "Armor", "Elven (chain)", "armour", "chain"),
        ("sw", "Load", "~60 lbs", "load", 60),
        ("gurps", "ST", "11 [10]", "st", 11),
        ("gurps", "DX;Climbing", "12;+2", "climbing", 14),
        ("gurps", "DX;Climbing", "12;DX-1", "climbing", 11),
        ("gurps", "DX;Skills", "12;Stealth-11, Climbing-14 [8]", "climbing", 14),
        ("gurps", "DX;Skills", "12;Climbing (A) DX+1 [4]-15", "climbing", 15),
        ("gurps", "DX;Skills", "12;Acrobatics DX-2", "acrobatics", 10),
        ("gurps", "Climbing;Skills", "13;Climbing 15", "climbing", 13),
        ("gurps", "Advantages", "Luck, Catfall [10]", "catfall", True),
        ("gurps", "HPT", "Y", "high_pain_threshold", True),
        ("gurps", "Claws", "Sharp", "claws", True),
        ("gurps", "Enc", "Med", "encumbrance", 2),
        ("gurps", "Move", "6 yds", "move", 6),
        ("sohl", "Left knee armor", "4", "armour.left-knee", 4),
        ("sohl", "Move", "52'6\"", "move", 52.5),
    ],
)
def test_a_cell_means_what_its_writer_meant(game, headings, cells, key, value):
    assert row(game, headings, cells)[key] == value


@pytest.mark.parametrize(
    ("game", "heading", "cell", "cause"),
    [
        ("sw", "Class", "Fighter/Theif", "Did you mean thief?"),
        ("sw", "Class", "Elf Theif 3", "Did you mean thief?"),
        ("sw", "Str", "+3", "'+3' looks like a bonus"),
        ("sohl", "Climbing", "+10", "'+10' looks like a bonus"),
        ("gurps", "Climbing", "+2", "'DX+2' is not a whole number"),
    ],
)
def test_a_doubtful_cell_is_refused(game, heading, cell, cause):
    file = saved("a.csv", f"Name;HP;{heading}\nAda;9;{cell}")
    assert cause in GM.of(game).refused(f"character import {file}")


def test_a_choice_between_two_is_said():
    text = told("sw", "a.csv", "Name;HP;Class;Armor\nAda;9;F/MU;Leather (plate in pack)")
    assert "'F/MU' is taken as fighter. The armour 'Leather (plate in pack)' is taken as leather." in text


def test_a_list_is_not_passed_over_and_what_leaves_it_leaves_the_sheet():
    gm, line = GM.of("gurps"), "character import a.csv"
    saved("a.csv", "Name;Advantages\nAda;Catfall, Clinging, Flexibility")
    text = gm.types(line)
    assert ("yours to rule on: Clinging and Flexibility" in text, "passed over" in text) == (True, False)
    saved("a.csv", "Name;Advantages\nAda;")
    assert gm.when(line).json("character show Ada")["catfall"] is False
