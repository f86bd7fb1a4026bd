"""The story that a recap opens with: what it chooses, and how it says it."""

import re
from pathlib import Path

import pytest

from tests.gm import GM
from tracker.model.game import Game
from tracker.plugin import HitPointRuleset
from tracker.recap import FORMATS
from tracker.rules import BUILT_IN

EVENINGS = Path(__file__).with_name("evenings")
SIX = ["Ada", "Bram", "Cat", "Dara", "Eoin", "Fen"]
KEEP = "route add Keep --pitch '40 ledge=yes' --pitch 40"
GAP = "route add Gap --pitch '20 traverse=yes drop=100'"


def evening(game):
    """A whole messy session. LAST in a line is the newest ruling."""
    gm = GM.of(game, dice="roll")
    for line in (EVENINGS / f"{game}.txt").read_text(encoding="utf-8").splitlines():
        gm.types(line.replace("LAST", str(gm.sql("SELECT max(ruling) FROM revisions")[0][0])))
    return gm


def party(count, *lines):
    return GM.of("sw").given(
        *[f"character add {name} hp=20 strength=12" for name in SIX[:count]], KEEP, GAP, *lines
    )


def passages(gm, options=""):
    story = gm.json(f"recap {options}")["sessions"][-1]["story"]
    return [(each["heading"], " ".join(each["paragraphs"])) for each in story]


def told(gm, options=""):
    return " ".join(text for _, text in passages(gm, options))


def now(gm, options=""):
    return gm.json(f"recap {options}")["sessions"][-1]["now"]


@pytest.mark.parametrize("game", BUILT_IN)
def test_a_messy_evening_is_short_and_reads_as_it_did_when_it_was_last_read(frozen, game):
    gm = evening(game)
    recap = gm.types("recap")
    assert gm.sql("SELECT max(ruling) FROM revisions")[0][0] >= 60
    assert len(recap.split()) < 450
    assert not re.search(r"\w=\w|\b[MSG][1-5]\b|extended-shock|pitch \d|#\d", recap)
    assert recap == (EVENINGS / f"{game}.md").read_text(encoding="utf-8")


def test_it_follows_the_party_from_place_to_place_and_into_town(frozen):
    gm = party(2, "move Ada,Bram Keep --to top", "climb Bram Gap 99 height=1 save=1 damage=50")
    gm.given("climb Ada Keep --down --until foot 1,1", "rest --for 14d", "note 'A wake is held.'")
    assert passages(gm) == [
        ("Keep", "Ada and Bram arrived at the top."),
        ("Gap", "Bram fell 100 ft into the chasm and died."),
        ("Keep", "Ada climbed down to the foot."),
        ("Afterwards", "Ada rested for 14 days. A wake is held."),
    ]
    assert now(gm) == "Bram lies dead at the bottom of the chasm under Gap."
    assert now(gm.when("session start")) == ""


def test_like_deeds_are_one_and_a_ledge_on_the_way_goes_unsaid(frozen):
    gm = party(6, "move party Keep --to foot", "climb party 1,1,1,1,1,1", "climb party 1,1,1,1,1,1")
    assert told(gm) == "The party climbed to the top, Ada first."
    gm.given("rope Ada --pitch 1-2", *[f"abseil {name} --until foot 1,1" for name in SIX[1:]])
    assert told(gm).endswith("All but Ada abseiled to the foot.")


def test_a_leader_is_followed_and_a_load_is_hauled(frozen):
    gm = party(
        5, "climb Ada Keep --lead 1", "rope Ada", "climb Bram,Cat,Dara Keep 1,1,1", "haul Eoin --by Ada"
    )
    assert told(gm) == (
        "Ada led the way to the ledge at 40 ft, fixing a rope; all but Eoin followed."
        " Eoin was hauled there by Ada."
    )


def test_a_failure_reaches_nowhere_and_a_crossing_has_no_top(frozen):
    gm = party(1, "climb Ada Keep 99 height=4 save=1 damage=11", "climb Ada Gap 1")
    assert told(gm) == (
        "Ada slipped just short of the ledge at 40 ft, fell 40 ft to the foot and was badly hurt."
        " Ada crossed to the far side."
    )


def test_turning_back_is_told_but_coming_down_from_the_top_is_not_that(frozen):
    gm = party(2, "climb Ada Keep 1", "climb Ada --down 1", "climb Bram Keep --until top 1,1")
    assert told(gm.when("climb Bram --until foot 1,1")) == (
        "Ada climbed to the ledge at 40 ft, then turned back and climbed down to the foot."
        " Bram climbed to the top, then climbed down to the foot."
    )


