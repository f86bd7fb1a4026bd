"""The story as one audience follows it. The players' rulings are filtered here, before any renderer."""

from typing import Any

from msgspec.structs import replace

from tracker.campaign.npcs import npc_health, veiled
from tracker.campaign.ruling import Ruling
from tracker.campaign.secrecy import Secrets
from tracker.model.cast import Cast
from tracker.model.judging import Ruleset, Scene
from tracker.model.parsers import cast_of
from tracker.model.state import AnyState
from tracker.store.history import Correction


class View:
    """The story so far, folded twice: `whole`, and as `seen`. While alike, the two are one object."""

    def __init__(
        self, ruleset: Ruleset[Any], place: str, whole: AnyState, seen: AnyState, players: bool
    ) -> None:
        self.place, self.whole, self.seen, self.players = place, whole, seen, players
        self.scene = Scene(ruleset, seen, players)

    @property
    def cast(self) -> Cast:
        """It holds no name that the audience hasn't met."""
        return replace(cast_of(self.scene), numbered=not self.players)

    @property
    def secrets(self) -> Secrets:
        return Secrets(self.scene, self.whole)

    def admit(self, ruling: Ruling) -> Ruling | None:
        """Move on past the next ruling in the story, and return what may be seen of it."""
        if not self.players:
            return self.pass_by(ruling)
        before, shown, after = npc_health(self.scene), self.pass_by(ruling), npc_health(self.scene)
        if shown and (before or after):
            return veiled(shown, {roll.who for roll in ruling.rolls if roll.used}, before, after)
        return shown

    def pass_by(self, ruling: Ruling) -> Ruling | None:
        self.place = ruling.place
        shown = self.secrets.told(ruling) if self.players else ruling
        if self.whole is self.seen and shown and shown.verdict.events is ruling.verdict.events:
            ruling.apply(self.whole)
            return shown
        if self.whole is self.seen:
            self.whole = self.seen.copy()
        ruling.apply(self.whole)
        if shown:
            shown.apply(self.seen)
        if self.whole == self.seen:
            self.whole = self.seen
        return shown

    def disputes(self, corrections: list[Correction]) -> list[Correction]:
        """Less any objection from someone whom the audience hasn't met, or reason that names a secret."""
        if not self.players:
            return corrections
        return [
            replace(each, reason="" if self.secrets.named_in(each.reason) else each.reason)
            for each in corrections
            if each.raised_by is None or each.raised_by in self.seen.characters
        ]
