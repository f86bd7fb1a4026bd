"""The picture of a wall: everyone at their true height, and nobody hidden."""

from itertools import combinations
from math import dist

import pytest
from hypothesis import given as for_all
from hypothesis import strategies as st
from msgspec.structs import replace

from tracker.model.parsers import cast_of
from tracker.recap.profile import GROUND, TOP
from tracker.recap.tokens import RADIUS
from tracker.recap.wall import draw_wall
from tracker.testing import given

CRAG = "route add Crag --pitch '40 ledge=yes' --pitch '20 traverse=yes drop=60' --pitch '60 angle=100'"
GAP = "route add Gap --pitch '20 traverse=yes drop=100'"


def drawn(table, route, players=False):
    state = table.scene.state
    (found,) = (each for each in state.routes.values() if each.name == route)
    return draw_wall(found, state, replace(cast_of(table.scene), numbered=not players))


def party(*names):
    return given("sw", *[f"character add '{name}' hp=90" for name in names])


def height_of(token, low, high):
    return pytest.approx(low + (GROUND - RADIUS - token.y) / (GROUND - TOP) * (high - low), abs=0.1)


@for_all(st.lists(st.sampled_from([0, 40, 120]) | st.integers(0, 120), min_size=1, max_size=30))
def test_tokens_are_at_their_true_heights_in_the_picture_and_apart(spots):
    names = [f"Bra{'mn'[nth % 2]}{'x' * (nth // 2)}" for nth in range(len(spots))]
    table = party(*names).given(
        CRAG, *[f"move {who} Crag --to {at}" for who, at in zip(names, spots, strict=True)]
    )
    wall = drawn(table, "Crag")
    assert [height_of(each, -20, 100) for each in wall.climbers] == [table[name].height for name in names]
    assert all(dist((a.x, a.y), (b.x, b.y)) > 2 * RADIUS for a, b in combinations(wall.climbers, 2))
    assert all(wall.left + RADIUS < each.x < wall.left + wall.width - RADIUS for each in wall.climbers)
    assert len({each.text.casefold() for each in wall.climbers}) == len(names)


def test_labels_are_the_natural_ones_where_they_can_be():
    names = ["Bram", "Brannoc", "Old Tom", "The Mule", "Goblin 1", "Goblin 12", "X", "🧗"]
    table = party(*names).given(GAP, *[f"move '{name}' Gap --to foot" for name in names])
    assert [each.text for each in drawn(table, "Gap").climbers] == [
        "Br",
        "Bn",
        "OT",
        "Mu",
        "G1",
        "G12",
        "X",
        "🧗",
    ]


def test_a_chasm_has_its_depth_and_whoever_is_down_in_it():
    table = party("Ada", "Bram").given(GAP, "move Ada Gap --to 10", "move Bram Gap --to far")
    wall = drawn(table.when("fall Ada --damage 1 save=1"), "Gap")
    assert [height_of(each, -100, 0) for each in wall.climbers] == [-100, 0]
    assert [each.text for each in wall.labels] == ["100 ft deep", "20 ft across"]
    assert drawn(table, "Gap chasm") == wall


def test_a_rope_of_three_is_a_chain_and_a_held_fall_is_taut():
    table = party("Ada", "Bram", "Cat").given("route add Wall --pitch 60", "tie Ada Bram Cat")
    table.given("move Ada Wall --to top", "move Bram Wall --to 30", "move Cat Wall --to 10")
    ties = [(each.who, each.to) for each in drawn(table, "Wall").cords if each.kind == "tie"]
    assert ties == [(3, 2), (4, 3)]
    cords = drawn(table.when("fall Bram partner=20"), "Wall").cords
    assert [(each.kind, each.who, each.to) for each in cords if each.to] == [("hold", 3, 2), ("tie", 4, 3)]


def test_the_retired_are_absent_and_the_players_see_no_ruling_numbers():
    table = party("Ada").given("note One", "character add Bram hp=9", GAP, "move Ada,Bram Gap --to foot")
    assert [each.who for each in drawn(table, "Gap").climbers] == [2, 4]
    wall = drawn(table.when("character retire Ada"), "Gap", players=True)
    assert ([each.who for each in wall.climbers], [each.route for each in wall.pitches]) == ([1], [1, 0])


def test_a_crowd_of_npcs_leaves_the_party_a_colour_each():
    table = party("Ada").given(*[f"character add Orc{nth} hp=4 npc=yes" for nth in range(7)])
    table.given("character add Bram hp=9", GAP, "move Ada,Bram,Orc0 Gap --to foot")
    assert len({each.colour for each in drawn(table, "Gap").climbers}) == 3


def test_the_ledge_before_a_traverse_has_its_own_height():
    scene = given("sw", CRAG).scene
    (route,) = scene.state.listed_routes
    labels = [mark.text for mark in draw_wall(route, scene.state, cast_of(scene)).labels]
    assert "40 ft" in labels
    assert "60 ft" not in labels


def test_a_party_of_six_fits_on_a_ledge():
    lines = "character add Guard hp=5 --count 6", "route add Tor --pitch '40 ledge=yes' --pitch 40"
    state = (scene := given("sw", *lines, "move party Tor --to 40").scene).state
    wall = draw_wall(state.listed_routes[0], state, cast_of(scene))
    face = wall.labels[0].x  # the top of the second pitch
    assert max(token.x for token in wall.climbers) + RADIUS <= face
