"""Timing whole processes, and the shell and the server from outside."""

import json
import os
import shlex
import signal
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pexpect

TRACKER = str(Path(sys.executable).with_name("tracker"))
VIEWERS = 20
REQUESTS = 400


def tracker(db: Path, line: str) -> list[str]:
    return [TRACKER, "--db", str(db), *shlex.split(line)]


def seconds(command: list[str]) -> float:
    start = time.perf_counter()
    done = subprocess.run(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    )
    if done.returncode:
        sys.exit(f"{shlex.join(command)}\n{done.stderr}")
    return time.perf_counter() - start


def mebibytes(command: list[str]) -> float:
    """Peak memory. A small parent starts it, since a child's peak begins at the size of its parent."""
    watcher = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    return int(subprocess.check_output([sys.executable, "-c", watcher, *command])) / (
        2**20 if sys.platform == "darwin" else 1024
    )


def in_turn(commands: list[list[str]], runs: int) -> list[float]:
    """The median of each."""
    rounds = [[seconds(command) for command in commands] for _ in range(runs)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def in_shell(db: Path, line: str, runs: int) -> float:
    """From Enter to the end of the answer, through a pseudo-terminal."""
    env = {**os.environ, "XDG_CONFIG_HOME": str(db.parent), "PROMPT_TOOLKIT_NO_CPR": "1"}
    shell = pexpect.spawn(TRACKER, tracker(db, "play")[1:], env=env, encoding="utf-8")
    shell.delaybeforesend, times = None, []
    shell.expect_exact("Ctrl-D")
    for _ in range(runs):
        shell.send(line)
        time.sleep(0.1)
        start = time.perf_counter()
        shell.send("\r")
        shell.expect_exact("→")
        times.append(time.perf_counter() - start)
    shell.close(force=True)
    return statistics.median(times)


@contextmanager
def serving(db: Path) -> Iterator[tuple[int, dict[str, str]]]:
    """The port, and each link's path."""
    with subprocess.Popen(tracker(db, "serve --port 0 --json"), stdout=subprocess.PIPE, text=True) as server:
        links = {
            role: urlsplit(url)
            for role, url in json.loads("".join(server.stdout.readline() for _ in range(4))).items()
        }
        try:
            yield links["gm"].port, {role: link.path for role, link in links.items()}
        finally:
            server.send_signal(signal.SIGINT)


def request(connection: HTTPConnection, path: str, body: object = None) -> float:
    start = time.perf_counter()
    connection.request(
        "POST" if body else "GET", path, body and json.dumps(body), {"Content-Type": "application/json"}
    )
    response = connection.getresponse()
    if (text := response.read()) and response.status != 200:
        sys.exit(f"{path}: {text.decode()}")
    return time.perf_counter() - start


def watch(port: int, path: str, watching: threading.Semaphore) -> None:
    with suppress(Exception), closing(HTTPConnection("127.0.0.1", port)) as connection:
        connection.request("GET", path + "events")
        for nth, _ in enumerate(connection.getresponse()):
            if nth == 0:
                watching.release()


def on_the_web(db: Path, climb: dict[str, object]) -> dict[str, float]:
    """A viewer's first sight of the table, a step of the slider, and actions logged while 20 watch."""
    with serving(db) as (port, paths), closing(HTTPConnection("127.0.0.1", port)) as connection:
        request(connection, paths["gm"])
        first = request(connection, paths["players"] + "frame")
        slider = statistics.median(
            request(connection, paths["players"] + f"frame?at={at}") for at in range(1, 60, 3)
        )
        watching = threading.Semaphore(0)
        for nth in range(VIEWERS):
            threading.Thread(
                target=watch, args=(port, paths["players" if nth else "gm"], watching), daemon=True
            ).start()
            watching.acquire()
        times = []
        for nth in range(REQUESTS):
            if nth % 50 == 0:
                request(connection, paths["gm"] + "api/log/move", {"options": {"who": "Gil", "to": "foot"}})
            times.append(request(connection, paths["gm"] + "api/log/climb", climb))
            time.sleep(0.02)
    return {"first": first, "slider": slider, "log": statistics.quantiles(times, n=20)[-1]}
