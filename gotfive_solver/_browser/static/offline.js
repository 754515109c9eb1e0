// The screen's end of the service worker.

const workers = (() => {
  try {
    return navigator.serviceWorker;
  } catch {
    return undefined; // Site data is blocked.
  }
})();

const SCRIPT = new URL("../service-worker.js", import.meta.url).href;

// Another site's service worker, higher up on the same origin, controls our first visit.
const isOurs = (worker) => worker?.scriptURL === SCRIPT;

export const isKept = isOurs(workers?.controller);

const askStatus = (worker) => isOurs(worker) && worker.postMessage("status");
let onNews = null;

// The news is one of: current, outdated (a newer release is ready), updated, lost, impossible.
export function onOfflineNews(handler) {
  onNews = handler;
  if (!workers) return;
  workers.onmessage = ({ data, source }) => isOurs(source) && onNews(data);
  workers.oncontrollerchange = () => askStatus(workers.controller);
}

export async function keepOffline() {
  if (!workers) return onNews("impossible");
  try {
    const registration =
      (isKept && (await workers.getRegistration())) ||
      (await workers.register(SCRIPT, { updateViaCache: "none" }));
    const { installing, active } = registration;
    askStatus(active);
    if (installing && !active) {
      installing.onstatechange = () =>
        installing.state === "redundant" && !registration.active && onNews("lost");
    }
    // An installed app can stay open for weeks, and browsers only look when a page loads.
    const lookForUpdate = () =>
      !document.hidden && navigator.onLine && registration.update().catch(() => {});
    document.onvisibilitychange = lookForUpdate;
    if (isKept) lookForUpdate();
  } catch (error) {
    onNews(
      error.name === "SecurityError" || error.name === "NotSupportedError" ? "impossible" : "lost"
    );
  }
}

export async function update() {
  (await workers.getRegistration(SCRIPT)).active.postMessage("update");
}
