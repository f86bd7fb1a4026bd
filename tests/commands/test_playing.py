"""What the GM types, and what comes back."""

import pytest

from tests.gm import GM


def test_a_follower_gets_the_bonus_unasked_and_is_told_whose_it_is(gm):
    gm.given("fatigue Bram --add 5", "pitons Ada 76")
    assert gm.types("climb bram 33 endurance=2") == (
        "#9 Bram climbs Raven Crag, pitch 1 (sheer, few holds: needs SV 6)\n"
        "   Climbing 45 − 5 fatigue = 40, rolled 33: marginal success\n"
        "   SV 4 + 3 for Ada's pitons (#8) = 7\n"
        "   Endurance Index 5, rolled 2: success\n"
        "   0 → 45 ft of 60 ft · fatigue 5\n"
    )


def test_each_fact_of_a_fall_is_an_event_of_its_own(gm):
    report = gm.json("climb Ada --down 70 endurance=9 fumble=99 fall=99 impact=6 location=skull shock=1")
    kinds = "attempted fatigue-changed fell condition-gained wounded condition-gained timer-set"
    assert [event["is"] for event in report["events"]] == [f"{kind}.1" for kind in kinds.split()]


def test_names_match_in_any_case_by_prefix_and_without_quotes(gm):
    assert "Bram moves to 9 ft on Raven Crag" in gm.types("move BR raven cr --to 3yd")


def test_a_whole_name_beats_a_longer_one_and_a_shared_prefix_is_refused(gm):
    gm.given("character add Adam")
    assert "Ada tires" in gm.types("fatigue ada --add 1")
    assert "could be Ada or Adam" in gm.refused("fatigue ad --add 1")


def test_several_climbers_make_one_ruling_each(gm):
    gm.given("move Ada --to foot")
    assert gm.json("climb ada,bram 33,70 endurance=1,1 fumble=,1")["rulings"] == [8, 9]
    assert (gm["Ada"].along, gm["Bram"].clock) == (25, 60)


def test_several_climbers_are_all_or_nothing(gm):
    assert "already at the top" in gm.refused("climb bram,ada 33,33 endurance=1,1")
    assert "1 value can't be shared among 2" in gm.refused("climb bram,ada 33")


def test_a_roll_may_be_a_total_or_its_faces(gm):
    rolls = gm.json("fall Bram --distance 30 99 impact=1+2+1 location='Left Calf'")["rolls"]
    assert [(roll["value"], roll["faces"]) for roll in rolls] == [(99, []), (4, [1, 2, 1]), ("left-calf", [])]


def test_a_roll_that_is_not_needed_is_kept(gm):
    rolls = gm.json("climb Bram 33 endurance=1 fumble=4")["rolls"]
    assert [(roll["name"], roll["used"]) for roll in rolls] == [
        ("climb", True),
        ("endurance", True),
        ("fumble", False),
    ]


def test_a_roll_not_given_is_rolled_and_marked_so(gm):
    rolls = GM(dice="roll").json("climb Bram 33")["rolls"]
    assert [(roll["name"], roll["typed"]) for roll in rolls] == [("climb", True), ("endurance", False)]


def test_dice_are_asked_for_by_option_or_setting_and_refused_with_no_terminal(gm):
    plain = GM(dice="")
    assert "endurance roll is needed: d10" in plain.refused("climb Bram 33 --ask")
    assert "endurance roll is needed" in plain.given("rules set dice=ask").refused("climb Bram 33")


def test_modifiers_are_shown_with_their_labels(gm):
    shown = gm.types("climb Bram 33 endurance=1 --mod 10:chalk --mod -5")
    assert "Climbing 45 + 10 chalk − 5 from the GM = 50" in shown


def test_a_metric_campaign_reads_and_shows_metres_and_reports_feet(frozen):
    gm = GM().given("init --ruleset sohl --units m", "character add Ada", "route add Crag --pitch 30")
    assert "moves to 3 m on Crag" in gm.types("move Ada Crag --to 10ft")
    assert gm.pitch("Crag").length == pytest.approx(98.425197)


@pytest.mark.parametrize(
    "pitch", ["60 ft holds=NONE", "60' holds = none", "20yd, holds=none", "holds=none length=60"]
)
def test_a_pitch_is_read_as_people_type_it(gm, pitch):
    gm.types(["route", "add", "Slab", "--pitch", pitch])
    assert (gm.pitch("Slab").length, gm.pitch("Slab").holds) == (60, "none")


def test_undo_walks_back_and_never_reuses_a_number(gm):
    before = gm.state()
    gm.given("pitons Ada 76", "climb Bram 33 endurance=9")
    assert (
        gm.types("undo") == "Undid #8 Bram climbs Raven Crag, pitch 1: 0 → 50 ft of 60 ft · +5 windedness\n"
        "To bring it back: tracker redo 8\n"
    )
    assert gm.when("undo").state() == before == gm.state("replay")
    assert gm.logs("note again") == 9


def test_the_beginning_cannot_be_undone(frozen):
    assert "nothing to undo" in GM.of("sohl").refused("undo")


def test_db_is_taken_from_anywhere_in_the_line_ahead_of_the_environment(gm):
    other = GM.of("sohl", "other.db")
    gm.when("--db other.db character add Cat", "character add Dara --db=other.db")
    assert list(other.json("status")["characters"]) == ["Cat", "Dara"]
    assert "Hint: See who and what there is: tracker --db other.db character list" in gm.refused(
        "status Zed --db other.db"
    )