def test_repeated_holds_are_counted_and_a_cut_comes_before_its_falls(frozen):
    gm = party(3, "move Ada Keep --to 40", "rope Ada")
    gm.given(*[f"climb {name} Keep 99 height=1 rope=20" for name in ("Bram", "Cat", "Cat")])
    gm.given("climb Bram --rope --until 20 1", "cut Keep save=20 damage=1")
    assert told(gm).endswith(
        "Bram and Cat slipped and were held by the rope (Cat twice)."
        " The rope was cut. Bram fell 20 ft to the foot and was slightly hurt."
    )


def test_a_rescue_from_a_chasm_names_the_rescuer_and_the_side(frozen):
    gm = party(
        2, "move Ada Gap --to far", "climb Bram Gap 99 height=1 save=1 damage=20", "rope Ada 'Gap chasm'"
    )
    assert told(gm.when("haul Bram 'Gap chasm' --by Ada", "heal Bram --hp 5")).endswith(
        "Bram fell 100 ft into the chasm, was badly hurt and lost consciousness."
        " Ada let a rope down into the chasm. Bram was hauled out of the chasm on the far side by Ada,"
        " then was healed and came round."
    )
    assert gm.json("recap")["sessions"][0]["left"] == {"Gap": "a rope"}


def test_each_death_in_one_ruling_is_told(frozen):
    gm = party(3, "move Ada Keep --to 40", "rope Ada", "climb Bram,Cat Keep --rope --until 30 1,1")
    gm.given("injury Bram,Cat --damage 18 --no-fall", "cut Keep save=1,1 damage=18,18")
    assert told(gm).endswith("The rope was cut. Bram and Cat fell 30 ft to the foot and died.")


def test_a_split_party_shares_one_passage(frozen):
    gm = party(2, "route add Well --pitch '40 ledge=yes' --pitch 40", "climb Ada Keep 1", "climb Bram Well 1")
    assert passages(gm.when("note Dusk", "climb Ada 1", "climb Bram 1")) == [
        (
            "Keep and Well",
            "On Keep, Ada climbed to the ledge at 40 ft. On Well, Bram climbed to the ledge at 40 ft. Dusk."
            " On Keep, Ada climbed to the top. On Well, Bram climbed to the top.",
        )
    ]


@pytest.mark.parametrize(
    ("lines", "story"),
    [
        (
            ["gear Ada rope=50", "character set Ada level=2", "fall Ada --distance 0 --secret"],
            "There is nothing to tell.",
        ),
        (
            ["weather --mod -5:dark --for 1h", "rest --for 2h"],
            "Darkness fell. Ada and Bram rested for two hours. The darkness lifted.",
        ),
        (
            ["weather wet", "weather wet --mod -5:wind", "weather clear"],
            "The weather turned wet. The wind rose. The weather cleared.",
        ),
        (["rest --for 1h", "rest --for 30m"], "Ada and Bram rested for an hour and 30 minutes."),
        (
            ["condition Ada --add on-fire", "condition Bram --add palsy"],
            "Ada was on fire. Bram gained the condition “palsy”.",
        ),
        (
            ["condition Ada --add on-fire", "condition Ada --remove on-fire"],
            "Ada was on fire for a time.",
        ),
        (
            ["condition Ada --add palsy", "condition Ada --remove palsy"],
            "Ada had the condition “palsy” for a time.",
        ),
        (
            ["injury Ada --damage 30", "condition Ada --remove dead"],
            "Ada died. Ada was brought back to life.",
        ),
        (
            ["injury Ada --damage 1", "character rename Ada Ida", "injury Ida --damage 5 --cause 'a bat'"],
            "Ada was slightly hurt, then became known as Ida. Ida was struck by a bat and hurt.",
        ),
        (
            ["note Dawn", "character add Cat hp=1", "character retire Bram"],
            "Dawn. Cat joined the party. Bram left the party.",
        ),
        (
            ["move Ada Keep --to top", "route extend Keep --pitch 30", "climb Ada 1"],
            "Ada arrived at the top. Keep turned out to go on for another 30 ft. Ada climbed to the top.",
        ),
        (
            ["move Ada,Bram Keep --to foot", "leave Ada,Bram", "note Supper"],
            "Ada and Bram left Keep. Supper.",
        ),
    ],
)
def test_what_happens_around_the_climbing(frozen, lines, story):
    assert told(party(2, *lines)) == story


