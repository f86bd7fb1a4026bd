"""What an interface hands in: all that was asked, as it was typed."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

Rolls = Mapping[str, object] | Sequence[str]


class Request(Struct, frozen=True):
    """In an amendment, whatever is None or left out stays as it was."""

    options: Mapping[str, object] = {}
    rolls: Rolls = ()
    note: str | None = None
    secret: bool | None = None
    words: Sequence[str] = ()  # as on a command line: arguments, and bare rolls
    ask: bool | None = None
    before: int | None = None
    ruling: int | str | None = None  # the one to correct. To reveal, a name will do
    by: str | None = None
    reason: str = ""
    keep: bool = False
    yes: bool = False
    dry_run: bool = False
    seen: int | None = None
    rolls_for: Mapping[int, Rolls] = {}

    @property
    def given(self) -> list[str]:
        """The keys that say anything."""
        return [key for key in self.__struct_fields__ if getattr(self, key)]
