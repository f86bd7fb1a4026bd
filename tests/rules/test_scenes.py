"""The party, groups, weather, routes that grow, and things that end."""

import pytest

from tracker.rules import BUILT_IN, ruleset_named
from tracker.testing import given


def tower():
    return given(
        "sw",
        *("character add Fay class=thief hp=9", "character add Gus hp=30", "character add Hal hp=30"),
        "character add Goblin hp=4 npc=yes group=Goblins --count 2",
        "route add Tower --pitch '30ft ledge=yes' --pitch '10ft ledge=yes' --pitch 10ft",
    )


def heights(table, *names):
    return [table[name].height for name in names or ("Fay", "Gus", "Hal")]


def test_rolls_are_dealt_one_to_each_member_whether_needed_or_not():
    table = tower().when("climb party Tower --until ledge 99,11,12")
    assert heights(table) == [30, 30, 30]
    assert table["Goblin 1"].route is None
    assert "Give one each to Fay, Gus and Hal" in table.refused("climb party 11,12")


def test_the_party_makes_for_the_ledge_of_whoever_is_furthest_behind():
    table = tower().given("climb Fay Tower").when("climb party Tower --until ledge ,11,11")
    assert (heights(table), table.passed_over) == ([30, 30, 30], ["Fay is there already."])


def test_those_who_cannot_are_passed_over_and_named():
    table = tower().given("condition Gus --add unconscious").when("climb party Tower --except hal ,11")
    assert (heights(table), table.passed_over) == ([30, 0, 0], ["Gus is unconscious, and can't act."])


def test_someone_who_is_named_is_never_passed_over():
    assert "Gus is unconscious" in tower().given("condition Gus --add unconscious").refused(
        "climb Fay,Gus Tower"
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("leave party", "Nobody can. Fay is on no route."),
        ("leave goblins --except goblins", "--except leaves them all out"),
        ("leave goblnis", "Did you mean"),
        ("leave party --except Zed", "--except: There is no character called 'Zed'"),
        ("give Fay --to party pitons=1", "'party' is a group"),
        ("character rename party Ann", "for one character"),
        ("character set Gus group=all", "can't be a group"),
        ("weather sunny", "is not clear, dry"),
        ("weather", "needs a condition"),
        ("route extend Tower --pitch 10ft --secret", "can't be secret"),
    ],
)
def test_mistakes(line, cause):
    assert cause in tower().refused(line)


def test_an_empty_party_is_said_to_be_so():
    assert "nobody in the party" in given("sw", "character add Imp hp=2 npc=yes").refused("leave party")


def test_a_characters_name_wins_over_a_group():
    table = tower().given("character add Goblins hp=5").when("injury goblins --damage 1")
    assert [table[name].hp for name in ("Goblins", "Goblin 1")] == [4, 4]


def test_a_group_rests_or_hauls_with_those_who_can():
    table = tower().given("move party Tower --to 30", "move Gus --to 10", "rope Fay")
    assert table.when("rest party --for 1h").passed_over == ["Gus is in the middle of a climb."]
    assert table.when("rest --except Fay --for 1h")["Hal"].clock == table["Fay"].clock + 3600
    assert "by Fay and Hal" in table.told("haul Gus --by party")


def test_copies_are_numbered_on_from_those_that_there_are():
    assert "Goblin 3" in tower().when("character add Goblin hp=4 --count 1").status["characters"]


def test_only_the_party_moves_the_clock_and_it_never_goes_back():
    table = tower().when("rest goblins --for 2h", "rest Gus --for 1h")
    assert table.status["clock"] == 3600
    assert table.when("character retire Gus").status["clock"] == 3600


def test_the_retired_leave_the_routes_and_come_back_at_the_partys_time():
    table = tower().given("move Gus Tower --to 30", "character retire Gus", "rest --for 1d")
    assert (table["Gus"].route, table["Gus"].clock) == (None, 0)
    assert "Gus is retired" in table.refused("climb Gus Tower")
    assert table.when("character return Gus")["Gus"].clock == 86400


def test_nobody_leaves_from_the_middle_of_a_climb():
    assert "still climbing" in tower().given("move Gus Tower --to 10").refused("leave Gus")


