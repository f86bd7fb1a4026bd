import pytest

from tracker.rules.sohl.mastery import Level, level_of
from tracker.testing import given


def climber(sheet="climbing=62", pitch="1000ft"):
    return given("sohl", f"character add Ada {sheet}", f'route add Crag --pitch "{pitch}"')


def step(table, line, rule):
    return [each for each in table.report(line)["working"] if each["rule"] == rule][-1]


def test_the_sheet_derives_what_is_left_out():
    sheet = climber("agility=12 dexterity=11 strength=11 endurance=12 encumbrance=4").sheet("Ada")
    assert (sheet["climbing"], sheet["shock"], sheet["personal_fatigue"], sheet["move"]) == (36, 33, 9, 50)


@pytest.mark.parametrize(("roll", "level"), [(60, Level.CS), (62, Level.MS), (63, Level.MF), (65, Level.CF)])
def test_a_units_digit_of_0_or_5_is_critical(roll, level):
    assert level_of(roll, 62) == level


@pytest.mark.parametrize(("mod", "target"), [(50, 95), (-70, 5), (-2, 60)])
def test_the_effective_mastery_level_is_held_within_5_and_95(mod, target):
    assert step(climber(), f"climb Ada Crag --mod {mod} 1 endurance=1", "climb")["total"] == target


@pytest.mark.parametrize(("roll", "value"), [(65, 4), (63, 5), (62, 6), (60, 7)])
def test_the_success_value_is_the_index_moved_by_the_level(roll, value):
    assert step(climber(), f"climb Ada Crag {roll} endurance=1 stumble=1", "success-value")["total"] == value


def test_modifiers_never_change_the_index():
    assert step(climber(), "climb Ada Crag --mod -40 1 endurance=1", "success-value")["total"] == 6


@pytest.mark.parametrize(
    ("pitch", "need", "stride"),
    [
        ("angle=20", 1, 100),
        ("angle=30", 2, 100),
        ("angle=40", 3, 50),
        ("angle=59 holds=none", 4, 50),
        ("angle=60 holds=plentiful", 5, 25),
        ("holds=few", 6, 25),
        ("overhangs=occasional", 7, 25),
        ("angle=100", 8, 25),
        ("surface=knotted-rope", 4, 25),
        ("surface=rope", 6, 25),
        ("sv=2", 2, 25),
    ],
)
def test_meeting_the_need_gains_a_step_and_each_point_over_another(pitch, need, stride):
    table = climber("climbing=85 strength=17", f"2000ft {pitch}").when("climb Ada Crag 11 endurance=1")
    assert table["Ada"].along == (1 + 8 - need) * stride


def test_falling_short_of_the_need_gains_nothing_and_still_takes_the_minute():
    ada = climber("climbing=45").when("climb Ada Crag 11 endurance=9")["Ada"]
    assert (ada.along, ada.clock, ada.fatigue) == (0, 60, 5)


@pytest.mark.parametrize(
    ("pitch", "target"), [("condition=mossy", 52), ("condition=icy", 42), ("mod=-7", 55)]
)
def test_the_pitch_modifies_the_test(pitch, target):
    assert step(climber(pitch=f"90 {pitch}"), "climb Ada Crag 1 endurance=1", "climb")["total"] == target


@pytest.mark.parametrize(("d10", "fatigue"), [(6, 4), (7, 9)])
def test_a_d10_at_or_under_the_endurance_index_spares_five_fatigue(d10, fatigue):
    table = climber("climbing=62 endurance=13 encumbrance=4").when(f"climb Ada Crag 11 endurance={d10}")
    assert table["Ada"].fatigue == fatigue


@pytest.mark.parametrize(("fatigue", "along"), [(5, 22.5), (48, 2.5)])
def test_fatigue_comes_off_move_down_to_five_feet(fatigue, along):
    assert (
        climber().when(f"fatigue Ada --add {fatigue}", "climb Ada Crag 1 endurance=1")["Ada"].along == along
    )


def test_encumbrance_hinders_climbing_and_stumble_but_not_fumble():
    table = climber("climbing=62 encumbrance=10 personal_fatigue=0")
    assert step(table, "climb Ada Crag 1 endurance=1", "climb")["total"] == 52
    assert step(table, "climb Ada Crag 75 endurance=1 stumble=1", "mishap")["total"] == 40
    assert step(table, "climb Ada Crag 70 endurance=1 fumble=1", "mishap")["total"] == 50


