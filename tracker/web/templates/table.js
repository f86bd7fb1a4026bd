// The server draws and escapes all HTML. Whatever this file adds to the page, it adds as text.
const $ = (selector, within = document) => within.querySelector(selector);
const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];
const isGM = document.body.classList.contains("gm");

function element(tag, text = "", className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

// Talking to the server

async function call(path, body, key) {
  const headers = { "Content-Type": "application/json", ...(key && { "Idempotency-Key": key }) };
  try {
    const response = await fetch(path, body && { method: "POST", headers, body: JSON.stringify(body) });
    const isJSON = response.headers.get("Content-Type")?.includes("json");
    return isJSON ? await response.json() : { html: await response.text() };
  } catch {
    return { error: "The tracker can't be reached.", hint: "Try again: it won't be recorded twice.", lost: true };
  }
}

const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

function clearErrors(form) {
  $$(".error", form).forEach((each) => each.remove());
  $$("[aria-invalid]", form).forEach((each) => each.removeAttribute("aria-invalid"));
}

function showError(form, { error, hint, field = "" }) {
  clearErrors(form);
  const message = element("p", error, "error");
  message.role = "alert";
  message.append(element("small", hint));
  const input = $$("[name]", form).find((each) => `${field}.`.startsWith(`${each.name}.`));
  if (!input) return $$(".row", form).at(-1).before(message);
  const label = input.closest("label") ?? input;
  label.after(message);
  label.closest("details")?.setAttribute("open", "");
  input.setAttribute("aria-invalid", "true");
  input.focus();
}

function showLines(into, { text, tones }) {
  into.replaceChildren(...text.split("\n").map((line, nth) => element("p", line, tones[nth])));
}

// The wall, the cards and the log

let live = null;
let past = null; // the session and the position, while the slider is back
let board = "";
const drawn = new Map();

function draw(snapshot, at = snapshot.count) {
  document.title = $("#title").textContent = snapshot.title;
  $("#clock").textContent = snapshot.clock;
  if (board !== snapshot.board) $("#board").innerHTML = board = snapshot.board;
  drawLog(snapshot.entries);
  Object.assign($("#slider"), { max: snapshot.count, value: at });
  Object.assign($("#session"), { max: snapshot.sessions, value: past?.session ?? snapshot.sessions });
  Object.assign($("#now"), { disabled: !past, textContent: past ? "Back to now" : "Live" });
}

// An entry that hasn't changed is left alone, so it stays open and keeps the focus.
function drawLog(entries) {
  const log = $("#log");
  const following = past || log.scrollHeight - log.scrollTop - log.clientHeight < 60;
  const wanted = new Map(entries.map(({ key, html }) => [key, html]));
  const open = new Set($$("details[open]", log).map((each) => each.parentElement.dataset.key));
  for (const [key, { html, node }] of drawn) {
    if (wanted.get(key) !== html) node.remove(), drawn.delete(key);
  }
  let previous = null;
  for (const [key, html] of wanted) {
    if (!drawn.has(key)) {
      const node = Object.assign(element("template"), { innerHTML: html }).content.firstElementChild;
      $("details", node).open = open.has(key);
      drawn.set(key, { html, node });
      previous ? previous.after(node) : log.prepend(node);
    }
    previous = drawn.get(key).node;
  }
  if (following) log.scrollTop = log.scrollHeight;
}

const sessionQuery = () => (past?.session ? `session=${past.session}` : "");

async function look(session, at) {
  const asked = (past = { session, at });
  const snapshot = await call(`frame?${sessionQuery()}&at=${at ?? ""}`);
  if (asked === past && !snapshot.error) draw(snapshot, at);
}

function backToNow() {
  past = null;
  draw(live);
  $("#log").scrollTop = $("#log").scrollHeight;
}

$("#slider").addEventListener("input", ({ target }) =>
  !past?.session && +target.value === live.count ? backToNow() : look(past?.session, +target.value),
);
$("#session").addEventListener("change", ({ target }) =>
  +target.value >= live.sessions || +target.value < 1 ? backToNow() : look(+target.value),
);
$("#now").addEventListener("click", backToNow);

function listen() {
  const source = new EventSource("events");
  source.onmessage = ({ data }) => {
    const before = live;
    live = JSON.parse(data);
    $("#link").textContent = "";
    past ? look(past.session, past.at) : draw(live);
    const names = (snapshot) => JSON.stringify([snapshot.characters, snapshot.routes]);
    if (isGM && !before) openForm(`verb=${live.characters.length ? "log climb" : "character add"}`, false);
    else if (isGM && names(before) !== names(live)) refreshChoices();
  };
  source.onerror = () => {
    $("#link").textContent = "Reconnecting…";
    if (source.readyState === EventSource.CLOSED) setTimeout(listen, 2000);
  };
}

// Disputes and corrections

const dialog = $("#dialog");
const asking = $("form", dialog);
let pending = null;

const TITLES = { undo: "Undo", redo: "Redo", amend: "Amend", insert: "Insert", contest: "Contest", uphold: "Uphold", reveal: "Reveal" };
const previews = (kind) => ["undo", "redo", "amend", "insert"].includes(kind);

function offer(...kinds) {
  $$("[data-for]", dialog).forEach((each) => (each.hidden = !each.dataset.for.split(" ").some((one) => kinds.includes(one))));
}

function terms() {
  const { kind, body } = pending;
  const { by, reason, keep, rolls_for, roll_them } = asking.elements;
  if (!previews(kind)) return { ...body, reason: reason.value, ...(kind === "contest" && { by: by.value }) };
  const dice = {};
  for (const word of rolls_for.value.split(/\s+/).filter(Boolean)) {
    const [ruling, roll = ""] = word.split(":");
    (dice[ruling] ??= []).push(roll);
  }
  return { ...body, reason: reason.value, keep: keep.checked, rolls_for: dice, ...(roll_them.checked && { ask: false }) };
}

// Says whether the dialog has something to show. If not, the fault is in the form that led here.
async function preview() {
  const answer = await call(pending.path, { ...terms(), dry_run: true });
  clearErrors(asking);
  $("#confirm").disabled = Boolean(answer.error);
  if (!answer.error) {
    pending.seen = answer.head;
    showLines($("#preview"), answer);
  } else if (pending.form && !dialog.open && answer.field !== "rolls_for") {
    showError(pending.form, answer);
    return false;
  } else {
    if (answer.field === "rolls_for") offer(pending.kind, "rolls_for");
    $("#preview").replaceChildren();
    showError(asking, answer);
  }
  return true;
}

async function ask(kind, path, body, { form, about = "" } = {}) {
  pending = { kind, path, body, form };
  asking.reset();
  clearErrors(asking);
  offer(kind);
  $("#question").textContent = `${TITLES[kind]}${body.ruling ? ` #${body.ruling}` : ""}?`;
  Object.assign($("#confirm"), { textContent: TITLES[kind], disabled: false });
  $("#preview").replaceChildren(element("p", about));
  asking.elements.by.replaceChildren(new Option(), ...live.characters.map((name) => new Option(name, name)));
  if (!previews(kind) || (await preview())) dialog.showModal();
}

asking.addEventListener("change", ({ target }) => ["keep", "rolls_for", "roll_them"].includes(target.name) && preview());
$("#cancel").addEventListener("click", () => dialog.close());

asking.addEventListener("submit", async (event) => {
  event.preventDefault();
  $("#confirm").disabled = true;
  const answer = await call(pending.path, { ...terms(), ...(previews(pending.kind) && { seen: pending.seen }) });
  $("#confirm").disabled = false;
  if (answer.error && answer.head) {
    pending.seen = answer.head;
    showLines($("#preview"), answer);
    showError(asking, { error: "Someone else has written meanwhile.", hint: "This is what it would do now." });
  } else if (answer.error) {
    showError(asking, answer);
  } else {
    dialog.close();
    if (pending.form) openForm("verb=log climb");
  }
});

// The GM's forms

async function openForm(query, focus = true) {
  const answer = await call(`form?${query}`);
  if (answer.error) return showError($("#form form"), answer);
  $("#form").innerHTML = answer.html;
  const { verb, amends } = $("#form form").dataset;
  $$("#verbs button").forEach((each) => each.setAttribute("aria-pressed", each.dataset.verb === verb && !amends));
  if (focus) $("#form [name]:not(fieldset)").focus();
}

// Someone has added a character or a route: offer them, and keep whatever is half typed.
async function refreshChoices() {
  const form = $("#form form");
  if (!form || form.dataset.amends) return;
  const { html = "" } = await call(`form?verb=${form.dataset.verb}`);
  const fresh = Object.assign(element("template"), { innerHTML: html }).content;
  for (const old of $$("select, fieldset", form)) {
    const chosen = [old.value, ...$$("input:checked", old).map((each) => each.value)];
    old.replaceChildren(...($(`[name="${old.name}"]`, fresh) ?? old).children);
    $$("option, input", old).forEach((each) => (each.selected = each.checked = chosen.includes(each.value)));
  }
}

function filled(form) {
  const body = { options: {}, rolls: {} };
  for (const input of $$("input, select, textarea", form)) {
    const isBox = input.type === "checkbox";
    if (isBox ? !input.checked : !input.value.trim()) continue;
    const path = input.name.split(".");
    const last = path.pop();
    const parent = path.reduce((within, key) => (within[key] ??= {}), body);
    if ("list" in input.dataset) (parent[last] ??= []).push(...input.value.split("\n").filter((line) => line.trim()));
    else parent[last] = isBox ? true : input.type === "number" ? +input.value : input.value;
  }
  const { roll_them, secret, ...rest } = body;
  const changed = Boolean(secret) !== form.elements.secret.defaultChecked;
  return { ...rest, ...(form.elements.roll_them && { ask: !roll_them }), ...(changed && { secret: Boolean(secret) }) };
}

async function submit(form) {
  const { verb, amends } = form.dataset;
  const body = filled(form);
  const path = `api/${verb.replace(" ", "/")}`;
  clearErrors(form);
  if (amends) return ask("amend", "api/amend", { ...body, ruling: +amends }, { form });
  if (body.before) return ask("insert", path, body, { form });
  const button = $("button.main", form);
  if (button.ariaDisabled) return;
  button.ariaDisabled = true;
  const answer = await call(path, body, (form.dataset.key ||= newKey()));
  button.ariaDisabled = null;
  if (!answer.lost) form.dataset.key = "";
  if (answer.error) return showError(form, answer);
  // Who, where and whether it is secret are likely to be the same next time; the rest is not.
  $$("input:not([type=checkbox]), textarea", form).forEach((each) => (each.value = ""));
  $$("[type=checkbox][name^='options.']", form).forEach((each) => (each.checked = false));
  showLines($("output", form), answer);
  if (past) backToNow();
}

async function showOdds(form) {
  const answer = await call("api/odds", { options: filled(form).options });
  if (answer.error) return showError(form, answer);
  clearErrors(form);
  const table = element("table");
  const spanning = (text, colSpan) => Object.assign(element("th", text), { colSpan });
  const [[, ...headings], ...rows] = answer.grid;
  table.insertRow().append(spanning("Next try", 2), spanning("Whole route", headings.length - 2));
  table.insertRow().append(...headings.map((heading) => element("th", heading)));
  for (const [name, ...figures] of rows) {
    table.insertRow().append(spanning(name, figures.length));
    table.insertRow().append(...figures.map((figure) => element("td", figure)));
  }
  $("output", form).replaceChildren(element("p", answer.title, "heading"), table, ...answer.notes.map((note) => element("p", note)));
}

function act(kind, button) {
  const entry = button.closest(".entry");
  const about = entry ? $("summary b", entry).textContent : "";
  if (!isGM) return ask(kind, `objection?${sessionQuery()}`, { key: entry.dataset.key }, { about });
  const ruling = +(button.closest("[data-ruling]")?.dataset.ruling ?? $("#number").value);
  if (!ruling) return $("#number").focus();
  return kind === "amend" ? openForm(`amend=${ruling}`) : ask(kind, `api/${kind}`, { ruling }, { about });
}

document.addEventListener("click", ({ target }) => {
  if (target.tagName !== "BUTTON") return;
  const data = target.dataset;
  if (data.do) act(data.do, target);
  else if (data.verb) openForm(`verb=${data.verb}`);
  else if ("odds" in data) showOdds(target.form);
  else if (data.recap) {
    const flags = `gm=${+$("#recap-gm").checked}&all=${+$("#recap-all").checked}`;
    Object.assign(element("a"), { href: `api/recap?format=${data.recap}&${flags}&${sessionQuery()}`, download: "" }).click();
  }
});

$("#form")?.addEventListener("submit", (event) => {
  event.preventDefault();
  submit(event.target);
});

listen();
