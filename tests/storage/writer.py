"""A process to be killed: it repeats one kind of write, and prints each one that has been acknowledged.

Its first write loads everything, so that a kill after that lands in a write and not in an import.
"""

import os
import shutil
import sys
from itertools import count

from tests.gm import GM
from tracker.shipped import shipped
from tracker.store import file, schema

NEXT_MIGRATION = """
from alembic import op

revision, down_revision = "next", "{}"


def upgrade():
    for table in "rulings", "corrections":
        with op.batch_alter_table(table, recreate="always"):
            pass
"""


def become_next_release(patch):
    """With one more migration, which rebuilds tables as a real one might."""
    if not os.path.exists("migrations"):
        shutil.copytree(shipped("migrations"), "migrations")
        with open("migrations/versions/next.py", "w") as migration:
            migration.write(NEXT_MIGRATION.format(file.SCHEMA_REVISION))
    patch(schema, "shipped", os.path.abspath)
    patch(file, "SCHEMA_REVISION", "next")


def write(kind, label):
    gm = GM(dice="roll")
    if kind == "log":
        gm.types(f"climb Ada --note {label}")
    elif kind == "run":
        gm.types("run - --quiet", f"note {label}\n" * 20)
    elif kind == "correction":
        gm.types(f"fatigue Bram --add 1 --before 9 --yes --note {label}")
    elif kind == "import":
        GM(f"{label}.db").types("import whole.jsonl")
    else:
        shutil.copy(gm.path, f"{label}.part")
        os.rename(f"{label}.part", f"{label}.db")
        GM(f"{label}.db").types("status")


if __name__ == "__main__":
    kind, turn = sys.argv[1:]
    if kind == "upgrade":
        become_next_release(setattr)
    for nth in count():
        write(kind, label := f"w{turn}-{nth}")
        print(label, flush=True)
