"""What it takes to put ids and feet into words."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from tracker.model.routes import Scalar, end_name
from tracker.model.units import Feet, plain, show_duration, show_length, show_weight
from tracker.model.wording import listed


class Cast(Struct):
    """An id is the number of the ruling that added the character or route, so the two never clash."""

    names: dict[int, str]
    units: str
    length_keys: set[str]  # the sheet keys, pitch keys and settings whose values are lengths
    duration_keys: set[str]
    weight_keys: set[str]
    crossings: set[int] = set()  # the routes that have two sides, and no foot or top
    numbered: bool = True  # the players see no ruling numbers, whose gaps would give secrets away

    def name(self, id: int | None) -> str:
        return self.names.get(id or 0, "someone")

    def whose(self, id: int | None) -> str:
        """Of an aid, which may have been found."""
        return f"{self.name(id)}'s" if id else "the old"

    def end(self, route: int | None, far: bool) -> str:
        return end_name(route in self.crossings, far)

    def all(self, ids: Iterable[int]) -> str:
        return listed([self.name(id) for id in ids])

    def cite(self, rulings: Iterable[int]) -> str:
        numbers = ", ".join([f"#{number}" for number in rulings])
        return f" ({numbers})" if numbers and self.numbered else ""

    def length(self, feet: Feet) -> str:
        return show_length(feet, self.units)

    def span(self, start: Feet, end: Feet) -> str:
        return f"{show_length(start, self.units, bare=True)} → {show_length(end, self.units)}"

    def value(self, key: str, value: Scalar) -> str:
        """As the GM would type it."""
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, str):
            return value
        if key in self.weight_keys:
            return show_weight(value, self.units).replace(" ", "")
        if key in self.length_keys:
            return self.length(value).replace(" ", "")
        return show_duration(int(value)) if key in self.duration_keys else str(plain(value))

    def values(self, values: Mapping[str, Scalar]) -> str:
        return " ".join([f"{key}={self.value(key, value)}" for key, value in values.items()])
