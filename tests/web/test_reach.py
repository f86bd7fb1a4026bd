"""Reaching the table from elsewhere: on the local network, and through a real reverse proxy."""

import shutil
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.gm import GM
from tests.server import serving
from tests.web.hands import PHONE, button, card, roll
from tracker.web.server import lan_addresses

NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
SOCKETS = (
    'proxy_http_version 1.1; proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection "upgrade";'
)


@pytest.fixture
def gm():
    return GM.of("sw", dice="").given("character add Gus hp=9", "route add Wall --pitch 30ft")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def proxy(port, location):
    here = Path.cwd()
    folders = " ".join(
        f"{each}_temp_path {here};" for each in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    server = f"server {{ listen 127.0.0.1:{port}; location /games/table/ {{ {location} }} }}"
    http = f"http {{ access_log off; {folders} {server} }}"
    Path("nginx.conf").write_text(f"daemon off; master_process off; pid {here}/pid; events {{}} {http}")
    with subprocess.Popen([NGINX, "-e", "stderr", "-c", here / "nginx.conf"]) as process:
        try:
            while process.poll() is None:
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.05)
            yield
        finally:
            process.terminate()


def play_a_turn(own, phone):
    phone.get_by_label("Real dice").check()
    phone.get_by_role("button", name="Climb Wall").tap()
    button(own, "Accept").click()
    roll(phone, "Climb", 11)
    expect(card(own, "Gus")).to_contain_text("at the top")
    expect(phone.locator("#state")).to_have_text("Live")


@pytest.mark.parametrize(
    "location",
    [
        f"proxy_pass http://127.0.0.1:PORT/; {SOCKETS}",
        f"proxy_pass http://127.0.0.1:PORT; proxy_set_header Host $http_host; {SOCKETS}",
        "proxy_pass http://127.0.0.1:PORT/;",
    ],
    ids=["without the prefix", "with the prefix and the host", "with no sockets"],
)
def test_a_table_is_played_behind_a_proxy(gm, visit, needs, location):
    needs(NGINX, "nginx")
    outer, inner = free_port(), free_port()
    public = f"http://table.localhost:{outer}/games/table"
    with (
        serving(gm, f"--port {inner} --public-url {public}/") as table,
        proxy(outer, location.replace("PORT", str(inner))),
    ):
        assert table.gm.printed.startswith(f"{public}/")
        seat = table.gm.seat("Gus").printed
        assert seat.startswith(f"{public}/")
        play_a_turn(visit(table.gm.printed), visit(seat.removesuffix("/"), **PHONE))
        assert table.gm.ask("api/log/note", {}, Origin="http://elsewhere.example").status == 403


def test_a_phone_joins_by_this_machines_own_address(gm, visit):
    if not lan_addresses():
        pytest.skip("This machine is on no network.")
    with serving(gm, "--port 0 --lan") as table:
        seat = table.gm.seat("Gus").printed
        assert urlsplit(seat).hostname == lan_addresses()[0]
        play_a_turn(visit(table.gm), visit(seat, **PHONE))


@pytest.mark.parametrize("url", ["example.org", "ftp://example.org", "https://example.org/?a=1"])
def test_a_public_address_that_is_not_one(gm, url):
    assert "not a site's address" in gm.refused(f"serve --port 0 --public-url {url}")
