"""Everything that the players' pages can show of a campaign."""

import re

from tracker.campaign import Campaign
from tracker.web.feed import Feed
from tracker.web.screens import screen_of
from tracker.web.seats import Seat
from tracker.web.turns import Turns


def pages_of(campaign: Campaign) -> str:
    """The table now and at two earlier moments, and each seat. An entry's key is random, and is left out."""
    live = Feed(campaign).refresh()
    past = Feed(campaign, live.session.number).refresh()
    shown = [
        each.regions for each in (screen_of(live), screen_of(past, 1), screen_of(past, len(past.frames) // 2))
    ]
    shown += [Seat().regions(live, each.id, Turns(live.scene, list)) for each in live.scene().state.party]
    pieces = [html for regions in shown for region in regions.values() for _, html in region]
    return re.sub(r"key=\w+", "", "\n".join(pieces))
