"""Leading, fixed ropes, ties and what holds a fall. Most are played under sw, where a save is one d20."""

import pytest

from tracker.testing import given


def party(*pitches, game="sw"):
    sheets = {"sw": "hp=60 level=2 strength=14", "sohl": "climbing=62 survival=71", "gurps": "climbing=12"}
    route = "route add Wall " + " ".join(f"--pitch '{pitch}'" for pitch in pitches)
    return given(game, *[f"character add {name} {sheets[game]}" for name in ("Ada", "Bram", "Cat")], route)


def at(table, **spots):
    return table.given(*[f"move {name} Wall --to {spot}" for name, spot in spots.items()])


def where(table, name):
    return table[name].along, table[name].stance, table[name].held_by


# Leading


def test_a_leader_fills_the_spots_on_the_ground_covered_and_takes_their_time():
    table = party("60ft holds=none").when("climb Ada Wall --lead 11 rate=30")
    assert (table.pitch("Wall").pitons, table["Ada"].clock) == (6, 22 * 60)


def test_a_leader_who_falls_has_set_only_those_below_the_fall():
    table = party("60ft").when("climb Ada Wall --lead 99 height=4 piton=13")
    assert (table.pitch("Wall").pitons, where(table, "Ada")) == (3, (30, "hanging", "piton"))


def test_pitons_help_only_while_one_is_ahead_and_the_attempt_ends_at_the_last():
    table = at(party("60ft"), Ada=25).given("pitons Ada")
    assert table.when("climb Bram Wall 85 rate=20")["Bram"].along == 20
    assert "Chance 40 + 5 for Strength = 45" in table.told("climb Bram 11 rate=20")


def test_any_piton_helps_on_the_way_down():
    table = at(party("60ft"), Ada=15, Bram="top").given("pitons Ada")
    assert table.when("climb Bram --down 85 rate=30")["Bram"].along == 0


@pytest.mark.parametrize("options", ["--down", "--rope"])
def test_leading_is_for_going_up_a_face(options):
    assert "up or across a face" in at(party("60ft"), Ada=30).refused(f"climb Ada --lead {options}")


def test_a_sohl_leader_gains_from_their_own_pitons_only_where_there_are_no_holds():
    line = "climb Ada Wall --lead 11 survival=11 endurance=1"
    assert "SV 6\n" in party("100ft", game="sohl").told(line)
    assert "SV 6 + 3 for Ada's pitons" in party("100ft holds=none", game="sohl").told(line)


def test_leading_a_holdless_face_costs_ten_minutes_even_for_nothing():
    table = party("100ft holds=none", game="sohl").when("climb Ada Wall --lead 99 survival=11 endurance=1")
    assert (table["Ada"].along, table["Ada"].clock) == (0, 11 * 60)


def test_a_gurps_leader_uses_climbing_with_gear():
    table = party("30ft holds=none", game="gurps").given(
        "character set Ada lizard_climb=14 waive_prerequisites=yes"
    )
    assert "Climbing 12 + 1 for leading with pitons = 13" in table.told("climb Ada Wall --lead 9")


def test_what_is_found_belongs_to_nobody():
    table = party("30ft", "20ft surface=ladder", game="sohl").given("found Wall pitons")
    assert (
        table.pitch("Wall").piton_bonus,
        table.pitch("Wall").pitons_by,
        table.pitch("Wall", 2).pitons,
    ) == (1, None, 0)
    assert "+ 1 for the old pitons" in table.told("climb Ada Wall 11 endurance=1")


# What holds a fall


@pytest.mark.parametrize(("piton", "held"), [(30, True), (20, False)])
def test_a_point_below_holds_only_if_the_drop_to_it_is_no_more_than_its_height(piton, held):
    table = at(party("100ft"), Ada=piton).given("pitons Ada", "move Ada --to 60")
    assert (table.when("fall Ada piton=20 --damage 1")["Ada"].along == piton) == held
    assert table.pitch("Wall").pitons == piton // 10


def test_pitons_on_a_lower_pitch_hold_unless_a_ledge_comes_first():
    for keys, along in ("", 20), ("ledge=yes", 30):
        table = at(party(f"30ft {keys}", "30ft"), Ada=35).given("pitons Ada --pitch 1")
        assert table.when("fall Ada piton=1,20 --damage 0")["Ada"].along == along


def test_a_ruling_says_why_a_partner_could_not_hold():
    table = at(party("100ft"), Ada=80, Bram=0, Cat=10).given("tie Ada Bram Cat")
    told = table.told("fall Ada --damage 1")
    assert "Bram is on the ground, with no piton between them" in told
    assert "Cat is too far below, with no piton between them" in told
    assert "The fall passes Cat" in told


