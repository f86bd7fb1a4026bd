"""Timing the server from outside, with pages open."""

import json
import signal
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from itertools import cycle, islice
from pathlib import Path
from urllib.parse import urlsplit

from timing import tracker
from websockets.sync.client import connect

VIEWERS = 20
RULINGS = 200


class Server:
    def __init__(self, links: dict[str, str]) -> None:
        self.port, self.gm = urlsplit(links["gm"]).port, urlsplit(links["gm"]).path
        self.players = urlsplit(links["players"]).path

    def ask(self, path: str, body: object = None) -> bytes:
        with closing(HTTPConnection("127.0.0.1", self.port)) as connection:
            headers = {"Content-Type": "application/json"}
            connection.request("POST" if body else "GET", path, body and json.dumps(body), headers)
            response = connection.getresponse()
            if (text := response.read()) and response.status != 200:
                sys.exit(f"{path}: {text.decode()}")
        return text

    def timed(self, path: str, body: object = None) -> float:
        start = time.perf_counter()
        self.ask(path, body)
        return time.perf_counter() - start


@contextmanager
def serving(db: Path) -> Iterator[Server]:
    with subprocess.Popen(tracker(db, "serve --port 0 --json"), stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Server(json.loads("".join(process.stdout.readline() for _ in range(4))))
        finally:
            process.send_signal(signal.SIGINT)


@contextmanager
def meanwhile(server: Server, path: str, body: object = None) -> Iterator[None]:
    """Someone asks for that again and again."""
    done = threading.Event()

    def ask() -> None:
        while not done.is_set():
            server.ask(server.gm + path, body)

    (asking := threading.Thread(target=ask)).start()
    yield
    done.set()
    asking.join()


def until_all_see(server: Server, climb: dict[str, object]) -> float:
    """The 95th percentile, from sending a climb until the last of the GM, the seats and the rest has it."""
    seats = [urlsplit(url).path for url in json.loads(server.ask(server.gm + "api/links"))["seats"].values()]
    paths, times = [server.gm, *islice(cycle([*seats, server.players]), VIEWERS - 1)], []
    with ExitStack() as stack:
        sockets = [
            stack.enter_context(
                connect(f"ws://127.0.0.1:{server.port}{path}live", proxy=None, max_size=None, max_queue=None)
            )
            for path in paths
        ]
        for nth in range(RULINGS):
            if nth % 10 == 0:
                server.ask(server.gm + "api/log/move", {"options": {"who": "Gil", "to": "foot"}})
            time.sleep(0.05)
            start, mark = time.perf_counter(), f"mark {time.time_ns()}"
            server.ask(server.gm + "api/log/climb", climb | {"note": mark})
            for socket in sockets:
                while mark not in socket.recv(30):
                    pass
            times.append(time.perf_counter() - start)
    return statistics.quantiles(times, n=20)[-1]


def on_the_web(db: Path, climb: dict[str, object]) -> dict[str, float]:
    with serving(db) as server:
        server.ask(server.gm)
        took = {
            "A page's first load": server.timed(server.players + "frame"),
            "A step of the slider": statistics.median(
                server.timed(server.players + f"frame?at={at}") for at in range(1, 60, 3)
            ),
            f"A climb reaches {VIEWERS} pages": until_all_see(server, climb),
        }
        with meanwhile(server, "api/odds", {"words": ["Hal", "Big"]}):
            took["The same, during `odds`"] = until_all_see(server, climb)
        with meanwhile(server, "api/recap?format=md&all=1"):
            took["The same, during `recap --all`"] = until_all_see(server, climb)
    return took
