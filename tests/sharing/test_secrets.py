"""What the players are told where a secret has a part."""

import re

import pytest

from tests.gm import GM
from tests.sharing.players import all_that_is_shown
from tracker.campaign import Campaign
from tracker.recap import FORMATS


def working(gm, options=""):
    entries = [
        entry
        for section in gm.json(f"recap {options}")["sessions"][0]["sections"]
        for entry in section["entries"]
    ]
    return entries[-1]["text"], *entries[-1]["working"]


@pytest.mark.parametrize("form", FORMATS)
def test_secrets_that_touch_nothing_leave_no_gap(gm, form):
    clean = GM("clean.db")
    clean.path.write_bytes(gm.path.read_bytes())
    gm.given("character add Spy --secret", "route add Hole --pitch 9 --secret", "session start Hush --secret")
    gm.given("move Spy Raven --to top", "note Psst --secret", "fatigue Spy --add 5")
    for each in gm, clean:
        each.given("rest --for 10m", "climb Bram 33 endurance=1")
    assert gm.types(f"recap --all --format {form}") == clean.types(f"recap --all --format {form}")


def test_working_that_rests_on_a_secret_is_left_out_until_it_is_revealed(gm):
    gm.given("pitons Ada 76 --secret", "rope Ada", "climb Bram 33 endurance=1")
    assert working(gm) == (
        "Bram climbs from the foot to the top.",
        "Climbing 45, rolled 33: marginal success",
        "Endurance Index 5, rolled 1: success",
    )
    assert "SV 4 + 3 for Ada's pitons (#7)" in working(gm, "--gm")[2]
    assert "helped by Ada's pitons and rope" in working(gm.when("reveal 7"))[0]


def test_secret_fatigue_and_secret_ice_are_in_no_sum(gm):
    gm.given("fatigue Bram --add 5 --secret", "route set Raven condition=icy --secret")
    gm.given("climb Bram 1 endurance=1 --mod 10:chalk")
    assert working(gm)[1] == "Climbing 45 + 10 chalk = 55, rolled 1: marginal success"
    assert gm.json("recap")["sessions"][0]["party"][1]["vitals"] == "fatigue 0"


def test_a_fall_held_by_a_secret_just_stops():
    gm = GM.of("sw").given("character add Gus hp=9", "route add Wall --pitch 60", "move Gus Wall --to top")
    gm.given("pitons Gus --secret", "fall Gus piton=1,20")
    assert working(gm) == ("Gus falls from 60 ft, and is stopped at 40 ft.",)


def test_a_secret_change_of_length_leaves_everyone_on_the_route_that_is_known():
    gm = GM.of("sw").given("character add Gus hp=9", "route add Keep --pitch '60 ledge=yes' --pitch 40")
    gm.given("route set Keep 1 length=90 --secret", "climb Gus Keep 1")
    assert working(gm)[0] == "Gus leads from the foot to the ledge at 60 ft."


def keep(*lines):
    return GM.of("sw").given(
        "character add Gus hp=9", "character add Hal hp=9", "route add Keep --pitch 40", *lines
    )


def test_a_secret_partner_who_fails_to_hold_leaves_no_trace():
    gm = keep("character add Spy hp=9 --secret", "move Spy Keep --to top", "tie Gus Spy")
    gm.given("climb Gus Keep 1 rate=20", "fall Gus partner=1 save=1 damage=4")
    assert working(gm) == (
        "Gus falls 40 ft to the foot: takes 4 damage.",
        "Gus's save against the fall: 14, rolled 1: failed",
        "Damage dice 4, rolled 4",
    )
    assert "Spy" not in all_that_is_shown(gm)
    assert gm.json("status --players")["characters"]["Gus"]["tied_to"] == []


@pytest.mark.parametrize(
    "partner",
    ["character add Spy hp=9 --secret; tie Gus Spy", "character add Spy hp=9; tie Gus Spy --secret"],
)
def test_a_fall_held_on_a_secret_rope_names_nobody(partner):
    gm = keep(*partner.split("; "), "move Spy Keep --to top", "move Gus Keep --to 30", "fall Gus partner=20")
    assert working(gm) == ("Gus slips, and is stopped.",)


def test_the_players_are_shown_no_roll_that_the_working_leaves_out():
    gm = keep("move Gus Keep --to top", "pitons Gus --secret", "fall Gus piton=3,19")
    assert "<td>" not in all_that_is_shown(gm).split("Gus falls")[-1]
    assert not re.search(r"\bpiton\b", all_that_is_shown(gm).replace('"piton', ""))


