"""Routes, aids, falls and time: the rules that every game shares, played under sohl."""

import pytest

from tracker.testing import given

SURE = "11 endurance=1"


def party(*pitches):
    route = "route add Crag " + " ".join(f'--pitch "{pitch}"' for pitch in pitches)
    return given("sohl", "character add Ada climbing=62 survival=71", "character add Bram climbing=45", route)


@pytest.mark.parametrize(
    ("pitch", "height"),
    [("60ft", 60), ("60ft angle=30", 30), ("60ft angle=120", 60), ("60ft traverse=yes", 0)],
)
def test_height_is_the_vertical_part_of_a_pitch(pitch, height):
    assert party(pitch).when("move Ada Crag --to top")["Ada"].height == height


def test_an_angle_over_90_implies_frequent_overhangs_unless_they_are_given():
    table = party("10ft angle=100", "10ft angle=100 overhangs=occasional")
    assert [table.pitch("Crag", number).overhangs for number in (1, 2)] == ["frequent", "occasional"]


@pytest.mark.parametrize(
    ("spot", "stance"),
    [("foot", "standing"), ("10", "climbing"), ("20", "standing"), ("40", "climbing"), ("top", "standing")],
)
def test_one_stands_at_the_foot_the_top_and_on_ledges(spot, stance):
    table = party("20ft ledge=yes", "20ft", "20ft").when(f"move Ada Crag --to {spot}")
    assert table["Ada"].stance == stance


def test_metres_meet_the_ends_of_pitches_exactly():
    table = party("0.7m", "3.3m ledge=yes", "9m").when("move Ada Crag --to 4m")
    assert table["Ada"].stance == "standing"


def test_headway_stops_at_the_end_of_the_pitch():
    assert party("10ft holds=plentiful", "90ft").when(f"climb Ada Crag {SURE}")["Ada"].along == 10


def test_naming_a_route_with_down_starts_at_its_top():
    assert party("100ft").when(f"climb Ada Crag --down {SURE}")["Ada"].along == 75


def test_only_the_standing_can_change_route():
    table = party("100ft").given("route add Other --pitch 10ft", "move Ada Crag --to 30")
    assert "still climbing on Crag" in table.refused(f"climb Ada Other {SURE}")


def test_there_is_nothing_to_climb_above_the_top():
    assert "already at the top" in party("10ft").given("move Ada Crag --to top").refused(f"climb Ada {SURE}")


@pytest.mark.parametrize("pitch", ["250ft surface=ladder", "250ft angle=19"])
def test_ladders_and_easy_ground_need_no_test_and_take_a_minute_per_100_ft_or_part(pitch):
    ada = party(pitch).when("climb Ada Crag")["Ada"]
    assert (ada.along, ada.clock, ada.fatigue) == (250, 180, 0)


def test_a_level_rope_is_not_easy_ground():
    assert "climb roll is needed" in party("30ft surface=rope angle=0").refused("climb Ada Crag")


def test_pitons_are_one_per_10_ft_and_take_ten_minutes_per_30_ft_or_part():
    table = party("61ft").when("move Ada Crag --to top", "pitons Ada 11")
    assert (table.pitch("Crag").pitons, table["Ada"].clock) == (7, 1800)


def test_pitons_can_be_set_from_above_or_as_far_as_the_setter_has_got():
    table = party("30ft", "30ft").given("move Ada Crag --to 35")
    assert "must be at 40 ft or above" in table.refused("pitons Ada 11")
    assert table.when("move Ada --to 55", "pitons Ada 11").pitch("Crag", 2).pitons == 2
    assert table.when("pitons Ada --pitch 1 11").pitch("Crag").pitons == 3


@pytest.mark.parametrize("surface", ["rope", "knotted-rope", "ladder"])
def test_ropes_and_ladders_take_no_pitons(surface):
    table = party(f"30ft surface={surface}").given("move Ada Crag --to top")
    assert "takes no pitons" in table.refused("pitons Ada 11")


def test_one_rope_covers_several_pitches_in_a_minute_from_the_top_of_the_highest():
    table = party("30ft", "30ft", "30ft").given("move Ada Crag --to 60")
    table.refused("rope Ada --pitch 1-3")
    table.refused("rope Ada --pitch 1")
    table.when("rope Ada --pitch 1-2")
    assert [table.pitch("Crag", number).rope for number in (1, 2, 3)] == [True, True, False]
    assert table["Ada"].clock == 60


def test_a_new_rope_replaces_the_old():
    table = party("30ft").when("move Ada Crag --to top", "rope Ada --knotted", "rope Ada")
    assert not table.pitch("Crag").knotted


def test_an_aid_is_removed_from_its_pitch_or_either_end_in_no_time():
    table = party("30ft", "30ft").given("move Ada Crag --to 30", "rope Ada", "move Bram Crag --to 31")
    table.refused("remove Bram rope --pitch 1")
    table.when("move Bram --to foot", "remove Bram rope")
    assert (table.pitch("Crag").rope, table["Bram"].clock) == (False, 0)
    assert "has no rope" in table.refused("remove Bram rope")


def test_using_an_aid_waits_until_it_was_finished():
    table = party("60ft").when("move Ada Crag --to top", "pitons Ada 11", f"climb Bram Crag {SURE}")
    assert table["Bram"].clock == 1200 + 60


def test_hauling_takes_everyone_a_minute_per_10_ft_once_their_clocks_line_up():
    table = party("45ft").given("move Ada Crag --to top", "rope Ada", "condition Bram --add unconscious")
    table.when("haul Bram --by Ada")
    assert (table["Bram"].along, table["Bram"].clock, table["Ada"].clock) == (45, 360, 360)
    assert table.when("haul Bram --by Ada --down")["Bram"].along == 0


