// A line in the screen or under the panel, where it covers nothing. A refusal stays until the next
// tap or move. Under a panel the line moves the buttons, so there it comes and goes only with a tap.

import { panel } from "./panel.js";

const TOAST = 5000;
const element = (id) => document.getElementById(id);
let toastTimer;
let waitingNews = "";

// The screen is often drawn anew, so it shows a copy, and a screen reader hears the line only once.
const copy = document.createElement("p");
copy.setAttribute("aria-hidden", true);

// The script's few sentences come with the document, in its language.
export const words = element("toast").dataset;

export function say(message, isRefusal = false) {
  hush();
  const toast = panel.shown ? element("panel-toast") : copy;
  toast.className = isRefusal ? "toast refusal" : "toast";
  toast.textContent = message;
  element("toast").textContent = copy.textContent;
  placeToast();
  if (!isRefusal) hushSoon();
}

export function hushSoon() {
  if (panel.shown) return;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(hush, TOAST);
}

// For what no tap has asked for. While a panel is open, it waits for the next call.
export function tell(news = waitingNews) {
  waitingNews = panel.shown ? news : "";
  if (news && !panel.shown) say(news);
}

export function placeToast() {
  if (!copy.textContent) return copy.remove();
  const screen = element("screen");
  const news = screen.querySelector(".ticker");
  if (news) news.prepend(copy);
  else screen.insertBefore(copy, screen.querySelector(":scope > footer"));
}

export function hush() {
  clearTimeout(toastTimer);
  element("toast").textContent = element("panel-toast").textContent = copy.textContent = "";
  copy.remove();
}
