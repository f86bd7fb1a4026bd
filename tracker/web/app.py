"""The addresses, under each token."""

import hashlib
import tempfile
from collections.abc import Awaitable, Callable, Iterator
from functools import cache, wraps
from importlib.resources import files
from typing import IO, TypeVar

import msgspec
from sse_starlette import EventSourceResponse
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response, StreamingResponse
from starlette.routing import Route

from tracker import recap
from tracker.campaign import Campaign
from tracker.campaign.input import options
from tracker.campaign.outcome import NeedsYes
from tracker.campaign.reports import state_report
from tracker.errors import BadInput, FileProblem, TrackerError
from tracker.recap.chronicle import recap_of
from tracker.web import api, forms
from tracker.web.guard import Access, Allowance, Guard, problem
from tracker.web.hub import Hub
from tracker.web.pages import render

T = TypeVar("T")
Handler = Callable[[Request], Awaitable[Response]]

LARGEST_BODY = 64 * 1024
LONGEST_KEY = 200
CONTESTS_A_MINUTE = 10
MOST_VIEWERS = 100  # with each token
ASSETS = {"table.css": "text/css", "table.js": "text/javascript"}


def as_json(data: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(data), status, media_type="application/json")


def gm_only(handler: Handler) -> Handler:
    @wraps(handler)
    async def guarded(request: Request) -> Response:
        return await handler(request) if request.scope["gm"] else problem(403, "Only the GM can do that.")

    return guarded


async def body_of(request: Request, shape: type[T]) -> T:
    # A plain form on another site can't send this type, whatever its browser says of its origin.
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
        raise HTTPException(415, "The body must be application/json.")
    data = b""
    async for chunk in request.stream():
        if len(data := data + chunk) > LARGEST_BODY:
            raise HTTPException(413, f"The body is over {LARGEST_BODY // 1024} KiB, which is the limit.")
    try:
        return msgspec.json.decode(data or b"{}", type=shape)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"The request can't be read: {error}.", "See the API's page of the manual.") from error


def number_in(request: Request, name: str) -> int | None:
    text = request.query_params.get(name, "")
    if text and not (text.isdecimal() and len(text) < 10):
        raise BadInput(f"{name} must be a whole number.")
    return int(text) if text else None


def hub_of(request: Request) -> Hub:
    hub: Hub = request.app.state.hub
    return hub


async def page(request: Request) -> Response:
    ruleset = hub_of(request).campaign.ruleset
    verbs = {verb: forms.title_of(verb) for verb in ruleset.actions if verb != "init"}
    return HTMLResponse(
        render("table.html", gm=request.scope["gm"], game=ruleset.title, verbs=verbs, formats=recap.FORMATS)
    )


@cache
def asset_text(name: str) -> str:
    return (
        render(name)
        if name.endswith(".css")
        else files("tracker.web").joinpath("templates", name).read_text("utf-8")
    )


async def asset(request: Request) -> Response:
    if (name := request.path_params["name"]) not in ASSETS:
        raise HTTPException(404)
    return Response(asset_text(name), media_type=ASSETS[name])


async def events(request: Request) -> Response:
    hub, gm = hub_of(request), request.scope["gm"]
    if hub.watching[gm] >= MOST_VIEWERS:
        return problem(503, f"Over {MOST_VIEWERS} pages are open with this link.", "Close some.")
    await hub.catch_up([gm])
    return EventSourceResponse(hub.watch(gm), send_timeout=30)


async def frame(request: Request) -> Response:
    hub, session, at = hub_of(request), number_in(request, "session"), number_in(request, "at")
    return as_json(await hub.run(lambda: hub.feed(request.scope["gm"], session).snapshot(at)))


async def status(request: Request) -> Response:
    hub = hub_of(request)
    return as_json(await hub.run(lambda: state_report(hub.feed(request.scope["gm"]).scene())))


async def form(request: Request) -> Response:
    hub, number = hub_of(request), number_in(request, "amend")

    def drawn() -> str:
        campaign = hub.campaign
        if number is None:
            kind = options.action_named(campaign.ruleset, request.query_params.get("verb", ""))
            return forms.form(kind, campaign.scene())
        ruling = campaign.ruling(number)
        return forms.form(type(ruling.action), campaign.scene(number), ruling)

    return HTMLResponse(await hub.run(drawn))


