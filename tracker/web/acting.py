"""What the GM's page sends. An answer is what was `done`, a dialog's `next` step, or something `shown`."""

import msgspec
from msgspec.structs import replace
from starlette.requests import Request
from starlette.responses import Response

from tracker.campaign.corrections.disputes import NewObjection
from tracker.campaign.input.options import action_named
from tracker.campaign.input.words import orders_in
from tracker.campaign.outcome import NeedsYes
from tracker.campaign.reports import Report
from tracker.errors import BadInput, Refusal
from tracker.model.dice import MissingRoll
from tracker.model.parsers import cast_of
from tracker.text.lines import Line
from tracker.text.results import so_far, tell_result
from tracker.web import api, dialogs, writes
from tracker.web.http import as_json, body_of, hub_of, key_of
from tracker.web.hub import Hub
from tracker.web.links import GM
from tracker.web.pages import render
from tracker.web.turns import Turn
from tracker.web.wording import plain
from tracker.web.writes import Body

MOST_CALLS = 1000  # whose keys are remembered


def lines_in(report: Report) -> list[Line]:
    return list(map(Line, report["text"].split("\n"), report["tones"]))


def done(lines: list[Line]) -> Report:
    """The log has the working."""
    told = [
        line
        for line in lines
        if line.tone != "plain" and "tracker " not in line.text * (line.tone == "faint")
    ]
    return {"done": render("lines.html", lines=told[:12])}


def preview_step(verb: str, body: Body, report: Report, again: bool = False) -> Report:
    agreed = msgspec.to_builtins(replace(body, dry_run=False, seen=report["head"]), str_keys=True)
    values = {"kind": report["correction"], "reaches": bool(report["changes"]), "lines": lines_in(report)}
    return {"next": render("preview.html", verb=verb, body=agreed, again=again, **values)}


def roll_step(hub: Hub, verb: str, body: Body, missing: MissingRoll) -> Report:
    given, who = (
        msgspec.to_builtins(body, str_keys=True),
        writes.missing_report(hub.campaign, missing)["character"],
    )
    return {
        "next": render("roll.html", verb=verb, body=given, missing=missing, who=who, lines=so_far(missing))
    }


async def write(request: Request) -> Response:
    hub, verb = hub_of(request), request.path_params["verb"].replace("/", " ")
    body, key = await body_of(request, Body), key_of(request)

    def work() -> Report:
        try:
            report = writes.write(hub.campaign, verb, body, key)
        except MissingRoll as missing:
            return roll_step(hub, verb, body, missing)
        except NeedsYes as unagreed:
            preview = writes.report(hub.campaign, [unagreed.outcome.as_result()])
            return preview_step(verb, body, preview, unagreed.outcome.again)
        except NewObjection:
            return {"next": dialogs.uphold(hub, {"ruling": str(body.ruling)}, again=True)}
        return preview_step(verb, body, report) if body.dry_run else done(lines_in(report))

    return as_json(await hub.write(work))


async def odds(request: Request) -> Response:
    """Of whatever a climb's form holds, apart from its dice."""
    body = await body_of(request, Body)
    report = await api.weighed(request, Body(body.options))
    return as_json({"shown": render("odds.html", odds=report)})


async def call(request: Request) -> Response:
    """A turn for each character that the request names."""
    hub, verb = hub_of(request), request.path_params["verb"].replace("/", " ")
    body, key, calls = await body_of(request, Body), key_of(request), hub.calls

    def work() -> Report:
        if body.before or body.secret:
            raise BadInput("The players can't be called to roll for something secret or past.")
        scene, called, told, passed = hub.campaign.scene(), list[int](), list[Line](), []
        hub.waiting()
        for order in orders_in(action_named(scene.ruleset, verb), body.request, scene):
            if order.excuse:
                passed.append(order.excuse)
                continue
            try:
                result = hub.turns.call(
                    hub.campaign,
                    Turn(order, dialogs.title_of(verb), hub.feed(gm=False).newest),
                    bool(body.ask),
                )
            except Refusal as refusal:
                if not order.in_group:
                    raise
                passed.append(refusal.message)
                continue
            if result:
                told += tell_result(result, hub.campaign)
            else:
                called += order.action.actors or [each.id for each in scene.state.party]
        heading = [Line(f"Called: {cast_of(scene).all(called)}", "outcome")] if called else []
        return done([*heading, *[Line(f"Passed over: {plain(why)}", "faint") for why in passed], *told])

    def unless_called() -> Report:
        answer: Report = calls[key] if key in calls else work()
        if key:
            calls[key] = answer
            for old in list(calls)[:-MOST_CALLS]:
                del calls[old]
        return answer

    return as_json(await hub.write(unless_called))


class Ending(msgspec.Struct, forbid_unknown_fields=True):
    role: str


async def end_link(request: Request) -> Response:
    hub, body = hub_of(request), await body_of(request, Ending)
    if body.role == GM:
        raise BadInput("Your own link ends only when the server is started with new ones.")
    hub.access.links.end(body.role)
    hub.wake()
    return as_json({"next": await hub.run(lambda: dialogs.links(hub, {}))})
