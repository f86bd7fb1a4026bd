"""A row of a route table, as `--pitch` would take it."""

import re
from collections.abc import Mapping
from functools import reduce

from tracker.errors import TrackerError
from tracker.importers.cells import is_accepted
from tracker.importers.headings import Headings
from tracker.model.routes import worse

USUAL = {
    "angle": {"vertical": "90", "sheer": "90", "level": "0", "flat": "0"},
    "holds": {"many": "plentiful", "plenty": "plentiful", "lots": "plentiful", "no": "none"},
    "overhangs": {"no": "none"},
    "surface": dict.fromkeys(("granite", "limestone", "sandstone", "basalt"), "rock") | {"masonry": "stone"},
    "condition": {"ice": "icy", "moss": "mossy", "slime": "slimy", "greasy": "greased", "loose": "crumbling"},
}


def word_for(key: str, written: str, headings: Headings) -> str:
    """Many holds are plentiful, dressed stone is stone, and of "wet, icy" the worse counts."""
    if key not in USUAL or is_accepted(key, written, headings):
        return written
    text = re.sub(rf" (hand)?{key.removesuffix('s')}s?$", "", written.lower())
    parts = re.split(r" ?(?:[,/&+]|\band\b) ?", text) if key == "condition" else [text]
    if key == "surface" and not re.search(r"[,/&+]|\b(and|or|with|then|no)\b", text):
        parts = text.split()[-1:]
    words = [USUAL[key].get(each, each) for each in parts]
    return reduce(worse, words) if all(is_accepted(key, each, headings) for each in words) else written


def checked(key: str, text: str, where: str, headings: Headings) -> str:
    """Here, while its line is known and it is as it was written."""
    try:
        headings.keys[key].read(text, headings.scene)
    except TrackerError as error:
        error.within(f"{where}: {key}")
        raise
    return text


def pitch_text(values: Mapping[str, str], where: str, headings: Headings) -> str:
    words = []
    for key, written in values.items():
        if written:
            text = checked(key, word_for(key, written, headings), where, headings)
            words.append(f"{key}=" + re.sub(r"(?<=\d) (?=\D)", "", text).replace(" ", "-"))
    return " ".join(words)
