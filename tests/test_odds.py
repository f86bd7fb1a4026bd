"""The odds are exact, and agree with what playing gives."""

import math
from collections import Counter
from itertools import takewhile

import pytest
from msgspec.structs import astuple

from tests.gm import GM
from tracker.campaign import Campaign
from tracker.campaign.dice import RulingDice
from tracker.campaign.input.options import build
from tracker.model.dice import Die
from tracker.model.events import Worked
from tracker.model.judging import judge
from tracker.model.movements import Attempted, FallHeld, Fell
from tracker.odds import branching, forms
from tracker.odds.branching import totals
from tracker.rules import BUILT_IN, ruleset_named
from tracker.rules.shared.climbing import Climb
from tracker.testing import Play, given

LIZARD = "dx=13 climbing=13 lizard_climb=12 waive_prerequisites=yes"
CLIMBS = [
    (
        "sohl",
        "climbing=72 encumbrance=2",
        ["40 holds=plentiful ledge=yes", "70 angle=50", "30 condition=wet"],
        {},
    ),
    (
        "sohl",
        "climbing=45 strength=14",
        ["30 easy=yes", "50 surface=knotted-rope"],
        {"down": True, "push": True},
    ),
    ("sw", "hp=9 class=thief", ["30", "30 holds=none", "30 overhangs=occasional"], {}),
    ("sw", "hp=9 strength=17", ["30 condition=wet", "30"], {"gear": True}),
    ("gurps", LIZARD, ["30", "20 surface=rope", "20 surface=stone"], {}),
    ("sohl", "climbing=82 survival=60", ["40 holds=none ledge=yes", "30"], {"lead": True}),
    ("sw", "hp=9", ["30 holds=none", "20 surface=ladder", "30"], {"lead": True}),
    ("gurps", "climbing=13", ["70", "30 holds=none"], {"lead": True}),
    ("sohl", "climbing=58 armour=3 encumbrance=3", ["25 ledge=yes", "60 angle=50"], {"until": "70ft"}),
    ("sw", "hp=9", ["30 ledge=yes", "40"], {"until": "ledge"}),
    ("gurps", "climbing=15 fp=1 hp=3", ["900"], {"fast": True}),
]


def climber(game, sheet, *pitches):
    route = "route add Wall " + " ".join(f"--pitch '{pitch}'" for pitch in pitches)
    return GM.of(game).given(f"character add Ada {sheet}", route)


def route_odds(gm, options=""):
    return gm.json(f"odds Ada Wall {options}")["route"]


def was_hurt(scene, after, events):
    """By the fall, and not by the effort before it."""
    before = scene.state.copy()
    for event in takewhile(lambda event: not isinstance(event, Fell), events):
        event.apply(before)
    return scene.ruleset.injuries(before.characters[2]) != scene.ruleset.injuries(after.characters[2])


@pytest.mark.parametrize(("game", "sheet", "pitches", "options"), CLIMBS)
def test_the_odds_match_played_climbs(game, sheet, pitches, options):
    with Campaign.open(climber(game, sheet, *pitches).path) as campaign:
        odds, scene = campaign.odds("Ada", "Wall", **options).chances.route, campaign.scene()
    climb = build(
        scene.ruleset.actions["log climb"],
        {"who": "Ada", "route": "Wall", "until_done": True, **options},
        scene,
    )
    endings, seconds, plays = Counter(), 0, 2000
    for number in range(plays):
        verdict, after = judge(climb, scene, RulingDice("seed", number), number)
        events = verdict.events
        endings["hurt"] += any(isinstance(each, Fell) for each in events) and was_hurt(scene, after, events)
        attempts = [event for event in events if isinstance(event, Attempted)]
        seconds += sum(event.seconds for event in events if isinstance(event, Worked))
        finished = attempts[-1].end == climb.goal(scene.route(3), 0)
        endings[
            "fall"
            if any(isinstance(each, Fell | FallHeld) for each in events)
            else "top"
            if finished
            else "stuck"
        ] += 1
        seconds += sum(attempt.seconds for attempt in attempts)
    for ending in "top", "fall", "stuck", "hurt":
        chance = getattr(odds, ending)
        assert endings[ending] / plays == pytest.approx(
            chance, abs=4 * math.sqrt(chance * (1 - chance) / plays)
        )
    assert seconds / plays == pytest.approx(odds.seconds, rel=0.06)


@pytest.mark.parametrize(("game", "sheet", "pitches", "options"), CLIMBS)
def test_the_short_cuts_change_nothing(game, sheet, pitches, options, monkeypatch):
    with Campaign.open(climber(game, sheet, *pitches).path) as campaign:
        quick = campaign.odds("Ada", "Wall", False, **options).chances.route
        kind = campaign.ruleset.actions["log climb"]
        monkeypatch.setattr(kind, "is_same_anywhere", Climb.is_same_anywhere)
        monkeypatch.setattr(kind, "fatigue_limit", lambda *_: 100 if game == "sohl" else math.inf)
        monkeypatch.setattr(forms, "BUDGET", 10**9)
        slow = campaign.odds("Ada", "Wall", False, **options).chances.route
    assert astuple(slow) == pytest.approx(astuple(quick), abs=1e-6)
    assert quick.top + quick.fall + quick.stuck == pytest.approx(1, abs=1e-9)


