"""What each request does to the campaign. These run in the hub's worker, and know nothing of HTTP."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from tracker.campaign import Campaign, Outcome, Request
from tracker.campaign.reports import Report, odds_report, outcome_report, ruling_report
from tracker.errors import BadInput, Refusal
from tracker.model import readers
from tracker.telling.lines import Line
from tracker.telling.odds import grid, options_of, tell_fall
from tracker.telling.preview import preview
from tracker.telling.story import reminders, tell, unneeded
from tracker.web.feed import Feed

Scalar = str | int | float | bool
CORRECTIONS = ("undo", "redo", "amend", "contest", "uphold", "reveal")


class Body(Struct, forbid_unknown_fields=True):
    """Every key that a request may have."""

    options: dict[str, Scalar | list[Scalar] | dict[str, Scalar] | None] = {}
    rolls: dict[str, str | int | list[str | int]] = {}
    ask: bool | None = None
    note: str | None = None
    secret: bool | None = None
    before: int | None = None
    ruling: int | None = None
    by: str | None = None
    reason: str = ""
    keep: bool = False
    yes: bool = False
    dry_run: bool = False
    seen: int | None = None
    rolls_for: dict[int, list[str]] = {}

    @property
    def request(self) -> Request:
        return Request(self.options, self.rolls, self.note, self.secret)

    @property
    def terms(self) -> dict[str, Any]:
        return {
            term: getattr(self, term) for term in ("reason", "keep", "yes", "dry_run", "seen", "rolls_for")
        }


class Objection(Struct, forbid_unknown_fields=True):
    """All that a player may send."""

    key: str
    by: str | None = None
    reason: str = ""


def as_text(lines: Iterable[Line]) -> Report:
    told = list(lines)
    return {"text": "\n".join(line.text for line in told), "tones": [line.tone for line in told]}


def previewed(campaign: Campaign, outcome: Outcome) -> Report:
    lines = preview(outcome, campaign.cast(), everything=len(outcome.others) <= 200, more="")
    return outcome_report(outcome) | as_text(lines) | {"head": outcome.head}


def record(campaign: Campaign, verb: str, body: Body) -> Report:
    if body.before is not None:
        return previewed(campaign, campaign.insert(body.before, verb, body.request, **body.terms))
    if body.dry_run:
        raise BadInput("dry_run is for corrections.", "For a climb's chances, ask for the odds.")
    ruling = campaign.record(verb, body.options, body.rolls, body.note or "", bool(body.secret))
    scene = campaign.scene()
    return ruling_report(ruling) | as_text(
        [*tell(ruling, readers.cast_of(scene), scene), *unneeded(ruling), *reminders(ruling, scene)]
    )


def correct(campaign: Campaign, kind: str, body: Body) -> Report:
    if kind in ("undo", "redo"):
        return previewed(campaign, getattr(campaign, kind)(body.ruling, **body.terms))
    if body.ruling is None:
        raise BadInput(f"{kind} needs a ruling's number.", 'Add it, as in "ruling": 9.').about("ruling")
    if kind == "amend":
        return previewed(campaign, campaign.amend(body.ruling, body.request, **body.terms))
    if body.dry_run:
        raise BadInput(f"{kind} changes no other ruling, and has no dry run.", "Leave out dry_run.")
    arguments = {"contest": (body.by, body.reason), "uphold": (body.reason,), "reveal": ()}[kind]
    return ruling_report(getattr(campaign, kind)(body.ruling, *arguments))


def write(campaign: Campaign, verb: str, body: Body) -> Report:
    campaign.referee.ask = body.ask
    return correct(campaign, verb, body) if verb in CORRECTIONS else record(campaign, verb, body)


def object_to(campaign: Campaign, feed: Feed, objection: Objection) -> Report:
    """The ruling and the name are looked up in the players' own view, so no error tells a secret."""
    if (ruling := feed.ruling_with(objection.key)) is None:
        raise Refusal("That ruling is no longer in the log.", "Reload the page.")
    scene = feed.scene()
    by = scene.character(readers.character(objection.by, scene)).name if objection.by else None
    campaign.contest(ruling.number, by, objection.reason)
    return {"contested": True}


def odds(campaign: Campaign, body: Body) -> Report:
    found, cast = campaign.odds_for(body.options), readers.cast_of(campaign.scene())
    notes = [found.chances.obstacle, *[tell_fall(fall, cast) for fall in found.falls]]
    shown = {"title": f"If {found.climb.headline(cast)}", "grid": grid(options_of(found), found.climb.down)}
    return odds_report(found) | shown | {"notes": list(filter(None, notes))}
