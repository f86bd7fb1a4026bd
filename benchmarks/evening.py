"""An evening's commands, through each interface."""

import shlex
import shutil
import statistics
from pathlib import Path

from browsing import serving
from generate import Command
from timing import in_shell, seconds, tracker

from tracker.campaign import Campaign

CREW = 6
HARDY = {"sohl": "climbing=95 survival=70", "sw": "hp=900 strength=17", "gurps": "climbing=16 hp=900"}
# The falls do no harm, so that whatever the dice say, each can be played after the last.
HARMLESS = {"damage": "0"}
EVENING: list[Command] = [
    ("log weather", ["wet"], {"for": "2h"}),
    ("log gear", ["Scout 1", "pitons=40", "rope=400ft"], {}),
    ("log give", ["Scout 1", "pitons=2"], {"to": "Scout 2"}),
    ("log tie", ["Scout 1", "Scout 2"], {}),
    ("log climb", ["Scout 1", "Tor"], {"lead": True, "until": "top"} | HARMLESS),
    ("log move", ["Scout 1,Scout 2", "Tor"], {"to": "119ft"}),
    ("log move", ["Scout 1,Scout 2", "Tor"], {"to": "top"}),
    ("log rope", ["Scout 1"], {"pitch": "1-3"}),
    ("log climb", ["scouts", "Tor"], {"until": "top"} | HARMLESS),
    ("log move", ["scouts", "Tor"], {"to": "119ft"}),
    ("log move", ["scouts", "Tor"], {"to": "top"}),
    ("log abseil", ["scouts"], {"until": "foot"} | HARMLESS),
    ("log move", ["scouts", "Tor"], {"to": "1ft"}),
    ("log move", ["scouts", "Tor"], {"to": "foot"}),
    ("log cut", ["Tor"], {}),
    ("route extend", ["Tor"], {"pitch": ["30ft"]}),
    ("log injury", ["scouts"], {"damage": "4"}),
    ("log rest", ["scouts"], {"for": "365d"}),
    ("log leave", ["scouts"], {}),
    ("character retire", ["scouts"], {}),
]
SHOWN = {
    4: "`climb --lead`, three pitches",
    8: f"`climb` for {CREW}, three pitches",
    11: f"`abseil` for {CREW}, three pitches",
    17: f"A year's `rest` for {CREW} who are hurt",
}
OTHERS = "The slowest of the other commands"


def as_typed(command: Command) -> str:
    verb, words, options = command
    values = [(name, value[0] if isinstance(value, list) else value) for name, value in options.items()]
    given = [f"--{name}" if value is True else f"--{name}={value}" for name, value in values]
    return shlex.join([*verb.split(), *words, *given])


def by_command(db: Path) -> list[float]:
    return [seconds(tracker(db, as_typed(command))) for command in EVENING]


def by_script(db: Path) -> list[float]:
    times, script = [], db.with_suffix(".txt")
    for command in EVENING:
        script.write_text(as_typed(command))
        times.append(seconds(tracker(db, f"run {script}")))
    return times


def by_shell(db: Path) -> list[float]:
    return in_shell(db, list(map(as_typed, EVENING)))


def by_server(db: Path) -> list[float]:
    with serving(db) as server:
        server.ask(server.gm + "frame")
        return [
            server.timed(f"{server.gm}api/{verb.replace(' ', '/')}", {"words": words, "options": options})
            for verb, words, options in EVENING
        ]


INTERFACES = {"Command": by_command, "Script": by_script, "Shell": by_shell, "Server": by_server}


def an_evening(db: Path, game: str, runs: int) -> dict[tuple[str, str], float]:
    """By the command and the interface. Each run starts from the same copy, and so has the same dice."""
    ready, copy, took = Path(shutil.copy(db, db.with_suffix(".ready"))), db.with_suffix(".copy"), {}
    with Campaign.open(ready) as campaign:
        sheet = [*HARDY[game].split(), "group=scouts"]
        campaign.record("character add", {"name": "Scout", "sheet": sheet, "count": CREW})
        campaign.add_route("Tor", *["40ft ledge=yes"] * 3)
    for interface, play in INTERFACES.items():
        rounds = [play(Path(shutil.copy(ready, copy))) for _ in range(runs)]
        for nth, times in enumerate(zip(*rounds, strict=True)):
            key = SHOWN.get(nth, OTHERS), interface
            took[key] = max(statistics.median(times), took.get(key, 0))
    for path in ready, copy:
        path.unlink()
    return {key: took[key] for key in sorted(took, key=lambda key: key[0] == OTHERS)}
