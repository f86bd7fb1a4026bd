"""A file of characters or routes, sent as the body of a request."""

from hashlib import sha256

from starlette.requests import Request
from starlette.responses import Response

from tracker import campaign
from tracker.campaign.reports import Report
from tracker.errors import BadInput
from tracker.importers.applying import import_characters, import_routes
from tracker.importers.formats import LARGEST_FILE
from tracker.importers.telling import import_report, tell_import
from tracker.text.lines import Line
from tracker.web import writes
from tracker.web.http import as_json, bytes_of, flag_in, hub_of, key_of, number_in
from tracker.web.pages import render
from tracker.web.wording import advice

KEYS = {"file", "name", "table", "set", "secret", "dry_run", "before", "yes"}


async def imported(request: Request) -> Report:
    hub, query, what = hub_of(request), request.query_params, request.path_params["what"]
    if what not in ("character", "route") or not query.get("file") or query.keys() - KEYS:
        raise BadInput(
            f"An import is of a character or a route. It needs a file, and may have {', '.join(sorted(KEYS - {'file'}))}.",
            "For example: api/character/import?file=party.csv",
        ).about("file")
    data, file, table = (
        await bytes_of(request, "application/octet-stream", LARGEST_FILE),
        query["file"],
        query.get("table"),
    )
    secret, dry_run, yes = (flag_in(request, name) for name in ("secret", "dry_run", "yes"))
    how = campaign.Request(
        words=query.getlist("set"),
        secret=secret,
        dry_run=dry_run,
        yes=yes,
        before=number_in(request, "before"),
    )

    def work() -> Report:
        if what == "character":
            result = import_characters(hub.campaign, file, data, how, query.get("name"), table)
        else:
            result = import_routes(hub.campaign, file, data, how, table)
        return import_report(result) | writes.as_text(tell_import(result, hub.campaign))

    key, asked = "" if dry_run else key_of(request), (what, str(query), sha256(data).hexdigest())
    return await hub.write(lambda: writes.once(hub.campaign, key, asked, work))


async def for_a_macro(request: Request) -> Response:
    return as_json(await imported(request))


async def for_the_page(request: Request) -> Response:
    report = await imported(request)
    lines = [
        Line(advice(text) if tone == "faint" else text, tone)
        for text, tone in zip(report["text"].split("\n"), report["tones"], strict=True)
    ]
    html = render("lines.html", lines=lines)
    return as_json(
        {"next": f'<h2 id="question">Imported</h2>{html}'} if report["stored"] else {"shown": html}
    )
