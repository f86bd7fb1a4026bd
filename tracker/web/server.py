"""Listening: on loopback, unless the GM asks for the local network."""

import os
import re
import secrets
import socket
from collections.abc import Collection

import ifaddr
import uvicorn

from tracker.errors import BadInput, TrackerError
from tracker.web.app import application
from tracker.web.guard import Access

LOOPBACK = "127.0.0.1"


def token(variable: str) -> str:
    """A fresh one, unless a bot or a bookmark needs it to stay the same."""
    chosen = os.environ.get(variable)
    if chosen and not re.fullmatch(r"[A-Za-z0-9_-]{16,200}", chosen):
        raise BadInput(f"{variable} must be 16 or more letters, digits, - or _.", "Lengthen it, or unset it.")
    return chosen or secrets.token_urlsafe(16)


def access_for(lan: bool, origins: Collection[str]) -> Access:
    for origin in origins:
        if not re.fullmatch(r"https?://[^/*\s]+/?", origin):
            raise BadInput(
                f"'{origin}' is not an origin.", "For example: --allow-origin http://localhost:30000"
            )
    name = socket.gethostname().lower()
    hosts = ["localhost", *([name, f"{name}.local"] if lan else [])]
    access = Access(
        token("TRACKER_GM_TOKEN"),
        token("TRACKER_PLAYERS_TOKEN"),
        hosts,
        [each.rstrip("/").lower() for each in origins],
    )
    if access.gm_token == access.players_token:
        raise BadInput("The GM's token and the players' are the same.", "Make them differ.")
    return access


def lan_addresses() -> list[str]:
    """This machine's own, with those that a home network uses first."""
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    usable = [address for address in found if not address.startswith(("127.", "169.254."))]
    return sorted(
        usable, key=lambda address: (not address.startswith("192.168."), not address.startswith("10."))
    )


def listen(port: int, lan: bool) -> socket.socket:
    try:
        listener = socket.create_server(("" if lan else LOOPBACK, port))
    except OSError as error:
        raise TrackerError(
            f"Can't listen on port {port}: {os.strerror(error.errno or 0)}.", "tracker serve --port 0"
        ) from error
    # Connections inherit this. Without it, the body of each answer waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def serve(path: str, access: Access, listener: socket.socket) -> None:
    # No access log: every address holds a token.
    config = uvicorn.Config(
        application(path, access),
        log_level="warning",
        access_log=False,
        ws="none",
        proxy_headers=False,
        server_header=False,
    )
    uvicorn.Server(config).run([listener])
