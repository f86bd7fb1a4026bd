"""Scenes through the commands: runs of rulings, new names, NPCs, and deaths that need a yes."""

import pytest
from freezegun import freeze_time

from tests.gm import GM


@pytest.fixture
def party():
    return GM.of("sw").given(
        *("character add Gus hp=30", "character add Hal hp=30", "character add Ivo hp=30"),
        *("route add Wall --pitch 10ft", "climb party Wall 11,12,13"),
    )


@pytest.fixture
def bleeding():
    return GM.of("sohl").given(
        *("character add Ada physician=60", "character add Bram shock=90"),
        "injury Bram --damage 20 location=left-calf shock=11",
    )


def heights(gm):
    return [gm[name].height for name in ("Gus", "Hal", "Ivo")]


def test_a_run_is_undone_as_one_correction_and_comes_back_whole(party):
    told = party.types("undo 6-8")
    assert "and #8 Ivo climbs" in told
    assert "tracker redo 6-8" in told
    assert (heights(party), party.sql("SELECT count(*) FROM corrections")) == ([0, 0, 0], [(1,)])
    assert heights(party.when("redo")) == [10, 10, 10]


def test_part_of_a_run_can_come_back_and_the_rest_later(party):
    assert heights(party.when("undo 6-8", "redo 7")) == [0, 10, 0]
    assert heights(party.when("note Later", "redo 6-8")) == [10, 10, 10]
    assert heights(party.when("undo 6-8", "redo 6")) == [10, 0, 0]
    assert party.json("verify")["sound"]


def test_undoing_a_run_closes_its_disputes_and_asks_before_changing_others(party):
    party.given("contest 7", "rope Ivo")
    assert "1 other ruling" in party.refused("undo 6-8")
    assert "contested" not in party.when("undo 6-8 --yes").types("status")


@pytest.mark.parametrize(
    ("run", "cause"), [("6-99", "no ruling #9"), ("1-3", "began"), ("6-", "not a ruling")]
)
def test_a_run_that_is_not_one(party, run, cause):
    assert cause in party.refused(f"undo {run}")


def test_those_passed_over_are_named_in_text_and_in_json(party):
    party.given("leave Hal")
    assert party.json("leave party --except Ivo")["passed_over"] == ["Hal is on no route."]
    assert "Passed over: Gus is on no route." in party.types("leave party")


def test_a_new_name_judges_nothing_again(party):
    party.given("rope Gus", "move Hal --to foot", "climb Hal 11")
    assert party.json("character rename Gus Wolf --before 9")["changes"] == []
    assert party.json("undo")["changes"] == []
    assert "can't be secret" in party.given("character rename Gus Wolf").refused("amend 13 --secret")


def test_undoing_an_extension_lapses_what_would_mean_another_spot(party):
    party.given("route extend Wall --pitch 20ft --below", "move Gus --to 5ft", "note Dark")
    assert [each["after"]["standing"] for each in party.json("undo 9 --yes")["changes"]] == ["lapsed"]


def test_status_has_the_weather_and_what_is_due_and_not_the_retired(party):
    status = party.given("weather icy --mod -5:wind --for 2h", "character retire Ivo").types("status")
    assert status.splitlines()[1:3] == ["Weather: icy, wind −5", "In 2 h: the weather clears"]
    assert "Ivo" not in status
    assert "Ivo [retired]" in party.types("status --all")
    assert "Weather: icy" in party.types("session start")


@pytest.mark.parametrize("line", ["status", "status --json", "history", "history --json"])
def test_the_players_see_an_npc_and_none_of_his_numbers(party, line):
    party.given(
        *("character add Chief hp=731 npc=yes", "climb Chief Wall 37 --mod 937", "gear Chief pitons=837"),
        *("injury Chief --damage 437", "heal Chief --hp 37", "character set Chief load=237"),
    )
    shown = party.types(f"{line} --players")
    assert "Chief" in shown
    assert "badly hurt" in shown
    assert [number for number in ("731", "937", "837", "437", "237", "331") if number in shown] == []


def test_a_death_from_what_falls_due_is_shown_first_and_needs_a_yes(bleeding):
    assert "Bram would die meanwhile" in bleeding.refused("rest Ada --for 1h blood=55,55")
    assert "loss of blood" in bleeding.tries("rest Ada --for 1h blood=55,55").stdout
    assert "dead" in bleeding.when("rest Ada --for 1h blood=55,55 --yes")["Bram"].conditions


def test_a_timed_roll_follows_its_turn_into_another_ruling(bleeding):
    bleeding.given("rest Ada --for 3m", "rest Ada --for 3m blood=11", "rest Ada --for 3m")
    bleeding.when("undo 5 --yes")
    assert [(roll["name"], roll["value"]) for roll in bleeding.json("explain 7")["rolls"]] == [("blood", 11)]
    assert bleeding.when("rest Ada --for 5m --before 6 --yes --roll-for 7:blood=5")["Bram"].fatigue == 5


def test_an_evening_session_has_the_gms_own_date(party):
    with freeze_time("2027-01-03 02:00", tz_offset=-6):
        party.given("session start Late")
    party.given("session start --date 2026-12-24")
    assert [line.split()[1] for line in party.types("session list").splitlines()[-2:]] == [
        "2027-01-02",
        "2026-12-24",
    ]


def test_what_falls_due_on_a_secret_route_hides_nothing_else(party):
    party.given("route add Hidden --pitch 20ft --secret", "weather wet --route Hidden --for 1m")
    told = party.given("rest --for 1h").types("history --players")
    assert "The party rests" in told
    assert "Hidden" not in told


def test_a_bare_undo_says_that_the_rest_of_the_group_stand(frozen, party):
    assert "tracker undo 6-7" in party.types("undo")


def test_curly_quotes_hold_a_name_together(party):
    party.given(
        ["character", "rename", "gus", "“Sir", "Gus”"], ["leave", "party", "--except", "‘Sir", "Gus’"]
    )
    assert (party["Sir Gus"].route, party["Hal"].route) == ("Wall", None)
