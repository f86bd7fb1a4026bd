"""Everything that can go wrong for a user. Each error names its cause and a way forward."""

from typing import Self


class TrackerError(Exception):
    """The base of every error that the tracker raises on purpose. Nothing was stored."""

    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint
        self.field = ""  # what was at fault, such as "options.who" or "rolls.climb", where a form can show it

    def __str__(self) -> str:
        return self.message

    def about(self, field: str) -> Self:
        self.field = field
        return self

    def within(self, context: str) -> None:
        """Say where the cause is: which option, key or line."""
        self.message = f"{context}: {self.message}"


class Refusal(TrackerError):
    """The rules, or the state of the campaign, don't allow this."""


class BadInput(TrackerError):
    """A value can't be read, or options don't go together."""


class ImpossibleRoll(TrackerError):
    """Those dice can't show that."""


class FileProblem(TrackerError):
    """A file is missing, damaged, not ours or can't be written."""
