"""Ordinary Climbing, falls, injury, fatigue and recovery."""

import pytest

from tracker.rules.gurps.falls import damage_dice, velocity
from tracker.rules.gurps.success import result_of
from tracker.testing import given


def bill(sheet="", keys="", route=""):
    return given(
        "gurps", f"character add Bill climbing=12 {sheet}", f'route add Wall --pitch "900ft {keys}" {route}'
    )


def roped(*aids, keys=""):
    return bill(keys=keys).given("move Bill Wall --to top", *aids, "move Bill --to 100")


def skill(table, line):
    return next(step["total"] for step in table.report(line)["working"] if step["roll"] is not None)


@pytest.mark.parametrize(
    ("roll", "level", "success", "critical"),
    [
        (4, 3, True, True),
        (5, 14, True, False),
        (5, 15, True, True),
        (6, 15, True, False),
        (6, 16, True, True),
        (7, 25, True, False),
        (17, 15, False, True),
        (17, 18, False, False),
        (18, 25, False, True),
        (14, 5, False, False),
        (15, 5, False, True),
    ],
)
def test_success_rolls(roll, level, success, critical):
    assert (result_of(roll, level).success, result_of(roll, level).critical) == (success, critical)


def test_the_sheet_derives_what_is_left_out():
    sheet = bill().given("character add Cat st=13 dx=12 ht=11").sheet("Cat")
    assert [sheet[key] for key in ("hp", "fp", "basic_speed", "move", "dodge", "climbing")] == [
        13,
        11,
        5.75,
        5,
        8,
        7,
    ]


@pytest.mark.parametrize(
    ("st", "load", "level"), [(10, 20, 0), (10, 21, 1), (11, 48, 1), (7, 19.6, 1), (10, 121, 4)]
)
def test_load_sets_encumbrance_by_basic_lift(st, load, level):
    assert bill(f"st={st} load={load}").sheet("Bill")["encumbrance"] == level


def test_the_later_of_load_and_encumbrance_counts():
    table = bill("encumbrance=3")
    assert table.when("character set Bill load=30").sheet("Bill")["encumbrance"] == 1
    assert "10 times Basic Lift" in table.given("character set Bill load=201").refused("climb Bill Wall 3")


@pytest.mark.parametrize(
    ("surface", "way", "level", "feet"),
    [
        ("bark", "", 17, 100),
        ("rock", "", 12, 50),
        ("rock", "--fast", 12, 150),
        ("wood", "", 9, 20),
        ("steel", "--fast", 9, 30),
        ("rope", "", 10, 100),
        ("knotted-rope", "--fast", 12, 300),
        ("rope", "--down", 14, 750),
        ("rope", "--down --fast", 14, 300),
    ],
)
def test_the_surface_sets_the_modifier_and_five_minutes_distance(surface, way, level, feet):
    table = bill(keys=f"surface={surface}")
    assert skill(table, f"climb Bill Wall {way} 3") == level
    assert (table["Bill"].along, table["Bill"].clock, table["Bill"].fatigue) == (
        feet,
        300,
        int("--fast" in way),
    )


def test_the_time_is_what_the_distance_took_rounded_up():
    assert bill().when("move Bill Wall --to 899.9", "climb Bill 3")["Bill"].clock == 1


def test_pitons_or_gear_add_one_and_a_rope_two():
    assert skill(bill(), "climb Bill Wall --gear 3") == 13
    assert skill(roped("pitons Bill", "rope Bill"), "climb Bill --gear 3") == 15


def test_a_face_with_no_holds_needs_help_and_a_skill_under_three_is_refused():
    assert "no holds" in bill(keys="holds=none").refused("climb Bill Wall 3")
    assert "the least is 3" in bill().refused("climb Bill Wall --mod -10 3")


def test_a_failure_comes_halfway_and_falls_from_there():
    table = bill()
    assert "falls 25 ft" in table.told("climb Bill Wall 13 --damage 0")
    assert table["Bill"].clock == 150


def test_a_fixed_rope_holds_all_but_a_critical_failure():
    table = roped("rope Bill")
    assert (table.when("climb Bill 16")["Bill"].along, table["Bill"].stance) == (100, "hanging")
    assert table.when("fall Bill")["Bill"].along == 100
    assert table.when("climb Bill 17 --damage 0")["Bill"].along == 0


@pytest.mark.parametrize(
    ("yards", "speed"), [(1, 5), (11, 15), (17, 19), (112, 49), (113, 49), (130, 53), (900, 60)]
)
def test_velocity(yards, speed):
    assert velocity(yards) == speed


@pytest.mark.parametrize(
    ("hundredths", "dice"), [(25, (1, -3)), (50, (1, -2)), (99, (1, -1)), (149, (1, 0)), (250, (3, 0))]
)
def test_dice_of_damage(hundredths, dice):
    assert damage_dice(hundredths) == dice


def test_distance_rounds_to_the_nearest_yard_and_a_soft_landing_does_not_double():
    assert bill().when("fall Bill --distance 1.4ft")["Bill"].hp == 10
    assert bill().when("fall Bill --distance 1.5ft damage=5")["Bill"].hp == 5
    assert bill().when("fall Bill --distance 1.5ft --soft damage=5")["Bill"].hp == 7
    assert bill(route="--landing soft").when("move Bill Wall --to 3", "fall Bill damage=1")["Bill"].hp == 10


