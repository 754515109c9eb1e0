// A drag along a row of the sheet crosses off a run of numbers, or puts it back.

import { toolInHand } from "./tool.js";

const number = (key) => Number(key.dataset.tile);

export function watchDrags(screen, onRun) {
  let drag = null;

  // The screen may be drawn anew in mid-drag, so the keys are looked up each time.
  function keysUpTo(x) {
    const first = screen.querySelector(`[data-tile="${drag.tile}"]`);
    if (!first) return [];
    const start = first.getBoundingClientRect();
    const [from, to] = [Math.min(x, start.left + 1), Math.max(x, start.right - 1)];
    return [...first.parentElement.querySelectorAll("[data-tile]")].filter((key) => {
      const { left, right } = key.getBoundingClientRect();
      // A thumb that rolls a little way onto the next key is still a tap.
      return right - start.width / 3 > from && left + start.width / 3 < to;
    });
  }

  function mark(keys) {
    for (const key of screen.querySelectorAll(".dragged")) key.classList.remove("dragged");
    for (const key of keys) key.classList.add("dragged");
  }

  const crossable = (keys) =>
    keys.length > 1 ? keys.filter((key) => !key.matches(".seen, .certain")) : [];

  screen.addEventListener("pointerdown", ({ target, isPrimary, button }) => {
    const key =
      isPrimary && !button && toolInHand() === "cross" && target.closest(".sheet-keys [data-tile]");
    drag = key && { tile: number(key), crosses: !key.matches(".ruled-out") };
  });
  addEventListener("pointermove", ({ clientX }) => drag && mark(crossable(keysUpTo(clientX))));
  // Chromium would take a quick drag for a fling, and spend the next tap on stopping it.
  const keepFromFlinging = (event) =>
    screen.querySelector(".dragged") && event.cancelable && event.preventDefault();
  screen.addEventListener("touchmove", keepFromFlinging, { passive: false });
  addEventListener("pointercancel", () => {
    drag = null;
    mark([]);
  });
  addEventListener("pointerup", ({ clientX }) => {
    if (!drag) return;
    const [run, { crosses }] = [crossable(keysUpTo(clientX)), drag];
    drag = null;
    mark([]);
    if (run.length) onRun(run.map(number), crosses);
  });
}
