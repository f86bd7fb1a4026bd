import pytest

from tracker.campaign import Campaign
from tracker.errors import BadInput, Refusal


@pytest.fixture
def campaign(gm):
    with Campaign.open(gm.path) as opened:
        yield opened


def test_values_may_be_python_ones_or_text(campaign):
    campaign.add_character("Cat", climbing=70, move="10yd")
    campaign.add_route("Slab", "100ft holds=plentiful")
    ruling = campaign.log("climb", "cat", "slab", down=True, mods=[5], rolls={"climb": 74, "endurance": [1]})
    assert (ruling.number, campaign.status()["characters"]["Cat"]["along"]) == (9, 55)


def test_atomically_stores_all_or_nothing(campaign):
    before = campaign.status()
    with pytest.raises(Refusal):
        campaign.atomically(lambda: [campaign.log("rope", "Ada"), campaign.log("rope", "Bram")])
    assert campaign.status() == before
    assert campaign.log("note", "still here").number == 7


def test_an_open_campaign_sees_what_another_process_wrote(gm, campaign):
    campaign.status()
    gm.when("pitons Ada 76")
    campaign.log("climb", "Bram", rolls={"climb": 33})
    assert gm["Bram"].along == 50


def test_a_reader_part_way_through_the_history_blocks_no_writer(gm, campaign):
    history = campaign.history()
    next(history)
    gm.when("undo", "note later")
    assert [ruling.number for ruling in history] == [2, 3, 4, 5, 6]


def test_unknown_verbs_and_options_are_named(campaign):
    with pytest.raises(BadInput, match="Did you mean log climb"):
        campaign.log("clmb", "Bram")
    with pytest.raises(BadInput, match="Did you mean until_done"):
        campaign.log("climb", "Bram", untildone=True)