def test_an_extension_below_keeps_everyone_and_everything_on_the_same_rock():
    table = tower().given("move Fay Tower --to 30", "rope Fay", "move Gus Tower --to foot")
    table.when("route extend Tower --pitch 20ft --below")
    assert (heights(table, "Fay", "Gus"), table["Gus"].stance) == ([50, 20], "standing")
    assert [table.pitch("Tower", number).rope for number in (1, 2)] == [False, True]


def test_several_pitches_change_at_once():
    table = tower().when("route set Tower 2-3 condition=icy")
    assert [table.pitch("Tower", number).condition for number in (1, 2, 3)] == ["dry", "icy", "icy"]


def test_a_length_is_the_end_of_the_pitch_for_that_attempt():
    assert heights(tower().when("climb Gus Tower --until 20ft 11"), "Gus") == [20]


def test_the_worse_of_the_weather_and_the_pitch_counts():
    table = tower().given("route set Tower 1 condition=icy", "weather wet --mod -5:dark")
    told = table.told("climb Gus Tower 1")
    assert ("icy" in told, "wet" in told, "− 5 dark" in told) == (True, False, True)
    assert "− 10 wet − 5 dark" in table.told("climb Gus 1")
    assert "dark" not in table.given("weather clear").told("climb Gus 1")


@pytest.mark.parametrize("game", BUILT_IN)
def test_weather_and_conditions_end_on_the_campaigns_clock(game):
    table = given(game, f"character add Ada {ruleset_named(game).sheet_example}")
    table.given("weather icy --for 1h", "condition Ada --add dizzy --mod -2 --for 30m")
    assert "no longer dizzy" in (told := table.told("rest --for 59m"))
    assert "clears" not in told
    assert "the weather clears" in table.told("rest --for 1m")


def test_starting_something_timed_lines_up_the_party():
    assert tower().given("rest Gus --for 1h").when("weather wet --for 1h")["Hal"].clock == 3600


def test_a_man_at_arms_saves_one_worse_and_dies_at_minus_one():
    table = given("sw", "character add Ada hp=3", "character add Man hp=3 level=0")
    assert table.sheet("Man")["save"] == table.sheet("Ada")["save"] + 1
    assert "dead" in table.when("injury Man --damage 4")["Man"].conditions


def test_three_metres_is_one_die_and_a_weight_needs_its_unit():
    table = given("sw", "rules set units=m", "character add Ada hp=9 load=40kg")
    assert table.when("fall Ada --distance 3 save=1 damage=6")["Ada"].hp == 3
    assert table.sheet("Ada")["load"] == 80
    assert "40 kg or 40 lb" in table.refused("character set Ada load=40")


def test_damage_may_be_dice():
    assert tower().when("injury Gus --damage 2d6+1 figure=7")["Gus"].hp == 22


def test_all_takes_in_npcs_and_a_retired_group_can_return():
    assert tower().when("injury all --damage 1")["Goblin 2"].hp == 3
    assert not tower().when("character retire goblins", "character return goblins")["Goblin 2"].retired


def test_time_stands_still_for_the_retired():
    table = tower().given("condition Gus --add poisoned --for 10m", "character retire Gus", "rest --for 1d")
    assert table.when("character return Gus", "rest --for 9m")["Gus"].conditions == ["poisoned"]
    assert table.when("rest --for 1m")["Gus"].conditions == []


@pytest.mark.parametrize("game", BUILT_IN)
def test_a_timed_condition_outlasts_a_rest(game):
    table = given(game, f"character add Ada {ruleset_named(game).sheet_example}")
    table.given("condition Ada --add unconscious --for 8h")
    assert table.when("rest --for 7h")["Ada"].conditions == ["unconscious"]
    assert table.when("rest --for 1h")["Ada"].conditions == []


def test_its_end_wakes_nobody_who_has_since_been_felled():
    table = tower().given("character set Gus level=5", "condition Gus --add unconscious --for 10m")
    assert table.when("injury Gus --damage 32", "rest --for 1h")["Gus"].conditions == ["unconscious"]


def test_a_condition_that_is_prolonged_keeps_its_modifier():
    table = tower().given("condition Gus --add blessed --mod 10 --for 10m")
    assert "stays blessed, for 2 h from now" in table.told("condition Gus --add blessed --for 2h")
    assert "+ 10 blessed" in table.given("rest --for 1h").told("climb Gus Tower 1")
