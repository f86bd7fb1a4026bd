"""Who objected to what, and how it ended."""

from tracker.campaign import Ruling
from tracker.model.cast import Cast
from tracker.model.movements import FallHeld, Fell
from tracker.recap.model import Dispute
from tracker.recap.prose import full_stop
from tracker.store.history import Correction
from tracker.text.corrections import DONE
from tracker.text.story import headline

ENDINGS = {
    "uphold": "The ruling stood",
    "amend": "The ruling was changed",
    "undo": "The ruling was taken back",
    "redo": "The ruling was restored",
}
# By the last word of a verb: something of its actor's, or else of nobody's.
OWN = {
    **{word: word for word in ("climb", "abseil", "fall", "pitons", "rope", "injury", "rest", "dodge")},
    **{word: word for word in ("move", "fatigue", "condition", "gear")},
    "grapple": "throw",
    "haul": "hauling",
    "heal": "healing",
    "treat": "treatment",
}
NOBODYS = {"note": "a note", "weather": "the weather", "cut": "the cutting of the rope", "rest": "the rest"}


def matter(ruling: Ruling, objector: int | None, cast: Cast) -> str:
    fallers = [each.who for each in ruling.verdict.events if isinstance(each, Fell | FallHeld)]
    word = "fall" if fallers else ruling.action.verb.split()[-1]
    people = fallers or ruling.action.actors
    if not people:
        return NOBODYS.get(word, "a ruling")
    if word not in OWN:
        return f"a ruling about {cast.all(people)}"
    who = objector if objector in people else people[0]
    events = ruling.verdict.events
    far = [
        f"{cast.length(each.distance)} "
        for each in events
        if isinstance(each, Fell) and each.who == who and each.distance
    ]
    whose = "the" if who == objector else f"{cast.name(who)}'s"
    return f"{whose} {''.join(far[:1])}{OWN[word]}"


def dispute(ruling: Ruling, corrections: list[Correction], cast: Cast) -> Dispute | None:
    """An answer is left out if the objection is."""
    told, ending = list[str](), ""
    for each in corrections:
        reason = f" (“{each.reason}”)" if each.reason else ""
        if each.kind == "contest":
            objected = f"{cast.name(each.raised_by)} objected" if each.raised_by else "There was an objection"
            about = " too" if ending == "open" else f" to {matter(ruling, each.raised_by, cast)}"
            told.append(f"{objected}{about}{reason}.")
            ending = "open"
        elif each.kind in ENDINGS and (ending == "open" or (told and each.kind != "uphold")):
            told.append(ENDINGS[each.kind] + (f": “{full_stop(each.reason)}”" if each.reason else "."))
            ending = DONE[each.kind]
    told += ["It is not settled yet."] * (ending == "open")
    return Dispute(headline(ruling, cast), ending, " ".join(told)) if told else None
