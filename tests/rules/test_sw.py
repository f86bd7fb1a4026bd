"""A test for each clause of the house rules that has a mechanic, then for the core rules and ours."""

import pytest

from tracker.testing import given

THIEF = "class=thief level=3"


def climber(sheet="", *pitches):
    route = "route add Wall " + " ".join(f'--pitch "{pitch}"' for pitch in pitches or ["60ft"])
    return given("sw", f"character add Gus hp=20 {sheet}", "character add Fay hp=9 class=thief", route)


def aided(*aids, pitch="60ft"):
    return climber("", pitch).given("move Fay Wall --to top", *[f"{aid} Fay" for aid in aids])


def chance(table, options=""):
    working = table.report(f"climb Gus Wall 1 {options}")["working"]
    return next((step["total"] for step in working if step["rule"] == "chance"), "no roll")


def dice_of(table, line, name):
    return next(roll["dice"] for roll in table.report(line)["rolls"] if roll["name"] == name)


def test_a_thief_rolls_climb_walls_on_what_others_cannot_climb():
    assert chance(climber(THIEF, "60ft holds=none")) == 87


@pytest.mark.parametrize(
    ("pitch", "options"), [("60ft", ""), ("60ft", "--mod 5"), ("60ft holds=none", "--gear")]
)
def test_a_thief_needs_no_roll_where_others_have_a_chance(pitch, options):
    assert chance(climber(THIEF, pitch), options) == "no roll"


@pytest.mark.parametrize(
    ("pitch", "options"), [("60 condition=wet", ""), ("60", "--mod -10"), ("60 mod=-10", "")]
)
def test_a_condition_or_the_gms_penalty_makes_a_thief_roll_after_all(pitch, options):
    assert chance(climber(THIEF, pitch), options) == 77


@pytest.mark.parametrize(
    "keys", ["holds=none", "surface=glass", "surface=steel", "angle=100", "thieves_only=yes"]
)
def test_sheer_smooth_or_holdless_walls_are_for_thieves_unless_there_is_gear(keys):
    table = climber("", f"60ft {keys}")
    assert "only a thief" in table.refused("climb Gus Wall 1")
    assert chance(table, "--gear") >= 60


def test_the_gm_can_open_a_smooth_wall_to_everyone():
    assert chance(climber("", "60ft holds=none thieves_only=no")) == 40


def test_an_overhang_hinders_even_a_thief():
    assert chance(climber(THIEF, "60ft overhangs=occasional")) == 67


def test_others_have_a_base_chance_of_40():
    assert climber().when("climb Gus Wall 40")["Gus"].along == 60
    assert "height roll is needed" in climber().refused("climb Gus Wall 41")


def test_rope_pitons_or_other_gear_add_40_once():
    assert chance(aided("rope")) == chance(aided("pitons")) == chance(aided("rope", "pitons"), "--gear") == 80
    assert chance(climber("", "60ft surface=rope")) == 80


@pytest.mark.parametrize(("strength", "total"), [(12, 40), (13, 45), (16, 45), (17, 50)])
def test_strength_helps_those_who_are_not_thieves(strength, total):
    assert chance(climber(f"strength={strength}")) == total
    assert chance(climber(f"{THIEF} strength={strength}", "60ft holds=none")) == 87


@pytest.mark.parametrize(("armour", "total"), [("leather", 80), ("ring", 65), ("chain", 65), ("plate", 40)])
def test_mail_and_plate_hinder_and_leather_does_not(armour, total):
    assert chance(climber(f"armour={armour}"), "--gear") == total


@pytest.mark.parametrize(("load", "total"), [(75, 25), (76, 20), (100, 20), (101, 15), (150, 15), (300, 10)])
def test_encumbrance_hinders_on_top_of_armour(load, total):
    assert chance(climber(f"armour=chain load={load}")) == total


@pytest.mark.parametrize(("condition", "total"), [("mossy", 30), ("wet", 30), ("crumbling", 30), ("icy", 20)])
def test_moss_moisture_and_crumbling_surfaces_hinder(condition, total):
    assert chance(climber("", f"60ft condition={condition}")) == total


def test_being_attacked_is_the_gms_modifier():
    assert "− 20 under attack = 20" in climber().told("climb Gus Wall 1 --mod '-20:under attack'")


def test_a_die_says_how_high_a_failing_climber_got():
    table = climber()
    assert dice_of(table, "climb Gus Wall 99 height=2 save=1 damage=7", "height") == "d6"
    assert (table["Gus"].along, table["Gus"].hp, table["Gus"].clock) == (0, 13, 60)


