"""What someone does on a page."""

import re

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def field(page, name):
    return page.locator(f'#step [name$="{name}"]')


def enter(page, **fields):
    for name, value in fields.items():
        control = field(page, name if name in ("reason", "note", "by") else f".{name}")
        control.wait_for(state="attached")
        if not control.is_visible():
            page.click("#step summary")
        if control.evaluate("each => each.tagName") != "SELECT":
            control.fill(value)
        elif control.get_attribute("data-leads") is None:
            control.select_option(value)
        else:
            old = control.element_handle()
            control.select_option(value)
            old.wait_for_element_state("hidden")  # the form is drawn again


def fill(page, action, **fields):
    button(page, "Menu").click()
    button(page.locator("#step"), action).click()
    expect(page.locator("#question")).to_have_text(action)
    enter(page, **fields)


def confirm(page, name="Record"):
    button(page.locator("#step"), name).click()
    expect(page.locator("#dialog")).to_be_hidden()


def record(page, action, **fields):
    fill(page, action, **fields)
    confirm(page)


def entry(page, text):
    """A number means that ruling, and not a later one that cites it."""
    if text.startswith("#"):
        return page.locator("#story .entry", has=page.locator("summary b", has_text=re.compile(f"^{text} ")))
    return page.locator("#story .entry", has_text=text).first


def press(page, text, name):
    if entry(page, text).locator("details").get_attribute("open") is None:
        entry(page, text).locator("summary").click()
    button(entry(page, text), name).click()


def card(page, name):
    return page.locator("#cards .card", has=page.locator(".name", has_text=name))


def token(page, name):
    return page.locator(".token", has=page.locator("title", has_text=f"{name}:"))


def roll(page, name, value):
    """In the box that asks for that roll, which must be a fresh one with a keypad."""
    box = page.get_by_label(f"{name} · ")
    expect(box).to_have_value("")
    expect(box).to_have_attribute("inputmode", "numeric")
    old = box.element_handle()
    box.fill(str(value))
    box.press("Enter")
    old.wait_for_element_state("hidden")


def count(gm):
    return len(gm.json("history --all")["rulings"])
