"""The `tracker` command: parse, call `Campaign`, print. It holds no rules."""

import gc
import io
import sys


def main() -> None:
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # Looking for garbage among what is being loaded, and again at the end, costs a fifth of a short command.
    gc.disable()
    try:
        from tracker.cli.root import tracker

        gc.freeze()
        gc.set_threshold(50_000)
        gc.enable()
        tracker(prog_name="tracker", windows_expand_args=False)  # or a note's ~ and $ would be rewritten
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        gc.freeze()
