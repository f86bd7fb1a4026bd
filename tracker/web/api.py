"""What each request does to the campaign. These run in the hub's worker, and know nothing of HTTP."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import asdict

from tracker.campaign import Campaign, Request, Result
from tracker.campaign.reports import Report, odds_report, results_report
from tracker.errors import Refusal
from tracker.model import parsers
from tracker.text.lines import Line
from tracker.text.odds import goal_of, grid, rows_of, tell_fall
from tracker.text.results import tell_result
from tracker.web.feed import Feed

Scalar = str | int | float | bool
MOST_LINES = 1000  # in telling one result


class Body(Struct, forbid_unknown_fields=True):
    """Every key that a request may have."""

    options: dict[str, Scalar | list[Scalar] | dict[str, Scalar] | None] = {}
    rolls: dict[str, str | int | list[str | int]] = {}
    words: list[str] = []
    ask: bool | None = None
    note: str | None = None
    secret: bool | None = None
    before: int | None = None
    ruling: int | str | None = None
    by: str | None = None
    reason: str = ""
    keep: bool = False
    yes: bool = False
    dry_run: bool = False
    seen: int | None = None
    rolls_for: dict[int, list[str]] = {}

    @property
    def request(self) -> Request:
        return Request(**asdict(self))


class Objection(Struct, forbid_unknown_fields=True):
    """All that a player may send."""

    key: str
    by: str | None = None
    reason: str = ""


def as_text(lines: Iterable[Line]) -> Report:
    told = list(lines)
    return {"text": "\n".join(line.text for line in told), "tones": [line.tone for line in told]}


def answer(campaign: Campaign, results: list[Result]) -> Report:
    lines = [line for each in results for line in tell_result(each, campaign, everything=True)[:MOST_LINES]]
    head = {"head": outcome.head} if (outcome := results[0].outcome) else {}
    return results_report(results) | as_text(lines) | head


def object_to(campaign: Campaign, feed: Feed, objection: Objection) -> Report:
    """The ruling and the name are looked up in the players' own view, so no error tells a secret."""
    if (ruling := feed.ruling_with(objection.key)) is None:
        raise Refusal("That ruling is no longer in the log.", "Reload the page.")
    scene = feed.scene()
    by = scene.character(parsers.character(objection.by, scene)).name if objection.by else None
    campaign.contest(ruling.number, by, objection.reason)
    return {"contested": True}


def odds(campaign: Campaign, body: Body) -> Report:
    party, scene = campaign.weigh(body.request), campaign.scene()
    best, cast = party[0], parsers.cast_of(scene)
    notes = [best.chances.obstacle, *[tell_fall(fall, cast) for fall in best.falls]]
    shown = {"title": f"If {best.climb.headline(cast)}", "grid": grid(rows_of(party, cast), goal_of(best))}
    return odds_report(party, scene) | shown | {"notes": list(filter(None, notes))}
