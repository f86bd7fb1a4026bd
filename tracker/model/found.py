"""What an importer hands over."""

from msgspec import Struct


class FoundCharacter(Struct):
    """One that was read from a file."""

    name: str
    values: dict[str, object]  # as they would be typed, a weight with its unit; an empty one is the default
    where: str = ""  # in a table; a program's sheet has only one character
    remarks: list[str] = []
    unused: list[str] = []  # what bears on climbing, and has no sheet key
    carried: list[tuple[str, float]] = []  # each item's name, and how many
