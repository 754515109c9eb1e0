// Carries taps to the page's Python and its HTML back. It knows nothing of the rules, nor of how
// the requests travel: `start` is handed a transport.

import { judge, noteChange } from "./aim.js";
import { noteForBack, watchBack } from "./back.js";
import { keepTime, reading, tick, toggleClock } from "./clock.js";
import {
  fill,
  fillNames,
  focusOn,
  focusedIn,
  forgetTicks,
  moveInGrid,
  noteInput,
  pick,
  showProgress,
  submit,
  valuesOf,
} from "./forms.js";
import { watchDrags } from "./drag.js";
import { copy, download } from "./giving.js";
import { memory } from "./memory.js";
import { markFresh, statesIn } from "./motion.js";
import { panel } from "./panel.js";
import { announceChanges } from "./speech.js";
import { hush, hushSoon, placeToast, say, tell, words } from "./toast.js";
import { keepTool, restoreTool, takeTool, toolInHand } from "./tool.js";

const element = (id) => document.getElementById(id);
const screen = element("screen");

let transport;
let shown = {};
let panelTicket = 0;
let lastFocus; // The control of the screen that the keyboard was last on.
let isByKeyboard = false;
const taps = []; // Sent one at a time, in order. The first may be on its way.
let isSending = false;
let isTeaching = false;
const whenSent = [];

// A form in mid-entry stays as it is, and for whom it is, whatever else the table now asks for.
const heldForm = () => screen.querySelector("[data-held] form[data-touched]");

function show(state, isNews = true, mayHold = true) {
  const [start, change] = (state.version ?? "").split(".");
  const [shownStart, shownChange] = (shown.version ?? "").split(".");
  if (start === shownStart && Number(change) < Number(shownChange)) return;
  const isSameScreen = state.screen === shown.screen && state.game === shown.game;
  const isNewVersion = state.version !== shown.version;
  isNews &&= !isSending; // The poll may bring a tap's result before its own reply does.
  if (state.game !== shown.game) forgetTicks();
  if (state.html !== shown.html || !mayHold) {
    if (shown.html && !panel.shown) noteChange(isNews);
    const scrolled = isSameScreen ? screen.querySelector(".page")?.scrollTop : 0;
    const held = isSameScreen && mayHold && heldForm()?.closest("[data-held]");
    lastFocus = focusedIn(screen) || lastFocus;
    const before = statesIn(screen);
    fill(screen, state.html, isSameScreen);
    if (isSameScreen) markFresh(screen, before);
    if (held) screen.querySelector("[data-held]")?.replaceWith(held);
    keepKeyboardInPlay();
    screen.querySelector(".page")?.scrollTo(0, scrolled ?? 0);
    announceChanges(screen);
    restoreTool(state.game);
    placeToast();
    tick();
    showPending();
    loadParts(screen);
  }
  if (isNews && state.revision !== shown.revision) hushSoon();
  shown = state;
  noteForBack({ isInGame: state.screen !== "home" });
  if (!isSameScreen) panel.close({ isNews });
  else if (isNewVersion && isNews) refreshPanel();
  transport.shown?.(state);
  teach();
}

// The first time that this device has a use for a technique, its lesson opens, once nothing else is
// going on.
async function teach() {
  await allSent();
  const names = screen.querySelector("[data-teach]")?.dataset.teach.split(" ") ?? [];
  const name = names.find((each) => !memory.get(`taught ${each}`));
  if (!name || isTeaching || panel.shown || document.querySelector(".opening")) return;
  isTeaching = true;
  const path = `technique?name=${name}`;
  await open(path, { isNews: true }).catch(() => {});
  if (panel.shown?.path === path) memory.set(`taught ${name}`, "yes");
  isTeaching = false;
}

// Where the control in focus has gone, the keyboard goes on from whatever is due next.
function keepKeyboardInPlay() {
  if (
    !isByKeyboard ||
    panel.shown ||
    screen.contains(document.activeElement) ||
    focusOn(screen, lastFocus)
  )
    return;
  const due = [
    "[data-next]",
    ".piles button:enabled",
    ".due > button",
    ".pool.is-due .tile:enabled",
    "[data-grid] [tabindex='0']",
    "button",
  ];
  due
    .map((selector) => screen.querySelector(selector))
    .find(Boolean)
    ?.focus({ preventScroll: true });
}

