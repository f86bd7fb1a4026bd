"""A ruling's place: a text key that sorts in the story's order, and has room between any two.

Ruling 5, added at the end, is at `00000005~`. One that is put before it is at `00000005.50000000~`, as "."
sorts ahead of "~". Others beside that one count up or down from there, so that keys stay short.
"""

FIRST, LAST = "", "~"  # before and after every ruling
MIDDLE = 50_000_000


def place_at_end(number: int) -> str:
    return f"{number:08}~"


def place_between(previous: str, place: str) -> str:
    """A new place between two neighbours."""
    stem = place[:-1]
    if previous.startswith(f"{stem}."):
        return f"{stem}.{int(previous[-9:-1]) + 1:08}~"
    parent, _, own = stem.rpartition(".")
    if parent and int(own) and previous < (lower := f"{parent}.{int(own) - 1:08}~"):
        return lower
    return f"{stem}.{MIDDLE}~"


def just_before(place: str) -> str:
    """A bound that sorts after every earlier ruling, and before this one."""
    return place[:-1] + "}"


def rulings_through(place: str) -> int:
    """The highest number whose place at the end of the story would be at or before that one."""
    if not place[:8].isdecimal():
        return 10**8 if place else 0
    number = int(place[:8])
    return number if place >= place_at_end(number) else number - 1
