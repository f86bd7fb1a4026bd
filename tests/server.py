"""A real `tracker serve` on loopback, and a plain HTTP client for it."""

import json
import signal
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from types import SimpleNamespace
from urllib.parse import urlsplit


class Link:
    def __init__(self, url):
        self.port, self.path = urlsplit(url).port, urlsplit(url).path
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
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=20)) as connection:
            connection.request("GET", self.path + "events")
            with connection.getresponse() as response:
                yield (json.loads(line[5:]) for line in response if line.startswith(b"data:"))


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