function showPending() {
  for (const control of document.querySelectorAll(".pending")) control.classList.remove("pending");
  for (const { control } of taps) {
    const key = screen.querySelector(`[data-tile="${control?.dataset.tile}"]`);
    (key ?? control)?.classList.add("pending");
  }
  document.body.classList.toggle("busy", taps.length > 0);
  element("pending").textContent = taps.length ? `${words.sending} ${taps.length}` : "";
}

function setStale(isStale) {
  element("stale").hidden = !isStale;
  document.body.classList.toggle("stale", isStale);
}

// Long work is answered with "later", and asked for again while it is still wanted.
async function fetchPanel(path, isWanted) {
  for (;;) {
    const reply = await transport.request(`panel/${path}`);
    if (!isWanted()) return null;
    if (!reply.later) return reply;
  }
}

async function open(path, { isNews = false, control = null } = {}) {
  const ticket = ++panelTicket;
  control?.classList.add("opening");
  try {
    await allSent();
    if (panel.shown?.isPrompt && !panel.dialog.contains(control)) return;
    const reply = await fetchPanel(path, () => ticket === panelTicket);
    if (!reply) return;
    if (reply.error) return isNews || say(reply.error, true);
    if (!reply.html) {
      panel.close({ isNews });
      return reply.said && say(reply.said, true);
    }
    panel.show({ path, ...reply }, { isNews });
    loadParts(panel.body);
  } finally {
    control?.classList.remove("opening");
  }
}

// The address says what was on show, so the panel closes if what it is about has changed since.
function openFrom(control, path) {
  const { revision } = panel.dialog.contains(control) ? panel.shown : shown;
  return open(`${path}${path.includes("?") ? "&" : "?"}at=${revision}`, { control });
}

function refreshPanel() {
  const isOpening = document.querySelector(".opening");
  if (panel.shown?.path && !isOpening) open(panel.shown.path, { isNews: true }).catch(() => {});
}

// The slow parts of a screen come after it, once they are in view.
function loadParts(container) {
  for (const part of container.querySelectorAll("[data-load]")) {
    if (part.closest("details:not([open])")) continue;
    const path = part.dataset.load;
    delete part.dataset.load;
    fetchPanel(path, () => part.isConnected).then(
      (reply) =>
        reply && (reply.html ? fill(part, reply.html) : (part.textContent = reply.error ?? "")),
      () => (part.textContent = words.unanswered)
    );
  }
}

function send(action, control = null) {
  const inPanel = panel.dialog.contains(control);
  const { game, revision: latest } = inPanel ? panel.shown : shown;
  const revision = (!inPanel && control?.closest("form")?.dataset.touched) || latest;
  const meaning = JSON.stringify({ action, game, revision });
  const body = JSON.stringify({ action, game, revision, clock: reading() });
  return queue({ path: "do", body, meaning, action, control, from: inPanel && panel.shown });
}

function queue(tap) {
  // A panel takes one answer, and an unanswered button one tap.
  if (
    taps.some(
      (other) =>
        (tap.meaning && other.meaning === tap.meaning) || (tap.from && other.from === tap.from)
    )
  )
    return;
  // The answer to a question goes before the taps that it held up.
  if (tap.from?.isPrompt) taps.unshift(tap);
  else taps.push(tap);
  showPending();
  sendAll();
  return allSent();
}

const allSent = () => isSending && new Promise((resolve) => whenSent.push(resolve));

async function sendAll() {
  if (isSending) return;
  isSending = true;
  while (taps.length && (!panel.shown?.isPrompt || taps[0].from === panel.shown)) {
    const tap = taps[0];
    const reply = await transport
      .request(tap.path, tap.body)
      .catch(() => ({ error: words.unanswered }));
    taps.shift();
    // What was tapped next counted on this one.
    if (reply.error && taps.splice(0).length) reply.error += ` ${words.dropped}`;
    settle(reply, tap);
    showPending();
  }
  isSending = false;
  for (const resolve of whenSent.splice(0)) resolve();
}

function settle(reply, tap) {
  if (reply.html) return panel.show(reply);
  const form = heldForm();
  const { do: asked, player } = JSON.parse(form?.dataset.do ?? "{}");
  if (form && asked === tap.action?.do && player === tap.action.player) {
    // If the same form is still wanted after that, it is for a fresh reading.
    delete form.dataset.touched;
    if (!reply.error) form.reset();
    show(reply.state ?? shown, false, false);
  } else if (reply.state) show(reply.state, false);
  const back = tap.from && tap.from === panel.shown && panel.body.querySelector("[data-back]");
  if (reply.error && !tap.from?.isPrompt) refreshPanel();
  else if (back) open(back.dataset.back, { control: back }).catch(() => panel.close());
  else if (tap.from) panel.close();
  else refreshPanel();
  if (reply.opens) open(reply.opens).catch(() => {});
  if (reply.error || reply.said) say(reply.error ?? reply.said, Boolean(reply.error));
}

