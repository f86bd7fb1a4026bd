"""Reading a request, and answering a refusal."""

from collections.abc import Awaitable, Callable
from functools import wraps
from typing import TypeVar

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response

from tracker.errors import BadInput, FileProblem, TrackerError
from tracker.web.guard import problem
from tracker.web.hub import UNREACHABLE, Hub
from tracker.web.links import GM, WATCH
from tracker.web.wording import advice, plain

T = TypeVar("T")
Handler = Callable[[Request], Awaitable[Response]]

LARGEST_BODY = 64 * 1024
LONGEST_KEY = 200


def hub_of(request: HTTPConnection) -> Hub:
    hub: Hub = request.app.state.hub
    return hub


def role_of(request: HTTPConnection) -> str:
    """The GM may ask to see what the players do."""
    role: str = request.scope["role"]
    return WATCH if role == GM and "players" in request.query_params else role


def as_json(data: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(data), status, media_type="application/json")


def gm_only(handler: Handler) -> Handler:
    @wraps(handler)
    async def guarded(request: Request) -> Response:
        return await handler(request) if role_of(request) == GM else problem(403, "Only the GM can do that.")

    return guarded


async def bytes_of(request: Request, kind: str, largest: int) -> bytes:
    # A plain form on another site can't send such a type, whatever its browser says of its origin.
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != kind:
        raise HTTPException(415, f"The body must be {kind}.")
    data = bytearray()
    async for chunk in request.stream():
        data += chunk
        if len(data) > largest:
            raise HTTPException(413, f"The body is over {largest // 1024:,} KiB, which is the limit.")
    return bytes(data)


async def body_of(request: Request, shape: type[T]) -> T:
    data = await bytes_of(request, "application/json", LARGEST_BODY)
    try:
        return msgspec.json.decode(data or b"{}", type=shape)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"The request can't be read: {error}.", "See the API's page of the manual.") from error


def number_in(request: Request, name: str) -> int | None:
    text = request.query_params.get(name, "")
    if text and not (text.isdecimal() and len(text) < 10):
        raise BadInput(f"{name} must be a whole number.")
    return int(text) if text else None


def flag_in(request: Request, name: str) -> bool:
    return request.query_params.get(name, "").lower() not in ("", "0", "false", "no")


def key_of(request: Request) -> str:
    """Each link's are its own."""
    if len(key := request.headers.get("idempotency-key", "")) > LONGEST_KEY:
        raise BadInput(f"An idempotency key is at most {LONGEST_KEY} characters.")
    return key if not key or role_of(request) == GM else f"{role_of(request)}\n{key}"


async def refused(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return problem(error.status_code, error.detail)
    if not isinstance(error, TrackerError):
        return Response(status_code=400)
    if isinstance(error, FileProblem) and role_of(request) != GM:
        return problem(503, UNREACHABLE, "Tell the GM.")
    status = 503 if isinstance(error, FileProblem) else 400 if isinstance(error, BadInput) else 422
    if request.scope["path"].startswith(f"{request.scope['root_path']}/api/"):
        return as_json({"error": error.message, "hint": error.hint, "field": error.field}, status)
    return as_json({"error": plain(error.message), "hint": advice(error.hint), "field": error.field}, status)
