"""A real `tracker serve` on loopback, and a plain HTTP client for it."""

import json
import re
import signal
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from types import SimpleNamespace
from urllib.parse import urlsplit

from websockets.sync.client import connect


class Link:
    def __init__(self, url, port=None):
        self.printed, self.port, self.path = url, port or urlsplit(url).port, urlsplit(url).path
        self.url = f"http://127.0.0.1:{self.port}{self.path}"

    def ask(self, path, body=None, method=None, **headers):
        headers = {
            "Content-Type": "application/json",
            **{key.replace("_", "-"): each for key, each in headers.items()},
        }
        data = body if body is None or isinstance(body, bytes) else json.dumps(body)
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            target = path if path.startswith("/") else self.path + path
            connection.request(method or ("GET" if body is None else "POST"), target, data, headers)
            response = connection.getresponse()
            text = response.read().decode()
        is_json = "json" in response.getheader("Content-Type", "")
        return SimpleNamespace(
            status=response.status, text=text, headers=response.headers, json=is_json and json.loads(text)
        )

    @contextmanager
    def events(self):
        """Each screen that is sent, leaving out the heartbeats."""
        with connect(f"ws://127.0.0.1:{self.port}{self.path}live", proxy=None) as socket:
            yield filter(None, map(json.loads, iter(lambda: socket.recv(20), None)))

    def seat(self, name):
        return Link(self.ask("api/links").json["seats"][name], self.port)

    def region(self, name):
        return "".join(html for _, html in self.ask("frame").json["regions"][name])

    def turn(self):
        """What the form of the first turn on this page would send."""
        return json.loads(re.search("data-body='(.*?)'", self.region("turns"))[1])


@contextmanager
def serving(gm, options="--port 0", **env):
    process = gm.process(f"serve --json {options}", env=env)
    try:
        links = json.loads("".join(process.stdout.readline() for _ in range(4)))
        yield SimpleNamespace(gm=Link(links["gm"]), players=Link(links["players"]), process=process)
    finally:
        process.send_signal(signal.SIGINT)
        errors = process.communicate(timeout=20)[1]
    assert "Traceback" not in errors, errors
