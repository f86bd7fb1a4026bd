"""Everything that the players can be shown of a campaign, as one text."""

import json

from tracker.campaign import Campaign
from tracker.campaign.reports import state_report
from tracker.recap import FORMATS
from tracker.web.feed import Feed


def all_that_is_shown(gm):
    shown = [gm.types(f"recap --all --format {form}").split("</style>")[-1] for form in FORMATS]
    shown += [gm.types(f"{look} --players {how}") for look in ("status", "history") for how in ("", "--json")]
    with Campaign.open(gm.path) as campaign:
        feed = Feed(campaign, gm=False).refresh()
        pages = [state_report(feed.scene()), *map(feed.snapshot, [1, len(feed.frames) // 2, None])]
    return "\n".join([*shown, json.dumps(pages, ensure_ascii=False)])
