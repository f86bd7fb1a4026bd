"""Reading users' files, and writing files whole or not at all."""

import io
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import BinaryIO

from tracker.errors import FileProblem

SQLITE_MAGIC = b"SQLite format 3\0"


@contextmanager
def reading(path: str) -> Iterator[BinaryIO]:
    """The file, or standard input for "-"."""
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else open(os.path.expanduser(path), "rb") as file:
            yield file
    except OSError as error:
        raise FileProblem(f"Can't read {path}: {error.strerror}.", "Check the file's name.") from error


def read_text(path: str, largest: int) -> str:
    with reading(path) as file:
        data = file.read(largest + 1)
    if len(data) > largest:
        raise FileProblem(
            f"{path} is over {largest // 2**20} MiB, which is the limit.", "Split it, or trim it."
        )
    try:
        return io.TextIOWrapper(io.BytesIO(data), "utf-8-sig").read()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise FileProblem(
            f"{path} is not UTF-8 text (line {line}).",
            'Save it as UTF-8; a spreadsheet calls that "CSV UTF-8".',
        ) from error


@contextmanager
def drafted(path: str) -> Iterator[str]:
    """An empty file beside `path`, which is removed unless it has been renamed by the end."""
    draft = os.path.join(os.path.dirname(os.path.realpath(path)), f".tracker-{os.urandom(4).hex()}.tmp")
    try:
        open(draft, "x").close()
        yield draft
    except OSError as error:
        raise FileProblem(
            f"Can't create {path}: {error.strerror}.",
            "Name a file in a folder that you can write to, with room in it.",
        ) from error
    except FileProblem as problem:
        problem.message = problem.message.replace(draft, path)
        raise
    finally:
        for leftover in draft, f"{draft}-journal":
            with suppress(OSError):
                os.remove(leftover)


@contextmanager
def new_file(path: str) -> Iterator[str]:
    """Give a draft to fill. It becomes `path` only once it is whole, and never replaces a file."""
    taken = FileProblem(
        f"{path} already exists, and is never overwritten.", "Name a file that doesn't exist yet."
    )
    if os.path.lexists(path):
        raise taken
    with drafted(path) as draft:
        yield draft
        try:
            os.link(draft, path)
        except FileExistsError:
            raise taken from None
        except OSError:  # a memory stick's file system has no links
            open(path, "x").close()
            os.replace(draft, path)


def refuse_database(path: str) -> None:
    """Whatever name it is reached by, no campaign is written over; nor is the journal beside one."""
    for candidate in path, path.removesuffix("-journal"):
        with suppress(OSError), open(candidate, "rb") as file:
            if file.read(len(SQLITE_MAGIC)) == SQLITE_MAGIC:
                raise FileProblem(
                    f"{path} belongs to a campaign, and is never overwritten.", "Name another file."
                )


def write_file(path: str, chunks: Iterable[bytes]) -> None:
    """An earlier file of that name stays until the new one is whole."""
    if os.path.exists(path) and not os.path.isfile(path):
        raise FileProblem(
            f"{path} is not a plain file.", "Name a file, or leave out -o to use standard output."
        )
    refuse_database(path)
    with drafted(path) as draft:
        with open(draft, "wb") as file:
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, os.path.realpath(path))
