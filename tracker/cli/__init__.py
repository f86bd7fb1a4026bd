"""The `tracker` command: parse, call `Campaign`, print. It holds no rules."""

import gc
import io
import os
import sys


def main() -> None:
    # Collecting garbage while loading, and tearing modules down at the end, cost a fifth of a short command.
    gc.disable()
    from tracker.cli.root import tracker

    gc.freeze()
    gc.set_threshold(50_000)
    gc.enable()
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        tracker(prog_name="tracker")
    except SystemExit as done:
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(int(done.code or 0))
