// Runs Python, one request at a time, away from the screen.

import * as database from "./database.js";
import release from "./release.js";
import { DownloadFailed, LaterArchive, startPython } from "./runtime.js";

// Importing numpy holds up taps for a moment, so it waits for a pause in them.
const PAUSE = 1500;

const later = new LaterArchive();
let isWarm = false;
let idleTimer = null;

async function startApp() {
  // Pyodide must avoid a feature that iOS 18 breaks. It knows an iPad by this, which a worker
  // lacks.
  const { data } = await new Promise((resolve) =>
    addEventListener("message", resolve, { once: true })
  );
  navigator.maxTouchPoints = data.touchPoints;
  const [python, last] = await Promise.all([
    startPython((progress) => postMessage({ progress })),
    database.lastScreen(),
    later.holdIfKept(),
  ]);
  later.python = python;
  const site = new URL("..", import.meta.url).href;
  const { start } = python.pyimport("gotfive_solver._browser.start");
  return start(database, later.unpackNow, site, release.name, last?.game ?? "");
}

const starting = startApp();
let queue = starting;

starting.catch((error) => {
  if (!(error instanceof DownloadFailed)) console.warn(error);
  postMessage({ failure: error instanceof DownloadFailed ? "download" : "unsupported" });
});

function warmUpWhenIdle(app) {
  clearTimeout(idleTimer);
  if (isWarm || !later.isUnpacked) return;
  idleTimer = setTimeout(() => {
    isWarm = true;
    app.warm_up();
    postMessage({ isWarm });
  }, PAUSE);
}

async function answer(app, { ticket, path, body, language, now }) {
  clearTimeout(idleTimer);
  // One byte past the reader's limit is enough for it to refuse a file.
  const bytes = new Uint8Array(
    await new Blob([body ?? ""]).slice(0, app.most_bytes + 1).arrayBuffer()
  );
  postMessage({ ticket, ...JSON.parse(await app.answer(path, bytes, language, now)) });
  warmUpWhenIdle(app);
}

async function fetchTheRest(app) {
  await later.unpackSoon().catch(() => {});
  postMessage({ isFetched: true });
  warmUpWhenIdle(app);
}

addEventListener("message", async ({ data }) => {
  const app = await starting.catch(() => null);
  if (!app) return;
  if (data.rescued !== undefined) return app.restore(data.rescued);
  if (data === "fetch the rest") return fetchTheRest(app);
  queue = queue
    .then(() => answer(app, data))
    .catch((error) => {
      console.error(error);
      postMessage(error.pyodide_fatal_error ? { failure: "stopped" } : { ticket: data.ticket });
    });
});
