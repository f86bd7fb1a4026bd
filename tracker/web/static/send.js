// The one path for every write: it can't be made twice, and any error is shown where it was asked for.
import { close, open, showStep, toast } from "./dialog.js";
import { address, box, part } from "./dom.js";
import { clearAnswers, complain, filledIn, merge } from "./fields.js";

const PATIENCE = 40_000;
const NO_ANSWER = { error: "No answer came.", hint: "Try again: it won't be recorded twice." };

/** @type {WeakMap<HTMLFormElement, string>} */
const keys = new WeakMap();

/**
 * A form keeps its key until it has had an answer.
 * @param {HTMLFormElement} form
 */
function keyOf(form) {
  const key = keys.get(form) ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  keys.set(form, key);
  return key;
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 */
async function post(form, button) {
  const body = merge(JSON.parse(form.dataset.body ?? "{}"), filledIn(form));
  if ("dice" in form.dataset) body.ask = box("real-dice").checked;
  merge(body, JSON.parse(button?.dataset.body ?? "{}"));
  const file = /** @type {HTMLInputElement | null} */ (form.querySelector("[type=file]"))?.files?.[0];
  const path = button?.dataset.post ?? form.dataset.post ?? "";
  const response = await fetch(address(path, file ? { ...body, file: file.name } : {}), {
    method: "POST",
    headers: {
      "Content-Type": `application/${file ? "octet-stream" : "json"}`,
      "Idempotency-Key": keyOf(form),
    },
    body: file ?? JSON.stringify(body),
    signal: AbortSignal.timeout(PATIENCE),
  });
  return response.json();
}

/** @param {HTMLFormElement} form */
async function download(form) {
  const response = await fetch(address(form.dataset.download ?? "", filledIn(form)));
  if (!response.ok) return response.json();
  const name = response.headers.get("Content-Disposition")?.match(/filename="(.*)"/)?.[1] ?? "";
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  return { done: "" };
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 */
export async function send(form, button) {
  if (button?.dataset.get) return void open(address(button.dataset.get, filledIn(form)));
  if (form.ariaBusy === "true") return;
  const inDialog = part("step").contains(form);
  clearAnswers(inDialog ? part("step") : form);
  form.ariaBusy = "true";
  const answer = await (form.dataset.download ? download(form) : post(form, button)).catch(() => NO_ANSWER);
  form.ariaBusy = "false";
  if ("error" in answer) {
    if (form.isConnected) return complain(form, answer);
    return complain(part("toast"), answer);
  }
  keys.delete(form);
  if ("next" in answer) return showStep(answer.next, form);
  if ("shown" in answer) {
    const shown = Object.assign(document.createElement("div"), {
      className: "odds said",
      innerHTML: answer.shown,
    });
    return form.appendChild(shown).scrollIntoView({ block: "nearest" });
  }
  if (inDialog && form.isConnected) close();
  toast(answer.done);
}
