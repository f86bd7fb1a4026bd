import ast
from pathlib import Path

import pytest
import tracker_srd5

from tracker import plugin
from tracker.testing import Conformance, given


class TestConformance(Conformance):
    game = "srd5"


def climber(sheet="", pitch="300ft", options=""):
    return given("srd5", f"character add Ada hp=20 {sheet}", f"route add Wall --pitch '{pitch}' {options}")


def test_it_imports_only_documented_names():
    for path in Path(tracker_srd5.__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.partition(".")[0] == "tracker":
                allowed = {"tracker": ["plugin"], "tracker.plugin": plugin.__all__}[node.module]
                assert {each.name for each in node.names} <= set(allowed)


@pytest.mark.parametrize(
    ("sheet", "pitch", "options", "along"),
    [
        ("", "300 holds=plentiful", "", 15),
        ("", "300 holds=plentiful", "--dash", 30),
        ("climb_speed=20", "300 holds=plentiful", "", 20),
        ("", "300 holds=plentiful condition=icy", "15", 10),
    ],
)
def test_a_turn_of_climbing_costs_extra_movement(sheet, pitch, options, along):
    assert climber(sheet, pitch).when(f"climb Ada Wall {options}")["Ada"].along == along


@pytest.mark.parametrize(("roll", "along"), [(9, 45), (8, 30), (5, 30), (4, 0)])
def test_few_holds_are_dc_15_and_failing_by_five_is_a_fall(roll, along):
    table = climber("level=5 strength=16 athletics=proficient").given("move Ada Wall --to 30")
    assert table.when(f"climb Ada {roll} --damage 1")["Ada"].along == along


@pytest.mark.parametrize(("edge", "along"), [("--advantage", 15), ("--disadvantage", 0)])
def test_advantage_takes_the_higher_of_two_dice(edge, along):
    assert climber().when(f"climb Ada Wall climb=12,16 {edge}")["Ada"].along == along


def test_a_rope_needs_no_check():
    table = climber(pitch="50ft").given("grapple Ada Wall 13")
    assert table.when("climb Ada")["Ada"].along == 15


def test_a_hook_reaches_fifty_feet():
    assert "only 50 ft" in climber(pitch="51ft").refused("grapple Ada Wall 20")


@pytest.mark.parametrize(("height", "dice"), [(19, "d6"), (45, "4d6"), (300, "20d6")])
def test_a_fall_is_a_die_for_each_ten_feet_up_to_twenty(height, dice):
    table = climber().given(f"move Ada Wall --to {height}")
    assert table.report(f"fall Ada damage={max(height // 10, 4)}")["rolls"][0]["dice"] == dice
    assert "prone" in table["Ada"].conditions


def test_a_monk_who_takes_no_damage_lands_standing():
    ada = climber("level=4 slow_fall=yes").when("move Ada Wall --to 50", "fall Ada damage=20")["Ada"]
    assert (ada.hp, ada.conditions) == (20, [])


def test_hitting_water_well_halves_the_damage():
    table = climber(options="--landing soft").given("move Ada Wall --to 50")
    assert table.when("fall Ada damage=15 water=15")["Ada"].hp == 13


@pytest.mark.parametrize(("damage", "state"), [(19, []), (39, ["unconscious"]), (40, ["dead"])])
def test_damage_left_over_kills_if_it_reaches_the_maximum(damage, state):
    assert climber().when(f"injury Ada --damage {damage}")["Ada"].conditions == state


def test_any_healing_wakes_someone_at_no_hit_points():
    ada = climber().when("injury Ada --damage 30", "heal Ada --hp 2")["Ada"]
    assert (ada.hp, ada.conditions) == (2, [])


def test_exhaustion_hinders_slows_and_at_six_kills():
    table = climber().given("fatigue Ada --add 2")
    assert table.when("climb Ada Wall 18")["Ada"].along == 0
    assert table.when("climb Ada 19")["Ada"].along == 10
    assert "dead" in table.when("fatigue Ada --add 4 --no-fall")["Ada"].conditions


def test_a_long_rest_heals_everything_and_lifts_one_level():
    table = climber().given("injury Ada --damage 9", "fatigue Ada --add 3", "rest --for 7h")
    assert (table["Ada"].hp, table["Ada"].fatigue) == (11, 3)
    assert (table.when("rest --for 1h")["Ada"].hp, table["Ada"].fatigue) == (20, 2)
    assert table.when("rest --for 1d")["Ada"].fatigue == 1


def test_long_rests_are_sixteen_hours_apart():
    table = climber().given("injury Ada --damage 5", "rest --for 8h", "injury Ada --damage 5")
    assert "too lately" in table.told("rest --for 8h")
    assert table.when("rest --for 16h")["Ada"].hp == 20


def test_any_advantage_cancels_any_disadvantage():
    table = climber().given("condition Ada --add poisoned")
    assert table.when("climb Ada Wall 18 --advantage --disadvantage")["Ada"].along == 15


def test_the_paralyzed_do_not_climb():
    assert "is paralyzed" in climber().given("condition Ada --add paralyzed").refused("climb Ada Wall 15")


def test_a_braced_partner_holds_with_advantage():
    table = climber().given(
        "character add Bram hp=9", "move Bram Wall --to top", "move Ada Wall --to 30", "tie Ada Bram"
    )
    assert table.when("fall Ada partner=2,10")["Ada"].held_by == "Bram"
