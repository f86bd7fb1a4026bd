"""Whatever secrets a session has, the players learn nothing of them."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests import sessions
from tests.gm import GM
from tests.sharing.players import all_that_is_shown
from tracker.campaign import Campaign
from tracker.campaign.persistence import past
from tracker.rules import BUILT_IN
from tracker.testing.sessions import dice_of
from tracker.text.story import outcome

MARK, NUMBER = "Xyzzy", 737
SECRETS = [
    f"note {MARK} --secret",
    f"session start {MARK} --secret",
    f"condition {{who}} --add {MARK} --secret",
    f"climb {{who}} Crag --mod {NUMBER}:{MARK} --note {MARK} --secret",
    f"fall {{who}} --distance 10 --cause {MARK} --secret",
    f"fatigue {{who}} --add {NUMBER} --secret",
    f"route set Crag 1 condition=slimy mod={NUMBER} --secret",
    "rope {who} --knotted --secret",
    f"climb {MARK} Crag --note {MARK}",
    f"climb {MARK} {MARK}-wall",
    f"move {MARK} Crag --to 30",
    f"pitons {MARK}",
    f"rope {MARK}",
    f"rest {MARK} --for {NUMBER}d",
    f"contest 7 --by {MARK} --reason {MARK}",
]
# These aren't secret themselves, but have a secret in them.
MIXED = [
    f"condition {{who}} --remove {MARK}",
    f"climb {{who}} {MARK}-wall --note {MARK}",
    f"climb {{who}},{MARK} Crag --note {MARK}",
    f"tie {MARK} {{who}} --note {MARK}",
    f"haul {{who}} --by {MARK} --note {MARK}",
    f"rest {MARK} {{who}} --for 1h --note {MARK}",
    f"rest --for 1h --note {MARK}",
    f"contest 7 --reason {MARK}",
]


@pytest.fixture(autouse=True)
def close_checkpoints(monkeypatch, frozen):
    monkeypatch.setattr(past, "CHECKPOINT_EVERY", 4)


def filled(templates):
    return st.builds(str.format, st.sampled_from(templates), who=st.sampled_from(sessions.NAMES))


def secrets(game):
    return filled(SECRETS) | sessions.lines(game).map("{} --secret".format)


def with_a_secret_cast(game):
    return GM.of(game, dice="roll").given(
        *sessions.opening(game),
        "note public",
        f"character add {MARK} {sessions.SHEETS[game][0]} --secret",
        f"route add {MARK}-wall --pitch 20 --secret",
        f"move {MARK} Crag --to 30",
    )


def result_of(gm, line):
    """What came of a line, and its dice; nothing if it is refused."""
    if gm.tries(line).exit_code:
        return None, ""
    with Campaign.open(gm.path) as campaign:
        *_, ruling = campaign.history()
        heights = [
            getattr(event, key, 0)
            for event in ruling.verdict.events
            if not event.minor
            for key in ("start", "end")
        ]
        cast = campaign.story().whole_cast()
        return (ruling.action.headline(cast), outcome(ruling, cast), heights), " ".join(dice_of(ruling))


@pytest.mark.hypothesis
@pytest.mark.parametrize("game", BUILT_IN)
@settings(max_examples=settings().max_examples // 2)
@given(data=st.data())
def test_secrets_that_change_no_result_change_no_byte_that_the_players_get(game, data):
    gm = with_a_secret_cast(game)
    clean = GM.of(game, "clean.db", dice="roll").given(*sessions.opening(game), "note public")
    turns = st.tuples(st.lists(secrets(game), max_size=1), sessions.lines(game))
    for hidden, line in data.draw(st.lists(turns, min_size=15, max_size=25)):
        for secret in hidden:
            gm.tries(secret)
        saved = {each.path: each.path.read_bytes() for each in (gm, clean)}
        result, dice = result_of(clean, line)
        if result and result_of(gm, f"{line} {dice}")[0] != result:
            for path, content in saved.items():
                path.write_bytes(content)
    assert all_that_is_shown(gm) == all_that_is_shown(clean)


@pytest.mark.hypothesis
@pytest.mark.parametrize("game", BUILT_IN)
@settings(max_examples=settings().max_examples // 2)
@given(data=st.data())
def test_secrets_that_change_results_give_away_no_name_or_number(game, data):
    gm = with_a_secret_cast(game).given(f"pitons {MARK}")
    for line in data.draw(
        st.lists(sessions.lines(game) | secrets(game) | filled(MIXED), min_size=20, max_size=40)
    ):
        gm.tries(line)
    assert MARK in gm.types("recap --all --gm")
    giveaway = (
        rf"(?i){MARK}|(?<![\w.]){NUMBER}(?![\w.])|slimy|knotted(?!.?\": false)|secret|someone|(?<!&)#\d"
    )
    assert not re.search(giveaway, all_that_is_shown(gm))
    assert gm.json("recap")["sessions"] == gm.json("recap --all")["sessions"][-1:]
