"""Finding what the GM meant, and wording names and lists."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from tracker.errors import Refusal

T = TypeVar("T")

# Controls, undecodable bytes and direction overrides: any of them could rewrite a terminal's line.
UNPRINTABLE = "[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"


def folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def unaccented(name: str) -> str:
    return re.sub("[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", name)).casefold()


def nearest(word: str, known: Iterable[str], cutoff: float) -> str | None:
    from difflib import get_close_matches  # only a mistake pays for the import

    spellings = {folded(part): name for name in known for part in (*name.split(), name)}
    close = get_close_matches(folded(word), spellings, n=1, cutoff=cutoff)
    return spellings[close[0]] if close else None


def did_you_mean(word: str, known: Iterable[str], cutoff: float = 0.6) -> str:
    names = list(known)
    holding = [name for name in names if word and folded(word) in folded(name)]
    guess = listed(holding[:4], "or") if holding else nearest(word, names, cutoff)
    return f" Did you mean {guess}?" if guess else ""


def find(word: str, named: Mapping[str, T], what: str) -> T:
    """Match in any letter case: the whole name, or else a prefix that only one name has."""
    if word in named:
        return named[word]
    wanted = folded(" ".join(word.split()))
    matches = [name for name in named if wanted and folded(name).startswith(wanted)]
    matches = [name for name in matches if folded(name) == wanted] or matches
    if not matches and (plain := unaccented(wanted)):
        matches = [name for name in named if unaccented(name).startswith(plain)]
        matches = matches or [name for name in named if f" {plain}" in unaccented(name)]
    if len(matches) == 1:
        return named[matches[0]]
    if matches:
        raise Refusal(
            f"'{word}' could be {listed(matches[:8], 'or')}.",
            f"Type more of the name, as in {quoted(matches[0])}.",
        )
    raise Refusal(
        f"There is no {what} called '{word}'.{did_you_mean(word, named)}",
        f"See who and what there is: tracker {what} list",
    )


def listed(words: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def quoted(word: str) -> str:
    """As one word of a command, safe to paste into a shell."""
    if re.fullmatch(r"[\w./:+=,-]+", word):
        return word
    if not re.search(r'["$`\\!]', word):
        return f'"{word}"'
    import shlex

    return shlex.quote(word)


def span(numbers: Sequence[int]) -> str:
    """Of rulings, as it would be typed."""
    return f"{min(numbers)}-{max(numbers)}" if len(numbers) > 1 else str(numbers[0])
