"""What was done about a ruling, in a phrase."""

from tracker.model.cast import Cast
from tracker.store.history import Correction

DONE = {
    "undo": "undone", "redo": "redone", "amend": "amended", "insert": "inserted",
    "contest": "contested", "uphold": "upheld", "reveal": "revealed", "annotate": "annotated",
}  # fmt: skip


def tell_correction(correction: Correction, number: int, cast: Cast) -> str:
    if correction.ruling != number:
        text = f"reached when #{correction.ruling} was {DONE[correction.kind]}"
    else:
        text = DONE[correction.kind] + (
            f" by {cast.name(correction.raised_by)}" if correction.raised_by else ""
        )
    return text + (f' ("{correction.reason}")' if correction.reason else "")
