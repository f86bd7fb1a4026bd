"""What a wound leads to as time passes."""

import pytest

from tracker.testing import Play, given


def bleeding():
    return given(
        "sohl",
        *("character add Ada physician=60", "character add Bram shock=90"),
        "injury Bram --damage 20 location=left-calf shock=11",
    )


def felled(roll, damage=10, shock=11):
    table = given(
        "sohl", "character add Cy shock=60", f"injury Cy --damage {damage} location=skull shock={shock}"
    )
    return table.given(f"rest --for 10m shock={roll}")


@pytest.mark.parametrize(
    ("roll", "state", "weakness"),
    [(5, [], 0), (11, ["stunned"], 5), (51, ["incapacitated"], 10), (55, ["unconscious"], 15)],
)
def test_every_five_minutes_a_bleeding_wound_costs_blood(roll, state, weakness):
    bram = bleeding().given("rest Ada --for 4m").when(f"rest Ada --for 1m blood={roll}")["Bram"]
    assert (bram.conditions, bram.fatigue) == (["bleeding", *state], weakness)


def test_it_kills_in_a_quarter_of_an_hour_and_then_nothing_more_is_rolled():
    assert "dead" in bleeding().when("rest Ada --for 3d blood=11,11,51")["Bram"].conditions


def test_stanching_stops_it_now_or_after_the_next_test_or_eases_the_next_try():
    assert bleeding().when("stanch Bram --by Ada 15")["Bram"].conditions == []
    later = bleeding().when("stanch Bram --by Ada 16 blood=5")
    assert (later["Bram"].conditions, later["Ada"].clock) == ([], 300)
    assert "+ 10 for the last try" in bleeding().given("stanch Bram --by Ada 61 blood=5").told(
        "stanch Bram --by Ada 15"
    )


def test_bleeding_by_the_gms_word_is_the_gms_to_run():
    table = bleeding().given("condition Bram --remove bleeding", "condition Bram --add bleeding")
    assert table.when("rest Ada --for 1h")["Bram"].conditions == ["bleeding"]


def test_failed_surgery_starts_a_wound_bleeding():
    table = given("sohl", "character add Ada shock=90", "character add Bram physician=50")
    table.given("injury Ada --damage 15 location=left-calf shock=11")
    assert "bleeding" in table.when("treat Ada --by Bram 61")["Ada"].conditions


def test_the_test_to_revive_is_made_once_and_extended_shock_runs_its_course():
    table = felled(99).when("rest --for 1h")
    assert table["Cy"].conditions == ["extended-shock", "incapacitated"]
    assert table.when("rest --for 3h course=11")["Cy"].conditions == []
    assert "dead" in felled(95).when("rest --for 8h course=95,95")["Cy"].conditions


def test_a_coma_is_tested_every_d10_days_and_leaves_weariness():
    table = given("sohl", "character add Cy shock=60", "injury Cy --damage 10 location=skull shock=61")
    assert "coma" in table.when("rest --for 10m shock=95 coma=3")["Cy"].conditions
    woken = table.when("rest --for 3d course=5")["Cy"]
    assert (woken.conditions, woken.fatigue_kinds) == ([], {"weariness": 3})


def test_a_hurt_hand_does_not_spoil_a_landing_but_a_hurt_leg_does():
    def landing(location):
        table = given("sohl", "character add Ada", f"injury Ada --damage 5 location={location} shock=1")
        return table.told("fall Ada --distance 10ft fall=1")

    assert "wound" not in landing("left-hand")
    assert "− 10 for the S2 left calf wound" in landing("left-calf")


@pytest.mark.parametrize(("location", "roll"), [("left-forearm", "fumble"), ("left-calf", "stumble")])
def test_a_serious_wound_tests_a_climbers_grip(location, roll):
    def after(shown):
        table = given("sohl", "character add Ada", "route add Crag --pitch 50ft", "move Ada Crag --to 4ft")
        return table.when(f"injury Ada --damage 5 location={location} {roll}={shown}")["Ada"].height

    assert (after(1), after(99)) == (4, 0)


def test_a_years_rest_for_ten_is_one_ruling_with_a_line_each():
    table = Play("sohl", "seed").given(
        "character add Man shock=95 --count 10",
        "injury party --damage 6 location=" + ",".join(["left-calf"] * 10),
    )
    lines = table.told("rest --for 365d").splitlines()
    assert lines[1:] == [f"   Man {nth}: the left calf heals 2 levels" for nth in range(1, 11)]


def test_a_rest_takes_its_length_once_however_many_go_into_shock():
    table = given("sohl", "character add Man shock=60 --count 3")
    table.given("injury party --except 'Man 3' --damage 10 location=skull,skull shock=11,11")
    assert {
        each["clock"] for each in table.when("rest --for 1h shock=96,96").status["characters"].values()
    } == {3600}


def test_an_npc_physician_gets_one_try_between_tests():
    table = bleeding().given("character add Gob npc=yes physician=50", "stanch Bram --by Gob 96")
    assert "Gob is busy" in table.refused("stanch Bram --by Gob 1")


def test_what_the_gm_heals_or_wakes_runs_no_further():
    assert bleeding().when("heal Bram --wound 1")["Bram"].conditions == []
    assert felled(99).when("condition Cy --remove incapacitated")["Cy"].conditions == []
