"""Users' text stays text, wherever it is pasted."""

import re

ZERO_WIDTH_SPACE = "\u200b"

# Emphasis, code, links, HTML, tables, Obsidian's tags, maths, highlights and comments; a colon that
# would begin an emoji or a URL; an entity; and whatever would begin a list or a rule.
MARKUP = re.compile(r"[\\`*_\[\]<>#|~$%^]|=(?==)|(?<==)=|&(?=\S)|:(?=\S)|(?<=www)\.|^[-+=]")
LIVE = re.compile(r"@|\[(?=\[)|&(?:amp;)?(?=\w+\[)")
NUMBERED = re.compile(r"^(\d+)(?=[.)](\s|$))")


def disarmed(text: str) -> str:
    """No mention, and no [[link]], [[roll]] or &Reference[rule]. No backslash or entity stops those."""
    return LIVE.sub(rf"\g<0>{ZERO_WIDTH_SPACE}", text)


def markdown(text: str) -> str:
    """For GitHub, Obsidian and Discord, all of which take a backslash before any punctuation."""
    return NUMBERED.sub(r"\1\\", MARKUP.sub(r"\\\g<0>", disarmed(text)))


def cell(text: str) -> str:
    """Nothing that a spreadsheet would take for a formula, even one that splits rows at semicolons."""
    return re.sub(r"(^|;)(?=[\s\"]*[=+@-])", r"\1'", text)
