"""The JSON API, for macros and bots."""

import os
import tempfile

from starlette.background import BackgroundTask
from starlette.requests import Request
from starlette.responses import FileResponse, Response

from tracker import recap
from tracker.campaign.input.reading import refuse_stray_keys
from tracker.campaign.outcome import NeedsYes
from tracker.campaign.reports import Report, state_report
from tracker.errors import BadInput
from tracker.model.dice import MissingRoll
from tracker.web import writes
from tracker.web.errands import Weigh, WriteRecap
from tracker.web.http import as_json, body_of, flag_in, hub_of, key_of, number_in, role_of
from tracker.web.links import GM, WATCH


async def status(request: Request) -> Response:
    hub = hub_of(request)
    return as_json(await hub.run(lambda: state_report(hub.feed(role_of(request) == GM).scene())))


async def links(request: Request) -> Response:
    hub = hub_of(request)
    party = await hub.run(lambda: hub.feed(gm=False).scene().state.party)
    seats = {each.name: hub.access.link(str(each.id)) for each in party}
    return as_json({"players": hub.access.link(WATCH), "seats": seats})


async def weighed(request: Request, body: writes.Body) -> Report:
    refuse_stray_keys("odds", body.request)
    return await hub_of(request).odds.send(Weigh(body.options, body.words))


async def odds(request: Request) -> Response:
    return as_json(await weighed(request, await body_of(request, writes.Body)))


async def write(request: Request) -> Response:
    hub, verb = hub_of(request), request.path_params["verb"].replace("/", " ")
    body, key = await body_of(request, writes.Body), key_of(request)

    def work() -> Response:
        try:
            return as_json(writes.write(hub.campaign, verb, body, key))
        except MissingRoll as missing:
            refusal = {"error": missing.message, "hint": missing.hint, "field": missing.field}
            return as_json(refusal | {"missing": writes.missing_report(hub.campaign, missing)}, 422)
        except NeedsYes as unagreed:
            refusal = {
                "error": unagreed.message,
                "hint": "Repeat it with seen set to this head.",
                "field": "",
            }
            return as_json(writes.report(hub.campaign, [unagreed.outcome.as_result()]) | refusal, 409)

    return await hub.write(work)


async def download(request: Request) -> Response:
    if (format := request.query_params.get("format", "md")) not in recap.FORMATS:
        raise BadInput(f"The formats are {', '.join(recap.FORMATS)}.")
    session, flags = number_in(request, "session"), [flag_in(request, name) for name in ("all", "gm", "full")]
    handle, path = tempfile.mkstemp(prefix="tracker-recap-")
    os.close(handle)
    try:
        name = (await hub_of(request).recaps.send(WriteRecap(path, format, session, *flags)))["name"]
    except BaseException:
        os.remove(path)
        raise
    return FileResponse(path, 200, None, "application/octet-stream", BackgroundTask(os.remove, path), name)
