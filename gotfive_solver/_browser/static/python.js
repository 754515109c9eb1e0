// The screen's end of the worker. Requests made before Python is up wait their turn.

// In ISO form. It is read at each tap, since the phone may have changed time zone.
function localTime() {
  const now = new Date(Date.now());
  const ahead = -now.getTimezoneOffset();
  const zone = new Date(Math.abs(ahead) * 60000).toISOString().slice(11, 16);
  return new Date(now.getTime() + ahead * 60000)
    .toISOString()
    .replace("Z", (ahead < 0 ? "-" : "+") + zone);
}

export class Python extends EventTarget {
  #worker = null;
  #unsent = [];
  #waiting = new Map();
  #tickets = 0;

  start(rescued) {
    if (typeof WebAssembly === "undefined") return this.#tell("failure", "unsupported");
    this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.#worker.onerror = () => this.#tell("failure", "download");
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    this.#worker.postMessage({ rescued, touchPoints: navigator.maxTouchPoints });
    for (const request of this.#unsent.splice(0)) this.#worker.postMessage(request);
  }

  // Resolves to {data, hasWritten, unsaved, isConnectionLost}.
  ask(path, body) {
    const ticket = ++this.#tickets;
    const request = {
      ticket,
      path,
      body,
      language: document.documentElement.lang,
      now: localTime(),
    };
    if (this.#worker) this.#worker.postMessage(request);
    else this.#unsent.push(request);
    return new Promise((resolve, reject) => this.#waiting.set(ticket, { resolve, reject }));
  }

  fetchTheRest() {
    this.#worker.postMessage("fetch the rest");
  }

  on(kind, handler) {
    this.addEventListener(kind, ({ detail }) => handler(detail));
  }

  #tell(kind, detail) {
    this.dispatchEvent(new CustomEvent(kind, { detail }));
  }

  #hear({ ticket, ...news }) {
    if (!ticket) return Object.entries(news).forEach(([kind, detail]) => this.#tell(kind, detail));
    const { resolve, reject } = this.#waiting.get(ticket);
    this.#waiting.delete(ticket);
    if (news.data) resolve(news);
    else reject(new Error("Python gave no answer"));
  }
}
