"""Time every command, and those that the peer has in turn with it."""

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
from browsing import on_the_web
from evening import INTERFACES, an_evening
from generate import generate, script
from timing import in_turn, mebibytes, seconds, tracker

from tracker.campaign import Campaign
from tracker.rules import BUILT_IN

# A climb that can't fail, with any lesser dice left for the tracker to roll.
SURE_ROLL = {"sohl": 1, "sw": 1, "gurps": 5}
SCRIPT_LINES = 50_000
FEW = 3  # runs of whatever is slow


def peer(*words: object) -> list[str]:
    return [sys.executable, str(Path(__file__).with_name("peer.py")), *map(str, words)]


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


def compared(ours: float, peers: float) -> str:
    return f"{shown(ours)} / {shown(peers)} = {ours / peers:.2f}"


def everyday(db: Path, other: Path, game: str, runs: int) -> dict[str, str]:
    """Beside the peer, at any size."""
    seconds(tracker(db, "move Gil --to foot"))
    climb, replays = (
        f"log climb Gil {SURE_ROLL[game]} --mod -1",
        [tracker(db, "replay --quiet"), peer("replay", other)],
    )
    return {
        "`log`": compared(*in_turn([tracker(db, climb), peer("log", other)], runs)),
        "`status`": compared(*in_turn([tracker(db, "status"), peer("status", other)], runs)),
        "`replay --quiet`": compared(*in_turn(replays, FEW)),
        "`replay --quiet`, peak MiB": " / ".join(f"{mebibytes(each):.0f}" for each in replays),
    }


def weighing(db: Path, other: Path, runs: int) -> dict[str, str]:
    """The slower of two climbers, of whom one is encumbered in `sohl`."""
    took = {}
    for row, route in ("300 ft in five pitches", "Big"), ("one pitch of 3,000 ft", "Long"):
        asked = [tracker(db, f"odds {who} {route}") for who in ("Hal", "Ivo")]
        peers, *ours = in_turn([peer("log", other), *asked], runs)
        took[f"`odds`, {row}, over its `log`"] = compared(max(ours), peers)
    return took


def reading_all(db: Path, other: Path) -> dict[str, str]:
    archive, copy = db.with_suffix(".jsonl"), db.with_suffix(".copy")
    lines = {name: (db, name) for name in ("replay", "history", "recap --all", "verify")}
    lines |= {"export": (db, f"export -o {archive} --force"), "import": (copy, f"import {archive}")}
    rounds = []
    for _ in range(FEW):
        rounds.append(in_turn([peer("replay", other), *[tracker(*each) for each in lines.values()]], 1))
        copy.unlink()
    peers, *ours = map(statistics.median, zip(*rounds, strict=True))
    return {
        f"`{name}`, over its `replay`": compared(took, peers) for name, took in zip(lines, ours, strict=True)
    }


def running(folder: Path, game: str, seed: int) -> dict[str, str]:
    """The peer builds as many events as the script makes."""
    text, events = script(start := folder / f"{game}-start.db", game, SCRIPT_LINES, seed)
    (lines := folder / "lines.txt").write_text(text)
    rounds = []
    for nth in range(FEW):
        played = tracker(shutil.copy(start, folder / "run.db"), f"run {lines}")
        rounds.append(in_turn([played, peer("build", folder / f"{game}-{nth}.db", events)], 1))
    medians = map(statistics.median, zip(*rounds, strict=True))
    return {f"`run`, {SCRIPT_LINES:,} lines, over its `build`": compared(*medians)}


def on_its_own(db: Path, game: str, runs: int) -> dict[str, str]:
    """What the peer can't do."""
    lines = "status --at 50", "explain 60", "history --session 2", "recap", "recap --format html"
    took = {f"`{line}`": in_turn([tracker(db, line)], runs)[0] for line in lines}
    took["`odds party`, five pitches"] = in_turn([tracker(db, "odds party Big")], FEW)[0]
    took["`undo`, the newest"] = undoing(db, 0, runs)
    took["`undo`, 1,000 rulings back"] = undoing(db, 1000, runs)
    took["`backup`"] = seconds(tracker(db, f"backup {(copy := db.with_suffix('.copy'))}"))
    copy.unlink()
    took |= on_the_web(db, {"options": {"who": "Gil", "mod": [-1]}, "rolls": {"climb": SURE_ROLL[game]}})
    return {row: shown(each) for row, each in took.items()}


def add_column(rows: dict[str, list[str]], cells: dict[str, str]) -> None:
    for row, cell in cells.items():
        rows[row].append(cell)


@click.command()
@click.option("--events", default=100_000, show_default=True, help="The size at which every game is timed.")
@click.option("--also", type=int, multiple=True, default=[1_000, 1_000_000], help="More, for the first game.")
@click.option("--game", "games", type=click.Choice(list(BUILT_IN)), multiple=True, default=list(BUILT_IN))
@click.option("--runs", default=15, show_default=True)
@click.option("--seed", default=1, show_default=True)
def main(events: int, also: list[int], games: list[str], runs: int, seed: int) -> None:
    """Print the tables of docs/speed.md."""
    compileall.compile_dir(Path(__file__).parents[1] / "tracker", quiet=1)  # as pip leaves a package
    machine = f"{platform.system()} {platform.machine()}"
    print(f"Python {platform.python_version()} on {machine}, {os.cpu_count()} cores.\n")
    by_game, by_size, slowest = defaultdict(list), defaultdict(list), defaultdict(lambda: defaultdict(float))
    sizes = sorted({events, *also})
    with tempfile.TemporaryDirectory() as name:
        folder, os.environ["XDG_CONFIG_HOME"] = Path(name), name
        for size in sizes:
            seconds(peer("build", other := folder / f"peer-{size}.db", size))
            for game in games if size == events else games[:1]:
                click.echo(f"{game}, {size:,} events", err=True)
                generate(db := folder / f"{game}-{size}.db", game, size, seed)
                beside = everyday(db, other, game, runs)
                if size == events:
                    more = weighing(db, other, runs) | reading_all(db, other) | running(folder, game, seed)
                    add_column(by_game, beside | more)
                    for (row, interface), took in an_evening(db, game, FEW).items():
                        slowest[row][interface] = max(took, slowest[row][interface])
                if game == games[0]:
                    add_column(by_size, beside | on_its_own(db, game, runs))
                db.unlink()
    table([f"{events:,} events: tracker / peer", *[f"`{game}`" for game in games]], by_game)
    table([f"`{games[0]}`", *[f"{size:,} events" for size in sizes]], by_size)
    table(
        ["Slowest of the games", *INTERFACES],
        {row: list(map(shown, times.values())) for row, times in slowest.items()},
    )


if __name__ == "__main__":
    main()
