"""Listening: on loopback, unless the GM asks for the local network."""

import os
import re
import socket
from collections.abc import Collection
from urllib.parse import urlsplit

import ifaddr
import uvicorn

from tracker.errors import BadInput, TrackerError
from tracker.web.app import application
from tracker.web.guard import Access
from tracker.web.links import Links

LOOPBACK = "127.0.0.1"


def public_address(url: str) -> str:
    if not (
        match := re.fullmatch(r"(?i)(https?)://([a-z0-9.-]+|\[[0-9a-f:]+\])(:\d{1,5})?(/[\w./~%-]*)?", url)
    ):
        raise BadInput(
            f"'{url}' is not a site's address.", "For example: --public-url https://example.org/table"
        )
    scheme, host, port, path = (each or "" for each in match.groups())
    usual = (scheme.lower(), port) in (("http", ":80"), ("https", ":443"))  # a browser leaves it out
    return f"{scheme}://{host}{'' if usual else port}".lower() + path.rstrip("/")


def access_for(links: Links, port: int, lan: bool, public: str | None, origins: Collection[str]) -> Access:
    for origin in origins:
        if not re.fullmatch(r"https?://[^/*\s]+/?", origin):
            raise BadInput(
                f"'{origin}' is not an origin.", "For example: --allow-origin http://localhost:30000"
            )
    name, own = socket.gethostname().lower(), (lan_addresses() if lan else []) or [LOOPBACK]
    address = public_address(public) if public else f"http://{own[0]}:{port}"
    hosts = ["localhost", urlsplit(address).hostname or "", *([name, f"{name}.local"] if lan else [])]
    return Access(links, address, hosts, [each.rstrip("/").lower() for each in origins])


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
        ws_max_size=1024,  # a page sends nothing on its socket
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=2,
        proxy_headers=False,
        server_header=False,
    )
    uvicorn.Server(config).run([listener])