def test_what_falls_due_is_told_in_the_games_own_words(frozen):
    gm = GM.of("sohl", dice="roll").given(
        "character add Ada", "injury Ada --damage 20 location=left-calf shock=5"
    )
    assert now(gm) == "Ada is bleeding and has an untreated grievous wound to the left calf."
    assert told(gm.when("rest --for 20m blood=100,100 --yes")) == (
        "Ada took a grievous wound to the left calf and began to bleed. Ada lost more blood and died."
    )


def test_a_game_with_no_words_of_its_own_is_still_told(frozen, monkeypatch):
    for method in "recount", "describe":
        monkeypatch.setattr(HitPointRuleset, method, getattr(Game, method))
    gm = party(1, "injury Ada --damage 15")
    assert (told(gm), now(gm)) == ("Ada was hurt.", "Ada is badly hurt.")


def test_a_plug_in_game_has_its_own_words(frozen):
    gm = GM.of("srd5").given("character add Ada hp=20", "condition Ada --add grappled", "fatigue Ada --add 2")
    assert told(gm.when("condition Ada --remove grappled")) == "Ada was grappled, then broke free."
    assert now(gm) == "Ada has 2 levels of exhaustion."


@pytest.mark.parametrize("form", FORMATS)
def test_the_players_get_only_a_word_for_an_npcs_health(frozen, form):
    gm = party(
        1, "character add Chief hp=317 npc=yes", "move Chief Keep --to top", "injury Chief --damage 199"
    )
    shown = gm.types(f"recap --all --full --format {form}").split("</style>")[-1]
    assert "badly hurt" in shown
    assert not re.search(r"\b(317|199|118)\b", re.sub("<svg.*?</svg>", "", shown, flags=re.DOTALL))
    assert "118" in gm.types(f"recap --gm --format {form}")


def test_the_gm_is_told_which_sentences_are_secret(frozen):
    gm = party(2, "climb Ada Keep 1", "climb Bram Keep 1 --secret")
    assert told(gm) == "Ada climbed to the ledge at 40 ft."
    assert told(gm, "--gm") == "Ada climbed to the ledge at 40 ft. Bram climbed to the ledge (secret)."


def test_each_ending_of_a_dispute_is_said_plainly(frozen):
    gm = party(2, "climb Ada Keep 1", "injury Bram --damage 3", "weather wet", "climb Bram Keep 1")
    gm.given(
        "contest 6 --by Bram --reason 'Too easy'", "contest 6 --by Ada", "uphold 6 --reason 'It is a ladder'"
    )
    gm.given("contest 7 --by Bram", "amend 7 --damage 2 --yes", "contest 8", "undo 8 --yes", "contest 9")
    assert [each["text"] for each in gm.json("recap")["sessions"][0]["disputes"]] == [
        "Bram objected to Ada's climb (“Too easy”). Ada objected too. The ruling stood: “It is a ladder.”",
        "Bram objected to the injury. The ruling was changed.",
        "There was an objection to the weather. The ruling was taken back.",
        "There was an objection to Bram's climb. It is not settled yet.",
    ]


def test_every_session_comes_after_the_campaign_so_far(frozen):
    gm = party(3, "climb Ada Keep 1", "climb Ada 99 height=4 save=1 damage=12", "session start")
    gm.given("climb Bram Keep --until top 1,1", "pitons Bram", "climb Ada 1", "injury Cat --damage 40")
    assert gm.json("recap --all")["so_far"] == {
        "routes": {
            "Keep": "80 ft in 2 pitches. First climbed by Bram, in session 2. Still on it: four pitons.",
            "Gap": "20 ft in 1 pitch. Not yet crossed.",
        },
        "characters": {
            "Ada": "One climb finished, and one fall (40 ft). Scars: a bad injury (session 1).",
            "Bram": "One climb finished, and no falls.",
            "Cat": "No climbs finished, and no falls. Died in session 2.",
        },
    }
    for form in "md", "html", "discord", "foundry":
        text = gm.types(f"recap --all --format {form}")
        assert text.index("First climbed by Bram") < text.index("Session 1") < text.index("Session 2")


TOWER = "route add Tower --pitch '40 ledge=yes' --pitch '40 ledge=yes' --pitch 40"


def test_whoever_goes_on_from_a_ledge_is_among_those_who_came_to_it(frozen):
    gm = party(4, "climb party Keep 1,1,1,1", "climb Ada 1")
    assert told(gm) == "The party climbed to the ledge at 40 ft. Ada climbed to the top."


