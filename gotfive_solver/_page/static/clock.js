// A puzzle's clock, which runs only while the puzzle is on screen, and the turn of the day.

import { memory } from "./memory.js";

const LONGEST_TICK = 30 * 60000; // After a longer one, the device was asleep.

const puzzle = () => document.querySelector("#screen [data-attempt]");
const today = () => new Date(Date.now()).toDateString();

let runningSince = null;
let attempt = null;
let day = today();

// It is kept at each tick, so a reload loses nothing, and two tabs share one clock.
function milliseconds() {
  const [keptFor, kept] = (memory.get("clock") ?? "").split(" ");
  return keptFor === attempt ? Number(kept) : 0;
}

// Counts the time up to now. To be called whenever what is on screen may have changed.
export function tick() {
  const now = Date.now();
  const passed = now - (runningSince ?? now);
  if (passed > 0 && passed <= LONGEST_TICK)
    memory.set("clock", `${attempt} ${milliseconds() + passed}`);
  const shown = puzzle();
  attempt = shown?.dataset.attempt;
  runningSince = shown && !document.hidden ? now : null;
  if (!shown) return;
  const total = Math.max(milliseconds(), shown.dataset.seconds * 1000);
  memory.set("clock", `${attempt} ${total}`);
  const time = shown.querySelector("time");
  time.hidden = memory.get("shows clock") !== "yes";
  time.textContent = `${Math.floor(total / 60000)}:${String(Math.floor(total / 1000) % 60).padStart(2, "0")}`;
}

// What goes with each tap.
export function reading() {
  tick();
  return puzzle() && [attempt, Math.floor(milliseconds() / 1000)];
}

export function toggleClock() {
  memory.set("shows clock", memory.get("shows clock") === "yes" ? "no" : "yes");
  tick();
}

export function keepTime(onNewDay) {
  const look = () => {
    tick();
    if (document.hidden || day === today()) return;
    day = today();
    onNewDay();
  };
  setInterval(look, 1000);
  document.addEventListener("visibilitychange", look);
  addEventListener("pagehide", tick);
}
