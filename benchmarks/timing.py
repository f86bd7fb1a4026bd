"""Timing whole processes, and the shell from outside."""

import os
import shlex
import statistics
import subprocess
import sys
import time
from pathlib import Path

import pexpect

TRACKER = str(Path(sys.executable).with_name("tracker"))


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


def in_shell(db: Path, lines: list[str]) -> list[float]:
    """From Enter to the next prompt, through a pseudo-terminal."""
    env = {**os.environ, "PROMPT_TOOLKIT_NO_CPR": "1"}
    shell = pexpect.spawn(TRACKER, tracker(db, "play")[1:], env=env, encoding="utf-8")
    shell.delaybeforesend, times = None, []
    prompting = "\x1b[?2004h"  # the shell turns on bracketed paste for each line
    shell.expect_exact(prompting)
    for line in lines:
        shell.send(line)
        time.sleep(0.1)
        start = time.perf_counter()
        shell.send("\r")
        shell.expect_exact(prompting)
        times.append(time.perf_counter() - start)
        if "Error:" in shell.before:
            sys.exit(f"{line}\n{shell.before}")
    shell.close(force=True)
    return times
