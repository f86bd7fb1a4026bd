"""What is typed means one thing, or is refused."""

from pathlib import Path

import click
import pytest

from tests.gm import GM
from tracker.campaign import Campaign
from tracker.cli.recording import Recording
from tracker.cli.root import TEXT_OPTIONS
from tracker.rules import BUILT_IN, ruleset_named


@pytest.fixture
def guards():
    return GM.of("sw", dice="roll").given(
        "character add Guard hp=4", 'character add "Guard 2" hp=5', 'route add "North Wall" --pitch 30ft'
    )


def test_a_number_that_could_be_a_roll_or_part_of_a_name_is_refused(guards):
    error = guards.refused("climb guard 2 north wall")
    assert "Guard 2 climbs North Wall" in error
    assert "with climb=2" in error


@pytest.mark.parametrize(
    "line", ["climb guard 2 north wall 11", "climb 'guard 2' north 11", "move guard 2 north --to top"]
)
def test_the_only_reading_that_works_is_taken(guards, line):
    assert (guards.when(line)["Guard"].height, guards["Guard 2"].height) == (0, 30)


def test_a_name_with_a_number_can_be_an_options_value(guards):
    guards.given("move guard 2 north --to top", "rope guard 2", "move guard north --to foot")
    assert guards.when("haul guard --by guard 2")["Guard"].height == 30


@pytest.mark.parametrize("dash", ["—", "–", "––", "-–"])
def test_an_autocorrected_dash_still_makes_an_option(gm, dash):
    Path("script.txt").write_text(f'note "The guide is a traitor" {dash}secret', "utf-8")
    gm.given("run script.txt", f"note 'So is the cook' {dash}secret")
    assert "is" not in gm.types("history --players").split()


@pytest.mark.parametrize(
    "line",
    [
        "note A ghoul, see #gm-notes --secret",
        "note A ghoul, see #gm-notes",
        "climb Bram 33 endurance=1 # he is a ghoul --secret",
        'note "A ghoul" - secret',
        "rest --for 1m --note --secret",
        "note The duke is a traitor —secret.",
        "note “The duke lies”—secret",
        "rest --for 1m --note “The duke lies”—secret",
    ],
)
def test_a_line_that_would_lose_words_or_secrecy_is_refused(gm, line):
    Path("script.txt").write_text(line, "utf-8")
    assert "Line 1" in gm.refused("run script.txt")


def test_a_note_may_look_like_the_db_option(gm):
    assert gm.json("rest --for 1m --note --db=x")["note"] == "--db=x"


@pytest.mark.parametrize("game", BUILT_IN)
def test_no_text_option_can_be_mistaken_for_the_db_option(game):
    ruleset = ruleset_named(game)
    commands = [Recording(kind, ruleset) for kind in ruleset.actions.values() if kind.verb != "init"]
    options = [each for command in commands for each in command.params if isinstance(each, click.Option)]
    assert {each.opts[0] for each in options if each.metavar == "TEXT"} <= set(TEXT_OPTIONS)


def test_several_names_make_several_rulings_in_python_too(guards):
    with Campaign.open(guards.path) as campaign:
        assert campaign.log("move", "guard,guard 2", "north", to="top").number == 6


@pytest.mark.parametrize(
    ("amendment", "flaw"),
    [
        ("2 --name Bram", "two called Bram"),
        ("4 --pitch 40ft", "Ada would be at 60 ft on Raven Crag, past its end"),
    ],
)
def test_keep_is_refused_where_it_would_leave_an_impossible_past(gm, amendment, flaw):
    assert flaw in gm.refused(f"amend {amendment} --keep --yes")


def test_only_a_change_to_the_play_answers_an_objection(gm):
    gm.given("contest 5 --reason 'too high'", "amend 5 --note 'by the stairs'", "amend 5 --secret")
    assert "too high" in gm.types("status")
    assert "too high" not in gm.when("amend 5 --to 30").types("status")


def test_keep_is_refused_where_someone_would_be_up_with_no_hit_points(guards):
    assert "Guard would be at −1 hp" in guards.given("injury guard --damage 3").refused(
        "amend 2 hp=2 --keep --yes"
    )


def test_an_autocorrected_minus_is_a_minus(gm):
    assert "− 2 wind" in gm.types("climb Bram 33 endurance=1 —mod –2:wind")