def test_a_mishap_uses_the_better_of_attribute_and_skill():
    table = climber("climbing=62 acrobatics=70 legerdemain=30")
    assert step(table, "climb Ada Crag 75 endurance=1 stumble=1", "mishap")["total"] == 70
    assert step(table, "climb Ada Crag 00 endurance=1 fumble=1", "mishap")["total"] == 50


def test_a_mishap_survived_keeps_its_success_value():
    assert climber("climbing=82").when("climb Ada Crag 85 endurance=1 stumble=1")["Ada"].along == 25


def test_every_roll_of_an_attempt_uses_the_fatigue_that_it_began_with():
    table = climber().given("move Ada Crag --to 10")
    line = "climb Ada 70 endurance=9 fumble=99 fall=99 impact=6 location=skull shock=1"
    targets = [each["total"] for each in table.report(line)["working"] if each["rule"] in ("fall", "mishap")]
    assert (targets, table["Ada"].fatigue) == ([50, 50], 5)


def test_the_stunned_drop_a_level_and_a_failure_made_critical_calls_for_stumble():
    table = climber().given("condition Ada --add stunned")
    assert table.when("climb Ada Crag 10 endurance=1")["Ada"].along == 25
    assert "stumble roll is needed" in table.refused("climb Ada 63 endurance=1")


def test_a_rope_itself_tests_strength_at_full_fatigue_with_no_aids():
    table = climber("climbing=45 strength=14", "200ft condition=wet")
    table.given("move Ada Crag --to top", "pitons Ada 5", "rope Ada", "move Ada --to foot")
    assert step(table, "climb Ada --rope 54", "rope")["total"] == 70 - 5 - 10
    assert (table["Ada"].along, table["Ada"].fatigue) == (50, 5)


def test_there_must_be_a_rope_to_climb():
    assert "no fixed rope" in climber().refused("climb Ada Crag --rope 11")


def test_a_holdless_face_needs_an_aid_that_counts():
    table = climber("climbing=95", "40ft holds=none").given("move Ada Crag --to top", "pitons Ada 11")
    assert "no aid that counts" in table.refused("climb Ada --down 11 endurance=1")
    assert table.when("rope Ada", "climb Ada --down 11 endurance=1")["Ada"].along == 0


@pytest.mark.parametrize(("survival", "roll", "bonus"), [(0, 1, 0), (50, 11, 1), (71, 75, 4), (120, 5, 5)])
def test_each_diamond_of_the_setters_survival_is_a_point_of_bonus(survival, roll, bonus):
    table = climber(f"climbing=62 survival={survival}", "60ft").when(
        "move Ada Crag --to top", f"pitons Ada {roll}"
    )
    assert table.pitch("Crag").piton_bonus == bonus


def test_a_second_setting_keeps_the_better_bonus_and_its_setter():
    table = climber("climbing=62 survival=71", "60ft").given(
        "character add Bram", "move Ada,Bram Crag --to top"
    )
    pitch = table.when("pitons Ada 11", "pitons Bram 11").pitch("Crag")
    assert (pitch.piton_bonus, pitch.pitons_by) == (3, "Ada")


def test_pitons_and_a_rope_add_for_the_setter_too():
    table = climber("climbing=62 survival=71", "900ft").given(
        "move Ada Crag --to top", "pitons Ada 11", "rope Ada"
    )
    assert step(table, "climb Ada --down 11 endurance=1", "success-value")["total"] == 6 + 3 + 2


@pytest.mark.parametrize(
    ("rolls", "along", "cost"),
    [
        ("60", 25, None),
        ("61", 25, "as difficult movement"),
        ("63", 0, "costing the turn"),
        ("63 --push strength=50", 25, "costing a full round"),
        ("63 --push strength=51", 0, "costing a full round"),
        ("70 stumble=1", 0, "costing a full round"),
    ],
)
def test_an_easy_climb_gains_half_move_at_a_cost(rolls, along, cost):
    table = climber()
    assert table.report(f"climb Ada Crag --easy {rolls}")["events"][0].get("cost") == cost
    assert (table["Ada"].along, table["Ada"].clock, table["Ada"].fatigue) == (along, 5, 0)


def test_a_failed_stumble_on_an_easy_climb_is_prone_for_the_standing_and_a_fall_otherwise():
    table = climber(pitch="30ft easy=yes")
    assert table.when("climb Ada Crag 70 stumble=99")["Ada"].conditions == ["prone"]
    assert table.when("move Ada --to 4", "climb Ada 70 stumble=99")["Ada"].along == 0
