"""One self-contained HTML file."""

from collections.abc import Iterator

from jinja2 import Environment, PackageLoader, StrictUndefined

from tracker.recap.model import Recap

TEMPLATES = Environment(
    loader=PackageLoader("tracker.recap"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)


def render(recap: Recap) -> Iterator[str]:
    stream = TEMPLATES.get_template("recap.html").stream(recap=recap)
    stream.enable_buffering(500)
    return iter(stream)
