"""A process to be killed: it repeats one kind of write, and prints each one that has been acknowledged.

Its first write loads everything, so that a kill after that lands in a write and not in an import.
"""

import os
import shutil
import sys
from itertools import count

from tests.gm import GM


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
        shutil.copy("released.db", f"{label}.part")
        os.rename(f"{label}.part", f"{label}.db")
        GM(f"{label}.db").types("status")


if __name__ == "__main__":
    kind, turn = sys.argv[1:]
    for nth in count():
        write(kind, label := f"w{turn}-{nth}")
        print(label, flush=True)