def test_acrobatics_or_catfall_takes_off_five_yards_and_catfall_may_halve():
    assert bill("acrobatics=12").when("fall Bill --distance 5yd 12")["Bill"].hp == 10
    assert "2d6" in bill("acrobatics=12").refused("fall Bill --distance 5yd 13")
    assert (
        bill("catfall=yes acrobatics=12").when("fall Bill --distance 10yd catfall=10 damage=9")["Bill"].hp
        == 6
    )


@pytest.mark.parametrize(("damage", "hp"), [(4, 10), (12, 8), (15, 7)])
def test_dr_comes_off_but_each_five_stopped_is_one_hp_if_nothing_gets_through(damage, hp):
    assert bill("dr=12").when(f"fall Bill --damage {damage}")["Bill"].hp == hp


@pytest.mark.parametrize(
    ("sheet", "roll", "conditions"),
    [
        ("", 10, []),
        ("", 14, ["prone", "stunned"]),
        ("", 15, ["prone", "unconscious"]),
        ("high_pain_threshold=yes", 13, []),
    ],
)
def test_over_half_of_hp_at_once_rolls_for_knockdown(sheet, roll, conditions):
    assert bill(sheet).when(f"injury Bill --damage 6 knockdown={roll}")["Bill"].conditions == conditions


@pytest.mark.parametrize(
    ("rolls", "conditions"), [("10,10", []), ("10,12", ["mortally-wounded", "unconscious"]), ("13", ["dead"])]
)
def test_each_multiple_of_hp_passed_rolls_against_death(rolls, conditions):
    assert bill().when(f"injury Bill --damage 30 knockdown=3 death={rolls}")["Bill"].conditions == sorted(
        [*conditions, "reeling"]
    )


def test_five_times_hp_below_zero_is_death_with_no_rolls():
    assert "dead" in bill().when("injury Bill --damage 60")["Bill"].conditions


def test_reeling_and_tired_each_halve_dodge_before_encumbrance():
    table = bill("dodge=9 encumbrance=1").given("injury Bill --damage 7 knockdown=3")
    assert skill(table, "dodge Bill 3") == 4
    assert skill(table.given("fatigue Bill --add 7"), "dodge Bill --retreat 3") == 5
    assert table["Bill"].conditions == ["reeling", "tired"]


def test_reeling_halves_move_before_encumbrance():
    table = bill("move=7 encumbrance=1 lizard_climb=12 waive_prerequisites=yes").given(
        "injury Bill --damage 7 knockdown=3"
    )
    assert table.when("climb Bill Wall 3")["Bill"].along == 4.5


def test_at_zero_hp_each_action_first_needs_ht_and_a_faint_falls_from_the_face():
    table = bill().given("move Bill Wall --to top", "injury Bill --damage 20 knockdown=3 death=3")
    assert table.when("pitons Bill consciousness=9").pitch("Wall").pitons == 90
    assert not table.when("rope Bill consciousness=10").pitch("Wall").rope
    table.given("condition Bill --remove unconscious", "move Bill --to 1").when("climb Bill consciousness=10")
    assert (table["Bill"].along, "unconscious" in table["Bill"].conditions) == (0, True)


def test_the_stunned_cannot_climb_until_they_rest():
    table = bill(keys="surface=ladder").given("condition Bill --add stunned")
    assert "stunned" in table.refused("climb Bill Wall")
    assert table.when("rest --for 1s", "climb Bill Wall")["Bill"].along == 900


def test_fatigue_past_zero_costs_hp_and_at_minus_fp_knocks_out():
    table = bill("hp=30").when("fatigue Bill --add 12")
    assert (table["Bill"].fatigue, table["Bill"].hp) == (12, 28)
    assert (table.when("fatigue Bill --add 8")["Bill"].hp, table["Bill"].conditions) == (
        20,
        ["tired", "unconscious"],
    )


def test_rest_gives_one_fp_each_ten_minutes():
    assert bill().when("fatigue Bill --add 5", "rest --for 25m", "rest --for 5m")["Bill"].fatigue == 2


@pytest.mark.parametrize(("hp", "after"), [(19, 15), (20, 17)])
def test_a_days_rest_heals_on_a_roll_against_ht(hp, after):
    assert bill(f"hp={hp}").when("injury Bill --damage 5", "rest --for 2d 11,10")["Bill"].hp == after


def test_the_unconscious_wake_in_fifteen_minutes_or_on_an_hourly_roll():
    table = bill().given("injury Bill --damage 6 knockdown=18")
    assert "unconscious" in table.when("rest --for 14m")["Bill"].conditions
    assert table.when("rest --for 1m")["Bill"].conditions == []
    table.given("injury Bill --damage 6 knockdown=18")
    assert "unconscious" in table.when("rest --for 1h consciousness=11")["Bill"].conditions
    assert table.when("rest --for 3h consciousness=11,10")["Bill"].conditions == ["reeling"]