async def odds(request: Request) -> Response:
    hub, body = hub_of(request), await body_of(request, api.Body)
    return as_json(await hub.run(lambda: api.odds(hub.campaign, body)))


async def write(request: Request) -> Response:
    hub, verb = hub_of(request), request.path_params["verb"].replace("/", " ")
    body, key = await body_of(request, api.Body), request.headers.get("idempotency-key")
    if key and len(key) > LONGEST_KEY:
        raise BadInput(f"An idempotency key is at most {LONGEST_KEY} characters.")

    def answer() -> str:
        return msgspec.json.encode(api.answer(hub.campaign, hub.campaign.submit(verb, body.request))).decode()

    fingerprint = hashlib.sha256(
        msgspec.json.encode((verb, msgspec.to_builtins(body, str_keys=True)), order="sorted")
    ).hexdigest()
    campaign = hub.campaign
    try:
        text = await hub.run(
            lambda: (
                campaign.once(key, fingerprint, answer)
                if key and not body.dry_run
                else campaign.atomically(answer)
            )
        )
    except NeedsYes as unagreed:
        preview = unagreed.outcome.as_result()
        shown = await hub.run(lambda: api.answer(campaign, [preview]))
        return as_json(
            shown | {"error": unagreed.message, "hint": "Repeat it with seen set to this head.", "field": ""},
            409,
        )
    return Response(text, media_type="application/json")


async def objection(request: Request) -> Response:
    hub, body, session = hub_of(request), await body_of(request, api.Objection), number_in(request, "session")
    if not request.app.state.contests.take():
        return problem(429, f"That is over {CONTESTS_A_MINUTE} contests in a minute.", "Wait a little.")
    gm = request.scope["gm"]
    return as_json(
        await hub.run(
            lambda: hub.campaign.atomically(lambda: api.object_to(hub.campaign, hub.feed(gm, session), body))
        )
    )


def chunks_of(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        yield from iter(lambda: file.read(2**16), b"")


async def download(request: Request) -> Response:
    query, session = request.query_params, number_in(request, "session")
    if (format := query.get("format", "md")) not in recap.FORMATS:
        raise BadInput(f"The formats are {', '.join(recap.FORMATS)}.")
    whole, gm = (query.get(flag, "") not in ("", "0", "false", "no") for flag in ("all", "gm"))

    def written() -> IO[bytes]:
        """With a connection of its own, so that a long recap holds up nobody's play."""
        file = tempfile.SpooledTemporaryFile(2**22)  # noqa: SIM115  the response closes it
        with Campaign.open(hub_of(request).path) as campaign:
            for chunk in recap.render(
                recap_of(campaign, session, whole, gm, pictures=format == "html"), format
            ):
                file.write(chunk.encode())
        return file

    name = f"recap{'-gm' * gm}{recap.FORMATS[format][1][0]}"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return StreamingResponse(
        chunks_of(await run_in_threadpool(written)), 200, headers, "application/octet-stream"
    )


async def refused(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return problem(error.status_code, error.detail)
    if not isinstance(error, TrackerError):
        return Response(status_code=400)
    if isinstance(error, FileProblem) and not request.scope["gm"]:
        return problem(503, "The campaign can't be reached just now.", "Tell the GM.")
    status = 503 if isinstance(error, FileProblem) else 400 if isinstance(error, BadInput) else 422
    return as_json({"error": error.message, "hint": error.hint, "field": error.field}, status)


def application(path: str, access: Access) -> Starlette:
    hub = Hub(path)
    app = Starlette(
        routes=[
            Route("/", page),
            Route("/static/{name}", asset),
            Route("/events", events),
            Route("/frame", frame),
            Route("/objection", objection, methods=["POST"]),
            Route("/form", gm_only(form)),
            Route("/api/status", status),
            Route("/api/recap", gm_only(download)),
            Route("/api/odds", gm_only(odds), methods=["POST"]),
            Route("/api/{verb:path}", gm_only(write), methods=["POST"]),
        ],
        middleware=[Middleware(Guard, access)],
        exception_handlers=dict.fromkeys((TrackerError, HTTPException, ClientDisconnect), refused),
        lifespan=hub.running,
    )
    app.state.hub, app.state.contests = hub, Allowance(CONTESTS_A_MINUTE)
    return app
