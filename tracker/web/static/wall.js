// The wall: tokens move to their new places, and the GM can tap them and the pitches.

const MOVING = 600;
const FALLING = 1500;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {Element | null | undefined} token */
function placeOf(token) {
  return token?.getAttribute("transform")?.replace(/\((\S+) (\S+)\)/, "($1px, $2px)");
}

/**
 * @param {Element} figure
 * @param {Element} old
 */
function animate(figure, old) {
  const fallen =
    figure.getAttribute("data-falls") === old.getAttribute("data-falls")
      ? ""
      : figure.getAttribute("data-falls");
  const falls = (fallen ?? "").split(",").map((each) => each.split(" "));
  for (const token of figure.querySelectorAll(".token")) {
    const who = token.getAttribute("data-who");
    const [from, to] = [placeOf(old.querySelector(`.token[data-who="${who}"]`)), placeOf(token)];
    const fall = falls.find(([faller]) => faller === who);
    if (fall) {
      const top = `translate(${fall[1]}px, ${fall[2]}px)`;
      const path = [
        { transform: from ?? top, easing: "ease-out" },
        { transform: top, offset: 0.45 },
        { transform: top, offset: 0.6, easing: "cubic-bezier(.5, 0, 1, .7)" },
        { transform: to },
      ];
      token.animate(path, FALLING);
    } else if (from && from !== to) {
      token.animate([{ transform: from }, { transform: to }], { duration: MOVING, easing: "ease-in-out" });
    } else continue;
    for (const cord of figure.querySelectorAll(`[data-from="${who}"], [data-to="${who}"]`)) {
      cord.animate([{ opacity: 0 }, { opacity: 0, offset: 0.85 }, { opacity: 1 }], fall ? FALLING : MOVING);
    }
  }
}

/**
 * @param {Element} target
 * @param {string} path
 */
function makeButton(target, path) {
  const label = [...target.querySelectorAll("text, title")]
    .map((each) => each.textContent)
    .reverse()
    .join(", ");
  const attributes = { role: "button", tabindex: "0", "aria-label": label, "data-open": path };
  for (const [name, value] of Object.entries(attributes)) target.setAttribute(name, value);
}

/** @param {Element} figure */
function makeTappable(figure) {
  figure.querySelector("svg")?.setAttribute("role", "group");
  for (const face of figure.querySelectorAll(".face")) {
    const wide = /** @type {Element} */ (face.cloneNode(true));
    wide.setAttribute("class", "reach");
    makeButton(
      wide,
      `dialog/pitch?route=${face.getAttribute("data-route")}&pitch=${face.getAttribute("data-pitch")}`,
    );
    face.after(wide);
  }
  for (const token of figure.querySelectorAll(".token")) {
    makeButton(token, `dialog/climber?id=${token.getAttribute("data-who")}`);
  }
}

/**
 * @param {Element} figure
 * @param {Element | undefined} old
 */
export function wallArrived(figure, old) {
  if (document.body.classList.contains("gm")) makeTappable(figure);
  if (old && !stillness.matches) animate(figure, old);
}
