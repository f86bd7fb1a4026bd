"""A step of working, as arithmetic that the table can check."""

from tracker.model.cast import Cast
from tracker.model.units import show_number
from tracker.model.working import Step


def tell_sum(step: Step, cast: Cast) -> str:
    text, total = "", 0.0
    for term in step.terms:
        if text:
            text += f" {'−' if term.value < 0 else '+'} {show_number(abs(term.value))} {term.label}".rstrip()
        else:
            text = f"{term.label} {show_number(term.value)}"
        text += cast.cite(term.sources) if term.sources else ""
        total += term.value
    if len(step.terms) > 1:
        text += f" = {show_number(total)}"
    if step.total is not None and step.total != total:
        text += f", held to {show_number(step.total)}"
    return text


def tell_step(step: Step, cast: Cast) -> str:
    if not step.terms:
        return step.outcome if step.roll is None else f"Rolled {step.roll} {step.outcome}"
    first = step.terms[0]
    if step.form == "need":
        return f"{step.outcome}: needs {first.label} {show_number(first.value)}"
    if step.form == "distance":
        factors = "".join(f" × {show_number(term.value)} {term.label}".rstrip() for term in step.terms[1:])
        text = f"{first.label} {cast.length(first.value)}{factors} = {cast.length(step.total or 0)}"
    else:
        text = tell_sum(step, cast)
    if step.roll is not None:
        text += f", rolled {step.roll}"
    return f"{text}: {step.outcome}" if step.outcome else text
