// Carries taps to the server and its HTML back. It knows nothing of the rules.

const POLL_TIMEOUT = 14000; // The server answers a poll within ten seconds.
const REQUEST_TIMEOUT = 20000;
const RETRY = 1000;
const DOUBLE_TAP = 300;

const element = (id) => document.getElementById(id);
const screen = element("screen");
const dialog = element("panel");
const body = element("panel-body");

const stamps = new Map(); // What the screen and the panel each showed, for the server to check.
let shown = {};
let livePanel = null;
let panelRequests = 0;
let polling = null;
let sending = false;
let lastTap = { at: -Infinity, x: 0, y: 0 };

class NoLink extends Error {}

async function request(path, options = {}) {
  const url = new URL(`/internal/${path}`, location.origin);
  url.searchParams.set("lang", document.documentElement.lang);
  const response = await fetch(url, {
    signal: AbortSignal.timeout(REQUEST_TIMEOUT),
    headers: { Authorization: `Bearer ${localStorage.token}` },
    ...options,
  });
  if (response.status === 401) throw new NoLink();
  return response.json();
}

const post = (path, data) => request(path, { method: "POST", body: JSON.stringify(data) });
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

async function join() {
  if (!localStorage.linkKey) throw new NoLink();
  const reply = await post("join", { key: localStorage.linkKey, token: localStorage.token });
  if (!reply.token) throw new Error(reply.error);
  localStorage.token = reply.token;
}

async function keepUp() {
  let joined = false;
  let since = "";
  for (;;) {
    const poll = (polling = new AbortController());
    const timer = setTimeout(() => poll.abort(), POLL_TIMEOUT);
    try {
      if (!joined) await join();
      joined = true;
      const state = await request(`state?since=${since}`, { signal: poll.signal });
      if (state.error) throw new Error(state.error);
      if (state.html) showScreen(state);
      since = state.version;
      setStale(false);
    } catch (error) {
      if (error instanceof NoLink && !joined) return showNoLink();
      joined &&= !(error instanceof NoLink);
      since = "";
      setStale(true);
      if (poll.signal.reason !== "woken") await pause(RETRY);
    } finally {
      clearTimeout(timer);
    }
  }
}

function setStale(isStale) {
  element("stale").hidden = !isStale;
  document.body.classList.toggle("stale", isStale);
}

function showNoLink() {
  setStale(false);
  dialog.close();
  screen.replaceChildren();
  element("no-link").hidden = false;
}

function showScreen(state) {
  const isSameScreen = state.screen === shown.screen && state.game === shown.game;
  const isNews = state.version !== shown.version;
  stamps.set(screen, state);
  if (state.html !== shown.html) {
    const scrolled = isSameScreen ? screen.querySelector(".page")?.scrollTop : 0;
    fill(screen, state.html);
    screen.querySelector(".page")?.scrollTo(0, scrolled ?? 0);
    const spoken = [...screen.querySelectorAll("[data-spoken]")].map((part) => part.textContent);
    element("spoken").textContent = spoken.join(". ");
  }
  shown = state;
  if (!isSameScreen) dialog.close();
  else if (isNews && dialog.open && livePanel) openPanel(livePanel, true).catch(() => {});
}

// Swaps the HTML, and keeps the keyboard where it was.
function fill(container, html) {
  const identity = (control) => control.dataset.key ?? control.dataset.open ?? control.dataset.do;
  const focused = container.contains(document.activeElement) && identity(document.activeElement);
  container.innerHTML = html;
  for (const grid of container.querySelectorAll("[data-grid]")) {
    grid.querySelectorAll("button").forEach((key, place) => (key.tabIndex = place ? -1 : 0));
  }
  const same = focused && [...container.querySelectorAll("button")].find((b) => identity(b) === focused);
  if (same) focusKey(same, { preventScroll: true });
  return Boolean(same);
}

// A grid is one stop for Tab; the arrows move within it.
function focusKey(key, options) {
  const keys = key.closest("[data-grid]")?.querySelectorAll("button") ?? [];
  for (const other of keys) other.tabIndex = other === key ? 0 : -1;
  key.focus(options);
}

async function openPanel(path, isRefresh = false) {
  const ticket = isRefresh ? panelRequests : ++panelRequests;
  const panel = await request(`panel/${path}`);
  if (ticket !== panelRequests) return;
  if (panel.error) return isRefresh || refuse(panel.error);
  if (!panel.html) return dialog.close();
  showPanel(panel, path, isRefresh);
}

