"""The links to one campaign's table. They outlive a restart, in the user's own settings and nowhere else."""

import os
import re
import secrets
from collections.abc import Mapping
from contextlib import suppress

import msgspec

from tracker.errors import BadInput, FileProblem
from tracker.files import drafted

GM, WATCH = "gm", "watch"  # any other role is a seat, and is its character's id
VARIABLES = {GM: "TRACKER_GM_TOKEN", WATCH: "TRACKER_PLAYERS_TOKEN"}


def seat_of(role: str) -> int | None:
    return int(role) if role.isdecimal() else None


def chosen_tokens() -> dict[str, str]:
    chosen = {role: token for role, name in VARIABLES.items() if (token := os.environ.get(name))}
    for role, token in chosen.items():
        if not re.fullmatch(r"[A-Za-z0-9_-]{16,200}", token):
            raise BadInput(
                f"{VARIABLES[role]} must be 16 or more letters, digits, - or _.", "Lengthen it, or unset it."
            )
    if len(set(chosen.values())) < len(chosen):
        raise BadInput("The GM's token and the players' are the same.", "Make them differ.")
    return chosen


class Links:
    def __init__(self, path: str, chosen: Mapping[str, str]) -> None:
        self.path, self.chosen = path, chosen
        self.kept: dict[str, str] = {}
        self.lasting = True  # until the file proves unwritable
        self.refresh()

    def refresh(self) -> None:
        """Another server on the same campaign may have ended some."""
        with suppress(OSError, msgspec.DecodeError), open(self.path, "rb") as file:
            if self.lasting:
                self.kept = msgspec.json.decode(file.read(), type=dict[str, str])

    def keep(self, tokens: dict[str, str]) -> None:
        self.kept = tokens
        try:
            os.makedirs(os.path.dirname(self.path), mode=0o700, exist_ok=True)
            with drafted(self.path) as draft:
                os.chmod(draft, 0o600)
                with open(draft, "wb") as file:
                    file.write(msgspec.json.encode(tokens))
                os.replace(draft, self.path)
        except (OSError, FileProblem):
            self.lasting = False

    def token(self, role: str) -> str:
        if role not in self.chosen and role not in self.kept:
            self.keep(self.kept | {role: secrets.token_urlsafe(16)})
        return self.chosen.get(role) or self.kept[role]

    def role_of(self, token: str) -> str | None:
        tokens = (self.kept | dict(self.chosen)).items()
        return next(
            (role for role, own in tokens if secrets.compare_digest(token.encode(), own.encode())), None
        )

    def end(self, role: str) -> None:
        if role in self.chosen:
            raise BadInput(f"That link is fixed by {VARIABLES[role]}.", "Unset it, and start again.")
        self.keep({each: token for each, token in self.kept.items() if each != role})
