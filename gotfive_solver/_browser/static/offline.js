// The screen's end of the service worker.

const workers = (() => {
  try {
    return navigator.serviceWorker;
  } catch {
    return undefined; // Site data is blocked.
  }
})();

export const isKept = Boolean(workers?.controller);

const askStatus = (worker) => worker?.postMessage("status");
let onNews = null;

// The news is one of: current, outdated (a newer release is ready), updated, lost, impossible.
export function onOfflineNews(handler) {
  onNews = handler;
  if (!workers) return;
  workers.onmessage = ({ data }) => onNews(data);
  workers.oncontrollerchange = () => askStatus(workers.controller);
}

export async function keepOffline() {
  if (!workers) return onNews("impossible");
  try {
    const registration =
      (isKept && (await workers.getRegistration())) ||
      (await workers.register(new URL("../service-worker.js", import.meta.url), { updateViaCache: "none" }));
    const { installing, active } = registration;
    askStatus(active);
    if (installing && !active) {
      installing.onstatechange = () => installing.state === "redundant" && !registration.active && onNews("lost");
    }
    // An installed app can stay open for weeks, and browsers only look when a page loads.
    const lookForUpdate = () => !document.hidden && navigator.onLine && registration.update().catch(() => {});
    document.onvisibilitychange = lookForUpdate;
    if (isKept) lookForUpdate();
  } catch (error) {
    onNews(error.name === "SecurityError" || error.name === "NotSupportedError" ? "impossible" : "lost");
  }
}

export async function update() {
  (await workers.ready).active.postMessage("update");
}