function showPanel(panel, path, isRefresh) {
  stamps.set(dialog, panel);
  const keptFocus = fill(body, panel.html);
  // A panel follows the game, unless that would wipe what someone is filling in.
  livePanel = body.querySelector("form, [data-still]") ? null : path;
  if (!dialog.open) dialog.showModal();
  if (!isRefresh) body.scrollTop = 0;
  if (!keptFocus) element("panel-title").focus({ preventScroll: true });
}

function refuse(message) {
  element(dialog.open ? "panel-refusal" : "refusal").textContent = message;
}

function settle(reply) {
  if (reply.error) refuse(reply.error);
  else if (reply.html) showPanel(reply);
  else dialog.close();
}

async function send(control, action) {
  if (sending || (control.dataset.ask && !confirm(control.dataset.ask))) return;
  const { game, revision } = stamps.get(dialog.contains(control) ? dialog : screen);
  const repair = control.dataset.repair && Number(control.dataset.repair);
  sending = true;
  try {
    settle(await post("do", { action, game, revision, repair }));
  } finally {
    sending = false;
  }
}

function actionOf(form, submitter) {
  const action = JSON.parse(form.dataset.do);
  const fields = new FormData(form);
  if (action.do === "new") {
    const inputs = [...form.elements.name].slice(0, Number(fields.get("count")));
    const names = inputs.map((input) => input.value.trim() || input.placeholder);
    return { ...action, names, whole_table: fields.get("mode") === "table" };
  }
  if (submitter?.name) action[submitter.name] = JSON.parse(submitter.value);
  return { ...action, tiles: [...fields.values()].map(Number) };
}

async function download() {
  const reply = await request("download");
  if (reply.file) {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([reply.file], { type: "application/json" }));
    link.download = "game.json";
    link.click();
  }
  settle(reply);
}

async function press(button) {
  const { dataset } = button;
  if (dataset.do) await send(button, JSON.parse(dataset.do));
  else if (dataset.open) await openPanel(dataset.open);
  else if ("close" in dataset) dialog.close();
  else if ("download" in dataset) await download();
  else if (dataset.lang) {
    localStorage.lang = dataset.lang;
    location.replace(`/?lang=${dataset.lang}`);
  }
}

// The second half of a double tap would land on whatever the first had brought up.
function isDoubleTap({ detail, timeStamp: at, clientX: x, clientY: y }) {
  const isRepeat = at - lastTap.at < DOUBLE_TAP && Math.hypot(x - lastTap.x, y - lastTap.y) < 12;
  if (!isRepeat) lastTap = { at, x, y };
  return isRepeat && detail > 0;
}

function listen(type, handler) {
  document.addEventListener(type, async (event) => {
    try {
      await handler(event);
    } catch {
      refuse(element("refusal").dataset.unanswered);
    }
  });
}

listen("click", async (event) => {
  const button = event.target.closest("button");
  if ((button || event.target === dialog) && isDoubleTap(event)) return event.preventDefault();
  element("refusal").textContent = element("panel-refusal").textContent = "";
  if (event.target === dialog) dialog.close();
  else if (button) await press(button);
});

listen("submit", async (event) => {
  event.preventDefault();
  await send(event.target, actionOf(event.target, event.submitter));
});

listen("change", async ({ target }) => {
  // The rack above a guess shows the tiles first offered, which are no longer the ones chosen.
  target.form?.querySelector(".rack")?.classList.add("overruled");
  if (!("upload" in target.dataset) || !target.files.length) return;
  const reply = await request("open", { method: "POST", body: target.files[0] });
  target.value = "";
  settle(reply);
});

listen("keydown", (event) => {
  const grid = event.target.closest("[data-grid]");
  const width = Number(grid?.dataset.grid);
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -width, ArrowDown: width }[event.key];
  if (!grid || !step) return;
  event.preventDefault();
  const keys = [...grid.querySelectorAll("button")];
  focusKey(keys[keys.indexOf(event.target) + step] ?? event.target);
});

dialog.addEventListener("close", () => {
  if (dialog.open) return;
  panelRequests += 1;
  body.replaceChildren();
  element("panel-refusal").textContent = "";
});

// A connection that has slept may look open for a long time, and never answer.
for (const type of ["online", "offline"]) addEventListener(type, () => polling?.abort("woken"));
listen("visibilitychange", () => document.hidden || polling?.abort("woken"));
addEventListener("hashchange", () => location.reload());

// The key travels after "#", which browsers never send, and is then taken out of sight.
if (location.hash) {
  localStorage.linkKey = location.hash.slice(1);
  history.replaceState(null, "", location.pathname + location.search);
}
if (localStorage.lang && !location.search) location.replace(`/?lang=${localStorage.lang}`);
else keepUp();
