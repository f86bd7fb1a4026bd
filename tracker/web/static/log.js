// The log: the newest is on top, and says so if it arrives out of sight.
import { address, keyOf, part, patch } from "./dom.js";

const PAGE = 100;
let wanted = 0; // how many earlier entries have been asked for
let unseen = 0;
let session = 0;

function topIsInSight() {
  const top = part("log").getBoundingClientRect().top;
  const hidden = Math.max(
    part("story").getBoundingClientRect().top,
    part("trouble").parentElement?.offsetHeight ?? 0,
  );
  return !part("log").offsetParent || top >= hidden - 30;
}

function sayUnseen() {
  if (topIsInSight()) unseen = 0;
  part("unseen").hidden = !unseen;
  part("unseen").textContent = `${unseen} new`;
}

async function showEarlier() {
  const before = keyOf(part("log").lastElementChild) ?? "";
  const answer = await fetch(address("earlier", { before, count: wanted, session })).catch(() => null);
  if (!answer?.ok) return;
  const { entries, more } = await answer.json();
  if (!wanted || before !== keyOf(part("log").lastElementChild)) return;
  patch(part("earlier"), entries);
  part("more").hidden = !more;
}

/** @param {import("./live.js").Screen} screen */
export function showLog(screen) {
  const inSight = topIsInSight();
  patch(part("log"), screen.regions.log, (_, old) => {
    unseen += old || inSight ? 0 : 1;
  });
  if (session !== screen.session || !screen.earlier) wanted = 0;
  session = screen.session;
  if (wanted) showEarlier();
  else {
    patch(part("earlier"), []);
    part("more").hidden = !screen.earlier;
  }
  sayUnseen();
}

part("more").addEventListener("click", () => {
  wanted += PAGE;
  showEarlier();
});
part("unseen").addEventListener("click", () => {
  part("story").scrollTo(0, 0);
  scrollTo(0, 0);
});
addEventListener("scroll", sayUnseen, { capture: true, passive: true });
