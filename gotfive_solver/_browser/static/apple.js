// What Apple's browsers need: a way to save a file from the home screen, and a word of warning.

import { save as download } from "./giving.js";
import { memory } from "./memory.js";
import { panel } from "./panel.js";

const WARNED = "gotfive warned of deletion";

const element = (id) => document.getElementById(id);
const agent = navigator.userAgent;
// An iPad calls itself a Mac.
const isIos =
  /iPhone|iPad|iPod/.test(agent) || (/Macintosh/.test(agent) && navigator.maxTouchPoints > 1);
const isSafari = /Macintosh.*Version\/.*Safari/.test(agent);
const isInstalled = () => navigator.standalone || matchMedia("(display-mode: standalone)").matches;

let waitingFile = null;

// On the home screen, a download opens a preview with no way back.
export function save(name, text) {
  if (!isIos || !isInstalled()) return download(name, text);
  waitingFile = new File([text], name, { type: "application/json" });
  element("app-copy-file").dataset.copy = text;
  return shareFile();
}

// The share sheet opens only soon after a tap. If the file took longer, a banner asks for another.
export async function shareFile() {
  const banner = element("app-file-ready");
  banner.hidden = true;
  try {
    await navigator.share({ files: [waitingFile] });
  } catch (error) {
    if (error.name === "AbortError") return;
    panel.close();
    banner.hidden = false;
  }
}

// Safari deletes what a site has stored after a week without a visit, unless it agrees to keep it.
export async function askToKeepGames() {
  const isPromised = await navigator.storage?.persist?.().catch(() => false);
  if (isPromised || isInstalled() || !(isIos || isSafari)) return;
  document.documentElement.dataset.atRisk = isIos ? "ios" : "mac";
  if (memory.get(WARNED)) return;
  memory.set(WARNED, "yes");
  element("app-at-risk").hidden = false;
}
