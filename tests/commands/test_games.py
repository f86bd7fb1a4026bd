"""A campaign has the commands, options and keys of its own game only."""

import pytest

from tests import sessions
from tests.gm import GM


@pytest.mark.parametrize(
    ("game", "line", "cause"),
    [
        (
            "sohl",
            "climb Ada Crag --fast",
            "--fast belongs to GURPS; this campaign plays Song of Heroic Lands",
        ),
        ("sohl", "climb Ada Crag --gear", "--gear belongs to Swords & Wizardry and GURPS"),
        ("sohl", "heal Ada --hp 3", "--hp belongs to"),
        ("sw", "grapple Ada Crag --caught", "--caught belongs to"),
        ("sw", "fatigue Ada --add 1", "'log fatigue' belongs to Song of Heroic Lands"),
        ("sw", "climb Ada Crag endurance=2", "The endurance roll belongs to Song of Heroic Lands"),
        ("gurps", "treat Ada --by Bram", "belongs to Song of Heroic Lands"),
        ("gurps", "route add Wall --pitch '9ft easy=yes'", "not a pitch key in this game"),
        ("gurps", "character add Dara strength=12", "not a sheet key in this game"),
    ],
)
def test_what_belongs_to_another_game_is_refused_as_such(game, line, cause):
    assert cause in GM.of(game).given(*sessions.opening(game)).refused(line)


def test_help_shows_only_the_campaigns_own_options():
    assert "--cling" in GM.of("gurps").types("log climb --help")
    assert "--cling" not in GM.of("sw").types("log climb --help")
    assert "treat" not in GM.of("sw").types("log --help")


def test_explain_marks_our_defaults_in_every_game():
    gm = GM.of("sw").given(
        "character add Gus hp=9", "route add Wall --pitch '9ft condition=icy'", "climb Gus Wall 1"
    )
    assert "slick_condition=-20  our default" in gm.types("explain 4")
