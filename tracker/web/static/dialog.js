// The one dialog. The server draws each of its steps.
import { address, hold, part } from "./dom.js";
import { controls, isChanged } from "./fields.js";

const dialog = /** @type {HTMLDialogElement} */ (part("dialog"));
const TOAST = 7000;
let opening = 0;
let fading = 0;
/** @type {HTMLFormElement | undefined} */
let behind; // the form that led to this step, as it was filled in

/** @param {string} html */
export function toast(html) {
  part("toast").innerHTML = html;
  clearTimeout(fading);
  fading = setTimeout(() => part("toast").replaceChildren(), TOAST);
}

/** @param {HTMLFormElement} [form] */
function keepBehind(form) {
  behind = form;
  part("back").hidden = !form;
}

/**
 * @param {string} html
 * @param {HTMLFormElement} [from] The form that it answers.
 */
export function showStep(html, from) {
  if (!from || "redraw" in from.dataset) keepBehind(from);
  part("step").innerHTML = html;
  for (const die of part("step").querySelectorAll(".die")) hold(die);
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  // A phone's keyboard would hide most of a form, so only a lone box for a roll takes the focus.
  const first = part("step").querySelector(".die [name]") ?? part("question");
  if (first instanceof HTMLElement) {
    if (first.id === "question") first.tabIndex = -1;
    first.focus({ preventScroll: true });
  }
}

export function close() {
  opening += 1;
  dialog.close();
}

/** @param {string | URL} path */
export async function open(path) {
  opening += 1;
  const own = opening;
  let message = "The table can't be reached just now.";
  try {
    const answer = await fetch(address(String(path)));
    const text = await answer.text();
    if (own !== opening) return false;
    if (answer.ok) {
      showStep(text);
      return true;
    }
    message = JSON.parse(text).error;
  } catch {
    // which the message says
  }
  const error = Object.assign(document.createElement("p"), { className: "error said", role: "alert" });
  error.textContent = message;
  if (dialog.open) part("step").appendChild(error).scrollIntoView();
  else toast(error.outerHTML);
  return false;
}

/**
 * For another character, route or pitch. What was typed is kept, unless it was about the last one.
 * @param {HTMLFormElement} form
 */
export async function redraw(form) {
  const url = address(form.dataset.redraw ?? "");
  const focused = document.activeElement?.getAttribute("name");
  for (const control of controls(form)) {
    if ("leads" in control.dataset) url.searchParams.set(control.name.replace("options.", ""), control.value);
  }
  if (!(await open(url))) return;
  const fresh = /** @type {HTMLFormElement} */ (part("step").querySelector("form"));
  for (const control of controls(fresh)) {
    const old = controls(form).find((each) => each.name === control.name);
    if (control.name === focused) control.focus();
    if (!old || !isChanged(old) || "changesOnly" in form.dataset || old instanceof HTMLSelectElement)
      continue;
    if (old instanceof HTMLInputElement && old.type === "checkbox") {
      if (control instanceof HTMLInputElement && !("list" in old.dataset)) control.checked = old.checked;
    } else control.value = old.value;
  }
}

part("close").addEventListener("click", close);
part("back").addEventListener("click", () => {
  if (behind) part("step").replaceChildren(behind);
  keepBehind();
  part("question").focus();
});
dialog.addEventListener("close", () => {
  if (dialog.open) return;
  part("step").replaceChildren();
  keepBehind();
});
