"""Reading users' files, and writing files whole or not at all."""

import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import BinaryIO, cast

from tracker.errors import FileProblem

SQLITE_MAGIC = b"SQLite format 3\0"


@contextmanager
def reading(path: str) -> Iterator[BinaryIO]:
    """The file, or standard input for "-"."""
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else open(os.path.expanduser(path), "rb") as file:
            yield file
    except OSError as error:
        hint = "Name a file in it." if isinstance(error, IsADirectoryError) else "Check the file's name."
        raise FileProblem(f"Can't read {path}: {error.strerror}.", hint) from error


def read_text(path: str, largest: int) -> str:
    with reading(path) as file:
        data = file.read(largest + 1)
    if len(data) > largest:
        raise FileProblem(
            f"{path} is over {largest // 2**20} MiB, which is the limit.", "Split it, or trim it."
        )
    return decoded(path, data)


def decoded(path: str, data: bytes) -> str:
    try:
        return io.TextIOWrapper(io.BytesIO(data), "utf-8-sig").read()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise FileProblem(
            f"{path} is not UTF-8 text (line {line}).",
            'Save it as UTF-8; a spreadsheet calls that "CSV UTF-8".',
        ) from error


def mode_within(*others: object) -> int:
    """The permissions that all of those files have, and at least the owner's to read and write."""
    mode = 0o666
    for other in others:
        if isinstance(other, str) and os.path.isfile(other):
            mode &= os.stat(other).st_mode
    return mode | 0o600


@contextmanager
def drafted(path: str, like: object = None) -> Iterator[str]:
    """An empty file beside `path`, which is removed unless it has been renamed by the end.

    From the first, it is no more readable than the file at `path`, or the one that it is `like`.
    """
    draft = os.path.join(os.path.dirname(os.path.realpath(path)), f".tracker-{os.urandom(4).hex()}.tmp")
    try:
        os.close(os.open(draft, os.O_CREAT | os.O_EXCL | os.O_WRONLY, mode_within(path, like)))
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
def new_file(path: str, like: object = None) -> Iterator[str]:
    """Give a draft to fill. It becomes `path` only once it is whole, and never replaces a file."""
    taken = FileProblem(
        f"{path} already exists, and is never overwritten.", "Name a file that doesn't exist yet."
    )
    if os.path.lexists(path):
        raise taken
    with drafted(path, like) as draft:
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


def digest_of(path: str) -> str:
    import hashlib

    with reading(path) as file:
        return hashlib.file_digest(cast(io.BufferedReader, file), "sha256").hexdigest()


def write_file(
    path: str, chunks: Iterable[bytes], may_replace: Callable[[str], bool], like: object = None
) -> str:
    """Returns its digest. An earlier file, if its digest allows that, stays until the new one is whole."""
    if os.path.exists(path) and not os.path.isfile(path):
        raise FileProblem(
            f"{path} is not a plain file.", "Name a file, or leave out -o to use standard output."
        )
    refuse_database(path)
    if os.path.isfile(path) and os.path.getsize(path) and not may_replace(digest_of(path)):
        raise FileProblem(
            f"{path} already exists, and is not as this campaign last wrote it.",
            "Name another file, or add --force to replace it.",
        )
    with drafted(path, like) as draft:
        with open(draft, "wb") as file:
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        digest = digest_of(draft)
        os.replace(draft, os.path.realpath(path))
    return digest
