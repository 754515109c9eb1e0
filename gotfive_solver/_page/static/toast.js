// A line over the screen or under the panel. A refusal stays until the next tap.

import { panel } from "./panel.js";

const TOAST = 5000;
const element = (id) => document.getElementById(id);
let toastTimer;

// The script's few sentences come with the document, in its language.
export const words = element("toast").dataset;

export function say(message, isRefusal = false) {
  const toast = element(panel.shown ? "panel-toast" : "toast");
  hush();
  toast.textContent = message;
  toast.classList.toggle("refusal", isRefusal);
  if (!isRefusal) toastTimer = setTimeout(hush, TOAST);
}

export function hush() {
  clearTimeout(toastTimer);
  element("toast").textContent = element("panel-toast").textContent = "";
}
