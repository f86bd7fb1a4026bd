"""Who may ask, and from where. Every request passes through here first."""

import ipaddress
import secrets
import time
from collections import deque
from collections.abc import Collection
from urllib.parse import urlsplit

from msgspec import Struct
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self';"
    " img-src data:; form-action 'none'; frame-ancestors 'none'; base-uri 'none'",
    "Referrer-Policy": "same-origin",  # the address holds the token
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
PREFLIGHT = {
    "Access-Control-Allow-Methods": "GET, POST",
    "Access-Control-Allow-Headers": "Content-Type, Idempotency-Key",
}


class Access(Struct, frozen=True):
    gm_token: str
    players_token: str
    hosts: Collection[str] = ("localhost",)  # names, as against addresses
    origins: Collection[str] = ()  # other sites that may use the API


def problem(status: int, error: str, hint: str = "") -> Response:
    return JSONResponse({"error": error, "hint": hint, "field": ""}, status)


def is_ours(host: str, names: Collection[str]) -> bool:
    """Another site can point a name of its own at this machine, but can't pass for a bare address."""
    try:
        name = urlsplit(f"//{host}").hostname or ""
        return name in names or bool(ipaddress.ip_address(name))
    except ValueError:
        return False


class Guard:
    """The first part of every path is a token. What follows is routed with the token's role in the scope."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self.app, self.access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        headers = Headers(scope=scope)
        origin = headers.get("origin")
        extra = HEADERS | (
            {"Access-Control-Allow-Origin": origin} if origin in self.access.origins and origin else {}
        )

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(extra)
            await send(message)

        await (self.refusal(scope, headers) or self.app)(scope, receive, send_guarded)

    def refusal(self, scope: Scope, headers: Headers) -> Response | None:
        host, origin, access = headers.get("host", ""), headers.get("origin"), self.access
        if not is_ours(host, access.hosts):
            return problem(403, "The tracker doesn't answer to that name.", "Use a link that it printed.")
        if origin not in (None, f"http://{host}", *access.origins):
            return problem(
                403, "Another site's page can't use the tracker.", "The GM can allow one with --allow-origin."
            )
        token = scope["path"].removeprefix("/").partition("/")[0]
        gm, players = (
            secrets.compare_digest(token.encode(), each.encode())
            for each in (access.gm_token, access.players_token)
        )
        if not (gm or players):
            return problem(
                403, "This needs a link from the GM.", "The links change each time that the tracker starts."
            )
        if scope["method"] == "OPTIONS":
            return Response(status_code=204, headers=PREFLIGHT)
        scope["root_path"], scope["gm"] = f"/{token}", gm
        return None


class Allowance:
    """So many times a minute."""

    def __init__(self, most: int) -> None:
        self.times: deque[float] = deque(maxlen=most)

    def take(self) -> bool:
        now = time.monotonic()
        if len(self.times) == self.times.maxlen and now - self.times[0] < 60:
            return False
        self.times.append(now)
        return True