def test_the_height_die_counts_what_is_left_and_never_passes_the_top():
    table = climber("", "45ft").given("move Gus Wall --to 30")
    assert dice_of(table, "climb Gus 99 height=2 save=1 damage=4", "damage") == "4d6"
    assert dice_of(table.given("move Gus --to 35"), "climb Gus 99 save=1 damage=4", "damage") == "4d6"


def test_a_failure_going_down_falls_from_as_far_as_it_got():
    assert dice_of(climber(), "climb Gus Wall --down 99 height=4 save=1 damage=4", "damage") == "2d6"


def test_each_piton_below_holds_on_a_save_and_one_that_fails_is_gone():
    table = aided("pitons").when("climb Gus Wall 99 height=5 piton=13,14")
    assert (table["Gus"].along, table["Gus"].stance, table["Gus"].hp, table.pitch("Wall").pitons) == (
        30,
        "hanging",
        20,
        5,
    )
    assert table.when("climb Gus 99 height=2 piton=14")["Gus"].along == 30
    assert table.when("pitons Fay").pitch("Wall").pitons == 6


def test_the_last_piton_pulled_takes_the_gear_bonus_with_it():
    table = aided("pitons", pitch="20ft").given("route set Wall 1 length=30")
    assert chance(table.when("climb Gus Wall 99 height=2 piton=1 --damage 0")) == 80
    assert (
        chance(
            aided("pitons", pitch="10ft").given(
                "route set Wall 1 length=30", "move Gus Wall --to 20", "fall Gus piton=1 --damage 0"
            )
        )
        == 40
    )


def test_a_secured_rope_holds_on_a_save_where_the_attempt_began():
    table = (
        aided("rope", "pitons").given("move Gus Wall --to 15").when("climb Gus 99 height=1 piton=1,1 rope=14")
    )
    assert (table["Gus"].along, table["Gus"].stance, table["Gus"].hp) == (15, "hanging", 20)
    assert table.when("rest Gus --for 1m", "climb Gus 1")["Gus"].stance == "standing"


def test_roped_partners_hold_on_their_own_saves_in_the_order_tied():
    table = climber().given("character add Hal hp=9 save=3", "move Fay,Hal Wall --to top", "tie Gus Fay Hal")
    assert "held by Hal, and is let down to 0 ft" in table.told("climb Gus Wall 99 height=3 partner=14,3")
    assert table["Gus"].stance == "standing"


@pytest.mark.parametrize("line", ["move Fay Wall --to 9", "condition Fay --add unconscious", "untie Fay"])
def test_a_partner_who_is_lower_or_helpless_or_untied_holds_nothing(line):
    table = climber().given("move Fay Wall --to top", "move Gus Wall --to 20", "tie Gus Fay", line)
    assert table.when("fall Gus partner=20 --damage 3")["Gus"].hp == 17


@pytest.mark.parametrize(("feet", "save", "dice"), [(10, 13, "d6"), (39, 13, "3d6"), (39, 14, "2d6")])
def test_a_fall_does_a_die_per_ten_feet_and_a_save_spares_one(feet, save, dice):
    assert f"damage roll is needed: {dice}," in climber().refused(f"fall Gus --distance {feet} {save}")


def test_a_fall_under_ten_feet_needs_no_rolls():
    assert climber().when("fall Gus --distance 9")["Gus"].hp == 20


def test_thieves_climb_6d6_feet_a_round_and_others_5d6():
    table = climber()
    assert dice_of(table, "climb Gus Wall 1 rate=19", "rate") == "5d6"
    assert dice_of(table, "climb Fay Wall", "rate") == "6d6"
    assert table["Gus"].clock == 4 * 60


def test_a_favourable_pitch_adds_dice_or_adds_to_each_die():
    table = climber("", "60ft rate_dice=1 rate_per_die=2")
    assert dice_of(table, "climb Gus Wall 1 rate=18", "rate") == "6d6"
    assert table["Gus"].clock == 2 * 60


@pytest.mark.parametrize(("reach", "keys"), [(40, ""), (80, "traverse=yes")])
def test_a_hook_reaches_a_third_of_strength_in_tens_of_feet_and_twice_that_across(reach, keys):
    assert climber("strength=12", f"{reach} {keys}").when("grapple Gus Wall 4").pitch("Wall").rope
    assert f"can throw a hook {reach} ft" in climber("strength=12", f"{reach + 1} {keys}").refused(
        "grapple Gus Wall 4"
    )


