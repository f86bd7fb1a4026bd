// What awaits someone. It comes, goes and is redrawn at others' doing, while a finger is on its way.
import { box, hold, part, patch } from "./dom.js";
import { controls } from "./fields.js";

let run = "";

/** @param {HTMLFormElement} form What it would do, which a redrawing leaves the same. */
function purposeOf(form) {
  return `${form.dataset.post} ${form.dataset.body}`;
}

/** Whatever has moved or is new takes no tap for a moment, as that was meant for what was there before. */
export function watchPlaces() {
  const forms = () => [...part("now").querySelectorAll("form")];
  const before = new Map(forms().map((form) => [purposeOf(form), form.offsetTop]));
  return () => {
    for (const form of forms()) if (before.get(purposeOf(form)) !== form.offsetTop) hold(form);
  };
}

/**
 * @param {Element} fresh
 * @param {Element | undefined} old
 * @param {Element | null} focused
 * @returns Whether it asks the same as before.
 */
function keepTyped(fresh, old, focused) {
  if (!(fresh instanceof HTMLFormElement && old instanceof HTMLFormElement)) return false;
  if (purposeOf(fresh) !== purposeOf(old)) return false;
  for (const control of controls(fresh)) {
    const was = controls(old).find((each) => each.name === control.name);
    if (was) control.value = was.value;
    if (was === focused) control.focus({ preventScroll: true });
  }
  return true;
}

/**
 * @param {import("./live.js").Screen} screen
 * @param {() => void} summon Brings them into a player's view.
 */
export function showTurns(screen, summon) {
  const [turns, focused] = [part("turns"), document.activeElement];
  if (screen.run && screen.run !== run) {
    if (turns.querySelector("[data-post^=turn]")) part("dropped").hidden = false;
    run = screen.run;
  }
  patch(turns, screen.regions.turns ?? [], (fresh, old) => {
    if (keepTyped(fresh, old, focused) || !document.body.classList.contains("seat")) return;
    part("dropped").hidden = true;
    if (!fresh.matches(".urgent")) return;
    summon();
    const isTyping = turns.querySelector("input:focus:valid");
    if (box("real-dice").checked && !isTyping) fresh.querySelector("input")?.focus();
  });
  const waiting = turns.querySelectorAll(".urgent").length;
  document.querySelector("[data-show=now]")?.replaceChildren(waiting ? `Now (${waiting})` : "Now");
}

part("noted").addEventListener("click", () => {
  part("dropped").hidden = true;
});
