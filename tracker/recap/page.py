"""One self-contained HTML file."""

from collections.abc import Iterator

from jinja2 import Environment, PackageLoader, StrictUndefined

from tracker.recap.model import Parts, Recap
from tracker.recap.opening import HEADING, opened

TEMPLATES = Environment(
    loader=PackageLoader("tracker.recap"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)


def render(recap: Recap) -> Iterator[str]:
    def part(template: str, **values: object) -> str:
        return TEMPLATES.get_template(template).render(recap=recap, **values)

    chapters = recap.chapters(Parts(account=True, dice=True, pictures=recap.pictures))
    yield part("head.html")
    yield from opened(
        recap,
        lambda so_far: part("opening.html", so_far=so_far, heading=HEADING),
        (part("chapter.html", chapter=each) for each in chapters),
    )
    yield "</main>\n</body>\n</html>\n"
