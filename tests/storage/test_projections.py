"""The projections are only ever a fold of the events."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests import sessions
from tests.gm import GM
from tracker.campaign import Campaign
from tracker.campaign.persistence import past
from tracker.rules import BUILT_IN

PROJECTIONS = ["campaign", "characters", "routes", "aids"]


def projections(gm):
    rows = [row for table in PROJECTIONS[1:] for row in gm.sql(f"SELECT * FROM {table} ORDER BY 1, 2, 3")]
    return rows + gm.sql("SELECT seq, ruling, revision, fold_version FROM campaign")


@pytest.mark.parametrize("game", BUILT_IN)
@given(data=st.data())
def test_the_stored_projections_equal_a_fold_from_the_first_event(game, monkeypatch, data):
    monkeypatch.setattr(past, "CHECKPOINT_EVERY", 4)
    gm = GM.of(game, dice="roll").given(*sessions.opening(game))
    for line in data.draw(st.lists(sessions.lines(game) | st.just("undo"), min_size=15, max_size=50)):
        gm.tries(line)
    stored = projections(gm)
    with Campaign.open(gm.path) as campaign:
        assert campaign.scene().state == campaign.replay()[0].state
    for table in PROJECTIONS:
        gm.sql(f"DELETE FROM {table}")
    assert projections(gm.when("replay")) == stored


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE campaign SET seq = 2",
        "UPDATE campaign SET fold_version = 0",
        "UPDATE campaign SET state = '{'",
        "DELETE FROM campaign",
    ],
)
def test_stale_or_unreadable_projections_are_passed_over_and_rebuilt(gm, damage):
    before = gm.state()
    gm.sql("DELETE FROM routes")
    gm.sql(damage)
    assert gm.state() == before
    gm.when("note hello")
    assert gm.sql("SELECT name FROM routes") == [("Raven Crag",)]


def test_no_ruling_is_judged_on_a_spoilt_projection_or_checkpoint(gm, monkeypatch):
    monkeypatch.setattr(past, "CHECKPOINT_EVERY", 4)
    before = gm.given("note Dawn", "note Dusk").state()
    gm.sql("UPDATE campaign SET state = replace(state, '60.0', '30.0')")
    gm.sql("UPDATE checkpoints SET state = replace(state, 'Ada', 'Ida')")
    assert gm.state() == gm.when("undo").state() == before


def test_replay_mends_projections_that_are_wrong(gm):
    before = projections(gm)
    gm.sql("UPDATE characters SET height = 30")
    assert projections(gm.when("replay")) == before


def test_replay_runs_no_rules(gm, monkeypatch):
    before = gm.given("pitons Ada 76", "climb Bram 33 endurance=9").state()
    monkeypatch.delattr("tracker.model.judging.Table.__init__")
    assert gm.state("replay") == before
