"""Save a campaign, its archive and its answers for each game, in today's format. Run it once a format."""

import json
import subprocess
import sys
from pathlib import Path

from tracker.store.file import SCHEMA_REVISION

FOLDER = Path(__file__).resolve().parents[1] / "fixtures" / "formats" / SCHEMA_REVISION
SPIES = {"sohl": "climbing=50", "sw": "hp=6", "gurps": "climbing=12"}
# After the demo: a secret, and each kind of correction.
SEQUEL = """
character add Spy {spy} --secret
note "The Spy watches." --secret
note "Dusk falls." --secret
reveal {third}
note "Dawn breaks." --before {third} --yes
note "Noon passes." --before {third} --yes
contest {third} --reason "It was still light"
amend {third} --note "By the sun"
uphold {third}
undo {third} --reason "No matter" --yes
redo --yes
contest {third}
"""


def tracker(db: Path, *words: str, script: str = "") -> str:
    command = [sys.executable, "-m", "tracker", "--db", str(db), *words]
    return subprocess.check_output(command, input=script, encoding="utf-8")


if __name__ == "__main__":
    FOLDER.mkdir()  # a format that has been released is never saved again
    for game, spy in SPIES.items():
        tracker(db := FOLDER / f"{game}.db", "demo", "--ruleset", game)
        third = json.loads(tracker(db, "verify", "--json"))["rulings"] + 3
        tracker(db, "run", "-", script=SEQUEL.format(spy=spy, third=third))
        db.with_suffix(".jsonl").write_text(tracker(db, "export"), "utf-8")
        answers = {look: json.loads(tracker(db, look, "--json")) for look in ("verify", "status")}
        del answers["verify"]["rebuilt"]  # a later release may fold the state in its own way
        answers["history"] = json.loads(tracker(db, "history", "--all", "--json"))["rulings"]
        db.with_suffix(".json").write_text(json.dumps(answers) + "\n", "utf-8")