// A number of the sheet does what the chosen tool does.
function pressKey(key) {
  const [tool, tile] = [toolInHand(), Number(key.dataset.tile)];
  return tool === "why"
    ? open(`tile?tile=${tile}`, { control: key })
    : send({ do: tool, tile }, key);
}

function press(button) {
  const { dataset } = button;
  if (dataset.tile) return pressKey(button);
  if (dataset.do) return send(JSON.parse(dataset.do), button);
  if (dataset.open) return openFrom(button, dataset.open);
  if (dataset.takesTool) takeTool(dataset.takesTool, shown.game);
  if ("close" in dataset) return panel.close();
  if ("togglesClock" in dataset) return toggleClock();
  if ("download" in dataset) return download(transport);
  if ("pick" in dataset) return pick(button);
  if (dataset.unfolds) return unfold(element(dataset.unfolds));
  if (dataset.fill) return fillNames(button);
  if (dataset.copy) return copy(button);
  if (dataset.command) return transport.commands[dataset.command](button);
  if (dataset.lang) return changeLanguage(dataset.lang);
}

function unfold(part) {
  part.open = true;
  part.scrollIntoView({ block: "start" });
}

// Our entries in the history go first, or Back would return to the page in the old language.
async function changeLanguage(code) {
  await noteForBack({ isLeaving: true });
  transport.changeLanguage(code);
}

function onClick(event) {
  const aim = event.target.matches("label input") ? "aimed" : judge(event);
  if (aim !== "aimed") {
    event.preventDefault();
    return aim === "moved" && event.target.closest("button, label") && say(words.moved);
  }
  hush();
  noteForBack({ isLeaving: false });
  if (event.target.matches("input")) noteInput(event.target, shown.revision);
  lastFocus = focusedIn(screen) || lastFocus;
  const button = event.target.closest("button");
  if (event.target === panel.dialog) return panel.close();
  return button && press(button);
}

function onSubmit(event) {
  event.preventDefault();
  const { target: form, submitter } = event;
  if (form.dataset.open) {
    return open(`${form.dataset.open}?${new URLSearchParams(valuesOf(form, submitter))}`, {
      control: form,
    });
  }
  const action = JSON.parse(form.dataset.do);
  valuesOf(form, submitter, action.event ?? action);
  send(action, submitter ?? form);
}

function onChange({ target }) {
  keepTool(shown.game);
  if (target.form) showProgress(target.form);
  // With the arrow keys, each number passed over is chosen on the way.
  const isTapped = !target.matches(":focus-visible");
  if (target.form?.matches("[data-when-full]:valid") && isTapped) submit(target.form);
  if (!("upload" in target.dataset) || !target.files.length) return;
  queue({ path: "open", body: target.files[0], control: target.parentElement, from: panel.shown });
  target.value = "";
}

async function beginDay() {
  show(await transport.request("state"));
  refreshPanel();
  tell(words.newDay);
}

function listen(type, handler) {
  const heed = async (event) => {
    try {
      await handler(event);
    } catch {
      say(words.unanswered, true);
    }
  };
  document.addEventListener(type, heed, type === "toggle");
}

export function start(given) {
  transport = given;
  listen("click", onClick);
  listen("submit", onSubmit);
  listen("change", onChange);
  listen("keydown", moveInGrid);
  listen("keydown", () => (isByKeyboard = true));
  listen("pointerdown", () => (isByKeyboard = false));
  listen("toggle", ({ target }) => {
    if (target.matches(".suspect[open]")) target.scrollIntoView({ block: "nearest" });
    loadParts(target);
  });
  panel.onClose = () => {
    panelTicket += 1;
    element("panel-toast").textContent = "";
    tell();
    keepKeyboardInPlay();
    sendAll();
    teach();
  };
  watchBack({ closePanel: () => panel.close(), openHome: () => open("home").catch(() => {}) });
  watchDrags(screen, (tiles, crossed) => send({ do: "cross", tiles, crossed, dragged: true }));
  keepTime(() => beginDay().catch(() => {}));
  const page = { show, open, send, say, tell, setStale };
  transport.watch(page);
  return page;
}