def test_a_public_rest_or_treatment_tells_nothing_of_a_secret_wound(gm):
    gm.given("injury Bram --damage 6 location=thorax shock=11 --secret", "treat Bram --by Ada 11")
    gm.given("rest --for 5d healing=11", "heal Bram --wound 1")
    assert "thorax" in gm.types("history")
    assert (
        gm.types("history --players").splitlines()[-1]
        == "The party rests for 5 d: Ada: rests 5 d; Bram: rests 5 d"
    )
    assert not any(word in all_that_is_shown(gm) for word in ("thorax", "treated", "healed", "Healing"))


def test_nobody_regains_more_than_they_were_seen_to_lose():
    gm = keep("injury Gus --damage 3 --secret", "heal Gus --hp 2", "injury Gus --damage 1", "heal Gus --hp 5")
    assert gm.types("history --players").splitlines()[-2:] == [
        "Gus is struck for 1: takes 1 damage",
        "Gus is healed: regains 1 hp",
    ]


def test_the_end_of_secret_fatigue_or_a_secret_condition_is_not_told(gm):
    before = all_that_is_shown(gm)
    gm.given("fatigue Bram --add 5 --secret", "fatigue Bram --remove 5")
    gm.given("condition Bram --add cursed --secret", "condition Bram --remove cursed")
    assert all_that_is_shown(gm) == before


def test_nothing_that_happens_on_a_secret_route_is_told():
    gm = keep("note They set out")
    before = all_that_is_shown(gm)
    gm.given(
        "route add Tunnel --pitch 60 --secret", "move Gus Tunnel --to 30", "injury Gus --damage 2 --note dart"
    )
    gm.given(
        "condition Gus --add poisoned --note dart", "route set Tunnel condition=wet", "climb Gus 1 rate=30"
    )
    assert all_that_is_shown(gm) == before


def test_a_note_that_may_speak_of_a_secret_is_withheld(gm):
    gm.given('character add "Grey Ghost" --secret', "route add Hole --pitch 9 --secret")
    gm.given("rest Ada grey --for 1m --note 'Both doze'", "rest --for 1m --note 'The Ghost watches'")
    gm.given("climb ada,grey Raven --down 11,11 endurance=1,1 --note 'One is followed'")
    gm.given("fall Bram --cause 'a push from the hole'", "rest Bram --for 1m --note 'A ghostly wind'")
    gm.given("contest 5 --reason 'Ghost did it'", "contest 6 --by grey --reason unfair")
    shown = all_that_is_shown(gm)
    assert not any(word in shown for word in ("doze", "Ghost", "followed", "push", "unfair", "someone"))
    assert "A ghostly wind" in shown


def test_a_secret_name_that_a_public_one_shares_withholds_nothing(gm):
    gm.given('character add "Raven King" --secret', "rest --for 1m --note 'Under Raven Crag'")
    assert "Under Raven Crag" in gm.types("recap")


def test_a_secret_characters_time_and_work_leave_the_partys_clock_alone(gm):
    gm.given("character add Spy --secret", "move Spy Raven --to top", "rest Spy --for 3d", "rope Spy")
    gm.given("climb Bram 11 endurance=1", "session start")
    assert gm.json("status")["clock"] == gm.json("status --players")["clock"] == 60


def test_waiting_for_secret_pitons_leaves_the_players_clock_alone(gm):
    gm.given("pitons Ada 76 --secret", "climb Bram 33 endurance=1")
    assert (gm["Bram"].clock, gm.json("status --players")["clock"]) == (21 * 60, 60)


def test_taking_out_a_secret_aid_is_not_told_unless_it_had_replaced_a_known_one(gm):
    gm.given("rope Ada --secret", "remove Ada rope")
    assert "rope" not in gm.types("history --players")
    gm.given("rope Ada", "rope Ada --knotted --secret", "remove Ada rope")
    assert not gm.json("status --players")["routes"]["Raven Crag"]["pitches"][0]["rope"]


def test_a_ruling_kept_as_played_tells_nothing_of_the_secret_that_it_rested_on(gm):
    gm.given("pitons Ada 76 --secret", "climb Bram 33 endurance=1", "undo 7 --keep --yes")
    assert not any("pitons" in line or "kept" in line for line in working(gm))
    assert "kept" not in all_that_is_shown(gm)


def test_an_undone_ruling_that_was_contested_tells_no_secret(gm):
    gm.given("character add Spy --secret", "route add Hole --pitch 9 --secret", "move Spy Raven --to top")
    gm.given("move Ada Hole --to top", "contest 9", "contest 10", "undo 8 --yes", "undo 7 --yes")
    assert gm.json("recap")["sessions"][0]["disputes"] == []


