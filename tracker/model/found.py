"""What an importer hands over."""

from msgspec import Struct


class FoundCharacter(Struct):
    """One that was read from a file."""

    name: str
    values: dict[str, object]  # as they would be typed; an empty one is the default
    where: str = ""
    remarks: list[str] = []
