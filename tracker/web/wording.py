"""The page's own words, for messages that were written for the command line."""

import re

SENTENCE_END = r"(?<=[.?])\s+(?=[A-Z])"
COMMAND = r"\btracker [a-z]|\blog [a-z]+ \S|--roll|\bamend \d"
LEAD_IN = r"(For example|Or|To |If |Once |See|Open |Add one|Add their|Bring it back)"
ARGUMENTS = {
    "needs KEY=VALUE": "needs at least one value to be changed",
    "needs WHO": "needs a character",
    "needs ROUTE": "needs a route",
    "needs NAME": "needs a name",
    "needs TEXT": "needs some text",
}


def label_of(name: str) -> str:
    return {"mod": "Modifiers", "mods": "Modifiers", "for": "How long"}.get(name) or re.sub(
        "[-_]", " ", name
    ).capitalize()


def key_label(key: str) -> str:
    """The shortest keys of a sheet are initials, such as DX."""
    return key.upper() if len(key) <= 2 or key == "npc" else label_of(key)


def plain(message: str) -> str:
    """With each option called what its field is."""
    for typed, said in ARGUMENTS.items():
        message = message.replace(typed, said)
    message = re.sub(r"^(log |character |route |rules |session )?[a-z]+ (?=needs )", "This ", message)
    return re.sub(r"(?<![\w-])--([a-z][a-z-]*)", lambda match: f"“{label_of(match[1])}”", message).replace(
        "`", ""
    )


def advice(hint: str) -> str:
    """What a hint says, apart from the commands in it."""
    kept = []
    for sentence in re.split(SENTENCE_END, hint):
        if command := re.search(COMMAND, sentence):
            lead, colon, _ = sentence[: command.start()].rpartition(
                ":" if ":" in sentence[: command.start()] else ", as in"
            )
            sentence = (
                ""
                if not colon or re.match(LEAD_IN, lead)
                else re.sub(r", or( look at that one)?$", "", lead) + "."
            )
        kept.append(sentence)
    return plain(" ".join(filter(None, kept)))