def test_dice_totals():
    assert dict(totals(3, 6))[10] == 27 / 216


def test_one_attempt_is_worked_out_exactly():
    assert climber("sohl", "climbing=62 agility=12", "100").json("odds Ada Wall")["next"] == {
        "advance": 0.62,
        "fall": pytest.approx(0.04 * 0.4 + 0.04 * 0.5),
        "hurt": pytest.approx((0.04 * 0.4 + 0.04 * 0.5) * 0.4),  # one die, unless she lands well
    }


def test_stuck_is_giving_up_or_a_pitch_that_cannot_be_tried():
    gm = climber("sohl", "climbing=50", "10 easy=yes")
    assert route_odds(gm.given("rules set easy_fatigue=0"))["stuck"] == pytest.approx(0.5**5)
    assert route_odds(gm.given("rules set give_up=2"))["stuck"] == pytest.approx(0.5**2)
    clinging = route_odds(climber("gurps", LIZARD, "30"), "--cling --mod 9")
    assert clinging["stuck"] == pytest.approx(212 / 216, abs=1e-9)
    gm = climber("sw", "hp=9", "30", "30 holds=none")
    assert (route_odds(gm)["stuck"], route_odds(gm)["top"]) == (0.4, 0)
    assert "only a thief can" in gm.types("odds Ada Wall")


def test_the_alternatives_are_what_really_doing_them_would_give():
    gm = climber("sohl", "climbing=62 survival=71 encumbrance=5", "60").given("fatigue Ada --add 10")
    offered = gm.json("odds Ada Wall")["alternatives"]
    for name, lines, options in [
        ("with a rope", ["move Ada Wall --to top", "rope Ada"], ""),
        ("with pitons at +3 (Ada's likeliest)", ["move Ada Wall --to top", "pitons Ada 11"], ""),
        ("up the rope itself", ["move Ada Wall --to top", "rope Ada"], "--rope"),
        ("after ten minutes' rest", ["rest --for 10m"], ""),
        ("without armour or load", ["character set Ada encumbrance=0"], ""),
    ]:
        gm.given(*lines, "move Ada Wall --to foot")
        assert route_odds(gm, options) == offered.pop(name)["route"]
        gm.given(*["undo"] * (len(lines) + 1))
    assert offered == {}


def test_what_a_fall_would_do():
    gm = climber("sw", "hp=6", "30").given("move Ada Wall --to 10")
    here, top, roped = gm.json("odds Ada")["falls"]
    assert here["outcomes"] == pytest.approx({"hurt": 0.65, "unhurt": 0.35, "unconscious": 0.65 / 6})
    assert (here["damage"], top["distance"], roped["outcomes"]["held"]) == (
        pytest.approx(0.65 * 3.5),
        30,
        0.35,
    )


def test_a_sohl_fall_is_told_by_severity():
    here = climber("sohl", "armour=1", "30").given("move Ada Wall --to 10").json("odds Ada")["falls"][0]
    assert [here["outcomes"][key] for key in ("unhurt", "M1", "S2")] == pytest.approx(
        [0.5 + 1 / 12, 4 / 12, 1 / 12]
    )


def test_several_names_show_who_should_lead_and_nothing_is_stored(gm):
    before = gm.given("move Ada --to foot").path.read_bytes()
    assert "Ada should lead.\n" in gm.types("odds bram ada raven crag")
    assert list(gm.json("odds bram,ada")["party"]) == ["Ada", "Bram"]
    assert gm.path.read_bytes() == before


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("odds", "needs WHO"),
        ("odds Bram 33", "no rolls"),
        ("odds Bram Ravn", "Did you mean"),
        ("odds Ada", "at the top"),
    ],
)
def test_mistakes(gm, line, cause):
    assert cause in gm.refused(line)


@pytest.mark.parametrize("game", BUILT_IN)
def test_the_chance_that_a_belayer_holds_matches_play(game):
    sheet = ruleset_named(game).sheet_example
    gm = climber(game, sheet, "100").given(f"character add Bram {sheet}", "move Ada Wall --to 45")
    gm.given("found Wall pitons", "move Bram Wall --to foot", "tie Ada Bram")
    with Campaign.open(gm.path) as campaign:
        chance, scene = campaign.odds("Ada").falls[0].outcomes["held"], campaign.scene()
    held, plays = 0, 1000
    for seed in range(plays):
        (play := Play(game, f"seed {seed}")).scene = scene
        held += play.when("fall Ada")["Ada"].stance == "hanging"
    assert held / plays == pytest.approx(chance, abs=4 * math.sqrt(chance * (1 - chance) / plays))