def test_a_partner_below_holds_through_the_nearest_piton():
    table = at(party("100ft", game="gurps"), Ada=45, Bram=0).given("pitons Ada", "tie Ada Bram")
    assert "is held by Bram, through a piton, at 40 ft" in table.told("fall Ada partner=13")
    assert "is holding Ada" in at(table, Cat=50).refused("remove Cat pitons")


def test_a_partner_above_holds_where_the_attempt_began_going_down_too():
    table = at(party("100ft"), Ada=70, Bram="top").given("tie Ada Bram")
    assert where(table.when("climb Ada --down 99 height=3 partner=13"), "Ada") == (70, "hanging", "Bram")


def test_the_braced_try_first_and_only_those_climbing_are_pulled_off():
    table = at(party("100ft"), Ada=20, Bram=30, Cat="top").given("tie Ada Bram Cat")
    assert "Cat's save to hold on" in table.told("fall Ada partner=13")
    table.when("fall Ada partner=1,1,1 save=1,1 damage=2,3")
    assert [(table[name].along, table[name].hp) for name in ("Ada", "Bram", "Cat")] == [
        (0, 58),
        (0, 57),
        (100, 60),
    ]


def test_on_a_traverse_the_drop_is_the_distance_along_it_on_either_side():
    table = at(party("100ft traverse=yes drop=30"), Ada=80, Bram="far", Cat="near").given("tie Ada Cat Bram")
    assert "Cat is too far off" in table.told("fall Ada partner=13")
    assert (table["Ada"].route, *where(table, "Ada")) == ("Wall chasm", 10, "hanging", "Bram")
    table = at(party("100ft traverse=yes drop=30"), Ada=20, Bram="near").given("tie Ada Bram")
    assert where(table.when("fall Ada partner=13"), "Ada") == (0, "standing", None)


@pytest.fixture
def hanging():
    return at(party("100ft"), Ada=30, Bram=60).given("tie Ada Bram", "fall Ada partner=20")


@pytest.mark.parametrize("line", ["untie Ada", "untie Bram", "climb Bram 1", "move Bram Other --to top"])
def test_nobody_is_dropped_on_purpose(hanging, line):
    assert "haul Ada --by Bram --down" in hanging.given("route add Other --pitch 9").refused(line)


@pytest.mark.parametrize(
    "line", ["untie Ada --cut", "condition Bram --add unconscious --no-fall", "fall Bram --damage 0"]
)
def test_whoever_loses_their_holder_falls_in_the_same_ruling(hanging, line):
    assert (hanging.when(f"{line} save=1 damage=9")["Ada"].hp, hanging["Ada"].along) == (51, 0)


def test_a_holder_can_lower_or_raise_from_where_they_are(hanging):
    assert where(hanging.when("haul Ada --by Bram"), "Ada") == (60, "hanging", "Bram")
    assert where(hanging.when("haul Ada --by Bram --down"), "Ada") == (0, "standing", None)


def test_someone_felled_on_the_face_falls_unless_the_gm_says_not():
    assert at(party("100ft"), Ada=20).when("injury Ada --damage 60 save=1 damage=2")["Ada"].along == 0
    table = at(party("100ft"), Ada=20).when("condition Ada --add prone --no-fall", "injury Bram --damage 1")
    assert table["Ada"].along == 20


# Fixed ropes


def roped():
    return at(party("30ft", "30ft", "30ft"), Ada="top").given("rope Ada --pitch 1-3")


def ropes(table):
    return [table.pitch("Wall", number).rope for number in (1, 2, 3)]


def test_a_rope_is_one_thing():
    assert ropes(at(roped(), Bram=0).when("remove Bram rope")) == [False] * 3
    assert ropes(roped().when("rope Ada --pitch 3")) == [False, False, True]


def test_a_cut_drops_those_on_the_rope_below_it_and_nobody_else():
    table = at(roped(), Bram=0, Cat=10).given("climb Bram --rope 1 rate=30")
    table.when("cut Wall --pitch 2 save=1 damage=3")
    assert (ropes(table), table["Bram"].along, table["Cat"].along) == ([False, False, True], 0, 10)


def test_a_rope_that_someone_is_on_is_not_taken_away():
    table = at(roped(), Bram=0).given("climb Bram --rope 1 rate=30")
    assert "The rope is holding Bram" in table.refused("remove Ada rope")
    assert "The rope is holding Bram" in table.refused("rope Ada --pitch 1-3 --knotted")


@pytest.mark.parametrize(
    ("game", "sheet", "target"),
    [("sw", "armour=plate", 95), ("gurps", "climbing=5", 14), ("sohl", "climbing=9", 75)],
)
def test_going_down_a_rope_is_easy_for_anyone(game, sheet, target):
    table = at(party("20ft", game=game), Ada="top").given(f"character set Ada {sheet}", "rope Ada")
    assert f"= {target - 1}," in table.told("abseil Ada 4 --mod -1")
    assert (table["Ada"].along, table["Ada"].fatigue) == (0, 0)


