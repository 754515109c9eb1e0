// What the database would not take waits in localStorage, where the next start finds it.

import { NAME } from "./database.js";
import { memory } from "./memory.js";

const KEY = `${NAME} unsaved`;

export const rescued = memory.get(KEY) ?? "";

let held = rescued;
let isSafe = true;
// If the last reload did not bring the database back, another won't.
let mayRecover = !rescued;

export const wouldLoseAGame = () => !isSafe;

// `unsaved` is Python's own text, and empty once everything is written.
export function hold(unsaved) {
  if (unsaved) isSafe = memory.set(KEY, unsaved);
  else {
    if (held && memory.get(KEY) === held) memory.set(KEY, "");
    isSafe = mayRecover = true;
  }
  held = unsaved;
}

// Safari may give a lost connection back only to a new page. This waits until no tap would be lost.
export function recoverSoon() {
  if (!mayRecover || !isSafe) return;
  mayRecover = false;
  const timer = setInterval(() => {
    if (document.querySelector("body.busy, .opening, dialog[open]")) return;
    clearInterval(timer);
    if (held && isSafe) location.reload();
  }, 500);
}