def test_a_short_rope_or_a_light_pack_leaves_a_leader_stuck():
    gm = climber("sw", "hp=9 class=thief", "30", "30").given("character add Bram hp=9", "gear Ada pitons=5")
    assert route_odds(gm, "--lead")["stuck"] == 1
    assert route_odds(gm.given("gear Ada pitons=6"), "--lead")["top"] == 1
    assert "no rope left" in gm.given("tie Ada Bram --length 50").json("odds Ada Wall --lead")["obstacle"]


def test_the_plan_is_what_the_leader_could_really_leave_from_the_packs():
    gm = climber("sw", "hp=9 class=thief", "30 ledge=yes", "40", "20")
    gm.given(
        "character add Bram hp=9",
        "character add Imp hp=2 npc=yes",
        "gear Ada pitons=2",
        "gear Bram rope=50ft",
    )
    plan = gm.json("odds party Wall")
    assert (plan["leader"], list(plan["followers"])) == ("Ada", ["Bram"])
    assert [(each["kind"], each["pitch"]) for each in plan["leaves"]] == [
        ("rope", 1),
        ("rope", 3),
        ("pitons", 3),
    ]
    assert "Once Ada has left rope on pitches 1 and 3, and pitons on pitch 3" in gm.types("odds party Wall")
    gm.given("give Bram --to Ada rope=50ft", "move Ada Wall --to 30", "rope Ada", "move Ada --to top")
    assert (
        gm.given("rope Ada", "pitons Ada").json("odds Bram Wall")["route"]
        == plan["followers"]["Bram"]["route"]
    )


def test_the_plan_leads_with_pitons_where_nothing_else_would_do():
    gm = climber("sw", "hp=9 strength=17", "30 holds=none").given("character add Bram hp=9")
    assert "Ada, with --lead" in gm.types("odds party Wall")


def test_no_alternative_repeats_what_is_there():
    gm = climber("sohl", "climbing=62 survival=90", "60").given("found Wall rope", "found Wall pitons")
    assert list(gm.json("odds Ada Wall")["alternatives"]) == ["up the rope itself"]


@pytest.mark.parametrize("game", BUILT_IN)
@pytest.mark.parametrize("lead", [False, True])
def test_the_chance_of_harm_on_a_belay_matches_play(game, lead):
    sheet = ruleset_named(game).sheet_example
    gm = climber(game, sheet, "70", "30 traverse=yes").given(
        f"character add Bram {sheet}", "tie Ada Bram --length 90"
    )
    gm.given(*["found Wall pitons --pitch 1"] * (not lead))
    with Campaign.open(gm.path) as campaign:
        chance, scene = campaign.odds("Ada", "Wall", False, lead=lead).chances.route.hurt, campaign.scene()
    hurt, plays = 0, 1500
    for seed in range(plays):
        (play := Play(game, f"seed {seed}")).scene = scene
        hurt += bool(play.when(f"climb Ada Wall --until-done{' --lead' * lead}")["Ada"].injuries)
    assert hurt / plays == pytest.approx(chance, abs=4 * math.sqrt(chance * (1 - chance) / plays))


@pytest.mark.parametrize("game", BUILT_IN)
def test_the_longest_route_is_answered_or_refused(game):
    result = climber(game, ruleset_named(game).sheet_example, "100000", "100000").tries(
        "odds Ada Wall --lead"
    )
    assert "as things are" in result.stdout or "too many ways" in result.stderr


def test_someone_who_cannot_set_out_has_no_chance():
    gm = climber("sohl", "climbing=50", "30").given("character add Bram", "route add Tor --pitch 30")
    gm.given("tie Ada,Bram --length 50", "move Bram Tor --to foot")
    assert route_odds(gm)["stuck"] == 1
    assert "Ada is tied to Bram" in gm.types("odds Ada Wall")
    gm.given("untie Ada", "condition Ada --add unconscious")
    assert (route_odds(gm)["stuck"], route_odds(gm)["hurt"]) == (1, 0)


def test_a_partner_who_is_pulled_off_may_have_a_partner_too():
    gm = climber("sw", "hp=9", "60").given("character add Bram hp=9", "character add Cat hp=9")
    gm.given("tie Ada Bram", "tie Bram Cat", "move Bram Wall --to 50", "move Ada Wall --to 20")
    assert 0 < route_odds(gm)["hurt"] < route_odds(gm)["fall"]
    assert "held" in gm.types("odds Ada Wall")


def test_a_path_is_left_once_its_chance_is_nothing():
    def until_a_six(table):
        while not table.roll(Die("d", sides=6), table.character(2), lambda roll: roll == 6, "")[1]:
            pass

    scene = given("sw", "character add Ada hp=9").scene
    ways = list(branching.branches(scene, until_a_six, branching.Budget(10**6)))
    assert sum(chance for chance, _ in ways) == pytest.approx(1, abs=1e-12)
