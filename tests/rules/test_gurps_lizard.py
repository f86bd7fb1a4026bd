"""A test for each clause of the Lizard Climb page."""

import pytest

from tracker.testing import given

MASTER = "dx=14 ht=14 climbing=15 acrobatics=14 lizard_climb=14 trained_by_a_master=yes"


def lin(keys="surface=stone", sheet="", at=90):
    table = given("gurps", f"character add Lin {MASTER} {sheet}", f'route add Wall --pitch "120ft {keys}"')
    return table.given(f"move Lin Wall --to {at}")


def skills(table, line):
    return [step["total"] for step in table.report(line)["working"] if step["roll"] is not None]


def test_lizard_climb_has_no_default():
    table = lin().given("character add Bill dx=18")
    assert "for Lizard Climb" in table.refused("climb Bill Wall --cling 3")


def test_it_needs_a_master_and_acrobatics_and_climbing_at_14():
    table = lin()
    assert "Trained by a Master, Acrobatics at 14 and Climbing at 14" in table.refused(
        "character add Moe lizard_climb=12"
    )
    assert "needs Climbing at 14." in table.refused("character set Lin climbing=13")
    assert table.when("character add Moe lizard_climb=12 waive_prerequisites=yes")["Moe"].hp == 10


def test_it_is_rolled_once_a_second_and_needs_no_holds():
    assert lin("holds=none").when("climb Lin --until-done 9,9,9")["Lin"].clock == 3


@pytest.mark.parametrize(("level", "skill"), [(1, 13), (4, 10)])
def test_encumbrance_is_a_penalty_of_its_level(level, skill):
    assert skills(lin(sheet=f"encumbrance={level}"), "climb Lin 3") == [skill]


@pytest.mark.parametrize(
    ("surface", "skill"),
    [("rock", 16), ("bark", 16), ("wood", 14), ("brick", 14), ("glass", 12), ("steel", 12)],
)
def test_rough_surfaces_help_and_smooth_ones_hinder(surface, skill):
    assert skills(lin(f"surface={surface}"), "climb Lin 3") == [skill]


def test_a_slope_is_plus_two():
    assert skills(lin("surface=stone angle=89"), "climb Lin 3") == [16]


@pytest.mark.parametrize(
    ("condition", "skill"), [("wet", 15), ("mossy", 15), ("icy", 13), ("slimy", 13), ("greased", 11)]
)
def test_wet_icy_slimy_and_greased_surfaces_hinder(condition, skill):
    assert skills(lin(f"condition={condition}"), "climb Lin 3") == [skill]


def test_each_limb_freed_is_minus_two_and_one_must_stay():
    assert skills(lin(), "climb Lin --limbs 1 3") == [8]
    lin().refused("climb Lin --limbs 0 3")


@pytest.mark.parametrize(
    ("surface", "way", "skill"), [("wood", "", 16), ("wood", "--back", 14), ("glass", "", 12)]
)
def test_claws_help_only_facing_a_surface_that_is_not_smooth(surface, way, skill):
    assert skills(lin(f"surface={surface}", "claws=yes"), f"climb Lin {way} 3") == [skill]


@pytest.mark.parametrize(
    ("keys", "way", "along", "height"),
    [
        ("", "", 100.5, 100.5),
        ("", "--down", 79.5, 79.5),
        ("traverse=yes", "", 100.5, 0),
        ("", "--cling", 90, 90),
    ],
)
def test_success_moves_half_move_up_down_or_across_or_clings(keys, way, along, height):
    after = lin(keys).when(f"climb Lin {way} 14")["Lin"]
    assert (after.along, after.height) == (along, height)


def test_it_cannot_move_along_a_ceiling():
    assert "ceiling" in lin("angle=135").refused("climb Lin 3")
    assert "ceiling" in lin("angle=135").refused("climb Lin --ordinary 3")
    assert lin("angle=134").when("climb Lin 3")["Lin"].along == 100.5


def test_a_failure_is_a_fall_that_dx_and_then_lizard_climb_can_stop():
    table = lin(sheet="encumbrance=1")
    assert skills(table, "climb Lin 15 touch=14 catch=12 --mod -1") == [12, 14, 12]
    assert (table["Lin"].along, table["Lin"].stance) == (90, "climbing")


def test_a_critical_failure_falls_out_of_reach():
    assert lin().when("climb Lin 17 touch=3 catch=3 --damage 1")["Lin"].along == 0


def test_whether_the_surface_is_in_reach_is_the_gms_call():
    assert lin().when("climb Lin 15 --no-catch --damage 1")["Lin"].along == 0


def test_the_catch_is_minus_one_for_each_full_five_yards_fallen():
    table = lin()
    assert skills(table, "climb Lin 15 touch=3 catch=3 --fallen 14yd")[-1] == 12
    assert table["Lin"].along == 48


def test_the_distance_fallen_is_height_on_a_slope():
    table = lin("angle=45 surface=glass").when("climb Lin 15 touch=3 catch=3 --fallen 10ft")
    assert table["Lin"].height == pytest.approx(90 * 0.5**0.5 - 10)


@pytest.mark.parametrize("rolls", ["touch=15", "touch=3 catch=15", "--fallen 90ft"])
def test_a_missed_catch_gets_no_second_try_and_the_ground_allows_none(rolls):
    assert lin().when(f"climb Lin 15 {rolls} --damage 1")["Lin"].along == 0


def test_a_fixed_rope_holds_once_the_catch_has_failed():
    table = lin(at="top").given("rope Lin", "move Lin --to 90").when("climb Lin 15 touch=15")
    assert (table["Lin"].along, table["Lin"].stance) == (90, "hanging")


def test_a_climber_dodges_normally():
    table = lin(sheet="encumbrance=1")
    assert skills(table, "dodge Lin 9") == [9]
    assert table["Lin"].along == 90


def test_a_retreat_skitters_up_the_wall_whatever_the_roll():
    table = lin().given("character add Bill", "move Bill Wall --to 9")
    assert skills(table, "dodge Lin --retreat 18") == [13]
    assert (table["Lin"].along, table.when("dodge Bill --retreat 3")["Bill"].along) == (93, 9)


def test_a_freed_limb_can_attack_and_parry():
    assert "may attack and parry at no penalty" in lin().told("climb Lin --cling --limbs 3 12")


def test_being_knocked_off_allows_a_catch_less_shock():
    table = lin()
    assert skills(table, "fall Lin --cause knockback --shock 4 touch=10 catch=10") == [10, 10]
    assert table["Lin"].along == 90


def test_the_stunned_cannot_catch_themselves():
    assert lin().when("fall Lin --stunned --damage 1")["Lin"].along == 0
    assert lin().when("condition Lin --add stunned", "fall Lin --damage 1")["Lin"].along == 0


@pytest.mark.parametrize(("roll", "climbing"), [(15, 13), (14, 14), (11, 14), (9, 15), (3, 18)])
def test_on_a_rope_half_the_margin_and_at_least_one_is_added_to_climbing(roll, climbing):
    assert skills(lin("surface=rope"), f"climb Lin lizard={roll} 3") == [14, climbing]


def test_the_gm_says_what_else_is_not_flat():
    assert skills(lin("surface=bark flat=no condition=wet"), "climb Lin lizard=13 3") == [13, 20]


def test_other_stunts_are_recorded_by_the_gms_word():
    assert "Note: Runs along the eaves" in lin().told("move Lin --to top --note 'Runs along the eaves'")
