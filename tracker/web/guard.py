"""Who may ask, and from where. Every request passes through here first."""

import ipaddress
import time
from collections import defaultdict, deque
from collections.abc import Collection
from urllib.parse import unquote, urlsplit

from msgspec import Struct
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from tracker.web.links import Links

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


REQUESTS_A_MINUTE = 3000  # with each link
ENDED = "This link has ended, or is mistyped."
ENDED_PAGE = (
    '<!doctype html><html lang="en"><meta name="viewport" content="width=device-width, initial-scale=1">'
    f'<meta name="color-scheme" content="light dark"><title>No table here</title><main><h1>{ENDED}</h1>'
    "<p>Ask your GM for a new one.</p></main></html>"
)


class Access(Struct, frozen=True):
    links: Links
    address: str  # what the links that are handed out begin with
    hosts: Collection[str] = ("localhost",)  # names, as against addresses
    origins: Collection[str] = ()  # other sites that may use the API

    def link(self, role: str) -> str:
        return f"{self.address}/{self.links.token(role)}/"


def problem(status: int, error: str, hint: str = "") -> Response:
    return JSONResponse({"error": error, "hint": hint, "field": ""}, status)


def is_ours(host: str, names: Collection[str]) -> bool:
    """Another site can point a name of its own at this machine, but can't pass for a bare address."""
    try:
        name = urlsplit(f"//{host}").hostname or ""
        return name in names or bool(ipaddress.ip_address(name))
    except ValueError:
        return False


class Allowances:
    """So many times a minute, for each role."""

    def __init__(self, most: int, what: str) -> None:
        self.most, self.what = most, what
        self.times = defaultdict[str, deque[float]](lambda: deque(maxlen=most))

    def refusal(self, role: str) -> Response | None:
        now, times = time.monotonic(), self.times[role]
        if len(times) == self.most and now - times[0] < 60:
            return problem(429, f"That is over {self.most:,} {self.what} in a minute.", "Wait a little.")
        times.append(now)
        return None


class Guard:
    """A path begins with a token. What follows is routed with the token's role in the scope."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self.app, self.access, self.public = app, access, urlsplit(access.address)
        self.requests = Allowances(REQUESTS_A_MINUTE, "requests")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        headers = Headers(scope=scope)
        origin, refusal = headers.get("origin"), self.refusal(scope, headers)
        if scope["type"] == "websocket":
            return await (WebSocketClose() if refusal else self.app)(scope, receive, send)
        allowed = {"Access-Control-Allow-Origin": origin} if origin and origin in self.access.origins else {}

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS | allowed)
            await send(message)

        return await (refusal or self.app)(scope, receive, send_guarded)

    def refusal(self, scope: Scope, headers: Headers) -> Response | None:
        host, origin, access = headers.get("host", ""), headers.get("origin"), self.access
        if not is_ours(host, access.hosts):
            return problem(403, "The tracker doesn't answer to that name.", "Use a link that it printed.")
        own = None, f"http://{host}", f"{self.public.scheme}://{self.public.netloc}"
        if origin not in (*own, *access.origins):
            return problem(
                403, "Another site's page can't use the tracker.", "The GM can allow one with --allow-origin."
            )
        # A proxy may pass its prefix on, or not.
        prefix = unquote(self.public.path)
        prefix = prefix if scope["path"].startswith(f"{prefix}/") else ""
        token, slash, rest = scope["path"].removeprefix(f"{prefix}/").partition("/")
        if (role := access.links.role_of(token)) is None:
            return (
                problem(403, ENDED, "Ask your GM for a new one.") if rest else HTMLResponse(ENDED_PAGE, 403)
            )
        if not slash:
            return RedirectResponse(f"{token}/")
        if scope.get("method") == "OPTIONS":
            return Response(status_code=204, headers=PREFLIGHT)
        scope.update(root_path=f"{prefix}/{token}", role=role, token=token)
        return self.requests.refusal(role)
