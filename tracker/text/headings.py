"""Where one session ends and the next begins, in a story that is being told."""

from tracker.campaign import Ruling
from tracker.campaign.sessions import Sessions
from tracker.text.lines import Line


class SessionHeadings:
    """Gives a heading each time that a story, told in order, enters a session."""

    def __init__(self, sessions: Sessions) -> None:
        self.sessions, self.through = sessions, ""

    def before(self, ruling: Ruling) -> list[Line]:
        if ruling.place <= self.through:
            return []
        session = self.sessions.at(ruling.place)
        self.through = session.through
        return [Line(f"── {session.heading} ──", "heading")]
