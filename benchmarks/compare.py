"""Time every command at each size of campaign, and those that the peer has in turn with it."""

import compileall
import os
import platform
import shutil
import statistics
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

import click
from generate import generate, script
from timing import in_shell, in_turn, mebibytes, on_the_web, seconds, tracker

from tracker.campaign import Campaign
from tracker.rules import BUILT_IN

# A climb that can't fail, with any lesser dice left for the tracker to roll.
SURE_ROLL = {"sohl": 1, "sw": 1, "gurps": 5}
SCRIPT_LINES = 50_000


def shown(took: float) -> str:
    return f"{took:.1f} s" if took >= 1 else f"{took * 1000:.{1 if took < 0.01 else 0}f} ms"


def table(heading: list[str], rows: dict[str, list[str]]) -> None:
    print(f"| {' | '.join(heading)} |\n|---|{'--:|' * (len(heading) - 1)}")
    print("".join(f"| {name} | {' | '.join(cells)} |\n" for name, cells in rows.items()), flush=True)


def undoing(db: Path, back: int, runs: int) -> float:
    """The median over different climbs about so many rulings back. Each is redone, untimed."""
    with Campaign.open(db) as campaign:
        newest = campaign.log("note", "Dusk").number
        start = max(newest - back, 60 + 10 * runs)
        near = map(campaign.ruling, range(start, start - 10 * runs, -1))
        climbs = [each.number for each in near if each.stands and each.action.verb == "log climb"]
    times = []
    for number in climbs[:runs] if back else [newest] * runs:
        times.append(seconds(tracker(db, f"undo {number} --yes")))
        seconds(tracker(db, "redo --yes"))
    return statistics.median(times)


def on_its_own(db: Path, game: str, runs: int) -> dict[str, float]:
    """What the peer can't do."""
    took = {}
    for line in (
        "status --at 50",
        "explain 60",
        "history --session 2",
        "session list",
        "recap",
        "recap --format html",
    ):
        took[f"`{line}`"] = in_turn([tracker(db, line)], runs)[0]
    took["`odds`, 300 ft in five pitches"] = max(
        in_turn([tracker(db, f"odds {who} Big") for who in ("Gil", "Hal")], 3)
    )
    took["`undo`, the newest"] = undoing(db, 0, runs)
    took["`undo`, 1,000 rulings back"] = undoing(db, 1000, runs)
    archive, copy = db.with_suffix(".jsonl"), db.with_suffix(".copy")
    for line in ("replay", "history", "recap --all", "verify", f"backup {copy}", f"export -o {archive}"):
        took[f"`{line.split(' /')[0].removesuffix(' -o')}`, reading it all"] = seconds(tracker(db, line))
    copy.unlink()
    took["`import`, reading it all"] = seconds(tracker(copy, f"import {archive}"))
    for path in archive, copy:
        path.unlink()
    took["A climb in `play`"] = in_shell(db, f"climb Gil {SURE_ROLL[game]} --mod -1", runs)
    web = on_the_web(db, {"options": {"who": "Gil", "mod": [-1]}, "rolls": {"climb": SURE_ROLL[game]}})
    return took | {
        "A page's first load": web["first"],
        "A step of the slider": web["slider"],
        "A climb by the API with 20 watching, 95th percentile": web["log"],
    }


@click.command()
@click.option("--peer", type=click.Path(exists=True), default="../shared/bench/peer.py", show_default=True)
@click.option(
    "--events", "sizes", type=int, multiple=True, default=[1_000, 100_000, 1_000_000], show_default=True
)
@click.option("--game", "games", type=click.Choice(list(BUILT_IN)), multiple=True, default=list(BUILT_IN))
@click.option("--runs", default=15, show_default=True)
@click.option("--seed", default=1, show_default=True)
def main(peer: str, sizes: list[int], games: list[str], runs: int, seed: int) -> None:
    """Print the tables of docs/speed.md."""
    compileall.compile_dir(
        Path(__file__).parents[1] / "tracker", quiet=1
    )  # as pip leaves an installed package
    machine = f"{platform.system()} {platform.machine()}"
    print(f"Python {platform.python_version()} on {machine}, {os.cpu_count()} cores.\n")
    beside: dict[str, list[str]] = defaultdict(list)
    alone: dict[str, dict[int, float]] = defaultdict(dict)

    def theirs(*words: object) -> list[str]:
        return [sys.executable, peer, *map(str, words)]

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for size in sizes:
            seconds(theirs("build", other := folder / f"peer-{size}.db", size))
            for game in games:
                click.echo(f"{game}, {size:,} events", err=True)
                generate(db := folder / f"{game}-{size}.db", game, size, seed)
                for row, took in on_its_own(db, game, runs).items():
                    alone[row][size] = max(took, alone[row].get(size, 0))
                seconds(tracker(db, "move Gil --to foot"))
                lines = {
                    "log": f"log climb Gil {SURE_ROLL[game]} --mod -1",
                    "status": "status",
                    "replay": "replay --quiet",
                }
                for command, line in lines.items():
                    pair = [tracker(db, line), theirs(command, other)]
                    ours, peers = in_turn(pair, 3 if command == "replay" and size > 10_000 else runs)
                    ratio = f"{peers / ours:.1f}× as fast" if command == "replay" else f"{ours / peers:.2f}"
                    beside[f"`{line if command != 'log' else command}`, {size:,} events"].append(
                        f"{shown(ours)} / {shown(peers)}: {ratio}"
                    )
                if size == max(sizes):
                    peaks = " / ".join(f"{mebibytes(each):.0f}" for each in pair)
                    beside[f"`replay --quiet`, {size:,} events, MiB"].append(peaks)
                db.unlink()
        for game in games:
            text, events = script(start := folder / f"{game}-start.db", game, SCRIPT_LINES, seed)
            (lines_file := folder / "lines.txt").write_text(text)
            rounds = []
            for nth in range(3):
                played = tracker(shutil.copy(start, folder / "run.db"), f"run {lines_file}")
                rounds.append(in_turn([played, theirs("build", folder / f"{game}-{nth}.db", events)], 1))
            ours, peers = (events / statistics.median(times) for times in zip(*rounds, strict=True))
            beside[f"`run`, {SCRIPT_LINES:,} lines, events a second"].append(
                f"{ours:,.0f} / {peers:,.0f}: {ours / peers:.2f}"
            )
    table(["tracker / peer", *[f"`{game}`" for game in games]], beside)
    table(
        ["Slowest of the games", *[f"{size:,} events" for size in sizes]],
        {row: list(map(shown, times.values())) for row, times in alone.items()},
    )


if __name__ == "__main__":
    main()
