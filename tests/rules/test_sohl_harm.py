"""Falls, wounds, shock and recovery."""

import pytest

from tracker.rules.sohl.locations import LOCATIONS
from tracker.testing import given


def ada(sheet=""):
    return given("sohl", f"character add Ada climbing=62 shock=50 physician=50 {sheet}")


def on_top_of(*pitches, sheet=""):
    route = "route add Crag " + " ".join(f'--pitch "{pitch}"' for pitch in pitches)
    return ada(sheet).given(route, "move Ada Crag --to top")


def wounds(table):
    return [injury["severity"] for injury in table["Ada"].injuries]


def hurt(damage, location="left-calf", shock=5):
    return f"injury Ada --damage {damage} location={location} shock={shock}"


def test_a_fall_under_five_feet_is_harmless():
    assert on_top_of("4.9ft").when("fall Ada")["Ada"].conditions == []


@pytest.mark.parametrize(
    ("feet", "roll", "dice"), [(5, 99, "d6"), (29, 99, "2d6"), (30, 99, "3d6"), (30, 1, "2d6")]
)
def test_impact_is_a_die_per_full_ten_feet_and_one_fewer_on_a_success(feet, roll, dice):
    assert f"impact roll is needed: {dice}," in ada().refused(f"fall Ada --distance {feet} {roll}")


def test_a_short_fall_well_taken_leaves_one_prone_and_unhurt():
    table = ada().when("fall Ada --distance 19 1")
    assert (wounds(table), table["Ada"].conditions) == ([], ["prone"])


def test_the_fall_test_is_the_best_of_agility_jumping_and_acrobatics():
    assert wounds(ada("jumping=80").when("fall Ada --distance 10 79")) == []


def test_a_steep_slope_spares_a_success_and_halves_a_failure():
    assert wounds(on_top_of("100ft angle=30").when("fall Ada 1")) == []
    assert wounds(on_top_of("100ft angle=30").when("fall Ada 99 impact=6 location=left-calf")) == ["M1"]


def test_a_very_steep_slope_always_halves_before_armour():
    table = on_top_of("60ft angle=50", sheet="armour=3").when("fall Ada 1 impact=15 location=left-calf")
    assert wounds(table) == ["M1"]


def test_the_steepest_pitch_fallen_along_counts():
    table = on_top_of("30ft", "20ft angle=30").when("fall Ada 1 impact=10 location=left-calf")
    assert wounds(table) == ["S3"]


def test_the_gms_figure_skips_the_fall_test_but_not_slope_or_armour():
    table = on_top_of("100ft angle=30", sheet="armour=1").when("fall Ada --damage 11 location=left-calf")
    assert wounds(table) == ["M1"]


def test_locations_are_weighted_by_zone_and_part():
    assert sum(LOCATIONS.values()) == 15_000
    picked = [LOCATIONS[name] for name in ("skull", "left-eye", "right-hand", "pelvis", "left-thigh")]
    assert picked == [500, 15, 200, 800, 1200]


@pytest.mark.parametrize(
    ("damage", "severity"), [(1, "M1"), (4, "M1"), (5, "S2"), (10, "S3"), (15, "G4"), (19, "G4"), (99, "G5")]
)
def test_impact_sets_the_wound(damage, severity):
    assert wounds(ada().when(hurt(damage))) == [severity]


def test_armour_at_a_location_replaces_the_general_figure():
    table = ada("armour=2 armour.calf=6 armour.right-calf=0")
    assert wounds(table.when(hurt(6), hurt(6, "left-hand"), hurt(6, "right-calf"))) == ["M1", "S2"]


def test_a_wound_at_least_the_total_there_worsens_the_worst_earlier_one():
    assert wounds(ada().when(hurt(5), hurt(5))) == ["S3", "S2"]
    assert wounds(ada().when(hurt(5), hurt(1))) == ["S2", "M1"]
    assert wounds(ada().when(hurt(5), hurt(5, "right-calf"))) == ["S2", "S2"]


def test_a_g5_bleeds_anywhere_but_a_hand_or_foot():
    assert "bleeding" not in ada().when(hurt(20, "left-foot"))["Ada"].conditions
    assert "bleeding" in ada().when(hurt(20))["Ada"].conditions
    assert "bleeding" in ada().when(hurt(15), hurt(15))["Ada"].conditions


@pytest.mark.parametrize(
    ("damage", "roll", "conditions"),
    [
        (5, 5, []),
        (5, 1, ["stunned"]),
        (5, 51, ["incapacitated"]),
        (5, 55, ["unconscious"]),
        (10, 55, ["dead"]),
    ],
)
def test_the_shock_index_sets_the_state(damage, roll, conditions):
    assert ada().when(hurt(damage, "skull", roll))["Ada"].conditions == conditions


def test_a_shock_index_of_four_needs_no_test():
    assert ada().when("injury Ada --damage 10 location=left-calf")["Ada"].conditions == []


def test_shock_counts_fatigue_but_not_wounds_or_stunning():
    table = ada().given(hurt(15), "fatigue Ada --add 5", "condition Ada --add stunned")
    assert "Shock 50 − 5 fatigue = 45, rolled 45: critical success" in table.told(hurt(1, "skull", 45))


