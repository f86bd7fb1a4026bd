"""Time whole `tracker` processes in turn with the peer's, at the same number of events."""

import compileall
import os
import platform
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections import deque
from pathlib import Path

import click
from generate import generate

from tracker.campaign import Campaign
from tracker.rules import GAMES
from tracker.shipped import PACKAGE

TRACKER = str(Path(sys.executable).with_name("tracker"))
# A sure climb, with the lesser dice left for the tracker to roll.
CLIMB = {"sohl": "log climb Gil 1", "sw": "log climb Gil --mod -1 1", "gurps": "log climb Gil 5"}


def seconds(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, stdin=subprocess.DEVNULL)
    return time.perf_counter() - start


def in_turn(commands: list[list[str]], runs: int) -> list[float]:
    """The median of each, after one round that warms the caches."""
    rounds = [[seconds(command) for command in commands] for _ in range(runs + 1)]
    return [statistics.median(times) for times in zip(*rounds[1:], strict=True)]


def undoing(ours: list[str], path: Path, back: int, runs: int) -> float:
    """The median time to undo a climb so many rulings back. Each run takes another, and redoes it untimed."""
    with Campaign.open(path) as campaign:
        rulings = deque(campaign.history(), maxlen=back + 10 * runs)
    climbs = [each.number for each in list(rulings)[: len(rulings) - back] if each.action.verb == "log climb"]
    times = []
    for number in climbs[-runs:] if back else [climbs[-1]] * runs:
        times.append(seconds([*ours, "undo", str(number), "--yes"]))
        seconds([*ours, "redo", "--yes"])
    return statistics.median(times)


@click.command()
@click.option("--peer", type=click.Path(exists=True), default="../shared/bench/peer.py", show_default=True)
@click.option("--events", "sizes", type=int, multiple=True, default=[1_000, 100_000], show_default=True)
@click.option("--game", "games", type=click.Choice(list(GAMES)), multiple=True, default=list(GAMES))
@click.option("--runs", default=21, show_default=True)
@click.option("--seed", default=1, show_default=True)
def main(peer: str, sizes: list[int], games: list[str], runs: int, seed: int) -> None:
    """Print a Markdown table of median times."""
    compileall.compile_dir(PACKAGE, quiet=1)  # as pip leaves an installed package
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores\n")
    print("| Game | Events | Command | tracker | peer | tracker / peer |\n|---|--:|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for size in sizes:
            theirs = f"{folder}/peer-{size}.db"
            seconds([sys.executable, peer, "build", theirs, str(size)])
            for game in games:
                generate(ours := Path(folder, f"{game}-{size}.db"), game, size, seed)
                for name, line in {
                    "replay": "replay --quiet",
                    "status": "status",
                    "log": CLIMB[game],
                }.items():
                    pair = [
                        [TRACKER, "--db", str(ours), *shlex.split(line)],
                        [sys.executable, peer, name, theirs],
                    ]
                    mine, other = in_turn(pair, min(runs, 3) if name == "replay" and size > 10_000 else runs)
                    cells = game, f"{size:,}", f"`{name}`", f"{mine * 1000:.0f} ms", f"{other * 1000:.0f} ms"
                    print(f"| {' | '.join(cells)} | {mine / other:.2f} |", flush=True)
                for back in (0, 1000) if size > 10_000 else (0,):
                    took = undoing([TRACKER, "--db", str(ours)], ours, back, runs)
                    print(
                        f"| {game} | {size:,} | `undo`, {back:,} back | {took * 1000:.0f} ms | | |",
                        flush=True,
                    )


if __name__ == "__main__":
    main()
