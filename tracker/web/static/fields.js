// Between a form's fields and a request's JSON.

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */
/** @typedef {Record<string, any>} Json */

/** @param {HTMLFormElement} form */
export function controls(form) {
  return /** @type {Control[]} */ ([...form.querySelectorAll("[name]")]);
}

/** @param {Control} control */
export function isChanged(control) {
  if (control instanceof HTMLSelectElement) {
    return control.value !== ([...control.options].find((option) => option.defaultSelected)?.value ?? "");
  }
  if (control instanceof HTMLInputElement && control.type === "checkbox") {
    return control.checked !== control.defaultChecked;
  }
  return control.value !== control.defaultValue;
}

/** @param {Control[]} group All the controls of one name. */
function valueIn(group) {
  const [first] = group;
  if (first instanceof HTMLInputElement && first.type === "checkbox") {
    const ticked = group.filter((each) => /** @type {HTMLInputElement} */ (each).checked);
    return "list" in first.dataset ? ticked.map((each) => each.value) : first.checked;
  }
  return "list" in first.dataset ? first.value.split("\n").filter((line) => line.trim()) : first.value.trim();
}

/**
 * @param {Json} target
 * @param {Json} more
 */
export function merge(target, more) {
  for (const [key, value] of Object.entries(more)) {
    const nests = value && typeof value === "object" && !Array.isArray(value);
    target[key] = nests ? merge(target[key] ?? {}, value) : value;
  }
  return target;
}

/**
 * A form that starts with today's values sends only those that were changed.
 * @param {HTMLFormElement} form
 */
export function filledIn(form) {
  /** @type {Json} */
  const body = {};
  const all = controls(form);
  for (const name of new Set(all.map((control) => control.name))) {
    const group = all.filter((control) => control.name === name);
    const value = valueIn(group);
    const isEmpty = value === false || (value !== true && !value.length);
    const changesOnly = "changesOnly" in form.dataset && !("leads" in group[0].dataset);
    if (changesOnly ? !group.some(isChanged) : isEmpty) continue;
    /** @type {any} */
    const leaf = isEmpty && Array.isArray(value) ? "" : value;
    merge(
      body,
      name.split(".").reduceRight((inner, key) => ({ [key]: inner }), leaf),
    );
  }
  return body;
}

/** @param {ParentNode} within */
export function clearAnswers(within) {
  for (const each of within.querySelectorAll(".said")) each.remove();
  for (const each of within.querySelectorAll("[aria-invalid]")) each.removeAttribute("aria-invalid");
}

/**
 * At the field that is at fault, if there is one.
 * @param {HTMLElement} form
 * @param {{error: string, hint?: string, field?: string}} problem
 */
export function complain(form, { error, hint, field }) {
  const name = CSS.escape(field ?? "");
  const control = field ? form.querySelector(`[data-field="${name}"], [name="${name}"]`) : null;
  const message = Object.assign(document.createElement("p"), { className: "error said", role: "alert" });
  message.append(error, Object.assign(document.createElement("small"), { textContent: hint ?? "" }));
  control?.setAttribute("aria-invalid", "true");
  control?.closest("details")?.setAttribute("open", "");
  const place = control?.closest(".row, .fields > *");
  if (place && place !== form) place.after(message);
  else form.append(message);
  if (control instanceof HTMLElement) control.focus();
  message.scrollIntoView({ block: "nearest" });
}
