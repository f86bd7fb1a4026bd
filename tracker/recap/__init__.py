"""Session recaps: one model, and a module for each format."""

import re
from collections.abc import Iterator
from importlib import import_module

from tracker.model.wording import unaccented
from tracker.recap.model import Recap

# Each format's module, and the extensions that choose it. The longer of two that match is listed first.
FORMATS = {
    "foundry": ("foundry", (".foundry.json",)),
    "md": ("markdown", (".md", ".markdown")),
    "html": ("page", (".html", ".htm")),
    "discord": ("discord", (".txt",)),
    "csv": ("spreadsheet", (".csv",)),
    "json": ("data", (".json",)),
}


def format_of(path: str) -> str | None:
    return next((name for name, (_, endings) in FORMATS.items() if path.lower().endswith(endings)), None)


def file_name(recap: Recap, format: str) -> str:
    """Such as "kiraz-session-3-the-pass-gm.html". It is plain ASCII, and so safe in a header or a folder."""
    parts = [recap.campaign, "all sessions" if recap.whole else recap.title]
    slugs = ["-".join(re.findall("[a-z0-9]+", unaccented(part)))[:50].rstrip("-") for part in parts]
    return "-".join(filter(None, [*slugs, "gm" * recap.for_gm])) + FORMATS[format][1][0]


def render(recap: Recap, format: str) -> Iterator[str]:
    """The text, a session at a time."""
    chunks: Iterator[str] = import_module(f"tracker.recap.{FORMATS[format][0]}").render(recap)
    return chunks
