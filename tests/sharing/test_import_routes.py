"""Route tables: their words, their faults, and importing one again."""

import pytest

from tests.gm import GM
from tests.sharing.test_import import imported, saved

WALL = "Wall;40;wet", ";30;"


def routes(*rows):
    return "route import " + saved("r.csv", "\n".join(["Route;Length;Condition", *rows]))


@pytest.fixture
def gm():
    return GM.of("sw").given(routes(*WALL))


@pytest.mark.parametrize(
    ("key", "cell", "value"),
    [
        ("angle", "Vertical", 90),
        ("holds", "Many", "plentiful"),
        ("holds", "no handholds", "none"),
        ("surface", "Dressed stone", "stone"),
        ("surface", "Knotted rope", "knotted-rope"),
        ("condition", "wet, icy", "icy"),
    ],
)
def test_a_pitch_in_the_usual_words(key, cell, value):
    wall = imported("sw", "route", "r.csv", f"Route;Length;{key}\nWall;30;{cell}\n〃;20;〃")["Wall"]
    assert [each[key] for each in wall["pitches"]] == [value, value]


@pytest.mark.parametrize(
    ("key", "cell"), [("condition", "not wet"), ("surface", "wood and stone"), ("landing", "water")]
)
def test_a_fault_is_told_at_its_own_line_as_it_was_written(gm, key, cell):
    file = saved("r.csv", f"Route;Length;{key}\nKeep;30;\n;20;{cell}")
    assert f"Line 3: {key}: '{cell}' is not" in gm.refused(f"route import {file}")


def test_a_file_with_one_more_route_adds_only_that(gm):
    assert gm.types(routes(*WALL)) == "Wall is unchanged.\n"
    assert list(gm.when(routes(*WALL, "Well;20;")).json("route list")["routes"]) == ["Wall", "Well"]


def test_what_play_did_to_a_route_stays(gm):
    gm.given(
        "route set Wall 1 condition=icy", "route extend Wall --pitch 5 --below", "route rename Wall Keep"
    )
    assert gm.types(routes(*WALL)).splitlines() == [
        "Keep is unchanged.",
        "   Wall is now called Keep. Pitch 2 stays as you set it; the file still has condition=wet.",
    ]
    gm.when(routes("Keep;5;", ";40;icy", ";30;", "Wall;10;"))
    assert list(gm.json("route list")["routes"]) == ["Keep", "Wall"]


@pytest.mark.parametrize(
    ("rows", "command"),
    [
        (["Wall;40;wet", ";10m;icy"], "route set Wall 2 length=32.8ft condition=icy"),
        ([*WALL, ";10;"], "route extend Wall --pitch LENGTH"),
    ],
)
def test_a_changed_route_is_refused_with_the_command_that_settles_it(gm, rows, command):
    assert f"tracker {command}" in gm.refused(routes(*rows))
    assert "unchanged" in gm.when(command.replace("LENGTH", "10")).types(routes(*rows))


def test_a_changed_landing_is_an_amendment(gm):
    line = "route import " + saved("a.csv", "Route,Length,Condition,Landing\nWall,40,wet,soft\n,30")
    assert "tracker amend 2 --landing soft" in gm.refused(line)
    assert "unchanged" in gm.when("amend 2 --landing soft").types(line)
