// The page's transport under `serve`: HTTP, a token for this browser, and a long poll for news.

import { memory } from "./memory.js";
import { start } from "./page.js";

const POLL_TIMEOUT = 14000; // The server answers a poll within ten seconds.
const REQUEST_TIMEOUT = 20000;
const RETRY = 1000;

let polling = null;
let isWoken = false;

class NoLink extends Error {}

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

async function request(path, body, control = new AbortController(), timeout = REQUEST_TIMEOUT) {
  const url = new URL(`internal/${path}`, location.href);
  url.searchParams.set("lang", document.documentElement.lang);
  const timer = setTimeout(() => control.abort(), timeout);
  try {
    const response = await fetch(url, {
      method: body === undefined ? "GET" : "POST",
      body,
      // Chromium holds a request back while another tab's, to the same address, might be cached.
      cache: "no-store",
      headers: { Authorization: `Bearer ${memory.get("token")}` },
      signal: control.signal,
    });
    if (response.status === 401) throw new NoLink();
    return await response.json();
  } finally {
    clearTimeout(timer);
  }
}

async function join() {
  const key = memory.get("linkKey");
  if (!key) throw new NoLink();
  const reply = await request("join", JSON.stringify({ key, token: memory.get("token") }));
  if (!reply.token) throw new Error(reply.error);
  memory.set("token", reply.token);
}

async function inView() {
  while (document.hidden) {
    await new Promise((resolve) =>
      document.addEventListener("visibilitychange", resolve, { once: true })
    );
  }
}

async function watch(page) {
  let joined = false;
  let since = "";
  for (;;) {
    await inView();
    isWoken = false;
    try {
      if (!joined) await join();
      joined = true;
      polling = new AbortController();
      const state = await request(`state?since=${since}`, undefined, polling, POLL_TIMEOUT);
      if (state.error) throw new Error(state.error);
      if (state.html) page.show(state);
      since = state.version;
      page.setStale(false);
    } catch (error) {
      if (error instanceof NoLink && !joined) return showNoLink(page);
      joined &&= !(error instanceof NoLink);
      since = "";
      if (isWoken) continue;
      page.setStale(true);
      await pause(RETRY);
    }
  }
}

function showNoLink(page) {
  page.setStale(false);
  page.show({ html: "", screen: "none" });
  document.getElementById("no-link").hidden = false;
}

function changeLanguage(code) {
  memory.set("lang", code);
  location.replace(`?lang=${code}${location.hash}`);
}

// A connection that has slept may look open for a long time, and never answer.
function wake() {
  isWoken = true;
  polling?.abort();
}

for (const type of ["online", "offline"]) addEventListener(type, wake);
document.addEventListener("visibilitychange", wake);
addEventListener("hashchange", () => location.reload());

// The key travels after "#", which browsers never send. It is then taken out of sight, unless
// nothing can be stored: the address is then all that a reload has to go on.
if (location.hash) {
  const isStored = memory.set("linkKey", location.hash.slice(1));
  if (isStored) history.replaceState(null, "", location.pathname + location.search);
}
if (memory.get("lang") && !location.search) changeLanguage(memory.get("lang"));
else start({ request, watch, changeLanguage });