def test_the_gm_can_see_what_the_players_see(gm):
    gm.given("character add Spy --secret", "fatigue Bram --add 5 --secret", "fatigue Ada --add 10")
    assert "Spy [secret]" in gm.types("status")
    assert {name: each["fatigue"] for name, each in gm.json("status --players")["characters"].items()} == {
        "Ada": 10,
        "Bram": 0,
    }
    assert gm.types("history --players --who ada").splitlines()[-1] == "Ada tires: +10 windedness"
    assert "no character called 'Spy'" in gm.refused("history --players --who Spy")


def test_revealing_a_ruling_that_stays_hidden_says_why(gm):
    gm.given("character add Spy --secret", "route add Hole --pitch 9 --secret")
    gm.given(
        "fatigue Spy --add 5 --secret",
        "move Ada Hole --to top --secret",
        "rest Bram --for 1m --note Spy --secret",
    )
    assert "still can't see it: Spy is secret." in gm.types("reveal 9")
    assert "it happens on Hole, which is secret." in gm.types("reveal 10")
    assert "can't see its note, which may speak of Spy." in gm.types("reveal 11")
    assert "can't see" not in gm.types("reveal spy")


def test_an_event_that_says_nothing_of_what_it_refers_to_is_not_told(gm, monkeypatch):
    monkeypatch.setattr("tracker.campaign.secrecy.General", type("Other", (), {}))
    assert "Dusk" not in gm.given("character add Spy --secret", "note Dusk").types("history --players")


def test_what_is_public_is_still_told_beside_a_secret(gm):
    gm.given(
        "character add 'The Old Al' --secret", "character add Cat", "route add Gully --pitch 9", "note Dusk"
    )
    gm.given(
        "rope Ada", "remove Ada rope", "injury Ada --damage 7 location=left-forearm", "treat Ada --by Bram 3"
    )
    gm.given("fall Bram --cause 'The old rope, et Al'", "contest 5 --reason 'Too high'")
    assert gm.types("history --players").splitlines()[-8:] == [
        line.partition(" ")[2] for line in gm.types("history").splitlines()[-8:]
    ]
    assert "Too high" in gm.types("status --players")


def test_a_secret_physician_or_objector_is_left_out(gm):
    gm.given(
        "character add Spy --secret", "injury Ada --damage 7 location=left-forearm", "treat Ada --by Spy 3"
    )
    gm.given("contest 5 --by Spy --reason unfair")
    assert gm.types("history --players").splitlines()[-1].startswith("Ada is treated: ")
    assert "unfair" not in all_that_is_shown(gm)


def test_a_lapsed_ruling_gives_the_players_no_reason(gm):
    gm.given("move Ada --to top", "rope Ada", "contest 8", "move Ada --to 10 --before 8 --secret --yes")
    with Campaign.open(gm.path) as campaign:
        assert [(ruling.standing, ruling.lapse) for ruling, _ in campaign.objections(players=True)] == [
            ("lapsed", "")
        ]


def test_a_move_on_a_secretly_longer_pitch_is_told_as_far_as_it_went(gm):
    gm.given("route set Raven length=90 --secret", "move Bram --to 25")
    assert gm.json("status --players")["characters"]["Bram"]["along"] == gm["Bram"].along == 25


def test_a_kept_ruling_tells_nothing_of_an_undone_secret_while_another_stands(gm):
    gm.given("character add Spy --secret", "pitons Ada 76 --secret", "climb Bram 33 endurance=1")
    assert not any("pitons" in line for line in working(gm.when("undo 8 --keep --yes")))


def test_someone_on_a_secret_route_is_seen_to_change_their_sheet_and_to_come_back(gm):
    gm.given("route add Hole --pitch 9 --secret", "move Ada Hole --to top", "character set Ada climbing=70")
    gm.given("move Ada Raven --to foot")
    assert gm.types("history --players").splitlines()[-2:] == [
        "Ada's sheet changes: climbing=70",
        "Ada moves to the foot of Raven Crag: now at 0 ft",
    ]


def test_a_modifier_that_names_a_secret_loses_its_label(gm):
    gm.given("character add Zorblax --secret", 'climb Bram 33 endurance=1 --mod "5:Zorblax\'s advice"')
    assert working(gm)[1] == "Climbing 45 + 5 = 50, rolled 33: marginal success"
    assert "Zorblax" not in all_that_is_shown(gm)


@pytest.mark.parametrize(
    "line", ["note zorblax nods", "session start Zorblax", "condition Ada --add 'Zorblax mark'"]
)
def test_the_gm_is_warned_when_their_own_public_words_name_a_secret(gm, line):
    assert "Zorblax is secret: amend 8 --secret" in gm.given("character add Zorblax --secret").types(line)