def test_a_rope_is_told_at_the_ledge_where_it_was_fixed_if_that_ledge_is_told(frozen):
    gm = party(2, "climb Ada Keep 1", "rope Ada", "climb Ada 1", "climb Bram Keep 1")
    assert told(gm) == "Ada climbed to the top, fixing a rope. Bram climbed to the ledge at 40 ft."
    assert told(gm.when("undo", "climb Bram Keep 1 --before 8 --yes")) == (
        "Ada climbed to the ledge at 40 ft, fixing a rope; Bram followed. Ada climbed to the top."
    )


def test_the_ledge_is_always_the_last_that_was_named(frozen):
    gm = party(2, TOWER, "move Ada Tower --to top", "move Bram Tower --to 80")
    gm.given("climb Bram --down 99 height=2 save=1 damage=2", "climb Ada --down 1")
    assert told(gm).endswith(
        "Bram slipped on the way down, fell 20 ft to the ledge at 40 ft and was slightly hurt."
        " Ada climbed down to the ledge at 80 ft."
    )


@pytest.mark.parametrize(
    ("cause", "story"),
    [
        ("acid", "was struck by acid and hurt"),
        ("the ogre's club.", "was struck by the ogre's club and hurt"),
        ("she cut her hand", "was hurt (she cut her hand)"),
        ("the floor gave way", "was hurt (the floor gave way)"),
        ("Tripped", "was hurt (Tripped)"),
    ],
)
def test_a_cause_follows_by_only_if_it_is_a_thing(frozen, cause, story):
    assert told(party(1, f'injury Ada --damage 6 --cause "{cause}"')) == f"Ada {story}."


@pytest.mark.parametrize(("kind", "crowd"), [("Orc", "Orcs 1 to 4"), ("Wolf", "Wolf 1 to 4")])
def test_a_numbered_crowd_is_a_range(frozen, kind, crowd):
    gm = party(1, f"character add {kind} hp=4 npc=yes group=foes --count 4", "move foes Keep --to top")
    assert (told(gm), now(gm)) == (f"{crowd} appeared at the top.", f"{crowd} are at the top.")
    assert now(gm.when(f"move '{kind} 2' --to foot")).startswith(f"{kind} 1, {kind} 3 and {kind} 4 are")


def test_the_party_is_the_party_with_a_guest_and_when_all_are_hurt(frozen):
    gm = party(3, "character add 'the guide' hp=9 npc=yes", "climb all Keep 1,1,1,1")
    assert told(gm.when("injury party --damage 6", "climb guide 1")) == (
        "The party and the guide climbed to the ledge at 40 ft. The party was hurt."
        " The guide climbed to the top."
    )


def test_all_but_one_does_not_take_in_the_newly_dead(frozen):
    gm = party(6, "move party Keep --to top", "move Ada --to foot", "injury Fen --damage 50")
    assert now(gm).startswith("Bram, Cat, Dara and Eoin are at the top, and Ada at the foot. Fen lies dead")


def test_those_who_leave_together_are_told_together(frozen):
    gm = party(6, "climb party Gap 1,1,1,1,1,1", "climb Ada Keep 1", "leave party", "note Supper")
    assert passages(gm)[1:] == [
        ("Keep", "Ada climbed to the ledge at 40 ft, then left Keep. All but Ada left Gap."),
        ("Afterwards", "Supper."),
    ]


def test_one_deed_elsewhere_has_no_heading_of_its_own(frozen):
    gm = party(2, "climb Ada Keep 1", *[f"note Omen{nth}" for nth in range(3)], "climb Bram Gap 1")
    assert [heading for heading, _ in passages(gm.when("climb Ada 1"))] == ["Keep and Gap"]


def test_what_is_only_about_a_secret_is_marked_for_the_gm(frozen):
    gm = party(1, "character add Spy hp=9 --secret", "route add Shaft --pitch 40 --secret")
    gm.given("climb Spy Keep 1", "climb Ada Shaft 1", "rope Ada")
    assert told(gm.when("cut Shaft"), "--gm") == (
        "Spy climbed to the ledge at 40 ft (secret). Ada climbed to the top, fixing a rope (secret)."
        " The rope was cut (secret)."
    )
    sections = gm.json("recap --gm")["sessions"][0]["sections"]
    assert [entry["secret"] for each in sections for entry in each["entries"]] == [True] * 4
    assert told(gm) == "There is nothing to tell."
