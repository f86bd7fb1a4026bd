"""Everything that the players can be shown of a campaign, as one text."""

from tracker.campaign import Campaign
from tracker.recap import FORMATS
from tracker.testing.players import pages_of


def all_that_is_shown(gm):
    shown = [gm.types(f"recap --all --format {form}").split("</style>")[-1] for form in FORMATS]
    shown += [gm.types(f"{look} --players {how}") for look in ("status", "history") for how in ("", "--json")]
    with Campaign.open(gm.path) as campaign:
        return "\n".join([*shown, pages_of(campaign)])
