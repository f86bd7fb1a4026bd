"""The templates, which share the recap's pictures."""

from jinja2 import ChoiceLoader, PackageLoader

from tracker.recap.page import TEMPLATES as RECAP
from tracker.web.wording import advice, plain

TEMPLATES = RECAP.overlay(
    loader=ChoiceLoader([PackageLoader("tracker.web"), PackageLoader("tracker.recap")]), auto_reload=False
)
TEMPLATES.filters = TEMPLATES.filters | {"plain": plain, "advice": advice}


def render(template: str, **values: object) -> str:
    return TEMPLATES.get_template(template).render(**values)
