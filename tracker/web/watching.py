"""A page, and how it is kept up to date."""

import asyncio
import time
from itertools import takewhile

import msgspec
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.websockets import WebSocket, WebSocketDisconnect

from tracker.web.http import as_json, hub_of, number_in, role_of
from tracker.web.links import GM, seat_of
from tracker.web.pages import render
from tracker.web.screens import Screen, changes, entries, screen_of

MOST_VIEWERS = 100  # with each link
HEARTBEAT_SECONDS = 4
MOST_EARLIER = 5000


async def page(request: Request) -> Response:
    role, game = role_of(request), hub_of(request).campaign.ruleset.title
    kind = "gm" if role == GM else "seat" if seat_of(role) else "watch"
    return HTMLResponse(render("table.html", role=kind, game=game, peeking=role != request.scope["role"]))


async def live(socket: WebSocket) -> None:
    """A socket, as a browser holds only six plain connections to a site.

    Nothing is sent unless the page differs, and the heartbeat keeps its own time, so the players aren't told
    even that a secret was logged.
    """
    hub, role = hub_of(socket), role_of(socket)
    if hub.watching[role] >= MOST_VIEWERS:
        return await socket.close()
    await socket.accept()
    hub.watching[role] += 1
    gone = asyncio.create_task(socket.receive())
    try:
        await hub.catch_up([role])
        sent: Screen | None = None
        beat = 0.0
        while not gone.done() and hub.access.links.role_of(socket.scope["token"]):
            changed, screen = hub.changed, hub.screens.get(role)
            if screen is not sent or time.monotonic() >= beat:
                message = changes(sent, screen) if screen and screen is not sent else None
                await socket.send_text(msgspec.json.encode(message).decode())
                sent, beat = screen, time.monotonic() + HEARTBEAT_SECONDS
            waking = asyncio.create_task(changed.wait())
            await asyncio.wait(
                [gone, waking], timeout=beat - time.monotonic(), return_when=asyncio.FIRST_COMPLETED
            )
            waking.cancel()
        if not gone.done():
            await socket.close()
    except WebSocketDisconnect:
        pass
    finally:
        hub.watching[role] -= 1
        gone.cancel()
    return None


async def frame(request: Request) -> Response:
    """The present, for a page whose socket is down. With a `session` (0 is the newest) or `at`, the past."""
    hub, role, session, at = (
        hub_of(request),
        role_of(request),
        number_in(request, "session"),
        number_in(request, "at"),
    )

    def drawn() -> Screen:
        if session is None and at is None:
            return hub.screen(role)
        return screen_of(hub.feed(role == GM, session or hub.feed(role == GM).session.number), at)

    return as_json(await hub.run(drawn))


async def earlier(request: Request) -> Response:
    """So many of a session's entries, from before the one with that key."""
    hub, gm, session = hub_of(request), role_of(request) == GM, number_in(request, "session")
    key, count = request.query_params.get("before"), min(number_in(request, "count") or 1, MOST_EARLIER)

    def drawn() -> object:
        feed = hub.feed(gm, session or hub.feed(gm).session.number)
        frames = list(takewhile(lambda each: each.key != key, feed.frames))
        return {"entries": entries(feed, frames[-count:]), "more": len(frames) > count}

    return as_json(await hub.run(drawn))
