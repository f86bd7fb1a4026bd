// The page holds no rules: it shows what the server draws, and sends what its forms say.
import { open, redraw } from "./dialog.js";
import { box, part, patch } from "./dom.js";
import { clearAnswers } from "./fields.js";
import { watch } from "./live.js";
import { showLog } from "./log.js";
import { isLookingBack, wireUpThePast } from "./past.js";
import { send } from "./send.js";
import { showTurns, watchPlaces } from "./turns.js";
import { wallArrived } from "./wall.js";

/** @type {import("./live.js").Screen | undefined} */
let now;

/** @param {string} view */
function turnTo(view) {
  document.body.dataset.view = view;
  scrollTo(0, 0);
  for (const tab of document.querySelectorAll("[data-show]")) {
    tab.ariaPressed = String(tab.getAttribute("data-show") === view);
  }
}

/** @param {import("./live.js").Screen} screen */
function show(screen) {
  const holdWhatMoved = watchPlaces();
  part("title").textContent = document.title = screen.title;
  part("campaign").textContent = screen.campaign;
  part("clock").textContent = screen.clock;
  for (const name of ["outlook", "cards", "routes", "newest", "me"])
    patch(part(name), screen.regions[name] ?? []);
  showTurns(screen, () => turnTo("now"));
  patch(part("walls"), screen.regions.walls, wallArrived);
  showLog(screen);
  holdWhatMoved();
}

watch((screen) => {
  const dice = box("real-dice");
  if (dice && !now) dice.checked = (localStorage.getItem("real-dice") ?? String(screen.real_dice)) === "true";
  now = screen;
  if (!isLookingBack()) show(screen);
});
wireUpThePast(show, () => now && show(now));
turnTo(document.body.dataset.view ?? "now");

// The second tap of a double would land on whatever the first had brought up.
addEventListener(
  "click",
  (event) => {
    if (
      event.detail < 2 ||
      !(event.target instanceof Element) ||
      !event.target.closest("button, [data-open]")
    )
      return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

addEventListener("click", ({ target }) => {
  const tapped = target instanceof Element ? target.closest("[data-open], [data-show], [data-send]") : null;
  const [path, view] = [tapped?.getAttribute("data-open"), tapped?.getAttribute("data-show")];
  if (view) turnTo(view);
  else if (path && !isLookingBack()) open(path);
  else if (tapped instanceof HTMLButtonElement && tapped.form) send(tapped.form, tapped);
});

addEventListener("keydown", (event) => {
  const path = event.target instanceof SVGElement && event.target.getAttribute("data-open");
  if (!path || !["Enter", " "].includes(event.key) || isLookingBack()) return;
  event.preventDefault();
  open(path);
});

addEventListener("submit", (event) => {
  event.preventDefault();
  if (event.target instanceof HTMLFormElement && !isLookingBack()) send(event.target, event.submitter);
});

addEventListener("change", ({ target }) => {
  if (target === box("real-dice")) localStorage.setItem("real-dice", String(box("real-dice").checked));
  else if (target instanceof HTMLSelectElement && target.form && "leads" in target.dataset)
    redraw(target.form);
});

addEventListener("input", ({ target }) => {
  const form = target instanceof Element && target.closest("form");
  if (form) clearAnswers(form);
});
