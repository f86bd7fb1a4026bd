"""Nothing secret reaches the players, in any format."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests import sessions
from tests.gm import GM
from tracker.campaign import ledger
from tracker.recap import FORMATS
from tracker.rules import GAMES

MARK = "Xyzzy"
SECRETS = [
    f"note {MARK} --secret",
    f"session start {MARK} --secret",
    f"condition {{who}} --add {MARK} --secret",
    f"condition {{who}} --remove {MARK}",
    f"climb {{who}} Crag --mod 1:{MARK} --note {MARK} --secret",
    f"fall {{who}} --distance 10 --cause {MARK} --secret",
    f"climb {{who}} {MARK}-wall --note {MARK}",
    f"climb {MARK} Crag --note {MARK}",
    f"move {MARK} Crag --to 30",
    f"pitons {MARK}",
    f"rope {MARK}",
    f"tie {MARK} {{who}} --note {MARK}",
    f"haul {{who}} --by {MARK} --note {MARK}",
    f"rest {MARK} {{who}} --for 1h --note {MARK}",
    f"contest 7 --by {MARK} --reason {MARK}",
    f"contest 8 --reason {MARK}",
    "route set Crag 1 condition=slimy --secret",
    "rope {who} --knotted --secret",
]


def working(gm, options=""):
    entries = [
        entry
        for section in gm.json(f"recap {options}")["sessions"][0]["sections"]
        for entry in section["entries"]
    ]
    return entries[-1]["text"], *entries[-1]["working"]


@pytest.mark.parametrize("game", GAMES)
@given(data=st.data())
def test_planted_secrets_are_in_no_players_recap(game, monkeypatch, data):
    monkeypatch.setattr(ledger, "CHECKPOINT_EVERY", 4)
    gm = GM.of(game, dice="roll").given(
        *sessions.opening(game),
        "note public",
        f"character add {MARK} {sessions.SHEETS[game][0]} --secret",
        f"route add {MARK}-wall --pitch 20 --secret",
        *(f"move {MARK} Crag --to 30", f"pitons {MARK}"),
    )
    secrets = st.builds(str.format, st.sampled_from(SECRETS), who=st.sampled_from(sessions.NAMES))
    for line in data.draw(st.lists(sessions.lines(game) | secrets, min_size=15, max_size=40)):
        gm.tries(line)
    for form in FORMATS:
        assert MARK in gm.types(f"recap --all --gm --format {form}")
        told = gm.types(f"recap --all --format {form}").split("</style>")[-1]
        assert not re.search(f"(?i){MARK}|slimy|knotted|secret|someone|(?<!&)#\\d", told)
    assert gm.json("recap")["sessions"] == gm.json("recap --all")["sessions"][-1:]


@pytest.mark.parametrize("form", FORMATS)
def test_secrets_that_touch_nothing_leave_no_gap(gm, form):
    clean = GM("clean.db")
    clean.path.write_bytes(gm.path.read_bytes())
    gm.given("character add Spy --secret", "route add Hole --pitch 9 --secret", "session start Hush --secret")
    gm.given("move Spy Raven --to top", "note Psst --secret", "fatigue Spy --add 5")
    for each in gm, clean:
        each.given("rest --for 10m", "climb Bram 33 endurance=1")
    assert gm.types(f"recap --all --format {form}") == clean.types(f"recap --all --format {form}")


def test_a_modifier_from_a_secret_has_no_name_until_it_is_revealed(gm):
    gm.given("pitons Ada 76 --secret", "rope Ada", "climb Bram 33 endurance=1")
    assert working(gm)[0:3:2] == (
        "Bram climbs from the foot to the top, helped by Ada's rope.",
        "SV 4 + 2 for Ada's rope + 3 = 9",
    )
    assert "SV 4 + 3 for Ada's pitons (#7)" in working(gm, "--gm")[2]
    assert "helped by Ada's pitons and rope" in working(gm.when("reveal 7"))[0]


def test_secret_fatigue_and_secret_ice_are_unnamed_and_the_gms_own_modifier_is_not(gm):
    gm.given("fatigue Bram --add 5 --secret", "route set Raven condition=icy --secret")
    gm.given("climb Bram 1 endurance=1 --mod 10:chalk")
    assert working(gm)[1] == "Climbing 45 + 10 chalk − 25 = 30, rolled 1: marginal success"
    assert gm.json("recap")["sessions"][0]["party"][1]["vitals"] == "fatigue 0"


def test_a_fall_held_by_a_secret_just_stops():
    gm = GM.of("sw").given("character add Gus hp=9", "route add Wall --pitch 60", "move Gus Wall --to top")
    gm.given("pitons Gus --secret", "fall Gus piton=1,20")
    assert working(gm) == ("Gus falls from 60 ft, and is stopped at 40 ft.",)


def test_a_secret_change_of_length_leaves_everyone_on_the_route_that_is_known():
    gm = GM.of("sw").given("character add Gus hp=9", "route add Keep --pitch '60 ledge=yes' --pitch 40")
    gm.given("route set Keep 1 length=90 --secret", "climb Gus Keep 1")
    assert working(gm)[0] == "Gus leads from the foot to the ledge at 60 ft."


def test_a_secret_partner_hides_only_the_working_of_a_fall():
    gm = GM.of("sw").given(
        "character add Gus hp=9", "character add Spy hp=9 --secret", "route add Keep --pitch 40"
    )
    gm.given("move Spy Keep --to top", "tie Gus Spy", "climb Gus Keep 1 rate=20")
    assert working(gm)[1] == "Chance 40, rolled 1: success"
    assert working(gm.when("fall Gus partner=1 save=1 damage=4")) == (
        "Gus falls 40 ft to the foot: takes 4 damage.",
    )
