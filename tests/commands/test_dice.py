"""A roll stays its owner's, and one that is typed is used, mentioned or refused."""

import pytest

from tests.gm import GM

ADAS_WOUND, REST = 7, 11


@pytest.fixture
def hurt(gm):
    return gm.given(
        *[f"injury {who} --damage 7 location=left-forearm" for who in ("Ada", "Bram")],
        *[f"treat {who} --by Ada --mod 40 22" for who in ("Ada", "Bram")],
        "rest --for 5d healing=99,11",
    )


def severities(gm, who):
    return [wound["severity"] for wound in gm[who].injuries]


def test_undoing_one_characters_wound_leaves_the_others_roll_alone(hurt):
    assert (severities(hurt, "Ada"), severities(hurt, "Bram")) == (["S2"], ["M1"])
    assert severities(hurt.when(f"undo {ADAS_WOUND} --yes"), "Bram") == ["M1"]
    hurt.when("note between", f"redo {ADAS_WOUND} --yes")
    assert (severities(hurt, "Ada"), severities(hurt, "Bram")) == (["S2"], ["M1"])


def test_each_wound_keeps_its_own_roll(gm):
    gm.given(*[f"injury Ada --damage 7 location={side}-forearm" for side in ("left", "right")])
    gm.given("treat Ada --by Bram --mod 40 22,22", "rest Ada --for 5d healing=99,11")
    assert severities(gm.when("undo 7 --yes"), "Ada") == ["M1"]


def test_each_piton_keeps_its_own_roll():
    gm = GM.of("sw").given("character add Gus hp=30", "route add Wall --pitch 60", "move Gus Wall --to top")
    gm.given("pitons Gus", "move Gus --to 45", "fall Gus piton=1,20")
    assert gm["Gus"].along == 30
    assert gm.when("amend 6 --to 35 --yes")["Gus"].along == 30


def test_the_dice_of_a_ruling_about_the_wrong_character_go_to_the_right_one(gm):
    gm.given("move Ada --to foot", "climb Bram 33 endurance=2", "amend 8 --who Ada")
    assert [(roll["value"], roll["used"]) for roll in gm.json("explain 8")["rolls"]] == [
        (33, True),
        (2, True),
    ]


def test_a_roll_for_a_later_ruling_is_used_or_refused(hurt):
    assert f"#{REST} already has 11" in hurt.refused(f"undo {ADAS_WOUND} --roll-for {REST}:healing=5 --yes")
    assert "#8 would not need any new roll" in hurt.refused(f"undo {ADAS_WOUND} --roll-for 8:shock=5 --yes")


@pytest.fixture
def tower():
    return GM.of("gurps", dice="roll").given(
        "character add Ines climbing=10", "route add Tower --pitch 300ft"
    )


@pytest.mark.parametrize(
    ("line", "commas", "pluses"),
    [
        ("climb Ines Tower 4,6,6", "climb=4,6,6", "climb=4+6+6"),
        ("climb Ines Tower 1,2,3", "climb=1,2,3", "climb=1+2+3"),
        ("fall Ines --distance 15yd damage=6,5,4", "damage=6,5,4", "damage=6+5+4"),
    ],
)
def test_faces_with_commas_are_refused_with_both_spellings(tower, line, commas, pluses):
    error = tower.refused(line)
    assert commas in error
    assert pluses in error


def test_a_roll_that_goes_unused_is_mentioned(tower):
    assert "Not needed in #4, and kept: damage=7" in tower.types("climb Ines Tower 9 damage=7")


def test_a_preview_does_not_pair_one_characters_roll_with_anothers():
    gm = GM.of("gurps").given(*[f"character add {name}" for name in ("Ada", "Bram")])
    gm.given("injury ada,bram --damage 3", "rest --for 1d recovery=5,17")
    assert "rolled 17" not in gm.types("undo 4 --yes")


def test_an_amendment_says_which_dice_it_rolled(tower):
    tower.given("fall Ines --distance 2yd damage=3")
    assert "New dice, rolled for you: damage" in tower.types("amend 4 --distance 15yd")
    assert "NAME=VALUE" in tower.refused("amend 4 --distance 2yd --roll-for 4:damage=3")
