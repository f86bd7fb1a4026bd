// Looking back. Meanwhile nothing can be recorded.
import { close } from "./dialog.js";
import { address, box, part } from "./dom.js";

let asked = 0;

export function isLookingBack() {
  return !part("past").hidden;
}

/** @param {boolean} looking */
function setLooking(looking) {
  asked += 1;
  part("past").hidden = !looking;
  part("look-back").hidden = looking;
  document.body.classList.toggle("past", looking);
  close();
}

/**
 * @param {(screen: import("./live.js").Screen) => void} show
 * @param {() => void} showNow
 */
export function wireUpThePast(show, showNow) {
  /** @param {Record<string, string | number>} query */
  async function look(query) {
    asked += 1;
    const own = asked;
    const answer = await fetch(address("frame", query)).catch(() => null);
    const screen = answer?.ok && (await answer.json());
    if (!screen || own !== asked) return;
    Object.assign(box("session"), { max: screen.sessions, value: screen.session });
    box("slider").max = screen.count;
    if (!("at" in query)) box("slider").value = screen.count;
    show(screen);
  }

  part("look-back").addEventListener("click", () => {
    setLooking(true);
    look({ session: 0 });
  });
  box("session").addEventListener(
    "input",
    () => box("session").validity.valid && look({ session: box("session").value }),
  );
  box("slider").addEventListener("input", () =>
    look({ session: box("session").value, at: box("slider").value }),
  );
  part("to-now").addEventListener("click", () => {
    setLooking(false);
    showNow();
  });
}