def test_hauling_needs_a_rope_and_able_haulers_at_the_top():
    table = party("45ft").given("move Ada Crag --to top")
    assert "no fixed rope" in table.refused("haul Bram --by Ada")
    table.given("rope Ada")
    assert "themselves" in table.refused("haul Ada --by Ada --down")
    assert "at the top of pitch 1" in table.given("move Ada --to 20").refused("haul Bram --by Ada")
    table.given("move Ada --to top", "condition Ada --add incapacitated")
    assert "can't act" in table.refused("haul Bram --by Ada")


def test_a_grapple_that_the_gm_says_caught_fixes_a_rope():
    table = party("30ft")
    assert "--caught or --missed" in table.refused("grapple Ada Crag")
    assert not table.when("grapple Ada Crag --missed").pitch("Crag").rope
    assert table.when("grapple Ada --caught").pitch("Crag").rope
    assert table["Ada"].clock == 120
    assert "foot of pitch 1" in table.given("move Ada --to 10").refused("grapple Ada --caught")


def distance_fallen(table, line):
    return next(event["distance"] for event in table.report(line)["events"] if event["is"] == "fell.1")


def test_a_fall_ends_on_the_highest_ledge_below_the_pitch():
    table = party("20ft ledge=yes", "20ft", "20ft ledge=yes").given("move Ada Crag --to top")
    assert distance_fallen(table, "fall Ada --damage 0") == 40
    assert table["Ada"].along == 20


def test_a_fall_into_a_chasm_goes_its_depth_and_ends_at_the_foot():
    table = party("20ft ledge=yes", "40ft traverse=yes drop=75ft").given("move Ada Crag --to 30")
    assert distance_fallen(table, "fall Ada --damage 0") == 75
    assert (table["Ada"].route, table["Ada"].along) == ("Crag chasm", 0)


def test_a_fall_off_the_routes_needs_a_distance():
    table = party("20ft")
    table.refused("fall Ada")
    assert distance_fallen(table, "fall Ada --distance 10yd --damage 0") == 30


def test_a_fall_of_no_distance_is_a_fall_with_no_rolls():
    assert distance_fallen(party("60ft angle=30"), "climb Ada Crag 70 endurance=1 fumble=99") == 0


def test_resting_together_and_a_new_session_line_the_clocks_up():
    table = party("250ft surface=ladder").given("character add Cat", "climb Ada Crag")
    table.when("rest Ada Bram --for 1m")
    assert [table[name].clock for name in ("Ada", "Bram", "Cat")] == [240, 240, 0]
    assert table.when("session start", "character add Dara")["Cat"].clock == table["Dara"].clock == 240


def test_with_nobody_named_all_rest_who_can():
    table = party("60ft").given("character add Cat", "move Ada Crag --to 30", "condition Cat --add dead")
    table.when("rest --for 1m")
    assert [table[name].clock for name in ("Ada", "Bram", "Cat")] == [0, 60, 0]
    table.refused("rest Ada --for 1m")


@pytest.mark.parametrize("condition", ["incapacitated", "unconscious", "dead"])
def test_the_helpless_cannot_act(condition):
    assert condition in party("60ft").given(f"condition Ada --add {condition}").refused(
        f"climb Ada Crag {SURE}"
    )


def test_prone_ends_with_the_next_action():
    assert party("60ft").when("condition Ada --add prone", f"climb Ada Crag {SURE}")["Ada"].conditions == []


def test_until_done_stops_at_a_pitch_that_is_refused_or_hopeless():
    for pitch, why in ("20ft holds=none", "no holds"), ("20ft overhangs=frequent", "No roll would gain"):
        table = party("20ft", pitch)
        assert why in table.told(f"climb Ada Crag --until-done {SURE}")
        assert (table["Ada"].along, table["Ada"].clock) == (20, 60)


def test_until_done_stops_at_a_fall():
    table = party("100ft").when("climb Ada Crag --until-done 11,70 endurance=1,1 fumble=99 --damage 0")
    assert (table["Ada"].along, table["Ada"].clock) == (0, 120)


def test_until_done_gives_up_after_five_attempts_in_a_row_without_headway():
    table = party("10ft easy=yes")
    assert "5 attempts in a row without headway" in table.told("climb Ada Crag --until-done 99,99,99,99,99")
    assert table["Ada"].clock == 5 * 5


def test_until_done_stops_after_200_attempts():
    table, misses = party("10ft easy=yes").given("rules set give_up=200"), ",".join(["99"] * 200)
    assert table.when(f"climb Ada Crag --until-done {misses}")["Ada"].clock == 200 * 5


def test_a_changed_setting_applies_from_that_ruling_on():
    table = party("30ft").when("move Ada Crag --to top", "rope Ada", "rules set rope_time=5m", "rope Ada")
    assert table.status["clock"] == 360


def test_changing_a_length_keeps_climbers_in_their_places():
    table = party("30ft", "30ft").given("move Ada Crag --to top", "move Bram Crag --to 25")
    table.when("route set Crag 1 length=20")
    assert (table["Ada"].along, table["Bram"].along) == (50, 20)


def test_untying_frees_someone_from_every_partner():
    table = party("30ft").when("character add Cat", "tie Ada Bram Cat", "untie Bram")
    assert [table[name].tied_to for name in ("Ada", "Bram", "Cat")] == [["Cat"], [], ["Ada"]]
