"""The way down from a crossing, and gear that is counted."""

import pytest

from tests.rules.test_ropes import at, party


@pytest.fixture
def fallen():
    table = at(party("30ft traverse=yes drop=40"), Ada=15, Bram="far", Cat="near")
    assert list(table.status["routes"]) == ["Wall"]
    return table.given("fall Ada --damage 0")


def spot(table, name):
    return table[name].route, table[name].along


def test_a_chasm_is_listed_once_it_is_used_and_is_as_deep_as_the_drop(fallen):
    assert (spot(fallen, "Ada"), fallen.status["routes"]["Wall chasm"]["length"]) == (("Wall chasm", 0), 40)
    assert fallen.when("route set Wall drop=60").status["routes"]["Wall chasm"]["length"] == 60
    assert "route set Wall 1 drop=" in fallen.refused("route set wall chasm length=9")


def test_each_of_several_chasms_has_its_pitchs_number():
    table = at(party("9 traverse=yes drop=9 ledge=yes", "9 traverse=yes drop=20"), Ada=12)
    assert table.when("fall Ada --damage 0")["Ada"].route == "Wall chasm 2"


def test_someone_in_a_chasm_starts_no_other_route(fallen):
    assert "down in Wall chasm" in fallen.refused("climb Ada Wall 1")


@pytest.mark.parametrize(
    ("lines", "along"),
    [
        (["climb Ada 1 rate=30"], 0),
        (["climb Ada --far 1 rate=30"], 30),
        (["tie Ada Bram", "climb Ada 1 rate=30"], 30),
        (["rope Bram wall chasm", "climb Ada --rope 1 rate=30"], 30),
        (["rope Cat wall chasm", "haul Ada --by Cat"], 0),
        (["tie Ada Bram", "haul Ada --by Bram"], 30),
    ],
)
def test_the_way_out_is_on_the_side_of_the_rope_partner_or_haulers(fallen, lines, along):
    assert spot(fallen.when(*lines), "Ada") == ("Wall", along)


def test_either_end_is_the_top_for_going_down_and_for_holding(fallen):
    fallen.given("tie Bram Cat", "climb Bram wall chasm --down 99 height=1 partner=20")
    assert spot(fallen, "Bram") == ("Wall", 30)
    assert spot(fallen.when("rope Cat wall chasm", "abseil Cat wall chasm 1 rate=30"), "Cat") == (
        "Wall chasm",
        0,
    )


def test_a_shortened_name_means_the_route_before_its_chasm(fallen):
    assert spot(fallen.when("move Ada wa --to far"), "Ada") == ("Wall", 30)


def test_a_crossing_has_sides(fallen):
    assert "already at the far side of Wall" in fallen.refused("climb Bram 1")
    assert fallen.told("climb Cat 1 rate=30").startswith("#10 Cat crosses Wall")


def gear(table, kind):
    return [table[name].gear[kind] for name in ("Ada", "Bram", "Cat")]


def test_gear_comes_from_the_actor_and_then_those_standing_there():
    table = at(party("60ft"), Ada="top", Bram="top").given("gear Ada pitons=2", "gear Bram,Cat pitons=3")
    assert "takes 6 pitons, and Ada has 5 pitons to hand. Cat has 3 pitons" in table.refused("pitons Ada")
    assert gear(table.when("give Cat --to Bram pitons=2", "pitons Ada"), "pitons") == [0, 1, 1]
    assert gear(table, "rope") == [None] * 3


def test_a_leader_needs_enough_for_the_rest_of_the_pitch_and_borrows_them_at_the_foot():
    table = party("60ft").given("gear Bram pitons=5")
    assert "takes 6 pitons" in table.refused("climb Ada Wall --lead 1")
    table.when("gear Bram pitons=7", "climb Ada Wall --lead 99 height=3 piton=1,20")
    assert (gear(table, "pitons"), table.pitch("Wall").pitons) == ([4, 1, 0], 1)


def test_counted_pitons_are_removed_only_as_far_as_the_remover_is():
    table = at(party("60ft"), Ada="top", Bram=25).given(
        "gear Ada pitons=6", "pitons Ada", "remove Bram pitons"
    )
    assert (gear(table, "pitons"), table.pitch("Wall").pitons) == ([0, 2, 0], 4)


def test_a_hook_is_spent_on_a_catch_and_freed_only_from_its_own_end():
    table = party("30ft").given("gear Ada rope=30 hooks=1", "grapple Ada Wall 1")
    assert table["Ada"].gear == {"pitons": None, "rope": 30, "hooks": 1}
    assert "at the hook to free it" in table.given("grapple Ada 6").refused("remove Ada rope")
    assert at(table, Bram="top").when("remove Bram rope")["Bram"].gear == {
        "pitons": None,
        "rope": 30,
        "hooks": 1,
    }


@pytest.mark.parametrize(
    ("line", "rope"),
    [("untie Bram Cat", 60), ("untie Bram", 10), ("untie Bram Cat --cut", 10), ("tie Ada Bram Cat", 10)],
)
def test_a_ties_rope_goes_back_when_fewer_than_two_are_on_it_unless_cut(line, rope):
    table = party("30ft").given("gear Ada rope=60", "tie Bram Cat Ada")
    assert table.when(line)["Ada"].gear["rope"] == rope


def test_nothing_is_given_until_it_is_counted():
    assert "Nobody is counting pitons" in party("30ft").refused("give Ada --to Bram pitons=1")
