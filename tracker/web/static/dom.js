/** @typedef {[key: string, html: string][]} Pieces */

/** @param {string} id */
export function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
export function box(id) {
  return /** @type {HTMLInputElement} */ (part(id));
}

const HOLD = 400;
/** @type {WeakMap<Element, number>} */
const held = new WeakMap();

/**
 * Its buttons take no tap for a moment.
 * @param {Element} element
 */
export function hold(element) {
  element.classList.add("held");
  clearTimeout(held.get(element));
  held.set(
    element,
    setTimeout(() => element.classList.remove("held"), HOLD),
  );
}

/** @type {WeakMap<Element, [key: string, html: string]>} */
const drawn = new WeakMap();

/** @param {Element | null} element */
export function keyOf(element) {
  return element && drawn.get(element)?.[0];
}

/**
 * Leaves alone each piece that is unchanged, with whatever is typed, open or focused in it.
 * @param {HTMLElement} region
 * @param {Pieces} pieces
 * @param {(fresh: Element, old: Element | undefined) => void} [arrived]
 */
export function patch(region, pieces, arrived) {
  const had = new Map([...region.children].map((child) => [keyOf(child), child]));
  const wanted = pieces.map(([key, html]) => {
    const old = had.get(key);
    if (old && drawn.get(old)?.[1] === html) return old;
    const template = document.createElement("template");
    template.innerHTML = html;
    const fresh = /** @type {Element} */ (template.content.firstElementChild);
    drawn.set(fresh, [key, html]);
    if (old?.querySelector("details[open]")) fresh.querySelector("details")?.setAttribute("open", "");
    return fresh;
  });
  const kept = new Set(wanted);
  for (const child of [...region.children]) if (!kept.has(child)) child.remove();
  wanted.forEach((child, at) => {
    if (region.children[at] !== child) region.insertBefore(child, region.children[at] ?? null);
    const old = had.get(keyOf(child));
    if (old !== child) arrived?.(child, old);
  });
}

/**
 * An address under this page's link, for the same view of the table.
 * @param {string} path
 * @param {Record<string, string | number>} [query]
 */
export function address(path, query = {}) {
  const url = new URL(path, location.href);
  if (new URLSearchParams(location.search).has("players")) url.searchParams.set("players", "");
  for (const [name, value] of Object.entries(query)) url.searchParams.set(name, String(value));
  return url;
}
