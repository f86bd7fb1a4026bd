"""What a file changes of a sheet: only what has changed in the file, so that play's own changes stay."""

from contextlib import suppress

from msgspec import Struct

from tracker.errors import TrackerError
from tracker.importers.known import Known
from tracker.model.judging import AnyScene
from tracker.model.routes import Scalar
from tracker.rules.shared.setup import Values, filled, sheet_values

Texts = dict[str, str]


class Merged(Struct):
    sheet: Values  # what to set
    news: Texts  # what to remember that the file said
    kept: Values = {}  # what the file still says, where the sheet has moved on


def value_of(key: str, text: str, scene: AnyScene) -> Scalar:
    return sheet_values([f"{key}={text}"], scene)[key]


def meaning(key: str, text: str, scene: AnyScene) -> Scalar:
    """For comparing. A value is checked only if it is to be used."""
    with suppress(TrackerError):
        return value_of(key, text, scene)
    return text


def merged(texts: Texts, overrides: Values, known: Known | None, scene: AnyScene) -> Merged:
    rivals = scene.ruleset.rival_keys
    overridden = {*overrides, *[rivals[key] for key in filled(overrides) if key in rivals]}
    own = {key: text for key, text in texts.items() if key not in overridden}
    if known is None:
        return Merged(
            filled({key: value_of(key, text, scene) for key, text in own.items()} | overrides), texts
        )

    def has_changed(key: str) -> bool:
        """With no record of a file, a value that the sheet has had before is taken to be the old one."""
        value = meaning(key, texts[key], scene)
        if key not in known.texts:
            return not known.has_had(key, value)
        return texts[key] != known.texts[key] and value != meaning(key, known.texts[key], scene)

    changed, now = set(filter(has_changed, texts)), known.character.sheet
    # A changed key would otherwise clear its rival.
    changed |= {rivals[key] for key in changed if key in rivals and own.get(key)}
    sheet = {key: value_of(key, text, scene) for key, text in own.items() if key in changed}
    sheet |= {key: value for key, value in overrides.items() if key in changed or value != now.get(key, "")}
    said = {key: meaning(key, text, scene) for key, text in own.items() if text and key not in sheet}
    return Merged(
        sheet,
        {key: text for key, text in texts.items() if key in changed or key not in known.texts},
        {key: value for key, value in said.items() if value != now.get(key, "")},
    )
