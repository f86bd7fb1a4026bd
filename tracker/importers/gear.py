"""The rope, pitons and hooks among what someone carries."""

import re
from collections import defaultdict

from tracker.model.cast import Cast
from tracker.model.units import FEET_IN, LONGEST
from tracker.model.wording import quoted

KINDS = {
    "hooks": r"grapnel|grappling (hook|iron)|hook, grappling",
    "pitons": r"\bpitons?\b|^(\d+ ?x? )?((iron|steel|climbing) )?spikes?\b(?! (collar|trap))",
    "rope": r"^(?!.*\b(ladder|dart|belt|sandals|trick)\b).*\bropes?\b",
}
LENGTH = (
    rf"(?<![\d/.])(\d{{1,5}}(?:\.\d+)?)[ -]?({'|'.join(sorted(FEET_IN, key=len, reverse=True))})(?![a-z'’])"
)
PER_UNIT = r"\bper (foot|ft|yard|yd|metre|meter)\b"
COUNT = r"^(\d{1,4}) ?[x×]? |[x×] ?(\d{1,4})\b|[(,] ?(\d{1,4})\)?$"


def items_in(cell: str) -> list[tuple[str, float]]:
    """A list in one cell. The comma in "Rope, 50 ft" or "Spikes, iron" parts nothing."""
    parts = re.split(rf";|\band\b|,(?! ?(?:{LENGTH}|\d+) ?(?:$|[,;)]))", cell[:2000].lower())
    return [(each.strip(), 1) for each in parts[::3]]


def amount_of(kind: str, name: str) -> float | None:
    """In one item. None for a rope that doesn't say."""
    count = re.search(COUNT, re.sub(LENGTH, "", name).strip())
    many = int("".join(filter(None, count.groups()))) if count else 1
    if kind != "rope":
        return many
    if length := re.search(LENGTH, name):
        return many * float(length[1]) * FEET_IN[length[2]]
    return FEET_IN[unit[1]] if (unit := re.search(PER_UNIT, name)) else None


def offer(who: str, carried: list[tuple[str, float]], cast: Cast) -> str:
    """The command that would count it. Counting is the GM's choice, as it then holds for everyone."""
    totals, unmeasured = defaultdict[str, float](float), False
    for name, count in carried:
        item = name[:200].lower()
        if count > 0 and (
            kind := next((each for each, words in KINDS.items() if re.search(words, item)), None)
        ):
            amount = amount_of(kind, item)
            unmeasured |= amount is None
            totals[kind] += count * (amount or 0)
    words = [f"{kind}={min(int(totals[kind]), 10_000)}" for kind in ("pitons", "hooks") if totals[kind] >= 1]
    if totals["rope"] or unmeasured:
        words.insert(
            0, f"rope={'LENGTH' if unmeasured else cast.value('length', min(totals['rope'], LONGEST))}"
        )
    return f"tracker log gear {quoted(who)} {' '.join(words)}" if words else ""
