"""The templates, which share the recap's pictures."""

from jinja2 import ChoiceLoader, PackageLoader

from tracker.recap.page import TEMPLATES as RECAP

TEMPLATES = RECAP.overlay(
    loader=ChoiceLoader([PackageLoader("tracker.web"), PackageLoader("tracker.recap")]), auto_reload=False
)


def render(template: str, **values: object) -> str:
    return TEMPLATES.get_template(template).render(**values)