def test_stunned_twice_is_incapacitated_and_that_twice_is_unconscious():
    table = ada().when(hurt(5, "skull", 1), hurt(5, "neck", 1))
    assert table["Ada"].conditions == ["incapacitated"]
    assert table.when(hurt(5, "left-eye", 1))["Ada"].conditions == ["incapacitated"]
    assert table.when(hurt(5, "nose", 51))["Ada"].conditions == ["unconscious"]


def test_only_the_worst_impairment_counts():
    table = on_top_of("900ft").given(hurt(1, "left-hand"), hurt(5))
    assert "62 − 10 for the S2 left calf wound (#6) = 52" in table.told("climb Ada --down 1 endurance=1")


def test_a_minor_wound_at_healing_rate_six_does_not_impair():
    table = on_top_of("900ft").given(hurt(1), "treat Ada --by Ada 1")
    assert "Climbing 62, rolled" in table.told("climb Ada --down 1 endurance=1")


def test_a_grievous_wound_refuses_a_climb_and_fails_other_tests_unrolled():
    table = on_top_of("20ft").given(hurt(15))
    assert "grievous" in table.refused("climb Ada --down 1 endurance=1")
    assert "impact roll is needed: 2d6" in table.refused("fall Ada")


@pytest.mark.parametrize(
    ("rests", "left"),
    [(["9m"], 25), (["10m"], 20), (["5m", "5m"], 20), (["10m", "59m"], 20), (["10m", "1h"], 15), (["9h"], 0)],
)
def test_windedness_lifts_after_ten_minutes_and_then_hourly(rests, left):
    table = ada().when("fatigue Ada --add 25", *[f"rest --for {time}" for time in rests])
    assert table["Ada"].fatigue == left


def test_exertion_breaks_a_rest():
    table = on_top_of("20ft").when("fatigue Ada --add 25", "rest --for 9m", "rope Ada", "rest --for 9m")
    assert table["Ada"].fatigue == 25


@pytest.mark.parametrize(
    ("rests", "left"),
    [
        (["3h"], 60),
        (["4h"], 55),
        (["8h"], 55),
        (["4h", "4h"], 55),
        (["7h --sleep"], 55),
        (["8h --sleep"], 45),
        (["8h --sleep", "10m"], 45),
        (["8h --sleep", "8h --sleep"], 40),
        (["2d"], 50),
        (["2d --sleep"], 30),
    ],
)
def test_weariness_lifts_by_five_for_rest_or_fifteen_for_sleep_once_a_day(rests, left):
    table = ada().when("fatigue Ada --add 60 --kind weariness", *[f"rest --for {time}" for time in rests])
    assert table["Ada"].fatigue == left


def test_weakness_stays_until_the_gm_removes_it():
    table = ada().when("fatigue Ada --add 10 --kind weakness", "rest --for 9d --sleep")
    assert table["Ada"].fatigue == 10
    assert "--kind weakness" in table.refused("fatigue Ada --remove 10")
    assert table.when("fatigue Ada --remove 99 --kind weakness")["Ada"].fatigue == 0


def test_any_rest_ends_stunned():
    assert ada().when("condition Ada --add stunned", "rest --for 1s")["Ada"].conditions == []


@pytest.mark.parametrize(
    ("roll", "conditions"), [(30, []), (29, ["stunned"]), (31, ["extended-shock", "incapacitated"])]
)
def test_the_incapacitated_test_shock_less_twenty_at_a_rest(roll, conditions):
    assert (
        ada().when("condition Ada --add incapacitated", f"rest --for 1m {roll}")["Ada"].conditions
        == conditions
    )


def test_the_unconscious_need_ten_minutes_to_test():
    table = ada().when("condition Ada --add unconscious", "rest --for 9m")
    assert table["Ada"].conditions == ["unconscious"]
    assert table.when("rest --for 10m 30")["Ada"].conditions == []


@pytest.mark.parametrize(
    ("damage", "roll", "rates"),
    [
        (1, 85, [4]),
        (1, 81, [5]),
        (1, 79, [6]),
        (1, 80, []),
        (5, 61, [4]),
        (5, 60, [6]),
        (15, 55, [2]),
        (15, 49, [4]),
    ],
)
def test_treatment_sets_the_healing_rate(damage, roll, rates):
    table = ada().when("character add Bram physician=50", hurt(damage), f"treat Ada --by Bram {roll}")
    assert [injury["healing_rate"] for injury in table["Ada"].injuries] == rates
    assert "no untreated wound" in table.refused("treat Ada --by Bram 1")


def test_a_wound_tests_every_five_days_from_when_it_was_taken():
    table = ada().given(hurt(10), "rest --for 4d", "treat Ada --by Ada 1", hurt(1, "left-hand"))
    assert wounds(table.when("rest --for 1d healing=49")) == ["S2", "M1"]
    assert wounds(table.when("rest --for 4d healing=39")) == ["S2"]
    assert wounds(table.when("rest --for 30d healing=51,50")) == []


def test_the_gm_heals_a_wound_by_some_levels_or_all():
    table = ada().given(hurt(1, "left-hand"), hurt(10))
    assert wounds(table.when("heal Ada --wound 2 --levels 1")) == ["M1", "S2"]
    assert wounds(table.when("heal Ada --wound 2")) == ["M1"]
    assert "no wound 2" in table.refused("heal Ada --wound 2")


def test_an_injurys_main_test_is_shock():
    assert "Shock 50 + 5 ale = 55, rolled 42" in ada().told(
        "injury Ada --damage 1 location=skull 42 --mod 5:ale"
    )
