// The phone app: the page's script, with Python in a worker in place of a server.

import { askToKeepGames, save, shareFile } from "./apple.js";
import { NAME, lastScreen } from "./database.js";
import { memory } from "./memory.js";
import { isKept, keepOffline, onOfflineNews, update } from "./offline.js";
import { start } from "./page.js";
import { Python } from "./python.js";
import release from "./release.js";
import { hold, recoverSoon, rescued, wouldLoseAGame } from "./rescue.js";
import { keepAwake } from "./wake_lock.js";

const LAST_SCREEN_WAIT = 1000;

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const root = document.documentElement;
const element = (id) => document.getElementById(id);
const words = element("app-words").dataset;
const python = new Python();
const otherTabs = new BroadcastChannel(NAME);

let page = null;
let isLeaving = false;
let hasAskedToPersist = false;

function shellOf(language) {
  return new URL(`../${language === "en" ? "" : `${language}.html`}`, import.meta.url).pathname;
}

// An address that names a language wins over the browser's own, but not over the player's choice.
function wantedLanguage() {
  const spoken = root.lang === "en" ? navigator.languages.map((name) => name.split("-")[0]) : [];
  const asked = new URLSearchParams(location.search).get("lang");
  return [asked, memory.get("lang"), ...spoken, root.lang].find((code) =>
    release.languages.includes(code)
  );
}

// Loading the page again starts Python afresh, from what is stored.
function mayReload() {
  isLeaving = !wouldLoseAGame() || confirm(words.unsaved);
  return isLeaving;
}

async function request(path, body) {
  const reply = await python.ask(path, body);
  hold(reply.unsaved);
  if (reply.isConnectionLost) recoverSoon();
  if (reply.hasWritten) otherTabs.postMessage("written");
  if (reply.hasWritten && !hasAskedToPersist) {
    hasAskedToPersist = true;
    askToKeepGames();
  }
  return reply.data;
}

function fail(cause) {
  Object.assign(root.dataset, { python: "failed", failure: cause });
  // A newer release may be the cure.
  if (isKept) keepOffline();
}

async function refresh() {
  page.show(await request("state"));
}

async function offerLink() {
  const link = location.hash.slice(1);
  if (!link) return;
  history.replaceState(null, "", location.pathname + location.search);
  await page.open(`link?link=${encodeURIComponent(link)}`);
}

// Before Python is started, which would take the processor from it.
async function showLastScreen() {
  const last = await Promise.race([lastScreen(), pause(LAST_SCREEN_WAIT)]);
  if (rescued || last?.release !== release.name || last.language !== root.lang) return;
  page.show(last.state);
  await Promise.race([new Promise(requestAnimationFrame), pause(LAST_SCREEN_WAIT)]);
}

async function showFirstScreen() {
  const fresh = request("state");
  await showLastScreen();
  await pause(0);
  python.start(rescued);
  page.show(await fresh);
  root.dataset.python = "up";
  python.fetchTheRest();
  await offerLink();
}

function hearOfflineNews(news) {
  if (news === "updated") {
    if (mayReload()) location.reload();
    return;
  }
  if (news === "current" && !isKept && root.dataset.offline !== news) page.tell(words.offline);
  root.dataset.offline = news;
  element("app-update").hidden = news !== "outdated";
  element("app-not-kept").hidden = news !== "lost";
}

async function giveFile(path, body) {
  const { name, file, error } = await request(path, body);
  if (error) page.say(error, true);
  else save(name, file);
}

const commands = {
  update: () => mayReload() && update(),
  retry: () => mayReload() && location.reload(),
  keep() {
    element("app-not-kept").hidden = true;
    return keepOffline();
  },
  dismiss: (button) => (button.closest(".app-banner").hidden = true),
  shareFile,
  share: (button) => navigator.share({ url: button.dataset.link }).catch(() => {}),
  export: (button) => giveFile("export", button.dataset.game),
  backup: () => giveFile("backup"),
};

function run() {
  root.dataset.python = "starting";
  element("app-first-visit").hidden = isKept;
  root.classList.toggle("app-can-share", "share" in navigator);
  python.on("progress", (share) => (element("app-progress").value = share));
  python.on("isWarm", () => (root.dataset.numpy = "loaded"));
  python.on("failure", fail);
  // Any sooner, the service worker's downloads would compete with those that a tap needs.
  python.on("isFetched", keepOffline);
  onOfflineNews(hearOfflineNews);

  page = start({
    request,
    commands,
    save,
    watch: () => queueMicrotask(() => showFirstScreen().catch(() => fail("stopped"))),
    shown(state) {
      root.dataset.shown = "";
      keepAwake(state.screen === "play");
    },
    changeLanguage(code) {
      if (!mayReload()) return;
      memory.set("lang", code);
      location.replace(`${shellOf(code)}?lang=${code}`);
    },
  });

  otherTabs.onmessage = () => document.hidden || refresh();
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  addEventListener("hashchange", offerLink);
  addEventListener(
    "beforeunload",
    (event) => wouldLoseAGame() && !isLeaving && event.preventDefault()
  );
}

const language = wantedLanguage();
if (language !== root.lang)
  location.replace(`${shellOf(language)}?lang=${language}${location.hash}`);
else if (root.dataset.failure !== "old") run();