def test_a_throw_across_needs_room_which_is_the_gms_call():
    assert "40 ft" in climber("strength=12", "41 traverse=yes").refused("grapple Gus Wall 4 --cramped")


@pytest.mark.parametrize(("sheet", "least"), [("", 4), ("strength=13", 3), ("dexterity=13", 3)])
def test_a_hook_catches_on_four_or_on_three_with_a_bonus(sheet, least):
    table = climber(sheet, "20ft")
    assert not table.when(f"grapple Gus Wall {least - 1}").pitch("Wall").rope
    assert table.when(f"grapple Gus Wall {least}").pitch("Wall").rope


@pytest.mark.parametrize("way", ["", "--rope"])
def test_a_hook_on_an_unstable_hold_may_come_loose(way):
    table = climber("", "20ft unstable=yes").given("grapple Gus Wall 6")
    assert table.when(f"climb Fay Wall {way} anchor=2")["Fay"].along == 20
    table.when(f"climb Gus {way} 1 anchor=1 height=1 save=1 damage=2")
    assert (table.pitch("Wall").rope, table["Gus"].along, table["Gus"].hp) == (False, 0, 18)


def test_a_tied_rope_does_not_come_loose():
    assert aided("rope", pitch="20ft unstable=yes").when("climb Gus Wall 1")["Gus"].along == 20


@pytest.mark.parametrize(
    ("sheet", "save", "walls"),
    [
        ("level=2", 13, 0),
        ("class=paladin level=20", 2, 0),
        ("class=thief level=30", 5, 99),
        ("class=monk", 15, 85),
        ("class=assassin level=2", 14, 0),
        ("class=assassin level=3", 13, 85),
        ("save=9 climb_walls=70", 9, 70),
    ],
)
def test_saves_and_climb_walls_follow_class_and_level(sheet, save, walls):
    shown = climber(sheet).sheet("Gus")
    assert (shown["save"], shown["climb_walls"]) == (save, walls)


def test_hit_points_are_required():
    assert "needs hp" in climber().refused("character add Hal")


def test_no_chance_and_too_much_weight_are_refused_and_a_certainty_is_not_rolled():
    assert "no chance" in climber("armour=plate").refused("climb Gus Wall 1")
    assert "301 lb" in climber("load=301").refused("climb Gus Wall --gear 1")
    assert climber().when("climb Gus Wall --gear --mod 20")["Gus"].along == 60


def test_ground_under_forty_degrees_needs_no_roll():
    assert climber("armour=plate", "60ft angle=39").when("climb Gus Wall")["Gus"].along == 60


@pytest.mark.parametrize(("level", "safe"), [(5, 20), (8, 40)])
def test_a_monk_falls_unhurt(level, safe):
    table = climber(f"class=monk level={level}")
    assert table.when(f"fall Gus --distance {safe}")["Gus"].hp == 20
    assert "save roll is needed" in table.refused(f"fall Gus --distance {safe + 1}")
    assert table.when("character set Gus level=11", "fall Gus --distance 900")["Gus"].hp == 20


@pytest.mark.parametrize(
    ("damage", "conditions"), [(19, []), (20, ["unconscious"]), (22, ["unconscious"]), (23, ["dead"])]
)
def test_zero_hp_is_unconscious_and_minus_level_dead(damage, conditions):
    assert climber("level=3").when(f"injury Gus --damage {damage}")["Gus"].conditions == conditions


def test_healing_above_zero_wakes_and_never_passes_full():
    table = climber("level=3").given("injury Gus --damage 6", "injury Gus --damage 15")
    assert table.when("heal Gus --hp 1")["Gus"].conditions == ["unconscious"]
    assert (table.when("heal Gus --hp 7")["Gus"].conditions, table["Gus"].injuries) == ([], [{"damage": 13}])
    assert table.when("heal Gus --hp 99")["Gus"].hp == 20


def test_a_full_days_rest_heals_one_and_four_weeks_all():
    table = climber().given("character set Gus hp=60", "injury Gus --damage 50")
    assert table.when("rest --for 23h")["Gus"].hp == 10
    assert table.when("rest --for 1h", "rest --for 26d")["Gus"].hp == 37
    assert table.when("rest --for 1d")["Gus"].hp == 60


def test_a_change_of_hit_points_on_the_sheet_can_wake_but_never_fells():
    table = climber("level=3").given("injury Gus --damage 21")
    assert table.when("character set Gus hp=30")["Gus"].conditions == []
    assert "tracker log injury Gus --damage N, or log heal" in table.refused("character set Gus hp=5")