def test_haulers_may_be_higher_on_the_same_rope_and_leave_the_load_hanging():
    table = at(roped(), Bram=0).given("condition Bram --add unconscious")
    assert where(table.when("haul Bram --by Ada"), "Bram") == (30, "hanging", "rope")


def test_haulers_lower_twice_what_they_raise():
    table = at(roped(), Bram=60).given("character set Bram weight=500")
    assert "Ada can raise 280 lb" in table.refused("haul Bram --by Ada")
    assert table.when("haul Bram --by Ada --down")["Bram"].along == 30


# Ties


def test_partners_come_along_to_the_start_of_a_route():
    table = party("30ft").given("route add Other --pitch 9", "move Cat Other --to top", "tie Ada Bram Cat")
    table.when("climb Ada Wall --down 1 rate=30")
    assert (table["Bram"].route, table["Bram"].along, table["Cat"].route) == ("Wall", 30, "Other")


def test_an_attempt_with_no_rope_left_is_refused_unless_it_closes_the_gap():
    table = party("100ft").given("tie Ada Bram --length 40", "climb Ada Wall 1 rate=30")
    assert "Ada has no rope left: Bram is all of 40 ft away" in table.refused("climb Ada 1")
    assert table.when("climb Bram 1 rate=30")["Bram"].along == 80


def test_nobody_starts_a_route_while_on_a_short_rope_to_someone_elsewhere():
    table = party("100ft").given(
        "route add Pit --pitch 9", "move Bram Pit --to foot", "tie Ada Bram --length 40"
    )
    assert "tied to Bram, who is on Pit" in table.refused("climb Ada Wall 1")


def test_a_fall_or_a_move_past_the_length_parts_the_tie():
    table = at(party("100ft"), Ada=90, Bram="top").given("tie Ada Bram --length 40")
    assert "the tie is parted" in table.told("fall Ada partner=1 --damage 0")
    assert table.when("tie Ada Cat --length 10", "move Cat Wall --to 50")["Ada"].tied_to == []


# Where a fall ends


def test_a_fall_ends_on_easy_ground():
    table = at(party("50ft", "40ft angle=20", "30ft"), Ada=110)
    assert "falls 20 ft to the slope at 90 ft" in table.told("fall Ada --damage 0")
    assert table.when("rest Ada --for 1m")["Ada"].stance == "standing"


@pytest.mark.parametrize(("start", "end"), [(100, 70), (60, 0)])
def test_a_sohl_slide_goes_on_only_if_it_reaches_something_steeper(start, end):
    assert (
        at(party("50ft", "100ft angle=30", game="sohl"), Ada=start).when("fall Ada --damage 0")["Ada"].along
        == end
    )


def test_a_sohl_slip_is_from_half_a_step_on_or_half_of_what_is_left():
    line = "climb Ada 95 endurance=1 stumble=99 --damage 0"
    assert "falls 12.5 ft" in at(party("60ft", game="sohl"), Ada=0).told(line)
    assert "falls 55 ft" in at(party("60ft", game="sohl"), Ada=50).told(line)


@pytest.mark.parametrize(
    ("sheet", "damage", "shock"), [("", 3, 3), ("", 5, 4), ("hp=30", 7, 2), ("high_pain_threshold=yes", 3, 0)]
)
def test_gurps_shock_lasts_until_the_clock_moves(sheet, damage, shock):
    table = party("90ft", game="gurps").given(
        f"character set Ada lizard_climb=16 waive_prerequisites=yes {sheet}"
    )
    table.given(f"injury Ada --damage {damage}")
    assert [table.report("climb Ada Wall 3")["working"][0]["total"] for _ in range(2)] == [18 - shock, 18]


def test_a_belayer_cannot_go_off_to_another_route_while_a_partner_is_on_the_face():
    table = at(party("60ft").given("route add Tor --pitch 20ft", "tie Ada Bram"), Bram="top", Ada="30")
    assert "Bram is tied to Ada, who is on Wall." in table.refused("climb Bram Tor 1 rate=20")
    assert table.given("untie Bram").when("climb Bram Tor 1 rate=20")["Bram"].along == 20


def test_a_modifier_may_have_a_space_before_its_label():
    assert "+ 10 dry chalk" in party("60ft").told("climb Ada Wall 1 rate=20 --mod '+10 dry chalk'")


def test_tying_twice_says_so():
    table = party("60ft")
    assert ["already" in table.told("tie Ada Bram") for _ in range(2)] == [False, True]
